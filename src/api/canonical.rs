//! Telling whether two puzzles are the same but for looks.

use coverset_engine::canonical::{self, Form};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Error, Prose, Question, Session, Status};

/// Gives one line for all the isomorphs of a puzzle under its variant's own symmetries.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Canonical {}

/// The answer to [`Canonical`].
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Canonised {
    /// `canonical`: the givens of an isomorph, in minlex form if it is classic. For a puzzle with rules or
    /// marks of its own, `#` and a fingerprint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canonical: Option<String>,
}

impl Question for Canonical {
    type Body = Canonised;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Canonised>, Error> {
        let (puzzle, board) = (&session.puzzle, session.puzzle.setup.layout.board());
        let has_only_the_variant = || puzzle.rules_beyond_classic().0.is_empty();
        let form = canonical::form(&puzzle.setup, has_only_the_variant, control.interrupt());
        let canonical = form.ok().map(|form| match form {
            Form::Givens(givens) => board.line(givens),
            Form::Fingerprint(hash) => format!("#{hash:032x}"),
        });
        let answer = session.answer(Status::Ok, Canonised { canonical });
        Ok(if answer.body.canonical.is_some() {
            answer
        } else {
            answer.ended(Status::Stopped, control.reason())
        })
    }
}

impl Prose for Answer<Canonised> {
    /// The form alone, so that lines can be sorted and compared.
    fn styled(&self) -> String {
        self.body.canonical.clone().unwrap_or_else(|| self.verdict()) + "\n"
    }
}
