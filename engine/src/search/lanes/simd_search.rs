//! The SIMD search of one hard puzzle with clues. It branches by conflict activity, and can be paused and
//! resumed.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Uniqueness;
use super::clues::{Clues, Conflicts, Scratch};
use super::queue::{Grid, digits, grid_of, lanes};
use super::round::Nodes;
use super::tables::{MOST_CELLS, Tables};
use crate::DigitSet;
use crate::search::monitor::{Monitor, Stop};

/// The vector operations that count as one unit of [`Monitor::spend`], and those that the houses cost per
/// cell in a round.
const OPERATIONS_PER_WORK: usize = 100;
const OPERATIONS_PER_CELL: usize = 35;
const ROUNDS_BETWEEN_SCORE_UPDATES: usize = 32;
/// What a conflict adds to the activity of the cell last branched on.
const LAST_CHOICE_SHARE: f32 = 0.4;
/// The range of branching scores. A score must fit in the 9 bits above a cell's number, and stay positive
/// when the penalty for the cell's candidates is subtracted.
const SCORES: std::ops::RangeInclusive<f32> = 200.0..=511.0;
/// What doubling a cell's activity adds to its score. Doubling its candidates subtracts about 32.
const SCORE_PER_DOUBLING: f32 = 28.0;

/// Where a node lies in the tree.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// The cell of the last split.
    chosen: usize,
    /// The estimated fraction of the search tree beneath it, taking a cell's candidates to have equal
    /// subtrees.
    fraction: f64,
}

pub struct SimdSearch {
    tables: Tables,
    clues: Clues,
    level: Level,
    waiting: Vec<(Grid, Branch)>,
    /// Per cell, how much it has been involved in conflicts.
    activity: Vec<f32>,
    conflicts: Conflicts,
    /// What the subtrees searched so far hold.
    uniqueness: Uniqueness,
    /// The estimated fraction of the tree searched so far.
    pub progress: f64,
}

impl SimdSearch {
    pub fn new(
        tables: Tables,
        clues: Clues,
        candidates: &[DigitSet],
        activity: &[f32],
        level: Level,
    ) -> Self {
        let conflicts = Conflicts { dead: 0, counts: vec![0; clues.cells.len()] };
        let waiting = vec![(grid_of(candidates), Branch { chosen: 0, fraction: 1.0 })];
        Self {
            tables,
            clues,
            level,
            waiting,
            activity: activity.to_vec(),
            conflicts,
            uniqueness: Uniqueness::NoSolution,
            progress: 0.0,
        }
    }

    /// Continues for about this much `work`. `None` until it finds a second solution or exhausts the tree.
    pub fn run(&mut self, work: usize, monitor: &mut Monitor) -> Result<Option<Uniqueness>, Stop> {
        let is_over = dispatch!(self.level, simd => self.run_with(simd, work, monitor))?;
        Ok(is_over.then(|| self.uniqueness.clone()))
    }

    /// Adds the conflict counts to the activities, and computes each cell's branching score.
    fn update_scores(&mut self) -> [u16; MOST_CELLS] {
        for (count, cells) in self.conflicts.counts.iter_mut().zip(&self.clues.cells) {
            let share = std::mem::take(count) as f32 / (cells.len() as f32).sqrt();
            cells.iter().for_each(|&cell| self.activity[usize::from(cell)] += share);
        }
        let highest = self.activity.iter().copied().fold(0.0, f32::max);
        let mut scores = [0; MOST_CELLS];
        for (score, activity) in scores.iter_mut().zip(&self.activity) {
            *score =
                (SCORES.end() + SCORE_PER_DOUBLING * (activity / highest).log2()).max(*SCORES.start()) as u16;
        }
        scores
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, work: usize, monitor: &mut Monitor) -> Result<bool, Stop> {
        let cell_count = self.activity.len().min(MOST_CELLS);
        let round_work = 1 + (self.clues.operations + OPERATIONS_PER_CELL * cell_count) / OPERATIONS_PER_WORK;
        let mut nodes = Nodes::new(simd, &self.tables);
        let mut scratch = Scratch::new(&nodes);
        let (mut scores, mut branches, mut busy) =
            ([0; MOST_CELLS], vec![Branch::default(); S::u16s::LEN], 0);
        for round in 0..=work / round_work {
            for lane in lanes::<S>(!busy) {
                let Some((grid, branch)) = self.waiting.last() else { break };
                nodes.load(lane, &grid[..cell_count]);
                branches[lane] = *branch;
                busy |= 1 << lane;
                self.waiting.truncate(self.waiting.len() - 1);
            }
            if busy == 0 {
                return Ok(true);
            } else if round % ROUNDS_BETWEEN_SCORE_UPDATES == 0 {
                scores = self.update_scores();
            }
            monitor.spend(round_work)?;
            self.conflicts.dead = !busy;
            self.clues.sweep(&mut nodes, &mut scratch, &mut self.conflicts);
            let states = nodes.round(&self.tables);
            let dead = (states.dead | self.conflicts.dead) & busy;
            for lane in lanes::<S>(dead) {
                self.activity[branches[lane].chosen] += LAST_CHOICE_SHARE;
                self.progress += branches[lane].fraction;
            }
            busy &= !dead;
            if states.stable & busy == 0 {
                continue;
            }
            let choices = choices(&nodes, &scores[..cell_count]);
            for lane in lanes::<S>(states.stable & busy) {
                let (choice, mut grid) = (usize::from(choices.as_slice()[lane]), [0; MOST_CELLS]);
                nodes.store(lane, &mut grid[..cell_count]);
                if choice != 0 {
                    let (chosen, whole) = (choice % MOST_CELLS, branches[lane].fraction);
                    let fraction = whole / f64::from(grid[chosen].count_ones());
                    nodes.split(lane, chosen, &mut grid);
                    branches[lane] = Branch { chosen, fraction };
                    self.waiting.push((grid, Branch { chosen, fraction: whole - fraction }));
                } else if self.uniqueness == Uniqueness::NoSolution {
                    self.uniqueness = Uniqueness::Unique(digits(&grid[..cell_count]));
                    busy &= !(1 << lane);
                } else {
                    self.uniqueness = Uniqueness::Undecided;
                    return Ok(true);
                }
            }
        }
        for lane in lanes::<S>(busy) {
            let mut grid = [0; MOST_CELLS];
            nodes.store(lane, &mut grid[..cell_count]);
            self.waiting.push((grid, branches[lane]));
        }
        Ok(false)
    }
}

/// Per lane, the cell to branch on, modulo [`MOST_CELLS`]: the open one with the highest score after a
/// penalty for its number of candidates. It is 0 if no cell is open.
#[inline(always)]
fn choices<S: Simd>(nodes: &Nodes<S>, scores: &[u16]) -> S::u16s {
    let none = nodes.none();
    let (mut best, mut number) = (none, none);
    for (digits, &score) in nodes.cells.iter().zip(scores) {
        let count = digits.count_ones();
        // A piecewise linear approximation of the logarithm.
        let cost = (count * 20).min(count * 8 + 42);
        let key = ((none + score - cost) << MOST_CELLS.ilog2()) + number;
        best = best.max(count.simd_eq(none + 1).select(none, key));
        number += 1;
    }
    best
}
