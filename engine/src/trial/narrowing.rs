//! What a reader sees in one constraint without going through cases.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Sheet, Spread};
use crate::layout::{Condition, Constraint, Relation, Sum};
use crate::{Cell, ConstraintId, DigitSet, Layout, Position, fillings};

/// With no more undecided cells than this, a reader sees at a glance what fits.
const MOST_AT_A_GLANCE: usize = 3;

/// A constraint's memory starts afresh at this size.
const MOST_REMEMBERED: usize = 1 << 13;

/// What one constraint has kept of the digits that it was given. It only saves time.
type Memory = Mutex<FxHashMap<Vec<DigitSet>, Vec<DigitSet>>>;

/// Per declared constraint.
struct Memories(Vec<Memory>);

/// A constraint, with the groups of its cells that differ if it is a sum.
pub(super) struct Reading<'a> {
    pub id: ConstraintId,
    pub constraint: &'a Constraint,
    groups: Vec<(Vec<Cell>, i64)>,
    memory: Option<&'a Memory>,
}

impl<'a> Reading<'a> {
    pub fn new(position: &'a Position, id: ConstraintId) -> Self {
        let constraint = position.constraint(id);
        let groups = match &constraint.condition {
            Condition::Sum(sum) => {
                let terms = constraint.cells.iter().copied().zip(sum.weights.iter().copied());
                Spread::groups(position.layout(), terms)
            }
            _ => Vec::new(),
        };
        let memories =
            |layout: &Layout| Memories(layout.constraints().iter().map(|_| Memory::default()).collect());
        Self { id, constraint, groups, memory: position.layout().derived(memories).0.get(id.index()) }
    }

    /// Puts in `kept`, per cell, the digits that have a partner, are within a sum's bounds, or lie on a run.
    pub fn narrow(&self, layout: &Layout, spread: &Spread, sheet: &Sheet, kept: &mut Vec<DigitSet>) {
        kept.clear();
        kept.extend(self.constraint.cells.iter().map(|&cell| sheet.digits(cell)));
        if let Condition::Pair(table) = &self.constraint.condition {
            let partners = [0, 1].map(|side| {
                kept[side].iter().fold(DigitSet::EMPTY, |all, digit| all | table.partners(side, digit))
            });
            (kept[0], kept[1]) = (kept[0] & partners[1], kept[1] & partners[0]);
            return;
        }
        let mut memory = self.memory.map(|memory| memory.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = memory.as_ref().and_then(|memory| memory.get(kept)) {
            return kept.copy_from_slice(known);
        }
        let digits = std::mem::replace(kept, self.worked_out(layout, spread, sheet));
        if let Some(memory) = &mut memory {
            if memory.len() == MOST_REMEMBERED {
                memory.clear();
            }
            memory.insert(digits, kept.clone());
        }
    }

    fn worked_out(&self, layout: &Layout, spread: &Spread, sheet: &Sheet) -> Vec<DigitSet> {
        let digits = self.constraint.cells.iter().map(|&cell| sheet.digits(cell)).collect_vec();
        match &self.constraint.condition {
            Condition::Pair(_) => digits,
            _ if digits.iter().filter(|set| set.len() > 1).count() <= MOST_AT_A_GLANCE => {
                fillings::support(layout, self.constraint, &digits)
            }
            Condition::Scan(scan) => scan.support(&digits),
            Condition::Connected(connection) => connection.support(&digits),
            Condition::Sum(sum) => {
                self.within_bounds(sum, spread, sheet).unwrap_or_else(|| vec![DigitSet::EMPTY; digits.len()])
            }
        }
    }

    /// The digits with which the sum's least and most still take in its total.
    fn within_bounds(&self, sum: &Sum, spread: &Spread, sheet: &Sheet) -> Option<Vec<DigitSet>> {
        let sets = |cells: &[Cell]| cells.iter().map(|&cell| sheet.digits(cell)).collect_vec();
        let bounds = self.groups.iter().map(|(cells, weight)| spread.bounds(&sets(cells), *weight));
        let bounds = bounds.collect::<Option<Vec<_>>>()?;
        let [least, most] = [0, 1].map(|end| bounds.iter().map(|ends| ends[end]).sum::<i64>());
        let mut kept = sets(&self.constraint.cells);
        for ((cells, weight), [low, high]) in self.groups.iter().zip(bounds) {
            let fits = |[own_low, own_high]: [i64; 2]| match sum.relation {
                Relation::Equal => (least - low + own_low..=most - high + own_high).contains(&sum.total),
                Relation::AtMost => least - low + own_low <= sum.total,
                Relation::Unequal => true,
            };
            let mut supposed = sets(cells);
            for (place, &cell) in cells.iter().enumerate() {
                let digits = sheet.digits(cell).iter().filter(|&digit| {
                    supposed
                        .iter_mut()
                        .zip(cells)
                        .for_each(|(set, &mate)| *set = sheet.digits(mate).without(digit));
                    supposed[place] = DigitSet::of(digit);
                    spread.bounds(&supposed, *weight).is_some_and(fits)
                });
                kept[self.constraint.cells.iter().position(|&other| other == cell)?] = digits.collect();
            }
        }
        Some(kept)
    }
}
