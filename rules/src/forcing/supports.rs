//! What each constraint of a net still supports, as digits come and go.

use coverset_engine::fillings::{self, Listing};
use coverset_engine::layout::{Condition, Constraint};
use rustc_hash::FxHashMap;

use crate::technique::*;

/// The partial fillings that making one table may visit.
const TABLE_EFFORT: usize = 20_000;

/// A table is made once its constraint has been asked this often.
const ASKED_BEFORE_TABLE: usize = 6;

/// Results remembered for a constraint with no table, before its store is emptied.
const MOST_REMEMBERED: usize = 50_000;

/// One constraint's answers.
#[derive(Default)]
pub(crate) struct Supports {
    asked: usize,
    table: Option<Table>,
    remembered: FxHashMap<Vec<DigitSet>, Vec<DigitSet>>,
}

impl Supports {
    /// Cuts `digits`, which has a set for each cell of the constraint, down to those of its fillings.
    pub fn narrow(&mut self, position: &Position, constraint: &Constraint, digits: &mut [DigitSet]) {
        if let Condition::Pair(table) = &constraint.condition {
            let partners = [0, 1].map(|side| {
                digits[side].iter().fold(DigitSet::EMPTY, |all, digit| all | table.partners(side, digit))
            });
            digits[0] &= partners[1];
            digits[1] &= partners[0];
            return;
        }
        self.asked += 1;
        if self.asked == ASKED_BEFORE_TABLE {
            self.table = Listing::within(position, constraint, TABLE_EFFORT)
                .map(|listing| Table::new(position, constraint, &listing));
        }
        if let Some(table) = &mut self.table {
            return table.narrow(digits);
        }
        if self.remembered.len() > MOST_REMEMBERED {
            self.remembered.clear();
        }
        let walk = |digits: &Vec<DigitSet>| fillings::support(position.layout(), constraint, digits);
        let kept = self.remembered.entry(digits.to_vec()).or_insert_with_key(walk);
        digits.copy_from_slice(kept);
    }
}

/// For each open candidate of a constraint, the fillings that have it, as a row of bits.
struct Table {
    /// Each open cell's place in the constraint, and its digits when the table was made.
    cells: Vec<(usize, DigitSet)>,
    digit_count: usize,
    rows: Vec<u64>,
    /// Scratch, one row wide.
    live: Vec<u64>,
}

impl Table {
    fn new(position: &Position, constraint: &Constraint, listing: &Listing) -> Self {
        let marks = constraint.cells.iter().map(|&cell| position.marks(cell));
        let cells =
            marks.enumerate().filter(|&(index, _)| position.is_open(constraint.cells[index])).collect_vec();
        let (digit_count, width) = (position.board().width(), listing.iter().count().div_ceil(64));
        let mut rows = vec![0; cells.len() * digit_count * width];
        for (number, filling) in listing.iter().enumerate() {
            for (cell, digit) in filling.iter().enumerate() {
                rows[(cell * digit_count + digit.index()) * width + number / 64] |= 1 << (number % 64);
            }
        }
        Self { cells, digit_count, rows, live: vec![0; width] }
    }

    fn narrow(&mut self, digits: &mut [DigitSet]) {
        let width = self.live.len();
        let row =
            |cell: usize, digit: usize| &self.rows[(cell * self.digit_count + digit) * width..][..width];
        self.live.fill(u64::MAX);
        for (cell, &(index, at_first)) in self.cells.iter().enumerate() {
            for gone in (at_first - digits[index]).iter() {
                self.live.iter_mut().zip(row(cell, gone.index())).for_each(|(live, row)| *live &= !row);
            }
        }
        for (cell, &(index, _)) in self.cells.iter().enumerate() {
            let is_used =
                |digit: usize| self.live.iter().zip(row(cell, digit)).any(|(live, row)| live & row != 0);
            digits[index] = digits[index].iter().filter(|digit| is_used(digit.index())).collect();
        }
    }
}
