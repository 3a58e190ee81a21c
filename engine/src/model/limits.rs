//! The limits of a layout, and the errors in building one.

use crate::cell::Spot;

/// The most values in one table: the digits of a grid, or the values of a layer or of one variable.
pub const MAX_DIGITS: usize = 32;
/// The most cells a board may have, with its unknowns and the cells of its layers.
pub const MAX_CELLS: usize = 1024;
/// The highest row or column number.
pub const MAX_SIDE: usize = 1024;
/// The most states a scan may have, over all its cells.
pub const MAX_SCAN_STATES: usize = 100_000;
/// The largest factor of a cell in a sum.
pub(super) const MAX_WEIGHT: i64 = 1 << 20;

/// Why a board or a constraint cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LayoutError {
    #[error("{0} digits: there must be from 1 to {MAX_DIGITS}")]
    DigitCount(usize),
    #[error("each digit needs a value and a symbol of its own")]
    AmbiguousDigits,
    #[error("{0} cells: there must be from 1 to {MAX_CELLS}")]
    CellCount(usize),
    #[error("{0} is out of range: rows and columns run from 1 to {MAX_SIDE}")]
    SpotOutOfRange(Spot),
    #[error("no cells are listed")]
    NoCells,
    #[error("{0} is listed twice")]
    RepeatedCell(String),
    #[error("{cells} cells cannot all differ with {digits} digits")]
    HouseTooLarge { cells: usize, digits: usize },
    #[error("this takes exactly two cells, not {0}")]
    NotTwoCells(usize),
    #[error("the condition reads {expected} cells, but {found} are listed")]
    WrongLength { expected: usize, found: usize },
    #[error("a factor exceeds the limit of {MAX_WEIGHT}, or a total the limit of 2^60")]
    SumTooLarge,
    #[error("the rule needs more than the limit of {MAX_SCAN_STATES} scan states")]
    TooManyScanStates,
    #[error("a layer exceeds the limit of {MAX_DIGITS} different values")]
    TooManyValues,
    #[error("the grid, the unknowns, the layers and the edges exceed the limit of {MAX_CELLS} variables")]
    TooManyVariables,
    #[error(
        "regions can be found in a rectangle of at most 128 cells with no holes, which regions of `size` cells can fill"
    )]
    UnfitForRegions,
    #[error("{0} takes values that are no digits of the grid, so it cannot lie in a house")]
    NotOfTheGrid(String),
    #[error("{0} takes values that a plain sum cannot add up")]
    NotANumber(String),
}
