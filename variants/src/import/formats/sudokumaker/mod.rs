//! Sudoku Maker links: compressed JSON with a numbered type for each constraint. This file reads the grid.

mod clues;
mod edges;
mod lines;

use coverset_engine::model::{MAX_DIGITS, Spot};
use itertools::Itertools;
use serde_json::{Value, json};

use super::draft::Drawing;
use super::{Draft, Link, damaged, items, lz, needs_server, unsupported};
use crate::document::BLANK;
use crate::fault::{At, Result};

const FORMAT: &str = "Sudoku Maker";

const REGIONS: u64 = 1;
const ROWS_AND_COLUMNS: u64 = 2003;

struct Maker<'a> {
    draft: Draft,
    /// The constraints that hold.
    active: Vec<&'a Value>,
    digits: Vec<i64>,
    /// Per cell, its region.
    regions: Vec<Option<usize>>,
}

pub(super) fn read(link: &Link) -> Result<Draft> {
    let payload = link.parameter("puzzle").ok_or_else(|| needs_server(FORMAT))?;
    let text = lz::decompress(&payload.replace('-', "/").replace('$', "="), FORMAT)?;
    read_json(&serde_json::from_str(&text).map_err(|error| damaged(FORMAT, error))?)
}

pub(super) fn read_json(file: &Value) -> Result<Draft> {
    let version = file["formatVersion"].as_str().unwrap_or("1");
    if version.split('.').next() != Some("1") {
        return Err(unsupported(FORMAT, &format!("the format version {version}")));
    }
    let puzzle = file.get("puzzle").or(file.get("sudoku")).filter(|puzzle| puzzle.is_object());
    let puzzle = puzzle.ok_or_else(|| damaged(FORMAT, "it has no `puzzle`"))?;
    let enabled = items(&puzzle["constraints"]).iter().filter(|entry| entry["disabled"] != true);
    let (ignored, active): (Vec<_>, _) = enabled.partition(|entry| entry["solverIgnored"] == true);
    let mut maker = Maker::new(puzzle, active)?;
    maker.add_cells(items(&puzzle["cells"]))?;
    maker.active.clone().into_iter().try_for_each(|entry| maker.add(entry))?;
    let mut draft = maker.draft;
    for entry in ignored {
        let name = entry["name"].as_str().map_or_else(|| format!("type {}", entry["type"]), str::to_owned);
        draft.drawings.push(Drawing { name: format!("ignored constraint {name}"), ..Drawing::default() });
    }
    let text = |key: &str| puzzle[key].as_str().filter(|text| !text.trim().is_empty());
    text("name").inspect(|&name| draft.set("name", name));
    text("author").inspect(|author| draft.note("author", author));
    text("comment").inspect(|rules| draft.rules_in_words(rules));
    Ok(draft)
}

impl<'a> Maker<'a> {
    fn new(puzzle: &Value, active: Vec<&'a Value>) -> Result<Self> {
        let number = |key: &str, usual: i64| puzzle[key].as_i64().unwrap_or(usual).clamp(-1000, 1000);
        let is_custom = match puzzle["type"].as_str().unwrap_or("sudoku") {
            "sudoku" => false,
            "custom" => true,
            other => return Err(unsupported(FORMAT, &format!("the grid type {other}"))),
        };
        let size = number("size", 9);
        let (sides, digits) = match is_custom {
            true => {
                ([number("height", 9), number("width", 9)], number("minDigit", 1)..=number("maxDigit", 9))
            }
            false => ([size; 2], 1..=size),
        };
        let (shape, digits) = (sides.map(|side| side.max(1) as usize), digits.collect_vec());
        At::default().limit(shape[0].max(shape[1]), MAX_DIGITS, "rows or columns")?;
        let mut draft = Draft { shape, ..Draft::square(digits.len())? };
        if shape != [draft.size; 2] {
            draft.set("shape", json!(shape));
        }
        if digits[0] != 1 {
            draft.set("values", digits.clone());
        }
        let mut maker = Self { draft, active, digits, regions: vec![None; shape[0] * shape[1]] };
        let has_lines = !is_custom || maker.of_type(ROWS_AND_COLUMNS).next().is_some();
        if !has_lines {
            maker.draft.set("extends", json!([BLANK]));
        }
        for (place, entry) in maker.of_type(REGIONS).collect_vec().into_iter().enumerate() {
            maker.add_regions(entry, place == 0, has_lines)?;
        }
        let [falling, rising] = [10, 11].map(|number| maker.of_type(number).next().is_some());
        maker.draft.diagonals(falling, rising);
        Ok(maker)
    }

    fn of_type(&self, number: u64) -> impl Iterator<Item = &'a Value> {
        self.active.iter().copied().filter(move |entry| entry["type"] == number)
    }

    fn add_regions(&mut self, entry: &Value, is_first: bool, has_lines: bool) -> Result<()> {
        let is_square = self.draft.shape == [self.draft.size; 2];
        let labels = match &entry["regions"] {
            Value::Null if is_square => super::default_boxes(self.draft.size),
            listed => items(listed).iter().map(|label| Some(label.as_u64()? as usize)).collect(),
        };
        if labels.len() != self.regions.len() {
            return Err(damaged(FORMAT, "its regions are not one for each cell"));
        }
        if is_first && has_lines && is_square {
            self.draft.regions(&labels);
        } else {
            let kind = if is_first { "box" } else { "region" };
            self.draft.groups(&labels).iter().for_each(|cells| self.draft.house(kind, cells));
        }
        if is_first {
            self.regions = labels;
        }
        Ok(())
    }

    fn add_cells(&mut self, cells: &[Value]) -> Result<()> {
        if cells.len() > self.regions.len() {
            return Err(damaged(FORMAT, "it has more cells than its grid"));
        }
        let values = cells.iter().map(|cell| cell["value"].as_i64()).collect_vec();
        let givens = cells.iter().zip(&values).enumerate().filter(|(_, (cell, _))| cell["given"] == true);
        let givens = givens.filter_map(|(index, (_, value))| Some((index, (*value)?))).collect_vec();
        if self.digits[0] == 1 {
            let mut line = vec![0; self.regions.len()];
            givens.iter().for_each(|&(index, value)| line[index] = value as usize);
            self.draft.digits("givens", &line)?;
        } else if !givens.is_empty() {
            let list =
                givens.iter().map(|&(index, value)| format!("{}={value}", self.draft.spot(index))).join(" ");
            self.draft.set("givens", list);
        }
        self.draft.typed_digits(&values, givens.len());
        Ok(())
    }

    fn cells(&self, list: &Value) -> Result<Vec<Spot>> {
        items(list).iter().map(|cell| self.draft.numbered(cell, FORMAT)).collect()
    }

    fn cell_lists(&self, lists: &Value) -> Result<Vec<Vec<Spot>>> {
        items(lists).iter().map(|list| self.cells(list)).collect()
    }

    /// The digits of each of some masks.
    fn digit_groups(&self, masks: &Value) -> Vec<Vec<i64>> {
        let has = |mask: &Value, digit: i64| {
            (0..63).contains(&digit) && mask.as_i64().unwrap_or(0) >> digit & 1 == 1
        };
        let group = |mask| self.digits.iter().copied().filter(|&digit| has(mask, digit)).collect();
        items(masks).iter().map(group).collect()
    }
}

/// A clue's number, which may be written as text.
fn value_of(clue: &Value) -> Option<i64> {
    clue["value"].as_i64().or_else(|| clue["value"].as_str()?.trim().parse().ok())
}
