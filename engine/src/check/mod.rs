//! The proof checker. It reads the layout, the position and the proof, and never a rule, the link
//! graph, the search or a solution.
//!
//! This file walks the proof. [`world`] holds what is supposed at each point, and each kind of leaf
//! has a file of its own.

mod bound;
mod combination;
mod count;
mod cut;
mod enumeration;
mod swap;
mod world;

use std::cell::Cell as Counter;

use itertools::Itertools;
use world::World;

use crate::{Candidate, Fact, Interrupt, Interrupted, Outcome, Position, Proof};

/// The work that one leaf may take. Reaching it rejects the proof.
const LEAF_CAP: usize = 20_000_000;

/// Why a proof was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Rejection {
    #[error("the step concludes nothing")]
    NoConclusion,
    #[error("a conclusion is about a candidate that is already decided")]
    StaleConclusion,
    #[error("a set cited as a truth is not known to hold a true candidate")]
    NotATruth,
    #[error("a set cited as a link may hold two true candidates")]
    NotALink,
    #[error("a candidate lies in more truths than links")]
    Uncovered,
    #[error("the cited premises do not give the conclusion")]
    NoContradiction,
    #[error("a split leaves out a case")]
    MissingCase,
    #[error("the cited houses and sums do not add up to the fact")]
    WrongCombination,
    #[error("cells that are bounded as different digits may hold the same")]
    MayRepeat,
    #[error("a swap needs a puzzle with exactly one solution")]
    NotUnique,
    #[error("a swap would change a clue")]
    ChangesClue,
    #[error("a swap could break a house or a constraint")]
    IllegalSwap,
    #[error("an enumeration reached its cap")]
    TooLarge,
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

type Verdict<T = ()> = Result<T, Rejection>;

fn require(holds: bool, otherwise: Rejection) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Accepts `outcome` only if `proof` shows that it holds in every solution of `position`.
/// The cells, houses and constraints that they cite must exist.
pub fn check(position: &Position, outcome: &Outcome, proof: &Proof, interrupt: Interrupt) -> Verdict {
    require(!outcome.is_empty(), Rejection::NoConclusion)?;
    let is_undecided = |candidate: &Candidate| position.marks(candidate.cell).contains(candidate.digit);
    require(outcome.place.iter().chain(&outcome.eliminate).all(is_undecided), Rejection::StaleConclusion)?;
    let placements = outcome.place.iter().map(|&candidate| Claim::True(candidate));
    let eliminations = outcome.eliminate.iter().map(|&candidate| Claim::False(candidate));
    let claims = placements.chain(eliminations).chain(outcome.learn.iter().map(Claim::Fact)).collect_vec();
    let attempt = |is_thorough| {
        Checker { interrupt, work: Counter::new(0), is_thorough }.prove(proof, &World::new(position), &claims)
    };
    let sprawls = || position.constraints().any(|(_, constraint)| constraint.is_sprawling(position.board()));
    attempt(false).or_else(|rejection| if sprawls() { attempt(true) } else { Err(rejection) })
}

#[derive(Clone, Copy)]
enum Claim<'a> {
    True(Candidate),
    False(Candidate),
    Fact(&'a Fact),
    /// What has been supposed cannot be.
    Absurd,
}

struct Checker<'a> {
    interrupt: Interrupt<'a>,
    /// The work spent on the current leaf.
    work: Counter<usize>,
    /// Whether fillings of sprawling scans mind the exclusions among their cells, which is slow.
    is_thorough: bool,
}

impl Checker<'_> {
    fn prove(&self, proof: &Proof, world: &World, claims: &[Claim]) -> Verdict {
        match proof {
            Proof::Lemma { fact, by, then } => {
                self.prove(by, world, &[Claim::Fact(fact)])?;
                self.prove(then, &world.with_facts_of(&world.position.knowing(fact)), claims)
            }
            Proof::Assume { candidate, refutation, then } => {
                self.prove(refutation, world, &[Claim::False(*candidate)])?;
                self.prove(then, &world.without([*candidate]), claims)
            }
            _ => claims.iter().try_for_each(|&claim| self.prove_one(proof, world, claim)),
        }
    }

    /// Proves one claim by refuting each way in which it could fail.
    fn prove_one(&self, proof: &Proof, world: &World, claim: Claim) -> Verdict {
        let refute = |world: Option<World>| world.map_or(Ok(()), |world| self.refute(proof, world));
        match claim {
            Claim::Absurd => self.refute(proof, world.clone()),
            Claim::True(candidate) => self.refute(proof, world.without([candidate])),
            Claim::False(candidate) => refute(world.supposing(candidate)),
            Claim::Fact(fact) if world.position.facts().contains(fact) => Ok(()),
            Claim::Fact(Fact::Truth(set)) => self.refute(proof, world.without(world.live(set))),
            Claim::Fact(Fact::Link(set)) => {
                let mut pairs = world.live(set).collect_vec().into_iter().tuple_combinations();
                pairs.try_for_each(|(a, b)| refute(world.supposing(a).and_then(|world| world.supposing(b))))
            }
            Claim::Fact(Fact::Sum(sum)) => combination::yields_sum(proof, world, sum),
            Claim::Fact(Fact::House(house)) => combination::yields_house(proof, world, house),
        }
    }

    fn refute(&self, proof: &Proof, mut world: World) -> Verdict {
        self.interrupt.check()?;
        self.work.set(0);
        match proof {
            Proof::Count { truths, links } => count::refutes(&world, truths, links),
            Proof::Bound(bound) => self.bound(&world, bound),
            Proof::Cut { constraint, wall } => cut::refutes(&world, *constraint, wall),
            Proof::Enumeration(premises) => {
                self.enumerate(world, premises, |_| Err(Rejection::NoContradiction))
            }
            Proof::Swap { premises, cells } => self.swap(world, premises, cells),
            Proof::Split { first, truth, cases } => {
                world.require_truths(first.truths.iter().chain([truth]))?;
                if !self.settle(&mut world, first)? {
                    return Ok(());
                }
                world
                    .live(truth)
                    .filter_map(|candidate| Some((candidate, world.supposing(candidate)?)))
                    .try_for_each(|(candidate, branch)| {
                        let case = cases.iter().find(|(supposed, _)| *supposed == candidate);
                        self.refute(&case.ok_or(Rejection::MissingCase)?.1, branch)
                    })
            }
            Proof::Lemma { .. } | Proof::Assume { .. } => self.prove(proof, &world, &[Claim::Absurd]),
            Proof::Evident | Proof::Combination { .. } => Err(Rejection::NoContradiction),
        }
    }

    /// Counts work against the leaf's cap.
    fn spend(&self, amount: usize) -> Verdict {
        let before = self.work.replace(self.work.get() + amount);
        if before >> 14 != self.work.get() >> 14 {
            self.interrupt.check()?;
        }
        require(self.work.get() < LEAF_CAP, Rejection::TooLarge)
    }
}
