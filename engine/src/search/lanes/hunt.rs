//! The lanes on one hard puzzle with clues. The search branches where conflicts have been, and can be paused.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Finding;
use super::clues::{Blame, Clues, Room};
use super::queue::{Grid, digits, grid_of, lanes};
use super::round::Nodes;
use super::tables::{MOST_CELLS, Tables};
use crate::DigitSet;
use crate::search::tally::{Stop, Tally};

/// The operations that make one unit of [`Tally::spend`], and those of the houses for each cell.
const OPERATIONS_PER_WORK: usize = 100;
const OPERATIONS_PER_CELL: usize = 35;
const ROUNDS_BETWEEN_WEIGHINGS: usize = 32;
/// The part of a conflict's heat that goes to the cell of the choice before it.
const CHOICE_SHARE: f32 = 0.4;
/// A merit fills a lane above a cell's number, and must cover the cost of a cell's candidates.
const MERITS: std::ops::RangeInclusive<f32> = 200.0..=511.0;
/// What twice the heat adds to a merit. Twice the candidates cost about 32.
const MERIT_PER_DOUBLING: f32 = 28.0;

/// Where a node lies in the tree.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// The cell of the last split.
    chosen: usize,
    /// Its part of the tree, if each candidate of a cell had the same.
    part: f64,
}

pub struct Hunt {
    tables: Tables,
    clues: Clues,
    level: Level,
    waiting: Vec<(Grid, Branch)>,
    /// Per cell, its share in conflicts.
    heat: Vec<f32>,
    blame: Blame,
    /// That of the subtrees searched so far.
    finding: Finding,
    /// Their part of the tree.
    pub progress: f64,
}

impl Hunt {
    pub fn new(tables: Tables, clues: Clues, candidates: &[DigitSet], heat: &[f32], level: Level) -> Self {
        let blame = Blame { dead: 0, counts: vec![0; clues.cells.len()] };
        let waiting = vec![(grid_of(candidates), Branch { chosen: 0, part: 1.0 })];
        Self {
            tables,
            clues,
            level,
            waiting,
            heat: heat.to_vec(),
            blame,
            finding: Finding::NoSolution,
            progress: 0.0,
        }
    }

    /// Searches on for about this much `work`. The finding comes with the second solution or the tree's end.
    pub fn run(&mut self, work: usize, tally: &mut Tally) -> Result<Option<Finding>, Stop> {
        let is_over = dispatch!(self.level, simd => self.run_with(simd, work, tally))?;
        Ok(is_over.then(|| self.finding.clone()))
    }

    /// Turns blame into heat, and gives each cell's merit.
    fn weigh(&mut self) -> [u16; MOST_CELLS] {
        for (count, cells) in self.blame.counts.iter_mut().zip(&self.clues.cells) {
            let share = std::mem::take(count) as f32 / (cells.len() as f32).sqrt();
            cells.iter().for_each(|&cell| self.heat[usize::from(cell)] += share);
        }
        let hottest = self.heat.iter().copied().fold(0.0, f32::max);
        let mut merits = [0; MOST_CELLS];
        for (merit, heat) in merits.iter_mut().zip(&self.heat) {
            *merit =
                (MERITS.end() + MERIT_PER_DOUBLING * (heat / hottest).log2()).max(*MERITS.start()) as u16;
        }
        merits
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, work: usize, tally: &mut Tally) -> Result<bool, Stop> {
        let cell_count = self.heat.len().min(MOST_CELLS);
        let round_work = 1 + (self.clues.operations + OPERATIONS_PER_CELL * cell_count) / OPERATIONS_PER_WORK;
        let mut nodes = Nodes::new(simd, &self.tables);
        let mut room = Room::new(&nodes);
        let (mut merits, mut branches, mut busy) =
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
            } else if round % ROUNDS_BETWEEN_WEIGHINGS == 0 {
                merits = self.weigh();
            }
            tally.spend(round_work)?;
            self.blame.dead = !busy;
            self.clues.sweep(&mut nodes, &mut room, &mut self.blame);
            let verdicts = nodes.round(&self.tables);
            let dead = (verdicts.dead | self.blame.dead) & busy;
            for lane in lanes::<S>(dead) {
                self.heat[branches[lane].chosen] += CHOICE_SHARE;
                self.progress += branches[lane].part;
            }
            busy &= !dead;
            if verdicts.settled & busy == 0 {
                continue;
            }
            let choices = choices(&nodes, &merits[..cell_count]);
            for lane in lanes::<S>(verdicts.settled & busy) {
                let (choice, mut grid) = (usize::from(choices.as_slice()[lane]), [0; MOST_CELLS]);
                nodes.store(lane, &mut grid[..cell_count]);
                if choice != 0 {
                    let (chosen, whole) = (choice % MOST_CELLS, branches[lane].part);
                    let part = whole / f64::from(grid[chosen].count_ones());
                    nodes.split(lane, chosen, &mut grid);
                    branches[lane] = Branch { chosen, part };
                    self.waiting.push((grid, Branch { chosen, part: whole - part }));
                } else if self.finding == Finding::NoSolution {
                    self.finding = Finding::Unique(digits(&grid[..cell_count]));
                    busy &= !(1 << lane);
                } else {
                    self.finding = Finding::Open;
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

/// Per lane, in the bits below [`MOST_CELLS`], the open cell with the most merit for its candidates. It is 0 if
/// no cell is open.
#[inline(always)]
fn choices<S: Simd>(nodes: &Nodes<S>, merits: &[u16]) -> S::u16s {
    let none = nodes.none();
    let (mut best, mut number) = (none, none);
    for (digits, &merit) in nodes.cells.iter().zip(merits) {
        let count = digits.count_ones();
        // Two lines that follow a logarithm.
        let cost = (count * 20).min(count * 8 + 42);
        let key = ((none + merit - cost) << MOST_CELLS.ilog2()) + number;
        best = best.max(count.simd_eq(none + 1).select(none, key));
        number += 1;
    }
    best
}
