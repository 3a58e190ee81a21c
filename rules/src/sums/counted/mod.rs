//! Sums as a count. Each full house adds up to the total of all digits and each sum to its own, so
//! integer multiples of them add up to one more equation. Cells that all differ total at least their
//! lowest different digits and at most their highest. A candidate that puts the equation's total
//! beyond those bounds is false.

mod cuts;
mod program;
pub(crate) mod weighted;

use coverset_engine::Bound;
use coverset_engine::propagate::{Marks, Part, Parts};
use program::Program;
use rustc_hash::FxHashMap;

use super::FAMILY;
use crate::technique::*;

/// A linear program cannot be interrupted, so none has more cells than this.
const MOST_OPEN_CELLS: usize = 150;
/// Beyond the first, this many bounds are worked out in the hope of a shorter one.
const MOST_RIVALS: usize = 4;
/// And this many in all, if none is fit to be taken.
const MOST_ATTEMPTS: usize = 20;
/// With scores there are fewer, since many scores are tried.
const MOST_SCORED_ATTEMPTS: usize = 6;
/// A count with more houses, sums and parts than this is no longer seen at a glance.
const LARGEST_PLAIN_SIZE: usize = 16;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "sum-count",
        "Sum Count",
        3.9,
        "Houses and sums add up to a total that different digits cannot make with a candidate.",
    ),
    find: |view, findings| match view.position.layout().clues() {
        [] => Ok(()),
        _ => find(view, findings, true, LARGEST_PLAIN_SIZE),
    },
    describe: no_notation,
};

/// The long counts, and all where there are no clues: there innies, outies and leftovers say the most of this, and are far quicker to find.
pub(crate) static IN_RESERVE: Technique = Technique {
    info: FAMILY.rule(
        "sum-count",
        "Sum Count",
        7.0,
        "Innies and outies of any size, among cages, clues or irregular regions, are bounded by different digits.",
    ),
    find: |view, findings| {
        // Without sums, only houses that leave leftovers add up to anything worth bounding.
        let needs_sums = view.position.layout().leftovers().is_empty();
        find(view, findings, needs_sums, usize::MAX)
    },
    describe: no_notation,
};

/// The warm start: solutions of earlier positions' linear programs, each a value per cell.
#[derive(Default)]
struct Solutions(Vec<Vec<f64>>);

/// Per cell and end of its range, the number of candidates in the grid when its bound was last found too long.
#[derive(Default)]
struct TooLong(FxHashMap<(Cell, bool), usize>);

fn find(view: &View, findings: &mut Findings, needs_sums: bool, largest: usize) -> Search {
    let position = view.position;
    if position.open_cells().count() > MOST_OPEN_CELLS
        || needs_sums && position.layout().constraints().is_empty()
    {
        return Ok(());
    }
    let Some(program) =
        Program::new(position, Vec::new()).filter(|program| program.has_sums() || !needs_sums)
    else {
        return Ok(());
    };
    view.with_warm_start(|Solutions(solutions)| offer_bounds(view, findings, program, solutions, largest))
}

/// Offers the bounds of a program that are no larger than `largest`.
fn offer_bounds(
    view: &View,
    findings: &mut Findings,
    mut program: Program,
    solutions: &mut Vec<Vec<f64>>,
    largest: usize,
) -> Search {
    program.recall(solutions);
    let (mut rivals, mut attempts, candidates) = (0, 0, view.position.open_candidates().count());
    let most_attempts = if program.has_scores() { MOST_SCORED_ATTEMPTS } else { MOST_ATTEMPTS };
    let may_skip = largest < usize::MAX && !findings.wants_all();
    for end in program.cells().into_iter().cartesian_product([true, false]) {
        view.interrupt.check()?;
        // A long bound seldom gets shorter before the grid has changed a good deal.
        if may_skip
            && view.with_warm_start(|TooLong(known)| {
                known.get(&end).is_some_and(|&then| 8 * then < 9 * candidates)
            })
        {
            continue;
        }
        let Some(bound) = program.bound_against(end.0, end.1, solutions) else { continue };
        let added = 2 * (bound.houses.len() + bound.sums.len());
        let is_small = offer_bound(view.position, findings, bound, |parts| {
            Some(added + parts).filter(|&size| size <= largest)
        });
        if may_skip && findings.is_empty() {
            view.with_warm_start(|TooLong(known)| known.insert(end, candidates));
        }
        (rivals, attempts) = (rivals + usize::from(is_small), attempts + usize::from(!may_skip));
        if (rivals > MOST_RIVALS && !findings.is_empty() || attempts == most_attempts)
            && !findings.wants_all()
        {
            break;
        }
    }
    Ok(())
}

/// Offers the candidates with which the parts of a bound come to too much. There are none if they do so anyway.
/// `size` gets the number of parts, and may decline. Returns whether it did not.
pub(crate) fn offer_bound(
    position: &Position,
    findings: &mut Findings,
    bound: Bound,
    size: impl Fn(usize) -> Option<usize>,
) -> bool {
    let (layout, marks) = (position.layout(), Marks::through_all_pairs(position));
    let Some(parts) = Parts::new(position, &marks, &bound) else { return false };
    let Some(size) = size(parts.parts.len()) else { return false };
    let Some(spare @ 0..) = parts.spare(1, marks.all()).filter(|_| size <= findings.size_limit()) else {
        return true;
    };
    let least =
        parts.parts.iter().map(|part| parts.least(part, 1, marks.all()).unwrap_or_default()).collect_vec();
    let fails = |one: &Candidate| {
        let is_touched = |part: &Part| {
            part.terms
                .iter()
                .any(|&(cell, _)| !(layout.excluded_in(*one, cell) & marks.digits(cell)).is_empty())
        };
        let supposed = std::cell::LazyCell::new(|| marks.supposing(layout, *one).expect("it is a candidate"));
        let touched = parts.parts.iter().zip(&least).filter(|(part, _)| is_touched(part));
        let rises = touched.map(|(part, least)| Some(parts.least(part, 1, supposed.all())? - least));
        rises.sum::<Option<i64>>().is_some_and(|rise| rise > spare)
    };
    // What sees the parts from outside is harder to follow, and is left to lighter rules while there is more to say.
    let is_inside =
        |one: &Candidate| parts.parts.iter().flat_map(|part| &part.terms).any(|term| term.0 == one.cell);
    let is_direct = |one: &Candidate| {
        let own = |part: &Part| part.terms.iter().any(|term| term.0 == one.cell);
        let mut digits = marks.all().to_vec();
        for &(cell, _) in parts.parts.iter().filter(|part| own(part)).flat_map(|part| &part.terms) {
            digits[cell.index()] -= layout.excluded_in(*one, cell);
        }
        let rises = parts.parts.iter().zip(&least).filter(|(part, _)| own(part));
        rises
            .map(|(part, least)| Some(parts.least(part, 1, &digits)? - least))
            .sum::<Option<i64>>()
            .is_some_and(|rise| rise > spare)
    };
    let mut victims = position.open_candidates().filter(|one| is_inside(one) && is_direct(one)).collect_vec();
    if victims.is_empty() || findings.is_exhaustive() {
        victims.extend(position.open_candidates().filter(fails));
    }
    findings.offer(size, Outcome::eliminating(victims), |_| {
        let weights = parts.parts.iter().flat_map(|part| &part.terms).copied().into_grouping_map().sum();
        let side = |role, sign: i64| {
            let cells = weights
                .iter()
                .filter(|term| term.1.signum() == sign)
                .map(|term| *term.0)
                .sorted_unstable()
                .collect_vec();
            (!cells.is_empty()).then_some((role, Item::Cells(cells)))
        };
        let proof = Proof::Bound(bound.clone());
        let clues = proof.lines().flat_map(|line| line.constraints()).unique().collect_vec();
        let has_sides = bound.houses.iter().any(|one| one.1 > 0) && bound.houses.iter().any(|one| one.1 < 0);
        let name = (has_sides && !bound.scores.is_empty()).then_some("Set Equivalence".into());
        Reasoning { name, ..Reasoning::new(proof) }
            .roles("house", bound.houses.iter().map(|&(id, _)| Item::House(id)))
            .roles("cage", clues.into_iter().map(Item::Constraint))
            .with_roles([side("one-side", 1), side("other-side", -1)].into_iter().flatten())
    });
    true
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn arrows(first: &str, second: &str) -> Case {
        let arrow = |cells| format!("{{ kind = 'arrow', cells = '{cells}' }}");
        Case::new("arrow").with(&format!("clues = [{}, {}]", arrow(first), arrow(second))).after("whole-clue")
    }

    #[test]
    fn two_arrows_in_a_box_make_their_bulb_at_least_5() {
        arrows("r8c2 r7c1 r7c2", "r8c2 r9c2 r9c3").removes("sum-count", "-34 r8c2");
    }

    #[test]
    fn three_segments_in_a_box_are_at_least_7() {
        let line = |cells| format!("{{ kind = 'region-sum-line', cells = '{cells}' }}");
        let lines = ["r1c4 r1c3 r1c2", "r1c4 r2c3 r2c2", "r1c4 r3c3 r3c2"].map(line).join(", ");
        let case = Case::new("region-sum-line").with(&format!("clues = [{lines}]"));
        case.after("whole-clue").removes("sum-count", "-3456 r1c4");
    }

    #[test]
    fn arrows_that_may_repeat_their_digits_bound_nothing() {
        arrows("r4c4 r3c3 r2c2", "r4c4 r5c5 r6c6").finds_nothing("sum-count");
        Case::example("classic").finds_nothing("sum-count");
    }
}
