//! The enumeration leaf: no choice of candidates satisfies the cited truths and constraints. A step cites one
//! premise here, and only a sketch more.

use super::world::World;
use super::{Checker, Verdict};
use crate::{DigitSet, Premises, Set};

impl Checker<'_> {
    /// Tries every way for the premises to hold. `refute_survivor` must refute each that is found.
    pub(super) fn enumerate(
        &self,
        world: World,
        premises: &Premises,
        refute_survivor: impl Fn(&World) -> Verdict,
    ) -> Verdict {
        world.require_truths(&premises.truths)?;
        let constraints = premises.constraints.iter().map(|&id| world.position.constraint(id));
        let cells: Vec<Set> =
            constraints.flat_map(|constraint| &constraint.cells).map(|&cell| Set::Cell(cell)).collect();
        let mut pending = vec![world];
        while let Some(mut world) = pending.pop() {
            self.spend(world.digits.len())?;
            if !self.settle(&mut world, premises)? {
                continue;
            }
            let is_open =
                |set: &&Set| world.live(set).all(|candidate| world.chosen(candidate.cell).is_none());
            let open = premises.truths.iter().chain(&cells).filter(is_open);
            match open.min_by_key(|set| world.live(set).count()) {
                Some(narrowest) => {
                    pending.extend(world.live(narrowest).filter_map(|candidate| world.supposing(candidate)))
                }
                None => refute_survivor(&world)?,
            }
        }
        Ok(())
    }

    /// Draws all that the premises force, one at a time. False means that they cannot hold.
    pub(super) fn settle(&self, world: &mut World, premises: &Premises) -> Verdict<bool> {
        let mut last_seen = vec![Vec::new(); premises.constraints.len()];
        loop {
            self.spend(premises.truths.len() + premises.constraints.len())?;
            let mut changed = false;
            for truth in &premises.truths {
                let live = {
                    let mut live = world.live(truth);
                    (live.next(), live.next())
                };
                match live {
                    (None, _) => return Ok(false),
                    (Some(only), None) if world.chosen(only.cell).is_none() => {
                        world.choose(only);
                        changed = true;
                    }
                    _ => {}
                }
            }
            for (&id, seen) in premises.constraints.iter().zip(&mut last_seen) {
                let constraint = world.position.constraint(id);
                let digits: Vec<DigitSet> =
                    constraint.cells.iter().map(|cell| world.digits[cell.index()]).collect();
                if digits == *seen {
                    continue;
                }
                *seen = self.support(world.sight(), constraint, &digits, |_| false)?;
                if seen.contains(&DigitSet::EMPTY) {
                    return Ok(false);
                }
                changed |= digits != *seen;
                constraint
                    .cells
                    .iter()
                    .zip(&*seen)
                    .for_each(|(cell, &kept)| world.digits[cell.index()] = kept);
            }
            if !changed {
                return Ok(true);
            }
        }
    }
}
