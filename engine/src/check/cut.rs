//! The cut leaf: cells that cannot be members of a connection wall one sure member off from another.

use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::model::{Condition, Connection, Constraint};
use crate::{Cell, ConstraintId, DigitSet};

pub(super) fn refutes(world: &World, id: ConstraintId, wall: &[Cell]) -> Verdict {
    let Constraint { cells, condition: Condition::Connected(connection), .. } = world.position.constraint(id)
    else {
        return Err(Rejection::NoContradiction);
    };
    let digits: Vec<DigitSet> = cells.iter().map(|cell| world.digits[cell.index()]).collect();
    let is_wall = |place: usize| wall.contains(&cells[place]);
    let is_solid = (0..cells.len()).all(|place| !is_wall(place) || !connection.admits(digits[place]));
    require(is_solid && is_cut(connection, &digits, is_wall), Rejection::NoContradiction)
}

/// Whether some sure member cannot be reached from the first without crossing the wall.
fn is_cut(connection: &Connection, digits: &[DigitSet], is_wall: impl Fn(usize) -> bool) -> bool {
    let mut members = (0..digits.len()).filter(|&place| connection.claims(digits[place]));
    let (mut reached, mut frontier) = (vec![false; digits.len()], Vec::from_iter(members.next()));
    while let Some(place) = frontier.pop() {
        if !is_wall(place) && !std::mem::replace(&mut reached[place], true) {
            frontier.extend(connection.neighbours(place));
        }
    }
    members.any(|place| !reached[place])
}

impl Checker<'_> {
    /// Per cell, its digits less the members' or the others', if holding one of those would make a cut.
    pub(super) fn uncut(&self, connection: &Connection, digits: &[DigitSet]) -> Verdict<Vec<DigitSet>> {
        let mut supposed = digits.to_vec();
        let kept = |place: usize| {
            let mut kept = DigitSet::EMPTY;
            for part in [digits[place] & connection.digits, digits[place] - connection.digits] {
                self.spend(digits.len() / 8)?;
                supposed[place] = part;
                if !part.is_empty() && !is_cut(connection, &supposed, |at| !connection.admits(supposed[at])) {
                    kept |= part;
                }
            }
            supposed[place] = digits[place];
            Ok(kept)
        };
        (0..digits.len()).map(kept).collect()
    }
}
