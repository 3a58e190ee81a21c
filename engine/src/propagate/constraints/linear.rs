//! Bounds on a linear constraint. Once only two terms have a choice of values, those are matched one by one.

use itertools::Itertools;

use super::Propagator;
use crate::model::{Linear, Relation, Sight};
use crate::{Cell, DigitSet};

impl Propagator for Linear {
    fn propagate(&self, _: Sight, _: &[Cell], digits: &mut [DigitSet]) {
        let bounds: Option<Vec<[i64; 2]>> =
            self.terms().map(|(places, term)| term.bounds(&digits[places])).collect();
        let Some(bounds) = bounds else { return digits.fill(DigitSet::EMPTY) };
        let [least, most] = [0, 1].map(|end| bounds.iter().map(|own| own[end]).sum::<i64>());
        let last_two = last_two(self, digits, &bounds);
        let mut kept = vec![DigitSet::EMPTY; digits.len()];
        for (index, ((places, term), [low, high])) in self.terms().zip(bounds).enumerate() {
            let other = last_two
                .as_ref()
                .and_then(|two| Some(&two[1 - two.iter().position(|one| one.0 == index)?].1));
            term.each_row(&digits[places.clone()], |row, value| {
                let fits = match other {
                    Some(other) => {
                        other.binary_search(&(self.total - (least - low - other[0]) - value)).is_ok()
                    }
                    None => self.relation.may_hold([least - low + value, most - high + value], self.total),
                };
                if fits {
                    places.clone().zip(row).for_each(|(place, &digit)| kept[place] |= DigitSet::of(digit));
                }
            });
        }
        digits.copy_from_slice(&kept);
    }

    fn cases(&self, _: Sight, digits: &[DigitSet]) -> usize {
        let bounds: Option<Vec<[i64; 2]>> =
            self.terms().map(|(places, term)| term.bounds(&digits[places])).collect();
        let two = bounds.and_then(|bounds| last_two(self, digits, &bounds));
        two.map_or(1, |[a, b]| a.1.len().min(b.1.len()))
    }
}

/// If an equation has just two terms with a choice: their numbers, and their values in order.
fn last_two(linear: &Linear, digits: &[DigitSet], bounds: &[[i64; 2]]) -> Option<[(usize, Vec<i64>); 2]> {
    let open = linear.terms().enumerate().filter(|&(index, _)| bounds[index][0] < bounds[index][1]);
    let two = open.collect_array().filter(|_| linear.relation == Relation::Equal)?;
    Some(two.map(|(index, (places, term))| {
        let mut values = Vec::new();
        term.each_row(&digits[places], |_, value| values.push(value));
        values.sort_unstable();
        values.dedup();
        (index, values)
    }))
}
