//! The ways to meet several constraints at once, and the sets of digits that these put in some of their cells.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::model::{Condition, Constraint, Sight};
use crate::{Cell, Digit, DigitSet, Group, Position, Set};

/// Every filling of a group's cells and of the others that its constraints read.
#[derive(Clone)]
pub struct GroupFillings {
    /// All those cells.
    pub cells: Vec<Cell>,
    /// The fillings end to end.
    digits: Vec<Digit>,
}

/// The fillings that put one set of digits in some cells.
#[derive(Clone, Debug)]
pub struct Combination {
    /// That set.
    pub digits: DigitSet,
    /// Per cell of the fillings, the digits that they put there.
    pub kept: SmallVec<[DigitSet; 12]>,
}

/// Some cells of a group, whose combinations are gone through.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    /// The cells.
    pub own: &'a [Cell],
    /// Fillings that take them in.
    pub fillings: &'a GroupFillings,
}

impl GroupFillings {
    /// The effort with which readers of a proof list a group. Rules must use less.
    pub const MOST_EFFORT: usize = 400_000;

    /// Lists them from `digits`, which has a set for every variable, unless that takes more partial fillings than
    /// `effort`.
    pub fn new(
        sight: Sight,
        position: &Position,
        group: &Group,
        digits: &[DigitSet],
        effort: usize,
    ) -> Option<Self> {
        let constraints = group.constraints.iter().map(|&id| position.constraint(id)).collect_vec();
        let cells =
            constraints.iter().flat_map(|one| &one.cells).chain(&group.cells).copied().unique().collect_vec();
        let mut walk = Walk::new(sight, &constraints, &cells, digits, effort);
        walk.descend(0)?;
        Some(Self { digits: walk.listed, cells })
    }

    /// Each filling, as a digit per cell.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Digit]> + Clone {
        self.digits.chunks_exact(self.cells.len())
    }

    /// Those that `digits`, which has a set for every variable, still allow.
    pub fn within<'a>(&'a self, digits: &[DigitSet]) -> impl Iterator<Item = &'a [Digit]> + Clone + use<'a> {
        let left: SmallVec<[DigitSet; 12]> = self.cells.iter().map(|cell| digits[cell.index()]).collect();
        self.iter()
            .filter(move |filling| left.iter().zip(*filling).all(|(left, &digit)| left.contains(digit)))
    }

    /// Drops the others.
    pub fn retain(&mut self, digits: &[DigitSet]) {
        self.digits = self.within(digits).flatten().copied().collect();
    }

    /// Where each of `cells` stands in a filling.
    pub fn places(&self, cells: &[Cell]) -> SmallVec<[usize; 12]> {
        cells.iter().flat_map(|cell| self.cells.iter().position(|own| own == cell)).collect()
    }
}

impl Listed<'_> {
    /// The combinations that `digits` allow, those with the lowest digits first.
    pub fn combinations(self, digits: &[DigitSet]) -> Vec<Combination> {
        let (places, mut all) = (self.fillings.places(self.own), FxHashMap::default());
        for filling in self.fillings.within(digits) {
            let held: DigitSet = places.iter().map(|&place| filling[place]).collect();
            let kept = all.entry(held).or_insert_with(|| SmallVec::from_elem(DigitSet::EMPTY, filling.len()));
            kept.iter_mut().zip(filling).for_each(|(kept, &digit)| *kept |= DigitSet::of(digit));
        }
        let mut all = all.into_iter().map(|(digits, kept)| Combination { digits, kept }).collect_vec();
        all.sort_unstable_by_key(|one| std::cmp::Reverse(one.digits.0.reverse_bits()));
        all
    }

    /// What is left of `digits` if the cells hold `combination`. Each of its digits leaves the cells that see all
    /// its places.
    pub fn supposing(self, sight: Sight, combination: &Combination, digits: &[DigitSet]) -> Vec<DigitSet> {
        let (mut left, cells) = (digits.to_vec(), &self.fillings.cells);
        cells.iter().zip(&combination.kept).for_each(|(cell, &kept)| left[cell.index()] = kept);
        for digit in combination.digits.iter() {
            let places: SmallVec<[Cell; 12]> =
                self.own.iter().copied().filter(|cell| left[cell.index()].contains(digit)).collect();
            for peer in places.first().into_iter().flat_map(|&first| sight.layout().peers(first)) {
                if left[peer.index()].contains(digit) && places.iter().all(|&place| sight.sees(place, peer)) {
                    left[peer.index()] -= DigitSet::of(digit);
                }
            }
        }
        left
    }
}

/// In how many ends a [listing](crate::Proof::Listing) shows that `digits` cannot be. `None` if it does not, or if it
/// takes more than `most`.
pub fn ends(
    sight: Sight,
    groups: &[Listed],
    truths: &[Set],
    digits: &[DigitSet],
    most: usize,
) -> Option<usize> {
    let is_empty =
        |truth: &Set| truth.members(sight.layout()).all(|one| !digits[one.cell.index()].contains(one.digit));
    if truths.iter().any(is_empty)
        || groups.iter().any(|group| group.fillings.within(digits).next().is_none())
    {
        return (most > 0).then_some(1);
    }
    let (first, rest) = groups.split_first()?;
    let add = |total: usize, one: &Combination| {
        Some(total + ends(sight, rest, truths, &first.supposing(sight, one, digits), most - total)?)
    };
    first.combinations(digits).iter().try_fold(0, add)
}

/// A depth-first walk with forward checking.
struct Walk<'a> {
    sight: Sight<'a>,
    count: usize,
    /// Per cell and digit, what it excludes in each cell.
    excluded: Vec<DigitSet>,
    /// Per cell, the constraints on it other than pairs, with the places of their cells.
    tests: Vec<Vec<(&'a Constraint, Vec<usize>)>>,
    /// Row `depth` holds the digits left for each cell once the first `depth` cells are filled.
    left: Vec<DigitSet>,
    filling: Vec<Digit>,
    listed: Vec<Digit>,
    effort: usize,
}

impl<'a> Walk<'a> {
    fn new(
        sight: Sight<'a>,
        constraints: &[&'a Constraint],
        cells: &[Cell],
        digits: &[DigitSet],
        effort: usize,
    ) -> Self {
        let (count, width) = (cells.len(), sight.board().width());
        let (mut excluded, mut tests) =
            (vec![DigitSet::EMPTY; count * width * count], vec![Vec::new(); count]);
        let at = |place: usize, digit: Digit, other: usize| (place * width + digit.index()) * count + other;
        for (place, other) in (0..count).tuple_combinations() {
            for digit in digits[cells[place].index()].iter() {
                excluded[at(place, digit, other)] = sight.excluded_in(cells[place].with(digit), cells[other]);
            }
        }
        for &constraint in constraints {
            let places = constraint
                .cells
                .iter()
                .flat_map(|cell| cells.iter().position(|own| own == cell))
                .collect_vec();
            let Condition::Pair(table) = &constraint.condition else {
                places.iter().for_each(|&place| tests[place].push((constraint, places.clone())));
                continue;
            };
            for side in 0..2 {
                for digit in digits[constraint.cells[side].index()].iter() {
                    excluded[at(places[side], digit, places[1 - side])] |= table.excluded(side, digit);
                }
            }
        }
        let left =
            cells.iter().map(|cell| digits[cell.index()]).pad_using((count + 1) * count, |_| DigitSet::EMPTY);
        Self {
            sight,
            count,
            excluded,
            tests,
            left: left.collect(),
            filling: vec![Digit(0); count],
            listed: Vec::new(),
            effort,
        }
    }

    fn descend(&mut self, depth: usize) -> Option<()> {
        self.effort = self.effort.checked_sub(1)?;
        let count = self.count;
        if depth == count {
            self.listed.extend(&self.filling);
            return Some(());
        }
        for digit in self.left[depth * count + depth].iter() {
            self.filling[depth] = digit;
            let excluded = &self.excluded[(depth * self.sight.board().width() + digit.index()) * count..];
            let mut is_alive = true;
            for (later, &excluded) in (0..count).zip(excluded).skip(depth + 1) {
                self.left[(depth + 1) * count + later] = self.left[depth * count + later] - excluded;
                is_alive &= !self.left[(depth + 1) * count + later].is_empty();
            }
            if is_alive
                && self.tests[depth]
                    .iter()
                    .all(|(constraint, places)| self.may_hold(constraint, places, depth))
            {
                self.descend(depth + 1)?;
            }
        }
        Some(())
    }

    /// False only if the cells up to `depth` break the constraint. Once all its cells are filled it is exact.
    fn may_hold(&self, constraint: &Constraint, places: &[usize], depth: usize) -> bool {
        let board = self.sight.board();
        let first = places.iter().take_while(|&&place| place <= depth).map(|&place| self.filling[place]);
        match &constraint.condition {
            Condition::Sum(sum) => {
                let (mut least, mut most) = (0, 0);
                for (&place, weight) in places.iter().zip(&sum.weights) {
                    let later = self.left[(depth + 1) * self.count + place];
                    let digits = if place <= depth { DigitSet::of(self.filling[place]) } else { later };
                    let terms = digits.iter().map(|digit| weight * board.value(digit));
                    let (low, high) = terms.minmax().into_option().unwrap_or_default();
                    (least, most) = (least + low, most + high);
                }
                sum.relation.may_hold([least, most], sum.total)
            }
            Condition::Scan(scan) => {
                first.enumerate().try_fold(0, |state, (at, digit)| scan.next(at, state, digit)).is_some()
            }
            condition => {
                let first: SmallVec<[Digit; 16]> = first.collect();
                first.len() < places.len() || condition.holds(board, &first)
            }
        }
    }
}
