//! Hidden rectangles. Houses that confine a digit to a rectangle can force it into corners that have
//! guardians. A candidate that would fill all four corners with the two digits in this way is false.

use super::FAMILY;
use super::pattern::{Pattern, Support, describe};
use super::shapes;
use super::types::completion;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "hidden-rectangle",
        "Hidden Rectangle",
        4.6,
        "A candidate would complete a deadly rectangle, as houses confine a digit to its corners.",
    ),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let changes = view.changes();
    let is_new = |&(cell, pair): &(Cell, DigitSet)| {
        changes.in_cell(cell) || pair.iter().any(|digit| changes.of_digit(digit))
    };
    shapes::for_each_rectangle(view, is_new, &mut |pattern| offer(pattern, findings))
}

fn offer(pattern: &Pattern, findings: &mut Findings) {
    for &(cell, pair) in pattern.cells {
        for victim in (pattern.position.marks(cell) & pair).iter().map(|digit| cell.with(digit)) {
            let Some(confined) = completion(pattern, victim, pair).filter(|truths| !truths.is_empty()) else {
                continue;
            };
            let support = Support { confined, subset: Vec::new() };
            pattern.offer(findings, RULE.info.name, Outcome::eliminating([victim]), support);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::uniqueness::puzzles::*;

    #[test]
    fn one_confined_digit_completes_the_rectangle() {
        assert_eq!(
            first_step("..........635......64.5...3.4.2..1..", "hidden-rectangle"),
            "{12} in r13c56 would be deadly, and 1 in b2 must lie in the pattern => -2 r3c6"
        );
    }

    #[test]
    fn two_reach_the_corner_opposite_the_only_bare_one() {
        let puzzle = classic("4..12.........13...63.....2..6....5.");
        assert_eq!(
            puzzle.texts("hidden-rectangle"),
            ["{25} in r23c12 would be deadly, and 2 in c2 and 2 in r2 must lie in the pattern => -5 r2c2"]
        );
        let with_house = |cells| puzzle.with(&format!("houses = [{{ cells = '{cells}' }}]"));
        assert_eq!(with_house("r3c125").concludes("hidden-rectangle"), "-5 r2c2");
        with_house("r3c1 r1c1").finds_nothing("hidden-rectangle");
    }
}
