//! Digits and sets of digits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A digit by its place in the board's list, from 0. Its value and symbol come from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(pub u8);

impl Digit {
    /// The digit as an array index.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of digits, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(pub u32);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);

    /// The first `size` digits.
    #[inline]
    pub fn all(size: usize) -> Self {
        Self(((1u64 << size) - 1) as u32)
    }

    /// One digit alone.
    #[inline]
    pub fn of(digit: Digit) -> Self {
        Self(1 << digit.0)
    }

    /// Whether `digit` is a member.
    #[inline]
    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.0 & 1 != 0
    }

    /// The number of members.
    #[inline]
    pub fn len(self) -> usize {
        // Portable x86-64 code has no instruction for this, and takes a dozen.
        static SMALL: [u8; 1 << 10] = {
            let (mut counts, mut bits) = ([0; 1 << 10], 0);
            while bits < counts.len() {
                counts[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            counts
        };
        SMALL.get(self.0 as usize).map_or_else(|| self.0.count_ones() as usize, |&count| count.into())
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest member.
    #[inline]
    pub fn first(self) -> Option<Digit> {
        (self.0 != 0).then(|| Digit(self.0.trailing_zeros() as u8))
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    /// The set less `digit`.
    #[inline]
    pub fn without(self, digit: Digit) -> Self {
        self - Self::of(digit)
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let digit = rest.first()?;
            rest.0 &= rest.0 - 1;
            Some(digit)
        })
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | Self::of(digit))
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for DigitSet {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
        impl $assign_trait for DigitSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
