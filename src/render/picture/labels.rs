//! Room for labels. Each stands on a line along the top of its cell, where no pencil mark or digit comes.

use std::collections::HashMap;

use super::drawing::{Figure, label_offset};
use super::ink::Type;
use super::point::{Point, point};
use super::sheet::{CELL, Sheet};

/// From the middle of the line to its top and bottom.
const REACH: f64 = 6.0;

/// What is taken of the lines.
#[derive(Clone)]
pub(super) struct Room {
    /// From a cell's corner to the right end of its line.
    end: Point,
    /// Per row, stretches from left to right.
    taken: HashMap<i64, Vec<[f64; 2]>>,
}

impl Room {
    pub fn new(sheet: Sheet) -> Self {
        Self { end: sheet.labels, taken: HashMap::new() }
    }

    /// Keeps labels off a figure. `totals` is the font in the corners of cages.
    pub fn avoid(&mut self, sheet: Sheet, figure: &Figure, totals: Type) {
        match figure {
            Figure::Line(points, _) => points.iter().for_each(|&at| self.take(at, point(4.0, 4.0))),
            &Figure::Shape(_, centre, radius, _) => self.take(centre, point(radius, radius)),
            Figure::Text(at, text, font) => self.avoid_text(*at, text, *font),
            Figure::Cage(cells, label) => {
                let first = cells.iter().min().map(|&cell| sheet.corner(cell)).unwrap_or_default();
                self.avoid_text(first + label_offset(totals), label, totals);
            }
            Figure::Arrow(..) | Figure::Shade(..) => {}
        }
    }

    pub fn avoid_text(&mut self, at: Point, text: &str, font: Type) {
        let half = point(font.width(text) / 2.0, font.drop());
        self.take(at + point(if font.is_flush { half.x } else { 0.0 }, 0.0), half);
    }

    /// The middle of a new label in the cell at this corner, as far to the right as there is room. From a full cell
    /// it runs on to the left.
    pub fn place(&mut self, corner: Point, width: f64) -> Point {
        let taken = self.taken.entry((corner.y / CELL) as i64).or_default();
        let mut right = corner.x + self.end.x;
        while let Some([left, _]) = taken.iter().find(|&&[from, to]| from < right && right - width < to) {
            right = left - 0.5;
        }
        taken.push([right - width, right]);
        point(right - width / 2.0, corner.y + self.end.y)
    }

    fn take(&mut self, centre: Point, half: Point) {
        let row = ((centre.y - self.end.y) / CELL).round();
        if (row * CELL + self.end.y - centre.y).abs() < half.y + REACH {
            self.taken.entry(row as i64).or_default().push([centre.x - half.x, centre.x + half.x]);
        }
    }
}
