//! Clues, houses and digits in a solver's words.

use coverset_engine::model::Connection;
use coverset_engine::{Board, ConstraintId, HouseId};

use crate::technique::*;

/// A kind of clue as the name of a step: `Black Dot`.
pub(super) fn step_name(kind: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    kind.split(['-', '_']).map(capitalised).join(" ")
}

/// The name of a step about one constraint, if that is part of a clue.
pub(crate) fn step_name_of(position: &Position, id: ConstraintId) -> Option<String> {
    position.layout().clue_of(id).filter(|clue| !clue.is_absence).map(|clue| step_name(&clue.kind))
}

/// `the thermometer at r1c8`, or `the cage 12(2) at r3c3`.
pub(crate) fn clue(position: &Position, id: ConstraintId) -> Text {
    let layout = position.layout();
    match layout.clue_of(id) {
        Some(clue) if !clue.is_absence => text!("the {}", id),
        _ if layout.cages().iter().any(|cage| cage.constraint == Some(id)) => text!("the cage {}", id),
        _ => id.into(),
    }
}

/// The first constraint of the clue that `id` belongs to.
pub(crate) fn first_of_clue(position: &Position, id: ConstraintId) -> ConstraintId {
    position.layout().clue_of(id).map_or(id, |clue| clue.constraints.start)
}

/// The clues that some constraints belong to, each once. Several with one title are counted:
/// `the arrow at r1c1 (2 of them)`.
pub(crate) fn clues(position: &Position, ids: impl Iterator<Item = ConstraintId>) -> Vec<Text> {
    let firsts = ids.map(|id| first_of_clue(position, id)).unique().collect_vec();
    let title = |id: &&ConstraintId| notation::constraint_name(position, **id);
    let counts = firsts.iter().counts_by(|id| title(&id));
    let counted = |id: &ConstraintId| match counts[&title(&id)] {
        1 => clue(position, *id),
        count => text!("{} ({} of them)", clue(position, *id), count),
    };
    firsts.iter().unique_by(title).map(counted).collect()
}

/// `the thermometer at r1c8 must hold`.
pub(super) fn rule(position: &Position, id: ConstraintId) -> Text {
    text!("{} must hold", clue(position, id))
}

/// The cells that a connection is about: `the black cells`, or `the cells with 1/2`.
pub(crate) fn members(board: &Board, connection: &Connection) -> String {
    let name = connection.digits.iter().map(|digit| board.digit_name(digit)).join("/");
    match (connection.digits & board.numbers()).is_empty() && !name.contains(' ') {
        true => format!("the {name} cells"),
        false => format!("the cells with {name}"),
    }
}

/// `row 2`, or `diagonal d1`.
pub(crate) fn house(position: &Position, id: HouseId) -> Text {
    let house = position.layout().house(id);
    let number = house.name.strip_prefix(house.kind.chars().next().unwrap_or_default());
    match number.filter(|number| number.parse::<u32>().is_ok()) {
        Some(number) => Text::named(format!("{} {number}", house.kind), house.cells.iter().copied()),
        None => Text::house_with_kind(id),
    }
}

/// `5`, `2 to 7` or `{139}`.
pub(super) fn digits(board: &Board, cell: Cell, digits: DigitSet) -> String {
    let values = board.values_of(cell);
    match digits.iter().minmax().into_option() {
        Some((only, last)) if only == last => format!("only {}", values.name(only)),
        Some((first, last))
            if digits.len() > 2
                && board.is_drawn(cell)
                && last.index() - first.index() + 1 == digits.len() =>
        {
            format!("{} to {}", values.name(first), values.name(last))
        }
        _ => format!("{{{}}}", values.names(digits)),
    }
}

/// Candidates of which any one is supposed: `r1c1=4`, `4/6 in r2c78`.
pub(super) fn suppositions(board: &Board, candidates: &[Candidate]) -> impl Iterator<Item = Text> {
    let held = |cell: Cell| candidates.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect();
    let cells = candidates.iter().map(|one| one.cell).sorted_unstable().dedup().collect_vec();
    let sets: Vec<DigitSet> = cells.iter().map(|&cell| held(cell)).unique().collect();
    sets.into_iter().map(move |digits| {
        let alike = cells.iter().copied().filter(|&cell| held(cell) == digits).collect_vec();
        let symbols = digits.iter().map(|digit| board.name_of(alike[0].with(digit))).join("/");
        match alike[..] {
            [cell] if !board.takes_numbers(cell) => text!("{} is {}", board.holder(cell), symbols),
            [cell] => text!("{}={}", cell, symbols),
            _ => text!("{} in {}", symbols, Text::cells(alike)),
        }
    })
}

/// Digits that each lie in some cells: `a 1 and a 2 in r8c78, an 8 in r5c79`.
pub(super) fn presences(board: &Board, all: &[&[Candidate]]) -> Text {
    let cells = |places: &[Candidate]| Text::cells(places.iter().map(|place| place.cell));
    let clauses = all.iter().map(|places| cells(places)).unique().map(|name| {
        let alike =
            all.iter().filter(|places| cells(places) == name).map(|places| board.digit_name(places[0].digit));
        let article = |symbol: &str| if "8AEFHILMNORSX".contains(symbol) { "an" } else { "a" };
        text!("{} in {}", alike.map(|symbol| format!("{} {symbol}", article(symbol))).listed("and"), name)
    });
    clauses.joined(", ")
}
