//! Cell sets that are `Copy`, in a width chosen per layout so that small grids do not pay for large ones.

use std::ops::{BitAnd, BitOr, Sub};

use crate::Cell;

/// A set of cells in `W` words. [`by_width!`](crate::by_width) picks `W` for a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet<const W: usize>(pub [u64; W]);

/// Calls a function that is generic over the [`CellSet`] width, in the width of a layout.
#[macro_export]
macro_rules! by_width {
    ($layout:expr, $($function:ident)::+ ($($argument:expr),* $(,)?)) => {
        match $layout.set_width() {
            2 => $($function)::+::<2>($($argument),*),
            _ => $($function)::+::<16>($($argument),*),
        }
    };
}

/// The width that `by_width!` uses for this many cells.
pub(crate) fn width_for(cell_count: usize) -> usize {
    if cell_count <= 128 { 2 } else { 16 }
}

/// The cells whose bits are set in `words`. A plain struct compiles to far less than adapters do.
#[derive(Clone)]
pub(crate) struct Members<Words> {
    words: Words,
    /// What is left of the word at `index`.
    bits: u64,
    index: usize,
}

impl<Words: AsRef<[u64]>> Members<Words> {
    #[inline]
    pub fn of(words: Words) -> Self {
        Self { bits: words.as_ref()[0], words, index: 0 }
    }
}

impl<Words: AsRef<[u64]>> Iterator for Members<Words> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.bits = *self.words.as_ref().get(self.index + 1)?;
            self.index += 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::new(self.index * 64 + bit))
    }
}

impl<const W: usize> CellSet<W> {
    /// No cell.
    pub const EMPTY: Self = Self([0; W]);

    /// The set with `cell` added.
    #[inline]
    pub fn with(mut self, cell: Cell) -> Self {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
        self
    }

    /// The set less `cell`.
    #[inline]
    pub fn without(mut self, cell: Cell) -> Self {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
        self
    }

    /// Whether `cell` is a member.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    /// The number of members.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether every member is in `other`.
    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether it shares a cell with `other`.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The members in reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        Members::of(self.0)
    }
}

impl<const W: usize> FromIterator<Cell> for CellSet<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> BitAnd for CellSet<W> {
    type Output = Self;
    #[inline]
    fn bitand(mut self, other: Self) -> Self {
        (0..W).for_each(|i| self.0[i] &= other.0[i]);
        self
    }
}

impl<const W: usize> BitOr for CellSet<W> {
    type Output = Self;
    #[inline]
    fn bitor(mut self, other: Self) -> Self {
        (0..W).for_each(|i| self.0[i] |= other.0[i]);
        self
    }
}

impl<const W: usize> Sub for CellSet<W> {
    type Output = Self;
    #[inline]
    fn sub(mut self, other: Self) -> Self {
        (0..W).for_each(|i| self.0[i] &= !other.0[i]);
        self
    }
}
