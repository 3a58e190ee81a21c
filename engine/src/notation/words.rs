//! Constraints in plain words: what a sentence calls one, and how it states its rule.

use itertools::Itertools;

use crate::model::{Cage, Condition, Constraint, Operator, Role, Sum};
use crate::{Board, Cell, ConstraintId, JoinText, Position, Text, text};

/// More cells of one sum than this are run together: `r1c1234,r2c123`.
const MOST_CELLS_LISTED: usize = 6;

/// A noun phrase with its article, for any declared constraint or derived sum: `the whisper at r1c7`.
pub fn title(position: &Position, id: ConstraintId) -> Text {
    let (layout, board) = (position.layout(), position.board());
    let Constraint { cells, condition, .. } = position.constraint(id);
    let (cage, clue) = (cage_of(position, id), layout.clue_of(id));
    let name = match (layout.words_of(id), cage, condition) {
        (Some(words), ..) => words.name.clone(),
        (None, Some(cage), _) => cage_name(board, cage.corner().as_deref(), cage.cells[0]),
        (None, None, Condition::Sum(sum)) => return sum_title(board, cells, sum),
        (None, None, Condition::Pair(_)) => format!("rule {}", between(board, [cells[0], cells[1]])),
        (None, None, _) => format!("rule {}", place(board, cells)),
    };
    let drawn = cage.map(|cage| &cage.cells).or(clue.map(|clue| &clue.cells)).filter(|all| !all.is_empty());
    text!("the {}", Text::named(name, drawn.unwrap_or(cells).iter().copied()))
}

/// A constraint's rule as one whole sentence with its numbers. Clues of one kind with the same numbers give the
/// same sentence. There is none if the title says it all, or if the rule has no words.
pub fn rule(position: &Position, id: ConstraintId) -> Option<String> {
    if let Some(words) = position.layout().words_of(id) {
        return words.rule.clone();
    }
    let clue = cage_of(position, id)?.clue.filter(|clue| clue.operator != Operator::Sum)?;
    Some(format!("In a cage marked {clue}, {}.", cage_rule(clue.operator, &clue.total.to_string())))
}

fn cage_of(position: &Position, id: ConstraintId) -> Option<&Cage> {
    position.layout().cages().iter().find(|cage| cage.constraint == Some(id))
}

/// `12 cage at r3c3`.
pub fn cage_name(board: &Board, corner: Option<&str>, first: Cell) -> String {
    corner.into_iter().chain(["cage at", &board.cell_name(first)]).join(" ")
}

/// `the digits multiply to 24`.
pub fn cage_rule(operator: Operator, total: &str) -> String {
    match operator {
        Operator::Sum => format!("the digits add up to {total}"),
        Operator::Product => format!("the digits multiply to {total}"),
        Operator::Difference => format!("the two digits differ by {total}"),
        Operator::Quotient => format!("one digit is {total} times the other"),
    }
}

/// `the sum of r1c1 and r1c2`, or `the balance of r1c1 against twice r5c5`.
fn sum_title(board: &Board, cells: &[Cell], sum: &Sum) -> Text {
    let side = |sign: i64| {
        let terms = cells.iter().copied().zip(&sum.weights).filter(|(_, weight)| weight.signum() == sign);
        let terms = terms.map(|(cell, weight)| (cell, weight.abs())).collect_vec();
        if terms.len() > MOST_CELLS_LISTED && terms.iter().all(|&(cell, by)| by == 1 && board.is_drawn(cell))
        {
            return Text::cells(terms.iter().map(|term| term.0));
        }
        let term = |(cell, weight)| match (weight, Text::named(cell_in_words(board, cell), [cell])) {
            (1, name) => name,
            (2, name) => text!("twice {}", name),
            (_, name) => text!("{} times {}", weight, name),
        };
        terms.into_iter().map(term).listed("and")
    };
    match [side(1), side(-1)] {
        [only, none] | [none, only] if none.is_empty() => text!("the sum of {}", only),
        [left, right] if sum.total == 0 && cells.len() == 2 && sum.weights[0] == -sum.weights[1] => {
            text!("the equality of {} and {}", left, right)
        }
        [left, right] => text!("the balance of {} against {}", left, right),
    }
}

/// `r1c1`, `the shade of r1c1`, an unknown's name, or `the tens of T`.
pub fn cell_in_words(board: &Board, cell: Cell) -> String {
    let part_of = |part: &str, whole: &str| format!("the {} of {whole}", part.replace(['-', '_'], " "));
    match board.role(cell) {
        Role::Drawn => board.cell_name(cell),
        Role::Layered(layer, ground) => part_of(&layer.name, &board.cell_name(ground)),
        Role::Edge(..) => format!("the pair {}", board.holder_name(cell)),
        Role::Unknown(name) => {
            name.split_once('.').map_or(name.to_owned(), |(all, one)| part_of(one, &all.replace('-', " ")))
        }
    }
}

/// The cell that a variable lies on, or the unknown that it belongs to: `r1c1`, or `T`.
pub fn owner_name(board: &Board, variable: Cell) -> String {
    match board.role(variable) {
        Role::Drawn => board.cell_name(variable),
        Role::Layered(_, ground) | Role::Edge(_, [ground, _]) => board.cell_name(ground),
        Role::Unknown(name) => name.split_once('.').map_or(name, |(whole, _)| whole).to_owned(),
    }
}

/// Where a rule on some variables is: `at r1c1`, or `on T` if none lies on a cell.
pub fn place(board: &Board, variables: &[Cell]) -> String {
    match variables.iter().find_map(|&variable| board.ground(variable)) {
        Some(cell) => format!("at {}", board.cell_name(cell)),
        None => format!("on {}", owner_name(board, variables[0])),
    }
}

/// `between r1c1 and r1c2`.
pub fn between(board: &Board, pair: [Cell; 2]) -> String {
    format!("between {} and {}", owner_name(board, pair[0]), owner_name(board, pair[1]))
}
