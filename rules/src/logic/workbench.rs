//! Counts on request: for one conclusion, for given truths, or for all that a query allows.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use coverset_engine::solve::Keep;

use super::general::RULE;
use super::pool::Singles;
use super::pool::{MOST_CANDIDATES, Numbered, Pool, numbered};
use super::program::{Goal, Program, Times};
use super::{closure, offer, size};
use crate::Tally;
use crate::technique::*;

/// The counts that [`find`] looks for.
#[derive(Clone, Debug)]
pub struct Query {
    /// The number of truths, repeats counted.
    pub truths: RangeInclusive<usize>,
    /// Links less truths.
    pub rank: RangeInclusive<usize>,
    /// The digits that the truths may hold.
    pub digits: DigitSet,
    /// The kinds of house, and `cell`, that truths and links may be. Without a list any set will do.
    pub kinds: Option<Vec<String>>,
    /// The places of the cells whose candidates it tries to remove.
    pub cells: Range<usize>,
}

impl Query {
    fn allows_kind(&self, position: &Position, set: &Set) -> bool {
        let Some(kinds) = &self.kinds else { return true };
        match set {
            Set::Cell(_) => kinds.iter().any(|kind| kind == "cell"),
            Set::House(house, _) => kinds.contains(&position.layout().house(*house).kind),
            Set::Listed(_) => false,
        }
    }
}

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

/// For each candidate, the smallest count found that removes it and keeps to the query's upper limits,
/// simplest first. One that falls short of a lower limit is left out, not padded.
pub fn find(view: &View, query: &Query) -> Result<Vec<Step>, Interrupted> {
    let (pool, position) = (Pool::of(view)?, view.position);
    let allows_link = |set: &Set| query.allows_kind(position, set);
    let is_wanted = |truth: &Numbered| {
        let has_digit = |&member| query.digits.contains(pool.graph.candidate(member).digit);
        allows_link(&truth.set) && truth.members.iter().all(has_digit)
    };
    let count = pool.graph.candidate_count();
    let victims = match query.rank.end() {
        0 if count <= MOST_CANDIDATES => closure::victims(view)?.to_vec(),
        _ => (0..count).collect(),
    };
    let mut findings = Findings::new(Keep::All, RuleRef::Builtin(&RULE));
    // Per candidate, the most truths that would be an improvement.
    let mut limits = vec![*query.truths.end(); count];
    for victim in
        victims.into_iter().filter(|&one| query.cells.contains(&pool.graph.candidate(one).cell.index()))
    {
        let program = Program {
            allows_link: &allows_link,
            most_truths: Some(limits[victim].min(count)),
            most_rank: Some(count.min(*query.rank.end())),
            effort: 12,
            ..Program::new(pool, Goal::False(victim), pool.truths_around(victim, is_wanted))
        };
        let Some(tally) = program.solve()? else { continue };
        let has_rank = usize::try_from(tally.rank()).is_ok_and(|rank| query.rank.contains(&rank));
        if has_rank && query.truths.contains(&tally.truths.len()) {
            let removed = offer(position, &tally, &mut findings);
            for node in removed.into_iter().filter_map(|candidate| pool.graph.node_of(candidate)) {
                limits[node] = limits[node].min(tally.truths.len().saturating_sub(1));
            }
        }
    }
    Ok(findings.into_steps())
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

    #[test]
    fn a_query_limits_size_digits_and_kinds() {
        let position =
            Case::new("latin").with("size = 5").only("1r1", "r1c15").only("1r5", "r5c15").setup().position();
        let found = |query: Query| {
            let steps = find(&View::new(&position, Interrupt::NEVER), &query).unwrap();
            steps.iter().map(|step| checked_text(step, &position)).collect_vec()
        };
        let any = Query {
            truths: 1..=2,
            rank: 0..=1,
            digits: position.board().digits(),
            kinds: None,
            cells: 0..81,
        };
        assert_eq!(found(any.clone()), ["2 truths {1r1 1r5} in 2 links {1c1 1c5}, rank 0 => -1 r234c15"]);
        let without_one = any.digits - DigitSet::all(1);
        assert_eq!(found(Query { digits: without_one, ..any.clone() }), [""; 0]);
        assert_eq!(found(Query { kinds: Some(vec!["row".into()]), ..any.clone() }), [""; 0]);
        assert_eq!(found(Query { cells: 0..5, ..any.clone() }), [""; 0]);
        assert_eq!(found(Query { truths: 1..=1, ..any }), [""; 0]);
    }
}
