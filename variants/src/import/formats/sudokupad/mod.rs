//! SudokuPad links: an f-puzzles payload, SudokuPad's own JSON, or packed givens.

mod json;
pub(crate) mod own;

use coverset_engine::model::Spot;
use itertools::Itertools;
pub(super) use json::parse;
use serde_json::{Value, json};

use super::draft::Drawing;
use super::draft::{default_boxes, names};
use super::drawings::shapes::{self, Blot, Point, Stroke};
use super::{
    Draft, Link, damaged, fpuzzles, is_set, items, lz, metadata, needs_server, text_of, unescaped,
    unsupported,
};
use crate::colour::colour_word;
use crate::fault::Result;

const FORMAT: &str = "SudokuPad";

/// The keys that hold the grid, or only concern the player. Any other is taken as metadata.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "id", "cells", "regions", "cages", "cellSize", "metadata", "metaData", "settings", "foglight", "triggereffect", "videos",
    "duration", "lines", "arrows", "underlays", "overlays",
];

/// An id this short names a puzzle on the server, whatever it starts with.
const LONGEST_SHORT_ID: usize = 16;

pub(super) fn read(link: &Link) -> Result<Draft> {
    read_id(&link.parameter("puzzleid").unwrap_or_else(|| unescaped(link.path.trim_start_matches("sudoku/"))))
}

/// Whether a line is an id that holds its puzzle. Compressed JSON always starts in the same way.
pub(super) fn is_id(line: &str) -> bool {
    ["scl", "fpuz", "fpuzzles"]
        .iter()
        .any(|prefix| line.strip_prefix(prefix).is_some_and(|rest| rest.starts_with("N4Ig")))
}

pub(super) fn read_json(puzzle: &Value) -> Result<Draft> {
    own::read(puzzle).unwrap_or_else(|| native(puzzle))
}

pub(super) fn read_id(id: &str) -> Result<Draft> {
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| id.strip_prefix(prefix)).filter(|_| id.len() > LONGEST_SHORT_ID)
    };
    if let Some(payload) = after(&["fpuzzles", "fpuz"]) {
        fpuzzles::read(payload)
    } else if let Some(payload) = after(&["scl", "ctc"]) {
        read_json(&parse(&lz::decompress(payload, FORMAT)?)?)
    } else if let Some(packed) = after(&["scf"]) {
        packed_givens(packed, FORMAT)
    } else {
        Err(needs_server(FORMAT))
    }
}

/// Each character is a digit, and the number of blanks after it.
pub(super) fn packed_givens(packed: &str, format: &str) -> Result<Draft> {
    let mut givens = Vec::new();
    for character in packed.chars() {
        let place = ('0'..='9').chain('A'..='Z').chain('a'..='x').position(|known| known == character);
        let place = place
            .ok_or_else(|| damaged(format, format!("`{}` cannot be in it", character.escape_debug())))?;
        givens.extend(std::iter::once(place % 10).chain(std::iter::repeat_n(0, place / 10)));
    }
    let mut draft = Draft::square(9)?;
    if givens.len() != 9 * 9 {
        return Err(damaged(format, format!("it has {} cells, not 81", givens.len())));
    }
    draft.regions(&default_boxes(9));
    draft.digits("givens", &givens)?;
    Ok(draft)
}

fn native(puzzle: &Value) -> Result<Draft> {
    let keys = puzzle
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| is_set(value) && !KEYS.contains(&key.as_str()));
    let rows = items(&puzzle["cells"]);
    let mut draft = Draft::square(rows.len())?;
    if rows.iter().any(|row| items(row).len() != rows.len()) {
        return Err(unsupported(FORMAT, "a grid that is not square"));
    }
    let given = |cell: &Value| match &*text_of(&cell["value"]) {
        "" => Ok(0),
        text => text
            .parse()
            .ok()
            .filter(|&digit| digit > 0)
            .ok_or_else(|| unsupported(FORMAT, &format!("the given {text}"))),
    };
    draft.digits("givens", &rows.iter().flat_map(items).map(given).collect::<Result<Vec<_>>>()?)?;
    for (index, cell) in rows.iter().flat_map(items).enumerate() {
        draft.centre_marks(draft.spot(index), &cell["centremarks"]);
        draft.other_marks("corner marks", draft.spot(index), &cell["pencilMarks"]);
    }
    let mut regions = vec![None; rows.len() * rows.len()];
    for (number, region) in items(&puzzle["regions"]).iter().enumerate() {
        for Spot { row, column } in cells(&draft, region)? {
            if regions[(row - 1) * rows.len() + column - 1].replace(number).is_some() {
                return Err(unsupported(FORMAT, "regions that overlap"));
            }
        }
    }
    draft.regions(&regions);
    let cages = items(&puzzle["cages"]);
    let (notes, cages): (Vec<_>, Vec<_>) = cages.iter().partition(|cage| items(&cage["cells"]).is_empty());
    for note in notes.into_iter().map(|note| text_of(&note["value"])) {
        note.split_once(':').map_or(Ok(()), |(key, text)| metadata::read(&mut draft, key, text.trim()))?;
    }
    let tables = [&puzzle["metaData"], &puzzle["metadata"]].into_iter().filter_map(Value::as_object);
    for (key, text) in tables.flatten().filter(|(_, text)| is_set(text)).chain(keys) {
        let lines = text.as_array().map(|lines| lines.iter().map(text_of).join("\n"));
        metadata::read(&mut draft, key, &lines.unwrap_or_else(|| text_of(text)))?;
    }
    let may_repeat = cages_may_repeat(&draft, &cages);
    cages.into_iter().try_for_each(|entry| cage(&mut draft, entry, may_repeat))?;
    if is_set(&puzzle["foglight"]) {
        draft.light(&cells(&draft, &puzzle["foglight"])?, 0);
    }
    draft.reveals(puzzle);
    let drawn = drawings(&draft, puzzle);
    draft.drawings.extend(drawn);
    Ok(draft)
}

fn drawings(draft: &Draft, puzzle: &Value) -> Vec<Drawing> {
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let point = |pair: &Value| -> Point { [number(&pair[0]), number(&pair[1])] };
    let strokes = [("lines", false), ("arrows", true)].into_iter().flat_map(|(key, is_arrow)| {
        items(&puzzle[key]).iter().map(move |line| Stroke {
            points: items(&line["wayPoints"]).iter().map(point).collect(),
            colour: colour_word(&json::colour(&line["color"])).unwrap_or("grey"),
            is_arrow,
        })
    });
    let blots = items(&puzzle["underlays"]).iter().chain(items(&puzzle["overlays"])).map(|blot| Blot {
        centre: point(&blot["center"]),
        size: [number(&blot["height"]), number(&blot["width"])],
        is_round: blot["rounded"] == true,
        fill: colour_word(&json::colour(&blot["backgroundColor"])),
        text: text_of(&blot["text"]),
    });
    shapes::recognise(draft, &strokes.collect_vec(), &blots.collect_vec())
}

/// Whether rules in words say that cages add up.
fn has_killer_wording(rules: &str) -> bool {
    let says_so = |sentence: &str| {
        sentence.contains("cage") && ["sum", "add", "total"].iter().any(|word| sentence.contains(word))
    };
    let rules = rules.to_lowercase();
    rules.contains("killer") || rules.split(['.', '\n']).any(says_so)
}

/// Whether the cages that are not flagged `unique` allow repeats: the rules say so, or the solution shows it.
fn cages_may_repeat(draft: &Draft, cages: &[&Value]) -> bool {
    let says_so = |sentence: &str| {
        sentence.contains("cage")
            && ["may repeat", "can repeat", "repeats are allowed", "repeats allowed"]
                .iter()
                .any(|words| sentence.contains(words))
    };
    let has_repeat = |cage: &&Value| {
        let members = cells(draft, &cage["cells"]).unwrap_or_default();
        let places = members.iter().map(|spot| (spot.row - 1) * draft.size + spot.column - 1);
        cage["unique"] != true && draft.solution.as_ref().is_some_and(|solution| solution.repeats_in(places))
    };
    let rules = draft.keys.get("about").and_then(Value::as_str).unwrap_or_default().to_lowercase();
    rules.split(['.', '\n']).any(says_so) || cages.iter().any(has_repeat)
}

/// A cage's number is only a label. It is a total if the cage is flagged `unique`, or if the rules say so or
/// say nothing.
fn cage(draft: &mut Draft, cage: &Value, may_repeat: bool) -> Result<()> {
    let (members, label) = (cells(draft, &cage["cells"])?, text_of(&cage["value"]));
    let total = cage["sum"].as_i64().or(label.trim().parse().ok());
    let rules = draft.keys.get("about").and_then(Value::as_str);
    let flag = cage["unique"].as_bool();
    let is_killer = flag == Some(true) || rules.map_or(total.is_some() && flag.is_none(), has_killer_wording);
    let is_distinct = flag.unwrap_or(!may_repeat);
    match (cage["hidden"] == true, total) {
        _ if label.eq_ignore_ascii_case("foglight") => draft.light(&members, 0),
        (true, None) if cage["unique"] == true => draft.house("region", &members),
        (true, None) => {}
        _ if is_killer && is_distinct && (total.is_some() || label.is_empty()) => draft.cage(&members, total),
        (_, Some(total)) if is_killer => {
            draft.push("cages", json!({"cells": names(&members), "sum": total, "distinct": false}));
        }
        _ => {
            let (name, numbers) = ("cage".to_owned(), Vec::from_iter(total));
            draft.drawings.push(Drawing { name, cells: members, numbers, ..Drawing::default() });
        }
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
