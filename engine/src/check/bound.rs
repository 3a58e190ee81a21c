//! The bound leaf: houses and sums add up to an equation whose left side cannot come to its total.
//!
//! Each digit counts for its value, or for a score of the proof's choice: a full house has the same total under
//! any scores. The left side is taken apart into clues, groups of cells that all differ, and single cells for what
//! remains. The least and the most of the parts bound the whole.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::combination::Equation;
use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::{Bound, Cell, Digit, DigitSet};

/// With scores and multiples no larger than this, no total overflows.
const LARGEST_NUMBER: u64 = 1 << 31;

impl Checker<'_> {
    pub(super) fn bound(&self, world: &World, bound: &Bound) -> Verdict {
        let (sight, board) = (world.sight(), world.layout().board());
        let Equation { mut weights, mut total } = Equation::of(world, &bound.houses, &bound.sums)?;
        let is_scored = !bound.scores.is_empty();
        let score = |digit: Digit| {
            i128::from(if is_scored { bound.scores[digit.index()] } else { board.value(digit) })
        };
        let total_of = |digits: DigitSet| digits.iter().map(score).sum::<i128>();
        let is_counted =
            |&cell: &Cell| board.takes_only(cell, if is_scored { board.digits() } else { board.numbers() });
        let multiples =
            bound.houses.iter().map(|one| &one.1).chain(bound.clues.iter().flat_map(|one| &one.1));
        require(
            multiples.chain(&bound.scores).all(|one| one.unsigned_abs() <= LARGEST_NUMBER),
            Rejection::TooLarge,
        )?;
        if is_scored {
            require(
                bound.scores.len() == board.size() && bound.sums.is_empty(),
                Rejection::WrongCombination,
            )?;
            total = bound.houses.iter().map(|&(_, times)| i128::from(times) * total_of(board.digits())).sum();
        }
        // Each part as its least and its most, and the multiple of it. One with no filling is a contradiction.
        let mut parts: Vec<(Option<(i128, i128)>, i128)> = Vec::new();
        for (group, multiples) in &bound.clues {
            let is_fit = multiples.len() == group.cells.len() && group.cells.iter().all(is_counted);
            require(is_fit, Rejection::WrongCombination)?;
            let multiples = multiples.iter().map(|&times| i128::from(times));
            group
                .cells
                .iter()
                .zip(multiples.clone())
                .for_each(|(cell, times)| weights[cell.index()] -= times);
            let total = |row: &Vec<Digit>| {
                multiples.clone().zip(row).map(|(times, &digit)| times * score(digit)).sum()
            };
            parts.push((self.fillings(world, group)?.rows.iter().map(total).minmax().into_option(), 1));
        }
        let mut groups: Vec<(Vec<Cell>, i128)> = Vec::new();
        for (cells, weight) in &bound.groups {
            let differ = cells.iter().tuple_combinations().all(|(&a, &b)| a != b && sight.sees(a, b));
            require(differ, Rejection::MayRepeat)?;
            cells.iter().for_each(|cell| weights[cell.index()] -= i128::from(*weight));
            groups.push((cells.clone(), i128::from(*weight)));
        }
        groups.extend(
            board
                .variables()
                .zip(weights)
                .filter(|one| one.1 != 0)
                .map(|(cell, weight)| (vec![cell], weight)),
        );
        for (cells, weight) in groups {
            require(cells.iter().all(is_counted), Rejection::WrongCombination)?;
            parts.push((
                self.combinations(world, &cells)?.into_iter().map(total_of).minmax().into_option(),
                weight,
            ));
        }
        let (mut least, mut most) = (0i128, 0i128);
        for (range, weight) in parts {
            let Some((low, high)) = range else { return Ok(()) };
            let (low, high) = if weight < 0 { (high, low) } else { (low, high) };
            let add = |sum: i128, value: i128| sum.checked_add(weight.checked_mul(value)?);
            (least, most) = add(least, low).zip(add(most, high)).ok_or(Rejection::TooLarge)?;
        }
        require(!(least..=most).contains(&total), Rejection::NoContradiction)
    }

    /// Every set of different digits that the cells can hold.
    fn combinations(&self, world: &World, cells: &[Cell]) -> Verdict<FxHashSet<DigitSet>> {
        cells.iter().try_fold(FxHashSet::from_iter([DigitSet::EMPTY]), |held, cell| {
            let digits = world.digits[cell.index()];
            self.spend(held.len() * digits.len())?;
            let longer = |held: DigitSet| (digits - held).iter().map(move |digit| held | DigitSet::of(digit));
            Ok(held.into_iter().flat_map(longer).collect())
        })
    }
}
