//! The link graph: the strong and weak inferences of one position.
//!
//! A *node* states that a digit is in one of some cells. Two nodes are *strongly* linked when they
//! cannot both be false, and *weakly* when they cannot both be true. The petgraph graph has two
//! vertices per node, for its being true and its being false, and an edge for each implication.

mod almost_locked;
mod cliques;
mod crossings;
mod exclusions;
mod grounds;
mod implied;
mod kept;
mod numbering;
mod tiers;

use std::sync::Arc;

pub use almost_locked::AlmostLockedSet;
pub(crate) use almost_locked::KeptSets;
pub use cliques::{Clique, each_clique};
pub use crossings::has_crossings;
pub use exclusions::weak_links;
use fixedbitset::FixedBitSet;
pub use grounds::Grounds;
pub use implied::ImpliedTruth;
pub(crate) use kept::KeptGraph;
pub use numbering::{Nodes, Numbering, Truth};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{BitRows, Bits, Candidate, Interrupt, Interrupted, Position};

/// A node by its number. The open candidates come first, in reading order.
pub type NodeId = usize;

/// Which nodes a graph has. Each tier includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphTier {
    /// Single candidates.
    Plain,
    /// A digit in several cells of the overlap of two houses, or of a cage.
    Grouped,
    /// A digit in an almost locked set.
    AlmostLocked,
}

/// The vertex that says `node` is true, or false.
#[inline]
pub fn literal(node: NodeId, is_true: bool) -> NodeIndex {
    NodeIndex::new(2 * node + usize::from(is_true))
}

/// The node that a vertex is about, and whether it says that the node is true.
#[inline]
pub fn statement(literal: NodeIndex) -> (NodeId, bool) {
    (literal.index() / 2, literal.index() % 2 == 1)
}

/// Why one vertex implies another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    /// The two nodes exclude each other.
    Weak,
    /// The two nodes make up the truth with this number.
    Truth(u32),
    /// The two nodes make up the implied truth with this number.
    Implied(u32),
    /// The two nodes are digits of the almost locked set with this number, which lacks at most one.
    AlmostLocked(u32),
}

/// Two nodes that cannot both be false.
#[derive(Clone, Copy, Debug)]
pub struct StrongLink {
    /// The nodes.
    pub ends: [NodeId; 2],
    /// Why.
    pub cause: Inference,
}

/// The inferences of one position, up to some tier.
#[derive(Clone, Debug)]
pub struct LinkGraph {
    candidates: Arc<Numbering>,
    truths: Arc<[Truth]>,
    implied: Vec<ImpliedTruth>,
    /// Every node's candidates end to end, and where each node's begin.
    members: Vec<NodeId>,
    starts: Vec<u32>,
    /// Per node, its first candidate.
    heads: Vec<Candidate>,
    /// Per plain node, the candidates that are false if it is true. On a large grid this is most of the
    /// graph, so the tiers share it.
    victims: Arc<BitRows>,
    /// The same for each further node.
    further_victims: BitRows,
    strong_links: Vec<StrongLink>,
    implications: DiGraph<(), Inference>,
}

impl LinkGraph {
    /// The plain tier.
    pub(crate) fn new(
        position: &Position,
        kept: &mut KeptGraph,
        interrupt: Interrupt,
    ) -> Result<Self, Interrupted> {
        let kept::Base { candidates, truths, direct } = kept.follow(position);
        let victims = exclusions::with_indirect(position, &candidates, direct, interrupt)?;
        let strong_link = |(number, truth): (u32, &Truth)| {
            Some(StrongLink { ends: truth.members[..].try_into().ok()?, cause: Inference::Truth(number) })
        };
        let strong_links = (0..).zip(&*truths).filter_map(strong_link).collect();
        let heads = candidates.all().to_vec();
        let (members, starts) = ((0..heads.len()).collect(), (0..=heads.len() as u32).collect());
        Self {
            candidates,
            truths,
            implied: Vec::new(),
            members,
            starts,
            further_victims: BitRows::new(0, heads.len()),
            heads,
            victims,
            strong_links,
            implications: DiGraph::new(),
        }
        .connected(interrupt)
    }

    /// Builds the edges from the nodes and strong links. petgraph lists a vertex's edges last first,
    /// so they are added in reverse, and a search meets the simplest first.
    fn connected(mut self, interrupt: Interrupt) -> Result<Self, Interrupted> {
        let mut is_strongly_linked = FixedBitSet::with_capacity(self.node_count());
        self.strong_links.iter().for_each(|link| is_strongly_linked.extend(link.ends));
        let edges = 2 * self.strong_links.len() + 16 * self.node_count();
        let mut implications = DiGraph::with_capacity(2 * self.node_count(), edges);
        (0..2 * self.node_count()).for_each(|_| _ = implications.add_node(()));
        for &StrongLink { ends: [a, b], cause } in self.strong_links.iter().rev() {
            implications.add_edge(literal(a, false), literal(b, true), cause);
            implications.add_edge(literal(b, false), literal(a, true), cause);
        }
        // A false node implies nothing without a strong link, so only edges into those are stored.
        // Exclusion is mutual: a node excludes the nodes that exclude all its members.
        let ends: Vec<NodeId> = is_strongly_linked.ones().rev().collect();
        let mut excluders = BitRows::new(self.candidate_count(), ends.len());
        for (place, &end) in ends.iter().enumerate() {
            self.victims(end).ones().for_each(|victim| excluders.insert(victim, place));
        }
        for from in 0..self.node_count() {
            if from % 64 == 0 {
                interrupt.check()?;
            }
            for place in excluders.common(self.members(from)) {
                implications.add_edge(literal(from, true), literal(ends[place], false), Inference::Weak);
            }
        }
        self.implications = implications;
        Ok(self)
    }

    /// The number of plain nodes.
    #[inline]
    pub fn candidate_count(&self) -> usize {
        self.candidates.all().len()
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.heads.len()
    }

    /// The plain node of `candidate`, if it is open.
    #[inline]
    pub fn node_of(&self, candidate: Candidate) -> Option<NodeId> {
        self.candidates.number(candidate)
    }

    /// The plain nodes that make up `node`, in order. They have one digit, and their cells see each other.
    #[inline]
    pub fn members(&self, node: NodeId) -> &[NodeId] {
        &self.members[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The candidate of a plain node, or the first of any other.
    #[inline]
    pub fn candidate(&self, node: NodeId) -> Candidate {
        self.heads[node]
    }

    /// The candidates of `node`.
    pub fn candidates(&self, node: NodeId) -> impl Iterator<Item = Candidate> + Clone {
        self.members(node).iter().map(|&member| self.candidates.all()[member])
    }

    /// The candidates that are false if `node` is true.
    #[inline]
    pub fn victims(&self, node: NodeId) -> Bits<'_> {
        match node.checked_sub(self.candidate_count()) {
            None => self.victims.row(node),
            Some(further) => self.further_victims.row(further),
        }
    }

    /// The candidates that are false if any of `nodes` is true.
    pub fn common_victims<'a>(&'a self, nodes: &'a [NodeId]) -> impl Iterator<Item = Candidate> + 'a {
        Bits::common(nodes.iter().map(|&node| self.victims(node))).map(|victim| self.candidate(victim))
    }

    /// Whether there is any such candidate.
    #[inline]
    pub fn have_common_victim(&self, nodes: &[NodeId]) -> bool {
        match nodes.iter().all(|&node| node < self.candidate_count()) {
            true => self.victims.have_common(nodes),
            false => self.common_victims(nodes).next().is_some(),
        }
    }

    /// Whether the two nodes are weakly linked.
    #[inline]
    pub fn are_exclusive(&self, a: NodeId, b: NodeId) -> bool {
        self.members(b).iter().all(|&member| self.victims(a).contains(member))
    }

    /// The open truths.
    pub fn truths(&self) -> &[Truth] {
        &self.truths
    }

    /// The truths behind further strong links of the grouped tier.
    pub fn implied(&self) -> &[ImpliedTruth] {
        &self.implied
    }

    /// The strong links, lowest tier first.
    pub fn strong_links(&self) -> &[StrongLink] {
        &self.strong_links
    }

    /// The implications between [`literal`]s.
    #[inline]
    pub fn implications(&self) -> &DiGraph<(), Inference> {
        &self.implications
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::model::LayoutBuilder;
    use crate::{Board, Cell};

    /// A Latin square that loses candidates at random, until none is open.
    pub fn dwindling_positions() -> impl Iterator<Item = Position> {
        let mut builder = LayoutBuilder::new(Board::rectangle(5, 5, 5).unwrap());
        for (line, [start, stride]) in (0..5).cartesian_product([[5, 1], [1, 5]]) {
            let cells = (0..5).map(|place| Cell::new(line * start + place * stride));
            builder.house("", "", cells.collect()).unwrap();
        }
        let mut random = ChaCha8Rng::seed_from_u64(1);
        std::iter::successors(Some(Position::new(Arc::new(builder.build()))), move |position| {
            let (candidate, mut next) = (position.open_candidates().choose(&mut random)?, position.clone());
            if random.random_bool(0.1) {
                next.place(candidate)
            } else {
                next.eliminate(candidate)
            }
            Some(next)
        })
    }
}
