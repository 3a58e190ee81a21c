//! The variables that are not drawn in the grid: unknowns, the cells of layers, and edges.
//!
//! They are numbered after the drawn cells. A domain shares the grid's table of values if it fits: its numbers
//! have the grid's digits of equal value, so that sums and houses take them, and a word such as `black` has a
//! further digit. A domain that does not fit has a table of its own, and lies in no house or plain sum.

use itertools::Itertools;

use super::{Board, Candidate, Cell, Edges, LayoutError, MAX_CELLS, Values};
use crate::{Digit, DigitSet};

/// The values that an unknown or a layer takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// These numbers.
    Numbers(Vec<i32>),
    /// These words, with what each is worth in expressions.
    Words(Vec<(String, i32)>),
}

/// A second value for every drawn cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Its name: `shade`, as in `r1c1.shade`.
    pub name: String,
    /// The digits that its cells take.
    pub digits: DigitSet,
    /// If it changes what cells count for in sums, a sentence that says how.
    pub worth: Option<String>,
    table: usize,
    first: usize,
}

/// What a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role<'a> {
    /// A cell of the grid.
    Drawn,
    /// The value of this drawn cell in a layer.
    Layered(&'a Layer, Cell),
    /// The unknown of this name, or a figure of a wide one.
    Unknown(&'a str),
    /// Whether these two drawn cells are joined.
    Edge(&'a Edges, [Cell; 2]),
}

/// A variable that is not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    Layered(usize),
    Edge(usize),
    Unknown { name: String, table: usize, digits: DigitSet },
}

impl Layer {
    /// Its variable for a drawn cell.
    pub fn at(&self, cell: Cell) -> Cell {
        Cell::new(self.first + cell.index())
    }
}

impl Board {
    /// Adds a variable that lies on no cell.
    pub fn add_variable(&mut self, name: String, domain: &Domain) -> Result<Cell, LayoutError> {
        let (table, digits) = self.make_room(1, domain)?;
        self.extras.push(Extra::Unknown { name, table, digits });
        Ok(Cell::new(self.variable_count() - 1))
    }

    /// Adds a layer.
    pub fn add_layer(
        &mut self,
        name: &str,
        domain: &Domain,
        worth: Option<String>,
    ) -> Result<(), LayoutError> {
        let (table, digits) = self.make_room(self.cell_count(), domain)?;
        self.layers.push(Layer { name: name.to_owned(), digits, worth, table, first: self.variable_count() });
        self.extras.extend(std::iter::repeat_n(Extra::Layered(self.layers.len() - 1), self.cell_count()));
        Ok(())
    }

    /// The table and the digits of `domain`, for `count` more variables.
    pub(super) fn make_room(
        &mut self,
        count: usize,
        domain: &Domain,
    ) -> Result<(usize, DigitSet), LayoutError> {
        if self.variable_count() + count > MAX_CELLS {
            return Err(LayoutError::TooManyVariables);
        }
        if let Some((shared, digits)) = self.shared.clone().with(domain, &self.shared) {
            self.width = self.width.max(shared.digits().len());
            self.shared = shared;
            return Ok((0, digits));
        }
        let (own, digits) = Values::default().with(domain, &self.shared).ok_or(LayoutError::TooManyValues)?;
        self.width = self.width.max(digits.len());
        // Equal domains have one table, so that their variables can see each other.
        let place = self.own_tables.iter().position(|known| *known == own).unwrap_or_else(|| {
            self.own_tables.push(own);
            self.own_tables.len() - 1
        });
        Ok((place + 1, digits))
    }

    /// The number of digits in the largest table.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// All those digits. The grid's table may have fewer.
    #[inline]
    pub fn all_digits(&self) -> DigitSet {
        DigitSet::all(self.width())
    }

    /// The digits of the grid's table that are numbers, and not words. No two have the same value.
    #[inline]
    pub fn numbers(&self) -> DigitSet {
        self.shared.numbers()
    }

    /// The grid's table of values.
    pub fn grid_values(&self) -> &Values {
        &self.shared
    }

    /// Every table of values, the grid's first.
    pub fn tables(&self) -> impl Iterator<Item = &Values> + Clone {
        std::iter::once(&self.shared).chain(&self.own_tables)
    }

    /// The place of a variable's table among those. Digits can be compared only within one table.
    #[inline]
    pub fn table_of(&self, variable: Cell) -> usize {
        match variable.index().checked_sub(self.cell_count()).map(|index| &self.extras[index]) {
            None => 0,
            Some(&Extra::Layered(layer)) => self.layers[layer].table,
            Some(&Extra::Edge(edges)) => self.edges[edges].table,
            Some(&Extra::Unknown { table, .. }) => table,
        }
    }

    /// Whether `variable` reads its digits in the grid's table.
    #[inline]
    pub fn shares_grid_table(&self, variable: Cell) -> bool {
        self.table_of(variable) == 0
    }

    /// What the digits of `variable` stand for.
    #[inline]
    pub fn values_of(&self, variable: Cell) -> &Values {
        self.table_of(variable).checked_sub(1).map_or(&self.shared, |own| &self.own_tables[own])
    }

    /// The same for the cells of a layer.
    pub fn values_of_layer(&self, layer: &Layer) -> &Values {
        self.values_of(layer.at(Cell(0)))
    }

    /// What a candidate's digit is worth.
    #[inline]
    pub fn value_of(&self, candidate: Candidate) -> i64 {
        self.values_of(candidate.cell).value(candidate.digit)
    }

    /// How a candidate's digit is spelled.
    #[inline]
    pub fn name_of(&self, candidate: Candidate) -> &str {
        self.values_of(candidate.cell).name(candidate.digit)
    }

    /// How the digits of some candidates are spelled together, as by [`Values::names`].
    pub fn names_of(&self, candidates: impl IntoIterator<Item = Candidate>) -> String {
        let mut by_table = vec![DigitSet::EMPTY; self.own_tables.len() + 1];
        candidates.into_iter().for_each(|one| by_table[self.table_of(one.cell)] |= DigitSet::of(one.digit));
        let used = self.tables().zip(by_table).filter(|(_, digits)| !digits.is_empty());
        used.map(|(table, digits)| table.names(digits)).join("/")
    }

    /// The words of all layers, with their values.
    pub fn words(&self) -> impl Iterator<Item = (&str, i64)> + Clone {
        self.tables().flat_map(|table| table.words().iter().map(|word| (table.name(word), table.value(word))))
    }

    /// The number of drawn cells, unknowns and cells of layers.
    #[inline]
    pub fn variable_count(&self) -> usize {
        self.cell_count() + self.extras.len()
    }

    /// The drawn cells in reading order, then the other variables.
    #[inline]
    pub fn variables(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.variable_count()).map(Cell::new)
    }

    /// Whether the drawn cells are the only variables.
    #[inline]
    pub fn is_all_drawn(&self) -> bool {
        self.extras.is_empty()
    }

    /// Whether `variable` is a cell of the grid.
    #[inline]
    pub fn is_drawn(&self, variable: Cell) -> bool {
        variable.index() < self.cell_count()
    }

    /// What `variable` stands for.
    #[inline]
    pub fn role(&self, variable: Cell) -> Role<'_> {
        match variable.index().checked_sub(self.cell_count()).map(|index| &self.extras[index]) {
            None => Role::Drawn,
            Some(Extra::Unknown { name, .. }) => Role::Unknown(name),
            Some(&Extra::Edge(edges)) => {
                let edges = &self.edges[edges];
                Role::Edge(edges, edges.pairs[variable.index() - edges.first])
            }
            Some(&Extra::Layered(layer)) => {
                let layer = &self.layers[layer];
                Role::Layered(layer, Cell::new(variable.index() - layer.first))
            }
        }
    }

    /// The drawn cell that `variable` is or belongs to: for an edge, its first. An unknown has none.
    #[inline]
    pub fn ground(&self, variable: Cell) -> Option<Cell> {
        match self.role(variable) {
            Role::Drawn => Some(variable),
            Role::Layered(_, cell) | Role::Edge(_, [cell, _]) => Some(cell),
            Role::Unknown(_) => None,
        }
    }

    /// The digits that `variable` takes.
    #[inline]
    pub fn domain(&self, variable: Cell) -> DigitSet {
        match variable.index().checked_sub(self.cell_count()).map(|index| &self.extras[index]) {
            None => self.digits(),
            Some(&Extra::Layered(layer)) => self.layers[layer].digits,
            Some(&Extra::Edge(edges)) => self.edges[edges].digits(),
            Some(&Extra::Unknown { digits, .. }) => digits,
        }
    }

    /// Whether `variable` takes none but these `digits` of the grid's table.
    pub fn takes_only(&self, variable: Cell, digits: DigitSet) -> bool {
        self.shares_grid_table(variable) && (self.domain(variable) - digits).is_empty()
    }

    /// Whether `variable` takes numbers, and not words.
    pub fn takes_numbers(&self, variable: Cell) -> bool {
        (self.domain(variable) - self.values_of(variable).numbers()).is_empty()
    }

    /// Whether `variable` may be a cell of a [`Sum`](super::Sum), which reads its digits by [`Board::value`].
    pub fn is_addend(&self, variable: Cell) -> bool {
        self.takes_only(variable, self.numbers())
    }

    /// The domain of each of `variables`.
    pub fn domains(&self, variables: &[Cell]) -> Vec<DigitSet> {
        variables.iter().map(|&variable| self.domain(variable)).collect()
    }

    /// The digit of `variable` that is worth `value`.
    pub fn digit_in(&self, variable: Cell, value: i64) -> Option<Digit> {
        self.domain(variable).iter().find(|&digit| self.value_of(variable.with(digit)) == value)
    }

    /// Whether `variable` takes one of two words, so that ruling one out fills it.
    #[inline]
    pub fn is_switch(&self, variable: Cell) -> bool {
        !self.is_drawn(variable) && self.domain(variable).len() == 2 && !self.takes_numbers(variable)
    }

    /// Makes `variables` helpers: two solutions that differ only there are the same.
    pub fn hide(&mut self, variables: impl IntoIterator<Item = Cell>) {
        self.helpers.extend(variables);
        self.helpers.sort_unstable();
    }

    /// The helpers, in order.
    #[inline]
    pub fn helpers(&self) -> &[Cell] {
        &self.helpers
    }

    /// Whether `variable` is a helper.
    #[inline]
    pub fn is_helper(&self, variable: Cell) -> bool {
        self.helpers.binary_search(&variable).is_ok()
    }

    /// The first variable, other than a helper, in which two solutions differ.
    pub fn first_difference(&self, solutions: [&[Digit]; 2]) -> Option<Cell> {
        self.variables()
            .find(|&cell| solutions[0][cell.index()] != solutions[1][cell.index()] && !self.is_helper(cell))
    }

    /// The layers in the order of their variables.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers that are no helpers.
    pub fn shown_layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| !self.is_helper(layer.at(Cell(0))))
    }

    /// The layer of this name, in any letter case.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name.eq_ignore_ascii_case(name))
    }

    /// The variable of an unknown, of a figure or of a helper, by its name in any letter case: `T`, or `T.tens`.
    pub fn unplaced(&self, name: &str) -> Option<Cell> {
        let is_named =
            |&cell: &Cell| matches!(self.role(cell), Role::Unknown(own) if own.eq_ignore_ascii_case(name));
        let unplaced = self.extras.iter().positions(|extra| matches!(extra, Extra::Unknown { .. }));
        unplaced.map(|place| Cell::new(self.cell_count() + place)).find(is_named)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board() -> Board {
        let mut board = Board::rectangle(4, 4, 4).unwrap();
        board.add_unknown("T", &[3, 4, 12]).unwrap();
        board
            .add_layer("shade", &Domain::Words(vec![("white".into(), 0), ("black".into(), 1)]), None)
            .unwrap();
        board
    }

    #[test]
    fn numbers_share_the_grids_digits_and_words_do_not() {
        let board = board();
        let (total, shade) = (board.unplaced("t").unwrap(), board.layer("Shade").unwrap());
        assert_eq!((board.size(), board.width(), board.variable_count()), (4, 7, 33));
        assert_eq!(board.digit_in(total, 3), board.digit_of_value(3));
        assert_eq!(board.digit_of_value(12), None);
        assert!((shade.digits & board.numbers()).is_empty());
        assert_eq!(board.role(shade.at(Cell(5))), Role::Layered(shade, Cell(5)));
    }

    #[test]
    fn variables_are_named_as_players_would_and_read_back() {
        let board = board();
        let (total, shade) = (board.unplaced("T").unwrap(), board.layer("shade").unwrap());
        let black = shade.at(Cell(1)).with(board.digit_in(shade.at(Cell(1)), 1).unwrap());
        assert_eq!(board.placement_name(black), "r1c2 is black");
        assert_eq!(board.placement_name(total.with(board.digit_in(total, 12).unwrap())), "T=12");
        assert_eq!(board.digits_name(board.domain(total)), "3/4/12");
        let some = [Cell(0), shade.at(Cell(0)), shade.at(Cell(1)), total];
        assert_eq!(board.cells_name(some), "r1c1,r1c12.shade,T");
        assert_eq!(board.parse_cells("R1C12.shade").unwrap(), some[1..3]);
        assert_eq!(board.parse_cells("t").unwrap(), [total]);
        assert!(board.parse_cells("r1c1.colour").is_err());
    }

    #[test]
    fn a_domain_that_does_not_fit_has_a_table_of_its_own() {
        let mut board = board();
        ["U", "V"].iter().for_each(|name| board.add_unknown(name, &(3..=34).collect_vec()).unwrap());
        board.add_unknown("W", &[4, 50]).unwrap();
        let [u, v, w] = ["U", "V", "W"].map(|name| board.unplaced(name).unwrap());
        assert_eq!([u, v, w].map(|unknown| board.table_of(unknown)), [1, 1, 0]);
        assert_eq!((board.width(), board.grid_values().digits().len()), (32, 8));
        assert_eq!(board.placement_name(u.with(Digit(31))), "U=34");
        assert!(board.takes_numbers(u) && !board.is_addend(u) && board.is_addend(w));
    }

    #[test]
    fn values_and_variables_have_their_limits() {
        let many = Domain::Numbers((1..=33).collect());
        assert_eq!(board().add_layer("u", &many, None), Err(LayoutError::TooManyValues));
        let mut wide = Board::rectangle(25, 25, 25).unwrap();
        assert_eq!(wide.add_layer("x", &Domain::Numbers(vec![1]), None), Err(LayoutError::TooManyVariables));
    }
}
