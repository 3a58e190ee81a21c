//! Conflicting combinations. If a cage held some combination, its digits would leave the cells that see
//! all their places. Should that leave a cell with no digit, another cage with no filling, or a digit with
//! no place in a full house, the combination is dropped. What no other combination allows is false.

use coverset_engine::fillings::Listing;
use coverset_engine::{ConstraintId, Group};

use super::{FAMILY, Listings, describe_fillings};
use crate::narrowing::seeing_all;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "cage-conflict",
        "Conflicting Combinations",
        3.1,
        "A combination of a cage would leave a cell, cage or house nearby with nothing.",
    ),
    find,
    describe,
};

/// A cage with more combinations than this is not gone through one by one.
const MOST_COMBINATIONS: usize = 12;

/// The most open cells of a cage that a combination conflicts with.
const LARGEST_RIVAL: usize = 4;

/// The fillings of a cage that hold one set of digits.
struct Combination {
    /// Per open cell, the digits that they put there.
    kept: Vec<DigitSet>,
    /// The digits that all of them have.
    needed: DigitSet,
}

impl Combination {
    fn new(listing: &Listing, digits: DigitSet) -> Self {
        let mut kept = vec![DigitSet::EMPTY; listing.cells.len()];
        for filling in
            listing.iter().filter(|filling| filling.iter().copied().collect::<DigitSet>() == digits)
        {
            kept.iter_mut().zip(filling).for_each(|(kept, &digit)| *kept |= DigitSet::of(digit));
        }
        Self { kept, needed: digits }
    }

    fn or(mut self, other: Self) -> Self {
        self.kept.iter_mut().zip(other.kept).for_each(|(kept, more)| *kept |= more);
        Self { needed: self.needed & other.needed, ..self }
    }

    /// The candidates outside the cage that see all the places of a needed digit.
    fn victims(&self, position: &Position, cells: &[Cell]) -> Vec<Candidate> {
        let of_digit = |digit| {
            let places = cells.iter().zip(&self.kept).filter(|(_, kept)| kept.contains(digit));
            seeing_all(position, &places.map(|(&cell, _)| cell).collect_vec(), digit)
        };
        self.needed.iter().flat_map(of_digit).filter(|victim| !cells.contains(&victim.cell)).collect()
    }
}

/// What a combination would leave with nothing.
#[derive(Clone)]
enum Conflict {
    Truth(Set),
    Cage(ConstraintId),
}

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, listings) = (view.position, Listings::of(view)?);
    for (id, listing) in listings.all(position) {
        view.interrupt.check()?;
        let combinations = listing.combinations(|_| true);
        if !(2..=MOST_COMBINATIONS.min(findings.size_limit())).contains(&combinations.len()) {
            continue;
        }
        let (mut dropped, mut living) = (Vec::new(), Vec::new());
        for combination in combinations.iter().map(|&digits| Combination::new(listing, digits)) {
            match conflict(position, listings, id, listing, &combination) {
                Some(conflict) => dropped.push((combination.needed, conflict)),
                None => living.push(combination),
            }
        }
        let Some(living) = living.into_iter().reduce(Combination::or).filter(|_| !dropped.is_empty()) else {
            continue;
        };
        let mut outcome = Outcome::narrowing(position, &listing.cells, &living.kept);
        let is_placed = |victim: &Candidate| {
            outcome.place.iter().any(|&placed| position.layout().excludes(placed, *victim))
        };
        let outside =
            living.victims(position, &listing.cells).into_iter().filter(|victim| !is_placed(victim));
        outcome.eliminate = outside.chain(outcome.eliminate.clone()).sorted_unstable().collect();
        let size = combinations.len() + dropped.len();
        findings.offer(size, outcome, |_| reasoning(position, id, &listing.cells, &dropped));
    }
    Ok(())
}

fn conflict(
    position: &Position,
    listings: &Listings,
    id: ConstraintId,
    listing: &Listing,
    combination: &Combination,
) -> Option<Conflict> {
    let (layout, mut left) = (position.layout(), position.all_candidates().to_vec());
    let victims = combination.victims(position, &listing.cells);
    victims.iter().for_each(|victim| left[victim.cell.index()] -= DigitSet::of(victim.digit));
    listing.cells.iter().zip(&combination.kept).for_each(|(cell, &kept)| left[cell.index()] = kept);
    let changed = victims.iter().map(|victim| victim.cell).chain(listing.cells.iter().copied()).collect_vec();
    let in_cell = || {
        changed
            .iter()
            .find(|cell| left[cell.index()].is_empty())
            .map(|&cell| Conflict::Truth(Set::Cell(cell)))
    };
    let in_cage = || {
        let is_unfillable = |rival: &Listing| {
            let fits = |(cell, &digit): (&Cell, _)| left[cell.index()].contains(digit);
            rival.cells.len() <= LARGEST_RIVAL
                && !rival.iter().any(|filling| rival.cells.iter().zip(filling).all(fits))
        };
        let mut rivals = listings.meeting(position, &changed);
        rivals
            .find(|&(other, rival)| other != id && is_unfillable(rival))
            .map(|(other, _)| Conflict::Cage(other))
    };
    let in_house = || {
        let houses = changed.iter().flat_map(|&cell| layout.houses_of(cell)).sorted_unstable().dedup();
        houses.filter(|&&house| layout.is_full(house)).find_map(|&house| {
            let homeless = layout
                .house(house)
                .cells
                .iter()
                .fold(layout.board().digits(), |rest, cell| rest - left[cell.index()]);
            Some(Conflict::Truth(Set::House(house, homeless.first()?)))
        })
    };
    in_cell().or_else(in_cage).or_else(in_house)
}

/// The cage's combinations are listed, against all that they conflict with.
fn reasoning(
    position: &Position,
    id: ConstraintId,
    cells: &[Cell],
    dropped: &[(DigitSet, Conflict)],
) -> Reasoning {
    let group =
        |id: ConstraintId| Group { cells: position.constraint(id).cells.clone(), constraints: vec![id] };
    let (mut groups, mut truths, mut roles) =
        (vec![group(id)], Vec::new(), vec![("cage", Item::Constraint(id))]);
    for (digits, conflict) in dropped {
        let item = match conflict.clone() {
            Conflict::Truth(set) => {
                truths.push(set.clone());
                Item::Set(set)
            }
            Conflict::Cage(rival) => {
                groups.push(group(rival));
                Item::Constraint(rival)
            }
        };
        roles.extend([
            ("dropped", Item::Set(candidates_in(position, cells.iter().copied(), *digits))),
            ("conflict", item),
        ]);
    }
    // With its filled cells a combination reads as the whole cage. One whose digit may recur would merge two.
    for group in &mut groups {
        let open = group.cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
        let sees_open = |cell| open.iter().all(|&other| position.layout().sees(cell, other));
        group
            .cells
            .retain(|&cell| open.contains(&cell) || position.board().is_drawn(cell) && sees_open(cell));
    }
    let (groups, truths) = (groups.into_iter().unique().collect(), truths.into_iter().unique().collect());
    Reasoning::new(Proof::Listing { groups, truths }).with_roles(roles)
}

/// `15(2) at r1c1 = {69/78}, but {69} leaves r1c5 no digit`.
fn describe(step: &Step, position: &Position) -> Text {
    if !super::has_notation(step, position) {
        return no_notation(step, position);
    }
    let board = position.board();
    let id = *the(step.constraints("cage"));
    let shared = position.constraint(id).cells.iter().filter(|&&cell| board.shares_grid_table(cell));
    let filled: DigitSet = shared.filter_map(|&cell| position.digit(cell)).collect();
    let conflicts =
        step.reasoning.roles.iter().filter(|(role, _)| *role == "conflict").map(|(_, item)| match item {
            Item::Set(Set::House(house, digit)) => {
                text!("{} no {}", house, board.digit_name(*digit))
            }
            Item::Constraint(rival) => text!("{} no filling", rival),
            _ => text!("{} no digit", Text::cells(item.cells(position))),
        });
    let digits = |set| board.digits_name(filled | position.live(set).map(|member| member.digit).collect());
    // The constraints of one clue print alike, and make one clause.
    let printed = conflicts.map(|conflict| (conflict.render(position), conflict));
    let dropped = printed.zip(step.sets("dropped").map(digits)).collect_vec();
    let clauses = dropped.iter().map(|(conflict, _)| conflict).unique_by(|(printed, _)| printed).map(
        |(printed, conflict)| {
            let alike = dropped.iter().filter(|((other, _), _)| other == printed).map(|(_, digits)| digits);
            text!("{{{}}} leaves {}", alike.joined("/"), conflict)
        },
    );
    text!("{}, but {}", describe_fillings(position, id), clauses.listed("and"))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn fifteen(variant: &str) -> Case {
        Case::new(variant).with("[[cages]]\ncells = 'r1c12'\nsum = 15").marks("r1c12:6789")
    }

    #[test]
    fn a_combination_would_empty_a_cell() {
        fifteen("killer").marks("r1c5:69").shows(
            "cage-conflict",
            "15(2) at r1c1 = {69/78}, but {69} leaves r1c5 no digit => -69 r1c12, -78 r1c346789,r23c123",
        );
    }

    #[test]
    fn a_combination_would_leave_another_cage_no_filling() {
        let puzzle = fifteen("killer").with("[[cages]]\ncells = 'r1c89'\nsum = 14");
        let texts = puzzle.texts("cage-conflict");
        assert!(
            texts.iter().any(|text| text.contains("but {69} leaves 14(2) at r1c8 no filling")),
            "{texts:?}"
        );
    }

    #[test]
    fn a_combination_would_take_the_last_place_of_a_diagonal() {
        let texts = fifteen("diagonal").only("6d1", "r2c2 r3c3").texts("cage-conflict");
        assert!(texts[0].contains("but {69} leaves d1 no 6"), "{texts:?}");
    }

    #[test]
    fn a_product_conflicts_like_a_sum() {
        let puzzle = Case::new("kenken").with("size = 6\ncages = [{ cells = 'r1c12', product = 6 }]");
        puzzle.marks("r1c6:16").removes("cage-conflict", "-16 r1c12");
    }

    #[test]
    fn a_third_digit_in_the_cell_spoils_it() {
        fifteen("killer").marks("r1c5:169").finds_nothing("cage-conflict");
    }
}
