//! Leftovers: two sets of cells that hold the same digits.
//!
//! n full houses hold every digit n times, and so do n others. Take away the cells that the two sides
//! share, and what is left of one holds the same digits as what is left of the other.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Cell, House, HouseId, Layout};

/// Only the smallest are kept on a layout that has more.
const MOST_LEFTOVERS: usize = 256;
/// The most covers of one group of houses.
const MOST_TIES: usize = 12;
/// The most houses of a kind for which all groups of two, and of three, are tried.
const MOST_HOUSES_TO_GROUP: [usize; 2] = [64, 12];

/// Two sides of as many full houses, and the half that is left of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftovers {
    /// The houses of each side.
    pub houses: [Vec<HouseId>; 2],
    /// The cells in reading order, each as often as its side has it more than the other.
    pub halves: [Vec<Cell>; 2],
}

impl Layout {
    /// The leftovers whose halves are smaller than a house, smallest first.
    pub fn leftovers(&self) -> &[Leftovers] {
        self.derived::<Vec<Leftovers>>(find)
    }
}

/// Sets every two houses that overlap against each other, and groups of houses of one kind against
/// the others that cover most of it.
fn find(layout: &Layout) -> Vec<Leftovers> {
    let size = layout.board().size();
    let mut ledger = Ledger {
        layout,
        counts: vec![0; layout.board().variable_count()],
        overlaps: vec![0; layout.house_count()],
    };
    let mut found = Vec::new();
    for (first, house) in layout.full_houses() {
        let meeting = house.cells.iter().flat_map(|&cell| layout.houses_of(cell)).copied();
        for second in
            meeting.filter(|&second| second > first && layout.is_full(second)).sorted_unstable().dedup()
        {
            found.extend(ledger.settle([vec![first], vec![second]]));
        }
    }
    for kind in layout.full_houses().map(|(_, house)| &house.kind).unique() {
        let alike =
            layout.full_houses().filter(|(_, house)| house.kind == *kind).map(|(id, _)| id).collect_vec();
        for run in groups(kind, &alike, size) {
            ledger.clear();
            run.iter().for_each(|&house| ledger.add(house, 1));
            let mut covers = Vec::new();
            ledger.cover(&run, &mut Vec::new(), 0, &mut covers);
            found.extend(covers.into_iter().filter_map(|cover| ledger.settle([run.clone(), cover])));
        }
    }
    found.sort_by_key(|leftovers| (leftovers.halves[0].len(), leftovers.houses[0].len()));
    let distinct =
        found.into_iter().unique_by(|found| found.halves.iter().cloned().sorted_unstable().collect_vec());
    // What two houses that share little say about each other is an intersection.
    distinct
        .filter(|found| found.houses[0].len() > 1 || 3 * found.halves[0].len() <= size)
        .take(MOST_LEFTOVERS)
        .collect()
}

/// Neighbouring lines, or any few houses of another kind, since their order means nothing.
fn groups(kind: &str, alike: &[HouseId], size: usize) -> Vec<Vec<HouseId>> {
    if [House::ROW, House::COLUMN].contains(&kind) {
        return (2..size).flat_map(|length| alike.windows(length)).map(<[_]>::to_vec).collect();
    }
    let longest = MOST_HOUSES_TO_GROUP.iter().take_while(|&&most| alike.len() <= most).count() + 1;
    (2..=longest).flat_map(|length| alike.iter().copied().combinations(length)).collect()
}

struct Ledger<'a> {
    layout: &'a Layout,
    /// Per cell, the houses added that contain it less those subtracted.
    counts: Vec<i32>,
    /// Per house, its cells of positive count.
    overlaps: Vec<i32>,
}

impl Ledger<'_> {
    fn add(&mut self, house: HouseId, sign: i32) {
        for &cell in &self.layout.house(house).cells {
            let count = &mut self.counts[cell.index()];
            let change = i32::from(*count + sign > 0) - i32::from(*count > 0);
            *count += sign;
            self.layout.houses_of(cell).iter().for_each(|through| self.overlaps[through.index()] += change);
        }
    }

    fn clear(&mut self) {
        self.counts.fill(0);
        self.overlaps.fill(0);
    }

    /// Extends `chosen` to as many other houses as `run` has, each time by those of one kind that cover
    /// most of what is left. Every tie is followed, so that turning the grid changes nothing.
    fn cover(
        &mut self,
        run: &[HouseId],
        chosen: &mut Vec<HouseId>,
        outside: usize,
        covers: &mut Vec<Vec<HouseId>>,
    ) {
        let (layout, wanted) = (self.layout, run.len() - chosen.len());
        if outside >= layout.board().size() || covers.len() >= MOST_TIES {
            return;
        }
        if wanted == 0 {
            return covers.push(chosen.iter().copied().sorted_unstable().collect());
        }
        let others = layout.full_houses().map(|(id, _)| id).filter(|id| run.binary_search(id).is_err());
        let best = others.max_set_by_key(|id| self.overlaps[id.index()]);
        // The rest cover no more than these do.
        let least_outside =
            best.first().map_or(0, |id| layout.board().size() - self.overlaps[id.index()] as usize);
        if outside + wanted * least_outside >= layout.board().size() {
            return;
        }
        for kind in best.iter().map(|&id| &layout.house(id).kind).unique() {
            let alike = best.iter().copied().filter(|&id| layout.house(id).kind == *kind).collect_vec();
            for houses in alike.iter().copied().combinations(wanted.min(alike.len())).take(MOST_TIES) {
                let mut outside = outside;
                for &house in &houses {
                    outside += layout.board().size() - self.overlaps[house.index()] as usize;
                    self.add(house, -1);
                }
                chosen.extend(&houses);
                self.cover(run, chosen, outside, covers);
                chosen.truncate(chosen.len() - houses.len());
                houses.iter().for_each(|&house| self.add(house, 1));
            }
        }
    }

    fn settle(&mut self, houses: [Vec<HouseId>; 2]) -> Option<Leftovers> {
        self.clear();
        for (side, sign) in houses.iter().zip([1, -1]) {
            side.iter().for_each(|&house| self.add(house, sign));
        }
        let mut halves = [Vec::new(), Vec::new()];
        for (cell, &count) in self.layout.board().variables().zip(&self.counts) {
            match count.cmp(&0) {
                Ordering::Equal => {}
                sign => halves[usize::from(sign.is_lt())]
                    .extend(std::iter::repeat_n(cell, count.unsigned_abs() as usize)),
            }
        }
        (!halves[0].is_empty()).then_some(Leftovers { houses, halves })
    }
}
