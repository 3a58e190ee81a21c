//! The trail of what has been decided under some suppositions, and the queue of premises to look at.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::tables::Narrower;
use super::{Incidence, Strength};
use crate::graph::{LinkGraph, Numbering};
use crate::model::Constraint;
use crate::{Candidate, Cell, DigitSet, Hypothesis, Position, Premises, Set};

/// A truth or a constraint, by its place among the premises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Premise {
    Truth(u32),
    Constraint(u32),
}

/// Why a candidate was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Supposed,
    /// It is the last of this truth, and so true.
    LastOf(u32),
    /// This constraint has no use for it, given the first `basis` entries of the trail.
    Narrowed {
        constraint: u32,
        basis: u32,
    },
    /// The true candidate at this place in the trail directly excludes it.
    ExcludedBy(u32),
}

/// A candidate that has been found true or false.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub candidate: Candidate,
    pub is_true: bool,
    pub cause: Cause,
}

/// A position under suppositions, which can be taken back.
pub struct Propagation<'a> {
    pub(super) position: &'a Position,
    pub(super) strength: Strength,
    pub(super) premises: Premises,
    pub(super) narrowers: Vec<(&'a Constraint, Narrower)>,
    /// Per truth, the candidates that it has in the position. They are numbered by their index on the board.
    truths: Incidence,
    /// Per truth, how many of those are left.
    counts: Vec<u16>,
    constraints_of: Vec<SmallVec<[u32; 4]>>,
    /// Where a true candidate also strikes all its weak links.
    links: Option<&'a LinkGraph>,

    pub(super) digits: Vec<DigitSet>,
    pub(super) trail: Vec<Entry>,
    /// Per candidate, where in the trail it was struck. It means nothing while the candidate is left.
    struck_at: Vec<u32>,
    /// Per cell, whether its digit is written in.
    is_chosen: Vec<bool>,

    /// The premises that force something before anything is supposed, and whether they have been queued.
    due_at_start: Vec<Premise>,
    has_begun: bool,
    due_truths: VecDeque<u32>,
    due_constraints: VecDeque<u32>,
    is_due: FixedBitSet,
    broken: Option<Premise>,
    /// Room for what constraints remove.
    losses: Vec<(u32, Cell, DigitSet)>,
}

impl<'a> Propagation<'a> {
    /// With every open truth and constraint.
    pub fn unrestricted(position: &'a Position, strength: Strength) -> Self {
        let truths = Numbering::new(position).truths(position).into_iter().map(|truth| truth.set).collect();
        let is_open = |constraint: &Constraint| constraint.cells.iter().any(|&cell| position.is_open(cell));
        let constraints =
            position.constraints().filter(|(_, constraint)| is_open(constraint)).map(|(id, _)| id).collect();
        Self::new(position, Premises { truths, constraints }, strength)
    }

    /// With `premises`, and the cells of their constraints as further truths.
    pub fn with_cells(position: &'a Position, premises: &Premises, strength: Strength) -> Self {
        let cells = premises.constraints.iter().flat_map(|&id| &position.constraint(id).cells);
        let truths =
            cells.map(|&cell| Set::Cell(cell)).chain(premises.truths.iter().cloned()).unique().collect();
        Self::new(position, Premises { truths, constraints: premises.constraints.clone() }, strength)
    }

    /// With the truths and the weak links of a position's graph. Those links may come from sums or leftovers,
    /// so it tells which truths lead to a clash, but gives no proof.
    pub fn along(position: &'a Position, graph: &'a LinkGraph) -> Self {
        let truths = graph.truths().iter().map(|truth| truth.set.clone()).collect();
        let premises = Premises { truths, constraints: Vec::new() };
        Self { links: Some(graph), ..Self::new(position, premises, Strength::Exact) }
    }

    /// With just `premises`.
    pub fn new(position: &'a Position, premises: Premises, strength: Strength) -> Self {
        let board = position.board();
        let members = premises.truths.iter().map(|set| position.live(set).map(|one| board.index_of(one)));
        let truths = Incidence::new(board.candidate_count(), members);
        let counts = truths.sizes();
        let mut due_at_start =
            (0..).zip(&counts).filter(|one| *one.1 <= 1).map(|one| Premise::Truth(one.0)).collect_vec();
        let mut narrowers = premises
            .constraints
            .iter()
            .map(|&id| (position.constraint(id), Narrower::new(position, id, strength)))
            .collect_vec();
        let mut constraints_of = vec![SmallVec::new(); board.variable_count()];
        for (index, (constraint, narrower)) in (0..).zip(&mut narrowers) {
            let cells = &constraint.cells;
            cells.iter().for_each(|cell| constraints_of[cell.index()].push(index));
            let digits: SmallVec<[DigitSet; 16]> =
                cells.iter().map(|&cell| position.candidates(cell)).collect();
            let mut kept = digits.clone();
            narrower.narrow(position, constraint, &mut kept);
            due_at_start.extend((kept != digits).then_some(Premise::Constraint(index)));
        }
        Self {
            position,
            strength,
            narrowers,
            truths,
            counts,
            constraints_of,
            links: None,
            digits: position.all_candidates().to_vec(),
            trail: Vec::new(),
            struck_at: vec![0; board.candidate_count()],
            is_chosen: board.variables().map(|cell| !position.is_open(cell)).collect(),
            due_at_start,
            has_begun: false,
            due_truths: VecDeque::new(),
            due_constraints: VecDeque::new(),
            is_due: FixedBitSet::with_capacity(premises.constraints.len()),
            broken: None,
            losses: Vec::new(),
            premises,
        }
    }

    /// The position.
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// The truths and constraints that a [`Premise`] numbers.
    pub fn premises(&self) -> &Premises {
        &self.premises
    }

    /// The digits left in a cell.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// Whether `candidate` has not been found false.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits(candidate.cell).contains(candidate.digit)
    }

    /// The candidates that a truth has in the position.
    pub fn members(&self, truth: usize) -> impl Iterator<Item = Candidate> + Clone {
        self.truths.members(truth).iter().map(|&member| self.position.board().candidate_at(member))
    }

    /// Those of them that are left.
    pub fn options(&self, truth: usize) -> impl Iterator<Item = Candidate> + Clone {
        self.members(truth).filter(|&member| self.has(member))
    }

    /// Per truth, how many of its candidates are left.
    pub fn counts(&self) -> &[u16] {
        &self.counts
    }

    /// Whether a truth has several candidates left, and none is known to be true.
    #[inline]
    pub fn is_open(&self, truth: usize) -> bool {
        // A cell or house that is met has one candidate left, but a listed truth may have more.
        self.counts[truth] >= 2
            && (!matches!(self.premises.truths[truth], Set::Listed(_))
                || self.options(truth).all(|one| !self.is_chosen[one.cell.index()]))
    }

    /// The truths that contain `candidate`.
    #[inline]
    pub fn truths_of(&self, candidate: Candidate) -> &[usize] {
        self.truths.sets_of(self.position.board().index_of(candidate))
    }

    /// The number of entries in the trail.
    pub fn length(&self) -> usize {
        self.trail.len()
    }

    /// The candidate that an entry of the trail decides.
    pub fn decided_at(&self, time: usize) -> Candidate {
        self.trail[time].candidate
    }

    /// The candidates that have been found true.
    pub fn chosen(&self) -> impl Iterator<Item = Candidate> {
        self.trail.iter().filter(|entry| entry.is_true).map(|entry| entry.candidate)
    }

    /// Where in the trail a candidate of the position was struck, if it was.
    #[inline]
    pub fn struck_at(&self, candidate: Candidate) -> Option<usize> {
        (!self.has(candidate)).then(|| self.struck_at[self.position.board().index_of(candidate)] as usize)
    }

    /// Supposes that a candidate which is left is true.
    pub fn suppose(&mut self, candidate: Candidate) -> &mut Self {
        self.begin();
        self.choose(candidate, Cause::Supposed);
        self
    }

    /// Supposes that candidates are false.
    pub fn deny(&mut self, candidates: impl IntoIterator<Item = Candidate>) -> &mut Self {
        self.begin();
        candidates
            .into_iter()
            .for_each(|one| self.strike(one.cell, DigitSet::of(one.digit), Cause::Supposed));
        self
    }

    /// Takes everything back, and supposes `hypothesis`.
    pub fn restart(&mut self, hypothesis: &Hypothesis) -> &mut Self {
        self.rewind(0);
        self.deny(hypothesis.fails.iter().copied());
        hypothesis.holds.iter().fold(self, |this, &candidate| this.suppose(candidate))
    }

    /// Takes back all but the first `length` entries of the trail. Nothing more must have followed from those.
    pub fn rewind(&mut self, length: usize) {
        for Entry { candidate, is_true, .. } in self.trail.drain(length..) {
            if is_true {
                self.is_chosen[candidate.cell.index()] = false;
            } else {
                self.digits[candidate.cell.index()] |= DigitSet::of(candidate.digit);
                let truths = self.truths.sets_of(self.position.board().index_of(candidate));
                truths.iter().for_each(|&truth| self.counts[truth] += 1);
            }
        }
        self.due_truths.clear();
        self.due_constraints.clear();
        self.is_due.clear();
        self.broken = None;
        self.has_begun &= length > 0;
    }

    /// Draws all that follows, and returns the premise that breaks, if one does.
    pub fn propagate(&mut self) -> Option<Premise> {
        self.propagate_for(usize::MAX)
    }

    /// The same for at most so many `rounds` of a glance.
    pub(super) fn propagate_for(&mut self, mut rounds: usize) -> Option<Premise> {
        self.begin();
        while self.broken.is_none() && !(self.due_truths.is_empty() && self.due_constraints.is_empty()) {
            let (truths, constraints) = match self.strength {
                Strength::Glance => (self.due_truths.len(), self.due_constraints.len()),
                Strength::Exact if self.due_truths.is_empty() => (0, 1),
                Strength::Exact => (1, 0),
            };
            let basis = self.trail.len() as u32;
            (0..constraints).for_each(|_| self.look_at_next_constraint());
            let Some(fewer) = rounds.checked_sub(1).filter(|_| self.broken.is_none()) else { break };
            (0..truths).for_each(|_| self.place_next_single());
            self.strike_losses(basis);
            rounds = fewer;
        }
        self.losses.clear();
        self.broken
    }

    fn begin(&mut self) {
        if !std::mem::replace(&mut self.has_begun, true) {
            for index in 0..self.due_at_start.len() {
                match self.due_at_start[index] {
                    Premise::Truth(truth) => self.due_truths.push_back(truth),
                    Premise::Constraint(constraint) => self.make_due(constraint),
                }
            }
        }
    }

    #[inline]
    fn make_due(&mut self, constraint: u32) {
        if !self.is_due.put(constraint as usize) {
            self.due_constraints.push_back(constraint);
        }
    }

    fn place_next_single(&mut self) {
        let Some(truth) = self.due_truths.pop_front().filter(|_| self.broken.is_none()) else { return };
        let last = self.options(truth as usize).next();
        match last {
            Some(last) => self.choose(last, Cause::LastOf(truth)),
            None => self.broken = Some(Premise::Truth(truth)),
        }
    }

    /// Adds to the losses what the next constraint in the queue removes.
    fn look_at_next_constraint(&mut self) {
        let Some(index) = self.due_constraints.pop_front().filter(|_| self.broken.is_none()) else { return };
        self.is_due.remove(index as usize);
        let (constraint, narrower) = &mut self.narrowers[index as usize];
        let cells = &constraint.cells;
        let mut kept: SmallVec<[DigitSet; 16]> = cells.iter().map(|cell| self.digits[cell.index()]).collect();
        narrower.narrow(self.position, constraint, &mut kept);
        if kept.contains(&DigitSet::EMPTY) {
            self.broken = Some(Premise::Constraint(index));
        }
        let lost =
            cells.iter().zip(kept).map(|(&cell, kept)| (index, cell, self.digits[cell.index()] - kept));
        self.losses.extend(lost.filter(|loss| !loss.2.is_empty()));
    }

    fn strike_losses(&mut self, basis: u32) {
        let losses = std::mem::take(&mut self.losses);
        for &(constraint, cell, lost) in &losses {
            // After an exact narrowing its own constraint has nothing to add, and is kept out of the queue.
            let is_spared = self.strength == Strength::Exact && !self.is_due.put(constraint as usize);
            self.strike(cell, lost, Cause::Narrowed { constraint, basis });
            self.is_due.set(constraint as usize, self.is_due[constraint as usize] && !is_spared);
        }
        // A reader writes a digit in as soon as a constraint leaves it alone.
        for &(_, cell, _) in losses.iter().filter(|_| self.strength == Strength::Glance).collect_vec() {
            let Some(last) = self.digits(cell).single().map(|digit| cell.with(digit)) else { continue };
            let truth =
                self.truths_of(last).iter().find(|&&truth| self.premises.truths[truth] == Set::Cell(cell));
            if let Some(&truth) = truth.filter(|_| self.broken.is_none()) {
                self.choose(last, Cause::LastOf(truth as u32));
            }
        }
        self.losses = losses;
        self.losses.clear();
    }

    fn choose(&mut self, candidate: Candidate, cause: Cause) {
        if std::mem::replace(&mut self.is_chosen[candidate.cell.index()], true) {
            return;
        }
        let (layout, digit) = (self.position.layout(), DigitSet::of(candidate.digit));
        let exclusion = Cause::ExcludedBy(self.trail.len() as u32);
        self.trail.push(Entry { candidate, is_true: true, cause });
        if let Some((graph, node)) = self.links.and_then(|graph| Some((graph, graph.node_of(candidate)?))) {
            let victims = graph.victims(node).ones().map(|victim| graph.candidate(victim));
            return victims
                .for_each(|victim| self.strike(victim.cell, DigitSet::of(victim.digit), exclusion));
        }
        self.strike(candidate.cell, layout.board().all_digits() - digit, exclusion);
        layout.peers(candidate.cell).for_each(|peer| self.strike(peer, digit, exclusion));
        layout.pair_exclusions(candidate).for_each(|(cell, digits)| self.strike(cell, digits, exclusion));
    }

    #[inline]
    fn strike(&mut self, cell: Cell, digits: DigitSet, cause: Cause) {
        let lost = self.digits[cell.index()] & digits;
        if lost.is_empty() {
            return;
        }
        self.digits[cell.index()] -= lost;
        for candidate in lost.iter().map(|digit| cell.with(digit)) {
            let index = self.position.board().index_of(candidate);
            self.struck_at[index] = self.trail.len() as u32;
            self.trail.push(Entry { candidate, is_true: false, cause });
            for &truth in self.truths.sets_of(index) {
                self.counts[truth] -= 1;
                match self.counts[truth] {
                    0 => self.broken = self.broken.or(Some(Premise::Truth(truth as u32))),
                    1 => self.due_truths.push_back(truth as u32),
                    _ => {}
                }
            }
        }
        for index in 0..self.constraints_of[cell.index()].len() {
            self.make_due(self.constraints_of[cell.index()][index]);
        }
    }
}
