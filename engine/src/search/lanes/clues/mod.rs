//! Propagators for clues, which run in all lanes at once. A *sweep* runs each once. They need not reach a
//! fixpoint, but each must reject a full grid that breaks its clue.

mod cages;
mod pairs;
mod scans;
mod sums;

use fearless_simd::prelude::*;

use super::round::Nodes;
use super::tables::numbers;
use crate::Cell;
use cages::Cage;
use pairs::PairGroup;
use scans::{Diagram, Reachability};
pub use sums::ValueRange;
use sums::{Inequality, SumScratch};

/// A clue's place in [`Clues::cells`].
type ClueNumber = usize;

#[derive(Default)]
pub struct Clues {
    /// The cells of each clue.
    pub(super) cells: Vec<Vec<u8>>,
    /// The estimated number of vector operations in one sweep.
    pub(super) operations: usize,
    cages: Vec<Cage>,
    pair_groups: Vec<PairGroup>,
    inequalities: Vec<Inequality>,
    /// The cells of all inequalities.
    summed: Vec<u8>,
    range: ValueRange,
    diagrams: Vec<Diagram>,
}

/// The lanes found dead in this round, and each clue's conflict count: the lanes in which it was the first to
/// fail.
pub struct Conflicts {
    pub dead: u64,
    pub counts: Vec<u32>,
}

/// Working memory for sweeps.
pub struct Scratch<S: Simd> {
    sums: SumScratch<S::u16s>,
    reachability: Reachability,
}

impl Conflicts {
    #[inline(always)]
    fn record(&mut self, clue: ClueNumber, failed: u64) {
        self.counts[clue] += (failed & !self.dead).count_ones();
        self.dead |= failed;
    }
}

impl<S: Simd> Scratch<S> {
    #[inline(always)]
    pub fn new(nodes: &Nodes<S>) -> Self {
        Self { sums: SumScratch::new(nodes.none()), reachability: Reachability::default() }
    }
}

impl Clues {
    fn register(&mut self, cells: &[Cell]) -> ClueNumber {
        self.cells.push(numbers(cells));
        self.cells.len() - 1
    }

    /// Propagates every clue once. Each kind gets a vectorised function of its own, which compiles far faster
    /// than one for all.
    #[inline(never)]
    pub(super) fn sweep<S: Simd>(
        &self,
        nodes: &mut Nodes<S>,
        scratch: &mut Scratch<S>,
        conflicts: &mut Conflicts,
    ) {
        nodes.simd.vectorize(
            #[inline(always)]
            || {
                for group in &self.pair_groups {
                    group.sweep(nodes, conflicts);
                }
            },
        );
        nodes.simd.vectorize(
            #[inline(always)]
            || {
                for cage in &self.cages {
                    cage.sweep(nodes, conflicts);
                }
            },
        );
        nodes.simd.vectorize(
            #[inline(always)]
            || self.sweep_sums(nodes, &mut scratch.sums, conflicts),
        );
        nodes.simd.vectorize(
            #[inline(always)]
            || {
                for diagram in &self.diagrams {
                    diagram.sweep(nodes, &mut scratch.reachability, conflicts);
                }
            },
        );
    }
}
