//! The exhaustive search through its public API: known counts, limits, hard starts and interruption.

use std::cell::Cell as Counter;
use std::sync::Arc;

use coverset_engine::model::{
    CageClue, Condition, Constraint, LayoutBuilder, Operator, PairTable, Scan, Sum,
};
use coverset_engine::search::{Budget, Count, Simd, count, count_within};
use coverset_engine::{Board, Cell, Digit, Interrupt, Interrupted, Position};
use itertools::Itertools;

/// Adds a house for each value of `key`, which takes a row and a column from 0.
fn add_houses(builder: &mut LayoutBuilder, key: impl Fn(usize, usize) -> usize) {
    let board = builder.board().clone();
    let key = |cell: &Cell| key(board.spot(*cell).row - 1, board.spot(*cell).column - 1);
    for (_, cells) in &board.cells().sorted_by_key(key).chunk_by(key) {
        builder.house("", "", cells.collect()).unwrap();
    }
}

fn latin(size: usize) -> LayoutBuilder {
    let mut builder = LayoutBuilder::new(Board::rectangle(size, size, size).unwrap());
    add_houses(&mut builder, |row, _| row);
    add_houses(&mut builder, |_, column| column);
    builder
}

fn boxed(height: usize, width: usize) -> LayoutBuilder {
    let mut builder = latin(height * width);
    add_houses(&mut builder, |row, column| row / height * height + column / width);
    builder
}

/// Forbids consecutive digits in neighbouring cells.
fn non_consecutive(mut builder: LayoutBuilder) -> LayoutBuilder {
    let board = builder.board().clone();
    let table = Arc::new(PairTable::new("", &board, |a, b| a.0.abs_diff(b.0) != 1));
    for (cell, (down, across)) in board.cells().cartesian_product([(0, 1), (1, 0)]) {
        let spot = board.spot(cell);
        if let Some(next) = board.cell_at(spot.row + down, spot.column + across) {
            builder.pair([cell, next], Arc::clone(&table)).unwrap();
        }
    }
    builder
}

fn position(builder: LayoutBuilder, givens: &str) -> Position {
    let mut position = Position::new(Arc::new(builder.build()));
    for (index, symbol) in givens.bytes().enumerate().filter(|&(_, symbol)| symbol != b'.') {
        position.give(Cell::new(index).with(Digit(symbol - b'1')));
    }
    position
}

/// Runs `work` with an interrupt that fires after this many polls.
fn with_polls<T>(polls: u32, work: impl FnOnce(Interrupt) -> T) -> T {
    let asked = Counter::new(0);
    work(Interrupt(&|| asked.replace(asked.get() + 1) >= polls))
}

/// The count, after checking the samples and that both settings agree. Polls stand in for a clock.
fn counted(position: &Position, limit: u64) -> Count {
    let [auto, off] = [Simd::Auto, Simd::Off].map(|simd| {
        let found = with_polls(20_000, |interrupt| count(position, limit, simd, interrupt)).unwrap();
        assert_eq!(found.samples.iter().unique().count() as u64, found.solutions.min(2));
        for sample in &found.samples {
            let mut filled = position.clone();
            position.board().cells().for_each(|cell| filled.place(cell.with(sample[cell.index()])));
            assert!(filled.all_candidates().iter().all(|digits| digits.len() == 1));
            let holds = |rule: &Constraint| rule.holds(position.board(), |cell| sample[cell.index()]);
            assert!(position.layout().constraints().iter().all(holds));
        }
        found
    });
    assert_eq!((auto.solutions, auto.complete), (off.solutions, off.complete));
    auto
}

#[test]
fn empty_grids_have_their_known_counts() {
    for (builder, expected) in
        [(latin(1), 1), (boxed(2, 2), 288), (latin(4), 576), (latin(5), 161_280), (boxed(2, 3), 28_200_960)]
    {
        let found = counted(&position(builder, ""), u64::MAX);
        assert_eq!((found.solutions, found.complete), (expected, true));
    }
}

#[test]
fn a_filled_first_row_divides_the_count_by_its_orders() {
    assert_eq!(counted(&position(boxed(2, 3), "123456"), u64::MAX).solutions, 28_200_960 / 720);
}

#[test]
fn the_limit_stops_the_count() {
    for (givens, total) in [("", 288), ("1234", 12)] {
        for limit in [1, 2, 3, total - 1, total, total + 1] {
            let found = counted(&position(boxed(2, 2), givens), limit);
            assert_eq!((found.solutions, found.complete), (limit.min(total), limit > total));
        }
    }
}

#[test]
fn a_hard_puzzle_is_unique() {
    // By Arto Inkala.
    let givens = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let found = counted(&position(boxed(3, 3), givens), 2);
    assert_eq!((found.solutions, found.complete), (1, true));
}

#[test]
fn clashing_givens_have_no_solution() {
    assert_eq!(counted(&position(boxed(3, 3), "1.......1"), 2), Count { complete: true, ..Count::default() });
}

#[test]
fn large_empty_grids_reach_the_limit() {
    for (height, width) in [(3, 3), (4, 4), (5, 5), (4, 8)] {
        assert_eq!(counted(&position(boxed(height, width), ""), 10_000).solutions, 10_000);
    }
    assert_eq!(counted(&position(non_consecutive(boxed(3, 3)), ""), 100).solutions, 100);
}

#[test]
fn a_sparse_contradiction_is_found() {
    // By Peter Norvig. Singles and guesses alone take very long to refute it.
    let givens = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    assert_eq!(counted(&position(boxed(3, 3), givens), 2).solutions, 0);
}

#[test]
fn more_cells_than_digits_is_a_contradiction() {
    for side in [3, 5] {
        let size = side * side;
        let mut crowded = position(boxed(side, side), "");
        for (cell, digit) in (0..size - 2).cartesian_product(size - 3..size) {
            crowded.eliminate(Cell::new(cell).with(Digit(digit as u8)));
        }
        assert_eq!(counted(&crowded, 2).solutions, 0);
    }
}

#[test]
fn cages_that_miss_the_grand_total_are_a_contradiction() {
    let mut builder = boxed(3, 3);
    let snake = (0..81).map(|index| if index / 9 % 2 == 0 { index } else { index / 9 * 9 + 8 - index % 9 });
    for cells in &snake.map(Cell::new).chunks(4) {
        let cells: Vec<Cell> = cells.collect();
        let total = if cells.len() == 4 { 20 } else { 6 };
        builder.cage("", cells, Some(CageClue { operator: Operator::Sum, total }), true).unwrap();
    }
    assert_eq!(counted(&position(builder, ""), 2).solutions, 0);
}

#[test]
fn constraints_may_span_the_largest_board() {
    let mut builder = LayoutBuilder::new(Board::rectangle(2, 32, 32).unwrap());
    let cells: Vec<Cell> = builder.board().cells().collect();
    let starts_low = |index, _: &(), digit| (index > 0 || digit == Digit(0)).then_some(());
    let scan = Scan::new(builder.board(), cells.len(), (), starts_low, |()| true).unwrap();
    for condition in [Condition::Sum(Sum::plain(1_024, 1_025)), Condition::Scan(Arc::new(scan))] {
        builder.constraint(Constraint { name: String::new(), cells: cells.clone(), condition }).unwrap();
    }
    assert_eq!(counted(&position(builder, ""), 10_000).solutions, 1_023);
}

#[test]
fn earlier_searches_leave_no_trace() {
    let fresh = || position(non_consecutive(boxed(3, 3)), "5");
    let reused = fresh();
    counted(&reused, 50);
    assert_eq!(counted(&reused, 2), counted(&fresh(), 2));
}

#[test]
fn every_path_can_be_interrupted() {
    let endless = [position(boxed(3, 3), "123456789"), position(non_consecutive(boxed(4, 4)), "")];
    for (position, simd) in endless.iter().cartesian_product([Simd::Auto, Simd::Off]) {
        for polls in [0, 5] {
            assert_eq!(with_polls(polls, |stop| count(position, u64::MAX, simd, stop)), Err(Interrupted));
        }
    }
}

/// An easy puzzle for the bitboards, a hard one (by Arto Inkala) for the lanes, and one for the general path.
fn one_for_each_path() -> [Position; 3] {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    [
        position(boxed(3, 3), "123456789"),
        position(boxed(3, 3), hard),
        position(non_consecutive(boxed(2, 3)), ""),
    ]
}

#[test]
fn a_search_needs_the_same_budget_every_time_and_not_one_unit_less() {
    for position in one_for_each_path() {
        let within =
            |mut budget: Budget| (count_within(&position, 2, &mut budget, Interrupt::NEVER).unwrap(), budget);
        let (found, Budget(left)) = within(Budget::UNLIMITED);
        let work = Budget::UNLIMITED.0 - left;
        assert_eq!(found, Some(counted(&position, 2)));
        assert_eq!(within(Budget(work + 7)), (found.clone(), Budget(7)));
        assert_eq!(within(Budget(work)), (found, Budget(0)));
        for too_little in [0, work / 2, work - 1] {
            assert_eq!(within(Budget(too_little)), (None, Budget(0)));
        }
    }
}

#[test]
fn a_budget_ends_an_endless_search_and_an_interrupt_is_told_apart_from_it() {
    let endless = position(boxed(3, 3), "123456789");
    assert_eq!(count_within(&endless, u64::MAX, &mut Budget(100_000), Interrupt::NEVER), Ok(None));
    let stopped = with_polls(3, |stop| count_within(&endless, u64::MAX, &mut Budget(100_000), stop));
    assert_eq!(stopped, Err(Interrupted));
}

/// Equal digits may not lie as many steps apart as their value. With the diagonals and windows, that leaves no way to
/// place the 6s. The other paths do not find that out within this budget.
#[test]
fn clause_learning_finds_a_short_argument() {
    let mut builder = boxed(3, 3);
    let board = builder.board().clone();
    let place = |cell: Cell| [cell.index() / 9, cell.index() % 9];
    add_houses(&mut builder, |row, column| if row == column { 0 } else { 1 + row * 9 + column });
    add_houses(&mut builder, |row, column| if row + column == 8 { 0 } else { 1 + row * 9 + column });
    add_houses(&mut builder, |row, column| {
        [0, 1, 1, 1, 0, 2, 2, 2, 0][row] * 3 + [0, 1, 1, 1, 0, 2, 2, 2, 0][column]
    });
    for (a, b) in board.cells().tuple_combinations() {
        let steps = place(a)[0].abs_diff(place(b)[0]) + place(a)[1].abs_diff(place(b)[1]);
        let table = PairTable::new("", &board, |x, y| x != y || x.index() + 1 != steps);
        if !table.is_free() {
            builder.pair([a, b], Arc::new(table)).unwrap();
        }
    }
    let found = count_within(&position(builder, ""), 2, &mut Budget(3_000_000), Interrupt::NEVER);
    assert_eq!(found, Ok(Some(Count { complete: true, ..Count::default() })));
}

#[test]
fn a_house_is_full_once_its_cells_have_no_spare_digit() {
    let mut builder = LayoutBuilder::new(Board::rectangle(15, 9, 9).unwrap());
    add_houses(&mut builder, |row, _| row);
    let mut narrowed = position(builder, "");
    // The last row has nine digits, of which two fit only its last cell.
    for (cell, digit) in (72..81).map(Cell::new).cartesian_product(7..15) {
        if digit >= 9 || cell.index() < 80 {
            narrowed.eliminate(cell.with(Digit(digit)));
        }
    }
    let found = count_within(&narrowed, 2, &mut Budget(1_000), Interrupt::NEVER);
    assert_eq!(found, Ok(Some(Count { complete: true, ..Count::default() })));
}
