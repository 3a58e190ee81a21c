//! What a solve carries from one position to the next: what has changed, and what rules have cached.
//!
//! Candidates are only ever removed. So a rule that found nothing earlier need only look where one has been
//! removed since. A new fact, or a clue that comes out of fog, may matter anywhere, so it clears everything but the warm starts.

use std::any::Any;
use std::cell::RefCell;

use crate::{Cell, Digit, DigitSet, HouseId, Position};

/// The number of a position in its solve, from 1.
type Moment = u32;

/// The memory of one solve with one profile. Each position must follow from the one before.
#[derive(Default)]
pub(crate) struct Memory {
    now: Moment,
    /// The numbers of facts and of cells in fog.
    knowledge: [usize; 2],
    /// Per cell, its candidates and whether it is open.
    seen: Vec<(DigitSet, bool)>,
    /// When each cell, house and digit last changed.
    cells: Vec<Moment>,
    houses: Vec<Moment>,
    digits: Vec<Moment>,
    /// Per rule of the profile, when it last looked and found nothing.
    misses: RefCell<Vec<Moment>>,
    rule: std::cell::Cell<usize>,
    /// What rules have cached, which is valid until a new fact.
    pub cache: TypeMap,
    /// Starting points for the rules' numerical methods. They outlast a new fact.
    pub warm_starts: TypeMap,
}

/// Values of any types, one of each.
#[derive(Default)]
pub(crate) struct TypeMap(RefCell<Vec<Box<dyn Any>>>);

impl Memory {
    /// Moves on to `position`, and records how it differs from the last.
    pub fn follow(&mut self, position: &Position) {
        let (board, layout) = (position.board(), position.layout());
        let state = |cell| (position.candidates(cell), position.is_open(cell));
        let knowledge = [position.facts().len(), position.fogged_cells().count()];
        if self.now == 0 || self.knowledge != knowledge {
            *self = Self {
                now: 1,
                knowledge,
                seen: board.variables().map(state).collect(),
                cells: vec![1; board.variable_count()],
                houses: vec![1; layout.house_count()],
                digits: vec![1; board.width()],
                warm_starts: std::mem::take(&mut self.warm_starts),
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

    /// Makes the rule at this place in the profile the current one.
    pub fn turn_to(&self, rule: usize) {
        self.rule.set(rule);
    }

    /// What has changed since the current rule last found nothing.
    pub fn changes(&self) -> Changes<'_> {
        Changes(self.misses.borrow().get(self.rule.get()).map(|&missed| (self, missed)))
    }

    /// Records that the current rule has found nothing.
    pub fn record_miss(&self) {
        let (mut misses, rule) = (self.misses.borrow_mut(), self.rule.get());
        if misses.len() <= rule {
            misses.resize(rule + 1, 0);
        }
        misses[rule] = self.now;
    }
}

impl TypeMap {
    /// Runs `work` on the value of type `T`, which starts as its default.
    pub fn lend<T: Any + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let place = self.0.borrow().iter().position(|value| value.is::<T>());
        let kept = place.and_then(|place| self.0.borrow_mut().swap_remove(place).downcast().ok());
        let mut value: Box<T> = kept.unwrap_or_default();
        let result = work(&mut value);
        self.0.borrow_mut().push(value);
        result
    }
}

/// What has changed since a rule last looked and found nothing.
#[derive(Clone, Copy)]
pub struct Changes<'a>(Option<(&'a Memory, Moment)>);

impl Changes<'_> {
    /// For a search that must look everywhere.
    pub const EVERYTHING: Self = Self(None);

    /// Whether `cell` has lost a candidate or been filled.
    #[inline]
    pub fn in_cell(self, cell: Cell) -> bool {
        self.0.is_none_or(|(memory, missed)| memory.cells[cell.index()] > missed)
    }

    /// Whether any cell of `house` has changed.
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
