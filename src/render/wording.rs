//! Hints and evaluations in words.

use coverset_engine::solve::{Path, Tier};
use coverset_engine::{Item, JoinText, Outcome, Position, Step, Text, notation, text};
use coverset_rules::workbench::{self, Evaluation};
use itertools::Itertools;

/// A step's name, labelled unless it is a plain pattern.
pub fn technique(step: &Step) -> String {
    match step.rule.info().tier {
        Tier::Pattern => step.name().into_owned(),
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
            format!("{name}: look at {}.", focus(step, position).render(position)),
            format!("{name}: {}", step.render(position)),
        ]
    });
    let per_step = per_step.collect_vec();
    std::array::from_fn(|level| per_step.iter().map(|levels| &levels[level]).unique().join("\n"))
}

/// Where a step starts: the items in its first role.
pub fn focus(step: &Step, position: &Position) -> Text {
    let roles = &step.reasoning.roles;
    let first = roles.iter().take_while(|(role, _)| *role == roles[0].0).map(|(_, item)| match item {
        Item::Set(set) => notation::set_title(position.layout(), set),
        Item::House(house) => Text::house_with_kind(*house),
        Item::Constraint(id) => Text::from(*id),
        Item::Cells(_) | Item::Candidates(_) => Text::cells(item.cells(position)),
    });
    first.unique_by(|item| item.render(position)).listed("and")
}

/// What follows the results of an enumeration that did not end.
pub const CAPPED: &str = " so far. It stopped at its cap, and more may follow";

/// The sets, the rank, and what follows from them, a line each.
pub fn evaluation(
    Evaluation { tally, counted, exact, is_decided }: &Evaluation,
    position: &Position,
) -> [Text; 5] {
    let board = position.board();
    let fins = tally.fins().collect_vec();
    let sets = |noun, sets: &[_]| {
        text!("{} = {{{}}}", notation::counted(sets.len(), noun), workbench::sets_as_typed(position, sets))
    };
    let results = |outcome: &Outcome| {
        if outcome.changes_grid() { notation::outcome(board, outcome) } else { text!("nothing") }
    };
    let cover = if fins.is_empty() {
        text!("all covered")
    } else {
        text!("uncovered: {}", notation::candidates(board, &fins))
    };
    [
        sets("Truth", &tally.truths),
        sets("Link", &tally.links),
        text!("Rank {}, {}", tally.rank(), cover),
        text!("By counting:    {}", results(&Outcome::eliminating(counted.iter().copied()))),
        text!("By enumeration: {}{}", results(exact), if *is_decided { "" } else { CAPPED }),
    ]
}
