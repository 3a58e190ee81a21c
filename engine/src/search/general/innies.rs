//! Sums that follow from the geometry: innies and outies.
//!
//! Full houses that do not overlap have a known total. Subtracting cages from it leaves an equation
//! between the cells inside that no subtracted cage covers and the cells of those cages that stick out.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::all_differ;
use crate::model::{Condition, Relation, Sum};
use crate::{Board, Cell, CellSet, Layout};

/// Bounds the time that deriving takes on layouts with very many houses.
const MOST_REGIONS: usize = 600;

/// Which sums are worth their cost.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The most cells of a sum, unless they all differ.
    longest_plain: usize,
    /// The same for sums with cells on both sides.
    longest_mixed: usize,
    /// Whether to try each two houses that a cage connects, and regions that many cages cross.
    joins_houses: bool,
}

impl Reach {
    /// Most killers need no more, and would spend longer on deriving the others than on their search.
    pub const SHORT: Self = Self { longest_plain: 4, longest_mixed: 3, joins_houses: false };
    /// For a hard search.
    pub const LONG: Self = Self { longest_plain: 6, longest_mixed: 5, joins_houses: true };
}

/// Cells with a known total.
#[derive(Clone, Copy)]
struct Region<const W: usize> {
    cells: CellSet<W>,
    total: i64,
}

/// The cells `inside`, less the cells `outside`, make `total`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Equation<const W: usize> {
    inside: CellSet<W>,
    outside: CellSet<W>,
    total: i64,
}

impl<const W: usize> Equation<W> {
    fn subtract(&mut self, cage: &Region<W>) {
        self.outside = self.outside | (cage.cells - self.inside);
        self.inside = self.inside - cage.cells;
        self.total -= cage.total;
    }

    /// The same equation, negated if that is needed to give it cells inside.
    fn normalised(self) -> Self {
        if self.inside.is_empty() {
            Self { inside: self.outside, outside: self.inside, total: -self.total }
        } else {
            self
        }
    }
}

/// Passes `add` the implied sums that are short or tight enough to be worth propagating.
pub(super) fn derive<const W: usize>(
    layout: &Layout,
    full_houses: &[CellSet<W>],
    peers: &[CellSet<W>],
    reach: Reach,
    mut add: impl FnMut(&[Cell], &Sum),
) {
    let cages: Vec<Region<W>> = (layout.constraints().iter())
        .filter_map(|constraint| match &constraint.condition {
            Condition::Sum(sum) if sum.is_plain() && sum.total.abs() <= i64::from(i32::MAX) => {
                Some(Region { cells: constraint.cells.iter().copied().collect(), total: sum.total })
            }
            _ => None,
        })
        .collect();
    if cages.is_empty() {
        return;
    }
    let mut known = FxHashSet::with_capacity_and_hasher(8 * cages.len(), FxBuildHasher);
    known.extend(cages.iter().map(|cage| Equation {
        inside: cage.cells,
        outside: CellSet::EMPTY,
        total: cage.total,
    }));
    let mut crossing = cages.clone();
    let most_crossing =
        reach.longest_plain.max(if reach.joins_houses { layout.board().size() - 1 } else { 0 });
    let (mut cells, mut sum) = (Vec::new(), Sum { weights: Vec::new(), relation: Relation::Equal, total: 0 });
    for region in regions(layout.board(), full_houses, if reach.joins_houses { &cages } else { &[] }) {
        for equation in equations(region, &cages, most_crossing, &mut crossing).into_iter().flatten() {
            let Equation { inside, outside, total } = equation;
            let length = (inside | outside).len();
            let is_useful = match length {
                0 => total != 0,
                _ if outside.is_empty() => {
                    length <= reach.longest_plain
                        || (length < layout.board().size() && all_differ(peers, inside))
                }
                _ => length <= reach.longest_mixed,
            };
            if is_useful && known.insert(equation) {
                cells.clear();
                sum.weights.clear();
                for (side, weight) in [(inside, 1), (outside, -1)] {
                    cells.extend(side.iter());
                    sum.weights.resize(cells.len(), weight);
                }
                sum.total = total;
                add(&cells, &sum);
            }
        }
    }
}

/// The regions to try: each full house, each run of disjoint full houses that are declared one after another
/// (such as adjacent rows), and each two that a cage connects.
fn regions<const W: usize>(board: &Board, full_houses: &[CellSet<W>], cages: &[Region<W>]) -> Vec<Region<W>> {
    let total = board.total(board.digits());
    let houses = full_houses.iter().map(|&cells| Region { cells, total }).collect_vec();
    let join = |a: &Region<W>, b: &Region<W>| {
        (a.cells & b.cells).is_empty().then(|| Region { cells: a.cells | b.cells, total: a.total + b.total })
    };
    let runs = (0..houses.len()).flat_map(|first| {
        let mut rest = houses[first + 1..].iter();
        std::iter::successors(Some(houses[first]), move |run| join(run, rest.next()?))
    });
    let reach = |house: &Region<W>| {
        let touched = cages.iter().filter(|cage| !(cage.cells & house.cells).is_empty());
        touched.fold(CellSet::EMPTY, |cells, cage| cells | cage.cells)
    };
    let pairs =
        (houses.iter().map(|house| (house, reach(house))).collect_vec().into_iter().tuple_combinations())
            .filter(|((_, reach), (other, _))| !(*reach & other.cells).is_empty())
            .filter_map(|((a, _), (b, _))| join(a, b));
    let mut seen = FxHashSet::with_capacity_and_hasher(MOST_REGIONS, FxBuildHasher);
    let all = houses.iter().copied().chain(runs).chain(pairs);
    all.filter(|region| seen.insert(region.cells)).take(MOST_REGIONS).collect()
}

/// A region's equations: its innies, its outies, and the shortest mix of the two. Each cage that crosses the
/// border adds a cell to each, so the result is `None` if more than `most_crossing` do. `crossing` is scratch
/// space as long as `cages`.
fn equations<const W: usize>(
    region: Region<W>,
    cages: &[Region<W>],
    most_crossing: usize,
    crossing: &mut [Region<W>],
) -> Option<[Equation<W>; 3]> {
    let mut innies = Equation { inside: region.cells, outside: CellSet::EMPTY, total: region.total };
    // Both loops are branch-free, since their tests are unpredictable. The first picks the cages that touch
    // the region, so that only those enter the second, whose iterations depend on each other.
    let mut count = 0;
    for cage in cages {
        crossing[count] = *cage;
        count += usize::from(cage.cells.meets(region.cells));
    }
    for place in 0..std::mem::take(&mut count) {
        let cage = crossing[place];
        let is_inside = cage.cells.is_subset(innies.inside);
        innies.inside = innies.inside - CellSet(cage.cells.0.map(|word| word * u64::from(is_inside)));
        innies.total -= cage.total * i64::from(is_inside);
        crossing[count] = cage;
        count += usize::from(!is_inside & cage.cells.meets(innies.inside));
    }
    if count > most_crossing {
        return None;
    }
    let (mut outies, mut mixed) = (innies, innies);
    for cage in crossing[..count].iter().filter(|cage| !(cage.cells & innies.inside).is_empty()) {
        if (cage.cells & outies.outside).is_empty() {
            outies.subtract(cage);
        }
        let shortens = (cage.cells & mixed.inside).len() > (cage.cells - mixed.inside).len();
        if shortens && (cage.cells & mixed.outside).is_empty() {
            mixed.subtract(cage);
        }
    }
    Some([innies, outies, mixed].map(Equation::normalised))
}
