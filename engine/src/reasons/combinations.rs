//! The combinations of one clue, as a list.

use itertools::Itertools;

use super::listing;
use super::scope::Scope;
use crate::fillings::{GroupFillings, Listed};
use crate::model::{Condition, Role};
use crate::{Candidate, ConstraintId, Digit, DigitSet, Group, Text, fillings, notation, text};

/// A list that explains all is preferred to any other cause if it is this short.
pub(super) const SHORT_LIST: usize = 4;
/// The partial fillings that listing a cage with layers may visit.
const MARKED_EFFORT: usize = 2000;

/// The fillings of one constraint on a few cells of the grid, if those are few.
pub(super) fn fillings(scope: &Scope, id: ConstraintId) -> Option<Text> {
    let (position, constraint) = (scope.position, scope.position.constraint(id));
    let in_order =
        position.layout().clue_of(id).map_or(&[][..], |clue| &clue.cells).iter().chain(&constraint.cells);
    let cells = in_order.filter(|cell| constraint.cells.contains(cell)).unique().copied().collect_vec();
    if cells.len() > SHORT_LIST + 1 || !cells.iter().all(|&cell| scope.board().is_drawn(cell)) {
        return None;
    }
    let group = Group { cells, constraints: vec![id] };
    let all =
        GroupFillings::new(position.layout().into(), position, &group, scope.marks.all(), 50 * SHORT_LIST)?;
    (1..=SHORT_LIST)
        .contains(&all.iter().len())
        .then(|| listing::runs(scope, &group, Listed { own: &group.cells, fillings: &all }))
}

/// The combinations of one constraint.
pub(super) struct List {
    /// `the 12 cage at r1c1 can only be 39, 48 or 57`.
    pub text: Text,
    pub count: usize,
    /// The digits that some of them put in undecided cells.
    pub digits: DigitSet,
}

/// `None` if there are many, or if the order of the digits matters.
pub(super) fn combinations(scope: &Scope, id: ConstraintId) -> Option<List> {
    let (board, constraint) = (scope.board(), scope.position.constraint(id));
    if matches!(constraint.condition, Condition::Linear(_)) {
        return marked_combinations(scope, id);
    }
    let is_order_free = match &constraint.condition {
        Condition::Sum(sum) => sum.weights.iter().all_equal(),
        Condition::Scan(scan) => scan.is_order_free(),
        Condition::Pair(table) => {
            table.is_symmetric()
                && scope.position.layout().cages().iter().any(|cage| cage.constraint == Some(id))
        }
        _ => false,
    };
    let digits = scope.marks.digits_of(&constraint.cells);
    let is_open = digits.iter().filter(|digits| digits.len() > 1).count() > 1;
    if !is_order_free
        || !is_open
        || constraint.cells.len() >= board.size()
        || !constraint.cells.iter().all(|&cell| board.is_drawn(cell))
    {
        return None;
    }
    let all = fillings::combinations(scope.position.layout(), constraint, &digits)?;
    let spelled = all.iter().map(|digits| digits.iter().map(|&digit| board.digit_name(digit)).join(""));
    let text = text!("{} can only be {}", scope.title(id), notation::list(spelled, "or"));
    let list = List { text, count: all.len(), digits: all.iter().flatten().copied().collect() };
    Some(list).filter(|list| (1..=notation::MOST_COMBINATIONS_LISTED).contains(&list.count))
}

/// The same for a cage that reads layers too: `the 12 cage at r2c2 can only be 6+3 (a doubler)`.
fn marked_combinations(scope: &Scope, id: ConstraintId) -> Option<List> {
    let (position, board) = (scope.position, scope.board());
    position.layout().cages().iter().find(|cage| cage.constraint == Some(id))?;
    position.constraint(id).cells.iter().try_for_each(|&cell| board.ground(cell).map(drop))?;
    let group = Group { cells: Vec::new(), constraints: vec![id] };
    let all =
        GroupFillings::new(position.layout().into(), position, &group, scope.marks.all(), MARKED_EFFORT)?;
    let spelled = |filling: &[Digit]| {
        let held = all.cells.iter().zip(filling).map(|(cell, &digit)| cell.with(digit));
        let is_mark = |one: &Candidate| matches!(board.role(one.cell), Role::Layered(layer, _) if layer.digits.first() != Some(one.digit));
        let marks = |cell| {
            held.clone()
                .filter(|one| is_mark(one) && board.ground(one.cell) == Some(cell))
                .map(|one| format!(" ({})", board.name_of(one)))
                .join("")
        };
        let digits =
            held.clone().filter(|one| board.is_drawn(one.cell)).map(|one| (marks(one.cell), one.digit));
        digits.sorted_unstable().map(|(marks, digit)| format!("{}{marks}", board.digit_name(digit))).join("+")
    };
    let spelled = all.iter().map(spelled).sorted_unstable().dedup().collect_vec();
    let count = Some(spelled.len()).filter(|count| (1..=SHORT_LIST).contains(count))?;
    // Its digits are left out, so that it is taken to explain whatever the cage removes.
    Some(List {
        text: text!("{} can only be {}", scope.title(id), notation::list(spelled, "or")),
        count,
        digits: DigitSet::EMPTY,
    })
}
