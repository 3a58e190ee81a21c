//! Givens in chosen cells.

use coverset_engine::search::{Budget, count_within};
use coverset_engine::{Board, Cell, Digit, Interrupt, Interrupted, Position};
use coverset_variants::Diagnostic;
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Solutions are counted up to here, and more are all as bad.
const MOST_COUNTED: u64 = 20_000;
/// The work that one count may take.
const WORK: u64 = 1 << 21;
/// Changes in a row that leave as many solutions, after which the grid is given up.
const PATIENCE: usize = 1500;

/// Reads a list of cells, or a grid with `.` or `0` for an open cell and a letter, figure, `*` or `#` for a given.
pub fn parse(board: &Board, text: &str) -> Result<Vec<Cell>, Diagnostic> {
    let refuse = |cause: String| Diagnostic::new("bad-value", format!("in the mask, {cause}"));
    let words = text.split([' ', ',', '\n', '\r', '\t']).filter(|word| !word.is_empty());
    if words.clone().next().is_some_and(|word| word.starts_with(['r', 'R']) && word.contains(['c', 'C'])) {
        let cells =
            words.map(|word| board.parse_drawn_cells(word).map_err(|error| refuse(error.to_string())));
        return cells.flatten_ok().process_results(|cells| cells.sorted_unstable().dedup().collect());
    }
    let signs = text.chars().filter(|&sign| sign.is_alphanumeric() || ".*#".contains(sign)).collect_vec();
    if signs.len() != board.cell_count() {
        return Err(refuse(format!(
            "{} cells are drawn, and the grid has {}",
            signs.len(),
            board.cell_count()
        )));
    }
    Ok(board.cells().filter(|cell| !".0".contains(signs[cell.index()])).collect())
}

/// Changes the digits in the mask, two at a time and never for more solutions, until they have one. It gives
/// a grid that they lead to, which is the only one unless patience ran out.
pub fn suit(
    blank: &Position,
    mask: &[Cell],
    mut grid: Vec<Digit>,
    random: &mut ChaCha8Rng,
    interrupt: Interrupt,
) -> Result<Vec<Digit>, Interrupted> {
    let (mut cells, mut fewest, mut idle) =
        (mask.iter().copied().filter(|&cell| blank.is_open(cell)).collect_vec(), MOST_COUNTED, 0);
    while fewest > 1 && idle < PATIENCE {
        idle += 1;
        let (mut position, (changed, kept)) = (blank.clone(), cells.partial_shuffle(random, 2));
        kept.iter().for_each(|&cell| position.place(cell.with(grid[cell.index()])));
        let mut change = |&cell: &Cell| {
            position
                .candidates(cell)
                .iter()
                .choose_stable(random)
                .map(|digit| position.place(cell.with(digit)))
        };
        if changed.iter().any(|cell| change(cell).is_none()) {
            continue;
        }
        let count = count_within(&position, (fewest + 1).min(MOST_COUNTED), &mut Budget(WORK), interrupt)?;
        if let Some(mut count) = count.filter(|count| (1..=fewest).contains(&count.solutions)) {
            idle *= usize::from(count.solutions == fewest);
            (fewest, grid) = (count.solutions, count.samples.swap_remove(0));
        }
    }
    Ok(grid)
}
