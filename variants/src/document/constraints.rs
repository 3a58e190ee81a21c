//! The keys in the entries of `requires`, `houses`, `cages`, `sums` and `pairs`.

use coverset_engine::model::MAX_SIDE;
use serde::Serialize;
use serde_json::{Value, json};

use super::declare::*;
use super::scope::{CELL_VARIABLES, GRID_VARIABLES, PAIR_VARIABLES, REACH_VARIABLES};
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
        /// Its rule, in the words that players read.
        about: Option<String> = Optional(text()),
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
        cells: String = WrittenAs(Defaulted(cells(), String::new()), |cells: &String| (!cells.is_empty()).then(|| json!(cells))),
        /// In place of cells, the first cell in reading order of a cage that the solver must find.
        from: Option<String> = Optional(text()),
        /// Whether the solver must find its cells.
        find: Option<bool> = Optional(truth()),
        /// Its clue.
        total: Option<Total> = AtMostOneOf,
        /// Whether it forbids repeats.
        distinct: Option<bool> = Optional(truth()),
        /// Its rule, in the words that players read.
        about: Option<String> = Optional(text()),
    }
}

pub(super) fn cage() -> impl Type<CageEntry> {
    let read = |field: Field, scope: &mut Scope| {
        let (at, has_cells) = (field.at, !field.value["cells"].is_null());
        let cage = table::<CageEntry>().read(field, scope)?;
        match (has_cells, &cage.from, cage.find) {
            (true, None, None | Some(false)) | (false, Some(_), None | Some(true)) => Ok(cage),
            (false, None, _) => {
                Err(at.fault("missing-key", "a cage needs `cells`, or `from` if the solver must find them"))
            }
            _ => {
                Err(at
                    .fault("conflicting-keys", "a cage has either its `cells`, or `from` and `find = true`"))
            }
        }
    };
    custom(read, TableSchema::of::<CageEntry>)
}

choice! {
    /// A cage's clue under the key that gives it.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Total {
        /// The sum of its digits.
        Sum(Amount) as "sum" = Required(amount()),
        /// The product of its digits.
        Product(Amount) as "product" = Required(amount()),
        /// The larger of its two digits less the smaller.
        Difference(Amount) as "difference" = Required(amount()),
        /// The larger of its two digits over the smaller.
        Quotient(Amount) as "quotient" = Required(amount()),
    }
}

/// A number, or a formula over the unknowns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Amount {
    Known(i64),
    Formula(Expression),
}

fn amount() -> impl Type<Amount> {
    let read = |field: Field, scope: &mut Scope| match field.value.as_str() {
        // A number in quotes is a slip, and not a formula.
        Some(text) if text.contains(char::is_alphabetic) => {
            open_expression(&[]).read(field, scope).map(Amount::Formula)
        }
        _ => field.integer().map(Amount::Known),
    };
    custom(read, || json!({"$ref": "#/definitions/number"}))
}

impl Total {
    pub fn keys() -> &'static [&'static str] {
        Self::names()
    }

    pub fn amount(&self) -> &Amount {
        let (Self::Sum(amount) | Self::Product(amount) | Self::Difference(amount) | Self::Quotient(amount)) =
            self;
        amount
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct SumEntry: Write {
        /// A linear relation between cells and cages.
        rule: String = Required(text()),
        /// Its rule, in the words that players read.
        about: Option<String> = Optional(text()),
    }
}

/// A list of sums, or one alone. Each is its rule, or a table.
pub(super) fn sums() -> impl Type<Vec<SumEntry>> {
    let sum = table_or("rule", text());
    let read = move |field: Field, scope: &mut Scope| match field.value.is_array() {
        true => list(sum).read(field, scope),
        false => Ok(vec![sum.read(field, scope)?]),
    };
    custom(read, move || json!({"anyOf": [sum.schema(), list(sum).schema()]}))
}

pub(super) fn sums_as_list(sums: &[SumEntry]) -> Option<Value> {
    let mut list = json!(sums);
    list.as_array_mut()?.iter_mut().for_each(|sum| shorten(sum, "rule"));
    (!sums.is_empty()).then_some(list)
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct PairEntry: Write {
        /// A condition on the first digit, a, and the second, b.
        rule: Expression = Required(open_condition(PAIR_VARIABLES)),
        /// The pairs that it holds for.
        ends: Ends = OneOf,
        /// Whether offsets go round the edges.
        wrap: Option<bool> = Optional(truth()),
        /// The layer whose values a and b are.
        layer: Option<String> = Optional(text()),
        /// Its rule, in the words that players read.
        about: Option<String> = Optional(text()),
    }
}

impl PairEntry {
    pub fn needs_format_2(&self) -> bool {
        let has_later_key =
            self.wrap.is_some() || self.layer.is_some() || matches!(self.ends, Ends::Reach(_));
        has_later_key || self.rule.needs_format_2()
    }
}

/// Steps down and right.
pub(super) fn offsets() -> impl Type<Vec<[i64; 2]>> {
    list(two(integer_in(-(MAX_SIDE as i64), MAX_SIDE as i64)))
}

choice! {
    /// How an entry of `pairs` picks its cells.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Ends {
        /// Two cells for each pair.
        Cells(Vec<String>) as "cells" = Required(texts()),
        /// Steps down and right, from every cell to its partner.
        Offsets(Vec<[i64; 2]>) as "offsets" = Required(offsets()),
        /// The same, for the steps down and right that meet this condition.
        Reach(Expression) as "reach" = Required(condition(REACH_VARIABLES)),
    }
}
