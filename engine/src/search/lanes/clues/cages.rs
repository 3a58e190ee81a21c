//! Cells that all differ and hold one of some combinations of digits.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;

use super::{ClueNumber, Clues, Conflicts};
use crate::search::lanes::round::Nodes;
use crate::search::lanes::tables::numbers;
use crate::{Cell, CellSet, DigitSet};

/// The most cells in a cage. Only unknowns with more values than the grid has digits can make a longer one.
const LONGEST: usize = 10;

pub struct Cage {
    clue: ClueNumber,
    cells: Vec<u8>,
    combinations: Vec<u16>,
    intersections: Vec<Intersection>,
}

/// Cells outside a cage that all see the same part of it. They lose any digit that the cage must hold and
/// that has no place in the `unseen` rest of it.
struct Intersection {
    outside: Vec<u8>,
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
        let intersection = |(unseen, outside)| Intersection {
            outside,
            unseen: CellSet(unseen).iter().map(|cell: Cell| cell.index() as u8).collect(),
        };
        let cage = Cage {
            clue: self.register(cells),
            cells: numbers(cells),
            combinations: combinations.iter().map(|digits| digits.0 as u16).collect(),
            intersections: by_unseen.into_iter().map(intersection).collect(),
        };
        let visits: usize = cage.intersections.iter().map(|one| one.outside.len() + one.unseen.len()).sum();
        self.operations += (20 + 2 * combinations.len()) * (cells.len() + 3) + 3 * visits;
        self.cages.push(cage);
        Some(())
    }
}

impl Cage {
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, nodes: &mut Nodes<S>, conflicts: &mut Conflicts) {
        let required = match self.cells.len() {
            ..=3 => self.narrow::<S, 3>(nodes, conflicts),
            4 => self.narrow::<S, 4>(nodes, conflicts),
            5 => self.narrow::<S, 5>(nodes, conflicts),
            6 => self.narrow::<S, 6>(nodes, conflicts),
            _ => self.narrow::<S, LONGEST>(nodes, conflicts),
        };
        if required.simd_ne(nodes.none()).to_bitmask() & !conflicts.dead == 0 {
            return;
        }
        for Intersection { outside, unseen } in &self.intersections {
            let mut kept = !required;
            for &cell in unseen {
                kept |= *nodes.at(cell);
            }
            for &cell in outside {
                *nodes.at(cell) &= kept;
            }
        }
    }

    /// Keeps the digits of the feasible combinations: those that have a candidate of every cell, and whose
    /// digits all have a place. Returns the unplaced digits that all of those share. There are at most `N`
    /// cells.
    #[inline(always)]
    fn narrow<S: Simd, const N: usize>(&self, nodes: &mut Nodes<S>, conflicts: &mut Conflicts) -> S::u16s {
        let none = nodes.none();
        let [mut placed, mut clashes, mut once, mut twice] = [none; 4];
        // Unused entries have every candidate, so they rule out no combination.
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
        conflicts.record(self.clue, (possible.simd_eq(none) | clashes.simd_ne(none)).to_bitmask());
        for (&digits, &cell) in left.iter().zip(&self.cells) {
            *nodes.at(cell) = nodes.narrowed(digits & possible, required & !twice);
        }
        required & twice
    }
}
