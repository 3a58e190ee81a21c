//! The path that takes every layout: depth-first search with strong inference at each node.
//!
//! It branches where conflicts have been, and restarts when a run stops finding solutions. A restart
//! keeps a note of the subtrees already finished, so no solution is lost or counted twice. A hard search takes
//! turns with the lanes, whose results do not steer it.

mod cage;
mod grid;
mod history;
mod innies;
mod linear;
mod matching;
mod model;
mod pairs;
mod partner;
mod propagate;
mod recall;

use fearless_simd::Level;
use smallvec::SmallVec;

use super::lanes::Finding;
use super::symmetry::Symmetry;
use super::tally::{Stop, Tally};
use crate::{Candidate, Cell, CellSet, DigitSet, Position, by_width};
use grid::{Grid, Halt};
use history::{Choice, History};
use model::Model;
use partner::Partner;
use propagate::Propagator;
use recall::Recall;

/// Conflicts in a row that end the first run.
const FIRST_PATIENCE: f64 = 100.0;
/// After this many times as many conflicts, deriving the hidden houses costs less than the search has.
const HARD_FACTOR: f64 = 3.0;

/// Reports every solution of `position` to `tally`.
pub(super) fn search(position: &Position, level: Level, tally: &mut Tally) -> Result<(), Stop> {
    search_with_patience(position, FIRST_PATIENCE, level, tally)
}

/// With little `patience`, even small puzzles restart and count as hard.
pub(super) fn search_with_patience(
    position: &Position,
    patience: f64,
    level: Level,
    tally: &mut Tally,
) -> Result<(), Stop> {
    by_width!(position.declared_layout(), search_in(position, patience, level, tally))
}

fn search_in<const W: usize>(
    position: &Position,
    patience: f64,
    level: Level,
    tally: &mut Tally,
) -> Result<(), Stop> {
    let layout = position.declared_layout();
    let mut history = History::new(Model::<W>::of(layout, false), patience);
    let symmetry = Symmetry::find(position, 2);
    let mut recall = Recall::new(layout.board().width());
    let mut partner = None;
    loop {
        let hard = history.conflicts() as f64 >= patience * HARD_FACTOR;
        let model = Model::<W>::of(layout, hard);
        if hard {
            // The model is now the last.
            recall.open();
        }
        let mut run = Run {
            grid: Grid::new(&model.peers, model.digits, position.all_candidates()),
            propagator: Propagator::new(model, hard),
            history: &mut history,
            recall: &mut recall,
            symmetry: symmetry.as_ref(),
            model,
            branch: Vec::new(),
        };
        let before = tally.spent();
        if run.explore(tally)? {
            return Ok(());
        }
        if !hard || tally.has_several() {
            continue;
        }
        let work = tally.spent().wrapping_sub(before);
        let partner = partner.get_or_insert_with(|| Partner::new(position, model, history.heat(), level));
        match partner.take_turn(work, tally)? {
            Finding::Open => {}
            Finding::NoSolution => return Ok(()),
            Finding::Unique(solution) => {
                tally.forget_solutions();
                return tally.record(|| solution);
            }
        }
    }
}

/// The lanes on their own, with the model of a hard search.
#[cfg(test)]
pub(super) fn hunt_alone(position: &Position, level: Level) -> Option<super::lanes::Hunt> {
    let model = (position.layout().set_width() == 2).then(|| Model::<2>::of(position.layout(), true))?;
    Partner::new(position, model, &vec![1.0; model.watchers.len()], level).hunt
}

/// The search from one restart to the next.
struct Run<'a, const W: usize> {
    grid: Grid<'a, W>,
    propagator: Propagator<'a, W>,
    history: &'a mut History,
    recall: &'a mut Recall,
    symmetry: Option<&'a Symmetry<'a>>,
    model: &'a Model<W>,
    /// The choices that lead from the root to the grid.
    branch: Vec<Choice>,
}

impl<const W: usize> Run<'_, W> {
    /// Searches until the tree is exhausted (true), or it is time to restart.
    fn explore(&mut self, tally: &mut Tally) -> Result<bool, Stop> {
        loop {
            tally.spend(self.grid.candidates().len() / 8 + 1)?;
            match self.settle(tally) {
                Ok(()) => {
                    if let Some(guess) = self.history.choose(&self.grid, self.model) {
                        self.grid.save();
                        self.branch.push(Choice::Guess(guess));
                        continue;
                    }
                    self.record(tally)?;
                    self.history.note_solution(self.grid.candidates());
                }
                Err(Halt::Conflict) => self.history.note_conflict(
                    self.propagator.culprits(),
                    self.branch.last(),
                    self.grid.candidates(),
                ),
                Err(Halt::Stop(stop)) => return Err(stop),
            }
            if !self.backtrack() {
                return Ok(true);
            }
            if self.history.wants_restart() {
                self.history.close(std::mem::take(&mut self.branch));
                return Ok(false);
            }
        }
    }

    fn record(&self, tally: &mut Tally) -> Result<(), Stop> {
        let solution = || self.grid.candidates().iter().filter_map(|digits| digits.first()).collect();
        match self.symmetry {
            Some(symmetry) => tally.record_relabellings(solution(), symmetry.digits),
            None => tally.record(solution),
        }
    }

    /// Applies the last choice, and draws its consequences.
    fn settle(&mut self, tally: &mut Tally) -> Result<(), Halt> {
        match self.branch.last() {
            Some(&Choice::Guess(Candidate { cell, digit })) => self.grid.keep(cell, DigitSet::of(digit))?,
            Some(&Choice::Finished(candidate)) => self.grid.remove(candidate)?,
            None => self.grid.check_cells()?,
        }
        loop {
            self.propagator.run(&mut self.grid, self.recall, self.branch.is_empty(), tally)?;
            self.history.skip_finished(&mut self.grid)?;
            if let Some(Symmetry { house, order, .. }) = self.symmetry {
                self.propagator.scan(house, order, &mut self.grid, tally)?;
            }
            if self.grid.is_quiet() {
                return Ok(());
            }
        }
    }

    /// Undoes the last guess and marks it as finished. False if there is none.
    fn backtrack(&mut self) -> bool {
        while let Some(choice) = self.branch.pop() {
            if let Choice::Guess(guess) = choice {
                self.grid.restore();
                self.propagator.clear();
                self.branch.push(Choice::Finished(guess));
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
struct Census {
    /// In at least one cell.
    once: DigitSet,
    /// In at least two.
    twice: DigitSet,
    /// In at least three.
    thrice: DigitSet,
    /// As the only candidate of a cell.
    fixed: DigitSet,
}

impl Census {
    #[inline]
    fn of(cells: impl Iterator<Item = DigitSet>) -> Self {
        cells.fold(Self::default(), |census, digits| Self {
            once: census.once | digits,
            twice: census.twice | (census.once & digits),
            thrice: census.thrice | (census.twice & digits),
            fixed: census.fixed | if is_single(digits) { digits } else { DigitSet::EMPTY },
        })
    }
}

/// A killer has a layout of its own, and allocating its many lists would take longer than its search.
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
