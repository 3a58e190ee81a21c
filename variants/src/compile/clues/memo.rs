//! The tables and scans of a layout so far. Clues that come to the same one build it once.

use std::cell::RefCell;
use std::sync::Arc;

use coverset_engine::{Board, Cell, DigitSet};
use rustc_hash::FxHashMap;

/// All that a table or a scan depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    /// The address of the kind's rule.
    rule: usize,
    /// The values that the rule reads beside digits.
    known: Vec<i64>,
    /// Per variable, its table of values and its domain.
    variables: Vec<(usize, DigitSet)>,
}

impl Recipe {
    pub fn new<R>(rule: &R, known: Vec<i64>, board: &Board, cells: &[Cell]) -> Self {
        let variables = cells.iter().map(|&cell| (board.table_of(cell), board.domain(cell))).collect();
        Self { rule: std::ptr::from_ref(rule).addr(), known, variables }
    }
}

pub(super) struct Memo<T>(RefCell<FxHashMap<Recipe, Arc<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Memo<T> {
    pub fn get(&self, recipe: &Recipe) -> Option<Arc<T>> {
        self.0.borrow().get(recipe).cloned()
    }

    /// Keeps what was `made`, if it has a recipe.
    pub fn keep(&self, recipe: Option<Recipe>, made: &Arc<T>) {
        self.0.borrow_mut().extend(recipe.map(|recipe| (recipe, Arc::clone(made))));
    }
}
