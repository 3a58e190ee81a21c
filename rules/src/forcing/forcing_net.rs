//! Forcing net. Suppose a candidate, and place singles and narrow constraints from there. Each of those
//! steps is sound, so if they leave a truth or a constraint with nothing, the candidate is false.

use coverset_engine::Premises;
use coverset_engine::propagate::{Premise, Propagation, Strength};

use super::FAMILY;
use super::net_text::describe_net;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "forcing-net",
        "Forcing Net",
        9.0,
        "A supposed candidate leads through singles and cages to a contradiction.",
    ),
    find: |view, findings| {
        let mut net = Propagation::unrestricted(view.position, Strength::Exact);
        refute_each(view, findings, &mut net, view.position.open_candidates())
    },
    describe: describe_net,
};

/// Offers the elimination of each of `candidates` that `net` refutes.
pub(super) fn refute_each(
    view: &View,
    findings: &mut Findings,
    net: &mut Propagation,
    candidates: impl Iterator<Item = Candidate>,
) -> Search {
    let mut refuted = Vec::new();
    for candidate in candidates.filter(|&candidate| !findings.is_taken(candidate)) {
        view.interrupt.check()?;
        if let Some(broken) = net.suppose(candidate).propagate() {
            let mut premises = Premises::default();
            for premise in net.premises_behind(&mut net.needs_of(broken)).into_iter().chain([broken]) {
                match premise {
                    Premise::Truth(truth) => {
                        premises.truths.push(net.premises().truths[truth as usize].clone())
                    }
                    Premise::Constraint(index) => {
                        premises.constraints.push(net.premises().constraints[index as usize])
                    }
                }
            }
            premises.constraints = premises.constraints.into_iter().unique().collect();
            // Of equal nets, the one on the narrowest truth comes closest to a placement.
            let width = net.truths_of(candidate).iter().map(|&truth| net.members(truth).count()).min();
            refuted.push((premises.len(), width, candidate, premises));
        }
        net.rewind(0);
    }
    refuted.sort_by_key(|&(size, width, ..)| (size, width));
    for (size, _, candidate, premises) in refuted {
        view.interrupt.check()?;
        findings.offer(size, Outcome::eliminating([candidate]), |_| {
            assuming(candidate, trimmed(view.position, candidate, premises))
        });
    }
    Ok(())
}

/// The reasoning of a step that supposes `candidate` and refutes it.
pub(super) fn assuming(candidate: Candidate, refutation: Proof) -> Reasoning {
    // The cases of a split would crowd a picture, so only what comes before them has a role.
    let Premises { truths, constraints } = match refutation.opening() {
        (first, Proof::Split { .. }) => Proof::Evident.following(first.to_vec()).premises(),
        _ => refutation.premises(),
    };
    Reasoning::new(Proof::Assume {
        candidate,
        refutation: Box::new(refutation),
        then: Box::new(Proof::Evident),
    })
    .role("assumption", Item::Candidates(vec![candidate]))
    .roles("base", truths.into_iter().map(Item::Set))
    .roles("cage", constraints.into_iter().map(Item::Constraint))
}

/// The refutation of `candidate` from `premises`, less each that it can do without.
fn trimmed(position: &Position, candidate: Candidate, mut premises: Premises) -> Proof {
    let net = |premises: &Premises| Propagation::new(position, premises.clone(), Strength::Exact);
    for index in (0..premises.len()).rev() {
        let mut fewer = premises.clone();
        match index.checked_sub(fewer.truths.len()) {
            Some(constraint) => _ = fewer.constraints.remove(constraint),
            None => _ = fewer.truths.remove(index),
        }
        if net(&fewer).suppose(candidate).propagate().is_some() {
            premises = fewer;
        }
    }
    net(&premises).suppose(candidate).follow(usize::MAX).unwrap_or(Proof::Enumeration(premises))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn two_branches_empty_a_cell() {
        let puzzle = Case::new("classic").marks("r1c5:12 r5c1:13 r5c5:23");
        let text = "r1c1=1 would leave r5c5 with no candidate => -1 r1c1\nr1c1=1\n├ r1c5=2\n└ r5c1=3";
        assert_eq!(puzzle.texts("forcing-net"), [text]);
    }

    #[test]
    fn a_net_runs_through_a_cage() {
        let puzzle =
            Case::new("killer").with("cages = [{ cells = 'r1c1 r1c2', sum = 4 }]").marks("r1c12:123");
        let texts = puzzle.texts("forcing-net");
        assert!(
            texts.contains(&"r1c9=3 would leave no way to meet 4(2) at r1c1 => -3 r1c9".into()),
            "{texts:?}"
        );
    }

    #[test]
    fn a_third_candidate_lets_the_cell_escape() {
        Case::new("classic").marks("r1c5:12 r5c1:13 r5c5:234").finds_nothing("forcing-net");
    }
}
