//! Shortest chains within some part of the link graph.
//!
//! Condensing the implications and passing bit sets along them shows which conclusions exist at all.
//! Only for those does a breadth-first search look for the chain.

use std::borrow::Cow;
use std::ops::ControlFlow;

use coverset_engine::Bits;
use coverset_engine::graph::{GraphTier, Inference, LinkGraph, NodeId, StrongLink, literal, statement};
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::chain::Chain;
use super::closure::Closure;
use crate::technique::*;

/// Whether a chain may go from one node to another by this inference.
pub(crate) trait Scope: Fn(&LinkGraph, NodeId, NodeId, Inference) -> bool + Copy {}
impl<F: Fn(&LinkGraph, NodeId, NodeId, Inference) -> bool + Copy> Scope for F {}

/// Every link.
#[inline]
pub(crate) fn anywhere(_: &LinkGraph, _: NodeId, _: NodeId, _: Inference) -> bool {
    true
}

/// Links between nodes of one digit.
#[inline]
pub(crate) fn one_digit(graph: &LinkGraph, from: NodeId, to: NodeId, _: Inference) -> bool {
    graph.candidate(from).digit == graph.candidate(to).digit
}

/// Links between nodes of one of `digits`.
pub(crate) fn one_digit_of(digits: DigitSet) -> impl Scope {
    move |graph: &LinkGraph, from, to, inference| {
        digits.contains(graph.candidate(from).digit) && one_digit(graph, from, to, inference)
    }
}

/// Strong links within a cell, and weak links between cells.
#[inline]
pub(crate) fn cell_to_cell(graph: &LinkGraph, from: NodeId, to: NodeId, inference: Inference) -> bool {
    (graph.candidate(from).cell == graph.candidate(to).cell) != (inference == Inference::Weak)
}

pub(crate) struct ChainSearch<'a, S> {
    pub view: &'a View<'a>,
    pub graph: &'a LinkGraph,
    scope: S,
    closure: Cow<'a, Closure>,
    /// Per vertex that the current search has reached, the edge that it came by, if it is no start.
    arrivals: Vec<Option<Option<EdgeIndex>>>,
    reached: Vec<NodeIndex>,
}

impl<'a, S: Scope> ChainSearch<'a, S> {
    pub fn new(view: &'a View<'a>, tier: GraphTier, scope: S) -> Result<Self, Interrupted> {
        let graph = view.graph(tier)?;
        Self::with(view, graph, scope, Cow::Owned(Closure::new(graph, scope)))
    }

    /// A search of the plain graph whose [`Self::consequences`] are those of all its links.
    pub fn plain(view: &'a View<'a>, scope: S) -> Result<Self, Interrupted> {
        Self::with(view, view.graph(GraphTier::Plain)?, scope, Cow::Borrowed(Closure::plain(view)?))
    }

    /// `closure` must be that of the graph within `scope`, or within a wider one.
    fn with(
        view: &'a View<'a>,
        graph: &'a LinkGraph,
        scope: S,
        closure: Cow<'a, Closure>,
    ) -> Result<Self, Interrupted> {
        view.interrupt.check()?;
        Ok(Self {
            view,
            graph,
            scope,
            closure,
            arrivals: vec![None; graph.implications().node_count()],
            reached: Vec::new(),
        })
    }

    /// The candidates that some chain makes false once `node` has this truth value.
    pub fn consequences(&self, node: NodeId, is_true: bool) -> Bits<'_> {
        self.closure.of(self.graph, node, is_true)
    }

    /// The candidates that some chain makes false whichever of `nodes` is true.
    pub fn common_consequences(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        Bits::common(nodes.iter().map(|&node| self.consequences(node, true))).collect()
    }

    /// The nodes with a strong link that `node` excludes. Chains from it start there, whatever the scope.
    pub fn excluded_by(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<'a, S> {
        self.graph.implications().neighbors(literal(node, true)).map(|vertex| statement(vertex).0)
    }

    /// Takes `starts` as false, and visits the nodes that become true, nearest first, with the number
    /// of strong links that it takes. It goes as far as `most_links`, or until `visit` breaks.
    pub fn explore<T>(
        &mut self,
        starts: impl Iterator<Item = NodeId>,
        most_links: usize,
        mut visit: impl FnMut(NodeId, usize) -> ControlFlow<T>,
    ) -> Option<T> {
        self.reached.drain(..).for_each(|vertex| self.arrivals[vertex.index()] = None);
        self.reached.extend(starts.map(|start| literal(start, false)));
        self.reached.iter().for_each(|vertex| self.arrivals[vertex.index()] = Some(None));
        let mut level = 0..self.reached.len();
        for depth in 1..most_links.saturating_mul(2) {
            for index in level.clone() {
                let from = self.reached[index];
                for edge in self.graph.implications().edges(from) {
                    let (node, is_true) = statement(edge.target());
                    if self.arrivals[edge.target().index()].is_some()
                        || !(self.scope)(self.graph, statement(from).0, node, *edge.weight())
                    {
                        continue;
                    }
                    self.arrivals[edge.target().index()] = Some(Some(edge.id()));
                    self.reached.push(edge.target());
                    if is_true && let ControlFlow::Break(found) = visit(node, depth.div_ceil(2)) {
                        return Some(found);
                    }
                }
            }
            level = level.end..self.reached.len();
            if level.is_empty() {
                break;
            }
        }
        None
    }

    /// The shortest chain from one of `starts` to a node that `is_goal`.
    pub fn shortest(
        &mut self,
        starts: impl Iterator<Item = NodeId>,
        most_links: usize,
        is_goal: impl Fn(NodeId) -> bool,
    ) -> Option<Vec<StrongLink>> {
        let goal = self.explore(starts, most_links, |node, _| {
            if is_goal(node) { ControlFlow::Break(node) } else { ControlFlow::Continue(()) }
        })?;
        let implications = self.graph.implications();
        let (mut links, mut vertex) = (Vec::new(), literal(goal, true));
        while let Some(Some(edge)) = self.arrivals[vertex.index()] {
            let (source, _) = implications.edge_endpoints(edge)?;
            if implications[edge] != Inference::Weak {
                links.push(StrongLink {
                    ends: [statement(source).0, statement(vertex).0],
                    cause: implications[edge],
                });
            }
            vertex = source;
        }
        links.reverse();
        Some(links)
    }

    /// Passes `offer` the shortest chain for each candidate that excludes both ends of one.
    pub fn each_elimination(
        &mut self,
        findings: &mut Findings,
        mut offer: impl FnMut(Chain, &mut Findings),
    ) -> Search {
        let (view, graph) = (self.view, self.graph);
        let mut starts = Vec::new();
        for victim in 0..graph.candidate_count() {
            starts.clear();
            starts.extend(
                self.excluded_by(victim).filter(|&start| self.consequences(start, false).contains(victim)),
            );
            if starts.is_empty() || findings.is_taken(graph.candidate(victim)) {
                continue;
            }
            view.interrupt.check()?;
            let most_links = findings.size_limit() / LINK_SIZE;
            if let Some(links) =
                self.shortest(starts.iter().copied(), most_links, |node| graph.victims(node).contains(victim))
            {
                offer(Chain { view, graph, links: &links }, findings);
            }
        }
        Ok(())
    }

    /// Offers the shortest chain from each candidate's being false to its being true.
    pub fn each_placement(&mut self, findings: &mut Findings) -> Search {
        let (view, graph) = (self.view, self.graph);
        for node in 0..graph.candidate_count() {
            if graph.victims(node).difference(self.consequences(node, false)).next().is_none() {
                view.interrupt.check()?;
                if let Some(links) =
                    self.shortest([node].into_iter(), findings.size_limit() / LINK_SIZE + 1, |end| {
                        end == node
                    })
                {
                    Chain { view, graph, links: &links }.offer_placement(findings);
                }
            }
        }
        Ok(())
    }
}
