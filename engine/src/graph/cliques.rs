//! Cliques of the weak links on one digit: sets of cells that all see each other.
//!
//! Those links do not change during a solve, so the layout keeps them as cell sets. Rules want only the
//! cliques with few digits, and this search abandons a clique as soon as it has too many. petgraph's
//! `maximal_cliques` cannot, and is too slow even once per layout (see docs/engine.md). A test of the
//! naked subsets holds the two equal.

use std::ops::ControlFlow;

use crate::{Cell, CellSet, DigitSet, Position};

/// Open cells that see each other.
pub struct Clique<'a, const W: usize> {
    /// The cells in reading order.
    pub cells: &'a [Cell],
    /// Their candidates.
    pub digits: DigitSet,
    /// The later cells that see all of them, and so could be added.
    pub extensions: CellSet<W>,
}

/// Visits the cliques within `cells` that have at most `most_digits` candidates between them, depth
/// first in reading order. `visit` says whether to go on to the clique's extensions, or ends the search.
pub fn each_clique<const W: usize, B>(
    position: &Position,
    cells: CellSet<W>,
    most_digits: usize,
    mut visit: impl FnMut(Clique<W>) -> ControlFlow<B, bool>,
) -> ControlFlow<B> {
    extend(position, most_digits, &mut Vec::new(), DigitSet::EMPTY, cells, &mut visit)
}

fn extend<const W: usize, B>(
    position: &Position,
    most_digits: usize,
    cells: &mut Vec<Cell>,
    digits: DigitSet,
    mut options: CellSet<W>,
    visit: &mut impl FnMut(Clique<W>) -> ControlFlow<B, bool>,
) -> ControlFlow<B> {
    for cell in options.iter() {
        options = options.without(cell);
        let digits = digits | position.candidates(cell);
        if digits.len() <= most_digits {
            let extensions = options & position.layout().peer_set(cell);
            cells.push(cell);
            if visit(Clique { cells, digits, extensions })? {
                extend(position, most_digits, cells, digits, extensions, visit)?;
            }
            cells.pop();
        }
    }
    ControlFlow::Continue(())
}
