//! General logic: counts of truths and links of any shape, most of them found by linear programming.
//!
//! Floating point only ever proposes sets. What follows from them is worked out by [`Tally`], in integers.

mod balance;
mod closure;
mod dual;
mod find;
pub(crate) mod general;
mod pool;
mod program;
pub(crate) mod rank_zero;
pub(crate) mod sk_loop;
mod small;
mod text;
pub(crate) mod tridagon;
mod workbench;

pub use find::{Query, find};
pub use text::{sets_as_typed, sets_text};
pub use workbench::{links_for, smallest_count};

use crate::Tally;
use crate::technique::*;

const FAMILY: Family = Family { id: "logic", tier: Tier::Pattern };

/// Offers all that `tally` removes, and returns it.
fn offer(position: &Position, tally: &Tally, findings: &mut Findings) -> Vec<Candidate> {
    let victims = tally.victims(position);
    findings.offer(size(tally), Outcome::eliminating(victims.clone()), |_| tally.reasoning());
    victims
}

/// Fewer truths first, then the lower rank.
fn size(tally: &Tally) -> usize {
    const RANKS: i64 = 16;
    tally.truths.len() * RANKS as usize + tally.rank().clamp(0, RANKS - 1) as usize
}
