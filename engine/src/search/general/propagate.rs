//! Follows changes through the constraints until nothing more follows, cheapest inference first.

use super::grid::{Agenda, Grid, Halt, ensure};
use super::model::{Clue, Model};
use super::recall::Recall;
use super::{is_single, matching, pairs};
use crate::layout::{Runs, Scan};
use crate::search::tally::Tally;
use crate::{Cell, DigitSet};

/// From this many digits on, matchings pay at every node. Below, they only check the root of a hard search.
const MATCHING_DIGITS: usize = 13;

pub(super) struct Propagator<'a, const W: usize> {
    model: &'a Model<W>,
    hard: bool,
    houses: Agenda,
    clues: Agenda,
    matchings: Agenda,
    /// The digits that have lost a place since their fish were last looked for.
    fish: DigitSet,
    /// The cells of the constraint that was last at work.
    culprits: &'a [Cell],
    runs: Runs,
    /// Room for the digits of a scan's cells.
    digits: Vec<DigitSet>,
    /// Per scan among the clues, the digits that it last left, and those that it then required.
    left: Vec<(Vec<DigitSet>, DigitSet)>,
}

impl<'a, const W: usize> Propagator<'a, W> {
    pub(super) fn new(model: &'a Model<W>, hard: bool) -> Self {
        Self {
            model,
            hard,
            houses: Agenda::full(model.houses.len(), model.digits),
            clues: Agenda::full(model.clues.len(), model.digits),
            matchings: Agenda::full(model.houses.len(), model.digits),
            fish: model.digits,
            culprits: &[],
            runs: Runs::default(),
            digits: Vec::new(),
            left: vec![Default::default(); model.clues.len()],
        }
    }

    /// After a conflict, the cells of the constraint that ran into it.
    pub(super) fn culprits(&self) -> &'a [Cell] {
        self.culprits
    }

    /// Forgets the work that a conflict left undone.
    pub(super) fn clear(&mut self) {
        self.houses.clear();
        self.clues.clear();
        self.matchings.clear();
        self.fish = DigitSet::EMPTY;
    }

    pub(super) fn run(
        &mut self,
        grid: &mut Grid<W>,
        recall: &mut Recall,
        at_root: bool,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        let model = self.model;
        let use_matchings = model.grid_digits.len() >= MATCHING_DIGITS || (self.hard && at_root);
        // Pairs carry what a fish removes of one digit over to the next.
        let use_fish = self.hard && model.has_pairs && model.is_latin;
        loop {
            while let Some((cell, lost)) = grid.next_change() {
                tally.spend(1 + model.watchers[cell.index()].pairs.len())?;
                self.follow_cell(grid, cell, lost)?;
            }
            if let Some((index, lost)) = self.houses.next() {
                let house = &model.houses[index];
                self.culprits = &house.cells;
                tally.spend(W)?;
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
                    ensure(grid.census(&house.cells).once.len() >= house.cells.len())?;
                }
            } else if let Some((index, _)) = self.clues.next() {
                let (group, clue) = &model.clues[index];
                let cells = &group.cells[..];
                self.culprits = cells;
                tally.spend(1 + cells.len())?;
                let required =
                    recall.narrow(index, cells, grid, |grid| self.apply(index, clue, cells, grid, tally))?;
                grid.require(group, required)?;
            } else if use_matchings && let Some((index, _)) = self.matchings.next() {
                self.culprits = &model.houses[index].cells;
                tally.spend(self.culprits.len() * 2)?;
                matching::propagate(self.culprits, grid)?;
            } else if use_fish && let Some(digit) = self.fish.first() {
                self.fish = self.fish.without(digit);
                tally.spend(model.grid_digits.len() * 2)?;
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
        tally: &mut Tally,
    ) -> Result<DigitSet, Halt> {
        match clue {
            Clue::Cage(cage) => return cage.propagate(cells, grid, tally),
            Clue::Linear(linear) => linear.propagate(grid, &self.model.values, tally)?,
            Clue::Scan(machine) => {
                // What a scan leaves wakes it again, and it has nothing to add.
                if !self.left[index].0.iter().copied().eq(cells.iter().map(|&cell| grid.at(cell))) {
                    self.scan(cells, machine, grid, tally)?;
                    let (left, required) = &mut self.left[index];
                    left.clone_from(&self.digits);
                    *required = (self.runs.required() & self.model.digits) - grid.census(cells).fixed;
                }
                return Ok(self.left[index].1);
            }
            Clue::Connected(connection) => {
                let digits: Vec<DigitSet> = cells.iter().map(|&cell| grid.at(cell)).collect();
                let mut kept = cells.iter().zip(connection.support(&digits));
                kept.try_for_each(|(&cell, kept)| grid.keep(cell, kept))?;
            }
        }
        Ok(DigitSet::EMPTY)
    }

    /// A candidate stays if some accepted run of the machine passes through it.
    pub(super) fn scan(
        &mut self,
        cells: &'a [Cell],
        machine: &Scan,
        grid: &mut Grid<W>,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        self.culprits = cells;
        self.digits.clear();
        self.digits.extend(cells.iter().map(|&cell| grid.at(cell)));
        tally.spend(2 * self.runs.narrow(machine, &mut self.digits))?;
        cells.iter().zip(&self.digits).try_for_each(|(&cell, &kept)| grid.keep(cell, kept))
    }

    #[inline]
    fn follow_cell(&mut self, grid: &mut Grid<W>, cell: Cell, lost: DigitSet) -> Result<(), Halt> {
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
                self.culprits = &pair.cells;
                grid.keep(other, grid.at(other) - unsupported)?;
            }
        }
        self.fish |= lost;
        watchers.houses.iter().for_each(|&house| self.houses.add(house, lost));
        watchers.clues.iter().for_each(|&clue| self.clues.add(clue, lost));
        Ok(())
    }
}
