//! A base and slots that make a lock.

use std::sync::OnceLock;

use coverset_engine::{Digit, HouseId};

use super::grid::Grid;
use crate::technique::*;

/// Cells with room for one base digit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot<const W: usize> {
    pub cells: CellSet<W>,
    /// For an object pair, the digit that one of its two cells holds, and the sector that says so.
    pub locked: Option<(Digit, usize)>,
}

impl<const W: usize> Slot<W> {
    pub fn of_cell(cell: Cell) -> Self {
        Self { cells: CellSet::EMPTY.with(cell), locked: None }
    }

    /// Every two cells to which a truth confines a digit.
    pub fn object_pairs(grid: &Grid<W>) -> Vec<Self> {
        let slots = grid.maps.iter().flat_map(|map| {
            let slot =
                |&truth: &usize| Self { cells: map.sectors[truth].cells, locked: Some((map.digit, truth)) };
            map.truths.iter().map(slot).filter(|slot| slot.cells.len() == 2).unique_by(|slot| slot.cells)
        });
        slots.collect()
    }

    /// Whether it can serve this base.
    pub fn suits(&self, base: CellSet<W>, digits: DigitSet) -> bool {
        !self.cells.meets(base) && self.locked.is_none_or(|(digit, _)| !digits.contains(digit))
    }

    /// The truth that keeps room for the locked digit.
    pub fn truth(&self, grid: &Grid<W>) -> Option<Set> {
        self.locked.map(|(digit, sector)| grid.maps[digit.index()].sectors[sector].set.clone())
    }
}

pub(super) type CrossLines = [HouseId; 3];

/// What the cross-lines are like, plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// Parallel, with the base in a mini-line and the targets in the other boxes of its band.
    Junior,
    /// Parallel.
    Senior,
    /// Parallel lines and boxes.
    Franken,
    /// Any others, or different ones for each digit.
    Mutant,
    /// Some digit has no count, and is bound by its templates.
    General,
}

pub(super) struct Count {
    pub digit: Digit,
    pub lines: CrossLines,
    /// Each choice of covers that will do, the shortest first.
    pub covers: Vec<Vec<HouseId>>,
}

pub(super) struct Counts {
    pub form: Form,
    /// The bound digits that have a count.
    pub each: Vec<Count>,
}

pub(super) struct Pattern<const W: usize> {
    pub base: CellSet<W>,
    /// The candidates of the base.
    pub digits: DigitSet,
    /// Those of them that are not wildcards.
    pub bound: DigitSet,
    pub slots: Vec<Slot<W>>,
    pub targets: CellSet<W>,
    /// The houses that stand in for all truths of a digit whose templates are too many.
    pub lines: Vec<HouseId>,
    /// Filled by [`Pattern::counts`].
    pub known_counts: OnceLock<Counts>,
}

impl<const W: usize> Pattern<W> {
    pub fn new(grid: &Grid<W>, base: CellSet<W>, bound: DigitSet, mut slots: Vec<Slot<W>>) -> Self {
        slots.sort_by_key(|slot| slot.cells.iter().next());
        let targets = slots.iter().fold(CellSet::EMPTY, |all, slot| all | slot.cells);
        let digits = grid.marks(base);
        Self { base, digits, bound, slots, targets, lines: Vec::new(), known_counts: OnceLock::new() }
    }

    pub fn wildcards(&self) -> DigitSet {
        self.digits - self.bound
    }

    /// Whether it has two base cells and no wildcard.
    pub fn is_plain(&self) -> bool {
        self.base.len() == 2 && self.slots.len() == 2
    }

    /// The cells that see every base cell that may hold `digit`.
    pub fn escape_cells(&self, grid: &Grid<W>, digit: Digit) -> CellSet<W> {
        grid.seeing_all(self.base & grid.places(digit))
    }

    /// How much there is to follow.
    pub fn size(&self) -> usize {
        self.base.len() + self.targets.len()
    }
}
