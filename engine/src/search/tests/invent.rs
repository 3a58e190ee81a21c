//! Random puzzles. Their constraints are drawn around a planted grid, so that most have solutions.

use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::model::{
    CageClue, Condition, Constraint, LayoutBuilder, Operator, PairTable, Relation, Scan, Sum,
};
use crate::{Board, Cell, Digit, Position};

struct Inventor {
    random: ChaCha8Rng,
    board: Board,
    planted: Vec<Digit>,
    builder: LayoutBuilder,
}

/// The puzzle of a seed. Even seeds have only houses and pairs that forbid repeats.
pub(super) fn puzzle(seed: u64) -> Position {
    let mut inventor = Inventor::new(ChaCha8Rng::seed_from_u64(seed));
    inventor.houses();
    if seed % 2 == 1 {
        inventor.cages();
        for _ in 0..inventor.random.random_range(0..4) {
            inventor.sum();
            inventor.pair();
        }
        inventor.scan();
        inventor.scan_in_any_order();
    }
    inventor.position()
}

/// A Latin square of six digits with cages of three scattered cells, which takes many guesses.
pub(super) fn scattered_killer(seed: u64) -> Position {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut builder = LayoutBuilder::new(Board::rectangle(6, 6, 6).unwrap());
    for (line, [start, stride]) in (0..6).cartesian_product([[6, 1], [1, 6]]) {
        builder
            .house("", "", (0..6).map(|place| Cell::new(line * start + place * stride)).collect())
            .unwrap();
    }
    let mut cells = builder.board().cells().collect_vec();
    cells.shuffle(&mut random);
    for cage in cells.chunks(3) {
        let values = cage.iter().map(|cell| ((cell.index() / 6 + cell.index()) % 6 + 1) as i64);
        let clue = CageClue { operator: Operator::Sum, total: values.clone().sum() };
        builder.cage("", cage.to_vec(), Some(clue), values.clone().all_unique()).unwrap();
    }
    Position::new(Arc::new(builder.build()))
}

impl Inventor {
    fn new(mut random: ChaCha8Rng) -> Self {
        let size = *[1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 9, 10, 13].choose(&mut random).unwrap();
        let mut side = || if random.random_bool(0.85) { size } else { random.random_range(1..=size) };
        let (rows, columns) = (side(), side());
        let plain = Board::rectangle(size, rows, columns).unwrap();
        let mut values: Vec<i32> = (1..=size as i32).collect();
        if random.random_bool(0.3) {
            values = (-8..20).choose_multiple(&mut random, size);
            values.shuffle(&mut random);
        }
        let symbols = plain.digits().iter().map(|digit| plain.symbol(digit)).collect();
        let board =
            Board::new(values, symbols, plain.cells().map(|cell| plain.spot(cell)).collect()).unwrap();
        let [down, across] = [(); 2].map(|()| {
            let mut shifts: Vec<usize> = (0..size).collect();
            shifts.shuffle(&mut random);
            shifts
        });
        let digit = |cell: Cell| (down[cell.index() / columns] + across[cell.index() % columns]) % size;
        let planted = board.cells().map(|cell| Digit(digit(cell) as u8)).collect();
        Self { random, builder: LayoutBuilder::new(board.clone()), board, planted }
    }

    fn value(&self, cell: Cell) -> i64 {
        self.board.value(self.planted[cell.index()])
    }

    fn some_cells(&mut self, count: usize) -> Vec<Cell> {
        let mut cells = self.board.cells().choose_multiple(&mut self.random, count);
        cells.shuffle(&mut self.random);
        cells
    }

    /// Now and then 1, to move a clue off the planted grid.
    fn slip(&mut self) -> i64 {
        i64::from(self.random.random_bool(0.01))
    }

    /// Cuts the board into houses that each hold the planted digits once.
    fn regions(&mut self) -> Vec<Vec<Cell>> {
        let mut regions = vec![Vec::new(); self.board.cell_count()];
        let mut used = vec![0; self.board.size()];
        for cell in self.some_cells(self.board.cell_count()) {
            let count = &mut used[self.planted[cell.index()].index()];
            regions[*count].push(cell);
            *count += 1;
        }
        regions.retain(|cells| !cells.is_empty());
        regions
    }

    fn houses(&mut self) {
        let board = self.board.clone();
        let rows = board.cells().map(|cell| (board.spot(cell).row, cell));
        let columns = board.cells().map(|cell| (board.extent().row + board.spot(cell).column, cell));
        let mut houses = vec![Vec::new(); board.extent().row + board.extent().column];
        rows.chain(columns).for_each(|(line, cell)| houses[line - 1].push(cell));
        if self.random.random_bool(0.1) {
            houses.retain(|_| self.random.random_bool(0.7));
        }
        for _ in 0..*[0, 1, 1, 1, 2, 4].choose(&mut self.random).unwrap() {
            houses.extend(self.regions());
        }
        for _ in 0..self.random.random_range(0..6) {
            let mut cells = self.regions().swap_remove(0);
            cells.truncate(self.random.random_range(1..=board.size() + 2));
            houses.push(cells);
        }
        for cells in houses {
            self.builder.house("", "", cells).unwrap();
        }
        let differ = Arc::new(PairTable::new("", &board, |a, b| a != b));
        for _ in 0..*[0, 0, 0, 20].choose(&mut self.random).unwrap() {
            if let [a, b] = self.some_cells(2)[..]
                && self.value(a) != self.value(b)
            {
                self.builder.pair([a, b], Arc::clone(&differ)).unwrap();
            }
        }
    }

    /// Runs of cells in reading order, so that houses have innies and outies.
    fn cages(&mut self) {
        let share = *[0.0, 0.5, 1.0, 1.0].choose(&mut self.random).unwrap();
        let mut rest: Vec<Cell> = self.board.cells().collect();
        while !rest.is_empty() {
            let cells = rest.split_off(rest.len().saturating_sub(self.random.random_range(1..=7)));
            let values: Vec<i64> = cells.iter().map(|&cell| self.value(cell)).collect();
            let (operator, total) = match (self.random.random_range(0..8), &values[..]) {
                (0, [_] | [_, _] | [_, _, _] | [_, _, _, _]) => (Operator::Product, values.iter().product()),
                (1, &[a, b]) => (Operator::Difference, (a - b).abs()),
                (2, &[a, b]) if b != 0 && a % b == 0 => (Operator::Quotient, a / b),
                _ => (Operator::Sum, values.iter().sum()),
            };
            let clue = CageClue { operator, total: total + self.slip() };
            let distinct = values.iter().all_unique() && self.random.random_bool(0.8);
            if self.random.random_bool(share) {
                self.builder.cage("", cells, Some(clue), distinct).unwrap();
            }
        }
    }

    fn constrain(&mut self, cells: Vec<Cell>, condition: Condition) {
        self.builder.constraint(Constraint::unnamed(cells, condition)).unwrap();
    }

    fn sum(&mut self) {
        let length = *[1, 2, 3, 4, 5, 8, 40].choose(&mut self.random).unwrap();
        let cells = self.some_cells(length);
        let choices = [&[1][..], &[1, -1], &[1, 2, -3, 10]][self.random.random_range(0..3)];
        let weights: Vec<i64> = cells.iter().map(|_| *choices.choose(&mut self.random).unwrap()).collect();
        let planted: i64 = cells.iter().zip(&weights).map(|(&cell, weight)| self.value(cell) * weight).sum();
        let (relation, margin) = match self.random.random_range(0..4) {
            0 => (Relation::AtMost, self.random.random_range(0..3)),
            1 => (Relation::Unequal, 1),
            _ => (Relation::Equal, 0),
        };
        let total = planted + margin - self.slip();
        self.constrain(cells, Condition::Sum(Sum { weights, relation, total }));
    }

    fn pair(&mut self) {
        let [a, b] = self.some_cells(2)[..] else { return };
        let planted = (self.planted[a.index()], self.planted[b.index()]);
        let rows: Vec<u32> = self.board.digits().iter().map(|_| self.random.random()).collect();
        let allows = |a: Digit, b: Digit| (a, b) == planted || rows[a.index()] >> b.0 & 1 != 0;
        self.builder.pair([a, b], Arc::new(PairTable::new("", &self.board, allows))).unwrap();
    }

    /// A checksum that depends on the order of the cells.
    fn scan(&mut self) {
        let length = self.random.random_range(1..7);
        let cells = self.some_cells(length);
        let step = |state: u8, digit: Digit| (state * 2 + digit.0) % 3;
        let end = cells.iter().fold(0, |state, cell| step(state, self.planted[cell.index()]));
        let advance = |_, &state: &u8, digit| Some(step(state, digit));
        let scan = Scan::new(&self.board, cells.len(), 0, advance, |&state| state == end).unwrap();
        self.constrain(cells, Condition::Scan(Arc::new(scan)));
    }

    /// The spread of some cells that differ.
    fn scan_in_any_order(&mut self) {
        let mut cells = self.regions().swap_remove(0);
        cells.truncate(self.random.random_range(3..6));
        let step = |(low, high): (u8, u8), digit: Digit| (low.min(digit.0), high.max(digit.0));
        let (low, high) =
            cells.iter().fold((u8::MAX, 0), |state, cell| step(state, self.planted[cell.index()]));
        let advance = |_, &state: &(u8, u8), digit| Some(step(state, digit));
        let scan =
            Scan::new(&self.board, cells.len(), (u8::MAX, 0), advance, |end| end.1 - end.0 == high - low);
        self.builder.house("", "", cells.clone()).unwrap();
        self.constrain(cells, Condition::Scan(Arc::new(scan.unwrap())));
    }

    fn position(mut self) -> Position {
        let open_count = self.random.random_range(4..60);
        let open = self.some_cells(open_count);
        let mut position = Position::new(Arc::new(self.builder.build()));
        let marked = *[0.0, 0.0, 0.3].choose(&mut self.random).unwrap();
        for cell in self.board.cells() {
            let planted = self.planted[cell.index()];
            let any = Digit(self.random.random_range(0..self.board.size() as u8));
            if !open.contains(&cell) {
                position.give(cell.with(if self.random.random_bool(0.005) { any } else { planted }));
            } else if self.random.random_bool(marked) && (any != planted || self.random.random_bool(0.5)) {
                position.eliminate(cell.with(any));
            }
        }
        position
    }
}
