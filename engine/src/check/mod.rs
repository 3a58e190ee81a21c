//! The proof checker. It reads the layout, the position and the proof, and never a rule, the link
//! graph, the search or a solution.
//!
//! This file walks the proof. [`world`] holds what is supposed at each point, [`support`] says what one
//! constraint allows there, and inferences and each kind of leaf have a file of their own.

mod bound;
mod citation;
mod combination;
mod count;
mod cut;
mod enumeration;
mod inference;
mod listing;
mod regions;
mod support;
mod swap;
mod world;

use std::cell::Cell as Counter;

use citation::Citations;
pub use citation::{Citation, check_citations};
use world::World;

use crate::{
    Candidate, Claim, Fact, Hypothesis, Inference, Interrupt, Interrupted, Line, Outcome, Position, Proof,
};

/// The work that one leaf or inference may take. Reaching it rejects the proof.
const LEAF_CAP: usize = 20_000_000;
const BRIEF_CAP: usize = 12_000;

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("inference {0} of its list does not follow from the premise that it names")]
    Unfounded(usize, Box<Inference>),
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
    #[error("line {0} of its proof is in no sentence")]
    Unsaid(usize),
    #[error("sentence {0} does not follow from its premises and the sentences before it")]
    Uncited(usize),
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
    Checker::new(interrupt, false).step(&World::new(position), outcome, proof)
}

/// The same for a caller who only asks whether a proof can do with less, and so gives up sooner.
pub fn check_briefly(position: &Position, outcome: &Outcome, proof: &Proof, interrupt: Interrupt) -> Verdict {
    Checker { cap: BRIEF_CAP, ..Checker::new(interrupt, false) }.step(&World::new(position), outcome, proof)
}

/// The same for a sketch, which may use any pair without citing it. Solves before format 3 are sketches.
pub fn check_sketch(position: &Position, outcome: &Outcome, proof: &Proof, interrupt: Interrupt) -> Verdict {
    let world = World::through_all_pairs(position);
    let attempt = |is_thorough| Checker::new(interrupt, is_thorough).step(&world, outcome, proof);
    let sprawls = || position.constraints().any(|(_, constraint)| constraint.is_sprawling(position.board()));
    attempt(false).or_else(|rejection| if sprawls() { attempt(true) } else { Err(rejection) })
}

struct Checker<'a> {
    interrupt: Interrupt<'a>,
    /// The work spent on the current leaf or inference.
    work: Counter<usize>,
    cap: usize,
    /// Whether fillings of sprawling scans mind the exclusions among their cells, which is slow.
    is_thorough: bool,
    /// If the step's sentences are checked too, what they cite.
    citations: Option<Citations<'a>>,
}

impl<'a> Checker<'a> {
    fn new(interrupt: Interrupt<'a>, is_thorough: bool) -> Self {
        Self { interrupt, work: Counter::new(0), cap: LEAF_CAP, is_thorough, citations: None }
    }

    fn step(&self, world: &World, outcome: &Outcome, proof: &Proof) -> Verdict {
        require(!outcome.is_empty(), Rejection::NoConclusion)?;
        let is_undecided = |one: &Candidate| world.position.marks(one.cell).contains(one.digit);
        require(
            outcome.place.iter().chain(&outcome.eliminate).all(is_undecided),
            Rejection::StaleConclusion,
        )?;
        self.prove(proof, world, &outcome.claims())
    }

    fn prove(&self, proof: &Proof, world: &World, claims: &[Claim]) -> Verdict {
        match proof {
            Proof::Lemma { fact, by, then } => {
                self.prove(by, world, &[Claim::Fact(fact)])?;
                self.prove(then, &world.with_facts_of(&world.position.knowing(fact)), claims)
            }
            Proof::Assume { candidate, refutation, then } => {
                world.supposing(*candidate).map_or(Ok(()), |world| self.refute(refutation, world))?;
                self.prove(then, &world.without([*candidate]), claims)
            }
            Proof::Remove { candidates, by, then } => {
                self.prove(by, world, &candidates.iter().copied().map(Claim::False).collect::<Vec<_>>())?;
                self.prove(then, &world.without(candidates.iter().copied()), claims)
            }
            Proof::Infer { inferences, then } => self
                .infer(world.clone(), inferences)?
                .map_or(Ok(()), |world| self.prove(then, &world, claims)),
            Proof::Through { pairs, then } => self.prove(then, &world.through(pairs), claims),
            _ => claims.iter().try_for_each(|&claim| self.prove_one(proof, world, claim)),
        }
    }

    /// Proves one claim by refuting each way in which it could fail.
    fn prove_one(&self, proof: &Proof, world: &World, claim: Claim) -> Verdict {
        match claim {
            Claim::True(candidate) if world.chosen(candidate.cell) == Some(candidate.digit) => Ok(()),
            Claim::Fact(fact) if world.position.facts().contains(fact) => Ok(()),
            Claim::Fact(fact @ Fact::Sum(_)) if matches!(proof, Proof::Each(_)) => {
                self.equal_cells(proof, world, fact)
            }
            Claim::Fact(Fact::Sum(sum)) => {
                self.as_cited(world, Line::Part(proof), |world| combination::yields_sum(proof, world, sum))
            }
            Claim::Fact(Fact::House(house)) if matches!(proof, Proof::Enumeration(_)) => {
                self.as_cited(world, Line::Part(proof), |world| regions::yields_house(proof, world, house))
            }
            Claim::Fact(Fact::House(house)) => self
                .as_cited(world, Line::Part(proof), |world| combination::yields_house(proof, world, house)),
            _ => claim.denials(world.position).iter().try_for_each(|denial| {
                let Some(supposed) = world.under(denial) else { return Ok(()) };
                let Proof::Each(cases) = proof else { return self.refute(proof, supposed) };
                let case = cases.iter().find(|(hypothesis, _)| hypothesis == denial);
                self.refute(&case.ok_or(Rejection::MissingCase)?.1, supposed)
            }),
        }
    }

    /// Two cells are equal if each digit of one of them fails without that digit in the other.
    fn equal_cells(&self, proof: &Proof, world: &World, fact: &Fact) -> Verdict {
        let (Proof::Each(cases), Some([a, b])) = (proof, fact.equal_cells(world.layout().board())) else {
            return Err(Rejection::WrongCombination);
        };
        let from_second = cases.iter().any(|case| case.0.holds.iter().any(|one| one.cell == b));
        let [from, to] = if from_second { [b, a] } else { [a, b] };
        world.digits[from.index()].iter().try_for_each(|digit| {
            let denial = Hypothesis { holds: vec![from.with(digit)], fails: vec![to.with(digit)] };
            let case = cases.iter().find(|case| case.0 == denial).ok_or(Rejection::MissingCase)?;
            world.under(&denial).map_or(Ok(()), |supposed| self.refute(&case.1, supposed))
        })
    }

    fn refute(&self, proof: &Proof, mut world: World) -> Verdict {
        self.interrupt.check()?;
        self.work.set(0);
        match proof {
            Proof::Split { first, truth, cases } => {
                world.require_truths(first.truths.iter().chain([truth]))?;
                if !self.settle(&mut world, first)? {
                    return Ok(());
                }
                self.as_cited(&world, Line::Part(proof), |cited| {
                    let has_no_more = !first.is_empty() || cited.live(truth).all(|option| world.has(option));
                    require(has_no_more, Rejection::MissingCase)
                })?;
                world
                    .live(truth)
                    .filter_map(|candidate| Some((candidate, world.supposing(candidate)?)))
                    .try_for_each(|(candidate, branch)| {
                        let case = cases.iter().find(|(supposed, _)| *supposed == candidate);
                        self.refute(&case.ok_or(Rejection::MissingCase)?.1, branch)
                    })
            }
            Proof::Infer { inferences, then } => {
                self.infer(world, inferences)?.map_or(Ok(()), |world| self.refute(then, world))
            }
            Proof::Lemma { .. } | Proof::Assume { .. } | Proof::Remove { .. } | Proof::Through { .. } => {
                self.prove(proof, &world, &[Claim::Absurd])
            }
            Proof::Evident | Proof::Each(_) => Err(Rejection::NoContradiction),
            _ => self.as_cited(&world, Line::Part(proof), |world| self.leaf(proof, world)),
        }
    }

    fn leaf(&self, leaf: &Proof, world: &World) -> Verdict {
        match leaf {
            Proof::Count { truths, links } => count::refutes(world, truths, links),
            Proof::Bound(bound) => self.bound(world, bound),
            Proof::Listing { groups, truths } => self.listing(world, groups, truths),
            Proof::Cut { constraint, wall } => cut::refutes(world, *constraint, wall),
            Proof::Enumeration(premises) => {
                self.enumerate(world.clone(), premises, |_| Err(Rejection::NoContradiction))
            }
            Proof::Swap { premises, cells } => self.swap(world.clone(), premises, cells),
            _ => Err(Rejection::NoContradiction),
        }
    }

    /// Counts work against the leaf's cap.
    fn spend(&self, amount: usize) -> Verdict {
        let before = self.work.replace(self.work.get() + amount);
        if before >> 14 != self.work.get() >> 14 {
            self.interrupt.check()?;
        }
        require(self.work.get() < self.cap, Rejection::TooLarge)
    }
}
