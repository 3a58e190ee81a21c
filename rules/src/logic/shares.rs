//! A quick proof that some truths make no small count against a victim, which spares its linear program.
//!
//! Give each candidate a share, and name a toll on rank and one on size. Let each set be *due* the rank's
//! toll, and 1 more unless it holds the victim. Suppose that every link's shares are at most its due, and every
//! truth's, with the size's toll, at least its due. Adding these up over a count shows that the tolls for its
//! rank and size come to 1 or more. So if those of the largest count allowed come to less, there is none.

use coverset_engine::graph::NodeId;

use super::pool::{Numbered, Pool};
use super::program::tie_break;
use crate::simplex::{Row, Vertex};
use crate::technique::*;

/// The variables of the tolls. Those of the shares follow.
const RANK: usize = 0;
const SIZE: usize = 1;
const TOLLS: usize = 2;
const TOLERANCE: f64 = 1e-6;
/// How far below 1 the tolls must stay, to be safe from rounding.
const MARGIN: f64 = 1e-3;
const MOST_ROUNDS: usize = 100;

/// Whether shares rule out every count of `truths` that removes `victim` within the limits.
pub(super) fn rule_out(
    pool: Pool,
    victim: NodeId,
    truths: &[&Numbered],
    most_rank: usize,
    most_truths: usize,
) -> bool {
    let members =
        truths.iter().flat_map(|truth| &truth.members).copied().sorted_unstable().dedup().collect_vec();
    let variable = |node: &NodeId| Some(TOLLS + members.binary_search(node).ok()?);
    // The shares less the due, times `sign`, are not negative.
    let row = |set: &Numbered, sign: f64| {
        let mut terms = Vec::with_capacity(set.members.len() + TOLLS);
        terms.extend(set.members.iter().filter_map(variable).map(|share| (share, sign)));
        terms.push((RANK, -sign));
        terms.extend((sign > 0.0).then_some((SIZE, 1.0)));
        Row { terms, least: if set.members.contains(&victim) { 0.0 } else { sign } }
    };
    let links = pool.links_through(members.iter().copied()).map(|link| row(link, -1.0));
    let rows = truths.iter().map(|truth| row(truth, 1.0)).chain(links).collect_vec();
    let tolls = [most_rank.max(1) as f64, most_truths as f64];
    let costs =
        tolls.into_iter().chain((0..members.len()).map(|share| 1e-6 + tie_break(share) / 10.0)).collect_vec();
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
        if tolls[RANK] * vertex.point[RANK] + tolls[SIZE] * vertex.point[SIZE] > 1.0 - MARGIN {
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
    use coverset_engine::solve::{Solver, Surveyor};

    use super::super::program::{Goal, Program};
    use super::super::singles::Singles;
    use super::*;
    use crate::profiles;
    use crate::testing::*;

    #[test]
    fn only_truths_without_a_count_are_ruled_out() {
        // By Arto Inkala, with its first row filled in.
        let givens = "162857493.3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let setup = Case::new("classic").with(&format!("givens = '{givens}'")).setup();
        let surveyor = Surveyor { simd: Simd::Auto, interrupt: Interrupt::NEVER };
        let position = Solver::new(&profiles::of_rules("singles").unwrap(), surveyor).solve(&setup).end;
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
