//! SVG elements as text. They carry their own looks, so a picture needs no style sheet.

use std::fmt::Write;

use itertools::Itertools;

use super::ink::{Ink, Type};
use super::point::{Point, point, tenths};

/// A user's text as the content or an attribute of an SVG or HTML element.
pub(crate) fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '"' | '\'' => _ = write!(out, "&#{};", u32::from(c)),
            '\n' | '\t' => out.push(c),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => out.push('\u{fffd}'),
            _ => out.push(c),
        }
    }
    out
}

/// The outlines that tell roles apart where colour does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Circle,
    Square,
    Diamond,
    Hexagon,
    Triangle,
}

/// Two strokes that meet at `tip` and point along `heading`.
pub(super) fn chevron(tip: Point, heading: Point, length: f64) -> [Point; 3] {
    let (back, side) = (tip - heading.unit() * length, heading.unit().turned() * (length * 0.8));
    [back + side, tip, back - side]
}

/// Elements in painting order.
#[derive(Clone, Default)]
pub(super) struct Canvas(pub String);

impl Canvas {
    pub fn path(&mut self, path: &str, ink: Ink) {
        if !path.is_empty() {
            _ = write!(self.0, r#"<path d="{path}" {ink}/>"#);
        }
    }

    /// A line through the points. With only one it is a dot.
    pub fn line(&mut self, points: &[Point], ink: Ink) {
        let dot = if points.len() == 1 { "h0" } else { "" };
        self.path(
            &points.first().map(|_| format!("M{}{dot}", points.iter().format("L"))).unwrap_or_default(),
            ink,
        );
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink) {
        self.path(&format!("M{}Z", corners.into_iter().format("L")), ink);
    }

    /// A shape with about the area of a circle of this radius.
    pub fn shape(&mut self, shape: Shape, centre: Point, radius: f64, ink: Ink) {
        let (corners, first, reach) = match shape {
            Shape::Circle => {
                let [x, y, radius] = [centre.x, centre.y, radius].map(tenths);
                _ = write!(self.0, r#"<circle cx="{x}" cy="{y}" r="{radius}" {ink}/>"#);
                return;
            }
            Shape::Square => (4, 0.5, 1.3),
            Shape::Diamond => (4, 0.0, 1.3),
            Shape::Hexagon => (6, 0.0, 1.12),
            Shape::Triangle => (3, 0.0, 1.45),
        };
        let corner = |place: u8| {
            let angle = (f64::from(place) + first) * std::f64::consts::TAU / f64::from(corners);
            centre + point(angle.sin(), -angle.cos()) * (radius * reach)
        };
        self.polygon((0..corners).map(corner), ink);
    }

    /// The sample of an area, for a legend.
    pub fn swatch(&mut self, ink: Ink) {
        self.shape(Shape::Square, Point::default(), 9.0, ink);
    }

    /// Slanting lines across a square that reaches this far from its centre.
    pub fn hatch(&mut self, centre: Point, reach: f64, ink: Ink) {
        let line = |place: i8| {
            let shift = f64::from(place) * reach / 2.0;
            let end = point(shift.min(0.0) + reach, shift.max(0.0) - reach);
            format!("M{}L{}", centre + end, centre + point(end.y, end.x))
        };
        self.path(&(-3..=3).map(line).join(""), ink);
    }

    pub fn chevron(&mut self, tip: Point, heading: Point, length: f64, ink: Ink) {
        self.line(&chevron(tip, heading, length), ink);
    }

    pub fn text(&mut self, at: Point, text: &str, font: Type) {
        if text.is_empty() {
            return;
        }
        let (x, y) = (tenths(at.x), tenths(at.y + font.drop()));
        _ = write!(self.0, r#"<text x="{x}" y="{y}" {font}>{}</text>"#, escaped(text));
    }

    /// Single characters, each centred on its point. Those of one line share an element.
    pub fn characters(&mut self, characters: impl IntoIterator<Item = (Point, char)>, font: Type) {
        let sorted = characters.into_iter().sorted_by(|(a, _), (b, _)| a.y.total_cmp(&b.y)).collect_vec();
        _ = write!(self.0, "<g {font}>");
        for line in
            sorted.chunk_by(|(a, first), (b, second)| a.y == b.y && first.is_ascii() && second.is_ascii())
        {
            let across = line.iter().map(|(at, _)| tenths(at.x)).format(" ");
            let text = escaped(&line.iter().map(|&(_, symbol)| symbol).collect::<String>());
            _ = write!(
                self.0,
                r#"<text x="{across}" y="{}">{text}</text>"#,
                tenths(line[0].0.y + font.drop())
            );
        }
        self.0 += "</g>";
    }

    /// Adds another canvas, with its origin at `at`.
    pub fn insert(&mut self, other: &Self, at: Point, scale: f64) {
        _ = write!(self.0, r#"<g transform="translate({at}) scale({scale:.3})">{}</g>"#, other.0);
    }
}
