//! What a table of declared keys can do, and what each of its keys must do for that.

use serde::ser::SerializeMap;
use serde_json::{Map, Value, json};

use super::types::{Type, custom};
use crate::document::field::{Field, Table};
use crate::document::scope::Scope;
use crate::fault::Result;

pub(crate) type Name = &'static str;

/// A struct or enum whose keys are declared.
pub(crate) trait Keys: Sized {
    fn names() -> &'static [Name];
    fn read(table: &mut Table, scope: &mut Scope) -> Result<Self>;
    fn describe(schema: &mut TableSchema);
}

/// An enum whose variants are keys that exclude each other.
pub(crate) trait Choice: Keys {}

pub(crate) trait WriteKeys {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

/// How a field of type `T` is found in its table.
pub(crate) trait Key<T> {
    fn names(&self, name: Name) -> Vec<Name> {
        vec![name]
    }

    /// A choice is read before the other keys, since it decides what sort of entry this is.
    fn is_choice(&self) -> bool {
        false
    }

    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<T>;
    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema);
}

/// How a field of type `T` is written back.
pub(crate) trait WriteKey<T> {
    fn write<M: SerializeMap>(&self, name: Name, value: &T, map: &mut M) -> Result<(), M::Error>;
}

/// The JSON Schema of one table, as its keys add to it.
#[derive(Default)]
pub(crate) struct TableSchema {
    properties: Map<String, Value>,
    pub required: Vec<Name>,
}

impl TableSchema {
    pub fn of<K: Keys>() -> Value {
        let mut table = Self::default();
        K::describe(&mut table);
        let mut schema =
            json!({"type": "object", "properties": table.properties, "additionalProperties": false});
        if !table.required.is_empty() {
            schema["required"] = json!(table.required);
        }
        schema
    }

    pub fn add(&mut self, name: Name, about: &str, mut schema: Value) {
        schema["description"] = about.trim().into();
        self.properties.insert(name.to_owned(), schema);
    }
}

/// The type of a table with the keys of `K` and no others.
pub(crate) fn table<K: Keys>() -> impl Type<K> {
    custom(|field, scope| K::read(&mut open::<K>(field, scope)?, scope), TableSchema::of::<K>)
}

/// The same, or else the value of its key `main` alone, which is of the type `short`.
pub(crate) fn table_or<K: Keys>(main: Name, short: impl Type<String>) -> impl Type<K> {
    let read = move |field: Field, scope: &mut Scope| {
        let at = field.at;
        let value =
            if field.value.is_object() { field.value } else { json!({main: short.read(field, scope)?}) };
        table::<K>().read(Field { value, at }, scope)
    };
    custom(read, move || json!({"anyOf": [short.schema(), TableSchema::of::<K>()]}))
}

/// Writes a table that has only the key `main` as that key's value.
pub(crate) fn shorten(table: &mut Value, main: Name) {
    if table.as_object().is_some_and(|keys| keys.len() == 1) {
        *table = table[main].take();
    }
}

/// Refuses any key that `K` does not declare.
pub(crate) fn open<K: Keys>(field: Field, scope: &Scope) -> Result<Table> {
    field.table(K::names(), scope.document_keys)
}
