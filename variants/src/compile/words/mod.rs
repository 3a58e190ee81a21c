//! The words with which steps speak of constraints: a name for each, and its rule in a sentence.
//!
//! An author's own words come first. Without them, the words follow from the keys and formulas where they can.

mod kinds;
mod layers;
mod pairs;
mod rivals;
mod tables;
mod totals;
mod vocabulary;

use coverset_engine::model::House;
use coverset_engine::{Board, Cell, notation};
use itertools::Itertools;
pub(crate) use kinds::{about_of, filled, is_whole, spread_place};
pub(super) use kinds::{noun, opening, typical};
pub(crate) use layers::either;
pub(super) use layers::{connection, connection_to_edge, distinct, one_per_digit, one_per_house, range};
pub(crate) use pairs::SIGN_RULE;
pub(super) use rivals::{number_rivals, tell_apart};
pub(super) use tables::pair_table;
pub(super) use totals::cage;
pub(super) use vocabulary::{ONE, TWO, Vocabulary, assignment};

/// `row 3`, or `the stripe at r1c1`.
pub(super) fn house(board: &Board, house: &House) -> String {
    let number = house.name.strip_prefix(house.kind.chars().next().unwrap_or_default());
    match number.filter(|number| number.parse::<u32>().is_ok()) {
        Some(number) => format!("{} {number}", house.kind),
        None => format!("the {} {}", house.kind, notation::place(board, &house.cells)),
    }
}

/// `r1c1 and T`, or `r1c1, r1c2, r1c3 and 6 more`.
pub(super) fn some_cells(board: &Board, variables: &[Cell]) -> String {
    const NAMED: usize = 3;
    let mut names = variables.iter().map(|&cell| notation::owner_name(board, cell)).unique().collect_vec();
    if names.len() > NAMED + 1 {
        let more = names.split_off(NAMED).len();
        names.push(format!("{more} more"));
    }
    notation::list(names, "and")
}
