//! Look-ahead. Suppose a candidate, and follow singles and single clues for a few inferences. Each of
//! them holds in any solution with that candidate, so if they end in a clash there is none.

use coverset_engine::Premises;
use coverset_engine::trial::{Cause, Refutation, Sheet, Trial};

use super::group::known_truths;
use super::words;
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
    let digits = layout.board().digits();
    let in_houses =
        layout.full_houses().flat_map(|(id, _)| digits.iter().map(move |digit| Set::House(id, digit)));
    let truths = position.open_cells().map(Set::Cell).chain(in_houses).chain(known_truths(position).cloned());
    let open = position.constraints().filter(|(_, one)| one.cells.iter().any(|&cell| position.is_open(cell)));
    let all = Premises { truths: truths.collect(), constraints: open.map(|(id, _)| id).collect() };
    let (trial, sheet) = (Trial::new(position, &all), Sheet::new(position));
    for victim in position.open_candidates() {
        view.interrupt.check()?;
        let most = MOST_INFERENCES.min(findings.size_limit());
        let refutation = trial.follow(sheet.clone().supposing(layout, victim), most);
        if let Some(refutation) = refutation.filter(|found| found.length() <= most) {
            let length = refutation.length();
            findings
                .offer(length, Outcome::eliminating([victim]), |_| reasoning(&trial, victim, &refutation));
        }
    }
    Ok(())
}

/// The proof from just the premises that the refutation uses.
fn reasoning(trial: &Trial, victim: Candidate, refutation: &Refutation) -> Reasoning {
    let mut used = Premises::default();
    for cause in refutation.inferences.iter().map(|one| one.cause).chain([refutation.clash]) {
        match cause {
            Cause::Truth(index) => used.truths.push(trial.truth(index).clone()),
            Cause::Constraint(id) if !used.constraints.contains(&id) => used.constraints.push(id),
            _ => {}
        }
    }
    let (truths, constraints) = (used.truths.clone(), used.constraints.clone());
    Reasoning::new(Proof::Enumeration(used))
        .role("assumption", Item::Candidates(vec![victim]))
        .roles("base", truths.into_iter().map(Item::Set))
        .roles("cage", constraints.into_iter().map(Item::Constraint))
}

/// `suppose r1c1=5 → r1c2=6 (white dot at r1c1) → no place for 6 in row 2`.
fn describe(step: &Step, position: &Position) -> Text {
    let victim = step.outcome.eliminate[0];
    let premises = Premises {
        truths: step.sets("base").cloned().collect(),
        constraints: step.constraints("cage").copied().collect(),
    };
    let trial = Trial::new(position, &premises);
    let refutation = trial.refute(Sheet::new(position).supposing(position.layout(), victim), usize::MAX);
    let failure = refutation.map(|found| words::sourced_refutation(position, &trial, &found));
    let failure = failure.expect("the finder refuted it from these premises");
    format!("suppose {} → {failure}", position.board().placement_name(victim)).into()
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
