//! What a step concludes, and the proof that it does.
//!
//! Proofs refute. To prove a conclusion the checker supposes the opposite, and the proof must then
//! reach a contradiction in every branch. One proof serves all the conclusions of its step.

use crate::{Candidate, Cell, ConstraintId, DigitSet, Fact, HouseId, Position, Set};

/// The conclusions of a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Candidates that are true.
    pub place: Vec<Candidate>,
    /// Candidates that are false.
    pub eliminate: Vec<Candidate>,
    /// Facts for later steps.
    pub learn: Vec<Fact>,
}

impl Outcome {
    /// One placement.
    pub fn placing(candidate: Candidate) -> Self {
        Self { place: vec![candidate], ..Self::default() }
    }

    /// These eliminations, put in order.
    pub fn eliminating(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut eliminate: Vec<Candidate> = candidates.into_iter().collect();
        eliminate.sort_unstable();
        eliminate.dedup();
        Self { eliminate, ..Self::default() }
    }

    /// The same with one more fact.
    pub fn learning(mut self, fact: Fact) -> Self {
        self.learn.push(fact);
        self
    }

    /// Whether a digit is placed or a candidate removed.
    pub fn changes_grid(&self) -> bool {
        !self.place.is_empty() || !self.eliminate.is_empty()
    }

    /// Whether nothing is concluded.
    pub fn is_empty(&self) -> bool {
        !self.changes_grid() && self.learn.is_empty()
    }

    /// Carries the conclusions out. A variable of two words is filled once it loses one.
    pub fn apply(&self, position: &mut Position) {
        self.learn.iter().for_each(|fact| position.learn(fact.clone()));
        self.eliminate.iter().for_each(|&candidate| position.eliminate(candidate));
        self.place.iter().for_each(|&candidate| position.place(candidate));
        for &Candidate { cell, .. } in &self.eliminate {
            if position.board().is_switch(cell) {
                position.marks(cell).single().into_iter().for_each(|digit| position.place(cell.with(digit)));
            }
        }
    }
}

/// The truths and constraints that a part of a proof may use, beside the layout's direct exclusions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Premises {
    /// Each holds a true candidate.
    pub truths: Vec<Set>,
    /// Each is satisfied.
    pub constraints: Vec<ConstraintId>,
}

/// Houses and sums that add up to an equation, and a way to bound its left side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bound {
    /// Full houses and their multiples.
    pub houses: Vec<(HouseId, i64)>,
    /// Equations and their multiples.
    pub sums: Vec<(ConstraintId, i64)>,
    /// Cells that all see each other, and the multiple of them that is bounded as one.
    pub groups: Vec<(Vec<Cell>, i64)>,
}

/// A small tree that cites only what its step uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// What was to be shown is already known at this point.
    Evident,
    /// Supposes a candidate and refutes it, so that it is false from then on.
    Assume {
        /// The supposition.
        candidate: Candidate,
        /// Reaches a contradiction with the candidate true.
        refutation: Box<Proof>,
        /// Goes on with the candidate false.
        then: Box<Proof>,
    },
    /// Refutes each remaining candidate of a truth in turn.
    Split {
        /// What these force is drawn first, for all the cases to share.
        first: Premises,
        /// One of its candidates is true.
        truth: Set,
        /// Each supposes one candidate and reaches a contradiction.
        cases: Vec<(Candidate, Proof)>,
    },
    /// Proves a fact for use beneath.
    Lemma {
        /// The fact.
        fact: Fact,
        /// Its proof.
        by: Box<Proof>,
        /// Goes on with the fact known.
        then: Box<Proof>,
    },
    /// Proves a sum or a hidden house as a linear combination. Filled cells count as their values.
    Combination {
        /// Full houses and their multiples.
        houses: Vec<(HouseId, i64)>,
        /// Equations and their multiples.
        sums: Vec<(ConstraintId, i64)>,
    },
    /// The links cover the truths, yet are too few to hold their true candidates. A set's weight is
    /// the number of times that it is listed.
    Count {
        /// Sets with at least one true candidate.
        truths: Vec<Set>,
        /// Sets with at most one.
        links: Vec<Set>,
    },
    /// The equation's total is less than the least or more than the most of its left side.
    Bound(Bound),
    /// No cell of the wall can be a member of a connection, and the wall parts two cells that must be.
    Cut {
        /// The connection.
        constraint: ConstraintId,
        /// Some of its cells.
        wall: Vec<Cell>,
    },
    /// The premises cannot all hold.
    Enumeration(Premises),
    /// However the premises hold, the cells form a deadly pattern: each holds one of its two digits,
    /// and giving each the other would make a second solution.
    Swap {
        /// They keep the cells to their two digits.
        premises: Premises,
        /// The cells, open or filled, with two digits each.
        cells: Vec<(Cell, DigitSet)>,
    },
}

impl Proof {
    /// An enumeration of truths.
    pub fn by_truths(truths: impl IntoIterator<Item = Set>) -> Self {
        Self::Enumeration(Premises { truths: truths.into_iter().collect(), constraints: Vec::new() })
    }

    /// An enumeration of one constraint.
    pub fn by_constraint(constraint: ConstraintId) -> Self {
        Self::Enumeration(Premises { truths: Vec::new(), constraints: vec![constraint] })
    }

    /// This proof, beneath a lemma.
    pub fn given(self, fact: Fact, by: Proof) -> Self {
        Self::Lemma { fact, by: Box::new(by), then: Box::new(self) }
    }

    /// This proof, after each candidate has been refuted in turn.
    pub fn after(self, refutations: Vec<(Candidate, Proof)>) -> Self {
        refutations.into_iter().rfold(self, |then, (candidate, refutation)| Self::Assume {
            candidate,
            refutation: Box::new(refutation),
            then: Box::new(then),
        })
    }

    /// A proof of the conclusions of both. Each must be lemmas and refutations that end in
    /// [`Proof::Evident`] or in an enumeration of truths.
    pub(crate) fn joined(self, other: Self) -> Self {
        match (self, other) {
            (Self::Lemma { fact, by, then }, other) => then.joined(other).given(fact, *by),
            (Self::Assume { candidate, refutation, then }, other) => {
                then.joined(other).after(vec![(candidate, *refutation)])
            }
            (end, longer @ (Self::Lemma { .. } | Self::Assume { .. })) => longer.joined(end),
            (Self::Enumeration(own), Self::Enumeration(other)) => {
                Self::by_truths(own.truths.into_iter().chain(other.truths))
            }
            (Self::Evident, end) | (end, _) => end,
        }
    }

    /// This part and every part beneath it, each before its own parts.
    pub fn parts(&self) -> impl Iterator<Item = &Proof> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            match part {
                Self::Assume { refutation: first, then, .. } | Self::Lemma { by: first, then, .. } => {
                    pending.extend([&**then, &**first]);
                }
                Self::Split { cases, .. } => pending.extend(cases.iter().rev().map(|(_, proof)| proof)),
                _ => {}
            }
            Some(part)
        })
    }
}
