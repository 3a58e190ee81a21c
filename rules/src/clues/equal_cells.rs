//! Equal cells. Whichever digit a cell holds, every full house has it too. If all but one cell of some house see the
//! first cell, or lack its candidates, that one holds the same digit. So does a cell that a clue makes equal. The
//! digit can be followed on from there, and all these cells have the same candidates.

use coverset_engine::model::{Condition, Constraint, Relation};
use coverset_engine::propagate::fewest;
use coverset_engine::{ConstraintId, Digit, HouseId, Hypothesis, Inference};

use super::FAMILY;
use crate::technique::*;

/// A digit is followed through this many cells at most.
const MOST_LINKS: usize = 12;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "equal-cells",
        "Equal Cells",
        5.65,
        "Whichever digit a cell holds can be followed to another cell, which then has the same candidates.",
    ),
    find: |view, findings| find(view, findings, false),
    describe: no_notation,
};

pub(crate) static IN_RESERVE: Technique = Technique {
    info: FAMILY.rule(
        "equal-cells",
        "Equal Cells",
        7.04,
        "Two cells on clues hold the same digit, for harder rules to use.",
    ),
    find: |view, findings| find(view, findings, true),
    describe: no_notation,
};

/// Why a further cell holds the digit.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    House(HouseId),
    Equality(ConstraintId),
}

/// If it `only_learns`, it offers equal cells that have the same candidates already.
fn find(view: &View, findings: &mut Findings, only_learns: bool) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    // With houses alone, leftovers and chains say this.
    if layout.constraints().is_empty() {
        return Ok(());
    }
    let equalities =
        position.constraints().filter(|one| is_equality(position, one.1)).map(|one| Link::Equality(one.0));
    let all = equalities.chain(layout.full_houses().map(|one| Link::House(one.0))).collect_vec();
    let is_on_clue =
        |cell: &Cell| layout.constraints().iter().any(|one| !one.is_pair() && one.cells.contains(cell));
    for start in position
        .open_cells()
        .filter(|&cell| position.board().is_drawn(cell) && position.marks(cell).len() > 1)
    {
        view.interrupt.check()?;
        let way = follow(position, start, &all);
        for (index, &(link, end)) in way.iter().enumerate() {
            let differs = position.marks(end) != position.marks(start);
            if matches!(link, Link::Equality(_))
                || differs == only_learns
                || only_learns && ![start, end].iter().all(is_on_clue)
            {
                continue;
            }
            let links = way[..=index].iter().map(|one| one.0).collect();
            let links = fewest(links, |some| follow(position, start, some).iter().any(|one| one.1 == end));
            let way = follow(position, start, &links)
                .into_iter()
                .take_while_inclusive(|one| one.1 != end)
                .collect_vec();
            offer(position, findings, start, &way);
        }
    }
    Ok(())
}

fn is_equality(position: &Position, Constraint { cells, condition, .. }: &Constraint) -> bool {
    let board = position.board();
    let is_it = match condition {
        Condition::Pair(table) => {
            board.digits().iter().all(|digit| table.partners(0, digit) == DigitSet::of(digit))
        }
        Condition::Sum(sum) => {
            matches!(sum.weights[..], [a, b] if a == -b) && sum.total == 0 && sum.relation == Relation::Equal
        }
        _ => false,
    };
    cells.iter().all(|&cell| board.is_drawn(cell)) && is_it
}

/// The cells to which `links` carry the digit of `start`, up to the first that has other candidates.
fn follow(position: &Position, start: Cell, links: &[Link]) -> Vec<(Link, Cell)> {
    let (layout, digits, mut cells, mut way) =
        (position.layout(), position.marks(start), vec![start], Vec::new());
    while way.len() < MOST_LINKS && position.marks(cells[cells.len() - 1]) == digits {
        let next = |&link: &Link| {
            let only = match link {
                Link::Equality(id) => position
                    .constraint(id)
                    .cells
                    .iter()
                    .filter(|cell| !cells.contains(cell))
                    .exactly_one()
                    .ok(),
                Link::House(id) => {
                    let has_room = |&&cell: &&Cell| {
                        !(position.candidates(cell) & digits).is_empty()
                            && cells.iter().all(|&known| !layout.sees(known, cell))
                    };
                    layout.house(id).cells.iter().filter(has_room).exactly_one().ok()
                }
            };
            only.filter(|&&cell| position.is_open(cell) && !cells.contains(&cell)).map(|&cell| (link, cell))
        };
        let Some((link, cell)) = links.iter().find_map(next) else { break };
        cells.push(cell);
        way.push((link, cell));
    }
    way
}

fn offer(position: &Position, findings: &mut Findings, start: Cell, way: &[(Link, Cell)]) {
    let end = way[way.len() - 1].1;
    let ends = [start.min(end), start.max(end)];
    let fact = Fact::equality(notation::fresh_name(position, "s"), ends);
    let mut outcome = Outcome::narrowing(position, &ends, &[position.marks(start) & position.marks(end); 2]);
    if outcome.place.is_empty() {
        outcome.learn.push(fact.clone());
    }
    findings.offer(way.len(), outcome, |outcome| {
        let case = |digit: Digit| {
            let inference = |&(link, cell): &(Link, Cell)| match link {
                Link::House(id) => {
                    Inference::Single { truth: Set::House(id, digit), candidate: cell.with(digit) }
                }
                Link::Equality(constraint) => {
                    let removed =
                        position.marks(cell).without(digit).iter().map(|other| cell.with(other)).collect();
                    Inference::Narrowing { constraint, pairs: Vec::new(), removed }
                }
            };
            let hypothesis = Hypothesis { holds: vec![start.with(digit)], fails: vec![end.with(digit)] };
            (hypothesis, Proof::Evident.following(way.iter().map(inference).collect()))
        };
        let then = if outcome.changes_grid() {
            Proof::by_constraint(position.next_constraint_id())
        } else {
            Proof::Evident
        };
        let links = way.iter().map(|(link, _)| match *link {
            Link::House(id) => ("house", Item::House(id)),
            Link::Equality(id) => ("cage", Item::Constraint(id)),
        });
        Reasoning::new(then.given(fact, Proof::Each(position.marks(start).iter().map(case).collect())))
            .role("equal", Item::Cells([start].into_iter().chain(way.iter().map(|one| one.1)).collect()))
            .with_roles(links)
    });
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// The digit of r1c1 is in r2c4 too, so that box 3 has it in row 3.
    fn twins(variant: &str) -> Case {
        Case::new("palindrome")
            .extending(variant)
            .with("clues = [{ kind = 'palindrome', cells = 'r1c1 r2c3 r2c4' }]")
    }

    #[test]
    fn a_digit_is_followed_from_a_palindrome_into_a_box() {
        twins("classic").marks("r1c1:123 r2c4:123 r3c78:456789").removes("equal-cells", "-456789 r3c9");
    }

    #[test]
    fn a_diagonal_can_close_the_other_places() {
        let case = Case::new("palindrome")
            .extending("diagonal")
            .with("clues = [{ kind = 'palindrome', cells = 'r1c1 r3c3 r2c8' }]");
        case.marks("r1c1:123 r2c8:123 r4c5:456789 r5c46:456789").removes("equal-cells", "-456789 r6c5");
    }

    #[test]
    fn a_second_place_stops_it() {
        twins("classic").marks("r1c1:123 r2c4:123 r3c7:456789").finds_nothing("equal-cells");
        Case::example("classic").finds_nothing("equal-cells");
    }
}
