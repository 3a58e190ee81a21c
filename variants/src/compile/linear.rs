//! Linear constraints: terms that are tables of a few variables, added up and compared with a total.

use std::collections::BTreeMap;
use std::sync::Arc;

use coverset_engine::model::{Condition, Linear, Relation, Sum, Term};
use coverset_engine::{Board, Candidate, Cell};
use itertools::Itertools;

use super::builder::{ConstraintBuilder, Unnamed};
use super::glossary::{Glossary, Source};
use crate::expression::LinearRelation;
use crate::fault::Result;

/// Terms that share variables, as one table.
struct Table {
    cells: Vec<Cell>,
    term: Term,
}

impl ConstraintBuilder<'_> {
    /// The constraint that some terms come to `total`. Each reads some variables, and `value` gives it by its place.
    pub fn add_up(
        self,
        terms: &[Vec<Cell>],
        mut value: impl FnMut(usize, &[Candidate]) -> Result<i64>,
        relation: Relation,
        total: i64,
    ) -> Result<Option<Unnamed>> {
        let mut tables = Vec::new();
        for members in sharing_variables(terms) {
            match self.table(terms, &members, &mut value)? {
                Some(table) => tables.push(table),
                None => return self.add_up_as_scan(terms, value, relation, total),
            }
        }
        let forms: Option<Vec<_>> = tables.iter().map(|table| table.as_weights(self.board)).collect();
        if let Some(forms) = forms {
            let total = i128::from(total) - forms.iter().map(|form| i128::from(form.1)).sum::<i128>();
            let weights =
                forms.into_iter().flat_map(|form| form.0).map(|(cell, weight)| (cell, weight.into()));
            let LinearRelation { cells, sum } = LinearRelation::new(weights.collect(), relation, total);
            if !cells.is_empty() && sum.is_within_limits() {
                return self.finish((cells, Condition::Sum(sum)));
            }
        }
        let cells = tables.iter().flat_map(|table| table.cells.clone()).collect();
        let terms = tables.into_iter().map(|table| table.term).collect();
        // No terms reach a total beyond this, so it compares alike.
        let linear = Linear::new(terms, relation, total.clamp(-Sum::MAX_TOTAL, Sum::MAX_TOTAL));
        self.finish((cells, Condition::Linear(Arc::new(linear))))
    }

    /// The sum of the terms with these places, unless it is past a table's limits. A drawn cell comes last.
    fn table(
        self,
        terms: &[Vec<Cell>],
        members: &[usize],
        value: &mut impl FnMut(usize, &[Candidate]) -> Result<i64>,
    ) -> Result<Option<Table>> {
        let (board, cells) =
            (self.board, members.iter().flat_map(|&member| &terms[member]).copied().unique());
        let cells = cells.sorted_by_key(|&cell| board.is_drawn(cell)).collect_vec();
        let domains = board.domains(&cells);
        if domains.iter().fold(1usize, |rows, domain| rows.saturating_mul(domain.len())) > Term::MAX_ROWS {
            return Ok(None);
        }
        self.interrupt.check()?;
        let rows = cells.iter().map(|&cell| board.domain(cell).iter().map(move |digit| cell.with(digit)));
        let mut add = |row: Vec<Candidate>| {
            members
                .iter()
                .try_fold(0i64, |sum, &member| Result::<_>::Ok(sum.saturating_add(value(member, &row)?)))
        };
        let values: Vec<i64> = rows.multi_cartesian_product().map(&mut add).try_collect()?;
        let is_small = values.iter().all(|value| (-Term::MAX_VALUE..=Term::MAX_VALUE).contains(value));
        Ok(is_small.then(|| Table { cells, term: Term::new(domains, values) }))
    }

    /// The same constraint as a machine whose state is the sum so far, and the digits of the term at hand.
    fn add_up_as_scan(
        self,
        terms: &[Vec<Cell>],
        mut value: impl FnMut(usize, &[Candidate]) -> Result<i64>,
        relation: Relation,
        total: i64,
    ) -> Result<Option<Unnamed>> {
        let cells = terms.concat();
        let owners =
            terms.iter().enumerate().flat_map(|(term, cells)| cells.iter().map(move |_| term)).collect_vec();
        let step = |index: usize, (sum, pending): &(i64, Vec<Candidate>), digit| {
            let (term, read) = (owners[index], [&pending[..], &[cells[index].with(digit)]].concat());
            let is_whole = read.len() == terms[term].len();
            Ok(Some(if is_whole {
                (sum.saturating_add(value(term, &read)?), Vec::new())
            } else {
                (*sum, read)
            }))
        };
        self.simplest(
            &cells,
            self.scan(&cells, (0, Vec::new()), step, |state| Ok(relation.holds(state.0, total)))?,
        )
    }

    /// The constraint that `sum` holds of what `cells` are worth.
    pub fn weigh(self, glossary: Glossary, cells: Vec<Cell>, sum: Sum) -> Result<Option<Unnamed>> {
        let sources = cells.iter().map(|&cell| glossary.worth_of(cell)).collect_vec();
        if sources
            .iter()
            .all(|source| matches!(*source, Source::Variable(cell) if self.board.is_addend(cell)))
        {
            return Ok(Some((cells, Condition::Sum(sum))));
        }
        let terms = sources.iter().map(|&source| glossary.variables(source)).collect_vec();
        let value = |term: usize, read: &[Candidate]| {
            Ok(sum.weights[term].saturating_mul(glossary.value(sources[term], read).unwrap_or_default()))
        };
        self.add_up(&terms, value, sum.relation, sum.total)
    }
}

/// The places of the terms, in groups that are joined by shared variables.
fn sharing_variables(terms: &[Vec<Cell>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (place, cells) in terms.iter().enumerate() {
        let shares = |group: &mut Vec<usize>| {
            group.iter().flat_map(|&other| &terms[other]).any(|cell| cells.contains(cell))
        };
        let joined = groups.extract_if(.., shares).flatten().chain([place]).sorted_unstable().collect();
        groups.push(joined);
    }
    groups.sort_unstable();
    groups
}

impl Table {
    /// A weight for each cell and a constant, if the table is just their sum.
    fn as_weights(&self, board: &Board) -> Option<(BTreeMap<Cell, i64>, i64)> {
        self.cells.iter().all(|&cell| board.is_addend(cell)).then_some(())?;
        let mut points = Vec::new();
        self.term.each_row(&board.domains(&self.cells), |row, value| {
            points.push((row.iter().map(|&digit| board.value(digit)).collect_vec(), value));
        });
        let (weights, constant) = affine(&points)?;
        Some((self.cells.iter().copied().zip(weights).collect(), constant))
    }
}

/// Integer weights and a constant that give each point's value from its coordinates, if they are easily found.
pub(super) fn affine(points: &[(Vec<i64>, i64)]) -> Option<(Vec<i64>, i64)> {
    let weight = |axis: usize| {
        let mut lines = BTreeMap::new();
        let slope = points.iter().find_map(|(point, value)| {
            let (x, y) = lines.insert([&point[..axis], &point[axis + 1..]], (point[axis], *value))?;
            value.checked_sub(y)?.checked_div(point[axis] - x)
        });
        slope.unwrap_or(0)
    };
    let weights = (0..points.first()?.0.len()).map(weight).collect_vec();
    let constant = |(point, value): &(Vec<i64>, i64)| {
        point
            .iter()
            .zip(&weights)
            .try_fold(*value, |rest, (x, weight)| rest.checked_sub(weight.checked_mul(*x)?))
    };
    let constant = points.iter().map(constant).all_equal_value().ok()??;
    Some((weights, constant))
}
