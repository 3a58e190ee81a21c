//! Cage locked digit. If a cage cannot be filled without some digit, one of the digit's places in it
//! is true. That is a truth, and any cell that sees all those places loses the digit.

use coverset_engine::{ConstraintId, Digit, fillings};

use super::{FAMILY, describe_fillings, open_cages};
use crate::narrowing::{by_constraint, places_in, seeing_all};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "cage-locked-digit",
        "Cage Locked Digit",
        2.5,
        "A digit occurs in every filling of a cage.",
    ),
    find,
    describe,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    let layout = position.layout();
    // A sum or scan of a clue is a cage too, unless it runs over a whole house and so has every digit.
    let of_clues = position.constraints().filter(|&(id, one)| {
        !one.is_pair() && one.cells.len() < layout.board().size() && layout.clue_of(id).is_some()
    });
    for (id, cage) in open_cages(position).chain(of_clues) {
        if cage.cells.len() > findings.size_limit() {
            continue;
        }
        view.interrupt.check()?;
        let digits = fillings::digits_of(position, cage);
        let filled: DigitSet = cage.cells.iter().filter_map(|&cell| position.digit(cell)).collect();
        let open = digits.iter().fold(DigitSet::EMPTY, |all, &digits| all | digits) - filled;
        let (mut truths, mut victims) = (Vec::new(), Vec::new());
        for digit in fillings::needed(position.layout(), cage, &digits, open).iter() {
            let places = places_in(position, &cage.cells, digit);
            let seeing = seeing_all(position, &places, digit);
            if !seeing.is_empty() {
                truths.push(truth_of(position, id, digit, &places));
                victims.extend(seeing);
            }
        }
        let mut outcome = Outcome::eliminating(victims);
        outcome
            .learn
            .extend(truths.iter().cloned().map(Fact::Truth).filter(|fact| !position.facts().contains(fact)));
        findings.offer(cage.cells.len(), outcome, |_| {
            let roles = truths.iter().cloned().map(Item::Set);
            by_constraint(position, id).roles("locked", roles)
        });
    }
    Ok(())
}

/// The digit in the cage's own house, or else its places one by one.
fn truth_of(position: &Position, id: ConstraintId, digit: Digit, places: &[Cell]) -> Set {
    let house =
        position.layout().cages().iter().find(|cage| cage.constraint == Some(id)).and_then(|cage| cage.house);
    house.map_or_else(
        || Set::listed(places.iter().map(|cell| cell.with(digit))),
        |house| Set::House(house, digit),
    )
}

fn describe(step: &Step, position: &Position) -> Text {
    if !super::has_notation(step, position) {
        return no_notation(step, position);
    }
    let digits =
        step.sets("locked").flat_map(|set| position.live(set)).map(|one| position.board().name_of(one));
    let digits = digits.dedup().listed("and");
    text!("{}, always with {}", describe_fillings(position, *the(step.constraints("cage"))), digits)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn eight_in_three_cells_holds_a_one() {
        let puzzle = Case::new("killer").with("cages = [{ cells = 'r1c345', sum = 8 }]");
        assert_eq!(
            puzzle.texts("cage-locked-digit"),
            ["8(3) at r1c3 = {125/134}, always with 1 => -1 r1c126789"]
        );
        assert_eq!(puzzle.steps("cage-locked-digit")[0].outcome.learn, [puzzle.truth("1k1")]);
    }

    #[test]
    fn a_product_holds_its_large_prime() {
        let puzzle = Case::new("kenken").with("size = 6\ncages = [{ cells = 'r1c123', product = 60 }]");
        assert_eq!(puzzle.concludes("cage-locked-digit"), "-5 r1c456");
    }

    #[test]
    fn nine_in_three_cells_can_do_without_any_digit() {
        Case::new("killer")
            .with("cages = [{ cells = 'r1c345', sum = 9 }]")
            .finds_nothing("cage-locked-digit");
    }
}
