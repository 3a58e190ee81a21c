//! A table of values: what each digit of a variable is worth, and how it is spelled.

use itertools::Itertools;

use super::{Domain, MAX_DIGITS};
use crate::{Digit, DigitSet};

/// What the digits of some variables stand for. The same digit in two tables may be two different values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values {
    values: Vec<i32>,
    names: Vec<String>,
    numbers: DigitSet,
    /// The digits that are spelled by a symbol of the grid.
    symbols: DigitSet,
}

impl Values {
    /// The table of a grid's digits.
    pub(super) fn of_grid(values: Vec<i32>, symbols: &[char]) -> Self {
        let all = DigitSet::all(values.len());
        Self { values, names: symbols.iter().map(char::to_string).collect(), numbers: all, symbols: all }
    }

    /// This table with the values of `domain`, and their digits, if they fit. A number is spelled as in `grid`.
    pub(super) fn with(mut self, domain: &Domain, grid: &Self) -> Option<(Self, DigitSet)> {
        let mut digits = DigitSet::EMPTY;
        match domain {
            Domain::Numbers(numbers) => {
                for &number in numbers {
                    let symbol = grid.digit_of(number).filter(|&digit| grid.symbols.contains(digit));
                    let name = symbol.map_or_else(|| number.to_string(), |digit| grid.name(digit).to_owned());
                    let digit = DigitSet::of(self.digit_of(number).or_else(|| self.push(name, number))?);
                    digits |= digit;
                    self.numbers |= digit;
                    if symbol.is_some() {
                        self.symbols |= digit;
                    }
                }
            }
            Domain::Words(words) => {
                for (word, value) in words {
                    let known = self
                        .words()
                        .iter()
                        .find(|&digit| self.identity(digit) == ((*value).into(), Some(word)));
                    digits |= DigitSet::of(known.or_else(|| self.push(word.clone(), *value))?);
                }
            }
        }
        Some((self, digits))
    }

    fn digit_of(&self, number: i32) -> Option<Digit> {
        self.numbers.iter().find(|digit| self.values[digit.index()] == number)
    }

    fn push(&mut self, name: String, value: i32) -> Option<Digit> {
        (self.values.len() < MAX_DIGITS).then(|| {
            self.values.push(value);
            self.names.push(name);
            Digit(self.values.len() as u8 - 1)
        })
    }

    /// Every digit of the table.
    #[inline]
    pub fn digits(&self) -> DigitSet {
        DigitSet::all(self.values.len())
    }

    /// The digits that are numbers. No two have the same value.
    #[inline]
    pub fn numbers(&self) -> DigitSet {
        self.numbers
    }

    /// The digits that are words.
    pub fn words(&self) -> DigitSet {
        self.digits() - self.numbers
    }

    /// Whether `digit` is a number, and not a word.
    #[inline]
    pub fn is_number(&self, digit: Digit) -> bool {
        self.numbers.contains(digit)
    }

    /// Whether `digit` has the value and the symbol of a digit of the grid.
    pub fn is_symbol(&self, digit: Digit) -> bool {
        self.symbols.contains(digit)
    }

    /// What `digit` is worth in sums and expressions.
    #[inline]
    pub fn value(&self, digit: Digit) -> i64 {
        i64::from(self.values[digit.index()])
    }

    /// How `digit` is spelled: a symbol of the grid, a number such as `12`, or a word such as `black`.
    #[inline]
    pub fn name(&self, digit: Digit) -> &str {
        &self.names[digit.index()]
    }

    /// The symbols of `digits`, run together: `147`. Longer names are kept apart: `9/10`.
    pub fn names(&self, digits: DigitSet) -> String {
        if (digits - self.symbols).is_empty() {
            return digits.iter().map(|digit| self.name(digit)).collect();
        }
        digits.iter().sorted_by_key(|&digit| self.value(digit)).map(|digit| self.name(digit)).join("/")
    }

    /// A key that digits of any two tables share only if they are the same number or the same word.
    pub fn identity(&self, digit: Digit) -> (i64, Option<&str>) {
        (self.value(digit), (!self.is_number(digit)).then(|| self.name(digit)))
    }
}
