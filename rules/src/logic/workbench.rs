//! Counts on request: for one conclusion, or for given truths.

use std::cmp::Reverse;

use super::general::RULE;
use super::pool::Singles;
use super::pool::{MOST_CANDIDATES, Numbered, Pool, numbered};
use super::program::{Goal, Program, Times};
use super::{closure, size};
use crate::Tally;
use crate::technique::*;

/// The count with the fewest truths found that shows `goal` to be true, or false, and with it all else
/// that it removes. Its truths come from `within`, if that is given. In a very open grid only the truths
/// near the goal are tried.
pub fn smallest_count(
    view: &View,
    goal: Candidate,
    is_true: bool,
    within: Option<&[Set]>,
) -> Result<Option<Step>, Interrupted> {
    let pool = Pool::of(view)?;
    let Some(node) = pool.graph.node_of(goal) else { return Ok(None) };
    let aim = if is_true { Goal::True(node) } else { Goal::False(node) };
    let is_wanted = |truth: &Numbered| within.is_none_or(|sets| sets.contains(&truth.set));
    let by_singles =
        Singles::new(pool).refute(node, !is_true).map(|numbers| pool.truths(&numbers)).filter(|truths| {
            truths.iter().all(|truth| is_wanted(truth))
                && truths.iter().map(|truth| truth.members.len()).sum::<usize>() <= MOST_CANDIDATES
        });
    let mut counts = Vec::new();
    for truths in [pool.truths_around(node, is_wanted)].into_iter().chain(by_singles) {
        counts.extend(Program::new(pool, aim, truths).solve()?);
    }
    // Many small counts average out to a fraction, where one of rank 0 often comes whole.
    if !is_true && closure::victims(view)?.contains(&node) {
        let any = Program::new(pool, aim, pool.truths_around(node, is_wanted));
        counts.extend(Program { most_rank: Some(0), ..any }.solve()?);
    }
    Ok(counts.into_iter().min_by_key(size).map(|tally| {
        let outcome =
            if is_true { Outcome::placing(goal) } else { Outcome::eliminating(tally.victims(view.position)) };
        Step { rule: RuleRef::Builtin(&RULE), outcome, reasoning: tally.reasoning() }
    }))
}

/// Links that cover `truths` at the lowest rank found to remove something, and of those the ones that
/// remove most. If none remove anything, the fewest that cover. No truth is its own link.
pub fn links_for(view: &View, truths: &[Set]) -> Result<Vec<Set>, Interrupted> {
    let (pool, position) = (Pool::of(view)?, view.position);
    let cell_by_cell = |truths: &[&Set]| {
        let cells = |&truth| position.live(truth).map(|candidate| Set::Cell(candidate.cell)).dedup();
        truths.iter().flat_map(cells).collect_vec()
    };
    // A filled cell answers for the truth that it satisfies.
    let (open, satisfied): (Vec<&Set>, Vec<&Set>) =
        truths.iter().partition(|truth| position.live(truth).all(|member| position.is_open(member.cell)));
    let sets = open.iter().map(|&truth| numbered(position, pool.graph, truth.clone())).collect_vec();
    let members = sets.iter().flat_map(|set| &set.members).copied().unique().collect_vec();
    if members.len() > MOST_CANDIDATES {
        return Ok(cell_by_cell(&truths.iter().collect_vec()));
    }
    let allows_link = |link: &Set| !truths.contains(link);
    let program = |goal| Program {
        times: Times::Once,
        allows_link: &allows_link,
        ..Program::new(pool, goal, sets.iter().collect())
    };
    let merit = |tally: &Tally| (tally.rank(), Reverse(tally.counted(position).len()));
    let mut best: Option<Tally> = None;
    let in_reach = pool.links_through(members.into_iter()).flat_map(|link| &link.members);
    for &victim in in_reach.sorted_unstable().dedup() {
        let most_rank = best.as_ref().map(|best| best.rank().max(0) as usize);
        let found = Program { most_rank, ..program(Goal::False(victim)) }.solve()?;
        best = best.into_iter().chain(found).min_by_key(merit);
    }
    if best.is_none() {
        best = program(Goal::Cover).solve()?;
    }
    let mut links = best.map_or_else(|| cell_by_cell(&open), |tally| tally.links);
    links.extend(cell_by_cell(&satisfied));
    Ok(links)
}

#[cfg(test)]
mod tests {
    use coverset_engine::Interrupt;
    use coverset_engine::check::check_sketch;

    use super::*;
    use crate::logic::sets_as_typed;
    use crate::testing::*;

    fn sets(position: &Position, names: &str) -> Vec<Set> {
        names.split(' ').map(|name| notation::parse_set(position.layout(), name).unwrap()).collect()
    }

    fn checked_text(step: &Step, position: &Position) -> String {
        check_sketch(position, &step.outcome, &step.reasoning.proof, Interrupt::NEVER).unwrap();
        step.render(position)
    }

    fn why(case: &Case, goal: &str, is_true: bool, within: Option<&str>) -> Option<String> {
        let position = case.setup().position();
        let goal = notation::parse_candidate(position.board(), goal).unwrap();
        let within = within.map(|names| sets(&position, names));
        let step = smallest_count(&View::new(&position, Interrupt::NEVER), goal, is_true, within.as_deref());
        step.unwrap().map(|step| checked_text(&step, &position))
    }

    fn x_wing() -> Case {
        Case::new("classic").only("1r1", "r1c15").only("1r5", "r5c15")
    }

    #[test]
    fn the_smallest_count_keeps_to_the_truths_allowed() {
        let text = "2 truths {1r1 1r5} in 2 links {1c1 1c5}, rank 0 => -1 r2346789c15";
        assert_eq!(why(&x_wing(), "1r9c1", false, None).unwrap(), text);
        assert_eq!(why(&x_wing(), "1r9c1", false, Some("1r1 r2c2 1r5")).unwrap(), text);
        assert_eq!(why(&x_wing(), "1r9c1", false, Some("1r1 r2c2")), None);
        assert_eq!(why(&x_wing(), "1r1c1", false, None), None);
        assert!(why(&Case::easter_monster(), "7r1c3", false, None).unwrap().starts_with("16 truths"));
    }

    #[test]
    fn a_placement_is_the_one_candidate_left_uncovered() {
        let case = Case::new("classic").marks("r1c15:12 r1c9:123");
        let text = "3 truths {r1c159} in 2 links {12r1} but for (3)r1c9, rank -1 => r1c9=3";
        assert_eq!(why(&case, "3r1c9", true, None).unwrap(), text);
    }

    #[test]
    fn a_pair_of_cells_that_exclude_each_other_is_a_link() {
        let case = Case::new("non-consecutive").marks("r1c1:46");
        assert!(why(&case, "5r1c2", false, None).unwrap().starts_with("1 truth {r1c1} in 2 links"));
    }

    #[test]
    fn links_are_found_at_the_lowest_rank_that_removes_something() {
        let links = |case: Case, truths| {
            let position = case.setup().position();
            let links = links_for(&View::new(&position, Interrupt::NEVER), &sets(&position, truths));
            sets_as_typed(&position, &links.unwrap())
        };
        assert_eq!(links(x_wing(), "1r1 1r5"), "1c1 1c5");
        let finned = Case::new("classic").only("1r1", "r1c125").only("1r5", "r5c15");
        assert_eq!(links(finned, "1r1 1r5"), "1c1 1c5 1b1");
        assert_eq!(links(x_wing().givens("r9c9=2"), "1r1 1r5 2r9"), "r9c9 1c1 1c5");
    }
}
