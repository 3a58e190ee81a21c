//! Regions to find. Cells that are known to lie in one region are a *part* of it. A region is connected and holds
//! every digit once, so a part can neither repeat a digit nor outgrow it, and must be able to reach enough cells and
//! every digit that it lacks. An edge or a candidate that would prevent this is false.
//!
//! The cells of a part all differ, so it is a house, and a whole region is a full one.

use coverset_engine::model::{Condition, House};
use coverset_engine::propagate::constraints::regions::{Area, Cause, Obstacle, Survey, cells_of};
use coverset_engine::{ConstraintId, fillings};

use super::FAMILY;
use crate::technique::*;

/// A step has no more causes than this, each of which takes a sentence.
const MOST_CAUSES: usize = 3;

pub(crate) static BORDER: Technique = Technique {
    info: FAMILY.rule(
        "regions",
        "Region Border",
        1.8,
        "A region to find has no digit twice, and no more cells than digits.",
    ),
    find: |view, findings| each_survey(view, |id, survey| deduce(view.position, id, survey, false, findings)),
    describe: no_notation,
};

pub(crate) static WHOLE: Technique = Technique {
    info: FAMILY.rule("regions", "Whole Region", 1.85, "A region that has been found is a full house."),
    find: |view, findings| each_survey(view, |id, survey| settle(view.position, id, survey, true, findings)),
    describe: no_notation,
};

pub(crate) static GROWTH: Technique = Technique {
    info: FAMILY.rule(
        "regions",
        "Region Growth",
        2.45,
        "A region to find must reach enough cells, and every digit.",
    ),
    find: |view, findings| each_survey(view, |id, survey| deduce(view.position, id, survey, true, findings)),
    describe: no_notation,
};

pub(crate) static PART: Technique = Technique {
    info: FAMILY.rule("regions", "Part of a Region", 4.05, "Cells that lie in one region are a house."),
    find: |view, findings| each_survey(view, |id, survey| settle(view.position, id, survey, false, findings)),
    describe: no_notation,
};

fn each_survey(view: &View, mut visit: impl FnMut(ConstraintId, &Survey)) -> Search {
    for (id, constraint) in view.position.constraints() {
        let Condition::Regions(regions) = &constraint.condition else { continue };
        let digits = fillings::digits_of(view.position, constraint);
        Some(Survey::new(regions, &digits))
            .filter(|survey| survey.obstacle().is_none())
            .inspect(|survey| visit(id, survey));
    }
    Ok(())
}

/// The part that a cause is about, and whether it rests on what a part can reach.
fn topic(cause: Cause) -> (Area, bool) {
    match cause {
        Cause::Within(area) | Cause::Held(area, _) => (area, false),
        Cause::With(area, _, Obstacle::Parted | Obstacle::Repeat(_) | Obstacle::Oversized) => (area, false),
        Cause::With(area, ..) | Cause::Without(area, ..) | Cause::OnlyPlace(area, _) => (area, true),
    }
}

/// Offers what follows for each part, either by its reach or without that.
fn deduce(position: &Position, id: ConstraintId, survey: &Survey, by_reach: bool, findings: &mut Findings) {
    let (variables, mut found) = (&position.constraint(id).cells, Vec::new());
    survey.each_deduction(|place, lost, cause| {
        let removed = lost.iter().map(|digit| (cause, variables[place].with(digit)));
        found.extend(removed.filter(|_| topic(cause).1 == by_reach));
    });
    for area in found.iter().map(|one| topic(one.0).0).unique() {
        let causes =
            found.iter().map(|one| one.0).filter(|&cause| topic(cause).0 == area).unique().collect_vec();
        for causes in causes.chunks(MOST_CAUSES) {
            let removed = found.iter().filter(|one| causes.contains(&one.0)).map(|one| one.1);
            findings.offer(0, Outcome::eliminating(removed), |_| reasoning(id, area));
        }
    }
}

/// Offers each part as a house, if it is `whole` or not, and says something new.
fn settle(position: &Position, id: ConstraintId, survey: &Survey, whole: bool, findings: &mut Findings) {
    let layout = position.layout();
    for area in survey.areas() {
        let cells = cells_of(area).collect_vec();
        let open = cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
        let is_news = match whole {
            true => !open.is_empty() && layout.houses_containing(&cells).next().is_none(),
            false => open.iter().tuple_combinations().any(|(&a, &b)| !layout.sees(a, b)),
        };
        // A house has no digit twice, so those that the part holds must have been struck from it.
        let held: DigitSet = cells.iter().filter_map(|&cell| position.digit(cell)).collect();
        let is_tidy = open.iter().all(|&cell| (position.marks(cell) & held).is_empty());
        if is_news && is_tidy && whole == (cells.len() == position.board().size()) {
            let house =
                House { name: notation::fresh_name(position, "h"), kind: House::FOUND.to_owned(), cells };
            let size = position.board().size() - house.cells.len();
            findings.offer(size, Outcome::default().learning(Fact::House(house)), |_| reasoning(id, area));
        }
    }
}

fn reasoning(id: ConstraintId, area: Area) -> Reasoning {
    Reasoning::new(Proof::by_constraint(id)).role("part", Item::Cells(cells_of(area).collect()))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn chaos(size: usize, givens: &str) -> Case {
        Case::new("chaos-construction").with(&format!("size = {size}\ngivens = '{givens}'"))
    }

    #[test]
    fn parts_with_one_digit_lie_in_different_regions() {
        chaos(6, "r3c3=1 r4c4=1 r3c3-r3c4.region=1").shows(
            "regions",
            "A region with both r3c34 and r4c4 would hold two 1s, so r3c4 and r4c4 are in different regions. \
             => r3c4-r4c4 is in different regions",
        );
    }

    #[test]
    fn a_part_with_one_way_out_grows_through_it() {
        assert_eq!(chaos(6, "r1c1-r1c2.region=0").concludes("regions"), "r1c1-r2c1 is in one region");
    }

    #[test]
    fn a_whole_region_is_a_house_for_other_rules() {
        let square = "r2c2-r2c3.region=1 r2c2-r3c2.region=1 r2c3-r3c3.region=1 r2c2=1 r2c3=2 r3c2=3";
        let case = chaos(4, square).extending("odd-even");
        assert!(case.solve("regions,singles").iter().any(|step| step.contains("r3c3=4")));
        let learnt = chaos(4, "r1c1-r1c2.region=1 r1c1-r2c1.region=1 r1c2-r2c2.region=1").texts("regions");
        assert!(learnt.iter().any(|step| step.contains("r12c12 are a whole region")), "{learnt:#?}");
    }

    #[test]
    fn a_part_that_turns_a_corner_is_a_house() {
        let learnt = chaos(6, "r3c3-r3c4.region=1 r3c4-r4c4.region=1").texts("regions");
        assert!(
            learnt.iter().any(|step| step.contains("lie in one region, so their digits all differ")),
            "{learnt:#?}"
        );
    }

    #[test]
    fn a_part_with_two_ways_out_and_room_to_spare_gives_nothing() {
        chaos(6, "r3c3=1 r4c4=2 r3c3-r3c4.region=0").finds_nothing("regions");
    }
}
