//! What a step costs its reader, on the scale of the rules' weights, and the limits that a profile sets on that.

use super::Step;
use crate::reasons::LONGEST_SENTENCE;
use crate::{Bound, Interrupt, Position, Proof};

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

impl Reader {
    /// The same, but with houses alone it does not rank: the weights of the classic techniques say it all.
    pub fn of(self, position: &Position) -> Self {
        Self { ranks: self.ranks && !position.layout().constraints().is_empty(), ..self }
    }

    /// The step unfolded, and its cost if its rule has this `weight`. `None` if it is beyond the limits.
    pub fn judge(self, step: Step, weight: f64, position: &Position) -> Option<(f64, Step)> {
        let step = step.unfolded(position, Interrupt::NEVER).ok()?;
        let cases = step.cases(position);
        self.admits(&step, cases, position).then(|| (self.cost(&step, weight, cases, position), step))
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

    /// At least `weight`. Lists come after steps that need none, then suppositions by their length, and cases
    /// within a supposition only when nothing flat is left.
    pub fn cost(self, step: &Step, weight: f64, cases: usize, position: &Position) -> f64 {
        let proof = &step.reasoning.proof;
        if !self.ranks || weight >= UNREADABLE {
            return weight;
        }
        let of_cases = match cases {
            ..=4 => 0.0,
            5..=8 => 3.4,
            9..=MOST_CASES => 4.4,
            _ => return UNREADABLE,
        };
        let of_depth = match proof.depth() {
            0 => 0.0,
            1 => (2.6 + 0.3 * longest_supposition(proof) as f64).min(6.1),
            2 => 6.5,
            _ => 7.3,
        };
        let size: usize = proof
            .lines()
            .map(|line| line.sets().len().max(line.constraints().len() + line.houses().len()))
            .sum();
        let is_plain = size <= SMALL_PROOF
            || self.limits.sentences.is_some()
            || step.argument(position).is_plain(position);
        if is_plain { weight.max(of_cases).max(of_depth).max(of_bounds(proof)) } else { UNREADABLE }
    }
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
