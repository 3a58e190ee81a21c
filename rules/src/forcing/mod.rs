//! Forcing: suppose a candidate and follow it through.

pub(crate) mod analyst;
pub(crate) mod forcing_chains;
pub(crate) mod forcing_net;
pub(crate) mod kraken_fish;
mod lemmas;
pub(crate) mod nested_net;
mod net_text;
pub(crate) mod nishio;

use crate::technique::*;

const FAMILY: Family = Family { id: "forcing", tier: Tier::Assumption };
