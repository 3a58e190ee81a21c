//! Almost locked sets, and their relatives that count cells against digits across several houses.
//!
//! An almost locked set is n cells that see each other, with n + 1 candidates. At most one of those
//! digits is missing from it, so the loss of one puts all the others in.

pub(crate) mod aligned_exclusion;
pub(crate) mod chain;
mod clashes;
mod cover;
pub(crate) mod death_blossom;
mod double_link;
pub(crate) mod firework;
mod index;
mod passage;
pub(crate) mod sue_de_coq;
mod sweep;

use coverset_engine::model::MAX_CELLS;

use crate::technique::*;

const FAMILY: Family = Family { id: "als", tier: Tier::Pattern };

/// The size of a step: fewest sets first, then fewest cells. The sizes of parts add up.
fn size(sets: usize, cells: usize) -> usize {
    sets * MAX_CELLS + cells
}

/// The candidates of `cells` together.
fn digits_in(position: &Position, cells: &[Cell]) -> DigitSet {
    cells.iter().fold(DigitSet::EMPTY, |digits, &cell| digits | position.candidates(cell))
}

/// Cells with their candidates: `(679)r16c9`.
fn cells_text(position: &Position, cells: &[Cell]) -> Text {
    let board = position.board();
    text!(
        "({}){}",
        board.values_of(cells[0]).names(digits_in(position, cells)),
        Text::cells(cells.iter().copied())
    )
}
