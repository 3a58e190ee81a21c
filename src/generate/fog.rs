//! Fog that is fair. A puzzle starts with every cell lit, and each goes dark if the rules still finish it.

use coverset_engine::solve::Profile;
use coverset_engine::{Cell, Interrupt, Interrupted};
use coverset_variants::{Inventions, Puzzle};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::target::solver;

/// The puzzle with just these cells lit at the start.
pub fn lighting(puzzle: &Puzzle, lit: impl Iterator<Item = Cell>) -> Puzzle {
    let inventions =
        Inventions { lit: Some(lit.sorted_unstable().dedup().collect()), ..Inventions::default() };
    puzzle.with(&inventions).expect("any cells of the grid can be lit")
}

/// The puzzle under fog. The cells that it must leave `lit` stay so, and those far from a random cell go dark first.
/// The first of the `profiles` that finishes it without fog must do so with it.
pub fn cover(
    puzzle: &Puzzle,
    lit: &[Cell],
    profiles: &[Profile],
    random: &mut ChaCha8Rng,
    interrupt: Interrupt,
) -> Result<Puzzle, Interrupted> {
    let board = puzzle.setup.layout.board();
    let finishes = |profile, puzzle: &Puzzle| {
        Ok(solver(profile, interrupt).reach(puzzle.setup.seen_position())?.is_filled())
    };
    let able = profiles
        .iter()
        .find_map(|profile| finishes(profile, puzzle).map(|does| does.then_some(profile)).transpose());
    let Some(profile) = able.transpose()? else { return Ok(lighting(puzzle, board.cells())) };
    let centre = lit.first().copied().or_else(|| board.cells().choose_stable(random));
    let distance = |&cell: &Cell| {
        let [own, centre] = [cell, centre.unwrap_or(cell)].map(|cell| board.spot(cell));
        own.row.abs_diff(centre.row).pow(2) + own.column.abs_diff(centre.column).pow(2)
    };
    let mut untried = board.cells().filter(|cell| !lit.contains(cell)).sorted_by_key(distance).collect_vec();
    let (mut needed, mut stride) = (lit.to_vec(), untried.len());
    while !untried.is_empty() {
        let rest = untried.len().saturating_sub(stride);
        let trial = lighting(puzzle, needed.iter().chain(&untried[..rest]).copied());
        if finishes(profile, &trial)? {
            untried.truncate(rest);
            stride *= 2;
        } else if stride > 1 {
            stride /= 2;
        } else {
            needed.extend(untried.pop());
        }
    }
    Ok(lighting(puzzle, needed.into_iter()))
}
