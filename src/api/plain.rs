//! Steps, cells and candidates as plain values, by row and column.

use std::fmt;

use coverset_engine::{self as engine, Board, Position};

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The id of its rule, such as `naked-pair`.
    pub rule: String,
    /// The technique's name for people.
    pub name: String,
    /// The reason and the conclusions in the community's notation.
    pub text: String,
    /// The candidates of the grid that it shows to be true. Unknowns and layers appear only in the text.
    pub place: Vec<Candidate>,
    /// The candidates of the grid that it shows to be false.
    pub eliminate: Vec<Candidate>,
}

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

impl Step {
    pub(super) fn new(step: &engine::Step, position: &Position) -> Self {
        Self {
            rule: step.rule.info().id.to_owned(),
            name: step.name().into_owned(),
            text: step.render(position),
            place: Candidate::list(position, &step.outcome.place),
            eliminate: Candidate::list(position, &step.outcome.eliminate),
        }
    }
}

impl Cell {
    /// The cell in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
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
    pub(super) fn list(position: &Position, candidates: &[engine::Candidate]) -> Vec<Self> {
        let board = position.board();
        let drawn = candidates.iter().filter(|one| board.is_drawn(one.cell));
        drawn.map(|one| Cell::of(board, one.cell).with(board.value(one.digit))).collect()
    }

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
