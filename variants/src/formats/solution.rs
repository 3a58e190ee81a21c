//! Holding the reading of a link against the solution that it carries.

use std::cell::Cell as Counter;

use coverset_engine::search::{self, Simd};
use coverset_engine::solve::Contradiction;
use coverset_engine::{Interrupt, Position, Setup};

use crate::Diagnostic;

/// The polls that the search for a second solution may take: about a second. Past it, nothing is said.
const BUDGET: usize = 2000;

/// A warning if the setter's grid breaks the rules as read, or is one of several. `solution` has a value
/// per cell, or 0 where the player's digit is not checked.
pub(crate) fn doubt(setup: &Setup, solution: &[usize], interrupt: Interrupt) -> Option<Diagnostic> {
    let clues = Setup { placed: Vec::new(), ..setup.clone() }.position();
    let board = clues.board();
    if solution.len() != board.cell_count() || solution.iter().all(|&value| value == 0) {
        return None;
    }
    let polls = Counter::new(0);
    let is_over = || polls.replace(polls.get() + 1) >= BUDGET || interrupt.check().is_err();
    let count = |position: &Position| {
        search::count(position, 2, Simd::Off, Interrupt(&is_over)).ok().map(|count| count.solutions)
    };
    let (mut solved, mut misfit) = (Position::new(setup.layout.clone()), None);
    for (cell, &value) in board.cells().zip(solution) {
        match board.digit_of_value(value as i64) {
            Some(digit)
                if clues.digit(cell).is_none_or(|given| given == digit)
                    && !setup.eliminated.contains(&cell.with(digit)) =>
            {
                solved.place(cell.with(digit))
            }
            _ if value == 0 => clues.digit(cell).into_iter().for_each(|given| solved.place(cell.with(given))),
            _ => misfit = misfit.or(Some(format!("it has {value} in {}", board.spot(cell)))),
        }
    }
    let flaw = match misfit.or_else(|| Contradiction::visible_in(&solved).map(|found| found.reason)) {
        Some(reason) => format!("breaks the rules as they were read ({reason})"),
        None if count(&solved)? == 0 => "breaks the rules as they were read".to_owned(),
        None if count(&clues)? > 1 => "is one of several under the rules as they were read".to_owned(),
        None => return None,
    };
    let message =
        format!("the solution in this link {flaw}, so some rule is missing or means something else");
    Some(Diagnostic::new("solution-differs", message))
}
