//! Sums as a count. Each full house adds up to the total of all digits and each sum to its own, so
//! integer multiples of them add up to one more equation. Cells that all differ total at least their
//! lowest different digits and at most their highest. A candidate that puts the equation's total
//! beyond those bounds is false.

mod program;
mod text;

use coverset_engine::Bound;
use coverset_engine::model::Condition;
use coverset_engine::propagate::{Marks, Spread};
use program::Program;

use super::FAMILY;
use crate::technique::*;

/// A linear program cannot be interrupted, so none has more cells than this.
const MOST_OPEN_CELLS: usize = 150;
/// Beyond the first, this many bounds are worked out in the hope of a shorter one.
const MOST_RIVALS: usize = 4;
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
    describe: text::describe,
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
    describe: text::describe,
};

/// The warm start: solutions of earlier positions' linear programs, each a value per cell.
#[derive(Default)]
struct Solutions(Vec<Vec<f64>>);

struct HasNoBound(bool);

fn find(view: &View, findings: &mut Findings, needs_sums: bool, largest: usize) -> Search {
    let position = view.position;
    if position.open_cells().count() > MOST_OPEN_CELLS
        || needs_sums && position.layout().constraints().is_empty()
    {
        return Ok(());
    }
    let Some(mut program) = Program::new(position, needs_sums) else { return Ok(()) };
    let &HasNoBound(has_no_bound) = view.derived(|| {
        view.with_warm_start(|Solutions(solutions)| program.clone().reaches_every_end(view, solutions))
            .map(HasNoBound)
    })?;
    if has_no_bound {
        return Ok(());
    }
    let mut rivals = 0;
    for (cell, is_least) in program.cells().into_iter().cartesian_product([true, false]) {
        view.interrupt.check()?;
        let Some(bound) = program.bound_against(cell, is_least) else { continue };
        let count = Count::new(position, &bound);
        let size = 2 * (bound.houses.len() + bound.sums.len()) + count.parts.len();
        if size > largest {
            continue;
        }
        findings.offer(size, count.victims(position), |_| {
            let parts = count.parts.iter().map(|(cells, _)| Item::Cells(cells.clone()));
            Reasoning::new(Proof::Bound(bound.clone()))
                .roles("cage", bound.sums.iter().map(|&(id, _)| Item::Constraint(id)))
                .roles("house", bound.houses.iter().map(|&(id, _)| Item::House(id)))
                .roles("cells", parts)
        });
        rivals += 1;
        if rivals > MOST_RIVALS && !findings.is_empty() && !findings.wants_all() {
            break;
        }
    }
    Ok(())
}

/// A bound's equation over the open cells: its parts, each times its weight, come to `total`.
struct Count {
    parts: Vec<(Vec<Cell>, i64)>,
    total: i64,
}

impl Count {
    fn new(position: &Position, bound: &Bound) -> Self {
        let (layout, board) = (position.layout(), position.board());
        let (mut weights, mut total) = (vec![0; board.variable_count()], 0);
        for &(id, times) in &bound.houses {
            layout.house(id).cells.iter().for_each(|cell| weights[cell.index()] += times);
            total += times * board.total(board.digits());
        }
        for &(id, times) in &bound.sums {
            let constraint = position.constraint(id);
            if let Condition::Sum(sum) = &constraint.condition {
                let terms = constraint.cells.iter().zip(&sum.weights);
                terms.for_each(|(cell, weight)| weights[cell.index()] += times * weight);
                total += times * sum.total;
            }
        }
        for (cells, weight) in &bound.groups {
            cells.iter().for_each(|cell| weights[cell.index()] -= weight);
        }
        let mut parts = bound.groups.clone();
        for (cell, weight) in board.variables().zip(weights).filter(|&(_, weight)| weight != 0) {
            match position.digit(cell) {
                Some(digit) => total -= weight * board.value(digit),
                None => parts.push((vec![cell], weight)),
            }
        }
        Self { parts, total }
    }

    /// The least and the most of each part, unless one cannot be filled.
    fn ranges(&self, spread: &Spread, marks: &Marks) -> Option<Vec<[i64; 2]>> {
        let range = |(cells, weight): &(Vec<Cell>, i64)| {
            spread.bounds(&cells.iter().map(|&cell| marks.digits(cell)).collect_vec(), *weight)
        };
        self.parts.iter().map(range).collect()
    }

    /// The candidates with which the parts come to too much. There are none if they do so anyway.
    fn victims(&self, position: &Position) -> Outcome {
        let (spread, marks) = (Spread::new(position.board()), Marks::through_all_pairs(position));
        let is_too_much = |marks: &Marks| {
            let least = |ranges: Vec<[i64; 2]>| ranges.iter().map(|[least, _]| least).sum::<i64>();
            self.ranges(&spread, marks).is_some_and(|ranges| least(ranges) > self.total)
        };
        if is_too_much(&marks) {
            return Outcome::default();
        }
        let touches = |one: &Candidate| {
            let mut cells = self.parts.iter().flat_map(|(cells, _)| cells);
            cells.any(|&cell| !(position.layout().excluded_in(*one, cell) & marks.digits(cell)).is_empty())
        };
        let fails = |one: &Candidate| {
            touches(one) && marks.supposing(position.layout(), *one).as_ref().is_some_and(is_too_much)
        };
        Outcome::eliminating(position.open_candidates().filter(fails))
    }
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
