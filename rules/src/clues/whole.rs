//! One whole clue. Every solution meets all of a clue's conditions at once, with no repeat among its
//! cells that see each other. A candidate that no such filling goes with is false, and a digit that no
//! filling does without is in the clue.

use coverset_engine::Premises;
use coverset_engine::propagate::{Propagation, Strength};

use super::group::{Group, Unit};
use super::{FAMILY, words};
use crate::narrowing::narrow;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule("whole-clue", "Whole Clue", 2.05, "One clue, taken as a whole, rules a candidate out."),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    if position.layout().clues().is_empty() {
        return Ok(());
    }
    let units = Unit::of_clues(position).collect_vec();
    let mut is_settled = true;
    for unit in &units {
        is_settled &= !offer_narrowing(position, unit, findings);
    }
    if is_settled || findings.is_empty() || findings.is_exhaustive() {
        for unit in &units {
            Group::new(position, &[unit], None).offer(view, findings)?;
        }
    }
    Ok(())
}

/// Offers what the clue's conditions cut from its cells with nothing supposed. False if that is nothing.
fn offer_narrowing(position: &Position, unit: &Unit, findings: &mut Findings) -> bool {
    let premises = Premises { truths: Vec::new(), constraints: unit.constraints.clone() };
    let mut propagation = Propagation::with_cells(position, &premises, Strength::Glance);
    if propagation.propagate().is_some() {
        return false;
    }
    let kept = unit.open.iter().map(|&cell| propagation.digits(cell)).collect_vec();
    let outcome = narrow(position, &unit.open, &kept);
    let is_something = !outcome.is_empty();
    findings.offer(0, outcome, |outcome| {
        let is_concluded =
            |one, is_true| if is_true { &outcome.place } else { &outcome.eliminate }.contains(&one);
        Reasoning::new(Proof::Evident.following(propagation.inferences_about(is_concluded)))
            .roles("cage", unit.constraints.iter().copied().map(Item::Constraint))
            .role("narrowed", Item::Cells(unit.open.clone()))
            .named(unit.step_name.clone())
    });
    is_something
}

/// `on the thermometer at r2c8 the digits rise, which leaves r2c8 1 to 6 and r1c8 2 to 7`.
fn describe(step: &Step, position: &Position) -> Text {
    let Some(cells) = step.cells("narrowed").next() else { return super::group::describe(step, position) };
    let (board, id) = (position.board(), *the(step.constraints("cage")));
    let left = |cell: Cell| match step.outcome.place.iter().find(|one| one.cell == cell) {
        Some(placed) => DigitSet::of(placed.digit),
        None => {
            let lost = step.outcome.eliminate.iter().filter(|one| one.cell == cell);
            position.candidates(cell) - lost.map(|one| one.digit).collect()
        }
    };
    let changed = cells.iter().copied().filter(|&cell| left(cell) != position.candidates(cell));
    let clauses = changed.clone().unique_by(|&cell| (board.table_of(cell), left(cell))).map(|first| {
        let (table, digits) = (board.table_of(first), left(first));
        let alike = changed.clone().filter(|&cell| left(cell) == digits && board.table_of(cell) == table);
        let kept = match board.takes_numbers(first) {
            false => notation::word_for(&board.values_of(first).names(digits), alike.clone().count()),
            true => words::digits(board, first, digits),
        };
        text!("{} {}", Text::cells(alike.map(|cell| board.holder(cell))), kept)
    });
    let cited = step.reasoning.proof.premises().constraints.into_iter();
    let others = words::clues(position, cited.filter(|id| !step.constraints("cage").contains(id)));
    let with = (!others.is_empty()).then(|| text!(" with {}", others.listed("and")));
    text!("{}, which{} leaves {}", words::rule(position, id), with, clauses.listed("and"))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn clue(variant: &str, cells: &str) -> Case {
        Case::new(variant).with(&format!("clues = [{{ kind = '{variant}', cells = '{cells}' }}]"))
    }

    #[test]
    fn a_thermometer_is_one_step() {
        assert_eq!(
            clue("thermometer", "r2c8 r1c8 r1c9 r2c9").solve("whole-clue")[0],
            "on the thermometer at r2c8 the digits rise, which leaves r2c8 1 to 6, r1c8 2 to 7, \
             r1c9 3 to 8 and r2c9 4 to 9 => -189 r1c8, -129 r1c9, -123 r2c9, -789 r2c8"
        );
    }

    #[test]
    fn a_whisper_between_two_cells_that_differ_has_no_4_or_6() {
        clue("whisper", "r1c7 r2c7 r3c7").after("pair-support").removes("whole-clue", "-46 r2c7");
    }

    #[test]
    fn ends_that_may_repeat_leave_4_and_6() {
        clue("whisper", "r3c3 r4c4 r5c5").marks("r4c4:12346789 r5c5:19 r3c3:19").finds_nothing("whole-clue");
        Case::new("classic").givens("r5c5=5").finds_nothing("whole-clue");
    }

    #[test]
    fn a_black_dot_of_1_2_and_4_must_hold_2() {
        let dot = Case::new("kropki").with("clues = [{ kind = 'black-dot', cells = 'r1c12' }]");
        dot.marks("r1c12:124").removes("whole-clue", "-2 r1c3456789");
    }
}
