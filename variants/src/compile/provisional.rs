//! Regions that stand in for those a generator has yet to invent, so that its variant can be compiled.

use coverset_engine::{Board, Cell};
use itertools::Itertools;

use super::board::Grids;
use super::boxes::default_shape;
use super::size::size_of;
use crate::document::Invented;
use crate::fault::Result;
use crate::stack::Stack;

/// Regions to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    /// Per cell, a number for its region.
    pub labels: Vec<usize>,
    /// Per cell, a number for the grids that it lies in. Only cells of one zone may trade regions.
    pub zones: Vec<usize>,
}

/// Where a generator starts from if the regions are left to it: the default boxes or else the rows,
/// and those as a map.
pub(crate) fn provisional_regions(stack: Stack<'_>) -> Result<Option<(Regions, String)>> {
    let mut invented = stack.all("invent", |document| &document.rules.invent);
    if !invented.any(|(_, &what)| what == Invented::Regions)
        || stack.last("regions", |document| &document.rules.regions).is_some()
    {
        return Ok(None);
    }
    let size = size_of(stack)?;
    let grids = Grids::read(stack, size)?;
    let (board, [rows, columns]) = (grids.board(stack, size)?, grids.shape);
    let tiles = |&[height, width]: &[usize; 2]| rows % height == 0 && columns % width == 0;
    let [height, width] = default_shape(size).filter(tiles).unwrap_or([1, columns]);
    let (mut boxes, mut zones) = (Vec::new(), Vec::new());
    for spot in board.cells().map(|cell| board.spot(cell)) {
        let corners = grids.corners.iter().filter(|&&corner| grids.holds(corner, spot)).collect_vec();
        boxes.push([
            spot.row - (spot.row - corners[0].row) % height,
            spot.column - (spot.column - corners[0].column) % width,
        ]);
        zones.push(corners);
    }
    let regions = Regions { labels: numbered(&boxes), zones: numbered(&zones) };
    let map = region_map(&board, &regions.labels);
    Ok(Some((regions, map)))
}

/// Per item, the place of the first that equals it.
fn numbered<T: PartialEq>(items: &[T]) -> Vec<usize> {
    items.iter().map(|item| items.iter().take_while(|&earlier| earlier != item).count()).collect()
}

/// A map with a label for each number, beyond the Latin letters if need be.
pub(crate) fn region_map(board: &Board, labels: &[usize]) -> String {
    let letter = |number| ('A'..='Z').chain('a'..='z').chain('\u{4e00}'..).nth(number).unwrap_or('?');
    let order = labels.iter().unique().collect_vec();
    let letter_of = |label| letter(order.iter().take_while(|&&known| known != label).count());
    let rows = labels.iter().enumerate().chunk_by(|&(index, _)| board.spot(Cell::new(index)).row);
    rows.into_iter().map(|(_, row)| row.map(|(_, label)| letter_of(label)).collect::<String>()).join("\n")
}
