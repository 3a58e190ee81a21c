//! What every answer has, whatever the question.

use std::ops::Deref;

use coverset_engine::solve::{Contradiction, Ending, Path};
use coverset_engine::text::Phrase;
use coverset_engine::{Position, Text, text};
use coverset_variants::Diagnostic;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::control::Control;
use super::error::Error;
use super::own_rule;
use crate::record::Status;
use crate::render::terminal::{self, style};

/// What is said about one puzzle. Later releases may add fields.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "{T}Answer")]
#[non_exhaustive]
pub struct Answer<T> {
    /// The puzzle's name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// How the work ended.
    pub status: Status,
    /// Why the status is not `solved` or `ok`, or why `count` found no solution, in plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The reason with the cells of all that it names, if it came from typed text.
    #[serde(skip)]
    pub(super) reason_phrases: Vec<Phrase>,
    /// With `error`: a stable word for the kind of fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<&'static str>,
    /// With `error`: the input that holds the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// With `error`: the line at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The cells that the reason is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    /// Doubts about the document that did not stop it from loading.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Note>,
    /// What belongs to the question. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub body: T,
}

/// A remark about a place in the input.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Note {
    /// A stable word for its kind.
    pub code: &'static str,
    /// The remark in plain words.
    pub reason: String,
    /// The input that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The cells that it is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    #[serde(skip)]
    diagnostic: Diagnostic,
}

/// Something that can be put as the command puts it for people. The wording may change between releases.
pub trait Prose {
    /// Whole lines, with ANSI colours.
    fn styled(&self) -> String;

    /// The same without colours.
    fn text(&self) -> String {
        style::stripped(&self.styled())
    }
}

impl Note {
    pub(super) fn new(diagnostic: &Diagnostic) -> Self {
        let (file, line) = diagnostic.place.as_ref().map(|place| (place.source.clone(), place.line)).unzip();
        let Diagnostic { code, message: reason, cells, .. } = diagnostic.clone();
        Self { code, reason, file, line, cells, diagnostic: diagnostic.clone() }
    }
}

impl Prose for Note {
    fn styled(&self) -> String {
        terminal::warning(&self.diagnostic)
    }
}

impl Prose for Error {
    fn styled(&self) -> String {
        terminal::error(&self.0)
    }
}

/// The body of an answer that has nothing to add.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Nothing {}

impl From<&Error> for Answer<Nothing> {
    /// Work that was stopped is a `timeout`, and any other fault an `error`.
    fn from(error: &Error) -> Self {
        let Note { code, reason, file, line, cells, .. } = Note::new(&error.0);
        match error.kind() {
            super::error::ErrorKind::Stopped => Self::default().ended(Status::Stopped, reason),
            _ => Self { code: Some(code), file, line, cells, ..Self::default().ended(Status::Error, reason) },
        }
    }
}

/// The body's fields can be read as the answer's own, as in JSON.
impl<T> Deref for Answer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.body
    }
}

impl<T> Answer<T> {
    /// Whether the question got what it asked for.
    pub fn is_success(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Ok)
    }

    /// One line of JSON, without a line break.
    pub fn to_json(&self) -> String
    where
        T: Serialize,
    {
        serde_json::to_string(self).expect("answers have only string keys")
    }

    /// The same without each step's `proof`. It is shorter, but cannot be verified.
    pub fn to_json_without_proofs(&self) -> String
    where
        T: Serialize,
    {
        let mut record = serde_json::to_value(self).expect("answers have only string keys");
        for list in ["steps", "after"] {
            let steps = record.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
            steps.filter_map(Value::as_object_mut).for_each(|step| _ = step.shift_remove("proof"));
        }
        record.to_string()
    }

    /// The status and the reason as a sentence with ANSI colours, for an answer that is no success.
    pub(crate) fn verdict(&self) -> String {
        let status = match self.status {
            Status::Stuck => "Stuck:",
            Status::Undecided => "Undecided:",
            Status::Multiple => "Not unique:",
            Status::Contradiction => "No solution:",
            Status::Stopped => "Timeout:",
            Status::Error | Status::Solved | Status::Ok => "Failed:",
        };
        format!("{} {}.", style::bad(status), terminal::printable(self.reason.as_deref().unwrap_or_default()))
    }

    /// The name on a line of its own, if there is one.
    pub(super) fn title(&self) -> String {
        self.name.as_ref().map(|name| style::strong(&terminal::printable(name)) + "\n").unwrap_or_default()
    }

    /// The name at the start of a line, if there is one.
    pub(super) fn label(&self) -> String {
        self.name.as_deref().map(|name| terminal::printable(name) + ": ").unwrap_or_default()
    }

    /// The same head on another body.
    pub(crate) fn with<U>(self, body: U) -> Answer<U> {
        self.map(|_| body)
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        let Self { name, status, reason, reason_phrases, code, file, line, cells, warnings, body } = self;
        Answer { name, status, reason, reason_phrases, code, file, line, cells, warnings, body: change(body) }
    }

    pub(super) fn end(&mut self, status: Status, reason: String) {
        (self.status, self.reason, self.cells) = (status, Some(reason), Vec::new());
        self.reason_phrases.clear();
    }

    pub(super) fn ended(mut self, status: Status, reason: String) -> Self {
        self.end(status, reason);
        self
    }

    /// Records that a proof or a saved result does not stand.
    pub(super) fn reject(&mut self, reason: String) {
        self.end(Status::Error, reason);
        self.code = Some("check-failed");
    }

    /// Records a reason that is about `position`.
    pub(super) fn explain(&mut self, reason: &Text, position: &Position) {
        (self.reason, self.reason_phrases) = (Some(reason.render(position)), reason.phrases(position));
    }

    /// Records why there is no solution.
    pub(super) fn blame(&mut self, position: &Position, contradiction: &Contradiction) {
        self.explain(&contradiction.reason, position);
        self.cells = contradiction.cells.iter().map(|&cell| position.board().cell_name(cell)).collect();
    }

    /// Records how a path that this thread has just taken ended, unless it got what was asked.
    pub(super) fn follow(&mut self, path: &Path, control: &Control) {
        let board = path.end.board();
        if path.is_uniqueness_open() {
            let message = "uniqueness is open, since counting the solutions takes long: the steps hold in every solution, \
                           but there may be none or several. `count` settles it";
            self.warnings.push(Note::new(&Diagnostic::new("uniqueness-open", message)));
        }
        match (own_rule::take_rejection(), &path.ending) {
            (Some(reason), _) => self.reject(reason),
            (_, Ending::Done) => {}
            (_, Ending::Stuck) => self.end(Status::Stuck, "none of the rules finds a step here".to_owned()),
            (_, Ending::Fogged) => {
                let when = match path.steps.len() {
                    0 => "here".to_owned(),
                    taken => format!("after step {taken}"),
                };
                self.end(Status::Stuck, format!("a player must guess {when}: no digit follows from the givens and whole clues that are lit"));
            }
            (_, Ending::Multiple(ambiguity)) => {
                let (cell, [a, b]) =
                    (ambiguity.cell, ambiguity.digits.map(|digit| board.name_of(ambiguity.cell.with(digit))));
                let reason =
                    text!("there are several solutions: {} is {} in one and {} in another", cell, a, b);
                (self.status, self.cells) = (Status::Multiple, vec![board.cell_name(cell)]);
                self.explain(&reason, &path.end);
            }
            (_, Ending::Contradiction(contradiction)) => {
                self.status = Status::Contradiction;
                self.blame(&path.end, contradiction);
            }
            (_, Ending::Interrupted) => self.end(Status::Stopped, control.reason()),
        }
    }
}
