//! One propagator for each kind of constraint: what a reader sees in it without listing its fillings.

mod any;
mod linear;
pub mod regions;
mod sum;

pub(crate) use any::{narrow_to_options, under as under_option};

use crate::model::{Condition, Connection, Constraint, PairTable, Scan, Sight};
use crate::{Cell, DigitSet, fillings};

/// With no more undecided cells than this, a reader sees at a glance all that fits.
pub(super) const MOST_AT_A_GLANCE: usize = 3;

/// Each variable of regions to find takes several walks through the grid.
const WORK_PER_REGION_VARIABLE: usize = 8;

/// Narrows the cells of one constraint. A propagator needs no code to explain an inference: `explain` runs it
/// again with earlier inferences undone, and so finds those that it needs.
trait Propagator {
    /// Removes from `digits`, which has a set per cell, some that occur in no filling. It must empty a set
    /// if every cell has one digit and the constraint fails.
    fn propagate(&self, sight: Sight, cells: &[Cell], digits: &mut [DigitSet]);

    /// How many alternatives a reader must list to follow that.
    fn cases(&self, _: Sight, _: &[DigitSet]) -> usize {
        1
    }
}

fn propagator(condition: &Condition) -> &dyn Propagator {
    match condition {
        Condition::Pair(table) => &**table,
        Condition::Sum(sum) => sum,
        Condition::Linear(linear) => &**linear,
        Condition::Scan(scan) => &**scan,
        Condition::Connected(connection) => &**connection,
        Condition::Regions(regions) => &**regions,
        Condition::When(when) => when.as_options(),
        Condition::Any(any) => &**any,
    }
}

/// Runs the constraint's propagator on `digits`, which has a set for each of its cells.
pub fn propagate(sight: Sight, constraint: &Constraint, digits: &mut [DigitSet]) {
    propagator(&constraint.condition).propagate(sight, &constraint.cells, digits);
}

/// About how much work that is, in the search's units.
pub(crate) fn work(condition: &Condition) -> usize {
    match condition.options() {
        Some(any) => any.members().map(|member| 4 + work(&member.constraint.condition)).sum(),
        None if matches!(condition, Condition::Regions(_)) => WORK_PER_REGION_VARIABLE * condition.length(),
        None => condition.length() + condition.scan_states(),
    }
}

/// The same as [`propagate`], but with few undecided cells it keeps only what fits.
pub fn glance(sight: Sight, constraint: &Constraint, digits: &mut [DigitSet]) {
    match is_small(constraint, digits) && !constraint.is_pair() {
        true => digits.copy_from_slice(&fillings::support(sight, constraint, digits)),
        false => propagate(sight, constraint, digits),
    }
}

/// How many alternatives a reader must list to follow [`glance`].
pub(super) fn cases(sight: Sight, constraint: &Constraint, digits: &[DigitSet]) -> usize {
    if is_small(constraint, digits) { 1 } else { propagator(&constraint.condition).cases(sight, digits) }
}

pub(super) fn is_small(constraint: &Constraint, digits: &[DigitSet]) -> bool {
    constraint.condition.is_machine() && digits.iter().filter(|set| set.len() > 1).count() <= MOST_AT_A_GLANCE
}

/// Arc consistency: a digit stays if the other cell has a partner for it.
impl Propagator for PairTable {
    #[inline]
    fn propagate(&self, _: Sight, _: &[Cell], digits: &mut [DigitSet]) {
        let partners = [0, 1]
            .map(|side| digits[side].iter().fold(DigitSet::EMPTY, |all, one| all | self.partners(side, one)));
        digits[0] &= partners[1];
        digits[1] &= partners[0];
    }
}

/// A digit stays if it lies on an accepted run.
impl Propagator for Scan {
    fn propagate(&self, _: Sight, _: &[Cell], digits: &mut [DigitSet]) {
        digits.copy_from_slice(&self.support(digits));
    }

    /// The most states that the reader must keep in mind at any cell.
    fn cases(&self, _: Sight, digits: &[DigitSet]) -> usize {
        let (mut states, mut most) = (vec![0], 1);
        for (index, digits) in digits.iter().enumerate() {
            let moves =
                |&state: &usize| digits.iter().filter_map(move |digit| self.next(index, state, digit));
            states = states.iter().flat_map(moves).collect();
            states.sort_unstable();
            states.dedup();
            most = most.max(states.len());
        }
        most.min(self.alternatives().unwrap_or(most))
    }
}

impl Propagator for Connection {
    fn propagate(&self, _: Sight, _: &[Cell], digits: &mut [DigitSet]) {
        digits.copy_from_slice(&self.support(digits));
    }
}
