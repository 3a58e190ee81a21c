//! Holds every path equal to a naive counter on invented puzzles.

mod every_kind;
mod invent;

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::lanes::Uniqueness;
use super::monitor::{Monitor, Stop};
use super::singles::{self, Singles};
use super::{Count, Simd, bitboards, general, lanes, only_solutions};
use crate::model::LayoutBuilder;
use crate::{Board, Cell, Digit, DigitSet, Interrupt, Position, Setup};

const LEVELS: [Simd; 3] = [Simd::Auto, Simd::Narrow, Simd::Off];
const SEEDS: u64 = 1_500;
const LIMIT: u64 = 300;

type Solutions = Vec<Vec<Digit>>;

/// The puzzles that the naive counter can finish, with their seeds and solutions.
static CASES: LazyLock<Vec<(u64, Position, Solutions)>> = LazyLock::new(|| {
    let puzzles = (0..SEEDS).map(|seed| (seed, invent::puzzle(seed)));
    puzzles.filter_map(|(seed, position)| naive(&position).map(|found| (seed, position, found))).collect()
});

/// Every solution by plain backtracking, or `None` if that takes too long.
fn naive(position: &Position) -> Option<Solutions> {
    let mut solutions = Vec::new();
    let mut pending = vec![position.clone()];
    for _ in 0..5_000 {
        let Some(position) = pending.pop() else { return Some(solutions) };
        let digit_at = |cell: Cell| position.digit(cell).unwrap();
        let broken = position.layout().constraints().iter().any(|constraint| {
            constraint.cells.iter().all(|&cell| !position.is_open(cell))
                && !constraint.holds(position.board(), digit_at)
        });
        if broken || position.all_candidates().contains(&DigitSet::EMPTY) {
            continue;
        }
        match position.open_cells().min_by_key(|&cell| position.candidates(cell).len()) {
            None => solutions.push(position.board().cells().map(digit_at).collect()),
            Some(cell) => pending.extend(position.candidates(cell).iter().map(|digit| {
                let mut next = position.clone();
                next.place(cell.with(digit));
                next
            })),
        }
    }
    None
}

/// Compares a path, which may decline a puzzle, with the naive counter. It must take `at_least`
/// puzzles each with no solution, one, and several.
fn agrees_with_naive(at_least: usize, path: impl Fn(&Position, &mut Monitor) -> Option<Result<(), Stop>>) {
    let mut taken = [0; 3];
    for (seed, position, expected) in CASES.iter() {
        let mut monitor = Monitor::new(LIMIT, Interrupt::NEVER);
        let Some(ending) = path(position, &mut monitor) else { continue };
        let Count { solutions, complete, mut samples } = monitor.finish(ending).unwrap();
        assert_eq!(solutions, LIMIT.min(expected.len() as u64), "seed {seed}");
        assert_eq!(complete, solutions < LIMIT, "seed {seed}");
        assert!(samples.iter().all(|sample| expected.contains(sample)), "seed {seed}");
        samples.dedup();
        assert_eq!(samples.len(), expected.len().min(2), "seed {seed}");
        taken[samples.len()] += 1;
    }
    assert!(taken.iter().all(|&count| count >= at_least), "too few puzzles were compared: {taken:?}");
}

#[test]
fn the_general_path_agrees() {
    agrees_with_naive(100, |position, monitor| Some(general::search(position, Simd::Auto.level(), monitor)));
}

#[test]
fn the_general_path_agrees_when_it_restarts_at_every_conflict() {
    let level = Simd::Auto.level();
    agrees_with_naive(100, |position, monitor| {
        Some(general::search_with_restart_limit(position, 1.0, level, monitor))
    });
}

/// The first solutions that clause learning finds on its own, in short turns.
fn by_learning(position: &Position, most: u64) -> Solutions {
    let Some(mut learning) = general::learning_alone(position) else { return Vec::new() };
    let mut monitor = Monitor::new(most, Interrupt::NEVER);
    std::iter::repeat_with(|| learning.run(500, most as usize, &mut monitor).unwrap())
        .flatten()
        .next()
        .unwrap()
}

#[test]
fn clause_learning_agrees() {
    agrees_with_naive(100, |position, monitor| {
        Some(by_learning(position, LIMIT).into_iter().try_for_each(|solution| monitor.record(|| solution)))
    });
}

#[test]
fn the_lanes_change_nothing_that_a_hard_search_reports() {
    let mut taken = [0; 3];
    for (seed, limit) in (0..60).cartesian_product([1, 2, 5]) {
        let position = invent::scattered_killer(seed);
        let count = |restart_limit, simd: Simd| {
            let mut monitor = Monitor::new(limit, Interrupt::NEVER);
            let ending =
                general::search_with_restart_limit(&position, restart_limit, simd.level(), &mut monitor);
            monitor.finish(ending).unwrap()
        };
        // With no restart limit, a search is never hard.
        let (alone, counts) = (count(f64::MAX, Simd::Auto), LEVELS.map(|simd| count(1.0, simd)));
        assert!(counts.iter().all_equal(), "seed {seed}");
        assert_eq!(
            (counts[0].solutions, counts[0].complete),
            (alone.solutions, alone.complete),
            "seed {seed}"
        );
        taken[alone.samples.len()] += usize::from(limit == 2);
    }
    assert!(taken[1] >= 5 && taken[2] >= 5, "too few puzzles were compared: {taken:?}");
}

/// The search is paused and resumed after every round.
#[test]
fn the_lanes_agree_on_clues_at_every_width() {
    let mut taken = [0; 3];
    for ((seed, position, solutions), simd) in CASES.iter().cartesian_product(LEVELS) {
        let Some(mut simd_search) = general::simd_search_alone(position, simd.level()) else { continue };
        let mut monitor = Monitor::new(2, Interrupt::NEVER);
        let uniqueness =
            std::iter::repeat_with(|| simd_search.run(0, &mut monitor).unwrap()).flatten().next();
        assert_eq!(uniqueness, Some(uniqueness_of(solutions)), "seed {seed}");
        taken[solutions.len().min(2)] += usize::from(!lanes::suits(position.layout()));
    }
    assert!(taken.iter().all(|&count| count >= 75), "too few puzzles were compared: {taken:?}");
}

fn uniqueness_of(solutions: &Solutions) -> Uniqueness {
    match &solutions[..] {
        [] => Uniqueness::NoSolution,
        [only] => Uniqueness::Unique(only.clone()),
        _ => Uniqueness::Undecided,
    }
}

#[test]
fn the_bitboards_agree() {
    for simd in LEVELS {
        agrees_with_naive(25, |position, monitor| {
            bitboards::search(position, simd.level(), u32::MAX, monitor)
        });
    }
}

#[test]
fn the_lanes_agree_at_every_width() {
    let cases = CASES.iter().filter(|(_, position, _)| lanes::suits(position.layout()));
    let mut taken = [0; 3];
    for ((seed, position, solutions), simd) in cases.cartesian_product(LEVELS) {
        let expected = uniqueness_of(solutions);
        assert_eq!(
            lanes::of_position(position, simd.level(), &mut Monitor::new(2, Interrupt::NEVER)),
            Ok(expected),
            "seed {seed}"
        );
        taken[solutions.len().min(2)] += 1;
    }
    assert!(taken.iter().all(|&count| count >= 75), "too few puzzles were compared: {taken:?}");
}

/// Classic grids lose their givens one by one, and now and then gain a wrong one.
#[test]
fn puzzles_that_share_the_lanes_get_their_own_solutions() {
    let mut builder = LayoutBuilder::new(Board::rectangle(9, 9, 9).unwrap());
    for (kind, number) in (0..3).cartesian_product(0..9) {
        let cells = (0..81).filter(|cell| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3][kind] == number);
        builder.house(&format!("h{kind}{number}"), "house", cells.map(Cell::new).collect()).unwrap();
    }
    let (layout, mut random) = (Arc::new(builder.build()), ChaCha8Rng::seed_from_u64(1));
    let general = |setup: &Setup| {
        let mut monitor = Monitor::new(2, Interrupt::NEVER);
        let ending = general::search(&setup.position(), Simd::Auto.level(), &mut monitor);
        monitor.finish(ending).unwrap().samples
    };
    let mut setups = Vec::new();
    for seed in 0..6 {
        let givens = vec![Cell::new(seed * 13).with(Digit(4)), Cell::new(80 - seed).with(Digit(0))];
        let grid = general(&Setup { givens, ..Setup::new(Arc::clone(&layout)) }).remove(0);
        let mut givens =
            grid.iter().enumerate().map(|(cell, &digit)| Cell::new(cell).with(digit)).collect_vec();
        givens.shuffle(&mut random);
        for index in (0..81).rev() {
            let mut fewer = Setup { givens: givens.clone(), ..Setup::new(Arc::clone(&layout)) };
            let gone = fewer.givens.remove(index);
            if general(&fewer).len() == 1 {
                givens.remove(index);
            }
            setups.push(Setup { eliminated: vec![gone], ..fewer.clone() });
            setups.push(fewer);
        }
    }
    let expected = setups.iter().map(|setup| general(setup).into_iter().exactly_one().ok()).collect_vec();
    assert!((200..800).contains(&expected.iter().flatten().count()));
    for simd in LEVELS {
        assert_eq!(
            only_solutions(&setups.iter().collect_vec(), simd, Interrupt::NEVER),
            Ok(expected.clone())
        );
    }
}

/// A tree with one solution, and then dead ends for ever. Grid 0 is solved, 1 is open and the last is dead.
struct OneSolutionThenDeadEnds;

impl Singles for OneSolutionThenDeadEnds {
    type Grid = u32;

    fn propagate(&mut self, grid: &mut u32) -> bool {
        *grid != u32::MAX
    }

    fn guess(&mut self, grid: &mut u32, others: &mut Vec<u32>) -> bool {
        let is_solved = *grid == 0;
        others.push(1);
        *grid = u32::MAX;
        !is_solved
    }

    fn record(&self, _: &u32, monitor: &mut Monitor) -> Result<(), Stop> {
        monitor.record(Vec::new)
    }
}

#[test]
fn a_fast_path_that_gives_up_leaves_no_solutions_to_count_twice() {
    let mut monitor = Monitor::new(1, Interrupt::NEVER);
    assert_eq!(singles::search(OneSolutionThenDeadEnds, 0, 100, &mut monitor), Some(Err(Stop::Limit)));
    let mut monitor = Monitor::new(2, Interrupt::NEVER);
    assert_eq!(singles::search(OneSolutionThenDeadEnds, 0, 100, &mut monitor), None);
    assert_eq!(monitor.finish(Ok(())), Ok(Count { complete: true, ..Count::default() }));
}
