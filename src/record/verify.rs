//! Replaying a saved solve through the checker. No rule runs.

use coverset_engine::check::{Citation, Rejection, check, check_citations, check_sketch};
use coverset_engine::search::Budget;
use coverset_engine::solve::{Contradiction, SolutionCounter, Solutions, Tier};
use coverset_engine::{Outcome, Position, Proof, Setup, notation, propagate};
use coverset_rules::catalogue;
use itertools::Itertools;

use super::proof::Inference;
use super::saved::SavedStep;
use super::{CASES_METHOD, SavedSolve, Status};

/// Why a saved solve does not stand.
pub enum Flaw {
    Wrong(String),
    Stopped,
}

/// Checks each step, then that the grid and the status are what the steps and a recount give.
pub fn replay(saved: &SavedSolve, setup: &Setup, counter: SolutionCounter) -> Result<(), Flaw> {
    let classify = |budget| counter.classify(setup, budget).map_err(|_| Flaw::Stopped);
    let (position, solutions) = classify(SolutionCounter::BUDGET)?;
    match replay_from(saved, position, &solutions, counter) {
        // Only a solve that may rely on a slow count waits for it. That may be the count of the givens alone.
        Err(Flaw::Wrong(_)) => {
            let (position, solutions) = classify(Budget::UNLIMITED)?;
            replay_from(saved, position, &solutions, counter)
        }
        verdict => verdict,
    }
}

fn replay_from(
    saved: &SavedSolve,
    mut position: Position,
    solutions: &Solutions,
    counter: SolutionCounter,
) -> Result<(), Flaw> {
    for (number, step) in (1..).zip(saved.after.iter().chain(&saved.steps)) {
        let wrong = |cause: String| {
            Flaw::Wrong(format!("step {number} ({}) fails the check: {cause}", step.rule.escape_debug()))
        };
        let (outcome, proof) = step.resolve(&position).map_err(wrong)?;
        let citations = step
            .reasons
            .iter()
            .map(|one| Citation { lines: &one.lines, premises: &one.premises })
            .collect_vec();
        let verdict = match saved.cases_method {
            None => check_sketch(&position, &outcome, &proof, counter.interrupt),
            Some(_) if citations.is_empty() => check(&position, &outcome, &proof, counter.interrupt),
            Some(_) => check_citations(&position, &outcome, &proof, &citations, counter.interrupt),
        };
        verdict.map_err(|rejection| match rejection {
            Rejection::Interrupted(_) => Flaw::Stopped,
            _ => wrong(cause(&rejection, &position, &proof)),
        })?;
        check_tier(step, &proof).map_err(wrong)?;
        if saved.cases_method == Some(CASES_METHOD) {
            check_cases(step, &position, &outcome, &proof).map_err(wrong)?;
        }
        if !saved.side_by_side || number <= saved.after.len() {
            outcome.apply(&mut position);
        }
    }
    if position.line() != saved.grid {
        return Err(Flaw::Wrong(format!("the steps end at {}, not at the saved grid", position.line())));
    }
    // A rating shows one step of a solve that went on to the end.
    let is_rated = saved.rating.is_some() && saved.status == Status::Solved && *solutions == Solutions::One;
    if !is_rated && !is_borne_out(saved.status, &position, solutions) {
        return Err(Flaw::Wrong(
            "the saved status is not what the steps and a recount of the solutions give".to_owned(),
        ));
    }
    Ok(())
}

/// Why the checker rejected `proof`, with the inference at fault if there is one.
fn cause(rejection: &Rejection, position: &Position, proof: &Proof) -> String {
    let Rejection::Unfounded(_, inference) = rejection else { return rejection.to_string() };
    let facts =
        proof.parts().filter_map(|part| if let Proof::Lemma { fact, .. } = part { Some(fact) } else { None });
    let position = facts.fold(position.clone(), |position, fact| position.knowing(fact));
    format!("{rejection}: {}", serde_json::json!(Inference::new(inference, &position)))
}

/// Holds a step's tier, where it states one, against its proof and its rule.
fn check_tier(step: &SavedStep, proof: &Proof) -> Result<(), String> {
    if let Some(tier) = step.tier.as_deref() {
        let shown = tier.escape_debug();
        let namesakes = catalogue().iter().map(|rule| rule.info()).filter(|info| info.id == step.rule);
        let mut tiers = namesakes.map(|info| info.tier).collect_vec();
        // A rule of the user's own may have any tier.
        if tiers.is_empty() {
            tiers = vec![Tier::Pattern, Tier::Uniqueness, Tier::Assumption];
        }
        if tier == Tier::Pattern.id() && proof.parts().any(|part| matches!(part, Proof::Swap { .. })) {
            return Err("its tier is `pattern`, but its proof relies on there being one solution".to_owned());
        } else if !tiers.iter().any(|known| known.id() == tier) {
            return Err(format!("its tier is `{shown}`, which is not that of its rule"));
        }
    }
    Ok(())
}

/// Recounts a step's cases, where it states them.
fn check_cases(
    step: &SavedStep,
    position: &Position,
    outcome: &Outcome,
    proof: &Proof,
) -> Result<(), String> {
    match step.cases.map(|stated| (stated, propagate::cases(position, outcome, proof))) {
        Some((stated, counted)) if stated != counted => {
            Err(format!("it states {}, but its proof has {counted}", notation::counted(stated, "case")))
        }
        _ => Ok(()),
    }
}

fn is_borne_out(status: Status, end: &Position, solutions: &Solutions) -> bool {
    match status {
        Status::Solved => end.is_filled() && Contradiction::visible_in(end).is_none(),
        Status::Multiple => matches!(solutions, Solutions::Several(_)),
        Status::Contradiction => {
            matches!(solutions, Solutions::None(_)) || Contradiction::visible_in(end).is_some()
        }
        Status::Ok | Status::Stuck | Status::Undecided => !matches!(solutions, Solutions::None(_)),
        Status::Stopped | Status::Error => true,
    }
}
