//! Following a supposition through singles and constraints, remembering why each thing happened.
//!
//! A net draws nothing that the checker's enumeration would not draw from the same premises, so the
//! premises behind a contradiction are its proof.

use std::collections::VecDeque;

use coverset_engine::graph::Numbering;
use coverset_engine::layout::Constraint;
use coverset_engine::{Premises, fillings};
use fixedbitset::FixedBitSet;

use super::supports::Supports;
use crate::propagation::{Incidence, State};
use crate::technique::*;

/// A truth or a constraint, by its place in the net's premises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Premise {
    Truth(usize),
    Constraint(usize),
}

/// Why a candidate was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It is true by supposition.
    Supposed,
    /// It is the last of a truth and so true, or a constraint has no use for it and so it is false.
    Premise(Premise),
    /// It is false because this candidate is true.
    ExcludedBy(Candidate),
}

/// A position under suppositions, which can be taken back.
pub(crate) struct Net<'a> {
    pub position: &'a Position,
    pub premises: Premises,
    /// Per truth, its open candidates.
    pub members: Vec<Vec<Candidate>>,
    /// What is not false. Candidates are numbered by their index on the board.
    pub state: State,
    /// Each decided candidate, in order.
    pub trail: Vec<(Candidate, Cause)>,
    truth_index: Incidence,
    constraints_of: Vec<Vec<u32>>,
    /// What is not false again, by cell, which is how constraints and peers read it.
    digits: Vec<DigitSet>,
    /// Per candidate, its place in the trail.
    times: Vec<u32>,
    /// Premises that force something even before anything is supposed.
    due_at_start: Vec<Premise>,
    due_truths: VecDeque<u32>,
    due_constraints: VecDeque<u32>,
    is_due: FixedBitSet,
    broken: Option<Premise>,
    supports: Vec<Supports>,
    /// Scratch for one constraint's digits.
    kept: Vec<DigitSet>,
}

const UNDECIDED: u32 = u32::MAX;

impl<'a> Net<'a> {
    /// A net that may use every open truth and constraint.
    pub fn unrestricted(position: &'a Position) -> Self {
        let truths = Numbering::new(position).truths(position).into_iter().map(|truth| truth.set).collect();
        let is_open = |constraint: &Constraint| constraint.cells.iter().any(|&cell| position.is_open(cell));
        let constraints =
            position.constraints().filter(|(_, constraint)| is_open(constraint)).map(|(id, _)| id).collect();
        Self::new(position, Premises { truths, constraints })
    }

    /// A net that may use `premises`, whose truths no filled cell satisfies.
    pub fn new(position: &'a Position, premises: Premises) -> Self {
        let board = position.board();
        let members = premises.truths.iter().map(|set| position.live(set).collect_vec()).collect_vec();
        let numbered = members.iter().map(|members| members.iter().map(|&member| board.index_of(member)));
        let truth_index = Incidence::new(board.candidate_count(), numbered);
        let mut constraints_of = vec![Vec::new(); board.variable_count()];
        let mut due_at_start =
            members.iter().positions(|members| members.len() <= 1).map(Premise::Truth).collect_vec();
        for (index, &id) in premises.constraints.iter().enumerate() {
            let constraint = position.constraint(id);
            constraint.cells.iter().for_each(|cell| constraints_of[cell.index()].push(index as u32));
            let digits = fillings::digits_of(position, constraint);
            if fillings::support(position.layout(), constraint, &digits) != digits {
                due_at_start.push(Premise::Constraint(index));
            }
        }
        Self {
            position,
            state: State::whole(&truth_index),
            members,
            trail: Vec::new(),
            truth_index,
            constraints_of,
            digits: position.all_candidates().to_vec(),
            times: vec![UNDECIDED; board.candidate_count()],
            due_at_start,
            due_truths: VecDeque::new(),
            due_constraints: VecDeque::new(),
            is_due: FixedBitSet::with_capacity(premises.constraints.len()),
            broken: None,
            supports: premises.constraints.iter().map(|_| Supports::default()).collect(),
            kept: Vec::new(),
            premises,
        }
    }

    /// Whether `candidate` has not been found false.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits[candidate.cell.index()].contains(candidate.digit)
    }

    /// The place of `candidate` in the trail, if it is decided.
    #[inline]
    pub fn time(&self, candidate: Candidate) -> Option<usize> {
        Some(self.times[self.position.board().index_of(candidate)])
            .filter(|&time| time != UNDECIDED)
            .map(|time| time as usize)
    }

    /// The truths that contain `candidate`.
    pub fn truths_of(&self, candidate: Candidate) -> &[usize] {
        self.truth_index.sets_of(self.position.board().index_of(candidate))
    }

    /// Supposes an undecided candidate and draws the consequences, nearest first, singles before
    /// constraints. Returns the premise that breaks, if one does.
    pub fn suppose(&mut self, candidate: Candidate) -> Option<Premise> {
        if self.trail.is_empty() {
            self.due_at_start.clone().into_iter().for_each(|premise| self.make_due(premise));
        }
        self.make_true(candidate, Cause::Supposed);
        while self.broken.is_none() {
            if let Some(truth) = self.due_truths.pop_front() {
                self.apply_truth(truth as usize);
            } else if let Some(constraint) = self.due_constraints.pop_front() {
                self.apply_constraint(constraint as usize);
            } else {
                break;
            }
        }
        self.due_truths.clear();
        self.due_constraints.clear();
        self.is_due.clear();
        self.broken.take()
    }

    /// Takes back all but the first `length` decisions.
    pub fn rewind(&mut self, length: usize) {
        for (candidate, _) in self.trail.drain(length..) {
            let index = self.position.board().index_of(candidate);
            self.times[index] = UNDECIDED;
            if !self.digits[candidate.cell.index()].contains(candidate.digit) {
                self.digits[candidate.cell.index()] |= DigitSet::of(candidate.digit);
                self.state.restore(&self.truth_index, index);
            }
        }
    }

    fn make_due(&mut self, premise: Premise) {
        match premise {
            Premise::Truth(truth) => self.due_truths.push_back(truth as u32),
            Premise::Constraint(index) if !self.is_due.put(index) => {
                self.due_constraints.push_back(index as u32)
            }
            Premise::Constraint(_) => {}
        }
    }

    fn record(&mut self, candidate: Candidate, cause: Cause) {
        self.times[self.position.board().index_of(candidate)] = self.trail.len() as u32;
        self.trail.push((candidate, cause));
    }

    fn make_true(&mut self, candidate: Candidate, cause: Cause) {
        self.record(candidate, cause);
        let (layout, cause, digit) =
            (self.position.layout(), Cause::ExcludedBy(candidate), DigitSet::of(candidate.digit));
        self.make_false(candidate.cell, layout.board().all_digits() - digit, cause);
        layout.peers(candidate.cell).for_each(|peer| self.make_false(peer, digit, cause));
        layout.pair_exclusions(candidate).for_each(|(cell, digits)| self.make_false(cell, digits, cause));
    }

    /// Filled cells are left alone: where a pair forbids their digit, that pair breaks in its turn.
    #[inline]
    fn make_false(&mut self, cell: Cell, digits: DigitSet, cause: Cause) {
        let lost = self.digits[cell.index()] & digits;
        if lost.is_empty() || !self.position.is_open(cell) {
            return;
        }
        self.digits[cell.index()] -= lost;
        for candidate in lost.iter().map(|digit| cell.with(digit)) {
            self.record(candidate, cause);
            let index = self.position.board().index_of(candidate);
            self.state.strike_and_report(&self.truth_index, index, |truth, left| match left {
                0 => self.broken = self.broken.or(Some(Premise::Truth(truth))),
                1 => self.due_truths.push_back(truth as u32),
                _ => {}
            });
        }
        for index in 0..self.constraints_of[cell.index()].len() {
            self.make_due(Premise::Constraint(self.constraints_of[cell.index()][index] as usize));
        }
    }

    fn apply_truth(&mut self, truth: usize) {
        match self.members[truth].iter().copied().find(|&member| self.has(member)) {
            None => self.broken = Some(Premise::Truth(truth)),
            Some(last) if self.time(last).is_none() => {
                self.make_true(last, Cause::Premise(Premise::Truth(truth)))
            }
            Some(_) => {}
        }
    }

    fn apply_constraint(&mut self, index: usize) {
        let constraint = self.position.constraint(self.premises.constraints[index]);
        let mut kept = std::mem::take(&mut self.kept);
        kept.clear();
        kept.extend(constraint.cells.iter().map(|cell| self.digits[cell.index()]));
        self.supports[index].narrow(self.position, constraint, &mut kept);
        if kept.contains(&DigitSet::EMPTY) {
            self.broken = Some(Premise::Constraint(index));
        } else {
            for (&cell, &kept) in constraint.cells.iter().zip(&kept) {
                self.make_false(
                    cell,
                    self.digits[cell.index()] - kept,
                    Cause::Premise(Premise::Constraint(index)),
                );
            }
            self.is_due.remove(index);
        }
        self.kept = kept;
    }

    /// The false candidates that `premise` relied on at this point of the trail.
    pub fn grounds(&self, premise: Premise, before: usize) -> impl Iterator<Item = usize> {
        let (members, cells): (&[Candidate], &[Cell]) = match premise {
            Premise::Truth(truth) => (&self.members[truth], &[]),
            Premise::Constraint(index) => {
                (&[], &self.position.constraint(self.premises.constraints[index]).cells)
            }
        };
        let lost = |cell: Cell| {
            (self.position.marks(cell) - self.digits[cell.index()]).iter().map(move |digit| cell.with(digit))
        };
        let false_ones = members
            .iter()
            .copied()
            .filter(|&member| !self.has(member))
            .chain(cells.iter().copied().flat_map(lost));
        false_ones.filter_map(|candidate| self.time(candidate)).filter(move |&time| time < before)
    }

    /// The places in the trail that the breaking of `premise` directly relies on.
    pub fn needs_of(&self, premise: Premise) -> FixedBitSet {
        let mut needs = FixedBitSet::with_capacity(self.trail.len());
        self.grounds(premise, self.trail.len()).for_each(|time| needs.insert(time));
        needs
    }

    /// Follows `needs` back through the trail as far as `start`, adding what each needed decision
    /// relied on. Returns the premises met, in the order in which they were used.
    pub fn trace(&self, needs: &mut FixedBitSet, start: usize) -> Vec<Premise> {
        let mut used = Vec::new();
        for time in (start..self.trail.len()).rev() {
            match self.trail[time].1 {
                _ if !needs.contains(time) => {}
                Cause::Supposed => {}
                Cause::ExcludedBy(candidate) => needs.extend(self.time(candidate)),
                Cause::Premise(premise) => {
                    self.grounds(premise, time).for_each(|time| needs.insert(time));
                    used.push(premise);
                }
            }
        }
        used.reverse();
        used
    }

    /// These premises as a proof cites them.
    pub fn cite(&self, used: impl IntoIterator<Item = Premise>) -> Premises {
        let mut cited = Premises::default();
        for premise in used {
            match premise {
                Premise::Truth(truth) => cited.truths.push(self.premises.truths[truth].clone()),
                Premise::Constraint(index)
                    if cited.constraints.contains(&self.premises.constraints[index]) => {}
                Premise::Constraint(index) => cited.constraints.push(self.premises.constraints[index]),
            }
        }
        cited
    }
}
