//! Small counts of any shape, up to rank 2.
//!
//! If the links cover the truths and outnumber them by k, a candidate that lies in more than k links
//! beyond its truths is false. A linear program over the whole grid for every candidate would be slow, so
//! the link graph proposes a few truths, and a small program finds the count among them.

use std::ops::ControlFlow;

use coverset_engine::graph::{Inference, NodeId};
use rustc_hash::FxHashSet;

use super::pool::Singles;
use super::pool::{Numbered, Pool};
use super::program::{Goal, Program};
use super::{FAMILY, dual, offer, text};
use crate::chains::search::{ChainSearch, anywhere};
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "general-logic",
        "General Logic",
        7.95,
        "Up to sixteen truths are covered by at most two more links.",
    ),
    find,
    describe: text::describe,
};

const MOST_TRUTHS: usize = 16;
const MOST_RANK: usize = 2;
/// When one step is wanted, only this many of the smallest proposals are tried.
const MOST_TRIES: usize = 24;

/// A victim, and the numbers of truths that refute it.
type Proposal = (NodeId, Vec<usize>);

/// The victims that have had no count in earlier positions, each with the candidates of the truths tried.
#[derive(Default)]
struct Failures(FxHashSet<(Candidate, Vec<Vec<Candidate>>)>);

fn find(view: &View, findings: &mut Findings) -> Search {
    let pool = Pool::of(view)?;
    let mut proposals = by_chains(pool)?;
    let mut singles = Singles::new(pool);
    for victim in 0..pool.graph.candidate_count() {
        view.interrupt.check()?;
        proposals.extend(singles.refute(victim, true).map(|truths| (victim, truths)));
    }
    proposals.retain(|(victim, truths)| {
        truths.len() <= MOST_TRUTHS && !findings.is_taken(pool.graph.candidate(*victim))
    });
    proposals.sort_by_key(|(_, truths)| truths.len());
    let tries = if findings.wants_all() { proposals.len() } else { MOST_TRIES };
    let mut removed = Vec::new();
    for (victim, truths) in proposals.into_iter().unique().take(tries) {
        if findings.has_enough() || removed.contains(&pool.graph.candidate(victim)) {
            continue;
        }
        let any = Program::new(pool, Goal::False(victim), pool.truths(&truths));
        let bounded =
            Program { most_truths: Some(MOST_TRUTHS), most_rank: Some(MOST_RANK), effort: 8, ..any };
        let candidates =
            |truth: &&Numbered| truth.members.iter().map(|&member| pool.graph.candidate(member)).collect();
        let attempt = (pool.graph.candidate(victim), bounded.truths.iter().map(candidates).collect());
        let found = view.with_cache(|Failures(failures)| {
            let is_hopeless = failures.contains(&attempt)
                || dual::rule_out(pool, victim, &bounded.truths, MOST_RANK, MOST_TRUTHS);
            let found = if is_hopeless { None } else { bounded.solve()? };
            failures.extend(found.is_none().then_some(attempt));
            Ok(found)
        })?;
        removed.extend(found.into_iter().flat_map(|tally| offer(view.position, &tally, findings)));
    }
    Ok(())
}

/// For each victim, the fewest truths in which chains lead to it from all candidates of one small truth.
/// Each chain beyond the first adds 1 to the rank.
fn by_chains(pool: Pool) -> Result<Vec<Proposal>, Interrupted> {
    let graph = pool.graph;
    let mut search = ChainSearch::plain(pool.view, anywhere)?;
    let mut hubs = vec![Vec::new(); graph.candidate_count()];
    for (number, hub) in graph.truths().iter().enumerate() {
        if hub.members.len() <= MOST_RANK + 1 {
            search.common_consequences(&hub.members).into_iter().for_each(|victim| hubs[victim].push(number));
        }
    }
    let mut proposals = Vec::new();
    for (victim, hubs) in hubs.iter().enumerate().filter(|(_, hubs)| !hubs.is_empty()) {
        pool.view.interrupt.check()?;
        // One search from the victim measures the chains to every hub.
        let mut lengths = vec![MOST_TRUTHS; graph.candidate_count()];
        let mut reach = |node, length: usize| {
            graph.victims(node).ones().for_each(|end| lengths[end] = lengths[end].min(length));
            ControlFlow::<()>::Continue(())
        };
        _ = reach(victim, 0);
        search.explore(search.excluded_by(victim), MOST_TRUTHS, reach);
        let ends = |hub: usize| &graph.truths()[hub].members;
        let length = |&hub: &usize| ends(hub).iter().map(|&end| lengths[end]).sum::<usize>();
        let Some(hub) = hubs.iter().copied().min_by_key(length) else { continue };
        let mut truths = vec![hub];
        for &end in ends(hub).iter().filter(|&&end| lengths[end] > 0) {
            let excludes_end = |node| graph.victims(node).contains(end);
            let chain = search.shortest(search.excluded_by(victim), MOST_TRUTHS, excludes_end);
            truths.extend(chain.into_iter().flatten().filter_map(|link| match link.cause {
                Inference::Truth(number) => Some(number as usize),
                _ => None,
            }));
        }
        proposals.push((victim, truths.into_iter().sorted_unstable().dedup().collect()));
    }
    Ok(proposals)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn three_ways(variant: &str, hub: &str) -> Case {
        Case::new(variant).marks(hub).marks("r1c5:14 r5c1:24")
    }

    #[test]
    fn three_chains_out_of_a_cell_are_a_count_of_rank_two() {
        let case = three_ways("diagonal", "r1c1:123").marks("r9c9:34");
        case.shows(
            "general-logic",
            "4 truths {r1c15 r5c1 r9c9} in 6 links {1r1 4r5 2c1 4c5 34d1}, rank 2 => -4 r5c5",
        );
    }

    #[test]
    fn two_chains_have_rank_one() {
        let text = "3 truths {r1c15 r5c1} in 4 links {1r1 4r5 2c1 4c5}, rank 1 => -4 r5c5";
        three_ways("classic", "r1c1:12").shows("general-logic", text);
    }

    #[test]
    fn a_candidate_with_no_chain_spoils_the_count() {
        three_ways("classic", "r1c1:123").marks("r9c9:34").finds_nothing("general-logic");
    }
}
