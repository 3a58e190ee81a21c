//! Constructive disjunction: a digit stays if the constraints of some option leave it.

use smallvec::SmallVec;

use super::{Propagator, cases, glance};
use crate::model::{Any, Constraint, Member, Sight};
use crate::{Cell, DigitSet};

type Digits = SmallVec<[DigitSet; 32]>;

impl Propagator for Any {
    fn propagate(&self, sight: Sight, _: &[Cell], digits: &mut [DigitSet]) {
        narrow_to_options(self, digits, |part, digits| glance(sight, part, digits));
    }

    /// Each option that is still possible, and the further cases of the constraints in all.
    fn cases(&self, sight: Sight, digits: &[DigitSet]) -> usize {
        let narrow = |part: &Constraint, digits: &mut [DigitSet]| glance(sight, part, digits);
        let possible = self.options().iter().filter(|option| under(option, digits, &narrow).is_some());
        let further =
            self.members().map(|member| cases(sight, &member.constraint, &member.share_of(digits)) - 1);
        possible.count().max(1) + further.sum::<usize>()
    }
}

/// Cuts `digits` down to what some option leaves, where `narrow` says what one constraint does.
pub(crate) fn narrow_to_options(
    any: &Any,
    digits: &mut [DigitSet],
    narrow: impl Fn(&Constraint, &mut [DigitSet]),
) {
    let mut kept = Digits::from_elem(DigitSet::EMPTY, digits.len());
    for left in any.options().iter().filter_map(|option| under(option, digits, &narrow)) {
        kept.iter_mut().zip(left).for_each(|(kept, left)| *kept |= left);
        if kept[..] == *digits {
            break;
        }
    }
    digits.copy_from_slice(&kept);
}

/// What is left of `digits` if `option` holds, unless it cannot.
pub(crate) fn under(
    option: &[Member],
    digits: &[DigitSet],
    narrow: &impl Fn(&Constraint, &mut [DigitSet]),
) -> Option<Digits> {
    let (mut left, mut settled) = (Digits::from_slice(digits), 0);
    for member in option.iter().cycle() {
        if settled == option.len() {
            break;
        }
        let mut own = member.share_of(&left);
        narrow(&member.constraint, &mut own);
        if own.contains(&DigitSet::EMPTY) {
            return None;
        }
        settled = if own == member.share_of(&left) { settled + 1 } else { 1 };
        member.places.iter().zip(own).for_each(|(&place, digits)| left[place] = digits);
    }
    Some(left)
}
