//! Lazy enumeration of solutions. A position is split where two of its solutions differ, and each part is
//! counted up to two.

use super::{Simd, count};
use crate::{Cell, Digit, Interrupt, Interrupted, Position};

/// The solutions still to come. Each comes once, in an order that is the same everywhere.
#[derive(Clone)]
pub struct Listing {
    /// Positions with no solution in common, each with the one that it has yielded, if any.
    parts: Vec<(Position, Option<Vec<Digit>>)>,
}

impl Listing {
    /// All the solutions of a position.
    pub fn new(position: Position) -> Self {
        Self { parts: vec![(position, None)] }
    }

    /// The next solution, as a digit per variable. A call after an interruption resumes the enumeration.
    pub fn next(&mut self, simd: Simd, interrupt: Interrupt) -> Result<Option<Vec<Digit>>, Interrupted> {
        while let Some((position, yielded)) = self.parts.last_mut() {
            let found = count(position, 2, simd, interrupt)?.samples;
            let Some(new) = found.into_iter().find(|digits| Some(digits) != yielded.as_ref()) else {
                self.parts.pop();
                continue;
            };
            let old = yielded.replace(new.clone()).unwrap_or_default();
            if let Some(index) = old.iter().zip(&new).position(|(a, b)| a != b) {
                let (parting, mut rest) = (Cell::new(index).with(old[index]), position.clone());
                position.eliminate(parting);
                rest.place(parting);
                self.parts.push((rest, Some(old)));
            }
            return Ok(Some(new));
        }
        Ok(None)
    }
}
