//! What the drafts on one full grid share: that grid, random numbers, and the tests that they must pass.

use std::cell::RefCell;

use coverset_engine::search::{self, Budget, Count};
use coverset_engine::{Digit, Interrupt, Interrupted, Position, Setup};
use coverset_variants::{Inventions, NewClue, Puzzle};
use rand_chacha::ChaCha8Rng;

use super::kinds::places::{Mark, Place};
use super::kinds::{Judge, Setter};
use super::target::Grade;
use super::{Made, Plan, grid};

/// The work that one search may take: a second or two. After each overrun the next
/// gets a quarter, since the puzzle can no longer be shown to be minimal.
const FIRST_BUDGET: Budget = Budget(1 << 25);
/// The same where clues are laid. A person could not finish a draft that takes more.
const FIRST_BUDGET_WITH_KINDS: Budget = Budget(1 << 22);
const LEAST_BUDGET: Budget = Budget(1 << 17);

pub struct DraftContext<'a> {
    pub plan: &'a Plan,
    pub random: &'a mut ChaCha8Rng,
    pub interrupt: Interrupt<'a>,
    /// The variant with its regions, and those regions.
    pub base: Puzzle,
    regions: Vec<usize>,
    pub solution: Vec<Digit>,
    /// Other grids of the base that drafts have allowed. Trying them again is quicker than a search.
    pub rivals: Vec<Vec<Digit>>,
    /// Per drawn cell, what it counts for in sums.
    pub worths: Vec<i64>,
    judge: Option<Judge>,
    /// A kind for which this grid had no room.
    pub lacking: Option<&'a str>,
    budget: Budget,
    nearest: &'a Nearest<'a>,
}

impl<'a> DraftContext<'a> {
    pub fn new(
        plan: &'a Plan,
        grid::Filled { base, regions, solution }: grid::Filled,
        random: &'a mut ChaCha8Rng,
        nearest: &'a Nearest<'a>,
        interrupt: Interrupt<'a>,
    ) -> Self {
        Self {
            plan,
            random,
            interrupt,
            worths: base.worths(&solution),
            judge: None,
            lacking: None,
            base,
            regions,
            solution,
            rivals: Vec::new(),
            budget: if plan.openings.kinds.is_empty() { FIRST_BUDGET } else { FIRST_BUDGET_WITH_KINDS },
            nearest,
        }
    }

    pub fn count(&mut self, position: &Position, limit: u64) -> Result<Option<Count>, Interrupted> {
        let count = search::count_within(position, limit, &mut { self.budget }, self.interrupt)?;
        if count.is_none() {
            self.budget = Budget(self.budget.0 / 4).max(LEAST_BUDGET);
        }
        Ok(count)
    }

    /// Whether searches have less than the full budget, so that a minimal puzzle is not worth seeking.
    pub fn is_thrifty(&self) -> bool {
        self.budget < FIRST_BUDGET
    }

    pub fn grade(&self, setup: &Setup) -> Result<Grade, Interrupted> {
        self.plan.target.grade(setup, self.interrupt)
    }

    /// The clues that are `staying`, and as many more as there is room for. None if some kind has no clue.
    pub fn lay_clues(&mut self, staying: Vec<NewClue>) -> Result<Option<Vec<NewClue>>, Interrupted> {
        let (layout, openings) = (&self.base.setup.layout, &self.plan.openings);
        if openings.kinds.is_empty() {
            return Ok(Some(staying));
        }
        let mut own = Mark::all_of(layout);
        if !openings.operators.is_empty() {
            own.push(Mark { place: Place::Cage, cells: layout.board().cells().collect() });
        }
        let setter = Setter {
            board: layout.board(),
            kinds: &openings.kinds,
            judge: self.judge.get_or_insert_with(|| Judge::new(&self.base, &self.solution, self.random)),
            random: self.random,
            interrupt: self.interrupt,
            own,
            clues: staying,
        };
        let clues = setter.fill()?;
        self.lacking = self.plan.lacking_kind(&clues);
        Ok(self.lacking.is_none().then_some(clues))
    }

    /// A puzzle on this grid, with nothing spare. `inventions` are what it has beyond the base.
    pub fn made(&self, puzzle: Puzzle, inventions: Inventions, grade: Grade) -> Made {
        let (inventions, solution) =
            (Inventions { regions: self.regions.clone(), ..inventions }, self.solution.clone());
        Made { puzzle, solution, inventions, grade, excess: 0, spare: 0, is_padded: false }
    }

    /// Keeps a puzzle if it is the nearest to the target so far.
    pub fn note(&mut self, made: &Made) {
        let mut nearest = self.nearest.made.borrow_mut();
        if nearest.as_ref().is_none_or(|nearest| made.distance() < nearest.distance()) {
            (self.nearest.watcher)(&made.shortcoming());
            *nearest = Some(made.clone());
        }
    }
}

/// The draft that came nearest to the target, and whom to tell of each that comes nearer.
pub struct Nearest<'a> {
    pub made: RefCell<Option<Made>>,
    pub watcher: &'a dyn Fn(&str),
}
