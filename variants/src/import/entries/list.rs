//! Grids in brackets, as JSON, Python, NumPy and C write them: `[[5, 0, ...], ...]`.

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::documents::{Brackets, Next, gather};
use super::sheet::{cell_of, draft_of};
use super::splitter::{Previous, Splitter};
use crate::document::is_key;
use crate::fault::{At, Fault, counted};
use crate::limits::MAX_COLLECTION_BYTES;
use crate::text::side_of_square;

const OPENING: [char; 2] = ['[', '{'];
/// The most characters of a row that an error shows.
const SHOWN: usize = 200;

/// The line from its first bracket, if only `board =`, `int board[9][9] =` or `array(` stands before that.
fn from_bracket(line: &str) -> Option<&str> {
    let first = memchr::memchr2(b'[', b'{', line.as_bytes())?;
    let is_declared = line[..first].ends_with(char::is_alphanumeric) && line[..first].trim().contains(' ');
    let declared = line.find('=').filter(|_| is_declared).unwrap_or(0);
    let (before, list) = line.split_at(declared + line[declared..].find(OPENING)?);
    let is_code = before.trim_end().ends_with(['=', '(']) && !is_key(before.trim_matches([' ', '=']));
    (before.trim().is_empty() || is_code).then_some(list)
}

/// Brackets whose first item is a cell, or a row in quotes.
pub(super) fn claims(splitter: &mut Splitter) -> bool {
    let line = splitter.current();
    let Some(list) = from_bracket(line) else { return false };
    let is_assigned = list.len() < line.trim_start().len();
    if list.starts_with("{\"") {
        return false;
    }
    let mut start: String = list.chars().take(80).collect();
    for offset in 1..4 {
        if start.trim_start_matches(|sign: char| OPENING.contains(&sign) || sign.is_whitespace()).is_empty() {
            start.extend(splitter.lines.text(offset).unwrap_or_default().chars().take(80));
        }
    }
    let inside = start.trim_start_matches(|sign: char| OPENING.contains(&sign) || sign.is_whitespace());
    let depth = start[..start.len() - inside.len()].matches(OPENING).count();
    let first = inside.split([',', ']', '}', ' ']).next().unwrap_or_default();
    let is_key = inside.split(',').next().is_some_and(|item| item.contains(':'));
    let first = first.trim_matches(['"', '\'']);
    let is_cells =
        first.len() < 16 && first.chars().all(|sign| sign.is_ascii_digit() || crate::text::is_blank(sign));
    // A mistyped key of a document has a flat list.
    !inside.is_empty()
        && !is_key
        && (is_cells || cell_of(first).is_some())
        && (depth > 1 || !is_assigned && start.starts_with('['))
}

/// The items between one pair of brackets.
struct Row {
    /// The number of its line, and its own text.
    line: (usize, String),
    items: Vec<String>,
}

pub(super) fn read(splitter: &mut Splitter) {
    let Some((first_line, text)) = gather_list(splitter) else { return };
    let text = from_bracket(&text).unwrap_or(&text).to_owned();
    let mut rows = rows_of(first_line, &text);
    if let [Row { line, items }] = &rows[..] {
        let width = items.len();
        if items.iter().all(|item| item.len() >= 4) {
            let inside = text.rsplit(OPENING).next().unwrap_or_default().lines().enumerate();
            let words = |(offset, line): (usize, &str)| {
                vec![offset; line.split([',', ' ']).filter(|word| word.len() >= 4).count()]
            };
            let mut lines = inside.flat_map(words);
            let row = |item: &String| Row {
                line: (line.0 + lines.next().unwrap_or(0), item.clone()),
                items: item.chars().map(String::from).collect(),
            };
            rows = items.iter().map(row).collect();
        }
        // A program may print each row as a list of its own.
        while rows.len() < width && width <= MAX_DIGITS && splitter.current().trim_start().starts_with('[') {
            let Some((line, next)) = gather_list(splitter) else { return };
            rows.extend(rows_of(line, &next));
        }
    }
    splitter.previous = Previous::Nothing;
    if rows.is_empty() {
        return splitter.push_draft(
            first_line,
            text,
            Err(miscount("this list has no row of cells".to_owned())),
        );
    }
    push_grids(splitter, &rows);
}

fn gather_list(splitter: &mut Splitter) -> Option<(usize, String)> {
    let mut brackets = Brackets::default();
    gather(splitter, MAX_COLLECTION_BYTES, |line| {
        if brackets.continues_after(line) { Next::Take } else { Next::TakeLast }
    })
}

/// A row for each innermost pair of brackets in a text that starts on this line.
fn rows_of(mut line: usize, text: &str) -> Vec<Row> {
    let item = |item: &str| {
        let item = item.trim().trim_matches(['"', '\'']).trim();
        cell_of(item).unwrap_or(item).to_owned()
    };
    let mut rows = Vec::new();
    for (index, part) in text.split(OPENING).enumerate() {
        let inside = part.split_once([']', '}']).filter(|_| index > 0).map_or("", |(inside, _)| inside);
        let inside = inside.trim().trim_end_matches(',');
        let items = match inside.contains(',') {
            true => inside.split(',').map(item).collect_vec(),
            false => inside.split_whitespace().map(item).collect(),
        };
        if !items.is_empty() {
            rows.push(Row { line: (line, inside.chars().take(SHOWN).collect()), items });
        }
        line += part.matches('\n').count();
    }
    rows
}

/// Adds each row as a whole puzzle if it is too long for a row, or else squares of rows.
fn push_grids(splitter: &mut Splitter, rows: &[Row]) {
    let width = rows[0].items.len();
    if width > MAX_DIGITS || rows.len() == 1 {
        for Row { line, items } in rows {
            let grid = side_of_square(items.len())
                .ok_or_else(|| {
                    miscount(format!("this list has {}, which fill no square", counted(items.len(), "cell")))
                })
                .and_then(|side| draft_of(&items.chunks(side).collect_vec()));
            splitter.push_rows(vec![line.clone()], grid);
        }
        return;
    }
    let needed = if rows.len().is_multiple_of(width) { width } else { rows.len() };
    if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.items.len() != needed) {
        let message = format!("row {number} has {}, but needs {needed}", counted(row.items.len(), "cell"));
        return splitter.push_rows(vec![row.line.clone()], Err(miscount(message)));
    }
    for grid in rows.chunks(width) {
        let (lines, cells): (_, Vec<_>) = grid.iter().map(|row| (row.line.clone(), &row.items)).unzip();
        splitter.push_rows(lines, draft_of(&cells));
    }
}

fn miscount(message: String) -> Box<Fault> {
    At::default().fault("cell-count", message)
}
