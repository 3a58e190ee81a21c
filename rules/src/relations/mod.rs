//! Relations between cells, other than that they differ.

pub(crate) mod cut;
pub(crate) mod pair_locked;
pub(crate) mod pair_support;
pub(crate) mod scan_support;

use crate::technique::*;

const FAMILY: Family = Family { id: "relations", tier: Tier::Pattern };

/// Past this many characters, one pair stands for the others.
const LONGEST_LIST: usize = 56;

/// The rules of a step's pairs.
fn describe_pairs(step: &Step, position: &Position) -> String {
    let pairs =
        step.constraints("pair").map(|&id| notation::constraint_name(position, id)).unique().collect_vec();
    let all = notation::list(pairs.iter().cloned(), "and");
    if pairs.len() > 1 && all.len() > LONGEST_LIST {
        format!("{}, and likewise for {}", pairs[0], notation::counted(pairs.len() - 1, "other pair"))
    } else {
        all
    }
}
