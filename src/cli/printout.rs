//! What a command prints about one puzzle.

use clap::Args;
use serde::Serialize;

use crate::ErrorKind;
use crate::api::{Answer, Error, Nothing, Prose};

/// The exit status. A batch ends with the worst of its puzzles'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every puzzle got what was asked.
    #[default]
    Success = 0,
    /// One had no solution or several, was stuck, timed out or failed a check.
    Shortfall = 1,
    /// The input or the usage was bad.
    BadInput = 2,
}

/// The text for standard output and standard error, and the exit status.
#[derive(Default)]
pub struct Printout {
    pub out: String,
    pub err: String,
    pub exit: Exit,
    /// Whether it shows steps, which are worth having even if Ctrl-C cut the work short.
    pub has_steps: bool,
}

/// For the commands that give steps.
#[derive(Args)]
pub struct ProofOption {
    /// Leave the proofs out of the JSON. It is then shorter, but cannot be verified
    #[arg(long, requires = "json")]
    no_proof: bool,
}

impl ProofOption {
    /// Like [`Printout::new`].
    pub fn printout<T: Serialize>(
        &self,
        answer: &Answer<T>,
        json: bool,
        text: impl FnOnce(&Answer<T>) -> String,
    ) -> Printout {
        match self.no_proof {
            true => Printout::new(answer, false, |answer| answer.to_json_without_proofs() + "\n"),
            false => Printout::new(answer, json, text),
        }
    }
}

impl Printout {
    /// Plain output.
    pub fn text(out: String, exit: Exit) -> Self {
        Self { out, exit, ..Self::default() }
    }

    /// Only a message.
    pub fn message(err: String, exit: Exit) -> Self {
        Self { err, exit, ..Self::default() }
    }

    /// An answer as one line of JSON, or else as `text` puts it.
    pub fn new<T: Serialize>(
        answer: &Answer<T>,
        json: bool,
        text: impl FnOnce(&Answer<T>) -> String,
    ) -> Self {
        let exit = if answer.is_success() { Exit::Success } else { Exit::Shortfall };
        Self::text(if json { answer.to_json() + "\n" } else { text(answer) }, exit)
    }

    /// The same where standard output holds nothing but the `product`, so that a shortfall is a message.
    pub fn of_product<T: Serialize>(answer: &Answer<T>, json: bool, product: Option<&str>) -> Self {
        let err = if json || answer.is_success() { String::new() } else { answer.verdict() + "\n" };
        Self { err, ..Self::new(answer, json, |_| product.unwrap_or_default().to_owned()) }
    }

    /// Bad input, or work that was stopped before there was an answer.
    pub fn refusal(error: &Error, json: bool) -> Self {
        let answer = Answer::<Nothing>::from(error);
        match (error.kind(), json) {
            (ErrorKind::Stopped, _) => Self::of_product(&answer, json, None),
            (_, true) => Self::text(answer.to_json() + "\n", Exit::BadInput),
            (_, false) => Self::message(error.styled(), Exit::BadInput),
        }
    }
}
