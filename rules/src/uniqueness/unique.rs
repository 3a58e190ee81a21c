//! Unique rectangles and loops: open cells on two digits, two in every house that has any. Exchanging
//! the digits changes no house, so a solution must break the pattern with a guardian. A cell that has
//! lost one of the digits on the way still counts, since the clues allowed it.

use super::FAMILY;
use super::pattern::describe;
use super::shapes::{self, Shape};
use super::types::{self, Names, type_names};
use crate::technique::*;

pub(crate) static RECTANGLE: Technique = Technique {
    info: FAMILY.rule(
        "unique-rectangle",
        "Unique Rectangle",
        4.5,
        "Four cells must not come down to two digits that could be exchanged.",
    ),
    find: |view, findings| {
        let (changes, layout, names) =
            (view.changes(), view.position.layout(), type_names!("Unique Rectangle"));
        let is_new = |&(cell, _): &(Cell, DigitSet)| {
            changes.in_cell(cell) || layout.houses_of(cell).iter().any(|&house| changes.in_house(house))
        };
        shapes::for_each_rectangle(view, is_new, &mut |pattern| types::offer(pattern, &names, findings))
    },
    describe,
};

pub(crate) static LOOP: Technique = Technique {
    info: FAMILY.rule(
        "unique-loop",
        "Unique Loop",
        4.8,
        "Six or more cells must not come down to two digits that could be exchanged.",
    ),
    find: |view, findings| find(view, findings, &LOOP_SHAPE, &type_names!("Unique Loop")),
    describe,
};

const LOOP_SHAPE: Shape =
    Shape { lengths: 6..=18, has_filled_cells: false, is_whole: false, most_guarded: 2 };

pub(super) fn find(view: &View, findings: &mut Findings, shape: &Shape, names: &Names) -> Search {
    shapes::for_each(view, shape, &mut |pattern| types::offer(pattern, names, findings))
}

#[cfg(test)]
mod tests {
    use crate::uniqueness::puzzles::*;

    const TYPE_1: &str = "{35} in r26c45 would be deadly, so r6c5 is neither => -35 r6c5";

    #[test]
    fn type_1_also_with_a_missing_candidate() {
        let puzzle = sound().marks("r2c45:35 r6c4:35");
        assert_eq!(puzzle.texts("unique-rectangle"), [TYPE_1]);
        assert_eq!(puzzle.steps("unique-rectangle")[0].name(), "Unique Rectangle Type 1");
        assert_eq!(puzzle.marks("r6c5:13").concludes("unique-rectangle"), "-3 r6c5");
    }

    #[test]
    fn rectangles_with_guardians_in_two_cells() {
        for (givens, text) in [
            (
                "..3...4....6...16....5..5.6.2.34....",
                "{15} in r16c56 would be deadly, so one of (4)r1c56 is true => -4 r1c4",
            ),
            (
                ".5.32.3..5.......1...4...26...5.3...",
                "{35} in r45c56 would be deadly, so one of (2)r4c6|(6)r4c56 is true and locks {26} with r3c4 => -6 r3c5",
            ),
            (
                "......4.2.5.....6....5.2.4..2..6.3..",
                "{16} in r25c46 would be deadly, and 6 in c6 must lie in the pattern => -1 r25c6",
            ),
            (
                "....4..3..6.5.1...3....5...6..2.61..",
                "{25} in r12c34 would be deadly, and 5 in c3 and 5 in c4 must lie in the pattern => -5 r1c4,r2c3",
            ),
        ] {
            assert_eq!(first_step(givens, "unique-rectangle"), text);
        }
    }

    #[test]
    fn loops_of_six_cells() {
        for (givens, text) in [
            (
                ".5.32.3..5.......1...4...26...5.3...",
                "{26} in r3c14,r4c16,r6c46 would be deadly, and 2 in r4 must lie in the pattern => -6 r4c16",
            ),
            (
                ".12...5.....2....53.526......6....3.",
                "{46} in r1c14,r2c34,r6c13 would be deadly, so one of (1)r2c4,r6c1 is true => -1 r6c4",
            ),
            (
                "..2.1..3......16..5.6..1...5.6....4.",
                "{24} in r2c46,r3c26,r4c24 would be deadly, and 2 in r2 and 2 in c4 must lie in the pattern => -2 r2c6,r4c4",
            ),
        ] {
            assert_eq!(first_step(givens, "unique-loop"), text);
        }
    }

    #[test]
    fn several_solutions_allow_no_step() {
        twins("classic").finds_nothing("uniqueness");
    }

    #[test]
    fn a_diagonal_through_one_corner_makes_a_rectangle_harmless() {
        twins("diagonal").finds_nothing("unique-rectangle,hidden-rectangle");
    }

    #[test]
    fn so_do_a_cage_a_sign_and_marks_that_are_clues() {
        let puzzle = twins("classic");
        for harmless in [
            puzzle.with("cages = [{ cells = 'r4c56', sum = 6 }]"),
            puzzle.with("cages = [{ cells = 'r4c56', sum = 6, distinct = false }]"),
            puzzle.with("cages = [{ cells = 'r4c456', product = 15, distinct = false }]"),
            puzzle.with("pairs = [{ rule = 'a > b', cells = ['r4c1 r5c1'] }]"),
            puzzle.marks("r4c1:7"),
        ] {
            assert!(harmless.is_solved_by("all"));
            harmless.finds_nothing("unique-rectangle,hidden-rectangle");
        }
    }

    #[test]
    fn a_constraint_that_cannot_tell_the_difference_leaves_it_deadly() {
        for constraint in [
            "cages = [{ cells = 'r2c45', sum = 8 }]",
            "cages = [{ cells = 'r2c345', product = 15 }]",
            "pairs = [{ rule = 'a > b', cells = ['r2c5 r2c6'] }]",
        ] {
            assert_eq!(
                sound().with(constraint).marks("r2c45:35 r6c4:35").texts("unique-rectangle"),
                [TYPE_1]
            );
        }
    }
}
