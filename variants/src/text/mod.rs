//! The small notations inside documents: cell lists, maps, grids and pencil marks.

mod alphabet;
mod cells;
mod grid;
mod map;
mod marks;
mod rows;

pub(crate) use crate::words::words;
pub(crate) use alphabet::{Alphabet, Notation, is_reserved};
pub(crate) use cells::{cell_list, cell_path, check_drawn, one_cell};
pub(crate) use grid::{check_default_symbols, check_square, implied_side, implied_symbols, side_of_square};
pub(crate) use map::{Map, labels};
pub(crate) use marks::{absent, is_list, write_marks};
pub(crate) use rows::{RowReader, is_blank, is_border, is_rule};
