//! Linear constraints: bounds propagation while many cells are open, and domain consistency by enumeration
//! once at most three are. The bounds take account of cells that must differ.

use itertools::Itertools;

use super::grid::{Grid, Halt, ensure};
use super::{Cells, is_single};
use crate::model::{Relation, Sum};
use crate::search::monitor::Monitor;
use crate::{Board, Cell, CellSet, Digit, DigitSet};

/// The digits that are numbers, in order of value. A digit's place in that order is its *rank*.
pub(super) struct Values {
    ascending: Vec<i64>,
    /// The digit of each rank, unless every digit is its own rank.
    permutation: Option<Vec<Digit>>,
    /// Whether each value is one more than the last.
    consecutive: bool,
}

impl Values {
    pub(super) fn new(board: &Board) -> Self {
        let mut digits: Vec<Digit> = board.numbers().iter().collect();
        digits.sort_by_key(|&digit| board.value(digit));
        let ascending: Vec<i64> = digits.iter().map(|&digit| board.value(digit)).collect();
        Self {
            consecutive: ascending.is_sorted_by(|a, b| a + 1 == *b),
            ascending,
            permutation: (!digits.iter().map(|digit| digit.index()).eq(0..digits.len())).then_some(digits),
        }
    }

    fn count(&self) -> usize {
        self.ascending.len()
    }

    /// The value of the first digit, if each further one is worth one more.
    pub(super) fn first_if_consecutive(&self) -> Option<i64> {
        self.ascending.first().copied().filter(|_| self.consecutive && self.permutation.is_none())
    }

    pub(super) fn ascending(&self) -> &[i64] {
        &self.ascending
    }

    #[inline]
    pub(super) fn digits_of(&self, ranks: u32) -> DigitSet {
        let Some(permutation) = &self.permutation else { return DigitSet(ranks) };
        permutation
            .iter()
            .enumerate()
            .filter(|(rank, _)| ranks >> rank & 1 != 0)
            .map(|(_, &digit)| digit)
            .collect()
    }

    #[inline]
    fn ranks_of(&self, digits: DigitSet) -> u32 {
        let Some(permutation) = &self.permutation else { return digits.0 };
        permutation.iter().rev().fold(0, |ranks, &digit| ranks << 1 | u32::from(digits.contains(digit)))
    }

    #[inline]
    fn lowest(&self, ranks: u32) -> i64 {
        self.ascending[ranks.trailing_zeros() as usize]
    }

    #[inline]
    fn highest(&self, ranks: u32) -> i64 {
        self.ascending[ranks.ilog2() as usize]
    }

    /// The ranks whose values are less than `bound`.
    #[inline]
    fn below(&self, bound: i64) -> u32 {
        let count = if self.consecutive {
            (bound - self.ascending[0]).clamp(0, self.count() as i64) as usize
        } else {
            self.ascending.partition_point(|&value| value < bound)
        };
        DigitSet::all(count).0
    }

    /// The rank, as a set, whose value times `weight` is `product`.
    #[inline]
    fn solving(&self, weight: i64, product: i64) -> u32 {
        let value = if weight.abs() == 1 { product * weight } else { product / weight };
        if value * weight == product { self.below(value + 1) & !self.below(value) } else { 0 }
    }
}

/// The members of a set of ranks, each as a set.
#[inline]
fn each(ranks: u32) -> impl Iterator<Item = u32> {
    DigitSet(ranks).iter().map(|rank| 1 << rank.0)
}

/// Cells of one weight that see each other, so that they cannot all take the same extreme value.
pub(super) struct Clique {
    pub(super) weight: i64,
    pub(super) cells: Cells,
}

/// The extreme totals of a clique's values before weighting, and the ranks that make them up.
struct Bounds {
    least: i64,
    greatest: i64,
    low_ranks: u32,
    high_ranks: u32,
}

impl Clique {
    #[inline]
    fn bounds<const W: usize>(&self, grid: &Grid<W>, values: &Values) -> Result<Bounds, Halt> {
        let ranks = self.cells.iter().map(|&cell| values.ranks_of(grid.at(cell)));
        let available = ranks.clone().fold(0, |all, ranks| all | ranks);
        let (mut free_low, mut free_high) = (available, available);
        let (mut least, mut greatest) = (0, 0);
        // Greedily, each cell takes the lowest unused rank at or above its own lowest, and likewise from the
        // top. The totals do not depend on the order of the cells.
        for ranks in ranks {
            let upward = free_low & u32::MAX << ranks.trailing_zeros();
            let downward = free_high & u32::MAX >> ranks.leading_zeros();
            ensure(upward != 0 && downward != 0)?;
            free_low ^= 1 << upward.trailing_zeros();
            free_high ^= 1 << downward.ilog2();
            least += values.lowest(upward);
            greatest += values.highest(downward);
        }
        Ok(Bounds { least, greatest, low_ranks: available ^ free_low, high_ranks: available ^ free_high })
    }
}

#[derive(Clone, Copy)]
struct Term {
    cell: Cell,
    weight: i64,
    ranks: u32,
}

pub(super) struct Linear {
    pub(super) relation: Relation,
    pub(super) total: i64,
    pub(super) cliques: Vec<Clique>,
}

impl Linear {
    pub(super) fn new<const W: usize>(cells: &[Cell], sum: &Sum, peers: &[CellSet<W>]) -> Self {
        let mut cliques: Vec<Clique> = Vec::with_capacity(4);
        for (&cell, &weight) in cells.iter().zip(&sum.weights).filter(|&(_, &weight)| weight != 0) {
            let sees = |other: &Cell| peers[cell.index()].contains(*other);
            match cliques.iter_mut().find(|clique| clique.weight == weight && clique.cells.iter().all(sees)) {
                Some(clique) => clique.cells.push(cell),
                None => cliques.push(Clique { weight, cells: Cells::from_elem(cell, 1) }),
            }
        }
        Self { relation: sum.relation, total: sum.total, cliques }
    }

    /// Whether `other`, a form of the same sum, has the same cliques.
    pub(super) fn is_grouped_like(&self, other: &Self) -> bool {
        let has = |clique: &Clique| {
            self.cliques
                .iter()
                .any(|own| own.cells.iter().sorted_unstable().eq(clique.cells.iter().sorted_unstable()))
        };
        other.cliques.iter().all(has)
    }

    pub(super) fn propagate<const W: usize>(
        &self,
        grid: &mut Grid<W>,
        values: &Values,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        let mut open = [Term { cell: Cell(0), weight: 0, ranks: 0 }; 4];
        let (mut count, mut missing) = (0, self.total);
        for clique in &self.cliques {
            for &cell in &clique.cells {
                let ranks = values.ranks_of(grid.at(cell));
                let is_fixed = is_single(DigitSet(ranks));
                open[count.min(3)] = Term { cell, weight: clique.weight, ranks };
                count += usize::from(!is_fixed);
                missing -= if is_fixed { clique.weight * values.lowest(ranks) } else { 0 };
            }
        }
        match (self.relation, &open[..count.min(4)]) {
            (Relation::Equal, []) => ensure(missing == 0),
            (Relation::Unequal, []) => ensure(missing != 0),
            (Relation::Equal, [only]) => {
                grid.keep(only.cell, values.digits_of(values.solving(only.weight, missing)))
            }
            (Relation::Unequal, [only]) => {
                grid.keep(only.cell, values.digits_of(!values.solving(only.weight, missing)))
            }
            (Relation::Unequal, _) => Ok(()),
            (Relation::Equal, terms @ ([_, _] | [_, _, _])) => {
                monitor.spend(values.count())?;
                enumerate(terms, missing, grid, values)
            }
            _ => self.narrow(grid, values),
        }
    }

    /// Bounds propagation: no clique's total may exceed its minimum, or fall short of its maximum, by more
    /// than the slack of the whole sum.
    fn narrow<const W: usize>(&self, grid: &mut Grid<W>, values: &Values) -> Result<(), Halt> {
        let (mut slack_above, mut slack_below) = (self.total, -self.total);
        let mut widest = 0;
        for clique in &self.cliques {
            let Bounds { least, greatest, .. } = clique.bounds(grid, values)?;
            widest = widest.max((greatest - least) * clique.weight.abs());
            let (a, b) = (least * clique.weight, greatest * clique.weight);
            slack_above -= a.min(b);
            slack_below += a.max(b);
        }
        if self.relation == Relation::AtMost {
            slack_below = Sum::MAX_TOTAL;
        }
        ensure(slack_above >= 0 && slack_below >= 0)?;
        // If the slack covers every clique's whole range, no digit can be ruled out.
        if slack_above.min(slack_below) >= widest {
            return Ok(());
        }
        let span = values.ascending[values.count() - 1] - values.ascending[0];
        for clique in &self.cliques {
            let scale = clique.weight.abs();
            if slack_above.min(slack_below) >= span * scale {
                continue;
            }
            let (rise, fall) =
                if clique.weight > 0 { (slack_above, slack_below) } else { (slack_below, slack_above) };
            let (rise, fall) = if scale == 1 { (rise, fall) } else { (rise / scale, fall / scale) };
            // First bound: the other cells add up to at least the clique's minimum less the highest value in
            // it. The lower limit is symmetric.
            let Bounds { least, greatest, low_ranks, high_ranks } = clique.bounds(grid, values)?;
            let (top, bottom) = (values.highest(low_ranks) + rise, values.lowest(high_ranks) - fall);
            let allowed = values.digits_of(values.below(top + 1) & !values.below(bottom));
            // Second bound: the other cells add up to at least their own lowest values.
            let extremes = |grid: &Grid<W>, cell| {
                let ranks = values.ranks_of(grid.at(cell));
                (values.lowest(ranks), values.highest(ranks))
            };
            let (mut rise, mut fall) = (rise + least, fall - greatest);
            for &cell in &clique.cells {
                let (low, high) = extremes(grid, cell);
                (rise, fall) = (rise - low, fall + high);
            }
            for &cell in &clique.cells {
                let (low, high) = extremes(grid, cell);
                grid.keep(
                    cell,
                    allowed & values.digits_of(values.below(low + rise + 1) & !values.below(high - fall)),
                )?;
            }
        }
        Ok(())
    }
}

/// Keeps the candidates with which two or three open cells make up exactly `missing`.
fn enumerate<const W: usize>(
    terms: &[Term],
    missing: i64,
    grid: &mut Grid<W>,
    values: &Values,
) -> Result<(), Halt> {
    let clash = |a: Term, b: Term| if grid.sees(a.cell, b.cell) { u32::MAX } else { 0 };
    let (a, b) = (terms[0], terms[1]);
    let a_sees_b = clash(a, b);
    let mut supported = [0; 3];
    let mut complete = |a_ranks: u32, b_ranks: u32, missing: i64| {
        let mut any = 0;
        for a_rank in each(a_ranks) {
            let needed = values.solving(b.weight, missing - a.weight * values.lowest(a_rank));
            let b_rank = needed & b_ranks & !(a_rank & a_sees_b);
            supported[0] |= if b_rank == 0 { 0 } else { a_rank };
            supported[1] |= b_rank;
            any |= b_rank;
        }
        any != 0
    };
    if let Some(&c) = terms.get(2) {
        let (c_sees_a, c_sees_b) = (clash(c, a), clash(c, b));
        let fits = |&rank: &u32| {
            let missing = missing - c.weight * values.lowest(rank);
            complete(a.ranks & !(rank & c_sees_a), b.ranks & !(rank & c_sees_b), missing)
        };
        let c_ranks = each(c.ranks).filter(fits).sum();
        supported[2] = c_ranks;
    } else {
        complete(a.ranks, b.ranks, missing);
    }
    terms.iter().zip(supported).try_for_each(|(term, ranks)| grid.keep(term.cell, values.digits_of(ranks)))
}
