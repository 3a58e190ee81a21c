//! Bounds on a sum. Cells of one weight that all see each other are bounded together, as different digits.

use itertools::Itertools;

use super::Propagator;
use crate::model::{Sight, Sum};
use crate::propagate::Spread;
use crate::{Cell, DigitSet};

impl Propagator for Sum {
    fn propagate(&self, sight: Sight, cells: &[Cell], digits: &mut [DigitSet]) {
        if within_bounds(self, sight, cells, digits).is_none() {
            digits.fill(DigitSet::EMPTY);
        }
    }
}

/// Keeps the digits with which the sum's least and most still take in its total. `None` if a group has too few digits.
fn within_bounds(sum: &Sum, sight: Sight, cells: &[Cell], digits: &mut [DigitSet]) -> Option<()> {
    let spread = sight.layout().derived(|layout| Spread::new(layout.board()));
    let place = |cell: &Cell| cells.iter().position(|own| own == cell);
    let mut groups = Vec::new();
    for (members, weight) in Spread::groups(sight, cells.iter().copied().zip(sum.weights.iter().copied())) {
        let places = members.iter().filter_map(place).collect_vec();
        let sets = places.iter().map(|&place| digits[place]).collect_vec();
        groups.push((spread.bounds(&sets, weight)?, places, sets, weight));
    }
    let [least, most] = [0, 1].map(|end| groups.iter().map(|group| group.0[end]).sum::<i64>());
    for ([low, high], places, sets, weight) in groups {
        let fits =
            |own: [i64; 2]| sum.relation.may_hold([least - low + own[0], most - high + own[1]], sum.total);
        let mut supposed = sets.clone();
        for (member, &place) in places.iter().enumerate() {
            let kept = sets[member].iter().filter(|&digit| {
                supposed.iter_mut().zip(&sets).for_each(|(set, all)| *set = all.without(digit));
                supposed[member] = DigitSet::of(digit);
                spread.bounds(&supposed, weight).is_some_and(fits)
            });
            digits[place] = kept.collect();
        }
    }
    Some(())
}
