//! One chain: what follows from it, and its proof.
//!
//! Strong and weak links alternate, with a strong one at each end. If the first node is false the
//! second is true, so the third is false, and so on: one of the two ends is true. As a count, the strong
//! links are truths and the weak links are links, one fewer, and only the ends are uncovered.

use coverset_engine::graph::{AlmostLockedSet, Grounds, Inference, LinkGraph, NodeId, StrongLink};

use crate::narrowing::seeing_all;
use crate::technique::*;

/// Strong links in order, each turned so that it leads on, with weak links between them.
#[derive(Clone, Copy)]
pub(crate) struct Chain<'a> {
    pub view: &'a View<'a>,
    pub graph: &'a LinkGraph,
    pub links: &'a [StrongLink],
}

impl<'a> Chain<'a> {
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + Clone + 'a {
        self.links.iter().flat_map(|link| link.ends)
    }

    pub fn ends(&self) -> [NodeId; 2] {
        [self.links[0].ends[0], self.links[self.links.len() - 1].ends[1]]
    }

    /// The truth behind a strong link, unless an almost locked set gives it.
    pub fn truth(&self, link: &StrongLink) -> Option<&'a Set> {
        match link.cause {
            Inference::Truth(number) => Some(&self.graph.truths()[number as usize].set),
            Inference::Implied(number) => Some(&self.graph.implied()[number as usize].set),
            _ => None,
        }
    }

    fn set(&self, link: &StrongLink) -> Option<&'a AlmostLockedSet> {
        match link.cause {
            Inference::AlmostLocked(number) => Some(&self.view.almost_locked_sets()[number as usize]),
            _ => None,
        }
    }

    /// Fewer links first, then fewer cells in groups and sets.
    pub fn size(&self) -> usize {
        let grouped: usize = self.nodes().map(|node| self.graph.members(node).len() - 1).sum();
        let locked: usize =
            self.links.iter().filter_map(|link| self.set(link)).map(|set| set.cells.len()).sum();
        self.links.len() * LINK_SIZE + (grouped + locked).min(LINK_SIZE - 1)
    }

    fn candidates(&self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<Candidate> {
        nodes.into_iter().flat_map(|node| self.graph.candidates(node)).collect()
    }

    /// The candidates that both of two nodes exclude.
    pub fn victims(&self, nodes: [NodeId; 2]) -> impl Iterator<Item = Candidate> + 'a {
        let graph = self.graph;
        graph.victims(nodes[0]).intersection(graph.victims(nodes[1])).map(|victim| graph.candidate(victim))
    }

    /// Offers the removal of all that excludes both ends.
    pub fn offer_open(&self, findings: &mut Findings) {
        findings.offer(self.size(), Outcome::eliminating(self.victims(self.ends())), |outcome| {
            let (proof, grounds) = self.proof([&outcome.eliminate; 2]);
            self.with_roles(Reasoning::new(proof), &grounds)
        });
    }

    /// Offers the placement of the candidate at both ends. It is the same loop as the chain, one link
    /// shorter, that removes the second node, and so has that size.
    pub fn offer_placement(&self, findings: &mut Findings) {
        findings.offer(
            self.size() - LINK_SIZE,
            Outcome::placing(self.graph.candidate(self.ends()[0])),
            |_| {
                let (proof, grounds) = self.count(false);
                self.with_roles(Reasoning::new(proof), &grounds)
            },
        );
    }

    /// Offers a chain whose ends are weakly linked as a loop. Links and truths are now as many, so each
    /// link holds a true candidate, and whatever directly excludes all of one is false.
    pub fn offer_loop(&self, findings: &mut Findings, name: &'static str) {
        let (position, layout) = (self.view.position, self.view.position.layout());
        let along_weak_links = self.weak_links(true).flat_map(|nodes| {
            let members = self.candidates(nodes);
            self.victims(nodes)
                .filter(move |&victim| members.iter().all(|&member| layout.excludes(victim, member)))
        });
        let in_sets = self.links.iter().flat_map(|link| self.inner_links(link));
        let in_sets = in_sets.flat_map(|places| {
            seeing_all(position, &places.iter().map(|place| place.cell).collect_vec(), places[0].digit)
        });
        findings.offer(self.size(), Outcome::eliminating(along_weak_links.chain(in_sets)), |_| {
            let (proof, grounds) = self.count(true);
            let closure = Item::Candidates(self.candidates(self.ends()));
            self.with_roles(Reasoning::new(proof), &grounds).role("loop", closure).named(name)
        });
    }

    fn weak_links(&self, is_loop: bool) -> impl Iterator<Item = [NodeId; 2]> + 'a {
        let between = self.links.windows(2).map(|pair| [pair[0].ends[1], pair[1].ends[0]]);
        between.chain(is_loop.then(|| self.ends()))
    }

    /// For a link through an almost locked set, the places of each digit that the chain does not pass.
    fn inner_links(&self, link: &StrongLink) -> Vec<Vec<Candidate>> {
        let Some(set) = self.set(link) else { return Vec::new() };
        let inner = set.digits - link.ends.iter().map(|&end| self.graph.candidate(end).digit).collect();
        inner
            .iter()
            .map(|digit| set.places(self.view.position, digit).map(|cell| cell.with(digit)).collect())
            .collect()
    }

    /// The count, beneath a lemma for each link that a cage or leftovers give, and the grounds of those.
    fn count(&self, is_loop: bool) -> (Proof, Grounds) {
        let position = self.view.position;
        let cells = self.links.iter().filter_map(|link| self.set(link)).flat_map(|set| &set.cells);
        let truths = self
            .links
            .iter()
            .filter_map(|link| self.truth(link).cloned())
            .chain(cells.map(|&cell| Set::Cell(cell)))
            .collect_vec();
        let in_truths = truths.iter().flat_map(|truth| position.live(truth)).collect_vec();
        let (mut links, mut lemmas, mut cited) = (Vec::new(), Vec::new(), Grounds::default());
        for link in self.links {
            if let Inference::Implied(number) = link.cause {
                let implied = &self.graph.implied()[number as usize];
                lemmas.push((Fact::Truth(implied.set.clone()), implied.grounds.truth(position)));
                cited.extend(&implied.grounds);
            }
        }
        for nodes in self.weak_links(is_loop) {
            let grounds =
                Grounds::between(position, &self.candidates([nodes[0]]), &self.candidates([nodes[1]]));
            let link = exact_link(position, self.candidates(nodes), &in_truths);
            if !grounds.is_empty() {
                lemmas.push((Fact::Link(link.clone()), grounds.clash(position)));
                cited.extend(&grounds);
            }
            links.push(link);
        }
        links.extend(
            self.links
                .iter()
                .flat_map(|link| self.inner_links(link))
                .map(|places| exact_link(position, places, &in_truths)),
        );
        (
            lemmas
                .into_iter()
                .fold(Proof::Count { truths, links }, |proof, (fact, by)| proof.given(fact, by)),
            cited,
        )
    }

    /// Refutes supposing one of `excluders[0]`, which exclude the first node, together with one of
    /// `excluders[1]`, which exclude the last. It also returns the grounds that it cites.
    pub fn proof(&self, excluders: [&[Candidate]; 2]) -> (Proof, Grounds) {
        let (position, (count, mut cited)) = (self.view.position, self.count(false));
        let mut at_ends = Grounds::default();
        for (end, excluders) in self.ends().into_iter().zip(excluders) {
            at_ends.extend(&Grounds::between(position, excluders, &self.candidates([end])));
        }
        if at_ends.is_empty() {
            return (count, cited);
        }
        cited.extend(&at_ends);
        let ends = Set::listed(self.candidates(self.ends()));
        (at_ends.against(position, ends.clone()).given(Fact::Truth(ends), count), cited)
    }

    /// Adds the nodes as `chain`, what gives each strong link as `base`, and the grounds cited.
    pub fn with_roles(&self, reasoning: Reasoning, grounds: &Grounds) -> Reasoning {
        let base = |link| match self.set(link) {
            Some(set) => Some(Item::Cells(set.cells.to_vec())),
            None => self.truth(link).cloned().map(Item::Set),
        };
        reasoning
            .roles("chain", self.nodes().map(|node| Item::Candidates(self.candidates([node]))))
            .roles("base", self.links.iter().filter_map(base))
            .with_roles(grounds.roles(self.view.position))
    }
}

/// A cell or a digit in a house that covers just `members` of the truths, or else the list itself.
fn exact_link(position: &Position, members: Vec<Candidate>, in_truths: &[Candidate]) -> Set {
    let Candidate { cell, digit } = members[0];
    let in_houses = position.layout().houses_of(cell).iter().map(|&house| Set::House(house, digit));
    let is_exact = |set: &Set| {
        let covered = position.live(set).filter(|candidate| in_truths.contains(candidate)).collect_vec();
        covered.len() == members.len() && members.iter().all(|member| covered.contains(member))
    };
    in_houses.chain([Set::Cell(cell)]).find(is_exact).unwrap_or_else(|| Set::listed(members))
}
