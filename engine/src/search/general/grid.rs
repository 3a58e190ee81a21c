//! The domains during the search, indexed by cell and by digit, with the changes not yet propagated.
//! Backtracking restores a copy, and needs no trail.

use super::{Group, Occurrences};
use crate::search::monitor::Stop;
use crate::{Candidate, Cell, CellSet, Digit, DigitSet};

/// Why propagation ended before its fixpoint.
pub(super) enum Halt {
    /// The grid has no solution.
    Conflict,
    /// The whole search ends.
    Stop(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// A conflict unless `holds`.
#[inline]
pub(super) fn ensure(holds: bool) -> Result<(), Halt> {
    if holds { Ok(()) } else { Err(Halt::Conflict) }
}

/// Removes the first cell and returns it. Unlike iterating, it does not branch on the word of a small set.
#[inline(always)]
fn take_first<const W: usize>(cells: &mut CellSet<W>) -> Option<Cell> {
    if let [low, high] = &mut cells.0[..] {
        let bits = u128::from(*low) | u128::from(*high) << 64;
        let rest = bits & bits.checked_sub(1)?;
        (*low, *high) = (rest as u64, (rest >> 64) as u64);
        return Some(Cell::new(bits.trailing_zeros() as usize));
    }
    let (index, word) = cells.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
    let bit = word.trailing_zeros() as usize;
    *word &= *word - 1;
    Some(Cell::new(index * 64 + bit))
}

pub(super) struct Grid<'a, const W: usize> {
    peers: &'a [CellSet<W>],
    candidates: Vec<DigitSet>,
    /// Per digit, the cells that have it as a candidate.
    places: Vec<CellSet<W>>,
    changes: Queue,
    saved_candidates: Vec<DigitSet>,
    saved_places: Vec<CellSet<W>>,
}

impl<'a, const W: usize> Grid<'a, W> {
    /// A grid in which every cell counts as changed.
    pub(super) fn new(peers: &'a [CellSet<W>], all_digits: DigitSet, candidates: &[DigitSet]) -> Self {
        let mut places = vec![CellSet::EMPTY; all_digits.len()];
        for (index, digits) in candidates.iter().enumerate() {
            digits
                .iter()
                .for_each(|digit| places[digit.index()] = places[digit.index()].with(Cell::new(index)));
        }
        Self {
            peers,
            candidates: candidates.to_vec(),
            places,
            changes: Queue::full(candidates.len(), all_digits),
            saved_candidates: Vec::new(),
            saved_places: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    #[inline]
    pub(super) fn at(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    /// The cells of `group` that have `digit` as a candidate.
    #[inline]
    pub(super) fn places(&self, group: &Group<W>, digit: Digit) -> CellSet<W> {
        self.places[digit.index()] & group.set
    }

    #[inline]
    pub(super) fn occurrences(&self, cells: &[Cell]) -> Occurrences {
        Occurrences::of(cells.iter().map(|&cell| self.at(cell)))
    }

    #[inline]
    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        self.peers[a.index()].contains(b)
    }

    /// Fails if a cell came without candidates. Later changes never leave one empty.
    pub(super) fn check_cells(&self) -> Result<(), Halt> {
        ensure(!self.candidates.contains(&DigitSet::EMPTY))
    }

    /// Removes all but `allowed` from `cell`.
    #[inline]
    pub(super) fn keep(&mut self, cell: Cell, allowed: DigitSet) -> Result<(), Halt> {
        let lost = self.at(cell) - allowed;
        if lost.is_empty() {
            return Ok(());
        }
        ensure(lost != self.at(cell))?;
        self.candidates[cell.index()] -= lost;
        for digit in lost.iter() {
            self.places[digit.index()].0[cell.index() / 64] &= !(1 << (cell.index() % 64));
        }
        self.changes.add(cell.index(), lost);
        Ok(())
    }

    #[inline]
    pub(super) fn remove(&mut self, Candidate { cell, digit }: Candidate) -> Result<(), Halt> {
        self.keep(cell, self.at(cell).without(digit))
    }

    /// Removes `digit` from those of `cells` that have it.
    #[inline]
    pub(super) fn strike(&mut self, digit: Digit, cells: CellSet<W>) -> Result<(), Halt> {
        let mut holders = self.places[digit.index()] & cells;
        self.places[digit.index()] = self.places[digit.index()] - cells;
        while let Some(cell) = take_first(&mut holders) {
            self.candidates[cell.index()] -= DigitSet::of(digit);
            ensure(!self.at(cell).is_empty())?;
            self.changes.add(cell.index(), DigitSet::of(digit));
        }
        Ok(())
    }

    /// Those of `digits` that have three places in `group` at most.
    #[inline]
    pub(super) fn with_few_places(&self, group: &Group<W>, digits: DigitSet) -> DigitSet {
        digits.iter().fold(DigitSet::EMPTY, |few, digit| {
            let places = self.places(group, digit);
            let has_few = match places.0[..] {
                [low, high] => {
                    (0..3)
                        .fold(u128::from(low) | u128::from(high) << 64, |bits, _| bits & bits.wrapping_sub(1))
                        == 0
                }
                _ => places.iter().nth(3).is_none(),
            };
            few | DigitSet(u32::from(has_few) << digit.0)
        })
    }

    /// Draws hidden singles and intersections from the fact that `group` holds each of `digits`.
    #[inline]
    pub(super) fn require(&mut self, group: &Group<W>, digits: DigitSet) -> Result<(), Halt> {
        for digit in digits.iter() {
            let mut places = self.places(group, digit);
            let first = take_first(&mut places).ok_or(Halt::Conflict)?;
            if places.is_empty() {
                self.keep(first, DigitSet::of(digit))?;
                continue;
            }
            let mut seeing_all = self.peers[first.index()];
            while let Some(place) = take_first(&mut places) {
                seeing_all = seeing_all & self.peers[place.index()];
            }
            self.strike(digit, seeing_all)?;
        }
        Ok(())
    }

    /// A cell that has changed, and the digits that it lost.
    #[inline]
    pub(super) fn next_change(&mut self) -> Option<(Cell, DigitSet)> {
        self.changes.next().map(|(index, lost)| (Cell::new(index), lost))
    }

    /// Whether every change has been propagated.
    pub(super) fn is_propagated(&self) -> bool {
        self.changes.is_empty()
    }

    /// Pushes a copy of the grid, in which every change must have been propagated.
    pub(super) fn save(&mut self) {
        self.saved_candidates.extend_from_slice(&self.candidates);
        self.saved_places.extend_from_slice(&self.places);
    }

    /// Pops the last copy.
    pub(super) fn restore(&mut self) {
        fn pop<T: Copy>(stack: &mut Vec<T>, into: &mut [T]) {
            let start = stack.len() - into.len();
            into.copy_from_slice(&stack[start..]);
            stack.truncate(start);
        }
        pop(&mut self.saved_candidates, &mut self.candidates);
        pop(&mut self.saved_places, &mut self.places);
        self.changes.clear();
    }
}

/// A first-in, first-out queue of cells or constraints to propagate. Each is in it at most once, with the
/// digits whose loss queued it.
pub(super) struct Queue {
    lost: Vec<DigitSet>,
    /// A ring buffer with a spare slot, so that `add` can write without a branch on whether the item is new.
    ring: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    /// A queue that holds the items `0..count`.
    pub(super) fn full(count: usize, lost: DigitSet) -> Self {
        let ring = (0..(count + 1).next_power_of_two() as u32).collect();
        Self { lost: vec![lost; count], ring, head: 0, tail: count }
    }

    /// `lost` must not be empty.
    #[inline]
    pub(super) fn add(&mut self, item: usize, lost: DigitSet) {
        self.ring[self.tail] = item as u32;
        self.tail = (self.tail + usize::from(self.lost[item].is_empty())) & (self.ring.len() - 1);
        self.lost[item] |= lost;
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<(usize, DigitSet)> {
        if self.is_empty() {
            return None;
        }
        let item = self.ring[self.head] as usize;
        self.head = (self.head + 1) & (self.ring.len() - 1);
        Some((item, std::mem::take(&mut self.lost[item])))
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    pub(super) fn clear(&mut self) {
        while self.next().is_some() {}
    }
}
