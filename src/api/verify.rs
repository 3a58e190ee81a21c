//! Checking a saved solve again.

use std::io::{BufReader, Read};

use coverset_engine::notation::counted;
use coverset_variants::{Loader, decoded};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Answer, Control, Error, Prose, Session, Status};
use crate::record::{self, Flaw, SavedSolve};
use crate::render::terminal::style;

/// The answer of [`verify`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verified {
    /// `verify`: the number of steps whose proofs were accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<usize>,
}

/// Cuts a stream into saved solves, each with its line. A record is one line, or as a pretty-printer leaves it.
pub fn saved_solves<'a>(
    text: impl Read + Send + 'a,
) -> impl Iterator<Item = (usize, Result<Vec<u8>, Error>)> + Send {
    record::records(BufReader::with_capacity(1 << 16, decoded(text)))
        .map(|(line, record)| (line, record.map_err(Error)))
}

/// Checks the JSON of any answer that has steps: each proof, that the steps lead to its grid, and that its
/// status agrees with a recount of the solutions. No rule runs.
pub fn verify(saved: &[u8], control: &Control) -> Result<Answer<Verified>, Error> {
    static LOADER: std::sync::LazyLock<Loader> = std::sync::LazyLock::new(Loader::new);
    let saved = SavedSolve::read(saved)?;
    let puzzle = match saved.cases_method {
        Some(_) => LOADER.load_tree(&saved.puzzle, control.interrupt()),
        None => Loader::load_as_format_2_did(&saved.puzzle, control.interrupt()),
    };
    let session = Session::new(puzzle.map_err(|fault| control.error(fault))?);
    let mut answer = session.answer(Status::Ok, Verified { verified: None });
    match record::replay(&saved, &session.puzzle.setup, control.counter()) {
        Ok(()) => answer.body.verified = Some(saved.after.len() + saved.steps.len()),
        Err(Flaw::Wrong(reason)) => answer.reject(reason),
        Err(Flaw::Stopped) => answer.end(Status::Stopped, control.reason()),
    }
    Ok(answer)
}

impl Prose for Answer<Verified> {
    fn styled(&self) -> String {
        let verdict =
            self.body.verified.map(|steps| style::good(&format!("Verified {}.", counted(steps, "step"))));
        format!("{}{}\n", self.label(), verdict.unwrap_or_else(|| self.verdict()))
    }
}
