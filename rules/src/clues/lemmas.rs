//! A refutation that is too long for one step, taken case by case. Each case of its first split is a lemma: the
//! candidate does not go with that option. Once all are proved, the candidate leaves the split no option.

use coverset_engine::Hypothesis;
use coverset_engine::propagate::{Marks, tidied};

use crate::technique::*;

/// A case with more inferences and splits than this would still be too long.
const MOST_LINES: usize = 24;

/// The next step towards refuting `hypothesis`, with the lines that are left to go through from there on.
pub(super) fn next(
    position: &Position,
    hypothesis: &Hypothesis,
    proof: &Proof,
) -> Option<(usize, Outcome, Proof)> {
    let (&[victim], (shared, Proof::Split { truth, cases, .. })) = (&hypothesis.holds[..], proof.opening())
    else {
        return None;
    };
    let link = |option: Candidate| Set::listed([victim, option]);
    let open =
        cases.iter().filter(|case| !position.facts().contains(&Fact::Link(link(case.0)))).collect_vec();
    let lines = open.iter().map(|case| shared.len() + case.1.lines().count()).collect_vec();
    let Some((option, case)) = open.first() else {
        let count = Proof::Count {
            truths: vec![truth.clone()],
            links: cases.iter().map(|case| link(case.0)).collect(),
        };
        let proof = Proof::Each(vec![(hypothesis.clone(), count.following(shared.to_vec()))]);
        return Some((0, Outcome::eliminating([victim]), proof));
    };
    let both = Hypothesis { holds: link(*option).members(position.layout()).collect(), fails: Vec::new() };
    let (own, end) = match case {
        Proof::Infer { inferences, then } => (&inferences[..], &**then),
        end => (&[][..], end),
    };
    let marks = Marks::new(position).under(position.layout(), &both)?;
    let proof = tidied(position.layout(), marks, end.clone().following([shared, own].concat()));
    let outcome = Outcome::default().learning(Fact::Link(link(*option)));
    lines
        .iter()
        .all(|&lines| lines <= MOST_LINES)
        .then(|| (lines.iter().sum(), outcome, Proof::Each(vec![(both, proof)])))
}
