//! The items about regions to find. They name a cell's region by its cell of the group `CC`.
//!
//! What only compares regions is read without labels. Any other rule on `CC` reads a layer that numbers the regions.

use itertools::Itertools;
use serde_json::json;

use super::grid::Place;
use super::rule::Rule;
use super::{FORMAT, Reader, number};
use crate::fault::Result;
use crate::import::formats::{damaged, unsupported};

pub(super) const LABELS: &str = "CC";
const VARIANT: &str = "chaos-construction";
const ALIKE: &str = "a.region == b.region";

impl Reader {
    /// The drawn cells of these names, if all are cells of `CC`.
    fn region_cells(&self, names: &[&str]) -> Option<Vec<Place>> {
        let drawn = |place: Place| {
            (self.grid.groups[place.group].prefix == LABELS).then_some(Place { group: 0, ..place })
        };
        self.cells(names)
            .ok()?
            .into_iter()
            .map(drawn)
            .collect::<Option<Vec<_>>>()
            .filter(|cells| !cells.is_empty())
    }

    /// The rule of an item that only compares regions.
    pub(super) fn chaos(&mut self, name: &str, fields: &[&str]) -> Result<Option<Rule>> {
        Ok(match (name, fields) {
            ("ChaosArrow" | "ChaosCount", [control, rest @ ..]) => {
                Some(self.chaos_clue(name, control, rest)?)
            }
            ("SameValues", [count, names @ ..]) if number(count)? == names.len() as i64 => self
                .region_cells(names)
                .map(|cells| self.clue("chaos-lines", "same-region-line", self.by_position(&cells), None)),
            ("AllDifferent", names) => self.region_cells(names).map(|cells| {
                let says = "the cells all lie in different regions";
                let kind = json!({"says": says, "draw": "cage", "pairs": [{"rule": "a.region != b.region"}]});
                let cells = self.names(&cells.into_iter().unique().collect_vec());
                Rule::Clue(json!({"kind": self.kind("different-regions", kind), "cells": cells}))
            }),
            ("CountDistinct", [control, names @ ..]) => match self.region_cells(names) {
                Some(cells) => Some(
                    self.regions_visited(self.cells(&[control])?[0], cells.into_iter().unique().collect()),
                ),
                None => None,
            },
            _ => None,
        })
    }

    fn regions_visited(&mut self, control: Place, cells: Vec<Place>) -> Rule {
        let (kind, argument) = match cells.iter().position(|&cell| cell == control) {
            Some(place) => {
                let says = format!("the digit in place {} counts the regions that it visits", place + 1);
                (json!({"says": says, "counts": [{"at": place + 1, "alike": ALIKE, "total": "a"}]}), None)
            }
            None => {
                let counts = json!([{"alike": ALIKE, "total": "count"}]);
                let kind =
                    json!({"says": "it visits {count} regions", "parameters": ["count"], "counts": counts});
                (kind, Some(("count", json!(self.grid.name(control)))))
            }
        };
        let kind = self.kind("regions-visited", kind);
        self.clue(VARIANT, &kind, self.names(&cells), argument)
    }

    /// The control cell's digit counts cells in the region of an origin, less an offset.
    fn chaos_clue(&mut self, name: &str, control: &str, fields: &[&str]) -> Result<Rule> {
        let (control, is_arrow) = (self.cells(&[control])?[0], name == "ChaosArrow");
        let offset =
            fields.first().filter(|offset| !offset.is_empty()).map_or(Ok(0), |offset| number(offset))?;
        let arms =
            fields.get(1..).unwrap_or_default().split(|name| *name == "-").filter(|arm| !arm.is_empty());
        let arms: Option<Vec<_>> = arms.map(|arm| self.region_cells(arm)).collect();
        let arms =
            arms.ok_or_else(|| damaged(FORMAT, format!("a {name} needs cells of a ChaosConstruction")))?;
        let origin = match arms.iter().map(|arm| arm[0]).all_equal_value() {
            Ok(origin) => origin,
            Err(None) => control,
            Err(_) => return Err(unsupported(FORMAT, "a ChaosArrow whose arms start in different cells")),
        };
        let rests = arms
            .iter()
            .filter(|arm| arm.len() > 1)
            .map(|arm| format!(" | {}", self.names(&arm[1..])))
            .join("");
        let cells =
            self.grid.name(origin) + &rests + if rests.is_empty() && !arms.is_empty() { " |" } else { "" };
        let kind = match (is_arrow, offset) {
            (true, 0) if control == origin => "chaos-arrow",
            (true, 1) if control == origin => "chaos-arrow-beyond",
            (false, 0) if control == origin => "chaos-count",
            _ => {
                let mut kind = json!({"draw": "none", "parameters": ["count"]});
                let (test, says) =
                    if is_arrow { ("while", "follow on from it") } else { ("where", "it lists") };
                kind["counts"] = json!([{test: ALIKE, "total": "count"}]);
                kind["says"] =
                    format!("the region of its first cell has {{count}} cells that {says}, itself included")
                        .into();
                match is_arrow {
                    true => kind["toward"] = "up down left right".into(),
                    false => {
                        kind["offsets"] =
                            (-1..=1).cartesian_product(-1..=1).map(|steps| json!(steps)).collect()
                    }
                }
                let (kind, count) =
                    (self.kind("region-cells", kind), format!("{} + {offset}", self.grid.name(control)));
                return Ok(self.clue(VARIANT, &kind, cells, Some(("count", json!(count)))));
            }
        };
        Ok(self.clue(VARIANT, kind, cells, None))
    }

    /// Declares the layer of labels, if some rule reads it.
    pub(super) fn number_regions(&mut self) {
        if json!(self.draft.keys).to_string().contains(&format!(".{LABELS}")) {
            let values = format!("{}..{}", self.grid.values.start(), self.grid.values.end());
            self.draft.declare("layers", LABELS, json!({"values": values, "labels": true, "hidden": true}));
        }
    }
}
