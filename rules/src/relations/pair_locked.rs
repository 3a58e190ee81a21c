//! A digit locked beside pairs. A full house holds the digit in one of its places, so a candidate that
//! excludes it from all of them is false. Here at least one of those exclusions is a pair's.

use super::FAMILY;
use crate::narrowing::places_in;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "pair-locked",
        "Pair Locked",
        2.7,
        "Through pairs, a candidate excludes every place of a digit in a house.",
    ),
    find,
    describe: no_notation,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    if layout.constraints().is_empty() {
        return Ok(());
    }
    for (id, house) in layout.full_houses() {
        view.interrupt.check()?;
        let filled: DigitSet = house.cells.iter().filter_map(|&cell| position.digit(cell)).collect();
        for digit in (layout.board().digits() - filled).iter() {
            let places = places_in(position, &house.cells, digit);
            let paired = places.iter().flat_map(|place| layout.pair_exclusions(place.with(digit)));
            let paired = paired.flat_map(|(cell, lost)| {
                (position.marks(cell) & lost).iter().map(move |lost| cell.with(lost))
            });
            let victims = paired
                .filter(|&victim| places.iter().all(|place| layout.excludes(place.with(digit), victim)));
            findings.offer(places.len(), Outcome::eliminating(victims), |outcome| {
                let is_end = |cell: &Cell| outcome.eliminate.iter().any(|victim| victim.cell == *cell);
                let is_used = |cells: &[Cell]| match cells {
                    [a, b] => places.contains(a) && is_end(b) || places.contains(b) && is_end(a),
                    _ => false,
                };
                let pairs = position.constraints().filter(|(_, pair)| pair.is_pair() && is_used(&pair.cells));
                Reasoning::new(Proof::by_truths([Set::House(id, digit)]))
                    .role("base", Item::Set(Set::House(id, digit)))
                    .roles("pair", pairs.map(|(id, _)| Item::Constraint(id)))
            });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn a_five_in_one_of_two_neighbours_takes_four_and_six_from_both() {
        let puzzle = Case::new("non-consecutive").only("5r1", "r1c34");
        assert_eq!(puzzle.concludes("pair-locked"), "-46 r1c34");
    }

    #[test]
    fn a_cell_above_both_places_is_greater_than_the_digit() {
        let signs = "pairs = [{ rule = 'a < b', cells = ['r1c1 r1c2', 'r1c3 r1c2'] }]";
        assert_eq!(
            Case::new("classic").with(signs).only("7r1", "r1c13").texts("pair-locked"),
            [
                "The 7 of row 1 is in r1c1 or r1c3, and either way r1c2 is 8 or 9 (with the sign between r1c1 and \
             r1c2 and the sign between r1c2 and r1c3). => -123456 r1c2"
            ]
        );
    }

    #[test]
    fn places_far_apart_lock_nothing() {
        Case::new("non-consecutive").only("5r1", "r1c37").finds_nothing("pair-locked");
    }
}
