//! What one constraint allows its cells. The propagators answer the same question, and share nothing with this.

mod filler;

use filler::Filler;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Checker, Verdict};
use crate::DigitSet;
use crate::model::{Any, Condition, Constraint, Linear, Scan, Sight};

impl Checker<'_> {
    /// Per cell, `digits` less some that occur in no filling. A quick answer is given if it `is_enough`.
    pub(super) fn support(
        &self,
        sight: Sight,
        constraint: &Constraint,
        digits: &[DigitSet],
        is_enough: impl Fn(&[DigitSet]) -> bool,
    ) -> Verdict<Vec<DigitSet>> {
        let quick = self.narrowed(sight, constraint, digits, false)?;
        let is_final = matches!(
            constraint.condition,
            Condition::Pair(_) | Condition::Sum(_) | Condition::Connected(_) | Condition::Regions(_)
        );
        if is_final || quick.contains(&DigitSet::EMPTY) || is_enough(&quick) {
            return Ok(quick);
        }
        self.narrowed(sight, constraint, &quick, true)
    }

    /// Unless it `is_exact`, scans and linear constraints ignore what their cells exclude of each other.
    fn narrowed(
        &self,
        sight: Sight,
        constraint: &Constraint,
        digits: &[DigitSet],
        is_exact: bool,
    ) -> Verdict<Vec<DigitSet>> {
        let fills = is_exact && (self.is_thorough || !constraint.is_sprawling(sight.board()));
        let kept = match &constraint.condition {
            Condition::Scan(scan) if !fills => self.on_runs(scan, digits)?,
            Condition::Linear(linear) if !fills => self.by_terms(linear, digits)?,
            Condition::Pair(_) | Condition::Sum(_) | Condition::Scan(_) | Condition::Linear(_) => {
                Filler::new(self, sight, constraint).supported(digits)?
            }
            Condition::Connected(connection) => self.uncut(connection, digits)?,
            Condition::Regions(regions) if self.has_no_regions(regions, digits)? => {
                vec![DigitSet::EMPTY; digits.len()]
            }
            Condition::Regions(_) => digits.to_vec(),
            Condition::When(when) => self.in_some_option(sight, when.as_options(), digits, is_exact)?,
            Condition::Any(any) => self.in_some_option(sight, any, digits, is_exact)?,
        };
        Ok(if kept.contains(&DigitSet::EMPTY) { vec![DigitSet::EMPTY; kept.len()] } else { kept })
    }

    /// Per cell, the digits that the constraints of some option leave it.
    fn in_some_option(
        &self,
        sight: Sight,
        any: &Any,
        digits: &[DigitSet],
        is_exact: bool,
    ) -> Verdict<Vec<DigitSet>> {
        let mut kept = vec![DigitSet::EMPTY; digits.len()];
        for option in any.options() {
            let (mut left, mut before) = (digits.to_vec(), Vec::new());
            while left != before && !left.contains(&DigitSet::EMPTY) {
                before.clone_from(&left);
                for member in option {
                    let quick = self.narrowed(sight, &member.constraint, &member.share_of(&left), false)?;
                    let own = if is_exact {
                        self.narrowed(sight, &member.constraint, &quick, true)?
                    } else {
                        quick
                    };
                    member.places.iter().zip(own).for_each(|(&place, digits)| left[place] = digits);
                }
            }
            if !left.contains(&DigitSet::EMPTY) {
                kept.iter_mut().zip(left).for_each(|(kept, left)| *kept |= left);
            }
        }
        Ok(kept)
    }

    /// Per cell, the digits of the rows whose value the other terms can make up for. Those are taken by their
    /// bounds, but for the last one that has a choice of values.
    fn by_terms(&self, linear: &Linear, digits: &[DigitSet]) -> Verdict<Vec<DigitSet>> {
        let (mut kept, mut values) = (vec![DigitSet::EMPTY; digits.len()], Vec::new());
        for (places, term) in linear.terms() {
            self.spend(term.values().len())?;
            let mut own = FxHashSet::default();
            term.each_row(&digits[places], |_, value| _ = own.insert(value));
            values.push(own.into_iter().sorted_unstable().collect_vec());
        }
        if values.iter().any(Vec::is_empty) {
            return Ok(kept);
        }
        let bounds = |values: &Vec<i64>| [values[0], values[values.len() - 1]];
        let [least, most] = [0, 1].map(|end| values.iter().map(|own| bounds(own)[end]).sum::<i64>());
        let open = values.iter().positions(|own| own.len() > 1).collect_vec();
        for (index, (places, term)) in linear.terms().enumerate() {
            let [low, high] = bounds(&values[index]);
            let last =
                open.iter().filter(|&&other| other != index).exactly_one().ok().map(|&other| &values[other]);
            let fits = |&value: &i64| match last {
                Some(last) => (last.iter())
                    .any(|other| linear.relation.holds(least - low - last[0] + other + value, linear.total)),
                None => linear.relation.may_hold([least - low + value, most - high + value], linear.total),
            };
            let fitting: FxHashSet<i64> = values[index].iter().copied().filter(fits).collect();
            term.each_row(&digits[places.clone()], |row, value| {
                if fitting.contains(&value) {
                    places.clone().zip(row).for_each(|(place, &digit)| kept[place] |= DigitSet::of(digit));
                }
            });
        }
        Ok(kept)
    }

    /// Per cell, the digits on some run of the machine, whatever the cells exclude of each other.
    fn on_runs(&self, scan: &Scan, digits: &[DigitSet]) -> Verdict<Vec<DigitSet>> {
        let moves = |index: usize, state: usize| {
            digits[index].iter().filter_map(move |digit| Some((digit, scan.next(index, state, digit)?)))
        };
        let mut reached = vec![FxHashSet::from_iter([0])];
        for index in 0..digits.len() {
            self.spend(reached[index].len())?;
            reached.push(
                reached[index].iter().flat_map(|&state| moves(index, state)).map(|one| one.1).collect(),
            );
        }
        let mut kept = vec![DigitSet::EMPTY; digits.len()];
        for index in (0..digits.len()).rev() {
            let later = reached.pop().unwrap_or_default();
            reached[index].retain(|&state| {
                let useful: DigitSet =
                    moves(index, state).filter(|one| later.contains(&one.1)).map(|one| one.0).collect();
                kept[index] |= useful;
                !useful.is_empty()
            });
        }
        Ok(kept)
    }
}
