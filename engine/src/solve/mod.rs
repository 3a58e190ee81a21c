//! The solving loop. It alone runs the search, and tells rules only whether there is one solution.

mod blame;
mod conflict;
mod contradiction;
mod counter;
mod imbalance;
mod outline;
mod profile;
mod prune;
mod rating;
mod retake;
mod route;

use std::cell::LazyCell;

pub use contradiction::Contradiction;
pub use counter::{Ambiguity, SolutionCounter, Solutions};
use itertools::Itertools;
pub use outline::{Outline, Stage};
pub use profile::Profile;
pub use rating::Rating;

pub use crate::memory::Changes;
use crate::memory::Memory;
use crate::search::Budget;
pub use crate::step::{Findings, Keep, Limits, Rule, RuleInfo, RuleRef, Tier};
pub use crate::view::View;
use crate::{Candidate, Interrupted, Position, Setup, Step, notation};

/// A hint looks for the next digit with rules up to this weight, and for this many steps.
const AIMING_WEIGHT: f64 = 4.2;
const AIMING_STEPS: usize = 60;

/// Steps from a position, and where they led.
#[derive(Clone, Debug)]
pub struct Path {
    /// The steps that advanced the puzzle before these began, if that was asked for.
    pub prelude: Option<Box<Path>>,
    /// Where they started.
    pub start: Position,
    /// The steps in order.
    pub steps: Vec<Step>,
    /// Whether the steps were all found at the start, instead of one after another.
    pub side_by_side: bool,
    /// Where they stopped.
    pub end: Position,
    /// Why they stopped.
    pub ending: Ending,
    /// Whether they began before the count of solutions had ended, and so without the rules that need it.
    pub is_uncounted: bool,
}

/// Why a path stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It got what was asked: a full grid, or a hint.
    Done,
    /// No rule applies.
    Stuck,
    /// No digit follows from what the fog has left in view, so a player would have to guess.
    Fogged,
    /// No rule applies, and there are several solutions.
    Multiple(Ambiguity),
    /// There is no solution.
    Contradiction(Contradiction),
    /// The caller stopped the work.
    Interrupted,
}

/// How much a hint gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Up to the first step that changes the grid. Steps that only prove a fact may come before it.
    NextStep,
    /// Up to the first step that places a digit.
    NextPlacement,
    /// Every conclusion that the rules reach in the position. The steps are not applied.
    Everything,
}

impl Path {
    fn at(start: Position) -> Self {
        Self {
            prelude: None,
            end: start.clone(),
            start,
            steps: Vec::new(),
            side_by_side: false,
            ending: Ending::Stuck,
            is_uncounted: false,
        }
    }

    /// Whether there may be any number of solutions. Steps that fill the grid prove that there is one.
    pub fn is_uniqueness_open(&self) -> bool {
        self.is_uncounted && !self.end.is_filled() && matches!(self.ending, Ending::Done | Ending::Stuck)
    }

    /// The contradiction that the steps have brought into plain sight, if any.
    fn contradiction(&self) -> Option<Contradiction> {
        Contradiction::visible_in(&self.end).map(|found| Contradiction {
            reason: crate::text!("after {}, {}", notation::counted(self.steps.len(), "step"), found.reason),
            ..found
        })
    }

    /// Makes something of each step and the position in which it was found, as the steps are asked for.
    pub fn replay<T>(&self, mut visit: impl FnMut(&Step, &Position) -> T) -> impl Iterator<Item = T> {
        self.steps.iter().scan(self.start.clone(), move |position, step| {
            let made = visit(step, position);
            if !self.side_by_side {
                step.outcome.apply(position);
            }
            Some(made)
        })
    }
}

/// A puzzle, and the rules to exhaust on it before the work proper begins.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The puzzle.
    pub setup: &'a Setup,
    /// Steps that have been taken on it already, one after another.
    pub taken: &'a [Step],
    /// The rules.
    pub after: Option<&'a Profile>,
}

impl<'a> From<&'a Setup> for Start<'a> {
    fn from(setup: &'a Setup) -> Self {
        Self { setup, taken: &[], after: None }
    }
}

/// Explains puzzles with the rules of a profile.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    /// The rules.
    pub profile: &'a Profile,
    /// How to count solutions, and when to stop.
    pub counter: SolutionCounter<'a>,
    /// Is shown the path whenever it has come further.
    pub watcher: &'a dyn Fn(&Path),
}

impl<'a> Solver<'a> {
    /// A solver that nobody watches.
    pub fn new(profile: &'a Profile, counter: SolutionCounter<'a>) -> Self {
        Self { profile, counter, watcher: &|_| {} }
    }

    /// Takes steps until the grid is full or no rule applies. Assumptions need exactly one solution.
    pub fn solve<'s>(&self, start: impl Into<Start<'s>>) -> Path {
        self.run_soon(start.into(), |path, solutions| {
            self.exhaust(path, self.profile, |_| false)?;
            Ok(match solutions {
                Solutions::Several(ambiguity) => Ending::Multiple(ambiguity),
                _ if path.end.is_filled() => Ending::Done,
                _ => self.standstill(&path.end)?,
            })
        })
    }

    /// The same with only the steps that some digit needs, each when it is needed, if the grid is filled.
    pub fn solve_briefly<'s>(&self, start: impl Into<Start<'s>>) -> Path {
        let mut path = self.solve(start);
        if path.ending == Ending::Done && path.prune(self.profile, self.counter.interrupt).is_err() {
            path.ending = Ending::Interrupted;
        }
        path
    }

    /// Puts a question to the position, if it has a solution. The answer is steps that all start there,
    /// and the path is stuck if there are none.
    pub fn ask<'s>(
        &self,
        start: impl Into<Start<'s>>,
        question: impl FnOnce(&View) -> Result<Vec<Step>, Interrupted>,
    ) -> Path {
        self.run(start.into(), SolutionCounter::BUDGET, |path, _| {
            let view = View::new(&path.start, self.counter.interrupt);
            let unfolded = |step: Step| step.unfolded(view.position, view.interrupt);
            path.steps = question(&view)?.into_iter().map(unfolded).collect::<Result<_, _>>()?;
            path.side_by_side = true;
            Ok(if path.steps.is_empty() { Ending::Stuck } else { Ending::Done })
        })
    }

    /// The next steps, in a position with any number of solutions. A full grid needs none.
    pub fn hint<'s>(&self, start: impl Into<Start<'s>>, extent: Extent) -> Path {
        let path = match extent {
            Extent::Everything => self.ask(start, |view| self.profile.find(view, Keep::All)),
            Extent::NextPlacement => {
                self.run_soon(start.into(), |path, _| self.next_digit(path, self.profile, usize::MAX))
            }
            Extent::NextStep => self.run_soon(start.into(), |path, _| self.next_change(path)),
        };
        if path.ending == Ending::Stuck && path.end.is_filled() {
            Path { ending: Ending::Done, ..path }
        } else {
            path
        }
    }

    /// Where the rules end in a position that is known to have a solution. It counts none, so no uniqueness rule runs.
    pub fn reach(&self, position: Position) -> Result<Position, Interrupted> {
        let mut path = Path::at(position);
        self.advance(&mut path, self.profile, |_| false).map(|_| path.end)
    }

    /// The steps that it takes to place `goal` or to remove it. Where the rules do neither, there are none.
    pub fn route<'s>(&self, start: impl Into<Start<'s>>, goal: Candidate) -> Path {
        let is_decided = |position: &Position| !position.is_open(goal.cell) || !position.has(goal);
        self.run_soon(start.into(), |path, _| {
            if is_decided(&path.end) || self.exhaust(path, self.profile, |path| is_decided(&path.end))? {
                return path
                    .cut_to_route(&is_decided, self.profile, self.counter.interrupt)
                    .map(|()| Ending::Done);
            }
            (path.steps, path.end) = (Vec::new(), path.start.clone());
            Ok(Ending::Stuck)
        })
    }

    /// The steps that the next digit needs, if it comes within the `most` steps.
    fn next_digit(&self, path: &mut Path, profile: &Profile, most: usize) -> Result<Ending, Interrupted> {
        let has_digit = |path: &Path| path.steps.last().is_some_and(|step| !step.outcome.place.is_empty());
        self.advance(path, profile, |path| has_digit(path) || path.steps.len() == most)?;
        if !has_digit(path) {
            return if most == usize::MAX { self.standstill(&path.end) } else { Ok(Ending::Stuck) };
        }
        path.prune(profile, self.counter.interrupt).map(|()| Ending::Done)
    }

    /// Steps up to the first that changes the grid. Among many clues, that is one which a digit nearby needs.
    fn next_change(&self, path: &mut Path) -> Result<Ending, Interrupted> {
        let mut aimed = path.clone();
        let near = self.profile.up_to(AIMING_WEIGHT);
        if self.profile.reader.of(&path.end).ranks
            && self.next_digit(&mut aimed, &near, AIMING_STEPS)? == Ending::Done
        {
            path.steps =
                aimed.steps.into_iter().take_while_inclusive(|step| !step.outcome.changes_grid()).collect();
            path.steps.iter().for_each(|step| step.outcome.apply(&mut path.end));
            return Ok(Ending::Done);
        }
        let has_change = |path: &Path| path.steps.last().is_some_and(|step| step.outcome.changes_grid());
        if self.advance(path, self.profile, has_change)? {
            Ok(Ending::Done)
        } else {
            self.standstill(&path.end)
        }
    }

    /// Why the steps end in a position that is not filled.
    fn standstill(&self, position: &Position) -> Result<Ending, Interrupted> {
        let must_guess = position.is_fogged() && !self.counter.forces_a_digit(position)?;
        Ok(if must_guess { Ending::Fogged } else { Ending::Stuck })
    }

    /// Like [`Solver::run`], but waits for a slow count only if no rules are left but those that search.
    fn run_soon(
        &self,
        start: Start,
        proceed: impl Fn(&mut Path, Solutions) -> Result<Ending, Interrupted>,
    ) -> Path {
        let path = self.run(start, SolutionCounter::BUDGET, &proceed);
        let has_searches = || self.profile.without_searches().entries().len() < self.profile.entries().len();
        match path.is_uniqueness_open() && path.ending == Ending::Stuck && has_searches() {
            true => self.run(start, Budget::UNLIMITED, proceed),
            false => path,
        }
    }

    /// Counts the solutions, then lets `proceed` take steps. With none, it looks for the reason instead.
    fn run(
        &self,
        start: Start,
        budget: Budget,
        proceed: impl FnOnce(&mut Path, Solutions) -> Result<Ending, Interrupted>,
    ) -> Path {
        let mut path = Path::at(start.setup.position());
        let ending = self.counter.classify(start.setup, budget).and_then(|(position, solutions)| {
            path = Path { is_uncounted: solutions == Solutions::Open, ..Path::at(position) };
            match (solutions, start.after) {
                (Solutions::None(Some(contradiction)), _) => Ok(Ending::Contradiction(contradiction)),
                (Solutions::None(None), _) => self.refute(start.setup, &mut path),
                (solutions, None) if start.taken.is_empty() => proceed(&mut path, solutions),
                (solutions, after) => {
                    start.taken.iter().for_each(|step| step.outcome.apply(&mut path.end));
                    path.steps = start.taken.to_vec();
                    after.map_or(Ok(false), |after| self.exhaust(&mut path, after, |_| false))?;
                    let next = Path { is_uncounted: path.is_uncounted, ..Path::at(path.end.clone()) };
                    path.prelude = Some(Box::new(std::mem::replace(&mut path, next)));
                    proceed(&mut path, solutions)
                }
            }
        });
        let contradiction = path.is_uncounted.then(|| path.contradiction()).flatten();
        Path {
            ending: contradiction.map(Ending::Contradiction).or(ending.ok()).unwrap_or(Ending::Interrupted),
            ..path
        }
    }

    /// Like [`Solver::advance`], but takes no assumptions if there are several solutions.
    fn exhaust(
        &self,
        path: &mut Path,
        profile: &Profile,
        is_enough: impl Fn(&Path) -> bool,
    ) -> Result<bool, Interrupted> {
        let profile = if path.end.has_one_solution() || path.end.is_fogged() || path.is_uncounted {
            profile
        } else {
            &profile.without(Tier::Assumption)
        };
        self.advance(path, profile, is_enough)
    }

    /// Names the clues that clash, or else follows patterns until the contradiction shows.
    fn refute(&self, setup: &Setup, path: &mut Path) -> Result<Ending, Interrupted> {
        if let Some(conflict) = self.conflict(setup)? {
            return Ok(Ending::Contradiction(conflict));
        }
        let patterns = self.profile.without(Tier::Assumption);
        self.advance(path, &patterns, |path| Contradiction::visible_in(&path.end).is_some())?;
        Ok(Ending::Contradiction(path.contradiction().unwrap_or_else(Contradiction::without_reason)))
    }

    /// Takes steps until the path `is_enough`. False if they run out first.
    fn advance(
        &self,
        path: &mut Path,
        profile: &Profile,
        is_enough: impl Fn(&Path) -> bool,
    ) -> Result<bool, Interrupted> {
        let mut memory = Memory::default();
        let profile = if path.is_uncounted { &profile.without_searches() } else { profile };
        let in_fog = LazyCell::new(|| profile.without_searches());
        while !(path.end.is_filled() || path.is_uncounted && path.contradiction().is_some()) {
            let view = View::following(&mut memory, &path.end, self.counter.interrupt);
            let mut step =
                if path.end.is_fogged() { LazyCell::force(&in_fog) } else { profile }.next_step(&view)?;
            // What is lit may leave so much open that a search would be long, and find nothing.
            if step.is_none() && path.end.is_fogged() && self.counter.forces_a_digit(&path.end)? {
                step = profile.next_step(&View::new(&path.end, self.counter.interrupt))?;
            }
            let Some(step) = step else { break };
            step.outcome.apply(&mut path.end);
            path.steps.push(step);
            (self.watcher)(path);
            if is_enough(path) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
