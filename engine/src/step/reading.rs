//! What a step costs its reader, on the scale of the rules' weights, and the limits that a profile sets on that.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Step;
use crate::reasons::LONGEST_SENTENCE;
use crate::{Bound, Interrupt, Interrupted, Position, Proof, Reasoning, propagate};

/// The cost of a step that a person would not follow. It is above every pattern and below every forcing chain.
const UNREADABLE: f64 = 7.98;
/// No step that a person follows has more cases.
const MOST_CASES: usize = 12;
/// A proof with no more lines and truths than this never takes too many sentences.
const SMALL_PROOF: usize = 5;

/// How much a step may ask of its reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The most cases.
    pub cases: Option<usize>,
    /// The most characters of text.
    pub text: Option<usize>,
    /// The most sentences. None of them may be long.
    pub sentences: Option<usize>,
}

/// Judges steps for a profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reader {
    pub limits: Limits,
    /// Whether a step that is hard to read waits for the easier steps of heavier rules.
    pub ranks: bool,
}

/// A step with what it costs its reader.
pub(crate) struct Judged {
    pub cost: f64,
    step: Step,
    /// One that is out of the question for now has not been unfolded.
    is_unfolded: bool,
}

impl Judged {
    /// The step as it stands, which is unfolded if it costs no more than its rule weighs.
    pub fn step(self) -> Step {
        self.step
    }

    pub fn unfolded(self, position: &Position, interrupt: Interrupt) -> Result<Step, Interrupted> {
        if self.is_unfolded { Ok(self.step) } else { self.step.unfolded(position, interrupt) }
    }
}

/// Hashes of the steps in one solve that have had too many cases. Rules offer them again until their cells change.
#[derive(Clone, Default)]
pub(crate) struct Tangled(Rc<RefCell<FxHashSet<u64>>>);

impl Tangled {
    fn key(Step { rule, outcome, reasoning }: &Step, position: &Position) -> u64 {
        let cells = reasoning
            .proof
            .cells(position, outcome)
            .into_iter()
            .map(|cell| (cell, position.candidates(cell)));
        let what = (rule.info().key(), &outcome.place, &outcome.eliminate, cells.collect::<Vec<_>>());
        BuildHasherDefault::<DefaultHasher>::default().hash_one(what)
    }
}

impl Reader {
    /// The same, but with houses alone it does not rank: the weights of the classic techniques say it all.
    pub fn of(self, position: &Position) -> Self {
        Self { ranks: self.ranks && !position.layout().constraints().is_empty(), ..self }
    }

    /// What a step costs if its rule has this `weight`, or `None` if it is beyond the limits. One that costs more than
    /// both that and `worth` is not looked into.
    pub fn judge(
        self,
        mut step: Step,
        [weight, worth]: [f64; 2],
        position: &Position,
        tangled: &Tangled,
    ) -> Option<Judged> {
        let most = self
            .limits
            .cases
            .or((self.ranks && weight < UNREADABLE).then_some(MOST_CASES))
            .filter(|_| !step.is_single());
        let key = most.map(|_| Tangled::key(&step, position));
        let sketch = step.reasoning.proof.clone();
        let beyond = |step: Step, sketch| {
            let step = Step { reasoning: Reasoning { proof: sketch, ..step.reasoning }, ..step };
            self.limits.cases.is_none().then_some(Judged {
                cost: weight.max(UNREADABLE),
                step,
                is_unfolded: false,
            })
        };
        if key.is_some_and(|key| tangled.0.borrow().contains(&key)) {
            return beyond(step, sketch);
        }
        step.reasoning.proof =
            propagate::expand(position, &step.outcome, step.reasoning.proof, Interrupt::NEVER).ok()?;
        let cases = propagate::cases_through_all_pairs(position, &step.outcome, &step.reasoning.proof);
        if most.is_some_and(|most| cases > most) {
            tangled.0.borrow_mut().extend(key);
            return beyond(step, sketch);
        }
        if self.ranks && weight < UNREADABLE && least_cost(&step.reasoning.proof, cases) > weight.max(worth) {
            return Some(Judged { cost: f64::INFINITY, step, is_unfolded: false });
        }
        step.reasoning.proof =
            propagate::with_its_pairs(position, &step.outcome, step.reasoning.proof, Interrupt::NEVER)
                .ok()?;
        let cases = step.cases(position);
        self.admits(&step, cases, position).then(|| Judged {
            cost: self.cost(&step, weight, cases, position),
            step,
            is_unfolded: true,
        })
    }

    pub fn admits(self, step: &Step, cases: usize, position: &Position) -> bool {
        let Limits { cases: most_cases, text, sentences } = self.limits;
        let argument = std::cell::LazyCell::new(|| step.argument(position));
        let length = |text: &crate::Text| text.render(position).chars().count();
        let is_brief = |most| {
            step.is_single()
                || argument.reasons.len() <= most
                    && argument.reasons.iter().all(|one| length(&one.text) <= LONGEST_SENTENCE)
        };
        most_cases.is_none_or(|most| cases <= most)
            && sentences.is_none_or(is_brief)
            && text.is_none_or(|most| length(&step.text_with(position, || &*argument)) <= most)
    }

    /// At least `weight`.
    pub fn cost(self, step: &Step, weight: f64, cases: usize, position: &Position) -> f64 {
        let proof = &step.reasoning.proof;
        if !self.ranks || weight >= UNREADABLE {
            return weight;
        }
        let size: usize = proof
            .lines()
            .map(|line| line.sets().len().max(line.constraints().len() + line.houses().len()))
            .sum();
        let is_plain = || {
            size <= SMALL_PROOF
                || self.limits.sentences.is_some()
                || step.argument(position).is_plain(position)
        };
        if cases <= MOST_CASES && is_plain() { weight.max(least_cost(proof, cases)) } else { UNREADABLE }
    }
}

/// Lists come after steps that need none, then suppositions by their length, and cases within a supposition only when
/// nothing flat is left.
fn least_cost(proof: &Proof, cases: usize) -> f64 {
    let of_cases: f64 = match cases {
        ..=4 => 0.0,
        5..=8 => 3.4,
        _ => 4.4,
    };
    let of_depth = match proof.depth() {
        0 => 0.0,
        1 => (2.6 + 0.3 * longest_supposition(proof) as f64).min(6.1),
        2 => 6.5,
        _ => 7.3,
    };
    of_cases.max(of_depth).max(of_bounds(proof))
}

/// The most inferences under one supposition.
fn longest_supposition(proof: &Proof) -> usize {
    let lengths = proof.parts().map(|part| match part {
        Proof::Each(cases) => cases.iter().map(|case| case.1.inferences().count()).max().unwrap_or(0),
        Proof::Assume { refutation, .. } => refutation.inferences().count(),
        _ => 0,
    });
    lengths.max().unwrap_or(0)
}

/// A bound costs more the more it adds up, and the larger the multiples are.
fn of_bounds(proof: &Proof) -> f64 {
    let cost = |part: &Proof| {
        let Proof::Bound(Bound { houses, sums, groups, clues, .. }) = part else { return 0.0 };
        let added = houses
            .iter()
            .map(|one| one.1)
            .chain(sums.iter().map(|one| one.1))
            .chain(groups.iter().map(|one| one.1));
        let size: i64 = added.chain(clues.iter().map(|one| one.1[0])).map(i64::abs).sum();
        (2.4 + 0.3 * size as f64).min(7.2)
    };
    proof.parts().map(cost).fold(0.0, f64::max)
}
