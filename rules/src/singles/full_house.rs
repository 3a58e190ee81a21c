//! Full house. A full house holds every digit, so its last open cell holds the digit that is missing.

use super::FAMILY;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "full-house",
        "Full House",
        1.0,
        "The last open cell of a full house takes the missing digit.",
    ),
    find,
    describe: |step, _| text!("the last open cell of {}", the(step.houses("house"))),
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    for (id, house) in position.layout().full_houses() {
        let Ok(&cell) = house.cells.iter().filter(|&&cell| position.is_open(cell)).exactly_one() else {
            continue;
        };
        let filled: DigitSet = house.cells.iter().filter_map(|&cell| position.digit(cell)).collect();
        if let Some(digit) = (position.candidates(cell) - filled).single() {
            findings.offer(0, Outcome::placing(cell.with(digit)), |_| {
                Reasoning::new(Proof::by_truths([Set::House(id, digit)])).role("house", Item::House(id))
            });
        }
        if findings.has_enough() {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn fills_the_last_cell_of_a_row() {
        let puzzle = Case::new("classic").givens("r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c5=5 r1c6=6 r1c7=7 r1c9=9");
        assert_eq!(puzzle.texts("full-house"), ["the last open cell of r1 => r1c8=8"]);
    }

    #[test]
    fn fills_the_last_cell_of_a_diagonal() {
        let puzzle = Case::new("diagonal").with("size = 4").givens("r1c1=1 r2c2=2 r3c3=3");
        assert_eq!(puzzle.texts("full-house"), ["the last open cell of d1 => r4c4=4"]);
    }

    #[test]
    fn leaves_the_last_cell_of_a_partial_house() {
        let puzzle =
            Case::new("classic").with("houses = [{ cells = 'r1c1 r4c4 r7c7' }]").givens("r1c1=1 r4c4=2");
        puzzle.marks("r7c7:3").finds_nothing("full-house");
    }
}
