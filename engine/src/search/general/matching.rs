//! Régin's filter for `alldifferent`. Matching a house's cells to digits finds naked and hidden subsets of
//! every size. Matching one digit's rows to columns finds fish of every size.
//!
//! Given one maximum matching, a cell can take another digit only along an alternating cycle, or an
//! alternating path that ends at an unmatched digit. The graph searched has a node per digit, with edges to
//! the candidates of that digit's *owner*, the cell matched to it.

use super::grid::{Grid, Halt, ensure};
use super::is_single;
use crate::model::MAX_DIGITS;
use crate::{Cell, Digit, DigitSet};

struct Matching {
    matched: DigitSet,
    /// Per matched digit, its owner and that owner's candidates.
    owners: [(usize, DigitSet); MAX_DIGITS],
}

impl Matching {
    /// Matches a variable, given as its index and candidates, by an augmenting path (Kuhn's algorithm). Each
    /// level of recursion visits a new digit.
    fn augment(&mut self, variable: (usize, DigitSet), visited: &mut DigitSet) -> bool {
        let mut free = (variable.1 - self.matched).first();
        if free.is_none() {
            let untried = variable.1 - *visited;
            *visited |= untried;
            free = untried.iter().find(|digit| self.augment(self.owners[digit.index()], visited));
        }
        let Some(digit) = free else { return false };
        self.matched |= DigitSet::of(digit);
        self.owners[digit.index()] = variable;
        true
    }

    fn options(&self, digit: Digit) -> DigitSet {
        self.owners[digit.index()].1
    }

    /// `targets`, and the digits of `among` that have a path to them.
    fn leading_to(&self, mut targets: DigitSet, among: DigitSet) -> DigitSet {
        loop {
            let before = targets;
            for digit in (among - targets).iter() {
                targets.0 |= u32::from(!(self.options(digit) & targets).is_empty()) << digit.0;
            }
            if targets == before {
                return targets;
            }
        }
    }

    /// `start`, and the digits of `among` that it has a path to.
    fn reached_from(&self, start: Digit, among: DigitSet) -> DigitSet {
        let (mut reached, mut done) = (DigitSet::of(start), DigitSet::EMPTY);
        while let Some(digit) = (reached - done).first() {
            done |= DigitSet::of(digit);
            reached |= self.options(digit) & among;
        }
        reached
    }
}

/// Keeps the candidates that are part of some way to fill the house. Singles must be struck already.
pub(super) fn propagate<const W: usize>(cells: &[Cell], grid: &mut Grid<W>) -> Result<(), Halt> {
    let mut options = [DigitSet::EMPTY; MAX_DIGITS];
    options.iter_mut().zip(cells).for_each(|(options, &cell)| *options = grid.at(cell));
    prune(&options[..cells.len()], |index, kept| grid.keep(cells[index], kept))
}

/// Keeps the places of `digit` that are part of some way to put it once in each row and each column of
/// a square grid with `side` digits. Its singles must be struck already.
pub(super) fn fish<const W: usize>(side: usize, digit: Digit, grid: &mut Grid<W>) -> Result<(), Halt> {
    let mut columns = [DigitSet::EMPTY; MAX_DIGITS];
    for (columns, row) in columns.iter_mut().zip(grid.candidates().chunks(side)) {
        *columns = DigitSet(row.iter().rev().fold(0, |bits, digits| bits << 1 | digits.0 >> digit.0 & 1));
    }
    prune(&columns[..side], |row, kept| {
        let lost = (columns[row] - kept).iter().map(|column| Cell::new(row * side + column.index()));
        lost.into_iter().try_for_each(|cell| grid.remove(cell.with(digit)))
    })
}

/// Filters variables with these `options`, which must all differ. For each open one, `keep` gets its index
/// and the values that it may keep: those with a path to an unmatched value, or else its strongly connected
/// component.
fn prune(
    options: &[DigitSet],
    mut keep: impl FnMut(usize, DigitSet) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut matching = Matching { matched: DigitSet::EMPTY, owners: [(0, DigitSet::EMPTY); MAX_DIGITS] };
    let mut available = DigitSet::EMPTY;
    for (index, &digits) in options.iter().enumerate().filter(|&(_, &digits)| !is_single(digits)) {
        ensure(matching.augment((index, digits), &mut { DigitSet::EMPTY }))?;
        available |= digits;
    }
    let mut component = matching.leading_to(available - matching.matched, matching.matched);
    let mut rest = matching.matched;
    loop {
        for digit in (component & rest).iter() {
            keep(matching.owners[digit.index()].0, component)?;
        }
        rest -= component;
        let Some(start) = rest.first() else { return Ok(()) };
        component = matching.leading_to(DigitSet::of(start), matching.reached_from(start, rest));
    }
}
