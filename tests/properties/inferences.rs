//! Without any one inference or cited pair, the checker rejects a proof. The exceptions are under one in a hundred:
//! inferences that were needed where they were drawn, until a later one turned out to do without them.
//!
//! The rules for clues are left out. They spell out what a reader would, and the checker often sees that at once.

use coverset_engine::check::check;
use coverset_engine::search::Simd;
use coverset_engine::solve::{SolutionCounter, Solver};
use coverset_engine::{Inference, Interrupt, Proof};
use coverset_rules::profiles;

use crate::INVENTIONS;

/// The proof without one inference or pair, in every way.
fn damaged(proof: &Proof) -> Vec<Proof> {
    fn without_one<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
        (0..items.len()).map(|index| [&items[..index], &items[index + 1..]].concat())
    }
    fn with_one<T: Clone>(items: &[T], changed: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
        let at = |index: usize| {
            changed(&items[index])
                .into_iter()
                .map(move |one| [&items[..index], &[one], &items[index + 1..]].concat())
        };
        (0..items.len()).flat_map(at).collect()
    }
    fn in_case<T: Clone>((label, proof): &(T, Proof)) -> Vec<(T, Proof)> {
        damaged(proof).into_iter().map(|proof| (label.clone(), proof)).collect()
    }
    let with_fewer_pairs = |inference: &Inference| match inference.clone() {
        Inference::Narrowing { constraint, pairs, removed } => without_one(&pairs)
            .map(|pairs| Inference::Narrowing { constraint, pairs, removed: removed.clone() })
            .collect(),
        Inference::Single { .. } => Vec::new(),
    };
    match proof.clone() {
        Proof::Infer { inferences, then } => (without_one(&inferences)
            .chain(with_one(&inferences, with_fewer_pairs)))
        .map(|fewer| then.clone().following(fewer))
        .chain(damaged(&then).into_iter().map(|then| then.following(inferences.clone())))
        .collect(),
        Proof::Through { pairs, then } => (without_one(&pairs).map(|fewer| then.clone().through(fewer)))
            .chain(damaged(&then).into_iter().map(|then| then.through(pairs.clone())))
            .collect(),
        Proof::Each(cases) => with_one(&cases, in_case).into_iter().map(Proof::Each).collect(),
        Proof::Split { first, truth, cases } => (with_one(&cases, in_case).into_iter())
            .map(|cases| Proof::Split { first: first.clone(), truth: truth.clone(), cases })
            .collect(),
        Proof::Assume { candidate, refutation, then } => damaged(&refutation)
            .into_iter()
            .map(|refutation| then.clone().after(vec![(candidate, refutation)]))
            .collect(),
        Proof::Lemma { fact, by, then } => {
            (damaged(&by).into_iter().map(|by| then.clone().given(fact.clone(), by)))
                .chain(damaged(&then).into_iter().map(|then| then.given(fact.clone(), (*by).clone())))
                .collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_step_without_one_of_its_inferences_or_pairs_is_rejected() {
    let counter = SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER };
    let (mut tried, mut spare) = (0, Vec::new());
    let rules = profiles::of_rules("singles,relations,xyz-wing,nishio,forcing-net").unwrap();
    // Regions to find read every cell, so what one inference strikes in passing often stands in for another.
    for puzzle in INVENTIONS.iter().step_by(2).filter(|puzzle| puzzle.document["regions"] != "find") {
        let path = Solver::new(&rules, counter).solve(&puzzle.setup);
        let try_step = |step: &coverset_engine::Step, position: &_| {
            for proof in damaged(&step.reasoning.proof) {
                tried += 1;
                if check(position, &step.outcome, &proof, Interrupt::NEVER).is_ok() {
                    spare.push(format!("{}: {}", step.rule.info().id, step.render(position)));
                }
            }
        };
        path.replay(try_step).for_each(drop);
    }
    assert!(tried > 1000 && spare.len() * 100 < tried, "{} of {tried}: {spare:#?}", spare.len());
}
