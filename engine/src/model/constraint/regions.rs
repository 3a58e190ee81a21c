//! Regions to find: the edges cut the grid into connected regions, each of which holds every digit once.

use petgraph::unionfind::UnionFind;

use crate::model::{Edges, LayoutError};
use crate::{Board, Cell, Digit, DigitSet};

/// The constraint reads the drawn cells in reading order, and then a variable for each of its `pairs`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    /// The number of cells in a region, which is that of the digits.
    pub size: usize,
    /// The number of cells in a row of the grid.
    pub columns: usize,
    /// The number of drawn cells.
    pub cell_count: usize,
    /// Every two adjacent cells, and any others that a rule asks about.
    pub pairs: Vec<[usize; 2]>,
    /// The digit of a pair in two regions.
    pub parted: Digit,
    /// The digit of a pair in one region.
    pub joined: Digit,
}

impl Regions {
    /// A set of cells is one 128-bit word.
    pub const MAX_CELLS: usize = 128;

    /// The constraint that `edges` cut the board into regions, and its variables.
    pub fn new(board: &Board, edges: &Edges) -> Result<(Vec<Cell>, Self), LayoutError> {
        let (extent, cell_count, size) = (board.extent(), board.cell_count(), board.size());
        if cell_count != extent.row * extent.column || cell_count > Self::MAX_CELLS || cell_count % size != 0
        {
            return Err(LayoutError::UnfitForRegions);
        }
        let pairs = edges.pairs.iter().map(|pair| pair.map(Cell::index)).collect();
        let regions = Self {
            size,
            columns: extent.column,
            cell_count,
            pairs,
            parted: edges.parted,
            joined: edges.joined,
        };
        Ok((board.cells().chain(edges.variables().map(|(variable, _)| variable)).collect(), regions))
    }

    /// The number of variables that it reads.
    pub fn length(&self) -> usize {
        self.cell_count + self.pairs.len()
    }

    /// Whether the cells of a pair share a side.
    pub fn are_adjacent(&self, [a, b]: [usize; 2]) -> bool {
        b == a + self.columns || b == a + 1 && b % self.columns != 0
    }

    pub(super) fn holds(&self, digits: &[Digit]) -> bool {
        let pairs = self
            .pairs
            .iter()
            .zip(&digits[self.cell_count..])
            .map(|(&pair, &digit)| (pair, digit == self.joined));
        let mut regions = UnionFind::new(self.cell_count);
        for ([a, b], _) in pairs.clone().filter(|&(pair, is_joined)| is_joined && self.are_adjacent(pair)) {
            regions.union(a, b);
        }
        let mut contents = vec![(0, DigitSet::EMPTY); self.cell_count];
        for (cell, &digit) in digits[..self.cell_count].iter().enumerate() {
            let (count, held) = &mut contents[regions.find(cell)];
            (*count, *held) = (*count + 1, *held | DigitSet::of(digit));
        }
        contents.iter().all(|&(count, held)| count == 0 || [count, held.len()] == [self.size; 2]) && { pairs }
            .all(|([a, b], is_joined)| regions.equiv(a, b) == is_joined)
    }
}
