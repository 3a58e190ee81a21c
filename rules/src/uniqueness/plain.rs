//! Unique rectangles and loops as the rating scale knows them: types 1 to 5, on cells that all still
//! have both digits. They hold for the reason that [`unique`](super::unique) gives.

use super::pattern::{Pattern, describe};
use super::shapes::{self, Shape};
use super::types::{self, type_names};
use crate::scale::UNIQUENESS;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: UNIQUENESS.rule(
        "plain-unique-loop",
        "Unique Loop",
        4.5,
        "A unique rectangle or loop of types 1 to 5 whose cells all have both digits.",
    ),
    find,
    describe,
};

const SHAPE: Shape = Shape { lengths: 4..=18, has_filled_cells: false, is_whole: true, most_guarded: 2 };

fn find(view: &View, findings: &mut Findings) -> Search {
    shapes::for_each(view, &SHAPE, &mut |pattern| {
        let (bonus, names) = match pattern.cells.len() {
            4 => (0, type_names!("Unique Rectangle")),
            6 => (1, type_names!("Unique Loop")),
            8 => (2, type_names!("Unique Loop")),
            _ => (5, type_names!("Unique Loop")),
        };
        types::offer_first_five(
            &Pattern { bonus, ..Pattern::new(view.position, pattern.cells) },
            &names,
            findings,
        );
    })
}

#[cfg(test)]
mod tests {
    use crate::uniqueness::puzzles::*;

    #[test]
    fn a_rectangle_needs_both_digits_in_every_corner() {
        let puzzle = sound().marks("r2c45:35 r6c4:35");
        assert_eq!(puzzle.concludes("plain-unique-loop"), "-35 r6c5");
        assert_eq!(puzzle.easiest("plain-unique-loop"), 4.5);
        puzzle.marks("r6c5:13").finds_nothing("plain-unique-loop");
    }

    #[test]
    fn a_cage_matters_only_if_it_can_tell_the_difference() {
        let caged = sound().with("cages = [{ cells = 'r2c45', sum = 8 }]").marks("r2c45:35 r6c4:35");
        assert_eq!(caged.concludes("plain-unique-loop"), "-35 r6c5");
        twins("diagonal").finds_nothing("plain-unique-loop");
    }
}
