//! Remembering what a constraint keeps of its cells' digits, since the same question comes again and again.

use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Strength, constraints};
use crate::fillings::Listing;
use crate::model::Constraint;
use crate::{ConstraintId, DigitSet, Layout, Position};

/// The partial fillings that making one table may visit.
const TABLE_EFFORT: usize = 20_000;

/// A table is made once its constraint has been asked this often.
const ASKED_BEFORE_TABLE: usize = 6;

/// A cache starts afresh at this size.
const MOST_REMEMBERED: usize = 1 << 14;

/// From a constraint's digits to those that it keeps.
#[derive(Default)]
struct Cache(FxHashMap<Vec<DigitSet>, Vec<DigitSet>>);

/// Per declared constraint, what a glance keeps. It lasts as long as the layout.
struct Glances(Vec<Arc<Mutex<Cache>>>);

/// One constraint in one position.
pub struct Narrower {
    strength: Strength,
    glances: Option<Arc<Mutex<Cache>>>,
    asked: usize,
    table: Option<Table>,
    cache: Cache,
}

impl Cache {
    fn narrow(&mut self, digits: &mut [DigitSet], work: impl FnOnce(&mut [DigitSet])) {
        if let Some(kept) = self.0.get(&*digits) {
            return digits.copy_from_slice(kept);
        }
        if self.0.len() == MOST_REMEMBERED {
            self.0.clear();
        }
        let before = digits.to_vec();
        work(digits);
        self.0.insert(before, digits.to_vec());
    }
}

impl Narrower {
    /// With nothing remembered yet.
    pub fn new(position: &Position, id: ConstraintId, strength: Strength) -> Self {
        let constraint = position.constraint(id);
        let all = |layout: &Layout| Glances(layout.constraints().iter().map(|_| Arc::default()).collect());
        let is_shared = strength == Strength::Glance && !constraint.is_pair();
        let glances = is_shared.then(|| position.layout().derived(all).0.get(id.index()).cloned()).flatten();
        Self { strength, glances, asked: 0, table: None, cache: Cache::default() }
    }

    /// Cuts down `digits`, which has a set for each cell. Each call must be about the same position and constraint.
    pub fn narrow(&mut self, position: &Position, constraint: &Constraint, digits: &mut [DigitSet]) {
        let (strength, sight) = (self.strength, position.layout().into());
        if constraint.is_pair() {
            return constraints::propagate(sight, constraint, digits);
        }
        let work = |digits: &mut [DigitSet]| strength.narrow(sight, constraint, digits);
        if let Some(glances) = &self.glances {
            return glances.lock().unwrap_or_else(PoisonError::into_inner).narrow(digits, work);
        }
        self.asked += 1;
        if self.asked == ASKED_BEFORE_TABLE && strength == Strength::Exact {
            self.table = Listing::within(position, constraint, TABLE_EFFORT)
                .map(|listing| Table::new(position, constraint, &listing));
        }
        match &mut self.table {
            Some(table) if !digits.contains(&DigitSet::EMPTY) => table.narrow(digits),
            _ => self.cache.narrow(digits, work),
        }
    }
}

/// Compact-Table: for each open candidate of a constraint, the fillings that have it, as a row of bits.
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
