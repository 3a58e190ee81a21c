//! What the two halves of some [`Leftovers`] hold in a position. The layout knows only their cells.

use itertools::Itertools;

use crate::model::Leftovers;
use crate::{Cell, Digit, Position};

impl Leftovers {
    /// How many more filled cells hold `digit` in the half of `side` than in the other.
    pub fn surplus(&self, position: &Position, side: usize, digit: Digit) -> isize {
        let filled = |half: &[Cell]| half.iter().filter(|&&cell| position.digit(cell) == Some(digit)).count();
        filled(&self.halves[side]) as isize - filled(&self.halves[1 - side]) as isize
    }

    /// The open cells of a half that may hold `digit`.
    pub fn places(
        &self,
        position: &Position,
        side: usize,
        digit: Digit,
    ) -> impl Iterator<Item = Cell> + Clone {
        self.halves[side].iter().copied().filter(move |&cell| position.marks(cell).contains(digit))
    }

    /// Whether those cells see each other, so that at most one holds it.
    pub fn cannot_repeat(&self, position: &Position, side: usize, digit: Digit) -> bool {
        self.places(position, side, digit).tuple_combinations().all(|(a, b)| position.layout().sees(a, b))
    }
}
