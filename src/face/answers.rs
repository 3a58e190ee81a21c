//! What questions about a puzzle return.

use std::fmt;

use coverset_engine::solve::Ending;
use coverset_engine::{self as engine, Board, Position};

/// The result of an exhaustive search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions, up to the limit.
    pub solutions: u64,
    /// False when the limit stopped the search.
    pub complete: bool,
    /// The first solution, one symbol per cell in reading order.
    pub grid: Option<String>,
}

/// An explanation, as far as it went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solve {
    /// How it ended.
    pub status: Status,
    /// What is wrong, with [`Status::Contradiction`] or [`Status::Rejected`].
    pub reason: Option<String>,
    /// The deductions in order. Each holds in every solution.
    pub steps: Vec<Step>,
    /// The grid where it ended, one symbol per cell in reading order and `.` for an open cell.
    pub grid: String,
}

/// The next change to the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The step that makes it, after any that only prove facts for it.
    pub steps: Vec<Step>,
    /// From a nudge to the whole: the technique, where to look, and the step.
    pub texts: [String; 3],
    /// That step as SVG.
    pub picture: String,
}

/// How an explanation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The grid is full.
    Solved,
    /// There is one solution, but no rule applies.
    Stuck,
    /// There are several solutions.
    Multiple,
    /// There is no solution.
    Contradiction,
    /// The caller stopped the work.
    Stopped,
    /// The checker rejected a step of a [`Rule`](crate::Rule) that was added.
    Rejected,
}

/// How hard a puzzle is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Only a puzzle that is [`Status::Solved`] has a rating.
    pub status: Status,
    /// The weight of the hardest step on the easiest path. A full grid rates 0.
    pub value: Option<f64>,
    /// That step.
    pub hardest: Option<Step>,
}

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
    /// The candidates that it shows to be true.
    pub place: Vec<Candidate>,
    /// The candidates that it shows to be false.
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

impl Status {
    pub(super) fn of(ending: &Ending) -> Self {
        match ending {
            Ending::Done => Self::Solved,
            Ending::Stuck => Self::Stuck,
            Ending::Multiple(_) => Self::Multiple,
            Ending::Contradiction(_) => Self::Contradiction,
            Ending::Interrupted => Self::Stopped,
        }
    }
}

impl Step {
    pub(super) fn new(step: &engine::Step, position: &Position) -> Self {
        Self {
            rule: step.rule.info().id.to_owned(),
            name: step.name().to_owned(),
            text: step.text(position),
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
        candidates.iter().map(|one| Cell::of(board, one.cell).with(board.value(one.digit))).collect()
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
