//! A puzzle as it was loaded, with the setter's clues kept apart from the solver's work.

use std::sync::Arc;

use crate::{Candidate, Layout, Position};

/// A layout and what is written on it. When there is no solution, the parts tell whose fault that is.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The cells, digits and constraints.
    pub layout: Arc<Layout>,
    /// The setter's digits.
    pub givens: Vec<Candidate>,
    /// The solver's digits, in cells without a given.
    pub placed: Vec<Candidate>,
    /// The candidates that the pencil marks leave out.
    pub eliminated: Vec<Candidate>,
}

impl Setup {
    /// A layout with nothing written on it.
    pub fn new(layout: Arc<Layout>) -> Self {
        Self { layout, givens: Vec::new(), placed: Vec::new(), eliminated: Vec::new() }
    }

    /// The position with the givens alone.
    pub fn givens_position(&self) -> Position {
        Position::with_givens(Arc::clone(&self.layout), &self.givens)
    }

    /// The position with everything that is written.
    pub fn position(&self) -> Position {
        let mut position = self.givens_position();
        self.placed.iter().for_each(|&placed| position.place(placed));
        self.eliminated.iter().for_each(|&removed| position.eliminate(removed));
        position
    }
}
