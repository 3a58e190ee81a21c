//! The state that outlives a restart: the branching heuristic, the restart schedule and the nogoods.
//!
//! Branching is conflict-directed, as in dom/wdeg, with activities that decay as in VSIDS. Restarts are
//! geometric. The nogoods are those of Lecoutre et al., "Nogood recording from restarts", kept as whole
//! branches.

use super::grid::{Grid, Halt};
use super::is_single;
use super::model::{Model, Watchers};
use crate::model::MAX_DIGITS;
use crate::{Candidate, Cell, DigitSet};

/// One step of a branch.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// The cell is assumed to hold one of these digits.
    Guess(Cell, DigitSet),
    /// Every solution with one of these digits there and the guesses before it has been counted.
    Finished(Cell, DigitSet),
}

/// Each restart multiplies the restart limit by this.
const RESTART_LIMIT_GROWTH: f64 = 1.15;
const BASE_RESTART_LIMIT_GROWTH: f64 = 1.003;
/// Saved values can trap the search near a grid that has no completion, so they are cleared this often.
const RESTARTS_BETWEEN_RESETS: usize = 4;
/// The conflicts after which the first phase of [`History::choose`] begins. Each phase ends at `PHASE_GROWTH`
/// times its start.
const FIRST_PHASE: u64 = 10_000;
const PHASE_GROWTH: u64 = 16;
/// A *bilocal* is a digit with two places in a full house. Looking for one to branch on pays only once
/// activities reflect some conflicts.
const CONFLICTS_BEFORE_BILOCALS: u64 = 50;
/// The weight of each place's activity in a bilocal's score. It is low, as refuting a guess there removes
/// only one candidate.
const BILOCAL_WEIGHT: f32 = 0.45;
/// The weight of a choice between classes of digits, which tends to decide more than one between digits.
const CLASS_WEIGHT: f32 = 3.0;
/// The fraction of the increment that a conflict adds to the activity of the cell last branched on.
const LAST_CHOICE_SHARE: f32 = 0.5;
/// Per number of candidates, the factor that turns a cell's activity into its branching score.
const DOMAIN_WEIGHTS: [f32; MAX_DIGITS + 1] = {
    let (mut weights, mut count) = ([0.0; MAX_DIGITS + 1], 2);
    while count <= MAX_DIGITS {
        weights[count] = 1.0 / (count as f32 - 0.5);
        count += 1;
    }
    weights
};
const INCREMENT_GROWTH: f32 = 1.0001;
/// Activities are rescaled when the increment passes this, and never fall below its reciprocal.
const ACTIVITY_RANGE: f32 = 1e12;

pub(super) struct History {
    conflicts: u64,
    /// Conflicts since the last solution or restart.
    conflicts_since_restart: u64,
    /// The run ends when `conflicts_since_restart` reaches this.
    restart_limit: f64,
    /// What a solution resets `restart_limit` to. It grows slowly, which bounds the number of nogoods.
    base_restart_limit: f64,
    /// Per cell, how much it has been involved in recent conflicts.
    activity: Vec<f32>,
    /// What a conflict adds to `activity`. It grows, which has the effect of decaying the older activity.
    increment: f32,
    /// Per cell, the digit to try first. It is that of the last solution, since solutions cluster. Until
    /// there is one, it is the digit that the cell last held (phase saving).
    saved_values: Vec<DigitSet>,
    has_solution: bool,
    /// The branch on which each earlier run ended. Each finished choice in it forms a nogood with the guesses
    /// before it.
    nogoods: Vec<Vec<Choice>>,
}

impl History {
    /// `restart_limit` conflicts in a row end the first run.
    pub(super) fn new<const W: usize>(model: &Model<W>, restart_limit: f64) -> Self {
        // Initially, each constraint divides one unit of activity among its cells.
        let activity = |watchers: &Watchers| {
            let shares = watchers.clues.iter().map(|&clue| (model.clues[clue].0.cells.len() as f32).recip());
            1.0 + watchers.pairs.len() as f32 / 2.0 + shares.sum::<f32>()
        };
        Self {
            conflicts: 0,
            conflicts_since_restart: 0,
            restart_limit,
            base_restart_limit: restart_limit,
            activity: model.watchers.iter().map(activity).collect(),
            increment: 1.0,
            saved_values: vec![DigitSet::EMPTY; model.watchers.len()],
            has_solution: false,
            nogoods: Vec::new(),
        }
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn activity(&self) -> &[f32] {
        &self.activity
    }

    pub(super) fn record_solution(&mut self, candidates: &[DigitSet]) {
        self.saved_values.copy_from_slice(candidates);
        self.has_solution = true;
        (self.conflicts_since_restart, self.restart_limit) = (0, self.base_restart_limit);
    }

    /// Records a conflict in the constraint on `conflict_cells`, which followed the `last` choice.
    pub(super) fn record_conflict(
        &mut self,
        conflict_cells: &[Cell],
        last: Option<&Choice>,
        candidates: &[DigitSet],
    ) {
        self.conflicts += 1;
        self.conflicts_since_restart += 1;
        let share = self.increment / (conflict_cells.len() as f32).sqrt();
        conflict_cells.iter().for_each(|cell| self.activity[cell.index()] += share);
        if let Some(Choice::Guess(chosen, _) | Choice::Finished(chosen, _)) = last {
            self.activity[chosen.index()] += LAST_CHOICE_SHARE * self.increment;
        }
        self.increment *= INCREMENT_GROWTH;
        if self.increment > ACTIVITY_RANGE {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = (*activity / self.increment).max(ACTIVITY_RANGE.recip()));
            self.increment = 1.0;
        }
        if !self.has_solution {
            for (saved, &digits) in self.saved_values.iter_mut().zip(candidates) {
                *saved = if is_single(digits) { digits } else { *saved };
            }
        }
    }

    /// The next guess: the open cell with the most activity per candidate or class, or a bilocal that scores higher.
    /// With pairs, a few cells with many candidates may decide everything, so every other phase of a long
    /// search ignores domain sizes and saved values.
    pub(super) fn choose<const W: usize>(&self, grid: &Grid<W>, model: &Model<W>) -> Option<Choice> {
        if model.helpers.is_empty() {
            return self.choose_among(grid.candidates(), grid, model);
        }
        // Helpers come last, so that one way to fill them is enough.
        let mut others = grid.candidates().to_vec();
        model.helpers.iter().for_each(|helper| others[helper.index()] = DigitSet::EMPTY);
        self.choose_among(&others, grid, model).or_else(|| self.choose_among(grid.candidates(), grid, model))
    }

    fn choose_among<const W: usize>(
        &self,
        candidates: &[DigitSet],
        grid: &Grid<W>,
        model: &Model<W>,
    ) -> Option<Choice> {
        let has_pairs = model.has_pairs;
        let phase = (self.conflicts / FIRST_PHASE).checked_ilog(PHASE_GROWTH);
        let (mut best, ignores_domain_size) =
            ((0.0, 0), has_pairs && phase.is_some_and(|phase| phase % 2 == 0));
        for (index, (&digits, activity)) in candidates.iter().zip(&self.activity).enumerate() {
            let score = activity
                * DOMAIN_WEIGHTS[if ignores_domain_size { digits.len().min(2) } else { digits.len() }];
            if score > best.0 {
                best = (score, index);
            }
        }
        let mut class = None;
        for &(cell, ref classes) in &model.classes {
            let digits = candidates[cell.index()];
            let count = classes.iter().filter(|&&class| !(class & digits).is_empty()).count();
            let score = self.activity[cell.index()] * DOMAIN_WEIGHTS[count] * CLASS_WEIGHT;
            if score > best.0 {
                (best, class) = ((score, cell.index()), Some(classes));
            }
        }
        let (score, index) = best;
        if self.conflicts >= CONFLICTS_BEFORE_BILOCALS
            && score > 0.0
            && let Some((_, guess)) = self.best_bilocal(grid, model).filter(|&(activity, _)| activity > score)
            && !candidates[guess.cell.index()].is_empty()
        {
            return Some(Choice::Guess(guess.cell, DigitSet::of(guess.digit)));
        }
        let digit = (candidates[index] & self.saved_values[index])
            .first()
            .filter(|_| !ignores_domain_size)
            .or(candidates[index].first())?;
        let class = class.and_then(|classes| classes.iter().find(|class| class.contains(digit)));
        (score > 0.0).then(|| Choice::Guess(Cell::new(index), class.copied().unwrap_or(DigitSet::of(digit))))
    }

    /// The bilocal whose places have the most activity: its branching score, and its first place.
    fn best_bilocal<const W: usize>(&self, grid: &Grid<W>, model: &Model<W>) -> Option<(f32, Candidate)> {
        let mut best: Option<(f32, Candidate)> = None;
        for house in model.houses.iter().filter(|house| model.is_full(house)) {
            let occurrences = grid.occurrences(&house.cells);
            for digit in (occurrences.twice - occurrences.thrice).iter() {
                let places = grid.places(house, digit);
                let score =
                    BILOCAL_WEIGHT * places.iter().map(|cell| self.activity[cell.index()]).sum::<f32>();
                if best.is_none_or(|(most, _)| score > most) {
                    best = places.iter().next().map(|cell| (score, cell.with(digit)));
                }
            }
        }
        best
    }

    pub(super) fn wants_restart(&self) -> bool {
        self.conflicts_since_restart >= self.restart_limit as u64
    }

    /// Records the branch on which a run ended as nogoods, and raises the restart limit.
    pub(super) fn restart(&mut self, branch: Vec<Choice>) {
        self.nogoods.push(branch);
        self.conflicts_since_restart = 0;
        self.restart_limit *= RESTART_LIMIT_GROWTH;
        self.base_restart_limit *= BASE_RESTART_LIMIT_GROWTH;
        if self.nogoods.len().is_multiple_of(RESTARTS_BETWEEN_RESETS) && !self.has_solution {
            self.saved_values.fill(DigitSet::EMPTY);
        }
    }

    /// Removes the candidates that would lead back into a finished subtree.
    pub(super) fn propagate_nogoods<const W: usize>(&self, grid: &mut Grid<W>) -> Result<(), Halt> {
        for branch in &self.nogoods {
            for &choice in branch {
                match choice {
                    Choice::Guess(cell, digits) if (grid.at(cell) - digits).is_empty() => {}
                    Choice::Guess(..) => break,
                    Choice::Finished(cell, digits) => grid.keep(cell, grid.at(cell) - digits)?,
                }
            }
        }
        Ok(())
    }
}
