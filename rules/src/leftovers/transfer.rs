//! One direction of the Law of Leftovers.

use coverset_engine::Digit;
use coverset_engine::model::Leftovers;

use crate::technique::*;

/// Leftovers read in one direction: from what is known of one half to what follows for the other.
#[derive(Clone, Copy)]
pub(super) struct Transfer<'a> {
    pub position: &'a Position,
    pub leftovers: &'a Leftovers,
    pub from: usize,
    pub to: usize,
}

impl Transfer<'_> {
    pub fn surplus(self, digit: Digit) -> isize {
        self.leftovers.surplus(self.position, self.from, digit)
    }

    pub fn places(self, side: usize, digit: Digit) -> Vec<Cell> {
        self.leftovers.places(self.position, side, digit).collect()
    }
}
