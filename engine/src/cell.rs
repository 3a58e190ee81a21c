//! Cells, candidates, and where a cell is drawn.

use crate::Digit;

/// A variable: a drawn cell by its place in reading order from 0, or one of those that follow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

impl Cell {
    /// The cell at this place in reading order.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// The cell as an array index.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The candidate for `digit` in this cell.
    #[inline]
    pub fn with(self, digit: Digit) -> Candidate {
        Candidate { cell: self, digit }
    }
}

/// The statement that a cell holds a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

/// Where a cell is drawn. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}
