//! Hints, summaries and evaluations in words.

use coverset_engine::reasons::{Stated, words};
use coverset_engine::solve::{Path, Stage, Tier};
use coverset_engine::{Item, JoinText, Outcome, Position, Set, Step, Text, notation, text};
use coverset_rules::workbench::{self, Evaluation};
use itertools::Itertools;

/// More places than this are not all named.
const MOST_PLACES: usize = 4;

/// A step's name, labelled unless it is a plain pattern.
pub fn technique(step: &Step) -> String {
    match step.rule.info().tier {
        Tier::Pattern => step.name().into_owned(),
        tier => format!("{} ({})", step.name(), tier.id()),
    }
}

/// A question that leads to a step, and then its claim. Either may be empty. A single's claim would be all of it.
pub fn leads(step: &Step, position: &Position) -> [Text; 2] {
    let argument = step.argument(position);
    if step.is_single() { [Text::default(), argument.question] } else { [argument.question, argument.claim] }
}

/// The three levels, each with a line per step.
pub fn hints(path: &Path) -> [String; 3] {
    if path.steps.is_empty() {
        return std::array::from_fn(|_| "The grid is already full, and correct.".to_owned());
    }
    let mut stated = Stated::default();
    let per_step = path.replay(|step, position| {
        let (name, [question, claim]) = (technique(step), leads(step, position));
        let or_summary = |text: &Text| {
            if text.is_empty() { step.rule.info().summary.to_owned() } else { text.render(position) }
        };
        [
            format!("{name}: look at {}. {}", focus(step, position).render(position), or_summary(&question)),
            format!("{name}: {}", or_summary(&claim)),
            format!(
                "{name}: {}",
                told(step, position, &mut stated, false)
                    .iter()
                    .map(|(_, text)| text.render(position))
                    .join(" ")
            ),
        ]
    });
    let per_step = per_step.collect_vec();
    std::array::from_fn(|level| per_step.iter().map(|levels| &levels[level]).unique().join("\n"))
}

/// A step's notation, or its sentences if it has none or the reader wants `words`. Each comes with its depth.
pub fn told(step: &Step, position: &Position, stated: &mut Stated, words: bool) -> Vec<(usize, Text)> {
    if step.is_single() || !words && step.has_notation(position) {
        return vec![(0, step.text(position))];
    }
    let reasons = stated.before(position, &step.reasoning.proof, step.argument(position).reasons);
    reasons.into_iter().map(|reason| (reason.depth, reason.text)).collect()
}

/// A line for each stage, on its key step: where that is, what it shows, and how many digits the stage yields.
pub fn summary(path: &Path, stages: &[Stage]) -> Vec<String> {
    let mut keys = (0..).map(|index| stages.iter().position(|stage| stage.key == index));
    let line = |step: &Step, position: &Position| {
        let number = keys.next().flatten()?;
        let Stage { steps, key } = &stages[number];
        let placed = path.steps[steps.clone()].iter().flat_map(|step| &step.outcome.place);
        let digits = placed.filter(|one| position.board().is_drawn(one.cell)).count();
        let yields = match digits {
            _ if steps.end == path.steps.len() && path.end.is_filled() => "The rest follows.".to_owned(),
            0 => "No digit follows yet.".to_owned(),
            _ => format!("That leads to {}.", notation::counted(digits, "digit")),
        };
        let is_opening = path.steps[..*key]
            .iter()
            .flat_map(|earlier| &earlier.outcome.place)
            .all(|one| !position.board().is_drawn(one.cell));
        let lead = if number > 0 {
            "Then"
        } else if is_opening {
            "Break-in"
        } else {
            "First"
        };
        if step.is_single() {
            return Some(format!("Singles give {}.", notation::counted(digits, "digit")));
        }
        let claim = step.argument(position).claim.render(position);
        let place = focus(step, position).render(position);
        let place = if claim.to_lowercase().contains(&place.to_lowercase()) {
            String::new()
        } else {
            format!(", on {place}")
        };
        Some(format!("{lead}: {} in step {}{place}. {claim} {yields}", step.name(), key + 1))
    };
    path.replay(line).flatten().take(stages.len()).collect()
}

/// Where a step starts: the items in its first role. Of many, the first few stand for all.
pub fn focus(step: &Step, position: &Position) -> Text {
    let (roles, board) = (&step.reasoning.roles, position.board());
    let first = roles.iter().take_while(|(role, _)| *role == roles[0].0).map(|(_, item)| item).collect_vec();
    // Among several items, the cells of one are written together, as in `r5c123`.
    let cells = |cells: Vec<_>| {
        if first.len() > 1 && cells.len() > 1 {
            Text::cells(cells)
        } else {
            words::cells(board, cells, "and")
        }
    };
    let first = first.iter().map(|item| match item {
        Item::Set(Set::House(house, _)) | Item::House(house) => words::house(position, *house),
        Item::Constraint(id) => notation::title(position, *id),
        Item::Set(set) => cells(position.live(set).map(|one| one.cell).collect()),
        Item::Cells(_) | Item::Candidates(_) => cells(item.cells(position)),
    });
    let all = first.unique_by(|item| item.render(position)).collect_vec();
    match all.len() > MOST_PLACES {
        true => text!(
            "{} and {} more",
            all[..MOST_PLACES - 1].joined(", "),
            words::number(all.len() + 1 - MOST_PLACES)
        ),
        false => all.listed("and"),
    }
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
