//! Proofs.
//!
//! Proofs refute. To prove a conclusion the checker supposes the opposite, and the proof must then
//! reach a contradiction in every branch. One proof serves all the conclusions of its step.
//!
//! A finder may give a *sketch*: a proof that only lists premises where inferences are needed, and cites no
//! pair. [`crate::propagate::unfold`] completes it once its step is taken.

mod lines;
mod outcome;

use itertools::Itertools;
pub use lines::Line;
pub use outcome::{Claim, Hypothesis, Outcome};

use crate::{Board, Candidate, Cell, ConstraintId, Digit, DigitSet, Fact, HouseId, Set};

/// What follows from one premise, and from the inferences before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inference {
    /// A truth has one candidate left, so that is true.
    Single {
        /// The premise.
        truth: Set,
        /// Its last candidate.
        candidate: Candidate,
    },
    /// A constraint cannot be met with any of some candidates. A cell that this leaves one digit holds it.
    Narrowing {
        /// The premise.
        constraint: ConstraintId,
        /// The pairs among its cells that are minded too, as houses always are.
        pairs: Vec<ConstraintId>,
        /// The candidates, cell by cell.
        removed: Vec<Candidate>,
    },
}

/// The truths and constraints that a part of a proof may use, beside direct exclusions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Premises {
    /// Each holds a true candidate.
    pub truths: Vec<Set>,
    /// Each is satisfied.
    pub constraints: Vec<ConstraintId>,
}

impl Premises {
    /// Their number.
    pub fn len(&self) -> usize {
        self.truths.len() + self.constraints.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Cells whose fillings are listed together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Group {
    /// The cells.
    pub cells: Vec<Cell>,
    /// What a filling must meet. These may read further cells.
    pub constraints: Vec<ConstraintId>,
}

/// Houses and sums that add up to an equation, and a way to bound its left side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bound {
    /// What each digit counts for. With none it counts for its value, and only then may there be `sums`.
    pub scores: Vec<i64>,
    /// Full houses and their multiples.
    pub houses: Vec<(HouseId, i64)>,
    /// Equations and their multiples.
    pub sums: Vec<(ConstraintId, i64)>,
    /// Cells that all see each other, and the multiple of them that is bounded as one.
    pub groups: Vec<(Vec<Cell>, i64)>,
    /// Cells that are bounded as one by their fillings, with a multiple of each.
    pub clues: Vec<(Group, Vec<i64>)>,
}

impl Bound {
    /// What `digit` counts for.
    pub fn score(&self, board: &Board, digit: Digit) -> i64 {
        self.scores.get(digit.index()).copied().unwrap_or_else(|| board.value(digit))
    }
}

/// A small tree that cites only what its step uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// What was to be shown is already known at this point.
    Evident,
    /// Draws inferences in turn.
    Infer {
        /// Each is tested against its own premise.
        inferences: Vec<Inference>,
        /// Goes on from what they leave.
        then: Box<Proof>,
    },
    /// Refutes each way in which the conclusions could be wrong by a proof of its own.
    Each(Vec<(Hypothesis, Proof)>),
    /// Cites pairs, which then exclude candidates directly, as cells and houses always do.
    Through {
        /// The pairs.
        pairs: Vec<ConstraintId>,
        /// What uses them.
        then: Box<Proof>,
    },
    /// Supposes a candidate and refutes it, so that it is false from then on.
    Assume {
        /// The supposition.
        candidate: Candidate,
        /// Reaches a contradiction with the candidate true.
        refutation: Box<Proof>,
        /// Goes on with the candidate false.
        then: Box<Proof>,
    },
    /// Proves candidates false, as a step of its own would. It joins two steps into one.
    Remove {
        /// The candidates.
        candidates: Vec<Candidate>,
        /// Their proof.
        by: Box<Proof>,
        /// Goes on without them.
        then: Box<Proof>,
    },
    /// Refutes each remaining candidate of a truth in turn.
    Split {
        /// In a sketch: what these force is drawn first, for all the cases to share.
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
    /// Whichever combination of digits each group holds, some group is left with no filling or some truth with
    /// no candidate.
    Listing {
        /// They are gone through in this order. A combination strikes each of its digits from the cells that see all
        /// the digit's places.
        groups: Vec<Group>,
        /// Each holds a true candidate.
        truths: Vec<Set>,
    },
    /// No cell of the wall can be a member of a connection, and the wall parts two cells that must be.
    Cut {
        /// The connection.
        constraint: ConstraintId,
        /// Some of its cells.
        wall: Vec<Cell>,
    },
    /// The premises cannot all hold. With one premise this is the clash that ends a list of inferences: a truth
    /// has no candidate left, or a constraint no filling. With more it is a sketch.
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

    /// This proof, after some inferences.
    pub fn following(self, inferences: Vec<Inference>) -> Self {
        if inferences.is_empty() { self } else { Self::Infer { inferences, then: Box::new(self) } }
    }

    /// This proof, with some pairs cited.
    pub fn through(self, pairs: Vec<ConstraintId>) -> Self {
        if pairs.is_empty() { self } else { Self::Through { pairs, then: Box::new(self) } }
    }

    /// Its first inferences, and what comes after them. Cited pairs are passed over.
    pub fn opening(&self) -> (&[Inference], &Self) {
        match self {
            Self::Infer { inferences, then } => (inferences, then.opening().1),
            Self::Through { then, .. } => then.opening(),
            _ => (&[], self),
        }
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

    /// This proof, after `by` has shown that `candidates` are false.
    pub fn without(self, candidates: Vec<Candidate>, by: Proof) -> Self {
        Self::Remove { candidates, by: Box::new(by), then: Box::new(self) }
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
                Self::Assume { refutation: first, then, .. }
                | Self::Lemma { by: first, then, .. }
                | Self::Remove { by: first, then, .. } => pending.extend([&**then, &**first]),
                Self::Split { cases, .. } => pending.extend(cases.iter().rev().map(|(_, proof)| proof)),
                Self::Each(cases) => pending.extend(cases.iter().rev().map(|(_, proof)| proof)),
                Self::Infer { then, .. } | Self::Through { then, .. } => pending.push(then),
                _ => {}
            }
            Some(part)
        })
    }

    /// The inferences of all its parts.
    pub fn inferences(&self) -> impl Iterator<Item = &Inference> {
        self.parts()
            .flat_map(|part| if let Self::Infer { inferences, .. } = part { &inferences[..] } else { &[] })
    }

    /// The truths and constraints that its inferences, clashes and splits rest on, in order and each once.
    pub fn premises(&self) -> Premises {
        let (mut truths, mut constraints) = (Vec::new(), Vec::new());
        for part in self.parts() {
            match part {
                Self::Infer { inferences, .. } => inferences.iter().for_each(|inference| match inference {
                    Inference::Single { truth, .. } => truths.push(truth),
                    Inference::Narrowing { constraint, pairs, .. } => {
                        constraints.extend([constraint].into_iter().chain(pairs));
                    }
                }),
                Self::Through { pairs, .. } => constraints.extend(pairs),
                Self::Split { truth, .. } => truths.push(truth),
                Self::Enumeration(premises) => {
                    truths.extend(&premises.truths);
                    constraints.extend(&premises.constraints);
                }
                Self::Listing { groups, truths: own } => {
                    truths.extend(own);
                    constraints.extend(groups.iter().flat_map(|group| &group.constraints));
                }
                _ => {}
            }
        }
        Premises {
            truths: truths.into_iter().unique().cloned().collect(),
            constraints: constraints.into_iter().unique().copied().collect(),
        }
    }

    /// Whether this part only lists premises, from which the checker has to find the inferences.
    pub fn is_sketch(&self) -> bool {
        match self {
            Self::Enumeration(premises) => premises.len() > 1,
            Self::Split { first: premises, .. } | Self::Swap { premises, .. } => !premises.is_empty(),
            _ => false,
        }
    }
}
