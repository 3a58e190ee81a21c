//! The direct exclusions that a part of a proof may use: those of cells and houses, and of the pairs that it cites.

use super::{Condition, ConstraintId, HouseId, Layout, PairTable};
use crate::{Board, Candidate, Cell, DigitSet};

/// A layout, seen through all its pairs or only some.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    layout: &'a Layout,
    cited: Option<&'a [ConstraintId]>,
    /// The houses beside rows, columns and boxes, unless all may be used.
    houses: Option<&'a [HouseId]>,
}

/// Per cell, the pairs that it is in.
struct PairIds(Vec<Vec<ConstraintId>>);

impl<'a> From<&'a Layout> for Sight<'a> {
    fn from(layout: &'a Layout) -> Self {
        Self { layout, cited: None, houses: None }
    }
}

impl<'a> Sight<'a> {
    /// Through no pairs but these. An id that is no pair's counts for nothing.
    pub fn through(layout: &'a Layout, pairs: &'a [ConstraintId]) -> Self {
        Self { layout, cited: Some(pairs), houses: None }
    }

    /// Through rows, columns and boxes, and no other houses or pairs but these.
    pub fn naming(layout: &'a Layout, houses: &'a [HouseId], pairs: &'a [ConstraintId]) -> Self {
        Self { layout, cited: Some(pairs), houses: Some(houses) }
    }

    fn has_house(self, id: HouseId) -> bool {
        self.houses.is_none_or(|named| self.layout.house(id).is_usual() || named.contains(&id))
    }

    #[inline]
    fn share_house(self, a: Cell, b: Cell) -> bool {
        let layout = self.layout;
        layout.houses_of(a).iter().any(|&house| layout.houses_of(b).contains(&house) && self.has_house(house))
    }

    /// The layout.
    pub fn layout(self) -> &'a Layout {
        self.layout
    }

    /// The cells and digits.
    #[inline]
    pub fn board(self) -> &'a Board {
        self.layout.board()
    }

    /// Whether the two cells must differ.
    pub fn sees(self, a: Cell, b: Cell) -> bool {
        let differ = |(other, table, _): (Cell, &PairTable, usize)| other == b && table.forbids_repeats();
        self.layout.sees(a, b)
            && (self.cited.is_none() || self.share_house(a, b) || self.cited_ends(a).any(differ))
    }

    /// The digits of `cell` that `candidate` directly excludes.
    #[inline]
    pub fn excluded_in(self, candidate: Candidate, cell: Cell) -> DigitSet {
        let excluded = self.layout.excluded_in(candidate, cell);
        if self.cited.is_none() || excluded.is_empty() || cell == candidate.cell {
            return excluded;
        }
        let repeat = self.share_house(candidate.cell, cell).then_some(candidate.digit);
        let ends = self.cited_ends(candidate.cell).filter(|&(other, ..)| other == cell);
        ends.fold(repeat.into_iter().collect(), |all, (_, table, side)| {
            all | table.excluded(side, candidate.digit)
        })
    }

    /// Leaves `candidate` alone in its cell, and removes from `digits` all that it directly excludes.
    pub fn strike(self, candidate: Candidate, digits: &mut [DigitSet]) {
        let (layout, Candidate { cell, digit }) = (self.layout, candidate);
        let (own, digit_set) = (digits[cell.index()], DigitSet::of(digit));
        if self.cited.is_none() {
            layout.peers(cell).for_each(|peer| digits[peer.index()] -= digit_set);
            layout.pair_exclusions(candidate).for_each(|(other, lost)| digits[other.index()] -= lost);
        } else {
            let houses = layout.houses_of(cell).iter().filter(|&&house| self.has_house(house));
            let peers = houses.flat_map(|&house| &layout.house(house).cells);
            peers.for_each(|peer| digits[peer.index()] -= digit_set);
            for (other, table, side) in self.cited_ends(cell) {
                digits[other.index()] -= table.excluded(side, digit);
            }
        }
        digits[cell.index()] = own & digit_set;
    }

    /// For each cited pair that `cell` is in: its other cell, its table, and the side of `cell`.
    fn cited_ends(self, cell: Cell) -> impl Iterator<Item = (Cell, &'a PairTable, usize)> {
        self.cited.into_iter().flatten().filter_map(move |&id| self.layout.pair_end(id, cell))
    }
}

impl Layout {
    /// Whether some house has both cells.
    #[inline]
    pub fn share_house(&self, a: Cell, b: Cell) -> bool {
        self.houses_of(a).iter().any(|house| self.houses_of(b).contains(house))
    }

    /// The pairs that `cell` is in.
    pub fn pairs_at(&self, cell: Cell) -> &[ConstraintId] {
        let PairIds(ids) = self.derived(|layout| {
            let mut ids = vec![Vec::new(); layout.board().variable_count()];
            for (id, pair) in (0..).map(ConstraintId).zip(layout.constraints()).filter(|one| one.1.is_pair())
            {
                pair.cells.iter().for_each(|cell| ids[cell.index()].push(id));
            }
            PairIds(ids)
        });
        &ids[cell.index()]
    }

    /// The pairs between two of `cells`, in order.
    pub fn pairs_among(&self, cells: &[Cell]) -> Vec<ConstraintId> {
        let from = |&cell: &Cell| {
            let starts_here = move |id: &ConstraintId| {
                self.pair_end(*id, cell).is_some_and(|(other, _, side)| side == 0 && cells.contains(&other))
            };
            self.pairs_at(cell).iter().copied().filter(starts_here)
        };
        let mut pairs: Vec<ConstraintId> = cells.iter().flat_map(from).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// If `id` is a pair that `cell` is in: its other cell, its table, and the side of `cell`.
    pub fn pair_end(&self, id: ConstraintId, cell: Cell) -> Option<(Cell, &PairTable, usize)> {
        let pair = self.constraints().get(id.index())?;
        let Condition::Pair(table) = &pair.condition else { return None };
        let side = pair.cells.iter().position(|&own| own == cell)?;
        Some((pair.cells[1 - side], table, side))
    }
}
