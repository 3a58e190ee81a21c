//! Sums: their bounds, and those that follow from other sums and from the known total of full houses.

pub(crate) mod balance;
pub(crate) mod bounds;
pub(crate) mod counted;
pub(crate) mod innies_outies;
mod regions;
pub(crate) mod split_cage;

use coverset_engine::layout::{Condition, Constraint, Sum};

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
    match &step.reasoning.proof {
        Proof::Lemma {
            fact: Fact::Sum(Constraint { cells, condition: Condition::Sum(sum), .. }), ..
        } => (cells, sum),
        _ => unreachable!("the proof opens with the derived sum"),
    }
}
