//! Whether a grid meets a clue that is being considered. The loader compiles one clue of each form, and the
//! same conditions then serve wherever that form is laid.

use std::collections::HashMap;

use coverset_engine::model::{Constraint, House};
use coverset_engine::{Board, Cell, Digit, DigitSet};
use coverset_variants::{Inventions, NewClue, OpenKind, Puzzle};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::places::Place;

/// A number on a line is at most what this many digits add up to.
const MOST_ADDED_ON_LINES: i64 = 2;
/// The choices of values that are tried for a kind with several parameters.
const MOST_CHOICES: usize = 300;

/// What the conditions of a clue depend on: its kind, its arguments, a number for each of its cells, and its halving.
type Key = (String, Vec<i64>, Vec<usize>, bool);

struct Form {
    /// The clue's cells where it was compiled, and its constraints there.
    cells: Vec<Cell>,
    constraints: Vec<Constraint>,
    is_distinct: bool,
}

/// The forms that have been compiled for one puzzle.
pub struct Forms {
    base: Puzzle,
    /// Per cell, its box.
    boxes: Vec<usize>,
    /// None where the kind refuses the clue.
    known: HashMap<Key, Option<Form>>,
}

impl Forms {
    pub fn new(base: &Puzzle) -> Self {
        let layout = &base.setup.layout;
        let box_of = |cell| {
            let found = layout.houses_of(cell).iter().find(|&&id| layout.house(id).kind == House::BOX);
            found.map_or(usize::MAX, |id| id.index())
        };
        Self {
            base: base.clone(),
            boxes: layout.board().cells().map(box_of).collect(),
            known: HashMap::new(),
        }
    }

    pub fn board(&self) -> &Board {
        self.base.setup.layout.board()
    }

    /// A test of whether a full grid meets the clue. None does if its kind refuses it.
    pub fn test(&mut self, kind: &OpenKind, clue: &NewClue) -> impl Fn(&[Digit]) -> bool {
        let is_new_box = |place: usize| {
            place > 0 && self.boxes[clue.cells[place - 1].index()] != self.boxes[clue.cells[place].index()]
        };
        let mark = |(place, cell): (usize, &Cell)| match kind.reads_places {
            true => cell.index(),
            false => usize::from(kind.reads_segments && !clue.is_halved && is_new_box(place)),
        };
        let values = clue.arguments.iter().flat_map(|(_, values)| values).copied().collect();
        let key =
            (kind.name.clone(), values, clue.cells.iter().enumerate().map(mark).collect(), clue.is_halved);
        let (form, board) = (
            &*self.known.entry(key).or_insert_with(|| Form::of(&self.base, clue)),
            self.base.setup.layout.board(),
        );
        move |grid| form.as_ref().is_some_and(|form| form.holds(board, &clue.cells, grid))
    }
}

/// Values for the parameters of a clue of this length: up to what its cells can add up to, in random order, and then a
/// count with a digit.
pub fn choices(board: &Board, kind: &OpenKind, length: usize, random: &mut ChaCha8Rng) -> Vec<Vec<i64>> {
    let (parameters, length) = (kind.parameters.len(), length as i64);
    if parameters == 0 {
        return vec![Vec::new()];
    }
    let (low, high) =
        board.digits().iter().map(|digit| board.value(digit)).minmax().into_option().unwrap_or_default();
    // Large numbers make a line's machine large, and say little.
    let is_line = Place::of(kind) == Place::Line;
    let length = if is_line { length.min(MOST_ADDED_ON_LINES) } else { length };
    let sums = (low.min(0) * length).max(-999)..=(high.max(1) * length).min(999);
    if parameters > 1 {
        let mut value = || {
            let range = if random.random() { sums.clone() } else { 0..=high.max(length) };
            random.random_range(range)
        };
        return (0..MOST_CHOICES).map(|_| (0..parameters).map(|_| value()).collect()).collect();
    }
    let mut values = sums.clone().collect_vec();
    values.shuffle(random);
    values
        .into_iter()
        .chain((sums.end() + 1..10 * (length + 1)).filter(|_| !is_line))
        .map(|value| vec![value])
        .collect()
}

impl Form {
    fn of(base: &Puzzle, clue: &NewClue) -> Option<Self> {
        let inventions = Inventions { clues: vec![clue.clone()], is_partial: true, ..Inventions::default() };
        let layout = base.with(&inventions).ok()?.setup.layout;
        // The grids have no values for helpers that only this clue needs.
        if layout.board().variable_count() > base.setup.layout.board().variable_count() {
            return None;
        }
        let ids = &layout.clues().iter().rfind(|placed| placed.kind == clue.kind)?.constraints;
        Some(Self {
            cells: clue.cells.clone(),
            constraints: layout.constraints()[ids.start.index()..ids.end.index()].to_vec(),
            is_distinct: layout.house_count() > base.setup.layout.house_count(),
        })
    }

    /// Whether a grid meets it on other `cells`.
    fn holds(&self, board: &Board, cells: &[Cell], grid: &[Digit]) -> bool {
        let moved =
            |cell: Cell| self.cells.iter().position(|&own| own == cell).map_or(cell, |place| cells[place]);
        let differ =
            || cells.iter().map(|cell| grid[cell.index()]).collect::<DigitSet>().len() == cells.len();
        (!self.is_distinct || differ())
            && self
                .constraints
                .iter()
                .all(|constraint| constraint.holds(board, |cell| grid[moved(cell).index()]))
    }
}
