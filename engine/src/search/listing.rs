//! Lazy enumeration of solutions. A position is split where two of its solutions differ, and each part is
//! counted up to two.

use super::{Simd, count};
use crate::{Digit, Interrupt, Interrupted, Position};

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
            let difference = |new: &[Digit]| position.board().first_difference([yielded.as_ref()?, new]);
            let Some(new) = found.into_iter().find(|new| yielded.is_none() || difference(new).is_some())
            else {
                self.parts.pop();
                continue;
            };
            if let Some((cell, old)) = difference(&new).zip(yielded.replace(new.clone())) {
                let (parting, mut rest) = (cell.with(old[cell.index()]), position.clone());
                position.eliminate(parting);
                rest.place(parting);
                self.parts.push((rest, Some(old)));
            }
            return Ok(Some(new));
        }
        Ok(None)
    }
}
