//! Conclusions that several families draw in the same way.

use coverset_engine::model::Constraint;
use coverset_engine::{ConstraintId, Digit, fillings};

use crate::clues::words::step_name_of;
use crate::technique::*;

/// Cuts each open cell down to `kept`, placing a digit that is left alone. If some cell would keep
/// nothing the puzzle has no solution, which is not a rule's to report, and nothing is concluded.
pub(crate) fn narrow(position: &Position, cells: &[Cell], kept: &[DigitSet]) -> Outcome {
    let mut outcome = Outcome::default();
    if kept.contains(&DigitSet::EMPTY) {
        return outcome;
    }
    for (&cell, &kept) in cells.iter().zip(kept).sorted_unstable() {
        let lost = position.marks(cell) - kept;
        match kept.single() {
            Some(digit) if !lost.is_empty() => outcome.place.push(cell.with(digit)),
            _ => outcome.eliminate.extend(lost.iter().map(|digit| cell.with(digit))),
        }
    }
    outcome
}

/// Cuts a constraint's cells down to the digits of its fillings.
pub(crate) fn narrow_to_fillings(position: &Position, constraint: &Constraint) -> Outcome {
    let kept = fillings::support(position.layout(), constraint, &fillings::digits_of(position, constraint));
    narrow(position, &constraint.cells, &kept)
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

/// `r1c1 + r1c2 - r1c3 = 0 keeps r1c12 to {1234} and r1c3 to {345}`.
pub(crate) fn describe_narrowing(step: &Step, position: &Position) -> Text {
    let (board, id) = (position.board(), *the(step.constraints("cage")));
    let mut after = position.clone();
    step.outcome.apply(&mut after);
    let changed = step
        .outcome
        .place
        .iter()
        .chain(&step.outcome.eliminate)
        .map(|one| one.cell)
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let left = |cell| (board.table_of(cell), after.candidates(cell));
    let kept = changed.iter().unique_by(|&&cell| left(cell)).map(|&first| {
        let cells = changed.iter().copied().filter(|&cell| left(cell) == left(first));
        let (count, name) = (cells.clone().count(), board.values_of(first).names(after.candidates(first)));
        let cells = Text::cells(cells.map(|cell| board.holder(cell)));
        match board.takes_numbers(first) {
            true => text!("{} to {{{}}}", cells, name),
            false => text!("{} {}", cells, notation::word_for(&name, count)),
        }
    });
    text!("{} keeps {}", id, kept.listed("and"))
}
