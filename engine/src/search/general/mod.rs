//! The path that takes every layout: depth-first search with constraint propagation at each node.
//!
//! It branches on cells that have been in conflicts, and restarts after too many conflicts without a
//! solution. Each restart records nogoods for the subtrees already searched, so no solution is lost or
//! counted twice. A hard search runs as a portfolio with the SIMD search and clause learning, whose results do
//! not affect its branching.

mod cache;
mod cage;
mod classes;
mod grid;
mod history;
mod innies;
mod linear;
mod matching;
mod model;
mod pairs;
mod portfolio;
mod propagate;

use fearless_simd::Level;
use smallvec::SmallVec;

use super::monitor::{Monitor, Stop};
use super::symmetry::Symmetry;
use crate::{Cell, CellSet, DigitSet, Position, by_width};
use cache::PropagationCache;
use grid::{Grid, Halt};
use history::{Choice, History};
use model::Model;
use portfolio::Portfolio;
use propagate::Propagator;

/// Conflicts in a row that end the first run.
const FIRST_RESTART_LIMIT: f64 = 100.0;
/// A search is *hard* once it has had this many times the first restart limit in conflicts. From then on, a
/// stronger model with hidden houses is worth deriving.
const HARD_FACTOR: f64 = 3.0;
/// Clues can make propagation slow, so with those it is also hard after this much work for each variable.
const HARD_WORK_PER_VARIABLE: u64 = 700;

/// Reports every solution of `position` to `monitor`.
pub(super) fn search(position: &Position, level: Level, monitor: &mut Monitor) -> Result<(), Stop> {
    search_with_restart_limit(position, FIRST_RESTART_LIMIT, level, monitor)
}

/// With a low `restart_limit`, even small puzzles restart and count as hard.
pub(super) fn search_with_restart_limit(
    position: &Position,
    restart_limit: f64,
    level: Level,
    monitor: &mut Monitor,
) -> Result<(), Stop> {
    by_width!(position.declared_layout(), search_in(position, restart_limit, level, monitor))
}

fn search_in<const W: usize>(
    position: &Position,
    restart_limit: f64,
    level: Level,
    monitor: &mut Monitor,
) -> Result<(), Stop> {
    let layout = position.declared_layout();
    let mut history = History::new(Model::<W>::of(layout, false), restart_limit);
    let symmetry = Symmetry::find(position, 2);
    let mut cache = PropagationCache::new(layout.board().width());
    let (mut portfolio, mut own_work) = (None, 0);
    let hard_work = match layout.constraints() {
        [] => u64::MAX / 2,
        _ => HARD_WORK_PER_VARIABLE * layout.board().variable_count() as u64,
    };
    loop {
        let hard = history.conflicts() as f64 >= restart_limit * HARD_FACTOR || own_work >= hard_work;
        let model = Model::<W>::of(layout, hard);
        if hard {
            // The model no longer changes, so results can be cached.
            cache.enable();
        }
        let mut run = Run {
            grid: Grid::new(&model.peers, model.digits, position.all_candidates()),
            propagator: Propagator::new(model, hard),
            history: &mut history,
            cache: &mut cache,
            symmetry: symmetry.as_ref(),
            model,
            branch: Vec::new(),
        };
        let before = monitor.spent();
        if run.explore(before + hard_work.max(own_work / 2), monitor)? {
            return Ok(());
        }
        let work = monitor.spent() - before;
        own_work += work;
        if !hard || monitor.has_several() {
            continue;
        }
        let portfolio = portfolio.get_or_insert_with(|| {
            Portfolio::new(position, model, history.activity(), level, monitor.interrupt())
        });
        if let Some(solutions) = portfolio.take_turns(work, monitor)? {
            monitor.forget_solutions();
            return solutions.into_iter().try_for_each(|solution| monitor.record(|| solution));
        }
    }
}

/// The SIMD search on its own, with the model of a hard search.
#[cfg(test)]
pub(super) fn simd_search_alone(position: &Position, level: Level) -> Option<super::lanes::SimdSearch> {
    let model = (position.layout().set_width() == 2).then(|| Model::<2>::of(position.layout(), true))?;
    Portfolio::new(position, model, &vec![1.0; model.watchers.len()], level, crate::Interrupt::NEVER)
        .simd_search
}

/// Clause learning on its own, as a hard search sets it up.
#[cfg(test)]
pub(super) fn learning_alone(position: &Position) -> Option<super::learning::ClauseLearning<'_>> {
    fn of_width<const W: usize>(position: &Position) -> Option<super::learning::ClauseLearning<'_>> {
        portfolio::clause_learning(position, Model::<W>::of(position.layout(), true), crate::Interrupt::NEVER)
    }
    by_width!(position.layout(), of_width(position))
}

/// The search from one restart to the next.
struct Run<'a, const W: usize> {
    grid: Grid<'a, W>,
    propagator: Propagator<'a, W>,
    history: &'a mut History,
    cache: &'a mut PropagationCache,
    symmetry: Option<&'a Symmetry<'a>>,
    model: &'a Model<W>,
    /// The choices that lead from the root to the grid.
    branch: Vec<Choice>,
}

impl<const W: usize> Run<'_, W> {
    /// Searches until the tree is exhausted (true), or it is time to restart. That is at the latest when the
    /// monitor's work reaches `until`, so that the other searches get their turns.
    fn explore(&mut self, until: u64, monitor: &mut Monitor) -> Result<bool, Stop> {
        loop {
            monitor.spend(self.grid.candidates().len() / 8 + 1)?;
            match self.propagate(monitor) {
                Ok(()) => {
                    if let Some(guess) = self.history.choose(&self.grid, self.model) {
                        self.grid.save();
                        self.branch.push(guess);
                        continue;
                    }
                    self.record(monitor)?;
                    self.history.record_solution(self.grid.candidates());
                    self.leave_helpers();
                }
                Err(Halt::Conflict) => self.history.record_conflict(
                    self.propagator.conflict_cells(),
                    self.branch.last(),
                    self.grid.candidates(),
                ),
                Err(Halt::Stop(stop)) => return Err(stop),
            }
            if !self.backtrack() {
                return Ok(true);
            }
            if self.history.wants_restart() || monitor.spent() >= until && !monitor.has_several() {
                self.history.restart(std::mem::take(&mut self.branch));
                return Ok(false);
            }
        }
    }

    fn record(&self, monitor: &mut Monitor) -> Result<(), Stop> {
        let solution = || self.grid.candidates().iter().filter_map(|digits| digits.first()).collect();
        match self.symmetry {
            Some(symmetry) => monitor.record_relabellings(solution(), symmetry.digits),
            None => monitor.record(solution),
        }
    }

    /// Applies the last choice, and propagates to a fixpoint.
    fn propagate(&mut self, monitor: &mut Monitor) -> Result<(), Halt> {
        match self.branch.last() {
            Some(&Choice::Guess(cell, digits)) => self.grid.keep(cell, digits)?,
            Some(&Choice::Finished(cell, digits)) => self.grid.keep(cell, self.grid.at(cell) - digits)?,
            None => self.grid.check_cells()?,
        }
        loop {
            self.propagator.run(&mut self.grid, self.cache, self.branch.is_empty(), monitor)?;
            self.history.propagate_nogoods(&mut self.grid)?;
            if let Some(Symmetry { house, order, .. }) = self.symmetry {
                self.propagator.scan(house, order, &mut self.grid, monitor)?;
            }
            if self.grid.is_propagated() {
                return Ok(());
            }
        }
    }

    /// Undoes the choices for helpers, which come last. Any others would give the same solution again.
    fn leave_helpers(&mut self) {
        let is_for_helper = |&mut (Choice::Guess(cell, _) | Choice::Finished(cell, _)): &mut Choice| {
            self.model.helpers.contains(&cell)
        };
        while let Some(choice) = self.branch.pop_if(is_for_helper) {
            if let Choice::Guess(..) = choice {
                self.grid.restore();
            }
        }
    }

    /// Undoes the last guess and marks it as finished. False if there is none.
    fn backtrack(&mut self) -> bool {
        while let Some(choice) = self.branch.pop() {
            if let Choice::Guess(cell, digits) = choice {
                self.grid.restore();
                self.propagator.clear();
                self.branch.push(Choice::Finished(cell, digits));
                return true;
            }
        }
        false
    }
}

/// Whether a non-empty set has one member.
#[inline]
fn is_single(digits: DigitSet) -> bool {
    digits.0 & digits.0.wrapping_sub(1) == 0
}

/// Which digits occur among the candidates of some cells.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    /// In at least one cell.
    once: DigitSet,
    /// In at least two.
    twice: DigitSet,
    /// In at least three.
    thrice: DigitSet,
    /// As the only candidate of a cell.
    fixed: DigitSet,
}

impl Occurrences {
    #[inline]
    fn of(cells: impl Iterator<Item = DigitSet>) -> Self {
        cells.fold(Self::default(), |occurrences, digits| Self {
            once: occurrences.once | digits,
            twice: occurrences.twice | (occurrences.once & digits),
            thrice: occurrences.thrice | (occurrences.twice & digits),
            fixed: occurrences.fixed | if is_single(digits) { digits } else { DigitSet::EMPTY },
        })
    }
}

/// A list of cells, stored inline. Each killer has a layout of its own, and allocating all its lists would
/// take longer than its search.
type Cells = SmallVec<[Cell; 12]>;

/// Cells as a list to walk and as a set to intersect.
struct Group<const W: usize> {
    cells: Cells,
    set: CellSet<W>,
}

impl<const W: usize> Group<W> {
    fn new(cells: &[Cell]) -> Self {
        let mut set = CellSet::EMPTY;
        for cell in cells {
            // Word by word, the set stays in registers.
            for (index, word) in set.0.iter_mut().enumerate() {
                *word |= u64::from(cell.index() / 64 == index) << (cell.index() % 64);
            }
        }
        Self { cells: Cells::from_slice(cells), set }
    }
}

/// Whether `cells` see each other, given each cell's peers.
fn all_differ<const W: usize>(peers: &[CellSet<W>], cells: CellSet<W>) -> bool {
    cells.iter().all(|cell| cells.without(cell).is_subset(peers[cell.index()]))
}
