//! Working backwards from each digit: a path keeps only the steps that some digit needs, and takes each of them as
//! late as it can.

use itertools::Itertools;

use super::retake::{Mobility, named, retake};
use super::{Path, Profile};
use crate::check::{Rejection, check_briefly};
use crate::propagate::fewest_accepted;
use crate::{Candidate, Cell, ConstraintId, DigitSet, Fact, Interrupt, Interrupted, Position, Proof, Step};

/// A path that does not pass in its new order after this many attempts stays as it was found.
const MOST_ATTEMPTS: usize = 12;

/// A step as the solving loop found it.
pub(super) struct Found<'a> {
    pub step: &'a Step,
    pub position: Position,
    /// The candidates there if only the fixed steps had been taken.
    bare: Vec<DigitSet>,
    /// Whether it stays, and in its order among its like.
    is_fixed: bool,
    /// Once it is known to be needed: what it reads, and the earlier steps that it needs.
    pub need: Option<Need>,
}

pub(super) struct Need {
    pub cells: Vec<Cell>,
    /// The candidates that its words are about.
    pub named: Vec<Candidate>,
    pub mobility: Mobility,
    steps: Vec<usize>,
}

impl Path {
    /// Shortens a path whose last step is its goal. Every step still passes the checker, in no more cases.
    pub fn prune(&mut self, profile: &Profile, interrupt: Interrupt) -> Result<(), Interrupted> {
        if self.steps.iter().all(Step::is_single) {
            return Ok(());
        }
        let mut found = self.found();
        let fixed = found.iter().positions(|one| one.is_fixed).collect_vec();
        fixed.iter().try_for_each(|&index| require(&mut found, index, interrupt))?;
        // A step that fails in its new place is pinned. If that does not help, no step is widened.
        let mut widens = true;
        for _ in 0..MOST_ATTEMPTS {
            let mut order = Vec::new();
            fixed.iter().for_each(|&index| schedule(&found, index, &mut order));
            let ordered = order.iter().map(|&index| &found[index]).collect_vec();
            match retake(self.start.clone(), &ordered, profile, widens, interrupt)? {
                Ok(shorter) => {
                    (self.steps, self.end) = shorter;
                    break;
                }
                Err(place) if found[order[place]].pin() => {}
                Err(_) if widens => widens = false,
                Err(_) => break,
            }
        }
        Ok(())
    }

    fn found(&self) -> Vec<Found<'_>> {
        let (mut bare, positions) = (self.start.clone(), self.replay(|_, position| position.clone()));
        let found = |(index, (step, position)): (usize, (_, Position))| {
            let is_fixed = index + 1 == self.steps.len() || is_fixed(step, &position);
            let found = Found { step, position, bare: bare.all_candidates().to_vec(), is_fixed, need: None };
            if is_fixed {
                step.outcome.apply(&mut bare);
            }
            found
        };
        self.steps.iter().zip(positions).enumerate().map(found).collect()
    }
}

/// Steps that fill something are fixed. So are those with a house or a passing sum of their own, whose numbers and
/// names depend on their place.
fn is_fixed(step: &Step, position: &Position) -> bool {
    let (outcome, proof) = (&step.outcome, &step.reasoning.proof);
    let is_passing = |part: &Proof| match part {
        Proof::Lemma { fact: Fact::House(_), .. } => true,
        Proof::Lemma { fact: fact @ Fact::Sum(_), .. } => !outcome.learn.contains(fact),
        _ => false,
    };
    !outcome.place.is_empty()
        || outcome.eliminate.iter().any(|one| position.board().is_switch(one.cell))
        || outcome.learn.iter().any(|fact| matches!(fact, Fact::House(_)))
        || proof.parts().any(is_passing)
}

/// Marks a step as needed, and in turn the fewest further steps that its proof needs.
fn require(found: &mut [Found], index: usize, interrupt: Interrupt) -> Result<(), Interrupted> {
    let Found { step, position, bare, need: None, .. } = &found[index] else { return Ok(()) };
    let (outcome, proof, lean) =
        (&step.outcome, &step.reasoning.proof, position.with_candidates(bare.clone()));
    let swaps = proof.parts().any(|part| matches!(part, Proof::Swap { .. }))
        && !lean.layout().constraints().is_empty();
    let cells = if swaps { lean.open_cells().collect() } else { proof.cells(&lean, outcome) };
    let is_read = |one: &Candidate| lean.has(*one) && cells.binary_search(&one.cell).is_ok();
    let earlier = (0..index).filter(|&other| !found[other].is_fixed);
    let is_cited =
        |other: &usize| found[*other].step.outcome.learn.iter().any(|fact| cites(step, position, fact));
    let touching =
        earlier.filter(|other| is_cited(other) || found[*other].step.outcome.eliminate.iter().any(is_read));
    let (sure, optional): (Vec<_>, Vec<_>) =
        touching.partition(|other| found[*other].need.is_some() || is_cited(other));
    let cases = std::cell::LazyCell::new(|| step.cases(position));
    let further = fewest_accepted(optional, |some| {
        let mut position = lean.clone();
        sure.iter()
            .chain(some)
            .flat_map(|&other| &found[other].step.outcome.eliminate)
            .for_each(|&one| position.eliminate(one));
        check_briefly(&position, outcome, proof, interrupt)?;
        (step.cases(&position) <= *cases).then_some(()).ok_or(Rejection::MissingCase)
    })?;
    let steps = sure.into_iter().chain(further).sorted_unstable().collect_vec();
    let mobility = Mobility::of(step, position);
    found[index].need =
        Some(Need { cells, named: named(step, position, &mobility), mobility, steps: steps.clone() });
    steps.into_iter().try_for_each(|other| require(found, other, interrupt))
}

fn cites(step: &Step, position: &Position, fact: &Fact) -> bool {
    let is_it =
        |sum, id: &ConstraintId| *id < position.next_constraint_id() && position.constraint(*id) == sum;
    step.reasoning.proof.lines().any(|line| match fact {
        Fact::Truth(set) | Fact::Link(set) => line.sets().contains(&set),
        Fact::Sum(sum) => line.constraints().iter().any(|id| is_it(sum, id)),
        Fact::House(_) => false,
    })
}

/// Adds a needed step to `order`, after those that it needs and those that it would spoil.
fn schedule(found: &[Found], index: usize, order: &mut Vec<usize>) {
    let Some(need) = found[index].need.as_ref().filter(|_| !order.contains(&index)) else { return };
    for earlier in (0..index).filter(|&earlier| !found[earlier].is_fixed) {
        if need.steps.contains(&earlier)
            || !order.contains(&earlier) && found[earlier].is_spoiled_by(&found[index].step.outcome)
        {
            schedule(found, earlier, order);
        }
    }
    order.push(index);
}
