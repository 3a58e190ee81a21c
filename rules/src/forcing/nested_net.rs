//! Nested net: case analysis, the last resort. Suppose a candidate and follow it as a forcing net does.
//! Where that stalls, split on a truth: one of its candidates is true, so if every case ends in a
//! contradiction, the supposition is false.
//!
//! The rule does not know which candidates are false. It tries a few under a budget that grows until
//! one is refuted, and splits where contradictions have been.

use coverset_engine::propagate::{Propagation, Strength};

use super::FAMILY;
use super::analyst::{Analyst, Finding, finished};
use super::forcing_net::assuming;
use super::lemmas::Lemmas;
use super::net_text::describe_net;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule("nested-net", "Nested Net", 10.0, "Case analysis of any depth refutes a candidate."),
    find,
    describe: describe_net,
};

/// The cases allowed per candidate in the first round. Each round allows four times as many.
const FIRST_BUDGET: usize = 8;

fn find(view: &View, findings: &mut Findings) -> Search {
    // With several solutions every candidate may be in one, and trying them all would take very long.
    if !view.position.has_one_solution() {
        return Ok(());
    }
    let lemmas = &Lemmas::new(view)?;
    let mut analyst =
        Analyst::new(Propagation::unrestricted(&lemmas.position, Strength::Exact), view.interrupt);
    if findings.is_exhaustive() {
        for candidate in
            view.position.open_candidates().filter(|&candidate| !findings.is_taken(candidate)).collect_vec()
        {
            offer(&mut analyst, lemmas, findings, candidate, usize::MAX)?;
        }
        return Ok(());
    }
    let mut given_up = Vec::new();
    let mut budget = FIRST_BUDGET;
    while findings.is_empty() {
        // Small trees are cheap, so early rounds look wider for one.
        let wanted = if budget <= 4 * FIRST_BUDGET { 16 } else { 4 };
        let truths = (0..analyst.net.counts().len())
            .sorted_by(|&a, &b| analyst.promise(b).total_cmp(&analyst.promise(a)));
        let members = truths.flat_map(|truth| analyst.net.members(truth));
        let pool = members.filter(|member| !given_up.contains(member)).unique().take(wanted).collect_vec();
        if pool.is_empty() {
            break;
        }
        for candidate in pool {
            let budget = budget.min(findings.size_limit());
            if !offer(&mut analyst, lemmas, findings, candidate, budget)? {
                given_up.push(candidate);
            }
        }
        budget = budget.saturating_mul(4);
    }
    Ok(())
}

/// Offers the elimination of `candidate` if it is refuted. False means that no budget would do.
fn offer(
    analyst: &mut Analyst,
    lemmas: &Lemmas,
    findings: &mut Findings,
    candidate: Candidate,
    mut budget: usize,
) -> Result<bool, Interrupted> {
    match analyst.analyse(candidate, &mut budget)? {
        Finding::Refuted { proof, cases } => findings.offer(cases, Outcome::eliminating([candidate]), |_| {
            lemmas.discharge(assuming(candidate, finished(&lemmas.position, candidate, proof)))
        }),
        Finding::OutOfBudget => {}
        Finding::Consistent | Finding::TooDeep => return Ok(false),
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// Easter Monster, by JPF.
    const EASTER_MONSTER: &str =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

    #[test]
    fn cases_finish_a_puzzle_that_no_plain_net_starts() {
        let puzzle = Case::new("classic").with(&format!("givens = '{EASTER_MONSTER}'"));
        assert!(!puzzle.is_solved_by("singles,forcing-net"));
        assert!(puzzle.is_solved_by("singles,forcing-net,nested-net"));
    }

    #[test]
    fn cases_alone_finish_a_killer() {
        assert!(Case::example("killer").is_solved_by("singles,nested-net"));
    }

    #[test]
    fn nothing_is_tried_without_a_unique_solution() {
        Case::new("classic").marks("r1c5:12 r5c1:13 r5c5:23").finds_nothing("nested-net");
    }
}
