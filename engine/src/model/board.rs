//! The cells and digits of a puzzle, before any constraint.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::variables::Extra;
use super::{Candidate, Cell, Layer, LayoutError, MAX_CELLS, MAX_DIGITS, MAX_SIDE, Spot, Unknown, Values};
use crate::{Digit, DigitSet};

/// Which cells exist, and what the digits are worth and look like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The grid's table, which has its digits and then the further values of the domains that share it.
    pub(super) shared: Values,
    /// The tables of the domains that do not fit into it.
    pub(super) own_tables: Vec<Values>,
    /// The size of the largest table.
    pub(super) width: usize,
    pub(super) extras: Vec<Extra>,
    pub(super) layers: Vec<Layer>,
    pub(super) unknowns: Vec<Unknown>,
    pub(super) edges: Vec<super::Edges>,
    /// The variables that are no part of a solution.
    pub(super) helpers: Vec<Cell>,
    /// Per digit of the grid.
    symbols: Vec<char>,
    spots: Vec<Spot>,
    extent: Spot,
    cell_by_spot: Vec<Option<Cell>>,
}

impl Board {
    /// A board with one digit per value and one cell per distinct spot.
    pub fn new(values: Vec<i32>, symbols: Vec<char>, mut spots: Vec<Spot>) -> Result<Self, LayoutError> {
        spots.sort_unstable();
        spots.dedup();
        if !(1..=MAX_DIGITS).contains(&values.len()) {
            return Err(LayoutError::DigitCount(values.len()));
        }
        if symbols.len() != values.len() || has_repeats(&values) || has_repeats(&symbols) {
            return Err(LayoutError::AmbiguousDigits);
        }
        if !(1..=MAX_CELLS).contains(&spots.len()) {
            return Err(LayoutError::CellCount(spots.len()));
        }
        let in_range = |number: usize| (1..=MAX_SIDE).contains(&number);
        if let Some(&spot) = spots.iter().find(|spot| !in_range(spot.row) || !in_range(spot.column)) {
            return Err(LayoutError::SpotOutOfRange(spot));
        }
        let extent = spots.iter().fold(Spot { row: 0, column: 0 }, |far, spot| Spot {
            row: far.row.max(spot.row),
            column: far.column.max(spot.column),
        });
        let mut cell_by_spot = vec![None; extent.row * extent.column];
        for (index, spot) in spots.iter().enumerate() {
            cell_by_spot[(spot.row - 1) * extent.column + spot.column - 1] = Some(Cell::new(index));
        }
        let (width, shared) = (values.len(), Values::of_grid(values, &symbols));
        let (own_tables, extras, layers, unknowns, edges, helpers) = Default::default();
        Ok(Self {
            shared,
            own_tables,
            width,
            extras,
            layers,
            unknowns,
            edges,
            helpers,
            symbols,
            spots,
            extent,
            cell_by_spot,
        })
    }

    /// A full rectangle with the digits 1 to `size` in their default symbols.
    pub fn rectangle(size: usize, rows: usize, columns: usize) -> Result<Self, LayoutError> {
        let values: Vec<i32> = (1..).take(size).collect();
        let symbols = values.iter().filter_map(|&value| Self::default_symbol(value)).collect();
        let spots = (1..=rows).flat_map(|row| (1..=columns).map(move |column| Spot { row, column }));
        Self::new(values, symbols, spots.collect())
    }

    /// `0` to `9`, then `A` to `Z`.
    pub fn default_symbol(value: i32) -> Option<char> {
        char::from_digit(u32::try_from(value).ok()?, 36).map(|symbol| symbol.to_ascii_uppercase())
    }

    /// The number of digits in the grid.
    #[inline]
    pub fn size(&self) -> usize {
        self.symbols.len()
    }

    /// Every digit of the grid.
    #[inline]
    pub fn digits(&self) -> DigitSet {
        DigitSet::all(self.size())
    }

    /// What a digit of the grid's table is worth. For any variable's, see [`Board::values_of`].
    #[inline]
    pub fn value(&self, digit: Digit) -> i64 {
        self.shared.value(digit)
    }

    /// The sum of these digits' values.
    pub fn total(&self, digits: DigitSet) -> i64 {
        digits.iter().map(|digit| self.value(digit)).sum()
    }

    /// The digit of the grid that is worth `value`.
    pub fn digit_of_value(&self, value: i64) -> Option<Digit> {
        self.digits().iter().find(|&digit| self.value(digit) == value)
    }

    /// How a digit of the grid is spelled in it.
    #[inline]
    pub fn symbol(&self, digit: Digit) -> char {
        self.symbols[digit.index()]
    }

    /// How a digit of the grid's table is spelled: its symbol, a number such as `12`, or a word such as `black`.
    #[inline]
    pub fn digit_name(&self, digit: Digit) -> &str {
        self.shared.name(digit)
    }

    /// The number of drawn cells.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.spots.len()
    }

    /// Every drawn cell in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.cell_count()).map(Cell::new)
    }

    /// Where `cell` is drawn. A layer's cell lies where its drawn cell does, and an unknown in row 0.
    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        self.ground(cell).map_or(Spot { row: 0, column: 0 }, |ground| self.spots[ground.index()])
    }

    /// The last row and the last column that hold a cell.
    pub fn extent(&self) -> Spot {
        self.extent
    }

    /// The cell in this row and column, if it exists.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        let inside = (1..=self.extent.row).contains(&row) && (1..=self.extent.column).contains(&column);
        inside.then(|| self.cell_by_spot[(row - 1) * self.extent.column + column - 1]).flatten()
    }

    /// The drawn cell that lies these steps down and right of `cell`, if there is one.
    pub fn step(&self, cell: Cell, [down, right]: [isize; 2]) -> Option<Cell> {
        let Spot { row, column } = self.spot(self.ground(cell)?);
        self.cell_at(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
    }

    /// The cells that share an edge with `cell`, in reading order.
    #[inline]
    pub fn adjacent(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let spot = self.ground(cell).map(|ground| self.spot(ground));
        let around = spot.map(|Spot { row, column }| {
            [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
        });
        around
            .map_or([None; 4], |around| around.map(|(row, column)| self.cell_at(row, column)))
            .into_iter()
            .flatten()
    }

    /// Splits `cells`, which must be drawn and in reading order, into the parts that are connected by edges. Each
    /// part is in reading order, and the parts are in the order of their first cells.
    pub fn components(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut sets = UnionFind::<usize>::new(cells.len());
        for (place, &cell) in cells.iter().enumerate() {
            let Spot { row, column } = self.spot(cell);
            let before = [self.cell_at(row - 1, column), self.cell_at(row, column - 1)].into_iter().flatten();
            before
                .filter_map(|next| cells[..place].binary_search(&next).ok())
                .for_each(|earlier| _ = sets.union(earlier, place));
        }
        let (mut parts, mut part_of_set) = (Vec::<Vec<Cell>>::new(), vec![None; cells.len()]);
        for (&cell, set) in cells.iter().zip(sets.into_labeling()) {
            let part = *part_of_set[set].get_or_insert_with(|| {
                parts.push(Vec::new());
                parts.len() - 1
            });
            parts[part].push(cell);
        }
        parts
    }

    /// The length of a bit set with a place for every candidate.
    #[inline]
    pub fn candidate_count(&self) -> usize {
        self.variable_count() * self.width()
    }

    /// A candidate's place in such a bit set.
    #[inline]
    pub fn index_of(&self, candidate: Candidate) -> usize {
        candidate.cell.index() * self.width() + candidate.digit.index()
    }

    /// The inverse of [`Board::index_of`].
    #[inline]
    pub fn candidate_at(&self, index: usize) -> Candidate {
        Cell::new(index / self.width()).with(Digit((index % self.width()) as u8))
    }

    /// The one-line form of a grid: a symbol per drawn cell, `.` for an open one.
    pub fn line(&self, grid: impl IntoIterator<Item = Option<Digit>>) -> String {
        let symbols = grid
            .into_iter()
            .take(self.cell_count())
            .map(|digit| digit.map_or('.', |digit| self.symbol(digit)));
        // Batches write many lines, and bytes are several times as quick to collect.
        match self.symbols.iter().all(char::is_ascii) {
            true => String::from_utf8(symbols.map(|symbol| symbol as u8).collect()).expect("it is ASCII"),
            false => symbols.collect(),
        }
    }
}

fn has_repeats<T: PartialEq>(few: &[T]) -> bool {
    few.iter().tuple_combinations().any(|(a, b)| a == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn components_join_at_edges_and_not_at_corners_or_across_rows() {
        let board = Board::rectangle(4, 4, 4).unwrap();
        let parts = board.components(&[0, 3, 4, 7, 9, 12, 13].map(Cell));
        assert_eq!(parts, [&[0, 4].map(Cell)[..], &[3, 7].map(Cell), &[9, 12, 13].map(Cell)]);
    }
}
