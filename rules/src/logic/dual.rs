//! A quick proof, by linear programming duality, that some truths make no small count against a victim. It
//! spares the search for that count.
//!
//! There is a dual variable `y` for each candidate, `r` for the limit on rank and `s` for the limit on size,
//! none negative. For a truth or link, let `b` be `r` if it holds the victim, and `r + 1` otherwise. Suppose
//! that `sum(y) <= b` over every link, and `sum(y) + s >= b` over every truth. Adding these up over a count
//! gives `r * rank + s * size >= 1`. So if that is below 1 for the largest rank and size allowed, there is no
//! count.

use coverset_engine::graph::NodeId;

use super::pool::{Numbered, Pool};
use super::program::tie_break;
use crate::simplex::{Row, Vertex};
use crate::technique::*;

/// The indices of the dual variables `r` and `s`. Those of the candidates follow.
const RANK: usize = 0;
const SIZE: usize = 1;
const FIRST_CANDIDATE: usize = 2;
const TOLERANCE: f64 = 1e-6;
/// How far below 1 the dual objective must stay, to be safe from rounding.
const MARGIN: f64 = 1e-3;
const MOST_ROUNDS: usize = 100;

/// Whether a dual solution rules out every count of `truths` that removes `victim` within the limits.
pub(super) fn rule_out(
    pool: Pool,
    victim: NodeId,
    truths: &[&Numbered],
    most_rank: usize,
    most_truths: usize,
) -> bool {
    let members =
        truths.iter().flat_map(|truth| &truth.members).copied().sorted_unstable().dedup().collect_vec();
    let variable = |node: &NodeId| Some(FIRST_CANDIDATE + members.binary_search(node).ok()?);
    // `sum(y) + s - b >= 0` for a truth (`sign` 1), and `b - sum(y) >= 0` for a link (`sign` -1).
    let row = |set: &Numbered, sign: f64| {
        let mut terms = Vec::with_capacity(set.members.len() + FIRST_CANDIDATE);
        terms.extend(set.members.iter().filter_map(variable).map(|index| (index, sign)));
        terms.push((RANK, -sign));
        terms.extend((sign > 0.0).then_some((SIZE, 1.0)));
        Row { terms, least: if set.members.contains(&victim) { 0.0 } else { sign } }
    };
    let links = pool.links_through(members.iter().copied()).map(|link| row(link, -1.0));
    let rows = truths.iter().map(|truth| row(truth, 1.0)).chain(links).collect_vec();
    let limits = [most_rank.max(1) as f64, most_truths as f64];
    let costs = limits
        .into_iter()
        .chain((0..members.len()).map(|index| 1e-6 + tie_break(index) / 10.0))
        .collect_vec();
    let mut vertex = Vertex::of_box(&vec![[0.0; 2]; costs.len()], &costs);
    for _ in 0..MOST_ROUNDS {
        let mut has_moved = false;
        for row in &rows {
            if row.shortfall(&vertex.point) > TOLERANCE {
                has_moved = true;
                if vertex.meet(row).is_none() {
                    return false;
                }
            }
        }
        for variable in 0..costs.len() {
            if vertex.point[variable] < -TOLERANCE {
                has_moved = true;
                if vertex.meet(&Row { terms: vec![(variable, 1.0)], least: 0.0 }).is_none() {
                    return false;
                }
            }
        }
        if limits[RANK] * vertex.point[RANK] + limits[SIZE] * vertex.point[SIZE] > 1.0 - MARGIN {
            return false;
        }
        if !has_moved {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use coverset_engine::Interrupt;
    use coverset_engine::search::Simd;
    use coverset_engine::solve::{SolutionCounter, Solver};

    use super::super::pool::Singles;
    use super::super::program::{Goal, Program};
    use super::*;
    use crate::profiles;
    use crate::testing::*;

    #[test]
    fn only_truths_without_a_count_are_ruled_out() {
        // By Arto Inkala, with its first row filled in.
        let givens = "162857493.3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let setup = Case::new("classic").with(&format!("givens = '{givens}'")).setup();
        let counter = SolutionCounter { simd: Simd::Auto, interrupt: Interrupt::NEVER };
        let position = Solver::new(&profiles::of_rules("singles").unwrap(), counter).solve(&setup).end;
        let view = View::new(&position, Interrupt::NEVER);
        let pool = Pool::of(&view).unwrap();
        let (mut singles, mut verdicts) = (Singles::new(pool), Vec::new());
        for victim in 0..pool.graph.candidate_count() {
            let Some(truths) = singles.refute(victim, true) else { continue };
            for (rank, size) in [(1, 3), (2, 16)] {
                let any = Program::new(pool, Goal::False(victim), pool.truths(&truths));
                let is_ruled_out = rule_out(pool, victim, &any.truths, rank, size);
                let count =
                    Program { most_truths: Some(size), most_rank: Some(rank), ..any }.solve().unwrap();
                verdicts.push([is_ruled_out, count.is_some()]);
            }
        }
        assert!(!verdicts.contains(&[true, true]));
        assert!(verdicts.contains(&[true, false]) && verdicts.contains(&[false, true]), "{verdicts:?}");
    }
}
