//! Hidden house. Every full house holds each digit once, so n + 1 houses less n others do too.
//! Where that leaves every cell counted once or not at all, the cells counted once are a house.

use coverset_engine::model::{HiddenHouse, House};
use coverset_engine::{HouseId, Layout};

use super::FAMILY;
use crate::narrowing::{places_in, seeing_all};
use crate::technique::*;

pub(crate) static AT_WORK: Technique = Technique {
    info: FAMILY.rule(
        "hidden-house",
        "Hidden House",
        2.7,
        "Houses added and subtracted leave a house that nobody drew, and that does something at once.",
    ),
    find: |view, findings| find(view, findings, true),
    describe,
};

pub(crate) static IN_RESERVE: Technique = Technique {
    info: FAMILY.rule("hidden-house", "Hidden House", 7.05, "Any other such house, for harder rules to use."),
    find: |view, findings| find(view, findings, false),
    describe,
};

fn find(view: &View, findings: &mut Findings, must_work: bool) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    for HiddenHouse { cells, derivation } in position.declared_layout().hidden_houses() {
        let houses: Option<Vec<_>> =
            derivation.iter().map(|(cells, sign)| Some((house_of(layout, cells)?, *sign))).collect();
        let Some(houses) = houses.filter(|_| house_of(layout, cells).is_none()) else { continue };
        if must_work && !works(position, cells)
            || cells.iter().all(|&cell| !position.is_open(cell)) && !is_cited(position, cells)
        {
            continue;
        }
        let filled: DigitSet = cells.iter().filter_map(|&cell| position.digit(cell)).collect();
        let repeats = cells
            .iter()
            .flat_map(|&cell| (position.marks(cell) & filled).iter().map(move |digit| cell.with(digit)));
        let house = House {
            name: notation::fresh_name(position, "h"),
            kind: House::HIDDEN.to_owned(),
            cells: cells.clone(),
        };
        findings.offer(houses.len(), Outcome::eliminating(repeats).learning(Fact::House(house)), |outcome| {
            let is_used = |cell: &Cell| {
                outcome.eliminate.iter().any(|victim| position.digit(*cell) == Some(victim.digit))
            };
            let signed =
                |sign| houses.iter().filter(move |house| house.1 == sign).map(|house| Item::House(house.0));
            let derivation = Proof::Combination { houses: houses.clone(), sums: Vec::new() };
            let proof = if outcome.changes_grid() {
                Proof::by_truths(cells.iter().copied().filter(is_used).map(Set::Cell))
                    .given(outcome.learn[0].clone(), derivation)
            } else {
                derivation
            };
            Reasoning::new(proof)
                .role("house", Item::Cells(cells.clone()))
                .roles("added", signed(1))
                .roles("subtracted", signed(-1))
        });
    }
    Ok(())
}

/// Whether the house at once removes a candidate, or gives a hidden single or an intersection.
fn works(position: &Position, cells: &[Cell]) -> bool {
    let layout = position.layout();
    position.board().digits().iter().any(|digit| {
        let places = places_in(position, cells, digit);
        if places.is_empty() || cells.iter().any(|&cell| position.digit(cell) == Some(digit)) {
            return !places.is_empty();
        }
        let confines = |&house: &HouseId| {
            let own = places_in(position, &layout.house(house).cells, digit);
            layout.is_full(house) && own.len() < places.len() && own.iter().all(|cell| places.contains(cell))
        };
        places.len() == 1
            || !seeing_all(position, &places, digit).is_empty()
            || places.iter().flat_map(|&cell| layout.houses_of(cell)).any(confines)
    })
}

/// Whether another hidden house is derived from this one.
fn is_cited(position: &Position, cells: &[Cell]) -> bool {
    position
        .declared_layout()
        .hidden_houses()
        .iter()
        .flat_map(|other| &other.derivation)
        .any(|(part, _)| part == cells)
}

/// The house that is exactly these cells, which are as many as the digits.
fn house_of(layout: &Layout, cells: &[Cell]) -> Option<HouseId> {
    layout.houses_containing(cells).next()
}

fn describe(step: &Step, _: &Position) -> Text {
    let cells = Text::cells(the(step.cells("house")).iter().copied());
    let Fact::House(house) = the(step.outcome.learn.iter()) else {
        unreachable!("the step learns its house")
    };
    text!(
        "{} - {} leaves {}, a house ({})",
        step.houses("added").joined(" + "),
        step.houses("subtracted").joined(" - "),
        cells,
        Text::named(&*house.name, house.cells.iter().copied())
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn windoku_has_five() {
        let texts = Case::new("windoku").solve("hidden-house");
        assert_eq!(texts.len(), 5);
        assert!(texts.iter().any(|text| text.starts_with("r2 + r3 + r4 - w1 - w2 leaves r234c159, a house")));
        assert!(texts[4].contains("leaves r159c159, a house (h5)"));
    }

    #[test]
    fn digits_already_in_it_leave_its_other_cells() {
        assert_eq!(Case::new("windoku").givens("r2c1=7").concludes("hidden-house"), "-7 r34c59");
    }

    #[test]
    fn two_boxes_imply_the_third() {
        let puzzle = Case::new("latin").with("houses = [{ cells = 'r123c123' }, { cells = 'r123c456' }]");
        let texts = puzzle.solve("hidden-house");
        assert_eq!(texts, ["r1 + r2 + r3 - h1 - h2 leaves r123c789, a house (h3)"]);
    }

    #[test]
    fn classic_and_one_window_imply_none() {
        Case::new("classic").finds_nothing("hidden-house");
        Case::new("classic").with("houses = [{ cells = 'r234c234' }]").finds_nothing("hidden-house");
    }
}
