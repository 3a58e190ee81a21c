//! Cells that all differ and hold one of some combinations of digits.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;

use super::{Blame, ClueNumber, Clues};
use crate::search::lanes::round::Nodes;
use crate::search::lanes::tables::numbers;
use crate::{Cell, CellSet, DigitSet};

/// Only unknowns with more values than the grid can make a longer one.
const LONGEST: usize = 10;

pub struct Cage {
    clue: ClueNumber,
    cells: Vec<u8>,
    combinations: Vec<u16>,
    outlooks: Vec<Outlook>,
}

/// Cells outside a cage that see the same part of it. They lose what it must hold and has only there.
struct Outlook {
    onlookers: Vec<u8>,
    unseen: Vec<u8>,
}

impl Clues {
    /// `None` if there are too many cells.
    pub fn add_cage<const W: usize>(
        &mut self,
        cells: &[Cell],
        combinations: &[DigitSet],
        peers: &[CellSet<W>],
    ) -> Option<()> {
        if cells.len() > LONGEST {
            return None;
        }
        let cage: CellSet<W> = cells.iter().copied().collect();
        let mut by_unseen = BTreeMap::<[u64; W], Vec<u8>>::new();
        for (number, &peers) in peers.iter().enumerate() {
            if (cage & peers).len() > 1 && !cage.contains(Cell::new(number)) {
                by_unseen.entry((cage - peers).0).or_default().push(number as u8);
            }
        }
        let outlook = |(unseen, onlookers)| Outlook {
            onlookers,
            unseen: CellSet(unseen).iter().map(|cell: Cell| cell.index() as u8).collect(),
        };
        let cage = Cage {
            clue: self.register(cells),
            cells: numbers(cells),
            combinations: combinations.iter().map(|digits| digits.0 as u16).collect(),
            outlooks: by_unseen.into_iter().map(outlook).collect(),
        };
        let looks: usize = cage.outlooks.iter().map(|one| one.onlookers.len() + one.unseen.len()).sum();
        self.operations += (20 + 2 * combinations.len()) * (cells.len() + 3) + 3 * looks;
        self.cages.push(cage);
        Some(())
    }
}

impl Cage {
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, nodes: &mut Nodes<S>, blame: &mut Blame) {
        let required = match self.cells.len() {
            ..=3 => self.narrow::<S, 3>(nodes, blame),
            4 => self.narrow::<S, 4>(nodes, blame),
            5 => self.narrow::<S, 5>(nodes, blame),
            6 => self.narrow::<S, 6>(nodes, blame),
            _ => self.narrow::<S, LONGEST>(nodes, blame),
        };
        if required.simd_ne(nodes.none()).to_bitmask() & !blame.dead == 0 {
            return;
        }
        for Outlook { onlookers, unseen } in &self.outlooks {
            let mut kept = !required;
            for &cell in unseen {
                kept |= *nodes.at(cell);
            }
            for &cell in onlookers {
                *nodes.at(cell) &= kept;
            }
        }
    }

    /// Keeps the digits of the combinations that every cell meets and the cells together cover. Returns the
    /// open digits that all of those share. There are at most `N` cells.
    #[inline(always)]
    fn narrow<S: Simd, const N: usize>(&self, nodes: &mut Nodes<S>, blame: &mut Blame) -> S::u16s {
        let none = nodes.none();
        let [mut placed, mut clashes, mut once, mut twice] = [none; 4];
        // A spare place meets every combination.
        let (mut left, mut singles) = ([!none; N], [!none; N]);
        for ((digits, single), &cell) in left.iter_mut().zip(&mut singles).zip(&self.cells) {
            *digits = *nodes.at(cell);
            *single = nodes.single(*digits);
            clashes |= placed & *single;
            placed |= *single;
            twice |= once & *digits;
            once |= *digits;
        }
        for (digits, &single) in left.iter_mut().zip(&singles) {
            *digits = *digits & !placed | single;
        }
        let (mut possible, mut required) = (none, !placed);
        for &combination in &self.combinations {
            let combination = none + combination;
            let mut least = combination;
            for &digits in &left {
                least = least.min(digits & combination);
            }
            let fits = least.simd_ne(none) & (combination & !once).simd_eq(none);
            possible = fits.select(possible | combination, possible);
            required = fits.select(required & combination, required);
        }
        blame.note(self.clue, (possible.simd_eq(none) | clashes.simd_ne(none)).to_bitmask());
        for (&digits, &cell) in left.iter().zip(&self.cells) {
            *nodes.at(cell) = nodes.narrowed(digits & possible, required & !twice);
        }
        required & twice
    }
}
