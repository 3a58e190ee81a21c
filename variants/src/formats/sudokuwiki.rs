//! SudokuWiki links. The page names the variant, and `bd` holds the board in one of several packings.

use coverset_engine::Board;
use itertools::Itertools;

use super::draft::default_boxes;
use super::{Draft, Link, damaged, needs_server, unsupported};
use crate::fault::Result;

const FORMAT: &str = "SudokuWiki";
const CELLS: usize = 9 * 9;

/// In a packed jigsaw, the state of a cell with every candidate.
const EMPTY_STATE: usize = 529;

pub(super) fn read(link: &Link) -> Result<Draft> {
    let page = link.path.split('.').next().unwrap_or_default().to_lowercase().replace(['_', '-'], "");
    let board = link.parameter("bd").ok_or_else(|| needs_server(FORMAT))?;
    let mut draft = Draft::square(9)?;
    if let Some(packed) = board.strip_prefix("J9B") {
        let cells = numbers(packed, 3, 36)?;
        draft.regions(&cells.iter().map(|cell| Some(cell / 1024)).collect_vec());
        let given = |cell: &usize| match cell % 1024 {
            EMPTY_STATE => Ok(0),
            digit @ 1..=9 => Ok(digit),
            _ => Err(unsupported(FORMAT, "entered digits or pencil marks in a packed board")),
        };
        draft.digits("givens", &cells.iter().map(given).collect::<Result<Vec<_>>>()?)?;
    } else {
        let jigsaw = || numbers(&link.parameter("jigmap").ok_or_else(|| needs_server(FORMAT))?, 1, 10);
        draft.regions(&if page.contains("jigsaw") {
            jigsaw()?.into_iter().map(Some).collect()
        } else {
            default_boxes(9)
        });
        if page.contains("killer") { cages(&mut draft, &board)? } else { digits(&mut draft, &board)? }
    }
    match &*["killer", "jigsaw", "sudoku", "player", "solver"]
        .iter()
        .fold(page, |page, word| page.replace(word, ""))
    {
        "" => {}
        "x" => draft.diagonals(true, true),
        "windoku" => draft.extend_classic("windoku")?,
        _ => return Err(unsupported(FORMAT, link.path)),
    }
    Ok(draft)
}

/// A number of `width` figures for each cell.
fn numbers(text: &str, width: usize, radix: u32) -> Result<Vec<usize>> {
    let figures: Option<Vec<u32>> =
        text.chars().map(|figure| if figure == '.' { Some(0) } else { figure.to_digit(radix) }).collect();
    let figures = figures.filter(|figures| figures.len() == CELLS * width).ok_or_else(|| {
        damaged(
            FORMAT,
            format!(
                "a part of {} characters stands where {} figures belong",
                text.chars().count(),
                CELLS * width
            ),
        )
    })?;
    Ok(figures
        .chunks(width)
        .map(|figures| figures.iter().fold(0, |number, figure| number * radix + figure) as usize)
        .collect())
}

/// One digit a cell, or two figures in base 32: bit 0 marks a given, and the others are candidates.
fn digits(draft: &mut Draft, board: &str) -> Result<()> {
    if board.starts_with("S9B") {
        return Err(unsupported(FORMAT, "the S9B packing"));
    }
    if board.len() < CELLS * 3 / 2 {
        return draft.digits("givens", &numbers(board, 1, 10)?);
    }
    let mut givens = vec![0; CELLS];
    for (index, bits) in numbers(board, 2, 32)?.into_iter().enumerate() {
        match (bits & 1, (bits >> 1).count_ones()) {
            (1, 1) => givens[index] = (bits - 1).trailing_zeros() as usize,
            (1, _) => {
                return Err(damaged(FORMAT, format!("the given in {} is not one digit", draft.spot(index))));
            }
            (_, 0) => {}
            _ => draft.restrict(draft.spot(index), |digit| bits >> digit & 1 == 1),
        }
    }
    draft.digits("givens", &givens)
}

/// A colour for each cell, then two figures for each, which in one cell of a cage are its total.
fn cages(draft: &mut Draft, text: &str) -> Result<()> {
    let (colours, totals) = text.split_once(',').ok_or_else(|| damaged(FORMAT, "it has no totals"))?;
    let (colours, totals) = (numbers(colours, 1, 10)?, numbers(totals, 2, 10)?);
    let board = Board::rectangle(9, 9, 9).map_err(|error| damaged(FORMAT, error))?;
    let patches = colours.iter().unique().flat_map(|&colour| {
        board.components(&board.cells().filter(|cell| colours[cell.index()] == colour).collect_vec())
    });
    for cells in patches.sorted() {
        let total = cells.iter().map(|cell| totals[cell.index()]).filter(|&total| total > 0).exactly_one();
        let total = total.map_err(|_| {
            damaged(FORMAT, format!("the cage at {} does not have one total", board.spot(cells[0])))
        })?;
        draft.cage(&cells.iter().map(|&cell| board.spot(cell)).collect_vec(), Some(total as i64));
    }
    Ok(())
}
