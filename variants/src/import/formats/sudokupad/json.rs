//! SudokuPad's JSON, plain or shortened.

use serde_json::{Map, Value};

use super::FORMAT;
use crate::fault::{At, Result};
use crate::import::formats::damaged;
use crate::limits::MAX_NESTING;

#[rustfmt::skip]
const SHORT_KEYS: [(&str, &str); 23] = [
    ("ce", "cells"), ("re", "regions"), ("ca", "cages"), ("cs", "cellSize"), ("v", "value"), ("l", "lines"),
    ("a", "arrows"), ("o", "overlays"), ("u", "underlays"), ("wp", "wayPoints"), ("ct", "center"), ("te", "text"),
    ("t", "title"), ("c", "color"), ("c1", "borderColor"), ("c2", "backgroundColor"), ("w", "width"),
    ("h", "height"), ("r", "rounded"), ("fs", "fontSize"), ("th", "thickness"), ("hl", "headLength"),
    ("vd", "videos"),
];

/// The payload with its keys in full.
pub(in crate::import::formats) fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).or_else(|_| Parser { rest: text }.value(0)).map(lengthened)
}

fn lengthened(value: Value) -> Value {
    let long = |key: String| {
        SHORT_KEYS.iter().find(|(short, _)| *short == key).map_or(key, |(_, long)| (*long).into())
    };
    match value {
        Value::Array(items) => items.into_iter().map(lengthened).collect(),
        Value::Object(table) => {
            table.into_iter().map(|(key, value)| (long(key), lengthened(value))).collect()
        }
        other => other,
    }
}

/// A colour as text. Shortening may have made a number of it.
pub(super) fn colour(value: &Value) -> String {
    value
        .as_u64()
        .map_or_else(|| value.as_str().unwrap_or_default().to_owned(), |figures| format!("{figures:06}"))
}

/// Reads JSON in which keys and colours may be bare, quotes single, and an empty object left out.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).inspect(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Result<()> {
        if self.eat(sign) { Ok(()) } else { Err(damaged(FORMAT, format!("`{sign}` is missing"))) }
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        At::default().limit(depth, MAX_NESTING, "lists and tables inside each other")?;
        if self.eat('[') {
            let mut list = Vec::new();
            while if list.is_empty() { !self.rest.trim_start().starts_with(']') } else { self.eat(',') } {
                list.push(self.value(depth + 1)?);
            }
            self.expect(']').map(|()| list.into())
        } else if self.eat('{') {
            let mut table = Map::new();
            while if table.is_empty() { !self.rest.trim_start().starts_with('}') } else { self.eat(',') } {
                let key = self.word()?.0;
                self.expect(':')?;
                table.insert(key, self.value(depth + 1)?);
            }
            self.expect('}').map(|()| table.into())
        } else {
            let (word, is_quoted) = self.word()?;
            Ok(match &*word {
                _ if is_quoted => word.into(),
                "" | "null" => Value::Null,
                "t" | "true" => true.into(),
                "f" | "false" => false.into(),
                _ if word.contains('.') => word.parse::<f64>().map_or_else(|_| word.into(), Value::from),
                _ => word.parse::<i64>().map_or_else(|_| word.into(), Value::from),
            })
        }
    }

    /// Text, and whether it stood in quotes.
    fn word(&mut self) -> Result<(String, bool)> {
        let Some(quote) = ['\'', '"'].into_iter().find(|&quote| self.eat(quote)) else {
            let (word, rest) =
                self.rest.split_at(self.rest.find([',', ':', ']', '}']).unwrap_or(self.rest.len()));
            self.rest = rest;
            return Ok((word.trim().to_owned(), false));
        };
        let (mut text, mut characters) = (String::new(), self.rest.chars());
        loop {
            match characters.next().ok_or_else(|| damaged(FORMAT, "a text does not end"))? {
                '\\' => {
                    text.extend(characters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }))
                }
                end if end == quote => break,
                character => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok((text, true))
    }
}
