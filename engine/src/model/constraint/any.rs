//! Constraints that are made of others: a choice between options, and a constraint under a guard.

use itertools::Itertools;
use smallvec::SmallVec;

use super::Constraint;
use crate::{Board, Cell, Digit};

/// Lists of constraints, of which at least one holds whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Any {
    options: Vec<Vec<Member>>,
    length: usize,
}

/// One constraint of an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The constraint. Its name is a statement in lower case, such as `r1c1 is more than r1c2`. The members of an
    /// option that come from one clue have the same name.
    pub constraint: Constraint,
    /// Per cell, its place among the cells of the whole choice.
    pub places: Vec<usize>,
}

/// A constraint that holds if a guard does. That is a choice: the guard fails, or the constraint holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct When(Any);

impl Any {
    /// The choice between `options`, and its cells in the order of their first mention.
    pub fn new(options: Vec<Vec<Constraint>>) -> (Vec<Cell>, Self) {
        let cells = options.iter().flatten().flat_map(|one| &one.cells).copied().unique().collect_vec();
        let member = |constraint: Constraint| {
            let places = constraint.cells.iter().flat_map(|cell| cells.iter().position(|one| one == cell));
            Member { places: places.collect(), constraint }
        };
        let options = options.into_iter().map(|option| option.into_iter().map(member).collect()).collect();
        let length = cells.len();
        (cells, Self { options, length })
    }

    /// The same choice with each option's constraints in the order of `cost`.
    pub fn sorted_by(&self, cost: impl Fn(&Constraint) -> usize) -> Self {
        let mut sorted = self.clone();
        sorted.options.iter_mut().for_each(|option| option.sort_by_key(|member| cost(&member.constraint)));
        sorted
    }

    /// The options in their author's order.
    pub fn options(&self) -> &[Vec<Member>] {
        &self.options
    }

    /// The constraints of all options.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.options.iter().flatten()
    }

    /// The number of cells that it reads.
    pub fn length(&self) -> usize {
        self.length
    }

    pub(super) fn holds(&self, board: &Board, digits: &[Digit]) -> bool {
        let holds = |member: &Member| member.constraint.condition.holds(board, &member.share_of(digits));
        self.options.iter().any(|option| option.iter().all(holds))
    }
}

impl Member {
    /// Of one item per cell of the whole choice, those of its own cells.
    pub fn share_of<T: Copy>(&self, items: &[T]) -> SmallVec<[T; 16]> {
        self.places.iter().map(|&place| items[place]).collect()
    }
}

impl When {
    /// `then` holds, unless `guard_fails` does. Also gives the cells of both.
    pub fn new(guard_fails: Constraint, then: Constraint) -> (Vec<Cell>, Self) {
        let (cells, options) = Any::new(vec![vec![guard_fails], vec![then]]);
        (cells, Self(options))
    }

    /// Its two options: the guard fails, and the constraint holds.
    pub fn as_options(&self) -> &Any {
        &self.0
    }
}
