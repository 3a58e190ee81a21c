//! One round of inference on as many search nodes as a vector has lanes.
//!
//! Cells are updated in place, so later houses see what earlier ones found. Closures and iterator adaptors
//! are kept off the vectors: one that is not inlined loses the instruction set, and is many times slower.

use fearless_simd::prelude::*;

use super::tables::{Chute, MOST_CELLS, MOST_HOUSES, Tables};

/// For each index below three, the other two.
const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// Unrolls a loop over the triads of a chute, which the compiler would not.
macro_rules! each_triad {
    (|$line:ident, $cross:ident| $body:block) => {
        each_triad!($line, $cross, $body, (0, 0) (0, 1) (0, 2) (1, 0) (1, 1) (1, 2) (2, 0) (2, 1) (2, 2))
    };
    ($line:ident, $cross:ident, $body:block, $($place:tt)*) => {
        $({
            let ($line, $cross): (usize, usize) = $place;
            $body
        })*
    };
}

/// An array of this length needs no bounds check when indexed by a byte.
const BYTE_VALUES: usize = 256;

pub struct Nodes<S: Simd> {
    /// Per cell, its candidates in each node.
    pub cells: [S::u16s; BYTE_VALUES],
    /// Each node's number of open cells before the round.
    open: S::u16s,
    pub simd: S,
    all: S::u16s,
    /// Not zero in the lanes that have shown a contradiction.
    contradictions: S::u16s,
    /// Per cell and per full house, the number of candidates.
    counts: [S::u16s; BYTE_VALUES],
    house_counts: [S::u16s; MOST_HOUSES],
}

/// The state of each lane after a round, as masks with a bit per lane.
pub struct LaneStates {
    /// The node has a contradiction.
    pub dead: u64,
    /// The round filled no cell. Further rounds might still find something, but seldom enough to pay.
    pub stable: u64,
}

impl<S: Simd> Nodes<S> {
    #[inline(always)]
    pub fn new(simd: S, tables: &Tables) -> Self {
        let (none, all) = (S::u16s::splat(simd, 0), S::u16s::splat(simd, tables.all_digits));
        let (cells, house_counts) = ([none; BYTE_VALUES], [none; MOST_HOUSES]);
        Self { cells, open: none, simd, all, contradictions: none, counts: cells, house_counts }
    }

    /// Puts a node into a lane.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, grid: &[u16]) {
        for (cell, &digits) in self.cells.iter_mut().zip(grid) {
            cell.as_mut_slice()[lane] = digits;
        }
        let mut open = 0;
        for digits in grid {
            open += (digits & digits.wrapping_sub(1)).min(1);
        }
        self.open.as_mut_slice()[lane] = open;
    }

    /// Copies the node out of a lane.
    #[inline(always)]
    pub fn store(&self, lane: usize, grid: &mut [u16]) {
        for (cell, digits) in self.cells.iter().zip(grid) {
            *digits = cell.as_slice()[lane];
        }
    }

    /// Guesses a cell's first candidate in a lane, and strikes it from `other`, a copy of that node.
    #[inline(always)]
    pub fn split(&mut self, lane: usize, cell: usize, other: &mut [u16]) {
        let first = other[cell] & other[cell].wrapping_neg();
        other[cell] ^= first;
        self.cells[cell].as_mut_slice()[lane] = first;
        self.open.as_mut_slice()[lane] -= 1;
    }

    /// Propagates every house once. A node that was full before the round and is not dead after it is a
    /// solution.
    #[inline(never)]
    pub fn round(&mut self, tables: &Tables) -> LaneStates {
        self.simd.vectorize(
            #[inline(always)]
            || self.sweep_houses(tables),
        )
    }

    #[inline(always)]
    fn sweep_houses(&mut self, tables: &Tables) -> LaneStates {
        self.contradictions = self.none();
        for chute in &tables.chutes {
            self.sweep_chute(chute);
        }
        for house in &tables.loose_houses {
            self.sweep_house::<true>(house);
        }
        for house in &tables.partial_houses {
            self.sweep_house::<false>(house);
        }
        for rests in &tables.leftovers {
            self.sweep_leftovers(rests);
        }
        let (mut open, mut least) = (self.none(), self.all);
        for &digits in &self.cells[..tables.houses_of.len()] {
            open += Self::but_first(digits).min(self.none() + 1);
            least = least.min(digits);
        }
        let dead =
            least.simd_eq(self.none()).to_bitmask() | self.contradictions.simd_ne(self.none()).to_bitmask();
        LaneStates { dead, stable: std::mem::replace(&mut self.open, open).simd_eq(open).to_bitmask() }
    }

    /// Per lane, the cell to branch on, modulo [`MOST_CELLS`]: the open one with the fewest candidates, and
    /// of those the one whose houses have the most. It is 0 if no cell is open.
    #[inline(always)]
    pub fn choices(&mut self, tables: &Tables) -> S::u16s {
        for (count, digits) in self.counts.iter_mut().zip(&self.cells[..tables.houses_of.len()]) {
            *count = digits.count_ones();
        }
        let none = self.none();
        for (total, house) in self.house_counts.iter_mut().zip(&tables.full_houses) {
            let (mut sum, (threes, rest)) = (none, house.as_chunks());
            for &[a, b, c] in threes {
                sum +=
                    self.counts[usize::from(a)] + self.counts[usize::from(b)] + self.counts[usize::from(c)];
            }
            for &cell in rest {
                sum += self.counts[usize::from(cell)];
            }
            *total = sum;
        }
        let (mut best, mut number) = (self.none(), self.none() + MOST_CELLS as u16);
        for (&count, houses) in self.counts.iter().zip(&tables.houses_of) {
            // The score is at most 500, so it fits in the bits above the cell's number.
            let mut score = self.none() + 200;
            for &house in houses {
                score += self.house_counts[usize::from(house) % MOST_HOUSES];
            }
            let key = (score.saturating_sub(count << 5u32) << MOST_CELLS.ilog2()) + number;
            best = best.max(count.simd_eq(self.none() + 1).select(self.none(), key));
            number += 1;
        }
        best
    }

    #[inline(always)]
    pub fn none(&self) -> S::u16s {
        S::u16s::splat(self.simd, 0)
    }

    #[inline(always)]
    pub fn at(&mut self, cell: u8) -> &mut S::u16s {
        &mut self.cells[usize::from(cell)]
    }

    #[inline(always)]
    fn but_first(digits: S::u16s) -> S::u16s {
        digits & (digits - 1)
    }

    /// `digits` in the lanes where it is a single digit, and nothing in the others.
    #[inline(always)]
    pub fn single(&self, digits: S::u16s) -> S::u16s {
        Self::but_first(digits).simd_eq(self.none()).select(digits, self.none())
    }

    /// Applies hidden singles to a cell: keeps those of its `digits` that are in `hidden`, or all if none is.
    #[inline(always)]
    pub fn narrowed(&self, digits: S::u16s, hidden: S::u16s) -> S::u16s {
        (digits & hidden).simd_eq(self.none()).select(digits, digits & hidden)
    }

    /// A placed digit leaves the rest of the house. A full house must also have each digit somewhere.
    #[inline(always)]
    fn sweep_house<const IS_FULL: bool>(&mut self, house: &[u8]) {
        let [mut placed, mut once, mut twice] = [self.none(); 3];
        for &cell in house {
            let digits = *self.at(cell);
            let single = self.single(digits);
            self.contradictions |= placed & single;
            placed |= single;
            twice |= once & digits;
            once |= digits;
        }
        if IS_FULL {
            self.contradictions |= once ^ self.all;
        }
        for &cell in house {
            let digits = *self.at(cell);
            let left = digits & !placed | self.single(digits);
            *self.at(cell) = if IS_FULL { self.narrowed(left, !twice) } else { left };
        }
    }

    /// Two overlapping full houses hold the same digits outside their overlap. `rests` lists those cells side
    /// by side.
    #[inline(always)]
    fn sweep_leftovers(&mut self, rests: &[[u8; 2]]) {
        let [mut first, mut second] = [self.none(); 2];
        for &[a, b] in rests {
            first |= *self.at(a);
            second |= *self.at(b);
        }
        for &[a, b] in rests {
            *self.at(a) &= second;
            *self.at(b) &= first;
        }
    }

    /// The singles and intersections of six houses at once. A triad must hold its placed digits, those that
    /// the rest of either of its houses lacks, and all its candidates if it has only three.
    #[inline(always)]
    fn sweep_chute(&mut self, chute: &Chute) {
        let [mut may, mut must, mut twice] = [[[self.none(); 3]; 3]; 3];
        each_triad!(|line, cross| {
            let [a, b, c] = chute[line][cross];
            let [a, b, c] = [*self.at(a), *self.at(b), *self.at(c)];
            let digits = a | b | c;
            let has_three = Self::but_first(Self::but_first(Self::but_first(digits))).simd_eq(self.none());
            may[line][cross] = digits;
            twice[line][cross] = a & b | (a | b) & c;
            must[line][cross] =
                has_three.select(digits, self.none()) | self.single(a) | self.single(b) | self.single(c);
        });
        each_triad!(|line, cross| {
            let ([l, m], [c, d]) = (OTHERS[line], OTHERS[cross]);
            must[line][cross] |=
                self.all & !((may[line][c] | may[line][d]) & (may[l][cross] | may[m][cross]));
        });
        let mut contradictions = self.contradictions;
        each_triad!(|line, cross| {
            let ([l, m], [c, d]) = (OTHERS[line], OTHERS[cross]);
            let (own, banned) =
                (must[line][cross], must[line][c] | must[line][d] | must[l][cross] | must[m][cross]);
            contradictions |= own & (banned | !may[line][cross]);
            for cell in chute[line][cross] {
                let digits = *self.at(cell) & !banned;
                *self.at(cell) = self.narrowed(digits, own & !twice[line][cross]);
            }
        });
        self.contradictions = contradictions;
    }
}
