//! The vector kernel, in which the lanes are houses.
//!
//! Each cell is a 16-bit mask of candidates, and three vectors of 32 lanes hold the grid. One permute
//! gathers the k-th cell of 32 houses at once, so running masks over k give every house's placed digits,
//! hidden singles and clashes. More permutes take those masks back to the cells.
//!
//! The kernel is written against [`Lanes`], so that the tests can run it on any processor. Everything
//! it calls must be inlined into the one function that enables the instructions. A closure would not
//! inherit them, which is why there are plain loops here.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
#[cfg(test)]
pub(super) mod model;
mod tables;

use super::singles::{self, Singles};
use super::tally::{Stop, Tally};
use crate::{Digit, Position};
use tables::{BIT_COUNTS, CELL_VECTORS, LANES, MOST_DIGITS, Row, Tables};

/// Operations on 32 lanes of 16 bits. A mask has one bit per lane.
pub(super) trait Lanes: Copy {
    type Vector: Copy;

    fn load(self, row: &Row) -> Self::Vector;
    fn store(self, a: Self::Vector) -> Row;
    fn splat(self, value: u16) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The bits of `a` that are not in `b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn subtract(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Divides by [`LANES`], which leaves the bits that a permute ignores in an index.
    fn high_bits(self, a: Self::Vector) -> Self::Vector;
    /// The lanes in which `a` and `b` share a bit.
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u32;
    fn equal(self, a: Self::Vector, b: Self::Vector) -> u32;
    /// `a` in the lanes of `mask`, `b` in the others.
    fn select(self, mask: u32, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each lane takes the lane of `a` that its index names, modulo 32.
    fn permute(self, indices: Self::Vector, a: Self::Vector) -> Self::Vector;
    /// Each lane takes the lane of `a` followed by `b` that its index names, modulo 64.
    fn permute_two(self, indices: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The value of the smallest lane.
    fn smallest(self, a: Self::Vector) -> u16;
}

/// Whether the kernel can search this layout.
#[cfg(target_arch = "x86_64")]
pub(super) fn suits(layout: &crate::Layout) -> bool {
    layout.derived(Tables::new).is_some()
}

/// Searches `position`, unless its layout does not suit the kernel or the search gives up.
#[inline(always)]
pub(super) fn search<L: Lanes>(lanes: L, position: &Position, tally: &mut Tally) -> Option<Result<(), Stop>> {
    let tables = position.declared_layout().derived(Tables::new).as_ref()?;
    let mut rows = [Row::default(); CELL_VECTORS];
    for (row, candidates) in rows.iter_mut().zip(position.all_candidates().chunks(LANES)) {
        for (lane, digits) in row.0.iter_mut().zip(candidates) {
            *lane = digits.0 as u16;
        }
    }
    let grid = [lanes.load(&rows[0]), lanes.load(&rows[1]), lanes.load(&rows[2])];
    let minus_one = lanes.splat(std::hint::black_box(u16::MAX));
    match tables.banks.len() {
        1 => singles::search(Kernel::<L, 1> { lanes, tables, minus_one }, grid, tally),
        _ => singles::search(Kernel::<L, 2> { lanes, tables, minus_one }, grid, tally),
    }
}

/// The kernel for a layout whose houses fill `BANKS` vectors.
struct Kernel<'a, L: Lanes, const BANKS: usize> {
    lanes: L,
    tables: &'a Tables,
    /// Hidden from the optimiser, which would rewrite `a & (a - 1)` as a slow count of bits.
    minus_one: L::Vector,
}

type Cells<L> = [<L as Lanes>::Vector; CELL_VECTORS];

impl<L: Lanes, const BANKS: usize> Kernel<'_, L, BANKS> {
    /// The `k`-th cell of each house in a bank, or 0 for a house that has none.
    #[inline(always)]
    fn gather(&self, cells: &Cells<L>, bank: usize, k: usize) -> L::Vector {
        let (lanes, bank) = (self.lanes, &self.tables.banks[bank]);
        let indices = lanes.load(&bank.members[k]);
        let early = lanes.permute_two(indices, cells[0], cells[1]);
        lanes.select(bank.in_last_vector[k], lanes.permute(indices, cells[2]), early)
    }

    /// For each cell of a vector, the lane of the house that `houses` names.
    #[inline(always)]
    fn scatter(&self, banks: &[L::Vector; BANKS], houses: &Row) -> L::Vector {
        let indices = self.lanes.load(houses);
        if BANKS == 1 {
            self.lanes.permute(indices, banks[0])
        } else {
            self.lanes.permute_two(indices, banks[0], banks[BANKS - 1])
        }
    }

    #[inline(always)]
    fn less_one(&self, a: L::Vector) -> L::Vector {
        self.lanes.add(a, self.minus_one)
    }

    /// The lanes with two bits or more.
    #[inline(always)]
    fn several(&self, a: L::Vector) -> u32 {
        self.lanes.overlap(a, self.less_one(a))
    }

    /// Applies all the singles that `cells` show. Returns whether that changed anything, or `None` on a
    /// contradiction.
    #[inline(always)]
    fn round(&self, cells: &mut Cells<L>) -> Option<bool> {
        let lanes = self.lanes;
        let zero = lanes.splat(0);
        let (mut placed, mut hidden) = ([zero; BANKS], [zero; BANKS]);
        let mut faults = zero;
        for bank in 0..BANKS {
            let (mut once, mut twice, mut placed_sum) = (zero, zero, zero);
            for k in 0..MOST_DIGITS {
                let digits = self.gather(cells, bank, k);
                let single = lanes.select(self.several(digits), zero, digits);
                twice = lanes.or(twice, lanes.and(once, digits));
                once = lanes.or(once, digits);
                placed[bank] = lanes.or(placed[bank], single);
                placed_sum = lanes.add(placed_sum, single);
            }
            let required = lanes.load(&self.tables.banks[bank].required);
            hidden[bank] = lanes.without(required, twice);
            // Single bits add up to their union unless two are the same.
            let clashes = lanes.subtract(placed_sum, placed[bank]);
            faults = lanes.or(faults, lanes.or(clashes, lanes.without(required, once)));
        }
        if lanes.overlap(faults, faults) != 0 {
            return None;
        }
        let (mut taken, mut forced) = ([zero; CELL_VECTORS], [zero; CELL_VECTORS]);
        for houses in &self.tables.houses_of {
            for vector in 0..CELL_VECTORS {
                taken[vector] = lanes.or(taken[vector], self.scatter(&placed, &houses[vector]));
                forced[vector] = lanes.or(forced[vector], self.scatter(&hidden, &houses[vector]));
            }
        }
        let (mut lost, mut faults) = (zero, zero);
        for vector in 0..CELL_VECTORS {
            let old = cells[vector];
            let forced_here = lanes.and(old, forced[vector]);
            let kept = lanes.select(lanes.overlap(old, forced[vector]), forced_here, old);
            let new = lanes.select(self.several(old), lanes.without(kept, taken[vector]), old);
            let forced_twice = lanes.and(forced_here, self.less_one(forced_here));
            let emptied = lanes.and(self.less_one(new), lanes.load(&self.tables.top_bits[vector]));
            faults = lanes.or(faults, lanes.or(forced_twice, emptied));
            lost = lanes.or(lost, lanes.without(old, new));
            cells[vector] = new;
        }
        if lanes.overlap(faults, faults) == 0 { Some(lanes.overlap(lost, lost) != 0) } else { None }
    }

    /// Per open cell, a key that is lower for fewer candidates, and then for more open candidates in
    /// its houses. Other lanes have higher keys than any open cell.
    #[inline(always)]
    fn keys(&self, cells: &Cells<L>) -> Cells<L> {
        let lanes = self.lanes;
        let zero = lanes.splat(0);
        let (mut counts, mut keys) = ([zero; CELL_VECTORS], [zero; CELL_VECTORS]);
        for vector in 0..CELL_VECTORS {
            let (digits, table) = (cells[vector], lanes.load(&BIT_COUNTS));
            let count =
                lanes.add(lanes.permute(digits, table), lanes.permute(lanes.high_bits(digits), table));
            counts[vector] = lanes.select(self.several(digits), count, zero);
            keys[vector] = lanes.permute(count, lanes.load(&tables::BASE_KEYS));
        }
        let mut totals = [zero; BANKS];
        for (bank, total) in totals.iter_mut().enumerate() {
            for k in 0..MOST_DIGITS {
                *total = lanes.add(*total, self.gather(&counts, bank, k));
            }
        }
        for houses in &self.tables.houses_of {
            for vector in 0..CELL_VECTORS {
                keys[vector] = lanes.subtract(keys[vector], self.scatter(&totals, &houses[vector]));
            }
        }
        keys
    }
}

impl<L: Lanes, const BANKS: usize> Singles for Kernel<'_, L, BANKS> {
    type Grid = Cells<L>;

    #[inline(always)]
    fn settle(&mut self, cells: &mut Cells<L>) -> bool {
        loop {
            match self.round(cells) {
                Some(true) => {}
                Some(false) => return true,
                None => return false,
            }
        }
    }

    #[inline(always)]
    fn guess(&mut self, cells: &mut Cells<L>, others: &mut Vec<Cells<L>>) -> bool {
        let lanes = self.lanes;
        if self.several(cells[0]) | self.several(cells[1]) | self.several(cells[2]) == 0 {
            return false;
        }
        let keys = self.keys(cells);
        let best = lanes.splat(lanes.smallest(lanes.min(lanes.min(keys[0], keys[1]), keys[2])));
        let mut ties = 0;
        for (vector, &keys) in keys.iter().enumerate() {
            ties |= u128::from(lanes.equal(keys, best)) << (vector * LANES);
        }
        let chosen = ties & ties.wrapping_neg();
        let mut other = *cells;
        for vector in 0..CELL_VECTORS {
            let (digits, mask) = (cells[vector], (chosen >> (vector * LANES)) as u32);
            let below = self.less_one(digits);
            other[vector] = lanes.select(mask, lanes.and(digits, below), digits);
            cells[vector] = lanes.select(mask, lanes.without(digits, below), digits);
        }
        others.push(other);
        true
    }

    #[inline(always)]
    fn record(&self, cells: &Cells<L>, tally: &mut Tally) -> Result<(), Stop> {
        let rows = [self.lanes.store(cells[0]), self.lanes.store(cells[1]), self.lanes.store(cells[2])];
        let digit = |cell: usize| Digit(rows[cell / LANES].0[cell % LANES].trailing_zeros() as u8);
        tally.record(|| (0..self.tables.cell_count).map(digit).collect())
    }
}
