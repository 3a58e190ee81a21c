//! Classes of digits that most of a cell's scans do not tell apart, such as low, middle and high. Branching on a
//! class first (domain splitting) meets each of their conflicts once, and not once for every digit of it.

use crate::model::{Condition, Scan};
use crate::{Cell, Digit, DigitSet, Layout};

/// The cells that have such classes, each with its classes.
pub(super) fn of(layout: &Layout) -> Vec<(Cell, Vec<DigitSet>)> {
    let board = layout.board();
    let mut partitions = vec![Vec::new(); board.variable_count()];
    for constraint in layout.constraints() {
        for (index, &cell) in constraint.cells.iter().enumerate() {
            partitions[cell.index()].push(match &constraint.condition {
                Condition::Scan(scan) => partition(scan, index, board.domain(cell)),
                _ => None,
            });
        }
    }
    let prevailing = |(cell, all): (Cell, Vec<Option<Vec<DigitSet>>>)| {
        let is_prevailing =
            |one: &&Vec<_>| 2 * all.iter().flatten().filter(|other| other == one).count() > all.len();
        Some((cell, all.iter().flatten().find(is_prevailing)?.clone()))
    };
    board.variables().zip(partitions).filter_map(prevailing).collect()
}

/// The digits that lead the scan the same way at `index`, if there are several classes of several digits each.
fn partition(scan: &Scan, index: usize, digits: DigitSet) -> Option<Vec<DigitSet>> {
    let are_alike = |a: Digit, b: Digit| {
        (0..scan.state_count(index)).all(|state| scan.next(index, state, a) == scan.next(index, state, b))
    };
    let (mut classes, mut left) = (Vec::new(), digits);
    while let Some(first) = left.first() {
        let class: DigitSet = left.iter().filter(|&other| are_alike(first, other)).collect();
        classes.push((class.len() > 1).then_some(class)?);
        left -= class;
    }
    (classes.len() > 1).then_some(classes)
}
