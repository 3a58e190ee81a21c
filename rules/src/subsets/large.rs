//! Naked subsets of any size within one house, sound for the same reason as the small ones. In a full
//! house each hidden subset is the complement of a naked one, so this finds those too.
//!
//! Instead of trying combinations, it finds a bipartite matching of the open cells to their candidates.
//! Starting from a cell, it gathers the cells matched to all candidates met. If none was unmatched, the
//! cells gathered have just their own digits between them: they are a Hall set.
//!
//! petgraph's matching would need a graph built for each house, where this one needs no allocation.

use coverset_engine::Digit;
use coverset_engine::model::MAX_DIGITS;
use smallvec::SmallVec;

use super::{FAMILY, naked};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "large-subset",
        "Large Subset",
        5.5,
        "Any number of cells in a house have as many candidates between them.",
    ),
    find,
    describe: naked::describe,
};

/// Per digit, the cell that is matched to it.
type Owners = [Option<Cell>; MAX_DIGITS];

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, changes) = (view.position, view.changes());
    let mut subsets = Vec::new();
    for (_, house) in position.layout().houses().filter(|&(id, _)| changes.in_house(id)) {
        view.interrupt.check()?;
        let open = house.cells.iter().copied().filter(|&cell| position.is_open(cell));
        let mut owners = [None; MAX_DIGITS];
        if !open.clone().all(|cell| assign(position, cell, &mut owners, &mut DigitSet::default())) {
            continue;
        }
        subsets.extend(open.filter_map(|cell| closure(position, cell, &owners)));
        subsets.sort_unstable();
        for digits in subsets.drain(..).dedup() {
            let mut cells: SmallVec<[Cell; MAX_DIGITS]> =
                digits.iter().filter_map(|digit| owners[digit.index()]).collect();
            cells.sort_unstable();
            naked::offer(position, changes, findings, &cells, digits);
        }
    }
    Ok(())
}

/// Matches `cell` to a digit along an augmenting path, as in Kuhn's algorithm.
fn assign(position: &Position, cell: Cell, owners: &mut Owners, tried: &mut DigitSet) -> bool {
    position.candidates(cell).iter().any(|digit: Digit| {
        let is_new = !tried.contains(digit);
        *tried |= DigitSet::of(digit);
        let is_free =
            is_new && owners[digit.index()].is_none_or(|owner| assign(position, owner, owners, tried));
        if is_free {
            owners[digit.index()] = Some(cell);
        }
        is_free
    })
}

/// The digits of the smallest naked subset that contains `cell`, if there is one.
fn closure(position: &Position, cell: Cell, owners: &Owners) -> Option<DigitSet> {
    let (mut digits, mut followed) = (position.candidates(cell), DigitSet::EMPTY);
    while let Some(digit) = (digits - followed).first() {
        followed |= DigitSet::of(digit);
        digits |= position.candidates(owners[digit.index()]?);
    }
    Some(digits)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn five_cells_of_a_row() {
        let puzzle = Case::new("classic").marks("r1c1:12 r1c3:23 r1c5:34 r1c7:45 r1c9:15");
        assert_eq!(puzzle.concludes("large-subset"), "-134 r1c2468, -2 r1c2468,r23c123, -5 r1c2468,r23c789");
    }

    #[test]
    fn five_cells_of_a_partial_house() {
        let puzzle = Case::new("classic").with("houses = [{ cells = 'r1c1 r2c4 r3c7 r4c2 r5c5 r9c9' }]");
        let puzzle = puzzle.marks("r1c1:12345 r2c4:12345 r3c7:12345 r4c2:12345 r5c5:12345");
        assert_eq!(puzzle.concludes("large-subset"), "-12345 r9c9");
    }

    #[test]
    fn one_candidate_too_many() {
        Case::new("classic").marks("r1c1:12 r1c3:23 r1c5:34 r1c7:45 r1c9:156").finds_nothing("large-subset");
    }
}
