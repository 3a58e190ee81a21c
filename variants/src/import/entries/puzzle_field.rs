//! Telling whether a line holds a whole puzzle, and in which of its fields.

use std::cmp::Reverse;

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::asides::is_prose;
use super::maps::Map;
use crate::import::formats::pencil_marks;
use crate::text::{RowReader, is_blank, is_rule, side_of_square};

/// The cells of a 4x4.
pub(super) const SHORTEST: usize = 16;
/// Either a large grid or a batch of small puzzles may have a typing slip or two.
pub(super) const SLIPS: usize = 2;

/// Whether text is spelled like a puzzle of about its length: few of its signs are neither blanks nor digits.
pub(super) fn is_cells(text: &str) -> bool {
    if is_bare(text) {
        return true;
    }
    let radix = (text.len() + text.len().isqrt()).isqrt().clamp(9, MAX_DIGITS) as u32 + 1;
    let strays = text.chars().filter(|&sign| !sign.is_digit(radix) && !is_blank(sign));
    text.len() >= SHORTEST && strays.take(SLIPS + 1).count() <= SLIPS
}

fn is_long(text: &str) -> bool {
    text.len() > MAX_DIGITS && text.chars().count() > MAX_DIGITS || text.contains('…')
}

/// The parts of a line between spaces and separators, up to a comment.
pub(super) fn fields_of(line: &str) -> impl Iterator<Item = &str> {
    let content = line.split('#').next().unwrap_or(line);
    let fields = content.split([' ', '\t', ',', ';', ':', '"', '\'', '`']).filter(|field| !field.is_empty());
    // A bar parts two whole grids, where more of them would part the rows of one.
    fields.flat_map(|field| {
        let has_grids = field.split('|').all(|part| is_long(part) && side_of_square(part.len()).is_some());
        field.split(move |sign| has_grids && sign == '|')
    })
}

/// Whether the line is a whole puzzle with nothing else, and too long for a row. Most lines of a batch are.
pub(super) fn is_bare(line: &str) -> bool {
    line.len() > MAX_DIGITS
        && line.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

/// The field that holds the puzzle. A label is spelled otherwise, and a solution has no blanks.
pub(super) fn puzzle_among<'a>(fields: &[&'a str]) -> Option<&'a str> {
    let score = |&(index, field): &(usize, &&str)| {
        let fills_square = side_of_square(field.chars().count()).is_some();
        let is_open = field.contains(is_blank) && (index == 0 || Map::of_line(field).is_none());
        (
            is_long(field) && is_cells(field),
            is_long(field) && fills_square && !is_cells(field),
            is_cells(field),
            is_open,
            Reverse(index),
        )
    };
    let is_possible = |&(index, field): &(usize, &&str)| {
        let fills_square = side_of_square(field.chars().count()).is_some();
        let is_own_alphabet = is_long(field) && fills_square && field.contains(is_blank);
        field.len() >= SHORTEST
            && (is_cells(field) && (is_long(field) || fills_square)
                || is_own_alphabet
                || index == 0 && !is_prose(field))
    };
    fields.iter().enumerate().filter(is_possible).max_by_key(score).map(|(_, &field)| field)
}

/// Whether a line has a puzzle that no row could be mistaken for.
pub(super) fn holds_puzzle(line: &str) -> bool {
    let has_field = || {
        puzzle_among(&fields_of(line).collect_vec()).is_some_and(|field| {
            is_long(field) && !field.contains('|')
                || field.len() < line.trim().len()
                    && !line.contains('|')
                    && side_of_square(field.len()).is_some()
        })
    };
    let is_spaced = || {
        !is_prose(line)
            && RowReader::default().cells(line).len() > MAX_DIGITS
            && is_cells(&line.replace([' ', '\t', '|', '/'], ""))
    };
    is_bare(line) || !is_rule(line) && pencil_marks::row_width(line).is_none() && (has_field() || is_spaced())
}
