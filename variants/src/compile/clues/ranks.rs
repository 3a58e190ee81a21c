//! The rule `rank` of a kind: where a line comes among all rows and columns, read from both ends as numbers.
//!
//! A helper says for each rival whether it is lower. Where each side of the grid begins its lines with all the digits,
//! a rank fixes its line's first digit, and the line has one rival on each other side: the one that begins alike.

use std::cmp::Ordering;

use coverset_engine::model::{House, Relation};
use coverset_engine::{Candidate, Cell, Digit, DigitSet};
use itertools::Itertools;

use super::instance::Instance;
use crate::compile::builder::Unnamed;
use crate::document::RankRule;
use crate::fault::{At, Result};

/// The kind of a side's lines, whether they are read backwards, and what the side is called.
const SIDES: [(&str, bool, &str); 4] = [
    (House::ROW, false, "left"),
    (House::ROW, true, "right"),
    (House::COLUMN, false, "top"),
    (House::COLUMN, true, "bottom"),
];

struct Line {
    /// `row-2-from-the-left`.
    name: String,
    side: &'static str,
    cells: Vec<Cell>,
}

impl Instance<'_> {
    fn lines(&self) -> Vec<Line> {
        let of_side = |&(kind, is_reversed, side): &(&'static str, bool, &'static str)| {
            let houses = self.compiler.builder.houses().filter(move |house| house.kind == kind);
            (1..).zip(houses).map(move |(number, house): (usize, _)| {
                let cells = if is_reversed {
                    house.cells.iter().rev().copied().collect()
                } else {
                    house.cells.clone()
                };
                Line { name: format!("{kind}-{number}-from-the-{side}"), side, cells }
            })
        };
        SIDES.iter().flat_map(of_side).collect()
    }

    pub fn rank(&self, rule: &RankRule, at: At) -> Result<Vec<Unnamed>> {
        let (board, frame, lines) = (self.board(), self.frame(), self.lines());
        let own = lines
            .iter()
            .find(|line| line.cells == self.span.cells)
            .filter(|_| lines.iter().map(|line| line.cells.len()).all_equal());
        let own = own.ok_or_else(|| {
            self.at.fault("bad-clue", "a rank is for a whole row or column of a square grid")
        })?;
        let may_tie = frame.value_or(rule.ties.as_ref(), 0, at.key("ties"))? != 0;
        let others = lines.iter().filter(|line| line.name != own.name);
        let Some(place) = rule.place.as_ref().map(|place| frame.value(place, at.key("place"))).transpose()?
        else {
            return others.map(|other| self.compare(own, other, None, None, may_tie)).flatten_ok().collect();
        };
        if !(1..=lines.len() as i64).contains(&place) {
            return Err(self.at.fault("bad-clue", format!("ranks run from 1 to {}", lines.len())));
        }
        let has_all_digits = |&(.., side): &(_, _, &str)| {
            let firsts = lines
                .iter()
                .filter(|line| line.side == side)
                .map(|line| line.cells[0])
                .sorted_unstable()
                .collect_vec();
            firsts.len() == board.size() && self.compiler.builder.houses().any(|house| house.cells == firsts)
        };
        let rising = board.digits().iter().sorted_by_key(|&digit| board.value(digit)).collect_vec();
        let first = SIDES.iter().all(has_all_digits).then(|| rising[(place as usize - 1) / SIDES.len()]);
        let lower = if first.is_some() { (place - 1) % SIDES.len() as i64 } else { place - 1 };
        let builder = self.constraint_builder();
        let mut constraints = Vec::from_iter(
            first.map(|first| builder.only(own.cells[0], DigitSet::of(first))).transpose()?.flatten(),
        );
        let helper = |other: &Line| {
            let rival = if first.is_some() {
                format!("{}-rival", other.side)
            } else {
                format!("rival-in-{}", other.name)
            };
            self.glossary().switch(format!("{}.{rival}", own.name))
        };
        let rivals = others
            .filter(|other| first.is_none() || other.side != own.side)
            .map(|other| (other, helper(other)))
            .collect_vec();
        let Some(helpers) = rivals
            .iter()
            .map(|one| one.1)
            .dedup()
            .map(|helper| Some(vec![helper?]))
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(constraints);
        };
        constraints.extend(builder.add_up(
            &helpers,
            |_, read| Ok(board.value_of(read[0])),
            Relation::Equal,
            lower,
        )?);
        for (other, helper) in rivals {
            constraints.extend(self.compare(own, other, first, helper, may_tie)?);
        }
        Ok(constraints)
    }

    /// The constraint that `helper` says whether `other` is the lower, if `other` begins with the digit `first`.
    fn compare(
        &self,
        own: &Line,
        other: &Line,
        first: Option<Digit>,
        helper: Option<Cell>,
        may_tie: bool,
    ) -> Result<Option<Unnamed>> {
        let board = self.board();
        let mut stages =
            own.cells.iter().zip(&other.cells).map(|(&own, &other)| vec![other, own]).collect_vec();
        // A line and its own reverse differ in their first halves, or not at all.
        if own.cells.iter().eq(other.cells.iter().rev()) {
            stages.truncate(own.cells.len().div_ceil(2));
        }
        stages[0].truncate(if first.is_some() { 1 } else { 2 });
        stages.push(Vec::from_iter(helper));
        // The state is how the other line compares so far, unless it is no rival.
        let run = |stage: usize, order: Option<Ordering>, known: &[Candidate]| {
            let value = |place: usize| {
                known.iter().find(|one| one.cell == stages[stage][place]).map(|&one| board.value_of(one))
            };
            Ok(match (order, first) {
                (None, _) => Some(None),
                (Some(order), _) if stage + 1 == stages.len() => {
                    let is_told = helper.is_none() || value(0) == Some(order.is_lt().into());
                    (is_told && (may_tie || order.is_ne())).then_some(None)
                }
                (_, Some(first)) if stage == 0 => {
                    Some(order.filter(|_| value(0) == Some(board.value(first))))
                }
                (Some(order), _) => Some(Some(order.then(value(0).cmp(&value(1))))),
            })
        };
        self.constraint_builder().staged(own.cells[0], &stages, Some(Ordering::Equal), run)
    }
}
