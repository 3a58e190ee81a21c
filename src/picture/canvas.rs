//! SVG elements as text. They carry their own looks, so a picture needs no style sheet.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use itertools::Itertools;

/// Colours that stay apart without colour vision, after Okabe and Ito. Shape says the same as each.
pub(super) mod colour {
    pub const INK: &str = "#1b1f24";
    pub const PAPER: &str = "#fff";
    pub const PENCIL: &str = "#444c56";
    pub const RULE: &str = "#9aa3ad";
    pub const CLUE: &str = "#c6cbd1";
    pub const BLUE: &str = "#0072b2";
    pub const ORANGE: &str = "#e08a00";
    pub const GREEN: &str = "#009e73";
    pub const RED: &str = "#d02f00";
    pub const PURPLE: &str = "#b8579a";
    pub const SKY: &str = "#56b4e9";
    pub const OLIVE: &str = "#8a7d00";

    /// A colour for each of any number of things.
    pub fn nth(place: usize) -> &'static str {
        [BLUE, ORANGE, GREEN, PURPLE, SKY, OLIVE][place % 6]
    }
}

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

/// A length to a tenth, which is finer than anyone sees.
pub(super) fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The same direction with length 1, or to the right if it has none.
    pub(super) fn unit(self) -> Self {
        if self.length() == 0.0 { point(1.0, 0.0) } else { self * self.length().recip() }
    }

    /// A quarter turn clockwise.
    pub(super) fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    pub(super) fn mean(points: &[Self]) -> Self {
        points.iter().fold(Self::default(), |sum, &one| sum + one) * (points.len() as f64).recip()
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", tenths(self.x), tenths(self.y))
    }
}

/// How a shape is outlined and filled.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    stroke: Option<(&'static str, f64)>,
    fill: Option<&'static str>,
    dashes: Option<&'static str>,
    opacity: Option<f64>,
}

impl Ink {
    pub fn line(colour: &'static str, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..Self::default() }
    }

    pub fn solid(colour: &'static str) -> Self {
        Self::default().filled(colour)
    }

    pub fn filled(self, colour: &'static str) -> Self {
        Self { fill: Some(colour), ..self }
    }

    pub fn dashed(self, dashes: impl Into<Option<&'static str>>) -> Self {
        Self { dashes: dashes.into(), ..self }
    }

    /// Lets the page show through the fill, or through the line if there is no fill.
    pub fn faint(self, opacity: f64) -> Self {
        Self { opacity: Some(opacity), ..self }
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, r#"fill="{}""#, self.fill.unwrap_or("none"))?;
        if let Some((colour, width)) = self.stroke {
            write!(out, r#" stroke="{colour}" stroke-width="{}""#, tenths(width))?;
        }
        if let Some(dashes) = self.dashes {
            write!(out, r#" stroke-dasharray="{dashes}" stroke-linecap="butt""#)?;
        }
        let part = if self.fill.is_some() { "fill" } else { "stroke" };
        self.opacity.map_or(Ok(()), |opacity| write!(out, r#" {part}-opacity="{opacity}""#))
    }
}

/// How text is set. It is centred on its point, unless it is `flush`.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub colour: &'static str,
    pub is_bold: bool,
    pub is_flush: bool,
    /// Whether lines beneath it are blanked out.
    pub has_halo: bool,
}

impl Type {
    pub fn new(size: f64, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false, is_flush: false, has_halo: false }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn flush(self) -> Self {
        Self { is_flush: true, ..self }
    }

    pub fn haloed(self) -> Self {
        Self { has_halo: true, ..self }
    }

    /// An estimate that holds for the widest of the usual fonts.
    pub fn width(self, text: &str) -> f64 {
        let em = |c: char| match c {
            ' ' | ',' | '.' | ':' | ';' | '(' | ')' | '-' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.37,
            '=' | '<' | '>' | '+' | 'm' | 'w' | 'A'..='Z' => 0.82,
            '\u{2000}'.. => 1.0,
            _ => 0.63,
        };
        text.chars().map(em).sum::<f64>() * self.size * if self.is_bold { 1.12 } else { 1.0 }
    }

    /// From the middle of a digit down to its baseline.
    fn drop(self) -> f64 {
        self.size * 0.36
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, r#"font-size="{}" fill="{}""#, tenths(self.size), self.colour)?;
        let options = [
            (self.is_bold, r#" font-weight="bold""#),
            (self.is_flush, r#" text-anchor="start""#),
            (self.has_halo, r##" stroke="#fff" stroke-width="3.5" paint-order="stroke""##),
        ];
        options.iter().filter(|(is_on, _)| *is_on).try_for_each(|(_, attribute)| out.write_str(attribute))
    }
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

    /// Two strokes that meet at `tip` and point along `heading`.
    pub fn chevron(&mut self, tip: Point, heading: Point, length: f64, ink: Ink) {
        let (back, side) = (tip - heading.unit() * length, heading.unit().turned() * (length * 0.8));
        self.line(&[back + side, tip, back - side], ink);
    }

    pub fn text(&mut self, at: Point, text: &str, font: Type) {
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
