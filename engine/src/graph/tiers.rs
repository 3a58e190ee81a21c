//! The grouped and almost-locked-set tiers, each built on the one before.

use std::sync::Arc;

use itertools::Itertools;
use petgraph::graph::DiGraph;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{AlmostLockedSet, Inference, LinkGraph, NodeId, Nodes, StrongLink, implied};
use crate::{HouseId, Interrupt, Interrupted, Layout, Position};

/// A graph that is gaining nodes and strong links, each at most once.
struct Growth {
    graph: LinkGraph,
    known_nodes: FxHashMap<Nodes, NodeId>,
    known_links: FxHashSet<[NodeId; 2]>,
    /// The houses that the truth at hand meets, each with its members there as bits.
    parts: Vec<(HouseId, u64)>,
}

impl Growth {
    /// It has room for about `more` further nodes.
    fn new(lower: &LinkGraph, more: usize) -> Self {
        let mut known_nodes = FxHashMap::with_capacity_and_hasher(lower.node_count() + more, FxBuildHasher);
        known_nodes.extend(
            (lower.candidate_count()..lower.node_count()).map(|node| (lower.members(node).into(), node)),
        );
        let mut known_links =
            FxHashSet::with_capacity_and_hasher(lower.strong_links.len() + 2 * more, FxBuildHasher);
        known_links.extend(lower.strong_links.iter().map(|link| ordered(link.ends)));
        let graph = LinkGraph {
            candidates: Arc::clone(&lower.candidates),
            truths: Arc::clone(&lower.truths),
            implied: lower.implied.clone(),
            members: lower.members.clone(),
            starts: lower.starts.clone(),
            heads: lower.heads.clone(),
            victims: Arc::clone(&lower.victims),
            further_victims: lower.further_victims.clone(),
            strong_links: lower.strong_links.clone(),
            implications: DiGraph::new(),
        };
        Self { graph, known_nodes, known_links, parts: Vec::new() }
    }

    /// The node of these candidates, unless it would exclude nothing and so be of no use in a chain.
    fn node(&mut self, members: &[NodeId]) -> Option<NodeId> {
        if let [only] = members {
            return Some(*only);
        }
        if !self.graph.have_common_victim(members) {
            return None;
        }
        if let Some(&known) = self.known_nodes.get(members) {
            return Some(known);
        }
        let node = self.graph.node_count();
        self.graph.further_victims.push_common(&self.graph.victims, members);
        self.graph.heads.push(self.graph.candidate(members[0]));
        self.graph.members.extend(members);
        self.graph.starts.push(self.graph.members.len() as u32);
        self.known_nodes.insert(members.into(), node);
        Some(node)
    }

    /// A truth of one digit gives a strong link between its part in some other house and the rest, if
    /// the rest is one cell or lies in another house too.
    fn split_by_houses(&mut self, layout: &Layout, members: &[NodeId], cause: Inference) {
        // Two houses have room for no more members than a word has bits.
        let mut digits = members.iter().map(|&member| self.graph.candidate(member).digit);
        if !(1..=u64::BITS as usize).contains(&members.len()) || !digits.all_equal() {
            return;
        }
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear();
        for (bit, &member) in members.iter().enumerate() {
            for &house in layout.houses_of(self.graph.candidate(member).cell) {
                match parts.iter_mut().find(|(known, _)| *known == house) {
                    Some((_, part)) => *part |= 1 << bit,
                    None => parts.push((house, 1 << bit)),
                }
            }
        }
        let all = u64::MAX >> (u64::BITS as usize - members.len());
        parts.retain(|&(_, part)| part != all && !part.is_power_of_two());
        parts.sort_unstable();
        let nodes = |part: u64| -> Nodes {
            members
                .iter()
                .enumerate()
                .filter(|(bit, _)| part >> bit & 1 != 0)
                .map(|(_, &node)| node)
                .collect()
        };
        for &(_, inside) in &parts {
            let rest = all & !inside;
            if rest.is_power_of_two() || parts.iter().any(|&(_, other)| rest & !other == 0) {
                self.link_groups(&nodes(inside), &nodes(rest), cause);
            }
        }
        self.parts = parts;
    }

    /// A truth of two digits gives a strong link between them, if the places of each see each other.
    fn split_by_digits(&mut self, layout: &Layout, members: &[NodeId], cause: Inference) {
        let candidate = |member: &NodeId| self.graph.candidate(*member);
        let is_first = |member: &&NodeId| candidate(member).digit == candidate(&members[0]).digit;
        let (first, second): (Vec<NodeId>, Vec<NodeId>) = members.iter().partition(is_first);
        let is_group = |group: &[NodeId]| {
            !group.is_empty()
                && group.iter().map(candidate).tuple_combinations().all(|(a, b)| layout.sees(a.cell, b.cell))
        };
        if is_group(&first) && is_group(&second) {
            self.link_groups(&first, &second, cause);
        }
    }

    fn link_groups(&mut self, first: &[NodeId], second: &[NodeId], cause: Inference) {
        if let Some((a, b)) = self.node(first).zip(self.node(second)) {
            self.link([a, b], cause);
        }
    }

    fn link(&mut self, ends: [NodeId; 2], cause: Inference) {
        if self.known_links.insert(ordered(ends)) {
            self.graph.strong_links.push(StrongLink { ends, cause });
        }
    }
}

fn ordered([a, b]: [NodeId; 2]) -> [NodeId; 2] {
    [a.min(b), a.max(b)]
}

impl LinkGraph {
    /// The grouped tier, from the plain one.
    pub fn grouped(&self, position: &Position, interrupt: Interrupt) -> Result<Self, Interrupted> {
        let mut growth = Growth::new(self, self.candidate_count());
        for (number, truth) in (0..).zip(self.truths()).filter(|(_, truth)| truth.members.len() > 2) {
            interrupt.check()?;
            growth.split_by_houses(position.layout(), &truth.members, Inference::Truth(number));
        }
        let implied = implied::truths(position);
        for (number, truth) in (0..).zip(&implied) {
            let members = position.live(&truth.set).filter_map(|member| self.node_of(member)).collect_vec();
            match members[..] {
                [a, b] => growth.link([a, b], Inference::Implied(number)),
                _ => {
                    growth.split_by_houses(position.layout(), &members, Inference::Implied(number));
                    growth.split_by_digits(position.layout(), &members, Inference::Implied(number));
                }
            }
        }
        LinkGraph { implied, ..growth.graph }.connected(interrupt)
    }

    /// The almost-locked-set tier, from the grouped one. `sets` come smallest first, so that each link
    /// has the smallest set that gives it.
    pub fn with_sets(&self, sets: &[AlmostLockedSet], interrupt: Interrupt) -> Result<Self, Interrupted> {
        let mut growth = Growth::new(self, sets.len());
        let (mut members, mut nodes) = (Vec::new(), Vec::new());
        for (number, set) in (0..).zip(sets) {
            interrupt.check()?;
            nodes.clear();
            for digit in set.digits.iter() {
                members.clear();
                members.extend(set.cells.iter().filter_map(|cell| self.node_of(cell.with(digit))));
                nodes.extend(growth.node(&members));
            }
            nodes
                .iter()
                .tuple_combinations()
                .for_each(|(&a, &b)| growth.link([a, b], Inference::AlmostLocked(number)));
        }
        growth.graph.connected(interrupt)
    }
}
