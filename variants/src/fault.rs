//! Errors on their way out. A fault knows its key path; its line is looked up only when it is shown.

use std::fmt::Display;
use std::ops::Range;

use coverset_engine::model::{CellNameError, LayoutError};
use coverset_engine::{Board, Cell, Interrupted};
use itertools::Itertools;

use crate::Diagnostic;

pub(crate) type Result<T, E = Box<Fault>> = std::result::Result<T, E>;

/// One move down a document's tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Key(&'static str),
    Index(usize),
    /// A key that the document chose, by its place among the keys of its table in ascending order.
    Member(usize),
}

/// A value in one of the documents that make up a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct At {
    /// The document's place in the [`Stack`](crate::stack::Stack).
    pub layer: usize,
    steps: [Option<Step>; 10],
}

/// Which part of a value is at fault.
#[derive(Clone, Debug)]
pub(crate) enum Focus {
    Value,
    /// A key of the table.
    Key(String),
    /// Bytes of a text, or of a list's items joined by one byte.
    Within(Range<usize>),
}

/// A [`Diagnostic`] that lacks its place.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub code: &'static str,
    pub message: String,
    pub cells: Vec<String>,
    pub at: At,
    pub focus: Focus,
}

impl At {
    /// The whole of one document.
    pub fn layer(layer: usize) -> Self {
        Self { layer, ..Self::default() }
    }

    /// The same place in another document.
    pub fn in_layer(self, layer: usize) -> Self {
        Self { layer, ..self }
    }

    pub fn key(self, key: &'static str) -> Self {
        self.then(Step::Key(key))
    }

    pub fn index(self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn member(self, index: usize) -> Self {
        self.then(Step::Member(index))
    }

    /// This place, with its last index taken as that of a table's member.
    pub fn as_member(mut self) -> Self {
        if let Some(last) = self.steps.iter_mut().flatten().last()
            && let Step::Index(index) = *last
        {
            *last = Step::Member(index);
        }
        self
    }

    fn then(mut self, step: Step) -> Self {
        if let Some(free) = self.steps.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(step);
        }
        self
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.into_iter().flatten()
    }

    /// How a message names this value.
    pub fn subject(&self) -> String {
        let key = self.steps().filter_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
        match (key.last(), self.steps().last()) {
            (Some(key), Some(Step::Index(_) | Step::Member(_))) => format!("an entry of `{key}`"),
            (Some(key), _) => format!("`{key}`"),
            (None, _) => "a document".to_owned(),
        }
    }

    pub fn fault(self, code: &'static str, message: impl Into<String>) -> Box<Fault> {
        Box::new(Fault { code, message: message.into(), cells: Vec::new(), at: self, focus: Focus::Value })
    }

    /// Refuses more than `limit` of `things`.
    pub fn limit(self, count: usize, limit: usize, things: &str) -> Result<()> {
        if count > limit { Err(self.past_limit(limit, things)) } else { Ok(()) }
    }

    pub fn past_limit(self, limit: usize, things: &str) -> Box<Fault> {
        self.fault("limit", format!("this exceeds the limit of {limit} {things}"))
    }

    /// The engine's refusal of a board or constraint.
    pub fn refusal(self, error: LayoutError) -> Box<Fault> {
        let code = match error {
            LayoutError::DigitCount(_)
            | LayoutError::CellCount(_)
            | LayoutError::SpotOutOfRange(_)
            | LayoutError::SumTooLarge
            | LayoutError::TooManyValues
            | LayoutError::TooManyVariables => "limit",
            LayoutError::TooManyScanStates => {
                let advice = "say it with `sums`, `counts` or `runs`, split it into scans that each remember less, or name \
                              what it remembers as a hidden unknown";
                return self.fault("limit", format!("{error}: {advice}"));
            }
            LayoutError::AmbiguousDigits | LayoutError::NotOfTheGrid(_) | LayoutError::NotANumber(_) => {
                "bad-value"
            }
            LayoutError::RepeatedCell(ref name) => {
                return self.fault("repeated-cell", error.to_string()).naming([name]);
            }
            LayoutError::HouseTooLarge { .. } => "house-size",
            _ => "cell-count",
        };
        self.fault(code, error.to_string())
    }

    pub fn bad_cell(self, error: CellNameError) -> Box<Fault> {
        match error {
            CellNameError::Malformed(word) => {
                self.fault("bad-cell", CellNameError::Malformed(excerpt(&word)).to_string())
            }
            CellNameError::Layer(name) => {
                self.fault("bad-cell", CellNameError::Layer(excerpt(&name)).to_string())
            }
            CellNameError::Wide(_) | CellNameError::Edge(_) => self.fault("bad-cell", error.to_string()),
            CellNameError::Outside(spot) => self.fault("cell-outside-grid", error.to_string()).naming([spot]),
        }
    }
}

impl From<Interrupted> for Box<Fault> {
    fn from(interrupted: Interrupted) -> Self {
        // No document is at fault, so it lies in none of those that are extended.
        At::layer(usize::MAX).fault("stopped", interrupted.to_string())
    }
}

impl Fault {
    pub fn within(mut self: Box<Self>, bytes: Range<usize>) -> Box<Self> {
        self.focus = Focus::Within(bytes);
        self
    }

    /// For a fault in a part of the value's text that begins at `start`.
    pub fn shifted(self: Box<Self>, start: usize) -> Box<Self> {
        match self.focus.clone() {
            Focus::Within(bytes) => self.within(bytes.start + start..bytes.end + start),
            _ => self,
        }
    }

    /// Points at the whole value, as a fault must whose bytes are those of some other text.
    pub fn unfocused(mut self: Box<Self>) -> Box<Self> {
        self.focus = Focus::Value;
        self
    }

    /// Points at `part`, which is a slice of the value's `text`.
    pub fn on(self: Box<Self>, text: &str, part: &str) -> Box<Self> {
        self.within(span_of(text, part))
    }

    pub fn naming(mut self: Box<Self>, cells: impl IntoIterator<Item = impl Display>) -> Box<Self> {
        self.cells = cells.into_iter().map(|cell| cell.to_string()).collect();
        self
    }

    pub fn in_cells(self: Box<Self>, board: &Board, cells: &[Cell]) -> Box<Self> {
        self.naming(cells.iter().map(|&cell| board.cell_name(cell)))
    }

    /// The diagnostic for a fault in something that has no text.
    pub fn unplaced(self) -> Diagnostic {
        Diagnostic { code: self.code, message: self.message, cells: self.cells, place: None }
    }
}

/// Where the slice `part` lies in `text`.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The user's text, cut and escaped to fit a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown = text.chars().take(SHOWN).map(|character| match character {
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    });
    shown.chain(text.chars().nth(SHOWN).map(|_| "…".to_owned())).collect()
}

/// The known word nearest to a misspelt one, or else all of them.
pub(crate) fn suggestion(word: &str, known: &[&str]) -> String {
    let word = excerpt(word).to_lowercase();
    let known = known.iter().filter(|known| !known.is_empty()).collect_vec();
    let likeness = known.iter().map(|known| (strsim::jaro_winkler(&word, known), known));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, nearest)) if likeness > 0.75 => format!("did you mean `{nearest}`?"),
        _ => format!("expected one of {}", known.iter().join(", ")),
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
