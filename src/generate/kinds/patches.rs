//! Clues on cells that have no order: cages, shaded shapes, pairs of such shapes, and scattered cells.

use coverset_engine::{Cell, Interrupted};
use coverset_variants::{NewClue, OpenKind};
use itertools::Itertools;
use rand::prelude::*;

use super::Setter;
use super::places::{Place, are_twins, twins};

const LARGEST_PATCH: usize = 4;
/// Large patches are laid first, and smaller ones fill the gaps.
const LEAST_SIZES: [usize; 6] = [3, 3, 2, 2, 2, 2];
/// Shaded pairs are told apart by their numbers, and more than this many are hard to read.
const MOST_TWINS: usize = 6;
/// The random sets of cells that are tried for a kind whose marks form one clue.
const SCATTERINGS: usize = 20_000;
/// Such a clue takes at most one cell in this many.
const CELLS_PER_MARK: usize = 3;

impl<'a> Setter<'a> {
    /// Connected cells, of a size that says much. A shaded kind that fits no single shape gets two that are alike.
    pub(super) fn lay_patches(&mut self, kinds: &[&'a OpenKind], place: Place) -> Result<(), Interrupted> {
        let whole = kinds.iter().copied().filter(|kind| !kind.has_parts()).collect_vec();
        for least in LEAST_SIZES.into_iter().filter(|_| !whole.is_empty()) {
            for first in self.shuffled_cells() {
                if let Some(cells) = self.patch(first, least, place) {
                    self.lay(&whole, &cells, Self::has_no_order)?;
                }
            }
        }
        for kind in kinds.iter().filter(|_| place == Place::Patch) {
            if self.clues.iter().all(|clue| clue.kind != kind.name || are_twins(self.board, &clue.cells)) {
                self.lay_twins(kind)?;
            }
        }
        Ok(())
    }

    /// Random free cells that hang together with `first`, in reading order.
    fn patch(&mut self, first: Cell, least: usize, place: Place) -> Option<Vec<Cell>> {
        let (taken, mut cells) = (self.taken(place), vec![first]);
        for _ in 1..self.random.random_range(least..=LARGEST_PATCH) {
            let beside = cells.iter().flat_map(|&cell| self.board.adjacent(cell));
            let free = beside.filter(|cell| !taken[cell.index()] && !cells.contains(cell));
            cells.extend(free.choose_stable(self.random));
        }
        cells.sort_unstable();
        (!taken[first.index()] && cells.len() >= least).then_some(cells)
    }

    /// No shape touches another, so that each can be seen.
    fn lay_twins(&mut self, kind: &OpenKind) -> Result<(), Interrupted> {
        for least in LEAST_SIZES {
            for first in self.shuffled_cells() {
                if self.count_of(kind) >= MOST_TWINS {
                    return Ok(());
                }
                let Some(shape) = self.patch(first, least, Place::Patch) else { continue };
                let (board, taken) = (self.board, self.taken(Place::Patch));
                let shaded = self.laid(Place::Patch).flatten().copied().collect_vec();
                let is_free = |&cell: &Cell| {
                    !taken[cell.index()] && board.adjacent(cell).all(|near| !shaded.contains(&near))
                };
                let all = self.shuffled_cells().into_iter().filter_map(|start| twins(board, &shape, start));
                for cells in all.filter(|cells| cells.iter().all(is_free)) {
                    let blank = NewClue { is_halved: kind.has_parts(), ..kind.on(&cells) };
                    if let Some(clue) = self.judge.clue(kind, &blank, self.random, self.interrupt)? {
                        self.clues.push(clue);
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// A player cannot see the order of the cells, so it must not matter.
    fn has_no_order(&mut self, kind: &OpenKind, clue: &NewClue) -> bool {
        clue.reorderings().all(|turned| self.judge.is_met(kind, &turned))
    }

    /// One clue, as large as is found. It grows by a digit at a time if it can, and is else drawn at random.
    pub(super) fn scatter(&mut self, kind: &'a OpenKind) -> Result<(), Interrupted> {
        if self.count_of(kind) > 0 || self.own.iter().any(|mark| mark.place == Place::Scattered) {
            return Ok(());
        }
        let taken = self.taken(Place::Scattered);
        let mut free = self.shuffled_cells().into_iter().filter(|cell| !taken[cell.index()]).collect_vec();
        let solution = self.judge.solution().to_vec();
        let mut cells = Vec::new();
        for digit in free.iter().map(|cell| solution[cell.index()]).unique() {
            let holders = free.iter().copied().filter(|cell| solution[cell.index()] == digit).collect_vec();
            for count in 1..=holders.len().min(self.board.cell_count() / CELLS_PER_MARK - cells.len()) {
                let more = cells.iter().chain(&holders[..count]).copied().sorted_unstable().collect_vec();
                if self.judge.clue(kind, &kind.on(&more), self.random, self.interrupt)?.is_some() {
                    cells = more;
                    break;
                }
            }
        }
        for tries_left in (0..SCATTERINGS).rev() {
            if cells.len() > 1 {
                self.lay(&[kind], &cells, Self::has_no_order)?;
            }
            if self.count_of(kind) > 0 {
                break;
            }
            let size = 2 + tries_left * self.board.size() / SCATTERINGS;
            cells = free.partial_shuffle(self.random, size).0.iter().copied().sorted_unstable().collect();
        }
        Ok(())
    }
}
