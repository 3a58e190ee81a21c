//! What questions about a puzzle return.

use crate::api::plain::Step;
use crate::api::{self, Answer};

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

impl Status {
    pub(super) fn of<T>(answer: &Answer<T>) -> Self {
        match answer.status {
            api::Status::Solved | api::Status::Ok => Self::Solved,
            api::Status::Stuck | api::Status::Undecided => Self::Stuck,
            api::Status::Multiple => Self::Multiple,
            api::Status::Contradiction => Self::Contradiction,
            api::Status::Timeout => Self::Stopped,
            api::Status::Error => Self::Rejected,
        }
    }
}
