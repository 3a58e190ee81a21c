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
    /// The states reached, layer after layer.
    reached: Vec<u32>,
    /// Per layer, where it begins in `reached`.
    layers: Vec<usize>,
    /// Per state. All are false between uses.
    is_marked: Vec<bool>,
    /// Per marked state, the digits on every run from there to the end.
    ahead: Vec<DigitSet>,
    required: DigitSet,
}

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
    fn from(&self, state: u32) -> &[(u32, DigitSet)] {
        &self.edges[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }
}

impl Runs {
    /// Cuts each cell's `digits` down to those on an accepted run. Returns the number of states visited.
    pub fn narrow(&mut self, scan: &Scan, digits: &mut [DigitSet]) -> usize {
        let (Self { reached, layers, is_marked, ahead, required }, edges) = (self, scan.edges());
        is_marked.resize(is_marked.len().max(edges.starts.len()), false);
        ahead.resize(is_marked.len(), DigitSet::EMPTY);
        ahead[edges.starts.len() - 1] = DigitSet::EMPTY;
        reached.clear();
        reached.push(0);
        layers.clear();
        layers.extend([0, 1]);
        for (index, &digits) in digits.iter().enumerate() {
            for place in layers[index]..layers[index + 1] {
                for &(next, taken) in edges.from(reached[place]) {
                    if !(taken & digits).is_empty() && !std::mem::replace(&mut is_marked[next as usize], true)
                    {
                        reached.push(next);
                    }
                }
            }
            layers.push(reached.len());
        }
        // Backwards, a state stays marked only if it also leads to the end.
        for (index, digits) in digits.iter_mut().enumerate().rev() {
            let mut kept = DigitSet::EMPTY;
            for &state in &reached[layers[index]..layers[index + 1]] {
                let (mut useful, mut sure) = (DigitSet::EMPTY, DigitSet(u32::MAX));
                for &(next, taken) in edges.from(state) {
                    let taken = if is_marked[next as usize] { taken & *digits } else { DigitSet::EMPTY };
                    let only = if taken.0 & taken.0.wrapping_sub(1) == 0 { taken } else { DigitSet::EMPTY };
                    useful |= taken;
                    sure &= if taken.is_empty() { sure } else { ahead[next as usize] | only };
                }
                ahead[state as usize] = sure;
                is_marked[state as usize] = !useful.is_empty();
                kept |= useful;
            }
            *digits = kept;
        }
        *required = ahead[0];
        reached.iter().for_each(|&state| is_marked[state as usize] = false);
        reached.len()
    }

    /// The digits that every run of the last [`Self::narrow`] takes somewhere, if it left any run.
    pub fn required(&self) -> DigitSet {
        self.required
    }
}
