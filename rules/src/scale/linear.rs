//! The scale's linear chains. If one candidate being false makes another true through strong and weak
//! links in turn, one of the two is true, and what excludes both is false. If they also exclude each
//! other the chain is a cycle, and that holds for each of its weak links.
//!
//! These are the chains of `aic`, priced as the scale prices them: by the links used, and by length.

use coverset_engine::Premises;

use super::literal::{Cause, Literal, Power};
use super::state::State;
use super::trace::{Context, Links, Trace, Tracer};
use super::web::{Node, Web};
use super::{PATTERN, length_bonus, most_nodes};
use crate::chains::eureka::describe_chain;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: PATTERN.rule(
        "linear-chain",
        "Forcing Chain",
        6.5,
        "A chain or cycle of single candidates, rated by its links and its length.",
    ),
    find,
    describe: describe_chain,
};

/// A form of chain: the tenths that it adds to the rule's weight, and its name.
type Form = (usize, &'static str);

/// For each choice of links, the cycle and the open chain. The scale has no open chain of cells alone.
const FORMS: [(Links, Form, Option<Form>); 3] = [
    (Links::OneDigit, (0, "Bidirectional X-Cycle"), Some((1, "Forcing X-Chain"))),
    (Links::Cells, (0, "Bidirectional Y-Cycle"), None),
    (Links::All, (5, "Bidirectional Cycle"), Some((5, "Forcing Chain"))),
];

fn find(view: &View, findings: &mut Findings) -> Search {
    let context = Context::new(view)?;
    let (web, base) = (context.web, State::whole(&context.web.truth_index));
    let mut reach = context.reach.borrow_mut();
    reach.close(web, &base, view.interrupt)?;
    // Both ends of a chain that removes anything exclude its victim.
    let mut ends = web.no_nodes();
    reach.self_defeating(&base).for_each(|victim| ends.union_with(&web.victims[victim]));
    let mut trace = Trace::default();
    for (links, cycle, open) in FORMS {
        let mut tracer = Tracer::new(&context, &base, links, Power::Static);
        for first in ends.ones() {
            let Some(spare) = findings.bonus_limit().checked_sub(cycle.0) else { break };
            tracer.follow_into(&mut trace, Literal::new(first, false), most_nodes(spare))?;
            for entry in trace.entries.iter().filter(|entry| entry.literal.is_true() && entry.depth > 2) {
                let chain = Chain {
                    web,
                    position: view.position,
                    trace: &trace,
                    links,
                    first,
                    last: entry.literal.node(),
                    nodes: entry.depth.into(),
                };
                if ends.contains(chain.last) {
                    chain.offer(findings, cycle, open);
                }
            }
        }
    }
    Ok(())
}

/// The way through a trace from `first`, false, to `last`, true.
struct Chain<'a> {
    web: &'a Web,
    position: &'a Position,
    trace: &'a Trace,
    links: Links,
    first: Node,
    last: Node,
    nodes: usize,
}

impl Chain<'_> {
    fn offer(&self, findings: &mut Findings, cycle: Form, open: Option<Form>) {
        let (web, first, last) = (self.web, self.first, self.last);
        if first == last {
            let placed = Outcome::placing(web.candidates[first]);
            return open
                .into_iter()
                .for_each(|form| self.offer_as(findings, form, self.nodes, placed.clone(), &[], false));
        }
        if web.victims[first].is_disjoint(&web.victims[last]) {
            return;
        }
        let victims = || web.victims[first].intersection(&web.victims[last]);
        let has_the_digit =
            |&victim: &Node| web.have_one_digit(victim, first) && web.have_one_digit(victim, last);
        let mut offer = |form: Form, nodes: usize, victims: Vec<Node>, is_cycle: bool| {
            let outcome = Outcome::eliminating(victims.iter().map(|&victim| web.candidates[victim]));
            self.offer_as(findings, form, nodes, outcome, &victims, is_cycle);
        };
        if web.victims[first].contains(last) {
            // The scale's cycles remove nothing from their own cells.
            let cells = self
                .strong_links()
                .iter()
                .flat_map(|&(_, ends)| ends.map(|end| web.candidates[end].cell))
                .collect_vec();
            let outside = victims()
                .filter(has_the_digit)
                .filter(|&victim| !cells.contains(&web.candidates[victim].cell));
            offer(cycle, self.nodes, outside.collect(), true);
        }
        if let Some(form) = open {
            let victims = victims().filter(|victim| self.links != Links::OneDigit || has_the_digit(victim));
            offer(form, self.nodes + 2, victims.collect(), false);
        }
    }

    fn offer_as(
        &self,
        findings: &mut Findings,
        (base, name): Form,
        nodes: usize,
        outcome: Outcome,
        victims: &[Node],
        is_cycle: bool,
    ) {
        let bonus = base + length_bonus(nodes);
        // No chain has as many nodes as there are literals, so the bonus comes first.
        let size = bonus * 2 * self.web.candidates.len() + nodes;
        findings.offer_with_bonus(bonus, size, outcome, |_| self.reasoning(victims, is_cycle).named(name));
    }

    /// Each truth in order, with the node that is false in it and the node that is then true.
    fn strong_links(&self) -> Vec<(usize, [Node; 2])> {
        let cause = |literal| self.trace.place(literal).map(|place| self.trace.entries[place].cause);
        let (mut links, mut node) = (Vec::new(), self.last);
        while let Some(Cause::LastOf(truth)) = cause(Literal::new(node, true)) {
            let other =
                the(self.web.truths[truth as usize].members.iter().copied().filter(|&member| member != node));
            links.push((truth as usize, [other, node]));
            let Some(Cause::ExcludedBy(earlier)) = cause(Literal::new(other, false)) else { break };
            node = earlier.into();
        }
        links.reverse();
        links
    }

    fn reasoning(&self, victims: &[Node], is_cycle: bool) -> Reasoning {
        let (web, links) = (self.web, self.strong_links());
        let nodes = links.iter().flat_map(|&(_, ends)| ends).collect_vec();
        let truths = links.iter().map(|&(truth, _)| web.truths[truth].set.clone()).collect_vec();
        let to_victims = victims.iter().copied().cartesian_product([self.first, self.last]);
        let weak_links = nodes[1..].iter().copied().tuples().chain(to_victims);
        let grounds = web.grounds(self.position, weak_links);
        let proof = if grounds.has_leftovers() {
            self.proof_link_by_link(&links, victims)
        } else {
            Proof::Enumeration(Premises { truths: truths.clone(), constraints: grounds.constraints.clone() })
        };
        let item =
            |nodes: &[Node]| Item::Candidates(nodes.iter().map(|&node| web.candidates[node]).collect());
        Reasoning::new(proof)
            .roles("chain", nodes.chunks(1).map(item))
            .roles("base", truths.into_iter().map(Item::Set))
            .with_roles(grounds.roles(self.position))
            .roles("loop", is_cycle.then(|| item(&[self.last, self.first])))
    }

    /// The checker does not draw a link through leftovers unaided, so this splits on each strong link in
    /// turn. Its first node clashes with the node before, and its second leads on to the next link. The two
    /// ends clash with the victim. For a placement they are false by supposition.
    fn proof_link_by_link(&self, links: &[(usize, [Node; 2])], victims: &[Node]) -> Proof {
        let (web, position) = (self.web, self.position);
        let clash = |others: &[Node], node: Node| {
            web.grounds(position, others.iter().map(|&other| (other, node))).clash(position)
        };
        let mut proof = clash(victims, self.last);
        for (index, &(truth, [from, to])) in links.iter().enumerate().rev() {
            let before = if index == 0 { victims } else { &links[index - 1].1[1..] };
            let cases = vec![(web.candidates[from], clash(before, from)), (web.candidates[to], proof)];
            proof = Proof::Split { first: Premises::default(), truth: web.truths[truth].set.clone(), cases };
        }
        proof
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn ones(variant: &str, houses: &[(&str, &str)]) -> Case {
        houses.iter().fold(Case::new(variant), |case, (house, cells)| case.only(&format!("1{house}"), cells))
    }

    #[test]
    fn the_links_and_the_length_set_the_price() {
        assert_eq!(
            ones("classic", &[("r1", "r1c14"), ("r4", "r4c47"), ("r7", "r7c17")]).easiest("linear-chain"),
            6.5
        );
        assert_eq!(ones("classic", &[("r1", "r1c14"), ("r5", "r5c15")]).easiest("linear-chain"), 6.6);
        assert_eq!(
            ones("classic", &[("r1", "r1c14"), ("r4", "r4c47"), ("r7", "r7c27")]).easiest("linear-chain"),
            6.7
        );
        let cells = Case::new("classic").marks("r1c1:12 r1c5:23 r5c5:34 r5c9:14");
        cells.shows("linear-chain", "(1=4)r5c9 - (4=3)r5c5 - (3=2)r1c5 - (2=1)r1c1 => -1 r1c9,r5c1");
        assert_eq!(cells.easiest("linear-chain"), 7.2);
    }

    #[test]
    fn a_knight_move_is_a_link() {
        let houses = [("r3", "r3c39"), ("r4", "r4c58")];
        ones("anti-knight", &houses).removes("linear-chain", "-1 r12c8,r56c9");
        ones("classic", &houses).finds_nothing("linear-chain");
    }

    #[test]
    fn leftovers_give_links() {
        let regions =
            "regions = 'AAABBBCCCAADDBBCCCADDDDBBCCADDEEEBBCAADEFFFGGHHEEEFFGGHHHEEFFFGHHIIIFIGGHHIIIIIGG'";
        let givens =
            "givens = '...8.9...........9..7..2....5.2..7...1.....3...8..3.7....6..2..6...........3.5...'";
        let texts = Case::new("jigsaw").with(regions).with(givens).after("singles").texts("linear-chain");
        assert!(texts.iter().any(|text| text.contains("leftovers")), "{texts:#?}");
    }

    #[test]
    fn a_third_candidate_breaks_the_chain() {
        Case::new("classic").marks("r1c1:12 r1c5:23 r5c5:345 r5c9:14").finds_nothing("linear-chain");
    }
}
