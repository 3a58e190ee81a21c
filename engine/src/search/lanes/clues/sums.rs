//! Bounds propagation for sums over consecutive values.
//!
//! Each cell has two views, its *ends*. One ranks its candidates up from the lowest value, and the other down
//! from the highest. A term with a negative weight uses the second. Every sum is then one or two upper bounds
//! on a sum of ranks with positive weights.

use fearless_simd::prelude::*;

use super::{ClueNumber, Clues, Conflicts};
use crate::Cell;
use crate::search::lanes::round::Nodes;
use crate::search::lanes::tables::MOST_CELLS;

/// With a slack of this many ranks or more, a cell is not narrowed.
const WIDEST_SLACK: u16 = 8;
/// Division by a weight is a multiplication by its reciprocal, in fixed point with this many fractional bits.
const DIVISION_BITS: u32 = 12;
/// Ranks are below this, so an inequality's total weight times this must fit in a lane.
const RANKS: u16 = 17;

/// A table for a byte shuffle: byte `i` of each block of sixteen is 2 to the power `i`, or 0 from `i` = 8 on.
const POWERS: [u16; 32] = {
    let (mut powers, mut place) = ([0; 32], 0);
    while place < powers.len() {
        powers[place] = if place % 8 < 4 { 0x0201 << (place % 8 * 2) } else { 0 };
        place += 1;
    }
    powers
};

/// Working memory for sums. A cell's ascending end is at its number, and its descending end [`MOST_CELLS`]
/// further on.
pub struct SumScratch<V> {
    ends: [End<V>; 2 * MOST_CELLS],
    /// Per clique of the inequality at hand.
    minima: [Minimum<V>; MOST_CELLS],
}

/// A cell's candidates, ranked from one end. Inequalities only remove the high ranks, so `first` stays valid
/// through a sweep.
#[derive(Clone, Copy)]
struct End<V> {
    digits: V,
    first: V,
    first_rank: V,
}

/// The minimum total of a clique's ranks, when its cells all differ.
#[derive(Clone, Copy)]
struct Minimum<V> {
    /// The highest rank in it, as a set.
    top: V,
    /// How much less it would be if the cells could repeat.
    distinctness_cost: V,
}

impl<V: Copy> SumScratch<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        let end = End { digits: none, first: none, first_rank: none };
        Self { ends: [end; _], minima: [Minimum { top: none, distinctness_cost: none }; _] }
    }
}

/// The values of the digits, which are consecutive.
#[derive(Clone, Copy, Default)]
pub struct ValueRange {
    pub lowest: i64,
    pub count: usize,
}

/// The weighted ranks add up to less than `bound`.
pub struct Inequality {
    clue: ClueNumber,
    bound: u16,
    /// With this much slack, no cell is narrowed.
    loose_from: u16,
    cliques: Vec<Clique>,
}

/// Ends of one weight whose cells all differ.
struct Clique {
    weight: u16,
    reciprocal: u16,
    ends: Vec<u8>,
}

impl Clues {
    /// Adds that the weighted values of the `cliques`, whose cells each differ, make at most `total`. `None` if
    /// the weights are too large for a lane.
    pub fn add_at_most(
        &mut self,
        cliques: &[(i64, &[Cell])],
        mut total: i64,
        range: ValueRange,
    ) -> Option<()> {
        let all_weights =
            cliques.iter().map(|(weight, cells)| weight.abs() * cells.len() as i64).sum::<i64>();
        u16::try_from(all_weights).ok()?.checked_mul(RANKS)?;
        let cells: Vec<Cell> = cliques.iter().flat_map(|&(_, cells)| cells).copied().collect();
        let clique = |&(weight, cells): &(i64, &[Cell])| {
            let (offset, first) = if weight > 0 { (0, 0) } else { (MOST_CELLS, range.count as i64 - 1) };
            total -= weight * (range.lowest + first) * cells.len() as i64;
            let weight = weight.unsigned_abs() as u16;
            let ends = cells.iter().map(|cell| (cell.index() + offset) as u8).collect();
            Clique { weight, reciprocal: (1_u16 << DIVISION_BITS).div_ceil(weight), ends }
        };
        let cliques: Vec<Clique> = cliques.iter().map(clique).collect();
        let loose_from = WIDEST_SLACK * cliques.iter().map(|clique| clique.weight).max().unwrap_or(0);
        let (clue, bound) = (self.register(&cells), (total + 1).clamp(0, u16::MAX.into()) as u16);
        self.inequalities.push(Inequality { clue, bound, loose_from, cliques });
        self.summed.extend(&self.cells[clue]);
        self.summed.sort_unstable();
        self.summed.dedup();
        self.range = range;
        self.operations += 25 * cells.len();
        Some(())
    }

    #[inline(always)]
    pub(super) fn sweep_sums<S: Simd>(
        &self,
        nodes: &mut Nodes<S>,
        scratch: &mut SumScratch<S::u16s>,
        conflicts: &mut Conflicts,
    ) {
        let unused_bits = u16::BITS - self.range.count as u32;
        for &cell in &self.summed {
            let (place, digits) = (usize::from(cell) % MOST_CELLS, *nodes.at(cell));
            scratch.ends[place] = end::<S>(digits);
            scratch.ends[place + MOST_CELLS] = end::<S>(digits.reverse_bits() >> unused_bits);
        }
        for inequality in &self.inequalities {
            inequality.sweep(nodes, scratch, conflicts);
        }
        for &cell in &self.summed {
            let place = usize::from(cell) % MOST_CELLS;
            let from_above = (scratch.ends[place + MOST_CELLS].digits << unused_bits).reverse_bits();
            *nodes.at(cell) = scratch.ends[place].digits & from_above;
        }
    }
}

#[inline(always)]
fn end<S: Simd>(digits: S::u16s) -> End<S::u16s> {
    let first = digits & !(digits - 1);
    End { digits, first, first_rank: (first - 1).count_ones() }
}

/// 2 to the power `slack + 1`, or 0 from [`WIDEST_SLACK`] on. Multiplying a rank's bit by this and
/// subtracting 1 gives the mask of the ranks that exceed it by at most `slack`.
#[inline(always)]
fn cutoff<S: Simd>(slack: S::u16s, nodes: &Nodes<S>) -> S::u16s {
    let places = slack.min(nodes.none() + WIDEST_SLACK) | WIDEST_SLACK << u8::BITS;
    let powers = S::u16s::from_slice(nodes.simd, &POWERS[..S::u16s::LEN]);
    powers.swizzle_dyn_within_blocks(places.to_bytes()) << 1_u32
}

impl Inequality {
    /// No clique's total may exceed its minimum by more than the slack of the whole inequality.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        nodes: &Nodes<S>,
        SumScratch { ends, minima }: &mut SumScratch<S::u16s>,
        conflicts: &mut Conflicts,
    ) {
        let none = nodes.none();
        let mut total = none;
        for (clique, minimum) in self.cliques.iter().zip(&mut *minima) {
            if let [only] = clique.ends[..] {
                total += ends[usize::from(only)].first_rank * clique.weight;
                continue;
            }
            let [mut free, mut distinct_total, mut plain_total, mut top] = [none; 4];
            for &place in &clique.ends {
                free |= ends[usize::from(place)].digits;
            }
            // Greedily, each cell takes the lowest unused rank at or above its own lowest. The total does not
            // depend on the order of the cells.
            for &place in &clique.ends {
                let End { first, first_rank, .. } = ends[usize::from(place)];
                let taken = end::<S>(free & !(first - 1));
                free ^= taken.first;
                top = top.max(taken.first);
                distinct_total += taken.first_rank;
                plain_total += first_rank;
            }
            total += distinct_total * clique.weight;
            *minimum = Minimum { top, distinctness_cost: distinct_total - plain_total };
        }
        conflicts.record(self.clue, total.simd_ge(none + self.bound).to_bitmask());
        let slack = (none + self.bound).saturating_sub(total + 1);
        if slack.simd_lt(none + self.loose_from).to_bitmask() & !conflicts.dead == 0 {
            return;
        }
        for (clique, minimum) in self.cliques.iter().zip(&*minima) {
            // The quotient may be rounded up, which is sound: it only keeps more candidates.
            let slack = match clique.weight {
                1 => slack,
                weight => (slack.min(none + WIDEST_SLACK * weight) * clique.reciprocal) >> DIVISION_BITS,
            };
            if let [only] = clique.ends[..] {
                let End { digits, first, .. } = &mut ends[usize::from(only)];
                *digits &= *first * cutoff(slack, nodes) - 1;
                continue;
            }
            // Two bounds: the other cells add up to at least the minimum less its top rank, and to at least
            // their own lowest ranks.
            let allowed = minimum.top * cutoff(slack, nodes) - 1;
            let own_cutoff = cutoff(slack.saturating_add(minimum.distinctness_cost), nodes);
            for &place in &clique.ends {
                let End { digits, first, .. } = &mut ends[usize::from(place)];
                *digits &= allowed & (*first * own_cutoff - 1);
            }
        }
    }
}
