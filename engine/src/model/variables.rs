//! The variables that are not drawn in the grid: unknowns, and the cells of layers.
//!
//! They are numbered after the drawn cells, and draw on the same table of digits. Numbers share a digit
//! with the grid's digit of equal value, so that sums and houses take any of them. A word, such as
//! `black`, has a digit of its own.

use super::{Board, Cell, LayoutError, MAX_CELLS, MAX_DIGITS};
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
}

/// A variable that is not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    Layered(usize),
    Unknown(String, DigitSet),
}

impl Layer {
    /// Its variable for a drawn cell.
    pub fn at(&self, cell: Cell) -> Cell {
        Cell::new(self.first + cell.index())
    }
}

impl Board {
    /// Adds a variable that lies on no cell.
    pub(super) fn add_variable(&mut self, name: String, domain: &Domain) -> Result<Cell, LayoutError> {
        let digits = self.make_room(1, domain)?;
        self.extras.push(Extra::Unknown(name, digits));
        Ok(Cell::new(self.variable_count() - 1))
    }

    /// Adds a layer.
    pub fn add_layer(&mut self, name: &str, domain: &Domain) -> Result<(), LayoutError> {
        let digits = self.make_room(self.cell_count(), domain)?;
        self.layers.push(Layer { name: name.to_owned(), digits, first: self.variable_count() });
        self.extras.extend(std::iter::repeat_n(Extra::Layered(self.layers.len() - 1), self.cell_count()));
        Ok(())
    }

    /// The digits of `domain` for `count` more variables.
    fn make_room(&mut self, count: usize, domain: &Domain) -> Result<DigitSet, LayoutError> {
        if self.variable_count() + count > MAX_CELLS {
            return Err(LayoutError::TooManyVariables);
        }
        match domain {
            Domain::Numbers(numbers) => numbers.iter().map(|&number| self.number_digit(number)).collect(),
            Domain::Words(words) => words.iter().map(|(word, value)| self.add_digit(word, *value)).collect(),
        }
    }

    fn number_digit(&mut self, number: i32) -> Result<Digit, LayoutError> {
        let known = self.numbers.iter().find(|&digit| self.value(digit) == i64::from(number));
        let digit = known.map_or_else(|| self.add_digit(&number.to_string(), number), Ok)?;
        self.numbers |= DigitSet::of(digit);
        Ok(digit)
    }

    fn add_digit(&mut self, name: &str, value: i32) -> Result<Digit, LayoutError> {
        if self.width() == MAX_DIGITS {
            return Err(LayoutError::TooManyValues);
        }
        self.values.push(value);
        self.names.push(name.to_owned());
        Ok(Digit(self.width() as u8 - 1))
    }

    /// The number of digits that any variable takes: the grid's, then the others.
    #[inline]
    pub fn width(&self) -> usize {
        self.values.len()
    }

    /// All those digits.
    #[inline]
    pub fn all_digits(&self) -> DigitSet {
        DigitSet::all(self.width())
    }

    /// The digits that are numbers, and not words. No two have the same value.
    #[inline]
    pub fn numbers(&self) -> DigitSet {
        self.numbers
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
            Some(Extra::Unknown(name, _)) => Role::Unknown(name),
            Some(&Extra::Layered(layer)) => {
                let layer = &self.layers[layer];
                Role::Layered(layer, Cell::new(variable.index() - layer.first))
            }
        }
    }

    /// The drawn cell that `variable` is or belongs to. An unknown has none.
    #[inline]
    pub fn ground(&self, variable: Cell) -> Option<Cell> {
        match self.role(variable) {
            Role::Drawn => Some(variable),
            Role::Layered(_, cell) => Some(cell),
            Role::Unknown(_) => None,
        }
    }

    /// The digits that `variable` takes.
    #[inline]
    pub fn domain(&self, variable: Cell) -> DigitSet {
        match variable.index().checked_sub(self.cell_count()).map(|index| &self.extras[index]) {
            None => self.digits(),
            Some(&Extra::Layered(layer)) => self.layers[layer].digits,
            Some(&Extra::Unknown(_, digits)) => digits,
        }
    }

    /// Whether `variable` takes none but `digits`.
    pub fn takes_only(&self, variable: Cell, digits: DigitSet) -> bool {
        (self.domain(variable) - digits).is_empty()
    }

    /// Whether `variable` may be a cell of a [`Sum`](super::Sum), which reads its digits by [`Board::value`].
    pub fn is_addend(&self, variable: Cell) -> bool {
        self.takes_only(variable, self.numbers)
    }

    /// The domain of each of `variables`.
    pub fn domains(&self, variables: &[Cell]) -> Vec<DigitSet> {
        variables.iter().map(|&variable| self.domain(variable)).collect()
    }

    /// The digit of `variable` that is worth `value`.
    pub fn digit_in(&self, variable: Cell, value: i64) -> Option<Digit> {
        self.domain(variable).iter().find(|&digit| self.value(digit) == value)
    }

    /// Whether `variable` takes one of two words, so that ruling one out fills it.
    #[inline]
    pub fn is_switch(&self, variable: Cell) -> bool {
        !self.is_drawn(variable) && (self.domain(variable) - self.numbers).len() == 2
    }

    /// The layers in the order of their variables.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layer of this name, in any letter case.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name.eq_ignore_ascii_case(name))
    }

    /// The variable of an unknown or of a figure, by its name in any letter case: `T`, or `T.tens`.
    pub fn unplaced(&self, name: &str) -> Option<Cell> {
        let is_named =
            |&cell: &Cell| matches!(self.role(cell), Role::Unknown(own) if own.eq_ignore_ascii_case(name));
        self.unknowns.iter().flat_map(|unknown| &unknown.figures).map(|figure| figure.0).find(is_named)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board() -> Board {
        let mut board = Board::rectangle(4, 4, 4).unwrap();
        board.add_unknown("T", &vec![3, 4, 12]).unwrap();
        board.add_layer("shade", &Domain::Words(vec![("white".into(), 0), ("black".into(), 1)])).unwrap();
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
    fn values_and_variables_have_their_limits() {
        let many = Domain::Numbers((1..=33).collect());
        assert_eq!(board().add_layer("u", &many), Err(LayoutError::TooManyValues));
        let mut wide = Board::rectangle(25, 25, 25).unwrap();
        assert_eq!(wide.add_layer("x", &Domain::Numbers(vec![1])), Err(LayoutError::TooManyVariables));
    }
}
