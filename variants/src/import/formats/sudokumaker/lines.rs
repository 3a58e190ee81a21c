//! Sudoku Maker's lines. One that ends on its first cell is read by position, and not as a loop.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{FORMAT, Maker};
use crate::fault::Result;
use crate::import::formats::draft::{is_closed, names};
use crate::import::formats::{items, unsupported};

/// The cells of `parts`, joined wherever two share one.
fn merged(parts: impl IntoIterator<Item = Vec<Spot>>) -> Vec<Vec<Spot>> {
    parts.into_iter().fold(Vec::new(), |groups, part| {
        let (met, mut apart): (Vec<Vec<Spot>>, Vec<_>) =
            groups.into_iter().partition(|group| group.iter().any(|cell| part.contains(cell)));
        apart.push(met.into_iter().flatten().chain(part).unique().collect());
        apart
    })
}

/// A closed line as two open ones, which between them have each run of `reach` cells.
fn opened(line: &[Spot], reach: usize) -> Vec<&[Spot]> {
    let last = line.len() - 1;
    if is_closed(line) {
        vec![&line[..last], &line[line.len().saturating_sub(reach).max(1)..]]
    } else {
        vec![line]
    }
}

impl Maker<'_> {
    pub(super) fn add_lines(&mut self, number: u64, entry: &Value) -> Result<()> {
        let mut lines = self.cell_lists(&entry[if number == 300 { "thermometers" } else { "lines" }])?;
        lines.retain(|line| line.len() > 1);
        match number {
            400 => merged(lines).iter().for_each(|cells| self.draft.clue("renban", "renban", cells, &[])),
            404 => self.add_region_sums(&lines, entry["singleRegionTotals"] == true),
            408 => items(&entry["bulbsWithArrows"]).iter().try_for_each(|bulb| self.add_arrows(bulb))?,
            _ => lines.iter().try_for_each(|line| self.add_line(number, entry, line))?,
        }
        Ok(())
    }

    fn add_line(&mut self, number: u64, entry: &Value, line: &[Spot]) -> Result<()> {
        let last = line.len() - 1;
        let mut place =
            |kind: &str, arguments: &[(&str, Value)]| self.draft.clue(kind, kind, line, arguments);
        match number {
            300 | 403 | 407 if is_closed(line) => {
                return Err(unsupported(FORMAT, "a line whose two ends are one cell"));
            }
            300 if entry["slow"] == true => place("slow-thermometer", &[]),
            300 => place("thermometer", &[]),
            401 => place("whisper", &[("gap", entry["minDifference"].as_i64().unwrap_or(5).into())]),
            403 if last == 1 => {}
            403 => place("between-line", &[]),
            407 => place("lockout-line", &[("gap", (self.digits.len() / 2).into())]),
            409 if last > 1 && !is_closed(line) => place("double-arrow", &[]),
            409 if last == 1 => self.draft.push("sums", format!("{} + {} == 0", line[0], line[1])),
            409 => self.draft.equal_sums(&[vec![line[0], line[last]], line[1..last].to_vec()]),
            402 => self.draft.palindrome(line),
            405 => {
                let sum =
                    json!({"repeat": "length - 2", "weight": "(i == k) - 2 * (i == k + 1) + (i == k + 2)"});
                let about =
                    "The digits on a sequence line rise or fall by one and the same step, which may be 0.";
                self.place_own("sequence", json!({"about": about, "sums": [sum]}), &opened(line, 3));
            }
            _ => self.add_group_line(entry, line),
        }
        Ok(())
    }

    fn place_own(&mut self, name: &str, kind: Value, lines: &[&[Spot]]) {
        self.draft.declare("kinds", name, kind);
        lines.iter().for_each(|line| self.draft.push("clues", json!({"kind": name, "cells": names(line)})));
    }

    /// Any cells in a row, as many as there are groups, lie in different groups.
    fn add_group_line(&mut self, entry: &Value, line: &[Spot]) {
        let groups = self.digit_groups(&entry["groups"]).into_iter().sorted_unstable().collect_vec();
        let lines = opened(line, groups.len());
        let spelled = groups.iter().map(|group| group.iter().join("")).join("-");
        let built_in = [
            ("123-456-789", "entropic-line"),
            ("147-258-369", "modular-line"),
            ("13579-2468", "parity-line"),
        ];
        if let Some((_, kind)) =
            built_in.iter().find(|(known, _)| *known == spelled && self.digits.len() == 9)
        {
            return lines.iter().for_each(|line| self.draft.clue(kind, kind, line, &[]));
        }
        let sets = groups.iter().map(|group| format!("{{{}}}", group.iter().join(", "))).collect_vec();
        let rule = sets.iter().map(|set| format!("!(a in {set} && b in {set})")).join(" && ");
        let about =
            format!("Any {} cells in a row are in different groups of {}.", sets.len(), sets.join(", "));
        if groups.len() > 1 {
            let pairs = [json!({"where": format!("j - i < {}", groups.len()), "rule": rule})];
            self.place_own(&format!("line-{spelled}"), json!({"about": about, "pairs": pairs}), &lines);
        }
    }

    fn add_region_sums(&mut self, lines: &[Vec<Spot>], is_pooled: bool) {
        let width = self.draft.shape[1];
        let region = |cell: &Spot| self.regions[(cell.row - 1) * width + cell.column - 1];
        for cells in merged(lines.to_vec()) {
            let own = lines.iter().filter(|line| cells.contains(&line[0])).collect_vec();
            let steps = own.iter().flat_map(|line| line.iter().copied().tuple_windows());
            let joins = match is_pooled {
                true => cells.iter().copied().tuple_combinations().collect_vec(),
                false => steps.collect(),
            };
            let joins = joins.into_iter().filter(|(a, b)| region(a) == region(b)).map(|(a, b)| vec![a, b]);
            let mut segments = merged(cells.iter().map(|&cell| vec![cell]).chain(joins));
            segments.retain(|segment| region(&segment[0]).is_some());
            let is_plain = own[..] == [&cells] && !is_pooled && self.draft.has_boxes();
            match segments.len() {
                0 | 1 => {}
                _ if is_plain => self.draft.clue("region-sum-line", "region-sum-line", &cells, &[]),
                _ => self.draft.equal_sums(&segments),
            }
        }
    }

    fn add_arrows(&mut self, entry: &Value) -> Result<()> {
        // A pill is read in the grid's order, whichever way it was drawn.
        let bulb = self.cells(&entry["bulbCells"])?.into_iter().sorted_unstable().collect_vec();
        let pill = Vec::from_iter((bulb.len() > 1).then(|| ("pill", bulb.len().into())));
        for arrow in self.cell_lists(&entry["arrows"])?.iter().filter(|arrow| arrow.len() > 1) {
            if bulb.is_empty() || arrow.last().is_some_and(|end| bulb.contains(end)) {
                return Err(unsupported(FORMAT, "an arrow that has no bulb, or ends on it"));
            }
            self.draft.clue("arrow", "arrow", &[&bulb[..], &arrow[1..]].concat(), &pill);
        }
        Ok(())
    }
}
