//! A position in the text forms that other programs read: ASCII, and the default symbols.

use coverset_engine::model::House;
use coverset_engine::{Board, Cell, Digit, Position};
use itertools::Itertools;

/// The digit's place in order as a symbol, whatever the puzzle calls it.
fn symbol(digit: Digit) -> char {
    Board::default_symbol(i32::from(digit.0) + 1).unwrap_or('?')
}

/// Unless the digits have values of their own, as 0 to 8 have: then their symbols stay.
fn spelled(board: &Board, digit: Digit) -> char {
    let is_counted = board.digits().iter().all(|digit| board.value(digit) == i64::from(digit.0) + 1);
    if is_counted { symbol(digit) } else { board.symbol(digit) }
}

fn entry(position: &Position, cell: Cell) -> char {
    position.digit(cell).map_or('.', |digit| spelled(position.board(), digit))
}

/// A character per cell.
pub fn line(position: &Position) -> String {
    position.board().cells().map(|cell| entry(position, cell)).collect()
}

/// A character per candidate.
pub fn candidates(position: &Position) -> String {
    let board = position.board();
    let all = board.cells().cartesian_product(board.digits().iter());
    all.map(|(cell, digit)| if position.has(cell.with(digit)) { spelled(board, digit) } else { '.' })
        .collect()
}

/// The digits in a frame.
pub fn grid(position: &Position) -> String {
    frame(position, |cell| entry(position, cell).to_string())
}

/// The pencil marks in a frame. A cell with none shows `-`.
pub fn marks(position: &Position) -> String {
    let digits = |cell| {
        position.candidates(cell).iter().map(|digit| spelled(position.board(), digit)).collect::<String>()
    };
    frame(position, |cell| Some(digits(cell)).filter(|digits| !digits.is_empty()).unwrap_or("-".to_owned()))
}

/// Lines run only where no box crosses them.
fn frame(position: &Position, content: impl Fn(Cell) -> String) -> String {
    let (layout, board) = (position.declared_layout(), position.board());
    let boxes = layout
        .houses()
        .filter(|(_, house)| house.kind == House::BOX)
        .map(|(_, house)| &house.cells)
        .collect_vec();
    let stretches = |last: usize, place: &dyn Fn(Cell) -> usize| {
        let is_crossed = |after| {
            boxes.is_empty()
                || boxes.iter().any(|cells| !cells.iter().map(|&cell| place(cell) <= after).all_equal())
        };
        (1..=last).collect_vec().chunk_by(|&after, _| is_crossed(after)).map(<[usize]>::to_vec).collect_vec()
    };
    let bands = stretches(board.extent().row, &|cell| board.spot(cell).row);
    let stacks = stretches(board.extent().column, &|cell| board.spot(cell).column);
    let text = |row, column| board.cell_at(row, column).map_or(" ".to_owned(), &content);
    let widths = (0..=board.extent().column)
        .map(|column| bands.concat().iter().map(|&row| text(row, column).chars().count()).max().unwrap_or(1))
        .collect_vec();
    let rule = stacks
        .iter()
        .map(|stack| "-".repeat(stack.iter().map(|&column| widths[column] + 1).sum::<usize>() + 1))
        .join("+");
    let line = |&row: &usize| {
        let part = |stack: &Vec<usize>| {
            stack.iter().map(|&column| format!("{:1$}", text(row, column), widths[column])).join(" ")
        };
        format!("| {} |\n", stacks.iter().map(part).join(" | "))
    };
    format!(
        "+{rule}+\n{}",
        bands.iter().map(|band| format!("{}+{rule}+\n", band.iter().map(line).format(""))).format("")
    )
}
