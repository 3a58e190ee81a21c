//! How shapes and text look.

use std::fmt;

use super::point::tenths;

/// Colours that stay apart without colour vision, after Okabe and Ito. Shape says the same as each.
pub(super) mod colour {
    pub const INK: &str = "#1b1f24";
    pub const PAPER: &str = "#fff";
    /// For dots, whose colour is their meaning. A dark page keeps these two as they are.
    pub const WHITE: &str = "#ffffff";
    pub const BLACK: &str = "#000000";
    pub const PENCIL: &str = "#444c56";
    pub const RULE: &str = "#9aa3ad";
    pub const CLUE: &str = "#cfcfcf";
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

/// How a shape is outlined and filled.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    pub stroke: Option<(&'static str, f64)>,
    pub fill: Option<&'static str>,
    dashes: Option<&'static str>,
    pub opacity: Option<f64>,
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
