//! A square with inequality signs drawn between its cells: `<` and `>` in a row, `∧` and `∨` between rows.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::json;

use super::Draft;
use crate::fault::{At, Result};
use crate::text::{is_border, is_rule};

/// These point up, at the smaller digit.
const UP: &str = "∧^ʌΛ⋀";
const DOWN: &str = "∨vV⋁";

/// The cells of a row, each with its column in the text.
pub(crate) fn cells(row: &str) -> Vec<(usize, char)> {
    row.chars().enumerate().filter(|&(_, sign)| !is_border(sign) && !"<>".contains(sign)).collect()
}

/// Whether a line has only the signs between two rows.
pub(crate) fn is_between_rows(line: &str) -> bool {
    let is_sign = |sign: char| UP.contains(sign) || DOWN.contains(sign);
    line.contains(is_sign) && line.chars().all(|sign| is_sign(sign) || is_border(sign) || "-+".contains(sign))
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let (mut rows, mut pairs) = (Vec::<Vec<(usize, char)>>::new(), Vec::new());
    for line in text.lines().filter(|line| !is_rule(line) && !line.trim_start().starts_with('#')) {
        let misplaced = |sign: char| {
            At::default()
                .fault("bad-symbol", format!("a `{sign}` in this line does not stand between two cells"))
                .on(text, line)
        };
        let is_between = is_between_rows(line);
        rows.extend(Some(cells(line)).filter(|cells| !is_between && !cells.is_empty()));
        let (row, cells) = (rows.len(), rows.last().map_or(&[][..], Vec::as_slice));
        for (place, sign) in line.chars().enumerate() {
            let (column, next, is_less) = if is_between && (UP.contains(sign) || DOWN.contains(sign)) {
                let above =
                    cells.iter().position(|&(column, _)| column == place).ok_or_else(|| misplaced(sign))?;
                (above + 1, Spot { row: row + 1, column: above + 1 }, UP.contains(sign))
            } else if "<>".contains(sign) {
                let before = cells.iter().take_while(|&&(column, _)| column < place).count();
                let column = Some(before)
                    .filter(|before| (1..cells.len()).contains(before))
                    .ok_or_else(|| misplaced(sign))?;
                (column, Spot { row, column: column + 1 }, sign == '<')
            } else {
                continue;
            };
            let here = Spot { row, column };
            pairs.push(if is_less { format!("{here} {next}") } else { format!("{next} {here}") });
        }
    }
    let mut draft =
        Draft::of_givens(rows.iter().map(|row| row.iter().map(|cell| cell.1).collect::<String>()).join("\n"));
    // Walls inside the frame are those of boxes.
    let has_boxes = text.lines().any(|line| line.trim().trim_matches(is_border).contains(['|', '│', '┃']));
    draft.extend(if has_boxes { "classic" } else { "futoshiki" });
    draft.push("pairs", json!({"rule": "a < b", "cells": pairs}));
    Ok(draft)
}
