//! The rules of a kind, each as the engine's pairs, sums and scans.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use coverset_engine::layout::{Condition, LayoutBuilder, PairTable, Relation, Scan, Sum};
use coverset_engine::{Board, Cell, Digit, DigitSet};
use itertools::Itertools;

use super::instance::{Frame, Instance, Work};
use crate::document::{ScanRule, SumRule};
use crate::expression::Expression;
use crate::fault::{At, Result};
use crate::limits::MAX_CLUE_CELLS;

/// The most entries of a list whose scans are joined.
const MOST_JOINED: usize = 6;

/// Cells, and what they must meet.
pub(super) type Demand = (Vec<Cell>, Condition);

impl Instance<'_> {
    /// All but its house. `marked` has the cells of every clue of its kind.
    pub fn conditions(&self, builder: &LayoutBuilder, marked: &[Cell], work: &Work) -> Result<Vec<Demand>> {
        let (board, kind, at, mut frame) = (builder.board(), self.kind(), self.declared.0, self.frame(work));
        let mut demands = Vec::new();
        for (index, &cell) in self.cells.iter().enumerate() {
            frame.go_to(index);
            if let Some(rule) = &kind.each {
                let kept = digits_where(board, &mut frame, "a", rule, at.key("each"))?;
                demands.extend(self.only(board, cell, kept)?);
            }
            if let Some(rule) = &kind.around {
                for other in board.adjacent(cell).filter(|other| !marked.contains(other)) {
                    demands.extend(self.pair(
                        board,
                        &mut frame,
                        [cell, other],
                        rule,
                        true,
                        at.key("around"),
                    )?);
                }
            }
        }
        let has_pairs = kind.neighbours.is_some() || !kind.pairs.is_empty();
        let length = self.cells.len();
        let forward = (0..length).filter(|_| has_pairs).tuple_combinations();
        let round_the_loop =
            forward.clone().filter(|_| self.is_loop).map(|(first, second)| (second, first + length));
        for (first, second) in forward.chain(round_the_loop) {
            frame.set("i", first as i64 + 1);
            frame.set("j", second as i64 + 1);
            let cells = [self.cells[first], self.cells[second % length]];
            if let Some(rule) = kind.neighbours.as_ref().filter(|_| second == first + 1) {
                demands.extend(self.pair(board, &mut frame, cells, rule, true, at.key("neighbours"))?);
            }
            for (pair, at) in kind.pairs.iter().zip((0..).map(|index| at.key("pairs").index(index))) {
                if frame.value_or(pair.filter.as_ref(), 1, at.key("where"))? != 0 {
                    demands.extend(self.pair(board, &mut frame, cells, &pair.rule, true, at.key("rule"))?);
                }
            }
        }
        for (index, rule) in kind.sums.iter().enumerate() {
            demands.extend(self.sums(&mut frame, rule, at.key("sums").index(index))?);
        }
        for (index, rule) in kind.scans.iter().enumerate() {
            demands.extend(self.scan(board, self.frame(work), rule, at.key("scans").index(index))?);
        }
        Ok(demands)
    }

    /// A scan of one cell, unless it keeps every digit.
    fn only(&self, board: &Board, cell: Cell, kept: DigitSet) -> Result<Option<Demand>> {
        let scan = Scan::new(board, 1, (), |_, (), digit| kept.contains(digit).then_some(()), |()| true);
        let scan = scan.map_err(|error| self.at.refusal(error))?;
        Ok((kept != board.digits()).then(|| (vec![cell], Condition::Scan(Arc::new(scan)))))
    }

    /// The pair in which `rule` comes out as `wanted`, unless any two digits will do.
    pub fn pair(
        &self,
        board: &Board,
        frame: &mut Frame,
        cells: [Cell; 2],
        rule: &Expression,
        wanted: bool,
        at: At,
    ) -> Result<Option<Demand>> {
        let partners = |first: Digit| {
            frame.set("a", board.value(first));
            let passing = digits_where(board, frame, "b", rule, at)?;
            Ok(if wanted { passing } else { board.digits() - passing })
        };
        let partners: Vec<DigitSet> = board.digits().iter().map(partners).collect::<Result<_>>()?;
        if cells[0] == cells[1] {
            let kept = board.digits().iter().filter(|digit| partners[digit.index()].contains(*digit));
            return self.only(board, cells[0], kept.collect());
        }
        let table = PairTable::new(&self.declared.1.name, board, |a, b| partners[a.index()].contains(b));
        let binds = partners.iter().any(|&partners| partners != board.digits());
        Ok(binds.then(|| (cells.to_vec(), Condition::Pair(Arc::new(table)))))
    }

    fn sums(&self, frame: &mut Frame, rule: &SumRule, at: At) -> Result<Vec<Demand>> {
        let count = frame.value_or(rule.repeat.as_ref(), 1, at.key("repeat"))?;
        at.key("repeat").limit(count.max(0) as usize, MAX_CLUE_CELLS, "repeats of a sum")?;
        let mut demands = Vec::new();
        for round in 1..=count {
            frame.set("k", round);
            let mut weights: BTreeMap<Cell, i64> = BTreeMap::new();
            for (index, &cell) in self.cells.iter().enumerate() {
                frame.go_to(index);
                let weight = weights.entry(cell).or_default();
                *weight = weight.saturating_add(frame.value_or(rule.weight.as_ref(), 1, at.key("weight"))?);
            }
            weights.retain(|_, weight| *weight != 0);
            let (key, relation) = if rule.at_most.is_some() {
                ("at_most", Relation::AtMost)
            } else {
                ("total", Relation::Equal)
            };
            let total = frame.value_or(rule.total.as_ref().or(rule.at_most.as_ref()), 0, at.key(key))?;
            if !weights.is_empty() {
                let sum = Sum { weights: weights.values().copied().collect(), relation, total };
                demands.push((weights.into_keys().collect(), Condition::Sum(sum)));
            } else if total < 0 || (total > 0 && rule.at_most.is_none()) {
                return Err(self.blame(
                    self.at.fault("bad-clue", format!("no cell counts toward its total of {total}")),
                ));
            }
        }
        Ok(demands)
    }

    fn scan<'a>(
        &self,
        board: &Board,
        mut frame: Frame<'a>,
        rule: &'a ScanRule,
        at: At,
    ) -> Result<Option<Demand>> {
        let starts = rule
            .start
            .iter()
            .enumerate()
            .map(|(index, (_, start))| frame.value(start, at.key("start").member(index)));
        let start: Vec<i64> = starts.try_collect()?;
        rule.start.iter().for_each(|(name, _)| frame.add_state(name));
        let (frame, fault) = (RefCell::new(frame), RefCell::new(None));
        // The first fault stops every run, and is reported once the machine is unrolled.
        let attempt = |run: &dyn Fn(&mut Frame) -> Result<Option<Vec<i64>>>| {
            let mut fault = fault.borrow_mut();
            fault.is_none().then(|| run(&mut frame.borrow_mut()).map_err(|met| *fault = Some(met)).ok()?)?
        };
        let step = |index, state: &Vec<i64>, digit| {
            attempt(&|frame| {
                frame.go_to(index);
                frame.set("a", board.value(digit));
                frame.set_states(state);
                let next = rule
                    .step
                    .iter()
                    .enumerate()
                    .map(|(index, step)| frame.value(step, at.key("step").member(index)));
                let next: Vec<i64> = next.try_collect()?;
                frame.set_states(&next);
                Ok((frame.value_or(rule.keep.as_ref(), 1, at.key("keep"))? != 0).then_some(next))
            })
        };
        let accepts = |state: &Vec<i64>| {
            let verdict = attempt(&|frame| {
                frame.set_states(state);
                Ok((frame.value_or(rule.accept.as_ref(), 1, at.key("accept"))? != 0).then(Vec::new))
            });
            verdict.is_some()
        };
        let scan = Scan::new(board, self.cells.len(), start, step, accepts);
        let scan =
            fault.take().map_or_else(|| scan.map_err(|error| self.blame(self.at.refusal(error))), Err)?;
        if board.digits().iter().all(|digit| scan.next(0, 0, digit).is_none()) {
            return Err(self.blame(self.at.fault("bad-clue", "no digits can meet it")));
        }
        Ok((!scan.is_free()).then(|| (self.cells.clone(), Condition::Scan(Arc::new(scan)))))
    }
}

/// The scans of a list's entries as one, which sees that they compete for the cells. It only adds
/// inference, so there is none unless each entry is a single scan and together they stay small.
pub(super) fn joint_scan<'a>(board: &Board, entries: impl Iterator<Item = &'a [Demand]>) -> Option<Demand> {
    let lone_scan = |demands: &'a [Demand]| match demands {
        [(cells, Condition::Scan(scan))] => Some((cells, scan)),
        _ => None,
    };
    let scans: Vec<_> = entries.map(lone_scan).collect::<Option<_>>()?;
    let cells = *scans.iter().map(|(cells, _)| cells).all_equal_value().ok()?;
    if !(2..=MOST_JOINED).contains(&scans.len()) {
        return None;
    }
    let step = |index, states: &Vec<usize>, digit| {
        scans.iter().zip(states).map(|((_, scan), &state)| scan.next(index, state, digit)).collect()
    };
    let joint = Scan::new(board, cells.len(), vec![0; scans.len()], step, |_| true).ok()?;
    Some((cells.clone(), Condition::Scan(Arc::new(joint))))
}

/// The digits for which `rule` holds when `variable` has their value.
fn digits_where(
    board: &Board,
    frame: &mut Frame,
    variable: &str,
    rule: &Expression,
    at: At,
) -> Result<DigitSet> {
    board.digits().iter().try_fold(DigitSet::EMPTY, |passing, digit| {
        frame.set(variable, board.value(digit));
        Ok(if frame.holds(rule, at)? { passing | DigitSet::of(digit) } else { passing })
    })
}
