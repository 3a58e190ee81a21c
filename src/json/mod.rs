//! The records that `--json` writes. Their doc comments become the published JSON Schema.

mod evaluation;
mod proof;
mod saved;
mod step;
mod variant;

use coverset_engine::solve::{Contradiction, Ending, Path};
use coverset_engine::{Board, Position};
use coverset_rules::workbench;
use coverset_variants::{Diagnostic, Document, Puzzle};
pub use evaluation::Evaluation;
pub use saved::SavedSolve;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use step::Step;
pub use variant::VariantReport;

/// How the work on a puzzle ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// `solve` or `rate` filled the grid.
    Solved,
    /// Any other command gave what was asked.
    #[default]
    Ok,
    /// No rule applies.
    Stuck,
    /// An enumeration reached its cap.
    Undecided,
    /// There are several solutions.
    Multiple,
    /// There is no solution.
    Contradiction,
    /// `--timeout` was reached.
    Timeout,
    /// The input was bad, or a proof failed its check.
    Error,
}

/// What a command says about one puzzle. Later releases may add fields.
#[derive(Default, Serialize, JsonSchema)]
pub struct Record {
    /// The puzzle's name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub status: Status,
    /// Why the status is not `solved` or `ok`, or why `count` found no solution, in plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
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
    /// `count`: the number of solutions, up to the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    /// `count`: false when the limit stopped the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// In one-line form: the first solution for `count`, else the grid after the steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// `count`: a second solution, if it found one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_grid: Option<String>,
    /// `count --candidates`: a character per digit of each cell, `.` where no solution has it.
    /// `rate --step`: the candidates in which the step was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<String>,
    /// `count --redundant`, with one solution: the clues of which any one could go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<Vec<String>>,
    /// `count --typos`, with no solution: the clues without any one of which there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typos: Option<Vec<String>>,
    /// `rate`: the weight of the hardest step, with its bonus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// `rate`: the id of that step's rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
    /// `rate`: its name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<&'static str>,
    /// `convert`: what was asked for, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// `variant check`: what the variant is made of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<VariantReport>,
    /// `graph`: the link graph as Graphviz DOT.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dot: Option<String>,
    /// `verify`: the number of steps whose proofs were accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<usize>,
    /// `hint`: the technique, where to look, and the whole step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<[String; 3]>,
    /// `logic eval`: the sets, and what follows from them.
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
    /// With `--after`: the steps that it took, one after another, before `steps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<Step>>,
    /// `solve`, `hint`, `logic why` and `logic find`: the deductions. `rate --step`: the hardest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,
    /// `hint --all` and `logic`: every step starts from the same position, not from the step before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub side_by_side: bool,
    /// Beside `steps`: the puzzle as a document that needs no other file. `generate`: the nearest miss.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub puzzle: Option<Document>,
}

/// A remark about a place in the input.
#[derive(Serialize, JsonSchema)]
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
}

impl From<&Diagnostic> for Note {
    fn from(diagnostic: &Diagnostic) -> Self {
        let (file, line) = diagnostic.place.as_ref().map(|place| (place.source.clone(), place.line)).unzip();
        Self {
            code: diagnostic.code,
            reason: diagnostic.message.clone(),
            file,
            line,
            cells: diagnostic.cells.clone(),
        }
    }
}

impl Record {
    pub fn new(status: Status) -> Self {
        Self { status, ..Self::default() }
    }

    /// The record of bad input.
    pub fn refusing(diagnostic: &Diagnostic) -> Self {
        let Note { code, reason, file, line, cells } = Note::from(diagnostic);
        Self { code: Some(code), reason: Some(reason), file, line, cells, ..Self::new(Status::Error) }
    }

    /// A record with the puzzle's name and warnings.
    pub fn about(puzzle: &Puzzle, status: Status) -> Self {
        Self {
            name: puzzle.name.clone(),
            warnings: puzzle.warnings.iter().map(Note::from).collect(),
            ..Self::new(status)
        }
    }

    /// How a path ended, without its steps. `done` is the status of one that got what was asked.
    pub fn of_path(
        puzzle: &Puzzle,
        path: &Path,
        done: Status,
        timeout_reason: impl FnOnce() -> String,
    ) -> Self {
        let board = path.end.board();
        let mut record = Self { grid: Some(path.end.line()), ..Self::about(puzzle, done) };
        match &path.ending {
            Ending::Done => {}
            Ending::Stuck => record.end(Status::Stuck, "none of the rules finds a step here".to_owned()),
            Ending::Multiple(ambiguity) => {
                let (cell, [a, b]) =
                    (board.cell_name(ambiguity.cell), ambiguity.digits.map(|digit| board.symbol(digit)));
                record.end(
                    Status::Multiple,
                    format!("there are several solutions: {cell} is {a} in one and {b} in another"),
                );
                record.cells = vec![cell];
            }
            Ending::Contradiction(contradiction) => {
                record.status = Status::Contradiction;
                record.blame(board, contradiction);
            }
            Ending::Interrupted => record.end(Status::Timeout, timeout_reason()),
        }
        record
    }

    pub fn end(&mut self, status: Status, reason: String) {
        (self.status, self.reason, self.cells) = (status, Some(reason), Vec::new());
    }

    /// Records what follows from some truths and links.
    pub fn evaluate(&mut self, evaluation: &workbench::Evaluation, position: &Position) {
        (self.status, self.reason) = (Status::Ok, None);
        if !evaluation.is_decided {
            self.end(
                Status::Undecided,
                "the enumeration reached its cap, so it may have missed eliminations".to_owned(),
            );
        }
        self.evaluation = Some(Evaluation::new(evaluation, position));
    }

    /// Records that a proof or a saved result does not stand.
    pub fn reject(&mut self, reason: String) {
        self.end(Status::Error, reason);
        self.code = Some("check-failed");
    }

    /// Records why there is no solution.
    pub fn blame(&mut self, board: &Board, contradiction: &Contradiction) {
        self.reason = Some(contradiction.reason.clone());
        self.cells = contradiction.cells.iter().map(|&cell| board.cell_name(cell)).collect();
    }
}
