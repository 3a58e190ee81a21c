//! The fewest truths found that prove one conclusion: a count where one exists, and otherwise a set from
//! which no truth can be spared, proved by enumeration.

use coverset_engine::propagate::{Propagation, Strength};
use coverset_engine::{Board, Premises};

use super::{Refusal, Stop, sets};
use crate::forcing::analyst::{Analyst, Finding, finished};
use crate::logic::{self, sets_text};
use crate::technique::*;

/// The cases that the first enumeration may try, and then all the attempts to spare a truth together.
const CASES: usize = 500_000;

/// The answer to a claim about the position.
#[derive(Clone, Debug)]
pub enum Why {
    /// The steps that prove it, side by side.
    Proved(Vec<Step>),
    /// Why there is no such step, in plain words.
    Unproved(Text, Vec<Cell>),
}

/// Not in the catalogue, since it is only ever asked for one conclusion.
static ENUMERATION: Technique = Technique {
    info: Family { id: "logic", tier: Tier::Assumption }.rule(
        "enumeration",
        "Enumeration",
        10.0,
        "Every way to meet some truths agrees on a candidate.",
    ),
    find: |_, _| Ok(()),
    describe,
};

/// Explains `conclusion`, such as `r4c5<>2` or `r4c5=2`, from all truths or from those in `within`.
/// `objection` gets the candidate and whether it is claimed true, and may say why the claim is wrong.
pub fn why(
    view: &View,
    conclusion: &str,
    within: Option<&str>,
    objection: impl FnOnce(Candidate, bool) -> Result<Option<Text>, Interrupted>,
) -> Result<Why, Stop> {
    let board = view.position.board();
    let (goal, is_true) = parse_conclusion(board, conclusion)?;
    let within = within.map(|text| sets::read(view.position.layout(), text, "truth")).transpose()?;
    let lemmas = sets::truth_lemmas(view, within.as_deref().unwrap_or_default())?;
    if let Some(reason) = already_decided(view.position, goal) {
        return Ok(Why::Unproved(reason, Vec::new()));
    }
    if let Some(reason) = objection(goal, is_true)? {
        return Ok(Why::Unproved(reason, Vec::new()));
    }
    let position = sets::knowing(view.position, &lemmas);
    let view = View::new(&position, view.interrupt);
    let step = match logic::smallest_count(&view, goal, is_true, within.as_deref())? {
        Some(step) => Ok(step),
        None => enumerated(&view, goal, is_true, within.as_deref())?,
    };
    Ok(step.map_or_else(
        |reason| Why::Unproved(reason.into(), Vec::new()),
        |mut step| {
            let is_used =
                |(fact, _): &(Fact, Proof)| step.sets("base").any(|set| *fact == Fact::Truth(set.clone()));
            let used = lemmas.into_iter().filter(is_used).collect_vec();
            step.reasoning.proof =
                used.into_iter().fold(step.reasoning.proof, |proof, (fact, by)| proof.given(fact, by));
            Why::Proved(vec![step])
        },
    ))
}

/// The candidate of `r4c5<>2` or `r4c5=2`, and whether it is said to be true.
pub fn parse_conclusion(board: &Board, text: &str) -> Result<(Candidate, bool), Refusal> {
    let refusal = |cause: String| Refusal {
        code: "bad-conclusion",
        message: format!("cannot read the conclusion `{text}`: {cause}"),
    };
    let parts = [("<>", false), ("!=", false), ("=", true)]
        .iter()
        .find_map(|&(sign, is_true)| Some((text.split_once(sign)?, is_true)));
    let ((cell, digit), is_true) =
        parts.ok_or_else(|| refusal("write it like r4c5<>2 or r4c5=2".to_owned()))?;
    let cell = notation::parse_cell(board, cell.trim()).map_err(|error| refusal(error.to_string()))?;
    let digit = digit.trim();
    let of_symbol = || board.domain(cell).iter().find(|&one| board.name_of(cell.with(one)) == digit);
    let found = of_symbol().or_else(|| board.digit_in(cell, digit.parse().ok()?));
    Ok((cell.with(found.ok_or_else(|| refusal(format!("there is no digit {digit}")))?), is_true))
}

fn already_decided(position: &Position, goal: Candidate) -> Option<Text> {
    let board = position.board();
    if let Some(digit) = position.digit(goal.cell) {
        return Some(text!("{} already holds {}", goal.cell, board.values_of(goal.cell).name(digit)));
    }
    let holder = position.layout().peers(goal.cell).find(|&peer| position.digit(peer) == Some(goal.digit));
    let cause = holder
        .map(|peer| text!(", which sees {}", notation::placement(board, peer.with(goal.digit))))
        .unwrap_or_default();
    (!position.has(goal))
        .then(|| text!("{} is no longer a candidate of {}{}", board.name_of(goal), goal.cell, cause))
}

/// Refutes the opposite of the goal, then spares truths one at a time while it stays refuted.
fn enumerated(
    view: &View,
    goal: Candidate,
    is_true: bool,
    within: Option<&[Set]>,
) -> Result<Result<Step, &'static str>, Interrupted> {
    let mut premises = Propagation::unrestricted(view.position, Strength::Exact).premises().clone();
    if let Some(within) = within {
        premises.truths = sets::open_truths(view.position, within);
    }
    let mut proof = match refute(view, goal, is_true, premises, &mut CASES.clone())? {
        Finding::Refuted { proof, .. } => proof,
        Finding::Consistent => {
            return Ok(Err("these truths can be met without that, so they do not prove it"));
        }
        Finding::OutOfBudget | Finding::TooDeep => {
            return Ok(Err("it is so, but no count proves it, and the enumeration reached its cap"));
        }
    };
    let mut budget = CASES;
    for spare in cited(&proof).truths {
        let mut fewer = cited(&proof);
        let count = fewer.truths.len();
        fewer.truths.retain(|truth| *truth != spare);
        if fewer.truths.len() < count
            && let Finding::Refuted { proof: smaller, .. } = refute(view, goal, is_true, fewer, &mut budget)?
        {
            proof = smaller;
        }
    }
    let Premises { truths, constraints } = cited(&proof);
    let proof = if is_true {
        proof
    } else {
        Proof::Evident.after(vec![(goal, finished(view.position, goal, proof))])
    };
    let reasoning = Reasoning::new(proof)
        .roles("base", truths.into_iter().map(Item::Set))
        .roles("cage", constraints.into_iter().map(Item::Constraint));
    let outcome = if is_true { Outcome::placing(goal) } else { Outcome::eliminating([goal]) };
    Ok(Ok(Step { rule: RuleRef::Builtin(&ENUMERATION), outcome, reasoning }))
}

/// An elimination is refuted directly, and a placement by refuting the rest of its narrowest truth.
fn refute(
    view: &View,
    goal: Candidate,
    is_true: bool,
    premises: Premises,
    budget: &mut usize,
) -> Result<Finding, Interrupted> {
    let mut analyst =
        Analyst::new(Propagation::new(view.position, premises, Strength::Exact), view.interrupt);
    if !is_true {
        return analyst.analyse(goal, budget);
    }
    let Some(truth) =
        analyst.net.truths_of(goal).iter().copied().min_by_key(|&truth| analyst.net.counts()[truth])
    else {
        return Ok(Finding::Consistent);
    };
    let (mut cases, mut case_count) = (Vec::new(), 0);
    for rival in analyst.net.members(truth).filter(|&member| member != goal).collect_vec() {
        match analyst.analyse(rival, budget)? {
            Finding::Refuted { proof, cases: count } => {
                cases.push((rival, finished(view.position, rival, proof)));
                case_count += count;
            }
            other => return Ok(other),
        }
    }
    let proof = Proof::Split {
        first: Premises::default(),
        truth: analyst.net.premises().truths[truth].clone(),
        cases,
    };
    Ok(Finding::Refuted { proof, cases: case_count })
}

/// All that a case analysis cites, each once.
fn cited(proof: &Proof) -> Premises {
    let mut all = proof.premises();
    all.truths.sort_unstable();
    all.constraints.sort_unstable();
    all
}

fn describe(step: &Step, position: &Position) -> Text {
    let truths = step.sets("base").cloned().collect_vec();
    let cages = step.constraints("cage").map(|&id| Text::from(id));
    let sets = (!truths.is_empty())
        .then(|| text!("{} {{{}}}", notation::counted(truths.len(), "truth"), sets_text(position, &truths)));
    text!("in every way to meet {}", sets.into_iter().chain(cages).listed("and"))
}
