//! What each statement of the link graph makes false in the end.
//!
//! This is a transitive closure. Tarjan's algorithm completes each strongly connected component after all
//! that it leads to, so one pass gathers their consequences. petgraph's `TarjanScc` recurses, which a large
//! grid could overflow the stack with, and its `kosaraju_scc` allocates for each component.

use coverset_engine::graph::{Inference, LinkGraph, NodeId, statement};
use fixedbitset::FixedBitSet;
use petgraph::Direction::Outgoing;
use petgraph::graph::NodeIndex;

const UNKNOWN: usize = usize::MAX;
/// The component of every false node that leads nowhere.
const BARREN: usize = 0;

pub(super) struct Closure {
    /// Per vertex, its strongly connected component. The components with several are the loops.
    pub components: Vec<usize>,
    /// Per component, the candidates that it makes false.
    pub consequences: Vec<FixedBitSet>,
}

impl Closure {
    pub fn new(graph: &LinkGraph, scope: impl Fn(&LinkGraph, NodeId, NodeId, Inference) -> bool) -> Self {
        let (implications, edges) = (graph.implications(), graph.implications().raw_edges());
        let first_edge = |vertex: usize| {
            implications.first_edge(NodeIndex::new(vertex), Outgoing).map_or(UNKNOWN, |edge| edge.index())
        };
        let mut components = vec![UNKNOWN; implications.node_count()];
        let mut consequences = Vec::with_capacity(components.len());
        consequences.push(FixedBitSet::with_capacity(graph.candidate_count()));
        for vertex in (0..components.len()).step_by(2).filter(|&vertex| first_edge(vertex) == UNKNOWN) {
            components[vertex] = BARREN;
        }
        // Tarjan's stack: the vertices with no component yet, with what each is known to make false.
        // `places` gives a vertex's place on it, and its low-link once the search has left it.
        let (mut open, mut places) = (Vec::<(usize, FixedBitSet)>::new(), vec![UNKNOWN; components.len()]);
        // The depth-first path: each vertex's place, its next edge, and its low-link (the earliest place
        // that it reaches).
        let mut way: Vec<[usize; 3]> = Vec::new();
        for root in 0..components.len() {
            let mut entered = Some(root).filter(|&root| components[root] == UNKNOWN);
            loop {
                if let Some(vertex) = entered.take() {
                    let (node, is_true) = statement(NodeIndex::new(vertex));
                    places[vertex] = open.len();
                    way.push([open.len(), first_edge(vertex), open.len()]);
                    open.push((
                        vertex,
                        if is_true { graph.victims(node) } else { &consequences[BARREN] }.clone(),
                    ));
                }
                let Some([place, next, earliest]) = way.last_mut() else { break };
                if let Some(edge) = edges.get(*next) {
                    let to = edge.target().index();
                    if scope(graph, statement(edge.source()).0, statement(edge.target()).0, edge.weight) {
                        if components[to] != UNKNOWN {
                            open[*place].1.union_with(&consequences[components[to]]);
                        } else if places[to] != UNKNOWN {
                            *earliest = places[to].min(*earliest);
                        } else {
                            // The edge is taken up again on the way back.
                            entered = Some(to);
                            continue;
                        }
                    }
                    *next = edge.next_edge(Outgoing).index();
                    continue;
                }
                let (place, earliest) = (*place, *earliest);
                way.pop();
                if earliest < place {
                    places[open[place].0] = earliest;
                    continue;
                }
                let members = open.drain(place..).map(|(vertex, made_false)| {
                    components[vertex] = consequences.len();
                    made_false
                });
                let all = members.reduce(|mut all, more| {
                    all.union_with(&more);
                    all
                });
                consequences.extend(all);
            }
        }
        Self { components, consequences }
    }
}
