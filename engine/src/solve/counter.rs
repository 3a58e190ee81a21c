//! What the search says of a puzzle before any rule runs: no solution, one, or several.

use itertools::Itertools;

use super::Contradiction;
use super::blame::blame;
use crate::search::{self, Budget, Count, Simd};
use crate::{Candidate, Cell, Digit, Interrupt, Interrupted, Position, Setup};

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// None, with the reason if it shows without taking a step.
    None(Option<Contradiction>),
    /// Exactly one.
    One,
    /// More than one.
    Several(Ambiguity),
    /// The count ran out of its budget.
    Open,
}

/// A cell in which two solutions differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    /// The cell.
    pub cell: Cell,
    /// Its digit in each of them.
    pub digits: [Digit; 2],
}

/// Counts solutions for the solving loop, by exhaustive search.
#[derive(Clone, Copy)]
pub struct SolutionCounter<'a> {
    /// Which implementations of the search may run.
    pub simd: Simd,
    /// When to stop.
    pub interrupt: Interrupt<'a>,
}

impl SolutionCounter<'_> {
    /// The work that a count may take if something else is waiting for it. It is about a second.
    pub const BUDGET: Budget = Budget(1 << 25);

    /// The position that a player sees, which knows whether it has one solution, and the number of solutions.
    pub fn classify(&self, setup: &Setup, budget: Budget) -> Result<(Position, Solutions), Interrupted> {
        let mut position = setup.position();
        let count = |position: &Position| search::count_within(position, 2, &mut { budget }, self.interrupt);
        let solutions = match count(&position)?.as_ref().map(|count| &count.samples[..]) {
            None => Solutions::Open,
            Some([]) => Solutions::None(blame(setup, self.interrupt)?),
            Some([_]) => {
                // The solver's own digits and marks are clues, unless the givens are shown to be enough.
                let givens = setup.givens_position();
                let is_bare = setup.placed.is_empty() && setup.eliminated.is_empty();
                let are_enough = is_bare || count(&givens)?.is_some_and(|count| count.solutions == 1);
                position
                    .set_one_solution(if are_enough { &givens } else { &position }.all_candidates().into());
                Solutions::One
            }
            Some([first, second, ..]) => {
                let cell = position
                    .board()
                    .first_difference([first, second])
                    .expect("two solutions differ somewhere");
                let (a, b) = (first[cell.index()], second[cell.index()]);
                Solutions::Several(Ambiguity { cell, digits: [a.min(b), a.max(b)] })
            }
        };
        if setup.layout.fog().is_some() && !matches!(solutions, Solutions::None(_)) {
            let clues = position.clues().map(Into::into);
            position = setup.seen_position();
            clues.into_iter().for_each(|clues| position.set_one_solution(clues));
        }
        Ok((position, solutions))
    }

    /// Whether some open drawn cell has the same digit in all the solutions of `position`.
    pub(super) fn forces_a_digit(&self, position: &Position) -> Result<bool, Interrupted> {
        let mut samples = search::count(position, 1, self.simd, self.interrupt)?.samples;
        for cell in position.board().cells().filter(|&cell| position.is_open(cell)) {
            let Some(digit) = samples.iter().map(|sample| sample[cell.index()]).all_equal_value().ok() else {
                continue;
            };
            let Some(other) = self.counterexample(position, cell.with(digit), true)? else { return Ok(true) };
            samples.push(other);
        }
        Ok(false)
    }

    /// A solution in which `candidate` does not have this truth value, if there is one.
    pub fn counterexample(
        &self,
        position: &Position,
        candidate: Candidate,
        is_true: bool,
    ) -> Result<Option<Vec<Digit>>, Interrupted> {
        let mut opposite = position.clone();
        if is_true {
            opposite.eliminate(candidate)
        } else {
            opposite.place(candidate)
        }
        Ok(search::count(&opposite, 1, Simd::Off, self.interrupt)?.samples.pop())
    }

    /// The position without the candidates that no solution has. Each solution, from those of its `count` on,
    /// vouches for all its own.
    pub fn possible(&self, mut position: Position, count: &Count) -> Result<Position, Interrupted> {
        let mut solutions = count.samples.clone();
        let are_all = count.complete && count.solutions == solutions.len() as u64;
        for candidate in position.open_candidates().collect::<Vec<_>>() {
            if solutions.iter().all(|solution| solution[candidate.cell.index()] != candidate.digit) {
                let mut supposed = position.clone();
                supposed.place(candidate);
                let further =
                    (!are_all).then(|| search::count(&supposed, 1, self.simd, self.interrupt)).transpose()?;
                match further.and_then(|mut count| count.samples.pop()) {
                    Some(solution) => solutions.push(solution),
                    None => position.eliminate(candidate),
                }
            }
        }
        Ok(position)
    }
}
