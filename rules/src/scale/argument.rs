//! The part of some traces that a conclusion needs: its size on the scale, and its proof.

use std::rc::Rc;

use coverset_engine::Premises;
use fixedbitset::FixedBitSet;

use super::trace::{Cause, Entry, Literal, Trace, Tracer};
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

impl Cause {
    /// The truths that it cites.
    fn truths(self) -> impl Iterator<Item = usize> {
        let truths = match self {
            Self::LastOf(truth) => [Some(truth), None],
            Self::Pattern([first, second]) => [Some(first), Some(second).filter(|_| second != first)],
            _ => [None; 2],
        };
        truths.into_iter().flatten().map(|truth| truth as usize)
    }

    /// The nodes whose falsehood it may rely on.
    fn members(self, web: &Web) -> impl Iterator<Item = Node> {
        let of_clue = if let Self::Clue(clue) = self { &web.clues[clue as usize].members[..] } else { &[] };
        self.truths().flat_map(|truth| &web.truths[truth].members).chain(of_clue).copied()
    }
}

impl Tracer<'_> {
    /// The size of the branch to `ends`, or `None` once it is known to be above `most`.
    pub fn size(&self, trace: &Trace, ends: &[Literal], most: usize) -> Result<Option<usize>, Interrupted> {
        Ok(self.needs(trace, ends, most)?.map(|(_, size)| size))
    }

    /// The branch from a trace's supposition to `ends`.
    pub fn branch(&self, trace: &Trace, ends: &[Literal]) -> Result<Branch, Interrupted> {
        let (needs, size) = self.needs(trace, ends, usize::MAX)?.expect("there is no bound");
        let inference = |place: usize| {
            let Entry { literal, cause, .. } = trace.entries[place];
            let lemma =
                matches!(cause, Cause::Nested(_)).then(|| Rc::clone(&trace.lemmas.borrow()[&literal.node()]));
            Inference { literal, cause, lemma }
        };
        Ok(Branch { inferences: needs.ones().map(inference).collect(), size })
    }

    /// The places in the trace that `ends` rely on, and the size of that branch if it is at most `most`.
    fn needs(
        &self,
        trace: &Trace,
        ends: &[Literal],
        most: usize,
    ) -> Result<Option<(FixedBitSet, usize)>, Interrupted> {
        let (mut all, mut size, mut pending) = (FixedBitSet::new(), 0, Vec::with_capacity(16));
        for &end in ends {
            let mut needs = FixedBitSet::with_capacity(trace.entries.len());
            pending.extend(trace.place(end));
            while let Some(place) = pending.pop() {
                if needs.put(place) {
                    continue;
                }
                let Entry { literal, cause, known, .. } = trace.entries[place];
                let struck =
                    |node| trace.place(Literal::new(node, false)).filter(|&place| place < usize::from(known));
                match cause {
                    Cause::ExcludedBy(node) => pending.extend(trace.place(Literal::new(node.into(), true))),
                    Cause::Nested(power) => {
                        let known_lemma = trace.lemmas.borrow().get(&literal.node()).cloned();
                        let lemma = match known_lemma {
                            Some(lemma) => lemma,
                            None => Rc::new(self.spell_out(trace, known.into(), literal.node(), power)?),
                        };
                        pending.extend(lemma.members(self.web).filter_map(struck));
                        size += if all.contains(place) { 0 } else { lemma.size() };
                        trace.lemmas.borrow_mut().insert(literal.node(), lemma);
                    }
                    Cause::LastOf(truth) => {
                        let others = self.web.truths[truth as usize]
                            .members
                            .iter()
                            .filter(|&&node| node != literal.node());
                        pending.extend(others.copied().filter_map(struck));
                    }
                    _ => pending.extend(cause.members(self.web).filter_map(struck)),
                }
                size += 1;
                if size > most {
                    return Ok(None);
                }
            }
            // A lemma may hold without the supposition, which a branch still opens with.
            needs.insert(0);
            if all.is_empty() { all = needs } else { all.union_with(&needs) }
        }
        Ok(Some((all, size)))
    }
}

impl Argument {
    pub fn size(&self) -> usize {
        self.branches.iter().map(|branch| branch.size).sum()
    }

    /// The nodes whose falsehood it may rely on. A lemma has no lemmas of its own.
    fn members<'a>(&'a self, web: &'a Web) -> impl Iterator<Item = Node> + 'a {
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
                (Cause::Pattern(_), _) => {
                    let links =
                        cause.members(web).chain([node]).collect_vec().into_iter().tuple_combinations();
                    let constraints = links.filter_map(|(a, b)| web.ground(a, b)).unique().collect();
                    let truths = cause.truths().map(|truth| web.truths[truth].set.clone()).collect();
                    Proof::Enumeration(Premises { truths, constraints })
                }
                _ => {
                    cite(web, *literal, *cause, &mut premises);
                    continue;
                }
            };
            // A split on the cell of a supposed node only serves to draw the singles so far.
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

/// Adds what the checker needs in order to draw one plain inference.
fn cite(web: &Web, literal: Literal, cause: Cause, premises: &mut Premises) {
    premises.truths.extend(cause.truths().map(|truth| web.truths[truth].set.clone()));
    let constraint = match cause {
        Cause::ExcludedBy(node) => web.ground(node.into(), literal.node()),
        Cause::Clue(clue) => Some(web.clues[clue as usize].id),
        _ => None,
    };
    if let Some(id) = constraint.filter(|id| !premises.constraints.contains(id)) {
        premises.constraints.push(id);
    }
}
