//! Cage combinations. Every solution fills a cage in a way that meets its clue, with different digits
//! in cells that see each other. A candidate that occurs in no such filling is false.

use super::{FAMILY, describe_fillings, has_notation, open_cages};
use crate::narrowing::offer_fillings;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "cage-combinations",
        "Cage Combinations",
        2.0,
        "A candidate occurs in no filling of its cage.",
    ),
    find: |view, findings| offer_fillings(view, findings, open_cages(view.position)),
    describe: |step, position| match has_notation(step, position) {
        true => describe_fillings(position, *the(step.constraints("cage"))),
        false => no_notation(step, position),
    },
};

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_killer_cage_lists_its_combinations() {
        let puzzle = Case::new("killer").with("cages = [{ cells = 'r3c3 r3c4', sum = 12 }]");
        assert_eq!(puzzle.texts("cage-combinations"), ["12(2) at r3c3 = {39/48/57} => -126 r3c34"]);
        assert_eq!(puzzle.givens("r3c3=5").texts("cage-combinations"), ["12(2) at r3c3 = [57] => r3c4=7"]);
    }

    #[test]
    fn a_product_repeats_a_digit_only_in_cells_that_do_not_see_each_other() {
        let puzzle =
            Case::new("kenken").with("size = 4\ncages = [{ cells = 'r1c1 r1c2 r2c1', product = 18 }]");
        assert_eq!(puzzle.texts("cage-combinations"), ["18*(3) at r1c1 = [233] => r1c1=2, r1c2=3, r2c1=3"]);
    }

    #[test]
    fn every_digit_fits_a_middling_total() {
        Case::new("killer")
            .with("cages = [{ cells = 'r1c123', sum = 15 }]")
            .finds_nothing("cage-combinations");
    }
}
