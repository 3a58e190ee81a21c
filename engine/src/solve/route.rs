//! The route to one conclusion: the steps of a path that it needs, and no others.
//!
//! Unlike [pruning](super::prune), this also drops digits. Each step is left out in turn, from the last to the first, and
//! stays out if all the later ones that are kept still pass the checker.

use itertools::Itertools;

use super::retake::{restated, single_at};
use super::{Path, Profile};
use crate::check::{Rejection, check};
use crate::{Fact, Interrupt, Interrupted, Position, Step};

/// A step, and the position in which it was found.
type Origin<'a> = (&'a Step, Position);

impl Path {
    /// Shortens a path that ends where it `has_arrived`. No step that remains can be left out.
    pub(super) fn cut_to_route(
        &mut self,
        has_arrived: &dyn Fn(&Position) -> bool,
        profile: &Profile,
        interrupt: Interrupt,
    ) -> Result<(), Interrupted> {
        let origins: Vec<Origin> =
            self.steps.iter().zip(self.replay(|_, position| position.clone())).collect();
        let mut kept: Vec<&Origin> = Vec::new();
        for origin @ (step, position) in origins.iter().rev() {
            // Derived houses are cited by their numbers, which would shift.
            let cites_later_house = |(later, _): &&Origin| {
                later.cited_houses().iter().any(|house| house.index() >= position.layout().house_count())
            };
            let is_needed = step.outcome.learn.iter().any(|fact| matches!(fact, Fact::House(_)))
                && kept.iter().any(cites_later_house)
                || !follow(position.clone(), &kept, profile, interrupt)?
                    .is_some_and(|(_, end)| has_arrived(&end));
            if is_needed {
                kept.insert(0, origin);
            }
        }
        if let Some(route) = follow(self.start.clone(), &kept, profile, interrupt)? {
            (self.steps, self.end) = route;
        }
        Ok(())
    }
}

/// The steps as they are from `position`, and their end, if each holds there and is no harder to read. A single is
/// found afresh, since its name depends on the digits around it.
fn follow(
    mut position: Position,
    origins: &[&Origin],
    profile: &Profile,
    interrupt: Interrupt,
) -> Result<Option<(Vec<Step>, Position)>, Interrupted> {
    let mut steps = Vec::new();
    for (old, origin) in origins {
        let step = match old.outcome.place.iter().exactly_one() {
            Ok(&digit) if old.is_single() => single_at(digit, &position, profile, interrupt)?,
            _ => restated(old, origin, &position),
        };
        let Some(step) = step else { return Ok(None) };
        match check(&position, &step.outcome, &step.reasoning.proof, interrupt) {
            Err(Rejection::Interrupted(interrupted)) => return Err(interrupted),
            Ok(()) if step.cases(&position) <= old.cases(origin) => step.outcome.apply(&mut position),
            _ => return Ok(None),
        }
        steps.push(step);
    }
    Ok(Some((steps, position)))
}
