//! What each statement of the link graph makes false in the end.
//!
//! This is a transitive closure. Tarjan's algorithm completes each strongly connected component after all
//! that it leads to, so one pass gathers their consequences. petgraph's `TarjanScc` recurses, which a large
//! grid could overflow the stack with, and its `kosaraju_scc` allocates for each component.

use coverset_engine::graph::{GraphTier, Inference, LinkGraph, NodeId, literal, statement};
use coverset_engine::solve::View;
use coverset_engine::{BitRows, Bits, Interrupted};
use petgraph::Direction::Outgoing;
use petgraph::graph::NodeIndex;

const UNKNOWN: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Closure {
    /// Per vertex, the one that stands for its strongly connected component. Those with several are the loops.
    components: Vec<usize>,
    /// Per vertex, its row of `consequences`. On a large grid most vertices have no edge, and those need none.
    rows: Vec<Option<u32>>,
    /// For each vertex that stands for a component, the candidates that it makes false. The first row is empty.
    consequences: BitRows,
}

impl Closure {
    /// That of every link of the plain graph, which several rules share.
    pub fn plain<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        view.derived(|| Ok(Self::new(view.graph(GraphTier::Plain)?, |_, _, _, _| true)))
    }

    /// The candidates that some chain makes false once `node` has this truth value.
    #[inline]
    pub fn of<'a>(&'a self, graph: &'a LinkGraph, node: NodeId, is_true: bool) -> Bits<'a> {
        match self.rows[self.components[literal(node, is_true).index()]] {
            Some(row) => self.consequences.row(row as usize),
            None if is_true => graph.victims(node),
            None => self.consequences.row(0),
        }
    }

    /// Whether a chain that starts with `node` false removes something.
    #[inline]
    pub fn is_productive(&self, graph: &LinkGraph, node: NodeId) -> bool {
        self.of(graph, node, false).intersection(graph.victims(node)).next().is_some()
    }

    pub fn new(graph: &LinkGraph, scope: impl Fn(&LinkGraph, NodeId, NodeId, Inference) -> bool) -> Self {
        let (implications, edges) = (graph.implications(), graph.implications().raw_edges());
        let first_edge = |vertex: usize| {
            implications.first_edge(NodeIndex::new(vertex), Outgoing).map_or(UNKNOWN, |edge| edge.index())
        };
        let mut components = vec![UNKNOWN; implications.node_count()];
        let mut numbers = 1..;
        let rows: Vec<Option<u32>> = (0..components.len())
            .map(|vertex| (first_edge(vertex) < edges.len()).then(|| numbers.next())?)
            .collect();
        let mut consequences = BitRows::new(numbers.start as usize, graph.candidate_count());
        for node in 0..graph.node_count() {
            rows[literal(node, true).index()]
                .inspect(|&row| consequences.add(row as usize, graph.victims(node)));
        }
        // `from` has an edge, and so a row.
        let mut unite = |from: usize, to: usize| match (
            rows[from].unwrap_or(0) as usize,
            rows[to],
            statement(NodeIndex::new(to)),
        ) {
            (from, Some(to), _) => consequences.unite(from, to as usize),
            (from, None, (node, true)) => consequences.add(from, graph.victims(node)),
            (_, None, (_, false)) => {}
        };
        // Tarjan's stack: the vertices with no component yet. `places` gives a vertex's place on it, and
        // its low-link once the search has left it.
        let (mut open, mut places) = (Vec::with_capacity(components.len()), vec![UNKNOWN; components.len()]);
        // The depth-first path above the vertex at hand: each one's place, its next edge, and its low-link
        // (the earliest place that it reaches).
        let mut way: Vec<[usize; 3]> = Vec::new();
        for root in 0..components.len() {
            if components[root] != UNKNOWN {
                continue;
            }
            places[root] = 0;
            open.push(root);
            let [mut place, mut next, mut earliest] = [0, first_edge(root), 0];
            loop {
                let from = open[place];
                while let Some(edge) = edges.get(next) {
                    let to = edge.target().index();
                    if scope(graph, statement(edge.source()).0, statement(edge.target()).0, edge.weight) {
                        if components[to] != UNKNOWN {
                            unite(from, components[to]);
                        } else if places[to] != UNKNOWN {
                            earliest = places[to].min(earliest);
                        } else {
                            break;
                        }
                    }
                    next = edge.next_edge(Outgoing).index();
                }
                if let Some(to) = edges.get(next).map(|edge| edge.target().index()) {
                    // The edge is taken up again on the way back.
                    way.push([place, next, earliest]);
                    [place, next, earliest] = [open.len(), first_edge(to), open.len()];
                    places[to] = place;
                    open.push(to);
                    continue;
                }
                if earliest < place {
                    places[from] = earliest;
                } else {
                    for member in open.drain(place + 1..) {
                        components[member] = from;
                        unite(from, member);
                    }
                    components[from] = from;
                    open.pop();
                }
                let Some(above) = way.pop() else { break };
                [place, next, earliest] = above;
            }
        }
        Self { components, rows, consequences }
    }
}

#[cfg(test)]
mod tests {
    use coverset_engine::Interrupt;
    use itertools::Itertools;
    use petgraph::algo::tarjan_scc;
    use petgraph::visit::{Dfs, Walker};

    use super::*;
    use crate::testing::*;

    #[test]
    fn components_and_consequences_are_those_that_petgraph_finds() {
        for variant in ["classic", "jigsaw", "anti-knight"] {
            let position = Case::example(variant).setup().position();
            let view = View::new(&position, Interrupt::NEVER);
            let graph = view.graph(GraphTier::Grouped).unwrap();
            let (implications, closure) = (graph.implications(), Closure::new(graph, |_, _, _, _| true));
            let components = tarjan_scc(implications);
            assert!(components.iter().any(|component| component.len() > 1), "{variant}");
            assert_eq!(closure.components.iter().unique().count(), components.len(), "{variant}");
            for component in components {
                assert!(component.iter().map(|vertex| closure.components[vertex.index()]).all_equal());
                let implied = Dfs::new(implications, component[0]).iter(implications).map(statement);
                let victims =
                    implied.filter(|&(_, is_true)| is_true).flat_map(|(node, _)| graph.victims(node).ones());
                let (node, is_true) = statement(component[0]);
                assert!(
                    closure.of(graph, node, is_true).ones().eq(victims.sorted_unstable().dedup()),
                    "{variant}"
                );
            }
        }
    }
}
