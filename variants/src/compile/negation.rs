//! The opposite of a constraint, for clues that lie.

use std::sync::Arc;

use coverset_engine::model::{Condition, Constraint, Linear, Relation, Sum};
use coverset_engine::{Candidate, Cell, DigitSet};
use itertools::Itertools;

use super::builder::{ConstraintBuilder, Unnamed, named};
use crate::fault::Result;

/// The relation, the sign of the terms and the total under which a linear constraint fails.
fn opposite(relation: Relation, total: i64) -> (Relation, i64, i64) {
    match relation {
        Relation::Equal => (Relation::Unequal, 1, total),
        Relation::Unequal => (Relation::Equal, 1, total),
        Relation::AtMost => (Relation::AtMost, -1, -total - 1),
    }
}

impl ConstraintBuilder<'_> {
    /// The constraint that some of `constraints` fails, or some of `houses` has a repeat. The `statement` says so.
    /// If nothing can fail, that leaves `cell` no digit.
    pub fn some_fails(
        self,
        statement: &str,
        constraints: &[Unnamed],
        houses: &[&Vec<Cell>],
        cell: Cell,
    ) -> Result<Option<Unnamed>> {
        let identity = |one: Candidate| self.board.values_of(one.cell).identity(one.digit);
        let pairs = houses.iter().flat_map(|house| house.iter().copied().array_combinations::<2>());
        let repeats =
            pairs.map(|pair| self.tabulate(&pair, |both| Ok(identity(both[0]) == identity(both[1]))));
        let failures =
            constraints.iter().map(|constraint| self.negated(statement, constraint)).chain(repeats);
        let options: Vec<Vec<Constraint>> = failures
            .map_ok(|failure| failure.map(|one| named(statement, one)).into_iter().collect())
            .try_collect()?;
        if options.is_empty() { self.only(cell, DigitSet::EMPTY) } else { self.any(options) }
    }

    fn negated(self, statement: &str, (cells, condition): &Unnamed) -> Result<Option<Unnamed>> {
        if let Some(any) = condition.options() {
            let fails = |option: &Vec<coverset_engine::model::Member>| {
                let members = option
                    .iter()
                    .map(|member| (member.constraint.cells.clone(), member.constraint.condition.clone()));
                self.some_fails(statement, &members.collect_vec(), &[], cells[0])
            };
            return self.conjunction(statement, any.options().iter().map(fails).flatten_ok().try_collect()?);
        }
        let negated = match condition {
            Condition::Sum(sum) => {
                let (relation, sign, total) = opposite(sum.relation, sum.total);
                Condition::Sum(Sum {
                    weights: sum.weights.iter().map(|weight| sign * weight).collect(),
                    relation,
                    total,
                })
            }
            Condition::Linear(linear) => {
                let (relation, sign, total) = opposite(linear.relation, linear.total);
                let terms = linear.terms().map(|(_, term)| term.times(sign)).collect();
                Condition::Linear(Arc::new(Linear::new(terms, relation, total)))
            }
            // The state is the machine's own, until that has failed.
            _ => {
                let step = |index, state: &Option<i64>, digit| {
                    Ok(Some(state.and_then(|state| condition.advance(self.board, index, state, digit))))
                };
                return self.simplest(cells, self.scan(cells, Some(0), step, |state| Ok(state.is_none()))?);
            }
        };
        self.finish((cells.clone(), negated))
    }
}
