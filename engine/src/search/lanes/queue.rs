//! The scheduler for batches, which keeps the lanes busy. A node that is dead or solved gives its lane to the
//! next node on the stack, or else to the next puzzle. A node in which propagation has stalled is split in
//! two.

use fearless_simd::prelude::*;

use super::Uniqueness;
use super::round::Nodes;
use super::tables::{MOST_CELLS, Tables};
use crate::search::monitor::{Monitor, Stop};
use crate::{Digit, DigitSet};

/// After this many splits another path is likely to be faster. The hardest classic puzzles need under two
/// thousand.
const SPLIT_LIMIT: u32 = 10_000;
/// The work of one round, in the units of [`Monitor::spend`].
const ROUND_WORK: usize = 64;

/// The candidates of each cell.
pub type Grid = [u16; MOST_CELLS];

pub fn grid_of(candidates: &[DigitSet]) -> Grid {
    std::array::from_fn(|cell| candidates.get(cell).map_or(0, |digits| digits.0 as u16))
}

/// Searches this many `puzzles`. `fill` writes the candidates of the puzzle with a given index.
#[inline(always)]
pub fn search<S: Simd>(
    simd: S,
    tables: &Tables,
    puzzles: usize,
    fill: &dyn Fn(usize, &mut Grid),
    monitor: &mut Monitor,
) -> Result<Vec<Uniqueness>, Stop> {
    let cell_count = tables.houses_of.len().min(MOST_CELLS);
    let (mut results, mut splits) = (vec![Uniqueness::NoSolution; puzzles], vec![0; puzzles]);
    let (mut nodes, mut waiting, mut started) = (Nodes::new(simd, tables), Vec::<(usize, Grid)>::new(), 0);
    let (mut owners, mut busy) = (vec![0; S::u16s::LEN], 0);
    loop {
        for lane in lanes::<S>(!busy) {
            while waiting.pop_if(|(owner, _)| results[*owner] == Uniqueness::Undecided).is_some() {}
            if waiting.is_empty() && started < puzzles {
                waiting.push((started, [tables.all_digits; MOST_CELLS]));
                fill(started, &mut waiting[0].1);
                started += 1;
            }
            let Some((owner, grid)) = waiting.last() else { break };
            nodes.load(lane, &grid[..cell_count]);
            owners[lane] = *owner;
            busy |= 1 << lane;
            waiting.truncate(waiting.len() - 1);
        }
        if busy == 0 {
            break;
        }
        monitor.spend(ROUND_WORK)?;
        let states = nodes.round(tables);
        busy &= !states.dead;
        // Choosing a cell costs as much for one lane as for all, so stable lanes keep propagating until
        // nearly half are stable.
        if (states.stable & busy).count_ones() * 7 <= busy.count_ones() * 3 {
            continue;
        }
        let choices = nodes.choices(tables);
        for lane in lanes::<S>(states.stable & busy) {
            let (owner, choice, last) = (owners[lane], usize::from(choices.as_slice()[lane]), waiting.len());
            waiting.push((owner, [0; MOST_CELLS]));
            let grid = &mut waiting[last].1;
            nodes.store(lane, &mut grid[..cell_count]);
            splits[owner] += 1;
            if choice == 0 || splits[owner] > SPLIT_LIMIT || results[owner] == Uniqueness::Undecided {
                results[owner] = match results[owner] {
                    Uniqueness::NoSolution if choice == 0 => Uniqueness::Unique(digits(&grid[..cell_count])),
                    _ => Uniqueness::Undecided,
                };
                busy &= !(1 << lane);
                waiting.truncate(last);
                continue;
            }
            nodes.split(lane, choice % MOST_CELLS, grid);
        }
    }
    Ok(results)
}

#[inline(always)]
pub fn digits(solved: &[u16]) -> Vec<Digit> {
    let mut digits = vec![Digit(0); solved.len()];
    for (digit, mask) in digits.iter_mut().zip(solved) {
        digit.0 = (mask - 1).count_ones() as u8;
    }
    digits
}

/// The lanes that have their bit set.
#[inline(always)]
pub fn lanes<S: Simd>(bits: u64) -> impl Iterator<Item = usize> {
    let mut bits = bits & ((1 << S::u16s::LEN) - 1);
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % S::u16s::LEN);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
