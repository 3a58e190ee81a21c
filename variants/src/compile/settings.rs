//! Rules whose numbers are unknown. Such a rule is built once for each setting of the variables that it
//! depends on, and the results are merged into demands that read those variables too.

use std::collections::BTreeMap;

use coverset_engine::layout::{Condition, Sum};
use coverset_engine::{Board, Candidate, Cell, DigitSet};
use itertools::Itertools;

use super::diagram::{ALWAYS, Demand, Workshop};
use crate::fault::{At, Result};
use crate::limits::MAX_SETTINGS;

/// A digit for each of some variables.
pub(super) type Setting = Vec<Candidate>;

/// Every way to give digits to `variables`.
pub(super) fn settings(board: &Board, variables: &[Cell], at: At) -> Result<Vec<Setting>> {
    let count = variables.iter().fold(1usize, |count, &cell| count.saturating_mul(board.domain(cell).len()));
    at.limit(count, MAX_SETTINGS, "combinations of values that one rule depends on")?;
    let options = variables.iter().map(|&cell| board.domain(cell).iter().map(move |digit| cell.with(digit)));
    Ok(options.multi_cartesian_product().collect())
}

impl Workshop<'_> {
    /// What `variables` and the rule's own cells must meet, given its demands under each setting that it
    /// can hold under. There is at least one such.
    pub fn merge(self, variables: &[Cell], outcomes: &[(&Setting, &[Demand])]) -> Result<Vec<Demand>> {
        if variables.is_empty() {
            return Ok(outcomes[0].1.to_vec());
        }
        // Demands of different settings belong together if they have the same cells.
        let mut groups: BTreeMap<(&[Cell], usize), Vec<Option<&Demand>>> = BTreeMap::new();
        for (index, (_, demands)) in outcomes.iter().enumerate() {
            for (place, demand) in demands.iter().enumerate() {
                let rank = demands[..place].iter().filter(|earlier| earlier.0 == demand.0).count();
                groups.entry((&demand.0, rank)).or_insert_with(|| vec![None; outcomes.len()])[index] =
                    Some(demand);
            }
        }
        let settings = outcomes.iter().map(|outcome| outcome.0).collect_vec();
        let mut merged = Vec::new();
        for group in groups.values() {
            merged.extend(match group.iter().all_equal_value() {
                Ok(same) => same.cloned(),
                Err(_) => linear(self.board, &settings, group)
                    .map_or_else(|| self.switch(variables, &settings, group), |sum| Ok(Some(sum)))?,
            });
        }
        merged.extend(
            self.tabulate(variables, |setting| Ok(settings.iter().any(|viable| *viable == setting)))?,
        );
        Ok(merged)
    }

    /// The demand that some setting hold together with its own demand.
    fn switch(
        self,
        variables: &[Cell],
        settings: &[&Setting],
        demands: &[Option<&Demand>],
    ) -> Result<Option<Demand>> {
        let mut diagram = self.diagram();
        diagram.mention(variables);
        let mut options = Vec::new();
        for (setting, demand) in settings.iter().zip(demands) {
            let mut parts: Vec<_> = setting.iter().map(|&one| diagram.candidate(one)).try_collect()?;
            parts.push(demand.map_or(Ok(ALWAYS), |demand| diagram.demand(demand))?);
            options.push(diagram.all(parts)?);
        }
        let root = diagram.any(options)?;
        diagram.finish(root)
    }
}

/// One sum over the cells and the variables, if the demands are sums whose totals are linear in those.
fn linear(board: &Board, settings: &[&Setting], demands: &[Option<&Demand>]) -> Option<Demand> {
    let sum_of = |demand: &Option<&Demand>| {
        if let Condition::Sum(sum) = &demand.as_ref()?.1 { Some(sum.clone()) } else { None }
    };
    let sums: Vec<Sum> = demands.iter().map(sum_of).collect::<Option<_>>()?;
    let (first, base) = (&sums[0], settings[0]);
    let digits: DigitSet = settings.iter().flat_map(|setting| setting.iter().map(|one| one.digit)).collect();
    let is_alike =
        |sum: &Sum| sum.weights == first.weights && sum.relation == first.relation && sum.is_within_limits();
    if !sums.iter().all(is_alike) || !(digits - board.numbers()).is_empty() {
        return None;
    }
    let slope = |place: usize| {
        let differs_here =
            |setting: &&Setting| (0..base.len()).all(|at| (setting[at] != base[at]) == (at == place));
        settings.iter().position(differs_here).map_or(0, |index| {
            (sums[index].total - first.total)
                / (board.value(settings[index][place].digit) - board.value(base[place].digit))
        })
    };
    let slopes = (0..base.len()).map(slope).collect_vec();
    let constant = |(setting, sum): (&&Setting, &Sum)| {
        let mut terms = setting.iter().zip(&slopes);
        terms.try_fold(sum.total, |rest, (one, slope)| {
            rest.checked_sub(slope.checked_mul(board.value(one.digit))?)
        })
    };
    let total = settings.iter().zip(&sums).map(constant).all_equal_value().ok()??;
    let mut weights: BTreeMap<Cell, i64> =
        demands[0]?.0.iter().copied().zip(first.weights.iter().copied()).collect();
    base.iter().zip(slopes).for_each(|(one, slope)| *weights.entry(one.cell).or_default() -= slope);
    weights.retain(|_, weight| *weight != 0);
    let sum = Sum { weights: weights.values().copied().collect(), relation: first.relation, total };
    (!weights.is_empty()).then(|| (weights.into_keys().collect(), Condition::Sum(sum)))
}
