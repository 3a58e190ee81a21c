//! Reading and writing cells and digits in the community's notation.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Board, Candidate, Cell, Role, Spot};
use crate::DigitSet;

/// Why a word does not name cells of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellNameError {
    /// The word does not have the form of a cell.
    #[error("`{0}` is not a cell: write cells like r1c1")]
    Malformed(String),
    /// The board has no such cell.
    #[error("{0} is outside the grid")]
    Outside(Spot),
    /// The board has no such layer.
    #[error("there is no layer `{0}`")]
    Layer(String),
    /// The two cells have no variable between them.
    #[error("`{0}` is no edge: name two adjacent cells with no wall between them")]
    Edge(String),
    /// The unknown is held as several variables.
    #[error(
        "{0} has too many values to stand for one cell: use it in a total or a `rule`, or name a figure such as {0}.units"
    )]
    Wide(String),
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}c{}", self.row, self.column)
    }
}

impl Spot {
    /// Reads one word in any letter case. With `compact`, each figure is a row or column of its own,
    /// so that `r1c123` is three spots.
    pub fn parse(word: &str, compact: bool) -> Result<Vec<Self>, CellNameError> {
        let numbers = |text: &str| -> Option<SmallVec<[usize; 9]>> {
            if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
                None
            } else if compact {
                (text.len() <= 9).then(|| text.bytes().map(|byte| usize::from(byte - b'0')).collect())
            } else {
                Some(SmallVec::from_elem(text.parse().ok()?, 1))
            }
        };
        let parts = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let (rows, columns) = parts
            .and_then(|(rows, columns)| Some((numbers(rows)?, numbers(columns)?)))
            .ok_or_else(|| CellNameError::Malformed(word.to_owned()))?;
        Ok(rows.into_iter().cartesian_product(columns).map(|(row, column)| Self { row, column }).collect())
    }
}

impl Board {
    /// Whether rows and columns have one figure each, so that `r1c123` can mean three cells.
    pub fn has_compact_names(&self) -> bool {
        self.extent().row.max(self.extent().column) <= 9
    }

    /// The variables that one word names: `r1c12`, `r1c12.shade`, `r1c1-r1c2.region`, or an unknown.
    pub fn parse_cells(&self, word: &str) -> Result<Vec<Cell>, CellNameError> {
        if let Some(unknown) = self.unplaced(word) {
            return Ok(vec![unknown]);
        }
        if let Some(wide) = self.unknown(word) {
            return Err(CellNameError::Wide(wide.name.clone()));
        }
        if let Some((ends, edges)) =
            word.split_once('.').and_then(|(ends, name)| Some((ends.split_once('-')?, self.edges(name)?)))
        {
            let (first, second) = (self.parse_drawn_cells(ends.0)?, self.parse_drawn_cells(ends.1)?);
            let edge = if let (&[a], &[b]) = (&first[..], &second[..]) { edges.between(a, b) } else { None };
            return edge.map(|edge| vec![edge]).ok_or_else(|| CellNameError::Edge(word.to_owned()));
        }
        if let Some((cells, name)) = word.split_once('.').filter(|_| !self.layers().is_empty()) {
            let layer = self.layer(name).ok_or_else(|| CellNameError::Layer(name.to_owned()))?;
            return Ok(self.parse_drawn_cells(cells)?.into_iter().map(|cell| layer.at(cell)).collect());
        }
        self.parse_drawn_cells(word)
    }

    /// The drawn cells that one word names.
    pub fn parse_drawn_cells(&self, word: &str) -> Result<Vec<Cell>, CellNameError> {
        if let [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] = *word.as_bytes()
            && let Some(cell) = self.cell_at((row - b'0').into(), (column - b'0').into())
        {
            return Ok(vec![cell]);
        }
        let spots = Spot::parse(word, self.has_compact_names())?;
        spots
            .into_iter()
            .map(|spot| self.cell_at(spot.row, spot.column).ok_or(CellNameError::Outside(spot)))
            .collect()
    }

    /// `r2c5`, `r2c5.shade`, or an unknown's name.
    pub fn cell_name(&self, cell: Cell) -> String {
        match self.role(cell) {
            Role::Drawn => match self.spot(cell) {
                // Steps name a great many cells, and formatting is slow.
                Spot { row: row @ ..=9, column: column @ ..=9 } => {
                    String::from_iter([b'r', b'0' + row as u8, b'c', b'0' + column as u8].map(char::from))
                }
                spot => spot.to_string(),
            },
            Role::Layered(layer, _) => format!("{}.{}", self.spot(cell), layer.name),
            Role::Edge(edges, [a, b]) => format!("{}-{}.{}", self.spot(a), self.spot(b), edges.name),
            Role::Unknown(name) => name.to_owned(),
        }
    }

    /// What to call `cell` beside one of its digits. A word already tells the layer.
    pub fn holder_name(&self, cell: Cell) -> String {
        match self.ends(cell) {
            Some([a, b]) => format!("{}-{}", self.spot(a), self.spot(b)),
            None => self.cell_name(self.holder(cell)),
        }
    }

    /// The variable whose name [`Board::holder_name`] gives.
    pub fn holder(&self, cell: Cell) -> Cell {
        match self.role(cell) {
            Role::Layered(_, ground) if !self.takes_numbers(cell) => ground,
            _ => cell,
        }
    }

    /// Cells as briefly as the board allows: `r169c9`, or `r5c4,r6c45`.
    pub fn cells_name(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        match cells.into_iter().exactly_one() {
            Ok(only) => self.cell_name(only),
            Err(cells) => self.cell_words(cells).join(","),
        }
    }

    /// The words of that name: `r5c4` and `r6c45`.
    pub(crate) fn cell_words(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        let cells = cells.into_iter().sorted_unstable().dedup().collect_vec();
        if let [only] = cells[..] {
            return vec![self.cell_name(only)];
        }
        let (mut unknowns, mut by_layer) = (Vec::new(), BTreeMap::<String, Vec<Spot>>::new());
        for cell in cells {
            match self.role(cell) {
                Role::Drawn => by_layer.entry(String::new()).or_default().push(self.spot(cell)),
                Role::Layered(layer, _) => {
                    by_layer.entry(format!(".{}", layer.name)).or_default().push(self.spot(cell));
                }
                Role::Unknown(_) | Role::Edge(..) => unknowns.push(self.cell_name(cell)),
            }
        }
        let words = by_layer
            .iter()
            .flat_map(|(layer, spots)| self.spot_words(spots).into_iter().map(move |word| word + layer));
        words.chain(unknowns).collect()
    }

    fn spot_words(&self, spots: &[Spot]) -> Vec<String> {
        if !self.has_compact_names() {
            return spots.iter().map(Spot::to_string).collect();
        }
        let by_row = blocks(spots.iter().map(|spot| (spot.row, spot.column)));
        let by_column = blocks(spots.iter().map(|spot| (spot.column, spot.row)));
        let chosen = if by_column.len() < by_row.len() {
            by_column.into_iter().map(|(columns, rows)| (rows, columns)).collect()
        } else {
            by_row
        };
        chosen.into_iter().sorted_unstable().map(|(rows, columns)| format!("r{rows}c{columns}")).collect()
    }

    /// How digits of the grid's table are spelled together: `147`, or `9/10`.
    pub fn digits_name(&self, digits: DigitSet) -> String {
        self.shared.names(digits)
    }

    /// `r2c5=4`, or `r2c5 is black`.
    pub fn placement_name(&self, candidate: Candidate) -> String {
        let sign = if self.takes_numbers(candidate.cell) { "=" } else { " is " };
        format!("{}{sign}{}", self.holder_name(candidate.cell), self.name_of(candidate))
    }
}

/// Groups (line, place) pairs into lines that share their places, each side as a run of figures.
fn blocks(pairs: impl Iterator<Item = (usize, usize)>) -> Vec<(String, String)> {
    let mut places: BTreeMap<usize, String> = BTreeMap::new();
    for (line, place) in pairs {
        places.entry(line).or_default().push_str(&place.to_string());
    }
    let mut lines: BTreeMap<String, String> = BTreeMap::new();
    for (line, places) in places {
        lines.entry(places).or_default().push_str(&line.to_string());
    }
    lines.into_iter().map(|(places, lines)| (lines, places)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn renamed(board: &Board, words: &str) -> String {
        board.cells_name(words.split(' ').flat_map(|word| board.parse_cells(word).unwrap()))
    }

    #[test]
    fn small_boards_run_figures_together() {
        let board = Board::rectangle(9, 9, 9).unwrap();
        assert_eq!(renamed(&board, "r1c9 R9C9 r6c9"), "r169c9");
        assert_eq!(renamed(&board, "r6c45 r5c4"), "r5c4,r6c45");
        assert_eq!(renamed(&board, "r1c1 r1c4 r2c1 r2c4"), "r12c14");
    }

    #[test]
    fn large_boards_read_whole_numbers() {
        let board = Board::rectangle(16, 16, 16).unwrap();
        assert_eq!(renamed(&board, "r12c16 r1c12"), "r1c12,r12c16");
        assert_eq!(board.parse_cells("r1c123").unwrap_err().to_string(), "r1c123 is outside the grid");
    }

    #[test]
    fn other_words_are_refused() {
        let board = Board::rectangle(4, 4, 4).unwrap();
        for word in ["", "r1", "rc", "r1c", "r-1c1", "r1c1x", "é"] {
            assert_eq!(board.parse_cells(word), Err(CellNameError::Malformed(word.into())));
        }
        assert_eq!(board.parse_cells("r1c5"), Err(CellNameError::Outside(Spot { row: 1, column: 5 })));
    }
}
