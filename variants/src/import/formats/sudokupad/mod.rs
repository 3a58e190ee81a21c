//! SudokuPad links: an f-puzzles payload, SudokuPad's own JSON, or packed givens.

mod frame;
mod json;
pub(crate) mod own;

use coverset_engine::Board;
use coverset_engine::model::Spot;
use itertools::Itertools;
pub(super) use json::parse;
use serde_json::{Value, json};

use super::draft::Drawing;
use super::draft::{default_boxes, names};
use super::drawings::shapes::{self, Blot, Paint, Point, Stroke};
use super::{
    Draft, Link, damaged, fpuzzles, is_set, items, lz, metadata, text_of, unescaped, unsupported, wording,
};
use crate::fault::{At, Result, excerpt};

const FORMAT: &str = "SudokuPad";

/// The keys that hold the grid, or only concern the player. Any other is taken as metadata.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "id", "cells", "regions", "cages", "cellSize", "metadata", "metaData", "settings", "foglight", "triggereffect", "videos",
    "duration", "d", "lines", "arrows", "underlays", "overlays",
];

/// The side of a cell in SVG paths.
const CELL_PIXELS: f64 = 64.0;

/// An id this short names a puzzle on the server, whatever it starts with.
const LONGEST_SHORT_ID: usize = 16;

pub(super) fn read(link: &Link) -> Result<Draft> {
    read_id(&link.parameter("puzzleid").unwrap_or_else(|| unescaped(link.path.trim_start_matches("sudoku/"))))
}

/// Whether a line is an id that holds its puzzle. Compressed JSON always starts in the same way.
pub(super) fn is_id(line: &str) -> bool {
    let is_packed = |rest: &str| packed_givens(rest.split('*').next().unwrap_or(rest), FORMAT).is_ok();
    ["scl", "ctc", "fpuz", "fpuzzles"]
        .iter()
        .any(|prefix| line.strip_prefix(prefix).is_some_and(|rest| rest.starts_with("N4Ig")))
        || line.strip_prefix("scf").is_some_and(is_packed)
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
        with_suffixes(packed)
    } else {
        let message = format!(
            "this is a short {FORMAT} link, whose puzzle is kept on the server: open https://sudokupad.app/api/puzzle/{} \
             and paste the text that it shows",
            excerpt(id)
        );
        Err(At::default().fault("needs-server", message))
    }
}

/// Packed givens, which may end in `*x` for diagonals, `*w` for windows, `*tTitle` and `*aAuthor`.
fn with_suffixes(packed: &str) -> Result<Draft> {
    let mut parts = packed.split('*');
    let mut draft = packed_givens(parts.next().unwrap_or(packed), FORMAT)?;
    for suffix in parts {
        match suffix.split_at_checked(1) {
            Some(("x", "")) => draft.diagonals(true, true),
            Some(("w", "")) => draft.extend("windoku"),
            Some(("t", title)) => draft.set("name", title),
            Some(("a", author)) => draft.note("author", author),
            _ => return Err(unsupported(FORMAT, &format!("*{suffix}"))),
        }
    }
    Ok(draft)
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

/// The entries of its metadata, wherever they stand. Later ones count.
fn notes(puzzle: &Value) -> Vec<(String, String)> {
    let cages = items(&puzzle["cages"]).iter().filter(|cage| items(&cage["cells"]).is_empty());
    let in_cages = cages.filter_map(|cage| {
        text_of(&cage["value"]).split_once(':').map(|(key, text)| (key.to_owned(), text.trim().to_owned()))
    });
    let tables =
        [&puzzle["metaData"], &puzzle["metadata"]].into_iter().filter_map(Value::as_object).flatten();
    let keys = puzzle.as_object().into_iter().flatten().filter(|(key, _)| !KEYS.contains(&key.as_str()));
    let in_tables = tables.chain(keys).filter(|(_, text)| is_set(text)).map(|(key, text)| {
        (
            key.clone(),
            text.as_array().map_or_else(|| text_of(text), |lines| lines.iter().map(text_of).join("\n")),
        )
    });
    in_cages.chain(in_tables).collect()
}

/// The lowest digit and the highest. They run from 1 to the grid's `side`, unless the `digits` in its cells or its
/// solution show otherwise. Then the rules may state them.
fn digit_range(side: usize, digits: &[usize], rules: &str) -> [usize; 2] {
    let stated = wording::sentences(rules).iter().find_map(|sentence| {
        let found = ["{low} to/through {high}, row*", "digit*/number* {low} {high}, row*"]
            .iter()
            .find_map(|phrase| sentence.matching(phrase))?;
        Some([found[0].1 as usize, found[1].1 as usize])
            .filter(|&[low, high]| low <= 1 && high + 1 - low.min(high) >= side)
    });
    let has_all = |[low, high]: &[usize; 2]| digits.iter().all(|digit| (low..=high).contains(&digit));
    let usual = [1, side];
    let first = stated.filter(|_| digits.len() < side * side / 2);
    first
        .into_iter()
        .chain([usual])
        .chain(stated)
        .chain([[0, side.saturating_sub(1)]])
        .find(has_all)
        .unwrap_or(usual)
}

/// The grid with its givens and regions.
fn grid(puzzle: &Value, solution: &str, rules: &str) -> Result<Draft> {
    let rows = items(&puzzle["cells"]);
    let shape = [rows.len(), rows.first().map_or(0, |row| items(row).len())];
    if shape[1] == 0 || rows.iter().any(|row| items(row).len() != shape[1]) {
        return Err(damaged(FORMAT, "its cells are no rectangle"));
    }
    let given = |cell: &Value| match text_of(&cell["value"]).trim() {
        "" => Ok(None),
        text => {
            text.parse::<usize>().map(Some).map_err(|_| unsupported(FORMAT, &format!("the given {text}")))
        }
    };
    let givens: Vec<_> = rows.iter().flat_map(items).map(given).try_collect()?;
    let solved = solution
        .chars()
        .filter(|_| solution.len() == givens.len())
        .filter_map(|sign| Some(sign.to_digit(10)? as usize));
    let [low, high] = digit_range(
        shape[0].max(shape[1]),
        &givens.iter().flatten().copied().chain(solved).collect_vec(),
        rules,
    );
    let mut draft = Draft { shape, has_customs: true, ..Draft::square(high + 1 - low)? };
    if shape != [draft.size; 2] {
        draft.set("shape", json!(shape));
    }
    if low == 0 {
        draft.set("values", (low..=high).collect_vec());
        let symbol = |given: &Option<usize>| {
            given.map_or('.', |value| Board::default_symbol(value.min(99) as i32).unwrap_or('?'))
        };
        draft.set("givens", givens.iter().map(symbol).collect::<String>());
    } else if let Some(place) = givens.iter().position(|&given| given == Some(0)) {
        return Err(unsupported(
            FORMAT,
            &format!("the given 0 in {}, beside {high} other digits", draft.spot(place)),
        ));
    } else {
        draft.digits("givens", &givens.iter().map(|given| given.unwrap_or(0)).collect_vec())?;
    }
    for (index, cell) in rows.iter().flat_map(items).enumerate() {
        draft.centre_marks(draft.spot(index), &cell["centremarks"]);
        draft.other_marks("corner marks", draft.spot(index), &cell["pencilMarks"]);
    }
    let (mut regions, mut further) = (vec![None; givens.len()], Vec::new());
    for (number, region) in items(&puzzle["regions"]).iter().enumerate() {
        let members = cells(&draft, region)?.into_iter().unique().collect_vec();
        let places = members.iter().map(|spot| (spot.row - 1) * shape[1] + spot.column - 1);
        match members.len() == givens.len() {
            true => {}
            false if places.clone().any(|place| regions[place].is_some()) => further.push(members),
            false => places.for_each(|place| regions[place] = Some(number)),
        }
    }
    draft.regions(&regions);
    further
        .iter()
        .filter(|cells| cells.len() <= high + 1 - low)
        .for_each(|cells| draft.house("region", cells));
    Ok(draft)
}

fn native(puzzle: &Value) -> Result<Draft> {
    let mut notes = notes(puzzle);
    let note =
        |key: &str| notes.iter().rfind(|note| note.0 == key).map(|note| note.1.clone()).unwrap_or_default();
    let (rules, cropped) = (note("rules"), frame::cropped(puzzle, &note("solution")));
    let (puzzle, solution) =
        cropped.as_ref().map_or((puzzle, note("solution")), |(puzzle, solution)| (puzzle, solution.clone()));
    let mut draft = grid(puzzle, &solution, &rules)?;
    // Spare cells make the player's own check of rows and columns useless, so that is switched off.
    notes.retain(|note| note.0 != "norowcol" || cropped.is_none());
    for (key, text) in &notes {
        metadata::read(&mut draft, key, if key == "solution" { &solution } else { text })?;
    }
    let cages = items(&puzzle["cages"]).iter().filter(|cage| !items(&cage["cells"]).is_empty()).collect_vec();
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
            points: line["d"]
                .as_str()
                .and_then(rounded_line)
                .unwrap_or_else(|| items(&line["wayPoints"]).iter().map(point).collect()),
            paint: Paint::of(&json::colour(&line["color"])).unwrap_or(Paint::GREY),
            is_arrow,
        })
    });
    let blots = items(&puzzle["underlays"]).iter().chain(items(&puzzle["overlays"])).map(|blot| Blot {
        centre: point(&blot["center"]),
        size: [number(&blot["height"]), number(&blot["width"])],
        is_round: blot["rounded"] == true,
        angle: number(&blot["angle"]),
        fill: Paint::of(&json::colour(&blot["backgroundColor"])),
        text: text_of(&blot["text"]),
    });
    shapes::recognise(draft, &strokes.collect_vec(), &blots.collect_vec())
}

/// The points of an SVG path that is one line with rounded bends, as Sudoku Maker draws them. Each bend has the centre of
/// its cell among them.
fn rounded_line(path: &str) -> Option<Vec<Point>> {
    let words = path.strip_prefix('M')?.split(['L', 'Q', ' ', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<f64> = words
        .map(|word| word.parse::<f64>().ok().map(|pixels| pixels / CELL_PIXELS))
        .collect::<Option<_>>()?;
    Some(numbers.into_iter().tuples().map(|(right, down)| [down, right]).collect())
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
        let places = members.iter().map(|spot| (spot.row - 1) * draft.shape[1] + spot.column - 1);
        cage["unique"] != true && draft.solution.as_ref().is_some_and(|solution| solution.repeats_in(places))
    };
    let rules = draft.keys.get("about").and_then(Value::as_str).unwrap_or_default().to_lowercase();
    rules.split(['.', '\n']).any(says_so) || cages.iter().any(has_repeat)
}

/// A cage's number is only a label. It is a total if the cage is flagged `unique`, or if the rules say so or
/// say nothing.
fn cage(draft: &mut Draft, cage: &Value, may_repeat: bool) -> Result<()> {
    let (Ok(members), label) = (cells(draft, &cage["cells"]), text_of(&cage["value"])) else {
        draft.drawings.push(Drawing { name: "cage beside the grid".to_owned(), ..Drawing::default() });
        return Ok(());
    };
    let members = members.into_iter().unique().collect_vec();
    let total = cage["sum"].as_i64().or(label.trim().parse().ok());
    let rules = draft.keys.get("about").and_then(Value::as_str);
    let flag = cage["unique"].as_bool();
    let is_killer = flag == Some(true) || rules.map_or(total.is_some() && flag.is_none(), has_killer_wording);
    let is_distinct = flag.unwrap_or(!may_repeat);
    match (cage["hidden"] == true, total) {
        _ if label.eq_ignore_ascii_case("foglight") => draft.light(&members, 0),
        (true, None) if cage["unique"] == true && members.len() <= draft.size => {
            draft.house("region", &members)
        }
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
