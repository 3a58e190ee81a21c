//! One whole clue. Every solution meets all of a clue's conditions at once, with no repeat among its
//! cells that see each other. A candidate that no such filling goes with is false, and a digit that no
//! filling does without is in the clue.

use coverset_engine::propagate::narrowing;

use super::FAMILY;
use super::probing::{Group, Way};
use super::unit::Unit;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule("whole-clue", "Whole Clue", 2.05, "One clue, taken as a whole, rules a candidate out."),
    find: narrow,
    describe: no_notation,
};

pub(crate) static SUPPOSING: Technique = Technique {
    info: FAMILY.rule(
        "whole-clue",
        "Whole Clue",
        3.25,
        "A candidate leads straight to a dead end within one clue.",
    ),
    find: |view, findings| probe(view, findings, Way::Flat),
    describe: no_notation,
};

pub(crate) static BY_CASES: Technique = Technique {
    info: FAMILY.rule(
        "whole-clue",
        "Whole Clue",
        6.5,
        "With a candidate, every way to go on with one clue fails.",
    ),
    find: |view, findings| probe(view, findings, Way::Cases),
    describe: no_notation,
};

/// Offers what each clue's conditions cut from its cells with nothing supposed.
fn narrow(view: &View, findings: &mut Findings) -> Search {
    let (position, changes) = (view.position, view.changes());
    for unit in Unit::of_clues(position) {
        let mut cells = unit.constraints.iter().flat_map(|&id| &position.constraint(id).cells);
        if !cells.any(|&cell| changes.in_cell(cell)) {
            continue;
        }
        view.interrupt.check()?;
        let Some((outcome, prove)) = narrowing(position, &unit.constraints) else { continue };
        findings.offer(0, outcome, |outcome| {
            Reasoning::new(prove(outcome))
                .roles("cage", unit.constraints.iter().copied().map(Item::Constraint))
                .named(unit.step_name.clone())
        });
    }
    Ok(())
}

fn probe(view: &View, findings: &mut Findings, way: Way) -> Search {
    let groups = Unit::of_clues(view.position).map(|unit| Group::new(view.position, &[&unit], None, way));
    Group::offer_each(view, findings, groups)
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
            "The thermometer at r2c8 means that r2c8 is at most 6, r1c8 is from 2 to 7, r1c9 is from 3 to 8 and \
             r2c9 is at least 4. => -189 r1c8, -129 r1c9, -123 r2c9, -789 r2c8"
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
