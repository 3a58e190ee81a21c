//! Random connected regions: neighbouring regions trade cells, as long as both stay in one piece.

use coverset_engine::{Board, Cell};
use coverset_variants::Regions;
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// The labels after this many tries to trade, of cells that `may_trade`.
pub fn shuffled(
    board: &Board,
    start: &Regions,
    trades: usize,
    may_trade: impl Fn(Cell, Cell) -> bool,
    random: &mut ChaCha8Rng,
) -> Vec<usize> {
    let mut labels = start.labels.clone();
    for _ in 0..trades {
        let given = Cell::new(random.random_range(0..board.cell_count()));
        let label = |cell: Cell| labels[cell.index()];
        let ours = label(given);
        let Some(theirs) =
            board.adjacent(given).map(label).filter(|&other| other != ours).choose_stable(random)
        else {
            continue;
        };
        let can_be_taken = |&cell: &Cell| {
            label(cell) == theirs
                && may_trade(given, cell)
                && start.zones[cell.index()] == start.zones[given.index()]
                && board.adjacent(cell).any(|next| label(next) == ours)
        };
        let Some(taken) = board.cells().filter(can_be_taken).choose_stable(random) else { continue };
        labels.swap(given.index(), taken.index());
        if !is_connected(board, &labels, given) || !is_connected(board, &labels, taken) {
            labels.swap(given.index(), taken.index());
        }
    }
    labels
}

/// Whether the region of `first` is in one piece.
fn is_connected(board: &Board, labels: &[usize], first: Cell) -> bool {
    let region = board.cells().filter(|cell| labels[cell.index()] == labels[first.index()]).collect_vec();
    board.components(&region).len() == 1
}

/// Whether two labellings make the same regions.
pub fn are_alike(first: &[usize], second: &[usize]) -> bool {
    first.iter().zip(second).unique().count() == first.iter().unique().count()
}
