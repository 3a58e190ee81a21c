//! The text of one document, and the way from a fault back to its line.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use crate::fault::{Fault, Focus, Step, span_of};
use crate::{Diagnostic, Place};

/// Where input comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The name that errors show.
    pub name: String,
    /// The base of relative `extends` paths. Without one they are passed to the reader as written.
    pub directory: Option<PathBuf>,
}

/// How a puzzle is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Toml,
    Json,
    /// Givens on one line, where the first field has this many bytes.
    Line(usize),
    /// Givens alone, in rows.
    Grid,
    /// Another program's.
    Foreign(Foreign),
}

/// A format that is not ours. The module `formats` recognises and reads each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreign {
    Link,
    FPuzzles,
    /// An id without its host.
    SudokuPad,
    Coach,
    SudokuWiki,
    Iss,
    KillerLine,
    JSudoku,
    SumoCue,
    Tatham,
    HoDoKu,
    Sukaku,
    PencilMarks,
    Signs,
    SpacedGrid,
}

/// One puzzle's or variant's text.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub origin: Arc<Origin>,
    pub first_line: usize,
    pub text: String,
    pub format: Format,
    /// For a grid that was cut out of a sheet or a list: the number and the text of each row's line.
    pub rows: Vec<(usize, String)>,
}

impl Origin {
    /// A text that lies in no folder, so that it can extend no file.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), directory: None }
    }
}

/// A file's text without a byte order mark, and with LF for every line end.
pub fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

impl Source {
    /// A whole file that holds one document.
    pub fn file(origin: Origin, text: &str) -> Self {
        let text = normalised(text);
        let format = if text.trim_start().starts_with('{') { Format::Json } else { Format::Toml };
        Self { origin: Arc::new(origin), first_line: 1, text, format, rows: Vec::new() }
    }

    /// Finds the place of a fault in this text.
    pub fn diagnose(&self, fault: Fault) -> Diagnostic {
        if let Some((line, text)) = fault.cells.first().and_then(|cell| self.row_of(cell)).cloned() {
            let place = Place { source: self.origin.name.clone(), line, columns: 0..text.len(), text };
            return Diagnostic { place: Some(Box::new(place)), ..fault.unplaced() };
        }
        let span = match (self.format, &fault.focus) {
            (Format::Toml, _) => {
                let root = DeTable::parse(&self.text).ok();
                let root = root.map(|root| toml::Spanned::new(0..0, DeValue::Table(root.into_inner())));
                root.map(|root| locate(&self.text, &root, &fault))
            }
            (Format::Json, _) => {
                let root = serde_json::from_str::<&RawValue>(&self.text).ok();
                root.map(|root| locate(&self.text, root, &fault))
            }
            (_, Focus::Within(bytes)) => Some(bytes.clone()),
            _ => None,
        };
        self.diagnose_at(fault, span.unwrap_or(0..self.text.len()))
    }

    fn row_of(&self, cell: &str) -> Option<&(usize, String)> {
        let row: usize = cell.strip_prefix('r')?.split_once('c')?.0.parse().ok()?;
        self.rows.get(row.checked_sub(1)?)
    }

    /// Puts a fault at these bytes of the text, cut to their first line.
    pub fn diagnose_at(&self, fault: Fault, span: Range<usize>) -> Diagnostic {
        let boundary = |at: usize| (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at));
        let start = boundary(span.start).unwrap_or(0);
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let text = self.text[line_start..].lines().next().unwrap_or("");
        let column = |at: usize| (at - line_start).min(text.len());
        let place = Place {
            source: self.origin.name.clone(),
            line: self.first_line + self.text[..line_start].matches('\n').count(),
            text: text.to_owned(),
            columns: column(start)..column(boundary(span.end).unwrap_or(0).max(start)),
        };
        Diagnostic { place: Some(Box::new(place)), ..fault.unplaced() }
    }
}

/// A value of a parsed text that remembers where it stands.
trait Node: Copy {
    fn bytes(self, text: &str) -> Range<usize>;
    /// The bytes of a key, and its value.
    fn member(self, text: &str, key: &str) -> Option<(Range<usize>, Self)>;
    fn items(self) -> Option<Vec<Self>>;
    /// The values of a table, in the order of their keys.
    fn members(self) -> Option<Vec<Self>>;
}

impl Node for &toml::Spanned<DeValue<'_>> {
    fn bytes(self, _: &str) -> Range<usize> {
        self.span()
    }

    fn member(self, _: &str, key: &str) -> Option<(Range<usize>, Self)> {
        let (key, value) = self.get_ref().as_table()?.iter().find(|(name, _)| name.get_ref() == key)?;
        Some((key.span(), value))
    }

    fn items(self) -> Option<Vec<Self>> {
        Some(self.get_ref().as_array()?.iter().collect())
    }

    fn members(self) -> Option<Vec<Self>> {
        let members = self.get_ref().as_table()?.iter().map(|(key, value)| (key.get_ref(), value));
        Some(members.collect::<BTreeMap<_, _>>().into_values().collect())
    }
}

impl Node for &RawValue {
    fn bytes(self, text: &str) -> Range<usize> {
        span_of(text, self.get())
    }

    fn member(self, text: &str, key: &str) -> Option<(Range<usize>, Self)> {
        let value = *serde_json::from_str::<BTreeMap<String, Self>>(self.get()).ok()?.get(key)?;
        let end = text[..value.bytes(text).start].rfind('"')?;
        Some((text[..end].rfind('"')? + 1..end, value))
    }

    fn items(self) -> Option<Vec<Self>> {
        serde_json::from_str(self.get()).ok()
    }

    fn members(self) -> Option<Vec<Self>> {
        Some(serde_json::from_str::<BTreeMap<String, Self>>(self.get()).ok()?.into_values().collect())
    }
}

/// Follows a fault's path as far as the text has it: a lone value may stand for a list of one.
fn locate(text: &str, root: impl Node, fault: &Fault) -> Range<usize> {
    let node = fault.at.steps().fold(root, |node, step| {
        let child = match step {
            Step::Key(key) => node.member(text, key).map(|(_, value)| value),
            Step::Index(index) => node.items().and_then(|items| items.get(index).copied()),
            Step::Member(index) => node.members().and_then(|members| members.get(index).copied()),
        };
        child.unwrap_or(node)
    });
    let narrowed = match &fault.focus {
        Focus::Value => None,
        Focus::Key(key) => node.member(text, key).map(|(bytes, _)| bytes),
        Focus::Within(bytes) => {
            let parts = node.items().unwrap_or_else(|| vec![node]);
            let offsets: Vec<_> = parts.iter().flat_map(|part| raw_offsets(text, part.bytes(text))).collect();
            offsets.get(bytes.start).zip(offsets.get(bytes.end)).map(|(&start, &end)| start..end)
        }
    };
    narrowed.unwrap_or_else(|| node.bytes(text))
}

/// For each byte of a literal's value, and for its end, the offset in `text` that spells it.
fn raw_offsets(text: &str, literal: Range<usize>) -> Vec<usize> {
    let raw = &text[literal.clone()];
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| raw.starts_with(quote)).unwrap_or("");
    let mut rest = raw.get(quote.len()..raw.len() - quote.len()).unwrap_or(raw);
    if quote.len() == 3 {
        rest = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest);
    }
    let mut offsets = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (spelled, meant) = match rest.strip_prefix('\\').filter(|_| quote.starts_with('"')) {
            Some(escape) => escape_lengths(escape),
            None => (first.len_utf8(), first.len_utf8()),
        };
        offsets.extend(std::iter::repeat_n(span_of(text, rest).start, meant));
        rest = rest.get(spelled..).unwrap_or(&rest[rest.len()..]);
    }
    offsets.push(span_of(text, rest).start);
    offsets
}

/// How many bytes an escape takes with its backslash, and how many it stands for.
fn escape_lengths(escape: &str) -> (usize, usize) {
    let figures = match escape.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\r' | '\n') => return (1 + escape.len() - escape.trim_start().len(), 0),
        _ => return (2, 1),
    };
    let code = escape.get(1..=figures).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    // Each half of a surrogate pair stands for two of its four bytes.
    (2 + figures, code.and_then(char::from_u32).map_or(2, char::len_utf8))
}
