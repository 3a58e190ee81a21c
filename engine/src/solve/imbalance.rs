//! Totals that cannot add up, such as three cages of 46 that fill a column of 45.
//!
//! Full houses, sums and givens are linear equations. Gaussian elimination takes them one by one, and the
//! first that reduces to "0 = not 0" closes a minimal set of clues that clash.

use itertools::Itertools;

use super::Contradiction;
use crate::model::{Condition, Relation};
use crate::{Cell, Interrupt, Interrupted, JoinText, Position, Text, notation, text};

/// The most products that the elimination may take, which is about a second.
const MOST_WORK: usize = 200_000_000;
/// More titles than this on one side are counted, not listed.
const MOST_NAMED: usize = 8;

/// The cells' values, each times its weight, add up to the total.
struct Equation {
    title: Text,
    terms: Vec<(Cell, i64)>,
    total: i64,
}

/// The houses, then the clues; and the number of houses.
fn equations(position: &Position) -> (Vec<Equation>, usize) {
    let (layout, board) = (position.layout(), position.board());
    let houses = layout.full_houses().map(|(id, house)| Equation {
        title: Text::house_with_kind(id),
        terms: house.cells.iter().map(|&cell| (cell, 1)).collect(),
        total: board.total(board.digits()),
    });
    let sums = position.constraints().filter_map(|(id, constraint)| match &constraint.condition {
        Condition::Sum(sum) if sum.relation == Relation::Equal => Some(Equation {
            title: notation::constraint_title(position, id),
            terms: constraint.cells.iter().copied().zip(sum.weights.iter().copied()).collect(),
            total: sum.total,
        }),
        _ => None,
    });
    let givens = board.variables().filter_map(|cell| {
        let digit = position.digit(cell)?;
        Some(Equation {
            title: notation::placement(board, cell.with(digit)),
            terms: vec![(cell, 1)],
            total: board.value_of(cell.with(digit)),
        })
    });
    (houses.chain(sums).chain(givens).collect(), layout.full_houses().count())
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Per equation, its multiple in a combination whose cells cancel and whose totals do not.
fn clashing_multiples(
    equations: &[Equation],
    cell_count: usize,
    interrupt: Interrupt,
) -> Result<Option<Vec<i128>>, Interrupted> {
    // A row is the weights of the cells, the total, and the multiples of the equations that make it.
    let length = cell_count + 1 + equations.len();
    let (mut pivots, mut work) = (Vec::<(usize, Vec<i128>)>::new(), 0);
    for (index, equation) in equations.iter().enumerate() {
        interrupt.check()?;
        let mut row = vec![0i128; length];
        equation.terms.iter().for_each(|&(cell, weight)| row[cell.index()] = weight.into());
        (row[cell_count], row[cell_count + 1 + index]) = (equation.total.into(), 1);
        for (column, pivot) in &pivots {
            let (own, other) = (row[*column], pivot[*column]);
            if own == 0 {
                continue;
            }
            let reduced = row.iter().zip(pivot).map(|(a, b)| {
                a.checked_mul(other)?.checked_sub(b.checked_mul(own)?).filter(|&entry| entry != i128::MIN)
            });
            work += length;
            let Some(reduced) = reduced.collect::<Option<Vec<_>>>().filter(|_| work < MOST_WORK) else {
                return Ok(None);
            };
            let divisor =
                reduced.iter().fold(0, |divisor, &entry| if divisor == 1 { 1 } else { gcd(divisor, entry) });
            row = reduced.into_iter().map(|entry| entry / divisor).collect();
        }
        match row[..cell_count].iter().position(|&weight| weight != 0) {
            Some(column) => pivots.push((column, row)),
            None if row[cell_count] != 0 => {
                let sign = row[cell_count + 1 + index].signum();
                return Ok(Some(row[cell_count + 1..].iter().map(|multiple| multiple * sign).collect()));
            }
            None => {}
        }
    }
    Ok(None)
}

/// Houses depend on each other, so elimination may spell a box as three rows less two boxes. This takes
/// the house that cancels most, until none is left to cancel.
fn plainest_houses(houses: &[Equation], mut weights: Vec<i128>) -> Option<Vec<i128>> {
    let mut multiples = vec![0; houses.len()];
    for _ in 0..2 * houses.len() {
        if weights.iter().all(|&weight| weight == 0) {
            return Some(multiples);
        }
        let gain = |&(house, sign): &(usize, i128)| -> i128 {
            houses[house]
                .terms
                .iter()
                .map(|(cell, _)| if weights[cell.index()] * sign < 0 { 1 } else { -1 })
                .sum()
        };
        let (house, sign) = (0..houses.len())
            .rev()
            .cartesian_product([1, -1])
            .max_by_key(gain)
            .filter(|best| gain(best) > 0)?;
        multiples[house] += sign;
        houses[house].terms.iter().for_each(|(cell, _)| weights[cell.index()] += sign);
    }
    None
}

/// The totals that clash, if some do.
pub(super) fn imbalance(
    position: &Position,
    interrupt: Interrupt,
) -> Result<Option<Contradiction>, Interrupted> {
    let ((equations, house_count), cell_count) = (equations(position), position.board().variable_count());
    let found = clashing_multiples(&equations, cell_count, interrupt)?;
    let Some(mut multiples) = found.filter(|all| all.iter().all(|&multiple| i32::try_from(multiple).is_ok()))
    else {
        return Ok(None);
    };
    let mut weights = vec![0; cell_count];
    for (equation, multiple) in equations.iter().zip(&multiples).skip(house_count) {
        equation
            .terms
            .iter()
            .for_each(|&(cell, weight)| weights[cell.index()] += multiple * i128::from(weight));
    }
    if let Some(plainer) = plainest_houses(&equations[..house_count], weights) {
        multiples[..house_count].copy_from_slice(&plainer);
    }
    let side = |sign: i128| {
        let members = equations
            .iter()
            .zip(&multiples)
            .enumerate()
            .filter(|(_, (_, multiple))| multiple.signum() == sign);
        let members = members
            .map(|(index, (equation, multiple))| (index < house_count, equation, multiple.abs()))
            .collect_vec();
        let titles = members.chunk_by(|a, b| a.0 == b.0).rev().flat_map(|alike| match alike {
            [(is_house, ..), ..] if alike.len() > MOST_NAMED => {
                vec![notation::counted(alike.len(), if *is_house { "house" } else { "clue" }).into()]
            }
            _ => alike
                .iter()
                .map(
                    |(_, one, times)| {
                        if *times == 1 { one.title.clone() } else { text!("{} times {}", times, one.title) }
                    },
                )
                .collect(),
        });
        let total: i128 = members.iter().map(|(_, one, times)| times * i128::from(one.total)).sum();
        (titles.listed("and"), total, members.len())
    };
    let reason = match [side(1), side(-1)] {
        [(all, total, _), (_, _, 0)] => {
            text!("the cells of {} cancel out, but their totals leave {}", all, total)
        }
        [(first, total, count), (second, other, _)] => {
            let (add, fill) = if count == 1 { ("comes", "fills") } else { ("add up", "fill") };
            text!(
                "{} {} to {}, but {} the same cells as {}, whose total is {}",
                first,
                add,
                total,
                fill,
                second,
                other
            )
        }
    };
    let used = equations.iter().zip(&multiples).skip(house_count).filter(|(_, multiple)| **multiple != 0);
    let cells =
        used.flat_map(|(equation, _)| equation.terms.iter().map(|&(cell, _)| cell)).unique().collect();
    Ok(Some(Contradiction { reason, cells }))
}
