//! The combination leaf: equations added up with integer multiples.
//!
//! A full house says that its cells add up to the total of all digits. It also says, for each digit,
//! that its cells hold that digit once, which is why houses alone can add up to a house.

use super::world::World;
use super::{Rejection, Verdict, require};
use crate::model::{Constraint, House, Relation};
use crate::{Cell, ConstraintId, HouseId, Proof};

/// `weights` times the cells' values equals `total`. Wide enough for any 64-bit multiple.
pub(super) struct Equation {
    pub weights: Vec<i128>,
    pub total: i128,
}

impl Equation {
    pub fn of(world: &World, houses: &[(HouseId, i64)], sums: &[(ConstraintId, i64)]) -> Verdict<Self> {
        let mut equation = Self::of_houses(world, houses)?;
        sums.iter().try_for_each(|&(id, multiple)| {
            equation.add_sum(world, world.position.constraint(id), multiple)
        })?;
        Ok(equation)
    }

    fn of_houses(world: &World, houses: &[(HouseId, i64)]) -> Verdict<Self> {
        let board = world.layout().board();
        let mut equation = Self { weights: vec![0; board.variable_count()], total: 0 };
        for &(house, multiple) in houses {
            require(world.layout().is_full(house), Rejection::WrongCombination)?;
            let terms = world.layout().house(house).cells.iter().map(|&cell| (cell, 1));
            equation.add(terms, board.total(board.digits()), multiple)?;
        }
        Ok(equation)
    }

    fn add(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: i64, multiple: i64) -> Verdict {
        let times = |number: i64| i128::from(number) * i128::from(multiple);
        terms.for_each(|(cell, weight)| self.weights[cell.index()] += times(weight));
        self.total = self.total.checked_add(times(total)).ok_or(Rejection::WrongCombination)?;
        Ok(())
    }

    /// A linear constraint counts once it has come down to a sum.
    fn add_sum(&mut self, world: &World, constraint: &Constraint, multiple: i64) -> Verdict {
        match constraint.as_sum(world.layout().board(), &world.digits) {
            Some((cells, sum))
                if sum.relation == Relation::Equal
                    && sum.is_within_limits()
                    && sum.weights.len() == cells.len() =>
            {
                self.add(cells.iter().copied().zip(sum.weights.iter().copied()), sum.total, multiple)
            }
            _ => Err(Rejection::WrongCombination),
        }
    }
}

type Multiples<'a> = (&'a [(HouseId, i64)], &'a [(ConstraintId, i64)]);

fn multiples(proof: &Proof) -> Verdict<Multiples<'_>> {
    match proof {
        Proof::Combination { houses, sums } => Ok((houses, sums)),
        _ => Err(Rejection::WrongCombination),
    }
}

/// A fact's cells must be distinct, or later proofs would misread it.
fn require_ordered(cells: &[Cell]) -> Verdict {
    require(!cells.is_empty() && cells.is_sorted_by(|a, b| a < b), Rejection::WrongCombination)
}

/// The combination less the claim must come to 0 = 0 once filled cells are replaced by their values.
pub(super) fn yields_sum(proof: &Proof, world: &World, claim: &Constraint) -> Verdict {
    require_ordered(&claim.cells)?;
    let (houses, sums) = multiples(proof)?;
    let mut rest = Equation::of(world, houses, sums)?;
    rest.add_sum(world, claim, -1)?;
    let board = world.layout().board();
    let mut total = Some(rest.total);
    for (cell, weight) in board.variables().zip(rest.weights).filter(|&(_, weight)| weight != 0) {
        let digit = world.chosen(cell).ok_or(Rejection::WrongCombination)?;
        total = total.and_then(|total| total.checked_sub(weight.checked_mul(board.value(digit).into())?));
    }
    require(total == Some(0), Rejection::WrongCombination)
}

/// The houses must count each cell of the claim once, and no other cell.
pub(super) fn yields_house(proof: &Proof, world: &World, claim: &House) -> Verdict {
    require_ordered(&claim.cells)?;
    let counts = Equation::of_houses(world, multiples(proof)?.0)?.weights;
    let board = world.layout().board();
    let matches = board.variables().all(|cell| counts[cell.index()] == i128::from(claim.contains(cell)));
    require(matches && claim.cells.len() == board.size(), Rejection::WrongCombination)
}
