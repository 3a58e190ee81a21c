//! A puzzle in SudokuPad's own format: the figures of its picture, its rules in words and its solution.

use coverset_engine::model::{House, Operator};
use coverset_engine::{Cell, Position};
use coverset_variants::{channels, sudokupad_link, trigger_effects};
use itertools::Itertools;
use serde_json::{Value, json};

use super::canvas::Shape;
use super::drawing::{ARROW_HEAD, Figure};
use super::ink::{Colour, Ink, colour};
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::CELL;
use super::{Painter, edges, grid, layers};
use crate::render::notes;

/// The pixels of a cell, in which SudokuPad gives thicknesses and the sizes of fonts.
const PIXELS: f64 = 64.0;
const CLEAR: &str = "#ffffff00";
/// How far the cover of a missing cell keeps from the line round its neighbour.
const SEAM: f64 = 1.6;

/// A length in cells.
fn cells(length: f64) -> f64 {
    (length / CELL * 100.0).round() / 100.0
}

fn pixels(length: f64) -> f64 {
    (length / CELL * PIXELS).round().max(1.0)
}

fn place(at: Point) -> [f64; 2] {
    [cells(at.y), cells(at.x)]
}

/// A fill without an opacity of its own would be half transparent.
fn paint(colour: Option<Colour>, opacity: Option<f64>) -> String {
    let Some([red, green, blue, _]) = colour.as_deref().and_then(channels) else { return CLEAR.to_owned() };
    format!("#{red:02x}{green:02x}{blue:02x}{:02x}", (opacity.unwrap_or(1.0) * 255.0) as u8)
}

fn line(points: &[Point], ink: Ink) -> Value {
    let (colour, width) = ink.stroke.unzip();
    let points = points.iter().map(|&at| place(at)).pad_using(2, |_| place(points[0])).collect_vec();
    json!({"wayPoints": points, "color": paint(colour, ink.opacity), "thickness": pixels(width.unwrap_or(1.0))})
}

fn rectangle(centre: Point, size: Point, ink: Ink) -> Value {
    let (border, width) = ink.stroke.unzip();
    json!({
        "center": place(centre), "width": cells(size.x), "height": cells(size.y),
        "backgroundColor": paint(ink.fill, ink.opacity), "borderColor": paint(border, None),
        "thickness": width.map_or(0.0, pixels),
    })
}

struct Writer<'a> {
    painter: &'a Painter<'a>,
    keys: Value,
}

impl Painter<'_> {
    /// A link that opens the puzzle from its givens, and holds the document of `position`.
    pub fn sudokupad_link(&self, position: &Position, solution: Option<&Position>) -> String {
        let (puzzle, start) = (self.puzzle, self.puzzle.setup.givens_position());
        let (known, key) = layers::draw(&start, self.sheet, &mut self.room.clone(), &mut Legend::default());
        let key = if puzzle.rules_in_words().is_whole { Vec::new() } else { key };
        let rules = [self.rules(), key].concat().join("\n");
        let mut writer = Writer { painter: self, keys: json!({"metadata": {"rules": rules}}) };
        writer.keys["cells"] =
            writer.each_place(|cell| cell.map_or(json!({}), |cell| writer.cell(&start, cell))).into();
        writer.houses();
        writer.cages();
        writer.holes();
        writer.fog();
        self.artwork.below.0.iter().chain(&known.0).for_each(|figure| writer.figure(figure, false));
        let found = edges::draw_known(&start, self.sheet, &mut Legend::default());
        self.artwork.above.0.iter().chain(&found.0).for_each(|figure| writer.figure(figure, true));
        let symbol = |cell: Option<Cell>| Some(self.sheet.board.symbol(solution?.digit(cell?)?));
        // The player holds every letter as a small one.
        let spelled = |cell| symbol(cell).unwrap_or('.').to_ascii_lowercase();
        let solution = solution.map(|_| writer.each_place(spelled).concat().iter().collect());
        for (key, text) in
            [("title", puzzle.name.clone()), ("author", puzzle.author()), ("solution", solution)]
        {
            text.into_iter().for_each(|text| writer.keys["metadata"][key] = text.into());
        }
        // Where one of these is missing, the player guesses it from the words of the rules.
        for (key, variant) in [("antiknight", "anti-knight"), ("antiking", "anti-king")] {
            writer.keys["metadata"][key] = puzzle.extends(variant).into();
        }
        sudokupad_link(writer.keys, &puzzle.document_at(position))
    }
}

impl Writer<'_> {
    fn push(&mut self, key: &str, entry: Value) {
        match self.keys[key].as_array_mut() {
            Some(entries) => entries.push(entry),
            None => self.keys[key] = json!([entry]),
        }
    }

    /// Something for each place of the rectangle round the grid, by rows.
    fn each_place<T>(&self, make: impl Fn(Option<Cell>) -> T) -> Vec<Vec<T>> {
        let board = self.painter.sheet.board;
        let row = |row| (1..=board.extent().column).map(|column| make(board.cell_at(row, column))).collect();
        (1..=board.extent().row).map(row).collect()
    }

    fn places(&self, cells: &[Cell]) -> Vec<[usize; 2]> {
        let spots = cells.iter().map(|&cell| self.painter.sheet.board.spot(cell));
        spots.map(|spot| [spot.row - 1, spot.column - 1]).collect()
    }

    /// Its given, or the candidates that the puzzle itself leaves it.
    fn cell(&self, start: &Position, cell: Cell) -> Value {
        let (board, removed) = (start.board(), &self.painter.puzzle.setup.eliminated);
        let kept = board.digits().iter().filter(|&digit| !removed.contains(&cell.with(digit)));
        let kept = kept.map(|digit| board.symbol(digit)).collect_vec();
        match start.digit(cell) {
            Some(digit) => json!({"value": board.symbol(digit)}),
            None if kept.len() < board.size() => json!({"centremarks": kept}),
            None => json!({}),
        }
    }

    /// Boxes are regions. The player's check knows other houses as hidden cages.
    fn houses(&mut self) {
        let layout = &*self.painter.puzzle.setup.layout;
        let (board, extent) = (layout.board(), layout.board().extent());
        self.keys["regions"] =
            grid::of_kind(layout, House::BOX).map(|house| json!(self.places(&house.cells))).collect();
        let is_whole = |kind, count, length| {
            grid::of_kind(layout, kind).map(|house| house.cells.len()).eq(std::iter::repeat_n(length, count))
        };
        let has_lines = is_whole(House::ROW, extent.row, extent.column)
            && is_whole(House::COLUMN, extent.column, extent.row);
        if !has_lines {
            self.keys["metadata"]["norowcol"] = true.into();
        }
        let lines = [House::ROW, House::COLUMN]
            .into_iter()
            .filter(|_| !has_lines)
            .flat_map(|kind| grid::of_kind(layout, kind));
        for house in
            lines.chain(notes::extra_houses(layout)).filter(|house| notes::is_drawn(board, &house.cells))
        {
            self.push("cages", json!({"cells": self.places(&house.cells), "unique": true, "hidden": true}));
        }
    }

    fn cages(&mut self) {
        let layout = &*self.painter.puzzle.setup.layout;
        for cage in layout.cages() {
            let mut entry = json!({"cells": self.places(&cage.cells), "unique": cage.house.is_some()});
            grid::cage_label(layout, cage).into_iter().for_each(|label| entry["value"] = label.into());
            // With a layer, a cell may count for more than its digit.
            let sum =
                cage.clue.filter(|clue| clue.operator == Operator::Sum && layout.board().layers().is_empty());
            sum.inspect(|clue| entry["sum"] = clue.total.into());
            self.push("cages", entry);
        }
    }

    fn fog(&mut self) {
        let Some(fog) = self.painter.puzzle.setup.layout.fog() else { return };
        self.keys["foglight"] = json!(self.places(&fog.lit));
        trigger_effects(self.painter.sheet.board, fog)
            .into_iter()
            .for_each(|effects| self.keys["triggereffect"] = effects);
    }

    /// The player's grid is a rectangle, so the places without a cell are painted over.
    fn holes(&mut self) {
        let board = self.painter.sheet.board;
        let places = (1..=board.extent().row).cartesian_product(1..=board.extent().column);
        for (row, column) in places.filter(|&(row, column)| board.cell_at(row, column).is_none()) {
            let reach = |row, column| if board.cell_at(row, column).is_some() { -SEAM } else { SEAM };
            let near = point(column as f64 - 1.0, row as f64 - 1.0) * CELL
                - point(reach(row, column - 1), reach(row - 1, column));
            let far = point(column as f64, row as f64) * CELL
                + point(reach(row, column + 1), reach(row + 1, column));
            self.push(
                "overlays",
                rectangle(Point::mean(&[near, far]), far - near, Ink::solid(colour::PAPER)),
            );
        }
    }

    fn figure(&mut self, figure: &Figure, is_above: bool) {
        match figure {
            // A halo clears the grid line beneath a sign, which here would be drawn over it anyway.
            Figure::Line(_, ink) if is_above && ink.stroke.is_some_and(|(tint, _)| tint == colour::PAPER) => {
            }
            Figure::Line(points, ink) => self.push("lines", line(points, *ink)),
            Figure::Arrow(points, ink) => {
                let mut arrow = line(points, *ink);
                arrow["headLength"] = cells(if is_above { ARROW_HEAD } else { 1.5 * ARROW_HEAD }).into();
                self.push("arrows", arrow);
            }
            &Figure::Shape(shape, centre, radius, ink) => {
                let side = radius * if shape == Shape::Circle { 2.0 } else { 1.84 };
                let mut entry = rectangle(centre, point(side, side), ink);
                match shape {
                    Shape::Circle => entry["rounded"] = true.into(),
                    Shape::Diamond => entry["angle"] = 45.into(),
                    _ => {}
                }
                // A ring hides the end of its line, and only overlays lie above lines.
                self.push(if is_above || ink.stroke.is_some() { "overlays" } else { "underlays" }, entry);
            }
            Figure::Text(at, text, font) => {
                let centre = *at + point(if font.is_flush { font.width(text) / 2.0 } else { 0.0 }, 0.0);
                let mut entry = rectangle(centre, point(CELL, CELL) * 0.25, Ink::default());
                (entry["text"], entry["fontSize"]) = (text.as_str().into(), pixels(font.size * 1.15).into());
                entry["color"] = paint(Some(font.colour), None).into();
                self.push("overlays", entry);
            }
            Figure::Shade(cells, ink) => {
                for centre in self.painter.sheet.centres(cells) {
                    self.push("underlays", rectangle(centre, point(CELL, CELL), *ink));
                }
            }
            Figure::Cage(cells, label) => {
                self.push("cages", json!({"cells": self.places(cells), "value": label, "unique": false}));
            }
        }
    }
}
