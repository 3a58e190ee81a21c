//! Scans: state machines run along cells, unrolled into one layer of states per cell.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Board, LayoutError, MAX_SCAN_STATES};
use crate::{Digit, DigitSet};

const DEAD: u32 = u32::MAX;

/// A machine whose states are numbered from 0 in each layer. Every transition that it has leads on
/// to acceptance, so a run is accepted exactly when it reaches the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scan {
    size: usize,
    /// Per cell, the next state at `state * size + digit`.
    layers: Vec<Vec<u32>>,
    /// The most states that any cell leads to.
    widest: usize,
    is_free: bool,
}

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
        mut step: impl FnMut(usize, &S, Digit) -> Option<S>,
        accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, LayoutError> {
        let (size, mut layers) = (board.width(), Vec::with_capacity(domains.len()));
        let mut states = vec![start];
        let (mut state_count, mut widest) = (0, 0);
        for (index, domain) in domains.iter().enumerate() {
            let mut numbers: FxHashMap<S, u32> = FxHashMap::default();
            let mut reached = Vec::new();
            let mut layer = Vec::with_capacity(states.len() * size);
            for state in &states {
                layer.extend(board.all_digits().iter().map(|digit| {
                    domain.contains(digit).then(|| step(index, state, digit)).flatten().map_or(DEAD, |next| {
                        *numbers.entry(next).or_insert_with_key(|next| {
                            reached.push(next.clone());
                            reached.len() as u32 - 1
                        })
                    })
                }));
                if state_count + reached.len() > MAX_SCAN_STATES {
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
        Ok(Self { size, layers, widest, is_free })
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
        self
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
        // Per cell, the states reached before it. The last layer's are the states reached at the end.
        let mut reached = vec![vec![0]];
        let mut is_marked = vec![false; self.widest];
        for (index, digits) in digits.iter().enumerate() {
            let mut next = Vec::new();
            for &state in &reached[index] {
                for state in digits.iter().filter_map(|digit| self.next(index, state, digit)) {
                    if !std::mem::replace(&mut is_marked[state], true) {
                        next.push(state);
                    }
                }
            }
            next.iter().for_each(|&state| is_marked[state] = false);
            reached.push(next);
        }
        let mut kept = vec![DigitSet::EMPTY; digits.len()];
        for index in (0..digits.len()).rev() {
            let later = reached.pop().unwrap_or_default();
            later.iter().for_each(|&state| is_marked[state] = true);
            reached[index].retain(|&state| {
                let leads_on =
                    |&digit: &Digit| self.next(index, state, digit).is_some_and(|next| is_marked[next]);
                let useful: DigitSet = digits[index].iter().filter(leads_on).collect();
                kept[index] |= useful;
                !useful.is_empty()
            });
            later.iter().for_each(|&state| is_marked[state] = false);
        }
        kept
    }

    /// The state after the cell at `index` takes `digit`, unless no accepted run does that.
    #[inline]
    pub fn next(&self, index: usize, state: usize, digit: Digit) -> Option<usize> {
        let next = self.layers[index][state * self.size + digit.index()];
        (next != DEAD).then_some(next as usize)
    }
}
