//! Laying clues of any kind on a full grid. A kind's `draw` style says which cells a clue may have, and its
//! rule whether the grid meets it there.

mod judge;
mod lines;

use coverset_engine::{Board, Cell, Interrupt, Interrupted};
use coverset_variants::{NewClue, OpenKind};
use itertools::Itertools;
pub use judge::Judge;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const LARGEST_PATCH: usize = 4;
/// The scattered sets of cells that are tried for a kind whose marks form one clue.
const SCATTERINGS: usize = 20_000;

/// Where the clues of a style lie.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Line,
    Edge,
    Corner,
    Outside,
    Cage,
    /// Connected cells with no outline.
    Patch,
    Cell,
    /// Cells anywhere, which all look alike and so must be one clue.
    Scattered,
}

fn place_of(kind: &OpenKind) -> Place {
    match &*kind.style {
        "white-dot" | "black-dot" | "letter" => Place::Edge,
        "corner" => Place::Corner,
        "outside" => Place::Outside,
        "cage" => Place::Cage,
        "circle" | "square" | "shade" | "pointer" if kind.is_per_cell => Place::Cell,
        "circle" | "square" => Place::Scattered,
        "shade" => Place::Patch,
        _ => Place::Line,
    }
}

/// Clues that leave each other room to be read.
pub struct Setter<'a> {
    pub board: &'a Board,
    pub kinds: &'a [OpenKind],
    pub judge: &'a mut Judge,
    pub random: &'a mut ChaCha8Rng,
    pub interrupt: Interrupt<'a>,
    /// Whether the puzzle has cages of its own over the grid.
    pub is_caged: bool,
    pub clues: Vec<NewClue>,
}

impl<'a> Setter<'a> {
    /// Adds clues until there is no room for more.
    pub fn fill(mut self) -> Result<Vec<NewClue>, Interrupted> {
        let kinds = |place| self.kinds.iter().filter(|kind| place_of(kind) == place).collect_vec();
        let [lines, edges, corners, outside, cages, patches, cells, scattered] = [
            Place::Line,
            Place::Edge,
            Place::Corner,
            Place::Outside,
            Place::Cage,
            Place::Patch,
            Place::Cell,
            Place::Scattered,
        ]
        .map(kinds);
        scattered.iter().try_for_each(|kind| self.scatter(kind))?;
        self.lay_lines(&lines)?;
        self.lay_patches(&patches, Place::Patch)?;
        self.lay_patches(&cages, Place::Cage)?;
        self.lay_each(&cells, Place::Cell, &[&[]])?;
        self.lay_each(&edges, Place::Edge, &[&[[0, 1]], &[[1, 0]]])?;
        self.lay_each(&corners, Place::Corner, &[&[[0, 1], [1, 0], [1, 1]]])?;
        self.lay_outside(&outside)?;
        Ok(self.clues)
    }

    fn laid(&self, places: &[Place]) -> impl Iterator<Item = &NewClue> {
        let is_there = |clue: &&NewClue| {
            self.kinds.iter().any(|kind| kind.name == clue.kind && places.contains(&place_of(kind)))
        };
        self.clues.iter().filter(is_there)
    }

    /// Per cell, whether something is drawn in it that leaves no room for a clue of this place.
    fn taken(&self, place: Place) -> Vec<bool> {
        let rivals: &[Place] = if place == Place::Cage {
            &[Place::Cage]
        } else {
            &[Place::Line, Place::Patch, Place::Cell, Place::Scattered]
        };
        let mut taken = vec![false; self.board.cell_count()];
        self.laid(rivals).flat_map(|clue| &clue.cells).for_each(|cell| taken[cell.index()] = true);
        taken
    }

    fn shuffled_cells(&mut self) -> Vec<Cell> {
        let mut cells = self.board.cells().collect_vec();
        cells.shuffle(self.random);
        cells
    }

    /// The kinds, with those first that have the fewest clues. One that is all shown never gives way.
    fn by_need(&self, kinds: &[&'a OpenKind]) -> Vec<&'a OpenKind> {
        let count = |kind: &&OpenKind| {
            (!kind.is_all_shown, self.clues.iter().filter(|clue| clue.kind == kind.name).count())
        };
        kinds.iter().copied().sorted_by_key(count).collect()
    }

    /// Lays a clue of the first of `kinds` that fits the cells and is `wanted`.
    fn lay(
        &mut self,
        kinds: &[&'a OpenKind],
        cells: &[Cell],
        is_wanted: impl Fn(&mut Self, &OpenKind, &NewClue) -> bool,
    ) -> Result<(), Interrupted> {
        for kind in self.by_need(kinds) {
            let clue = self.judge.clue(kind, cells, self.random, self.interrupt)?;
            if let Some(clue) = clue.filter(|clue| is_wanted(self, kind, clue)) {
                self.clues.push(clue);
                break;
            }
        }
        Ok(())
    }

    /// Tries each of some shapes, given as steps from their first cells, wherever it fits.
    fn lay_each(
        &mut self,
        kinds: &[&'a OpenKind],
        place: Place,
        shapes: &[&[[isize; 2]]],
    ) -> Result<(), Interrupted> {
        if kinds.is_empty() {
            return Ok(());
        }
        for (first, shape) in self.shuffled_cells().into_iter().cartesian_product(shapes) {
            let others = shape.iter().map(|&step| self.board.step(first, step));
            let Some(cells) = [Some(first)].into_iter().chain(others).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let is_free = match place {
                Place::Cell => !self.taken(place)[first.index()],
                _ => !self.laid(&[place]).any(|clue| clue.cells.iter().sorted_unstable().eq(&cells)),
            };
            if is_free {
                self.lay(kinds, &cells, |_, _, _| true)?;
            }
        }
        Ok(())
    }

    /// Clues look along rows and columns, or along diagonals if their kind says nothing there.
    fn lay_outside(&mut self, kinds: &[&'a OpenKind]) -> Result<(), Interrupted> {
        let board = self.board;
        let spot = |cells: &[Cell]| {
            let [first, second] = [cells[0], cells[1]].map(|cell| board.spot(cell));
            [2 * first.row - second.row, 2 * first.column - second.column]
        };
        let rays = |steps: [[isize; 2]; 4]| {
            let starts = steps.into_iter().cartesian_product(board.cells());
            let starts = starts.filter(|&([down, right], cell)| board.step(cell, [-down, -right]).is_none());
            let rays = starts.map(|(step, cell)| {
                std::iter::successors(Some(cell), |&cell| board.step(cell, step)).collect_vec()
            });
            rays.filter(|ray| ray.len() > 1).collect_vec()
        };
        let is_new =
            |setter: &mut Self, _: &OpenKind, clue: &NewClue| !setter.clues.contains(&reversed(clue));
        let (mut kinds, mut slanted) = (kinds.to_vec(), rays([[1, 1], [1, -1], [-1, 1], [-1, -1]]));
        slanted.shuffle(self.random);
        for rays in [rays([[1, 0], [0, 1], [-1, 0], [0, -1]]), slanted] {
            for ray in rays.iter().filter(|_| !kinds.is_empty()) {
                if !self.laid(&[Place::Outside]).any(|clue| spot(&clue.cells) == spot(ray)) {
                    self.lay(&kinds, ray, is_new)?;
                }
            }
            let is_straight = |clue: &&NewClue| board.adjacent(clue.cells[0]).contains(&clue.cells[1]);
            kinds.retain(|kind| {
                !self.laid(&[Place::Outside]).filter(is_straight).any(|clue| clue.kind == kind.name)
            });
        }
        Ok(())
    }

    /// Connected cells, of a size that says much. A player cannot see their order, so it must not matter.
    fn lay_patches(&mut self, kinds: &[&'a OpenKind], place: Place) -> Result<(), Interrupted> {
        if kinds.is_empty() || place == Place::Cage && self.is_caged {
            return Ok(());
        }
        for least in [3, 3, 2, 2, 2, 2] {
            for first in self.shuffled_cells() {
                let (taken, mut cells) = (self.taken(place), vec![first]);
                for _ in 1..self.random.random_range(least..=LARGEST_PATCH) {
                    let beside = cells.iter().flat_map(|&cell| self.board.adjacent(cell));
                    let free = beside.filter(|cell| !taken[cell.index()] && !cells.contains(cell));
                    cells.extend(free.choose_stable(self.random));
                }
                cells.sort_unstable();
                if !taken[first.index()] && cells.len() >= least {
                    self.lay(kinds, &cells, Self::has_no_order)?;
                }
            }
        }
        Ok(())
    }

    fn has_no_order(&mut self, kind: &OpenKind, clue: &NewClue) -> bool {
        (1..clue.cells.len()).all(|place| {
            let mut turned = clue.clone();
            turned.cells.swap(place - 1, place);
            self.judge.is_met(kind, &turned)
        })
    }

    /// One clue, as large as is found.
    fn scatter(&mut self, kind: &'a OpenKind) -> Result<(), Interrupted> {
        let (taken, count) = (self.taken(Place::Scattered), self.clues.len());
        let mut free = self.board.cells().filter(|cell| !taken[cell.index()]).collect_vec();
        if self.clues.iter().any(|clue| clue.kind == kind.name) {
            return Ok(());
        }
        for tries_left in (0..SCATTERINGS).rev() {
            let size = 2 + tries_left * self.board.size() / SCATTERINGS;
            let cells =
                free.partial_shuffle(self.random, size).0.iter().copied().sorted_unstable().collect_vec();
            if self.clues.len() == count && !cells.is_empty() {
                self.lay(&[kind], &cells, Self::has_no_order)?;
            }
        }
        Ok(())
    }
}

fn reversed(clue: &NewClue) -> NewClue {
    NewClue { cells: clue.cells.iter().rev().copied().collect(), ..clue.clone() }
}
