//! Houses: cells that all differ.

use super::Cell;

/// A house by its place in the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HouseId(pub u32);

impl HouseId {
    /// The house as an array index.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Cells that all differ. It is *full* when it has as many cells as there are digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    /// Its name in explanations and set names, such as `r1`.
    pub name: String,
    /// Any word. It names steps and orders searches, and never affects what is true.
    pub kind: String,
    /// Its cells in reading order.
    pub cells: Vec<Cell>,
}

impl House {
    /// The kind of rows.
    pub const ROW: &str = "row";
    /// The kind of columns.
    pub const COLUMN: &str = "column";
    /// The kind of boxes and irregular regions.
    pub const BOX: &str = "box";
    /// The kind of the no-repeat half of a cage.
    pub const CAGE: &str = "cage";
    /// The kind of a house that follows from the others.
    pub const HIDDEN: &str = "hidden house";
    /// The kind of a region that the solver has found, or of a part of one.
    pub const FOUND: &str = "found region";

    /// Whether it is a row, a column or a box, which a sentence may use without naming it.
    pub fn is_usual(&self) -> bool {
        [Self::ROW, Self::COLUMN, Self::BOX].contains(&self.kind.as_str())
    }

    /// Whether `cell` is a member.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}
