//! Sums over consecutive values, by their bounds.
//!
//! A cell is read from either *end*: its candidates count up from the lowest value, or down from the highest.
//! Every sum is then one or two inequalities that keep a positive sum of ranks small.

use fearless_simd::prelude::*;

use super::{Blame, ClueNumber, Clues};
use crate::Cell;
use crate::search::lanes::round::Nodes;
use crate::search::lanes::tables::MOST_CELLS;

/// With more room than this many ranks, a cell is left as it is.
const WIDEST_SLACK: u16 = 8;
/// Dividing by a weight multiplies by this over it, and shifts.
const DIVISION_BITS: u32 = 12;
/// Ranks stay below this, so the sum of an inequality's weights must leave room for it.
const RANKS: u16 = 17;

/// Two to the power of each byte's place in its block of sixteen, as far as a byte holds that.
const POWERS: [u16; 32] = {
    let (mut powers, mut place) = ([0; 32], 0);
    while place < powers.len() {
        powers[place] = if place % 8 < 4 { 0x0201 << (place % 8 * 2) } else { 0 };
        place += 1;
    }
    powers
};

/// Room to sweep sums in. The ends from the highest value are [`MOST_CELLS`] further on than the others.
pub struct Sums<V> {
    ends: [End<V>; 2 * MOST_CELLS],
    /// Per clique of the inequality at hand.
    leasts: [Least<V>; MOST_CELLS],
}

/// Inequalities only cut an end from above, so its first candidate stays through a sweep.
#[derive(Clone, Copy)]
struct End<V> {
    digits: V,
    first: V,
    first_rank: V,
}

/// What is known of the least total of a clique's ranks.
#[derive(Clone, Copy)]
struct Least<V> {
    /// The highest rank in it, as a set.
    top: V,
    /// How much less it would be if the cells could repeat.
    crowding: V,
}

impl<V: Copy> Sums<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        let end = End { digits: none, first: none, first_rank: none };
        Self { ends: [end; _], leasts: [Least { top: none, crowding: none }; _] }
    }
}

/// The values of the digits, each one more than the last.
#[derive(Clone, Copy, Default)]
pub struct Scale {
    pub lowest: i64,
    pub count: usize,
}

/// The weighted ranks add up to less than `bound`.
pub struct Inequality {
    clue: ClueNumber,
    bound: u16,
    /// With this much slack, no cell is cut.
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
    pub fn add_at_most(&mut self, cliques: &[(i64, &[Cell])], mut total: i64, scale: Scale) -> Option<()> {
        let all_weights =
            cliques.iter().map(|(weight, cells)| weight.abs() * cells.len() as i64).sum::<i64>();
        u16::try_from(all_weights).ok()?.checked_mul(RANKS)?;
        let cells: Vec<Cell> = cliques.iter().flat_map(|&(_, cells)| cells).copied().collect();
        let clique = |&(weight, cells): &(i64, &[Cell])| {
            let (offset, first) = if weight > 0 { (0, 0) } else { (MOST_CELLS, scale.count as i64 - 1) };
            total -= weight * (scale.lowest + first) * cells.len() as i64;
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
        self.scale = scale;
        self.operations += 25 * cells.len();
        Some(())
    }

    #[inline(always)]
    pub(super) fn sweep_sums<S: Simd>(
        &self,
        nodes: &mut Nodes<S>,
        room: &mut Sums<S::u16s>,
        blame: &mut Blame,
    ) {
        let unused_bits = u16::BITS - self.scale.count as u32;
        for &cell in &self.summed {
            let (place, digits) = (usize::from(cell) % MOST_CELLS, *nodes.at(cell));
            room.ends[place] = end::<S>(digits);
            room.ends[place + MOST_CELLS] = end::<S>(digits.reverse_bits() >> unused_bits);
        }
        for inequality in &self.inequalities {
            inequality.sweep(nodes, room, blame);
        }
        for &cell in &self.summed {
            let place = usize::from(cell) % MOST_CELLS;
            let from_above = (room.ends[place + MOST_CELLS].digits << unused_bits).reverse_bits();
            *nodes.at(cell) = room.ends[place].digits & from_above;
        }
    }
}

#[inline(always)]
fn end<S: Simd>(digits: S::u16s) -> End<S::u16s> {
    let first = digits & !(digits - 1);
    End { digits, first, first_rank: (first - 1).count_ones() }
}

/// What to multiply a rank by, as a set, to pass it by more than `slack`. It is 0 from [`WIDEST_SLACK`] on.
#[inline(always)]
fn reach<S: Simd>(slack: S::u16s, nodes: &Nodes<S>) -> S::u16s {
    let places = slack.min(nodes.none() + WIDEST_SLACK) | WIDEST_SLACK << u8::BITS;
    let powers = S::u16s::from_slice(nodes.simd, &POWERS[..S::u16s::LEN]);
    powers.swizzle_dyn_within_blocks(places.to_bytes()) << 1_u32
}

impl Inequality {
    /// No clique may pass its least by more than the slack of the whole.
    #[inline(always)]
    fn sweep<S: Simd>(&self, nodes: &Nodes<S>, Sums { ends, leasts }: &mut Sums<S::u16s>, blame: &mut Blame) {
        let none = nodes.none();
        let mut total = none;
        for (clique, least) in self.cliques.iter().zip(&mut *leasts) {
            if let [only] = clique.ends[..] {
                total += ends[usize::from(only)].first_rank * clique.weight;
                continue;
            }
            let [mut free, mut own, mut apart, mut top] = [none; 4];
            for &place in &clique.ends {
                free |= ends[usize::from(place)].digits;
            }
            // Each cell takes the first free rank from its own first on. The order makes no difference.
            for &place in &clique.ends {
                let End { first, first_rank, .. } = ends[usize::from(place)];
                let taken = end::<S>(free & !(first - 1));
                free ^= taken.first;
                top = top.max(taken.first);
                own += taken.first_rank;
                apart += first_rank;
            }
            total += own * clique.weight;
            *least = Least { top, crowding: own - apart };
        }
        blame.note(self.clue, total.simd_ge(none + self.bound).to_bitmask());
        let slack = (none + self.bound).saturating_sub(total + 1);
        if slack.simd_lt(none + self.loose_from).to_bitmask() & !blame.dead == 0 {
            return;
        }
        for (clique, least) in self.cliques.iter().zip(&*leasts) {
            // Rounding the quotient up only leaves more.
            let slack = match clique.weight {
                1 => slack,
                weight => (slack.min(none + WIDEST_SLACK * weight) * clique.reciprocal) >> DIVISION_BITS,
            };
            if let [only] = clique.ends[..] {
                let End { digits, first, .. } = &mut ends[usize::from(only)];
                *digits &= *first * reach(slack, nodes) - 1;
                continue;
            }
            // The other cells need all of the least total but its top, and they need their own first ranks.
            let allowed = least.top * reach(slack, nodes) - 1;
            let own_reach = reach(slack.saturating_add(least.crowding), nodes);
            for &place in &clique.ends {
                let End { digits, first, .. } = &mut ends[usize::from(place)];
                *digits &= allowed & (*first * own_reach - 1);
            }
        }
    }
}
