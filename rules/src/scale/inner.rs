//! What a dynamic trace may use once its singles run out. Each round takes all that the simplest
//! technique with a result concludes, and the chains among them are spelled out only when needed.

use super::argument::Argument;
use super::literal::{Cause, Literal, Power};
use super::state::State;
use super::trace::{Entry, Links, Trace, Tracer};
use super::web::Node;
use crate::technique::*;

type Refuted = Vec<(Node, Cause)>;

impl Tracer<'_> {
    /// Adds a round of false nodes, if there are any. The clues have seen the first `settled` entries.
    pub(super) fn deepen(&self, trace: &mut Trace, settled: usize) -> Search {
        self.context.interrupt.check()?;
        let mut refuted = self.by_clues(&trace.entries[settled..]);
        if refuted.is_empty() && self.power >= Power::Patterns {
            refuted = self.by_one_truth();
            if refuted.is_empty() {
                refuted = self.by_two_truths();
            }
        }
        if refuted.is_empty() && self.power >= Power::Chains {
            refuted = self.by_chains()?;
        }
        let known = trace.entries.len() as u16;
        for (node, cause) in refuted {
            trace.add(Entry { literal: Literal::new(node, false), cause, known, depth: 1 }, true);
        }
        Ok(())
    }

    fn by_clues(&self, news: &[Entry]) -> Refuted {
        let (web, position, mut refuted) = (self.web, self.context.position, Vec::new());
        if web.clues.is_empty() {
            return refuted;
        }
        let struck = news.iter().filter(|entry| !entry.literal.is_true());
        let due = struck
            .flat_map(|entry| web.clue_index.sets_of(entry.literal.node()))
            .copied()
            .sorted_unstable()
            .dedup();
        let mut digits = position.all_candidates().to_vec();
        self.state
            .alive
            .zeroes()
            .map(|node| web.candidates[node])
            .for_each(|one| digits[one.cell.index()] -= DigitSet::of(one.digit));
        for clue in due {
            let constraint = position.constraint(web.clues[clue].id);
            let mut kept = constraint.cells.iter().map(|cell| digits[cell.index()]).collect_vec();
            self.context.supports.borrow_mut()[clue].narrow(position, constraint, &mut kept);
            let is_useless = |&member: &Node| {
                let Candidate { cell, digit } = web.candidates[member];
                self.state.alive.contains(member)
                    && constraint
                        .cells
                        .iter()
                        .zip(&kept)
                        .any(|(&other, kept)| other == cell && !kept.contains(digit))
            };
            let useless = web.clues[clue].members.iter().copied().filter(is_useless);
            refuted.extend(useless.map(|node| (node, Cause::Clue(clue as u32))));
        }
        refuted
    }

    /// The truths that the supposition has cut down, but not to one member.
    fn narrowed(&self) -> impl Iterator<Item = usize> {
        self.state.counts.iter().zip(&self.base.counts).positions(|(now, before)| (2..*before).contains(now))
    }

    /// Pointing and claiming: a node that excludes all of a truth.
    fn by_one_truth(&self) -> Refuted {
        let (mut refuted, mut common) = (Vec::new(), self.web.no_nodes());
        for truth in self.narrowed() {
            common.clone_from(&self.state.alive);
            self.state
                .members(&self.web.truth_index, truth)
                .for_each(|member| common.intersect_with(&self.web.victims[member]));
            refuted.extend(common.ones().map(|node| (node, Cause::Pattern([truth as u32; 2]))));
        }
        refuted
    }

    /// Naked pairs, hidden pairs and X-Wings: truths {a, b} and {c, d} where a excludes c and b excludes d.
    fn by_two_truths(&self) -> Refuted {
        let (web, state) = (self.web, &self.state);
        let mut refuted = Vec::new();
        for first in self.narrowed().filter(|&truth| state.counts[truth] == 2) {
            let Some((a, b)) = state.members(&web.truth_index, first).collect_tuple() else { continue };
            for &c in web.excluded[a].iter().filter(|&&c| c != b && state.alive.contains(c)) {
                for (second, d) in
                    state.partners(&web.truth_index, c).filter(|&(_, d)| d != a && web.victims[b].contains(d))
                {
                    let victims = [(a, c), (b, d)]
                        .into_iter()
                        .flat_map(|(x, y)| web.victims[x].intersection(&web.victims[y]));
                    let cause = Cause::Pattern([first as u32, second as u32]);
                    refuted
                        .extend(victims.filter(|&node| state.alive.contains(node)).map(|node| (node, cause)));
                }
            }
        }
        refuted
    }

    fn by_chains(&self) -> Result<Refuted, Interrupted> {
        let (web, state) = (self.web, &self.state);
        let nested = |power: Power| move |node: Node| (node, Cause::Nested(power));
        let mut reach = self.context.reach.borrow_mut();
        reach.close(web, state, self.context.interrupt)?;
        let mut refuted = reach.self_defeating(state).map(nested(Power::Chains)).collect_vec();
        if refuted.is_empty() && self.power >= Power::MultipleChains {
            let (mut all, mut common) = (web.no_nodes(), web.no_nodes());
            for truth in state.counts.iter().positions(|&count| count > 2) {
                reach.common(web, state, truth, &mut common);
                all.union_with(&common);
            }
            refuted.extend(all.ones().map(nested(Power::MultipleChains)));
        }
        if refuted.is_empty() && self.power >= Power::DynamicChains {
            let (mut inner, mut trace) =
                (Tracer::new(self.context, state, Links::All, Power::Dynamic), Trace::default());
            for node in state.alive.ones() {
                inner.follow_into(&mut trace, Literal::new(node, true), usize::MAX)?;
                refuted.extend(trace.clash.map(|_| nested(Power::DynamicChains)(node)));
            }
        }
        Ok(refuted)
    }

    /// The simplest argument of a power against a node, from the first `known` entries of a trace.
    pub(super) fn spell_out(
        &self,
        trace: &Trace,
        known: usize,
        node: Node,
        power: Power,
    ) -> Result<Argument, Interrupted> {
        let mut state = self.base.clone();
        let struck = trace.entries[..known].iter().filter(|entry| !entry.literal.is_true());
        struck.for_each(|entry| state.strike(&self.web.truth_index, entry.literal.node()));
        let (start, end) = (Literal::new(node, true), Literal::new(node, false));
        let inner_power = if power == Power::DynamicChains { Power::Dynamic } else { Power::Static };
        let mut inner = Tracer::new(self.context, &state, Links::All, inner_power);
        if power == Power::MultipleChains {
            return inner.simplest_split(&state, end);
        }
        let trace = inner.follow(start)?;
        let ends = trace
            .clash
            .map_or(vec![end], |clash| vec![Literal::new(clash, true), Literal::new(clash, false)]);
        Ok(Argument { truth: None, branches: vec![inner.branch(&trace, &ends)?] })
    }

    /// Static chains to `end` from each member of the truth for which they are shortest.
    fn simplest_split(&mut self, state: &State, end: Literal) -> Result<Argument, Interrupted> {
        // A static chain reads the same backwards, so one trace measures them all.
        let backwards = self.follow(end.opposite())?;
        let length = |member| {
            Some(usize::from(backwards.entries[backwards.place(Literal::new(member, false))?].depth))
        };
        let total = |truth| state.members(&self.web.truth_index, truth).map(length).sum::<Option<usize>>();
        let splits = state
            .counts
            .iter()
            .positions(|&count| count > 2)
            .filter_map(|truth| Some((total(truth)?, truth)));
        let (_, truth) = splits.min().expect("the closure has found such a truth");
        let mut branches = Vec::new();
        for member in state.members(&self.web.truth_index, truth) {
            let trace = self.follow(Literal::new(member, true))?;
            branches.push(self.branch(&trace, &[end])?);
        }
        Ok(Argument { truth: Some(truth), branches })
    }
}
