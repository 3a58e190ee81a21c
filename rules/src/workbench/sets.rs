//! The user's sets, each shown to be the truth or the link that it is offered as.

use coverset_engine::graph::{GraphTier, Grounds};
use coverset_engine::notation::SetNameError;
use coverset_engine::{ConstraintId, Layout, fillings};

use super::{Refusal, Stop};
use crate::technique::*;

/// More sets than this in one list are refused.
const MOST_SETS: usize = 2000;

/// Reads a list of sets, or its part of a step or of a paste from Xsudo. `noun` is `truth` or `link`.
pub fn read(layout: &Layout, text: &str, noun: &str) -> Result<Vec<Set>, Refusal> {
    let sets = notation::parse_sets(layout, notation::pasted_sets(text, noun).as_deref().unwrap_or(text))
        .map_err(|error| {
            let houses = if matches!(error, SetNameError::House(_)) {
                format!("; the houses are {}", house_list(layout))
            } else {
                String::new()
            };
            Refusal { code: "unknown-set", message: format!("in the {noun}s, {error}{houses}") }
        })?;
    match sets.len() {
        0 if noun == "truth" => {
            Err(Refusal { code: "unknown-set", message: "no truths are listed".to_owned() })
        }
        count if count > MOST_SETS => Err(Refusal {
            code: "too-large",
            message: format!("{count} {noun}s are more than the limit of {MOST_SETS}"),
        }),
        _ => Ok(sets),
    }
}

/// The names, with runs shortened: `r1 to r9, c1 to c9, d1, d2`.
pub(super) fn house_list(layout: &Layout) -> String {
    let names = layout.houses().map(|(_, house)| house.name.replace(char::is_whitespace, "_")).collect_vec();
    let numbered = |name: &str| {
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((prefix.to_owned(), name[prefix.len()..].parse::<u32>().ok()?))
    };
    let runs = names.chunk_by(|a, b| {
        numbered(a).zip(numbered(b)).is_some_and(|(a, b)| a.0 == b.0 && b.1.checked_sub(a.1) == Some(1))
    });
    runs.map(
        |run| if run.len() > 2 { format!("{} to {}", run[0], run[run.len() - 1]) } else { run.join(", ") },
    )
    .join(", ")
}

/// For each of `sets` that is not known to be a truth, a lemma that proves it: the set contains all that
/// is left of a known truth, or some cage cannot be filled without it.
pub(super) fn truth_lemmas(view: &View, sets: &[Set]) -> Result<Vec<(Fact, Proof)>, Stop> {
    let (position, layout, graph) = (view.position, view.position.layout(), view.graph(GraphTier::Plain)?);
    let is_known = |set: &Set| match set {
        Set::Cell(_) => true,
        Set::House(house, _) if layout.is_full(*house) => true,
        _ => position.facts().contains(&Fact::Truth(set.clone())),
    };
    let prove = |set: &Set| {
        let members = position.live(set).collect_vec();
        let filled =
            members.iter().find(|member| !position.is_open(member.cell)).map(|member| Set::Cell(member.cell));
        let within = || {
            graph
                .truths()
                .iter()
                .find(|truth| truth.members.iter().all(|&member| members.contains(&graph.candidate(member))))
        };
        let by_truth = filled.or_else(|| Some(within()?.set.clone())).map(|truth| Proof::by_truths([truth]));
        let mut without = position.clone();
        members.iter().for_each(|&member| without.eliminate(member));
        let needs_it = |(_, cage): &(ConstraintId, &_)| {
            !fillings::may_fill(layout, cage, &fillings::digits_of(&without, cage))
        };
        let proof = by_truth.or_else(|| Some(Proof::by_constraint(position.constraints().find(needs_it)?.0)));
        Ok((Fact::Truth(set.clone()), proof.ok_or_else(|| not_a_truth(position, set))?))
    };
    sets.iter().unique().filter(|set| !is_known(set)).map(prove).collect()
}

fn not_a_truth(position: &Position, set: &Set) -> Refusal {
    let layout = position.layout();
    let cause = match set {
        Set::House(house, digit) => format!(
            "{} has only {} cells, and nothing shows that it holds {}",
            Text::house_with_kind(*house).render(position),
            layout.house(*house).cells.len(),
            layout.board().digit_name(*digit)
        ),
        _ => "no cell, full house or cage needs one of its candidates".to_owned(),
    };
    Refusal {
        code: "not-a-truth",
        message: format!("{} is not a truth: {cause}", notation::set_name(layout, set)),
    }
}

/// The constraints with these names. A clue's name stands for all of its own.
pub(super) fn named_constraints(position: &Position, names: &[String]) -> Result<Vec<ConstraintId>, Refusal> {
    let named = |name: &String| {
        let ids = position.constraints().map(|(id, _)| id);
        let ids = ids.filter(|&id| notation::constraint_name(position, id) == *name).collect_vec();
        let unknown = || Refusal { code: "unknown-set", message: format!("there is no clue `{name}`") };
        Some(ids).filter(|ids| !ids.is_empty()).ok_or_else(unknown)
    };
    names.iter().map(named).flatten_ok().collect()
}

/// The sums and scans that it takes for each of `sets` to be a link.
pub(super) fn link_causes(view: &View, sets: &[Set]) -> Result<Vec<ConstraintId>, Stop> {
    let (position, layout) = (view.position, view.position.layout());
    let mut causes = Vec::new();
    for set in sets.iter().filter(|set| matches!(set, Set::Listed(_))) {
        for (a, b) in position
            .live(set)
            .collect_vec()
            .into_iter()
            .tuple_combinations()
            .filter(|&(a, b)| !layout.excludes(a, b))
        {
            view.interrupt.check()?;
            let grounds = Grounds::between(position, &[a], &[b]);
            if grounds.is_empty() {
                let [a, b] = [a, b].map(|one| layout.board().placement_name(one));
                let message = format!(
                    "{} is not a link: {a} and {b} do not exclude each other",
                    notation::set_name(layout, set)
                );
                return Err(Refusal { code: "not-a-link", message }.into());
            }
            causes.extend(grounds.constraints);
        }
    }
    Ok(causes.into_iter().unique().collect())
}

/// Each of `truths` that no filled cell meets, once.
pub(super) fn open_truths(position: &Position, truths: &[Set]) -> Vec<Set> {
    truths
        .iter()
        .unique()
        .filter(|truth| position.live(truth).all(|member| position.is_open(member.cell)))
        .cloned()
        .collect()
}

/// The position that knows these lemmas.
pub(super) fn knowing(position: &Position, lemmas: &[(Fact, Proof)]) -> Position {
    lemmas.iter().fold(position.clone(), |position, (fact, _)| position.knowing(fact))
}
