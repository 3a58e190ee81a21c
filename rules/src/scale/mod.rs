//! The techniques of Sudoku Explainer's scale that no other family has in the same form. They exist so
//! that a rating agrees with published ones, and only a profile that names them runs them.
//!
//! The chains share one machinery, in which data flows one way:
//!
//! ```text
//! web (the position) -> trace (what a supposition leads to) -> argument (what a conclusion needs) -> step
//! ```

pub(crate) mod aligned;
mod argument;
pub(crate) mod branching;
mod canonical;
pub(crate) mod direct;
mod inner;
pub(crate) mod linear;
mod literal;
mod needs;
mod reach;
mod state;
mod text;
mod trace;
mod web;

use crate::technique::*;

pub(crate) const FAMILY_ID: &str = "scale";
const PATTERN: Family = Family { id: FAMILY_ID, tier: Tier::Pattern };
const ASSUMPTION: Family = Family { id: FAMILY_ID, tier: Tier::Assumption };
pub(crate) const UNIQUENESS: Family = Family { id: FAMILY_ID, tier: Tier::Uniqueness };

/// The most nodes that a chain can have with a bonus of this many tenths: 6, 8, 10, 14, 18, 26, 34, ...
fn most_nodes(bonus: usize) -> usize {
    if bonus < 48 { 2 + ((4 + bonus % 2 * 2) << (bonus / 2)) } else { usize::MAX }
}

/// The tenths that a chain of this many nodes adds to its rating.
fn length_bonus(nodes: usize) -> usize {
    (0..).take_while(|&bonus| nodes > most_nodes(bonus)).count()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_bonus_grows_by_a_half_and_a_third_in_turn() {
        let bonuses = [4, 6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27, 194, 195].map(super::length_bonus);
        assert_eq!(bonuses, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 11, 12]);
    }
}
