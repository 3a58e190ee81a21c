//! The keys that declare unknowns and layers.

use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::declare::*;
use crate::expression::Expression;
use crate::fault::{At, Result};

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct LayerEntry: Write {
        /// All its rules, in the words that players read.
        about: Option<String> = Optional(text()),
        /// What each cell takes: numbers, or words that count from 0. [0, 1] marks some cells with the layer's name.
        values: String = WrittenAs(Required(words()), |values: &String| Some(as_list(values))),
        /// Kinds of house, or "digit", in each of which exactly one cell has a value other than the first that is listed.
        one_per: Vec<String> = Appended(texts()),
        /// Kinds of house in which no value repeats.
        distinct: Vec<String> = Appended(texts()),
        /// What a cell with the digit a counts for in sums.
        worth: Option<Expression> = Optional(open_expression(&["a"])),
        /// The rules that see `worth` for the digit: "all" kinds of clue, or a list of kinds, "cages" and "sums".
        applies: Vec<String> = Appended(texts()),
        /// Whether it numbers the regions to find, in the order of their first cells.
        labels: Option<bool> = Optional(truth()),
        /// Whether it is a helper: not stated, not drawn, and no part of a solution.
        hidden: Option<bool> = Optional(truth()),
        /// Values whose cells form one region. Join with / those that count as one.
        connected: Vec<String> = Appended(value_sets()),
        /// Values whose cells are each joined to the edge of the grid through such cells.
        to_edge: Vec<String> = Appended(value_sets()),
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct UnknownEntry: Write {
        /// The numbers that it may be: "3..45". The total of a cage needs none.
        values: String = WrittenAs(Defaulted(words(), String::new()), |values: &String| (!values.is_empty()).then(|| json!(values))),
        /// Whether it is a helper: not stated, not drawn, and no part of a solution.
        hidden: Option<bool> = Optional(truth()),
        /// What players are told of it.
        about: Option<String> = Optional(text()),
    }
}

/// Something under the name that a table gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Named<T> {
    pub name: String,
    /// Where it stands in its document.
    pub at: At,
    pub entry: T,
}

/// A table by name, in the order in which it is written.
pub(super) fn named<T>(member: impl Type<T>) -> impl Type<Vec<Named<T>>> {
    let read = move |field: Field, scope: &mut Scope| {
        let entry = |(name, field): (String, Field)| {
            Ok(Named { name: name.trim().to_owned(), at: field.at, entry: member.read(field, scope)? })
        };
        let written =
            field.value.as_object().into_iter().flat_map(|table| table.keys().cloned()).collect_vec();
        let place = |(name, _): &(String, Field)| written.iter().position(|key| key == name);
        field.members()?.into_iter().sorted_by_cached_key(place).map(entry).collect()
    };
    custom(read, move || table_of(member.schema()))
}

/// A later entry of the same name replaces an earlier one.
pub(super) fn as_table<T: Serialize>(all: &[Named<T>]) -> Option<Value> {
    let latest = all.iter().rev().unique_by(|one| one.name.to_lowercase()).collect_vec();
    let by_name = latest.into_iter().rev().map(|one| (one.name.clone(), json!(one.entry)));
    (!all.is_empty()).then(|| by_name.collect())
}

/// The same, where an unknown without `about` is just its values.
pub(super) fn unknowns_as_table(all: &[Named<UnknownEntry>]) -> Option<Value> {
    let mut table = as_table(all)?;
    table.as_object_mut()?.values_mut().for_each(|entry| shorten(entry, "values"));
    Some(table)
}

/// Words as a list, in which numbers are numbers.
pub(super) fn as_list(text: &str) -> Value {
    let item = |word: &str| word.parse::<i64>().map_or_else(|_| Value::from(word), Value::from);
    crate::words::words(text).map(item).collect()
}

/// Sets of values, such as "1/3/5", "black" or 1.
pub(super) fn value_sets() -> impl Type<Vec<String>> {
    let read = |field: Field, _: &mut Scope| -> Result<Vec<String>> {
        let at = field.at;
        let sets = crate::words::words(&field.words()?).map(str::to_owned).collect_vec();
        at.limit(sets.len(), MAX_DIGITS, "connected sets")?;
        Ok(sets)
    };
    custom(read, || words().schema())
}
