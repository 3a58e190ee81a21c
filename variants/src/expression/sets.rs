//! Sets of the numbers from 0 to 62, each held as the bits of one value.

use super::{Binary, Comparison};

const LARGEST: i64 = 62;

/// A number that describes a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OfSet {
    Count,
    Sum,
    Min,
    Max,
}

/// An operator with a set on at least one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WithSet {
    In,
    Union,
    Difference,
    Intersection,
    Subset,
    Superset,
    /// Adds a number to each member, and drops those that leave the range.
    Shift,
}

/// The set from `first` to `last`, which is empty if they are the wrong way round.
pub(super) fn range(first: i64, last: i64) -> Result<i64, &'static str> {
    if first > last {
        Ok(0)
    } else if first < 0 || last > LARGEST {
        Err("has a member outside 0 to 62, the limits of a set")
    } else {
        Ok((i64::MAX >> (LARGEST - last)) & (-1 << first))
    }
}

/// The set of `numbers`, unless one is out of range.
pub(crate) fn set_of(numbers: &[i64]) -> Option<i64> {
    numbers.iter().try_fold(0, |set, &number| Some(set | range(number, number).ok()?))
}

/// A set's members in rising order.
pub(crate) fn members(set: i64) -> impl Iterator<Item = i64> {
    let rests = std::iter::successors(Some(set & i64::MAX), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros().into())
}

impl OfSet {
    pub fn apply(self, set: i64) -> Result<i64, &'static str> {
        match self {
            Self::Count => Ok(set.count_ones().into()),
            Self::Sum => Ok(members(set).sum()),
            Self::Min | Self::Max if set == 0 => Err("takes an end of an empty set"),
            Self::Min => Ok(set.trailing_zeros().into()),
            Self::Max => Ok(set.ilog2().into()),
        }
    }
}

impl WithSet {
    /// What `operator` means between two sets, if anything.
    pub fn meaning_of(operator: Binary) -> Option<Binary> {
        Some(Binary::WithSet(match operator {
            Binary::Compare(Comparison::Equal | Comparison::Unequal) => return Some(operator),
            Binary::Compare(Comparison::AtMost) => Self::Subset,
            Binary::Compare(Comparison::AtLeast) => Self::Superset,
            Binary::Add => Self::Union,
            Binary::Subtract => Self::Difference,
            Binary::Multiply => Self::Intersection,
            _ => return None,
        }))
    }

    pub fn is_condition(self) -> bool {
        matches!(self, Self::In | Self::Subset | Self::Superset)
    }

    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::In => i64::from((0..=LARGEST).contains(&left) && right >> left & 1 != 0),
            Self::Union => left | right,
            Self::Difference => left & !right,
            Self::Intersection => left & right,
            Self::Subset => i64::from(left & !right == 0),
            Self::Superset => i64::from(right & !left == 0),
            Self::Shift if (0..=LARGEST).contains(&right) => (left << right) & i64::MAX,
            Self::Shift if (-LARGEST..0).contains(&right) => left >> -right,
            Self::Shift => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::expression::Expression;
    use crate::fault::At;

    fn value(text: &str) -> Result<i64, String> {
        let at = At::default();
        let parsed = Expression::over(text.to_owned(), &["a"], at);
        parsed.and_then(|parsed| parsed.evaluate(&["a"], &[4], at)).map_err(|fault| fault.message)
    }

    #[test]
    fn sets_are_built_combined_and_measured() {
        for (text, expected) in [
            ("a in {1, 4, 7}", 1),
            ("a + 1 in {1, 4, 7}", 0),
            ("-1 in {0..62} || 63 in {0..62}", 0),
            ("count({1..a} + {9})", 5),
            ("sum({1..a} - {2})", 8),
            ("min({3..9} * {a..20}) * 10 + max({3..9})", 49),
            ("shift({1, 60}, a) == {5}", 1),
            ("shift({1, 60}, -a) == {56}", 1),
            ("{a} <= {1..5} && {1..5} >= {} && {a..1} == {}", 1),
            ("count(if(a > 3, {1, 2}, {}))", 2),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn sets_and_numbers_do_not_mix() {
        for (text, cause) in [
            ("{1} + 1", "a set is needed"),
            ("1 + {1}", "a number is needed"),
            ("a in 4", "a set is needed"),
            ("{1}", "a number is needed"),
            ("{1} < {2}", "a number is needed"),
            ("count(a)", "a set is needed"),
            ("count(if(a > 3, {1}, 2))", "a set is needed"),
            ("count({63})", "outside 0 to 62"),
            ("min({})", "an empty set"),
            ("a in {1 2}", "expected `}`"),
        ] {
            assert!(value(text).is_err_and(|message| message.contains(cause)), "{text}: {:?}", value(text));
        }
    }
}
