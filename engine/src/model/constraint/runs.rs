//! The runs of a scan through some candidates.

use super::Scan;
use crate::{Digit, DigitSet};

/// A scan's transitions, with those between the same two states as one. States are numbered through all
/// layers, and every run ends in the last.
#[derive(Clone, Debug)]
pub(super) struct Edges {
    /// Per state, where its edges begin, and then their number.
    starts: Vec<u32>,
    edges: Vec<(u32, DigitSet)>,
}

/// Room to follow runs in, which can be used again.
#[derive(Default)]
pub struct Runs {
    /// The states reached, layer after layer, and the steps taken from them.
    reached: Vec<u32>,
    steps: Vec<Step>,
    /// Per layer, where its steps begin.
    layers: Vec<usize>,
    /// Per state. All are false between uses.
    is_reached: Vec<bool>,
    /// Per state, the digits on every run from there to the end, or [`NO_RUN`], as all are between uses.
    ahead: Vec<u64>,
    required: DigitSet,
}

/// An edge, with those of its digits that the cell has.
#[derive(Clone, Copy, Default)]
struct Step {
    from: u32,
    to: u32,
    digits: DigitSet,
}

/// It has every digit, and more.
const NO_RUN: u64 = u64::MAX;

impl Edges {
    pub fn new(scan: &Scan, width: usize) -> Self {
        let (mut starts, mut edges, mut first) = (Vec::new(), Vec::<(u32, DigitSet)>::new(), 0);
        for index in 0..scan.length() {
            first += scan.state_count(index);
            for state in 0..scan.state_count(index) {
                let start = edges.len();
                starts.push(start as u32);
                for digit in (0..width as u8).map(Digit) {
                    let Some(next) = scan.next(index, state, digit) else { continue };
                    let next = if index + 1 == scan.length() { first } else { first + next } as u32;
                    match edges[start..].iter_mut().find(|edge| edge.0 == next) {
                        Some(edge) => edge.1 |= DigitSet::of(digit),
                        None => edges.push((next, DigitSet::of(digit))),
                    }
                }
            }
        }
        starts.push(edges.len() as u32);
        Self { starts, edges }
    }

    #[inline]
    pub fn from(&self, state: u32) -> &[(u32, DigitSet)] {
        &self.edges[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }
}

impl Runs {
    /// Cuts each cell's `digits` down to those on an accepted run. Returns the number of states visited.
    pub fn narrow(&mut self, scan: &Scan, digits: &mut [DigitSet]) -> usize {
        let (Self { reached, steps, layers, is_reached, ahead, required }, edges) = (self, scan.edges());
        // Both lists have a spare slot, so that an entry can be written before it is known to count.
        let state_count = is_reached.len().max(edges.starts.len());
        is_reached.resize(state_count, false);
        ahead.resize(state_count, NO_RUN);
        reached.resize(state_count + 1, 0);
        steps.resize(steps.len().max(edges.edges.len() + 1), Step::default());
        let (reached, steps, is_reached, ahead) =
            (&mut reached[..], &mut steps[..], &mut is_reached[..], &mut ahead[..]);
        let (mut layer, mut step_count) = (0..1, 0);
        reached[0] = 0;
        layers.clear();
        for &digits in &*digits {
            let (first, mut end) = (step_count, layer.end);
            layers.push(first);
            for &from in &reached[layer.clone()] {
                for &(to, taken) in edges.from(from) {
                    steps[step_count] = Step { from, to, digits: taken & digits };
                    step_count += usize::from(!(taken & digits).is_empty());
                }
            }
            for step in &steps[first..step_count] {
                reached[end] = step.to;
                end += usize::from(!std::mem::replace(&mut is_reached[step.to as usize], true));
            }
            layer = layer.end..end;
        }
        let last = edges.starts.len() - 1;
        ahead[last] = 0;
        for (digits, &first) in digits.iter_mut().zip(&*layers).rev() {
            let mut kept = 0;
            for &Step { from, to, digits: DigitSet(taken) } in &steps[first..step_count] {
                let rest = ahead[to as usize];
                kept |= taken & !((rest >> u32::BITS) as u32);
                ahead[from as usize] &= rest | u64::from(taken * u32::from(taken & (taken - 1) == 0));
            }
            (*digits, step_count) = (DigitSet(kept), first);
        }
        *required = DigitSet(ahead[0] as u32);
        for state in reached[..layer.end].iter().map(|&state| state as usize).chain([last]) {
            (is_reached[state], ahead[state]) = (false, NO_RUN);
        }
        layer.end
    }

    /// The digits that every run of the last [`Self::narrow`] takes somewhere, if it left any run.
    pub fn required(&self) -> DigitSet {
        self.required
    }
}
