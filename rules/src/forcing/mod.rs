//! Forcing: suppose a candidate and follow it through.

pub(crate) mod analyst;
pub(crate) mod forcing_chains;
pub(crate) mod forcing_net;
pub(crate) mod kraken_fish;
mod lemmas;
pub(crate) mod nested_net;
pub(crate) mod net;
mod net_text;
pub(crate) mod nishio;
pub(crate) mod supports;

use crate::technique::*;

const FAMILY: Family = Family { id: "forcing", tier: Tier::Assumption };
