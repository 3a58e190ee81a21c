//! The sets from which counts are made, by candidate number.

use std::collections::VecDeque;

use coverset_engine::graph::{GraphTier, LinkGraph, NodeId};
use fixedbitset::FixedBitSet;
use smallvec::smallvec;

use crate::technique::*;
use coverset_engine::propagate::{Incidence, Premise, Propagation};

/// A linear program cannot be interrupted, so none has more candidates than this. It bounds time on any layout,
/// and is just large enough that no 9x9 grid without layers meets it.
pub(super) const MOST_CANDIDATES: usize = 729;

/// A truth or a link, with its open candidates.
pub(super) type Numbered = coverset_engine::graph::Truth;

/// The truths and links of a position.
#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    pub view: &'a View<'a>,
    pub graph: &'a LinkGraph,
    tables: &'a Tables,
}

struct Tables {
    links: Vec<Numbered>,
    truth_index: Incidence,
    link_index: Incidence,
}

/// Singles followed from a supposition, as a quick way to find a few truths that refute it.
pub(super) struct Singles<'a> {
    graph: &'a LinkGraph,
    propagation: Propagation<'a>,
    /// What has followed from a supposition that held. Singles do not refute any of it either.
    is_harmless: FixedBitSet,
}

impl<'a> Singles<'a> {
    pub fn new(Pool { view, graph, .. }: Pool<'a>) -> Self {
        let is_harmless = FixedBitSet::with_capacity(graph.candidate_count());
        Self { graph, propagation: Propagation::along(view.position, graph), is_harmless }
    }

    /// The numbers of the truths by which giving `node` this value leaves a truth with no candidate.
    pub fn refute(&mut self, node: NodeId, is_true: bool) -> Option<Vec<usize>> {
        let (candidate, propagation) = (self.graph.candidate(node), &mut self.propagation);
        if is_true && self.is_harmless.contains(node) {
            return None;
        }
        propagation.rewind(0);
        let supposed = if is_true { propagation.suppose(candidate) } else { propagation.deny([candidate]) };
        let Some(broken) = supposed.propagate() else {
            self.is_harmless.extend(propagation.chosen().filter_map(|one| self.graph.node_of(one)));
            return None;
        };
        let used = propagation.premises_behind(&mut propagation.needs_of(broken)).into_iter().chain([broken]);
        let numbers = used
            .filter_map(|used| if let Premise::Truth(truth) = used { Some(truth as usize) } else { None });
        Some(numbers.sorted_unstable().dedup().collect())
    }
}

impl<'a> Pool<'a> {
    pub fn of(view: &'a View<'a>) -> Result<Self, Interrupted> {
        let graph = view.graph(GraphTier::Plain)?;
        let index = |sets: &[Numbered]| {
            Incidence::new(graph.candidate_count(), sets.iter().map(|set| set.members.iter().copied()))
        };
        let tables = view.derived(|| {
            let mut links = cells_and_houses(view.position, graph);
            links.extend(pairs(view, graph, &links, &index(&links))?);
            Ok(Tables { truth_index: index(graph.truths()), link_index: index(&links), links })
        })?;
        Ok(Self { view, graph, tables })
    }

    /// Cells, digits in any house, and the exclusions that neither accounts for.
    pub fn links(&self) -> &'a [Numbered] {
        &self.tables.links
    }

    /// The truths with these numbers.
    pub fn truths(&self, numbers: &[usize]) -> Vec<&'a Numbered> {
        numbers.iter().map(|&number| &self.graph.truths()[number]).collect()
    }

    /// The numbers of the truths that hold a candidate.
    pub fn truths_of(&self, node: NodeId) -> &'a [usize] {
        self.tables.truth_index.sets_of(node)
    }

    /// The links that hold any of `nodes`.
    pub fn links_through(&self, nodes: impl Iterator<Item = NodeId>) -> impl Iterator<Item = &'a Numbered> {
        let tables = self.tables;
        nodes
            .flat_map(|node| tables.link_index.sets_of(node))
            .sorted_unstable()
            .dedup()
            .map(|&link| &tables.links[link])
    }

    /// The truths that `is_wanted`. If one program cannot hold them all, those nearest to `centre`.
    pub fn truths_around(&self, centre: NodeId, is_wanted: impl Fn(&Numbered) -> bool) -> Vec<&'a Numbered> {
        let truths = self.graph.truths();
        let wanted = truths.iter().filter(|truth| is_wanted(truth)).collect_vec();
        if wanted.iter().flat_map(|truth| &truth.members).unique().count() <= MOST_CANDIDATES {
            return wanted;
        }
        let mut is_met = FixedBitSet::with_capacity(truths.len());
        let mut held = FixedBitSet::with_capacity(self.graph.candidate_count());
        let (mut near, mut queue) = (Vec::new(), VecDeque::from([centre]));
        while let Some(node) = queue.pop_front() {
            let around = self.graph.victims(node).ones().flat_map(|victim| self.truths_of(victim));
            let fresh = around.filter(|&&number| !is_met.put(number)).map(|&number| &truths[number]);
            for truth in fresh.filter(|truth| is_wanted(truth)).sorted_by_key(|truth| truth.members.len()) {
                if held.count_ones(..) + truth.members.len() > MOST_CANDIDATES {
                    return near;
                }
                queue.extend(truth.members.iter().filter(|&&member| !held.put(member)));
                near.push(truth);
            }
        }
        near
    }
}

/// The open candidates of `set`.
pub(super) fn numbered(position: &Position, graph: &LinkGraph, set: Set) -> Numbered {
    let members = position.live(&set).filter_map(|candidate| graph.node_of(candidate)).collect();
    Numbered { set, members }
}

fn cells_and_houses(position: &Position, graph: &LinkGraph) -> Vec<Numbered> {
    let digits = position.board().digits();
    let in_houses =
        position.layout().houses().flat_map(|(id, _)| digits.iter().map(move |digit| Set::House(id, digit)));
    let sets = position.open_cells().map(Set::Cell).chain(in_houses);
    sets.map(|set| numbered(position, graph, set)).filter(|link| !link.members.is_empty()).collect()
}

/// A link for each direct exclusion that lies in none of `links`.
fn pairs(
    view: &View,
    graph: &LinkGraph,
    links: &[Numbered],
    index: &Incidence,
) -> Result<Vec<Numbered>, Interrupted> {
    let mut pairs = Vec::new();
    for a in 0..graph.candidate_count() {
        view.interrupt.check()?;
        let mut others = graph.victims(a).to_set();
        index.sets_of(a).iter().flat_map(|&link| &links[link].members).for_each(|&b| others.remove(b));
        for b in others.ones().filter(|&b| b > a) {
            let both = [a, b].map(|node| graph.candidate(node));
            if view.position.layout().excludes(both[0], both[1]) {
                pairs.push(Numbered { set: Set::listed(both), members: smallvec![a, b] });
            }
        }
    }
    Ok(pairs)
}
