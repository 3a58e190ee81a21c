//! Exocets. One theorem covers every form, and the names are labels on it.
//!
//! The *base* is m cells that see each other, so it holds m different digits. A *slot* has room for one
//! base digit: it is a cell, or two cells of which one must hold some other digit. The slots' cells are
//! the *targets*. A base digit is *bound* if it must be in a target whenever it is in the base, and is
//! otherwise a *wildcard*. With w wildcards, at least m - w digits in the base are bound, and each needs
//! a slot of its own. So if there are exactly m - w slots, every wildcard is in the base and the slots
//! hold the other digits of the base, one each. That is the *lock*.
//!
//! [`search`] finds locks from each digit's [`templates`], [`count`] explains why a digit is bound, and
//! [`eliminations`] draws the consequences.

mod arrangements;
mod count;
pub(crate) mod double;
mod eliminations;
mod grid;
mod hitting;
mod mirrors;
pub(crate) mod named;
pub(crate) mod pairs;
mod pattern;
pub(crate) mod probe;
mod proof;
mod search;
mod templates;
#[cfg(test)]
mod tests;
mod text;

use crate::technique::*;

const FAMILY: Family = Family { id: "exocet", tier: Tier::Pattern };
