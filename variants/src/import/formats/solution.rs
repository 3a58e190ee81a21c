//! The solution that a link carries, and whether it bears out our reading of the link.

use coverset_engine::search::{self, Budget};
use coverset_engine::solve::Contradiction;
use coverset_engine::{Board, Cell, Digit, Interrupt, Interrupted, Position, Setup};
use itertools::Itertools;

use crate::fault::excerpt;
use crate::words::words;

/// What stands for a cell whose digit the player does not check.
const UNCHECKED: &str = "?";

/// The setter's grid, as a word for each cell in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    cells: Vec<String>,
    /// Whether it was only typed into the open cells, and so may be one of a draft's several.
    pub is_typed: bool,
}

impl Solution {
    /// There is none if no cell has a digit.
    pub fn of_cells(cells: Vec<String>) -> Option<Self> {
        let has_digit = |cell: &String| !["", "0", ".", UNCHECKED].contains(&cell.as_str());
        cells.iter().any(has_digit).then_some(Self { cells, is_typed: false })
    }

    /// Reads a character for each cell, or numbers between commas.
    pub fn of_text(text: &str) -> Option<Self> {
        Self::of_cells(match text.contains(',') {
            true => words(text).map(str::to_owned).collect(),
            false => text.chars().filter(|sign| !sign.is_whitespace()).map(String::from).collect(),
        })
    }

    /// Whether two of these cells, given by their places, hold the same digit.
    pub fn repeats_in(&self, places: impl Iterator<Item = usize>) -> bool {
        !places.filter_map(|place| self.cells.get(place)).filter(|word| *word != UNCHECKED).all_unique()
    }

    /// The word for each cell, if it has one for each place of the rectangle round the board.
    fn per_cell<'a>(&'a self, board: &Board) -> Option<Vec<(Cell, &'a str)>> {
        let extent = board.extent();
        let word =
            |cell| &*self.cells[(board.spot(cell).row - 1) * extent.column + board.spot(cell).column - 1];
        (self.cells.len() == extent.row * extent.column)
            .then(|| board.cells().map(|cell| (cell, word(cell))).collect())
    }

    /// How it breaks the rules of `clues` at a glance, or else the position with its digits.
    fn written_on(&self, clues: &Setup) -> Result<Position, String> {
        let (start, board) = (clues.position(), clues.layout.board());
        let mut solved = Position::new(clues.layout.clone());
        clues.eliminated.iter().for_each(|&removed| solved.eliminate(removed));
        for (cell, word) in self.per_cell(board).unwrap_or_default() {
            let by_symbol = board
                .digits()
                .iter()
                .find(|&digit| word.eq_ignore_ascii_case(&board.symbol(digit).to_string()));
            let fits = |&digit: &Digit| {
                start.digit(cell).is_none_or(|given| given == digit)
                    && !clues.eliminated.contains(&cell.with(digit))
            };
            match by_symbol.or_else(|| board.digit_of_value(word.parse().ok()?)).filter(fits) {
                Some(digit) => solved.place(cell.with(digit)),
                None if word == UNCHECKED => {}
                None => return Err(format!("it has {} in {}", excerpt(word), board.spot(cell))),
            }
        }
        clues
            .givens
            .iter()
            .filter(|given| solved.digit(given.cell).is_none())
            .collect_vec()
            .into_iter()
            .for_each(|&given| solved.place(given));
        Contradiction::visible_in(&solved).map(|found| found.reason.render(&solved)).map_or(Ok(solved), Err)
    }
}

/// Why the rules as read cannot be taken for the whole puzzle. They can if they have exactly one solution,
/// which is the link's own where it has one. If they `may_have_several`, that must only be among them.
/// Running out of `budget` counts as an interruption.
pub(crate) fn doubt(
    setup: &Setup,
    solution: Option<&Solution>,
    may_have_several: bool,
    budget: &mut Budget,
    interrupt: Interrupt,
) -> Result<Option<String>, Interrupted> {
    let (clues, board) = (Setup { placed: Vec::new(), ..setup.clone() }, setup.layout.board());
    let mut count =
        |position: &Position| search::count_within(position, 2, budget, interrupt)?.ok_or(Interrupted);
    let Some(solution) = solution else {
        return Ok(match count(&clues.position())?.solutions {
            0 => Some("what was read has no solution".to_owned()),
            1 => None,
            _ => Some("what was read has several solutions".to_owned()),
        });
    };
    let flaw = match solution.written_on(&clues) {
        Err(reason) => format!("breaks the rules as they were read ({reason})"),
        Ok(solved) if count(&solved)?.solutions == 0 => "breaks the rules as they were read".to_owned(),
        Ok(_) if may_have_several => return Ok(None),
        Ok(_) => {
            // Numbers above 9 may have been run together, so that only the whole can be compared.
            let run_together =
                |grid: &[Digit]| grid[..board.cell_count()].iter().map(|&digit| board.value(digit)).join("");
            match &count(&clues.position())?.samples[..] {
                [only]
                    if solution.per_cell(board).is_some()
                        || run_together(only) == solution.cells.concat() =>
                {
                    return Ok(None);
                }
                _ if solution.per_cell(board).is_none() => "does not fit the grid as it was read".to_owned(),
                _ => "is one of several under the rules as they were read".to_owned(),
            }
        }
    };
    Ok(Some(format!("the solution that comes with it {flaw}")))
}

/// Whether there is no [`doubt`]. Running out of `budget` counts as one.
pub(crate) fn holds(
    setup: &Setup,
    solution: &Solution,
    may_have_several: bool,
    budget: &mut Budget,
    interrupt: Interrupt,
) -> bool {
    solution.per_cell(setup.layout.board()).is_some()
        && doubt(setup, Some(solution), may_have_several, budget, interrupt) == Ok(None)
}
