//! Scans: a state is one word, with a bit for each lane in which a run passes through it.

use fearless_simd::prelude::*;

use super::{Blame, ClueNumber, Clues};
use crate::layout::Scan;
use crate::search::lanes::round::Nodes;
use crate::{Cell, DigitSet};

pub struct Scanner {
    clue: ClueNumber,
    layers: Vec<Layer>,
    /// Per state, where its edges begin, and then their number. The last state has none: all runs end there.
    starts: Vec<u32>,
    /// The state that each leads to, and its label.
    edges: Vec<[u32; 2]>,
    /// The sets of digits on edges, layer after layer.
    labels: Vec<u16>,
}

struct Layer {
    cell: u8,
    labels: std::ops::Range<usize>,
}

/// Room to follow runs in. Each word has a bit for each lane.
#[derive(Default)]
pub struct Trail {
    /// Per state, whether a run gets there, and whether one gets from there to the end.
    reached: Vec<u32>,
    finished: Vec<u32>,
    /// Per label, whether the cell has one of its digits, and whether an accepted run takes it.
    met: Vec<u32>,
    taken: Vec<u32>,
}

impl Clues {
    pub fn add_scan(&mut self, cells: &[Cell], scan: &Scan) {
        let (mut layers, mut starts, mut edges, mut labels) = (Vec::new(), vec![0], Vec::new(), Vec::new());
        for (index, cell) in cells.iter().enumerate() {
            let (states, first) =
                (starts.len() - 1..starts.len() - 1 + scan.state_count(index), labels.len());
            for state in states {
                for &(to, DigitSet(digits)) in scan.edges_from(state) {
                    let known = labels[first..].iter().position(|&label| label == digits as u16);
                    edges.push([to, known.map_or(labels.len(), |place| first + place) as u32]);
                    labels.extend(known.is_none().then_some(digits as u16));
                }
                starts.push(edges.len() as u32);
            }
            layers.push(Layer { cell: cell.index() as u8, labels: first..labels.len() });
        }
        let clue = self.register(cells);
        self.operations += 200 + 12 * edges.len() + 15 * labels.len();
        self.scanners.push(Scanner { clue, layers, starts, edges, labels });
    }
}

impl Scanner {
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, nodes: &mut Nodes<S>, trail: &mut Trail, blame: &mut Blame) {
        let none = nodes.none();
        trail.met.resize(self.labels.len(), 0);
        for Layer { cell, labels } in &self.layers {
            let digits = *nodes.at(*cell);
            for (met, &label) in trail.met[labels.clone()].iter_mut().zip(&self.labels[labels.clone()]) {
                *met = (digits & label).simd_ne(none).to_bitmask() as u32;
            }
        }
        let accepted = self.follow(trail, !blame.dead as u32);
        blame.note(self.clue, !u64::from(accepted));
        for Layer { cell, labels } in &self.layers {
            let mut kept = none;
            for (&taken, &label) in trail.taken[labels.clone()].iter().zip(&self.labels[labels.clone()]) {
                kept = S::mask16s::from_bitmask(nodes.simd, taken.into()).select(kept | label, kept);
            }
            *nodes.at(*cell) &= kept;
        }
    }

    /// Follows the runs of the `live` lanes forward and back, and returns those that have one.
    #[inline(never)]
    fn follow(&self, Trail { reached, finished, met, taken }: &mut Trail, live: u32) -> u32 {
        let last = self.starts.len() - 1;
        for (words, length) in [(&mut *reached, last + 1), (finished, last + 1), (taken, met.len())] {
            words.clear();
            words.resize(length, 0);
        }
        let edges = |state: usize| &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize];
        reached[0] = live;
        for state in 0..last {
            let here = reached[state];
            if here != 0 {
                edges(state)
                    .iter()
                    .for_each(|&[to, label]| reached[to as usize] |= here & met[label as usize]);
            }
        }
        finished[last] = reached[last];
        for state in (0..last).rev() {
            let (here, mut any) = (reached[state], 0);
            if here != 0 {
                for &[to, label] in edges(state) {
                    let lanes = here & met[label as usize] & finished[to as usize];
                    taken[label as usize] |= lanes;
                    any |= lanes;
                }
                finished[state] = any;
            }
        }
        finished[0]
    }
}
