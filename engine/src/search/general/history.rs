//! What the search remembers across restarts: where it failed, and which subtrees it has finished.

use super::grid::{Grid, Halt};
use super::is_single;
use super::model::{Model, Watchers};
use crate::layout::MAX_DIGITS;
use crate::{Candidate, Cell, DigitSet};

/// One step of a branch.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// The candidate is assumed.
    Guess(Candidate),
    /// Every solution with this candidate and the guesses before it has been counted.
    Finished(Candidate),
}

/// Each restart multiplies the patience by this.
const PATIENCE_GROWTH: f64 = 1.15;
const LEAST_PATIENCE_GROWTH: f64 = 1.003;
/// Favourite digits can trap the search near a grid that has no completion, so they are dropped this often.
const RUNS_PER_FRESH_START: usize = 4;
/// The conflicts after which the first era begins. Each ends at this many times its start.
const FIRST_ERA: u64 = 10_000;
const ERA_GROWTH: u64 = 16;
/// Looking for a digit's two places pays only once there is heat to go by.
const CONFLICTS_BEFORE_PLACES: u64 = 50;
/// What the heat of each of those counts for. A wrong guess there strikes only one candidate.
const PLACE_WEIGHT: f32 = 0.45;
/// The part of a conflict's heat that goes to the cell of the choice before it.
const CHOICE_SHARE: f32 = 0.5;
/// Per number of candidates, what a cell's heat counts for.
const WEIGHTS: [f32; MAX_DIGITS + 1] = {
    let (mut weights, mut count) = ([0.0; MAX_DIGITS + 1], 2);
    while count <= MAX_DIGITS {
        weights[count] = 1.0 / (count as f32 - 0.5);
        count += 1;
    }
    weights
};
const HEAT_GROWTH: f32 = 1.0001;
/// Heat is scaled down when its increment passes this, and never falls to zero.
const HEAT_RANGE: f32 = 1e12;

pub(super) struct History {
    conflicts: u64,
    /// Conflicts since the last solution or restart.
    drought: u64,
    /// How long a drought may last.
    patience: f64,
    /// The same after a solution. It grows slowly, which bounds the number of closed branches.
    least_patience: f64,
    /// Per cell, its share in conflicts.
    heat: Vec<f32>,
    /// What a conflict adds to `heat`. It grows, so that old conflicts fade.
    increment: f32,
    /// Per cell, the digit to try first: that of the last solution, since solutions cluster, or until
    /// there is one the digit last held, which keeps the parts of a grid that worked.
    favourites: Vec<DigitSet>,
    has_solution: bool,
    /// The branch on which each earlier run ended.
    closed: Vec<Vec<Choice>>,
}

impl History {
    /// `patience` conflicts in a row end the first run.
    pub(super) fn new<const W: usize>(model: &Model<W>, patience: f64) -> Self {
        // Before any conflict, each constraint shares one unit of heat among its cells.
        let heat = |watchers: &Watchers| {
            let shares = watchers.clues.iter().map(|&clue| (model.clues[clue].0.cells.len() as f32).recip());
            1.0 + watchers.pairs.len() as f32 / 2.0 + shares.sum::<f32>()
        };
        Self {
            conflicts: 0,
            drought: 0,
            patience,
            least_patience: patience,
            heat: model.watchers.iter().map(heat).collect(),
            increment: 1.0,
            favourites: vec![DigitSet::EMPTY; model.watchers.len()],
            has_solution: false,
            closed: Vec::new(),
        }
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn heat(&self) -> &[f32] {
        &self.heat
    }

    pub(super) fn note_solution(&mut self, candidates: &[DigitSet]) {
        self.favourites.copy_from_slice(candidates);
        self.has_solution = true;
        (self.drought, self.patience) = (0, self.least_patience);
    }

    /// Notes a conflict in a constraint on `culprits`, which came of the `last` choice.
    pub(super) fn note_conflict(
        &mut self,
        culprits: &[Cell],
        last: Option<&Choice>,
        candidates: &[DigitSet],
    ) {
        self.conflicts += 1;
        self.drought += 1;
        let share = self.increment / (culprits.len() as f32).sqrt();
        culprits.iter().for_each(|cell| self.heat[cell.index()] += share);
        if let Some(Choice::Guess(chosen) | Choice::Finished(chosen)) = last {
            self.heat[chosen.cell.index()] += CHOICE_SHARE * self.increment;
        }
        self.increment *= HEAT_GROWTH;
        if self.increment > HEAT_RANGE {
            self.heat.iter_mut().for_each(|heat| *heat = (*heat / self.increment).max(HEAT_RANGE.recip()));
            self.increment = 1.0;
        }
        if !self.has_solution {
            for (favourite, &digits) in self.favourites.iter_mut().zip(candidates) {
                *favourite = if is_single(digits) { digits } else { *favourite };
            }
        }
    }

    /// The next guess, in the open cell with the most heat per candidate. With pairs a few wide cells
    /// may decide everything, so a long search then spends every other era going by heat alone.
    pub(super) fn choose<const W: usize>(&self, grid: &Grid<W>, model: &Model<W>) -> Option<Candidate> {
        let (candidates, has_pairs) = (grid.candidates(), model.has_pairs);
        let era = (self.conflicts / FIRST_ERA).checked_ilog(ERA_GROWTH);
        let (mut best, is_roaming) = ((0.0, 0), has_pairs && era.is_some_and(|era| era % 2 == 0));
        for (index, (&digits, heat)) in candidates.iter().zip(&self.heat).enumerate() {
            let score = heat * WEIGHTS[if is_roaming { digits.len().min(2) } else { digits.len() }];
            if score > best.0 {
                best = (score, index);
            }
        }
        let (score, index) = best;
        if self.conflicts >= CONFLICTS_BEFORE_PLACES
            && score > 0.0
            && let Some((_, guess)) =
                self.hottest_of_two_places(grid, model).filter(|&(heat, _)| heat > score)
        {
            return Some(guess);
        }
        let digit = (candidates[index] & self.favourites[index])
            .first()
            .filter(|_| !is_roaming)
            .or(candidates[index].first())?;
        (score > 0.0).then(|| Cell::new(index).with(digit))
    }

    /// A place of a digit that has just two in a full house, with a score to hold against a cell's.
    fn hottest_of_two_places<const W: usize>(
        &self,
        grid: &Grid<W>,
        model: &Model<W>,
    ) -> Option<(f32, Candidate)> {
        let mut best: Option<(f32, Candidate)> = None;
        for house in model.houses.iter().filter(|house| model.is_full(house)) {
            let census = grid.census(&house.cells);
            for digit in (census.twice - census.thrice).iter() {
                let places = grid.places(house, digit);
                let score = PLACE_WEIGHT * places.iter().map(|cell| self.heat[cell.index()]).sum::<f32>();
                if best.is_none_or(|(most, _)| score > most) {
                    best = places.iter().next().map(|cell| (score, cell.with(digit)));
                }
            }
        }
        best
    }

    pub(super) fn wants_restart(&self) -> bool {
        self.drought >= self.patience as u64
    }

    /// Notes the branch on which a run ended, and prepares the next run.
    pub(super) fn close(&mut self, branch: Vec<Choice>) {
        self.closed.push(branch);
        self.drought = 0;
        self.patience *= PATIENCE_GROWTH;
        self.least_patience *= LEAST_PATIENCE_GROWTH;
        if self.closed.len().is_multiple_of(RUNS_PER_FRESH_START) && !self.has_solution {
            self.favourites.fill(DigitSet::EMPTY);
        }
    }

    /// Removes the candidates that would lead back into a finished subtree.
    pub(super) fn skip_finished<const W: usize>(&self, grid: &mut Grid<W>) -> Result<(), Halt> {
        for branch in &self.closed {
            for &choice in branch {
                match choice {
                    Choice::Guess(guess) if grid.at(guess.cell) == DigitSet::of(guess.digit) => {}
                    Choice::Guess(_) => break,
                    Choice::Finished(candidate) => grid.remove(candidate)?,
                }
            }
        }
        Ok(())
    }
}
