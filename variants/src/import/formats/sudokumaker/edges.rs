//! Sudoku Maker's clues between two cells, and what it forbids where there is none.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{FORMAT, Maker, value_of};
use crate::fault::Result;
use crate::import::formats::draft::names;
use crate::import::formats::{damaged, items};

const DIFFERENCE: u64 = 200;
const RATIO: u64 = 201;

impl Maker<'_> {
    /// The two cells of an edge, if it is in the grid.
    fn edge(&self, number: usize) -> Option<[Spot; 2]> {
        let width = self.draft.shape[1];
        let (row, place) = (number / (2 * width) + 1, number % (2 * width));
        let cells = match place.checked_sub(width) {
            None => [place, place + 1].map(|column| Spot { row, column }),
            Some(column) => [row, row + 1].map(|row| Spot { row, column: column + 1 }),
        };
        cells.iter().all(|&cell| self.draft.has(cell)).then_some(cells)
    }

    /// The edges of the clues of a type whose entry and value pass the test.
    fn marked(&self, number: u64, test: impl Fn(&Value, i64) -> bool) -> Vec<u64> {
        let clues = self
            .of_type(number)
            .flat_map(|entry| items(&entry["clues"]).iter().map(move |clue| (entry, clue)));
        let usual = if number == RATIO { 2 } else { 1 };
        let passing = clues.filter(|(entry, clue)| test(entry, value_of(clue).unwrap_or(usual)));
        passing.filter_map(|(_, clue)| clue["edge"].as_u64()).collect()
    }

    /// The edges where a ratio allows this difference although it is forbidden.
    fn lifted_by_ratios(&self, difference: i64) -> Vec<u64> {
        self.marked(RATIO, |entry, ratio| {
            let makes_it = |&digit: &i64| {
                digit
                    .checked_mul(ratio)
                    .is_some_and(|other| self.digits.contains(&other) && other - digit == difference)
            };
            entry["overrideNegativeDifferences"] != false && self.digits.iter().any(makes_it)
        })
    }

    /// Demands `rule` on every edge but those that are `lifted`. `about` says it in words.
    fn demand(&mut self, rule: &str, about: &str, lifted: &[u64]) {
        let numbers = (0..2 * self.regions.len()).filter(|&number| !lifted.contains(&(number as u64)));
        let cells = numbers.filter_map(|number| self.edge(number)).map(|cells| names(&cells)).collect_vec();
        if !cells.is_empty() {
            self.draft.push("pairs", json!({"rule": rule, "cells": cells, "about": about}));
        }
    }

    pub(super) fn add_non_consecutive(&mut self) -> Result<()> {
        let lifted = [self.marked(DIFFERENCE, |_, value| value == 1), self.lifted_by_ratios(1)].concat();
        if lifted.is_empty() {
            return self.draft.extend_classic("non-consecutive");
        }
        self.demand("abs(a - b) != 1", "The digits are not consecutive.", &lifted);
        Ok(())
    }

    pub(super) fn add_edge_clues(&mut self, number: u64, entry: &Value) -> Result<()> {
        let mut own = Vec::new();
        for clue in items(&entry["clues"]) {
            let cells = clue["edge"]
                .as_u64()
                .inspect(|&edge| own.push(edge))
                .and_then(|edge| self.edge(edge as usize));
            let cells = cells.ok_or_else(|| damaged(FORMAT, "a dot is outside the grid"))?;
            match (number, value_of(clue)) {
                (DIFFERENCE, None | Some(1)) => self.draft.clue("kropki", "white-dot", &cells, &[]),
                (DIFFERENCE, Some(value)) => {
                    self.draft.clue("kropki", "white-dot", &cells, &[("difference", value.into())])
                }
                (RATIO, None | Some(2)) => self.draft.clue("kropki", "black-dot", &cells, &[]),
                (RATIO, Some(value)) => {
                    self.draft.clue("kropki", "black-dot", &cells, &[("ratio", value.into())])
                }
                (_, Some(10)) => self.draft.clue("xv", "x", &cells, &[]),
                (_, Some(5)) => self.draft.clue("xv", "v", &cells, &[]),
                (_, Some(value)) => {
                    self.draft.push("sums", format!("{} + {} == {value}", cells[0], cells[1]))
                }
                (_, None) => return Err(damaged(FORMAT, "a sum between two cells has no value")),
            }
        }
        for value in items(&entry["negative"]).iter().filter_map(Value::as_i64) {
            let (rule, about, lifted) = match number {
                DIFFERENCE => (
                    format!("abs(a - b) != {value}"),
                    format!("The digits do not differ by {value}."),
                    self.lifted_by_ratios(value),
                ),
                RATIO => (
                    format!("a != {value} * b && b != {value} * a"),
                    format!("Neither digit is {value} times the other."),
                    self.marked(DIFFERENCE, |entry, _| entry["overrideNegativeRatios"] != false),
                ),
                _ => {
                    (format!("a + b != {value}"), format!("The digits do not add up to {value}."), Vec::new())
                }
            };
            self.demand(&rule, &about, &[&own[..], &lifted].concat());
        }
        Ok(())
    }
}
