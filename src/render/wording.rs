//! Hints and evaluations in words.

use coverset_engine::solve::{Path, Tier};
use coverset_engine::{Item, Outcome, Position, Step, notation};
use coverset_rules::workbench::{self, Evaluation};
use itertools::Itertools;

/// A step's name, labelled unless it is a plain pattern.
pub fn technique(step: &Step) -> String {
    match step.rule.info().tier {
        Tier::Pattern => step.name().to_owned(),
        tier => format!("{} ({})", step.name(), tier.id()),
    }
}

/// The three levels, each with a line per step.
pub fn hints(path: &Path) -> [String; 3] {
    if path.steps.is_empty() {
        return std::array::from_fn(|_| "The grid is already full, and correct.".to_owned());
    }
    let per_step = path.replay(|step, position| {
        let (name, summary) = (technique(step), step.rule.info().summary);
        [
            format!("{name}: {summary}"),
            format!("{name}: look at {}.", focus(step, position)),
            format!("{name}: {}", step.text(position)),
        ]
    });
    let per_step = per_step.collect_vec();
    std::array::from_fn(|level| per_step.iter().map(|levels| &levels[level]).unique().join("\n"))
}

/// Where a step starts: the items in its first role.
pub fn focus(step: &Step, position: &Position) -> String {
    let roles = &step.reasoning.roles;
    let first = roles.iter().take_while(|(role, _)| *role == roles[0].0).map(|(_, item)| match item {
        Item::Set(set) => notation::set_title(position.layout(), set),
        Item::House(house) => notation::house_title(position.layout(), *house),
        Item::Constraint(id) => notation::constraint_name(position, *id),
        Item::Cells(_) | Item::Candidates(_) => position.board().cells_name(item.cells(position)),
    });
    notation::with_clue_titles(position.layout(), notation::list(first.unique(), "and"))
}

/// What follows the results of an enumeration that did not end.
pub const CAPPED: &str = " so far. It stopped at its cap, and more may follow";

/// The sets, the rank, and what follows from them, a line each.
pub fn evaluation(
    Evaluation { tally, counted, exact, is_decided }: &Evaluation,
    position: &Position,
) -> [String; 5] {
    let board = position.board();
    let fins = tally.fins().collect_vec();
    let sets = |noun, sets: &[_]| {
        format!("{} = {{{}}}", notation::counted(sets.len(), noun), workbench::sets_text(position, sets))
    };
    let results = |outcome: &Outcome| {
        if outcome.changes_grid() { notation::outcome(board, outcome) } else { "nothing".to_owned() }
    };
    let cover = if fins.is_empty() {
        "all covered".to_owned()
    } else {
        format!("uncovered: {}", notation::candidates(board, &fins))
    };
    [
        sets("Truth", &tally.truths),
        sets("Link", &tally.links),
        format!("Rank {}, {cover}", tally.rank()),
        format!("By counting:    {}", results(&Outcome::eliminating(counted.iter().copied()))),
        format!("By enumeration: {}{}", results(exact), if *is_decided { "" } else { CAPPED }),
    ]
}
