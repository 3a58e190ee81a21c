//! Singles followed from a supposition, as a quick way to find a few truths that refute it.

use coverset_engine::graph::NodeId;
use fixedbitset::FixedBitSet;

use super::pool::Pool;
use crate::propagation::State;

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
    whole: State,
    state: State,
    /// Per candidate, why it is false. It means nothing while the candidate is alive.
    causes: Vec<Cause>,
    is_placed: FixedBitSet,
    /// The candidates found false, in the order in which they are struck.
    pending: Vec<(NodeId, Cause)>,
    /// All the others.
    is_unsuspected: FixedBitSet,
    /// What has followed from a supposition that held. Singles do not refute any of it either.
    is_harmless: FixedBitSet,
}

impl<'a> Singles<'a> {
    pub fn new(pool: Pool<'a>) -> Self {
        Self {
            pool,
            whole: State::whole(pool.truth_index()),
            state: State::whole(pool.truth_index()),
            causes: vec![Cause::Supposition; pool.graph.candidate_count()],
            is_placed: FixedBitSet::with_capacity(pool.graph.candidate_count()),
            pending: Vec::new(),
            is_unsuspected: State::whole(pool.truth_index()).alive,
            is_harmless: FixedBitSet::with_capacity(pool.graph.candidate_count()),
        }
    }

    /// The numbers of the truths by which giving `node` this value leaves a truth with no candidate.
    pub fn refute(&mut self, node: NodeId, is_true: bool) -> Option<Vec<usize>> {
        if is_true && self.is_harmless.contains(node) {
            return None;
        }
        if is_true {
            self.place(node, Cause::Supposition);
        } else {
            self.is_unsuspected.remove(node);
            self.pending.push((node, Cause::Supposition));
        }
        let truths = self.emptied_truth().map(|emptied| self.traced_from(emptied));
        if truths.is_none() {
            self.is_harmless.union_with(&self.is_placed);
        }
        self.state.counts.copy_from_slice(&self.whole.counts);
        self.state.alive.insert_range(..);
        self.is_unsuspected.insert_range(..);
        self.is_placed.clear();
        self.pending.clear();
        truths
    }

    fn place(&mut self, node: NodeId, cause: Cause) {
        if !self.is_placed.put(node) {
            let start = self.pending.len();
            for victim in self.pool.graph.victims(node).intersection((&self.is_unsuspected).into()) {
                self.pending.push((victim, cause));
            }
            self.pending[start..].iter().for_each(|&(victim, _)| self.is_unsuspected.remove(victim));
        }
    }

    fn emptied_truth(&mut self) -> Option<usize> {
        let truths = self.pool.truth_index();
        for next in 0.. {
            let &(node, cause) = self.pending.get(next)?;
            self.causes[node] = cause;
            let mut is_any_narrow = false;
            self.state.strike_and_report(truths, node, |_, left| is_any_narrow |= left <= 1);
            if !is_any_narrow {
                continue;
            }
            for &number in truths.sets_of(node) {
                if self.state.counts[number] <= 1 {
                    let last = self.state.members(truths, number).next();
                    match last {
                        Some(last) => self.place(last, Cause::Truth(number)),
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
                if !self.state.alive.contains(member)
                    && let Cause::Truth(earlier) = self.causes[member]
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
