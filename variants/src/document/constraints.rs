//! The keys in the entries of `requires`, `houses`, `cages` and `pairs`.

use coverset_engine::layout::MAX_SIDE;

use super::declare::*;
use super::scope::{CELL_VARIABLES, GRID_VARIABLES, PAIR_VARIABLES};
use crate::expression::Expression;

keys! {
    /// Something that a variant needs of its puzzles.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Requirement: Write {
        /// What is needed.
        need: Need = OneOf,
        /// What to say when a puzzle lacks it.
        message: String = Required(text()),
    }
}

choice! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Need {
        /// A key that must be set.
        Key(String) as "key" = Required(text()),
        /// A condition on the grid's measures.
        Rule(Expression) as "rule" = Required(condition(GRID_VARIABLES)),
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct HouseEntry: Write {
        /// What explanations call it. Several houses get a number each.
        name: Option<String> = Optional(text()),
        /// A word for explanations, such as "diagonal".
        kind: Option<String> = Optional(text()),
        /// Its cells.
        members: Members = OneOf,
    }
}

choice! {
    /// How an entry of `houses` picks its cells.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Members {
        /// The cells of one house.
        Cells(String) as "cells" = Required(cells()),
        /// A map with a label for each house.
        Map(String) as "map" = Required(lines()),
        /// A formula over each grid.
        Formula(Formula) = Inline,
    }
}

keys! {
    /// Of the cells that pass `filter`, those with equal values of `by` form a house.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Formula: Write {
        /// An expression that sorts the cells into one house per value.
        by: Option<Expression> = Optional(expression(CELL_VARIABLES)),
        /// A condition that the cells must pass.
        filter as "where": Option<Expression> = Optional(condition(CELL_VARIABLES)),
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct CageEntry: Write {
        /// What sums and explanations call it.
        name: Option<String> = Optional(text()),
        /// Its cells.
        cells: String = Required(cells()),
        /// Its clue.
        total: Option<Total> = AtMostOneOf,
        /// Whether it forbids repeats.
        distinct: Option<bool> = Optional(truth()),
    }
}

choice! {
    /// A cage's clue under the key that gives it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) enum Total {
        /// The sum of its digits.
        Sum(i64) as "sum" = Required(integer()),
        /// The product of its digits.
        Product(i64) as "product" = Required(integer()),
        /// The larger of its two digits less the smaller.
        Difference(i64) as "difference" = Required(integer()),
        /// The larger of its two digits over the smaller.
        Quotient(i64) as "quotient" = Required(integer()),
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct PairEntry: Write {
        /// A condition on the first digit, a, and the second, b.
        rule: Expression = Required(condition(PAIR_VARIABLES)),
        /// The pairs that it holds for.
        ends: Ends = OneOf,
    }
}

const REACH: i64 = MAX_SIDE as i64;

choice! {
    /// How an entry of `pairs` picks its cells.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Ends {
        /// Two cells for each pair.
        Cells(Vec<String>) as "cells" = Required(texts()),
        /// Steps down and right, from every cell to its partner.
        Offsets(Vec<[i64; 2]>) as "offsets" = Required(list(two(integer_in(-REACH, REACH)))),
    }
}
