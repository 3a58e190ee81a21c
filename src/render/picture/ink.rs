//! How shapes and text look.

use std::fmt;
use std::ops::Deref;

use super::point::tenths;

/// A colour as SVG spells it: `#rgb` or `#rrggbb`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour {
    bytes: [u8; 7],
    length: usize,
}

impl Colour {
    pub const fn new(spelled: &str) -> Self {
        let (mut bytes, mut length) = ([0; 7], 0);
        while length < spelled.len() && length < bytes.len() {
            bytes[length] = spelled.as_bytes()[length];
            length += 1;
        }
        Self { bytes, length }
    }
}

impl Deref for Colour {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self)
    }
}

/// Colours that stay apart without colour vision, after Okabe and Ito. Shape says the same as each.
pub(super) mod colour {
    use super::Colour;

    pub const INK: Colour = Colour::new("#1b1f24");
    pub const PAPER: Colour = Colour::new("#fff");
    /// For dots and shades, whose colour is their meaning. A dark page keeps these two as they are.
    pub const WHITE: Colour = Colour::new("#ffffff");
    pub const BLACK: Colour = Colour::new("#000000");
    pub const PENCIL: Colour = Colour::new("#444c56");
    pub const RULE: Colour = Colour::new("#9aa3ad");
    pub const CLUE: Colour = Colour::new("#cfcfcf");
    pub const BLUE: Colour = Colour::new("#0072b2");
    pub const ORANGE: Colour = Colour::new("#e08a00");
    pub const GREEN: Colour = Colour::new("#009e73");
    pub const RED: Colour = Colour::new("#d02f00");
    pub const PURPLE: Colour = Colour::new("#b8579a");
    pub const VIOLET: Colour = Colour::new("#6a3fd1");
    pub const SKY: Colour = Colour::new("#56b4e9");
    pub const OLIVE: Colour = Colour::new("#8a7d00");

    /// A colour for each of any number of things.
    pub fn nth(place: usize) -> Colour {
        [BLUE, ORANGE, GREEN, PURPLE, SKY, OLIVE][place % 6]
    }
}

/// How a shape is outlined and filled.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    pub stroke: Option<(Colour, f64)>,
    pub fill: Option<Colour>,
    dashes: Option<&'static str>,
    pub opacity: Option<f64>,
}

impl Ink {
    pub fn line(colour: Colour, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..Self::default() }
    }

    pub fn solid(colour: Colour) -> Self {
        Self::default().filled(colour)
    }

    pub fn filled(self, colour: Colour) -> Self {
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
        write!(out, r#"fill="{}""#, self.fill.as_deref().unwrap_or("none"))?;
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
    pub colour: Colour,
    pub is_bold: bool,
    pub is_flush: bool,
    /// Whether lines beneath it are blanked out.
    pub has_halo: bool,
}

impl Type {
    pub fn new(size: f64, colour: Colour) -> Self {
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
    pub fn drop(self) -> f64 {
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
