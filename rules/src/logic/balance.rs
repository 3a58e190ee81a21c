//! Quick proofs that a candidate has no count, which spare a linear program.
//!
//! Give each candidate a dual variable. Those of a truth must add up to at least 1, and those of a link to at most 1.
//! Adding that up over a count of rank r shows that its victim's variable is at most r / (r + 1). So variables that fit,
//! with a larger one for some candidate, rule out all such counts against it. They are sought by scaling each set in
//! turn (iterative proportional fitting).

use coverset_engine::graph::NodeId;
use microlp::ComparisonOp;
use rustc_hash::FxHashSet;

use super::pool::Numbered;

/// A row whose sum is this near to 1 is scaled further than it asks, by this part. That takes fewer rounds.
const NEARLY_RIGHT: f64 = 0.25;
const OVERSHOOT: f64 = 0.5;

/// Candidates, and how the sum of their dual variables must compare with 1.
pub(super) type Row<'a> = (&'a [NodeId], ComparisonOp);

pub(super) fn rows<'a>(truths: &[&'a Numbered], links: &[&'a Numbered]) -> Vec<Row<'a>> {
    let sides = [truths, links].map(|sets| sets.iter().map(|set| &set.members[..]));
    let [truths, links] = sides.clone().map(FxHashSet::from_iter);
    let comparison = |members| match (truths.contains(members), links.contains(members)) {
        (true, true) => ComparisonOp::Eq,
        (true, false) => ComparisonOp::Ge,
        (false, _) => ComparisonOp::Le,
    };
    let mut seen = FxHashSet::default();
    sides
        .into_iter()
        .flatten()
        .filter(|&members| seen.insert(members))
        .map(|members| (members, comparison(members)))
        .collect()
}

/// Scales each row once, and returns the sum of their errors. `applied` has each row's factors so far, since an
/// inequality may give back what it has taken, and no more.
pub(super) fn rescale(rows: &[Row], duals: &mut [f64], applied: &mut [f64]) -> f64 {
    let mut error = 0.0;
    for ((members, comparison), applied) in rows.iter().zip(applied) {
        let wanted = members.iter().map(|&member| duals[member]).sum::<f64>().recip();
        let factor = match comparison {
            ComparisonOp::Eq if (wanted - 1.0).abs() < NEARLY_RIGHT => wanted + OVERSHOOT * (wanted - 1.0),
            ComparisonOp::Eq => wanted,
            ComparisonOp::Ge => wanted.max(applied.recip()),
            ComparisonOp::Le => wanted.min(applied.recip()),
        };
        *applied *= factor;
        error += (factor - 1.0).abs();
        members.iter().for_each(|&member| duals[member] *= factor);
    }
    error
}

/// Whether these `rounds` show that no count within the limits removes `victim`. The variables need not fit exactly, as long as the errors of
/// so few sets cannot make up for the victim's excess.
pub(super) fn rules_out(
    rows: &[Row],
    count: usize,
    victim: NodeId,
    most_rank: usize,
    most_truths: usize,
    rounds: usize,
) -> bool {
    let (mut duals, mut applied) = (vec![1.0_f64; count], vec![1.0; rows.len()]);
    let (rank, most_sets) = (most_rank as f64, (2 * most_truths + most_rank) as f64);
    (0..rounds).any(|_| {
        duals[victim] = duals[victim].max((rank + 0.5) / (rank + 1.0));
        rescale(rows, &mut duals, &mut applied);
        let excess = (rank + 1.0) * duals[victim].min(1.0) - rank;
        rows.iter().all(|(members, comparison)| {
            let surplus = members.iter().map(|&member| duals[member]).sum::<f64>() - 1.0;
            let error = match comparison {
                ComparisonOp::Eq => surplus.abs(),
                ComparisonOp::Ge => -surplus,
                ComparisonOp::Le => surplus,
            };
            excess > 0.0 && most_sets * error < excess
        })
    })
}
