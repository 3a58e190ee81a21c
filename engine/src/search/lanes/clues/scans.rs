//! The `regular` filter for scans, by a forward and a backward pass over the decision diagram. It is
//! bit-sliced: a state is one word, with a bit for each lane in which a run passes through it.

use fearless_simd::prelude::*;

use super::{ClueNumber, Clues, Conflicts};
use crate::model::Scan;
use crate::search::lanes::round::Nodes;
use crate::{Cell, DigitSet};

pub struct Diagram {
    clue: ClueNumber,
    layers: Vec<DiagramLayer>,
    /// Per state, the index of its first edge, followed by the total number of edges. The last state is the
    /// accepting one, and has no edges.
    starts: Vec<u32>,
    /// Each edge's target state, and the index of its label.
    edges: Vec<[u32; 2]>,
    /// The sets of digits on edges, layer after layer.
    labels: Vec<u16>,
}

struct DiagramLayer {
    cell: u8,
    labels: std::ops::Range<usize>,
}

/// Working memory for the two passes. Each word has a bit for each lane.
#[derive(Default)]
pub struct Reachability {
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
            layers.push(DiagramLayer { cell: cell.index() as u8, labels: first..labels.len() });
        }
        let clue = self.register(cells);
        self.operations += 200 + 12 * edges.len() + 15 * labels.len();
        self.diagrams.push(Diagram { clue, layers, starts, edges, labels });
    }
}

impl Diagram {
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        nodes: &mut Nodes<S>,
        reachability: &mut Reachability,
        conflicts: &mut Conflicts,
    ) {
        let none = nodes.none();
        reachability.met.resize(self.labels.len(), 0);
        for DiagramLayer { cell, labels } in &self.layers {
            let digits = *nodes.at(*cell);
            for (met, &label) in reachability.met[labels.clone()].iter_mut().zip(&self.labels[labels.clone()])
            {
                *met = (digits & label).simd_ne(none).to_bitmask() as u32;
            }
        }
        let accepted = self.follow(reachability, !conflicts.dead as u32);
        conflicts.record(self.clue, !u64::from(accepted));
        for DiagramLayer { cell, labels } in &self.layers {
            let mut kept = none;
            for (&taken, &label) in
                reachability.taken[labels.clone()].iter().zip(&self.labels[labels.clone()])
            {
                kept = S::mask16s::from_bitmask(nodes.simd, taken.into()).select(kept | label, kept);
            }
            *nodes.at(*cell) &= kept;
        }
    }

    /// Runs both passes for the `live` lanes, and returns the lanes that have an accepted run.
    #[inline(never)]
    fn follow(&self, Reachability { reached, finished, met, taken }: &mut Reachability, live: u32) -> u32 {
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
