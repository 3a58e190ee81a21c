//! Cages: cells that all differ and hold one of a table of digit combinations, such as those that make a
//! total.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;

use super::grid::{Grid, Halt, ensure};
use super::linear::Values;
use super::{Occurrences, is_single};
use crate::model::{MAX_DIGITS, Scan};
use crate::search::monitor::Monitor;
use crate::{Cell, Digit, DigitSet};

/// Listing combinations stops after this many steps, and the sum is then handled by its bounds.
const MOST_LISTING_STEPS: usize = 1_500;

/// Up to this many consecutive values, all layouts share one table.
const TABLED_DIGITS: usize = 10;

/// With more combinations than this, propagating the scan itself is quicker.
const MOST_COMBINATIONS_OF_SCAN: usize = 40;

/// Per number of digits and sum of their ranks, the sets in rising order.
static TABLE: LazyLock<Vec<Vec<Vec<DigitSet>>>> = LazyLock::new(|| {
    let mut table = vec![vec![Vec::new(); TABLED_DIGITS * TABLED_DIGITS / 2]; TABLED_DIGITS + 1];
    for set in (0..1 << TABLED_DIGITS).map(DigitSet) {
        table[set.len()][set.iter().map(Digit::index).sum::<usize>()].push(set);
    }
    table
});

struct CombinationSearch<'a> {
    values: &'a Values,
    combinations: Vec<DigitSet>,
    steps_left: usize,
}

impl CombinationSearch<'_> {
    /// Lists the ways to add to the `chosen` ranks `count` more, from `first` on, that make `total`.
    fn extend(&mut self, chosen: u32, first: usize, count: usize, total: i64) -> Option<()> {
        let Some(count) = count.checked_sub(1) else {
            self.combinations.extend((total == 0).then(|| self.values.digits_of(chosen)));
            return Some(());
        };
        let ascending = self.values.ascending();
        let ranks = first..ascending.len().saturating_sub(count);
        let highest: i64 = ascending[ranks.end..].iter().sum();
        for rank in ranks.filter(|&rank| ascending[rank] + highest >= total) {
            if ascending[rank..=rank + count].iter().sum::<i64>() > total {
                break;
            }
            self.steps_left = self.steps_left.checked_sub(1)?;
            self.extend(chosen | 1 << rank, rank + 1, count, total - ascending[rank])?;
        }
        Some(())
    }
}

pub(super) struct Cage {
    pub(super) combinations: Cow<'static, [DigitSet]>,
}

impl Cage {
    /// `None` if there are too many combinations to list.
    pub(super) fn new(count: usize, total: i64, values: &Values) -> Option<Self> {
        if let Some(lowest) =
            values.first_if_consecutive().filter(|_| values.ascending().len() <= TABLED_DIGITS)
        {
            let rank_sum = usize::try_from(total - lowest * count as i64).ok();
            let sets = rank_sum.and_then(|sum| TABLE.get(count)?.get(sum)).map_or(&[][..], Vec::as_slice);
            let within = sets.partition_point(|set| set.0 >> values.ascending().len() == 0);
            return Some(Self { combinations: sets[..within].into() });
        }
        let mut search =
            CombinationSearch { values, combinations: Vec::new(), steps_left: MOST_LISTING_STEPS };
        search.extend(0, 0, count, total)?;
        Some(Self { combinations: search.combinations.into() })
    }

    /// The cage equivalent to a minimised scan that allows no repeats. `None` if the order of its digits
    /// matters, or it has too many combinations.
    pub(super) fn of_scan(scan: &Scan, width: usize) -> Option<Self> {
        if width > TABLED_DIGITS {
            return None;
        }
        // Per set of digits, the state that they lead to, which must be the same in every order.
        let mut states = vec![Some(0)];
        let mut combinations = Vec::new();
        for set in (1..1 << width).map(DigitSet) {
            let after = |last: Digit| {
                let before = states[set.without(last).0 as usize].filter(|_| set.len() <= scan.length())?;
                scan.next(set.len() - 1, before, last)
            };
            let state = set.iter().map(after).all_equal_value().ok()?;
            combinations.extend(state.filter(|_| set.len() == scan.length()).map(|_| set));
            states.push(state);
        }
        (combinations.len() <= MOST_COMBINATIONS_OF_SCAN).then(|| Self { combinations: combinations.into() })
    }

    /// Keeps the candidates that fit some combination, and returns the open digits that all of those share.
    pub(super) fn propagate<const W: usize>(
        &self,
        cells: &[Cell],
        grid: &mut Grid<W>,
        monitor: &mut Monitor,
    ) -> Result<DigitSet, Halt> {
        monitor.spend(2 + self.combinations.len())?;
        let mut open = [DigitSet::EMPTY; MAX_DIGITS];
        let mut open_cells = [Cell(0); MAX_DIGITS];
        let (mut count, mut fixed, mut available) = (0, DigitSet::EMPTY, DigitSet::EMPTY);
        for &cell in cells {
            let digits = grid.at(cell);
            (open[count], open_cells[count]) = (digits, cell);
            count += usize::from(!is_single(digits));
            fixed |= if is_single(digits) { digits } else { DigitSet::EMPTY };
            available |= digits;
        }
        let open = &open[..count];
        let mut supported = [DigitSet::EMPTY; MAX_DIGITS];
        let (mut shared, mut feasible) = (available, false);
        for &combination in &*self.combinations {
            if !((fixed - combination) | (combination - available)).is_empty() {
                continue;
            }
            // Singles, as if the open cells were a house of just these digits.
            let wanted = combination - fixed;
            let occurrences = Occurrences::of(open.iter().map(|&digits| digits & wanted));
            let hidden = occurrences.once - occurrences.twice;
            let narrow = |digits: DigitSet| match digits & wanted {
                digits if is_single(digits) => digits,
                digits if (digits & hidden).is_empty() => digits - occurrences.fixed,
                digits if is_single(digits & hidden) => digits & hidden,
                _ => DigitSet::EMPTY,
            };
            if open.iter().all(|&digits| !narrow(digits).is_empty()) {
                supported.iter_mut().zip(open).for_each(|(support, &digits)| *support |= narrow(digits));
                shared &= wanted;
                feasible = true;
            }
        }
        ensure(feasible)?;
        for (&cell, &support) in open_cells[..count].iter().zip(&supported) {
            grid.keep(cell, support)?;
        }
        Ok(shared)
    }
}
