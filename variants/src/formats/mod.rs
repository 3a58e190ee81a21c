//! The formats of other programs, one a file. Each reader turns its text into a document of ours.

mod coach;
mod draft;
pub(crate) mod drawings;
pub(crate) mod fpuzzles;
pub(crate) mod gnome;
mod hodoku;
mod iss;
mod jsudoku;
mod killer_line;
mod ksudoku;
pub(crate) mod lz;
mod opensudoku;
pub(crate) mod pencil_marks;
pub(crate) mod signs;
pub(crate) mod solution;
pub(crate) mod spaced_grid;
mod sudokumaker;
mod sudokupad;
mod sudokuwiki;
mod sumocue;
mod tatham;
mod unread;
pub(crate) mod xml;

pub(crate) use draft::{Draft, default_boxes};
pub use sudokupad::sudokupad_link;

use serde_json::Value;

use crate::fault::{At, Fault, Result, excerpt};
use crate::limits::MAX_DOCUMENT_BYTES;
use crate::source::Foreign;

impl Foreign {
    /// The format that a line is in, or begins. Each test is quick to fail on a plain puzzle line.
    pub fn of_line(line: &str) -> Option<Self> {
        type Test = fn(&str) -> bool;
        let tests: [(Self, Test); 12] = [
            (Self::Link, is_link),
            (Self::FPuzzles, |line| line.starts_with("N4Ig")),
            (Self::SudokuPad, sudokupad::is_id),
            (Self::Coach, |line| line.starts_with(coach::START)),
            (Self::SudokuWiki, sudokuwiki::is_packed),
            (Self::JSudoku, jsudoku::recognises),
            (Self::SumoCue, |line| line.starts_with("SumoCue")),
            (Self::KillerLine, killer_line::recognises),
            (Self::Tatham, tatham::recognises),
            (Self::Iss, iss::recognises),
            (Self::HoDoKu, hodoku::recognises),
            (Self::Sukaku, |line| pencil_marks::sukaku_size(line).is_some()),
        ];
        tests.into_iter().find(|(_, test)| test(line)).map(|(format, _)| format)
    }

    pub fn read(self, text: &str) -> Result<Draft> {
        match self {
            Self::Link => link(text.trim()),
            Self::FPuzzles => fpuzzles::read(text.trim()),
            Self::SudokuPad => sudokupad::read_id(text.trim()),
            Self::Coach => coach::read(text.trim()),
            Self::SudokuWiki => sudokuwiki::read_packed(text.trim()),
            Self::Iss => iss::read(text),
            Self::JSudoku => jsudoku::read(text.trim()),
            Self::KillerLine => killer_line::read(text.trim()),
            Self::SumoCue => sumocue::read(text.trim()),
            Self::Tatham => tatham::read(text.trim()),
            Self::HoDoKu => hodoku::read(text.trim()),
            Self::Sukaku => Ok(pencil_marks::read_sukaku(
                text.trim(),
                pencil_marks::sukaku_size(text.trim()).unwrap_or(1),
            )),
            Self::PencilMarks => pencil_marks::read(text),
            Self::Signs => signs::read(text),
            Self::SpacedGrid => spaced_grid::read(text),
        }
    }
}

/// Whether a line is a link, or the start of another program's string.
pub fn is_foreign(line: &str) -> bool {
    Foreign::of_line(line.trim()).is_some()
}

/// The puzzle in the JSON that a link would hold, if the text is that.
pub(crate) fn payload(text: &str) -> Option<Result<Draft>> {
    let text = Some(text.trim()).filter(|text| text.starts_with('{') && text.len() <= MAX_DOCUMENT_BYTES)?;
    let has_rows = |grid: &Value| grid[0].is_array();
    match serde_json::from_str::<Value>(text) {
        Ok(file) if file["formatVersion"].is_string() => Some(sudokumaker::read_json(&file)),
        Ok(puzzle) if has_rows(&puzzle["grid"]) && puzzle["grid"][0][0].is_object() => {
            Some(fpuzzles::read_json(&puzzle))
        }
        _ => sudokupad::parse(text)
            .ok()
            .filter(|puzzle| has_rows(&puzzle["cells"]))
            .map(|puzzle| sudokupad::read_json(&puzzle)),
    }
}

/// Whether text is a link, with or without its scheme.
fn is_link(text: &str) -> bool {
    #[rustfmt::skip]
    let starts = [
        "http://", "https://", "www.", "sudokupad.app/", "f-puzzles.com/", "app.crackingthecryptic.com/",
        "sudokumaker.app/", "sudoku.coach/", "sudokuexchange.com/", "sudokuwiki.org/",
    ];
    starts.iter().any(|start| {
        text.as_bytes().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    })
}

/// The parts of a link.
struct Link<'a> {
    /// What follows the host, up to the query.
    path: &'a str,
    query: &'a str,
}

impl Link<'_> {
    fn parameter(&self, name: &str) -> Option<String> {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| unescaped(value))
    }
}

fn unescaped(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn link(text: &str) -> Result<Draft> {
    let address = text.split_once("://").map_or(text, |(_, rest)| rest);
    let (place, query) = address.split_once('?').unwrap_or((address, ""));
    let (host, path) = place.split_once('/').unwrap_or((place, ""));
    let (host, link) = (host.to_lowercase(), Link { path, query: query.split('#').next().unwrap_or(query) });
    if host.contains("sudokupad") || host.contains("crackingthecryptic") {
        sudokupad::read(&link)
    } else if host.contains("f-puzzles") {
        fpuzzles::read(&link.parameter("load").ok_or_else(|| needs_server("f-puzzles"))?)
    } else if host.contains("sudokumaker") {
        sudokumaker::read(&link)
    } else if host.contains("sudoku.coach") {
        coach::read_link(&link)
    } else if host.contains("sudokuexchange") {
        let site = "sudokuexchange";
        sudokupad::packed_givens(&link.parameter("s").ok_or_else(|| needs_server(site))?, site)
    } else if host.contains("sudokuwiki") {
        sudokuwiki::read(&link)
    } else if let Some(items) = link.parameter("q").filter(|items| iss::recognises(items)) {
        iss::read(&items).map_err(Fault::unfocused)
    } else if let Some((_, id)) = text.split_once('#').filter(|(_, id)| tatham::recognises(&unescaped(id))) {
        tatham::read(&unescaped(id))
    } else {
        let message = format!(
            "links to {} cannot be read, and nothing is fetched: paste the puzzle itself",
            excerpt(&host)
        );
        Err(At::default().fault("needs-server", message))
    }
}

fn needs_server(site: &str) -> Box<Fault> {
    let message = format!(
        "this is a short {site} link, whose puzzle is kept on the server: open it, and export the full link"
    );
    At::default().fault("needs-server", message)
}

/// Whether a JSON field says anything: it is not missing, false or an empty list.
fn is_set(value: &Value) -> bool {
    !(value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty))
}

/// A JSON value as text, which is empty for none.
fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| if value.is_null() { String::new() } else { value.to_string() }, str::to_owned)
}

/// The items of a JSON list. Any other value has none.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A fault in the text of `format`.
fn damaged(format: &str, cause: impl std::fmt::Display) -> Box<Fault> {
    At::default().fault("bad-link", format!("this is not a whole {format} puzzle: {cause}"))
}

/// A rule that would be lost.
fn unsupported(format: &str, rule: &str) -> Box<Fault> {
    let message = format!("this {format} puzzle has `{}`, which coverset cannot read", excerpt(rule));
    At::default().fault("unsupported-rule", message)
}

/// FNV-1a. Links are kept, so this must be the same in every release and on every machine.
fn hash(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
