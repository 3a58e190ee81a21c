//! Sums: the linear constraints in which every term is a weight times a cell's value.

use crate::model::limits::MAX_WEIGHT;

/// How a weighted sum compares with its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It equals the total.
    Equal,
    /// It does not exceed the total.
    AtMost,
    /// It differs from the total.
    Unequal,
}

impl Relation {
    /// Whether `sum` stands in this relation to `total`.
    #[inline]
    pub fn holds(self, sum: i64, total: i64) -> bool {
        self.may_hold([sum, sum], total)
    }

    /// Whether some sum from `least` to `most` does.
    #[inline]
    pub fn may_hold(self, [least, most]: [i64; 2], total: i64) -> bool {
        match self {
            Self::Equal => least <= total && total <= most,
            Self::AtMost => least <= total,
            Self::Unequal => least != total || most != total,
        }
    }
}

/// The cells' values, each times its weight, compared with a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// One non-zero weight per cell. With 32-bit values and these bounded by [`Sum::MAX_WEIGHT`],
    /// no running total overflows.
    pub weights: Vec<i64>,
    /// The comparison.
    pub relation: Relation,
    /// The right-hand side.
    pub total: i64,
}

impl Sum {
    /// The largest magnitude of a weight.
    pub const MAX_WEIGHT: i64 = MAX_WEIGHT;
    /// The largest magnitude of a total.
    pub const MAX_TOTAL: i64 = 1 << 60;

    /// `cell_count` values that add up to `total`.
    pub fn plain(cell_count: usize, total: i64) -> Self {
        Self { weights: vec![1; cell_count], relation: Relation::Equal, total }
    }

    /// Whether this is an equation with every weight 1, as in a killer cage.
    pub fn is_plain(&self) -> bool {
        self.relation == Relation::Equal && self.weights.iter().all(|&weight| weight == 1)
    }

    /// Whether the weights and the total are within their limits.
    pub fn is_within_limits(&self) -> bool {
        (-Self::MAX_TOTAL..=Self::MAX_TOTAL).contains(&self.total)
            && self.weights.iter().all(|weight| (-Self::MAX_WEIGHT..=Self::MAX_WEIGHT).contains(weight))
    }
}
