//! Penpa+ links. Like SudokuPad's they hold only drawings and words, so they are turned into a payload of that.

use std::collections::{BTreeMap, BTreeSet};

use data_encoding::BASE64_NOPAD;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Draft, Link, damaged, is_set, items, sudokupad, text_of, unsupported};
use crate::fault::{At, Result};
use crate::limits::MAX_DECOMPRESSED;

const FORMAT: &str = "Penpa+";
/// A grid with its margins has no more rows or columns.
const LONGEST_SIDE: usize = 64;

#[rustfmt::skip]
const SHORT_KEYS: [(&str, &str); 29] = [
    ("z9", "qa"), ("zQ", "pu_q"), ("zA", "pu_a"), ("zG", "grid"), ("zM", "edit_mode"), ("zS", "surface"), ("zL", "line"),
    ("zE", "lineE"), ("zW", "wall"), ("zC", "cage"), ("zN", "number"), ("zY", "symbol"), ("zP", "special"), ("zB", "board"),
    ("zR", "command_redo"), ("zU", "command_undo"), ("z8", "command_replay"), ("z1", "numberS"), ("zF", "freeline"),
    ("z2", "freelineE"), ("zT", "thermo"), ("z3", "arrows"), ("zD", "direction"), ("z0", "squareframe"), ("z5", "polygon"),
    ("z4", "deletelineE"), ("z6", "killercages"), ("z7", "nobulbthermo"), ("z_", "__a"),
];
/// What may be drawn besides, and is not read.
const OTHER_DRAWINGS: [&str; 5] = ["wall", "freelineE", "direction", "squareframe", "polygon"];
const GREY: &str = "#cfcfcf";

fn unpack(packed: &str) -> Result<String> {
    let cut_short = || damaged(FORMAT, "the link is cut short or altered");
    let bytes = BASE64_NOPAD
        .decode(packed.replace(' ', "+").trim_end_matches('=').as_bytes())
        .map_err(|_| cut_short())?;
    let text = miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, MAX_DECOMPRESSED)
        .map_err(|_| cut_short())?;
    String::from_utf8(text).map_err(|_| cut_short())
}

/// Penpa+ numbers the centres, corners, sides and inner spots of a grid with two more cells all round.
#[derive(Clone, Copy)]
struct Places {
    width: usize,
    count: usize,
}

impl Places {
    /// The cell that a place belongs to, by the number of its centre, and which of its places that is.
    fn split(&self, place: usize) -> (usize, usize) {
        match place.checked_sub(4 * self.count) {
            None => (place % self.count, place / self.count),
            Some(inner) => (inner % (4 * self.count) / 4, 4),
        }
    }

    /// The row and column of a cell, from 0.
    fn cell(&self, centre: usize) -> [i64; 2] {
        [centre / self.width, centre % self.width].map(|place| place as i64 - 2)
    }

    fn point(&self, place: usize) -> [f64; 2] {
        let (centre, part) = self.split(place);
        let ([row, column], [down, right]) =
            (self.cell(centre), [[0.5, 0.5], [1.0, 1.0], [1.0, 0.5], [0.5, 1.0], [0.25, 0.25]][part]);
        [row as f64 + down, column as f64 + right]
    }
}

/// The entries of a table, each with the places of its key.
fn entries(table: &Value) -> impl Iterator<Item = (Vec<usize>, &Value)> {
    let places = |key: &String| key.split(',').filter_map(|place| place.parse().ok()).collect_vec();
    table
        .as_object()
        .into_iter()
        .flatten()
        .map(move |(key, value)| (places(key), value))
        .filter(|(places, _)| !places.is_empty())
}

fn numbers(list: &Value) -> Vec<usize> {
    items(list).iter().filter_map(|place| Some(place.as_u64()? as usize)).collect()
}

/// The groups of `cells` that steps between neighbours join, where `joins` allows them.
fn patches(
    mut cells: BTreeSet<usize>,
    width: usize,
    joins: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    while let Some(first) = cells.pop_first() {
        let mut patch = vec![first];
        for next in 0.. {
            let Some(&cell) = patch.get(next) else { break };
            let beside = [cell + 1, cell + width, cell.wrapping_sub(1), cell.wrapping_sub(width)];
            patch.extend(
                beside
                    .into_iter()
                    .filter(|&other| joins(cell.min(other), cell.max(other)) && cells.remove(&other)),
            );
        }
        found.push(patch);
    }
    found
}

pub(super) fn read(link: &Link) -> Result<Draft> {
    let packed = unpack(&link.parameter("p").unwrap_or_default())?;
    let text =
        SHORT_KEYS.iter().fold(packed, |text, (short, key)| text.replace(short, &format!("\"{key}\"")));
    let text = text.replace("zO", "null").replace("zZ", "z");
    let lines = text.lines().collect_vec();
    let json =
        |line: usize| lines.get(line).and_then(|line| serde_json::from_str(line).ok()).unwrap_or(Value::Null);
    let header = lines.first().unwrap_or(&"").split(',').collect_vec();
    let field = |place: usize| {
        header
            .get(place)
            .unwrap_or(&"")
            .replace("%2C", ",")
            .replace("%2D", "\n")
            .replace("%2E", "&")
            .replace("%2F", "=")
    };
    if !["sudoku", "square"].contains(&header[0]) {
        return Err(unsupported(FORMAT, &format!("a grid of the type {}", header[0])));
    }
    let ([Ok(columns), Ok(rows)], puzzle @ Value::Object(_)) =
        ([1, 2].map(|place| field(place).parse::<usize>()), json(3))
    else {
        return Err(damaged(FORMAT, "it has no grid"));
    };
    At::default().limit(rows.max(columns), LONGEST_SIDE, "rows or columns")?;
    let places = Places { width: columns + 4, count: (columns + 4) * (rows + 4) };
    let steps = items(&json(5)).iter().filter_map(Value::as_i64).collect_vec();
    let centres = steps.into_iter().scan(0_i64, |place, step| {
        *place = place.saturating_add(step);
        Some(*place as usize)
    });
    let board: BTreeSet<usize> = centres.filter(|&centre| centre < places.count).collect();
    let mut writer = Writer { places, puzzle: &puzzle, board, payload: json!({}) };
    let givens = writer.grid()?;
    writer.cages();
    writer.lines();
    writer.symbols();
    for (_, ends) in
        [(11, [[0, 0], [1, 1]]), (14, [[0, 1], [1, 0]])].into_iter().filter(|&(place, _)| field(place) == "1")
    {
        let side = writer.board.len().isqrt();
        writer.push("lines", json!({"wayPoints": ends.map(|end| end.map(|far| far * side))}));
    }
    let answer =
        link.parameter("a").filter(|_| field(20) != "true").map(|packed| unpack(&packed)).transpose()?;
    let answer: Value = answer.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
    let checked = items(&answer[4])
        .iter()
        .filter_map(|entry| entry.as_str()?.split_once(','))
        .filter_map(|(place, digit)| Some((place.parse().ok()?, digit.to_owned())));
    let entered = json(4);
    let typed = entries(&entered["number"])
        .filter(|(_, entry)| entry[2] == "1")
        .map(|(place, entry)| (place[0], text_of(&entry[0])));
    let digits: BTreeMap<usize, String> = typed.chain(checked).chain(givens).collect();
    let solution =
        writer.board.iter().map(|centre| digits.get(centre).map(String::as_str)).collect::<Option<Vec<_>>>();
    let after = |place: usize, label: &str| {
        Some(field(place).trim_start_matches(label).trim().to_owned()).filter(|text| !text.is_empty())
    };
    writer.payload["metadata"] = json!({"title": after(15, "Title:"), "author": after(16, "Author:"), "rules": after(18, ""), "solution": solution.map(|digits| digits.join(","))});
    let mut draft = sudokupad::read_json(&writer.payload)?;
    let is_drawn = |key: &&&str| is_set(&puzzle[key]) && puzzle[key] != json!({});
    draft.unread.extend(OTHER_DRAWINGS.iter().filter(is_drawn).map(|key| format!("`{key}`")));
    let is_turned = !["", "0"].contains(&&*field(4)) || [5, 6].iter().any(|&place| field(place) == "-1");
    draft.warnings.extend(
        is_turned.then(|| "the link turns or mirrors its grid, which is read as it was drawn".to_owned()),
    );
    Ok(draft)
}

struct Writer<'a> {
    places: Places,
    puzzle: &'a Value,
    /// The centres of the cells that are played.
    board: BTreeSet<usize>,
    payload: Value,
}

impl Writer<'_> {
    fn push(&mut self, key: &str, entry: Value) {
        match self.payload[key].as_array_mut() {
            Some(entries) => entries.push(entry),
            None => self.payload[key] = json!([entry]),
        }
    }

    /// The row and column of the first cell that is played.
    fn origin(&self) -> [i64; 2] {
        self.board.first().map_or([0; 2], |&first| self.places.cell(first))
    }

    fn cells(&self, centres: &[usize]) -> Value {
        centres
            .iter()
            .map(|&centre| json!([0, 1].map(|axis| self.places.cell(centre)[axis] - self.origin()[axis])))
            .collect()
    }

    fn point(&self, place: usize) -> [f64; 2] {
        [0, 1].map(|axis| self.places.point(place)[axis] - self.origin()[axis] as f64)
    }

    fn blot(&mut self, place: usize, side: f64, is_round: bool, fill: &str) {
        self.push("overlays", json!({"center": self.point(place), "width": side, "height": side, "rounded": is_round, "backgroundColor": fill}));
    }

    /// Writes the cells, the regions and the texts, and gives the givens.
    fn grid(&mut self) -> Result<BTreeMap<usize, String>> {
        let (Places { width, count }, puzzle) = (self.places, self.puzzle);
        let rows = self
            .board
            .iter()
            .copied()
            .into_group_map_by(|centre| centre / width)
            .into_values()
            .sorted_unstable()
            .collect_vec();
        let is_row = |(number, row): (usize, &Vec<usize>)| {
            row.iter().copied().eq((0..rows[0].len()).map(|column| rows[0][0] + number * width + column))
        };
        if rows.is_empty() || !rows.iter().enumerate().all(is_row) {
            return Err(unsupported(FORMAT, "a grid that is no rectangle"));
        }
        let mut givens = BTreeMap::new();
        for (place, entry) in entries(&puzzle["number"]) {
            let text = text_of(&entry[0]).trim().to_owned();
            match text.parse::<u8>() {
                Ok(_) if entry[2] == "1" && self.board.contains(&place[0]) => {
                    _ = givens.insert(place[0], text)
                }
                _ if text.is_empty() => {}
                _ => self.push("overlays", json!({"center": self.point(place[0]), "text": text})),
            }
        }
        self.payload["cells"] = rows
            .iter()
            .map(|row| row.iter().map(|centre| json!({"value": givens.get(centre)})).collect::<Value>())
            .collect();
        // The edge between two cells runs between the lower right corner of the first and one more of its corners.
        let is_thick = |a: usize, b: usize| {
            let other = count + a - if b == a + 1 { width } else { 1 };
            puzzle["lineE"][format!("{other},{}", count + a)]
                .as_u64()
                .is_some_and(|style| [2, 21].contains(&style))
        };
        let regions = patches(self.board.clone(), width, |a, b| a < count && !is_thick(a, b));
        self.payload["regions"] = regions.iter().map(|region| self.cells(region)).collect();
        Ok(givens)
    }

    /// A cage is listed, or only outlined.
    fn cages(&mut self) {
        let (puzzle, owner) = (self.puzzle, |place: usize| self.places.split(place).0);
        let strokes = entries(&puzzle["cage"])
            .filter_map(|(ends, _)| Some([owner(ends[0]), owner(*ends.get(1)?)]))
            .collect::<BTreeSet<_>>();
        let listed =
            items(&puzzle["killercages"]).iter().map(numbers).filter(|cage| !cage.is_empty()).collect_vec();
        let outlined = strokes
            .iter()
            .flatten()
            .copied()
            .filter(|cell| listed.iter().all(|cage| !cage.contains(cell)))
            .collect();
        let outlined = patches(outlined, self.places.width, |a, b| {
            strokes.contains(&[a, b]) || strokes.contains(&[b, a])
        });
        let mut labels = entries(&puzzle["numberS"])
            .map(|(place, entry)| (place[0], owner(place[0]), text_of(&entry[0]).trim().to_owned()))
            .filter(|label| !label.2.is_empty())
            .collect_vec();
        for cage in listed.into_iter().chain(outlined) {
            let total =
                labels.iter().position(|label| cage.contains(&label.1)).map(|place| labels.remove(place).2);
            self.push("cages", json!({"cells": self.cells(&cage), "value": total}));
        }
        labels.into_iter().for_each(|(place, _, text)| {
            self.push("overlays", json!({"center": self.point(place), "text": text}))
        });
    }

    fn lines(&mut self) {
        let puzzle = self.puzzle;
        for (key, bulb) in [("thermo", Some(GREY)), ("arrows", Some("#ffffff")), ("nobulbthermo", None)] {
            for line in items(&puzzle[key]).iter().map(numbers).filter(|line| line.len() > 1) {
                let points = line.iter().map(|&place| self.point(place)).collect_vec();
                self.push(
                    if key == "arrows" { key } else { "lines" },
                    json!({"wayPoints": points, "color": if bulb.is_some() { GREY } else { "#bbbbbb" }}),
                );
                bulb.into_iter().for_each(|fill| self.blot(line[0], 0.8, true, fill));
            }
        }
        for (ends, style) in entries(&puzzle["line"]).chain(entries(&puzzle["freeline"])) {
            let colours = [(2, "black"), (3, "green"), (8, "red"), (9, "blue")];
            let colour = colours.iter().find(|colour| *style == colour.0).map_or("grey", |colour| colour.1);
            self.push(
                "lines",
                json!({"wayPoints": ends.iter().map(|&end| self.point(end)).collect_vec(), "color": colour}),
            );
        }
    }

    fn symbols(&mut self) {
        let puzzle = self.puzzle;
        for (place, symbol) in entries(&puzzle["symbol"]) {
            let fill = [(1, "white"), (2, "black"), (8, "white")]
                .iter()
                .find(|fill| symbol[0] == fill.0)
                .map_or("grey", |fill| fill.1);
            match &*text_of(&symbol[1]) {
                "circle_SS" => self.blot(place[0], 0.3, true, fill),
                name @ ("circle_L" | "circle_M" | "square_L" | "square_M") => {
                    self.blot(place[0], 0.7, name.starts_with("circle"), fill)
                }
                name => self.push("overlays", json!({"center": self.point(place[0]), "text": name})),
            }
        }
        for (place, shade) in entries(&puzzle["surface"]) {
            // Cells of one number look alike, whatever its colour is.
            let level = 0xc0 + shade.as_u64().unwrap_or_default() % 32;
            self.blot(place[0], 1.0, false, &format!("#{level:x}{level:x}{level:x}"));
        }
    }
}
