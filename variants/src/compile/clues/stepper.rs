//! Runs the expressions of a kind's scan along a clue's cells.
//!
//! An expression gives the same at every cell where the variables that it mentions are the same. So each
//! step is worked out once for all such cells, and each scan once for all such clues.

use std::cell::RefCell;
use std::sync::Arc;

use coverset_engine::model::{MAX_SCAN_STATES, Scan};
use coverset_engine::{Candidate, Cell, Digit};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::instance::{Frame, Instance, OF_DIGIT};
use super::memo::Recipe;
use crate::document::{KIND_VARIABLES, ScanRule};
use crate::expression::Expression;
use crate::fault::{At, Result};

/// The values of a scan's variables, and what it has read of the layers of the cell at hand.
type State = (SmallVec<[i64; 6]>, SmallVec<[Candidate; 4]>);
/// A state by its place in [`Stepper::states`].
type StateId = u32;
/// Cells that an expression cannot tell apart, by the place of the first.
type Likeness = u32;

pub(super) struct Stepper<'a> {
    instance: &'a Instance<'a>,
    rule: &'a ScanRule,
    at: At,
    frame: Frame<'a>,
    /// For each cell of the clue the layers that the rule mentions, and last the cell. Each has the cell's place.
    sequence: Vec<(usize, Cell)>,
    states: IndexSet<State, FxBuildHasher>,
    /// Per cell, its likeness for `step` and for `keep`, unless they have free names.
    likenesses: Vec<[Option<Likeness>; 2]>,
    /// The state that comes next, and whether a state is kept.
    steps: Latest<StateId>,
    keeps: Latest<bool>,
    /// Per state, whether some step has kept it.
    is_kept: Vec<bool>,
    /// The cell that the frame is at.
    place: Option<usize>,
}

impl<'a> Stepper<'a> {
    pub fn new(instance: &'a Instance<'a>, rule: &'a ScanRule, round: i64, at: At) -> Result<Self> {
        let mut frame = instance.frame();
        frame.set("k", round);
        let starts = rule.start.iter().enumerate();
        let start = starts
            .map(|(index, (_, start))| frame.value(start, at.key("start").member(index)))
            .try_collect()?;
        rule.start.iter().for_each(|(name, _)| frame.add_state(name));
        let mut sequence = Vec::new();
        for index in 0..instance.span.cells.len() {
            frame.go_to(index);
            sequence.extend(
                frame.reads(rule.step.iter().chain(&rule.keep)).into_iter().map(|cell| (index, cell)),
            );
        }
        let mut of_digit = KIND_VARIABLES.iter().positions(|name| OF_DIGIT.contains(name));
        let keep_reads_digit =
            rule.keep.as_ref().is_some_and(|keep| of_digit.any(|place| keep.mentions(place)));
        let width = instance.board().width();
        Ok(Self {
            instance,
            rule,
            at,
            frame,
            sequence,
            states: IndexSet::from_iter([(start, SmallVec::new())]),
            likenesses: Vec::new(),
            steps: Latest::new(width),
            keeps: Latest::new(if keep_reads_digit { width } else { 1 }),
            is_kept: Vec::new(),
            place: None,
        })
    }

    /// The variables that the scan reads, and the scan.
    pub fn scan(mut self) -> Result<(Vec<Cell>, Arc<Scan>)> {
        let (instance, rule) = (self.instance, self.rule);
        let cells = self.sequence.iter().map(|&(_, cell)| cell).collect_vec();
        let assignments = self.assignments(rule.step.iter().chain(&rule.keep).chain(&rule.accept));
        let known = assignments.map(|assignments| [&self.states[0].0[..], &assignments.concat()].concat());
        let recipe = known.map(|known| Recipe::new(rule, known, instance.board(), &cells));
        let scans = &instance.compiler.ledger.scans;
        if let Some(known) = recipe.as_ref().and_then(|recipe| scans.get(recipe)) {
            return Ok((cells, known));
        }
        let [steps, keeps] =
            [&rule.step[..], rule.keep.as_slice()].map(|rules| self.assignments(rules.iter()));
        let likeness = |assignments: &Option<Vec<_>>, index: usize| {
            let assignments = assignments.as_ref()?;
            assignments.iter().position(|other| *other == assignments[index]).map(|first| first as Likeness)
        };
        self.likenesses = (0..instance.span.cells.len())
            .map(|index| [&steps, &keeps].map(|all| likeness(all, index)))
            .collect();
        let this = RefCell::new(self);
        let step = |place, &state: &StateId, digit| this.borrow_mut().step(place, state, digit);
        let scan =
            instance.constraint_builder().scan(&cells, 0, step, |&state| this.borrow_mut().accepts(state))?;
        let scan = Arc::new(scan.with_alternatives(Some(this.borrow().alternatives())));
        scans.keep(recipe, &scan);
        Ok((cells, scan))
    }

    /// How many things a reader keeps in mind: each running number, and each kept combination of the other states.
    /// A running number is a state that takes its value from the digit or from another running number.
    fn alternatives(&self) -> usize {
        let (steps, first) = (&self.rule.step, self.instance.values().len());
        let mut running = KIND_VARIABLES.iter().positions(|name| OF_DIGIT.contains(name)).collect_vec();
        let mut control = (0..steps.len()).collect_vec();
        while let Some(place) =
            control.iter().position(|&own| !steps[own].is_set() && steps[own].carries(&running))
        {
            running.push(first + control.remove(place));
        }
        let kept = self.states.iter().zip(&self.is_kept).filter(|(_, is_kept)| **is_kept);
        let combinations: FxHashSet<SmallVec<[i64; 6]>> =
            kept.map(|((values, _), _)| control.iter().map(|&own| values[own]).collect()).collect();
        combinations.len().max(1) + steps.len() - control.len()
    }

    /// Per cell, all that `rules` know beside the state and the digit, and the table that the digit is read in.
    /// `None` if they have free names or the scan reads layers.
    fn assignments<'e>(
        &mut self,
        rules: impl Iterator<Item = &'e Expression> + Clone,
    ) -> Option<Vec<Vec<i64>>> {
        let (mentioned, length) = (self.frame.mentioned(rules.clone()), self.instance.span.cells.len());
        let is_plain = self.sequence.len() == length
            && !self.instance.has_assigned_worths()
            && rules.flat_map(Expression::free_names).next().is_none();
        let assignment = |index| {
            self.frame.go_to(index);
            let mut known = self.frame.values_at(&mentioned);
            known.push(self.instance.board().table_of(self.instance.span.cells[index]) as i64);
            known
        };
        is_plain.then(|| (0..length).map(assignment).collect())
    }

    fn step(&mut self, place: usize, state: StateId, digit: Digit) -> Result<Option<StateId>> {
        let (index, cell) = self.sequence[place];
        self.instance.spend(8)?;
        if cell != self.instance.span.cells[index] {
            let mut next = self.states[state as usize].clone();
            next.1.push(cell.with(digit));
            return Ok(Some(self.states.insert_full(next).0 as StateId));
        }
        let [for_step, for_keep] = self.likenesses[index];
        let (known, state_count) = (self.steps.get(for_step, state, digit), self.states.len());
        let next = known.map_or_else(|| self.next_state(index, state, digit), Ok)?;
        let verdict = self.keeps.get(for_keep, next, digit);
        if let Some((next, is_kept)) = known.zip(verdict) {
            return Ok(is_kept.then_some(next));
        }
        let is_kept = match (&self.rule.keep, verdict) {
            (None, _) => true,
            (_, Some(is_kept)) => is_kept,
            (Some(keep), None) => {
                self.read(index, state, digit);
                self.frame.set_states(&self.states[next as usize].0);
                self.frame.value_at(keep, || self.at.key("keep"))? != 0
            }
        };
        if is_kept {
            self.is_kept.resize(self.states.len(), false);
            self.is_kept[next as usize] = true;
        }
        // No other limit counts the states that are not kept.
        if !is_kept && state_count > MAX_SCAN_STATES {
            self.states.truncate(state_count);
        } else {
            self.steps.set(for_step, state, digit, next);
            self.keeps.set(for_keep, next, digit, is_kept);
        }
        Ok(is_kept.then_some(next))
    }

    /// Gives the frame the cell at `index`, its `digit`, and what `state` has read of its layers.
    fn read(&mut self, index: usize, state: StateId, digit: Digit) {
        let mut read = self.states[state as usize].1.clone();
        read.push(self.instance.span.cells[index].with(digit));
        if self.place.replace(index) != Some(index) {
            self.frame.go_to(index);
        }
        self.frame.read(&read);
    }

    fn next_state(&mut self, index: usize, state: StateId, digit: Digit) -> Result<StateId> {
        self.read(index, state, digit);
        self.frame.set_states(&self.states[state as usize].0);
        let mut next = SmallVec::new();
        for (index, step) in self.rule.step.iter().enumerate() {
            next.push(self.frame.value_at(step, || self.at.key("step").member(index))?);
        }
        Ok(self.states.insert_full((next, SmallVec::new())).0 as StateId)
    }

    fn accepts(&mut self, state: StateId) -> Result<bool> {
        self.frame.set_states(&self.states[state as usize].0);
        Ok(self.frame.value_or(self.rule.accept.as_ref(), 1, self.at.key("accept"))? != 0)
    }
}

/// Per state and digit, the result that was last worked out, with the likeness of the cell.
struct Latest<T> {
    /// The digits, or 1 if they make no difference.
    width: usize,
    /// Per state, where its results begin, if it has any.
    rows: Vec<Option<u32>>,
    results: Vec<Option<(Likeness, T)>>,
}

impl<T: Copy> Latest<T> {
    fn new(width: usize) -> Self {
        Self { width, rows: Vec::new(), results: Vec::new() }
    }

    fn get(&self, likeness: Option<Likeness>, state: StateId, digit: Digit) -> Option<T> {
        let row = (*self.rows.get(state as usize)?)? as usize;
        let (known, result) = self.results[row + digit.index().min(self.width - 1)]?;
        (Some(known) == likeness).then_some(result)
    }

    fn set(&mut self, likeness: Option<Likeness>, state: StateId, digit: Digit, result: T) {
        let Some(likeness) = likeness else { return };
        self.rows.resize(self.rows.len().max(state as usize + 1), None);
        let row = *self.rows[state as usize].get_or_insert(self.results.len() as u32) as usize;
        self.results.resize(self.results.len().max(row + self.width), None);
        self.results[row + digit.index().min(self.width - 1)] = Some((likeness, result));
    }
}
