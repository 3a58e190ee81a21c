//! A clue's combinations. Every solution fills a clue, or a chain of two-cell clues, in one of its ways. Where those
//! are few they can be listed: a candidate that is in none is false, and so is one that sees all the places of a
//! digit that is in each.

use coverset_engine::fillings::Combination;

use super::pieces::Piece;
use super::{FAMILY, step_name_of};
use crate::narrowing::seeing_all;
use crate::technique::*;

/// A longer list is a search.
pub(super) const MOST_LISTED: usize = 12;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "clue-combinations",
        "Clue Combinations",
        2.68,
        "A clue, or a chain of dots, has only a few combinations or fillings.",
    ),
    find,
    describe: no_notation,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let position = view.position;
    if position.layout().clues().is_empty() {
        return Ok(());
    }
    for piece in Piece::wholes(view)? {
        let Some(name) = step_name_of(position, piece.group.constraints[0]) else { continue };
        // A clue on a whole house has every digit.
        if piece.fillings.cells.len() >= position.board().size() {
            continue;
        }
        let combinations = piece.listed().combinations(position.all_candidates());
        let fillings = piece.fillings.iter().len();
        if combinations.is_empty() || combinations.len() > MOST_LISTED {
            continue;
        }
        let mut offer = |size: usize, kept: &[Combination]| {
            findings.offer(size, outcome(position, &piece, kept), |_| {
                // With its filled cells, a combination reads as the whole clue.
                let cells = piece
                    .fillings
                    .cells
                    .iter()
                    .copied()
                    .filter(|&cell| position.board().is_drawn(cell))
                    .collect();
                let group = coverset_engine::Group { cells, ..piece.group.clone() };
                Reasoning::new(Proof::Listing { groups: vec![group], truths: Vec::new() })
                    .roles("cage", piece.group.constraints.iter().copied().map(Item::Constraint))
                    .named(name.clone())
            });
        };
        // Without the order of the digits, any cell may hold any of them.
        let unordered = |one: &Combination| {
            let kept = piece.fillings.cells.iter().map(|&cell| match piece.group.cells.contains(&cell) {
                true => position.candidates(cell) & one.digits,
                false => position.candidates(cell),
            });
            Combination { digits: one.digits, kept: kept.collect() }
        };
        offer(combinations.len(), &combinations.iter().map(unordered).collect_vec());
        if fillings <= MOST_LISTED {
            offer(fillings, &combinations);
        }
    }
    Ok(())
}

/// What follows if a piece holds one of these combinations.
pub(super) fn outcome(position: &Position, piece: &Piece, combinations: &[Combination]) -> Outcome {
    let cells = &piece.fillings.cells;
    let kept = |place: usize| combinations.iter().fold(DigitSet::EMPTY, |all, one| all | one.kept[place]);
    let kept = (0..cells.len()).map(kept).collect_vec();
    let mut outcome = Outcome::narrowing(position, cells, &kept);
    let needed = combinations.iter().map(|one| one.digits).reduce(|a, b| a & b).unwrap_or_default();
    for digit in needed.iter() {
        let places = cells
            .iter()
            .zip(&kept)
            .filter(|(cell, kept)| kept.contains(digit) && piece.group.cells.contains(cell));
        let victims = seeing_all(position, &places.map(|one| *one.0).collect_vec(), digit);
        let is_new =
            |victim: &Candidate| outcome.place.iter().all(|&one| !position.layout().excludes(one, *victim));
        outcome.eliminate.extend(victims.into_iter().filter(is_new).collect_vec());
    }
    Outcome { place: outcome.place, ..Outcome::eliminating(outcome.eliminate) }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn dots(variant: &str, cells: [&str; 2]) -> Case {
        let [first, second] = cells.map(|cells| format!("{{ kind = 'black-dot', cells = '{cells}' }}"));
        Case::new(variant).with(&format!("clues = [{first}, {second}]")).after("whole-clue")
    }

    #[test]
    fn two_black_dots_in_a_row_hold_2_and_4() {
        dots("kropki", ["r2c12", "r2c23"]).removes("clue-combinations", "-24 r13c123,r2c456789");
    }

    #[test]
    fn a_run_of_five_holds_a_5() {
        let renban = Case::new("renban").with("clues = [{ kind = 'renban', cells = 'r1c12345' }]");
        renban.removes("clue-combinations", "-5 r1c6789");
    }

    #[test]
    fn ends_that_may_repeat_need_no_digit() {
        dots("kropki", ["r3c34", "r34c4"]).finds_nothing("clue-combinations");
        Case::example("classic").finds_nothing("clue-combinations");
    }
}
