//! The part of some traces that a conclusion needs: its size on the scale, and its proof.

use std::rc::Rc;

use coverset_engine::{ConstraintId, Premises};

use super::literal::{Cause, Literal};
use super::web::{Node, Web};
use crate::technique::*;

/// Branches that cover every case, and each end in a contradiction or in the conclusion.
pub(super) struct Argument {
    /// The truth whose members the branches suppose. Without one, they suppose one node true or false.
    pub truth: Option<usize>,
    pub branches: Vec<Branch>,
}

/// A supposition and the inferences that its end needs, in order.
pub(super) struct Branch {
    pub inferences: Vec<Inference>,
    /// Its nodes, and those of its lemmas. Each side of a contradiction counts all that it needs.
    pub size: usize,
}

pub(super) struct Inference {
    pub literal: Literal,
    pub cause: Cause,
    /// The argument behind [`Cause::Nested`].
    pub lemma: Option<Rc<Argument>>,
}

impl Argument {
    pub fn size(&self) -> usize {
        self.branches.iter().map(|branch| branch.size).sum()
    }

    /// The nodes whose falsehood it may rely on. A lemma has no lemmas of its own.
    pub fn members<'a>(&'a self, web: &'a Web) -> impl Iterator<Item = Node> + 'a {
        let inferences = self.branches.iter().flat_map(|branch| &branch.inferences);
        let split = self.truth.into_iter().flat_map(|truth| &web.truths[truth].members).copied();
        inferences.flat_map(|inference| inference.cause.members(web)).chain(split)
    }

    /// Refutes the opposite of its conclusion.
    pub fn proof(&self, web: &Web, position: &Position) -> Proof {
        let proofs =
            self.branches.iter().map(|branch| (branch.start(), branch.proof(web, position))).collect_vec();
        if let ([(_, proof @ Proof::Enumeration(_))], None) = (&proofs[..], self.truth) {
            return proof.clone();
        }
        let cell = Set::Cell(web.candidates[proofs[0].0.node()].cell);
        let truth = self.truth.map_or(cell, |truth| web.truths[truth].set.clone());
        let case = |option: Candidate| {
            let covers = |start: Literal| (web.candidates[start.node()] == option) == start.is_true();
            proofs.iter().find(|(start, _)| covers(*start)).map(|(_, proof)| (option, proof.clone()))
        };
        let cases = position.live(&truth).filter_map(case).collect();
        Proof::Split { first: Premises::default(), truth, cases }
    }
}

impl Branch {
    pub fn start(&self) -> Literal {
        self.inferences[0].literal
    }

    /// Reaches a contradiction from the supposition and the opposite of the conclusion.
    fn proof(&self, web: &Web, position: &Position) -> Proof {
        let (mut premises, mut refutations) = (Premises::default(), Vec::new());
        for Inference { literal, cause, lemma } in &self.inferences {
            let node = literal.node();
            let inner = match (*cause, lemma) {
                (_, Some(lemma)) => lemma.proof(web, position),
                (Cause::Pattern(_), _) => pattern_proof(web, position, node, *cause),
                (Cause::ExcludedBy(other), _) => {
                    let grounds = web.grounds(position, [(other.into(), node)]);
                    if !grounds.has_leftovers() {
                        grounds.constraints.iter().for_each(|&id| cite(id, &mut premises));
                        continue;
                    }
                    // The checker does not draw such a link unaided, so the node is supposed and refuted.
                    grounds.clash(position)
                }
                (Cause::Clue(clue), _) => {
                    cite(web.clues[clue as usize].id, &mut premises);
                    continue;
                }
                _ => {
                    premises.truths.extend(cause.truths().map(|truth| web.truths[truth].set.clone()));
                    continue;
                }
            };
            // The split has one case. It is there to make the checker draw the singles so far first.
            let candidate = web.candidates[node];
            let cases = vec![(candidate, inner)];
            refutations.push((
                candidate,
                Proof::Split { first: premises.clone(), truth: Set::Cell(candidate.cell), cases },
            ));
        }
        // If the last node is refuted while it is supposed, its cell is left empty.
        let last = self.inferences.last().map(|inference| web.candidates[inference.literal.node()]);
        let refuted = refutations.last().map(|&(candidate, _)| candidate);
        premises
            .truths
            .extend(refuted.filter(|_| refuted == last).map(|candidate| Set::Cell(candidate.cell)));
        Proof::Enumeration(premises).after(refutations)
    }
}

fn cite(constraint: ConstraintId, premises: &mut Premises) {
    if !premises.constraints.contains(&constraint) {
        premises.constraints.push(constraint);
    }
}

/// Refutes supposing `node`, with which the truths of a pattern cannot all be met.
fn pattern_proof(web: &Web, position: &Position, node: Node, pattern: Cause) -> Proof {
    let nodes = pattern.members(web).chain([node]).collect_vec();
    let grounds = web.grounds(position, nodes.into_iter().tuple_combinations());
    if grounds.has_leftovers() {
        return cases_proof(web, position, &[node], &pattern.truths().collect_vec());
    }
    let truths = pattern.truths().map(|truth| web.truths[truth].set.clone()).collect();
    Proof::Enumeration(Premises { truths, constraints: grounds.constraints })
}

/// Splits on each of `truths` in turn, until a case excludes one of the nodes `supposed` before it. This
/// keeps each link through leftovers in a small enumeration of its own.
///
/// The checker passes over the cases that are already false. Those that never meet a link must be so.
fn cases_proof(web: &Web, position: &Position, supposed: &[Node], truths: &[usize]) -> Proof {
    let (truth, rest) = (&web.truths[truths[0]], &truths[1..]);
    let case = |&member: &Node| {
        let proof = if supposed.iter().any(|&other| web.victims[member].contains(other)) {
            web.grounds(position, supposed.iter().map(|&other| (other, member))).clash(position)
        } else if rest.is_empty() {
            return None;
        } else {
            cases_proof(web, position, &[supposed, &[member]].concat(), rest)
        };
        Some((web.candidates[member], proof))
    };
    let cases = truth.members.iter().filter_map(case).collect();
    Proof::Split { first: Premises::default(), truth: truth.set.clone(), cases }
}
