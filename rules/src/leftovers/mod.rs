//! Leftovers: what remains when houses are added and subtracted.

pub(crate) mod hidden_house;
pub(crate) mod law;
#[cfg(test)]
mod law_tests;
mod promises;
mod transfer;

use crate::technique::*;

const FAMILY: Family = Family { id: "leftovers", tier: Tier::Pattern };
