//! What the search says of a puzzle before any rule runs: no solution, one, or several.

use super::Contradiction;
use crate::search::{self, Count, Simd};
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
    /// The puzzle's position, which knows whether it has one solution, and the number of solutions.
    pub fn classify(&self, setup: &Setup) -> Result<(Position, Solutions), Interrupted> {
        let mut position = setup.position();
        let solutions = match self.count(&position, 2, self.simd)?.samples.len() {
            0 => Solutions::None(self.blame(setup)?),
            1 => {
                // The solver's own digits and marks are clues only if the givens are not enough.
                let givens = setup.givens_position();
                let is_bare = setup.placed.is_empty() && setup.eliminated.is_empty();
                let clues = if is_bare || self.count(&givens, 2, self.simd)?.solutions == 1 {
                    &givens
                } else {
                    &position
                };
                position.set_one_solution(clues.all_candidates().into());
                Solutions::One
            }
            _ => {
                // Which solutions come first depends on the path, and the answer must not depend on the processor.
                let samples = self.count(&position, 2, Simd::Off)?.samples;
                let pairs = samples[0].iter().zip(&samples[1]);
                let mut cells = position.board().variables().zip(pairs).filter(|(_, (a, b))| a != b);
                let (cell, (&a, &b)) = cells.next().expect("two solutions differ somewhere");
                Solutions::Several(Ambiguity { cell, digits: [a.min(b), a.max(b)] })
            }
        };
        Ok((position, solutions))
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
        Ok(self.count(&opposite, 1, Simd::Off)?.samples.pop())
    }

    /// The position without the candidates that no solution has. Each solution, from those `known` on,
    /// vouches for all its own.
    pub fn possible(&self, mut position: Position, known: &[Vec<Digit>]) -> Result<Position, Interrupted> {
        let mut solutions = known.to_vec();
        for candidate in position.open_candidates().collect::<Vec<_>>() {
            if solutions.iter().all(|solution| solution[candidate.cell.index()] != candidate.digit) {
                let mut supposed = position.clone();
                supposed.place(candidate);
                match self.count(&supposed, 1, self.simd)?.samples.pop() {
                    Some(solution) => solutions.push(solution),
                    None => position.eliminate(candidate),
                }
            }
        }
        Ok(position)
    }

    /// Why a puzzle that has no solution has none, if that shows without taking a step.
    /// The solver's own digits and marks are blamed when the givens alone are sound.
    pub fn blame(&self, setup: &Setup) -> Result<Option<Contradiction>, Interrupted> {
        let mut position = setup.givens_position();
        let is_bare = setup.placed.is_empty() && setup.eliminated.is_empty();
        if is_bare || self.count(&position, 1, self.simd)?.solutions == 0 {
            return Ok(
                Contradiction::visible_in(&position).or_else(|| Contradiction::visible_in(&setup.position()))
            );
        }
        let givens = position.clone();
        let wrong = self.misfits(&mut position, &setup.placed, Position::place)?;
        if !wrong.is_empty() {
            let are_wrong_alone = self.each_fails(&givens, &wrong, Position::place)?;
            return Ok(Some(Contradiction::wrong_entries(setup, &wrong, are_wrong_alone)));
        }
        let entered = position.clone();
        let needed = self.misfits(&mut position, &setup.eliminated, Position::eliminate)?;
        let are_wrong_alone = self.each_fails(&entered, &needed, Position::eliminate)?;
        Ok(Some(Contradiction::wrong_marks(setup, &needed, are_wrong_alone)))
    }

    /// Whether each of the `changes` leaves no solution even without the others. Where there are
    /// several solutions, changes may be at fault only together.
    fn each_fails(
        &self,
        position: &Position,
        changes: &[Candidate],
        apply: fn(&mut Position, Candidate),
    ) -> Result<bool, Interrupted> {
        for &change in changes {
            if self.misfits(&mut position.clone(), &[change], apply)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Applies all the `changes` that leave a solution, by halves, and returns the others.
    fn misfits(
        &self,
        position: &mut Position,
        changes: &[Candidate],
        apply: fn(&mut Position, Candidate),
    ) -> Result<Vec<Candidate>, Interrupted> {
        let mut changed = position.clone();
        changes.iter().for_each(|&change| apply(&mut changed, change));
        if self.count(&changed, 1, self.simd)?.solutions > 0 {
            *position = changed;
            return Ok(Vec::new());
        }
        if changes.len() <= 1 {
            return Ok(changes.to_vec());
        }
        let (early, late) = changes.split_at(changes.len() / 2);
        Ok([self.misfits(position, early, apply)?, self.misfits(position, late, apply)?].concat())
    }

    fn count(&self, position: &Position, limit: u64, simd: Simd) -> Result<Count, Interrupted> {
        search::count(position, limit, simd, self.interrupt)
    }
}
