//! The propagation loop. It runs constraints to a fixpoint from queues of falling priority: changed cells
//! with their pairs, houses, clues, matchings in houses, and fish.

use super::cache::PropagationCache;
use super::grid::{Grid, Halt, Queue, ensure};
use super::model::{Clue, Model};
use super::{Occurrences, is_single, matching, pairs};
use crate::model::{Runs, Scan};
use crate::propagate::constraints;
use crate::search::monitor::Monitor;
use crate::{Cell, DigitSet};

/// From this many digits on, Régin's filter pays at every node. With fewer, it only runs at the root of a
/// hard search.
const MATCHING_DIGITS: usize = 13;

pub(super) struct Propagator<'a, const W: usize> {
    model: &'a Model<W>,
    hard: bool,
    houses: Queue,
    clues: Queue,
    matchings: Queue,
    /// The digits that have lost a place since their fish were last looked for.
    fish: DigitSet,
    /// The cells of the constraint that ran last, which are those at fault if it failed.
    conflict_cells: &'a [Cell],
    runs: Runs,
    /// Scratch space for the candidates of a scan's cells.
    digits: Vec<DigitSet>,
    /// Per clue that is a scan, its last result: the candidates that it kept, and the digits that it
    /// required.
    scan_results: Vec<(Vec<DigitSet>, DigitSet)>,
}

impl<'a, const W: usize> Propagator<'a, W> {
    pub(super) fn new(model: &'a Model<W>, hard: bool) -> Self {
        Self {
            model,
            hard,
            houses: Queue::full(model.houses.len(), model.digits),
            clues: Queue::full(model.clues.len(), model.digits),
            matchings: Queue::full(model.houses.len(), model.digits),
            fish: model.digits,
            conflict_cells: &[],
            runs: Runs::default(),
            digits: Vec::new(),
            scan_results: vec![Default::default(); model.clues.len()],
        }
    }

    /// After a conflict, the cells of the constraint that ran into it.
    pub(super) fn conflict_cells(&self) -> &'a [Cell] {
        self.conflict_cells
    }

    /// Empties the queues, after a conflict.
    pub(super) fn clear(&mut self) {
        self.houses.clear();
        self.clues.clear();
        self.matchings.clear();
        self.fish = DigitSet::EMPTY;
    }

    /// Propagates until nothing changes, or a constraint fails.
    pub(super) fn run(
        &mut self,
        grid: &mut Grid<W>,
        cache: &mut PropagationCache,
        at_root: bool,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        let model = self.model;
        let use_matchings = model.grid_digits.len() >= MATCHING_DIGITS || (self.hard && at_root);
        // Fish pay only with pairs, through which an elimination of one digit leads to eliminations of
        // others.
        let use_fish = self.hard && model.has_pairs && model.is_latin;
        loop {
            while let Some((cell, lost)) = grid.next_change() {
                monitor.spend(1 + model.watchers[cell.index()].pairs.len())?;
                self.propagate_cell(grid, cell, lost)?;
            }
            if let Some((index, lost)) = self.houses.next() {
                let house = &model.houses[index];
                self.conflict_cells = &house.cells;
                monitor.spend(W)?;
                if use_matchings {
                    self.matchings.add(index, lost);
                }
                if model.is_full(house) {
                    let lost = lost & model.grid_digits;
                    // On a small grid, more than three places hardly ever have a peer in common.
                    let is_small = model.grid_digits.len() < MATCHING_DIGITS;
                    let confined = if is_small { grid.with_few_places(house, lost) } else { lost };
                    grid.require(house, confined)?;
                    if model.has_pairs {
                        confined.iter().try_for_each(|digit| pairs::point(model, grid, house, digit))?;
                    }
                } else {
                    // With only as many digits left as cells, it is as good as full.
                    let Occurrences { once, fixed, .. } = grid.occurrences(&house.cells);
                    ensure(once.len() >= house.cells.len())?;
                    if once.len() == house.cells.len() {
                        grid.require(house, once - fixed)?;
                    }
                }
            } else if let Some((index, _)) = self.clues.next() {
                let (group, clue) = &model.clues[index];
                let cells = &group.cells[..];
                self.conflict_cells = cells;
                monitor.spend(1 + cells.len())?;
                let required =
                    cache.narrow(index, cells, grid, |grid| self.apply(index, clue, cells, grid, monitor))?;
                grid.require(group, required)?;
            } else if use_matchings && let Some((index, _)) = self.matchings.next() {
                self.conflict_cells = &model.houses[index].cells;
                monitor.spend(self.conflict_cells.len() * 2)?;
                matching::propagate(self.conflict_cells, grid)?;
            } else if use_fish && let Some(digit) = self.fish.first() {
                self.fish = self.fish.without(digit);
                monitor.spend(model.grid_digits.len() * 2)?;
                matching::fish(model.grid_digits.len(), digit, grid)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Narrows the cells of a clue, and returns digits that they must hold.
    #[inline(never)]
    fn apply(
        &mut self,
        index: usize,
        clue: &Clue,
        cells: &'a [Cell],
        grid: &mut Grid<W>,
        monitor: &mut Monitor,
    ) -> Result<DigitSet, Halt> {
        match clue {
            Clue::Cage(cage) => return cage.propagate(cells, grid, monitor),
            Clue::Linear(linear) => linear.propagate(grid, &self.model.values, monitor)?,
            Clue::Scan(machine) => {
                // A scan's own eliminations queue it again. It is idempotent, so that run is skipped.
                if !self.scan_results[index].0.iter().copied().eq(cells.iter().map(|&cell| grid.at(cell))) {
                    self.scan(cells, machine, grid, monitor)?;
                    let (left, required) = &mut self.scan_results[index];
                    left.clone_from(&self.digits);
                    *required = (self.runs.required() & self.model.digits) - grid.occurrences(cells).fixed;
                }
                return Ok(self.scan_results[index].1);
            }
            Clue::Other(constraint, layout) => {
                monitor.spend(constraints::work(&constraint.condition))?;
                let mut digits: Vec<DigitSet> = cells.iter().map(|&cell| grid.at(cell)).collect();
                constraints::propagate(layout.as_ref().into(), constraint, &mut digits);
                cells.iter().zip(digits).try_for_each(|(&cell, kept)| grid.keep(cell, kept))?;
            }
        }
        Ok(DigitSet::EMPTY)
    }

    /// The filter of the `regular` constraint: a candidate stays if some accepted run of the machine passes
    /// through it.
    pub(super) fn scan(
        &mut self,
        cells: &'a [Cell],
        machine: &Scan,
        grid: &mut Grid<W>,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        self.conflict_cells = cells;
        self.digits.clear();
        self.digits.extend(cells.iter().map(|&cell| grid.at(cell)));
        monitor.spend(2 * self.runs.narrow(machine, &mut self.digits))?;
        cells.iter().zip(&self.digits).try_for_each(|(&cell, &kept)| grid.keep(cell, kept))
    }

    /// Removes a fixed cell's digit from its peers, makes its pairs arc consistent, and queues its houses and
    /// clues.
    #[inline]
    fn propagate_cell(&mut self, grid: &mut Grid<W>, cell: Cell, lost: DigitSet) -> Result<(), Halt> {
        let watchers = &self.model.watchers[cell.index()];
        let digits = grid.at(cell);
        if is_single(digits)
            && let Some(digit) = digits.first()
        {
            grid.strike(digit, self.model.peers[cell.index()])?;
        }
        for pair in &watchers.pairs {
            let other = pair.cells[1];
            let mut unsupported = grid.at(other);
            for digit in digits.iter() {
                unsupported -= pair.table.partners(pair.side, digit);
                if unsupported.is_empty() {
                    break;
                }
            }
            if !unsupported.is_empty() {
                self.conflict_cells = &pair.cells;
                grid.keep(other, grid.at(other) - unsupported)?;
            }
        }
        self.fish |= lost;
        watchers.houses.iter().for_each(|&house| self.houses.add(house, lost));
        watchers.clues.iter().for_each(|&clue| self.clues.add(clue, lost));
        Ok(())
    }
}
