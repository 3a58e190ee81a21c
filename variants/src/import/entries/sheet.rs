//! A spreadsheet with a cell in each field, or a Markdown table. Titles, labels and notes are taken off
//! here, and [`tiling`](super::tiling) finds the grids among the rows that are left.

use std::ops::Range;

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::asides::is_date;
use super::fields::separator_of;
use super::lines::Line;
use super::splitter::{Previous, Splitter};
use super::tiling::{self, Tile};
use super::{Form, labels};
use crate::fault::{At, Result, counted};
use crate::import::formats::{Draft, pencil_marks};
use crate::limits::MAX_SHEET_BYTES;
use crate::text::{is_blank, is_rule, side_of_square};

/// The side of the smallest grid.
const FEWEST_CELLS: usize = 4;

struct Row {
    line: Line,
    /// Cells as [`cell_of`] spells them, and other fields as they are.
    fields: Vec<String>,
}

/// The cell that a field spells: empty, a symbol, a number or pencil marks. Tables of numbers write a digit
/// as `8.0`, and an empty cell as `NaN`.
pub(super) fn cell_of(field: &str) -> Option<&str> {
    let field = field.trim_start_matches('=').trim_matches(['"', '\'']);
    let number = [".0", ",0", ".00", ",00", "."].iter().find_map(|end| field.strip_suffix(end));
    let field = number.filter(|number| number.parse::<i8>().is_ok()).unwrap_or(field);
    let is_missing =
        ["nan", "na", "n/a", "#n/a", "null", "none"].iter().any(|word| field.eq_ignore_ascii_case(word));
    let is_marks = field.bytes().all(|byte| (b'1'..=b'9').contains(&byte)) && field.bytes().all_unique();
    let is_number = field.len() <= 2 && field.parse::<i8>().is_ok();
    if is_missing { Some("") } else { (field.chars().count() <= 1 || is_number || is_marks).then_some(field) }
}

/// Whether each field of a line is a unit in brackets, such as `(1-9)`, as may stand below a header.
fn is_units(line: &str) -> bool {
    let is_unit = |field: &str| field.starts_with(['(', '[']) && field.ends_with([')', ']']);
    let mut fields = line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']));
    line.contains(['(', '[']) && fields.all(|field| field.is_empty() || is_unit(field))
}

fn is_word(field: &str) -> bool {
    cell_of(field).is_none()
}

/// The givens or the pencil marks of a grid whose rows are equally long.
pub(super) fn draft_of<R: AsRef<[String]>>(rows: &[R]) -> Result<Draft> {
    let cells = || rows.iter().flat_map(AsRef::as_ref);
    let row = |row: &R| row.as_ref().iter().map(|cell| if cell.is_empty() { "." } else { cell }).join(" ");
    let text = rows.iter().map(row).join("\n");
    let is_marks = cells().all(|cell| !cell.is_empty())
        && text.lines().any(|row| pencil_marks::row_width(row).is_some());
    let is_too_long = |cell: &String| {
        is_word(cell) || cell.chars().count() > if rows.len() > 9 || cell == "-1" { 2 } else { 1 }
    };
    match cells().position(is_too_long) {
        _ if is_marks => pencil_marks::read(&text).map_err(crate::fault::Fault::unfocused),
        None => Ok(Draft::of_givens(text)),
        Some(index) => {
            let width = rows[0].as_ref().len();
            let cell = format!("r{}c{}", index / width + 1, index % width + 1);
            let field = crate::fault::excerpt(&rows[index / width].as_ref()[index % width]);
            Err(At::default().fault("bad-symbol", format!("{cell}: `{field}` is not a digit")).naming([cell]))
        }
    }
}

/// The fields of a line, if it is a row of a sheet: nearly all are cells, and none is a row or a puzzle.
fn fields(splitter: &mut Splitter, offset: usize, separator: u8) -> Option<Vec<String>> {
    let line = splitter.lines.text(offset)?.to_owned();
    let framed = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let fields = splitter
        .fields
        .split(framed.filter(|_| separator == b'|' && line.contains(' ')).unwrap_or(&line), separator)?;
    let is_cells = |field: &&String| {
        let is_sign = |sign: char| sign.is_ascii_digit() || is_blank(sign) || " |".contains(sign);
        field.len() >= FEWEST_CELLS && field.chars().all(is_sign) && !is_date(field)
            || super::puzzle_field::holds_puzzle(field)
    };
    let words =
        fields.iter().filter(|field| is_word(field) && labels::ordinal(field).is_none()).collect_vec();
    let is_row = fields.len() - words.len() >= FEWEST_CELLS.min(fields.len()).max(2)
        && words.len() <= 3
        && !words.iter().any(is_cells);
    is_row.then(|| fields.iter().map(|field| cell_of(field).unwrap_or(field).to_owned()).collect())
}

pub(super) fn claims(splitter: &mut Splitter) -> bool {
    let Some(separator) = separator_of(splitter.current(), FEWEST_CELLS - 1) else { return false };
    // A line of a table that has lost its puzzle is no row of cells.
    let is_record = splitter.table.is_some()
        && splitter.is_after_line()
        && !super::fields::is_empty_record(splitter.current());
    let is_row =
        !is_record && fields(splitter, 0, separator).is_some_and(|fields| fields.len() >= FEWEST_CELLS);
    // Between bars, only an empty cell tells a table from a framed grid.
    let has_empty = |offset| {
        fields(splitter, offset, separator)
            .is_some_and(|fields| fields.iter().skip(1).dropping_back(1).any(String::is_empty))
    };
    is_row && (separator != b'|' || (0..4).any(has_empty))
}

pub(super) fn read(splitter: &mut Splitter) {
    let line = splitter.current();
    let separator = separator_of(line, FEWEST_CELLS - 1).or(separator_of(line, 1)).unwrap_or(b',');
    let (mut rows, mut bytes) = (Vec::new(), 0);
    while let Some(line) = splitter.lines.text(0) {
        bytes += line.len() + 1;
        if bytes > MAX_SHEET_BYTES {
            let line = splitter.take();
            splitter.refuse(&line, At::default().past_limit(MAX_SHEET_BYTES, "bytes in a sheet of grids"));
            return splitter.lines.stop();
        } else if line.trim_matches(' ').is_empty()
            || is_rule(line)
            || line.starts_with("# ")
            || is_units(line)
        {
            let passed = splitter.take();
            splitter.set_aside(&passed.text);
        } else if let Some(fields) = fields(splitter, 0, separator) {
            let row = Row { line: splitter.take(), fields };
            if row.fields.len() > 2 * MAX_DIGITS + 3 && rows.is_empty() {
                return read_whole_row(splitter, &row);
            }
            rows.push(row);
        } else {
            break;
        }
    }
    if rows.is_empty() {
        return super::asides::read_words(splitter);
    }
    let is_named = splitter.form == Some(Form::Sheet);
    let last_digit = rows
        .iter()
        .filter_map(|row| row.fields.iter().rposition(|field| !field.is_empty() && !is_word(field)))
        .max();
    let is_title = |row: &Row| {
        let Some(column) = row.fields.iter().position(|field| !field.is_empty()) else { return false };
        let (first, rest) = (&row.fields[column], &row.fields[column + 1..]);
        // It may have a number beside it, as in `Puzzle,3`.
        let has_digits = rest.iter().skip(1).any(|field| !field.is_empty() && !is_word(field));
        is_word(first)
            && labels::ordinal(first).is_none()
            && !has_digits
            && last_digit.is_none_or(|last| column <= last)
    };
    let is_blank_grid = last_digit.is_none()
        && rows.len() == rows[0].fields.len()
        && !splitter.has_found
        && splitter.lines.peek(0).is_none();
    for (is_title, block) in &rows.into_iter().chunk_by(is_title) {
        let block = block.collect_vec();
        if is_title {
            block.iter().for_each(|row| splitter.set_aside(&row.line.text));
            splitter.title.get_or_insert(block[0].line.clone());
        } else if is_blank_grid {
            splitter.push_draft(
                block[0].line.number,
                String::new(),
                draft_of(&block.iter().map(|row| &row.fields).collect_vec()),
            );
        } else {
            read_block(splitter, block, is_named);
        }
    }
}

/// A puzzle with all its cells on one row, and perhaps a label before it or its solution after it.
fn read_whole_row(splitter: &mut Splitter, row: &Row) {
    let (all, has_label) = (&row.fields[..], is_word(&row.fields[0]));
    let names = all.iter().skip_while(|field| labels::ordinal(field).is_none()).take(2 * MAX_DIGITS + 3);
    if all.iter().all(String::is_empty) || labels::counting(names) > 2 * MAX_DIGITS {
        return;
    }
    let cells = &all[usize::from(has_label)..];
    let trimmed = &cells[..cells.len() - usize::from(cells.last().is_some_and(String::is_empty))];
    let first_half = &cells[..if cells.len() % 2 == 0 { cells.len() / 2 } else { 0 }];
    let readings = [cells, trimmed, &cells[1..], first_half];
    let grid =
        readings.into_iter().find_map(|cells| Some(cells.chunks(side_of_square(cells.len())?).collect_vec()));
    let fault = || {
        At::default().fault(
            "cell-count",
            format!("this row has {}, which fill no square", counted(cells.len(), "cell")),
        )
    };
    if grid.as_ref().is_some_and(|grid| grid.len().pow(2) < trimmed.len() + usize::from(has_label)) {
        splitter.set_aside(&row.line.text);
    }
    splitter.previous = Previous::Line(0);
    splitter.push_draft(
        row.line.number,
        row.line.text.clone(),
        grid.ok_or_else(fault).and_then(|grid| draft_of(&grid)),
    );
}

/// Reads the rows between two titles.
fn read_block(splitter: &mut Splitter, mut rows: Vec<Row>, is_named: bool) {
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    for column in 0..width {
        let fields =
            || rows.iter().filter_map(|row| row.fields.get(column)).filter(|field| !field.is_empty());
        if fields().all(|field| is_word(field) && labels::ordinal(field).is_none()) {
            let notes = rows.iter_mut().filter_map(|row| row.fields.get_mut(column)).map(std::mem::take);
            notes.for_each(|note| splitter.set_aside(&note));
        }
    }
    let (mut start, mut columns) = (0, None);
    for index in 0..rows.len() {
        if let Some(named) = header_columns(&rows[index..]).filter(|_| !is_named) {
            read_grids(splitter, &rows[start..index], columns, is_named);
            (start, columns) = (index + 1, Some(named));
        }
    }
    read_grids(splitter, &rows[start..], columns, is_named);
}

/// The columns that the first row numbers, if it is a header.
fn header_columns(rows: &[Row]) -> Option<Range<usize>> {
    let names = &rows[0].fields;
    let end = names.iter().rposition(|name| !name.is_empty())? + 1;
    let start = names.iter().position(|name| labels::ordinal(name).is_some())?;
    if labels::counting(&names[start..end]) < end - start {
        return None;
    }
    let below = rows[1..]
        .iter()
        .take(2 * MAX_DIGITS)
        .map(|row| row.fields.get(start..end).unwrap_or_default().to_vec());
    let below = below.collect_vec();
    let used =
        below.iter().rposition(|row| row.iter().any(|cell| !cell.is_empty())).map_or(0, |last| last + 1);
    let has_labels = start > 0
        && below.len() >= end - start
        && rows[1..=end - start]
            .iter()
            .all(|row| row.fields.get(start - 1).is_some_and(|label| !label.is_empty()));
    let is_whole = [below.len(), used].contains(&(end - start)) || has_labels;
    labels::is_header(&names[start..end], &below, is_whole).then_some(start..end)
}

/// The column that only numbers the rows, if there is one.
fn label_column(rows: &[Row]) -> Option<usize> {
    let filled = |row: &Row| row.fields.iter().positions(|field| !field.is_empty()).minmax().into_option();
    let (first, last) = rows.iter().filter_map(filled).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let labels = rows.iter().filter(|row| filled(row).is_some()).map(|row| &row.fields[first]).collect_vec();
    let run = labels::counting(&labels);
    let is_counting = run >= FEWEST_CELLS && labels.chunks(run).all(|part| labels::counting(part) == run);
    // The first column of a grid may happen to count up, but then it is needed for the square.
    let is_needed = last - first < run && rows[0].fields.len() <= first + run;
    let is_one_grid = run <= MAX_DIGITS && is_needed && labels[0].parse::<u8>().is_ok();
    (is_counting && !is_one_grid).then_some(first)
}

/// Reads rows that hold nothing but grids and their labels. `columns` are those that a header numbered.
fn read_grids(splitter: &mut Splitter, rows: &[Row], columns: Option<Range<usize>>, is_named: bool) {
    let labels = label_column(rows)
        .filter(|&column| !is_named && columns.as_ref().is_none_or(|named| column < named.start));
    let rows = rows.iter().filter(|row| {
        labels.is_none_or(|column| row.fields.get(column).is_some_and(|label| !label.is_empty()))
    });
    let rows = rows.collect_vec();
    let start = columns.as_ref().map_or(labels.map_or(0, |column| column + 1), |named| named.start);
    let cells = |row: &'_ Row| -> Range<usize> {
        let is_empty_beyond = |end: &usize| row.fields.iter().skip(*end).all(String::is_empty);
        let end = columns.as_ref().map(|named| named.end).filter(is_empty_beyond).unwrap_or(usize::MAX);
        start.min(row.fields.len())..end.min(row.fields.len())
    };
    let grid = rows.iter().map(|row| &row.fields[cells(row)]).collect_vec();
    let Some(first) = grid.iter().position(|row| row.iter().any(|cell| !cell.is_empty())) else { return };
    splitter.previous = Previous::Nothing;
    let tiles = match tiling::tiles(&grid, is_named) {
        Ok(tiles) => tiles,
        Err((row, fault)) => return splitter.refuse(&rows[row.unwrap_or(first)].line, fault),
    };
    for Tile { rows: down, columns: across } in tiles {
        let cells = down.iter().map(|&row| {
            across.iter().map(|&column| grid[row].get(column).cloned().unwrap_or_default()).collect_vec()
        });
        let lines = down.iter().map(|&row| (rows[row].line.number, rows[row].line.text.clone()));
        splitter.push_rows(lines.collect(), draft_of(&cells.collect_vec()));
    }
}
