//! Hidden houses: cell sets that hold every digit once because of the declared houses.
//!
//! Add n + 1 full houses and subtract n. Each digit is counted once in total, so if every cell's
//! count is 0 or 1, the cells at 1 are a house. Linear algebra in floating point proposes such sets,
//! and only those with an exact derivation in integers are kept.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Cell, Layout};

/// Proposing gives up after this many nodes, and so do all derivations together, which real layouts stay far below.
const SEARCH_BUDGET: usize = 200_000;
/// More houses than this in one derivation cannot be followed by a reader.
const LONGEST_DERIVATION: usize = 15;
/// Elimination is cubic; past this many cells times houses squared it would delay the solve.
const LARGEST_SYSTEM: usize = 50_000_000;
const MOST_HIDDEN_HOUSES: usize = 64;
const TOLERANCE: f64 = 1e-7;

/// A full house that the layout implies but does not declare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HiddenHouse {
    /// Its cells in reading order.
    pub cells: Vec<Cell>,
    /// The houses to add (1) and subtract (-1), by their cells: declared ones or earlier hidden ones.
    pub derivation: Vec<(Vec<Cell>, i64)>,
}

impl Layout {
    /// The hidden houses, shortest derivation first. The first call takes up to a millisecond on 9x9.
    pub fn hidden_houses(&self) -> &[HiddenHouse] {
        self.derived::<Vec<HiddenHouse>>(find)
    }
}

fn find(layout: &Layout) -> Vec<HiddenHouse> {
    let mut known: Vec<Vec<Cell>> = layout.full_houses().map(|(_, house)| house.cells.clone()).collect();
    let cell_count = layout.board().variable_count();
    if cell_count * known.len() * known.len() > LARGEST_SYSTEM {
        return Vec::new();
    }
    let mut proposed = propose(&known, cell_count, layout.board().size());
    proposed.retain(|cells| !known.contains(cells));
    proposed.sort_unstable();
    proposed.truncate(MOST_HIDDEN_HOUSES);
    let (mut found, mut budget) = (Vec::new(), SEARCH_BUDGET);
    for length in (3..=LONGEST_DERIVATION).step_by(2) {
        // A house found at this length may shorten the others, so go round until none is added.
        loop {
            let before = found.len();
            proposed.retain(|cells| {
                let Some(derivation) = derive(&known, cell_count, cells, length, &mut budget) else {
                    return true;
                };
                found.push(HiddenHouse { cells: cells.clone(), derivation });
                false
            });
            if found.len() == before {
                break;
            }
            known.extend(found[before..].iter().map(|hidden| hidden.cells.clone()));
        }
    }
    found
}

/// A cell whose count can be chosen freely, and the cells whose counts it settles.
struct Stage {
    free: Cell,
    /// Each count is the dot product of these factors with the free counts so far.
    settled: Vec<(Cell, Vec<f64>)>,
}

/// Orders the cells so that each free one settles as many others as possible, which prunes early.
fn stages(houses: &[Vec<Cell>], cell_count: usize) -> Vec<Stage> {
    struct Row {
        cell: Cell,
        residue: Vec<f64>,
        factors: Vec<f64>,
        /// Equal for parallel residues, and `None` once the residue has vanished.
        direction: Option<i64>,
    }
    let lead = |residue: &[f64]| residue.iter().position(|entry| entry.abs() > TOLERANCE);
    let mixers: Vec<f64> = (1..).take(houses.len()).map(|i: i32| f64::from(i).ln_1p().sqrt()).collect();
    let direction = |residue: &[f64]| {
        let scale = residue[lead(residue)?];
        let mixed: f64 = residue.iter().zip(&mixers).map(|(entry, mixer)| entry * mixer).sum();
        Some((mixed / scale * 1e6).round() as i64)
    };
    let mut residues = vec![vec![0.0; houses.len()]; cell_count];
    for (index, cells) in houses.iter().enumerate() {
        cells.iter().for_each(|cell| residues[cell.index()][index] = 1.0);
    }
    let rows = residues.into_iter().enumerate().map(|(index, residue)| Row {
        cell: Cell::new(index),
        direction: direction(&residue),
        residue,
        factors: Vec::new(),
    });
    let mut rows: Vec<Row> = rows.filter(|row| row.direction.is_some()).collect();
    let mut stages = Vec::new();
    let mut class_sizes: FxHashMap<Option<i64>, usize> = FxHashMap::default();
    while !rows.is_empty() {
        // Parallel residues vanish together, so take one from the largest parallel class.
        class_sizes.clear();
        rows.iter().for_each(|row| *class_sizes.entry(row.direction).or_default() += 1);
        let best = (0..rows.len()).rev().max_by_key(|&index| class_sizes[&rows[index].direction]);
        let pivot = rows.remove(best.unwrap_or(0));
        let Some(column) = lead(&pivot.residue) else { continue };
        for row in &mut rows {
            let ratio = row.residue[column] / pivot.residue[column];
            if ratio != 0.0 {
                row.residue.iter_mut().zip(&pivot.residue).for_each(|(entry, from)| *entry -= ratio * from);
                row.factors.iter_mut().zip(&pivot.factors).for_each(|(entry, from)| *entry -= ratio * from);
                row.direction = direction(&row.residue);
            }
            row.factors.push(ratio);
        }
        let settled =
            rows.extract_if(.., |row| row.direction.is_none()).map(|row| (row.cell, row.factors)).collect();
        stages.push(Stage { free: pivot.cell, settled });
    }
    stages
}

/// The sets of `size` cells that are combinations of `houses`.
fn propose(houses: &[Vec<Cell>], cell_count: usize, size: usize) -> Vec<Vec<Cell>> {
    struct Search<'a> {
        stages: &'a [Stage],
        size: usize,
        /// The stages whose free cell is in.
        chosen: Vec<usize>,
        /// All the cells that are in.
        cells: Vec<Cell>,
        found: Vec<Vec<Cell>>,
        budget: usize,
    }
    impl Search<'_> {
        fn descend(&mut self, depth: usize) {
            let Some(budget) = self.budget.checked_sub(1) else { return };
            self.budget = budget;
            let Some(stage) = self.stages.get(depth) else {
                if self.cells.len() == self.size {
                    self.found.push(self.cells.iter().copied().sorted_unstable().collect());
                }
                return;
            };
            let (chosen_before, cells_before) = (self.chosen.len(), self.cells.len());
            for is_free_in in [false, true] {
                if is_free_in {
                    self.chosen.push(depth);
                    self.cells.push(stage.free);
                }
                if self.settle(stage) {
                    self.descend(depth + 1);
                }
                self.chosen.truncate(chosen_before);
                self.cells.truncate(cells_before);
            }
        }

        /// Adds the cells that come to 1. False if one comes to neither 0 nor 1, or there are too many.
        fn settle(&mut self, stage: &Stage) -> bool {
            self.cells.len() <= self.size
                && stage.settled.iter().all(|(cell, factors)| {
                    let count: f64 = self.chosen.iter().map(|&index| factors[index]).sum();
                    let is_in = (count - 1.0).abs() < TOLERANCE;
                    self.cells.extend(is_in.then_some(*cell));
                    (is_in || count.abs() < TOLERANCE) && self.cells.len() <= self.size
                })
        }
    }
    let stages = &stages(houses, cell_count);
    let (chosen, cells, found) = Default::default();
    let mut search = Search { stages, size, chosen, cells, found, budget: SEARCH_BUDGET };
    search.descend(0);
    search.found
}

/// At most `length` houses that add up to `target` exactly. It takes the nodes that it tries off `budget`.
fn derive(
    houses: &[Vec<Cell>],
    cell_count: usize,
    target: &[Cell],
    length: usize,
    budget: &mut usize,
) -> Option<Vec<(Vec<Cell>, i64)>> {
    struct Search<'a> {
        houses: &'a [Vec<Cell>],
        through: Vec<Vec<usize>>,
        missing: Vec<i64>,
        chosen: Vec<(usize, i64)>,
        budget: usize,
    }
    impl Search<'_> {
        fn add(&mut self, house: usize, sign: i64) {
            self.houses[house].iter().for_each(|cell| self.missing[cell.index()] -= sign);
        }

        /// Some house through a cell with a wrong count must move that count the right way.
        fn complete(&mut self, length: usize) -> bool {
            let Some(cell) = self.missing.iter().position(|&count| count != 0) else { return true };
            let distance: i64 = self.missing.iter().map(|count| count.abs()).sum();
            if self.budget == 0 || distance as usize > length * self.houses[0].len() {
                return false;
            }
            self.budget -= 1;
            let sign = self.missing[cell].signum();
            for index in 0..self.through[cell].len() {
                let house = self.through[cell][index];
                if self.chosen.contains(&(house, -sign)) {
                    continue;
                }
                self.add(house, sign);
                self.chosen.push((house, sign));
                if self.complete(length - 1) {
                    return true;
                }
                self.chosen.pop();
                self.add(house, -sign);
            }
            false
        }
    }
    let mut through = vec![Vec::new(); cell_count];
    for (index, cells) in houses.iter().enumerate() {
        cells.iter().for_each(|cell| through[cell.index()].push(index));
    }
    let mut missing = vec![0; cell_count];
    target.iter().for_each(|cell| missing[cell.index()] = 1);
    let allowed = (SEARCH_BUDGET / 10).min(*budget);
    let mut search = Search { houses, through, missing, chosen: Vec::new(), budget: allowed };
    let is_complete = search.complete(length);
    *budget -= allowed - search.budget;
    is_complete.then(|| {
        search.chosen.sort_by_key(|&(house, sign)| (-sign, house));
        search.chosen.iter().map(|&(house, sign)| (houses[house].clone(), sign)).collect()
    })
}
