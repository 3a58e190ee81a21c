//! A position as a picture in text: regions, cages with their clues, signs and extra houses.

use coverset_engine::model::{Edges, Layer, Spot};
use coverset_engine::{Cell, Layout, Position};
use itertools::Itertools;

use super::borders::{Border, sign};
use super::marking::{Marking, Piece};
use super::style;
use crate::render::notes::{self, extra_houses};

/// Pencil marks that would make the picture wider than this are left out.
const WIDEST_PICTURE: usize = 200;

/// The digits alone.
pub fn grid(position: &Position) -> String {
    Picture::new(position, None).draw() + &beside_the_grid(position)
}

/// Each layer as a map, and what is known of the unknowns.
fn beside_the_grid(position: &Position) -> String {
    let (board, mut text) = (position.board(), String::new());
    for layer in board.shown_layers() {
        if let Some(steps) = board.edges(&layer.name) {
            if board.cells().any(|cell| !position.is_open(layer.at(cell))) {
                text += &path_map(position, layer, steps);
            }
            continue;
        }
        let sign = |digit| notes::layer_sign(board, layer, digit);
        let values = board.values_of_layer(layer);
        let words = (layer.digits - values.numbers())
            .iter()
            .map(|digit| format!(", {} is {}", sign(digit), values.name(digit)));
        text += &format!("{}{}:\n", layer.name, { words }.join(""));
        let width = layer.digits.iter().map(|digit| sign(digit).chars().count()).max().unwrap_or(1);
        for row in 1..=board.extent().row {
            let content = |cell| position.digit(layer.at(cell)).map_or("·".to_owned(), sign);
            let cells = (1..=board.extent().column)
                .map(|column| board.cell_at(row, column).map(content).unwrap_or_default());
            text += &format!("  {}\n", cells.map(|cell| format!(" {cell:>width$}")).join("").trim_end());
        }
    }
    let unknowns = notes::unknowns(board, |unknown| Some(position.candidates(unknown)));
    if unknowns.is_empty() { text } else { format!("{text}{}\n", unknowns.join(", ")) }
}

/// The cells of a path, with a stroke between them for each step that is known.
fn path_map(position: &Position, layer: &Layer, steps: &Edges) -> String {
    let (board, extent) = (position.board(), position.board().extent());
    let mut lines = vec![vec![' '; 2 * extent.column - 1]; 2 * extent.row - 1];
    let mut put = |[a, b]: [Spot; 2], sign| lines[a.row + b.row - 2][a.column + b.column - 2] = sign;
    for cell in board.cells() {
        let value = position.digit(layer.at(cell)).map(|digit| board.value_of(layer.at(cell).with(digit)));
        put([board.spot(cell); 2], value.map_or('·', |value| if value == 0 { 'x' } else { 'o' }));
    }
    for [a, b] in steps
        .joined_pairs(|edge| position.digit(edge))
        .into_iter()
        .map(|pair| pair.map(|cell| board.spot(cell)))
    {
        let downward = ['╱', '│', '╲'][b.column + 1 - a.column];
        put([a, b], if a.row == b.row { '─' } else { downward });
    }
    let lines =
        lines.iter().map(|line| format!("   {}", String::from_iter(line)).trim_end().to_owned() + "\n");
    format!("{}, o is on it, x is off it:\n{}", layer.name, { lines }.join(""))
}

/// The digits, and the candidates of the open cells.
pub fn grid_with_marks(position: &Position) -> String {
    marked_grid(position, &Marking::default())
}

/// The same, with what a step does to the candidates.
pub fn marked_grid(position: &Position, marking: &Marking) -> String {
    let picture = Picture::new(position, Some(marking));
    if (picture.width + 1) * position.board().extent().column > WIDEST_PICTURE {
        grid(position)
    } else {
        picture.draw() + &beside_the_grid(position)
    }
}

/// Whether cells in extra houses are bracketed. Where all are, brackets would say nothing.
pub(super) fn marks_extras(layout: &Layout) -> bool {
    let extras = extra_houses(layout).flat_map(|house| &house.cells).unique().count();
    (1..layout.board().cell_count()).contains(&extras)
}

struct Picture<'a> {
    position: &'a Position,
    layout: &'a Layout,
    /// Without one, open cells show no candidates.
    marking: Option<&'a Marking>,
    marks_extras: bool,
    /// The characters across a cell.
    width: usize,
}

impl<'a> Picture<'a> {
    fn new(position: &'a Position, marking: Option<&'a Marking>) -> Self {
        let layout = position.declared_layout();
        let mut picture = Self { position, layout, marking, marks_extras: marks_extras(layout), width: 0 };
        let widths = layout.board().cells().map(|cell| {
            (picture.content(cell).iter().map(|(text, _)| text.chars().count()).sum::<usize>() + 2)
                .max(picture.clue(cell).len())
        });
        picture.width = widths.max().unwrap_or(0);
        picture
    }

    fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        self.layout.board().cell_at(row, column)
    }

    fn content(&self, cell: Cell) -> Vec<Piece> {
        let symbol = |digit| self.layout.board().symbol(digit).to_string();
        match (self.position.digit(cell), self.marking) {
            (Some(digit), _) if self.position.is_given(cell) => vec![(symbol(digit), style::strong)],
            (Some(digit), _) => vec![(symbol(digit), style::accent)],
            (None, None) if self.position.fogged_cells().contains(&cell) => {
                vec![("░".to_owned(), style::faint)]
            }
            (None, None) => vec![("·".to_owned(), style::faint)],
            (None, _) if self.position.candidates(cell).is_empty() => vec![("!".to_owned(), style::bad)],
            (None, Some(marking)) => marking.pieces(self.position, cell),
        }
    }

    /// The clues of the cages that start in `cell`.
    fn clue(&self, cell: Cell) -> String {
        self.layout
            .cages()
            .iter()
            .filter(|cage| cage.cells[0] == cell)
            .filter_map(|cage| cage.corner())
            .join(",")
    }

    fn above(&self, row: usize, column: usize) -> Border {
        Border::found(self.position, self.cell(row - 1, column), self.cell(row, column))
    }

    fn left_of(&self, row: usize, column: usize) -> Border {
        Border::found(self.position, self.cell(row, column - 1), self.cell(row, column))
    }

    fn draw(&self) -> String {
        let extent = self.layout.board().extent();
        let label_width = extent.row.to_string().len() + 1;
        let numbers =
            (1..=extent.column).map(|column| format!(" {column:^width$}", width = self.width)).join("");
        let mut text = format!("{:label_width$}{}\n", "", style::faint(numbers.trim_end()));
        for row in 1..=extent.row + 1 {
            if let Some(line) = self.line_above(row) {
                text += &format!("{:label_width$}{}\n", "", line.trim_end());
            }
            if row <= extent.row {
                text += &format!(
                    "{} {}\n",
                    style::faint(&format!("{row:width$}", width = label_width - 1)),
                    self.line_of(row).trim_end()
                );
            }
        }
        text
    }

    /// The line between two rows, unless nothing lies along it.
    fn line_above(&self, row: usize) -> Option<String> {
        let (mut line, mut is_needed) = (String::new(), false);
        for column in 1..=self.layout.board().extent().column + 1 {
            let (border, here) = (self.above(row, column), self.cell(row, column));
            line.push(Border::junction([
                self.left_of(row - 1, column),
                self.left_of(row, column),
                self.above(row, column - 1),
                border,
            ]));
            let clue = here.map(|cell| self.clue(cell)).unwrap_or_default();
            let mut stroke = vec![border.horizontal(); self.width];
            if let Some(is_less) = sign(self.layout, self.cell(row - 1, column), here) {
                stroke[(self.width / 2).max(clue.len()).min(self.width - 1)] =
                    if is_less { '∧' } else { '∨' };
            }
            is_needed |= !clue.is_empty() || stroke.iter().any(|&c| c != ' ');
            if !clue.is_empty() {
                line += &style::notable(&clue);
            }
            line.extend(&stroke[clue.len()..]);
        }
        is_needed.then_some(line)
    }

    fn line_of(&self, row: usize) -> String {
        let mut line = String::new();
        for column in 1..=self.layout.board().extent().column + 1 {
            let here = self.cell(row, column);
            let sign = sign(self.layout, self.cell(row, column - 1), here)
                .map(|is_less| if is_less { '<' } else { '>' });
            line.push(sign.unwrap_or_else(|| self.left_of(row, column).vertical()));
            line += &here.map_or_else(|| " ".repeat(self.width), |cell| self.painted(cell));
        }
        line
    }

    fn painted(&self, cell: Cell) -> String {
        let is_extra = self.marks_extras && extra_houses(self.layout).any(|house| house.contains(cell));
        let (open, close) = if is_extra { ("(", ")") } else { ("", "") };
        let pieces = self.content(cell);
        let spare = self.width
            - open.len()
            - close.len()
            - pieces.iter().map(|(text, _)| text.chars().count()).sum::<usize>();
        let content = pieces.iter().map(|(text, paint)| paint(text)).join("");
        format!("{}{open}{content}{close}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
    }
}
