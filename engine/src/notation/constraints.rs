//! Cages, sums and pairs as killer solvers write them.

use itertools::Itertools;

use crate::model::{Condition, Constraint, Relation, Sum};
use crate::{Board, Cell, ConstraintId, Digit, JoinText, Position, Text, text};

/// More combinations than this are counted, not listed.
pub const MOST_COMBINATIONS_LISTED: usize = 8;

/// The cage whose clue a constraint is, as `12(2)` and its cells.
fn cage_of(position: &Position, id: ConstraintId) -> Option<(String, &[Cell])> {
    let cage = position.layout().cages().iter().find(|cage| cage.constraint == Some(id))?;
    Some((format!("{}({})", cage.corner()?, cage.cells.len()), &cage.cells))
}

/// A constraint in brief: `12(2) at r3c3`, `h28(4) r1c1234`, `r1c1 < r1c2`, or `arrow at r1c1`.
/// It is how a [`Text`] prints a constraint, and how requests name one.
pub fn constraint_name(position: &Position, id: ConstraintId) -> String {
    let board = position.board();
    let Constraint { name, cells, condition } = position.constraint(id);
    if let Some((clue, cells)) = cage_of(position, id) {
        return format!("{clue} at {}", board.cell_name(cells[0]));
    }
    if let Some(clue) = position.layout().clue_of(id) {
        return clue.title.clone();
    }
    match condition {
        Condition::Pair(table) => pair_rule(board, &table.rule, cells),
        Condition::Sum(sum) if sum.is_plain() && id.index() >= position.layout().constraints().len() => {
            format!("h{}({}) {}", sum.total, cells.len(), board.cells_name(cells.iter().copied()))
        }
        Condition::Sum(sum) => equation(cells, sum).render(position),
        Condition::Connected(_) | Condition::Regions(_) => name.clone(),
        _ => format!("{name} at {}", board.cell_name(cells[0])),
    }
}

/// A constraint with every cell spelled out: `the 4(2) cage r1c1 r1c2`.
pub fn constraint_title(position: &Position, id: ConstraintId) -> Text {
    match cage_of(position, id) {
        Some((clue, cells)) => text!("the {} cage {}", clue, cells.joined(" ")),
        None => id.into(),
    }
}

/// The rule with the cells in place of `a` and `b`, or beside it if it has neither.
pub fn pair_rule(board: &Board, rule: &str, cells: &[Cell]) -> String {
    let (a, b) = (board.cell_name(cells[0]), board.cell_name(cells[1]));
    let words = rule.chars().chunk_by(|c| c.is_alphanumeric() || *c == '_');
    let filled_in: String = (words.into_iter().map(|(_, word)| word.collect::<String>()))
        .map(|word| match word.as_str() {
            "a" => a.clone(),
            "b" => b.clone(),
            _ => word,
        })
        .collect();
    if filled_in == rule { format!("{rule} {a} {b}") } else { filled_in }
}

/// The left side of a sum: `r1c1 + r1c2 - 2*r5c5`.
pub fn terms(cells: &[Cell], sum: &Sum) -> Text {
    let mut text = Text::default();
    for (&cell, &weight) in cells.iter().zip(&sum.weights).sorted_by_key(|&(_, &weight)| weight < 0) {
        text += match (text.is_empty(), weight < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if weight.abs() != 1 {
            text += text!("{}*", weight.abs());
        }
        text += cell;
    }
    text
}

fn equation(cells: &[Cell], sum: &Sum) -> Text {
    let relation = match sum.relation {
        Relation::Equal => "=",
        Relation::AtMost => "<=",
        Relation::Unequal => "!=",
    };
    text!("{} {} {}", terms(cells, sum), relation, sum.total)
}

/// `{39/48/57}`, or `None` for a list too long to read.
pub fn combinations(board: &Board, combinations: &[Vec<Digit>]) -> Option<String> {
    let is_terse = combinations.iter().flatten().all(|&digit| board.digits().contains(digit));
    let glue = if is_terse { "" } else { "," };
    let spelled = |digits: &Vec<Digit>| digits.iter().map(|&digit| board.digit_name(digit)).join(glue);
    (combinations.len() <= MOST_COMBINATIONS_LISTED)
        .then(|| format!("{{{}}}", combinations.iter().map(spelled).join("/")))
}

/// The first of `h1`, `h2`, ... (for the prefix `h`) that no house, cage or constraint has.
pub fn fresh_name(position: &Position, prefix: &str) -> String {
    let layout = position.layout();
    let houses = layout.houses().map(|(_, house)| &house.name);
    let constraints = position.constraints().map(|(_, constraint)| &constraint.name);
    let names = houses.chain(constraints).chain(layout.cages().iter().map(|cage| &cage.name));
    let taken: Vec<usize> = names.filter_map(|name| name.strip_prefix(prefix)?.parse().ok()).collect();
    let number = (1..=taken.len()).find(|number| !taken.contains(number)).unwrap_or(taken.len() + 1);
    format!("{prefix}{number}")
}
