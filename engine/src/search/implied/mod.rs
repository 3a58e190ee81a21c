//! Implied constraints: those that every solution meets anyway, and that let a hard search see more.

mod crossings;
mod equal_sums;

use crate::Layout;
use crate::model::{Condition, Constraint};

struct Implied(Vec<Constraint>);

/// The layout's implied constraints, derived on first use.
pub(super) fn of(layout: &Layout) -> &[Constraint] {
    let derive = |layout: &Layout| {
        let scans = crossings::derive(layout).into_iter().map(|(cells, scan)| (cells, Condition::Scan(scan)));
        let sums = equal_sums::derive(layout).into_iter().map(|(cells, sum)| (cells, Condition::Sum(sum)));
        Implied(scans.chain(sums).map(|(cells, condition)| Constraint::unnamed(cells, condition)).collect())
    };
    &layout.derived(derive).0
}
