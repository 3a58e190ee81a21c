//! Full houses set against cages: the equations that are left on a few open cells.

use coverset_engine::model::{Condition, Constraint, Relation, Sum};
use coverset_engine::{ConstraintId, HouseId, Layout};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{addends, regions, total_in};
use crate::technique::*;

/// More open cells than this say little, and people do not follow them.
pub(crate) const MOST_CELLS: usize = 5;

/// When only lone cells are sought, it is in this many houses at most.
const MOST_HOUSES_AT_A_GLANCE: usize = 3;

/// Houses with their signs, and how the cages lie in them. No two of these cages share a cell.
struct Balance {
    houses: Vec<(HouseId, i64)>,
    /// The cages whose cells all count the same, with that count.
    inside: Vec<(ConstraintId, i64)>,
    /// The other cages, with the count of each cell.
    crossing: Vec<(ConstraintId, Vec<(Cell, i64)>)>,
    /// The cells that count and are in none of the cages.
    loose: Vec<(Cell, i64)>,
}

/// Houses less cages leave `sum`, which has no name yet.
pub(crate) struct Equation {
    pub houses: Vec<(HouseId, i64)>,
    pub cages: Vec<(ConstraintId, i64)>,
    pub sum: Constraint,
}

impl Equation {
    pub fn proof(&self) -> Proof {
        Proof::Combination { houses: self.houses.clone(), sums: self.cages.clone() }
    }
}

struct Equations<const CELLS: usize>(Vec<Equation>);

/// Each equation on at most `CELLS` cells once, fewest cells and then fewest houses first. One with
/// both innies and outies says less, and must have fewer cells.
pub(crate) fn equations<'a, const CELLS: usize>(view: &'a View) -> Result<&'a [Equation], Interrupted> {
    let position = view.position;
    let Equations::<CELLS>(found) = view.derived(|| {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let is_near = |balance: &&Balance| CELLS > 1 || balance.houses.len() <= MOST_HOUSES_AT_A_GLANCE;
        for balance in position.layout().derived(Balance::all).iter().take_while(is_near) {
            view.interrupt.check()?;
            balance.each_choice(position, CELLS, &mut |multiples, terms| {
                let sign = terms[0].1.signum();
                let key = terms.iter().map(|&(cell, weight)| (cell, weight * sign)).collect_vec();
                if let Some(equation) =
                    (!seen.contains(&key)).then(|| balance.equation(position, multiples, terms)).flatten()
                {
                    seen.insert(key);
                    found.push(equation);
                }
            });
        }
        found.sort_by_key(|equation| equation.sum.cells.len());
        Ok(Equations(found))
    })?;
    Ok(found)
}

impl Balance {
    fn all(layout: &Layout) -> Vec<Self> {
        let constraints = (0..).map(ConstraintId).zip(layout.constraints());
        let cages = constraints
            .filter_map(|(id, constraint)| Some((id, addends(layout.board(), constraint)?)))
            .collect_vec();
        if cages.is_empty() {
            return Vec::new();
        }
        regions::signed(layout, &cages).into_iter().map(|houses| Self::new(layout, houses, &cages)).collect()
    }

    fn new(layout: &Layout, houses: Vec<(HouseId, i64)>, cages: &[(ConstraintId, Vec<Cell>)]) -> Self {
        // A cell that a cage has taken has no count.
        let mut counts = vec![Some(0); layout.board().variable_count()];
        for &(house, sign) in &houses {
            layout
                .house(house)
                .cells
                .iter()
                .for_each(|cell| counts[cell.index()] = counts[cell.index()].map(|count| count + sign));
        }
        let mut balance = Self { houses, inside: Vec::new(), crossing: Vec::new(), loose: Vec::new() };
        for (wants_inside, &(id, ref cage)) in [true, false].into_iter().cartesian_product(cages) {
            let own = cage.iter().map(|cell| counts[cell.index()]);
            if own.clone().contains(&None)
                || own.clone().all(|count| count == Some(0))
                || own.clone().all_equal() != wants_inside
            {
                continue;
            }
            let cells =
                cage.iter().filter_map(|&cell| Some((cell, counts[cell.index()].take()?))).collect_vec();
            match wants_inside {
                true => balance.inside.push((id, cells[0].1)),
                false => balance.crossing.push((id, cells)),
            }
        }
        let counted = layout.board().variables().zip(counts);
        balance
            .loose
            .extend(counted.filter_map(|(cell, count)| Some((cell, count.filter(|&count| count != 0)?))));
        balance
    }

    /// Visits each way to subtract the crossing cages that leaves few open cells, with their weights.
    fn each_choice(&self, position: &Position, most: usize, visit: &mut impl FnMut(&[i64], &[(Cell, i64)])) {
        let loose = self.loose.iter().copied().filter(|&(cell, _)| position.is_open(cell));
        let mut least = loose.clone().count();
        for (_, cells) in &self.crossing {
            least += options(position, cells).map(|(_, left)| left).min().unwrap_or(0);
            if least > most {
                return;
            }
        }
        if (1..=most).contains(&least) {
            self.choose(position, most, most - least, &mut Vec::new(), &mut loose.collect(), visit);
        }
    }

    fn choose(
        &self,
        position: &Position,
        most: usize,
        spare: usize,
        multiples: &mut Vec<i64>,
        terms: &mut Vec<(Cell, i64)>,
        visit: &mut impl FnMut(&[i64], &[(Cell, i64)]),
    ) {
        if terms.len() >= most && !terms.iter().map(|(_, weight)| weight.signum()).all_equal() {
            return;
        }
        let Some((_, cells)) = self.crossing.get(multiples.len()) else {
            return visit(multiples, &terms.iter().copied().sorted_unstable().collect_vec());
        };
        let least = options(position, cells).map(|(_, left)| left).min().unwrap_or(0);
        for (multiple, left) in options(position, cells).filter(|&(_, left)| left - least <= spare) {
            let before = terms.len();
            let open = cells.iter().filter(|&&(cell, count)| position.is_open(cell) && count != multiple);
            terms.extend(open.map(|&(cell, count)| (cell, count - multiple)));
            multiples.push(multiple);
            self.choose(position, most, spare - (left - least), multiples, terms, visit);
            multiples.pop();
            terms.truncate(before);
        }
    }

    /// If all its weights are negative the equation is turned round, so that outies add up too.
    fn equation(&self, position: &Position, multiples: &[i64], terms: &[(Cell, i64)]) -> Option<Equation> {
        let board = position.board();
        let sign = if terms.iter().all(|&(_, weight)| weight < 0) { -1 } else { 1 };
        let crossing = self.crossing.iter().zip(multiples);
        let cages =
            self.inside.iter().copied().chain(crossing.clone().map(|((id, _), &multiple)| (*id, multiple)));
        let cages = cages
            .filter(|&(_, multiple)| multiple != 0)
            .map(|(id, multiple)| (id, -sign * multiple))
            .sorted_unstable()
            .collect_vec();
        let left = crossing.flat_map(|((_, cells), multiple)| {
            cells.iter().map(move |&(cell, count)| (cell, count - multiple))
        });
        let filled = left
            .chain(self.loose.iter().copied())
            .filter_map(|(cell, weight)| Some(-sign * weight * board.value(position.digit(cell)?)));
        let houses = self.houses.iter().map(|&(house, multiple)| (house, sign * multiple)).collect_vec();
        let of_houses = houses.iter().map(|(_, multiple)| multiple * board.total(board.digits()));
        let of_cages =
            cages.iter().map(|&(id, multiple)| Some(total_in(position, id)?.saturating_mul(multiple)));
        let of_cages: SmallVec<[i64; 16]> = of_cages.collect::<Option<_>>()?;
        let total = of_houses.chain(of_cages).chain(filled).fold(0, i64::saturating_add);
        let (cells, weights) = terms.iter().map(|&(cell, weight)| (cell, sign * weight)).unzip();
        let sum = Some(Sum { weights, relation: Relation::Equal, total }).filter(Sum::is_within_limits)?;
        Some(Equation { houses, cages, sum: Constraint::unnamed(cells, Condition::Sum(sum)) })
    }
}

/// The multiples of a crossing cage that cancel some of its open cells, and how many each leaves.
fn options(position: &Position, cells: &[(Cell, i64)]) -> impl Iterator<Item = (i64, usize)> {
    let counts = cells.iter().filter(|&&(cell, _)| position.is_open(cell)).map(|&(_, count)| count);
    let (low, high) = counts.clone().minmax().into_option().unwrap_or((0, 0));
    (low..=high).map(move |multiple| (multiple, counts.clone().filter(|&count| count != multiple).count()))
}
