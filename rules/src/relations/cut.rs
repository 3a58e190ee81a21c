//! Cuts. The members of a connection form one region, so no wall of other cells parts two of them. A
//! cell that is walled off from a sure member is therefore none, and a cell that would complete a wall
//! between two sure members is one.

use coverset_engine::layout::{Condition, Connection, Constraint};
use coverset_engine::{ConstraintId, fillings};

use super::FAMILY;
use crate::clues::words::members;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "cut",
        "Cut",
        2.0,
        "Cells that must be connected cannot be walled off from each other.",
    ),
    find,
    describe,
};

/// A connection in a position. Cells are known by their places in it.
struct Map<'a> {
    id: ConstraintId,
    cells: &'a [Cell],
    connection: &'a Connection,
    digits: Vec<DigitSet>,
}

fn find(view: &View, findings: &mut Findings) -> Search {
    for (id, constraint) in view.position.constraints() {
        let Constraint { cells, condition: Condition::Connected(connection), .. } = constraint else {
            continue;
        };
        view.interrupt.check()?;
        let map = Map { id, cells, connection, digits: fillings::digits_of(view.position, constraint) };
        let kept = connection.support(&map.digits);
        if kept.contains(&DigitSet::EMPTY) {
            continue;
        }
        for place in (0..cells.len()).filter(|&place| kept[place] != map.digits[place]) {
            if connection.admits(kept[place]) {
                map.offer_gap(place, findings)
            } else {
                map.offer_pocket(place, findings)
            }
        }
    }
    Ok(())
}

impl Map<'_> {
    /// The cells that a path of possible members reaches from `start`, without the cell at `gap`.
    fn region(&self, start: usize, gap: Option<usize>) -> Vec<usize> {
        let (mut region, mut frontier) = (Vec::new(), vec![start]);
        while let Some(place) = frontier.pop() {
            if self.connection.admits(self.digits[place]) && Some(place) != gap && !region.contains(&place) {
                region.push(place);
                frontier.extend(self.connection.neighbours(place));
            }
        }
        region
    }

    fn wall_round(&self, region: &[usize]) -> Vec<Cell> {
        let beside = region.iter().flat_map(|&place| self.connection.neighbours(place));
        beside
            .filter(|place| !region.contains(place))
            .map(|&place| self.cells[place])
            .sorted()
            .dedup()
            .collect()
    }

    fn candidates(&self, place: usize, digits: DigitSet) -> impl Iterator<Item = Candidate> {
        (self.digits[place] & digits).iter().map(move |digit| self.cells[place].with(digit))
    }

    fn reasoning(
        &self,
        role: &'static str,
        inside: impl Iterator<Item = usize>,
        wall: Vec<Cell>,
    ) -> Reasoning {
        Reasoning::new(Proof::Cut { constraint: self.id, wall: wall.clone() })
            .role("connection", Item::Constraint(self.id))
            .role(role, Item::Cells(inside.map(|place| self.cells[place]).sorted().collect()))
            .role("wall", Item::Cells(wall))
    }

    /// The region round `place` has no sure member, so it has none at all.
    fn offer_pocket(&self, place: usize, findings: &mut Findings) {
        let pocket = self.region(place, None);
        if pocket.iter().any(|&other| other < place) {
            return;
        }
        let wall = self.wall_round(&pocket);
        let removed = pocket.iter().flat_map(|&place| self.candidates(place, self.connection.digits));
        findings.offer(wall.len(), Outcome::eliminating(removed), |_| {
            self.reasoning("pocket", pocket.iter().copied(), wall.clone())
        });
    }

    /// The cell at `gap` is the only way out for some sure members. The smallest such side is shown.
    fn offer_gap(&self, gap: usize, findings: &mut Findings) {
        let is_sure = |place: &usize| self.connection.claims(self.digits[*place]);
        let sides = self.connection.neighbours(gap).iter().map(|&start| self.region(start, Some(gap)));
        let Some(side) = sides.filter(|side| side.iter().any(is_sure)).min_by_key(Vec::len) else { return };
        let wall = self.wall_round(&side);
        let removed = self.candidates(gap, self.digits[gap] - self.connection.digits);
        findings.offer(wall.len(), Outcome::eliminating(removed), |_| {
            self.reasoning("members", side.iter().copied().filter(is_sure), wall.clone())
        });
    }
}

fn describe(step: &Step, position: &Position) -> Text {
    let (board, constraint) = (position.board(), position.constraint(*the(step.constraints("connection"))));
    let Condition::Connected(connection) = &constraint.condition else {
        unreachable!("the finder cites a connection")
    };
    let name = |cells: &[Cell]| Text::cells(cells.iter().filter_map(|&cell| board.ground(cell)));
    let (members, gap) = (members(board, connection), step.outcome.eliminate[0].cell);
    let wall = the(step.cells("wall")).iter().copied().filter(|&cell| cell != gap).collect_vec();
    let by = if wall.is_empty() { Text::default() } else { text!(" by {}", name(&wall)) };
    match step.cells("pocket").next() {
        Some(pocket) => {
            let verb = if pocket.len() == 1 { "is" } else { "are" };
            text!("{} {} cut off from {}{}", name(pocket), verb, members, by)
        }
        None => {
            let inside = name(the(step.cells("members")));
            text!(
                "{} in {} are hemmed in{}, and reach the others only through {}",
                members,
                inside,
                by,
                name(&[gap])
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn shaded(givens: &str) -> Case {
        let layer = "size = 4\nlayers.shade = { values = ['white', 'black'], connected = ['black'] }";
        Case::new("classic").with(&format!("{layer}\ngivens = '{givens}'"))
    }

    #[test]
    fn a_pocket_with_no_member_stays_empty() {
        let case = shaded("r1c2.shade=white r2c1.shade=white r3c3.shade=black");
        assert_eq!(case.texts("cut"), ["r1c1 is cut off from the black cells by r1c2,r2c1 => r1c1 is white"]);
    }

    #[test]
    fn the_only_way_out_is_taken() {
        let case = shaded("r1c1.shade=black r1c2.shade=white r4c4.shade=black");
        assert_eq!(case.concludes("cut"), "r2c1 is black");
    }

    #[test]
    fn digits_can_be_connected_too() {
        let case = Case::new("blank").with("size = 4\nconnected = ['1/2']").givens("r1c1=1 r1c2=3 r4c4=1");
        assert_eq!(case.concludes("cut"), "-34 r2c1");
    }

    #[test]
    fn a_lone_member_needs_no_way_out_and_a_pocket_may_hold_them_all() {
        shaded("r1c1.shade=black r1c2.shade=white").finds_nothing("cut");
        shaded("r1c2.shade=white r2c1.shade=white").finds_nothing("cut");
    }
}
