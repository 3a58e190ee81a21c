//! Singles followed from a supposition, as a quick way to find a few truths that refute it.

use std::collections::VecDeque;

use coverset_engine::graph::NodeId;
use fixedbitset::FixedBitSet;

use super::pool::Pool;

/// Why a candidate is false.
#[derive(Clone, Copy)]
enum Cause {
    Supposition,
    /// It is excluded by the last candidate of the truth with this number.
    Truth(usize),
}

/// Tables that are kept from one supposition to the next.
pub(super) struct Singles<'a> {
    pool: Pool<'a>,
    causes: Vec<Option<Cause>>,
    /// Per truth, the number of its candidates that have no cause.
    left: Vec<usize>,
    is_placed: FixedBitSet,
    struck: Vec<NodeId>,
    pending: VecDeque<(NodeId, Cause)>,
}

impl<'a> Singles<'a> {
    pub fn new(pool: Pool<'a>) -> Self {
        Self {
            pool,
            causes: vec![None; pool.graph.candidate_count()],
            left: pool.graph.truths().iter().map(|truth| truth.members.len()).collect(),
            is_placed: FixedBitSet::with_capacity(pool.graph.candidate_count()),
            struck: Vec::new(),
            pending: VecDeque::new(),
        }
    }

    /// The numbers of the truths by which giving `node` this value leaves a truth with no candidate.
    pub fn refute(&mut self, node: NodeId, is_true: bool) -> Option<Vec<usize>> {
        if is_true {
            self.place(node, Cause::Supposition);
        } else {
            self.pending.push_back((node, Cause::Supposition));
        }
        let truths = self.emptied_truth().map(|emptied| self.traced_from(emptied));
        for node in self.struck.drain(..) {
            self.causes[node] = None;
            self.pool.truths_of(node).iter().for_each(|&number| self.left[number] += 1);
        }
        self.is_placed.clear();
        self.pending.clear();
        truths
    }

    fn place(&mut self, node: NodeId, cause: Cause) {
        if !self.is_placed.put(node) {
            for victim in self.pool.graph.victims(node).ones().filter(|&victim| self.causes[victim].is_none())
            {
                self.pending.push_back((victim, cause));
            }
        }
    }

    fn emptied_truth(&mut self) -> Option<usize> {
        let pool = self.pool;
        while let Some((node, cause)) = self.pending.pop_front() {
            if self.causes[node].is_some() {
                continue;
            }
            self.causes[node] = Some(cause);
            self.struck.push(node);
            pool.truths_of(node).iter().for_each(|&number| self.left[number] -= 1);
            for &number in pool.truths_of(node) {
                if self.left[number] <= 1 {
                    let mut members = pool.graph.truths()[number].members.iter();
                    match members.find(|&&member| self.causes[member].is_none()) {
                        Some(&last) => self.place(last, Cause::Truth(number)),
                        None => return Some(number),
                    }
                }
            }
        }
        None
    }

    /// A truth, and all those that had a part in striking its candidates.
    fn traced_from(&self, emptied: usize) -> Vec<usize> {
        let (mut used, mut next) = (vec![emptied], 0);
        while let Some(&number) = used.get(next) {
            for &member in &self.pool.graph.truths()[number].members {
                if let Some(Cause::Truth(earlier)) = self.causes[member]
                    && !used.contains(&earlier)
                {
                    used.push(earlier);
                }
            }
            next += 1;
        }
        used.sort_unstable();
        used
    }
}
