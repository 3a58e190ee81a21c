//! Cells and candidates by row and column, as a program names them in a question or a rule.

use std::fmt;

use coverset_engine::{self as engine, Board};

/// A cell. It displays as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// From 1.
    pub row: usize,
    /// From 1.
    pub column: usize,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell's row, from 1.
    pub row: usize,
    /// The cell's column, from 1.
    pub column: usize,
    /// The digit's value.
    pub digit: i64,
}

impl Cell {
    /// The cell in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell that a step calls `r2c5`. There is none for an unknown, an edge or a cell of a layer.
    ///
    /// ```
    /// use coverset::Cell;
    ///
    /// assert_eq!((Cell::named("r12c5"), Cell::named("r2c5.shade")), (Some(Cell::new(12, 5)), None));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        Some(Self::new(row.parse().ok()?, column.parse().ok()?))
    }

    /// The candidate of this cell that has the value `digit`.
    pub fn with(self, digit: i64) -> Candidate {
        Candidate { row: self.row, column: self.column, digit }
    }

    pub(super) fn of(board: &Board, cell: engine::Cell) -> Self {
        Self::new(board.spot(cell).row, board.spot(cell).column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}c{}", self.row, self.column)
    }
}

impl Candidate {
    /// These candidates on a board, or words for the first that it lacks.
    pub(super) fn find_all(candidates: &[Self], board: &Board) -> Result<Vec<engine::Candidate>, String> {
        let find = |&Self { row, column, digit }: &Self| {
            let found = board.cell_at(row, column).zip(board.digit_of_value(digit));
            found
                .map(|(cell, digit)| cell.with(digit))
                .ok_or_else(|| format!("this puzzle has no {digit} in r{row}c{column}"))
        };
        candidates.iter().map(find).collect()
    }
}
