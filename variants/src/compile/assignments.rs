//! Rules whose numbers are unknown. Such a rule is built once for each assignment of the variables that it
//! depends on, and the results are merged into constraints that read those variables too.

use std::collections::BTreeMap;
use std::sync::Arc;

use coverset_engine::model::{Condition, Linear, Sum, Term, Unknown};
use coverset_engine::{Board, Candidate, Cell, DigitSet};
use itertools::Itertools;

use super::builder::{ConstraintBuilder, Unnamed, named};
use super::linear::affine;
use super::{Form, words};
use crate::fault::{At, Result};
use crate::limits::MAX_ASSIGNMENTS;

/// A digit for each of some variables.
pub(super) type Assignment = Vec<Candidate>;

/// Every way to give digits to `variables`.
pub(super) fn assignments(board: &Board, variables: &[Cell], at: At) -> Result<Vec<Assignment>> {
    // The figures of a wide unknown go together, as they can also spell numbers that it does not take.
    let mut options: Vec<Vec<Assignment>> = Vec::new();
    for &cell in variables {
        let is_whole =
            |wide: &&Unknown| wide.is_wide() && wide.cells().iter().all(|figure| variables.contains(figure));
        match board.unknowns().iter().filter(is_whole).find(|wide| wide.cells().contains(&cell)) {
            Some(wide) if wide.figures[0].0 != cell => {}
            Some(wide) => {
                options.push(wide.values.iter().filter_map(|&value| wide.candidates(board, value)).collect())
            }
            None => options.push(board.domain(cell).iter().map(|digit| vec![cell.with(digit)]).collect()),
        }
    }
    let count = options.iter().fold(1usize, |count, options| count.saturating_mul(options.len()));
    at.limit(count, MAX_ASSIGNMENTS, "combinations of values that one rule depends on")?;
    let in_order = |parts: Vec<&Assignment>| {
        let all = parts.into_iter().flatten().copied();
        all.sorted_by_key(|one| variables.iter().position(|&cell| cell == one.cell)).collect()
    };
    Ok(options.iter().multi_cartesian_product().map(in_order).collect())
}

impl ConstraintBuilder<'_> {
    /// What `variables` and the rule's own cells must meet, given its constraints under each assignment that it
    /// can hold under. There is at least one such.
    pub fn merge(self, variables: &[Cell], outcomes: &[(&Assignment, &[Unnamed])]) -> Result<Vec<Unnamed>> {
        if variables.is_empty() {
            return Ok(outcomes[0].1.to_vec());
        }
        // Constraints of different assignments belong together if they have the same cells.
        let mut groups: BTreeMap<(&[Cell], usize), Vec<Option<&Unnamed>>> = BTreeMap::new();
        for (index, (_, constraints)) in outcomes.iter().enumerate() {
            for (place, constraint) in constraints.iter().enumerate() {
                let rank = constraints[..place].iter().filter(|earlier| earlier.0 == constraint.0).count();
                groups.entry((&constraint.0, rank)).or_insert_with(|| vec![None; outcomes.len()])[index] =
                    Some(constraint);
            }
        }
        let viable = outcomes.iter().map(|outcome| outcome.0).collect_vec();
        let mut merged = Vec::new();
        for group in groups.values() {
            merged.extend(match group.iter().all_equal_value() {
                Ok(same) => same.cloned(),
                Err(_) => self
                    .linear(&viable, group)
                    .map_or_else(|| self.switch(&viable, group), |sum| Ok(Some(sum)))?,
            });
        }
        if viable.len() < assignments(self.board, variables, self.at)?.len() {
            merged.extend(
                self.tabulate(variables, |assignment| Ok(viable.iter().any(|one| *one == assignment)))?,
            );
        }
        Ok(merged)
    }

    /// The choice between the assignments, each with its own constraint. An option is called by its assignment.
    fn switch(
        self,
        assignments: &[&Assignment],
        constraints: &[Option<&Unnamed>],
    ) -> Result<Option<Unnamed>> {
        let mut options = Vec::new();
        for (assignment, constraint) in assignments.iter().zip(constraints) {
            let (mut parts, name) = (Vec::new(), words::assignment(self.board, assignment));
            for &one in *assignment {
                let holds = self.only(one.cell, DigitSet::of(one.digit))?;
                parts.extend(holds.map(|holds| named(&name, holds)));
            }
            parts.extend(constraint.map(|constraint| named(&name, constraint.clone())));
            options.push(parts);
        }
        self.any(options)
    }

    /// One linear constraint that reads the assignments' variables too, if the constraints are linear constraints that
    /// differ only in a total that is linear in those.
    fn linear(self, assignments: &[&Assignment], constraints: &[Option<&Unnamed>]) -> Option<Unnamed> {
        let (board, (cells, first)) = (self.board, constraints[0]?);
        let total = |constraint: &Option<&Unnamed>| match (first, &constraint.as_ref()?.1) {
            (Condition::Sum(first), Condition::Sum(own)) => {
                (own.weights == first.weights && own.relation == first.relation && own.is_within_limits())
                    .then_some(own.total)
            }
            (Condition::Linear(first), Condition::Linear(own)) if self.form == Form::AsWritten => {
                (own.terms().eq(first.terms()) && own.relation == first.relation).then_some(own.total)
            }
            _ => None,
        };
        let variables = assignments[0].iter().map(|one| one.cell).collect_vec();
        variables.iter().all(|&cell| board.takes_numbers(cell)).then_some(())?;
        let point = |(assignment, constraint): (&&Assignment, _)| {
            Some((assignment.iter().map(|&one| board.value_of(one)).collect(), total(constraint)?))
        };
        let (slopes, total) =
            affine(&assignments.iter().zip(constraints).map(point).collect::<Option<Vec<_>>>()?)?;
        let moved = variables.iter().copied().zip(slopes).filter(|&(_, slope)| slope != 0).collect_vec();
        let term = |(cell, weight): (Cell, i64)| {
            let values =
                board.domain(cell).iter().map(|digit| board.value_of(cell.with(digit)).checked_mul(weight));
            let values: Vec<i64> = values.collect::<Option<_>>()?;
            let is_fit = values.iter().all(|value| value.abs() <= Term::MAX_VALUE);
            is_fit.then(|| Term::new(vec![board.domain(cell)], values))
        };
        match first {
            Condition::Sum(sum) => {
                let mut weights: BTreeMap<Cell, i64> =
                    cells.iter().copied().zip(sum.weights.iter().copied()).collect();
                moved.iter().for_each(|&(cell, slope)| *weights.entry(cell).or_default() -= slope);
                weights.retain(|_, weight| *weight != 0);
                let cells = weights.keys().copied().collect_vec();
                if !cells.iter().all(|&cell| board.is_addend(cell)) {
                    let terms = weights.into_iter().map(term).collect::<Option<_>>()?;
                    return Some((
                        cells,
                        Condition::Linear(Arc::new(Linear::new(terms, sum.relation, total))),
                    ));
                }
                let sum = Sum { weights: weights.into_values().collect(), relation: sum.relation, total };
                (!cells.is_empty()).then_some((cells, Condition::Sum(sum)))
            }
            Condition::Linear(linear) => {
                let added = moved
                    .iter()
                    .map(|&(cell, slope)| term((cell, -slope)).filter(|_| !cells.contains(&cell)));
                let terms = linear.terms().map(|(_, term)| Some(term.clone())).chain(added);
                let linear = Linear::new(terms.collect::<Option<_>>()?, linear.relation, total);
                let cells = cells.iter().copied().chain(moved.iter().map(|one| one.0)).collect();
                Some((cells, Condition::Linear(Arc::new(linear))))
            }
            _ => None,
        }
    }
}
