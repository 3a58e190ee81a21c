//! The ways to fill a constraint's cells, respecting the direct exclusions among them.

mod group;

use std::hash::BuildHasher;

pub use group::{Combination, GroupFillings, Listed, ends};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::{Condition, Constraint, Linear, Relation, Sight};
use crate::propagate::constraints;
use crate::{Cell, Digit, DigitSet, Layout, Position};

/// A walk gives up after this many partial fillings, and nothing is concluded from it.
const WALK_CAP: usize = 20_000;

/// The same for a walk that lists every filling.
const LISTING_CAP: usize = 3000;
/// And for one that lists the sets of digits.
const COMBINATIONS_CAP: usize = 5000;

/// Every filling of a constraint's open cells.
pub struct Listing {
    /// The open cells.
    pub cells: Vec<Cell>,
    /// The fillings end to end.
    digits: Vec<Digit>,
}

impl Listing {
    /// Lists the fillings, unless they are too many or no cell is open.
    pub fn new(position: &Position, constraint: &Constraint) -> Option<Self> {
        Self::within(position, constraint, LISTING_CAP)
    }

    /// The same, visiting at most `effort` partial fillings.
    pub fn within(position: &Position, constraint: &Constraint, effort: usize) -> Option<Self> {
        if constraint.is_sprawling(position.board()) {
            return None;
        }
        let mut walk =
            Walk::new(position.layout().into(), constraint, &digits_of(position, constraint), Goal::Listing);
        walk.budget = effort;
        walk.descend(0, 0);
        let cells = constraint.cells.iter().copied().filter(|&cell| position.is_open(cell)).collect_vec();
        let mut is_open = constraint.cells.iter().map(|&cell| position.is_open(cell)).cycle();
        walk.listed.retain(|_| is_open.next() == Some(true));
        (walk.budget > 0 && !cells.is_empty()).then_some(Self { cells, digits: walk.listed })
    }

    /// Each filling, as a digit per open cell.
    pub fn iter(&self) -> impl Iterator<Item = &[Digit]> + Clone {
        self.digits.chunks_exact(self.cells.len())
    }

    /// The sets of digits that the fillings put in some of the open cells, each once.
    pub fn combinations(&self, is_counted: impl Fn(Cell) -> bool) -> Vec<DigitSet> {
        let counted = self.cells.iter().positions(|&cell| is_counted(cell)).collect_vec();
        let mut sets = self
            .iter()
            .map(|filling| counted.iter().map(|&index| filling[index]).collect::<DigitSet>())
            .collect_vec();
        sets.sort_unstable_by_key(|digits| std::cmp::Reverse(digits.0.reverse_bits()));
        sets.dedup();
        sets
    }
}

/// The candidates of a constraint's cells, in the constraint's order.
pub fn digits_of(position: &Position, constraint: &Constraint) -> Vec<DigitSet> {
    constraint.cells.iter().map(|&cell| position.candidates(cell)).collect()
}

/// Per cell, those of `digits` that occur in some filling, so all are empty if there is none.
/// A constraint with too many fillings to walk may keep more.
pub fn support<'a>(
    sight: impl Into<Sight<'a>>,
    constraint: &Constraint,
    digits: &[DigitSet],
) -> Vec<DigitSet> {
    let (sight, mut kept) = (sight.into(), digits.to_vec());
    if let Some(any) = constraint.condition.options() {
        let narrow = |part: &Constraint, digits: &mut [DigitSet]| {
            digits.copy_from_slice(&support(sight, part, digits))
        };
        constraints::narrow_to_options(any, &mut kept, narrow);
        return kept;
    }
    if !constraint.is_sprawling(sight.board()) {
        let mut walk = Walk::new(sight, constraint, digits, Goal::Support);
        walk.descend(0, 0);
        if walk.budget > 0 {
            return walk.supported;
        }
    }
    if !matches!(constraint.condition, Condition::Sum(_)) {
        constraints::propagate(sight, constraint, &mut kept);
    }
    kept
}

/// False only if there is certainly no filling from `digits`.
pub fn may_fill(layout: &Layout, constraint: &Constraint, digits: &[DigitSet]) -> bool {
    if constraint.is_sprawling(layout.board()) {
        return !support(layout, constraint, digits).contains(&DigitSet::EMPTY);
    }
    Walk::new(layout.into(), constraint, digits, Goal::One).descend(0, 0)
}

/// Those of `among` that certainly occur in every filling from `digits`.
pub fn needed(layout: &Layout, constraint: &Constraint, digits: &[DigitSet], among: DigitSet) -> DigitSet {
    let mut needed = if constraint.is_sprawling(layout.board()) { DigitSet::EMPTY } else { among };
    for digit in among.iter() {
        if !needed.contains(digit) {
            continue;
        }
        let others: Vec<DigitSet> = digits.iter().map(|digits| digits.without(digit)).collect();
        let mut walk = Walk::new(layout.into(), constraint, &others, Goal::One);
        if walk.descend(0, 0) {
            needed = needed.without(digit);
            // A whole filling clears every other digit that it does without.
            if walk.budget > 0 {
                needed &= walk.filling.iter().copied().collect();
            }
        }
    }
    needed
}

/// Every filling from `digits` with its digits in ascending order, each once; or `None` if there
/// are too many to walk.
pub fn combinations(
    layout: &Layout,
    constraint: &Constraint,
    digits: &[DigitSet],
) -> Option<Vec<Vec<Digit>>> {
    if constraint.is_sprawling(layout.board()) {
        return None;
    }
    let mut walk = Walk::new(layout.into(), constraint, digits, Goal::Combinations);
    walk.budget = COMBINATIONS_CAP;
    walk.descend(0, 0);
    walk.combinations.sort_unstable();
    walk.combinations.dedup();
    (walk.budget > 0).then_some(walk.combinations)
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    One,
    Support,
    Combinations,
    Listing,
}

/// A depth-first walk that visits each (state, digits left for the later cells) once.
struct Walk<'a> {
    sight: Sight<'a>,
    constraint: &'a Constraint,
    goal: Goal,
    /// Row `depth` holds the digits left for each cell once the first `depth` cells are filled.
    left: Vec<DigitSet>,
    /// Per depth, the states from which a sum can still reach its total.
    reach: Vec<(i64, i64)>,
    /// For a linear constraint, per depth, the bounds of the terms that are not yet read.
    ahead: Vec<[i64; 2]>,
    filling: Vec<Digit>,
    /// Keyed by the exact state and digits when they fit the key, else by a hash of them.
    visited: FxHashMap<(i64, u128), bool>,
    supported: Vec<DigitSet>,
    combinations: Vec<Vec<Digit>>,
    listed: Vec<Digit>,
    budget: usize,
}

impl<'a> Walk<'a> {
    fn new(sight: Sight<'a>, constraint: &'a Constraint, digits: &[DigitSet], goal: Goal) -> Self {
        let count = digits.len();
        let mut left = vec![DigitSet::EMPTY; (count + 1) * count];
        left[..count].copy_from_slice(digits);
        let mut reach = vec![(i64::MIN, i64::MAX); count + 1];
        if let Condition::Sum(sum) = &constraint.condition
            && sum.relation != Relation::Unequal
        {
            reach[count] =
                (if sum.relation == Relation::Equal { sum.total } else { i64::MIN / 2 }, sum.total);
            for index in (0..count).rev() {
                let terms = digits[index].iter().map(|digit| sum.weights[index] * sight.board().value(digit));
                let (low, high) = reach[index + 1];
                reach[index] = (low - terms.clone().max().unwrap_or(0), high - terms.min().unwrap_or(0));
            }
        }
        let ahead = match &constraint.condition {
            Condition::Linear(linear) => linear.bounds_ahead(digits).unwrap_or_default(),
            _ => Vec::new(),
        };
        Self {
            sight,
            ahead,
            constraint,
            goal,
            left,
            reach,
            filling: vec![Digit(0); count],
            visited: FxHashMap::default(),
            supported: vec![DigitSet::EMPTY; count],
            combinations: Vec::new(),
            listed: Vec::new(),
            budget: WALK_CAP,
        }
    }

    /// Whether the cells from `depth` on can be filled. Out of budget, the answer is yes.
    fn descend(&mut self, depth: usize, state: i64) -> bool {
        let Constraint { cells, condition, .. } = self.constraint;
        let count = cells.len();
        if depth == count {
            let accepted = condition.accepts(state);
            if accepted && self.goal == Goal::Combinations {
                let mut combination = self.filling.clone();
                combination.sort_unstable();
                self.combinations.push(combination);
            }
            if accepted && self.goal == Goal::Listing {
                self.listed.extend(&self.filling);
            }
            return accepted;
        }
        let key = (self.goal != Goal::Listing && depth >= 2 && depth + 2 <= count)
            .then(|| (state, self.key(depth)));
        if let Some(&known) = key.and_then(|key| self.visited.get(&key)) {
            return known;
        }
        if self.budget == 0 {
            return true;
        }
        self.budget -= 1;
        let mut fillable = false;
        for digit in self.left[depth * count + depth].iter() {
            let Some(next) = condition.advance(self.sight.board(), depth, state, digit) else { continue };
            if next < self.reach[depth + 1].0 || next > self.reach[depth + 1].1 {
                continue;
            }
            if let (Condition::Linear(linear), Some(rest)) = (condition, self.ahead.get(depth + 1))
                && !linear.relation.may_hold(rest.map(|rest| rest + Linear::sum_in(next)), linear.total)
            {
                continue;
            }
            let mut is_all_supported = self.supported[depth].contains(digit);
            for later in depth + 1..count {
                let excluded = self.sight.excluded_in(cells[depth].with(digit), cells[later]);
                let left = self.left[depth * count + later] - excluded;
                self.left[(depth + 1) * count + later] = left;
                is_all_supported &= (left - self.supported[later]).is_empty();
            }
            if self.goal == Goal::Support && fillable && is_all_supported {
                continue;
            }
            self.filling[depth] = digit;
            let is_last = depth + 1 == count && matches!(self.goal, Goal::One | Goal::Support);
            let is_filled = if is_last { condition.accepts(next) } else { self.descend(depth + 1, next) };
            if is_filled {
                fillable = true;
                self.supported[depth] |= DigitSet::of(digit);
                if self.goal == Goal::One {
                    break;
                }
            }
        }
        self.visited.extend(key.map(|key| (key, fillable)));
        fillable
    }

    /// What the rest of the walk depends on, beside the state. Combinations depend on the digits so far too.
    fn key(&self, depth: usize) -> u128 {
        let count = self.filling.len();
        let rest = &self.left[depth * count + depth..][..count - depth];
        let size = self.sight.board().width();
        if self.goal != Goal::Combinations && rest.len() * size < 127 {
            return rest.iter().fold(1, |key, digits| key << size | u128::from(digits.0));
        }
        let mut so_far =
            if self.goal == Goal::Combinations { self.filling[..depth].to_vec() } else { Vec::new() };
        so_far.sort_unstable();
        1 << 127 | wide_hash(&(rest, so_far))
    }
}

/// 128 well-mixed bits, so that a collision is far less likely than a hardware fault.
fn wide_hash(value: &impl std::hash::Hash) -> u128 {
    let strong = std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(value);
    u128::from(strong) | u128::from(FxBuildHasher.hash_one(value)) << 64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::model::{LayoutBuilder, Sum};

    #[test]
    fn the_walk_agrees_with_trying_every_filling() {
        let mut builder = LayoutBuilder::new(Board::rectangle(5, 1, 4).unwrap());
        builder.house("h1", "house", (0..3).map(Cell::new).collect()).unwrap();
        let layout = builder.build();
        let (board, all) = (layout.board(), layout.board().digits());
        let choices = [0b11111, 0b00110, 0b10101].map(DigitSet);
        for (total, digits) in (6..18).cartesian_product([choices; 4].into_iter().multi_cartesian_product()) {
            let condition = Condition::Sum(Sum::plain(4, total));
            let cage = Constraint::unnamed(board.cells().collect(), condition);
            let fillings = digits.iter().map(|digits| digits.iter()).multi_cartesian_product();
            let fillings = fillings
                .filter(|filling| filling[..3].iter().all_unique())
                .filter(|filling| cage.holds(board, |cell| filling[cell.index()]))
                .collect_vec();
            let at = |index: usize| fillings.iter().map(|filling| filling[index]).collect::<DigitSet>();
            assert_eq!(support(&layout, &cage, &digits), (0..4).map(at).collect_vec());
            let in_all = all.iter().filter(|digit| fillings.iter().all(|filling| filling.contains(digit)));
            assert_eq!(needed(&layout, &cage, &digits, all), in_all.collect());
        }
    }
}
