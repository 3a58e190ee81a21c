//! Relations between cells, other than that they differ.

pub(crate) mod cut;
pub(crate) mod pair_locked;
pub(crate) mod pair_support;
pub(crate) mod regions;
pub(crate) mod scan_support;

use crate::technique::*;

const FAMILY: Family = Family { id: "relations", tier: Tier::Pattern };
