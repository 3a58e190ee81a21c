//! Holds clause learning equal to the general path, on small invented layouts with every kind of constraint.

use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::model::{
    Any, Condition, Connection, Constraint, Domain, LayoutBuilder, Linear, PairTable, Relation, Scan, Sum,
    Term, When,
};
use crate::search::monitor::Monitor;
use crate::search::{Simd, general, implied};
use crate::{Board, Cell, Digit, DigitSet, Interrupt, Position};

const LIMIT: u64 = 200;
const KINDS: usize = 8;

struct Inventor {
    random: ChaCha8Rng,
    board: Board,
}

impl Inventor {
    fn variables(&mut self, among: usize, count: usize) -> Vec<Cell> {
        let mut cells = (0..among).map(Cell::new).choose_multiple(&mut self.random, count);
        cells.shuffle(&mut self.random);
        cells
    }

    fn relation(&mut self) -> Relation {
        *[Relation::Equal, Relation::AtMost, Relation::Unequal].choose(&mut self.random).unwrap()
    }

    fn connected(&self, cells: Vec<Cell>, digits: DigitSet) -> Constraint {
        let connection = Connection::new(&self.board, &cells, digits);
        Constraint::unnamed(cells, Condition::Connected(Arc::new(connection)))
    }

    /// A part of a choice, which is itself a choice only `depth` times over.
    fn part(&mut self, depth: usize) -> Constraint {
        let kind = self.random.random_range(0..if depth > 0 { KINDS } else { KINDS - 2 });
        self.constraint(kind, depth.saturating_sub(1))
    }

    fn constraint(&mut self, kind: usize, depth: usize) -> Constraint {
        let (board, length) = (self.board.clone(), self.random.random_range(2..6));
        let (drawn, any) =
            (self.variables(board.cell_count(), length), self.variables(board.variable_count(), length));
        let (cells, condition) = match kind {
            0 => {
                let rows: [u32; 32] =
                    std::array::from_fn(|_| self.random.random::<u32>() | self.random.random::<u32>());
                let table =
                    PairTable::between("", &board, [any[0], any[1]], |a, b| rows[a.index()] >> b.0 & 1 != 0);
                (any[..2].to_vec(), Condition::Pair(Arc::new(table)))
            }
            1 => {
                let weights =
                    drawn.iter().map(|_| *[1, 1, -1, 2].choose(&mut self.random).unwrap()).collect_vec();
                let total = weights.iter().map(|weight| weight * self.random.random_range(2..4)).sum();
                (drawn, Condition::Sum(Sum { weights, relation: self.relation(), total }))
            }
            2 => {
                // Two parts of rows have equal totals.
                let cells = [0, 1]
                    .map(|_| self.random.random_range(0..3))
                    .into_iter()
                    .zip([0, 4 * self.random.random_range(1..3)]);
                let cells =
                    cells.flat_map(|(column, row)| [row + column, row + column + 1]).map(Cell::new).collect();
                (
                    cells,
                    Condition::Sum(Sum { weights: vec![1, 1, -1, -1], relation: Relation::Equal, total: 0 }),
                )
            }
            3 => {
                let term = |cells: &[Cell]| {
                    let domains = board.domains(cells);
                    let rows = domains.iter().map(|domain| domain.len()).product();
                    Term::new(domains, (0..rows).map(|_| self.random.random_range(-1..2)).collect())
                };
                let terms = any.chunks(2).map(term).collect();
                (any, Condition::Linear(Arc::new(Linear::new(terms, self.relation(), 0))))
            }
            4 => {
                let step = |_, &state: &u8, digit: Digit| Some((state * 2 + digit.0) % 3);
                let scan = Scan::over(&board, &board.domains(&any), 0, step, |&state| state > 0).unwrap();
                (any, Condition::Scan(Arc::new(scan)))
            }
            5 => {
                let digits = DigitSet(self.random.random_range(1..15));
                return self.connected(board.cells().collect(), digits);
            }
            6 => {
                let (cells, when) = When::new(self.part(depth), self.part(depth));
                (cells, Condition::When(Arc::new(when)))
            }
            _ => {
                let (cells, any) = Any::new(
                    (1..length).map(|parts| (0..parts.min(2)).map(|_| self.part(depth)).collect()).collect(),
                );
                (cells, Condition::Any(Arc::new(any)))
            }
        };
        Constraint::unnamed(cells, condition)
    }
}

/// Three rows of four digits, an unknown with a table of its own, and now and then a layer of two connected shades.
fn puzzle(seed: u64) -> Position {
    let mut board = Board::rectangle(4, 3, 4).unwrap();
    board.add_unknown("T", &(10..40).collect_vec()).unwrap();
    if seed.is_multiple_of(3) {
        board
            .add_layer("shade", &Domain::Words(vec![("white".into(), 0), ("black".into(), 1)]), None)
            .unwrap();
    }
    let mut builder = LayoutBuilder::new(board.clone());
    let mut inventor = Inventor { random: ChaCha8Rng::seed_from_u64(seed), board: board.clone() };
    for row in board.cells().collect_vec().chunks(4) {
        builder.house("", "", row[inventor.random.random_range(0..4) / 3..].to_vec()).unwrap();
    }
    for (layer, digit) in
        board.layers().iter().flat_map(|layer| layer.digits.iter().map(move |digit| (layer, digit)))
    {
        let cells = board.cells().map(|cell| layer.at(cell)).collect();
        builder.constraint(inventor.connected(cells, DigitSet::of(digit))).unwrap();
    }
    for kind in [seed as usize % KINDS, seed as usize % KINDS, seed as usize / KINDS % KINDS] {
        builder.constraint(inventor.constraint(kind, 1)).unwrap();
    }
    let mut position = Position::new(Arc::new(builder.build()));
    for cell in board.variables() {
        let count = inventor.random.random_range(1..if board.is_drawn(cell) { 7 } else { 3 });
        let kept: DigitSet =
            board.domain(cell).iter().choose_multiple(&mut inventor.random, count).into_iter().collect();
        (board.domain(cell) - kept).iter().for_each(|digit| position.eliminate(cell.with(digit)));
    }
    position
}

#[test]
fn clause_learning_counts_what_the_general_path_does() {
    let (mut taken, mut with_implied) = ([0; 3], 0);
    for seed in 0..1_500 {
        let position = puzzle(seed);
        // With no restart limit, so small a search is never hard, and uses nothing that is implied.
        let [plain, hard] = [f64::MAX, 0.0].map(|restart_limit| {
            let mut monitor = Monitor::new(LIMIT, Interrupt::NEVER);
            let ending = general::search_with_restart_limit(
                &position,
                restart_limit,
                Simd::Auto.level(),
                &mut monitor,
            );
            monitor.finish(ending).unwrap().solutions
        });
        let learned = super::by_learning(&position, LIMIT);
        assert_eq!([hard, learned.len() as u64], [plain; 2], "seed {seed}");
        let is_solution = |digits: &Vec<Digit>| {
            let holds = |one: &Constraint| one.holds(position.board(), |cell| digits[cell.index()]);
            position.layout().constraints().iter().all(holds)
        };
        assert!(learned.iter().all(is_solution) && learned.iter().all_unique(), "seed {seed}");
        taken[usize::from(plain > 0) + usize::from(plain == LIMIT)] += 1;
        with_implied +=
            usize::from((1..LIMIT).contains(&plain) && !implied::of(position.layout()).is_empty());
    }
    assert!(
        taken.iter().all(|&count| count >= 100) && with_implied >= 50,
        "too few were compared: {taken:?}, {with_implied}"
    );
}
