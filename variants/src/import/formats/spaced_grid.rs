//! A grid in a frame whose open cells are spaces, so that a digit's column is where it stands.

use itertools::Itertools;

use super::Draft;
use crate::fault::{At, Result};
use crate::text::is_rule;

/// The cells of a row whose boxes are equally wide, with a space before and after each cell.
pub(crate) fn cells(line: &str) -> Option<String> {
    let is_wall = |sign: char| "|│┃║".contains(sign);
    let boxes = line.trim().strip_prefix(is_wall)?.strip_suffix(is_wall)?.split(is_wall).collect_vec();
    let is_spaced = |text: &&str| {
        text.len() % 2 == 1 && text.len() >= 5 && text.bytes().step_by(2).all(|byte| byte == b' ')
    };
    let is_even =
        boxes.len() > 1 && boxes.iter().all(is_spaced) && boxes.iter().map(|text| text.len()).all_equal();
    let cells: String = boxes.iter().flat_map(|text| text.chars().skip(1).step_by(2)).collect();
    (is_even && cells.chars().all(|cell| cell == ' ' || cell.is_ascii_alphanumeric() && cell != '0'))
        .then_some(cells)
}

/// The number of cells, if the line is such a row with an open cell.
pub(crate) fn row_width(line: &str) -> Option<usize> {
    cells(line).filter(|cells| cells.contains(' ')).map(|cells| cells.len())
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let row = |(number, line): (usize, &str)| {
        let message = format!("row {number} is not spaced like row 1; write `.` for each open cell");
        Ok(cells(line)
            .ok_or_else(|| At::default().fault("cell-count", message).on(text, line))?
            .replace(' ', "."))
    };
    let rows: Result<Vec<String>> = (1..).zip(text.lines().filter(|line| !is_rule(line))).map(row).collect();
    Ok(Draft::of_givens(rows?.join("\n")))
}
