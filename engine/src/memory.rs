//! What one position of a solve leaves for the next.
//!
//! Candidates only ever go. So a pattern that a rule did not find earlier needs a candidate to have gone
//! since, and the rule need only look where one has. A new fact may matter anywhere, and clears it all.

use std::any::Any;
use std::cell::RefCell;

use crate::{Cell, Digit, DigitSet, HouseId, Position};

/// The number of a position in its solve, from 1.
type Moment = u32;

/// It serves one profile, on positions of which each follows from the one before.
#[derive(Default)]
pub(crate) struct Memory {
    now: Moment,
    fact_count: usize,
    /// Per cell, its candidates and whether it is open.
    seen: Vec<(DigitSet, bool)>,
    /// When each cell, house and digit last changed.
    cells: Vec<Moment>,
    houses: Vec<Moment>,
    digits: Vec<Moment>,
    /// Per rule of the profile, when it last looked and found nothing.
    misses: RefCell<Vec<Moment>>,
    rule: std::cell::Cell<usize>,
    pub notes: Notes,
    /// Notes that outlast a new fact.
    pub leads: Notes,
}

/// Values of any types, one of each.
#[derive(Default)]
pub(crate) struct Notes(RefCell<Vec<Box<dyn Any>>>);

impl Memory {
    /// Goes on to `position`.
    pub fn follow(&mut self, position: &Position) {
        let (board, layout) = (position.board(), position.layout());
        let state = |cell| (position.candidates(cell), position.is_open(cell));
        if self.now == 0 || self.fact_count != position.facts().len() {
            *self = Self {
                now: 1,
                fact_count: position.facts().len(),
                seen: board.variables().map(state).collect(),
                cells: vec![1; board.variable_count()],
                houses: vec![1; layout.house_count()],
                digits: vec![1; board.width()],
                leads: std::mem::take(&mut self.leads),
                ..Self::default()
            };
            return;
        }
        self.now += 1;
        for (cell, seen) in
            board.variables().zip(&mut self.seen).filter(|(cell, seen)| **seen != state(*cell))
        {
            let (had, _) = std::mem::replace(seen, state(cell));
            (had - position.marks(cell)).iter().for_each(|digit| self.digits[digit.index()] = self.now);
            layout.houses_of(cell).iter().for_each(|house| self.houses[house.index()] = self.now);
            self.cells[cell.index()] = self.now;
        }
    }

    /// Passes on to the rule at this place in the profile.
    pub fn turn_to(&self, rule: usize) {
        self.rule.set(rule);
    }

    /// What is new to that rule.
    pub fn news(&self) -> News<'_> {
        News(self.misses.borrow().get(self.rule.get()).map(|&missed| (self, missed)))
    }

    /// Records that it has found nothing.
    pub fn note_miss(&self) {
        let (mut misses, rule) = (self.misses.borrow_mut(), self.rule.get());
        if misses.len() <= rule {
            misses.resize(rule + 1, 0);
        }
        misses[rule] = self.now;
    }
}

impl Notes {
    /// Lends out those of one type.
    pub fn lend<T: Any + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let place = self.0.borrow().iter().position(|notes| notes.is::<T>());
        let kept = place.and_then(|place| self.0.borrow_mut().swap_remove(place).downcast().ok());
        let mut notes: Box<T> = kept.unwrap_or_default();
        let result = work(&mut notes);
        self.0.borrow_mut().push(notes);
        result
    }
}

/// What has changed since a rule last looked and found nothing.
#[derive(Clone, Copy)]
pub struct News<'a>(Option<(&'a Memory, Moment)>);

impl News<'_> {
    /// For a search that must look everywhere.
    pub const EVERYTHING: Self = Self(None);

    /// Whether `cell` has lost a candidate or been filled.
    #[inline]
    pub fn in_cell(self, cell: Cell) -> bool {
        self.0.is_none_or(|(memory, missed)| memory.cells[cell.index()] > missed)
    }

    /// Whether a cell of `house` has.
    #[inline]
    pub fn in_house(self, house: HouseId) -> bool {
        self.0.is_none_or(|(memory, missed)| memory.houses[house.index()] > missed)
    }

    /// Whether `digit` has lost a place or been entered.
    #[inline]
    pub fn of_digit(self, digit: Digit) -> bool {
        self.0.is_none_or(|(memory, missed)| memory.digits[digit.index()] > missed)
    }
}
