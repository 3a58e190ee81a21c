//! The answers of [`api`](crate::api) that have one field in a handier form. Each dereferences to the answer.

use std::ops::Deref;

use super::puzzle::Puzzle;
use crate::api::{self, Answer, Counted, Solved, Steps};

/// An [`Answer<Counted>`] from a search that was not stopped.
#[derive(Clone, Debug)]
pub struct Count {
    /// The number of solutions, up to the limit.
    pub solutions: u64,
    pub(super) answer: Answer<Counted>,
}

/// An [`Answer<Solved>`] whose steps can be moved out.
#[derive(Clone, Debug)]
pub struct Solve {
    /// The deductions in order. Each holds in every solution.
    pub steps: Steps,
    pub(super) answer: Answer<Solved>,
}

/// An [`Answer<api::Generated>`] that has a puzzle with exactly one solution.
#[derive(Clone)]
pub struct Generated {
    /// The puzzle, ready for questions. Its document, with the seed and the solution, is `body.puzzle`.
    pub puzzle: Puzzle,
    pub(super) answer: Answer<api::Generated>,
}

impl std::fmt::Debug for Generated {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Generated").field(&self.answer.body.puzzle).finish()
    }
}

impl Deref for Count {
    type Target = Answer<Counted>;

    fn deref(&self) -> &Self::Target {
        &self.answer
    }
}

impl Deref for Solve {
    type Target = Answer<Solved>;

    fn deref(&self) -> &Self::Target {
        &self.answer
    }
}

impl Deref for Generated {
    type Target = Answer<api::Generated>;

    fn deref(&self) -> &Self::Target {
        &self.answer
    }
}
