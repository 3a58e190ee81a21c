//! Almost locked sets: n open cells that see each other, with n + 1 candidates between them.
//!
//! The cells hold n different digits, so at most one of the n + 1 is missing from them.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::cliques::each_clique;
use crate::{Cell, CellSet, Digit, DigitSet, Position, by_width};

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

/// The sets of an earlier position. Those whose cells have not changed since need not be found again.
#[derive(Default)]
pub(crate) struct KeptSets {
    /// Per cell, its candidates then. It is empty unless those were all the sets.
    marks: Vec<DigitSet>,
    sets: Vec<AlmostLockedSet>,
}

impl KeptSets {
    /// The sets of the next position, smallest first.
    pub fn follow(&mut self, position: &Position) -> Vec<AlmostLockedSet> {
        let (board, marks) = (position.board(), std::mem::take(&mut self.marks));
        let is_same = |cell: Cell| marks.get(cell.index()) == Some(&position.marks(cell));
        self.sets.retain(|set| set.cells.iter().all(|&cell| is_same(cell)));
        let widest = board.size().min(MOST_DIGITS);
        let search = |most, known: &[AlmostLockedSet], is_same: &dyn Fn(Cell) -> bool| {
            by_width!(position.layout(), with_at_most(position, most, known, is_same))
        };
        let all = search(widest, &self.sets, &is_same);
        self.marks.extend(all.iter().flat_map(|_| board.variables().map(|cell| position.marks(cell))));
        self.sets = all
            .or_else(|| (2..widest).rev().find_map(|most| search(most, &[], &|_| false)))
            .unwrap_or_default();
        self.sets.sort_by(|a, b| (a.cells.len(), &a.cells).cmp(&(b.cells.len(), &b.cells)));
        self.sets.clone()
    }
}

impl AlmostLockedSet {
    /// Its cells that may hold `digit`.
    pub fn places<'a>(
        &'a self,
        position: &'a Position,
        digit: Digit,
    ) -> impl Iterator<Item = Cell> + Clone + 'a {
        self.cells.iter().copied().filter(move |&cell| position.has(cell.with(digit)))
    }
}

/// The sets with at most this many digits, or `None` if that is over budget. The `known` ones are those in which
/// every cell `is_same` as before.
fn with_at_most<const W: usize>(
    position: &Position,
    most_digits: usize,
    known: &[AlmostLockedSet],
    is_same: &dyn Fn(Cell) -> bool,
) -> Option<Vec<AlmostLockedSet>> {
    let usable =
        position.open_cells().filter(|&cell| (2..=most_digits).contains(&position.candidates(cell).len()));
    let changed: CellSet<W> = usable.clone().filter(|&cell| !is_same(cell)).collect();
    let (mut found, mut visited) = (known.to_vec(), 0);
    let search = each_clique::<W, ()>(position, usable.collect(), most_digits, |clique| {
        let (width, size) = (clique.digits.len(), clique.cells.len());
        let is_new = clique.cells.iter().any(|&cell| changed.contains(cell));
        // Even with every extension there would be too few cells for the digits, or none that has changed.
        if width > size + clique.extensions.len() + 1 || !is_new && !clique.extensions.meets(changed) {
            return ControlFlow::Continue(false);
        }
        visited += 1;
        if visited > MOST_CLIQUES || found.len() > MOST_SETS {
            return ControlFlow::Break(());
        }
        if width == size + 1 && is_new {
            found.push(AlmostLockedSet { cells: clique.cells.into(), digits: clique.digits });
        }
        ControlFlow::Continue(true)
    });
    search.is_continue().then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::tests::dwindling_positions;

    #[test]
    fn kept_sets_are_those_that_a_fresh_search_finds() {
        let (mut kept, mut found) = (KeptSets::default(), 0);
        for position in dwindling_positions() {
            let sets = kept.follow(&position);
            assert_eq!(sets, KeptSets::default().follow(&position));
            found += sets.len();
        }
        assert!(found > 1_000, "{found}");
    }
}
