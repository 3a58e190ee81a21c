//! Regions to find. The checker only asks whether they have become impossible, and tests a removal by supposing
//! the candidate. A *part* is the cells that pairs have put into one region.

use itertools::Itertools;

use super::world::World;
use super::{Checker, Rejection, Verdict, require};
use crate::model::{Condition, Constraint, House, Regions};
use crate::{DigitSet, Proof};

/// What some candidates say of the regions.
struct Map<'a> {
    regions: &'a Regions,
    digits: &'a [DigitSet],
    /// Per cell, the adjacent cells that no border parts it from.
    open: Vec<Vec<usize>>,
    /// Per cell, the number of its part, and the cells of each part.
    part_of: Vec<usize>,
    parts: Vec<Vec<usize>>,
}

/// The cells that can be walked to from `start`.
fn walk(links: &[Vec<usize>], start: usize) -> Vec<usize> {
    let (mut reached, mut is_reached) = (vec![start], vec![false; links.len()]);
    is_reached[start] = true;
    for next in 0.. {
        let Some(&cell) = reached.get(next) else { break };
        reached.extend(links[cell].iter().filter(|&&other| !std::mem::replace(&mut is_reached[other], true)));
    }
    reached
}

/// The groups of cells that `links` join, and the number of each cell's group.
fn groups(links: &[Vec<usize>]) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut groups, mut group_of) = (Vec::new(), vec![usize::MAX; links.len()]);
    for start in 0..links.len() {
        if group_of[start] == usize::MAX {
            let group = walk(links, start);
            group.iter().for_each(|&cell| group_of[cell] = groups.len());
            groups.push(group);
        }
    }
    (groups, group_of)
}

impl<'a> Map<'a> {
    fn new(regions: &'a Regions, digits: &'a [DigitSet]) -> Self {
        let [mut open, mut joined] = [(); 2].map(|()| vec![Vec::new(); regions.cell_count]);
        for (&[a, b], values) in regions.pairs.iter().zip(&digits[regions.cell_count..]) {
            let is_open = regions.are_adjacent([a, b]) && values.contains(regions.joined);
            for (links, is_linked) in [(&mut open, is_open), (&mut joined, !values.contains(regions.parted))]
            {
                links[a].extend(is_linked.then_some(b));
                links[b].extend(is_linked.then_some(a));
            }
        }
        let (parts, part_of) = groups(&joined);
        Self { regions, digits, open, part_of, parts }
    }

    fn is_impossible(&self) -> bool {
        let (size, count) = (self.regions.size, self.parts.len());
        let held =
            |part: &Vec<usize>| part.iter().filter_map(|&cell| self.digits[cell].single()).collect_vec();
        let held = self.parts.iter().map(held).collect_vec();
        let mut are_parted = vec![false; count * count];
        for (pair, values) in self.regions.pairs.iter().zip(&self.digits[self.regions.cell_count..]) {
            let [a, b] = pair.map(|cell| self.part_of[cell]);
            are_parted[a * count + b] |= !values.contains(self.regions.joined);
            are_parted[b * count + a] |= !values.contains(self.regions.joined);
        }
        let fails = |own: usize| {
            let may_join = |other: usize| {
                !are_parted[own * count + other]
                    && self.parts[own].len() + self.parts[other].len() <= size
                    && held[own].iter().all(|digit| !held[other].contains(digit))
            };
            are_parted[own * count + own]
                || self.parts[own].len() > size
                || held[own].iter().tuple_combinations().any(|(a, b)| a == b)
                || !self.can_grow(own, may_join)
        };
        groups(&self.open).0.iter().any(|pocket| pocket.len() % size != 0) || (0..count).any(fails)
    }

    /// From any cell of a region, any other is reached through no more cells outside the part than the part lacks.
    /// The cells that are so near to all of the part must include the part, be enough, and have every digit.
    fn can_grow(&self, part: usize, may_join: impl Fn(usize) -> bool) -> bool {
        let (own, size) = (&self.parts[part], self.regions.size);
        let mut is_near = vec![true; self.open.len()];
        let mut starts = own.clone();
        while let Some(&start) = starts.last() {
            let (mut costs, mut pending) =
                (vec![usize::MAX; self.open.len()], std::collections::VecDeque::from([(start, 0)]));
            while let Some((cell, cost)) = pending.pop_front() {
                if cost < costs[cell] && own.len() + cost <= size {
                    costs[cell] = cost;
                    for &next in self.open[cell].iter().filter(|&&next| costs[next] == usize::MAX) {
                        match self.part_of[next] {
                            other if other == part => pending.push_front((next, cost)),
                            other if may_join(other) => pending.push_back((next, cost + 1)),
                            _ => {}
                        }
                    }
                }
            }
            starts.retain(|&cell| costs[cell] != 0);
            is_near.iter_mut().zip(costs).for_each(|(is_near, cost)| *is_near &= cost != usize::MAX);
        }
        let near = is_near.iter().positions(|&is_near| is_near).collect_vec();
        let digits = near.iter().fold(DigitSet::EMPTY, |all, &cell| all | self.digits[cell]);
        own.iter().all(|&cell| is_near[cell]) && near.len() >= size && digits.len() == size
    }
}

impl Checker<'_> {
    /// Whether `digits`, which has a set for each variable of the constraint, plainly allows no regions.
    pub(super) fn has_no_regions(&self, regions: &Regions, digits: &[DigitSet]) -> Verdict<bool> {
        self.spend(digits.len() / 2)?;
        Ok(digits.contains(&DigitSet::EMPTY) || Map::new(regions, digits).is_impossible())
    }
}

/// The cells of one part all differ.
pub(super) fn yields_house(proof: &Proof, world: &World, claim: &House) -> Verdict {
    let cited = proof.premises().constraints.into_iter().map(|id| world.position.constraint(id)).next();
    let Some(Constraint { cells, condition: Condition::Regions(regions), .. }) = cited else {
        return Err(Rejection::NoContradiction);
    };
    let digits = cells.iter().map(|cell| world.digits[cell.index()]).collect_vec();
    let part_of = Map::new(regions, &digits).part_of;
    let part = claim.cells.iter().map(|cell| part_of.get(cell.index())).all_equal_value();
    let is_house = claim.cells.is_sorted_by(|a, b| a < b) && claim.cells.len() <= regions.size;
    require(is_house && matches!(part, Ok(Some(_))), Rejection::NoContradiction)
}
