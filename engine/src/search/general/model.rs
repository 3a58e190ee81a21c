//! A layout compiled for the general path, with the houses and sums that it implies.

use std::sync::Arc;

use super::cage::Cage;
use super::linear::{Linear, Values};
use super::{Group, all_differ, innies};
use crate::layout::{Condition, Connection, PairTable, Scan, Sum};
use crate::{Cell, CellSet, DigitSet, Layout};

/// In a killer, with its innies and outies.
const USUAL_CLUES_PER_CELL: usize = 16;

/// A pair as one of its cells meets it.
pub(super) struct PairEnd {
    /// This cell, then the other.
    pub(super) cells: [Cell; 2],
    pub(super) side: usize,
    pub(super) table: Arc<PairTable>,
}

/// A constraint on any number of cells, in the form that gives the most inference.
pub(super) enum Clue<const W: usize> {
    Cage(Cage<W>),
    Linear(Linear),
    Scan(Vec<Cell>, Arc<Scan>),
    Connected(Vec<Cell>, Arc<Connection>),
}

impl<const W: usize> Clue<W> {
    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Cage(cage) => cage.cells(),
            Self::Linear(linear) => linear.cells(),
            Self::Scan(cells, _) | Self::Connected(cells, _) => cells,
        }
    }
}

/// What must be revisited when a cell changes.
pub(super) struct Watchers {
    pub(super) pairs: Vec<PairEnd>,
    pub(super) houses: Vec<usize>,
    pub(super) clues: Vec<usize>,
}

pub(super) struct Model<const W: usize> {
    pub(super) digits: DigitSet,
    /// Those that a full house holds.
    pub(super) grid_digits: DigitSet,
    pub(super) values: Values,
    pub(super) peers: Vec<CellSet<W>>,
    pub(super) houses: Vec<Group<W>>,
    pub(super) clues: Vec<Clue<W>>,
    pub(super) has_pairs: bool,
    /// Whether the board is one square whose rows and columns are all full houses.
    pub(super) is_latin: bool,
    pub(super) watchers: Vec<Watchers>,
}

/// The cache key of the model that has the hidden houses.
struct Extended<const W: usize>(Model<W>);

impl<const W: usize> Model<W> {
    /// The layout's model. Hidden houses take long to derive, so only a hard search asks for them.
    pub(super) fn of(layout: &Layout, with_hidden_houses: bool) -> &Self {
        if with_hidden_houses && !layout.hidden_houses().is_empty() {
            let hidden = layout.hidden_houses().iter().map(|house| &house.cells[..]);
            &layout.derived(|layout| Extended(Self::new(layout, hidden))).0
        } else {
            layout.derived(|layout| Self::new(layout, std::iter::empty()))
        }
    }

    fn new<'a>(layout: &Layout, hidden: impl Iterator<Item = &'a [Cell]>) -> Self {
        let board = layout.board();
        let clues_per_cell = if layout.cages().is_empty() { 0 } else { USUAL_CLUES_PER_CELL };
        let mut model = Self {
            digits: board.all_digits(),
            grid_digits: board.digits(),
            values: Values::new(board),
            peers: board.variables().map(|cell| layout.peer_set(cell)).collect(),
            houses: Vec::new(),
            clues: Vec::with_capacity(clues_per_cell * layout.cages().len() / 2),
            has_pairs: false,
            is_latin: is_latin(layout),
            watchers: board
                .variables()
                .map(|_| Watchers {
                    pairs: Vec::new(),
                    houses: Vec::new(),
                    clues: Vec::with_capacity(clues_per_cell),
                })
                .collect(),
        };
        layout.houses().for_each(|(_, house)| model.add_house(&house.cells));
        hidden.for_each(|cells| model.add_house(cells));
        for constraint in layout.constraints() {
            let cells = &constraint.cells;
            match &constraint.condition {
                Condition::Pair(table) => model.add_pair([cells[0], cells[1]], table),
                Condition::Sum(sum) => model.add_sum(cells, sum),
                Condition::Scan(scan) => model.add_clue(Clue::Scan(cells.clone(), Arc::clone(scan))),
                Condition::Connected(connection) => {
                    model.add_clue(Clue::Connected(cells.clone(), Arc::clone(connection)));
                }
            }
        }
        let full_houses: Vec<_> =
            model.houses.iter().filter(|house| model.is_full(house)).map(|house| house.set).collect();
        for (cells, sum) in innies::derive(layout, &full_houses, &model.peers) {
            model.add_sum(&cells, &sum);
        }
        model
    }

    pub(super) fn is_full(&self, house: &Group<W>) -> bool {
        house.cells.len() == self.grid_digits.len()
    }

    fn add_house(&mut self, cells: &[Cell]) {
        let house = Group::new(cells);
        for &cell in cells {
            self.peers[cell.index()] = self.peers[cell.index()] | house.set.without(cell);
        }
        // In a short house, a shortage of digits shows after a guess or two.
        if self.is_full(&house) || cells.len() * 3 > self.grid_digits.len() * 2 {
            cells.iter().for_each(|cell| self.watchers[cell.index()].houses.push(self.houses.len()));
            self.houses.push(house);
        }
    }

    fn add_pair(&mut self, [a, b]: [Cell; 2], table: &Arc<PairTable>) {
        if !table.only_forbids_repeats() {
            self.has_pairs = true;
            for (side, cells) in [[a, b], [b, a]].into_iter().enumerate() {
                self.watchers[cells[0].index()].pairs.push(PairEnd { cells, side, table: Arc::clone(table) });
            }
        }
    }

    fn add_sum(&mut self, cells: &[Cell], sum: &Sum) {
        let is_cage = sum.is_plain() && all_differ(&self.peers, cells.iter().copied().collect());
        let cage = is_cage.then(|| Cage::new(cells, sum.total, &self.values)).flatten();
        self.add_clue(cage.map_or_else(|| Clue::Linear(Linear::new(cells, sum, &self.peers)), Clue::Cage));
    }

    fn add_clue(&mut self, clue: Clue<W>) {
        clue.cells().iter().for_each(|cell| self.watchers[cell.index()].clues.push(self.clues.len()));
        self.clues.push(clue);
    }
}

fn is_latin(layout: &Layout) -> bool {
    let (board, side) = (layout.board(), layout.board().size());
    let has_house = |first: usize, stride: usize| {
        let cells: Vec<Cell> = (0..side).map(|place| Cell::new(first + place * stride)).collect();
        layout.houses_containing(&cells).next().is_some()
    };
    board.is_all_drawn()
        && board.cell_count() == side * side
        && (0..side).all(|line| has_house(line * side, 1) && has_house(line, side))
}
