//! The one error type.

use std::fmt;
use std::ops::Range;

use coverset_rules::workbench::Refusal;
use coverset_variants::{Diagnostic, Place};

/// Why a text is not a puzzle, or a question has no answer. Its `Display` names the place and the cause.
///
/// ```
/// use coverset::{ErrorKind, Puzzle};
///
/// let error = Puzzle::parse("size = 4\ngivns = '1...............'").unwrap_err();
/// assert_eq!((error.kind(), error.code(), error.line()), (ErrorKind::Input, "unknown-key", Some(2)));
/// ```
#[derive(Clone, Debug)]
pub struct Error(pub(super) Diagnostic);

/// What a program can do about an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A text or a value is at fault.
    Input,
    /// A text is in a newer format than this release reads.
    NewerFormat,
    /// The puzzle has no solution, or the variant no grid.
    Contradiction,
    /// What was asked about could not be shown.
    Unproved,
    /// The caller stopped the work.
    Stopped,
}

impl Error {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self(Diagnostic::new(code, message))
    }

    /// The same with the cells that it is about.
    pub(crate) fn naming(self, cells: Vec<String>) -> Self {
        Self(Diagnostic { cells, ..self.0 })
    }

    /// The same at a line of a file, for a fault in one of its records.
    #[must_use]
    pub fn at(self, source: &str, line: usize) -> Self {
        let place = Place { source: source.to_owned(), line, text: String::new(), columns: 0..0 };
        Self(Diagnostic { place: Some(place.into()), ..self.0 })
    }

    /// The kind of fault, broadly.
    pub fn kind(&self) -> ErrorKind {
        match self.code() {
            "newer-format" => ErrorKind::NewerFormat,
            "contradiction" | "no-grid" => ErrorKind::Contradiction,
            "unproved" => ErrorKind::Unproved,
            "stopped" => ErrorKind::Stopped,
            _ => ErrorKind::Input,
        }
    }

    /// A stable word for the kind of fault, such as `unknown-key`.
    pub fn code(&self) -> &str {
        self.0.code
    }

    /// The line at fault, from 1, if the fault is in a text.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The record that the command writes for it with `--json`.
    pub fn to_json(&self) -> String {
        super::Answer::from(self).to_json()
    }

    /// The cells at fault, as `r1c1`.
    pub fn cells(&self) -> &[String] {
        &self.0.cells
    }
}

/// A fault at these bytes of a text, which `source` names.
pub(super) fn placed(diagnostic: Diagnostic, text: &str, source: &str, span: Range<usize>) -> Diagnostic {
    let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let columns = (span.start - start).min(line.len())..(span.end - start).min(line.len());
    let place = Place {
        source: source.to_owned(),
        line: text[..start].lines().count() + 1,
        text: line.to_owned(),
        columns,
    };
    Diagnostic { place: Some(place.into()), ..diagnostic }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(diagnostic)
    }
}

#[doc(hidden)]
impl From<Refusal> for Error {
    fn from(Refusal { code, message }: Refusal) -> Self {
        Self::new(code, message)
    }
}
