//! Holds every path equal to a naive counter on invented puzzles.

mod invent;

use std::sync::LazyLock;

use super::singles::{self, Singles};
use super::tally::{Stop, Tally};
use super::{Count, bitboards, general, lanes};
use crate::{Cell, Digit, DigitSet, Interrupt, Position};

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
fn agrees_with_naive(at_least: usize, path: impl Fn(&Position, &mut Tally) -> Option<Result<(), Stop>>) {
    let mut taken = [0; 3];
    for (seed, position, expected) in CASES.iter() {
        let mut tally = Tally::new(LIMIT, Interrupt::NEVER);
        let Some(ending) = path(position, &mut tally) else { continue };
        let Count { solutions, complete, mut samples } = tally.finish(ending).unwrap();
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
    agrees_with_naive(100, |position, tally| Some(general::search(position, tally)));
}

#[test]
fn the_general_path_agrees_when_it_restarts_at_every_conflict() {
    agrees_with_naive(100, |position, tally| Some(general::search_with_patience(position, 1.0, tally)));
}

#[test]
fn the_bitboards_agree() {
    agrees_with_naive(25, bitboards::search);
    #[cfg(target_arch = "x86_64")]
    agrees_with_naive(25, lanes::avx2::search);
}

#[test]
fn the_modelled_kernel_agrees() {
    agrees_with_naive(25, |position, tally| lanes::search(lanes::model::Model, position, tally));
}

#[test]
fn the_modelled_kernel_agrees_on_more_houses_than_lanes() {
    agrees_with_naive(3, |position, tally| {
        (position.layout().house_count() > 32).then(|| lanes::search(lanes::model::Model, position, tally))?
    });
}

/// A tree with one solution, and then dead ends for ever. Grid 0 is solved, 1 is open and the last is dead.
struct Barren;

impl Singles for Barren {
    type Grid = u32;

    fn settle(&mut self, grid: &mut u32) -> bool {
        *grid != u32::MAX
    }

    fn guess(&mut self, grid: &mut u32, others: &mut Vec<u32>) -> bool {
        let is_solved = *grid == 0;
        others.push(1);
        *grid = u32::MAX;
        !is_solved
    }

    fn record(&self, _: &u32, tally: &mut Tally) -> Result<(), Stop> {
        tally.record(Vec::new)
    }
}

#[test]
fn a_fast_path_that_gives_up_leaves_no_solutions_to_count_twice() {
    let mut tally = Tally::new(1, Interrupt::NEVER);
    assert_eq!(singles::search(Barren, 0, &mut tally), Some(Err(Stop::Limit)));
    let mut tally = Tally::new(2, Interrupt::NEVER);
    assert_eq!(singles::search(Barren, 0, &mut tally), None);
    assert_eq!(tally.finish(Ok(())), Ok(Count { complete: true, ..Count::default() }));
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_avx512_kernel_agrees() {
    if lanes::avx512::Avx512::detect().is_none() {
        return note_missing_avx512();
    }
    agrees_with_naive(25, lanes::avx512::search);
}

/// Writes past the test harness, which would swallow `eprintln!` from a test that passes.
#[cfg(target_arch = "x86_64")]
pub(super) fn note_missing_avx512() {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    let note = format!("{test} was skipped: this processor has no AVX-512\n");
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
}
