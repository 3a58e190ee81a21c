//! Scans: state machines run along cells, unrolled into one layer of states per cell.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::runs::{Edges, Runs};
use crate::model::{LayoutError, MAX_SCAN_STATES};
use crate::{Board, Digit, DigitSet};

const DEAD: u32 = u32::MAX;

/// A machine whose states are numbered from 0 in each layer. Every transition that it has leads on
/// to acceptance, so a run is accepted exactly when it reaches the end.
#[derive(Clone, Debug)]
pub struct Scan {
    size: usize,
    /// Per cell, the next state at `state * size + digit`.
    layers: Vec<Vec<u32>>,
    /// The most states that any cell leads to.
    widest: usize,
    is_free: bool,
    alternatives: Option<usize>,
    edges: OnceLock<Edges>,
}

impl PartialEq for Scan {
    fn eq(&self, other: &Self) -> bool {
        self.layers == other.layers
    }
}

impl Eq for Scan {}

impl Scan {
    /// Unrolls a machine over `length` drawn cells. `step` takes the cell's index, a state and a digit.
    pub fn new<S: Clone + Eq + Hash>(
        board: &Board,
        length: usize,
        start: S,
        step: impl Fn(usize, &S, Digit) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, LayoutError> {
        Self::over(board, &vec![board.digits(); length], start, step, accepts)
    }

    /// The same over variables with these `domains`.
    pub fn over<S: Clone + Eq + Hash>(
        board: &Board,
        domains: &[DigitSet],
        start: S,
        step: impl FnMut(usize, &S, Digit) -> Option<S>,
        accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, LayoutError> {
        Self::within(board, domains, MAX_SCAN_STATES, start, step, accepts)
    }

    /// The same with a limit of the caller's own.
    pub fn within<S: Clone + Eq + Hash>(
        board: &Board,
        domains: &[DigitSet],
        most_states: usize,
        start: S,
        mut step: impl FnMut(usize, &S, Digit) -> Option<S>,
        accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, LayoutError> {
        let (size, mut layers) = (board.width(), Vec::with_capacity(domains.len()));
        let mut states = vec![start];
        let (mut state_count, mut widest) = (0, 0);
        for (index, domain) in domains.iter().enumerate() {
            let mut numbers: FxHashMap<S, u32> =
                FxHashMap::with_capacity_and_hasher(states.len(), FxBuildHasher);
            let mut reached = Vec::new();
            let mut layer = vec![DEAD; states.len() * size];
            for (state, row) in states.iter().zip(layer.chunks_mut(size)) {
                for digit in domain.iter() {
                    let Some(next) = step(index, state, digit) else { continue };
                    row[digit.index()] = numbers.get(&next).copied().unwrap_or_else(|| {
                        numbers.insert(next.clone(), reached.len() as u32);
                        reached.push(next);
                        reached.len() as u32 - 1
                    });
                }
                if state_count + reached.len() > most_states {
                    return Err(LayoutError::TooManyScanStates);
                }
            }
            state_count += reached.len();
            widest = widest.max(reached.len());
            layers.push(layer);
            states = reached;
        }
        let mut useful: Vec<bool> = states.iter().map(accepts).collect();
        for layer in layers.iter_mut().rev() {
            for next in layer.iter_mut().filter(|next| **next != DEAD && !useful[**next as usize]) {
                *next = DEAD;
            }
            useful = layer.chunks(size).map(|row| row.iter().any(|&next| next != DEAD)).collect();
        }
        let takes_all = |(layer, domain): (&Vec<u32>, &DigitSet)| {
            layer.chunks(size).all(|row| domain.iter().all(|digit| row[digit.index()] != DEAD))
        };
        let is_free = layers.iter().zip(domains).all(takes_all);
        Ok(Self { size, layers, widest, is_free, alternatives: None, edges: OnceLock::new() })
    }

    /// The machine with the fewest states that accepts the same runs.
    pub fn minimised(mut self) -> Self {
        // Per state of the layer after this one, its new number. All runs end in one state.
        let mut numbers = vec![0; self.widest];
        self.widest = 1;
        for layer in self.layers.iter_mut().rev() {
            layer.iter_mut().filter(|next| **next != DEAD).for_each(|next| *next = numbers[*next as usize]);
            let (mut rows, mut merged) = (FxHashMap::default(), Vec::new());
            let number = |row| {
                *rows.entry(row).or_insert_with_key(|row: &&[u32]| {
                    merged.extend_from_slice(row);
                    (merged.len() / self.size) as u32 - 1
                })
            };
            numbers = layer.chunks(self.size).map(number).collect();
            self.widest = self.widest.max(rows.len());
            *layer = merged;
        }
        Self { edges: OnceLock::new(), ..self }
    }

    /// The same scan with these [`Scan::alternatives`].
    pub fn with_alternatives(self, alternatives: Option<usize>) -> Self {
        Self { alternatives, ..self }
    }

    /// How many things a reader keeps in mind along it, if its maker knows. A running number, such as a sum so
    /// far, is followed by its bounds, and so counts once however many states it makes.
    pub fn alternatives(&self) -> Option<usize> {
        self.alternatives
    }

    /// For a minimised scan, whether the order of its digits makes no difference.
    pub fn is_order_free(&self) -> bool {
        let commutes = |index: usize, state: usize| {
            let after = |a, b| self.next(index + 1, self.next(index, state, Digit(a))?, Digit(b));
            (0..self.size as u8).tuple_combinations().all(|(a, b)| after(a, b) == after(b, a))
        };
        (1..self.length()).all(|next| (0..self.state_count(next - 1)).all(|state| commutes(next - 1, state)))
    }

    /// For a minimised scan over variables with these `domains`, whether the digit of each can make a difference.
    pub fn needs_all(&self, domains: &[DigitSet]) -> bool {
        let tells_apart =
            |row: &[u32], domain: DigitSet| !domain.iter().map(|digit| row[digit.index()]).all_equal();
        self.layers
            .iter()
            .zip(domains)
            .all(|(layer, &domain)| layer.chunks(self.size).any(|row| tells_apart(row, domain)))
    }

    /// Whether it accepts no run.
    pub fn is_impossible(&self) -> bool {
        self.layers.first().is_some_and(|first| first.iter().all(|&next| next == DEAD))
    }

    /// The number of states over all its cells.
    pub fn total_states(&self) -> usize {
        self.layers.iter().map(Vec::len).sum::<usize>() / self.size
    }

    /// The number of cells that it reads.
    pub fn length(&self) -> usize {
        self.layers.len()
    }

    /// The number of states in which the cell at `index` may be read.
    pub fn state_count(&self, index: usize) -> usize {
        self.layers[index].len() / self.size
    }

    /// Whether it accepts every run.
    pub fn is_free(&self) -> bool {
        self.is_free
    }

    /// Per cell, those of `digits` that lie on an accepted run, whatever else binds the cells.
    pub fn support(&self, digits: &[DigitSet]) -> Vec<DigitSet> {
        thread_local!(static RUNS: RefCell<Runs> = RefCell::default());
        let mut kept = digits.to_vec();
        RUNS.with_borrow_mut(|runs| runs.narrow(self, &mut kept));
        kept
    }

    pub(super) fn edges(&self) -> &Edges {
        self.edges.get_or_init(|| Edges::new(self, self.size))
    }

    /// The states that follow one, with the digits that lead there. Here states are numbered through all
    /// layers, and every run ends in the last.
    pub(crate) fn edges_from(&self, state: usize) -> &[(u32, DigitSet)] {
        self.edges().from(state as u32)
    }

    /// The state after the cell at `index` takes `digit`, unless no accepted run does that.
    #[inline]
    pub fn next(&self, index: usize, state: usize, digit: Digit) -> Option<usize> {
        let next = self.layers[index][state * self.size + digit.index()];
        (next != DEAD).then_some(next as usize)
    }
}
