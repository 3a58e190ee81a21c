//! Tests a base and targets that someone believes to be an Exocet, or finds the targets of a base.

use coverset_engine::solve::Keep;
use coverset_engine::{Digit, HouseId};

use super::count::{self, Needs};
use super::eliminations::Deduction;
use super::grid::Grid;
use super::named::classify;
use super::pattern::{CrossLines, Pattern, Slot};
use super::search::{patterns, patterns_on};
use super::{double, pairs};
use crate::fish::template_search::{Answer, TemplateSearch};
use crate::fish::text::sectors_name;
use crate::technique::*;

/// Why a lock fails, and the cells where it does.
type Breach = (Text, Vec<Cell>);

/// Steps for all that follows from the lock, or else what breaks it. Without `targets`, the same for every lock on the
/// base. A lock that removes nothing concludes its own truths.
pub(crate) fn probe(
    view: &View,
    base: &[Cell],
    targets: &[Cell],
) -> Result<Result<Vec<Step>, Breach>, Interrupted> {
    if let Some((&a, &b)) =
        base.iter().tuple_combinations().find(|&(&a, &b)| !view.position.layout().sees(a, b))
    {
        let reason =
            text!("the base cells {} and {} do not see each other, so they may hold the same digit", a, b);
        return Ok(Err((reason, vec![a, b])));
    }
    by_width!(view.position.layout(), probe_in(view, base, targets))
}

fn probe_in<const W: usize>(
    view: &View,
    base: &[Cell],
    targets: &[Cell],
) -> Result<Result<Vec<Step>, Breach>, Interrupted> {
    let grid = &Grid::<W>::new(view)?;
    let locks = match targets {
        [] => Some(patterns_on(grid, base.iter().copied().collect()))
            .filter(|locks| !locks.is_empty())
            .ok_or_else(|| {
                (
                    text!(
                        "no targets were found in which the digits of {} must recur",
                        Text::cells(base.to_vec())
                    ),
                    base.to_vec(),
                )
            }),
        _ => lock(grid, base, targets).map(|lock| vec![lock]),
    };
    let mut locks = match locks {
        Ok(locks) => locks,
        Err(breach) => return Ok(Err(breach)),
    };
    locks.sort_by_key(|lock| (lock.counts(grid).form, lock.size()));
    let (mut steps, mut removed) = (Vec::new(), Vec::<Candidate>::new());
    let is_news =
        |step: &Step, removed: &[Candidate]| step.outcome.eliminate.iter().any(|one| !removed.contains(one));
    for lock in &locks {
        let own = consequences(view, grid, lock)?;
        if steps.is_empty() || own.iter().any(|step| is_news(step, &removed)) {
            // The lock itself is stated even if only the later steps remove something.
            for (place, step) in own.into_iter().enumerate() {
                if place == 0 || is_news(&step, &removed) {
                    removed.extend(&step.outcome.eliminate);
                    steps.push(step);
                }
            }
        }
    }
    Ok(Ok(steps))
}

/// The lock's own step, and then what it gives with a second lock and by its pairs.
fn consequences<const W: usize>(
    view: &View,
    grid: &Grid<W>,
    lock: &Pattern<W>,
) -> Result<Vec<Step>, Interrupted> {
    let deduction = Deduction::new(grid, lock, &lock.counts(grid).each);
    let (rule, name) = classify(grid, lock);
    let (mut outcome, reasoning) = (deduction.outcome(), deduction.reasoning().named(name));
    if outcome.is_empty() {
        outcome.learn.extend(reasoning.proof.parts().filter_map(|part| match part {
            Proof::Lemma { fact, .. } => Some(fact.clone()),
            _ => None,
        }));
    }
    let [mut doubles, mut clashes, mut rectangles] = [&double::RULE, &pairs::CLASH, &pairs::RECTANGLE]
        .map(|rule| Findings::new(Keep::All, RuleRef::Builtin(rule)));
    patterns(view)?.iter().for_each(|other| double::offer(grid, lock, other, &mut doubles));
    pairs::offer(grid, lock, false, &mut clashes);
    if view.position.has_one_solution() {
        pairs::offer(grid, lock, true, &mut rectangles);
    }
    let further = [doubles, clashes, rectangles].into_iter().flat_map(Findings::into_steps);
    Ok([Step { rule: RuleRef::Builtin(rule), outcome, reasoning }].into_iter().chain(further).collect())
}

fn lock<const W: usize>(grid: &Grid<W>, base: &[Cell], targets: &[Cell]) -> Result<Pattern<W>, Breach> {
    let board = grid.position.board();
    let (base, cells): (CellSet<W>, CellSet<W>) =
        (base.iter().copied().collect(), targets.iter().copied().collect());
    let digits = grid.marks(base);
    let pairs = Slot::object_pairs(grid).into_iter().filter(|slot| slot.suits(base, digits)).collect_vec();
    let slots = fewest_slots(cells, &pairs);
    if slots.len() > base.len() {
        let reason = text!(
            "the targets {} have room for {} base digits, but the base holds only {}; two cells make one target only if a digit outside {{{}}} is locked in them",
            Text::cells(cells.iter()),
            slots.len(),
            base.len(),
            board.digits_name(digits)
        );
        return Err((reason, targets.to_vec()));
    }
    let draft = Pattern::new(grid, base, digits, slots.clone());
    let bound: DigitSet = digits.iter().filter(|&digit| is_bound(grid, &draft, digit)).collect();
    let allowed = base.len() - slots.len();
    if (digits - bound).len() != allowed {
        let (reasons, escapes): (Vec<_>, Vec<_>) =
            (digits - bound).iter().map(|digit| breach(grid, &draft, digit)).unzip();
        let breaches = reasons.joined("; ");
        let reason = match allowed {
            0 => breaches,
            _ => text!("{} may miss the targets, but: {}", notation::counted(allowed, "wildcard"), breaches),
        };
        return Err((reason, escapes.concat().into_iter().sorted_unstable().dedup().collect()));
    }
    let mut pattern = Pattern::new(grid, base, bound, slots);
    pattern.lines = pattern.counts(grid).each.first().map_or(Vec::new(), |count| count.lines.to_vec());
    Ok(pattern)
}

fn fewest_slots<const W: usize>(cells: CellSet<W>, object_pairs: &[Slot<W>]) -> Vec<Slot<W>> {
    let Some(first) = cells.iter().next() else { return Vec::new() };
    let pairs =
        object_pairs.iter().copied().filter(|slot| slot.cells.contains(first) && slot.cells.is_subset(cells));
    let partitions = [Slot::of_cell(first)].into_iter().chain(pairs).map(|slot| {
        let mut slots = fewest_slots(cells - slot.cells, object_pairs);
        slots.push(slot);
        slots
    });
    the(partitions.min_by_key(Vec::len).into_iter())
}

fn is_bound<const W: usize>(grid: &Grid<W>, pattern: &Pattern<W>, digit: Digit) -> bool {
    let map = &grid.maps[digit.index()];
    let by_templates = match grid.whole_templates(digit) {
        Some(all) => all.iter().all(|one| !one.reach.meets(pattern.base) || one.cells.meets(pattern.targets)),
        None => (pattern.base & map.places).iter().all(|cell| {
            let mut search = TemplateSearch::new(grid.layout, map);
            matches!(search.ask(&map.truths, map.places - pattern.targets, Some(cell)), Answer::Impossible)
        }),
    };
    by_templates || pattern.counts(grid).of(digit).is_some()
}

/// Why `digit` is not bound: the cells that the best covers leave, on the cross-lines most likely meant.
fn breach<const W: usize>(grid: &Grid<W>, pattern: &Pattern<W>, digit: Digit) -> Breach {
    let symbol = grid.position.board().symbol(digit);
    let mut triples = count::triples(grid, pattern, |_| true);
    triples.retain(|(_, lines)| count::meets_every_slot(grid, pattern, lines));
    let plainest = triples.iter().take_while(|(form, _)| *form == triples[0].0).map(|&(_, lines)| lines);
    let left_over = |&lines: &CrossLines| {
        pattern.digits.iter().map(|digit| best_covers(grid, pattern, digit, lines).1.len()).sum::<usize>()
    };
    let Some(lines) = plainest.min_by_key(left_over) else {
        let cells = (pattern.base & grid.places(digit)).iter().collect_vec();
        let reason = text!(
            "{} can be in {} and in no target, and no three cross-lines meet the targets",
            symbol,
            Text::cells(cells.clone())
        );
        return (reason, cells);
    };
    let (covers, left) = best_covers(grid, pattern, digit, lines);
    let name = |houses: &[HouseId]| {
        let sets = houses.iter().map(|&house| Set::House(house, digit)).collect_vec();
        sectors_name(grid.position, &sets.iter().collect_vec())
    };
    let reason = text!(
        "{} can be in the base and in no target: in the cross-lines {}, the covers {} leave it at {}",
        symbol,
        name(&lines),
        name(&covers),
        Text::cells(left.iter())
    );
    (reason, left.iter().collect())
}

/// The two covers that leave the fewest cells, and those cells.
fn best_covers<const W: usize>(
    grid: &Grid<W>,
    pattern: &Pattern<W>,
    digit: Digit,
    lines: CrossLines,
) -> (Vec<HouseId>, CellSet<W>) {
    let needs = Needs::new(grid, pattern, digit, lines);
    let useful =
        needs.0[0].iter().flat_map(|cell| grid.layout.houses_of(cell)).copied().sorted_unstable().dedup();
    let choices = useful.combinations_with_replacement(count::MOST_COVERS).map(|covers| {
        let left = covers.iter().fold(needs, |needs, &cover| needs.less(grid.house(cover))).0[0];
        (covers, left)
    });
    let best = choices.min_by_key(|(covers, left)| {
        (left.len(), covers.iter().filter(|cover| lines.contains(cover)).count())
    });
    best.unwrap_or((Vec::new(), CellSet::EMPTY))
}
