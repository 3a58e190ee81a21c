//! SudokuPad links: an f-puzzles payload, SudokuPad's own abbreviated JSON, or packed givens.

use coverset_engine::layout::Spot;
use itertools::Itertools;
use serde_json::{Map, Value};

use super::draft::default_boxes;
use super::{Draft, Link, damaged, fpuzzles, is_set, items, lz, needs_server, unescaped, unsupported};
use crate::fault::{At, Result};
use crate::limits::MAX_NESTING;

const FORMAT: &str = "SudokuPad";

/// The keys that hold the grid, or only concern the player. Any other is taken as metadata.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "id", "cells", "ce", "regions", "re", "cages", "ca", "cellSize", "cs", "metadata", "settings", "foglight",
    "triggereffect", "videos", "vd", "duration", "d",
];

/// An id this short names a puzzle on the server, whatever it starts with.
const LONGEST_SHORT_ID: usize = 16;

pub(super) fn read(link: &Link) -> Result<Draft> {
    let id = link.parameter("puzzleid").unwrap_or_else(|| unescaped(link.path.trim_start_matches("sudoku/")));
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| id.strip_prefix(prefix)).filter(|_| id.len() > LONGEST_SHORT_ID)
    };
    if let Some(payload) = after(&["fpuzzles", "fpuz"]) {
        fpuzzles::read(payload)
    } else if let Some(payload) = after(&["scl", "ctc"]) {
        let text = lz::decompress(payload, FORMAT)?;
        own_format(&Parser { rest: &text }.value(0)?)
    } else if let Some(packed) = after(&["scf"]) {
        packed_givens(packed)
    } else {
        Err(needs_server(FORMAT))
    }
}

/// Each character is a digit, and the number of blanks after it.
fn packed_givens(packed: &str) -> Result<Draft> {
    let mut givens = Vec::new();
    for character in packed.chars() {
        let place = ('0'..='9').chain('A'..='Z').chain('a'..='x').position(|known| known == character);
        let place = place
            .ok_or_else(|| damaged(FORMAT, format!("`{}` cannot be in it", character.escape_debug())))?;
        givens.extend(std::iter::once(place % 10).chain(std::iter::repeat_n(0, place / 10)));
    }
    let mut draft = Draft::square(9)?;
    if givens.len() != 9 * 9 {
        return Err(damaged(FORMAT, format!("it has {} cells, not 81", givens.len())));
    }
    draft.regions(&default_boxes(9));
    draft.digits("givens", &givens)?;
    Ok(draft)
}

/// The value under a key or its abbreviation.
fn field<'a>(table: &'a Value, long: &str, short: &str) -> &'a Value {
    table.get(long).unwrap_or(&table[short])
}

fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| if value.is_null() { String::new() } else { value.to_string() }, str::to_owned)
}

fn own_format(puzzle: &Value) -> Result<Draft> {
    for (long, short) in [("lines", "l"), ("arrows", "a"), ("overlays", "o"), ("underlays", "u")] {
        if !items(field(puzzle, long, short)).is_empty() {
            let message =
                format!("this {FORMAT} puzzle has `{long}`: mere drawings, whose rules cannot be told");
            return Err(At::default().fault("unsupported-rule", message));
        }
    }
    let keys = puzzle
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| is_set(value) && !KEYS.contains(&key.as_str()));
    let rows = items(field(puzzle, "cells", "ce"));
    let mut draft = Draft::square(rows.len())?;
    if rows.iter().any(|row| items(row).len() != rows.len()) {
        return Err(unsupported(FORMAT, "a grid that is not square"));
    }
    let given = |cell| match &*text_of(field(cell, "value", "v")) {
        "" => Ok(0),
        text => text
            .parse()
            .ok()
            .filter(|&digit| digit > 0)
            .ok_or_else(|| unsupported(FORMAT, &format!("the given {text}"))),
    };
    draft.digits("givens", &rows.iter().flat_map(items).map(given).collect::<Result<Vec<_>>>()?)?;
    let mut regions = vec![None; rows.len() * rows.len()];
    for (number, region) in items(field(puzzle, "regions", "re")).iter().enumerate() {
        for Spot { row, column } in cells(&draft, region)? {
            if regions[(row - 1) * rows.len() + column - 1].replace(number).is_some() {
                return Err(unsupported(FORMAT, "regions that overlap"));
            }
        }
    }
    draft.regions(&regions);
    let cages = items(field(puzzle, "cages", "ca"));
    let (notes, cages): (Vec<_>, Vec<_>) =
        cages.iter().partition(|cage| items(field(cage, "cells", "ce")).is_empty());
    for note in notes.into_iter().map(|note| text_of(field(note, "value", "v"))) {
        note.split_once(':').map_or(Ok(()), |(key, text)| metadata(&mut draft, key, text.trim()))?;
    }
    for (key, text) in
        puzzle["metadata"].as_object().into_iter().flatten().filter(|(_, text)| is_set(text)).chain(keys)
    {
        metadata(&mut draft, key, &text_of(text))?;
    }
    cages.into_iter().try_for_each(|entry| cage(&mut draft, entry))?;
    Ok(draft)
}

/// Whether rules in words say that cages add up.
fn has_killer_wording(rules: &str) -> bool {
    let says_so = |sentence: &str| {
        sentence.contains("cage") && ["sum", "add", "total"].iter().any(|word| sentence.contains(word))
    };
    let rules = rules.to_lowercase();
    rules.contains("killer") || rules.split(['.', '\n']).any(says_so)
}

/// A cage's number is only a label. It is a total if the cage is flagged as without repeats, or if the rules
/// say so or say nothing.
fn cage(draft: &mut Draft, cage: &Value) -> Result<()> {
    let (members, label) = (cells(draft, field(cage, "cells", "ce"))?, text_of(field(cage, "value", "v")));
    let total = cage["sum"].as_i64().or(label.trim().parse().ok());
    let rules = draft.keys.get("about").and_then(Value::as_str);
    let is_killer = cage["unique"].as_bool().unwrap_or(rules.map_or(total.is_some(), has_killer_wording));
    match (cage["hidden"] == true, total) {
        _ if label.eq_ignore_ascii_case("foglight") => {}
        (true, None) if cage["unique"] == true => draft.house("region", &members),
        (true, None) => {}
        _ if is_killer && (total.is_some() || label.is_empty()) => draft.cage(&members, total),
        _ => return Err(unsupported(FORMAT, "a cage that is no killer cage")),
    }
    Ok(())
}

fn metadata(draft: &mut Draft, key: &str, text: &str) -> Result<()> {
    match key {
        "antiknight" | "antiking" | "norowcol" if text == "false" => {}
        "foglight" | "triggereffect" => {}
        "title" | "t" => draft.set("name", text),
        "rules" => {
            draft.set("about", text);
            draft
                .warnings
                .push("the rules in words are not read: only givens, regions and cages are".to_owned());
        }
        "solution" => {
            draft.note(key, text);
            draft.solution = text.chars().map(|sign| sign.to_digit(36).unwrap_or(0) as usize).collect();
        }
        "author" | "source" | "msgcorrect" => draft.note(key, text),
        "antiknight" => draft.extend_classic("anti-knight")?,
        "antiking" => draft.extend_classic("anti-king")?,
        _ => return Err(unsupported(FORMAT, key)),
    }
    Ok(())
}

/// A list of `[row, column]`, from 0.
fn cells(draft: &Draft, list: &Value) -> Result<Vec<Spot>> {
    let cell = |pair: &Value| {
        let (row, column) = items(pair)
            .iter()
            .map(|place| Some(usize::try_from(place.as_i64()?).ok()? + 1))
            .collect_tuple()?;
        Some(Spot { row: row?, column: column? }).filter(|&spot| draft.has(spot))
    };
    items(list)
        .iter()
        .map(cell)
        .collect::<Option<_>>()
        .ok_or_else(|| damaged(FORMAT, "a cell is outside the grid"))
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
