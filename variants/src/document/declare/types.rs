//! The types of values. Each pairs a reader with the JSON Schema of what that reader takes.

use serde_json::{Value, json};

use crate::document::field::Field;
use crate::document::scope::{Scope, folded};
use crate::expression::Expression;
use crate::fault::Result;

/// A type of value in a document, which is read as a `T`.
pub(crate) trait Type<T>: Copy {
    fn read(self, field: Field, scope: &mut Scope) -> Result<T>;
    fn schema(self) -> Value;

    /// The same type, with each value converted after it is read.
    fn map<U>(self, convert: impl Fn(T) -> U + Copy) -> impl Type<U> {
        custom(move |field, scope| self.read(field, scope).map(convert), move || self.schema())
    }
}

#[derive(Clone, Copy)]
struct Custom<R, S>(R, S);

impl<T, R, S> Type<T> for Custom<R, S>
where
    R: Fn(Field, &mut Scope) -> Result<T> + Copy,
    S: Fn() -> Value + Copy,
{
    fn read(self, field: Field, scope: &mut Scope) -> Result<T> {
        self.0(field, scope)
    }

    fn schema(self) -> Value {
        self.1()
    }
}

pub(crate) fn custom<T>(
    read: impl Fn(Field, &mut Scope) -> Result<T> + Copy,
    schema: impl Fn() -> Value + Copy,
) -> impl Type<T> {
    Custom(read, schema)
}

/// The parts of the schema that several types refer to.
pub(crate) fn definitions() -> Value {
    json!({
        "texts": {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
        "number": {"type": ["string", "integer"]},
    })
}

pub(crate) fn text() -> impl Type<String> {
    custom(|field, _| field.text(), || json!({"type": "string"}))
}

/// Text that is compared in any letter case.
pub(crate) fn caseless() -> impl Type<String> {
    text().map(|name| folded(&name))
}

/// A list of texts, or one alone.
pub(crate) fn texts() -> impl Type<Vec<String>> {
    custom(|field, _| field.texts(), || json!({"$ref": "#/definitions/texts"}))
}

/// Text, or a list of its lines.
pub(crate) fn lines() -> impl Type<String> {
    custom(|field, _| field.lines(), || texts().schema())
}

/// Text, or a list of its words, which may be numbers.
pub(crate) fn words() -> impl Type<String> {
    let list = || json!({"type": "array", "items": {"type": ["string", "integer"]}});
    custom(|field, _| field.words(), move || json!({"anyOf": [{"type": "string"}, list()]}))
}

/// Names of cells, as text or as a list.
pub(crate) fn cells() -> impl Type<String> {
    custom(|field, _| field.words(), || texts().schema())
}

/// One of the `known` words, in any letter case, as the value that stands beside it.
pub(crate) fn word<T: Copy>(known: &'static [(&'static str, T)]) -> impl Type<(&'static str, T)> {
    let words = move || known.iter().map(|&(word, _)| word).collect::<Vec<_>>();
    custom(move |field, _| Ok(known[field.index_in(&words())?]), move || json!({"enum": words()}))
}

/// One of the `known` words, in any letter case.
pub(crate) fn plain_word(known: &'static [&'static str]) -> impl Type<String> {
    custom(move |field, _| Ok(known[field.index_in(known)?].to_owned()), move || json!({"enum": known}))
}

pub(crate) fn truth() -> impl Type<bool> {
    custom(|field, _| field.truth(), || json!({"type": "boolean"}))
}

pub(crate) fn integer() -> impl Type<i64> {
    custom(|field, _| field.integer(), || json!({"type": "integer"}))
}

pub(crate) fn integer_in(low: i64, high: i64) -> impl Type<i64> {
    custom(
        move |field, _| field.integer_in(low..=high),
        move || json!({"type": "integer", "minimum": low, "maximum": high}),
    )
}

/// A number from 1 to `limit`.
pub(crate) fn count(limit: usize) -> impl Type<usize> {
    integer_in(1, limit as i64).map(|count| count as usize)
}

pub(crate) fn list<T>(item: impl Type<T>) -> impl Type<Vec<T>> {
    custom(
        move |field, scope| field.list(|field| item.read(field, scope)),
        move || json!({"type": "array", "items": item.schema()}),
    )
}

/// `[rows, columns]`.
pub(crate) fn two<T>(item: impl Type<T>) -> impl Type<[T; 2]> {
    custom(
        move |field, scope| field.two(|field| item.read(field, scope)),
        move || json!({"type": "array", "items": item.schema(), "minItems": 2, "maxItems": 2}),
    )
}

/// A table with any keys.
pub(crate) fn free_table() -> impl Type<Value> {
    custom(|field, _| field.free_table(), || json!({"type": "object"}))
}

/// An expression over `variables`.
pub(crate) fn expression(variables: &'static [&'static str]) -> impl Type<Expression> {
    let read = move |field: Field, _: &mut Scope| {
        let at = field.at;
        Expression::over(field.text()?, variables, at)
    };
    custom(read, || text().schema())
}

/// An expression over `variables` that is true or false.
pub(crate) fn condition(variables: &'static [&'static str]) -> impl Type<Expression> {
    let read = move |field: Field, scope: &mut Scope| {
        let at = field.at;
        expression(variables).read(field, scope)?.into_condition(at)
    };
    custom(read, || text().schema())
}

/// A number in a kind: an integer, or an expression over the kind's names and the `further` variables.
pub(crate) fn kind_number(further: &'static [&'static str]) -> impl Type<Expression> {
    custom(move |field, scope| scope.number(field, further), || json!({"$ref": "#/definitions/number"}))
}

/// A condition over a kind's names and the `further` variables.
pub(crate) fn kind_condition(further: &'static [&'static str]) -> impl Type<Expression> {
    custom(move |field, scope| scope.condition(field, further), || text().schema())
}

/// An expression over `variables`, and the names that the whole document declares.
pub(crate) fn open_expression(variables: &'static [&'static str]) -> impl Type<Expression> {
    let read = move |field: Field, _: &mut Scope| {
        let at = field.at;
        Expression::open(field.text()?, variables, at)
    };
    custom(read, || text().schema())
}

/// The same, true or false.
pub(crate) fn open_condition(variables: &'static [&'static str]) -> impl Type<Expression> {
    let read = move |field: Field, scope: &mut Scope| {
        let at = field.at;
        open_expression(variables).read(field, scope)?.into_condition(at)
    };
    custom(read, || text().schema())
}

/// The schema of a table whose keys the document chooses.
pub(crate) fn table_of(member: Value) -> Value {
    json!({"type": "object", "additionalProperties": member})
}
