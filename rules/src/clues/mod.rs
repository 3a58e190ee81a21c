//! Clues as players see them: whole, two together, or with the house that they lie in. No rule here
//! knows a kind's name, so a kind that a setter declares gets them all.

pub(crate) mod classes;
pub(crate) mod combinations;
pub(crate) mod equal_cells;
pub(crate) mod few;
pub(crate) mod house_combinations;
pub(crate) mod look_ahead;
mod members;
pub(crate) mod pieces;
pub(crate) mod pigeonhole;
mod probing;
mod subsets;
mod unit;
pub(crate) mod whole;

pub(crate) use unit::step_name_of;

use crate::technique::*;

const FAMILY: Family = Family { id: "clues", tier: Tier::Pattern };
