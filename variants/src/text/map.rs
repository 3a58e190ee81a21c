//! Maps: one label per cell, `.` for none.

use coverset_engine::model::MAX_DIGITS;
use coverset_engine::{Board, Cell};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::grid::{check_widths, per_cell};
use super::rows::characters;
use crate::fault::{At, Fault, Result};

/// The labels of a map's text.
pub(crate) fn labels(text: &str) -> impl Iterator<Item = &str> {
    characters(text).filter(|(character, _)| !character.is_whitespace()).map(|(_, label)| label)
}

/// A map laid over a board.
pub(crate) struct Map<'a> {
    text: &'a str,
    labels: Vec<&'a str>,
    at: At,
}

impl<'a> Map<'a> {
    pub fn read(board: &Board, text: &'a str, at: At) -> Result<Self> {
        let rows =
            text.lines().map(|line| labels(line).collect_vec()).filter(|row| !row.is_empty()).collect_vec();
        let labels = rows.concat();
        // White space means nothing in a map, so its lines serve only to find where a count went wrong.
        if labels.len() != board.cell_count() {
            check_widths(board, text, &rows, at)?;
        }
        Ok(Self { text, labels: per_cell(board, text, labels, at)?, at })
    }

    pub fn label(&self, cell: Cell) -> &'a str {
        self.labels[cell.index()]
    }

    /// The cells of each label, in the reading order of their first cells.
    pub fn groups(&self) -> Vec<Vec<Cell>> {
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        let mut numbers = FxHashMap::with_capacity_and_hasher(MAX_DIGITS, FxBuildHasher);
        for (index, label) in self.labels.iter().enumerate().filter(|(_, label)| **label != ".") {
            let number = *numbers.entry(label.chars().next()).or_insert(groups.len());
            groups.resize_with(numbers.len(), || Vec::with_capacity(self.labels.len().isqrt()));
            groups[number].push(Cell::new(index));
        }
        groups
    }

    /// Points a fault at the label of `cell`.
    pub fn point_at(&self, cell: Cell, mut fault: Box<Fault>) -> Box<Fault> {
        fault.at = self.at;
        fault.on(self.text, self.label(cell))
    }
}
