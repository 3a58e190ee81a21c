//! An order of candidates that depends on how they are linked, and not on their cells or digits.
//!
//! A dynamic chain's length depends on the order in which inferences are drawn. In this order it is the
//! same for a position and for every relabelled or shuffled copy.
//!
//! The method is colour refinement: a candidate's colour is hashed with those of its neighbours until no
//! class splits. If some are still alike, one is singled out. They are then all but certainly images of
//! each other under a symmetry of the position, so it does not matter which.

use coverset_engine::Interrupt;

use crate::technique::*;

/// Candidates that belong together, and a number for the way in which they do.
pub(super) struct Group<'a> {
    pub kind: u64,
    pub members: &'a [usize],
}

/// The finaliser of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// The candidates in order, given those that each excludes.
pub(super) fn order(
    excluded: &[Vec<usize>],
    groups: &[Group],
    interrupt: Interrupt,
) -> Result<Vec<usize>, Interrupted> {
    let mut colours = vec![0; excluded.len()];
    let mut order = (0..excluded.len()).collect_vec();
    let mut ties = usize::MAX;
    loop {
        interrupt.check()?;
        colours = refined(&colours, excluded, groups);
        order.sort_unstable_by_key(|&node| colours[node]);
        let mut alike = order.windows(2).filter(|pair| colours[pair[0]] == colours[pair[1]]);
        let Some(&[first, _]) = alike.next() else { return Ok(order) };
        let left = alike.count();
        if left >= ties {
            colours[first] = mix(colours[first]);
        }
        ties = left;
    }
}

fn refined(colours: &[u64], excluded: &[Vec<usize>], groups: &[Group]) -> Vec<u64> {
    let sum = |nodes: &[usize]| nodes.iter().fold(0u64, |sum, &node| sum.wrapping_add(colours[node]));
    let mut next =
        colours.iter().zip(excluded).map(|(&own, others)| mix(mix(own) ^ sum(others))).collect_vec();
    for Group { kind, members } in groups {
        let colour = mix(sum(members) ^ mix(kind << 32 | members.len() as u64));
        members.iter().for_each(|&member| next[member] = next[member].wrapping_add(colour));
    }
    next.into_iter().map(mix).collect()
}
