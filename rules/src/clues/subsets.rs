//! Cases that only go through the orders of a subset. If some cells of a house have fewer digits than they are, or
//! some digits fewer cells, one count says that more plainly.

use coverset_engine::propagate::Marks;
use coverset_engine::{HouseId, Layout};

use crate::technique::*;

/// The most cells or digits of such a count.
const LARGEST: usize = 5;

/// A refutation that starts from `marks`, with a count in place of each split that one can replace.
pub(super) fn counted(layout: &Layout, mut marks: Marks, proof: Proof) -> Proof {
    match proof {
        Proof::Infer { inferences, then } => {
            inferences.iter().for_each(|inference| marks.draw(layout, inference));
            counted(layout, marks, *then).following(inferences)
        }
        Proof::Split { first, truth, cases } => {
            let houses = cases.iter().flat_map(|case| layout.houses_of(case.0.cell)).unique();
            let count =
                houses.filter_map(|&house| overfull(layout, &marks, house)).min_by_key(|count| count.0.len());
            count.map(|(truths, links)| Proof::Count { truths, links }).unwrap_or_else(|| {
                let case = |(option, proof)| {
                    Some((option, counted(layout, marks.supposing(layout, option)?, proof)))
                };
                Proof::Split { first, truth, cases: cases.into_iter().filter_map(case).collect() }
            })
        }
        leaf => leaf,
    }
}

/// The truths and the links of the smallest such count in a house.
fn overfull(layout: &Layout, marks: &Marks, house: HouseId) -> Option<(Vec<Set>, Vec<Set>)> {
    let open = layout.house(house).cells.iter().copied().filter(|&cell| !marks.is_chosen(cell)).collect_vec();
    let digits_of =
        |cells: &[Cell]| cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | marks.digits(cell));
    let in_house = |digits: DigitSet| digits.iter().map(|digit| Set::House(house, digit)).collect_vec();
    let as_sets = |cells: Vec<Cell>| cells.into_iter().map(Set::Cell).collect_vec();
    let missing = if layout.is_full(house) { digits_of(&open) } else { DigitSet::EMPTY };
    (2..=LARGEST).find_map(|size| {
        let narrow = open.iter().copied().filter(|&cell| marks.digits(cell).len() < size);
        let naked = narrow.combinations(size).find(|cells| digits_of(cells).len() < size);
        let places = |digits: DigitSet| {
            open.iter().copied().filter(|&cell| !(marks.digits(cell) & digits).is_empty()).collect_vec()
        };
        let rare = missing.iter().filter(|&digit| places(DigitSet::of(digit)).len() < size);
        let hidden =
            || rare.combinations(size).map(DigitSet::from_iter).find(|&digits| places(digits).len() < size);
        let naked = naked
            .map(|cells| (in_house(digits_of(&cells)), cells))
            .map(|(links, cells)| (as_sets(cells), links));
        naked.or_else(|| hidden().map(|digits| (in_house(digits), as_sets(places(digits)))))
    })
}
