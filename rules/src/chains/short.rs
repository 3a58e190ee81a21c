//! Every chain of two or three strong links that removes something. The named patterns are shapes among these.

use coverset_engine::graph::{GraphTier, Inference, LinkGraph, NodeId, StrongLink, literal, statement};
use petgraph::visit::EdgeRef;

use super::chain::Chain;
use super::closure::Closure;
use super::search::Scope;
use crate::technique::*;

/// Visits each productive chain with no node twice, and once if its shape reads the same both ways. It has a strong link for each
/// of `shape`, which says whether that must be a cell, must not, or may be either.
pub(crate) fn each_short_chain(
    view: &View,
    tier: GraphTier,
    shape: &[Option<bool>],
    scope: impl Scope,
    mut visit: impl FnMut(Chain),
) -> Search {
    let graph = view.graph(tier)?;
    let closure = (tier == GraphTier::Plain).then(|| Closure::plain(view)).transpose()?;
    let mut links = Vec::with_capacity(shape.len());
    for start in 0..graph.node_count() {
        if graph.implications().edges(literal(start, false)).next().is_some()
            && closure.is_none_or(|closure| closure.is_productive(graph, start))
        {
            view.interrupt.check()?;
            extend(graph, scope, shape, start, &mut links, &mut |links| visit(Chain { view, graph, links }));
        }
    }
    Ok(())
}

/// The inferences in scope from `node`, when it has this truth value.
fn steps(
    graph: &LinkGraph,
    scope: impl Scope,
    node: NodeId,
    is_true: bool,
) -> impl Iterator<Item = (NodeId, Inference)> {
    let edges = graph
        .implications()
        .edges(literal(node, is_true))
        .map(|edge| (statement(edge.target()).0, *edge.weight()));
    edges.filter(move |&(next, inference)| scope(graph, node, next, inference))
}

fn extend(
    graph: &LinkGraph,
    scope: impl Scope,
    shape: &[Option<bool>],
    from: NodeId,
    links: &mut Vec<StrongLink>,
    visit: &mut impl FnMut(&[StrongLink]),
) {
    let is_new = |links: &[StrongLink], node| links.iter().all(|link| !link.ends.contains(&node));
    for (to, cause) in steps(graph, scope, from, false) {
        let is_cell = matches!(cause, Inference::Truth(number) if matches!(graph.truths()[number as usize].set, Set::Cell(_)));
        if shape[links.len()].is_some_and(|wanted| wanted != is_cell) || !is_new(links, to) {
            continue;
        }
        links.push(StrongLink { ends: [from, to], cause });
        let first = links[0].ends[0];
        if links.len() < shape.len() {
            for (next, _) in steps(graph, scope, to, true) {
                if is_new(links, next) {
                    extend(graph, scope, shape, next, links, visit);
                }
            }
        } else if (first < to || !shape.iter().eq(shape.iter().rev()))
            && graph.have_common_victim(&[first, to])
        {
            visit(links);
        }
        links.pop();
    }
}
