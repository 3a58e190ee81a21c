//! Set names, which proofs are written in: `r3c4`, `5r1`, `{1r4c2,1r6c8}`.

use itertools::Itertools;

use crate::model::CellNameError;
use crate::{Board, Candidate, Cell, HouseId, Layout, Set};

/// Why a word does not name a set or a candidate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SetNameError {
    #[error(transparent)]
    Cell(#[from] CellNameError),
    #[error("`{0}` must name one cell")]
    SeveralCells(String),
    #[error("`{0}` does not start with a digit of this puzzle")]
    Digit(String),
    #[error("there is no house `{0}`")]
    House(String),
    #[error("`{0}` is a candidate, not a set; put candidates in braces, like {{1r4c2,1r6c8}}")]
    Candidate(String),
    #[error("a `{{` is not closed")]
    Unclosed,
}

/// `5r1c2`.
pub fn candidate_name(board: &Board, candidate: Candidate) -> String {
    format!("{}{}", board.value_of(candidate), board.cell_name(candidate.cell))
}

/// The name that [`parse_set`] reads.
pub fn set_name(layout: &Layout, set: &Set) -> String {
    let board = layout.board();
    match set {
        Set::Cell(cell) => board.cell_name(*cell),
        Set::House(house, digit) => format!("{}{}", board.value(*digit), layout.house(*house).name),
        Set::Listed(listed) => {
            format!("{{{}}}", listed.iter().map(|&one| candidate_name(board, one)).join(","))
        }
    }
}

/// Reads a name written by [`candidate_name`].
pub fn parse_candidate(board: &Board, word: &str) -> Result<Candidate, SetNameError> {
    let (value, cell) = split_value(word)?;
    let cell = parse_cell(board, cell)?;
    Ok(cell.with(board.digit_in(cell, value).ok_or_else(|| SetNameError::Digit(word.to_owned()))?))
}

/// Reads a name written by [`set_name`].
pub fn parse_set(layout: &Layout, word: &str) -> Result<Set, SetNameError> {
    let board = layout.board();
    if let Some(listed) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        let candidates: Result<Vec<_>, _> =
            listed.split(',').map(|word| parse_candidate(board, word.trim())).collect();
        return Ok(Set::listed(candidates?));
    }
    if word.starts_with(['r', 'R']) || board.unplaced(word).is_some() {
        return Ok(Set::Cell(parse_cell(board, word)?));
    }
    let (value, house) = split_value(word)?;
    let digit = board.digit_of_value(value).ok_or_else(|| SetNameError::Digit(word.to_owned()))?;
    Ok(Set::House(house_named(layout, house)?, digit))
}

/// The house with this name. A cage that merged with another house still answers to its own.
pub fn house_named(layout: &Layout, name: &str) -> Result<HouseId, SetNameError> {
    let own = layout.houses().find(|(_, house)| house.name == name).map(|(id, _)| id);
    own.or_else(|| layout.cages().iter().find(|cage| cage.name == name)?.house)
        .ok_or_else(|| SetNameError::House(name.to_owned()))
}

/// Reads the name of exactly one cell.
pub fn parse_cell(board: &Board, word: &str) -> Result<Cell, SetNameError> {
    board
        .parse_cells(word)?
        .into_iter()
        .exactly_one()
        .map_err(|_| SetNameError::SeveralCells(word.to_owned()))
}

fn split_value(word: &str) -> Result<(i64, &str), SetNameError> {
    let (number, rest) =
        word.split_at(word.find(|c: char| c != '-' && !c.is_ascii_digit()).unwrap_or(word.len()));
    Ok((number.parse().map_err(|_| SetNameError::Digit(word.to_owned()))?, rest))
}
