//! Taking typed values out of a tree, with errors that say what was expected and where.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::fault::{At, Fault, Focus, Result, excerpt, suggestion};

/// A value and its path.
pub(crate) struct Field {
    pub value: Value,
    pub at: At,
}

/// A table whose keys are all known.
pub(crate) struct Table {
    members: Map<String, Value>,
    at: At,
}

impl Field {
    fn mismatch(&self, expected: &str) -> Box<Fault> {
        let found = match &self.value {
            Value::String(text) => format!("the text \"{}\"", excerpt(text)),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "a table".to_owned(),
            scalar => scalar.to_string(),
        };
        self.at.fault("wrong-type", format!("{} must be {expected}, not {found}", self.at.subject()))
    }

    pub fn text(self) -> Result<String> {
        match self.value {
            Value::String(text) => Ok(text),
            _ => Err(self.mismatch("text in quotes")),
        }
    }

    pub fn truth(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.mismatch("true or false"))
    }

    pub fn integer(self) -> Result<i64> {
        self.value.as_i64().ok_or_else(|| self.mismatch("a whole number of at most 18 figures"))
    }

    pub fn integer_in(self, range: RangeInclusive<i64>) -> Result<i64> {
        let (at, number) = (self.at, self.integer()?);
        if range.contains(&number) {
            return Ok(number);
        }
        let (subject, low, high) = (at.subject(), range.start(), range.end());
        Err(at.fault("limit", format!("{subject} is {number}, but its limits are {low} and {high}")))
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let Value::Array(items) = self.value else { return Err(self.mismatch("a list")) };
        let field = |(index, value)| Self { value, at: self.at.index(index) };
        items.into_iter().enumerate().map(field).map(read).collect()
    }

    /// `[rows, columns]`.
    pub fn two<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<[T; 2]> {
        let mismatch = self.mismatch("two numbers, [rows, columns]");
        if self.value.is_array() { self.list(read)?.try_into().map_err(|_| mismatch) } else { Err(mismatch) }
    }

    /// A list of texts, or one alone.
    pub fn texts(self) -> Result<Vec<String>> {
        match self.value {
            Value::String(text) => Ok(vec![text]),
            Value::Array(_) => self.list(Self::text),
            _ => Err(self.mismatch("text in quotes, or a list of such")),
        }
    }

    /// Text, or a list of its lines.
    pub fn lines(self) -> Result<String> {
        if self.value.is_array() { Ok(self.texts()?.join("\n")) } else { self.text() }
    }

    /// Text, or a list of its words, which may be numbers.
    pub fn words(self) -> Result<String> {
        let word = |item: Self| if item.value.is_i64() { Ok(item.value.to_string()) } else { item.text() };
        if self.value.is_array() { Ok(self.list(word)?.join(" ")) } else { self.text() }
    }

    /// A table with any keys.
    pub fn free_table(self) -> Result<Value> {
        if self.value.is_object() { Ok(self.value) } else { Err(self.mismatch("a table")) }
    }

    /// The keys and values of a table with any keys, in the order of the keys.
    pub fn members(self) -> Result<Vec<(String, Self)>> {
        let Value::Object(members) = self.value else { return Err(self.mismatch("a table")) };
        let sorted = members.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).enumerate();
        Ok(sorted.map(|(index, (key, value))| (key, Self { value, at: self.at.member(index) })).collect())
    }

    /// The place in `known` of a word that may be in any letter case.
    pub fn index_in(self, known: &[&str]) -> Result<usize> {
        let (at, word) = (self.at, self.text()?.trim().to_lowercase());
        known.iter().position(|known| *known == word).ok_or_else(|| {
            let (subject, hint) = (at.subject(), suggestion(&word, known));
            at.fault("bad-value", format!("{subject} cannot be `{}`: {hint}", excerpt(&word)))
        })
    }

    /// A table with only these `keys`. One of the `document_keys` in it gets a hint of its own.
    pub fn table(self, keys: &[&str], document_keys: &[&str]) -> Result<Table> {
        let Value::Object(members) = self.value else { return Err(self.mismatch("a table of keys")) };
        let Some(unknown) = members.keys().find(|key| !keys.contains(&key.as_str())) else {
            return Ok(Table { members, at: self.at });
        };
        let hint = if document_keys.contains(&unknown.as_str()) {
            "it belongs at the top level, which in TOML is above the first [[table]]".to_owned()
        } else {
            suggestion(unknown, keys)
        };
        let mut fault = self.at.fault("unknown-key", format!("unknown key `{}`: {hint}", excerpt(unknown)));
        fault.focus = Focus::Key(unknown.clone());
        Err(fault)
    }
}

impl Table {
    /// Reads `key` if it is there. A JSON null counts as absent.
    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Field) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.members.get_mut(key).map(Value::take).filter(|value| !value.is_null());
        value.map(|value| read(Field { value, at: self.at.key(key) })).transpose()
    }

    pub fn required<T>(&mut self, key: &'static str, read: impl FnOnce(Field) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.ok_or_else(|| self.missing(&[key]))
    }

    /// The first of `keys` that has a value.
    pub fn first_set(&self, keys: &[&'static str]) -> Option<&'static str> {
        keys.iter().copied().find(|&key| self.members.get(key).is_some_and(|value| !value.is_null()))
    }

    /// Refuses more than one of the keys that are `set`.
    pub fn exclude(&self, mut set: impl Iterator<Item = &'static str>) -> Result<()> {
        let (Some(first), Some(second)) = (set.next(), set.next()) else { return Ok(()) };
        let message = format!("{} takes `{first}` or `{second}`, not both", self.at.subject());
        Err(self.at.key(second).fault("conflicting-keys", message))
    }

    pub fn missing(&self, keys: &[&str]) -> Box<Fault> {
        self.at.fault("missing-key", format!("{} needs `{}`", self.at.subject(), keys.iter().join("` or `")))
    }
}
