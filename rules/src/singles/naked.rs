//! Naked single. Every cell holds a digit, so a cell with one candidate left holds that one.

use super::FAMILY;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule("naked-single", "Naked Single", 1.5, "A cell has one candidate left."),
    find,
    describe: |step, position| {
        text!("the only candidate in {}", notation::set_title(position.layout(), the(step.sets("base"))))
    },
};

fn find(view: &View, findings: &mut Findings) -> Search {
    for cell in view.position.open_cells() {
        if let Some(digit) = view.position.candidates(cell).single() {
            findings.offer(0, Outcome::placing(cell.with(digit)), |_| {
                Reasoning::new(Proof::by_truths([Set::Cell(cell)])).role("base", Item::Set(Set::Cell(cell)))
            });
            if findings.has_enough() {
                break;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    const SEVEN_DIGITS: &str = "r5c1=1 r5c2=2 r5c8=3 r5c9=4 r1c5=5 r2c5=6 r9c5=7";

    #[test]
    fn a_cell_sees_all_digits_but_one() {
        let puzzle = Case::new("classic").givens(SEVEN_DIGITS).givens("r4c4=8");
        assert_eq!(puzzle.texts("naked-single"), ["the only candidate in r5c5 => r5c5=9"]);
    }

    #[test]
    fn a_knight_move_counts_as_seeing() {
        assert_eq!(
            Case::new("anti-knight").givens(SEVEN_DIGITS).givens("r3c4=8").concludes("naked-single"),
            "r5c5=9"
        );
    }

    #[test]
    fn two_candidates_are_not_enough() {
        Case::new("classic").givens(SEVEN_DIGITS).givens("r3c4=8").finds_nothing("naked-single");
    }
}
