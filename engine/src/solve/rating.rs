//! Rating: the hardest step on the easiest path.

use super::{Ending, Findings, Path, Solutions, Solver, Start, View};
use crate::memory::Memory;
use crate::search::Budget;
use crate::step::Batch;
use crate::{Interrupted, Position, Setup, Step};

/// How hard a puzzle is, as far as the rules took it.
#[derive(Clone, Debug)]
pub struct Rating {
    /// The weight of the hardest step with its bonus, or 0 with no step. It is the puzzle's rating only
    /// if the path is [`Ending::Done`].
    pub value: f64,
    /// What all the rounds of steps cost together.
    pub effort: f64,
    /// That step, and the position in which it was found.
    pub hardest: Option<(Step, Position)>,
    /// Where the path began and ended. It lists no steps.
    pub path: Path,
}

impl Solver<'_> {
    /// Rates a puzzle that has exactly one solution.
    pub fn rate<'s>(&self, start: impl Into<Start<'s>>) -> Rating {
        let (mut value, mut hardest, mut effort) = (0.0, None, 0.0);
        let path = self.run(start.into(), Budget::UNLIMITED, |path, solutions| {
            if let Solutions::Several(ambiguity) = solutions {
                return Ok(Ending::Multiple(ambiguity));
            }
            path.end.clear_fog();
            let mut memory = Memory::default();
            while !path.end.is_filled() {
                let view = View::following(&mut memory, &path.end, self.counter.interrupt);
                let reached = if hardest.is_some() { value } else { f64::NEG_INFINITY };
                let Some(mut batch) = self.easiest(&view, reached)? else { return Ok(Ending::Stuck) };
                if let Some((rating, _, step)) = batch.harder.take() {
                    (value, hardest) = (rating, Some((step, path.end.clone())));
                }
                effort += batch.effort();
                batch.apply(&mut path.end);
                (self.watcher)(path);
            }
            Ok(Ending::Done)
        });
        Rating { value, effort, hardest, path }
    }

    /// The rating of the easiest step in a position, if there is one.
    pub fn rate_position(&self, position: &Position) -> Result<Option<f64>, Interrupted> {
        let batch = self.easiest(&View::new(position, self.counter.interrupt), f64::NEG_INFINITY)?;
        Ok(batch.and_then(|batch| batch.harder).map(|(rating, ..)| rating))
    }

    /// The batch of the first rules that have a step, given the rating `reached` so far.
    fn easiest(&self, view: &View, reached: f64) -> Result<Option<Batch>, Interrupted> {
        let Some((first, _)) = self.profile.entries().first() else { return Ok(None) };
        let findings = self.profile.consult(view, Findings::for_rating(first.clone(), reached))?;
        Ok(findings.into_batch().filter(|batch| !batch.is_empty()))
    }

    /// The hardest step of a rating as a path that can be checked alone. A rating keeps no proofs of the
    /// facts that the step may cite, so `at`, its position without them, has them proved again first.
    pub fn restate(&self, at: &Setup, hardest: &Step, position: &Position) -> Path {
        let weight = self.profile.weight_of(&*hardest.rule);
        self.run(at.into(), Budget::UNLIMITED, |path, _| {
            if position.facts().is_empty() {
                hardest.outcome.apply(&mut path.end);
                path.steps.push(hardest.clone().unfolded(position, self.counter.interrupt)?);
                return Ok(Ending::Done);
            }
            let is_as_hard = |path: &Path| {
                path.steps.last().is_some_and(|step| self.profile.weight_of(&*step.rule) >= weight)
            };
            self.advance(path, self.profile, is_as_hard)?;
            let last = path.steps.pop();
            let mut before = path.start.clone();
            path.steps.iter().for_each(|step| step.outcome.apply(&mut before));
            let next = Path {
                steps: Vec::from_iter(last),
                end: std::mem::replace(&mut path.end, before.clone()),
                ..Path::at(before)
            };
            let prelude = std::mem::replace(path, next);
            path.prelude = Some(Box::new(prelude));
            Ok(Ending::Done)
        })
    }
}
