//! Conclusions that several families draw in the same way.

use coverset_engine::model::Constraint;
use coverset_engine::{ConstraintId, Digit, fillings};

use crate::clues::step_name_of;
use crate::technique::*;

/// Cuts a constraint's cells down to the digits of its fillings.
pub(crate) fn narrow_to_fillings(position: &Position, constraint: &Constraint) -> Outcome {
    let kept = fillings::support(position.layout(), constraint, &fillings::digits_of(position, constraint));
    Outcome::narrowing(position, &constraint.cells, &kept)
}

/// Offers that for each of the constraints, the one with the fewest open cells first.
pub(crate) fn offer_fillings<'a>(
    view: &View,
    findings: &mut Findings,
    constraints: impl Iterator<Item = (ConstraintId, &'a Constraint)>,
) -> Search {
    let position = view.position;
    let sized =
        constraints.map(|(id, cage)| (cage.cells.iter().filter(|&&cell| position.is_open(cell)).count(), id));
    for (size, id) in sized.filter(|&(size, _)| size > 0).sorted_unstable() {
        if size > findings.size_limit() {
            break;
        }
        view.interrupt.check()?;
        findings.offer(size, narrow_to_fillings(position, position.constraint(id)), |_| {
            by_constraint(position, id)
        });
    }
    Ok(())
}

/// The reasoning from one constraint alone. If that is part of a clue, the step is named for the clue.
pub(crate) fn by_constraint(position: &Position, id: ConstraintId) -> Reasoning {
    let reasoning = Reasoning::new(Proof::by_constraint(id)).role("cage", Item::Constraint(id));
    Reasoning { name: step_name_of(position, id).map(Into::into), ..reasoning }
}

/// The candidates of `digit` that see all of `cells`, of which there is at least one.
pub(crate) fn seeing_all(position: &Position, cells: &[Cell], digit: Digit) -> Vec<Candidate> {
    let layout = position.layout();
    let peers = layout.peers(cells[0]).filter(|&peer| position.marks(peer).contains(digit));
    peers
        .filter(|&peer| cells[1..].iter().all(|&cell| layout.sees(cell, peer)))
        .map(|peer| peer.with(digit))
        .collect()
}

/// Those of `cells` that are open and may hold `digit`.
pub(crate) fn places_in(position: &Position, cells: &[Cell], digit: Digit) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| position.marks(cell).contains(digit)).collect()
}

/// The link that holds `digit` in `cells`, which see each other: a house if one has them all.
pub(crate) fn link_through(position: &Position, cells: &[Cell], digit: Digit) -> Set {
    let house = position.layout().houses_containing(cells).next();
    house.map_or_else(
        || Set::listed(cells.iter().map(|cell| cell.with(digit))),
        |house| Set::House(house, digit),
    )
}
