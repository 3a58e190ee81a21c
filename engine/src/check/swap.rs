//! The swap leaf: a solution that agreed with the suppositions would have a twin.
//!
//! The premises and the pattern's cells are enumerated. In each assignment that survives, every cell
//! must hold one of its two digits. If giving each its other digit keeps the clues and every declared
//! house and constraint, it turns any such solution into a second one, and the clues have only one.
//! Facts need no check, since they are about that one solution and not about its twin.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::model::{Condition, Constraint};
use crate::{Cell, Digit, DigitSet, Premises, Set};

/// Per cell of the pattern, its digit before and after the swap.
type Flips = BTreeMap<Cell, (Digit, Digit)>;

impl Checker<'_> {
    pub(super) fn swap(&self, world: World, premises: &Premises, cells: &[(Cell, DigitSet)]) -> Verdict {
        let clues = world.position.clues().ok_or(Rejection::NotUnique)?;
        // Helpers are no part of a solution, so swapping only those makes no second one.
        require(
            cells.iter().any(|&(cell, _)| !world.position.board().is_helper(cell)),
            Rejection::NoContradiction,
        )?;
        let layout = world.position.declared_layout();
        let mut premises = premises.clone();
        premises.truths.extend(cells.iter().map(|&(cell, _)| Set::Cell(cell)));
        self.enumerate(world, &premises, |world| {
            let flips = flips(world, cells).ok_or(Rejection::NoContradiction)?;
            let keeps_clues = flips.iter().all(|(cell, &(_, after))| clues[cell.index()].contains(after));
            require(keeps_clues, Rejection::ChangesClue)?;
            for (_, house) in layout.houses() {
                let inside = house.cells.iter().filter_map(|cell| flips.get(cell));
                let before: DigitSet = inside.clone().map(|&(before, _)| before).collect();
                require(before == inside.map(|&(_, after)| after).collect(), Rejection::IllegalSwap)?;
            }
            self.spend(layout.house_count() + layout.constraints().len())?;
            let is_touched =
                |constraint: &&Constraint| constraint.cells.iter().any(|cell| flips.contains_key(cell));
            let mut touched = layout.constraints().iter().filter(is_touched);
            touched.try_for_each(|constraint| self.require_kept(world, constraint, &flips))
        })
    }

    /// If the constraint holds before the swap it must hold after it, whichever of their remaining
    /// digits its other cells have.
    fn require_kept(&self, world: &World, constraint: &Constraint, flips: &Flips) -> Verdict {
        let (board, Constraint { cells, condition, .. }) = (world.position.board(), constraint);
        if let Condition::Sum(sum) = condition {
            let changes = cells.iter().zip(&sum.weights).filter_map(|(cell, weight)| {
                flips.get(cell).map(|&(before, after)| weight * (board.value(after) - board.value(before)))
            });
            return require(changes.sum::<i64>() == 0, Rejection::IllegalSwap);
        }
        if let Condition::Connected(connection) = condition {
            let stays = |&(before, after): &(Digit, Digit)| {
                connection.digits.contains(before) == connection.digits.contains(after)
            };
            return require(
                cells.iter().filter_map(|cell| flips.get(cell)).all(stays),
                Rejection::IllegalSwap,
            );
        }
        require(matches!(condition, Condition::Pair(_) | Condition::Scan(_)), Rejection::IllegalSwap)?;
        // The machine reads both grids side by side. `None` is the swapped grid having failed.
        let mut states = FxHashSet::from_iter([(0, Some(0))]);
        for (index, cell) in cells.iter().enumerate() {
            self.spend(states.len())?;
            let mut next = FxHashSet::default();
            for digit in world.digits[cell.index()].iter() {
                let swapped = flips.get(cell).map_or(digit, |&(_, after)| after);
                next.extend(states.iter().filter_map(|&(before, after)| {
                    let after = after.and_then(|state| condition.advance(board, index, state, swapped));
                    Some((condition.advance(board, index, before, digit)?, after))
                }));
            }
            states = next;
        }
        let is_kept = |&(_, after): &(i64, Option<i64>)| after.is_some_and(|state| condition.accepts(state));
        require(states.iter().all(is_kept), Rejection::IllegalSwap)
    }
}

/// The swap, if each cell holds one of its digits and has exactly one other.
fn flips(world: &World, cells: &[(Cell, DigitSet)]) -> Option<Flips> {
    let flip = |&(cell, digits): &(Cell, DigitSet)| {
        let before = world.chosen(cell).filter(|&digit| digits.contains(digit))?;
        Some((cell, (before, digits.without(before).single()?)))
    };
    cells.iter().map(flip).collect()
}
