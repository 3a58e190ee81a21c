//! The fillings of a constraint that can be read as a machine.

use rustc_hash::FxHashSet;

use crate::check::{Checker, Verdict};
use crate::model::{Condition, Constraint, Linear, Sight};
use crate::{Digit, DigitSet};

/// Looks for fillings of one constraint that respect the direct exclusions among its cells.
/// The rules have their own routine for this, and the two share nothing.
pub(super) struct Filler<'a> {
    checker: &'a Checker<'a>,
    sight: Sight<'a>,
    constraint: &'a Constraint,
    /// For a linear constraint, per cell, the bounds of the terms that are not yet read.
    ahead: Vec<[i64; 2]>,
    /// States, with the digits left for the remaining cells, from which no filling goes on.
    dead_ends: FxHashSet<(i64, Vec<DigitSet>)>,
}

impl<'a> Filler<'a> {
    pub fn new(checker: &'a Checker, sight: Sight<'a>, constraint: &'a Constraint) -> Self {
        Self { checker, sight, constraint, ahead: Vec::new(), dead_ends: FxHashSet::default() }
    }

    /// Per cell, the digits that occur in some filling.
    pub fn supported(&mut self, digits: &[DigitSet]) -> Verdict<Vec<DigitSet>> {
        if let Condition::Linear(linear) = &self.constraint.condition {
            self.ahead = linear.bounds_ahead(digits).unwrap_or_default();
        }
        let mut supported = vec![DigitSet::EMPTY; digits.len()];
        for index in 0..digits.len() {
            for digit in digits[index].iter() {
                if !supported[index].contains(digit) {
                    let mut with_digit = digits.to_vec();
                    with_digit[index] = DigitSet::of(digit);
                    self.fill(0, with_digit, &mut supported)?;
                }
            }
            if supported[index].is_empty() {
                break;
            }
        }
        Ok(supported)
    }

    /// Whether the last `rest.len()` cells can be filled. If so, that filling is added to `supported`.
    fn fill(&mut self, state: i64, rest: Vec<DigitSet>, supported: &mut [DigitSet]) -> Verdict<bool> {
        let Constraint { cells, condition, .. } = self.constraint;
        let index = cells.len() - rest.len();
        if rest.is_empty() {
            return Ok(condition.accepts(state));
        }
        self.checker.spend(1)?;
        let key = (state, rest);
        if self.is_out_of_reach(index, state, &key.1) || self.dead_ends.contains(&key) {
            return Ok(false);
        }
        for digit in key.1[0].iter() {
            let Some(next) = condition.advance(self.sight.board(), index, state, digit) else { continue };
            let later = cells[index + 1..].iter().zip(&key.1[1..]);
            let left =
                later.map(|(&cell, &digits)| digits - self.sight.excluded_in(cells[index].with(digit), cell));
            if self.fill(next, left.collect(), supported)? {
                supported[index] |= DigitSet::of(digit);
                return Ok(true);
            }
        }
        self.dead_ends.insert(key);
        Ok(false)
    }

    /// Whether a cell has no digit, or the least and the most that a sum can come to miss its total.
    fn is_out_of_reach(&self, index: usize, state: i64, rest: &[DigitSet]) -> bool {
        if rest.contains(&DigitSet::EMPTY) {
            return true;
        }
        if let Condition::Linear(linear) = &self.constraint.condition {
            let bounds = self.ahead[index].map(|rest| rest + Linear::sum_in(state));
            return !linear.relation.may_hold(bounds, linear.total);
        }
        let Condition::Sum(sum) = &self.constraint.condition else { return false };
        let (mut least, mut most) = (state, state);
        for (digits, weight) in rest.iter().zip(&sum.weights[index..]) {
            let terms = digits.iter().map(|digit: Digit| weight * self.sight.board().value(digit));
            least += terms.clone().min().unwrap_or(0);
            most += terms.max().unwrap_or(0);
        }
        !sum.relation.may_hold([least, most], sum.total)
    }
}
