//! Inferences: each is tested against the one premise that it names, on what the earlier ones have left.

use super::world::World;
use super::{Checker, Rejection, Verdict};
use crate::model::Condition;
use crate::{Candidate, DigitSet, Inference, Line};

impl Checker<'_> {
    /// The world after `inferences`, unless they have already run into a contradiction.
    pub(super) fn infer<'w>(
        &self,
        mut world: World<'w>,
        inferences: &[Inference],
    ) -> Verdict<Option<World<'w>>> {
        for (number, inference) in (1..).zip(inferences) {
            self.work.set(0);
            self.as_cited(&world, Line::Inference(inference), |world| {
                match self.follows(world, inference)? {
                    true => Ok(()),
                    false => Err(Rejection::Unfounded(number, Box::new(inference.clone()))),
                }
            })?;
            match inference {
                Inference::Single { candidate, .. } if !world.has(*candidate) => return Ok(None),
                Inference::Single { candidate, .. } => world.choose(*candidate),
                Inference::Narrowing { removed, .. } => {
                    removed.iter().for_each(|&one| world.strike(one));
                    for &Candidate { cell, .. } in removed {
                        let last =
                            world.digits[cell.index()].single().filter(|_| world.chosen(cell).is_none());
                        last.into_iter().for_each(|digit| world.choose(cell.with(digit)));
                    }
                }
            }
        }
        Ok(Some(world))
    }

    fn follows(&self, world: &World, inference: &Inference) -> Verdict<bool> {
        match inference {
            Inference::Single { truth, candidate } => {
                world.require_truths([truth])?;
                Ok(world.live(truth).all(|member| member == *candidate))
            }
            Inference::Narrowing { constraint, pairs, removed } => {
                let constraint = world.position.constraint(*constraint);
                let are_gone = |kept: &[DigitSet]| {
                    let place = |one: &Candidate| constraint.cells.iter().position(|&cell| cell == one.cell);
                    removed.iter().all(|one| place(one).is_some_and(|place| !kept[place].contains(one.digit)))
                };
                let digits: Vec<DigitSet> =
                    constraint.cells.iter().map(|cell| world.digits[cell.index()]).collect();
                if let Condition::Regions(regions) = &constraint.condition {
                    return removed.iter().try_fold(true, |follows, one| {
                        let Some(place) = constraint.cells.iter().position(|&cell| cell == one.cell) else {
                            return Ok(false);
                        };
                        let mut supposed = digits.clone();
                        supposed[place] &= DigitSet::of(one.digit);
                        Ok(follows && self.has_no_regions(regions, &supposed)?)
                    });
                }
                let kept = self.support(world.sight_through(pairs), constraint, &digits, are_gone)?;
                Ok(are_gone(&kept))
            }
        }
    }
}
