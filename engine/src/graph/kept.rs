//! What a solve keeps of one position's graph for the next: its truths, and its direct exclusions.
//!
//! Candidates only ever go, so both are the earlier ones without the candidates that have gone. Nodes are numbered
//! densely, which keeps their bit sets short, so the rest move up.

use std::sync::Arc;

use super::{Numbering, Truth};
use crate::{BitRows, Position};

/// With more candidates gone than this, exclusions are found afresh sooner than the old ones are moved up.
const MOST_GONE: usize = 6;

/// What the plain tier is made of.
#[derive(Clone, Debug)]
pub(super) struct Base {
    pub candidates: Arc<Numbering>,
    pub truths: Arc<[Truth]>,
    /// Per candidate, those that it directly excludes.
    pub direct: Arc<BitRows>,
}

/// The base of the latest position of a solve that had a graph.
#[derive(Default)]
pub(crate) struct KeptGraph(Option<Base>);

impl KeptGraph {
    /// The base of the next position, which has the same facts.
    pub(super) fn follow(&mut self, position: &Position) -> Base {
        let candidates = Numbering::new(position);
        let (truths, direct) = match &self.0 {
            Some(earlier) => (earlier.truths_in(position, &candidates), earlier.direct_among(&candidates)),
            None => (candidates.truths(position), None),
        };
        let direct = direct.unwrap_or_else(|| candidates.exclusions(position));
        self.0
            .insert(Base { candidates: candidates.into(), truths: truths.into(), direct: direct.into() })
            .clone()
    }
}

impl Base {
    /// Its truths that no digit has met by then.
    fn truths_in(&self, position: &Position, later: &Numbering) -> Vec<Truth> {
        let mut truths = Vec::with_capacity(self.truths.len());
        let all = self.candidates.all();
        'truths: for Truth { set, members } in &*self.truths {
            let mut left = super::Nodes::new();
            for candidate in members.iter().map(|&member| all[member]) {
                match later.number(candidate) {
                    Some(number) => left.push(number),
                    None if position.has(candidate) => continue 'truths,
                    None => {}
                }
            }
            truths.push(Truth { set: set.clone(), members: left });
        }
        truths
    }

    fn direct_among(&self, later: &Numbering) -> Option<BitRows> {
        let all = self.candidates.all();
        let gone = (0..all.len()).filter(|&node| later.number(all[node]).is_none());
        (all.len() - later.all().len() <= MOST_GONE).then(|| self.direct.without(&gone.collect::<Vec<_>>()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::tests::dwindling_positions;

    #[test]
    fn a_kept_graph_is_the_one_that_is_built_afresh() {
        let mut kept = KeptGraph::default();
        for position in dwindling_positions() {
            let [followed, fresh] = [kept.follow(&position), KeptGraph::default().follow(&position)];
            assert_eq!(format!("{followed:?}"), format!("{fresh:?}"));
        }
    }
}
