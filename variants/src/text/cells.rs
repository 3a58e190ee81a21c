//! Lists of cells, such as `r1c12 r3c4`.

use coverset_engine::{Board, Cell};

use crate::fault::{At, Result};
use crate::words::words;

/// The cells that one `word` of `text` names.
pub(super) fn cells_of_word(board: &Board, text: &str, word: &str, at: At) -> Result<Vec<Cell>> {
    board.parse_cells(word).map_err(|error| {
        let mut fault = at.bad_cell(error).on(text, word);
        // `r1c10` on a small board reads as r1c1 and r1c0, but its author meant column 10.
        if fault.code == "cell-outside-grid" && word.contains('0') {
            let name = word.to_lowercase();
            fault.message = format!("{name} is outside the grid");
            fault.cells = vec![name];
        }
        fault
    })
}

/// Reads a list of cells in the order written, in which a cell may come again.
pub(crate) fn cell_path(board: &Board, text: &str, at: At) -> Result<Vec<Cell>> {
    Ok(words(text).map(|word| cells_of_word(board, text, word, at)).collect::<Result<Vec<_>>>()?.concat())
}

/// Reads a list of distinct cells, in the order written.
pub(crate) fn cell_list(board: &Board, text: &str, at: At) -> Result<Vec<Cell>> {
    let mut cells = Vec::with_capacity(board.size());
    for word in words(text) {
        for cell in cells_of_word(board, text, word, at)? {
            if cells.contains(&cell) {
                let fault = at.fault("repeated-cell", format!("{} is listed twice", board.cell_name(cell)));
                return Err(fault.on(text, word).in_cells(board, &[cell]));
            }
            cells.push(cell);
        }
    }
    Ok(cells)
}

/// Refuses an unknown or a layer's cell in something that is drawn.
pub(crate) fn check_drawn(board: &Board, cells: &[Cell], noun: &str, at: At) -> Result<()> {
    let Some(&odd) = cells.iter().find(|&&cell| !board.is_drawn(cell)) else { return Ok(()) };
    let message = format!("a {noun} has only cells of the grid, and {} is none", board.cell_name(odd));
    Err(at.fault("bad-cell", message).in_cells(board, &[odd]))
}

/// The one drawn cell that `text` names.
pub(crate) fn one_cell(board: &Board, text: &str, at: At) -> Result<Cell> {
    match cell_list(board, text, at)?[..] {
        [cell] if board.is_drawn(cell) => Ok(cell),
        _ => Err(at.fault("cell-count", "this takes one cell of the grid")),
    }
}
