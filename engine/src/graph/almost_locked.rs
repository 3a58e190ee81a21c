//! Almost locked sets: n open cells that see each other, with n + 1 candidates between them.
//!
//! The cells hold n different digits, so at most one of the n + 1 is missing from them.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::cliques::each_clique;
use crate::{Cell, Digit, DigitSet, Position, by_width};

/// Sets with more digits than this are too large for a person to follow.
const MOST_DIGITS: usize = 10;
/// Where there would be more sets than this, the largest sizes are left out.
const MOST_SETS: usize = 3000;
/// And likewise where finding them would visit more cliques than this.
const MOST_CLIQUES: usize = 100_000;

/// One almost locked set. A cell with two candidates is the smallest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlmostLockedSet {
    /// Its cells in reading order. They need not share a house.
    pub cells: SmallVec<[Cell; MOST_DIGITS]>,
    /// Their candidates.
    pub digits: DigitSet,
}

impl AlmostLockedSet {
    /// The sets of a position, smallest first.
    pub fn all(position: &Position) -> Vec<Self> {
        let widest = position.board().size().min(MOST_DIGITS);
        let within_budget =
            (2..=widest).rev().find_map(|most| by_width!(position.layout(), with_at_most(position, most)));
        let mut sets = within_budget.unwrap_or_default();
        sets.sort_by_key(|set| set.cells.len());
        sets
    }

    /// Its cells that may hold `digit`.
    pub fn places<'a>(
        &'a self,
        position: &'a Position,
        digit: Digit,
    ) -> impl Iterator<Item = Cell> + Clone + 'a {
        self.cells.iter().copied().filter(move |&cell| position.has(cell.with(digit)))
    }
}

/// The sets with at most this many digits, or `None` if that is over budget.
fn with_at_most<const W: usize>(position: &Position, most_digits: usize) -> Option<Vec<AlmostLockedSet>> {
    let usable =
        position.open_cells().filter(|&cell| (2..=most_digits).contains(&position.candidates(cell).len()));
    let (mut found, mut visited) = (Vec::new(), 0);
    let search = each_clique::<W, ()>(position, usable.collect(), most_digits, |clique| {
        let (width, size) = (clique.digits.len(), clique.cells.len());
        // Even with every extension there would be too few cells for the digits.
        if width > size + clique.extensions.len() + 1 {
            return ControlFlow::Continue(false);
        }
        visited += 1;
        if visited > MOST_CLIQUES || found.len() > MOST_SETS {
            return ControlFlow::Break(());
        }
        if width == size + 1 {
            found.push(AlmostLockedSet { cells: clique.cells.into(), digits: clique.digits });
        }
        ControlFlow::Continue(true)
    });
    search.is_continue().then_some(found)
}
