//! The bound leaf: houses and sums add up to an equation whose left side cannot come to its total.
//!
//! The left side is taken apart into groups, each a multiple of cells that all differ, and single cells
//! for what remains. The least and the most of the parts bound the whole.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::combination::Equation;
use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::{Bound, Cell, DigitSet};

impl Checker<'_> {
    pub(super) fn bound(&self, world: &World, bound: &Bound) -> Verdict {
        let (sight, board) = (world.sight(), world.layout().board());
        let Equation { mut weights, total } = Equation::of(world, &bound.houses, &bound.sums)?;
        let mut parts: Vec<(Vec<Cell>, i128)> = Vec::new();
        for (cells, weight) in &bound.groups {
            let differ = cells.iter().tuple_combinations().all(|(&a, &b)| a != b && sight.sees(a, b));
            require(differ, Rejection::MayRepeat)?;
            cells.iter().for_each(|cell| weights[cell.index()] -= i128::from(*weight));
            parts.push((cells.clone(), i128::from(*weight)));
        }
        parts.extend(
            board
                .variables()
                .zip(weights)
                .filter(|one| one.1 != 0)
                .map(|(cell, weight)| (vec![cell], weight)),
        );
        let (mut least, mut most) = (0i128, 0i128);
        for (cells, weight) in parts {
            let totals = self.combinations(world, &cells)?.into_iter().map(|digits| board.total(digits));
            let Some((low, high)) = totals.minmax().into_option() else { return Ok(()) };
            let (low, high) = if weight < 0 { (high, low) } else { (low, high) };
            let add = |sum: i128, value: i64| sum.checked_add(weight.checked_mul(value.into())?);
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
