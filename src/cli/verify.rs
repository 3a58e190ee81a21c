//! `coverset verify`: replays a saved solve through the checker. No rule runs.

use std::io::{BufRead, BufReader, Read};

use clap::Args;
use coverset_engine::Position;
use coverset_engine::check::{Rejection, check};
use coverset_engine::notation::counted;
use coverset_engine::solve::{Contradiction, Solutions, Surveyor};
use coverset_variants::{Diagnostic, Loader, Place, Puzzle, check_format, decoded};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::answer::{Answer, Exit};
use super::options::BatchOptions;
use super::{batch, input};
use crate::json::{Record, SavedSolve, Status};
use crate::terminal::{self, style};

/// The longest saved solve. The case analysis of a very hard puzzle takes tens of megabytes.
const MAX_RECORD_BYTES: usize = 1 << 29;

#[derive(Args)]
pub struct Verify {
    /// The output of `solve --json` or `hint --json`, or `-` for standard input
    file: String,
    #[command(flatten)]
    batch: BatchOptions,
}

/// Why a saved solve does not stand.
enum Flaw {
    Wrong(String),
    Timeout,
}

impl Verify {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let source = match input::stream(&self.file) {
            Ok(source) => source,
            Err(diagnostic) => return self.batch.refuse(&diagnostic),
        };
        let (name, loader) = (source.origin.name.clone(), Loader::new());
        batch::run(
            source,
            self.batch.jobs(),
            |feed| records(BufReader::new(decoded(feed))),
            |_, (line, text)| {
                let answer = text.and_then(|text| self.answer(&loader, &text)).unwrap_or_else(|diagnostic| {
                    let place = Place { source: name.clone(), line, text: String::new(), columns: 0..0 };
                    Answer::refusal(&Diagnostic { place: Some(place.into()), ..diagnostic }, self.batch.json)
                });
                (line, answer)
            },
        )
    }

    fn answer(&self, loader: &Loader, text: &[u8]) -> Result<Answer, Diagnostic> {
        SavedSolve::format_of(text).map_or(Ok(()), check_format)?;
        let saved = SavedSolve::parse(text).map_err(|cause| {
            let cause = other_record(text).unwrap_or(cause);
            Diagnostic::new("bad-solve", format!("this is not a saved solve: {cause}"))
        })?;
        let puzzle = loader.load_json(&saved.puzzle)?;
        let mut record = Record::about(&puzzle, Status::Ok);
        match self.batch.timed(|surveyor| replay(&saved, &puzzle, surveyor)) {
            Ok(()) => record.verified = Some(saved.after.len() + saved.steps.len()),
            Err(Flaw::Wrong(reason)) => record.reject(reason),
            Err(Flaw::Timeout) => record.end(Status::Timeout, self.batch.timeout_reason()),
        }
        let exit = record.status.into();
        if self.batch.json {
            return Ok(Answer::json(&record, exit));
        }
        let name =
            puzzle.name.as_ref().map(|name| format!("{}: ", terminal::printable(name))).unwrap_or_default();
        let verdict = match record.verified {
            Some(steps) => style::good(&format!("Verified {}.", counted(steps, "step"))),
            None => terminal::verdict(&record),
        };
        Ok(Answer::text(format!("{name}{verdict}\n"), exit))
    }
}

/// What a record without steps is, when it is one of our own.
fn other_record(text: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Outline {
        steps: Option<IgnoredAny>,
        solutions: Option<IgnoredAny>,
        code: Option<IgnoredAny>,
        reason: Option<String>,
    }
    match serde_json::from_slice(text).ok()? {
        Outline { steps: None, solutions: Some(_), .. } => {
            Some("it is a count, which has no steps".to_owned())
        }
        Outline { steps: None, code: Some(_), reason: Some(reason), .. } => {
            Some(format!("it records an error: {reason}"))
        }
        _ => None,
    }
}

/// Checks each step, then that the grid and the status are what the steps and a recount give.
fn replay(saved: &SavedSolve, puzzle: &Puzzle, surveyor: Surveyor) -> Result<(), Flaw> {
    let (mut position, solutions) = surveyor.survey(&puzzle.setup).map_err(|_| Flaw::Timeout)?;
    for (number, step) in (1..).zip(saved.after.iter().chain(&saved.steps)) {
        let wrong = |cause: String| {
            Flaw::Wrong(format!(
                "step {number} ({}) fails the check: {cause}",
                terminal::printable(&step.rule)
            ))
        };
        let (outcome, proof) = step.resolve(&position).map_err(wrong)?;
        check(&position, &outcome, &proof, surveyor.interrupt).map_err(|rejection| match rejection {
            Rejection::Interrupted(_) => Flaw::Timeout,
            _ => wrong(rejection.to_string()),
        })?;
        if !saved.side_by_side || number <= saved.after.len() {
            outcome.apply(&mut position);
        }
    }
    if position.line() != saved.grid {
        return Err(Flaw::Wrong(format!("the steps end at {}, not at the saved grid", position.line())));
    }
    // A rating shows one step of a solve that went on to the end.
    let is_rated = saved.rating.is_some() && saved.status == Status::Solved && solutions == Solutions::One;
    if !is_rated && !is_borne_out(saved.status, &position, &solutions) {
        return Err(Flaw::Wrong(
            "the saved status is not what the steps and a recount of the solutions give".to_owned(),
        ));
    }
    Ok(())
}

fn is_borne_out(status: Status, end: &Position, solutions: &Solutions) -> bool {
    match status {
        Status::Solved => end.is_filled() && Contradiction::visible_in(end).is_none(),
        Status::Multiple => matches!(solutions, Solutions::Several(_)),
        Status::Contradiction => matches!(solutions, Solutions::None(_)),
        Status::Ok | Status::Stuck | Status::Undecided => !matches!(solutions, Solutions::None(_)),
        Status::Timeout | Status::Error => true,
    }
}

/// Each record with its line. A record is one line, or runs from a line `{` to a line `}` as a
/// pretty-printer leaves it.
fn records(mut reader: impl BufRead) -> impl Iterator<Item = (usize, Result<Vec<u8>, Diagnostic>)> {
    let (mut line, mut has_any, mut is_over) = (0, false, false);
    std::iter::from_fn(move || {
        let (mut text, mut first) = (Vec::new(), line + 1);
        while !is_over {
            let start = text.len();
            let read =
                reader.by_ref().take((MAX_RECORD_BYTES + 1 - start) as u64).read_until(b'\n', &mut text);
            line += 1;
            is_over = !matches!(read, Ok(1..)) || text.len() > MAX_RECORD_BYTES;
            if let Err(error) = read {
                return Some((line, Err(Diagnostic::new("unreadable-file", error.to_string()))));
            } else if text.len() > MAX_RECORD_BYTES {
                return Some((
                    first,
                    Err(Diagnostic::new(
                        "too-large",
                        format!("a saved solve is limited to {MAX_RECORD_BYTES} bytes"),
                    )),
                ));
            }
            let last = text[start..].trim_ascii_end();
            if start == 0 && last.is_empty() {
                (text, first) = (Vec::new(), line + 1);
            } else if is_over || (start == 0 && last != b"{") || last == b"}" {
                has_any = true;
                return Some((first, Ok(text)));
            }
        }
        (!std::mem::replace(&mut has_any, true))
            .then(|| (1, Err(Diagnostic::new("bad-solve", "there is no saved solve to verify"))))
    })
}
