//! Cutting a stream into puzzles. [`readers`] lists the forms that are read, in the order they are tried.
//!
//! The result depends on the bytes alone, with one exception. On a [live](Entries::live) input, a whole
//! puzzle on one line is yielded without waiting for the lines after it.

mod asides;
mod cutter;
mod documents;
mod fields;
mod grid;
mod labels;
mod line;
mod lines;
mod list;
mod maps;
mod readers;
mod sheet;
mod stages;
mod table;
mod tiling;

use std::io::Read;

use coverset_engine::layout::MAX_DIGITS;
use cutter::{Cut, Cutter};
pub use lines::decoded;
pub(crate) use maps::label_for;
pub use readers::Form;
use stages::Shown;

use crate::Origin;
use crate::formats::Draft;
use crate::source::Source;

/// The text of one puzzle, for [`Loader::load`](crate::Loader::load).
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) source: Source,
    /// What the text says, where cutting it out took reading it. Faults then point at the text as a whole.
    pub(crate) draft: Option<Box<Draft>>,
}

impl Entry {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.source.first_line
    }
}

/// The puzzles of a stream. A bad one yields an error of its own, and so does a stream without any.
pub struct Entries<'a> {
    cutter: Cutter<'a>,
    shown: Shown,
    has_yielded: bool,
}

impl<'a> Entries<'a> {
    /// Reads puzzles from `reader`. Nothing is read before the first is asked for.
    pub fn new(reader: impl Read + Send + 'a, origin: Origin) -> Self {
        Self { cutter: Cutter::new(reader, origin), shown: Shown::default(), has_yielded: false }
    }

    /// Says whether the writer may be waiting for an answer before it sends more, as on a pipe.
    #[must_use]
    pub fn live(mut self, is_live: bool) -> Self {
        self.cutter.lines.is_live = is_live;
        self
    }

    /// Reads all the text in one form, instead of telling the form from the text.
    #[must_use]
    pub fn in_form(mut self, form: Option<Form>) -> Self {
        self.cutter.form = form;
        self
    }

    /// Whether another puzzle on one line is there, so that asking for it cannot mean waiting.
    pub fn has_line_ready(&mut self) -> bool {
        let is_open_grid = |text: &str| {
            let start = text.as_bytes().get(..=MAX_DIGITS).unwrap_or_default();
            start.iter().all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
                && start.iter().any(|byte| b".0".contains(byte))
        };
        self.cutter.is_after_line()
            && self.cutter.lines.arrived(0).is_some_and(|line| is_open_grid(&line.text))
    }

    /// Keeps what the text holds beside its puzzles, for [`Entries::asides`].
    #[must_use]
    pub(crate) fn keeping_asides(mut self) -> Self {
        self.cutter.asides = Some(Vec::new());
        self
    }

    /// The titles, comments, further fields and solutions passed so far.
    pub(crate) fn asides(&self) -> &[String] {
        self.cutter.asides.as_deref().unwrap_or_default()
    }
}

impl Iterator for Entries<'_> {
    type Item = Cut;

    fn next(&mut self) -> Option<Cut> {
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        self.shown
            .next_puzzle(&mut self.cutter)
            .or_else(|| is_first.then(|| Err(self.cutter.lack_of_puzzles())))
    }
}
