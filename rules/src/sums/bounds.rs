//! Sum bounds. The other cells of a sum add up to something between their least and their most, so a
//! candidate that would need them to go beyond is false. A sum of few cells is also tried exactly.

use coverset_engine::model::{Condition, Constraint, Relation, Sum};
use coverset_engine::{Board, fillings};

use super::FAMILY;
use crate::narrowing::by_constraint;
use crate::technique::*;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "sum-bounds",
        "Sum Bounds",
        2.3,
        "The other cells of a sum cannot make up what a candidate leaves.",
    ),
    find,
    describe: no_notation,
};

fn find(view: &View, findings: &mut Findings) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    for (id, constraint) in position.constraints() {
        let Condition::Sum(sum) = &constraint.condition else { continue };
        let open = constraint.cells.iter().filter(|&&cell| position.is_open(cell)).count();
        if open == 0 || open > findings.size_limit() {
            continue;
        }
        view.interrupt.check()?;
        let kept = fillings::support(layout, constraint, &within_bounds(position, constraint, sum));
        findings.offer(open, Outcome::narrowing(position, &constraint.cells, &kept), |_| {
            by_constraint(position, id)
        });
    }
    Ok(())
}

/// The least and the most of a term.
fn range(board: &Board, digits: DigitSet, weight: i64) -> (i64, i64) {
    digits.iter().map(|digit| weight * board.value(digit)).minmax().into_option().unwrap_or((0, 0))
}

/// Per cell, the digits that leave the others something within their bounds.
fn within_bounds(position: &Position, constraint: &Constraint, sum: &Sum) -> Vec<DigitSet> {
    let (board, digits) = (position.board(), fillings::digits_of(position, constraint));
    let terms = digits
        .iter()
        .zip(&sum.weights)
        .map(|(&digits, &weight)| (digits, weight, range(board, digits, weight)));
    let (least, most) =
        terms.clone().fold((0, 0), |(least, most), (.., (low, high))| (least + low, most + high));
    let fits = |(digits, weight, (low, high)): (DigitSet, i64, (i64, i64))| {
        let is_in_reach = |rest: i64| match sum.relation {
            Relation::Equal => (least - low..=most - high).contains(&rest),
            Relation::AtMost => least - low <= rest,
            Relation::Unequal => true,
        };
        digits.iter().filter(|&digit| is_in_reach(sum.total - weight * board.value(digit))).collect()
    };
    terms.map(fits).collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn an_arrow_of_two_cells_reaches_at_least_three() {
        assert_eq!(
            Case::new("classic").with("sums = ['r1c1 + r1c2 == r1c3']").texts("sum-bounds"),
            [
                "r1c1 and r1c2 add up to at least 3, and r1c3 is at most 9, so the sum at r1c1 means that r1c1 and \
             r1c2 are at most 8, and r1c3 is at least 3. => -12 r1c3, -9 r1c12"
            ]
        );
    }

    #[test]
    fn cells_on_a_diagonal_cannot_both_be_least() {
        let puzzle = |variant| Case::new(variant).with("sums = ['r3c3 + r4c4 <= r1c9']");
        assert_eq!(puzzle("classic").concludes("sum-bounds"), "-1 r1c9, -9 r3c3,r4c4");
        assert_eq!(puzzle("diagonal").concludes("sum-bounds"), "-12 r1c9, -9 r3c3,r4c4");
    }

    #[test]
    fn a_bound_that_anything_meets_removes_nothing() {
        Case::new("classic").with("sums = ['r1c1 + r5c5 <= 10']").finds_nothing("sum-bounds");
    }
}
