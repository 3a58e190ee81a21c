//! Splitting a stream into puzzles. [`readers`] lists the forms that are read, in the order they are tried.
//!
//! The result depends on the bytes alone, with one exception. On a [live](Entries::live) input, a whole
//! puzzle on one line is yielded without waiting for the lines after it.

mod asides;
mod columns;
mod documents;
mod entry;
mod fields;
mod form;
mod grid;
mod labels;
mod line;
mod lines;
mod list;
mod maps;
mod puzzle_field;
mod readers;
mod sheet;
mod splitter;
mod stages;
mod table;
mod tiling;

use std::io::Read;

use coverset_engine::model::MAX_DIGITS;
pub use entry::Entry;
pub use form::Form;
pub use lines::decoded;
pub(crate) use maps::label_for;
use splitter::{Found, Splitter};
use stages::Shown;

use crate::Origin;

/// The puzzles of a stream. A bad one yields an error of its own, and so does a stream without any.
pub struct Entries<'a> {
    splitter: Splitter<'a>,
    shown: Shown,
    has_yielded: bool,
}

impl<'a> Entries<'a> {
    /// Reads puzzles from `reader`. Nothing is read before the first is asked for.
    pub fn new(reader: impl Read + Send + 'a, origin: Origin) -> Self {
        Self { splitter: Splitter::new(reader, origin), shown: Shown::default(), has_yielded: false }
    }

    /// Says whether the writer may be waiting for an answer before it sends more, as on a pipe.
    #[must_use]
    pub fn live(mut self, is_live: bool) -> Self {
        self.splitter.lines.is_live = is_live;
        self
    }

    /// Reads all the text in one form, instead of telling the form from the text.
    #[must_use]
    pub fn in_form(mut self, form: Option<Form>) -> Self {
        self.splitter.form = form;
        self
    }

    /// Whether another puzzle on one line is there, so that asking for it cannot mean waiting.
    pub fn has_line_ready(&mut self) -> bool {
        let is_open_grid = |text: &str| {
            let start = text.as_bytes().get(..=MAX_DIGITS).unwrap_or_default();
            start.iter().all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
                && start.iter().any(|byte| b".0".contains(byte))
        };
        self.splitter.is_after_line()
            && self.splitter.lines.arrived(0).is_some_and(|line| is_open_grid(&line.text))
    }

    /// Keeps what the text holds beside its puzzles, for [`Entries::asides`].
    #[must_use]
    pub(crate) fn keeping_asides(mut self) -> Self {
        self.splitter.asides = Some(Vec::new());
        self
    }

    /// The titles, comments, further fields and solutions passed so far.
    pub(crate) fn asides(&self) -> &[String] {
        self.splitter.asides.as_deref().unwrap_or_default()
    }
}

impl Iterator for Entries<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        self.shown
            .next_puzzle(&mut self.splitter)
            .or_else(|| is_first.then(|| Err(self.splitter.lack_of_puzzles())))
    }
}
