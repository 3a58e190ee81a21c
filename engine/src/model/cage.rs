//! Cages: a house and a constraint that people draw and speak of as one thing.

use std::fmt;
use std::sync::Arc;

use super::{Board, Cell, Condition, ConstraintId, HouseId, LayoutError, PairTable, Scan, Sum};

/// The arithmetic of a cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// The values add up to the total.
    Sum,
    /// The values multiply to the total.
    Product,
    /// Two values differ by the total.
    Difference,
    /// One of two values is the total times the other.
    Quotient,
}

/// The number in a cage's corner, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CageClue {
    /// How the values combine.
    pub operator: Operator,
    /// What they come to.
    pub total: i64,
}

/// A drawn group of cells, with the primitives that it compiled to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    /// Its name, which its house and constraint share.
    pub name: String,
    /// Its cells in reading order.
    pub cells: Vec<Cell>,
    /// Its clue, if that is plain arithmetic on its digits.
    pub clue: Option<CageClue>,
    /// Any other clue as it is written: `T + 1`, or a sum of what the cells are worth.
    pub label: Option<String>,
    /// The house that forbids repeats, unless they are allowed or there is only one cell.
    pub house: Option<HouseId>,
    /// The constraint that enforces the clue.
    pub constraint: Option<ConstraintId>,
}

impl Cage {
    /// What stands in its corner.
    pub fn corner(&self) -> Option<String> {
        self.clue.map(|clue| clue.to_string()).or_else(|| self.label.clone())
    }
}

impl Operator {
    /// What follows a total in a cage's corner.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Sum => "",
            Self::Product => "*",
            Self::Difference => "-",
            Self::Quotient => "/",
        }
    }
}

impl fmt::Display for CageClue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.total, self.operator.sign())
    }
}

impl CageClue {
    /// The primitive that enforces this clue on `cell_count` cells.
    pub fn condition(self, board: &Board, cell_count: usize) -> Result<Condition, LayoutError> {
        let total = i128::from(self.total);
        let pair = |rule: String, allows: &dyn Fn(i128, i128) -> bool| {
            if cell_count != 2 {
                return Err(LayoutError::NotTwoCells(cell_count));
            }
            let table =
                PairTable::new(rule, board, |a, b| allows(board.value(a).into(), board.value(b).into()));
            Ok(Condition::Pair(Arc::new(table)))
        };
        match self.operator {
            Operator::Sum => Ok(Condition::Sum(Sum::plain(cell_count, self.total))),
            Operator::Product => Ok(Condition::Scan(Arc::new(product_scan(board, cell_count, total)?))),
            Operator::Difference => pair(format!("abs(a - b) == {total}"), &|a, b| (a - b).abs() == total),
            Operator::Quotient => pair(format!("a == {total} * b || b == {total} * a"), &|a, b| {
                (b != 0 && a == total * b) || (a != 0 && b == total * a)
            }),
        }
    }
}

/// The state is the product so far, which must divide the total. For a total of 0 it only records
/// whether a 0 has occurred.
fn product_scan(board: &Board, cell_count: usize, total: i128) -> Result<Scan, LayoutError> {
    let step = |_, &so_far: &i128, digit| {
        let product = so_far * i128::from(board.value(digit));
        if total == 0 {
            Some(i128::from(product != 0))
        } else {
            (product != 0 && total % product == 0).then_some(product)
        }
    };
    // One running number, and the one way in which the digits are read.
    Ok(Scan::new(board, cell_count, 1, step, |&product| product == total)?.with_alternatives(Some(2)))
}
