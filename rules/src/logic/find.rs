//! The analyst's search for counts, smallest first.
//!
//! Up to four truths it is [exhaustive](super::small). Beyond that, a linear program seeks one count for each candidate
//! that no small one removes.

use std::cmp::Reverse;
use std::ops::{ControlFlow, RangeInclusive};

use coverset_engine::HouseId;
use coverset_engine::graph::NodeId;
use rustc_hash::FxHashSet;

use super::general::RULE;
use super::pool::{MOST_CANDIDATES, Numbered, Pool};
use super::program::{Goal, Program};
use super::small::{self, Numbers, Refutation, Scope};
use super::{balance, closure, size};
use crate::Tally;
use crate::technique::*;

/// The rounds of [balancing](balance) that may spare a candidate the exhaustive search, and a linear program.
const ROUNDS: [usize; 2] = [30, 300];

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
    /// Unless there are none, a count must need one of these houses.
    pub through: Vec<HouseId>,
    /// Leaves out a count whose truths include those of a smaller one.
    pub is_minimal: bool,
    /// The most counts to give.
    pub limit: usize,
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

    fn is_through(&self, set: &Set) -> bool {
        matches!(set, Set::House(house, _) if self.through.contains(house))
    }
}

/// Passes the counts to `report`, a size or more at a time. If it is interrupted, it still reports what it has.
pub fn find(view: &View, query: &Query, report: &mut dyn FnMut(Vec<Step>)) -> Search {
    let pool = Pool::of(view)?;
    let is_allowed = |set: &&Numbered| query.allows_kind(view.position, &set.set);
    let has_digits = |truth: &&Numbered| {
        truth.members.iter().all(|&one| query.digits.contains(pool.graph.candidate(one).digit))
    };
    let scope = Scope::new(
        pool.graph.candidate_count(),
        pool.graph.truths().iter().filter(is_allowed).filter(has_digits).collect(),
        pool.links().iter().filter(is_allowed).collect(),
    );
    let rows = &balance::rows(&scope.truths, &scope.links);
    let (removals, productive, steps) = Default::default();
    let mut finder =
        Finder { pool, query, scope: &scope, rows, removals, productive, steps, room: query.limit };
    for size in 1..=(*query.truths.end()).min(small::MOST_TRUTHS + 1) {
        let ending = if size > small::MOST_TRUTHS { finder.large() } else { finder.small(size) };
        if !finder.steps.is_empty() {
            report(std::mem::take(&mut finder.steps));
        }
        ending?;
        if finder.room == 0 {
            break;
        }
    }
    Ok(())
}

struct Finder<'a> {
    pool: Pool<'a>,
    query: &'a Query,
    scope: &'a Scope<'a>,
    rows: &'a [balance::Row<'a>],
    /// The small sets of truths that keep to the upper limits, each with each of its victims.
    removals: FxHashSet<(Numbers, NodeId)>,
    /// The same sets, and the large ones, without their victims.
    productive: FxHashSet<Numbers>,
    /// Those that have not been reported yet.
    steps: Vec<Step>,
    /// How many more are wanted.
    room: usize,
}

/// The subsets that lack one of the truths or more.
fn parts(truths: &Numbers) -> impl Iterator<Item = Numbers> {
    let part = move |mask: u32| {
        (0..).zip(truths).filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, &one)| one).collect()
    };
    (1..(1 << truths.len()) - 1).map(part)
}

impl Finder<'_> {
    /// The irreducible counts of this size. Of the covers for a victim, that of lowest rank is taken, and one that
    /// does without the houses to go through if it can.
    fn small(&mut self, size: usize) -> Search {
        let Self { scope, query, pool, rows, .. } = *self;
        let (count, mut counts) = (pool.graph.candidate_count(), Vec::new());
        // Only the largest size takes long enough to repay the balancing.
        let is_tried = |victim| {
            pool.view.interrupt.check()?;
            Ok(size < small::MOST_TRUTHS
                || !balance::rules_out(rows, count, victim, count.min(*query.rank.end()), size, ROUNDS[0]))
        };
        let are_tried: Vec<bool> = (0..count).map(is_tried).collect::<Result<_, Interrupted>>()?;
        for found in scope.refutations(size, &are_tried, pool.view)? {
            pool.view.interrupt.check()?;
            let Refutation { truths, links, victim } = &found;
            if parts(truths).any(|part| self.removals.contains(&(part, *victim))) {
                continue;
            }
            for closing in scope.closings(&found, query.rank.end().saturating_add(1)) {
                let links: Numbers = links.iter().chain(&closing).copied().sorted_unstable().collect();
                let sets = links.iter().map(|&link| scope.links[link as usize]);
                let is_through = sets.clone().any(|link| query.is_through(&link.set));
                let reach = Reverse(sets.map(|link| link.members.len()).sum::<usize>());
                counts.push((links.len(), truths.clone(), is_through, reach, links, *victim));
            }
        }
        counts.sort_unstable();
        for (_, truths, _, _, links, victim) in counts {
            pool.view.interrupt.check()?;
            if self.removals.contains(&(truths.clone(), victim)) {
                continue;
            }
            let [base, cover] = [(&truths, &scope.truths), (&links, &scope.links)].map(|(numbers, sets)| {
                numbers.iter().map(|&one| sets[one as usize].set.clone()).sorted_unstable().collect()
            });
            let tally = Tally::new(pool.view.position, base, cover);
            let victims = tally.victims(pool.view.position);
            let nodes = victims.iter().filter_map(|&one| pool.graph.node_of(one));
            self.removals.extend(nodes.map(|node| (truths.clone(), node)));
            if self.offer(truths, &tally, victims).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The smallest count found for each candidate that is left.
    fn large(&mut self) -> Search {
        let mut counts = Vec::new();
        let ending = self.solve_programs(&mut counts);
        counts.sort_by_key(size);
        let mut removed = FxHashSet::default();
        for tally in counts {
            let victims = tally.victims(self.pool.view.position);
            let is_news = victims.iter().filter(|&&victim| removed.insert(victim)).count() > 0;
            let truths = self.scope.truths.iter().positions(|truth| tally.truths.contains(&truth.set));
            if is_news && self.offer(truths.map(|place| place as u32).collect(), &tally, victims).is_break() {
                break;
            }
        }
        ending
    }

    fn solve_programs(&self, counts: &mut Vec<Tally>) -> Search {
        let Self { pool, query, scope, rows, .. } = *self;
        let (view, count) = (pool.view, pool.graph.candidate_count());
        let victims = match query.rank.end() {
            0 if count <= MOST_CANDIDATES => closure::victims(view)?.to_vec(),
            _ => (0..count).collect(),
        };
        // Per candidate, the most truths that would be an improvement.
        let (mut limits, most_rank) =
            (vec![count.min(*query.truths.end()); count], count.min(*query.rank.end()));
        self.removals.iter().for_each(|&(_, victim)| limits[victim] = 0);
        let allowed: FxHashSet<&Set> = scope.truths.iter().map(|truth| &truth.set).collect();
        let allows_link = |set: &Set| query.allows_kind(view.position, set);
        let avoids = |set: &Set| allows_link(set) && !query.is_through(set);
        for victim in victims {
            view.interrupt.check()?;
            let most = limits[victim];
            if most <= small::MOST_TRUTHS
                || balance::rules_out(rows, count, victim, most_rank, most, ROUNDS[1])
            {
                continue;
            }
            let truths = pool.truths_around(victim, |truth| allowed.contains(&truth.set));
            let mut program = Program {
                allows_link: &allows_link,
                most_truths: Some(most),
                most_rank: Some(most_rank),
                effort: 12,
                ..Program::new(pool, Goal::False(victim), truths)
            };
            let Some(mut tally) = program.solve()? else { continue };
            if tally.links.iter().any(|link| query.is_through(link)) {
                program.truths.retain(|truth| tally.truths.contains(&truth.set));
                let most_rank = usize::try_from(tally.rank()).ok();
                tally = Program { allows_link: &avoids, most_rank, ..program }.solve()?.unwrap_or(tally);
            }
            for node in tally.victims(view.position).into_iter().filter_map(|one| pool.graph.node_of(one)) {
                limits[node] = limits[node].min(tally.truths.len() - 1);
            }
            counts.push(tally);
        }
        Ok(())
    }

    /// Keeps a count if it also meets the lower limits and the filters, and says whether there is room for more.
    fn offer(&mut self, truths: Numbers, tally: &Tally, victims: Vec<Candidate>) -> ControlFlow<()> {
        let query = self.query;
        let is_superset = || match truths.len() <= small::MOST_TRUTHS {
            true => parts(&truths).any(|part| self.productive.contains(&part)),
            false => self
                .productive
                .iter()
                .any(|part| *part != truths && part.iter().all(|one| truths.contains(one))),
        };
        if self.room > 0
            && query.truths.contains(&tally.truths.len())
            && usize::try_from(tally.rank()).is_ok_and(|rank| query.rank.contains(&rank))
            && (query.through.is_empty()
                || tally.truths.iter().chain(&tally.links).any(|set| query.is_through(set)))
            && !(query.is_minimal && is_superset())
        {
            let outcome = Outcome::eliminating(victims);
            self.steps.push(Step { rule: RuleRef::Builtin(&RULE), outcome, reasoning: tally.reasoning() });
            self.room -= 1;
        }
        self.productive.insert(truths);
        if self.room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use coverset_engine::Interrupt;
    use coverset_engine::check::check_sketch;

    use super::*;
    use crate::testing::*;

    fn any(position: &Position, most: usize) -> Query {
        let digits = position.board().digits();
        let (kinds, through, is_minimal) = Default::default();
        Query { truths: 1..=most, rank: 0..=2, digits, kinds, through, is_minimal, limit: usize::MAX }
    }

    fn found(position: &Position, query: &Query) -> Vec<Step> {
        let mut steps = Vec::new();
        find(&View::new(position, Interrupt::NEVER), query, &mut |more| steps.extend(more)).unwrap();
        for step in &steps {
            check_sketch(position, &step.outcome, &step.reasoning.proof, Interrupt::NEVER).unwrap();
        }
        steps
    }

    fn texts(position: &Position, query: Query) -> Vec<String> {
        found(position, &query).iter().map(|step| step.render(position)).collect()
    }

    #[test]
    fn a_query_limits_size_digits_and_kinds() {
        let position =
            Case::new("latin").with("size = 5").only("1r1", "r1c15").only("1r5", "r5c15").setup().position();
        let any = any(&position, 2);
        assert_eq!(
            texts(&position, any.clone()),
            ["2 truths {1r1 1r5} in 2 links {1c1 1c5}, rank 0 => -1 r234c15"]
        );
        let without_one = any.digits - DigitSet::all(1);
        assert_eq!(texts(&position, Query { digits: without_one, ..any.clone() }), [""; 0]);
        assert_eq!(texts(&position, Query { kinds: Some(vec!["row".into()]), ..any.clone() }), [""; 0]);
        assert_eq!(texts(&position, Query { truths: 1..=1, ..any }), [""; 0]);
    }

    #[test]
    fn a_count_goes_through_a_house_only_if_it_needs_it() {
        let position = Case::new("diagonal").marks("r1c1:12 r5c5:12 r1c5:34 r1c7:34").setup().position();
        let house = |name| vec![notation::house_named(position.layout(), name).unwrap()];
        let cells = Query { truths: 2..=2, ..any(&position, 2) };
        assert_eq!(texts(&position, cells.clone()).len(), 2);
        let through = texts(&position, Query { through: house("d1"), ..cells.clone() });
        assert!(matches!(&through[..], [one] if one.contains("{12d1}")), "{through:?}");
        assert_eq!(texts(&position, Query { through: house("d2"), ..cells }), [""; 0]);
    }

    #[test]
    fn a_minimal_count_holds_no_smaller_one() {
        let case = Case::new("latin").only("1r1", "r1c15").only("1r5", "r5c15").only("1r7", "r7c18");
        let position = case.setup().position();
        let sizes = |is_minimal| {
            let steps = found(&position, &Query { is_minimal, ..any(&position, 3) });
            steps.iter().map(|step| step.sets("base").count()).dedup().collect_vec()
        };
        assert_eq!([sizes(false), sizes(true)], [vec![2, 3], vec![2]]);
    }

    #[test]
    fn larger_counts_come_from_the_programs() {
        let position = Case::easter_monster().setup().position();
        let steps = found(&position, &Query { rank: 0..=1, ..any(&position, 16) });
        assert!(!steps.is_empty() && steps.iter().all(|step| step.sets("base").count() > 4));
    }

    /// Whether at most `most` links cover the candidates, each as often as it is listed.
    fn is_covered(pool: Pool, open: &[NodeId], most: usize) -> bool {
        let Some(&first) = open.first() else { return true };
        let rest = |link: &Numbered| {
            let mut unused = link.members.to_vec();
            let is_left = |one: &&NodeId| {
                unused.iter().position(|own| own == *one).map(|at| unused.remove(at)).is_none()
            };
            open.iter().filter(is_left).copied().collect_vec()
        };
        most > 0
            && pool.links_through([first].into_iter()).any(|link| is_covered(pool, &rest(link), most - 1))
    }

    #[test]
    fn the_small_counts_are_those_of_plain_enumeration() {
        for (variant, givens, digits, most) in [
            ("classic", "..1...6...3..4.......5.2.......3.4..", 6, 2),
            ("diagonal", "..1...6...3..4...............2......", 2, 3),
            ("latin", "..3.4.4..5.5..3...5..3.4.", 2, 4),
            ("non-consecutive", "1.......6....................2......", 2, 3),
        ] {
            let position = Case::new(variant).with(&format!("givens = '{givens}'")).setup().position();
            let view = View::new(&position, Interrupt::NEVER);
            let (pool, digits) = (Pool::of(&view).unwrap(), DigitSet::all(digits));
            let has_digits = |truth: &&Numbered| {
                truth.members.iter().all(|&one| digits.contains(pool.graph.candidate(one).digit))
            };
            let truths = pool.graph.truths().iter().filter(has_digits).collect_vec();
            let steps = found(&position, &Query { rank: 0..=99, digits, ..any(&position, most) });
            let mut listed = BTreeSet::new();
            for step in &steps {
                let base = step.sets("base").cloned().collect_vec();
                listed.extend(step.outcome.eliminate.iter().map(|&victim| (base.clone(), victim)));
            }
            let mut irreducible = 0;
            for victim in 0..pool.graph.candidate_count() {
                let fins =
                    pool.links_through([victim].into_iter()).flat_map(|link| &link.members).collect_vec();
                let others = truths.iter().filter(|truth| !truth.members.contains(&victim));
                let mut refuting: Vec<Vec<Set>> = Vec::new();
                for chosen in (1..=most).flat_map(|size| others.clone().combinations(size)) {
                    let members = chosen.iter().flat_map(|truth| &truth.members);
                    let open = members.filter(|one| !fins.contains(one)).copied().collect_vec();
                    let base = chosen.iter().map(|truth| truth.set.clone()).sorted().collect_vec();
                    if !refuting.iter().any(|part| part.iter().all(|set| base.contains(set)))
                        && is_covered(pool, &open, chosen.len() - 1)
                    {
                        assert!(
                            listed.contains(&(base.clone(), pool.graph.candidate(victim))),
                            "{variant}: {base:?}"
                        );
                        irreducible += usize::from(base.len() == most);
                        refuting.push(base);
                    }
                }
            }
            assert!(irreducible > 0, "{variant}");
        }
    }
}
