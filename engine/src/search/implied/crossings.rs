//! Two connected regions that share no cell cannot cross.
//!
//! So round the rim of the grid, and round any 2x2 square, their cells never come in the order A, B, A, B: a
//! path between the two A's would part the two B's, by the Jordan curve theorem.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::model::{Condition, Scan, Spot};
use crate::{Board, Cell, DigitSet, Layout};

/// Each two regions take a scan for every square. More pairs than those of three regions cost more than they yield.
const MOST_PAIRS: usize = 3;

pub(super) fn derive(layout: &Layout) -> Vec<(Vec<Cell>, Arc<Scan>)> {
    let board = layout.board();
    let regions = layout.constraints().iter().filter_map(|constraint| match &constraint.condition {
        Condition::Connected(connection) => Some((&constraint.cells, connection.digits)),
        _ => None,
    });
    let mut scans = Vec::new();
    let pairs = regions.tuple_combinations().filter(|(a, b)| a.0 == b.0 && (a.1 & b.1).is_empty());
    for ((cells, first), (_, second)) in pairs.take(MOST_PAIRS) {
        let mut by_domains = FxHashMap::default();
        let by_spot = cells.iter().map(|&cell| (board.spot(cell), cell)).into_group_map();
        let squares = cells.iter().map(|&cell| (board.spot(cell), Spot { row: 2, column: 2 }));
        for (corner, extent) in squares.chain([(Spot { row: 1, column: 1 }, board.extent())]) {
            let round =
                rim(corner, extent).filter_map(|spot| by_spot.get(&spot)).flatten().copied().collect_vec();
            let scan = by_domains
                .entry(board.domains(&round))
                .or_insert_with(|| without_alternation(board, &round, [first, second]).map(Arc::new));
            scans.extend(scan.clone().map(|scan| (round, scan)));
        }
    }
    scans
}

/// The rim of a rectangle, clockwise.
fn rim(corner: Spot, extent: Spot) -> impl Iterator<Item = Spot> {
    let (rows, columns) = (corner.row..corner.row + extent.row, corner.column..corner.column + extent.column);
    let top = columns.clone().map(move |column| (corner.row, column));
    let right = rows.clone().map(move |row| (row, corner.column + extent.column - 1));
    let bottom = columns.rev().map(move |column| (corner.row + extent.row - 1, column));
    let left = rows.rev().map(move |row| (row, corner.column));
    top.chain(right).chain(bottom).chain(left).unique().map(|(row, column)| Spot { row, column })
}

/// Accepts the digits of `cells` unless they switch between the two `regions` three times. `None` if they cannot.
fn without_alternation(board: &Board, cells: &[Cell], regions: [DigitSet; 2]) -> Option<Scan> {
    let step = |_, &(last, stretches): &(Option<usize>, u8), digit| {
        let region = regions.iter().position(|region| region.contains(digit)).or(last);
        Some((region, stretches + u8::from(region != last))).filter(|&(_, stretches)| stretches < 4)
    };
    let scan = Scan::over(board, &board.domains(cells), (None, 0), step, |_| true).ok()?;
    (!scan.is_free()).then(|| scan.minimised())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Digit;
    use crate::model::{Connection, Constraint, LayoutBuilder};

    /// Whether a 3x3 grid of `a`, `b` and `c` passes, if the cells of each of these sets of digits are connected.
    fn passes(grid: &str, regions: [u32; 2]) -> bool {
        let board = Board::rectangle(3, 3, 3).unwrap();
        let (cells, mut builder) = (board.cells().collect_vec(), LayoutBuilder::new(board.clone()));
        for digits in regions.map(DigitSet) {
            let condition = Condition::Connected(Arc::new(Connection::new(&board, &cells, digits)));
            builder.constraint(Constraint::unnamed(cells.clone(), condition)).unwrap();
        }
        let digits = grid.split(' ').flat_map(str::bytes).map(|letter| Digit(letter - b'a')).collect_vec();
        derive(&builder.build()).into_iter().all(|(cells, scan)| {
            Constraint::unnamed(cells, Condition::Scan(scan)).holds(&board, |cell| digits[cell.index()])
        })
    }

    #[test]
    fn regions_do_not_alternate_round_a_square_or_the_rim() {
        assert!(!passes("abb bab bbb", [0b001, 0b010]));
        assert!(!passes("cac bcb cac", [0b001, 0b010]));
        assert!(passes("aab abb aaa", [0b001, 0b010]));
    }

    #[test]
    fn regions_that_share_a_digit_may_cross() {
        assert!(passes("cac bcb cac", [0b101, 0b110]));
    }
}
