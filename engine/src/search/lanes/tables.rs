//! A layout as the permutes that the vector kernel runs.

use crate::Layout;

pub(in crate::search) const LANES: usize = 32;
/// How many vectors hold the cells.
pub(super) const CELL_VECTORS: usize = 3;
/// The side of the largest square grid that fits in them.
pub(super) const MOST_DIGITS: usize = (CELL_VECTORS * LANES).isqrt();
/// A lane that no cell has. It stays 0, and stands in for the cells that a short house lacks.
const NO_CELL: usize = CELL_VECTORS * LANES - 1;
/// One permute reads at most two vectors of houses.
const MOST_BANKS: usize = 2;
/// What one more candidate adds to a cell's key.
const KEY_STEP: usize = 4096;
/// The candidates in a cell's houses, which are taken off its key, must stay below one step.
const MOST_HOUSES_PER_CELL: usize = (KEY_STEP - 1) / (MOST_DIGITS * MOST_DIGITS);

/// One vector in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(in crate::search) struct Row(pub(in crate::search) [u16; LANES]);

/// Per lane, the number of bits in its index.
pub(super) static BIT_COUNTS: Row = {
    let (mut row, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        row[lane] = lane.count_ones() as u16;
        lane += 1;
    }
    Row(row)
};

/// Per number of candidates, a cell's key before its houses are weighed. Solved cells come last.
pub(super) static BASE_KEYS: Row = {
    let (mut row, mut count) = ([u16::MAX; LANES], 2);
    while count <= MOST_DIGITS {
        row[count] = (count * KEY_STEP) as u16;
        count += 1;
    }
    Row(row)
};

/// Up to 32 houses, one in each lane.
#[derive(Clone)]
pub(super) struct Bank {
    /// For each k, the k-th cell of each house.
    pub(super) members: [Row; MOST_DIGITS],
    /// For each k, the houses whose k-th cell is in the last vector of cells.
    pub(super) in_last_vector: [u32; MOST_DIGITS],
    /// Every digit for a full house, none for a partial one.
    pub(super) required: Row,
}

pub(super) struct Tables {
    pub(super) cell_count: usize,
    /// The top bit of every lane that is a cell. Subtracting 1 sets it only if there is no candidate.
    pub(super) top_bits: [Row; CELL_VECTORS],
    /// The last lane of the last bank is an empty house.
    pub(super) banks: Vec<Bank>,
    /// For each n, the n-th house of each cell, or the empty house.
    pub(super) houses_of: Vec<[Row; CELL_VECTORS]>,
}

impl Tables {
    /// `None` unless the layout is small and made of houses alone.
    pub(super) fn new(layout: &Layout) -> Option<Self> {
        let board = layout.board();
        let bank_count = layout.house_count() / LANES + 1;
        let depth = board.cells().map(|cell| layout.houses_of(cell).len()).max()?;
        if board.size() > MOST_DIGITS
            || board.cell_count() > NO_CELL
            || bank_count > MOST_BANKS
            || depth > MOST_HOUSES_PER_CELL
            || !layout.constraints().is_empty()
            || !board.is_all_drawn()
        {
            return None;
        }
        let empty_bank = Bank {
            members: [Row([NO_CELL as u16; LANES]); MOST_DIGITS],
            in_last_vector: [u32::MAX; MOST_DIGITS],
            required: Row::default(),
        };
        let no_house = Row([(bank_count * LANES - 1) as u16; LANES]);
        let mut tables = Self {
            cell_count: board.cell_count(),
            top_bits: [Row::default(); CELL_VECTORS],
            banks: vec![empty_bank; bank_count],
            houses_of: vec![[no_house; CELL_VECTORS]; depth],
        };
        for (id, house) in layout.houses() {
            let (bank, lane) = (&mut tables.banks[id.index() / LANES], id.index() % LANES);
            bank.required.0[lane] = if layout.is_full(id) { board.digits().0 as u16 } else { 0 };
            for (k, cell) in house.cells.iter().enumerate() {
                bank.members[k].0[lane] = cell.0;
                bank.in_last_vector[k] &= !(u32::from(cell.index() / LANES < CELL_VECTORS - 1) << lane);
            }
        }
        for cell in board.cells() {
            let (vector, lane) = (cell.index() / LANES, cell.index() % LANES);
            tables.top_bits[vector].0[lane] = 1 << (u16::BITS - 1);
            for (rows, house) in tables.houses_of.iter_mut().zip(layout.houses_of(cell)) {
                rows[vector].0[lane] = house.0 as u16;
            }
        }
        Some(tables)
    }
}
