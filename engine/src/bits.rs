//! Many sets of numbers in one allocation. A graph has a set for each of its nodes, and is built for
//! every position, so a `FixedBitSet` each would cost more to allocate than to fill.

use fixedbitset::{Block, FixedBitSet};
use smallvec::SmallVec;

const BLOCK_BITS: usize = Block::BITS as usize;

/// Sets of the numbers below one bound.
#[derive(Clone, Debug)]
pub struct BitRows {
    blocks: Vec<Block>,
    /// The blocks of a row: one at least.
    width: usize,
}

impl BitRows {
    /// `count` empty sets of numbers below `bound`.
    pub fn new(count: usize, bound: usize) -> Self {
        let width = bound.div_ceil(BLOCK_BITS).max(1);
        Self { blocks: vec![0; count * width], width }
    }

    /// One set.
    #[inline]
    pub fn row(&self, row: usize) -> Bits<'_> {
        Bits(&self.blocks[row * self.width..][..self.width])
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [Block] {
        &mut self.blocks[row * self.width..][..self.width]
    }

    /// Adds a number to a set.
    #[inline]
    pub fn insert(&mut self, row: usize, number: usize) {
        self.blocks[row * self.width + number / BLOCK_BITS] |= 1 << (number % BLOCK_BITS);
    }

    /// Adds the members of `bits` to a set.
    #[inline]
    pub fn add(&mut self, row: usize, bits: Bits) {
        self.row_mut(row).iter_mut().zip(bits.0).for_each(|(own, &other)| *own |= other);
    }

    /// Adds the members of the set `from` to the set `to`.
    #[inline]
    pub fn unite(&mut self, to: usize, from: usize) {
        for block in 0..self.width {
            self.blocks[to * self.width + block] |= self.blocks[from * self.width + block];
        }
    }

    /// One block of the intersection of some sets, of which there must be one.
    #[inline]
    fn common_block(&self, rows: &[usize], block: usize) -> Block {
        rows.iter().fold(!0, |common, row| common & self.blocks[row * self.width + block])
    }

    /// Whether some number is in all of these sets, and there are any.
    #[inline]
    pub fn have_common(&self, rows: &[usize]) -> bool {
        !rows.is_empty() && (0..self.width).any(|block| self.common_block(rows, block) != 0)
    }

    /// The numbers that are in all of these sets, in order. No sets have none.
    #[inline]
    pub fn common<'a>(&'a self, rows: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let blocks = if rows.is_empty() { 0 } else { self.width };
        Ones::of((0..blocks).map(move |block| self.common_block(rows, block)))
    }

    /// A square table without the rows and the numbers that are `gone`, which rise. The others move up.
    pub fn without(&self, gone: &[usize]) -> Self {
        let count = self.blocks.len() / self.width - gone.len();
        let width = count.div_ceil(BLOCK_BITS).max(1);
        let (mut blocks, mut row) = (Vec::with_capacity(count * width), vec![0; self.width + 1]);
        for (_, old) in
            self.blocks.chunks(self.width).enumerate().filter(|(number, _)| !gone.contains(number))
        {
            row[..self.width].copy_from_slice(old);
            for &number in gone.iter().rev() {
                let (first, below) = (number / BLOCK_BITS, (1 << (number % BLOCK_BITS)) - 1);
                let kept = row[first] & below;
                (first..self.width)
                    .for_each(|block| row[block] = row[block] >> 1 | row[block + 1] << (BLOCK_BITS - 1));
                row[first] = row[first] & !below | kept;
            }
            blocks.extend_from_slice(&row[..width]);
        }
        Self { blocks, width }
    }

    /// Appends the intersection of some sets of `other`, which has the same bound.
    pub fn push_common(&mut self, other: &Self, rows: &[usize]) {
        self.blocks.extend((0..self.width).map(|block| other.common_block(rows, block)));
    }
}

/// One set of [`BitRows`], or a `FixedBitSet` to be combined with one.
#[derive(Clone, Copy, Debug)]
pub struct Bits<'a>(&'a [Block]);

impl<'a> From<&'a FixedBitSet> for Bits<'a> {
    #[inline]
    fn from(set: &'a FixedBitSet) -> Self {
        Self(set.as_slice())
    }
}

impl<'a> Bits<'a> {
    /// Whether `number` is a member.
    #[inline]
    pub fn contains(self, number: usize) -> bool {
        self.0[number / BLOCK_BITS] >> (number % BLOCK_BITS) & 1 != 0
    }

    /// The members in order.
    #[inline]
    pub fn ones(self) -> impl Iterator<Item = usize> + 'a {
        Ones::of(self.0.iter().copied())
    }

    /// The members that `other` has too.
    #[inline]
    pub fn intersection(self, other: Self) -> impl Iterator<Item = usize> + 'a {
        Ones::of(self.0.iter().zip(other.0).map(|(own, other)| own & other))
    }

    /// The members that all of some sets have, in order. No sets have none.
    #[inline]
    pub fn common(sets: impl IntoIterator<Item = Self>) -> impl Iterator<Item = usize> + 'a {
        let sets: SmallVec<[Self; 8]> = sets.into_iter().collect();
        let blocks = 0..sets.first().map_or(0, |first| first.0.len());
        Ones::of(blocks.map(move |block| sets.iter().fold(!0, |common, set| common & set.0[block])))
    }

    /// The members that `other` lacks.
    #[inline]
    pub fn difference(self, other: Self) -> impl Iterator<Item = usize> + 'a {
        Ones::of(self.0.iter().zip(other.0).map(|(own, other)| own & !other))
    }

    /// A set of its own.
    pub fn to_set(self) -> FixedBitSet {
        FixedBitSet::with_capacity_and_blocks(self.0.len() * BLOCK_BITS, self.0.iter().copied())
    }
}

/// The numbers of the bits that are set in some blocks.
struct Ones<Blocks> {
    blocks: Blocks,
    /// What is left of the block that ends before the number `end`.
    bits: Block,
    end: usize,
}

impl<Blocks> Ones<Blocks> {
    #[inline]
    fn of(blocks: Blocks) -> Self {
        Self { blocks, bits: 0, end: 0 }
    }
}

impl<Blocks: Iterator<Item = Block>> Iterator for Ones<Blocks> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = self.blocks.next()?;
            self.end += BLOCK_BITS;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.end - BLOCK_BITS + bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_combine_across_blocks() {
        let mut rows = BitRows::new(3, 200);
        [0, 63, 64, 199].into_iter().for_each(|number| rows.insert(0, number));
        [1, 64, 199].into_iter().for_each(|number| rows.insert(1, number));
        assert!(rows.common(&[0, 1]).eq([64, 199]) && rows.row(0).difference(rows.row(1)).eq([0, 63]));
        assert!(rows.have_common(&[0, 1]) && !rows.have_common(&[0, 2]) && !rows.have_common(&[]));
        rows.push_common(&rows.clone(), &[0, 1]);
        rows.unite(2, 3);
        assert!(rows.row(2).to_set().ones().eq([64, 199]));
    }
}
