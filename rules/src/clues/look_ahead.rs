//! Look-ahead. Suppose a candidate, and follow singles and single clues for a few inferences. Each of
//! them holds in any solution with that candidate, so if they end in a clash there is none.

use coverset_engine::propagate::{Propagation, Strength};
use coverset_engine::{Hypothesis, Premises};

use super::refutation::{Speaker, length};
use crate::technique::*;

/// As far as a person looks without writing anything down.
const MOST_INFERENCES: usize = 6;

const FAMILY: Family = Family { id: super::FAMILY.id, tier: Tier::Assumption };

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "look-ahead",
        "Look-ahead",
        7.95,
        "A candidate leads through singles and single clues to a clash within six inferences.",
    ),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    // Without pairs, sums or scans this is a short Nishio or forcing chain, which have their own rules.
    if layout.constraints().is_empty() {
        return Ok(());
    }
    let mut propagation = Propagation::unrestricted(position, Strength::Glance);
    for victim in position.open_candidates() {
        view.interrupt.check()?;
        let (hypothesis, most) = (Hypothesis::that(victim), MOST_INFERENCES.min(findings.size_limit()));
        let Some(proof) = propagation.restart(&hypothesis).follow(most) else { continue };
        let length = length(position, &hypothesis, &proof);
        if length <= most {
            findings.offer(length, Outcome::eliminating([victim]), |_| {
                let Premises { truths, constraints } = proof.premises();
                Reasoning::new(Proof::Each(vec![(hypothesis, proof)]))
                    .role("assumption", Item::Candidates(vec![victim]))
                    .roles("base", truths.into_iter().map(Item::Set))
                    .roles("cage", constraints.into_iter().map(Item::Constraint))
            });
        }
    }
    Ok(())
}

/// `suppose r1c1=5 → r1c2=6 (white dot at r1c1) → no place for 6 in row 2`.
fn describe(step: &Step, position: &Position) -> Text {
    let Proof::Each(cases) = step.reasoning.proof.opening().1 else {
        unreachable!("it refutes one hypothesis")
    };
    let failure = Speaker { position, subject: &[], is_one_clue: false }.failure(&cases[0].0, &cases[0].1);
    text!("suppose {} → {}", notation::placement(position.board(), step.outcome.eliminate[0]), failure)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn dots() -> Case {
        let clues =
            "[{ kind = 'white-dot', cells = 'r1c1 r1c2' }, { kind = 'white-dot', cells = 'r2c2 r3c2' }]";
        Case::new("kropki").with(&format!("clues = {clues}")).marks("r1c1:15 r2c2:13")
    }

    #[test]
    fn a_digit_that_starves_another_dot_goes() {
        dots().marks("r3c2:12").removes("look-ahead", "-1 r1c1");
    }

    #[test]
    fn a_way_out_keeps_it() {
        assert!(!dots().after("whole-clue").texts("look-ahead").iter().any(|text| text.ends_with("-1 r1c1")));
        Case::easter_monster().finds_nothing("look-ahead");
    }
}
