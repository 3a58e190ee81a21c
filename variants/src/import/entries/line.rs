//! A puzzle on each line: alone, among a label, a solution and a rating, or in a column of a table.

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::asides::is_prose;
use super::columns::Table;
use super::lines::Line;
use super::maps::{self, Map};
use super::puzzle_field::{SHORTEST, SLIPS, fields_of, holds_puzzle, is_bare, is_cells, puzzle_among};
use super::splitter::{Previous, Splitter};
use super::table::header;
use crate::document::source::{Foreign, Format};
use crate::fault::At;
use crate::import::formats::Draft;
use crate::text::{RowReader, is_blank, side_of_square};
use crate::words::words;

/// Mail programs wrap lines at this width or less.
const WIDEST_WRAP: usize = 78;

pub(super) fn claims(splitter: &mut Splitter) -> bool {
    if holds_puzzle(splitter.current()) || header(splitter).is_some() {
        return true;
    }
    let line = splitter.current().trim().to_owned();
    if let Some(table) =
        splitter.table.as_ref().filter(|table| table.fits(&line) || table.has_rules() && table.is_cut(&line))
        && (table.has_rules()
            || (!is_prose(&line) || line.contains('"'))
                && (splitter.is_after_line() || line.contains("E+") || line.matches('"').count() % 2 == 1))
    {
        return true;
    }
    let width = line.chars().count();
    if is_prose(&line) || RowReader::default().cells(&line).len() != width {
        return is_mangled(&line);
    }
    match splitter.previous {
        // A damaged line gets its own answer, unless it begins the puzzle above again as a grid.
        Previous::Line(length) => {
            length != width * width || super::grid::rows_ahead(splitter, 0, width).len() < width
        }
        Previous::Grid(known) if known == width => false,
        _ => {
            is_mangled(&line)
                || width > MAX_DIGITS
                || width >= SHORTEST && !starts_large_grid(splitter, width)
        }
    }
}

/// Whether a line of 16 or 25 cells is the first row of a large grid, rather than a small puzzle. A large
/// grid has many more symbols, or else it is square and does not repeat them, as a batch is bound to.
fn starts_large_grid(splitter: &mut Splitter, width: usize) -> bool {
    let Some(side) = side_of_square(width) else { return true };
    let is_whole_puzzle =
        splitter.current().trim().chars().all(|sign| is_blank(sign) || sign.is_digit(side as u32 + 1));
    let rows = (0..3 * width).map_while(|offset| {
        let line =
            if is_whole_puzzle { splitter.lines.arrived(offset) } else { splitter.lines.peek(offset) }?;
        Some(
            RowReader::default()
                .cells(&line.text)
                .iter()
                .filter_map(|cell| cell.chars().next())
                .collect_vec(),
        )
    });
    // Rules and empty lines may come between the rows.
    let rows =
        rows.filter(|row| !row.is_empty()).take_while(|row| row.len() == width).take(width + 1).collect_vec();
    let cells = (0..rows.len().min(width)).cartesian_product(0..width);
    let filled = cells.map(|(row, column)| (row, column, rows[row][column]));
    let filled = filled.filter(|&(.., symbol)| !is_blank(symbol)).collect_vec();
    let symbols = filled.iter().map(|&(.., symbol)| symbol).unique().count();
    let repeats = || {
        filled.iter().map(|&(row, _, symbol)| (row, symbol)).duplicates().count()
            + filled.iter().map(|&(_, column, symbol)| (column, symbol)).duplicates().count()
    };
    symbols > side + rows.len().min(SLIPS) || (rows.len() == width && repeats() <= SLIPS)
}

/// Whether a spreadsheet has turned a field of many digits into a number such as `5.00607E+80`.
fn is_mangled(line: &str) -> bool {
    let mut powers = line.split('+').skip(1).zip(line.split('+'));
    powers.any(|(after, before)| {
        before.ends_with(['E', 'e']) && after.bytes().take_while(u8::is_ascii_digit).count() >= 2
    })
}

/// Whether the line is as bare and as long as the puzzle above, so that no other reader need be asked.
pub(super) fn continues_batch(splitter: &mut Splitter) -> bool {
    let (previous, is_free) = (splitter.previous, splitter.form.is_none() && splitter.table.is_none());
    let line = splitter.current();
    is_free && previous == Previous::Line(line.len()) && is_bare(line) && line.bytes().any(|byte| byte > b'0')
}

pub(super) fn read_bare(splitter: &mut Splitter) {
    let line = splitter.take();
    splitter.previous = Previous::Line(line.text.len());
    let format = Format::Line(line.text.len());
    splitter.push_text(line.number, line.text, format);
}

pub(super) fn read(splitter: &mut Splitter) {
    if is_bare(splitter.current()) && splitter.has_found {
        return read_bare(splitter);
    } else if let Some(table) = header(splitter) {
        let line = splitter.take();
        splitter.set_aside(&line.text);
        splitter.title.get_or_insert(line);
        if splitter.lines.text(0).is_some_and(|below| table.is_units(below)) {
            let units = splitter.take();
            splitter.set_aside(&units.text);
        }
        (splitter.table, splitter.previous) = (Some(table), Previous::Nothing);
        return;
    }
    let wrapped = if splitter.has_found { 0 } else { wrapped_lines(splitter) };
    let mut line = splitter.take();
    for _ in 0..wrapped {
        line.text = format!("{}{}", line.text.trim(), splitter.take().text.trim());
    }
    match splitter.table.clone().and_then(|table| table.record(splitter, &mut line)) {
        Some((fields, rest)) => {
            push_fields(splitter, &line, &fields.iter().map(String::as_str).collect_vec(), rest)
        }
        None => match splitter.table.as_ref().and_then(|table| table.misfit(&line.text)) {
            Some(message) => splitter.refuse(&line, At::default().fault("cell-count", message)),
            None => push_fields(splitter, &line, &fields_of(&line.text).collect_vec(), Draft::default()),
        },
    }
}

/// Adds the puzzle that a text in a list holds.
pub(super) fn push(splitter: &mut Splitter, number: usize, text: String) {
    let format = Foreign::of_line(text.trim()).map_or(Format::Line(text.len()), Format::Foreign);
    splitter.push_text(number, text, format);
}

/// Adds the puzzle among the fields of a line. `draft` has what the other columns of its table say.
fn push_fields(splitter: &mut Splitter, line: &Line, fields: &[&str], mut draft: Draft) {
    let text = line.text.trim();
    let link = fields.iter().find(|field| field.len() > 100 && Foreign::of_line(field).is_some());
    let map = map_among(fields);
    let others =
        fields.iter().copied().filter(|field| map.as_ref().is_none_or(|(own, _)| own != field)).collect_vec();
    let lists = others.iter().filter(|field| words(field).count() > 3 && !is_cells(&field.replace(' ', "")));
    let totals =
        map.as_ref().and_then(|_| { lists }.find_map(|field| maps::totals_in(field))).unwrap_or_default();
    // Spaces may split a puzzle into rows or bands, but a short one must not borrow its rating's figures.
    let whole = RowReader::default().cells(text).len();
    let is_grouped = side_of_square(whole).is_some() && fields.iter().map(|field| field.len()).all_equal();
    let field = puzzle_among(&others).filter(|field| !is_grouped || side_of_square(field.len()).is_some());
    // Beside rules, a field that is no grid is rather one of those, and a link says more than the givens do.
    let has_rules = splitter.table.as_ref().is_some_and(Table::has_rules);
    let is_grid = |field: &&str| {
        is_cells(field) && side_of_square(field.len()).is_some()
            || field.contains(is_blank) && !field.contains(',')
    };
    let field =
        field.filter(|field| !has_rules || is_grid(field) && (link.is_none() || draft.unread.is_empty()));
    splitter.previous = Previous::Line(field.map_or(whole, str::len));
    if is_mangled(text) && field.is_none_or(|field| !field.contains(is_blank)) {
        let message = "a spreadsheet has turned this puzzle into a number, and its digits are lost: \
                       format the column as text, or write `.` for each open cell";
        return splitter.refuse(line, At::default().fault("cell-count", message));
    } else if field.unwrap_or(text).contains(char::REPLACEMENT_CHARACTER) && line.damage.is_some() {
        return splitter.refuse_damaged(line);
    }
    if field.is_none() && totals.is_empty() {
        let comment = text.split_once('#').map_or("", |(_, comment)| comment);
        splitter.set_aside(if link.is_some() { text } else { comment });
        return match (link, &splitter.table) {
            (None, Some(table)) if table.has_rules() => {
                let message = "this row has no grid of givens and no link. A killer needs a field with a label \
                               for each cell's cage, and one with the totals";
                splitter.refuse(line, At::default().fault("no-puzzle", message));
            }
            (None, Some(_)) if fields.iter().any(|field| field.trim().is_empty()) => {
                splitter.refuse(line, At::default().fault("no-puzzle", "this row has no puzzle"));
            }
            _ => push(splitter, line.number, link.unwrap_or(&text).to_string()),
        };
    }
    fields.iter().filter(|&&other| Some(other) != field).for_each(|other| splitter.set_aside(other));
    splitter.set_aside(text.split_once('#').map_or("", |(_, comment)| comment));
    if let (Some(field), None, true) = (field, &map, draft.unread.is_empty()) {
        let rest = text.find(field).map_or(field, |start| &text[start..]);
        return splitter.push_text(line.number, rest.to_owned(), Format::Line(field.len()));
    }
    field.inspect(|&givens| draft.set("givens", givens));
    let mapped = map.map_or(Ok(()), |(_, map)| map.add_to(&mut draft, &words(&totals).collect_vec()));
    splitter.push_draft(line.number, text.to_owned(), mapped.map(|()| draft));
}

/// The field that is a map of regions or cages. One that stands alone is left to [`super::stages`].
fn map_among<'a>(fields: &[&'a str]) -> Option<(&'a str, Map)> {
    let is_accompanied = fields.iter().filter(|field| field.len() >= SHORTEST).count() > 1;
    fields.iter().filter(|_| is_accompanied).find_map(|&field| Some((field, Map::of_line(field)?)))
}

/// How many further lines complete a puzzle that a mail program has wrapped.
fn wrapped_lines(splitter: &mut Splitter) -> usize {
    let is_plain = |line: &str| {
        !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
    };
    let first = splitter.current().trim();
    let width = first.len();
    if !is_plain(first) || side_of_square(width).is_some() || !(MAX_DIGITS..=WIDEST_WRAP).contains(&width) {
        return 0;
    }
    let mut length = width;
    for count in 1..=MAX_DIGITS {
        let next = splitter.lines.text(count).unwrap_or_default().trim();
        length += next.len();
        if !is_plain(next) || next.len() > width {
            break;
        } else if [9usize, 16, 25].iter().any(|side| side * side == length) {
            return count;
        } else if next.len() < width {
            break;
        }
    }
    0
}
