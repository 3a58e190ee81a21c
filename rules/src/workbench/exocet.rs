//! Reads the cells of an Exocet that someone believes to see, and has it tested.

use super::{Refusal, Stop, Why};
use crate::exocet::probe::probe;
use crate::technique::*;

const MOST_BASE_CELLS: usize = 4;
/// The search for targets takes no larger base.
const MOST_SEARCHED: usize = 2;
const MOST_TARGETS: usize = 8;

/// The lock of `base` and `targets` with all that follows from it, which may be nothing. Without targets, it finds them.
pub fn exocet(view: &View, base: &str, targets: &str) -> Result<Why, Stop> {
    let base = open_cells(view.position, base, "base", MOST_BASE_CELLS)?;
    let targets = match targets.trim() {
        "" if base.len() <= MOST_SEARCHED => Vec::new(),
        _ => open_cells(view.position, targets, "targets", MOST_TARGETS)?,
    };
    if let Some(&shared) = base.iter().find(|cell| targets.contains(cell)) {
        let message = format!("{} cannot be both base and target", view.position.board().cell_name(shared));
        return Err(Refusal { code: "bad-cells", message }.into());
    }
    Ok(probe(view, &base, &targets)?.map_or_else(|(reason, cells)| Why::Unproved(reason, cells), Why::Proved))
}

fn open_cells(position: &Position, text: &str, part: &str, most: usize) -> Result<Vec<Cell>, Refusal> {
    let board = position.board();
    let refuse = |cause: String| Refusal { code: "bad-cells", message: format!("in the {part}: {cause}") };
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let cells: Vec<Cell> = words
        .map(|word| board.parse_cells(word).map_err(|error| refuse(error.to_string())))
        .flatten_ok()
        .try_collect()?;
    if let Some(&twice) = cells.iter().duplicates().next() {
        return Err(refuse(format!("{} is named twice", board.cell_name(twice))));
    }
    if let Some((cell, digit)) = cells.iter().find_map(|&cell| Some((cell, position.digit(cell)?))) {
        return Err(refuse(format!(
            "{} already holds {}",
            board.cell_name(cell),
            board.values_of(cell).name(digit)
        )));
    }
    if !(1..=most).contains(&cells.len()) {
        return Err(refuse(format!(
            "expected 1 to {most} cells, such as r1c1 r1c2, but found {}",
            cells.len()
        )));
    }
    Ok(cells)
}
