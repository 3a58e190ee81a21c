//! What follows from given truths and links: by counting, and by enumerating the truths.

use coverset_engine::Premises;
use coverset_engine::propagate::{Propagation, Strength};

use super::{Stop, sets};
use crate::forcing::analyst::{Analyst, Finding};
use crate::technique::*;
use crate::{Tally, logic};

/// The cases that one evaluation may try in all, and that one candidate may take of them.
const CASES: usize = 400_000;
const CASES_PER_CANDIDATE: usize = 50_000;

/// The result of [`evaluate`].
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The sets, their rank and what they leave uncovered.
    pub tally: Tally,
    /// The eliminations by the counting rule.
    pub counted: Vec<Candidate>,
    /// What holds however the truths are met, under all the puzzle's exclusions. It includes `counted`.
    pub exact: Outcome,
    /// False if the enumeration reached its cap, so that `exact` may lack something.
    pub is_decided: bool,
}

/// Evaluates lists of sets. Without `links`, and unless `truths` is a paste that has them, it finds some.
/// The enumeration also obeys the `clues` that are named.
pub fn evaluate(
    view: &View,
    truths: &str,
    links: Option<&str>,
    clues: &[String],
) -> Result<Evaluation, Stop> {
    let pasted = notation::pasted_sets(truths, "link");
    let links = links.or(pasted.as_deref());
    let clues = sets::named_constraints(view.position, clues)?;
    let is_clues_alone = !clues.is_empty() && truths.trim().is_empty();
    let truths =
        if is_clues_alone { Vec::new() } else { sets::read(view.position.layout(), truths, "truth")? };
    let position = &sets::knowing(view.position, &sets::truth_lemmas(view, &truths)?);
    let links = match links {
        Some(links) => sets::read(position.layout(), links, "link")?,
        None if is_clues_alone => Vec::new(),
        None => logic::links_for(&View::new(position, view.interrupt), &truths)?,
    };
    let premises = Premises {
        truths: sets::open_truths(position, &truths),
        constraints: sets::link_causes(view, &links)?.into_iter().chain(clues).unique().collect(),
    };
    let tally = Tally::new(position, truths, links);
    let (mut false_ones, mut is_decided, mut cases_left) = (tally.victims(position), true, CASES);
    let mut analyst = Analyst::new(Propagation::new(position, premises, Strength::Exact), view.interrupt);
    for candidate in
        position.open_candidates().filter(|candidate| !false_ones.contains(candidate)).collect_vec()
    {
        let allowed = cases_left.min(CASES_PER_CANDIDATE);
        let mut budget = allowed;
        match analyst.analyse(candidate, &mut budget)? {
            Finding::Refuted { .. } => false_ones.push(candidate),
            Finding::Consistent => {}
            Finding::OutOfBudget | Finding::TooDeep => is_decided = false,
        }
        cases_left -= allowed - budget;
    }
    let survivor =
        |truth| analyst.net.members(truth).filter(|member| !false_ones.contains(member)).exactly_one().ok();
    let place = (0..analyst.net.counts().len()).filter_map(survivor).sorted_unstable().dedup().collect();
    let exact = Outcome { place, ..Outcome::eliminating(false_ones) };
    Ok(Evaluation { counted: tally.counted(position), tally, exact, is_decided })
}
