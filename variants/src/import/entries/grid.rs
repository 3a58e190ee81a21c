//! A row on each line: digits, pencil marks or inequality signs, with any frame, labels and header.

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::asides::{is_filler, is_markup, is_mostly_letters, is_prose};
use super::splitter::{Previous, Splitter};
use super::{Form, labels, maps, puzzle_field};
use crate::document::source::{Foreign, Format};
use crate::import::formats::{pencil_marks, signs, spaced_grid};
use crate::limits::MAX_LINE_BYTES;
use crate::text::{RowReader, is_border, is_rule};

/// The lines that the tallest grid takes, with a rule and an empty line between its rows.
const TALLEST: usize = 3 * MAX_DIGITS + 3;

/// The cells of a line, taken alone.
fn cells(line: &str) -> Vec<String> {
    match (pencil_marks::row_width(line), spaced_grid::cells(line)) {
        (Some(_), _) => pencil_marks::words(line).into_iter().map(str::to_owned).collect(),
        (_, Some(spaced)) => spaced.chars().map(String::from).collect(),
        _ => RowReader::default().cells(line).into_iter().map(str::to_owned).collect(),
    }
}

/// Whether a line cannot be part of a grid.
fn ends_grid(line: &str) -> bool {
    let is_words = is_prose(line) && labels::split_row(line).is_none_or(|(_, rest)| is_prose(&rest));
    pencil_marks::row_width(line).is_none()
        && (line.trim_start().starts_with('{')
            || is_markup(line)
            || is_words
            || puzzle_field::holds_puzzle(line))
}

/// The offsets and texts of the lines from `offset` on that may be rows, up to `most`.
fn lines_ahead(splitter: &mut Splitter, offset: usize, most: usize) -> Vec<(usize, String)> {
    let lines = (offset..TALLEST).map_while(|offset| {
        splitter.lines.text(offset).filter(|line| !ends_grid(line)).map(|line| (offset, line.to_owned()))
    });
    lines.filter(|(_, line)| !is_filler(line) || spaced_grid::row_width(line).is_some()).take(most).collect()
}

/// The cells of the rows of this width from `offset` on, up to a square.
pub(super) fn rows_ahead(splitter: &mut Splitter, offset: usize, width: usize) -> Vec<Vec<String>> {
    let rows = lines_ahead(splitter, offset, width).into_iter().map(|(_, line)| cells(&line));
    rows.take_while(|row| row.len() == width).collect()
}

/// Whether a line could be the first row of a grid.
pub(super) fn may_start(line: &str) -> bool {
    !ends_grid(line) && (4..=MAX_DIGITS).contains(&cells(line).len())
}

/// Any line of cells, unless what follows shows it to be a title, a size or a count.
pub(super) fn claims(splitter: &mut Splitter) -> bool {
    let line = splitter.current().trim().to_owned();
    if maps::claims(splitter) {
        return true;
    } else if ends_grid(&line) {
        return false;
    } else if splitter.is_after_line() {
        return true;
    }
    let numbers = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|part| !part.is_empty()).collect_vec();
    let is_number = |most: usize| {
        numbers.len() <= 3 && numbers.iter().all(|part| part.len() <= most && part.parse::<u32>().is_ok())
    };
    let next = (1..TALLEST).map_while(|offset| splitter.lines.text(offset).map(str::to_owned));
    let next = next.filter(|line| !is_filler(line)).take(if is_number(2) { 3 } else { 1 }).collect_vec();
    let width = cells(&line).len();
    let is_size = is_number(2) && next.iter().any(|line| cells(line).len() > width.max(3));
    let is_count = is_number(7)
        && numbers.len() == 1
        && next.first().is_some_and(|line| puzzle_field::holds_puzzle(line));
    let is_like = |row: &String| row.contains(char::is_alphabetic) && cells(row).len() == width;
    let is_title = is_mostly_letters(&line) && !next.first().is_some_and(is_like);
    !is_size && !is_count && !is_title
}

pub(super) fn read(splitter: &mut Splitter) {
    if is_header(splitter) {
        return drop(splitter.take());
    } else if maps::claims(splitter) {
        return maps::read(splitter);
    }
    strip_labels(splitter, 0);
    let first = splitter.current().to_owned();
    let width = cells(&first).len();
    let (height, format) = if let Some(height) = signs_height(splitter) {
        (height, Format::Foreign(Foreign::Signs))
    } else if spaced_grid::row_width(&first).is_some() {
        (spaced_height(splitter, width), Format::Foreign(Foreign::SpacedGrid))
    } else {
        extent(splitter, width)
    };
    let lines = (0..height.max(1)).map(|_| splitter.take()).collect_vec();
    splitter.previous = Previous::Grid(width);
    for line in lines.iter().filter(|_| format == Format::Grid) {
        splitter.set_aside(line.text.split_once('#').map_or("", |(_, comment)| comment));
    }
    let is_stray = |line: &&super::lines::Line| {
        line.damage.is_some()
            && line.text.split('#').next().is_some_and(|row| row.contains(char::REPLACEMENT_CHARACTER))
    };
    if let Some(line) = lines.iter().find(is_stray) {
        return splitter.refuse_damaged(line);
    }
    let text = lines.iter().map(|line| &line.text).join("\n");
    let rows = text.lines().filter(|line| !is_filler(line)).count();
    if splitter.form != Some(Form::Grid)
        && [16, 25].contains(&first.trim().len())
        && width == first.trim().len()
        && rows != width
    {
        let message = format!(
            "these are {} of a {width}x{width} grid, or puzzles with too many symbols: if each line is a puzzle, add --from line",
            crate::fault::counted(rows, "row")
        );
        return splitter.refuse(&lines[0], crate::fault::At::default().fault("cell-count", message));
    }
    splitter.push_text(lines[0].number, text, format);
}

/// Whether the current line only numbers the columns of the grid below it.
fn is_header(splitter: &mut Splitter) -> bool {
    let line = splitter.current();
    let words = line.split(is_border).filter(|word| !word.is_empty()).map(str::to_owned).collect_vec();
    let names = if labels::counting(&words) == words.len() { words } else { cells(line) };
    if labels::counting(&names) < names.len().max(4) {
        return false;
    }
    if strip_labels(splitter, 1) {
        return true;
    }
    let below = rows_ahead(splitter, 1, names.len());
    let last = lines_ahead(splitter, 1, names.len()).last().map_or(0, |(offset, _)| *offset);
    let goes_on = splitter
        .lines
        .text(last + 1)
        .is_some_and(|line| !ends_grid(line) && cells(line).len() == names.len());
    below.len() == names.len() && labels::is_header(&names, &below, !goes_on)
}

/// Blanks the labels of the rows from `offset` on, if they have any.
fn strip_labels(splitter: &mut Splitter, offset: usize) -> bool {
    let first = lines_ahead(splitter, offset, 1).pop();
    if first.is_none_or(|(_, row)| labels::split_row(&row).is_none()) {
        return false;
    }
    let (offsets, rows): (Vec<_>, Vec<_>) = lines_ahead(splitter, offset, MAX_DIGITS).into_iter().unzip();
    let Some(bare) = labels::unlabelled(&rows) else { return false };
    for (offset, row) in offsets.into_iter().zip(bare) {
        splitter.lines.peek(offset).expect("it has been looked at").text = row;
    }
    true
}

/// The lines that a square with inequality signs takes.
fn signs_height(splitter: &mut Splitter) -> Option<usize> {
    let first = splitter.current();
    let side = pencil_marks::row_width(first).is_none().then(|| signs::cells(first).len())?;
    let (mut rows, mut has_signs) = (0, false);
    for offset in 0..TALLEST {
        let line = splitter.lines.text(offset)?;
        let is_between = signs::is_between_rows(line);
        has_signs |= is_between || line.contains(['<', '>']);
        if !is_between && !is_filler(line) {
            rows += (signs::cells(line).len() == side).then_some(1)?;
        }
        if rows == side {
            return has_signs.then_some(offset + 1);
        }
    }
    None
}

/// The lines of a grid whose first row says how many there are, and in which a row may look empty.
fn spaced_height(splitter: &mut Splitter, width: usize) -> usize {
    let mut rows = 0;
    let is_part = |&offset: &usize| {
        rows < width
            && splitter
                .lines
                .text(offset)
                .filter(|line| !line.is_empty())
                .inspect(|line| rows += usize::from(!is_rule(line)))
                .is_some()
    };
    (0..TALLEST).take_while(is_part).count()
}

/// The lines up to the row that makes a square. Other shapes, and damaged grids, end where the rows do.
fn extent(splitter: &mut Splitter, width: usize) -> (usize, Format) {
    let (mut reader, mut has_marks) = (RowReader::default(), false);
    let (mut taken, mut bytes, mut height, mut is_even, mut band) = (0, 0, 0, true, None);
    while !(is_even && height == width) && bytes < MAX_LINE_BYTES {
        let Some(line) = splitter.lines.text(taken).map(str::trim) else { break };
        let marks = pencil_marks::row_width(line);
        let is_marked = has_marks && pencil_marks::words(line).len() == width;
        let cells = if is_marked { width } else { marks.unwrap_or_else(|| reader.cells(line).len()) };
        has_marks |= marks == Some(width);
        let is_small_puzzle =
            height == 1 && cells != width && [16, 25].contains(&cells) && cells == line.len() && width < 10;
        if line.is_empty() {
            // An empty line may separate bands of boxes, which are all equally high.
            let band = *band.get_or_insert(height.max(1));
            if !is_even || !width.is_multiple_of(band) || height % band != 0 {
                break;
            }
        } else if taken > 0 && !is_marked && (ends_grid(line) || is_prose(line) || is_small_puzzle) {
            break;
        }
        height += usize::from(cells > 0);
        is_even &= cells == 0 || cells == width;
        (taken, bytes) = (taken + 1, bytes + line.len() + 1);
    }
    (taken, if has_marks { Format::Foreign(Foreign::PencilMarks) } else { Format::Grid })
}
