//! Sums: their bounds, and those that follow from other sums and from the known total of full houses.

pub(crate) mod balance;
pub(crate) mod bounds;
pub(crate) mod counted;
pub(crate) mod innies_outies;
mod regions;
pub(crate) mod split_cage;

use coverset_engine::model::{Condition, Constraint, Relation, Sum};
use coverset_engine::{Board, ConstraintId};

use crate::narrowing::narrow_to_fillings;
use crate::technique::*;

const FAMILY: Family = Family { id: "sums", tier: Tier::Pattern };

/// The total, if the constraint says that its cells add up to one.
fn total_of(constraint: &Constraint) -> Option<i64> {
    match &constraint.condition {
        Condition::Sum(sum) if sum.is_plain() => Some(sum.total),
        _ => None,
    }
}

/// The drawn cells of a cage whose digits may add up plainly. Under `worth` that depends on their layers.
fn addends(board: &Board, constraint: &Constraint) -> Option<Vec<Cell>> {
    match &constraint.condition {
        Condition::Linear(linear) if linear.relation == Relation::Equal => {
            let lasts = linear.terms().map(|(places, _)| constraint.cells[places.end - 1]).collect_vec();
            let drawn = constraint.cells.iter().filter(|&&cell| board.is_drawn(cell));
            (drawn.eq(&lasts) && lasts.len() <= board.size()).then_some(lasts)
        }
        _ => total_of(constraint).map(|_| constraint.cells.clone()),
    }
}

/// What those cells add up to in this position, if that is known.
fn total_in(position: &Position, id: ConstraintId) -> Option<i64> {
    let (board, constraint) = (position.board(), position.constraint(id));
    total_of(constraint).or_else(|| {
        let (cells, sum) = constraint.as_sum(board, position.all_candidates())?;
        (sum.is_plain() && addends(board, constraint)? == *cells).then_some(sum.total)
    })
}

/// Offers what a new sum of open cells removes, and keeps it as a cage. `derivation` proves the sum.
fn offer_derived(
    position: &Position,
    findings: &mut Findings,
    size: usize,
    sum: &Constraint,
    derivation: impl FnOnce() -> Reasoning,
) {
    if size > findings.size_limit()
        || !matches!(&sum.condition, Condition::Sum(sum) if sum.is_within_limits())
    {
        return;
    }
    let mut outcome = narrow_to_fillings(position, sum);
    if !findings.wants(size, &outcome) {
        return;
    }
    let fact = Fact::Sum(Constraint { name: notation::fresh_name(position, "s"), ..sum.clone() });
    if outcome.place.len() < sum.cells.len() {
        outcome.learn.push(fact.clone());
    }
    findings.offer(size, outcome, |_| {
        let derivation = derivation().role("derived", Item::Cells(sum.cells.clone()));
        Reasoning {
            proof: Proof::by_constraint(position.next_constraint_id()).given(fact, derivation.proof),
            ..derivation
        }
    });
}

/// The sum of a step from [`offer_derived`].
fn derived_sum(step: &Step) -> (&[Cell], &Sum) {
    the(step.reasoning.proof.parts().filter_map(|part| match part {
        Proof::Lemma {
            fact: Fact::Sum(Constraint { cells, condition: Condition::Sum(sum), .. }), ..
        } => Some((&cells[..], sum)),
        _ => None,
    }))
}
