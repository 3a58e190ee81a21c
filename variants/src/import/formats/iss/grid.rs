//! The cells, values and houses of a puzzle, its further variables, and the rules of its whole grid.

use std::ops::RangeInclusive;

use coverset_engine::model::{MAX_CELLS, MAX_DIGITS, Spot};
use itertools::Itertools;
use serde_json::json;

use super::chaos::LABELS;
use super::{FORMAT, Item, Reader, number, numbers};
use crate::document::BLANK;
use crate::fault::{At, Result, excerpt};
use crate::import::formats::draft::{default_boxes, names};
use crate::import::formats::{Draft, damaged, unsupported};

/// The items that are a built-in which extends classic.
const SWITCHES: [(&str, &str); 3] =
    [("AntiKnight", "anti-knight"), ("AntiKing", "anti-king"), ("AntiConsecutive", "non-consecutive")];

/// The items that are a built-in which extends nothing.
#[rustfmt::skip]
const ADDITIONS: [(&str, &str); 4] = [
    ("GlobalEntropy", "global-entropy"), ("GlobalMod", "global-mod"),
    ("AntiTaxicab", "anti-taxicab"), ("DutchFlatmates", "dutch-flatmates"),
];

/// The prefixes of the digits that the rows, columns and boxes of a Doppelganger lack. Those of the rows
/// stand in a column, and the other way round.
const LACKING: [&str; 3] = ["DGC", "DGR", "DGB"];

pub(super) struct Grid {
    pub values: RangeInclusive<i64>,
    /// The grid's own cells, then those of each `Var`.
    pub groups: Vec<Group>,
    /// The size that `RegionSize` gives boxes.
    region_size: Option<usize>,
    /// The boxes and the pieces of any jigsaw.
    regions: Vec<Vec<Spot>>,
}

/// Cells in rows. A group with the grid's shape is a layer, and the cells of any other are unknowns.
pub(super) struct Group {
    pub prefix: String,
    pub count: usize,
    pub columns: usize,
}

/// A cell of a group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub group: usize,
    pub index: usize,
}

/// Reads `9x9`.
fn sides(text: &str) -> Option<[usize; 2]> {
    let (rows, columns) = text.split_once('x')?;
    Some([rows.parse().ok()?, columns.parse().ok()?])
        .filter(|sides| sides.iter().all(|side| (1..=MAX_CELLS).contains(side)))
}

/// The rows and columns, the values, and whether rows and columns are houses.
fn read_shape(fields: &[&str]) -> Option<([usize; 2], RangeInclusive<i64>, bool)> {
    let (shape, has_lines) = (sides(fields.first()?)?, fields.last() != Some(&"Raw"));
    let values = match fields[1..fields.len() - usize::from(!has_lines)] {
        [] | [""] => 1..=shape[0].max(shape[1]) as i64,
        [values] => {
            let (low, high) = values.split_once('-').unwrap_or(("1", values));
            low.parse::<u8>().ok()?.into()..=high.parse::<u8>().ok()?.into()
        }
        _ => return None,
    };
    Some((shape, values, has_lines))
}

/// The height and width of boxes with `size` cells, as square as tile the grid.
fn box_shape([rows, columns]: [usize; 2], size: usize) -> Option<[usize; 2]> {
    let heights = (2..=size.min(MAX_CELLS).isqrt()).rev().filter(|&height| size.is_multiple_of(height));
    let mut shapes = heights.flat_map(|height| [[height, size / height], [size / height, height]]);
    shapes.find(|&[height, width]| rows % height == 0 && columns % width == 0)
}

impl Grid {
    pub fn read(items: &[Item]) -> Result<(Self, Draft)> {
        let named = |name| items.iter().filter(move |item| item.name == name).map(|item| &item.fields[..]);
        if named("Shape").count() > 1 {
            let message =
                "a second `Shape` begins another puzzle: give each its own input, or a link with `?q=`";
            return Err(At::default().fault("many-puzzles", message));
        }
        let fields = named("Shape").next().unwrap_or(&["9x9"]);
        let (shape, values, has_lines) =
            read_shape(fields).ok_or_else(|| unsupported(FORMAT, &format!("Shape {}", fields.join("~"))))?;
        At::default().limit(shape[0].max(shape[1]), MAX_DIGITS, "digits")?;
        let mut draft = Draft::square(values.clone().count())?;
        draft.shape = shape;
        if shape != [draft.size; 2] {
            draft.set("shape", json!(shape));
        }
        if *values.start() != 1 {
            draft.set("values", values.clone().collect_vec());
        }
        if !has_lines {
            draft.set("extends", json!([BLANK]));
        }
        let region_size =
            named("RegionSize").flat_map(<[_]>::first).next_back().map(|size| number(size)).transpose()?;
        let groups = vec![Group { prefix: String::new(), count: shape[0] * shape[1], columns: shape[1] }];
        let mut grid =
            Self { values, groups, region_size: region_size.map(|size| size as usize), regions: Vec::new() };
        if named("ChaosConstruction").next().is_some() {
            if grid.region_size.is_some_and(|size| size != draft.size) {
                return Err(unsupported(FORMAT, "a ChaosConstruction whose regions lack some digits"));
            }
            grid.groups.push(Group { prefix: LABELS.to_owned(), ..grid.groups[0] });
            draft.extend("chaos-construction");
        }
        let boxes = grid.boxes(&draft).filter(|_| has_lines && named("NoBoxes").next().is_none());
        boxes.into_iter().for_each(|labels| grid.add_regions(&labels, &mut draft));
        named("Jigsaw").try_for_each(|fields| grid.add_jigsaw(fields.last().unwrap_or(&""), &mut draft))?;
        let has_diagonal = |slope| named("Diagonal").any(|fields| fields == [slope]);
        draft.diagonals(has_diagonal("-1"), has_diagonal("1"));
        for fields in named("Var") {
            let size = fields.get(2).copied().unwrap_or("1");
            let (count, columns) = match sides(size) {
                Some([rows, columns]) => (rows * columns, columns),
                None => (number(size)? as usize, shape[1]),
            };
            let group = Group { prefix: format!("V{}", fields.first().unwrap_or(&"")), count, columns };
            grid.add_group(group, *grid.values.start(), &mut draft)?;
        }
        if named("Doppelganger").next().is_some() {
            for (prefix, count) in LACKING.into_iter().zip([shape[0], shape[1], grid.regions.len()]) {
                grid.add_group(
                    Group { prefix: prefix.to_owned(), count, columns: count.max(1) },
                    1,
                    &mut draft,
                )?;
            }
        }
        Ok((grid, draft))
    }

    /// Per cell, its box.
    fn boxes(&self, draft: &Draft) -> Option<Vec<Option<usize>>> {
        let [rows, columns] = draft.shape;
        let [height, width] = box_shape(draft.shape, self.region_size.unwrap_or(rows.max(columns)))?;
        Some(
            (0..rows * columns)
                .map(|cell| Some(cell / columns / height * columns + cell % columns / width))
                .collect(),
        )
    }

    /// The first regions are the boxes.
    fn add_regions(&mut self, labels: &[Option<usize>], draft: &mut Draft) {
        let groups = draft.groups(labels);
        match self.regions.is_empty() {
            true if draft.shape == [draft.size; 2] && draft.keys["extends"] == json!(["latin"]) => {
                draft.regions(labels)
            }
            is_first => {
                groups.iter().for_each(|cells| draft.house(if is_first { "box" } else { "region" }, cells))
            }
        }
        self.regions.extend(groups);
    }

    /// The cells that are left over share a label too, and are no piece.
    fn add_jigsaw(&mut self, layout: &str, draft: &mut Draft) -> Result<()> {
        let (found, needed) = (layout.chars().count(), self.groups[0].count);
        if found != needed {
            return Err(damaged(FORMAT, format!("its jigsaw has {found} cells, not {needed}")));
        }
        let (counts, sizes) = (layout.chars().counts(), draft.shape[0].max(draft.shape[1])..=draft.size);
        let is_piece = |count: &usize| self.region_size.map_or(sizes.contains(count), |size| size == *count);
        if counts.values().filter(|count| !is_piece(count)).count() > 1 {
            return Err(damaged(FORMAT, "the pieces of its jigsaw differ in size"));
        }
        let labels =
            layout.chars().map(|label| is_piece(&counts[&label]).then_some(label as usize)).collect_vec();
        self.add_regions(&labels, draft);
        Ok(())
    }

    /// Its cells take the grid's values from `low` on.
    fn add_group(&mut self, group: Group, low: i64, draft: &mut Draft) -> Result<()> {
        let (prefix, count) = (group.prefix.clone(), group.count);
        At::default().limit(count, MAX_CELLS, "variables")?;
        self.groups.push(group);
        let (group, values) = (self.groups.len() - 1, format!("{low}..{}", self.values.end()));
        if self.is_layer(group) {
            draft.declare("layers", &prefix, json!({"values": values}));
        } else {
            (0..count).for_each(|index| {
                draft.declare("unknowns", &self.name(Place { group, index }), json!(values))
            });
        }
        At::default().limit(self.groups.iter().map(|group| group.count).sum(), MAX_CELLS, "variables")
    }

    fn is_layer(&self, group: usize) -> bool {
        let [own, grid] = [group, 0].map(|group| (self.groups[group].count, self.groups[group].columns));
        group > 0 && own == grid
    }

    pub fn spot(&self, place: Place) -> Spot {
        let columns = self.groups[place.group].columns;
        Spot { row: place.index / columns + 1, column: place.index % columns + 1 }
    }

    /// The cell that lies these steps down and right of `place` in its group.
    pub fn step(&self, place: Place, [down, right]: [isize; 2]) -> Option<Place> {
        let (group, Spot { row, column }) = (&self.groups[place.group], self.spot(place));
        let (row, column) = ((row - 1).checked_add_signed(down)?, (column - 1).checked_add_signed(right)?);
        let index = row * group.columns + column;
        (column < group.columns && index < group.count).then_some(Place { index, ..place })
    }

    /// What a document calls it.
    pub fn name(&self, place: Place) -> String {
        match &self.groups[place.group] {
            _ if place.group == 0 => self.spot(place).to_string(),
            Group { prefix, .. } if self.is_layer(place.group) => format!("{}.{prefix}", self.spot(place)),
            Group { prefix, count: 1, .. } => prefix.clone(),
            Group { prefix, .. } => format!("{prefix}{}", place.index + 1),
        }
    }

    /// `R1Ca` is row 1, column 10, and `VA2` the second cell of the `Var` with the prefix `A`.
    pub fn parse(&self, name: &str) -> Option<Place> {
        let name = name.to_uppercase();
        if let Some(('R', row, 'C', column)) = name.chars().collect_tuple() {
            let [down, right] =
                [row, column].map(|place| place.to_digit(36).map_or(-1, |place| place as isize - 1));
            return self.step(Place { group: 0, index: 0 }, [down, right]);
        }
        let prefix = name.trim_end_matches(|figure: char| figure.is_ascii_digit());
        let group = self.groups.iter().position(|group| group.prefix == prefix).filter(|&group| group > 0)?;
        let number = if prefix == name { 1 } else { name[prefix.len()..].parse().ok()? };
        (1..=self.groups[group].count).contains(&number).then(|| Place { group, index: number - 1 })
    }
}

impl Reader {
    /// Reads an item about the whole grid. False if it is another.
    pub(super) fn whole_grid_item(&mut self, item: &Item) -> Result<bool> {
        let variant =
            |table: &[(&str, &'static str)]| table.iter().find(|one| one.0 == item.name).map(|one| one.1);
        match (item.name, &item.fields[..]) {
            ("Shape" | "NoBoxes" | "Jigsaw" | "RegionSize" | "Var" | "SearchPriority", _)
            | ("ChaosConstruction", [])
            | ("FullRankTies", ["any" | "only-unclued"])
            | ("Diagonal", ["1" | "-1"]) => {}
            ("FullRankTies", ["none"]) => self.untied_lines(),
            ("StrictKropki", []) => self.draft.all_shown("kropki", &["white-dot", "black-dot"]),
            ("StrictXV", []) => self.draft.all_shown("xv", &["x", "v"]),
            ("Windoku", []) => self.windows()?,
            ("DisjointSets", []) => self.disjoint_sets()?,
            ("Doppelganger", []) => self.doppelganger(),
            ("RegionSameValues", []) => self.same_values_in_regions(),
            ("ConnectedValues", [prefix, values, size @ ..]) => {
                self.connected(prefix, values, size.first().copied())?
            }
            (_, []) => match (variant(&SWITCHES), variant(&ADDITIONS)) {
                (Some(variant), _) => self.draft.extend_classic(variant)?,
                (_, Some(variant)) => self.draft.extend(variant),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether the grid has the measures that built-ins assume.
    fn is_usual(&self) -> bool {
        let draft = &self.draft;
        draft.shape == [draft.size; 2]
            && self
                .grid
                .boxes(draft)
                .is_some_and(|boxes| draft.groups(&boxes) == draft.groups(&default_boxes(draft.size)))
    }

    fn windows(&mut self) -> Result<()> {
        let [rows, columns] = self.draft.shape;
        let Some([height, width]) =
            box_shape(self.draft.shape, self.grid.region_size.unwrap_or(self.draft.size))
        else {
            return Ok(());
        };
        if self.is_usual() && height == width {
            return self.draft.extend_classic("windoku");
        }
        let starts = |side: usize, length: usize| (2..(side + 1).saturating_sub(length)).step_by(length + 1);
        for (top, left) in starts(rows, height).cartesian_product(starts(columns, width)) {
            let cells = (top..top + height)
                .cartesian_product(left..left + width)
                .map(|(row, column)| Spot { row, column });
            self.draft.house("window", &cells.collect_vec());
        }
        Ok(())
    }

    fn disjoint_sets(&mut self) -> Result<()> {
        if self.is_usual() {
            return self.draft.extend_classic("disjoint-groups");
        }
        let boxes = self.grid.boxes(&self.draft).map(|labels| self.draft.groups(&labels)).unwrap_or_default();
        for place in 0..boxes.first().map_or(0, Vec::len) {
            self.draft.house("disjoint group", &boxes.iter().map(|cells| cells[place]).collect_vec());
        }
        Ok(())
    }

    /// The rows, the columns, and the regions.
    fn houses(&self) -> [Vec<Vec<Spot>>; 3] {
        let rows = (1..=self.draft.shape[0]).map(|row| self.draft.ray(Spot { row, column: 1 }, [0, 1]));
        let columns = (1..=self.draft.shape[1]).map(|column| self.draft.ray(Spot { row: 1, column }, [1, 0]));
        [rows.collect(), columns.collect(), self.grid.regions.clone()]
    }

    /// No two rows or columns are the same number, from whichever end they are read.
    fn untied_lines(&mut self) {
        let [rows, columns, _] = self.houses();
        rows.iter().chain(&columns).for_each(|line| self.draft.clue("full-rank", "untied", line, &[]));
    }

    /// Each house lacks a digit other than 0. Those differ among houses of a kind, and among those through a 0.
    fn doppelganger(&mut self) {
        let houses = self.houses();
        let lacking = |kind: usize, number: usize| format!("{}{}", LACKING[kind], number + 1);
        for (kind, alike) in houses.iter().enumerate().filter(|(_, alike)| !alike.is_empty()) {
            for (number, cells) in alike.iter().enumerate() {
                self.draft
                    .push("houses", json!({"cells": format!("{} {}", names(cells), lacking(kind, number))}));
            }
            self.draft.push(
                "houses",
                json!({"cells": (0..alike.len()).map(|number| lacking(kind, number)).join(" ")}),
            );
        }
        for spot in houses[0].concat() {
            let through = houses.iter().enumerate().filter_map(|(kind, alike)| {
                Some(lacking(kind, alike.iter().position(|cells| cells.contains(&spot))?))
            });
            for (first, second) in through.collect_vec().iter().tuple_combinations() {
                self.draft.push("clues", json!({"rule": format!("{spot} != 0 || {first} != {second}")}));
            }
        }
    }

    /// The largest houses all hold the same digits.
    fn same_values_in_regions(&mut self) {
        let largest = self.houses().concat().into_iter().max_set_by_key(Vec::len);
        for other in largest.iter().skip(1).filter(|cells| cells.len() < self.draft.size).collect_vec() {
            self.draft.extend("same-values");
            self.draft.push(
                "clues",
                json!({"kind": "same-values", "cells": format!("{} | {}", names(&largest[0]), names(other))}),
            );
        }
    }

    /// The cells with these values form one region, which is not empty and may have a size.
    fn connected(&mut self, prefix: &str, values: &str, size: Option<&str>) -> Result<()> {
        let group = self.grid.groups.iter().position(|group| group.prefix == prefix);
        let group =
            group.ok_or_else(|| damaged(FORMAT, format!("there is no `Var` for `{}`", excerpt(prefix))))?;
        let (values, size) =
            (numbers(values)?, size.filter(|size| !size.is_empty()).map(number).transpose()?);
        let set = values.iter().join("/");
        match group {
            0 => self.draft.push("connected", set),
            _ if self.grid.is_layer(group) => {
                let connected = &mut self.draft.keys["layers"][prefix]["connected"];
                *connected =
                    connected.as_array().into_iter().flatten().cloned().chain([set.into()]).collect();
            }
            _ => return Err(unsupported(FORMAT, "ConnectedValues on a Var of another shape than the grid")),
        }
        let (least, most) = (size.unwrap_or(1), size.map_or(1, |size| size.saturating_add(1)));
        let step = format!("min(found + (a in {{{}}}), {most})", values.iter().join(", "));
        let scan =
            json!({"start": {"found": 0}, "step": {"found": step}, "accept": format!("found == {least}")});
        let says =
            size.map_or("the region is not empty".to_owned(), |size| format!("the region has {size} cells"));
        let kind = self.kind("region-size", json!({"says": says, "scans": [scan]}));
        self.draft
            .push("every", json!({"kind": kind, "houses": "grid", "layer": (group > 0).then_some(prefix)}));
        Ok(())
    }
}
