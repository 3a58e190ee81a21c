//! Arc consistency for pairs: a cell keeps the digits that some digit of its partner allows.

use fearless_simd::prelude::*;

use super::{ClueNumber, Clues, Conflicts};
use crate::search::lanes::round::Nodes;
use crate::{Cell, Digit, DigitSet};

/// The pairs of one cell that share a table.
pub struct PairGroup {
    cell: u8,
    /// The table, as sets of the cell's digits, each with the digits that it allows a partner.
    rows: Vec<[u16; 2]>,
    partners: Vec<(u8, ClueNumber)>,
}

impl Clues {
    /// Adds the arc from `cell`, whose domain is `digits`, to `partner`. `allows` gives the partner's digits
    /// for each of the cell's. The reverse arc takes another call.
    pub fn add_pair_end(
        &mut self,
        [cell, partner]: [Cell; 2],
        digits: DigitSet,
        allows: impl Fn(Digit) -> DigitSet,
    ) {
        let mut rows: Vec<[u16; 2]> = Vec::new();
        for digit in digits.iter() {
            match rows.iter_mut().find(|[_, allowed]| *allowed == allows(digit).0 as u16) {
                Some([digits, _]) => *digits |= 1 << digit.0,
                None => rows.push([1 << digit.0, allows(digit).0 as u16]),
            }
        }
        let (partner, cell) = ((partner.index() as u8, self.register(&[cell, partner])), cell.index() as u8);
        self.operations += 10 + 2 * rows.len();
        match self.pair_groups.iter_mut().find(|group| group.cell == cell && group.rows == rows) {
            Some(group) => group.partners.push(partner),
            None => self.pair_groups.push(PairGroup { cell, rows, partners: vec![partner] }),
        }
    }
}

impl PairGroup {
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, nodes: &mut Nodes<S>, conflicts: &mut Conflicts) {
        let (own, none) = (*nodes.at(self.cell), nodes.none());
        let mut supported = none;
        for &[digits, allowed] in &self.rows {
            supported = (own & digits).simd_ne(none).select(supported | allowed, supported);
        }
        for &(partner, clue) in &self.partners {
            *nodes.at(partner) &= supported;
            conflicts.record(clue, nodes.at(partner).simd_eq(none).to_bitmask());
        }
    }
}
