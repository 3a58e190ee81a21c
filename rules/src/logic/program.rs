//! The cheapest count for one goal, as an integer program.
//!
//! Each truth and each link has a weight, the number of times that it is listed. No candidate may have a
//! negative net, and the victim's must exceed the rank. Where the optimum is fractional, a multiple of
//! it is a count too, and a bounded branch and bound looks for a smaller one.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use coverset_engine::graph::NodeId;
use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, Variable};

use super::pool::{Numbered, Pool};
use crate::Tally;
use crate::technique::*;

/// A weight this near to a whole number is taken for it.
const TOLERANCE: f64 = 1e-5;
/// The largest multiple of a fractional optimum that is tried.
const MOST_SCALE: usize = 360;
/// A branch must promise to save this much, in truths.
const WORTHWHILE: f64 = 0.5;
/// No count that is returned has more truths.
const MOST_TRUTHS: usize = 2000;

/// What a count must show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    False(NodeId),
    /// Without this candidate, fewer links than truths cover the truths.
    True(NodeId),
    /// Nothing but that the truths are covered.
    Cover,
}

/// How often a truth may be listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Times {
    Any,
    AtMostOnce,
    Once,
}

/// The counts to choose from.
pub(super) struct Program<'a> {
    pub pool: Pool<'a>,
    pub goal: Goal,
    pub truths: Vec<&'a Numbered>,
    pub times: Times,
    /// What a cell costs as a truth, where any other costs 1.
    pub cell_cost: f64,
    pub allows_link: &'a dyn Fn(&Set) -> bool,
    pub most_truths: Option<usize>,
    pub most_rank: Option<usize>,
    /// How many branches may be tried.
    pub effort: usize,
}

/// A set in the program.
struct Column<'a> {
    set: &'a Numbered,
    is_truth: bool,
    cost: f64,
    weight: Variable,
}

impl Column<'_> {
    /// What listing the set adds to the rank, and to the net of each member.
    fn sign(&self) -> f64 {
        if self.is_truth { -1.0 } else { 1.0 }
    }
}

impl<'a> Program<'a> {
    /// Any count for `goal` that is made of `truths`.
    pub fn new(pool: Pool<'a>, goal: Goal, truths: Vec<&'a Numbered>) -> Self {
        Self {
            pool,
            goal,
            truths,
            times: Times::Any,
            cell_cost: 1.0,
            allows_link: &|_| true,
            most_truths: None,
            most_rank: None,
            effort: 40,
        }
    }

    /// The cheapest count found. It has been checked in integers to reach the goal within the limits.
    pub fn solve(&self) -> Result<Option<Tally>, Interrupted> {
        let interrupt = self.pool.view.interrupt;
        interrupt.check()?;
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let columns = self.columns(&mut problem);
        let Some(root) = self.constrained(problem, &columns).and_then(|problem| problem.solve().ok()) else {
            return Ok(None);
        };
        let mut best: Option<(f64, Tally)> = None;
        let mut branches = Vec::new();
        let mut reached = Some(root);
        for _ in 0..=self.effort {
            interrupt.check()?;
            let bar = best.as_ref().map_or(f64::INFINITY, |(cost, _)| cost - WORTHWHILE);
            if let Some(solution) = reached.filter(|solution| solution.objective() < bar) {
                best = self.scaled(&columns, &solution, bar).or(best);
                if let Some(weight) = most_fractional(&columns, &solution) {
                    let value = solution[weight];
                    branches.push((solution.clone(), weight, ComparisonOp::Le, value.floor()));
                    branches.push((solution, weight, ComparisonOp::Ge, value.ceil()));
                }
            }
            let bar = best.as_ref().map_or(f64::INFINITY, |(cost, _)| cost - WORTHWHILE);
            branches.retain(|(parent, ..)| parent.objective() < bar);
            let Some((parent, weight, comparison, bound)) = branches.pop() else { break };
            reached = parent.add_constraint([(weight, 1.0)], comparison, bound).ok();
        }
        Ok(best.map(|(_, tally)| tally))
    }

    fn columns(&self, problem: &mut Problem) -> Vec<Column<'a>> {
        let (truth_bounds, link_cost) = match self.times {
            Times::Any => ((0.0, f64::INFINITY), 0.05),
            Times::AtMostOnce => ((0.0, 1.0), 0.05),
            Times::Once => ((1.0, 1.0), 1.0),
        };
        let truths = self.truths.iter().map(|&truth| {
            let cost = if matches!(truth.set, Set::Cell(_)) { self.cell_cost } else { 1.0 };
            (truth, true, cost, truth_bounds)
        });
        let links = self.pool.links_through(self.truths.iter().flat_map(|truth| &truth.members).copied());
        // Of two links that serve, the longer removes more.
        let links = links
            .filter(|link| (self.allows_link)(&link.set))
            .map(|link| (link, false, link_cost + 0.004 / link.members.len() as f64, (0.0, f64::INFINITY)));
        let column = |(index, (set, is_truth, cost, bounds))| {
            let cost = cost + tie_break(index);
            Column { set, is_truth, cost, weight: problem.add_var(cost, bounds) }
        };
        truths.chain(links).enumerate().map(column).collect()
    }

    /// The problem with its rows, unless there is nothing to count.
    fn constrained(&self, mut problem: Problem, columns: &[Column]) -> Option<Problem> {
        let mut nets: BTreeMap<NodeId, Vec<(Variable, f64)>> =
            self.truths.iter().flat_map(|truth| &truth.members).map(|&member| (member, Vec::new())).collect();
        nets.first_key_value()?;
        for column in columns {
            for member in &column.set.members {
                nets.entry(*member).and_modify(|net| net.push((column.weight, column.sign())));
            }
        }
        for (_, net) in nets.into_iter().filter(|&(node, _)| self.goal != Goal::True(node)) {
            problem.add_constraint(net, ComparisonOp::Ge, 0.0);
        }
        let term = |column: &Column| (column.weight, column.sign());
        match self.goal {
            // The rank less the victim's net is the rank of the sets without the victim.
            Goal::False(victim) => {
                let others = columns.iter().filter(|column| !column.set.members.contains(&victim));
                problem.add_constraint(others.map(term), ComparisonOp::Le, -1.0);
            }
            Goal::True(_) => problem.add_constraint(columns.iter().map(term), ComparisonOp::Le, -1.0),
            Goal::Cover => {}
        }
        if let Some(most) = self.most_rank {
            problem.add_constraint(columns.iter().map(term), ComparisonOp::Le, most as f64);
        }
        if let Some(most) = self.most_truths {
            let truths = columns.iter().filter(|column| column.is_truth);
            problem.add_constraint(truths.map(|column| (column.weight, 1.0)), ComparisonOp::Le, most as f64);
        }
        Some(problem)
    }

    /// The least whole multiple of `solution` and its cost, if that is under `bar` and does the job.
    fn scaled(&self, columns: &[Column], solution: &Solution, bar: f64) -> Option<(f64, Tally)> {
        let used = columns.iter().map(|column| (column, solution[column.weight]));
        let used = used.filter(|&(_, weight)| weight > TOLERANCE).collect_vec();
        let most_scale = if self.times == Times::Any { MOST_SCALE } else { 1 };
        let mut scales = (1..=most_scale).map(|scale| scale as f64);
        let scale =
            scales.find(|scale| used.iter().all(|(_, weight)| fraction(weight * scale) < TOLERANCE))?;
        let cost = scale * used.iter().map(|(column, weight)| column.cost * weight).sum::<f64>();
        let side = |is_truth| {
            let side = used.iter().filter(move |(column, _)| column.is_truth == is_truth);
            side.flat_map(|(column, weight)| repeat_n(&column.set.set, (weight * scale).round() as usize))
        };
        if cost >= bar || side(true).nth(self.most_truths.unwrap_or(MOST_TRUTHS)).is_some() {
            return None;
        }
        let [truths, links] =
            [true, false].map(|is_truth| side(is_truth).cloned().sorted_unstable().collect());
        let tally = Tally::new(self.pool.view.position, truths, links);
        self.is_met_by(&tally).then_some((cost, tally))
    }

    fn is_met_by(&self, tally: &Tally) -> bool {
        let candidate = |node| self.pool.graph.candidate(node);
        let reaches_goal = match self.goal {
            Goal::False(victim) => tally.counted(self.pool.view.position).contains(&candidate(victim)),
            Goal::True(node) => tally.rank() < 0 && tally.fins().all(|fin| fin == candidate(node)),
            Goal::Cover => tally.fins().next().is_none(),
        };
        reaches_goal && self.most_rank.is_none_or(|most| tally.rank() <= most as i64)
    }
}

/// A tiny cost that differs from set to set. Among equal costs the simplex method stalls.
pub(super) fn tie_break(index: usize) -> f64 {
    (index * 7919 % 1009) as f64 * 1e-7
}

/// The distance to the nearest whole number.
fn fraction(value: f64) -> f64 {
    (value - value.round()).abs()
}

/// The weight to branch on: a truth's if any is fractional, and the one nearest to rounding up.
fn most_fractional(columns: &[Column], solution: &Solution) -> Option<Variable> {
    let fractional = columns.iter().filter(|column| fraction(solution[column.weight]) >= TOLERANCE);
    let urgency =
        |column: &&Column| (column.is_truth, (solution[column.weight].fract() / TOLERANCE).round() as i64);
    fractional.max_by_key(urgency).map(|column| column.weight)
}
