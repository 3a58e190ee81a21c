//! Wings: named short patterns built on cells with few candidates.

pub(crate) mod m_wing;
pub(crate) mod remote_pair;
pub(crate) mod three_links;
pub(crate) mod xyz_wing;

use crate::technique::*;

const FAMILY: Family = Family { id: "wings", tier: Tier::Pattern };
