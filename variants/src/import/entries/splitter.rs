//! The state that the readers share while they split a stream: its lines, what came before, and the puzzles found.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::columns::Table;
use super::fields::FieldParser;
use super::lines::{Damage, Line, Lines};
use super::{Entry, Form};
use crate::document::source::{Format, Source};
use crate::fault::{At, Fault, Result};
use crate::import::formats::Draft;
use crate::limits::MAX_LINE_BYTES;
use crate::{Diagnostic, Origin};

/// The text of a puzzle, or what is wrong where one should be.
pub(super) type Found = Result<Entry, Diagnostic>;

/// What came just before, which settles what a doubtful line is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Previous {
    Nothing,
    /// A puzzle of this many bytes, on the line above.
    Line(usize),
    /// A grid of this width.
    Grid(usize),
}

pub(super) struct Splitter<'a> {
    pub lines: Lines<'a>,
    pub fields: FieldParser,
    /// The form that the user named.
    pub form: Option<Form>,
    pub found: VecDeque<Found>,
    pub has_found: bool,
    pub previous: Previous,
    /// Whether a forum's or Markdown's code tags have been met.
    pub is_paste: bool,
    /// Whether the next grid shows a later stage of the one before.
    pub in_stages: bool,
    /// The header of the table that is being read.
    pub table: Option<Table>,
    /// The first line of words, which is at fault if no puzzle follows.
    pub title: Option<Line>,
    pub asides: Option<Vec<String>>,
    origin: Arc<Origin>,
}

impl<'a> Splitter<'a> {
    pub fn new(reader: impl Read + Send + 'a, origin: Origin) -> Self {
        Self {
            lines: Lines::new(reader),
            fields: FieldParser::default(),
            form: None,
            found: VecDeque::new(),
            has_found: false,
            previous: Previous::Nothing,
            is_paste: false,
            in_stages: false,
            table: None,
            title: None,
            asides: None,
            origin: Arc::new(origin),
        }
    }

    /// The line that the readers are asked about.
    pub fn current(&mut self) -> &str {
        self.lines.text(0).unwrap_or_default()
    }

    /// Consumes the current line.
    pub fn take(&mut self) -> Line {
        self.lines.next().unwrap_or_default()
    }

    pub fn is_after_line(&self) -> bool {
        matches!(self.previous, Previous::Line(_))
    }

    pub fn source(&self, first_line: usize, text: String, format: Format) -> Source {
        Source { origin: Arc::clone(&self.origin), first_line, text, format, rows: Vec::new() }
    }

    pub fn push(&mut self, found: Found) {
        self.has_found = true;
        self.found.push_back(found);
    }

    /// Adds a puzzle for the loader to read.
    pub fn push_text(&mut self, first_line: usize, text: String, format: Format) {
        self.push(Ok(Entry { source: self.source(first_line, text, format), draft: None }));
    }

    /// Adds a puzzle that was read from `text`, or the fault that was found there.
    pub fn push_draft(&mut self, first_line: usize, text: String, draft: Result<Draft>) {
        self.push_from(self.source(first_line, text, Format::Grid), draft);
    }

    /// The same for a grid, with the number and the text of each row's line.
    pub fn push_rows(&mut self, rows: Vec<(usize, String)>, draft: Result<Draft>) {
        let (first_line, text) = rows[0].clone();
        self.push_from(Source { rows, ..self.source(first_line, text, Format::Grid) }, draft);
    }

    fn push_from(&mut self, source: Source, draft: Result<Draft>) {
        self.push(match draft {
            Ok(draft) => Ok(Entry { source, draft: Some(draft.into()) }),
            Err(fault) => Err(source.diagnose(*fault)),
        });
    }

    pub fn refuse(&mut self, line: &Line, fault: Box<Fault>) {
        self.push_draft(line.number, line.text.clone(), Err(fault));
    }

    /// Refuses a line for its bytes.
    pub fn refuse_damaged(&mut self, line: &Line) {
        self.refuse(line, damage_of(line));
    }

    /// Notes text that is part of no puzzle.
    pub fn set_aside(&mut self, text: &str) {
        if let Some(asides) = self.asides.as_mut().filter(|_| text.contains(char::is_alphanumeric)) {
            asides.push(text.trim().to_owned());
        }
    }

    /// The error for an input that has yielded nothing.
    pub fn lack_of_puzzles(&self) -> Diagnostic {
        let (line, fault) = match &self.title {
            Some(title) => (title.clone(), unreadable(title)),
            None => (Line::default(), At::default().fault("no-puzzle", "there is no puzzle in this input")),
        };
        self.source(line.number.max(1), line.text, Format::Grid).diagnose(*fault)
    }
}

/// The fault of a line of words where a puzzle should be.
pub(super) fn unreadable(line: &Line) -> Box<Fault> {
    if line.damage.is_some() {
        return damage_of(line);
    }
    At::default()
        .fault("unreadable-text", "this is neither a puzzle nor a row of one; a comment starts with `#`")
}

fn damage_of(line: &Line) -> Box<Fault> {
    let at = At::default();
    match &line.damage {
        Some(Damage::TooLong) => at.past_limit(MAX_LINE_BYTES, "bytes in a line"),
        Some(Damage::Unreadable(cause)) => {
            at.fault("unreadable-file", format!("cannot read the input: {cause}"))
        }
        Some(Damage::Binary) => at.fault(
            "bad-encoding",
            "this is not a text file: save it as UTF-8 text, or from a spreadsheet as CSV",
        ),
        Some(Damage::Encoding) | None => {
            let start = line.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            at.fault("bad-encoding", "this line is not UTF-8 text: save the file as UTF-8")
                .within(start..start + char::REPLACEMENT_CHARACTER.len_utf8())
        }
    }
}
