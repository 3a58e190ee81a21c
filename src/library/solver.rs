//! The choice of rules, and cancelling.

use std::sync::Arc;

use super::answers::{Count, Solve};
use super::logic::Logic;
use super::puzzle::Puzzle;
use crate::api::own_rule::Rule;
use crate::api::{self, Answer, Control, Error, Hinted, Question, Rated, Rules, Session, Status};

/// Works on puzzles with rules of your choice, until you stop it. Threads may share one.
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// use coverset::{Puzzle, Solver, Status};
///
/// let puzzle = Puzzle::parse("12.4 ...2 .... 43.1")?;
/// let cancel = Arc::new(AtomicBool::new(false));
/// let flag = Arc::clone(&cancel);
/// let solver = Solver::new().rules("singles,subsets")?.stop_when(move || flag.load(Ordering::Relaxed));
/// assert_eq!(solver.solve(&puzzle).status, Status::Solved);
///
/// cancel.store(true, Ordering::Relaxed);
/// assert_eq!(solver.solve(&puzzle).status, Status::Stopped);
/// # Ok::<(), coverset::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    rules: Rules,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Solver {
    /// It explains with the `default` profile, rates with `explainer`, and runs to the end.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses a built-in profile such as `basic`, or rules and families with commas between them.
    pub fn rules(self, rules: &str) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.replaced_by(Rules::named(rules)?), ..self })
    }

    /// Uses the profile in this TOML text.
    pub fn profile(self, toml: &str) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.replaced_by(Rules::parse(toml, "<text>")?), ..self })
    }

    /// Adds a technique of your own, before the first rule that weighs more.
    #[must_use]
    pub fn rule(self, rule: impl Rule + 'static) -> Self {
        Self { rules: self.rules.with(rule), ..self }
    }

    /// Gives up as soon as `stop` returns true. It is asked many times a millisecond, so keep it cheap.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Arc::new(stop)), ..self }
    }

    /// Counts the solutions up to `limit`. It fails only if it is stopped.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, Error> {
        let question = api::Count { limit, ..api::Count::default() };
        let counted = self.controlled(|control| question.count(&puzzle.0, control, false));
        let answer = counted.map_err(|stop| Error::new("stopped", stop.to_string()))?;
        Ok(Count { solutions: answer.solutions.unwrap_or(0), answer })
    }

    /// Explains a puzzle. If it is stopped, it keeps the steps so far.
    pub fn solve(&self, puzzle: &Puzzle) -> Solve {
        let answer = self
            .ask(&puzzle.0, &api::Solve { rules: self.rules.clone(), ..api::Solve::default() })
            .expect("it takes any puzzle");
        Solve { steps: answer.steps.clone(), answer }
    }

    /// The next step, unless the grid is full or no rule applies. It also works where there are several
    /// solutions. With none, the error names the wrong digit if there is one.
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Option<Answer<Hinted>>, Error> {
        let answer = self.ask(&puzzle.0, &api::Hint { rules: self.rules.clone(), ..api::Hint::default() })?;
        Ok(Some(unless_failed(answer)?).filter(|hint| hint.is_success() && !hint.steps.is_empty()))
    }

    /// Rates a puzzle by the weights of the rules.
    pub fn rate(&self, puzzle: &Puzzle) -> Answer<Rated> {
        self.ask(&puzzle.0, &api::Rate { rules: self.rules.clone(), ..api::Rate::default() })
            .expect("it takes any puzzle")
    }

    /// The workbench for base and cover sets, which stops when this solver does.
    pub fn logic<'a>(&self, puzzle: &'a Puzzle) -> Logic<'a> {
        Logic::new(puzzle, self.clone())
    }

    pub(super) fn ask<Q: Question>(&self, session: &Session, question: &Q) -> Result<Answer<Q::Body>, Error> {
        self.controlled(|control| session.ask_with(question, control))
    }

    fn controlled<T>(&self, work: impl FnOnce(&Control) -> T) -> T {
        work(&Control::new().stop_when(&|| self.stop.as_ref().is_some_and(|stop| stop())))
    }
}

/// Makes an error of a contradiction, a rejected step and work that was stopped.
pub(super) fn unless_failed<T>(answer: Answer<T>) -> Result<Answer<T>, Error> {
    let code = match answer.status {
        Status::Contradiction => "contradiction",
        Status::Error => "unproved",
        Status::Stopped => "stopped",
        _ => return Ok(answer),
    };
    Err(Error::new(code, answer.reason.unwrap_or_default()).naming(answer.cells))
}
