//! Dropping the steps that nothing later needs.

use super::Path;
use crate::check::{Rejection, check};
use crate::propagate::cases;
use crate::{Fact, Interrupt, Interrupted, Position, Step};

impl Path {
    /// Drops each step, from the last back, without which every later step still passes the checker in
    /// no more cases. The last step stays, and so does each that places a digit.
    pub fn prune(&mut self, interrupt: Interrupt) -> Result<(), Interrupted> {
        let mut found: Vec<(Position, usize)> = self
            .replay(|step, position| {
                (position.clone(), cases(position, &step.outcome, &step.reasoning.proof))
            })
            .collect();
        for index in (0..self.steps.len().saturating_sub(1)).rev() {
            if may_go(&self.steps[index]) {
                let later = self.steps.iter().zip(found.iter().map(|(_, cases)| *cases)).skip(index + 1);
                if let Some(end) = follow(found[index].0.clone(), later, interrupt)? {
                    self.steps.remove(index);
                    found.remove(index);
                    self.end = end;
                }
            }
        }
        Ok(())
    }
}

/// Later proofs cite sums and houses by their number, so the steps that add one stay.
fn may_go(step: &Step) -> bool {
    let is_numbered = |fact: &Fact| matches!(fact, Fact::Sum(_) | Fact::House(_));
    step.outcome.place.is_empty() && !step.outcome.learn.iter().any(is_numbered)
}

/// Where the steps lead, if each holds within its number of cases.
fn follow<'a>(
    mut position: Position,
    steps: impl Iterator<Item = (&'a Step, usize)>,
    interrupt: Interrupt,
) -> Result<Option<Position>, Interrupted> {
    for (Step { outcome, reasoning, .. }, most_cases) in steps {
        match check(&position, outcome, &reasoning.proof, interrupt) {
            Ok(()) if cases(&position, outcome, &reasoning.proof) <= most_cases => {
                outcome.apply(&mut position)
            }
            Err(Rejection::Interrupted(interrupted)) => return Err(interrupted),
            _ => return Ok(None),
        }
    }
    Ok(Some(position))
}
