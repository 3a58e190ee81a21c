//! Grids in brackets, as JSON, Python, NumPy and C write them: `[[5, 0, ...], ...]`.

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::documents::{Brackets, Next, gather};
use super::sheet::{cell_of, draft_of};
use super::splitter::{Previous, Splitter};
use crate::document::is_key;
use crate::fault::{At, Result, counted};
use crate::import::formats::Draft;
use crate::limits::MAX_COLLECTION_BYTES;
use crate::text::side_of_square;

const OPENING: [char; 2] = ['[', '{'];

/// The line from its first bracket, if only `board =` or `array(` stands before that.
fn from_bracket(line: &str) -> Option<&str> {
    let (before, list) = line.split_at(memchr::memchr2(b'[', b'{', line.as_bytes())?);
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

pub(super) fn read(splitter: &mut Splitter) {
    let Some((first_line, mut text)) = gather_list(splitter) else { return };
    let mut rows = rows_of(&text);
    if let [row] = &rows[..] {
        let width = row.len();
        if row.iter().all(|item| item.len() >= 4) {
            rows = row.iter().map(|item| item.chars().map(String::from).collect()).collect();
        }
        // A program may print each row as a list of its own.
        while rows.len() < width && width <= MAX_DIGITS && splitter.current().trim_start().starts_with('[') {
            let Some((_, next)) = gather_list(splitter) else { return };
            rows.extend(rows_of(&next));
            text.extend(["\n", &next]);
        }
    }
    splitter.previous = Previous::Nothing;
    let first = text.lines().next().unwrap_or_default().chars().take(200).collect::<String>();
    match grids(rows) {
        Ok(grids) => grids.into_iter().for_each(|grid| splitter.push_draft(first_line, first.clone(), grid)),
        Err(fault) => splitter.push_draft(first_line, first, Err(fault)),
    }
}

fn gather_list(splitter: &mut Splitter) -> Option<(usize, String)> {
    let mut brackets = Brackets::default();
    gather(splitter, MAX_COLLECTION_BYTES, |line| {
        if brackets.continues_after(line) { Next::Take } else { Next::TakeLast }
    })
}

/// The items of each innermost pair of brackets.
fn rows_of(text: &str) -> Vec<Vec<String>> {
    let inner = text.split(OPENING).skip(1).filter_map(|part| Some(part.split_once([']', '}'])?.0));
    let items = |row: &str| -> Vec<String> {
        let row = row.trim().trim_end_matches(',');
        let items =
            if row.contains(',') { row.split(',').collect_vec() } else { row.split_whitespace().collect() };
        let item = |item: &str| {
            let item = item.trim().trim_matches(['"', '\'']).trim();
            cell_of(item).unwrap_or(item).to_owned()
        };
        items.into_iter().map(item).collect()
    };
    inner.map(items).filter(|row| !row.is_empty()).collect()
}

/// Each row as a whole puzzle if it is too long for a row, or else squares of rows.
fn grids(rows: Vec<Vec<String>>) -> Result<Vec<Result<Draft>>> {
    let refuse = |message: String| At::default().fault("cell-count", message);
    let width = rows.first().ok_or_else(|| refuse("this list has no row of cells".to_owned()))?.len();
    if width > MAX_DIGITS || rows.len() == 1 {
        let whole = |cells: &Vec<String>| {
            let side = side_of_square(cells.len()).ok_or_else(|| {
                refuse(format!("this list has {}, which fill no square", counted(cells.len(), "cell")))
            })?;
            draft_of(&cells.chunks(side).collect_vec())
        };
        return Ok(rows.iter().map(whole).collect());
    }
    let needed = if rows.len().is_multiple_of(width) { width } else { rows.len() };
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != needed) {
        return Err(refuse(format!("row {number} has {}, but needs {needed}", counted(row.len(), "cell"))));
    }
    Ok(rows.chunks(width).map(draft_of).collect())
}
