//! The backtracking search of the bitboards: propagate singles to a fixpoint, then branch.

use super::monitor::{Monitor, Stop};
use crate::Layout;
use crate::model::Condition;

/// Few searches have more guesses open at once, so the stack seldom grows.
const USUAL_DEPTH: usize = 16;
/// The work of one node, in the units of [`Monitor::spend`].
const NODE_WORK: usize = 8;

/// A representation of a grid in which singles are cheap to find.
pub(super) trait Singles {
    type Grid: Copy;

    /// Applies naked and hidden singles until there are none. False on a contradiction.
    fn propagate(&mut self, grid: &mut Self::Grid) -> bool;

    /// Guesses a candidate in `grid`, and pushes the other branch, in which it is false. False if the grid is
    /// solved.
    fn guess(&mut self, grid: &mut Self::Grid, others: &mut Vec<Self::Grid>) -> bool;

    /// Counts the solved grid.
    fn record(&self, grid: &Self::Grid, monitor: &mut Monitor) -> Result<(), Stop>;
}

/// Whether the layout only ever demands that drawn cells differ.
pub(super) fn only_forbids_repeats(layout: &Layout) -> bool {
    let mut conditions = layout.constraints().iter().map(|constraint| &constraint.condition);
    layout.board().is_all_drawn()
        && conditions
            .all(|condition| matches!(condition, Condition::Pair(table) if table.only_forbids_repeats()))
}

/// Reports every solution of `grid`, or after `dead_end_limit` dead ends in a row gives up with `None` and leaves
/// `monitor` without solutions.
#[inline(always)]
pub(super) fn search<S: Singles>(
    mut singles: S,
    mut grid: S::Grid,
    dead_end_limit: u32,
    monitor: &mut Monitor,
) -> Option<Result<(), Stop>> {
    let mut others = Vec::with_capacity(USUAL_DEPTH);
    let mut dead_ends = 0;
    loop {
        if let Err(stop) = monitor.spend(NODE_WORK) {
            return Some(Err(stop));
        }
        if !singles.propagate(&mut grid) {
            dead_ends += 1;
            if dead_ends > dead_end_limit {
                monitor.forget_solutions();
                return None;
            }
        } else if singles.guess(&mut grid, &mut others) {
            continue;
        } else if let Err(stop) = singles.record(&grid, monitor) {
            return Some(Err(stop));
        } else {
            dead_ends = 0;
        }
        let Some(other) = others.pop() else { return Some(Ok(())) };
        grid = other;
    }
}
