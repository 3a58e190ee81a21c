//! Errors and warnings as callers see them.

use std::fmt;
use std::ops::Range;

/// A mistake in the input, or a warning about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// A stable word for programs, such as `unknown-key`.
    pub code: &'static str,
    /// The cause, and where possible the fix.
    pub message: String,
    /// The cells at fault, as `r1c1`.
    pub cells: Vec<String>,
    /// Where it is, if the input was text.
    pub place: Option<Box<Place>>,
}

/// A stretch of one line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The name of the file or stream.
    pub source: String,
    /// The line, from 1.
    pub line: usize,
    /// That line, without its ending.
    pub text: String,
    /// The bytes of `text` at fault, on character boundaries. It may be empty.
    pub columns: Range<usize>,
}

impl Diagnostic {
    /// A fault that has no place in a text.
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), cells: Vec::new(), place: None }
    }

    /// Adds to a syntax error the characters on its line that only look like the right ones.
    #[must_use]
    pub fn naming_lookalikes(mut self) -> Self {
        let Some(place) = &self.place else { return self };
        let near = place.text.get(place.columns.start..).unwrap_or_default().chars();
        let lookalike = near.chain(place.text.chars()).find_map(|sign| {
            let (found, remedy) = match sign {
                '“' | '”' | '„' | '‘' | '’' => {
                    return Some("a word processor's curly quotes, where it needs straight ones".to_owned());
                }
                '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space in its place"),
                '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                    ("an invisible character", "delete it")
                }
                '！'..='～' => ("a full-width character", "type the plain one in its place"),
                _ if sign.is_whitespace() && !sign.is_ascii() => {
                    ("an unusual space", "type a plain one in its place")
                }
                _ => return None,
            };
            Some(format!("{found} (U+{:04X}): {remedy}", u32::from(sign)))
        });
        self.message.extend(lookalike.map(|found| format!("; this line has {found}")));
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "{}:{}: ", place.source, place.line)?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}
