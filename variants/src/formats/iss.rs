//! The Interactive Sudoku Solver's strings: items such as `.Cage~15~R1C3~R1C4`.

use coverset_engine::layout::Spot;
use itertools::Itertools;
use serde_json::json;

use super::draft::{box_height, default_boxes, is_closed, names};
use super::{Draft, damaged, unsupported};
use crate::fault::{At, Result, excerpt};

const FORMAT: &str = "Interactive Sudoku Solver";

/// The items that are a built-in.
#[rustfmt::skip]
const SWITCHES: [(&str, &str); 5] = [
    ("AntiKnight", "anti-knight"), ("AntiKing", "anti-king"), ("AntiConsecutive", "non-consecutive"),
    ("Windoku", "windoku"), ("DisjointSets", "disjoint-groups"),
];

/// The items that are one clue over their cells, by its built-in and kind.
#[rustfmt::skip]
const LINES: [(&str, &str); 5] = [
    ("Thermo", "thermometer"), ("Arrow", "arrow"), ("Renban", "renban"),
    ("Between", "between-line"), ("RegionSumLine", "region-sum-line"),
];

/// The items that are a clue for every two adjacent cells of their list: the built-in and the kind.
const DOTS: [(&str, &str, &str); 4] = [
    ("WhiteDot", "kropki", "white-dot"),
    ("BlackDot", "kropki", "black-dot"),
    ("X", "xv", "x"),
    ("V", "xv", "v"),
];

pub(super) fn recognises(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("..").or(line.strip_prefix('.')) else { return false };
    let name = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_word = rest.starts_with(char::is_uppercase)
        && rest.bytes().take(name).filter(u8::is_ascii_lowercase).count() >= 4;
    is_word || rest[name..].starts_with('~')
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let content_lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let content: String =
        content_lines.clone().flat_map(str::chars).filter(|character| !character.is_whitespace()).collect();
    let items = content
        .split('.')
        .filter(|item| !item.is_empty())
        .map(|item| item.split('~').collect_vec())
        .collect_vec();
    let named = |name| items.iter().filter(move |item| item[0] == name).map(|item| &item[1..]);
    let size = named("Shape").next().map_or(Ok(9), |shape| {
        let sides = shape
            .first()
            .and_then(|shape| shape.split_once('x'))
            .filter(|(rows, columns)| rows == columns && shape.len() == 1);
        sides
            .and_then(|(side, _)| side.parse().ok())
            .ok_or_else(|| unsupported(FORMAT, &format!("Shape {}", shape.join("~"))))
    })?;
    if named("Shape").count() > 1 {
        return Err(At::default().fault(
            "many-puzzles",
            "a second `Shape` begins another puzzle: give each its own input, or a link with `?q=`",
        ));
    }
    let mut draft = Draft::square(size)?;
    let has_boxes = named("NoBoxes").next().is_none() && box_height(size) > 1;
    if has_boxes {
        draft.regions(&default_boxes(size));
    }
    for (number, fields) in named("Jigsaw").enumerate() {
        let labels = fields.concat().chars().map(|label| Some(label as usize)).collect_vec();
        if labels.len() != size * size {
            return Err(damaged(
                FORMAT,
                format!("its jigsaw has {} cells, not {}", labels.len(), size * size),
            ));
        }
        match has_boxes || number > 0 {
            true => draft.groups(&labels).iter().for_each(|cells| draft.house("region", cells)),
            false => draft.regions(&labels),
        }
    }
    let has_diagonal = |slope| named("Diagonal").any(|fields| fields == [slope]);
    draft.diagonals(has_diagonal("-1"), has_diagonal("1"));
    if content_lines.filter(|line| line.contains(".~")).count() > 1 {
        draft.warnings.push(
            "all these lines are read as one puzzle; for a batch, give each as a link with `?q=`".into(),
        );
    }
    let mut reader = Reader { givens: vec![0; size * size], draft };
    let is_replaced = |index: usize| {
        place_of(&items[index]).is_some_and(|place| {
            items[index + 1..].iter().any(|later| place_of(later).as_ref() == Some(&place))
        })
    };
    for (_, item) in items.iter().enumerate().filter(|&(index, _)| !is_replaced(index)) {
        reader.item(item[0], &item[1..])?;
    }
    reader.draft.digits("givens", &reader.givens)?;
    Ok(reader.draft)
}

/// The corner or line of an item that replaces an earlier one of its name there.
fn place_of<'a>(item: &[&'a str]) -> Option<(&'a str, String)> {
    match item {
        [name @ "Quad", place, ..] | [name @ ("Sandwich" | "LittleKiller"), _, place] => {
            Some((name, place.to_uppercase()))
        }
        _ => None,
    }
}

fn number(text: &str) -> Result<i64> {
    text.parse().map_err(|_| damaged(FORMAT, format!("`{}` is not a number", excerpt(text))))
}

struct Reader {
    draft: Draft,
    givens: Vec<usize>,
}

impl Reader {
    /// `R1Ca` is row 1, column 10.
    fn cell(&self, name: &str) -> Result<Spot> {
        let spot = match name.to_uppercase().chars().collect_tuple() {
            Some(('R', row, 'C', column)) => row.to_digit(36).zip(column.to_digit(36)),
            _ => None,
        };
        let spot = spot.map(|(row, column)| Spot { row: row as usize, column: column as usize });
        spot.filter(|&spot| self.draft.has(spot))
            .ok_or_else(|| damaged(FORMAT, format!("`{}` is not a cell of the grid", excerpt(name))))
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Spot>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    fn adjacent_pairs(&self, name: &str, fields: &[&str]) -> Result<Vec<[Spot; 2]>> {
        let touch = |[a, b]: &[Spot; 2]| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
        let pairs = self.cells(fields)?.into_iter().array_combinations().filter(touch).collect_vec();
        if pairs.is_empty() {
            Err(damaged(FORMAT, format!("a {name} has no adjacent cells")))
        } else {
            Ok(pairs)
        }
    }

    fn item(&mut self, name: &str, fields: &[&str]) -> Result<()> {
        if let Some((_, variant)) = SWITCHES.iter().find(|(known, _)| *known == name && fields.is_empty()) {
            return self.draft.extend_classic(variant);
        }
        if let Some((_, kind)) = LINES.iter().find(|(known, _)| *known == name) {
            let cells = self.cells(fields)?;
            if matches!(name, "Arrow" | "Between") && is_closed(&cells) {
                return Err(unsupported(FORMAT, &format!("{name} that ends on its first cell")));
            }
            self.draft.clue(kind, kind, &cells, &[]);
            return Ok(());
        }
        if let Some((_, variant, kind)) = DOTS.iter().find(|(known, ..)| *known == name) {
            self.adjacent_pairs(name, fields)?
                .iter()
                .for_each(|pair| self.draft.clue(variant, kind, pair, &[]));
            return Ok(());
        }
        match (name, fields) {
            ("Shape" | "NoBoxes" | "Jigsaw", _) | ("Diagonal", ["1" | "-1"]) => {}
            ("", _) => fields.iter().try_for_each(|field| self.given(field))?,
            ("StrictKropki", []) => self.draft.all_shown("kropki", &["white-dot", "black-dot"]),
            ("StrictXV", []) => self.draft.all_shown("xv", &["x", "v"]),
            ("Palindrome", _) => self.draft.palindrome(&self.cells(fields)?),
            ("AllDifferent", _) => self.draft.house("region", &self.cells(fields)?),
            ("Cage", [total, cells @ ..]) => {
                self.draft.cage(&self.cells(cells)?, Some(number(total)?).filter(|&total| total != 0))
            }
            ("Sum", [total, cells @ ..]) => self.draft.push(
                "cages",
                json!({"cells": names(&self.cells(cells)?), "sum": number(total)?, "distinct": false}),
            ),
            ("Whisper", [first, rest @ ..]) => {
                let (gap, cells) = number(first).map_or((5, fields), |gap| (gap, rest));
                self.draft.clue("whisper", "whisper", &self.cells(cells)?, &[("gap", json!(gap))]);
            }
            ("PillArrow", [pill, cells @ ..]) => {
                let (pill, mut cells) = (number(pill)?, self.cells(cells)?);
                cells.get_mut(..pill as usize).into_iter().for_each(<[Spot]>::sort);
                self.draft.clue("arrow", "arrow", &cells, &[("pill", json!(pill))]);
            }
            ("GreaterThan", _) => {
                let pairs = self.adjacent_pairs(name, fields)?.iter().map(|pair| names(pair)).collect_vec();
                self.draft.push("pairs", json!({"rule": "a > b", "cells": pairs}));
            }
            ("Quad", [corner, digits @ ..]) => {
                let Spot { row, column } = self.cell(corner)?;
                let cells = [(0, 0), (0, 1), (1, 0), (1, 1)]
                    .map(|(down, right)| Spot { row: row + down, column: column + right });
                let digits: Vec<i64> = digits.iter().copied().map(number).try_collect()?;
                self.draft.clue("quadruple", "quadruple", &cells, &[("digit", json!(digits))]);
            }
            ("Sandwich", [total, line]) => {
                let (first, steps) = if line.starts_with(['R', 'r']) {
                    (format!("{line}C1"), [0, 1])
                } else {
                    (format!("R1{line}"), [1, 0])
                };
                let cells = self.draft.ray(self.cell(&first)?, steps);
                self.draft.clue("sandwich", "sandwich", &cells, &[("total", json!(number(total)?))]);
            }
            ("LittleKiller", [total, first]) => {
                let cells = self.diagonal_from(self.cell(first)?)?;
                self.draft.clue(
                    "little-killer",
                    "little-killer",
                    &cells,
                    &[("total", json!(number(total)?))],
                );
            }
            _ => {
                return Err(unsupported(
                    FORMAT,
                    &[&[name], &fields[..fields.len().min(2)]].concat().join("~"),
                ));
            }
        }
        Ok(())
    }

    /// `R1C1_8` is a given, and `R1C1_1_3` leaves two candidates.
    fn given(&mut self, field: &str) -> Result<()> {
        let mut parts = field.split('_');
        let cell = self.cell(parts.next().unwrap_or_default())?;
        let values: Vec<i64> = parts.map(number).try_collect()?;
        let size = self.draft.size;
        if values.is_empty() || values.iter().any(|value| !(1..=size as i64).contains(value)) {
            return Err(damaged(
                FORMAT,
                format!("`{}` does not give digits from 1 to {size}", excerpt(field)),
            ));
        }
        match (&values[..], &mut self.givens[(cell.row - 1) * size + cell.column - 1]) {
            (&[value], given @ 0) => *given = value as usize,
            _ => self.draft.restrict(cell, |value| values.contains(&(value as i64))),
        }
        Ok(())
    }

    /// Each side of the grid has its own direction, so that every diagonal has one first cell.
    fn diagonal_from(&self, first: Spot) -> Result<Vec<Spot>> {
        let last = self.draft.size;
        let steps = match (first.row, first.column) {
            (row, 1) if row < last => [1, 1],
            (1, _) => [1, -1],
            (row, column) if row == last && column < last => [-1, 1],
            (_, column) if column == last => [-1, -1],
            _ => return Err(damaged(FORMAT, format!("no diagonal starts at {first}"))),
        };
        Ok(self.draft.ray(first, steps))
    }
}
