//! Value symmetry breaking, by a precedence constraint on interchangeable digits.
//!
//! If a layout only forbids repeats and k digits have the same places, relabelling them turns one solution
//! into k! different ones. Exactly one of those has the digits in ascending order along a chosen full house,
//! so the search looks only for that one. This makes sparse grids quick to count, and spares refuting an
//! impossible layout k! times.

use super::singles::only_forbids_repeats;
use crate::model::Scan;
use crate::{Cell, Digit, DigitSet, Position};

/// Two or more interchangeable digits.
pub(super) struct Symmetry<'a> {
    pub(super) digits: DigitSet,
    /// The full house along which they are put in order.
    pub(super) house: &'a [Cell],
    /// Accepts the house's digits if they are in that order.
    pub(super) order: Scan,
}

impl<'a> Symmetry<'a> {
    /// The largest set of interchangeable digits, if it has `at_least` members, which must be 2 or more.
    pub(super) fn find(position: &'a Position, at_least: usize) -> Option<Self> {
        let (layout, candidates) = (position.declared_layout(), position.all_candidates());
        let alike = |digit: Digit| {
            candidates.iter().fold(layout.board().digits(), |alike, &digits| {
                if digits.contains(digit) { alike & digits } else { alike - digits }
            })
        };
        let digits = layout.board().digits().iter().map(alike).max_by_key(|digits| digits.len())?;
        if digits.len() < at_least || !only_forbids_repeats(layout) || !layout.board().helpers().is_empty() {
            return None;
        }
        let house = &layout.full_houses().next()?.1.cells;
        // The state is the digits still to come.
        let step = |_, &rest: &DigitSet, digit| {
            (!digits.contains(digit) || rest.first() == Some(digit)).then(|| rest.without(digit))
        };
        let order = Scan::new(layout.board(), house.len(), digits, step, |rest| rest.is_empty()).ok()?;
        Some(Self { digits, house, order })
    }
}
