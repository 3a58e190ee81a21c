//! Hidden single. A full house holds every digit, so a digit with one place left in it goes there.
//! A partial house need not hold the digit at all, unless that has been proved.

use coverset_engine::model::House;

use super::FAMILY;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "hidden-single",
        "Hidden Single",
        1.2,
        "A digit has one place left in a house that must hold it.",
    ),
    find,
    describe: |step, position| {
        text!("the only place for {}", notation::set_title(position.layout(), the(step.sets("base"))))
    },
};

const OUTSIDE_BOX_BONUS: usize = 3;

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    for (id, house) in position.layout().full_houses() {
        // People see a single in a box before one in a line.
        let size = usize::from(house.kind != House::BOX);
        if findings.size_limit() <= size {
            continue;
        }
        let (mut once, mut twice, mut open) = (DigitSet::EMPTY, DigitSet::EMPTY, DigitSet::EMPTY);
        for &cell in &house.cells {
            twice |= once & position.candidates(cell);
            once |= position.candidates(cell);
            open |= position.marks(cell);
        }
        (open - twice).iter().for_each(|digit| offer(position, findings, size, &Set::House(id, digit)));
    }
    for fact in position.facts() {
        if let Fact::Truth(set) = fact {
            offer(position, findings, 2, set);
        }
    }
    Ok(())
}

fn offer(position: &Position, findings: &mut Findings, size: usize, truth: &Set) {
    if let Ok(only) = position.live(truth).exactly_one()
        && position.is_open(only.cell)
    {
        findings.offer_with_bonus(
            if size == 0 { 0 } else { OUTSIDE_BOX_BONUS },
            size,
            Outcome::placing(only),
            |_| Reasoning::new(Proof::by_truths([truth.clone()])).role("base", Item::Set(truth.clone())),
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn prefers_the_box() {
        let puzzle = Case::new("classic").givens("r2c4=5 r3c7=5 r4c2=5 r7c3=5");
        assert_eq!(puzzle.texts("hidden-single"), ["the only place for 5 in b1 => r1c1=5"]);
    }

    #[test]
    fn finds_one_on_a_diagonal() {
        let puzzle = Case::new("diagonal").only("2d2", "r3c7");
        assert_eq!(puzzle.texts("hidden-single"), ["the only place for 2 in d2 => r3c7=2"]);
    }

    #[test]
    fn a_partial_house_may_lack_the_digit() {
        let puzzle = Case::new("classic").with("houses = [{ cells = 'r1c1 r4c4 r7c7' }]");
        puzzle.only("2h1", "r4c4").finds_nothing("hidden-single");
    }
}
