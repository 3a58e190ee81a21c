//! Pairs: a cell keeps the digits that some digit of its partner allows.

use fearless_simd::prelude::*;

use super::{Blame, ClueNumber, Clues};
use crate::search::lanes::round::Nodes;
use crate::{Cell, Digit, DigitSet};

/// The pairs of one cell that share a table.
pub struct Fan {
    cell: u8,
    /// Digits of the cell, and what each of them allows.
    rows: Vec<[u16; 2]>,
    partners: Vec<(u8, ClueNumber)>,
}

impl Clues {
    /// Adds what `cell`, with any of its `digits`, `allows` its `partner`. The other way round is another call.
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
        match self.fans.iter_mut().find(|fan| fan.cell == cell && fan.rows == rows) {
            Some(fan) => fan.partners.push(partner),
            None => self.fans.push(Fan { cell, rows, partners: vec![partner] }),
        }
    }
}

impl Fan {
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, nodes: &mut Nodes<S>, blame: &mut Blame) {
        let (own, none) = (*nodes.at(self.cell), nodes.none());
        let mut supported = none;
        for &[digits, allowed] in &self.rows {
            supported = (own & digits).simd_ne(none).select(supported | allowed, supported);
        }
        for &(partner, clue) in &self.partners {
            *nodes.at(partner) &= supported;
            blame.note(clue, nodes.at(partner).simd_eq(none).to_bitmask());
        }
    }
}
