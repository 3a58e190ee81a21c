//! The keys of a kind that say without a machine what would take one: counts, runs and ranks.

use super::declare::*;
use crate::expression::Expression;

/// What is known of two cells of a clue.
pub(super) const OF_PAIR: &[&str] = &["i", "j", "a", "b"];
/// What a rule of `runs` knows beside the kind's own names: the run's total, and that of the run before.
pub(crate) const RUN_VARIABLES: [&str; 2] = ["run", "previous"];

keys! {
    #[derive(Debug)]
    pub(crate) struct CountRule {
        /// The place of the cell a whose digit tells the count. By default, the cell that names the clue.
        at: Option<Expression> = Optional(kind_number(&[])),
        /// A condition on each cell b and the one before it, a. The view along a ray ends where it fails.
        sight as "while": Option<Expression> = Optional(kind_condition(OF_PAIR)),
        /// A condition that a cell b, at the place j, must meet to be counted.
        filter as "where": Option<Expression> = Optional(kind_condition(OF_PAIR)),
        /// A condition under which two cells, a and b, count as one.
        alike: Option<Expression> = Optional(kind_condition(OF_PAIR)),
        /// How many cells are counted.
        total: Expression = Required(kind_number(&["a"])),
    }
}

keys! {
    #[derive(Debug)]
    pub(crate) struct RunRule {
        /// A condition on each cell a and the next, b, under which a new run begins.
        split: Expression = Required(kind_condition(OF_PAIR)),
        /// A condition on a run's first cell a, without which the run is passed over.
        filter as "where": Option<Expression> = Optional(kind_condition(&["a"])),
        /// A condition on the total `run` of run k, whose last cell is a. A list stands for its entry k.
        rule: Expression = Required(kind_condition(&["k", "a"])),
        /// What no run can exceed, which keeps the rule small.
        at_most: Option<Expression> = Optional(kind_number(&["k"])),
    }
}

keys! {
    #[derive(Debug)]
    pub(crate) struct RankRule {
        /// The place of the clue's cells, read as a number, among all rows and columns read from both ends.
        place: Option<Expression> = Optional(kind_number(&[])),
        /// A condition under which another of those may be the same number.
        ties: Option<Expression> = Optional(kind_condition(&[])),
    }
}

/// It is read in a copy of the scope, since its variables are its own.
pub(super) fn run_rule() -> impl Type<RunRule> {
    let read = |field: Field, scope: &mut Scope| {
        let mut scope = scope.clone();
        RUN_VARIABLES.into_iter().try_for_each(|name| scope.add(name, false, field.at).map(drop))?;
        table::<RunRule>().read(field, &mut scope)
    };
    custom(read, TableSchema::of::<RunRule>)
}
