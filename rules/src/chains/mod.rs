//! Chains on the link graph, and the machinery that the named short patterns and forcing chains share.

pub(crate) mod aic;
pub(crate) mod chain;
mod closure;
pub(crate) mod eureka;
pub(crate) mod search;
pub(crate) mod short;

use crate::technique::*;

const FAMILY: Family = Family { id: "chains", tier: Tier::Pattern };
