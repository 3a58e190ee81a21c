//! The items that lie on some cells, as rules.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::{Value, json};

use super::encoded::bits;
use super::grid::Place;
use super::rule::Rule;
use super::{FORMAT, Item, Reader, number, numbers};
use crate::fault::{At, Result, excerpt};
use crate::import::formats::draft::unmirrored;
use crate::import::formats::{damaged, unsupported};
use crate::limits::MAX_GROUPS;

/// The items that are one line of the built-in's kind. It is a loop if it ends on its first cell.
const LINES: [(&str, &str); 3] =
    [("Thermo", "thermometer"), ("Renban", "renban"), ("RegionSumLine", "region-sum-line")];

/// The items that are one clue of the built-in's kind, with any parameter that their first field gives.
#[rustfmt::skip]
const CLUES: [(&str, &str, Option<&str>); 13] = [
    ("Arrow", "arrow", None), ("Between", "between-line", None), ("Zipper", "zipper-line", None),
    ("Entropic", "entropic-line", None), ("DoubleArrow", "double-arrow", None),
    ("ValueIndexing", "value-indexing", None), ("EqualityCage", "equality-cage", None),
    ("CountDistinct", "count-distinct", None), ("CountingCircles", "counting-circles", None),
    ("Modular", "modular-line", Some("modulus")), ("Lockout", "lockout-line", Some("gap")),
    ("Lunchbox", "lunchbox", Some("total")), ("RellikCage", "rellik-cage", Some("total")),
];

/// The items with a clue at each end of a row or column: the built-in's kind and its parameter.
#[rustfmt::skip]
const OUTSIDE: [(&str, &str, &str); 5] = [
    ("Skyscraper", "skyscraper", "count"), ("HiddenSkyscraper", "hidden-skyscraper", "digit"),
    ("XSum", "x-sum", "total"), ("NumberedRoom", "numbered-room", "digit"), ("FullRank", "full-rank", "rank"),
];

/// The items that are a clue for every two adjacent cells of their list: the built-in and the kind.
const DOTS: [(&str, &str, &str); 4] = [
    ("WhiteDot", "kropki", "white-dot"),
    ("BlackDot", "kropki", "black-dot"),
    ("X", "xv", "x"),
    ("V", "xv", "v"),
];

impl Reader {
    /// The cell of this name, where the open `Replicate`s move it.
    fn cell(&self, name: &str) -> Result<Place> {
        let moved = |place: Place, &(group, steps): &(usize, _)| {
            self.grid.step(place, steps).filter(|_| place.group == group)
        };
        let place = self.grid.parse(name).and_then(|place| self.shifts.iter().rev().try_fold(place, moved));
        let how = if self.shifts.is_empty() { "" } else { ", once replicated," };
        place.ok_or_else(|| damaged(FORMAT, format!("`{}`{how} is not a cell of the grid", excerpt(name))))
    }

    pub(super) fn cells(&self, names: &[&str]) -> Result<Vec<Place>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// Cells in segments, which `-` parts.
    pub(super) fn segments(&self, names: &[&str]) -> Result<String> {
        names
            .split(|name| *name == "-")
            .map(|names| Ok(self.names(&self.cells(names)?)))
            .process_results(|mut parts| parts.join(" | "))
    }

    fn adjacent_pairs(&self, name: &str, fields: &[&str]) -> Result<Vec<[Place; 2]>> {
        let touch = |&[a, b]: &[Place; 2]| {
            [[0, 1], [1, 0], [0, -1], [-1, 0]].iter().any(|&steps| self.grid.step(a, steps) == Some(b))
        };
        let pairs = self.cells(fields)?.into_iter().array_combinations().filter(touch).collect_vec();
        if pairs.is_empty() {
            Err(damaged(FORMAT, format!("a {name} has no adjacent cells")))
        } else {
            Ok(pairs)
        }
    }

    /// A clue of a kind that the built-in `variant` declares.
    pub(super) fn clue(
        &mut self,
        variant: &str,
        kind: &str,
        cells: String,
        argument: Option<(&str, Value)>,
    ) -> Rule {
        let mut clue = json!({"kind": kind, "cells": cells});
        argument.into_iter().for_each(|(name, value)| clue[name] = value);
        self.draft.extend(variant);
        Rule::Clue(clue)
    }

    /// The same for a built-in that is called as its kind is.
    fn own_clue(&mut self, kind: &str, cells: &[Place], argument: Option<(&str, Value)>) -> Rule {
        self.clue(kind, kind, self.by_position(cells), argument)
    }

    pub(super) fn rules(&mut self, item: &Item) -> Result<Vec<Rule>> {
        self.item_count += 1;
        At::default().limit(self.item_count, MAX_GROUPS, "items")?;
        let (name, fields) = (item.name, &item.fields[..]);
        if let Some(rule) = self.chaos(name, fields)? {
            return Ok(vec![rule]);
        }
        if let Some((_, variant, kind)) = DOTS.iter().find(|one| one.0 == name) {
            let pairs = self.adjacent_pairs(name, fields)?;
            return Ok(pairs.iter().map(|pair| self.clue(variant, kind, self.names(pair), None)).collect());
        }
        if let (Some(&(_, kind, parameter)), [line, ends @ ..]) =
            (OUTSIDE.iter().find(|one| one.0 == name), fields)
        {
            return self.outside(kind, parameter, line, ends);
        }
        match (name, fields) {
            ("And", []) => item.children.iter().map(|child| self.rules(child)).flatten_ok().collect(),
            ("Or", []) => {
                let options: Vec<Vec<Rule>> =
                    item.children.iter().map(|child| self.rules(child)).try_collect()?;
                let is_met = options.is_empty() || options.iter().any(Vec::is_empty);
                Ok(if is_met { Vec::new() } else { vec![Rule::Any(options)] })
            }
            ("Replicate", [targets, origin @ ..]) => {
                self.replicate(item, targets, origin.first().unwrap_or(&"R1C1"))
            }
            ("", _) => fields.iter().map(|field| self.given(field)).collect(),
            ("Pair" | "PairX" | "Binary" | "BinaryX" | "Regex" | "NFA", [key, groups @ ..]) => {
                self.encoded(name, key, groups)
            }
            ("Indexing", [axis @ ("R" | "C"), cells @ ..]) => self.indexing(*axis == "R", cells),
            ("Cage", [total, names @ ..]) => {
                let (cells, total) = (self.cells(names)?, Some(number(total)?).filter(|&total| total != 0));
                if cells.iter().all_unique() {
                    return Ok(vec![Rule::Cage(cells, total)]);
                }
                // A cell that is listed again counts again, and need not differ from itself.
                let sum = total.map(|total| Rule::Sum(cells.iter().map(|&cell| (cell, 1)).collect(), total));
                Ok([Rule::Cage(cells.into_iter().unique().collect(), None)].into_iter().chain(sum).collect())
            }
            ("Palindrome", _) => Ok(match unmirrored(&self.cells(fields)?) {
                cells @ [_, _, ..] => vec![self.clue("palindrome", "palindrome", self.names(cells), None)],
                _ => Vec::new(),
            }),
            _ => Ok(vec![self.rule(name, fields)?]),
        }
    }

    /// An item that is always one rule.
    fn rule(&mut self, name: &str, fields: &[&str]) -> Result<Rule> {
        if let Some((_, kind)) = LINES.iter().find(|one| one.0 == name) {
            return Ok(self.clue(kind, kind, self.names(&self.cells(fields)?), None));
        }
        if let (Some(&(_, kind, parameter)), [first, rest @ ..]) =
            (CLUES.iter().find(|one| one.0 == name), fields)
        {
            let (cells, value) = if parameter.is_some() { (rest, number(first)?) } else { (fields, 0) };
            return Ok(self.own_clue(kind, &self.cells(cells)?, parameter.map(|name| (name, json!(value)))));
        }
        Ok(match (name, fields) {
            ("AllDifferent", _) => Rule::House(self.cells(fields)?.into_iter().unique().collect()),
            ("GreaterThan", _) => Rule::Greater(self.adjacent_pairs(name, fields)?),
            ("Sum", [total, cells @ ..]) => {
                let (total, weights) =
                    total.split_once("_=_").map_or((*total, None), |(total, weights)| (total, Some(weights)));
                let weights = weights.map_or(Ok(vec![1; cells.len()]), numbers)?;
                if weights.len() != cells.len() {
                    return Err(damaged(
                        FORMAT,
                        format!("a Sum has {} factors for {} cells", weights.len(), cells.len()),
                    ));
                }
                Rule::Sum(self.cells(cells)?.into_iter().zip(weights).collect(), number(total)?)
            }
            ("Whisper", [first, rest @ ..]) => {
                let (gap, cells) = number(first).map_or((5, fields), |gap| (gap, rest));
                self.clue("whisper", "whisper", self.names(&self.cells(cells)?), Some(("gap", json!(gap))))
            }
            ("PillArrow", [pill, cells @ ..]) => {
                let (pill, mut cells) = (number(pill)?, self.cells(cells)?);
                cells.get_mut(..pill as usize).into_iter().for_each(<[Place]>::sort);
                self.own_clue("arrow", &cells, Some(("pill", json!(pill))))
            }
            ("SumLine", [total, cells @ .., "LOOP"]) => {
                let mut cells = self.cells(cells)?;
                cells.extend(cells.first().copied().filter(|_| cells.len() > 2));
                self.clue("sum-line", "sum-loop", self.names(&cells), Some(("total", json!(number(total)?))))
            }
            ("SumLine", [total, cells @ ..]) => {
                self.own_clue("sum-line", &self.cells(cells)?, Some(("total", json!(number(total)?))))
            }
            ("EqualSum", _) => self.clue("equal-sums", "equal-sums", self.segments(fields)? + " |", None),
            ("SameValues", [count, cells @ ..]) => {
                let (count, cells) = (number(count)? as usize, self.cells(cells)?);
                if cells.is_empty() || cells.len().checked_rem(count) != Some(0) {
                    return Err(damaged(FORMAT, "the sets of a SameValues differ in size"));
                }
                let sets = cells.chunks(cells.len() / count).map(|set| self.names(set)).join(" | ");
                self.clue("same-values", "same-values", sets + if count == 1 { " |" } else { "" }, None)
            }
            ("ContainAtLeast" | "ContainExact", [digits, cells @ ..]) => {
                let kind = if name == "ContainExact" { "contains-exactly" } else { "contains" };
                self.clue(
                    "contains",
                    kind,
                    self.by_position(&self.cells(cells)?),
                    Some(("digit", json!(numbers(digits)?))),
                )
            }
            ("LookAndSay", [clue, cells @ ..]) if clue.len() % 2 == 0 => {
                let pairs: Vec<i64> = clue
                    .as_bytes()
                    .chunks(2)
                    .map(|pair| number(&String::from_utf8_lossy(pair)))
                    .try_collect()?;
                let pairs = pairs.into_iter().unique().collect_vec();
                self.own_clue("look-and-say", &self.cells(cells)?, Some(("pair", json!(pairs))))
            }
            ("Quad", [corner, digits @ ..]) => {
                let corner = self.cell(corner)?;
                let cells = [[0, 0], [0, 1], [1, 0], [1, 1]]
                    .iter()
                    .map(|&steps| self.grid.step(corner, steps))
                    .collect::<Option<Vec<_>>>();
                let cells = cells.ok_or_else(|| damaged(FORMAT, "a Quad lies over the edge of the grid"))?;
                let digits: Vec<i64> = digits.iter().copied().map(number).try_collect()?;
                self.own_clue("quadruple", &cells, Some(("digit", json!(digits))))
            }
            ("Sandwich", [total, line]) => {
                let cells = self.line(line)?;
                let kind = if cells.len() == self.draft.size { "sandwich" } else { "lunchbox" };
                self.own_clue(kind, &cells, Some(("total", json!(number(total)?))))
            }
            ("LittleKiller", [total, first]) => self.own_clue(
                "little-killer",
                &self.diagonal_from(first)?,
                Some(("total", json!(number(total)?))),
            ),
            _ => {
                return Err(unsupported(
                    FORMAT,
                    &[&[name], &fields[..fields.len().min(2)]].concat().join("~"),
                ));
            }
        })
    }

    /// The item's children, moved from `origin` to each of the `targets`.
    fn replicate(&mut self, item: &Item, targets: &str, origin: &str) -> Result<Vec<Rule>> {
        let origin = self
            .grid
            .parse(origin)
            .ok_or_else(|| damaged(FORMAT, "a Replicate has no cell as its origin"))?;
        let mut rules = Vec::new();
        for offset in bits(targets, false)?.into_iter().positions(|is_target| is_target) {
            let [from, to] =
                [0, offset].map(|offset| self.grid.spot(Place { index: origin.index + offset, ..origin }));
            self.shifts.push((
                origin.group,
                [to.row as isize - from.row as isize, to.column as isize - from.column as isize],
            ));
            for child in &item.children {
                rules.extend(self.rules(child)?);
            }
            self.shifts.pop();
        }
        Ok(rules)
    }

    /// `R1C1_8` is a given, and `R1C1_1_3` leaves two candidates.
    fn given(&self, field: &str) -> Result<Rule> {
        let (cell, values) = field.split_once('_').unwrap_or((field, ""));
        let (cell, range) = (self.cell(cell)?, &self.grid.values);
        let values = if values.is_empty() { Vec::new() } else { numbers(values)? };
        if values.is_empty() || values.iter().any(|value| !range.contains(value)) {
            let (low, high) = (range.start(), range.end());
            return Err(damaged(
                FORMAT,
                format!("`{}` does not give digits from {low} to {high}", excerpt(field)),
            ));
        }
        Ok(Rule::Candidates(cell, values))
    }

    fn ray(&self, first: Place, steps: [isize; 2]) -> Vec<Place> {
        std::iter::successors(Some(first), |&place| self.grid.step(place, steps)).collect()
    }

    /// The cells of `R3` or `C3`.
    fn line(&self, line: &str) -> Result<Vec<Place>> {
        let (first, steps) = if line.starts_with(['R', 'r']) {
            (format!("{line}C1"), [0, 1])
        } else {
            (format!("R1{line}"), [1, 0])
        };
        Ok(self.ray(self.cell(&first)?, steps))
    }

    /// The clues at the start and the end of a line. Either may be empty.
    fn outside(&mut self, kind: &str, parameter: &str, line: &str, ends: &[&str]) -> Result<Vec<Rule>> {
        let (mut cells, mut rules) = (self.line(line)?, Vec::new());
        for end in ends.iter().take(2) {
            if !end.is_empty() {
                let value = json!(number(end)?);
                rules.push(match kind {
                    "skyscraper" if *self.grid.values.start() == 0 => {
                        Rule::Clue(json!({"kind": self.kind(kind, skyscraper_above_0()), "cells": self.names(&cells), parameter: value}))
                    }
                    "full-rank" if self.ranks_may_tie => {
                        self.clue(kind, "tied-rank", self.names(&cells), Some((parameter, value)))
                    }
                    _ => self.own_clue(kind, &cells, Some((parameter, value))),
                });
            }
            cells.reverse();
        }
        Ok(rules)
    }

    fn indexing(&mut self, is_by_row: bool, names: &[&str]) -> Result<Vec<Rule>> {
        let (cells, length) = (self.cells(names)?, self.draft.shape[usize::from(!is_by_row)] as i64);
        let mut rules = vec![self.clue(
            "indexer",
            if is_by_row { "row-indexer" } else { "column-indexer" },
            self.names(&cells),
            None,
        )];
        if self.grid.values != (1..=length) {
            let places = self.grid.values.clone().filter(|place| (1..=length).contains(place)).collect_vec();
            rules.extend(cells.iter().map(|&cell| Rule::Candidates(cell, places.clone())));
        }
        Ok(rules)
    }

    /// Each side of the grid has its own direction, so that every diagonal has one first cell.
    fn diagonal_from(&self, name: &str) -> Result<Vec<Place>> {
        let (first, [rows, columns]) = (self.cell(name)?, self.draft.shape);
        let steps = match self.grid.spot(first) {
            Spot { row, column: 1 } if row < rows => [1, 1],
            Spot { row: 1, .. } => [1, -1],
            Spot { row, column } if row == rows && column < columns => [-1, 1],
            Spot { column, .. } if column == columns => [-1, -1],
            first => return Err(damaged(FORMAT, format!("no diagonal starts at {first}"))),
        };
        Ok(self.ray(first, steps))
    }
}

/// A skyscraper clue that does not see a 0.
fn skyscraper_above_0() -> Value {
    let step = json!({"tallest": "max(tallest, a)", "seen": "seen + (a > tallest)"});
    let scan = json!({"start": {"tallest": 0, "seen": 0}, "step": step, "accept": "seen == count"});
    json!({"draw": "outside", "parameters": ["count"], "scans": [scan]})
}
