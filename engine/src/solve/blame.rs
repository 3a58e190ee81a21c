//! Which of the solver's own digits and pencil marks have left a puzzle without a solution.

use super::{Contradiction, SolutionCounter};
use crate::search::{self, Budget};
use crate::{Candidate, Interrupt, Interrupted, Position, Setup, text};

/// Enters a digit, or removes a candidate.
type Apply = fn(&mut Position, Candidate);

/// Counts that share one budget. Running out of it ends them as an interruption does.
struct Counts<'a> {
    budget: Budget,
    interrupt: Interrupt<'a>,
}

/// Why a puzzle that has no solution has none, if that shows without taking a step. The solver's own digits and marks
/// are blamed when the givens alone are sound.
pub(super) fn blame(setup: &Setup, interrupt: Interrupt) -> Result<Option<Contradiction>, Interrupted> {
    Counts { budget: Budget(4 * SolutionCounter::BUDGET.0), interrupt }.blame(setup).or_else(|Interrupted| {
        let reason = text!("no solution has all the entered digits and pencil marks");
        let found = Contradiction::visible_in(&setup.position())
            .unwrap_or(Contradiction { reason, cells: Vec::new() });
        interrupt.check().map(|()| Some(found))
    })
}

impl Counts<'_> {
    fn has_solution(&mut self, position: &Position) -> Result<bool, Interrupted> {
        Ok(search::count_within(position, 1, &mut self.budget, self.interrupt)?.ok_or(Interrupted)?.solutions
            > 0)
    }

    fn blame(&mut self, setup: &Setup) -> Result<Option<Contradiction>, Interrupted> {
        let mut position = setup.givens_position();
        let is_bare = setup.placed.is_empty() && setup.eliminated.is_empty();
        if is_bare || !self.has_solution(&position)? {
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
        &mut self,
        position: &Position,
        changes: &[Candidate],
        apply: Apply,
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
        &mut self,
        position: &mut Position,
        changes: &[Candidate],
        apply: Apply,
    ) -> Result<Vec<Candidate>, Interrupted> {
        let mut changed = position.clone();
        changes.iter().for_each(|&change| apply(&mut changed, change));
        if self.has_solution(&changed)? {
            *position = changed;
            return Ok(Vec::new());
        }
        if changes.len() <= 1 {
            return Ok(changes.to_vec());
        }
        let (early, late) = changes.split_at(changes.len() / 2);
        Ok([self.misfits(position, early, apply)?, self.misfits(position, late, apply)?].concat())
    }
}
