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
fn describe_pairs(step: &Step, position: &Position) -> Text {
    let pairs =
        step.constraints("pair").unique_by(|&&id| notation::constraint_name(position, id)).collect_vec();
    let all = pairs.iter().listed("and");
    if pairs.len() > 1 && all.render(position).len() > LONGEST_LIST {
        text!("{}, and likewise for {}", pairs[0], notation::counted(pairs.len() - 1, "other pair"))
    } else {
        all
    }
}
