//! Mandatory inclusion. A partial house or cage need not hold a given digit. But when a full house
//! confines the digit to cells of it, it does. That is a new truth: the digit leaves the other cells,
//! and a cage loses the fillings that do not have it in one of those places.

use coverset_engine::{ConstraintId, Premises, fillings};

use super::{Confinement, FAMILY, describe_confinement};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "mandatory-inclusion",
        "Mandatory Inclusion",
        2.6,
        "A full house confines a digit to a partial house or cage, which must then hold it.",
    ),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    if layout.full_houses().count() == layout.house_count() {
        return Ok(());
    }
    Confinement::each(
        position,
        |_| true,
        |found| {
            if layout.is_full(found.cover) || view.interrupt.check().is_err() {
                return;
            }
            let clue = layout
                .cages()
                .iter()
                .filter(|cage| cage.house == Some(found.cover))
                .find_map(|cage| cage.constraint);
            let mut outcome = clue.map_or_else(
                || Outcome::eliminating(found.victims(position)),
                |id| in_cage(position, found, id),
            );
            let truth = Fact::Truth(Set::House(found.cover, found.digit));
            if outcome.changes_grid() && !position.facts().contains(&truth) {
                outcome.learn.push(truth);
            }
            findings.offer(0, outcome, |_| {
                let premises = Premises {
                    truths: vec![Set::House(found.base, found.digit)],
                    constraints: Vec::from_iter(clue),
                };
                found.reasoning(Proof::Enumeration(premises)).roles("cage", clue.map(Item::Constraint))
            });
        },
    );
    view.interrupt.check()
}

/// Keeps the fillings that have the digit in one of its places.
fn in_cage(position: &Position, found: &Confinement, id: ConstraintId) -> Outcome {
    let cage = position.constraint(id);
    let mut kept = vec![DigitSet::EMPTY; cage.cells.len()];
    for &place in found.places {
        let left = |&cell: &Cell| {
            position.candidates(cell) - position.layout().excluded_in(place.with(found.digit), cell)
        };
        let supported =
            fillings::support(position.layout(), cage, &cage.cells.iter().map(left).collect_vec());
        kept.iter_mut().zip(supported).for_each(|(kept, supported)| *kept |= supported);
    }
    Outcome::narrowing(position, &cage.cells, &kept)
}

fn describe(step: &Step, position: &Position) -> Text {
    if !crate::cages::has_notation(step, position) {
        return no_notation(step, position);
    }
    let (confinement, cover) = describe_confinement(step, position);
    let cage = step.constraints("cage").next().map(|&id| Text::from(id));
    text!("{}, so {} must hold it", confinement, cage.unwrap_or_else(|| cover.into()))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    const LINE: &str = "houses = [{ cells = 'r1c2 r2c3 r3c4 r4c5' }]";

    #[test]
    fn a_box_puts_a_digit_on_a_short_diagonal() {
        let puzzle = Case::new("classic").with(LINE).only("5b1", "r1c2 r2c3");
        assert_eq!(puzzle.concludes("mandatory-inclusion"), "-5 r3c4,r4c5");
        assert_eq!(puzzle.steps("mandatory-inclusion")[0].outcome.learn, [puzzle.truth("5h1")]);
    }

    #[test]
    fn a_cage_loses_the_fillings_without_the_digit() {
        let puzzle =
            Case::new("killer").with("cages = [{ cells = 'r1c1 r1c2', sum = 10 }]").only("3r1", "r1c12");
        assert_eq!(
            puzzle.texts("mandatory-inclusion"),
            ["3 in r1 is confined to r1c12, so 10(2) at r1c1 must hold it => -1245689 r1c12"]
        );
    }

    #[test]
    fn a_place_outside_spoils_it() {
        Case::new("classic").with(LINE).only("5b1", "r1c2 r2c3 r3c1").finds_nothing("mandatory-inclusion");
    }

    #[test]
    fn classic_has_no_partial_house() {
        Case::new("classic").only("5b1", "r1c12").finds_nothing("mandatory-inclusion");
    }
}
