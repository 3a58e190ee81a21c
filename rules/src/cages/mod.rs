//! Cages, declared or derived: what their fillings have in common.

pub(crate) mod combinations;
pub(crate) mod conflict;
mod listings;
pub(crate) mod locked_digit;
pub(crate) mod subset;

use coverset_engine::model::Constraint;
use coverset_engine::{ConstraintId, fillings};

pub(crate) use listings::Listings;

use crate::technique::*;

const FAMILY: Family = Family { id: "cages", tier: Tier::Pattern };

/// The cages that have a clue, then the derived sums, leaving out those that are filled.
fn open_cages(position: &Position) -> impl Iterator<Item = (ConstraintId, &Constraint)> {
    let declared = position.layout().cages().iter().filter_map(|cage| cage.constraint);
    let derived = position.constraints().skip(position.layout().constraints().len());
    let cages = declared.map(|id| (id, position.constraint(id))).chain(derived);
    cages.filter(|(_, cage)| cage.cells.iter().any(|&cell| position.is_open(cell)))
}

/// Whether killer solvers' notation can say a step: it cites only cages and derived sums, and those read only digits.
pub(crate) fn has_notation(step: &Step, position: &Position) -> bool {
    let is_cage = |id: ConstraintId| {
        let is_drawn = position.constraint(id).cells.iter().all(|&cell| position.board().is_drawn(cell));
        is_drawn && position.layout().clue_of(id).is_none()
    };
    step.reasoning.roles.iter().all(|(_, item)| !matches!(item, Item::Constraint(id) if !is_cage(*id)))
}

/// `12(2) at r3c3 = {39/48/57}`, or `[57]` when the order is known too.
pub(crate) fn describe_fillings(position: &Position, id: ConstraintId) -> Text {
    let (layout, board, cage) = (position.layout(), position.board(), position.constraint(id));
    let name = Text::from(id);
    let digits = fillings::digits_of(position, cage);
    let in_order = fillings::support(layout, cage, &digits)
        .into_iter()
        .map(|kept| Some(board.digit_name(kept.single()?)));
    if let Some(filling) = in_order.collect::<Option<String>>() {
        return text!("{} = [{}]", name, filling);
    }
    let Some(all) = fillings::combinations(layout, cage, &digits) else { return name };
    match notation::combinations(board, &all) {
        Some(listed) => text!("{} = {}", name, listed),
        None => text!("{} has {} combinations", name, all.len()),
    }
}
