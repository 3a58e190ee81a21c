//! What follows about regions to find.
//!
//! A *part* is some cells that are known to lie in one region. It must be able to grow into a region: it cannot
//! hold a digit twice or have too many cells, and enough cells and every digit must lie within its reach. Each
//! deduction says that the opposite would leave some part an [`Obstacle`].

use smallvec::SmallVec;

use super::Propagator;
use crate::model::{MAX_DIGITS, Regions, Sight};
use crate::{Cell, Digit, DigitSet};

/// Drawn cells, a bit for each.
pub type Area = u128;

/// The cells of an area in reading order.
pub fn cells_of(mut area: Area) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let cell = (area != 0).then(|| Cell::new(area.trailing_zeros() as usize));
        area &= area.wrapping_sub(1);
        cell
    })
}

/// Why a part cannot become a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// Two of its cells are known to lie in different regions.
    Parted,
    /// It has this digit twice.
    Repeat(Digit),
    /// It has too many cells.
    Oversized,
    /// Its pieces are too far apart to be linked up.
    Scattered,
    /// It can reach only these cells, which are too few.
    Cramped(Area),
    /// No cell that it can reach may hold this digit.
    Lacking(Digit),
    /// Borders wall it in, and its cells are not a whole number of regions.
    Pocket,
}

/// Why a variable loses a value. Each names the part that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// Both cells of a pair lie in this part.
    Within(Area),
    /// The part has this digit already.
    Held(Area, Digit),
    /// Together with the second part, the first would meet this obstacle.
    With(Area, Area, Obstacle),
    /// Without the second part, the first would meet this obstacle.
    Without(Area, Area, Obstacle),
    /// The part can reach only one place for this digit.
    OnlyPlace(Area, Digit),
}

#[derive(Clone, Copy, Default)]
struct Part {
    cells: Area,
    /// The digits of its cells that have only one.
    held: DigitSet,
    /// The cells of the parts that a pair parts it from.
    parted: Area,
}

impl Part {
    fn with(self, other: Self) -> Self {
        Self {
            cells: self.cells | other.cells,
            held: self.held | other.held,
            parted: self.parted | other.parted,
        }
    }
}

/// The parts that some candidates give.
pub struct Survey<'a> {
    regions: &'a Regions,
    digits: &'a [DigitSet],
    /// Per cell, its part.
    parts: Vec<Part>,
    /// The cells with no border on their right, and those with none below.
    open: [Area; 2],
    /// Per digit, the cells that may hold it, and the cells of the parts that do.
    places: [Area; MAX_DIGITS],
    holders: [Area; MAX_DIGITS],
    /// Per number, the cells of the parts that have more cells than that.
    larger: [Area; MAX_DIGITS + 1],
}

impl<'a> Survey<'a> {
    /// `digits` has a set for each variable of the constraint.
    pub fn new(regions: &'a Regions, digits: &'a [DigitSet]) -> Self {
        let mut parts: Vec<Part> =
            (0..regions.cell_count).map(|cell| Part { cells: 1 << cell, ..Part::default() }).collect();
        let pairs = regions.pairs.iter().zip(&digits[regions.cell_count..]);
        let mut open = [0; 2];
        for (&[a, b], values) in pairs.clone().filter(|(_, values)| values.contains(regions.joined)) {
            if regions.are_adjacent([a, b]) {
                open[usize::from(b == a + regions.columns)] |= 1 << a;
            }
            if !values.contains(regions.parted) && parts[a].cells != parts[b].cells {
                let cells = parts[a].cells | parts[b].cells;
                cells_of(cells).for_each(|cell| parts[cell.index()].cells = cells);
            }
        }
        // Each part is completed in the entry of its first cell, and then copied to the others.
        let first = |part: Part| part.cells.trailing_zeros() as usize;
        for (&[a, b], _) in pairs.filter(|(_, values)| !values.contains(regions.joined)) {
            let (a, b) = (parts[a], parts[b]);
            parts[first(a)].parted |= b.cells;
            parts[first(b)].parted |= a.cells;
        }
        let (mut places, mut holders, mut larger) = ([0; MAX_DIGITS], [0; MAX_DIGITS], [0; MAX_DIGITS + 1]);
        for (cell, own) in digits[..regions.cell_count].iter().enumerate() {
            let part = parts[cell];
            own.iter().for_each(|digit| places[digit.index()] |= 1 << cell);
            larger[..count(part.cells).min(MAX_DIGITS)].iter_mut().for_each(|area| *area |= 1 << cell);
            if let Some(digit) = own.single() {
                parts[first(part)].held |= *own;
                holders[digit.index()] |= part.cells;
            }
        }
        (0..parts.len()).for_each(|cell| parts[cell] = parts[first(parts[cell])]);
        Self { regions, digits, parts, open, places, holders, larger }
    }

    /// The cells of each part.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.distinct_parts().map(|part| part.cells)
    }

    /// Whether each of two parts can reach all of the other, and they meet no obstacle together.
    pub fn may_join(&self, areas: [Area; 2]) -> bool {
        let [a, b] = areas.map(|area| self.parts[area.trailing_zeros() as usize]);
        b.cells & !self.reach(a) == 0
            && a.cells & !self.reach(b) == 0
            && self.obstacle_of(a.with(b)).is_none()
    }

    fn distinct_parts(&self) -> impl Iterator<Item = Part> {
        let is_first = |(cell, part): &(usize, &Part)| part.cells.trailing_zeros() as usize == *cell;
        self.parts.iter().enumerate().filter(is_first).map(|(_, part)| *part)
    }

    /// An area with the cells that lie next to it across the `open` sides.
    #[inline]
    fn widened(&self, area: Area, [right, down]: [Area; 2]) -> Area {
        let row = self.regions.columns as u32;
        area | (area & right) << 1
            | area >> 1 & right
            | (area & down).unbounded_shl(row)
            | area.unbounded_shr(row) & down
    }

    /// All the cells `within` an area that can be walked to from `start`.
    fn flooded(&self, mut start: Area, within: Area, open: [Area; 2]) -> Area {
        loop {
            let wider = start | self.widened(start, open) & within;
            if std::mem::replace(&mut start, wider) == wider {
                return start;
            }
        }
    }

    /// The cells that a part could still take in, and its own. Each lies within as many steps of every piece of the
    /// part as the part lacks cells, by a way on which no cell is barred from it.
    fn reach(&self, part: Part) -> Area {
        let spare = self.regions.size - count(part.cells);
        let barred = part
            .held
            .iter()
            .fold(part.parted | self.larger[spare], |all, digit| all | self.holders[digit.index()]);
        let (mut pieces, mut common) = (part.cells, Area::MAX);
        while pieces != 0 {
            let mut reached = self.flooded(pieces & pieces.wrapping_neg(), part.cells, self.open);
            pieces &= !reached;
            for _ in 0..spare {
                reached |= self.widened(reached, self.open) & !barred;
                if part.cells & !reached != 0 {
                    reached = self.flooded(reached, part.cells, self.open);
                }
            }
            common &= reached;
        }
        common
    }

    fn obstacle_of(&self, part: Part) -> Option<Obstacle> {
        let holding = |digit: &Digit| {
            cells_of(part.cells).filter(|cell| self.digits[cell.index()] == DigitSet::of(*digit)).count()
        };
        if part.cells & part.parted != 0 {
            return Some(Obstacle::Parted);
        } else if count(part.cells) > self.regions.size {
            return Some(Obstacle::Oversized);
        } else if let Some(digit) = part.held.iter().find(|digit| holding(digit) > 1) {
            return Some(Obstacle::Repeat(digit));
        }
        let reach = self.reach(part);
        if part.cells & !reach != 0 {
            Some(Obstacle::Scattered)
        } else if count(reach) < self.regions.size {
            Some(Obstacle::Cramped(reach))
        } else {
            let mut digits = DigitSet::all(self.regions.size).iter();
            digits.find(|digit| reach & self.places[digit.index()] == 0).map(Obstacle::Lacking)
        }
    }

    /// A part that cannot become a region, or a pocket, if there is one.
    pub fn obstacle(&self) -> Option<(Area, Obstacle)> {
        let mut left = self.areas().fold(0, |all, area| all | area);
        let mut pockets = std::iter::from_fn(|| {
            let pocket = (left != 0).then(|| self.flooded(left & left.wrapping_neg(), left, self.open))?;
            left &= !pocket;
            Some(pocket)
        });
        let of_parts = self.distinct_parts().find_map(|part| Some((part.cells, self.obstacle_of(part)?)));
        of_parts.or_else(|| Some((pockets.find(|&pocket| self.is_pocket(pocket))?, Obstacle::Pocket)))
    }

    fn is_pocket(&self, walled_in: Area) -> bool {
        !count(walled_in).is_multiple_of(self.regions.size)
    }

    /// Visits each deduction, as the place of a variable, the values that it loses, and why. There must be no
    /// obstacle yet.
    pub fn each_deduction(&self, mut visit: impl FnMut(usize, DigitSet, Cause)) {
        let Regions { cell_count, parted, joined, size, .. } = *self.regions;
        for part in self.distinct_parts() {
            for (cell, digit) in
                cells_of(part.cells).flat_map(|cell| part.held.iter().map(move |digit| (cell, digit)))
            {
                if self.digits[cell.index()].len() > 1 && self.digits[cell.index()].contains(digit) {
                    visit(cell.index(), DigitSet::of(digit), Cause::Held(part.cells, digit));
                }
            }
            let reach = self.reach(part);
            for digit in (DigitSet::all(size) - part.held).iter() {
                let places = reach & self.places[digit.index()];
                let cell = places.trailing_zeros() as usize;
                if places.is_power_of_two() && self.digits[cell].len() > 1 {
                    visit(cell, self.digits[cell].without(digit), Cause::OnlyPlace(part.cells, digit));
                }
            }
        }
        for (place, &pair) in
            (cell_count..).zip(&self.regions.pairs).filter(|one| self.digits[one.0].len() > 1)
        {
            if let Some(cause) = self.about(pair) {
                visit(
                    place,
                    DigitSet::of(if matches!(cause, Cause::With(..)) { joined } else { parted }),
                    cause,
                );
            }
        }
    }

    /// What decides a pair that is still open.
    fn about(&self, [a, b]: [usize; 2]) -> Option<Cause> {
        let (first, second) = (self.parts[a], self.parts[b]);
        if first.cells == second.cells {
            return Some(Cause::Within(first.cells));
        }
        let [large, small] =
            if count(first.cells) < count(second.cells) { [second, first] } else { [first, second] };
        let without = |(part, other): (Part, Part)| {
            let obstacle = self.obstacle_of(Part { parted: part.parted | other.cells, ..part })?;
            Some(Cause::Without(part.cells, other.cells, obstacle))
        };
        let with = self
            .obstacle_of(large.with(small))
            .map(|obstacle| Cause::With(large.cells, small.cells, obstacle));
        with.or_else(|| [(large, small), (small, large)].into_iter().find_map(without))
            .or_else(|| self.bridged([a, b]))
    }

    /// The pocket that a border between two adjacent cells would close.
    fn bridged(&self, [a, b]: [usize; 2]) -> Option<Cause> {
        let mut open = self.open;
        open[usize::from(b == a + self.regions.columns)] &= !(1 << a);
        let near = (0..3).fold(1 << a, |area, _| self.widened(area, open));
        if !self.regions.are_adjacent([a, b]) || near >> b & 1 != 0 {
            return None;
        }
        let sides = [a, b].map(|cell| self.flooded(1 << cell, Area::MAX, open));
        let (pocket, beyond) = if count(sides[0]) <= count(sides[1]) { (sides[0], b) } else { (sides[1], a) };
        (sides[0] != sides[1] && self.is_pocket(pocket)).then_some(Cause::Without(
            pocket,
            1 << beyond,
            Obstacle::Pocket,
        ))
    }
}

fn count(area: Area) -> usize {
    area.count_ones() as usize
}

impl Propagator for Regions {
    /// A deduction that would leave a variable nothing is passed over. The next run finds the obstacle.
    fn propagate(&self, _: Sight, _: &[Cell], digits: &mut [DigitSet]) {
        let before = SmallVec::<[DigitSet; 256]>::from_slice(digits);
        let survey = Survey::new(self, &before);
        if before.contains(&DigitSet::EMPTY) || survey.obstacle().is_some() {
            return digits.fill(DigitSet::EMPTY);
        }
        survey.each_deduction(|place, lost, _| {
            if !(digits[place] - lost).is_empty() {
                digits[place] -= lost;
            }
        });
    }
}
