//! Laying clues of any kind on a full grid. A kind's `draw` style says which cells a clue may have, and its
//! rule whether the grid meets it there.

pub mod forms;
mod judge;
mod lines;
mod patches;
pub mod places;

use coverset_engine::{Board, Cell, Interrupt, Interrupted};
use coverset_variants::{NewClue, OpenKind};
use itertools::Itertools;
pub use judge::Judge;
use places::{Mark, Place, SLANTED, STRAIGHT, crowds, rays};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Clues that leave each other room to be read.
pub struct Setter<'a> {
    pub board: &'a Board,
    pub kinds: &'a [OpenKind],
    pub judge: &'a mut Judge,
    pub random: &'a mut ChaCha8Rng,
    pub interrupt: Interrupt<'a>,
    /// What the puzzle has drawn already.
    pub own: Vec<Mark>,
    pub clues: Vec<NewClue>,
}

impl<'a> Setter<'a> {
    /// Adds clues until there is no room for more.
    pub fn fill(mut self) -> Result<Vec<NewClue>, Interrupted> {
        let all = self.kinds;
        let kinds = |place| all.iter().filter(|kind| Place::of(kind) == place).collect_vec();
        kinds(Place::Scattered).iter().try_for_each(|kind| self.scatter(kind))?;
        self.lay_lines(&kinds(Place::Line))?;
        for place in [Place::Patch, Place::Cage] {
            self.lay_patches(&kinds(place), place)?;
        }
        for place in [Place::Cell, Place::Edge, Place::Corner] {
            self.lay_each(&kinds(place), place)?;
        }
        self.lay_outside(&kinds(Place::Outside))?;
        Ok(self.clues)
    }

    fn marks(&self) -> impl Iterator<Item = (Place, &[Cell])> {
        let laid = self.clues.iter().filter_map(|clue| {
            Some((Place::of(self.kinds.iter().find(|kind| kind.name == clue.kind)?), &clue.cells[..]))
        });
        self.own.iter().map(|mark| (mark.place, &mark.cells[..])).chain(laid)
    }

    fn laid(&self, place: Place) -> impl Iterator<Item = &[Cell]> {
        self.marks().filter(move |mark| mark.0 == place).map(|(_, cells)| cells)
    }

    fn has_room(&self, place: Place, cells: &[Cell]) -> bool {
        !self.marks().any(|mark| crowds(self.board, mark, (place, cells)))
    }

    /// Per cell, whether something is drawn in it that leaves no room for a clue of this place.
    fn taken(&self, place: Place) -> Vec<bool> {
        let mut taken = vec![false; self.board.cell_count()];
        let rivals = self.marks().filter(|mark| place.needs_cells_from(mark.0));
        rivals.flat_map(|(_, cells)| cells).for_each(|cell| taken[cell.index()] = true);
        taken
    }

    fn count_of(&self, kind: &OpenKind) -> usize {
        self.clues.iter().filter(|clue| clue.kind == kind.name).count()
    }

    fn shuffled_cells(&mut self) -> Vec<Cell> {
        let mut cells = self.board.cells().collect_vec();
        cells.shuffle(self.random);
        cells
    }

    /// The kinds, with those first that have the fewest clues. One that is all shown never gives way.
    fn by_need(&self, kinds: &[&'a OpenKind]) -> Vec<&'a OpenKind> {
        kinds.iter().copied().sorted_by_key(|kind| (!kind.is_all_shown, self.count_of(kind))).collect()
    }

    /// Lays a clue of the first of `kinds` that fits the cells and is `wanted`.
    fn lay(
        &mut self,
        kinds: &[&'a OpenKind],
        cells: &[Cell],
        is_wanted: impl Fn(&mut Self, &OpenKind, &NewClue) -> bool,
    ) -> Result<(), Interrupted> {
        for kind in self.by_need(kinds) {
            let clue = self.judge.clue(kind, &kind.on(cells), self.random, self.interrupt)?;
            if let Some(clue) = clue.filter(|clue| is_wanted(self, kind, clue)) {
                self.clues.push(clue);
                break;
            }
        }
        Ok(())
    }

    /// Tries every cell, edge or corner.
    fn lay_each(&mut self, kinds: &[&'a OpenKind], place: Place) -> Result<(), Interrupted> {
        let mut slots = if kinds.is_empty() { Vec::new() } else { place.slots(self.board) };
        slots.shuffle(self.random);
        for cells in slots {
            if self.has_room(place, &cells) {
                self.lay(kinds, &cells, |_, _, _| true)?;
            }
        }
        Ok(())
    }

    /// Clues look along rows and columns, or along diagonals if their kind says nothing there.
    fn lay_outside(&mut self, kinds: &[&'a OpenKind]) -> Result<(), Interrupted> {
        let is_new =
            |setter: &mut Self, _: &OpenKind, clue: &NewClue| !setter.clues.contains(&reversed(clue));
        let (board, mut kinds, mut slanted) = (self.board, kinds.to_vec(), rays(self.board, SLANTED));
        slanted.shuffle(self.random);
        for rays in [rays(board, STRAIGHT), slanted] {
            for ray in rays.iter().filter(|_| !kinds.is_empty()) {
                if self.has_room(Place::Outside, ray) {
                    self.lay(&kinds, ray, is_new)?;
                }
            }
            let is_straight = |clue: &NewClue| board.adjacent(clue.cells[0]).contains(&clue.cells[1]);
            kinds.retain(|kind| !self.clues.iter().any(|clue| clue.kind == kind.name && is_straight(clue)));
        }
        Ok(())
    }
}

fn reversed(clue: &NewClue) -> NewClue {
    NewClue { cells: clue.cells.iter().rev().copied().collect(), ..clue.clone() }
}
