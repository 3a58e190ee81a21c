//! Clues as players see them: whole, two together, or with the house that they lie in. No rule here
//! knows a kind's name, so a kind that a setter declares gets them all.

pub(crate) mod classes;
pub(crate) mod few;
mod group;
pub(crate) mod look_ahead;
mod refutation;
pub(crate) mod whole;
pub(crate) mod words;

use crate::technique::*;

const FAMILY: Family = Family { id: "clues", tier: Tier::Pattern };
