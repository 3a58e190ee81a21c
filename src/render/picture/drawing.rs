//! A puzzle's marks as figures, from which both a picture and a SudokuPad link are made.

use coverset_engine::Cell;

use super::canvas::{Canvas, Shape};
use super::ink::{Ink, Type, colour};
use super::labels::Room;
use super::point::{Point, point};
use super::sheet::Sheet;

pub(super) const CAGE_INSET: f64 = 4.5;
pub(super) const ARROW_HEAD: f64 = 12.0;

pub(super) enum Figure {
    Line(Vec<Point>, Ink),
    /// A line with a head on its last point.
    Arrow(Vec<Point>, Ink),
    Shape(Shape, Point, f64, Ink),
    Text(Point, String, Type),
    Shade(Vec<Cell>, Ink),
    /// The outline of some cells, and what stands in its corner.
    Cage(Vec<Cell>, String),
}

/// Figures in painting order.
#[derive(Default)]
pub(super) struct Drawing(pub Vec<Figure>);

/// All that a layout shows beside its grid lines and its own cages.
#[derive(Default)]
pub(super) struct Artwork {
    /// What lies in cells.
    pub below: Drawing,
    /// What lies on the lines of the grid, or outside it.
    pub above: Drawing,
    /// What the figures stand for, in sentences.
    pub key: Vec<String>,
    /// Words in cells, which join the figures above once those have their places.
    pub labels: Vec<(Cell, String, Type)>,
}

/// Where a cage's label of this font starts, from the corner of its first cell.
pub(super) fn label_offset(font: Type) -> Point {
    point(3.8, 2.8 + font.size / 2.0)
}

impl Drawing {
    pub fn line(&mut self, points: &[Point], ink: Ink) {
        self.0.push(Figure::Line(points.to_vec(), ink));
    }

    pub fn shape(&mut self, shape: Shape, centre: Point, radius: f64, ink: Ink) {
        self.0.push(Figure::Shape(shape, centre, radius, ink));
    }

    pub fn text(&mut self, at: Point, text: &str, font: Type) {
        self.0.extend((!text.is_empty()).then(|| Figure::Text(at, text.to_owned(), font)));
    }

    /// Text in a cell, where there is room for it.
    pub fn label(&mut self, room: &mut Room, corner: Point, text: &str, font: Type) {
        self.text(room.place(corner, font.width(text)), text, font);
    }

    /// A cage's label joins that of an earlier cage with the same corner.
    pub fn cage(&mut self, cells: &[Cell], label: &str) {
        let earlier = self.0.iter_mut().find_map(|figure| match figure {
            Figure::Cage(own, text) if own.iter().min() == cells.iter().min() && !text.is_empty() => {
                Some(text)
            }
            _ => None,
        });
        let own = if earlier.is_some() { "" } else { label };
        earlier.into_iter().filter(|_| !label.is_empty()).for_each(|text| *text += &format!(", {label}"));
        self.0.push(Figure::Cage(cells.to_vec(), own.to_owned()));
    }

    pub fn shade(&mut self, cells: &[Cell], ink: Ink) {
        self.0.push(Figure::Shade(cells.to_vec(), ink));
    }

    /// `totals` is the font in the corners of cages.
    pub fn paint(&self, sheet: Sheet, totals: Type, canvas: &mut Canvas) {
        for figure in &self.0 {
            match figure {
                Figure::Line(points, ink) => canvas.line(points, *ink),
                Figure::Arrow(points, ink) => {
                    canvas.line(points, *ink);
                    if let [.., before, tip] = points[..] {
                        canvas.chevron(
                            tip,
                            tip - before,
                            ARROW_HEAD.min((tip - before).length() / 2.0),
                            *ink,
                        );
                    }
                }
                Figure::Shape(shape, centre, radius, ink) => canvas.shape(*shape, *centre, *radius, *ink),
                Figure::Text(at, text, font) => canvas.text(*at, text, *font),
                Figure::Shade(cells, ink) => canvas.path(&sheet.outline(cells, 0.0), *ink),
                Figure::Cage(cells, label) => {
                    canvas.path(&sheet.outline(cells, CAGE_INSET), dotted());
                    let first = cells.iter().min().map(|&cell| sheet.corner(cell)).unwrap_or_default();
                    canvas.text(first + label_offset(totals), label, totals);
                }
            }
        }
    }
}

/// The outline of a clue that is drawn as a cage.
pub(super) fn dotted() -> Ink {
    Ink::line(colour::INK, 1.1).dashed("1.5 2.5")
}

/// The font in the corners of cages. It must leave room for any pencil marks.
pub(super) fn totals_font(has_marks: bool) -> Type {
    Type::new(if has_marks { 12.0 } else { 16.0 }, colour::INK).flush().haloed().bold()
}
