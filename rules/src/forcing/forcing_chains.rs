//! Cell and house forcing chains. One candidate of a truth is true. If a chain leads from each of them
//! to the removal of the same victim, the victim is false.

use std::ops::ControlFlow;

use coverset_engine::Premises;
use coverset_engine::graph::{GraphTier, Grounds, LinkGraph, NodeId, StrongLink, Truth};

use super::FAMILY;
use crate::chains::chain::Chain;
use crate::chains::eureka::{eureka, grounds_cited};
use crate::chains::search::{ChainSearch, Scope, anywhere};
use crate::technique::*;

pub(crate) static CELL: Technique = Technique {
    info: FAMILY.rule(
        "cell-forcing",
        "Cell Forcing Chains",
        8.2,
        "Chains from every candidate of a cell reach one conclusion.",
    ),
    find: |view, findings| find(view, findings, true),
    describe,
};

pub(crate) static HOUSE: Technique = Technique {
    info: FAMILY.rule(
        "house-forcing",
        "House Forcing Chains",
        8.2,
        "Chains from every place of a digit in a house reach one conclusion.",
    ),
    find: |view, findings| find(view, findings, false),
    describe,
};

fn find(view: &View, findings: &mut Findings, from_cells: bool) -> Search {
    let mut search = ChainSearch::new(view, GraphTier::Grouped, anywhere)?;
    let graph = search.graph;
    let mut distances: Vec<Option<Vec<u16>>> = vec![None; graph.candidate_count()];
    // Per victim, the fewest strong links in all and the truth that gives them.
    let mut best: Vec<Option<(usize, &Truth)>> = vec![None; graph.candidate_count()];
    for truth in graph
        .truths()
        .iter()
        .filter(|truth| matches!(truth.set, Set::Cell(_)) == from_cells && truth.members.len() >= 2)
    {
        let victims = search.common_consequences(&truth.members);
        for victim in victims.into_iter().filter(|&victim| !findings.is_taken(graph.candidate(victim))) {
            view.interrupt.check()?;
            let distance = |&member: &NodeId| {
                usize::from(
                    distances[member].get_or_insert_with(|| distances_from(&mut search, member))[victim],
                )
            };
            let size = truth.members.iter().map(distance).sum::<usize>() + truth.members.len();
            if best[victim].is_none_or(|(least, _)| size < least) {
                best[victim] = Some((size, truth));
            }
        }
    }
    let found = best.into_iter().enumerate().filter_map(|(victim, best)| Some((best?, victim)));
    for ((size, truth), victim) in found.sorted_by_key(|&((size, _), _)| size) {
        view.interrupt.check()?;
        if size <= findings.size_limit()
            && let Some(branches) = Branches::new(&mut search, &truth.members, victim)
        {
            findings.offer(size, branches.outcome(), |outcome| {
                let split = Reasoning::new(Proof::Evident).role("split", Item::Set(truth.set.clone()));
                branches.reasoning(split, &truth.set, outcome)
            });
        }
    }
    Ok(())
}

/// Per candidate, the strong links that it takes to make it false once `origin` is true.
fn distances_from(search: &mut ChainSearch<impl Scope>, origin: NodeId) -> Vec<u16> {
    let graph = search.graph;
    let mut distances = vec![0; graph.candidate_count()];
    let mut missing = search.consequences(origin, true).to_set();
    graph.victims(origin).ones().for_each(|victim| missing.remove(victim));
    search.explore(search.excluded_by(origin), usize::MAX, |node, links| {
        for victim in graph.victims(node).ones() {
            if missing.contains(victim) {
                missing.remove(victim);
                distances[victim] = links as u16;
            }
        }
        if missing.is_clear() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    distances
}

/// A chain from each of some candidates to the removal of one victim.
pub(super) struct Branches<'a> {
    view: &'a View<'a>,
    graph: &'a LinkGraph,
    /// Each origin and its strong links, of which it needs none if it excludes the victim.
    chains: Vec<(NodeId, Vec<StrongLink>)>,
}

impl<'a> Branches<'a> {
    /// The shortest chains, if every origin has one.
    pub fn new(search: &mut ChainSearch<'a, impl Scope>, origins: &[NodeId], victim: NodeId) -> Option<Self> {
        let (view, graph) = (search.view, search.graph);
        let excludes_victim = |node| graph.victims(node).contains(victim);
        let branch = |&origin: &NodeId| match excludes_victim(origin) {
            true => Some((origin, Vec::new())),
            false => {
                Some((origin, search.shortest(search.excluded_by(origin), usize::MAX, excludes_victim)?))
            }
        };
        Some(Self { view, graph, chains: origins.iter().map(branch).collect::<Option<_>>()? })
    }

    /// The origins and the strong links together.
    pub fn size(&self) -> usize {
        self.chains.iter().map(|(_, links)| 1 + links.len()).sum()
    }

    /// The removal of all that every branch excludes.
    pub fn outcome(&self) -> Outcome {
        let ends =
            self.chains.iter().map(|(origin, links)| links.last().map_or(*origin, |link| link.ends[1]));
        Outcome::eliminating(self.graph.common_victims(&ends.collect_vec()))
    }

    /// Gives `reasoning` the roles of each branch, and as its proof a split on `truth`, the origins.
    pub fn reasoning(&self, mut reasoning: Reasoning, truth: &Set, outcome: &Outcome) -> Reasoning {
        let Self { view, graph, .. } = *self;
        let mut cases = Vec::new();
        for (origin, links) in &self.chains {
            let (origin, chain) = (graph.candidate(*origin), Chain { view, graph, links });
            let (proof, grounds) = if links.is_empty() {
                let grounds = Grounds::between(view.position, &[origin], &outcome.eliminate);
                (grounds.clash(view.position), grounds)
            } else {
                chain.proof([&[origin], &outcome.eliminate])
            };
            // A case that every victim excludes directly never arises.
            cases.extend((!links.is_empty() || !grounds.is_empty()).then_some((origin, proof)));
            reasoning =
                chain.with_roles(reasoning.role("assumption", Item::Candidates(vec![origin])), &grounds);
        }
        Reasoning {
            proof: Proof::Split { first: Premises::default(), truth: truth.clone(), cases },
            ..reasoning
        }
    }
}

fn describe(step: &Step, position: &Position) -> Text {
    describe_options(position, the(step.sets("split"))) + describe_branches(step, position, |_| true)
}

/// The grounds cited, then a line for each origin that `is_shown`. A branch's roles follow its assumption.
pub(super) fn describe_branches(
    step: &Step,
    position: &Position,
    is_shown: impl Fn(Candidate) -> bool,
) -> Text {
    let branches = step.reasoning.roles.split(|(role, _)| *role == "assumption").skip(1);
    let shown = step.candidates("assumption").zip(branches).filter(|(origin, _)| is_shown(origin[0]));
    let lines = shown.map(|(origin, roles)| eureka(position, Some(origin[0]), roles)).collect_vec();
    let mut text = grounds_cited(step, position);
    for (index, line) in lines.iter().enumerate() {
        text += text!("\n{} {}", if index + 1 < lines.len() { '├' } else { '└' }, line);
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn three_candidates_of_a_cell_agree() {
        let puzzle = |stem| Case::new("classic").marks(stem).marks("r1c5:14 r5c1:24 r2c2:35 r2c5:45");
        let text = "r1c1 is 1, 2 or 3 => -4 r5c5\n├ (1)r1c1 - (1=4)r1c5\n├ (2)r1c1 - (2=4)r5c1\n└ (3)r1c1 - (3=5)r2c2 - (5=4)r2c5";
        puzzle("r1c1:123").shows("cell-forcing", text);
        puzzle("r1c1:1236").finds_nothing("cell-forcing");
    }

    #[test]
    fn a_branch_follows_a_diagonal() {
        Case::new("diagonal").marks("r1c1:123 r1c5:14 r5c1:24 r9c9:34").removes("cell-forcing", "-4 r5c5");
    }

    #[test]
    fn three_places_in_a_row_agree() {
        let puzzle =
            |places| Case::new("classic").only("1r1", places).marks("r5c1:12 r9c4:12 r4c7:13 r4c6:23");
        puzzle("r1c147").removes("house-forcing", "-2 r5c4");
        assert!(puzzle("r1c1479").texts("house-forcing").iter().all(|text| !text.starts_with("1 in r1")));
    }

    #[test]
    fn three_places_on_a_diagonal_agree() {
        let puzzle = Case::new("diagonal").only("1d1", "r1c1 r4c4 r7c7").marks("r1c8:12 r9c4:12 r7c9:12");
        puzzle.removes("house-forcing", "-2 r9c8");
    }
}
