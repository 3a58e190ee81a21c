//! What a command has to say about one puzzle.

use coverset_rules::workbench::Refusal;
use coverset_variants::Diagnostic;

use crate::json::{Record, Status};
use crate::terminal;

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
pub struct Answer {
    pub out: String,
    pub err: String,
    pub exit: Exit,
    /// Whether it shows steps, which are worth having even if Ctrl-C cut the work short.
    pub has_steps: bool,
}

impl Answer {
    /// Plain output.
    pub fn text(out: String, exit: Exit) -> Self {
        Self { out, exit, ..Self::default() }
    }

    /// Only a message.
    pub fn message(err: String, exit: Exit) -> Self {
        Self { err, exit, ..Self::default() }
    }

    /// A record as one line of JSON.
    pub fn json(record: &Record, exit: Exit) -> Self {
        let mut out = serde_json::to_string(record).expect("records have only string keys");
        out.push('\n');
        Self::text(out, exit)
    }

    /// Bad input: an error record, or a message that points at the place.
    pub fn refusal(diagnostic: &Diagnostic, json: bool) -> Self {
        if !json {
            return Self::message(terminal::error(diagnostic), Exit::BadInput);
        }
        Self::json(&Record::refusing(diagnostic), Exit::BadInput)
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        if matches!(status, Status::Solved | Status::Ok) { Self::Success } else { Self::Shortfall }
    }
}

/// A fault in a question about a position.
pub fn refusal(Refusal { code, message }: Refusal) -> Diagnostic {
    Diagnostic::new(code, message)
}
