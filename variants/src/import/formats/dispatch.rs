//! Telling which format a text is in, and passing it to that format's reader.

use serde_json::Value;

use super::url::is_link;
use super::{
    Draft, Link, coach, fpuzzles, hodoku, iss, jsudoku, killer_line, needs_server, pencil_marks, penpa,
    signs, spaced_grid, sudokumaker, sudokupad, sudokuwiki, sumocue, tatham, unescaped,
};
use crate::document::source::Foreign;
use crate::fault::{At, Fault, Result, excerpt};
use crate::limits::MAX_DOCUMENT_BYTES;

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

fn link(text: &str) -> Result<Draft> {
    let address = text.split_once("://").map_or(text, |(_, rest)| rest);
    // Penpa+ has its parameters after a `#`, and every copy of it has its own host.
    let penpa = Link { path: "", query: address.split_once(['#', '?']).map_or("", |(_, query)| query) };
    if let (Some(packed), Some(_)) = (penpa.parameter("p"), penpa.parameter("m")) {
        return if is_link(&packed) && !packed.contains("p=") { link(&packed) } else { penpa::read(&penpa) };
    }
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
    } else if let Some(id) = link
        .parameter("puzzleid")
        .into_iter()
        .chain(path.match_indices('/').map(|(place, _)| &path[place + 1..]).chain([path]).map(unescaped))
        .find(|id| sudokupad::is_id(id))
    {
        sudokupad::read_id(&id)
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
