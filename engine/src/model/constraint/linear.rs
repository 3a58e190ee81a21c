//! Linear constraints whose terms are small tables: a digit with its doubler, a product, or a test that counts 1.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Relation, Sum};
use crate::{Board, Cell, Digit, DigitSet};

/// A machine's state holds the row of the term at hand in this many bits, and the sum so far above them.
const ROW_BITS: u32 = 20;

/// Terms that add up and are compared with a total. Each reads the next few cells, so no two share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    /// The comparison.
    pub relation: Relation,
    /// The right-hand side.
    pub total: i64,
    /// Each with the places of its cells.
    terms: Vec<(Range<usize>, Term)>,
    /// Per cell, the number of its term.
    owners: Vec<usize>,
}

/// A number for each way to fill a few variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    domains: Vec<DigitSet>,
    values: Vec<i64>,
}

impl Term {
    /// The most rows of a table: five cells of nine digits.
    pub const MAX_ROWS: usize = 60_000;
    /// The largest magnitude of a value, which keeps a machine's state from overflowing.
    pub const MAX_VALUE: i64 = 1 << 31;

    /// A table within those limits, with a value for each row. The last variable's digit changes fastest.
    pub fn new(domains: Vec<DigitSet>, values: Vec<i64>) -> Self {
        assert_eq!(values.len(), domains.iter().map(|domain| domain.len()).product::<usize>());
        Self { domains, values }
    }

    /// The same with every value multiplied by 1 or -1.
    pub fn times(&self, sign: i64) -> Self {
        Self { domains: self.domains.clone(), values: self.values.iter().map(|value| sign * value).collect() }
    }

    /// The values, row by row.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// Visits each row that its variables' `digits` allow, with its value.
    pub fn each_row(&self, digits: &[DigitSet], mut visit: impl FnMut(&[Digit], i64)) {
        self.each_row_from(0, &mut SmallVec::new(), digits, &mut visit);
    }

    fn each_row_from(
        &self,
        row: usize,
        chosen: &mut SmallVec<[Digit; 16]>,
        digits: &[DigitSet],
        visit: &mut impl FnMut(&[Digit], i64),
    ) {
        let Some(options) = digits.get(chosen.len()) else { return visit(chosen, self.values[row]) };
        for digit in options.iter() {
            let longer = self.row_after(row, chosen.len(), digit);
            chosen.push(digit);
            self.each_row_from(longer, chosen, digits, visit);
            chosen.pop();
        }
    }

    /// The least and the most of the rows that `digits` allow, if they allow any.
    pub fn bounds(&self, digits: &[DigitSet]) -> Option<[i64; 2]> {
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        self.each_row(digits, |_, value| (least, most) = (least.min(value), most.max(value)));
        (least <= most).then_some([least, most])
    }

    #[inline]
    fn row_after(&self, row: usize, variable: usize, digit: Digit) -> usize {
        let domain = self.domains[variable];
        row * domain.len() + (domain & DigitSet::all(digit.index())).len()
    }
}

impl Linear {
    /// The constraint that `terms` add up to something in this `relation` to `total`.
    pub fn new(terms: Vec<Term>, relation: Relation, total: i64) -> Self {
        let (mut placed, mut owners) = (Vec::new(), Vec::new());
        for term in terms {
            let start = owners.len();
            owners.resize(start + term.domains.len(), placed.len());
            placed.push((start..owners.len(), term));
        }
        Self { relation, total, terms: placed, owners }
    }

    /// The terms, each with the places of its cells.
    pub fn terms(&self) -> impl Iterator<Item = (Range<usize>, &Term)> + Clone {
        self.terms.iter().map(|(places, term)| (places.clone(), term))
    }

    /// The number of cells that it reads.
    pub fn length(&self) -> usize {
        self.owners.len()
    }

    pub(super) fn advance(&self, index: usize, state: i64, digit: Digit) -> i64 {
        let (places, term) = &self.terms[self.owners[index]];
        let (sum, row) = (Self::sum_in(state), (state & ((1 << ROW_BITS) - 1)) as usize);
        let row = term.row_after(row, index - places.start, digit);
        match index + 1 == places.end {
            true => (sum + term.values[row]) << ROW_BITS,
            false => (sum << ROW_BITS) + row as i64,
        }
    }

    /// What the terms that its machine has read whole add up to.
    #[inline]
    pub fn sum_in(state: i64) -> i64 {
        state >> ROW_BITS
    }

    /// Per cell, the least and the most that its own term and the later ones can come to. Then zeros.
    pub fn bounds_ahead(&self, digits: &[DigitSet]) -> Option<Vec<[i64; 2]>> {
        let mut ahead = vec![[0, 0]; self.length() + 1];
        for (places, term) in self.terms.iter().rev() {
            let ([low, high], [least, most]) = (term.bounds(&digits[places.clone()])?, ahead[places.end]);
            ahead[places.clone()].fill([least + low, most + high]);
        }
        Some(ahead)
    }

    /// The same constraint as a sum of the last cell of each term. There is one once the other cells are
    /// decided, if each term is then a multiple of its last cell plus a constant.
    pub(super) fn as_sum(
        &self,
        board: &Board,
        cells: &[Cell],
        candidates: &[DigitSet],
    ) -> Option<(Vec<Cell>, Sum)> {
        let (mut added, mut weights, mut total) = (Vec::new(), Vec::new(), self.total);
        for (places, term) in self.terms() {
            let own = cells[places.clone()].iter().map(|cell| candidates[cell.index()]).collect_vec();
            let last = cells[places.end - 1];
            // No sum can read a variable with a table of its own, but once decided it is a constant.
            if !board.shares_grid_table(last) && own.iter().all(|digits| digits.len() == 1) {
                let mut constant = 0;
                term.each_row(&own, |_, value| constant = value);
                total = total.checked_sub(constant)?;
                continue;
            }
            if !board.is_addend(last) || own.iter().rev().skip(1).any(|digits| digits.len() != 1) {
                return None;
            }
            let mut points = Vec::new();
            term.each_row(&own, |row, value| points.push((board.value(row[row.len() - 1]), value)));
            let (&(x, y), &(last_x, last_y)) = points.first().zip(points.last())?;
            let weight = (last_y - y).checked_div(last_x - x).unwrap_or(1);
            if !points.iter().all(|point| point.1 - y == weight * (point.0 - x)) {
                return None;
            }
            total = total.checked_sub(y - weight * x)?;
            if weight != 0 {
                added.push(last);
                weights.push(weight);
            }
        }
        Some((added, Sum { weights, relation: self.relation, total }))
            .filter(|(_, sum)| sum.is_within_limits())
    }
}
