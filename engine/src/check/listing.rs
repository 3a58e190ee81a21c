//! The listing leaf, and the fillings of a group.
//!
//! Every solution fills each group with one of its combinations, which is a set of digits. So if each choice of
//! combinations ends with a group that has no filling, or a truth that has no candidate, there is no solution.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::model::{Condition, Constraint};
use crate::{Cell, Digit, DigitSet, Group, Set};

/// The ways to meet a group's constraints.
pub(super) struct Fillings {
    /// The group's own cells, and then the others that its constraints read.
    cells: Vec<Cell>,
    own: usize,
    pub rows: Vec<Vec<Digit>>,
}

impl Checker<'_> {
    pub(super) fn listing(&self, world: &World, groups: &[Group], truths: &[Set]) -> Verdict {
        world.require_truths(truths)?;
        let fillings: Vec<Fillings> = groups.iter().map(|group| self.fillings(world, group)).try_collect()?;
        self.go_through(world, &fillings.iter().collect_vec(), truths)
    }

    /// Goes through the combinations of the first group, unless some group has none.
    fn go_through(&self, world: &World, groups: &[&Fillings], truths: &[Set]) -> Verdict {
        if truths.iter().any(|truth| world.live(truth).next().is_none()) {
            return Ok(());
        }
        self.spend(groups.iter().map(|group| 1 + group.rows.len()).sum())?;
        let (group, rest) = groups.split_first().ok_or(Rejection::NoContradiction)?;
        if rest.iter().any(|other| other.combinations(world).is_empty()) {
            return Ok(());
        }
        for (digits, kept) in group.combinations(world) {
            let mut world = world.clone();
            group.cells.iter().zip(&kept).for_each(|(cell, &kept)| world.digits[cell.index()] = kept);
            for digit in digits.iter() {
                let places = (0..group.own).filter(|&at| kept[at].contains(digit)).map(|at| group.cells[at]);
                let sees_all = |&cell: &Cell| places.clone().all(|place| world.sight().sees(place, cell));
                let peers = places.clone().take(1).flat_map(|place| world.layout().peers(place));
                for peer in peers.filter(sees_all).collect_vec() {
                    world.strike(peer.with(digit));
                }
            }
            self.go_through(&world, rest, truths)?;
        }
        Ok(())
    }

    pub(super) fn fillings(&self, world: &World, group: &Group) -> Verdict<Fillings> {
        let board = world.layout().board();
        let is_plain =
            group.cells.iter().all_unique() && group.cells.iter().all(|&cell| board.is_addend(cell));
        require(is_plain, Rejection::WrongCombination)?;
        let constraints = group.constraints.iter().map(|&id| world.position.constraint(id)).collect_vec();
        let read = constraints.iter().flat_map(|constraint| &constraint.cells);
        let cells = group.cells.iter().chain(read.clone()).copied().unique().collect_vec();
        // Filling the cells in the order in which they are read lets a machine fail early.
        let order = read.chain(&group.cells).copied().unique().collect_vec();
        let mut fillings = Fillings { cells, own: group.cells.len(), rows: Vec::new() };
        self.fill(world, &constraints, &order, &mut vec![None; world.digits.len()], &mut fillings)?;
        Ok(fillings)
    }

    fn fill(
        &self,
        world: &World,
        constraints: &[&Constraint],
        open: &[Cell],
        filled: &mut [Option<Digit>],
        fillings: &mut Fillings,
    ) -> Verdict {
        let Some((&cell, later)) = open.split_first() else {
            fillings.rows.push(fillings.cells.iter().filter_map(|cell| filled[cell.index()]).collect());
            return Ok(());
        };
        let earlier = fillings.cells.iter().filter_map(|other| Some(other.with(filled[other.index()]?)));
        let digits =
            earlier.fold(world.digits[cell.index()], |left, one| left - world.sight().excluded_in(one, cell));
        for digit in digits.iter() {
            self.spend(1)?;
            filled[cell.index()] = Some(digit);
            if constraints.iter().all(|one| !one.cells.contains(&cell) || may_hold(world, one, filled)) {
                self.fill(world, constraints, later, filled, fillings)?;
            }
        }
        filled[cell.index()] = None;
        Ok(())
    }
}

/// False only if the cells that are filled so far break the constraint. Once all are filled it is exact.
fn may_hold(world: &World, constraint: &Constraint, filled: &[Option<Digit>]) -> bool {
    let (board, Constraint { cells, condition, .. }) = (world.layout().board(), constraint);
    let first: smallvec::SmallVec<[Digit; 16]> =
        cells.iter().map_while(|cell| filled[cell.index()]).collect();
    match condition {
        _ if first.len() == cells.len() => condition.holds(board, &first),
        Condition::Sum(sum) => {
            let (mut least, mut most) = (0, 0);
            for (cell, weight) in cells.iter().zip(&sum.weights) {
                let digits = filled[cell.index()].map_or(world.digits[cell.index()], DigitSet::of);
                let terms = digits.iter().map(|digit| weight * board.value(digit));
                least += terms.clone().min().unwrap_or(0);
                most += terms.max().unwrap_or(0);
            }
            sum.relation.may_hold([least, most], sum.total)
        }
        Condition::Scan(scan) => first
            .iter()
            .enumerate()
            .try_fold(0, |state, (index, &digit)| scan.next(index, state, digit))
            .is_some(),
        _ => true,
    }
}

impl Fillings {
    /// Each combination that is left in `world`, with the digits that its fillings put in each cell.
    fn combinations(&self, world: &World) -> BTreeMap<DigitSet, Vec<DigitSet>> {
        let mut combinations = BTreeMap::new();
        let is_left =
            |row: &&Vec<Digit>| self.cells.iter().zip(*row).all(|(cell, &digit)| world.has(cell.with(digit)));
        for row in self.rows.iter().filter(is_left) {
            let digits: DigitSet = row[..self.own].iter().copied().collect();
            let kept = combinations.entry(digits).or_insert_with(|| vec![DigitSet::EMPTY; row.len()]);
            kept.iter_mut().zip(row).for_each(|(kept, &digit)| *kept |= DigitSet::of(digit));
        }
        combinations
    }
}
