//! A random full grid, with random regions if the variant leaves them open.
//!
//! A few digits are scattered and the search completes them. The more rules a variant has, the fewer
//! digits it can take, so each failure leads to fewer, and the last try has none.

use coverset_engine::search::{self, Budget, Simd};
use coverset_engine::solve::Contradiction;
use coverset_engine::{Cell, Digit, Interrupt, Interrupted, Position};
use coverset_variants::{Inventions, Puzzle};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Failure, Plan, regions};

const CELLS_PER_SCATTERED_DIGIT: usize = 7;
/// With none there is only one result, so a single digit gets more tries than a larger number.
const TRIES_WITH_ONE: usize = 8;
/// The work that the first try may take. Each further one gets half as many again.
const FIRST_BUDGET: u64 = 1 << 18;
/// Random regions that give no grid in this many tries are drawn again.
const TRIES_PER_REGIONS: usize = 3;
const TRADES_PER_CELL: usize = 12;

pub struct Filled {
    /// The variant, with `regions` if they were open.
    pub base: Puzzle,
    pub regions: Vec<usize>,
    pub solution: Vec<Digit>,
}

/// A grid, unless the variant has none.
pub fn fill(
    plan: &Plan,
    random: &mut ChaCha8Rng,
    interrupt: Interrupt,
) -> Result<Result<Filled, Failure>, Interrupted> {
    let board = plan.variant.setup.layout.board();
    let scattered = board.cell_count() / CELLS_PER_SCATTERED_DIGIT;
    let fewer = |most: usize| {
        std::iter::successors(Some(most), |count| Some(count * 2 / 3)).take_while(|&count| count > 1)
    };
    if let Some(start) = &plan.openings.regions {
        // Regions that stray less from the boxes are likelier to have a grid.
        let trades = std::iter::successors(Some(board.cell_count() * TRADES_PER_CELL), |trades| {
            Some(trades * 15 / 16)
        });
        for trades in trades.take_while(|&trades| trades > 0) {
            let inventions = Inventions {
                regions: regions::shuffled(board, start, trades, |_, _| true, random),
                ..plan.unfinished()
            };
            if regions::are_alike(&inventions.regions, &start.labels) {
                continue;
            }
            let Ok(base) = plan.variant.with(&inventions) else { continue };
            let counts = fewer(scattered / 2).chain([1]).take(TRIES_PER_REGIONS);
            if let Some(solution) = complete(&base.setup.position(), counts, random, interrupt)? {
                return Ok(Ok(Filled { base, regions: inventions.regions, solution }));
            }
        }
    }
    let (base, position) = (plan.variant.clone(), plan.variant.setup.position());
    let solution = match complete(&position, fewer(scattered).chain([1; TRIES_WITH_ONE]), random, interrupt)?
    {
        Some(solution) => Some(solution),
        None => search::count(&position, 1, Simd::Off, interrupt)?.samples.pop(),
    };
    let Some(solution) = solution else { return Ok(Err(Failure::NoGrid)) };
    let Some(start) = &plan.openings.regions else {
        return Ok(Ok(Filled { base, regions: Vec::new(), solution }));
    };
    // Regions that trade cells with equal digits keep this grid.
    let is_fair = |a: Cell, b: Cell| solution[a.index()] == solution[b.index()];
    let regions = regions::shuffled(board, start, board.cell_count() * TRADES_PER_CELL, is_fair, random);
    let base = plan.variant.with(&Inventions { regions: regions.clone(), ..plan.unfinished() }).ok();
    let is_kept = |base: &Puzzle| {
        let mut full = base.setup.position();
        board.variables().for_each(|cell| full.place(cell.with(solution[cell.index()])));
        Contradiction::visible_in(&full).is_none()
    };
    let base = base.filter(|base| !regions::are_alike(&regions, &start.labels) && is_kept(base));
    Ok(base.map(|base| Filled { base, regions, solution }).ok_or(Failure::NoRegions))
}

/// The first grid that comes of scattering each of the `counts` of digits in turn.
fn complete(
    blank: &Position,
    counts: impl Iterator<Item = usize>,
    random: &mut ChaCha8Rng,
    interrupt: Interrupt,
) -> Result<Option<Vec<Digit>>, Interrupted> {
    let mut budget = FIRST_BUDGET;
    let mut cells: Vec<_> = blank.open_cells().collect();
    for count in counts {
        let mut position = blank.clone();
        for &cell in &*cells.partial_shuffle(random, count).0 {
            if let Some(digit) = position.candidates(cell).iter().choose_stable(random) {
                position.place(cell.with(digit));
            }
        }
        if let Some(solution) = search::count_within(&position, 1, &mut Budget(budget), interrupt)?
            .and_then(|mut count| count.samples.pop())
        {
            return Ok(Some(solution));
        }
        budget += budget / 2;
    }
    Ok(None)
}
