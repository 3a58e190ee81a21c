//! Clues, swept in all lanes at once. Each sweep finds the fault in any full grid that breaks its clue.

mod cages;
mod pairs;
mod scans;
mod sums;

use fearless_simd::prelude::*;

use super::round::Nodes;
use super::tables::numbers;
use crate::Cell;
use cages::Cage;
use pairs::Fan;
use scans::{Scanner, Trail};
pub use sums::Scale;
use sums::{Inequality, Sums};

/// A clue's place in [`Clues::cells`].
type ClueNumber = usize;

#[derive(Default)]
pub struct Clues {
    /// Those of each clue.
    pub(super) cells: Vec<Vec<u8>>,
    /// Roughly, those of one sweep.
    pub(super) operations: usize,
    cages: Vec<Cage>,
    fans: Vec<Fan>,
    inequalities: Vec<Inequality>,
    /// The cells of all inequalities.
    summed: Vec<u8>,
    scale: Scale,
    scanners: Vec<Scanner>,
}

/// The lanes that a round has found dead, and per clue in how many it has been the first to.
pub struct Blame {
    pub dead: u64,
    pub counts: Vec<u32>,
}

/// What sweeps work in.
pub struct Room<S: Simd> {
    sums: Sums<S::u16s>,
    trail: Trail,
}

impl Blame {
    #[inline(always)]
    fn note(&mut self, clue: ClueNumber, faulty: u64) {
        self.counts[clue] += (faulty & !self.dead).count_ones();
        self.dead |= faulty;
    }
}

impl<S: Simd> Room<S> {
    #[inline(always)]
    pub fn new(nodes: &Nodes<S>) -> Self {
        Self { sums: Sums::new(nodes.none()), trail: Trail::default() }
    }
}

impl Clues {
    fn register(&mut self, cells: &[Cell]) -> ClueNumber {
        self.cells.push(numbers(cells));
        self.cells.len() - 1
    }

    /// Each kind is a function of its own, which compiles far sooner than one for all.
    #[inline(never)]
    pub(super) fn sweep<S: Simd>(&self, nodes: &mut Nodes<S>, room: &mut Room<S>, blame: &mut Blame) {
        nodes.simd.vectorize(
            #[inline(always)]
            || {
                for fan in &self.fans {
                    fan.sweep(nodes, blame);
                }
            },
        );
        nodes.simd.vectorize(
            #[inline(always)]
            || {
                for cage in &self.cages {
                    cage.sweep(nodes, blame);
                }
            },
        );
        nodes.simd.vectorize(
            #[inline(always)]
            || self.sweep_sums(nodes, &mut room.sums, blame),
        );
        nodes.simd.vectorize(
            #[inline(always)]
            || {
                for scanner in &self.scanners {
                    scanner.sweep(nodes, &mut room.trail, blame);
                }
            },
        );
    }
}
