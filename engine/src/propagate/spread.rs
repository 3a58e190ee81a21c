//! The least and the most that cells which all differ can add up to.

use itertools::Itertools;

use crate::model::Sight;
use crate::{Board, Cell, Digit, DigitSet};

/// A board's digits with their values, lowest first.
#[derive(Clone)]
pub struct Spread(Vec<(Digit, i64)>);

impl Spread {
    /// The spread of a board.
    pub fn new(board: &Board) -> Self {
        Self::scored(board, &[])
    }

    /// The same with a score for each digit of the grid in place of its value, if there are `scores`.
    pub fn scored(board: &Board, scores: &[i64]) -> Self {
        let scored =
            |digit: Digit| (digit, scores.get(digit.index()).copied().unwrap_or_else(|| board.value(digit)));
        Self(board.grid_values().digits().iter().map(scored).sorted_by_key(|one| one.1).collect())
    }

    /// Bounds on `weight` times the total of different digits, one from each set. `None` if there are
    /// too few digits.
    pub fn bounds(&self, sets: &[DigitSet], weight: i64) -> Option<[i64; 2]> {
        let ends = [extreme(self.0.iter(), sets)? * weight, extreme(self.0.iter().rev(), sets)? * weight];
        Some(if weight < 0 { [ends[1], ends[0]] } else { ends })
    }

    /// The lower of those bounds alone.
    pub fn least(&self, sets: &[DigitSet], weight: i64) -> Option<i64> {
        Some(
            weight
                * if weight < 0 { extreme(self.0.iter().rev(), sets) } else { extreme(self.0.iter(), sets) }?,
        )
    }

    /// Parts weighted cells into groups of one weight whose cells all see each other.
    pub fn groups(sight: Sight, terms: impl Iterator<Item = (Cell, i64)>) -> Vec<(Vec<Cell>, i64)> {
        let mut groups: Vec<(Vec<Cell>, i64)> = Vec::new();
        for (cell, weight) in terms {
            let takes = |(cells, shared): &&mut (Vec<Cell>, i64)| {
                *shared == weight && cells.iter().all(|&other| sight.sees(cell, other))
            };
            match groups.iter_mut().find(takes) {
                Some((cells, _)) => cells.push(cell),
                None => groups.push((vec![cell], weight)),
            }
        }
        groups
    }
}

/// Takes digits in order, each as soon as more cells could hold it or an earlier one than were taken.
fn extreme<'a>(order: impl Iterator<Item = &'a (Digit, i64)>, sets: &[DigitSet]) -> Option<i64> {
    let all = sets.iter().fold(DigitSet::EMPTY, |all, &set| all | set);
    let (mut passed, mut taken, mut total) = (DigitSet::EMPTY, 0, 0);
    for &(digit, value) in order.filter(|(digit, _)| all.contains(*digit)) {
        passed |= DigitSet::of(digit);
        if sets.iter().filter(|&&set| !(set & passed).is_empty()).count() > taken {
            (taken, total) = (taken + 1, total + value);
        }
        if taken == sets.len() {
            break;
        }
    }
    (taken == sets.len()).then_some(total)
}
