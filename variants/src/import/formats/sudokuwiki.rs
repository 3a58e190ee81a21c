//! SudokuWiki links. The page names the variant, and `bd` holds the board in one of several packings.

use coverset_engine::Board;
use itertools::Itertools;

use super::draft::default_boxes;
use super::{Draft, Link, damaged, needs_server, unsupported};
use crate::fault::Result;

const FORMAT: &str = "SudokuWiki";
const CELLS: usize = 9 * 9;

/// The kinds of packed board, each with its figures per cell.
const PACKINGS: [(char, usize); 6] = [('S', 2), ('X', 2), ('W', 2), ('J', 3), ('L', 4), ('M', 5)];

/// The kind, the size and the figures per cell of a packed board, from its first three characters.
fn header(text: &str) -> Option<(char, usize, usize)> {
    let (kind, size, version) = text.chars().next_tuple()?;
    let &(kind, width) = PACKINGS.iter().find(|(known, _)| kind.eq_ignore_ascii_case(known))?;
    Some((kind, size.to_digit(36).filter(|_| version.eq_ignore_ascii_case(&'B'))? as usize, width))
}

/// Whether a line is a packed board. A line of givens may start alike, but its length is a square.
pub(super) fn is_packed(line: &str) -> bool {
    let is_square = line.len().isqrt().pow(2) == line.len();
    header(line).is_some_and(|(_, size, width)| {
        (line.len() == 3 + size * size * width || size == 9 && line.len() > CELLS && !is_square)
            && line.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// A number for each cell: its region, its cage's colour and total, and its state, as far as the kind has them.
pub(super) fn read_packed(text: &str) -> Result<Draft> {
    let (kind, size, width) = header(text).ok_or_else(|| damaged(FORMAT, "it has no header"))?;
    if size != 9 && (width > 2 || size > 9) {
        return Err(unsupported(FORMAT, &format!("a packed board of size {size}")));
    }
    let (mut draft, cells) = (Draft::square(size)?, numbers_of(size * size, &text[3..], width, 36)?);
    let part = |unit: usize, count: usize| cells.iter().map(|cell| cell / unit % count).collect_vec();
    draft.regions(&match kind {
        'J' => part(1 << 10, 64).into_iter().map(Some).collect(),
        'M' => part(1 << 19, 128).into_iter().map(Some).collect(),
        _ => default_boxes(size),
    });
    match kind {
        'X' => draft.diagonals(true, true),
        'W' => draft.extend_classic("windoku")?,
        'L' | 'M' => cages(&mut draft, &part(1 << 16, 8), &part(1 << 10, 64))?,
        _ => {}
    }
    let states = if width == 2 { cells } else { part(1, 1 << 10) };
    for (key, offset) in [("givens", 0), ("placed", size)] {
        let digit =
            |&state: &usize| if (offset..=offset + size).contains(&state) { state - offset } else { 0 };
        draft.digits(key, &states.iter().map(digit).collect_vec())?;
    }
    for (index, state) in states.into_iter().enumerate().filter(|&(_, state)| state > 2 * size) {
        let (cell, mask) = (draft.spot(index), state - 2 * size);
        if mask >> size != 0 {
            return Err(damaged(FORMAT, format!("{cell} has candidates that are no digits")));
        }
        draft.restrict(cell, |digit| mask >> (digit - 1) & 1 == 1);
    }
    Ok(draft)
}

pub(super) fn read(link: &Link) -> Result<Draft> {
    let page = link.path.split('.').next().unwrap_or_default().to_lowercase().replace(['_', '-'], "");
    let board = link.parameter("bd").ok_or_else(|| needs_server(FORMAT))?;
    let mut draft = Draft::square(9)?;
    if let Some((kind, ..)) = header(&board).filter(|_| is_packed(&board)) {
        draft = read_packed(&board)?;
        if "XW".contains(kind) {
            return Ok(draft);
        }
    } else {
        let jigsaw = || numbers(&link.parameter("jigmap").ok_or_else(|| needs_server(FORMAT))?, 1, 10);
        let is_jigsaw = page.contains("jigsaw");
        draft.regions(&if is_jigsaw { jigsaw()?.into_iter().map(Some).collect() } else { default_boxes(9) });
        if page.contains("killer") {
            let (colours, totals) =
                board.split_once(',').ok_or_else(|| damaged(FORMAT, "it has no totals"))?;
            cages(&mut draft, &numbers(colours, 1, 10)?, &numbers(totals, 2, 10)?)?;
        } else {
            digits(&mut draft, &board)?;
        }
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
    numbers_of(CELLS, text, width, radix)
}

fn numbers_of(cells: usize, text: &str, width: usize, radix: u32) -> Result<Vec<usize>> {
    let figures: Option<Vec<u32>> =
        text.chars().map(|figure| if figure == '.' { Some(0) } else { figure.to_digit(radix) }).collect();
    let figures = figures.filter(|figures| figures.len() == cells * width).ok_or_else(|| {
        damaged(
            FORMAT,
            format!(
                "a part of {} characters stands where {} figures belong",
                text.chars().count(),
                cells * width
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

/// A cage is a patch of one colour, and one of its cells has the total.
fn cages(draft: &mut Draft, colours: &[usize], totals: &[usize]) -> Result<()> {
    let board = Board::rectangle(9, 9, 9).map_err(|error| damaged(FORMAT, error))?;
    let patches = colours.iter().unique().flat_map(|&colour| {
        board.components(&board.cells().filter(|cell| colours[cell.index()] == colour).collect_vec())
    });
    for cells in patches.sorted_unstable() {
        let total = cells.iter().map(|cell| totals[cell.index()]).filter(|&total| total > 0).exactly_one();
        let total = total.map_err(|_| {
            damaged(FORMAT, format!("the cage at {} does not have one total", board.spot(cells[0])))
        })?;
        draft.cage(&cells.iter().map(|&cell| board.spot(cell)).collect_vec(), Some(total as i64));
    }
    Ok(())
}
