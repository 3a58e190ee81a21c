//! The direct forms: pointing, claiming or a hidden subset that at once leaves a digit one place in a
//! full house. The house must hold the digit, so it goes there. People find these without pencil marks,
//! and the step removes none.

use coverset_engine::model::House;

use super::PATTERN;
use crate::intersections::{Confinement, describe_confinement};
use crate::subsets::hidden::{self, Hidden};
use crate::technique::*;

pub(crate) static POINTING: Technique = Technique {
    info: PATTERN.rule(
        "direct-pointing",
        "Direct Pointing",
        1.7,
        "Pointing leaves a hidden single in another box.",
    ),
    find: |view, findings| find_confined(view.position, findings, true),
    describe: describe_confined,
};

pub(crate) static CLAIMING: Technique = Technique {
    info: PATTERN.rule(
        "direct-claiming",
        "Direct Claiming",
        1.9,
        "Claiming leaves a hidden single in a parallel house.",
    ),
    find: |view, findings| find_confined(view.position, findings, false),
    describe: describe_confined,
};

pub(crate) static HIDDEN_PAIR: Technique = Technique {
    info: PATTERN.rule(
        "direct-hidden-pair",
        "Direct Hidden Pair",
        2.0,
        "A hidden pair leaves a hidden single in its house.",
    ),
    find: |view, findings| find_hidden(view, findings, 2),
    describe: describe_hidden,
};

pub(crate) static HIDDEN_TRIPLE: Technique = Technique {
    info: PATTERN.rule(
        "direct-hidden-triple",
        "Direct Hidden Triple",
        2.5,
        "A hidden triple leaves a hidden single in its house.",
    ),
    find: |view, findings| find_hidden(view, findings, 3),
    describe: describe_hidden,
};

fn find_confined(position: &Position, findings: &mut Findings, from_boxes: bool) -> Search {
    let layout = position.layout();
    Confinement::each(
        position,
        |base| (layout.house(base).kind == House::BOX) == from_boxes,
        |found| {
            let kind = &layout.house(found.base).kind;
            let houses = found.victims(position).flat_map(|victim| layout.houses_of(victim.cell));
            for &house in houses.filter(|&&house| layout.house(house).kind == *kind && layout.is_full(house))
            {
                let (confined, single) =
                    (Set::House(found.base, found.digit), Set::House(house, found.digit));
                let is_spared = |one: &Candidate| found.victims(position).all(|victim| victim != *one);
                if let Ok(only) = position.live(&single).filter(is_spared).exactly_one() {
                    findings.offer(0, Outcome::placing(only), |_| {
                        found
                            .reasoning(Proof::by_truths([confined, single.clone()]))
                            .role("single", Item::Set(single.clone()))
                    });
                }
            }
        },
    );
    Ok(())
}

fn find_hidden(view: &View, findings: &mut Findings, size: usize) -> Search {
    Hidden::each(view, size, &mut |subset| {
        for only in subset.singles() {
            findings.offer(0, Outcome::placing(only), |_| {
                let digits = subset.digits.iter().chain([only.digit]);
                let proof = Proof::by_truths(digits.map(|digit| Set::House(subset.house, digit)));
                Reasoning { proof, ..subset.reasoning() }
                    .role("single", Item::Set(Set::House(subset.house, only.digit)))
            });
        }
    })
}

fn leaving_one_place(step: &Step, position: &Position) -> Text {
    text!("which leaves one place for {}", notation::set_title(position.layout(), the(step.sets("single"))))
}

fn describe_confined(step: &Step, position: &Position) -> Text {
    text!("{}, {}", describe_confinement(step, position).0, leaving_one_place(step, position))
}

fn describe_hidden(step: &Step, position: &Position) -> Text {
    text!("{}, {}", hidden::describe(step, position), leaving_one_place(step, position))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn pointing_and_claiming_leave_a_single() {
        let pointing = Case::new("classic").only("5b1", "r1c12");
        assert_eq!(
            pointing.only("5b2", "r1c45 r2c6").texts("direct-pointing"),
            ["5 in b1 is confined to r1c12, which leaves one place for 5 in b2 => r2c6=5"]
        );
        pointing.only("5b2", "r1c45 r2c56").finds_nothing("direct-pointing");
        let claiming = Case::new("classic").only("5r1", "r1c12");
        assert_eq!(claiming.only("5r2", "r2c139").concludes("direct-claiming"), "r2c9=5");
        claiming.only("5r2", "r2c189").finds_nothing("direct-claiming");
    }

    #[test]
    fn a_diagonal_carries_them_too() {
        let pointing = Case::new("diagonal").only("5b1", "r1c1 r2c2").only("5b5", "r4c4 r5c6");
        assert_eq!(pointing.concludes("direct-pointing"), "r5c6=5");
        let claiming = Case::new("diagonal").only("5r1", "r1c1 r1c2").only("5r2", "r2c2 r2c7");
        assert_eq!(claiming.concludes("direct-claiming"), "r2c7=5");
    }

    #[test]
    fn a_hidden_subset_leaves_a_single_in_any_house() {
        for (variant, house, [a, b, c, d]) in [
            ("classic", "r1", ["r1c1", "r1c4", "r1c7", "r1c9"]),
            ("diagonal", "d1", ["r1c1", "r4c4", "r7c7", "r9c9"]),
        ] {
            let only =
                |case: Case, digit, cells: &[&str]| case.only(&format!("{digit}{house}"), &cells.join(" "));
            let pair = only(only(Case::new(variant), 1, &[a, b]), 2, &[a, b]);
            assert_eq!(only(pair.clone(), 3, &[a, b, d]).concludes("direct-hidden-pair"), format!("{d}=3"));
            only(pair, 3, &[a, c, d]).finds_nothing("direct-hidden-pair");
            let triple = (1..=3).fold(Case::new(variant), |case, digit| only(case, digit, &[a, b, c]));
            assert_eq!(only(triple.clone(), 4, &[a, d]).concludes("direct-hidden-triple"), format!("{d}=4"));
            triple.finds_nothing("direct-hidden-triple");
        }
    }
}
