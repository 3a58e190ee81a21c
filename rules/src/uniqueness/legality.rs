//! Whether the pairs, sums and scans let a pattern be swapped. The checker has its own test for this,
//! and the two share nothing.

use coverset_engine::Digit;
use coverset_engine::model::{Condition, Constraint, Scan};

use crate::technique::*;

/// A constraint on more cells of a pattern than this is taken to forbid the swap.
const MOST_CELLS_INSIDE: usize = 10;
/// So is a scan that the two grids can leave in more pairs of states than this.
const MOST_STATE_PAIRS: usize = 2000;

/// A cell's digit before and after the swap, which is the same outside the pattern.
type Change = (Digit, Digit);

/// Whether no declared constraint can be broken by giving each of `cells` its other digit.
pub(crate) fn constraints_allow_swap(position: &Position, cells: &[(Cell, DigitSet)]) -> bool {
    cells.iter().any(|&(cell, _)| !position.board().is_helper(cell))
        && position.declared_layout().constraints().iter().all(|constraint| {
            let inside =
                cells.iter().filter(|(cell, _)| constraint.cells.contains(cell)).copied().collect_vec();
            inside.is_empty()
                || inside.len() <= MOST_CELLS_INSIDE
                    && allows_all(position, constraint, &inside, &mut Vec::new())
        })
}

/// Tries each way to fill the `rest` of the pattern's cells in the constraint.
fn allows_all(
    position: &Position,
    constraint: &Constraint,
    rest: &[(Cell, DigitSet)],
    filled: &mut Vec<(Cell, Change)>,
) -> bool {
    let Some((&(cell, pair), rest)) = rest.split_first() else { return allows(position, constraint, filled) };
    pair.iter().tuple_combinations().flat_map(|(a, b)| [(a, b), (b, a)]).all(|(before, after)| {
        let repeats =
            |&(other, (digit, _)): &(Cell, Change)| digit == before && position.layout().sees(cell, other);
        if !position.has(cell.with(before)) || filled.iter().any(repeats) {
            return true;
        }
        filled.push((cell, (before, after)));
        let is_allowed = allows_all(position, constraint, rest, filled);
        filled.pop();
        is_allowed
    })
}

/// Whether the constraint survives one swap, whatever its cells outside the pattern hold.
fn allows(position: &Position, constraint: &Constraint, filled: &[(Cell, Change)]) -> bool {
    let changes_of = |&cell: &Cell| match filled.iter().find(|&&(inside, _)| inside == cell) {
        Some(&(_, change)) => vec![change],
        None => position.candidates(cell).iter().map(|digit| (digit, digit)).collect(),
    };
    let changes = constraint.cells.iter().map(changes_of).collect_vec();
    match &constraint.condition {
        Condition::Pair(table) => changes[0]
            .iter()
            .cartesian_product(&changes[1])
            .all(|(a, b)| !table.partners(0, a.0).contains(b.0) || table.partners(0, a.1).contains(b.1)),
        Condition::Sum(sum) => {
            let gain =
                |&(before, after): &Change| position.board().value(after) - position.board().value(before);
            let gains = changes.iter().map(|changes| changes.first().map_or(0, gain));
            gains.zip(&sum.weights).map(|(gain, weight)| gain * weight).sum::<i64>() == 0
        }
        Condition::Scan(scan) => scan_allows(scan, &changes),
        Condition::Connected(connection) => (changes.iter().flatten())
            .all(|&(before, after)| connection.digits.contains(before) == connection.digits.contains(after)),
        _ => false,
    }
}

/// Whether the swapped grid's run reaches the end whenever the first grid's does.
fn scan_allows(scan: &Scan, changes: &[Vec<Change>]) -> bool {
    let mut runs = vec![(0, Some(0))];
    for (index, changes) in changes.iter().enumerate() {
        let advanced = runs.iter().cartesian_product(changes).filter_map(|(&(first, second), change)| {
            Some((
                scan.next(index, first, change.0)?,
                second.and_then(|state| scan.next(index, state, change.1)),
            ))
        });
        runs = advanced.unique().collect();
        if runs.len() > MOST_STATE_PAIRS {
            return false;
        }
    }
    runs.iter().all(|(_, second)| second.is_some())
}
