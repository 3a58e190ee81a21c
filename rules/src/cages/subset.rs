//! Cages in subsets, or "killer pairs". A cage whose every filling puts one of some digits in a house
//! uses one up there, as a cell with only those candidates does. If n such cells and cages use up n
//! digits, the rest of the house loses them.

use coverset_engine::{ConstraintId, HouseId};

use super::{FAMILY, Listings, describe_fillings};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "cage-subset",
        "Killer Subset",
        3.7,
        "Cages and cells that each need one of a few digits use them all up.",
    ),
    find,
    describe,
};

const NAMES: [&str; 3] = ["Killer Pair", "Killer Triple", "Killer Quad"];
/// The names when a member is a clue and no cage.
const CLUE_NAMES: [&str; 3] = ["Pair with Clues", "Triple with Clues", "Quad with Clues"];

/// A size of subset is skipped in a house that has more sets of digits of that size.
const MOST_DIGIT_SETS: usize = 600;

/// For one set of digits, no more choices of members than this are tried.
const MOST_CHOICES: usize = 60;

/// An open cell, or the open cells of a cage within the house.
struct Member {
    cells: Vec<Cell>,
    cage: Option<ConstraintId>,
    /// The sets of digits that it may hold.
    options: Vec<DigitSet>,
}

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, listings) = (view.position, Listings::of(view)?);
    for (id, house) in position.layout().houses() {
        view.interrupt.check()?;
        let parts = listings.meeting(position, &house.cells).filter_map(|(cage, listing)| {
            let cells = listing.cells.iter().copied().filter(|&cell| house.contains(cell)).collect_vec();
            (cells.len() > 1).then(|| Member {
                cells,
                cage: Some(cage),
                options: listing.combinations(|cell| house.contains(cell)),
            })
        });
        let parts = parts.collect_vec();
        if parts.is_empty() {
            continue;
        }
        let open = house.cells.iter().copied().filter(|&cell| position.is_open(cell));
        let missing = open.clone().fold(DigitSet::EMPTY, |all, cell| all | position.marks(cell));
        let cells = open.map(|cell| Member {
            cells: vec![cell],
            cage: None,
            options: position.marks(cell).iter().map(DigitSet::of).collect(),
        });
        let members = cells.chain(parts).collect_vec();
        let mut sets = missing.iter().map(DigitSet::of).collect_vec();
        for size in (2..).take(NAMES.len()).take_while(|&size| size <= findings.size_limit()).collect_vec() {
            let grown = |&set: &DigitSet| {
                missing
                    .iter()
                    .take_while(move |&digit| Some(digit) < set.first())
                    .map(move |digit| set | DigitSet::of(digit))
            };
            sets = sets.iter().flat_map(grown).collect();
            if sets.len() > MOST_DIGIT_SETS {
                break;
            }
            for &digits in &sets {
                let needing = members
                    .iter()
                    .filter(|member| member.options.iter().all(|&option| !(option & digits).is_empty()));
                if needing.clone().count() >= size {
                    needing
                        .combinations(size)
                        .take(MOST_CHOICES)
                        .for_each(|chosen| offer(position, findings, id, digits, &chosen));
                }
            }
        }
    }
    Ok(())
}

fn offer(position: &Position, findings: &mut Findings, house: HouseId, digits: DigitSet, chosen: &[&Member]) {
    let cells = chosen.iter().flat_map(|member| &member.cells).collect_vec();
    if chosen.iter().all(|member| member.cage.is_none()) || !cells.iter().all_unique() {
        return;
    }
    let rest = position.layout().house(house).cells.iter().copied().filter(|cell| !cells.contains(&cell));
    let outcome = Outcome::eliminating(position.live(&candidates_in(position, rest, digits)));
    findings.offer(chosen.len(), outcome, |_| {
        let truth = |member: &Member| match member.cage {
            Some(_) => candidates_in(position, member.cells.iter().copied(), digits),
            None => Set::Cell(member.cells[0]),
        };
        let links = digits.iter().map(|digit| Set::House(house, digit)).collect();
        let mut reasoning = Reasoning::counting(chosen.iter().map(|member| truth(member)).collect(), links);
        for (member, cage) in chosen.iter().filter_map(|member| Some((member, member.cage?))) {
            reasoning.proof = reasoning.proof.given(Fact::Truth(truth(member)), Proof::by_constraint(cage));
            reasoning = reasoning.role("cage", Item::Constraint(cage));
        }
        let has_clue =
            chosen.iter().filter_map(|member| member.cage).any(|id| position.layout().clue_of(id).is_some());
        let names = if has_clue { CLUE_NAMES } else { NAMES };
        reasoning.role("house", Item::House(house)).named(names[chosen.len() - 2])
    });
}

/// `r1c5 and 15(2) at r1c1 = {69/78} each hold one of {89} in r1`.
fn describe(step: &Step, position: &Position) -> Text {
    if !super::has_notation(step, position) {
        return no_notation(step, position);
    }
    let board = position.board();
    let cells = step
        .sets("base")
        .filter_map(|set| if let Set::Cell(cell) = set { Some(Text::from(*cell)) } else { None });
    let members = cells.chain(step.constraints("cage").map(|&id| describe_fillings(position, id)));
    let digits = step.sets("cover").map(|set| the(set.members(position.layout())).digit).collect();
    let house = the(step.houses("house"));
    text!("{} each hold one of {{{}}} in {}", members.listed("and"), board.digits_name(digits), house)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn fifteen_in_two_cells_pairs_with_a_cell() {
        let puzzle = Case::new("killer").with("cages = [{ cells = 'r1c12', sum = 15 }]");
        assert_eq!(
            puzzle.marks("r1c5:89").texts("cage-subset"),
            ["r1c5 and 15(2) at r1c1 = {69/78} each hold one of {89} in r1 => -89 r1c346789"]
        );
        puzzle.marks("r1c5:69").finds_nothing("cage-subset");
    }

    #[test]
    fn two_cages_pair_on_a_diagonal() {
        let cages = "cages = [{ cells = 'r3c3 r4c4', sum = 5 }, { cells = 'r6c6 r7c7', sum = 6 }]";
        Case::new("diagonal").with(cages).removes("cage-subset", "-12 r1c1,r5c5,r9c9");
        Case::new("classic").with(cages).finds_nothing("cage-subset");
    }
}
