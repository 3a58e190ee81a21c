//! The SIMD path: each lane of a vector is one search node. A cell is one vector with its candidates in 8, 16
//! or 32 nodes, of one puzzle or of many, so no operation crosses lanes and houses of any shape cost the
//! same.
//!
//! The order in which nodes finish depends on the number of lanes. So that results do not depend on the
//! processor, this path reports only that a puzzle has no solution, or exactly one.
//!
//! `queue` runs batches of puzzles that only forbid repeats. `simd_search` runs one hard puzzle with `clues`.

mod clues;
mod queue;
mod round;
mod simd_search;
mod tables;

use fearless_simd::{Level, dispatch};

use crate::search::monitor::{Monitor, Stop};
use crate::{Digit, Layout, Position, Setup};
pub(super) use clues::{Clues, ValueRange};
use queue::{Grid, grid_of};
pub(super) use simd_search::SimdSearch;
pub(super) use tables::Tables;

/// What is known of a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Uniqueness {
    NoSolution,
    Unique(Vec<Digit>),
    /// There are several, or the search gave up, or the layout does not suit it.
    Undecided,
}

pub(super) fn suits(layout: &Layout) -> bool {
    layout.derived(Tables::new).is_some()
}

pub(super) fn of_position(
    position: &Position,
    level: Level,
    monitor: &mut Monitor,
) -> Result<Uniqueness, Stop> {
    let fill = |_, grid: &mut Grid| *grid = grid_of(position.all_candidates());
    Ok(search(position.declared_layout(), 1, &fill, level, monitor)?.remove(0))
}

/// The setups share one layout, and there is at least one.
pub(super) fn of_setups(
    setups: &[&Setup],
    level: Level,
    monitor: &mut Monitor,
) -> Result<Vec<Uniqueness>, Stop> {
    let fill = |index: usize, grid: &mut Grid| {
        let Setup { givens, placed, eliminated, .. } = setups[index];
        givens.iter().chain(placed).for_each(|one| grid[one.cell.index()] &= 1 << one.digit.0);
        eliminated.iter().for_each(|one| grid[one.cell.index()] &= !(1 << one.digit.0));
    };
    search(&setups[0].layout, setups.len(), &fill, level, monitor)
}

fn search(
    layout: &Layout,
    puzzles: usize,
    fill: &dyn Fn(usize, &mut Grid),
    level: Level,
    monitor: &mut Monitor,
) -> Result<Vec<Uniqueness>, Stop> {
    // Without vector instructions there is nothing to gain.
    match layout.derived(Tables::new).as_ref().filter(|_| !level.is_fallback()) {
        Some(tables) => dispatch!(level, simd => queue::search(simd, tables, puzzles, fill, monitor)),
        None => Ok(vec![Uniqueness::Undecided; puzzles]),
    }
}
