//! Pointing and claiming. A full house must hold a digit. If all its places lie in a second house,
//! they use up that house's one copy, and the rest of it loses the digit.

use coverset_engine::model::House;

use super::{Confinement, FAMILY, describe_confinement};
use crate::technique::*;

pub(crate) static POINTING: Technique = Technique {
    info: FAMILY.rule(
        "pointing",
        "Pointing",
        2.6,
        "A box confines a digit to its overlap with another house.",
    ),
    find: |view, findings| find(view, findings, true),
    describe,
};

pub(crate) static CLAIMING: Technique = Technique {
    info: FAMILY.rule(
        "claiming",
        "Claiming",
        2.6,
        "Any other full house confines a digit to its overlap with another house.",
    ),
    find: |view, findings| find(view, findings, false),
    describe,
};

fn find(view: &View, findings: &mut Findings, from_boxes: bool) -> Search {
    let (position, changes) = (view.position, view.changes());
    let is_base =
        |house| changes.in_house(house) && (position.layout().house(house).kind == House::BOX) == from_boxes;
    Confinement::each(position, is_base, |found| {
        findings.offer(0, Outcome::eliminating(found.victims(position)), |_| {
            let (truth, link) = (Set::House(found.base, found.digit), Set::House(found.cover, found.digit));
            found.reasoning(Proof::Count { truths: vec![truth], links: vec![link] })
        });
    });
    Ok(())
}

fn describe(step: &Step, position: &Position) -> Text {
    let (confinement, cover) = describe_confinement(step, position);
    text!("{}, within {}", confinement, cover)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_box_points_along_a_row() {
        let puzzle = Case::new("classic").only("5b1", "r1c12");
        assert_eq!(puzzle.texts("pointing"), ["5 in b1 is confined to r1c12, within r1 => -5 r1c456789"]);
        puzzle.finds_nothing("claiming");
    }

    #[test]
    fn a_row_claims_a_box() {
        let puzzle = Case::new("classic").only("5r1", "r1c12");
        assert_eq!(puzzle.concludes("claiming"), "-5 r23c123");
        puzzle.finds_nothing("pointing");
    }

    #[test]
    fn a_box_points_along_a_diagonal() {
        let puzzle = Case::new("diagonal").only("5b1", "r1c1 r3c3");
        assert_eq!(puzzle.concludes("pointing"), "-5 r4c4,r5c5,r6c6,r7c7,r8c8,r9c9");
    }

    #[test]
    fn a_window_claims_a_box() {
        let puzzle = Case::new("windoku").only("5w1", "r2c2 r3c3");
        assert_eq!(puzzle.concludes("claiming"), "-5 r1c123,r23c1");
    }

    #[test]
    fn places_in_two_rows_point_nowhere() {
        Case::new("classic").only("5b1", "r1c1 r3c3").finds_nothing("pointing,claiming");
    }
}
