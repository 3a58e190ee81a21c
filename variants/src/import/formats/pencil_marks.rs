//! Pencil marks without a document: forum grids, `.sdx` files, and Sukaku lines. A cell with one digit is
//! a given, unless `.sdx` marks it with `u` as entered.

use itertools::Itertools;

use super::Draft;
use crate::fault::{At, Result, counted};
use crate::text::{is_border, is_rule};

/// The sides of grids that may come as pencil marks.
const SIDES: std::ops::RangeInclusive<usize> = 4..=25;

/// What people write beside the digits of a cell to point at it.
const SIGNS: &str = "*#@^%$&!~+-=()[]{}<>'\"";

/// The words of a line, which may be the cells of a row.
pub(crate) fn words(line: &str) -> Vec<&str> {
    let is_comment =
        line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    if is_comment || is_rule(line) {
        Vec::new()
    } else {
        line.split(is_border).filter(|word| !word.is_empty()).collect()
    }
}

/// The digits of a cell, if the word is one. Small letters are labels, as are capitals up to 9x9.
fn digits(word: &str, side: usize) -> Option<String> {
    let is_digit = |sign: &char| sign.is_ascii_digit() || side > 9 && sign.is_ascii_uppercase();
    let digits: String = word.chars().filter(is_digit).collect();
    let is_known = word.chars().all(|sign| sign.is_ascii_alphanumeric() || SIGNS.contains(sign));
    (is_known && !digits.is_empty() && !digits.contains('0') && digits.chars().all_unique()).then_some(digits)
}

/// The width of a row in which some cell has several candidates. Digits in even groups, as in
/// `123 456 789`, and numbers that are all digits of a large grid, are no such row.
pub(crate) fn row_width(line: &str) -> Option<usize> {
    let words = words(line);
    let side = Some(words.len()).filter(|side| SIDES.contains(side))?;
    let cells: Vec<String> = words.iter().map(|word| digits(word, side)).collect::<Option<_>>()?;
    let is_grouped = words.iter().map(|word| word.len()).all_equal() && words.concat().chars().all_unique();
    let is_numbers = side > 9
        && words.iter().all(|&word| word == "-1" || word.parse().is_ok_and(|number: usize| number <= side));
    (cells.iter().any(|cell| cell.len() > 1) && !is_grouped && !is_numbers).then_some(side)
}

pub(crate) fn read(text: &str) -> Result<Draft> {
    let rows = text.lines().map(words).filter(|row| !row.is_empty()).collect_vec();
    let side = rows[0].len();
    let refuse = |message: String, word: &str| At::default().fault("cell-count", message).on(text, word);
    // Overlapping grids have rows of several widths, which only their variant can judge.
    let is_square = rows.len() <= 9 || rows.len() == side || rows.iter().all(|row| row.len() == side);
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| is_square && row.len() != side) {
        return Err(refuse(
            format!("row {number} has {}, but row 1 has {side}", counted(row.len(), "cell")),
            row[0],
        ));
    }
    if is_square && rows.len() != side {
        return Err(refuse(
            format!("there are {} of {side} cells", counted(rows.len(), "row")),
            rows[rows.len() - 1][0],
        ));
    }
    let (mut givens, mut placed, mut candidates) = (String::new(), String::new(), Vec::new());
    let is_entered = |word: &str| word.len() == 2 && word.starts_with('u');
    let is_sdx = rows.iter().flatten().all(|word| is_entered(word) || !word.contains(char::is_lowercase));
    for (index, &word) in rows.iter().flatten().enumerate() {
        let cell = digits(word, side).ok_or_else(|| {
            let message =
                format!("r{}c{} is not a group of different digits", index / side + 1, index % side + 1);
            At::default().fault("bad-symbol", message).on(text, word)
        })?;
        let (single, is_placed) = (cell.chars().exactly_one().unwrap_or('.'), is_sdx && is_entered(word));
        givens.push(if is_placed { '.' } else { single });
        placed.push(if is_placed { single } else { '.' });
        candidates.push(cell);
    }
    let mut draft = Draft::of_givens(givens);
    draft.set("placed", placed);
    draft.set("candidates", candidates.join(" "));
    Ok(draft)
}

/// Whether a line has `size` characters a cell, each digit in its own place, and a digit in nearly all cells.
pub(crate) fn has_places(line: &str, size: usize) -> bool {
    let is_in_place = |(index, sign): (usize, char)| {
        ".0".contains(sign) || sign.to_digit(36) == Some((index % size + 1) as u32)
    };
    let is_empty = |cell: &&[u8]| cell.iter().all(|sign| b".0".contains(sign));
    line.chars().enumerate().all(is_in_place) && line.as_bytes().chunks(size).filter(is_empty).count() < size
}

/// The size, if a line is the marks of one square grid.
pub(super) fn sukaku_size(line: &str) -> Option<usize> {
    SIDES.into_iter().find(|&side| side.pow(3) == line.len() && has_places(line, side))
}

pub(crate) fn read_sukaku(line: &str, size: usize) -> Draft {
    let single = |cell: &[u8]| {
        cell.iter().filter(|sign| !b".0".contains(sign)).exactly_one().map_or('.', |&digit| digit.into())
    };
    let mut draft = Draft::of_givens(line.as_bytes().chunks(size).map(single).collect());
    draft.set("candidates", line);
    draft
}
