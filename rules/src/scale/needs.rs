//! Going back through a trace for the entries that a conclusion needs.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::argument::{Branch, Inference};
use super::literal::{Cause, Literal};
use super::trace::{Entry, Trace, Tracer};
use crate::technique::*;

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
