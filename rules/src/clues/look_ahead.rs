//! Look-ahead. Suppose a candidate, and follow singles and single clues for a few inferences. Each of
//! them holds in any solution with that candidate, so if they end in a clash there is none.

use coverset_engine::propagate::{Propagation, Strength};
use coverset_engine::{Hypothesis, Premises};

use crate::technique::*;

/// A step takes the other candidates of its cell that fail as soon, up to this many in all.
const MOST_CANDIDATES: usize = 3;

/// With cases: the most options, the most inferences in all, and how many steps are weighed against each other.
const MOST_OPTIONS: usize = 3;
const MOST_LINES: usize = 24;
const MOST_RIVALS: usize = 8;

const FAMILY: Family = Family { id: super::FAMILY.id, tier: Tier::Assumption };

pub(crate) static SHORT: Technique = Technique {
    info: FAMILY.rule(
        "look-ahead",
        "Look-ahead",
        4.9,
        "A candidate leads through singles and single clues to a dead end within four inferences.",
    ),
    find: |view, findings| find(view, findings, 4),
    describe: no_notation,
};

/// As far as a person looks without writing anything down.
pub(crate) static LONG: Technique = Technique {
    info: FAMILY.rule(
        "look-ahead",
        "Look-ahead",
        6.12,
        "A candidate leads through singles and single clues to a dead end within ten inferences.",
    ),
    find: |view, findings| find(view, findings, 10),
    describe: no_notation,
};

pub(crate) static BY_CASES: Technique = Technique {
    info: FAMILY.rule(
        "look-ahead",
        "Look-ahead",
        6.58,
        "A candidate leaves a cell or a digit two or three options, and each leads to a dead end.",
    ),
    find: by_cases,
    describe: no_notation,
};

fn by_cases(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    if position.layout().constraints().is_empty() {
        return Ok(());
    }
    let (mut propagation, mut offered) = (Propagation::unrestricted(position, Strength::Glance), 0);
    for victim in position.open_candidates() {
        view.interrupt.check()?;
        let hypothesis = Hypothesis::that(victim);
        let proofs = propagation.restart(&hypothesis).split_once(MOST_OPTIONS);
        let shortest = proofs.into_iter().map(|proof| (proof.lines().count(), proof)).min_by_key(|one| one.0);
        if let Some((lines, proof)) = shortest.filter(|one| one.0 <= MOST_LINES) {
            findings.offer(lines, Outcome::eliminating([victim]), |_| reasoning(vec![(hypothesis, proof)]));
            offered += 1;
        }
        if offered > MOST_RIVALS && findings.has_enough() {
            break;
        }
    }
    Ok(())
}

fn reasoning(cases: Vec<(Hypothesis, Proof)>) -> Reasoning {
    let victims = cases.iter().map(|case| case.0.holds[0]).collect();
    let proof = Proof::Each(cases);
    let Premises { truths, constraints } = proof.premises();
    Reasoning::new(proof)
        .role("assumption", Item::Candidates(victims))
        .roles("base", truths.into_iter().map(Item::Set))
        .roles("cage", constraints.into_iter().map(Item::Constraint))
}

fn find(view: &View, findings: &mut Findings, most_inferences: usize) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    // Without pairs, sums or scans this is a short Nishio or forcing chain, which have their own rules.
    if layout.constraints().is_empty() {
        return Ok(());
    }
    let mut propagation = Propagation::unrestricted(position, Strength::Glance);
    for cell in position.open_cells() {
        view.interrupt.check()?;
        let most = most_inferences.min(findings.size_limit());
        let refuted = |digit| {
            let hypothesis = Hypothesis::that(cell.with(digit));
            let proof = propagation.restart(&hypothesis).follow(most)?;
            Some((proof.inferences().count(), (hypothesis, proof))).filter(|one| one.0 <= most)
        };
        let mut cases = position.marks(cell).iter().filter_map(refuted).collect_vec();
        cases.sort_by_key(|case| case.0);
        // With no digit left the puzzle has no solution, which is not a rule's to report.
        if cases.len() == position.marks(cell).len() {
            continue;
        }
        for alike in cases.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(MOST_CANDIDATES)) {
            let victims = alike.iter().map(|(_, (hypothesis, _))| hypothesis.holds[0]);
            findings.offer(alike[0].0, Outcome::eliminating(victims), |_| {
                reasoning(alike.iter().map(|case| case.1.clone()).collect())
            });
        }
    }
    Ok(())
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
