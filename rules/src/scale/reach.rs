//! Which nodes static chains refute, worked out for all nodes at once and without the chains themselves.

use coverset_engine::{Interrupt, Interrupted};
use fixedbitset::FixedBitSet;

use super::state::State;
use super::web::{Node, Web};

/// Per living node, the nodes that a static chain makes false if it is true.
#[derive(Default)]
pub(super) struct Reach {
    kills: Vec<FixedBitSet>,
    /// Per node, those that it is strongly linked to.
    partners: Vec<Vec<Node>>,
}

impl Reach {
    /// Works the rows out for a state.
    pub fn close(&mut self, web: &Web, state: &State, interrupt: Interrupt) -> Result<(), Interrupted> {
        self.kills.resize(web.candidates.len(), web.no_nodes());
        self.partners.resize(web.candidates.len(), Vec::new());
        self.partners.iter_mut().for_each(Vec::clear);
        let mut linked = web.no_nodes();
        for truth in (0..web.truths.len()).filter(|&truth| state.counts[truth] == 2) {
            let mut members = state.members(&web.truth_index, truth);
            if let (Some(a), Some(b)) = (members.next(), members.next()) {
                self.partners[a].push(b);
                self.partners[b].push(a);
                linked.extend([a, b]);
            }
        }
        // Only linked nodes are ever made true, so their rows come first and serve the others.
        let (mut done, mut unseen, mut row) = (web.no_nodes(), web.no_nodes(), web.no_nodes());
        for (count, node) in linked.ones().chain(state.alive.difference(&linked)).enumerate() {
            if count % 64 == 63 {
                interrupt.check()?;
            }
            row.clone_from(&web.victims[node]);
            unseen.clone_from(&linked);
            while let Some(off) = first_common(&row, &unseen) {
                unseen.remove(off);
                for &on in &self.partners[off] {
                    if done.contains(on) {
                        row.union_with(&self.kills[on]);
                        unseen.difference_with(&self.kills[on]);
                    } else {
                        row.union_with(&web.victims[on]);
                    }
                }
            }
            row.intersect_with(&state.alive);
            std::mem::swap(&mut row, &mut self.kills[node]);
            done.insert(node);
        }
        Ok(())
    }

    /// The nodes that lead to their own falsehood.
    pub fn self_defeating<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Node> + 'a {
        state.alive.ones().filter(|&node| self.kills[node].contains(node))
    }

    /// Sets `common` to the nodes that every member of a truth makes false.
    pub fn common(&self, web: &Web, state: &State, truth: usize, common: &mut FixedBitSet) {
        common.clone_from(&state.alive);
        state.members(&web.truth_index, truth).for_each(|member| common.intersect_with(&self.kills[member]));
    }
}

#[inline]
fn first_common(a: &FixedBitSet, b: &FixedBitSet) -> Option<Node> {
    let words = a.as_slice().iter().zip(b.as_slice()).map(|(a, b)| a & b);
    let (index, word) = words.enumerate().find(|&(_, word)| word != 0)?;
    Some(index * usize::BITS as usize + word.trailing_zeros() as usize)
}
