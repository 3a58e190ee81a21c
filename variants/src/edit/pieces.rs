//! What a setter can select and erase: the cages, listed pairs and clues of a puzzle's own document.

use coverset_engine::{Board, Cell};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::OpenKind;
use super::omissions::in_words;
use crate::Puzzle;
use crate::compile::clue_cells;
use crate::document::{Body, ClueEntry, Ends, Placement};
use crate::fault::At;
use crate::text::cell_list;
use crate::words::words;

/// Something drawn that the puzzle's own document holds.
#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    /// Identifies it, even after other pieces are added or removed.
    pub id: String,
    /// Its description for people.
    pub title: String,
    /// How it is drawn. A choice has a shape for each of its clues.
    pub shapes: Vec<Shape>,
    /// The kind of a clue that is no choice.
    pub kind: Option<String>,
    /// Its total or its parameters, each with its value as it would be typed.
    pub values: Vec<(String, String)>,
    /// Whether a list of cells says all about where it is, so that another list can take its place.
    pub movable: bool,
    #[serde(skip)]
    pub(super) entry: Entry,
}

/// One mark on the grid.
#[derive(Clone, Debug, Serialize)]
pub struct Shape {
    /// A style of `draw`, or `sign`.
    pub style: String,
    /// The places of its cells, in order.
    pub cells: Vec<usize>,
}

/// Where a piece stands in the document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// The place among all cages, of which those of the map come first.
    Cage(usize),
    /// The place in `pairs`, and in that entry's `cells`.
    Pair(usize, usize),
    Clue(usize),
}

impl Shape {
    fn new(board: &Board, style: &str, cells: &[Cell]) -> Self {
        let cells = cells.iter().filter_map(|&cell| board.ground(cell)).map(Cell::index).collect();
        Self { style: style.to_owned(), cells }
    }

    /// The same mark on one cell alone.
    pub(super) fn on(&self, cell: usize) -> Self {
        Self { style: self.style.clone(), cells: vec![cell] }
    }

    /// Whether the two are drawn on one spot, so that one would hide the other.
    pub(super) fn hides(&self, other: &Self) -> bool {
        let spots = [&["white-dot", "black-dot", "letter", "sign"][..], &["corner"], &["circle", "square"]];
        spots.iter().any(|styles| styles.contains(&&*self.style) && styles.contains(&&*other.style))
            && self.cells.iter().sorted_unstable().eq(other.cells.iter().sorted_unstable())
    }
}

impl Puzzle {
    /// Its own cages, listed pairs and clues.
    pub fn pieces(&self) -> Vec<Piece> {
        let Some(rules) = self.own.as_deref().map(|own| &own.rules) else { return Vec::new() };
        let (layout, board) = (&self.setup.layout, self.setup.layout.board());
        let cages = layout.cages().iter().enumerate().map(|(index, cage)| Piece {
            id: format!("{:?} {:?} {}", cage.cells, cage.corner(), cage.house.is_some()),
            title: format!(
                "{}cage at {}",
                cage.corner().map_or(String::new(), |total| total + " "),
                board.cell_name(cage.cells[0])
            ),
            shapes: vec![Shape::new(board, "cage", &cage.cells)],
            kind: None,
            values: vec![("total".to_owned(), cage.corner().unwrap_or_default())],
            movable: true,
            entry: Entry::Cage(index),
        });
        let pairs = rules.pairs.iter().enumerate().flat_map(|(entry, pair)| {
            let listed = if let Ends::Cells(cells) = &pair.ends { &cells[..] } else { &[] };
            listed.iter().enumerate().map(move |(index, text)| {
                let cells = cell_list(board, text, At::default()).unwrap_or_default();
                let mut alike = layout.constraints().iter().filter(|one| one.cells == cells);
                let is_sign = alike.any(|one| one.lesser_cell(board).is_some())
                    && pair.rule.text().contains(['<', '>']);
                let title = format!("{} on {text}", pair.rule.text());
                Piece {
                    id: format!("{title} {:?}", pair.layer),
                    title,
                    shapes: vec![Shape::new(board, if is_sign { "sign" } else { "none" }, &cells)],
                    kind: None,
                    values: Vec::new(),
                    movable: pair.layer.is_none(),
                    entry: Entry::Pair(entry, index),
                }
            })
        });
        let kinds = self.drawable_kinds();
        let clues = rules.clues.iter().enumerate().map(|(index, clue)| {
            let placed = if let Body::Placed(placed) = &clue.body { Some(placed) } else { None };
            Piece {
                id: json!(clue).to_string(),
                title: in_words(clue),
                shapes: self.shapes(clue),
                kind: placed.map(|placed| placed.kind.clone()),
                values: placed.map(|placed| typed_values(placed, &kinds)).unwrap_or_default(),
                movable: placed.is_some_and(is_movable),
                entry: Entry::Clue(index),
            }
        });
        cages.chain(pairs).chain(clues).collect()
    }

    fn shapes(&self, clue: &ClueEntry) -> Vec<Shape> {
        match &clue.body {
            Body::Placed(placed) => vec![self.shape(placed)],
            _ => clue.parts().iter().flat_map(|part| self.shapes(part)).collect(),
        }
    }

    pub(super) fn shape(&self, placed: &Placement) -> Shape {
        let board = self.setup.layout.board();
        let style = self.in_stack(|stack| {
            let kinds = stack.all("kinds", |document| &document.rules.kinds);
            let (_, entry) = kinds.filter(|(_, entry)| entry.name == placed.kind).last()?;
            Some(entry.kind.look.style.clone()).filter(|_| placed.layer.is_none())
        });
        Shape::new(
            board,
            style.as_deref().unwrap_or("none"),
            &clue_cells(board, placed, At::default()).unwrap_or_default(),
        )
    }
}

fn typed_values(placed: &Placement, kinds: &[OpenKind]) -> Vec<(String, String)> {
    let names = kinds
        .iter()
        .filter(|kind| kind.name == placed.kind)
        .flat_map(|kind| kind.parameters.iter().chain(&kind.optional));
    let typed = |argument| json!(argument).to_string().replace(['"', '[', ']'], "").replace(',', " ");
    names.map(|name| (name.clone(), placed.arguments.get(name).map(typed).unwrap_or_default())).collect()
}

fn is_movable(placed: &Placement) -> bool {
    let has_segments =
        placed.cells.contains('|') || placed.toward.as_ref().is_some_and(|ways| words(ways).count() > 1);
    placed.layer.is_none() && !has_segments && !placed.cells.contains('.')
}
