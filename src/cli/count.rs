//! `coverset count`, and the setter's questions that come down to counting.

use clap::Args;
use coverset_engine::search;
use coverset_engine::solve::Solver;
use coverset_engine::{Interrupted, Position, Setup};
use coverset_variants::Puzzle;
use itertools::Itertools;

use super::answer::{Answer, Exit};
use super::options::{Job, PuzzleOptions};
use crate::json::{Record, Status};
use crate::terminal;

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    /// Stop after this many solutions
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Also show the candidates that occur in some solution
    #[arg(long)]
    candidates: bool,
    /// With one solution, also list each given or clue that could go on its own
    #[arg(long)]
    redundant: bool,
    /// With no solution, also list each given or clue without which there would be one
    #[arg(long)]
    typos: bool,
}

impl Count {
    pub fn run(&self) -> anyhow::Result<Exit> {
        self.puzzles.for_each(None, |Job { puzzle, solver, .. }| {
            let (record, possible) = self.count(puzzle, solver).unwrap_or_else(|Interrupted| {
                let reason = Some(self.puzzles.batch.timeout_reason());
                (Record { reason, ..Record::about(puzzle, Status::Timeout) }, None)
            });
            let exit = record.status.into();
            if self.puzzles.batch.json {
                return Ok(Answer::json(&record, exit));
            }
            let marks = possible.as_ref().map(terminal::grid_with_marks).unwrap_or_default();
            Ok(Answer::text(line(&record) + &self.lists(&record) + &marks, exit))
        })
    }

    /// The record, and with `--candidates` the position that has only those.
    fn count(&self, puzzle: &Puzzle, solver: Solver) -> Result<(Record, Option<Position>), Interrupted> {
        let surveyor = solver.surveyor;
        let count =
            |position: &Position, limit| search::count(position, limit, surveyor.simd, surveyor.interrupt);
        let (position, board) = (puzzle.setup.position(), puzzle.setup.layout.board());
        let found = count(&position, self.limit)?;
        let mut samples = found.samples.iter().map(|digits| board.line(digits.iter().copied().map(Some)));
        let mut record = Record {
            solutions: Some(found.solutions),
            complete: Some(found.complete),
            grid: samples.next(),
            other_grid: samples.next(),
            ..Record::about(puzzle, Status::Ok)
        };
        // The count stands even if there is no time left to find the reason.
        if let Some(Ok(Some(contradiction))) = (found.solutions == 0).then(|| solver.diagnose(&puzzle.setup))
        {
            record.blame(board, &contradiction);
        }
        if self.redundant && found.solutions == 1 && count(&position, 2)?.solutions == 1 {
            // A clue is not redundant just because the solver's entries make up for it.
            let spare = puzzle.omissions().filter(|one| !one.is_entered).map(|one| {
                let clues = Setup { placed: Vec::new(), ..one.rest };
                Ok((count(&clues.position(), 2)?.samples == found.samples).then_some(one.clue))
            });
            record.redundant = Some(spare.flatten_ok().collect::<Result<_, Interrupted>>()?);
        }
        if self.typos && found.solutions == 0 {
            let suspects = puzzle
                .omissions()
                .map(|one| Ok((count(&one.rest.position(), 1)?.solutions > 0).then_some(one.clue)));
            record.typos = Some(suspects.flatten_ok().collect::<Result<_, Interrupted>>()?);
        }
        let possible = self.candidates.then(|| surveyor.possible(position, &found.samples)).transpose()?;
        record.candidates = possible.as_ref().map(Position::candidates_line);
        Ok((record, possible))
    }

    fn lists(&self, record: &Record) -> String {
        let list = |is_asked: bool, clues: &Option<Vec<String>>, [title, if_none, if_unfit]: [&str; 3]| {
            match clues {
                _ if !is_asked || record.status != Status::Ok => String::new(),
                None => format!("{if_unfit}\n"),
                Some(clues) if clues.is_empty() => format!("{if_none}\n"),
                Some(clues) => format!(
                    "{title}\n{}",
                    clues.iter().map(|clue| format!("  {}\n", terminal::printable(clue))).format("")
                ),
            }
        };
        let redundant = [
            "Any one of these could go:",
            "Every clue is needed.",
            "Only a puzzle with one solution has redundant clues.",
        ];
        let typos = [
            "Without any one of these there is a solution:",
            "No single clue is to blame.",
            "There is a solution, so no clue is suspect.",
        ];
        list(self.redundant, &record.redundant, redundant) + &list(self.typos, &record.typos, typos)
    }
}

/// One line per puzzle: `1 solution: 4857...`.
fn line(record: &Record) -> String {
    let mut line = String::with_capacity(128);
    if let Some(name) = &record.name {
        line.extend([&terminal::printable(name), ": "]);
    }
    match (record.solutions, record.complete) {
        (None, _) => line += "timeout",
        (Some(0), _) => line += "no solution",
        (Some(1), Some(true)) => line += "1 solution",
        (Some(count), Some(true)) => line += &format!("{count} solutions, the first"),
        (Some(count), _) => line += &format!("{count} or more solutions, the first"),
    }
    if let Some(grid) = &record.grid {
        line.extend([": ", grid]);
    } else if let Some(reason) = &record.reason {
        line.extend([": ", &terminal::printable(reason)]);
    }
    if let Some(other) = &record.other_grid {
        line.extend([", and another: ", other]);
    }
    line + "\n"
}
