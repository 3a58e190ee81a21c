//! Clause learning, on the SAT solver batsat. It finds the short argument that a setter has built into a
//! puzzle, where a plain search would go through the same dead ends again and again.
//!
//! It tells only whether there are no solutions, one or several. It works in turns, and even writes its clauses
//! in those, so that a search which ends soon pays little for it.

mod diagram;
mod encode;
mod formula;
mod propagators;
mod regions;

use batsat::{SolverInterface, lbool};

use super::monitor::{Monitor, Stop};
use crate::model::Constraint;
use crate::{Cell, Digit, DigitSet, Interrupt, Layout};
use encode::Encoder;
use formula::{Formula, Literals};
use propagators::{Beside, Propagators};

/// The work of writing a literal into a clause, and of propagating one.
const WORK_OF_WRITING: u64 = 2;
const WORK_OF_PROPAGATING: u64 = 4;
/// A turn has this many conflicts, and one more for every few so far. Each pause is also a restart.
const SHORTEST_TURN: u64 = 30;
const CONFLICTS_PER_FURTHER_ONE: u64 = 8;

pub(super) struct ClauseLearning<'a> {
    layout: &'a Layout,
    literals: Literals<'a>,
    formula: Formula<'a>,
    propagators: Propagators<'a>,
    /// The houses and constraints that have no clauses yet.
    houses: Vec<&'a [Cell]>,
    constraints: Vec<Constraint>,
    solutions: Vec<Vec<Digit>>,
    /// The work that it has been granted so far.
    granted: u64,
}

impl<'a> ClauseLearning<'a> {
    /// A search for the grids that keep to `digits`, and satisfy the layout's houses and these `constraints`.
    pub fn new(
        layout: &'a Layout,
        digits: Vec<DigitSet>,
        constraints: Vec<Constraint>,
        interrupt: Interrupt<'a>,
    ) -> Self {
        let (formula, literals) = Formula::new(layout.board(), digits, interrupt);
        let hidden = layout.hidden_houses().iter().map(|house| &house.cells[..]);
        let houses = layout.houses().map(|(_, house)| &house.cells[..]).chain(hidden).collect();
        let propagators = Propagators::new(layout);
        Self {
            layout,
            literals,
            formula,
            propagators,
            houses,
            constraints,
            solutions: Vec::new(),
            granted: 0,
        }
    }

    /// Does about this much more `work`. Once it is sure, it gives the solutions: all, or else the `most`.
    pub fn run(
        &mut self,
        work: u64,
        most: usize,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Vec<Digit>>>, Stop> {
        self.granted = self.granted.saturating_add(work);
        while self.work() < self.granted {
            let before = self.work();
            let verdict = if self.write_next() { lbool::UNDEF } else { self.solve_a_while() };
            monitor.spend((self.work() - before) as usize)?;
            monitor.poll()?;
            if verdict == lbool::TRUE {
                self.exclude_model();
            }
            if verdict == lbool::FALSE || self.solutions.len() == most {
                return Ok(Some(std::mem::take(&mut self.solutions)));
            }
        }
        Ok(None)
    }

    fn work(&self) -> u64 {
        let propagations = self.formula.solver.num_propagations();
        self.formula.size as u64 * WORK_OF_WRITING
            + propagations * WORK_OF_PROPAGATING
            + self.propagators.work as u64
    }

    /// Writes the clauses of one house or constraint. False if none is left.
    fn write_next(&mut self) -> bool {
        let Self { layout, literals, formula, propagators, houses, constraints, .. } = self;
        let mut encoder = Encoder { layout, literals, formula, propagators };
        match houses.pop() {
            Some(cells) => encoder.house(cells),
            None if constraints.is_empty() => return false,
            None => constraints.pop().into_iter().for_each(|next| encoder.constraint(&next)),
        }
        true
    }

    /// Whether there is a further solution, if a turn tells.
    fn solve_a_while(&mut self) -> lbool {
        let solver = &mut self.formula.solver;
        solver.cb_mut().conflicts_left = SHORTEST_TURN + solver.num_conflicts() / CONFLICTS_PER_FURTHER_ONE;
        solver.solve_limited_th(&mut Beside(&mut self.propagators, &self.literals), &[])
    }

    /// Keeps the solver's model as a solution, and demands another.
    fn exclude_model(&mut self) {
        let Self { literals, formula, .. } = self;
        let candidates = literals
            .board
            .variables()
            .flat_map(|cell| literals.digits[cell.index()].iter().map(move |digit| cell.with(digit)));
        let solution: Vec<_> =
            candidates.filter(|&one| formula.solver.value_lit(literals.of(one)) == lbool::TRUE).collect();
        formula.add(
            solution.iter().filter(|one| !literals.board.is_helper(one.cell)).map(|&one| !literals.of(one)),
        );
        self.solutions.push(solution.iter().map(|one| one.digit).collect());
    }
}
