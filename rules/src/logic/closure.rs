//! Which candidates some count of rank 0 removes.
//!
//! A count of rank 0 removes a candidate exactly when its [dual variable](super::balance) must be 0. This only says where
//! to look: each elimination still needs its count.

use coverset_engine::graph::NodeId;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rustc_hash::FxHashMap;

use super::balance::{Row, rescale, rows};
use super::pool::{MOST_CANDIDATES, Pool};
use super::program::tie_break;
use crate::technique::*;

/// How often the dual variables are rescaled before the question goes to the linear program.
const ROUNDS: usize = 600;
/// Balanced dual variables rule out the counts that list no set more often than this.
const MOST_REPEATS: f64 = 8.0;

struct Closure(Vec<NodeId>);

/// The dual variables of the last position that had only equations and was balanced.
#[derive(Default)]
struct WarmStart(FxHashMap<Candidate, f64>);

/// The candidates that rank 0 logic removes. There are none in a grid too open for a linear program.
pub(super) fn victims<'a>(view: &'a View<'a>) -> Result<&'a [NodeId], Interrupted> {
    let closure = view.derived(|| {
        let count = view.position.open_candidates().count();
        if !(1..=MOST_CANDIDATES).contains(&count) {
            return Ok(Closure(Vec::new()));
        }
        let pool = Pool::of(view)?;
        let rows = rows(&pool.graph.truths().iter().collect_vec(), &pool.links().iter().collect_vec());
        if rows.iter().any(|(members, _)| members.is_empty())
            || view.with_warm_start(|earlier| can_be_balanced(pool, &rows, earlier))?
        {
            return Ok(Closure(Vec::new()));
        }
        // If every variable must be 0 the position has no solution, which others explain better.
        Ok(Closure(forced_to_zero(&rows, count).filter(|victims| victims.len() < count).unwrap_or_default()))
    })?;
    Ok(&closure.0)
}

/// Whether scaling each row in turn leads to dual variables that fit and are
/// all well above 0. In a count of rank 0 the victim's variable is at most the sum of the errors of the sets,
/// so then there is none. This settles most positions in a fraction of the time of a linear program.
fn can_be_balanced(
    pool: Pool,
    rows: &[Row],
    WarmStart(earlier): &mut WarmStart,
) -> Result<bool, Interrupted> {
    let (view, candidates) =
        (pool.view, (0..pool.graph.candidate_count()).map(|node| pool.graph.candidate(node)));
    let mut duals =
        candidates.clone().map(|candidate| earlier.get(&candidate).copied().unwrap_or(1.0)).collect_vec();
    let mut applied = vec![1.0_f64; rows.len()];
    for _ in 0..ROUNDS {
        view.interrupt.check()?;
        let error = rescale(rows, &mut duals, &mut applied);
        if duals.iter().all(|&dual| dual > MOST_REPEATS * error) {
            if rows.iter().all(|(_, comparison)| matches!(comparison, ComparisonOp::Eq)) {
                earlier.extend(candidates.zip(duals));
            }
            return Ok(true);
        }
    }
    Ok(false)
}

/// The candidates whose variables must be 0, by one program for all. The rows add up to any common total in
/// place of 1, so a variable that can be positive can be 1 or more. Each is split into a part up to 1, which
/// is maximised, and the rest.
fn forced_to_zero(rows: &[Row], count: usize) -> Option<Vec<NodeId>> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let total = problem.add_var(0.0, (0.0, f64::INFINITY));
    let parts = |node| {
        [problem.add_var(-1.0, (0.0, 1.0)), problem.add_var(tie_break(node) / 100.0, (0.0, f64::INFINITY))]
    };
    let parts = (0..count).map(parts).collect_vec();
    for &(members, comparison) in rows {
        let duals = members.iter().flat_map(|&member| parts[member]).map(|part| (part, 1.0));
        problem.add_constraint(duals.chain([(total, -1.0)]), comparison, 0.0);
    }
    let solution = problem.solve().ok()?;
    Some((0..count).filter(|&node| solution[parts[node][0]] < 0.5).collect())
}
