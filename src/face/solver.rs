//! The choice of rules, and cancelling.

use std::sync::Arc;

use coverset_engine::Interrupt;
use coverset_engine::search::{self, Simd};
use coverset_engine::solve::{self, Ending, Extent, Path, Profile, Surveyor};
use coverset_rules::profiles;
use coverset_variants::Diagnostic;

use super::answers::{Count, Hint, Rating, Solve, Status, Step};
use super::error::Error;
use super::logic::Logic;
use super::puzzle::Puzzle;
use super::rule::{self, Rule};
use crate::picture::{Painter, Scene, Words};
use crate::wording;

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
    profile: Option<Profile>,
    added: Vec<&'static dyn solve::Rule>,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Solver {
    /// It explains with the `default` profile, rates with `explainer`, and runs to the end.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses a built-in profile such as `basic`, or rules and families with commas between them.
    pub fn rules(self, rules: &str) -> Result<Self, Error> {
        let profile =
            profiles::of_name_or_rules(rules).map_err(|error| Error::new("unknown-rule", error.message))?;
        Ok(Self { profile: Some(profile), ..self })
    }

    /// Uses the profile in this TOML text.
    pub fn profile(self, toml: &str) -> Result<Self, Error> {
        Ok(Self { profile: Some(crate::profile::parse(toml, "<text>").map_err(Error)?), ..self })
    }

    /// Adds a technique of your own, before the first rule that weighs more. Like the built-in ones it
    /// lives as long as the process, so build the solver once and clone it.
    #[must_use]
    pub fn rule(mut self, rule: impl Rule + 'static) -> Self {
        self.added.push(rule::adopt(rule));
        self
    }

    /// Gives up as soon as `stop` returns true. It is asked many times a millisecond, so keep it cheap.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Arc::new(stop)), ..self }
    }

    /// Counts the solutions up to `limit`. It fails only if it is stopped.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, Error> {
        let (position, stop) = (puzzle.0.setup.position(), || self.is_stopped());
        let count = search::count(&position, limit.max(1), Simd::Auto, Interrupt(&stop))
            .map_err(|_| Error::stopped())?;
        let grid =
            count.samples.first().map(|digits| position.board().line(digits.iter().copied().map(Some)));
        Ok(Count { solutions: count.solutions, complete: count.complete, grid })
    }

    /// Explains a puzzle. If it is stopped, it keeps the steps so far.
    pub fn solve(&self, puzzle: &Puzzle) -> Solve {
        let path = self.run(profiles::default, |solver| solver.solve(&puzzle.0.setup));
        let (status, reason) = verdict(&path);
        Solve { status, reason, steps: path.replay(Step::new).collect(), grid: path.end.line() }
    }

    /// The next step, unless the grid is full or no rule applies. It also works where there are several
    /// solutions. With none, the error names the wrong digit if there is one.
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Option<Hint>, Error> {
        let path = self.run(profiles::default, |solver| solver.hint(&puzzle.0.setup, Extent::NextStep));
        match (&path.ending, verdict(&path)) {
            (Ending::Contradiction(found), (_, Some(reason))) => {
                let cells = found.cells.iter().map(|&cell| path.end.board().cell_name(cell)).collect();
                Err(Error(Diagnostic { cells, ..Diagnostic::new("contradiction", reason) }))
            }
            (_, (Status::Rejected, Some(reason))) => Err(Error::new("unproved", reason)),
            (Ending::Interrupted, _) => Err(Error::stopped()),
            (Ending::Done, _) => {
                let last = path.replay(|_, position| position.clone()).zip(&path.steps).last();
                Ok(last.map(|(position, step)| Hint {
                    steps: path.replay(Step::new).collect(),
                    texts: wording::hints(&path),
                    picture: Painter::new(&puzzle.0).svg(&Scene::of_step(step, &position), Words::All),
                }))
            }
            _ => Ok(None),
        }
    }

    /// Rates a puzzle by the weights of the rules.
    pub fn rate(&self, puzzle: &Puzzle) -> Rating {
        let rating = self.run(profiles::explainer, |solver| solver.rate(&puzzle.0.setup));
        let (status, _) = verdict(&rating.path);
        let rating = Some(rating).filter(|_| status == Status::Solved);
        let hardest = rating.as_ref().and_then(|rating| rating.hardest.as_ref());
        Rating {
            status,
            hardest: hardest.map(|(step, position)| Step::new(step, position)),
            value: rating.map(|rating| rating.value),
        }
    }

    /// The workbench for base and cover sets, which stops when this solver does.
    pub fn logic<'a>(&self, puzzle: &'a Puzzle) -> Logic<'a> {
        Logic::new(puzzle, Self { stop: self.stop.clone(), ..Self::default() })
    }

    fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    pub(super) fn run<T>(&self, usual: fn() -> Profile, work: impl FnOnce(solve::Solver) -> T) -> T {
        let mut entries = self.profile.clone().unwrap_or_else(usual).entries().to_vec();
        for &rule in &self.added {
            let weight = rule.info().weight;
            entries.insert(entries.iter().take_while(|(_, other)| *other <= weight).count(), (rule, weight));
        }
        let stop = || self.is_stopped();
        work(solve::Solver::new(
            &Profile::new(entries),
            Surveyor { simd: Simd::Auto, interrupt: Interrupt(&stop) },
        ))
    }
}

/// The status of the path that this thread has just taken, and what is wrong.
fn verdict(path: &Path) -> (Status, Option<String>) {
    match (rule::take_rejection(), &path.ending) {
        (Some(reason), _) => (Status::Rejected, Some(reason)),
        (_, Ending::Contradiction(found)) => (Status::Contradiction, Some(found.reason.clone())),
        (_, ending) => (Status::of(ending), None),
    }
}
