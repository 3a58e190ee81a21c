//! Unknowns: numbers that lie on no cell. One with many values is held as its decimal figures.

use itertools::Itertools;

use super::{Board, Candidate, Cell, Domain, LayoutError};
use crate::DigitSet;

/// What the figures of a wide unknown are called, from the last: `T.units`.
const PLACES: [&str; 10] = [
    "units",
    "tens",
    "hundreds",
    "thousands",
    "ten_thousands",
    "hundred_thousands",
    "millions",
    "ten_millions",
    "hundred_millions",
    "billions",
];

/// An unknown as its author declared it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// Its name.
    pub name: String,
    /// Its values in rising order.
    pub values: Vec<i64>,
    /// Its variables with their place values, the highest first. Most unknowns have one, with place value 1.
    pub figures: Vec<(Cell, i64)>,
}

impl Unknown {
    /// Whether it is held as several figures.
    pub fn is_wide(&self) -> bool {
        self.figures.len() > 1
    }

    /// Its variables.
    pub fn cells(&self) -> Vec<Cell> {
        self.figures.iter().map(|figure| figure.0).collect()
    }

    /// What its variables hold when it has `value`, if that is one of its values.
    pub fn candidates(&self, board: &Board, value: i64) -> Option<Vec<Candidate>> {
        self.values.binary_search(&value).ok()?;
        let figure = |(index, &(cell, place)): (usize, &(Cell, i64))| {
            Some(cell.with(board.digit_in(cell, figure_of(value, place, index == 0))?))
        };
        self.figures.iter().enumerate().map(figure).collect()
    }

    /// The values that are left to it while its variables have these `digits`.
    pub fn values_within(&self, board: &Board, digits: impl Fn(Cell) -> DigitSet) -> Vec<i64> {
        let is_left = |one: &Candidate| digits(one.cell).contains(one.digit);
        let fits = |&value: &i64| self.candidates(board, value).is_some_and(|all| all.iter().all(is_left));
        self.values.iter().copied().filter(fits).collect()
    }
}

/// The first figure takes all that is above its place, and the sign.
fn figure_of(value: i64, place: i64, is_first: bool) -> i64 {
    if is_first { value.div_euclid(place) } else { value.div_euclid(place).rem_euclid(10) }
}

impl Board {
    /// Adds an unknown with these values, in rising order. Names are the caller's, who keeps them distinct.
    /// The caller must also hold a wide one to its values, since its figures can spell others.
    pub fn add_unknown(&mut self, name: &str, values: &[i32]) -> Result<(), LayoutError> {
        let values = values.iter().copied().map(i64::from).collect_vec();
        let mut outcome = Ok(());
        for length in 1..=PLACES.len() {
            let mut board = self.clone();
            let figure = |index: usize| {
                let place = 10i64.pow(index as u32);
                let figures = values.iter().map(|&value| figure_of(value, place, index + 1 == length) as i32);
                let name = if length == 1 { name.to_owned() } else { format!("{name}.{}", PLACES[index]) };
                Ok((
                    board
                        .add_variable(name, &Domain::Numbers(figures.sorted_unstable().dedup().collect()))?,
                    place,
                ))
            };
            outcome = (0..length).rev().map(figure).try_collect().map(|figures| {
                board.unknowns.push(Unknown { name: name.to_owned(), values: values.clone(), figures });
                *self = board;
            });
            if outcome != Err(LayoutError::TooManyValues) {
                break;
            }
        }
        outcome
    }

    /// The unknowns in the order of their variables.
    pub fn unknowns(&self) -> &[Unknown] {
        &self.unknowns
    }

    /// The unknowns that are no helpers.
    pub fn shown_unknowns(&self) -> impl Iterator<Item = &Unknown> {
        self.unknowns.iter().filter(|unknown| !self.is_helper(unknown.figures[0].0))
    }

    /// The unknown of this name, in any letter case.
    pub fn unknown(&self, name: &str) -> Option<&Unknown> {
        self.unknowns.iter().find(|unknown| unknown.name.eq_ignore_ascii_case(name))
    }
}
