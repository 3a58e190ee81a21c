//! Whether a key must be there, and what its absence means.

use serde::Serialize;
use serde::ser::SerializeMap;
use serde_json::Value;

use super::table::{Choice, Key, Keys, Name, TableSchema, WriteKey, WriteKeys};
use super::types::Type;
use crate::document::field::Table;
use crate::document::scope::Scope;
use crate::fault::Result;

/// A key that must be there.
pub(crate) struct Required<Y>(pub Y);

impl<T, Y: Type<T>> Key<T> for Required<Y> {
    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<T> {
        table.required(name, |field| self.0.read(field, scope))
    }

    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema) {
        schema.add(name, about, self.0.schema());
        schema.required.push(name);
    }
}

impl<T: Serialize, Y> WriteKey<T> for Required<Y> {
    fn write<M: SerializeMap>(&self, name: Name, value: &T, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(name, value)
    }
}

/// A key that may be absent. Along `extends`, its last value replaces the others.
pub(crate) struct Optional<Y>(pub Y);

impl<T, Y: Type<T>> Key<Option<T>> for Optional<Y> {
    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<Option<T>> {
        table.optional(name, |field| self.0.read(field, scope))
    }

    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema) {
        schema.add(name, about, self.0.schema());
    }
}

impl<T: Serialize, Y> WriteKey<Option<T>> for Optional<Y> {
    fn write<M: SerializeMap>(&self, name: Name, value: &Option<T>, map: &mut M) -> Result<(), M::Error> {
        value.as_ref().map_or(Ok(()), |value| map.serialize_entry(name, value))
    }
}

/// A list that is empty when absent. Along `extends`, its entries are appended.
pub(crate) struct Appended<Y>(pub Y);

impl<T, Y: Type<Vec<T>>> Key<Vec<T>> for Appended<Y> {
    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<Vec<T>> {
        Ok(table.optional(name, |field| self.0.read(field, scope))?.unwrap_or_default())
    }

    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema) {
        schema.add(name, about, self.0.schema());
    }
}

impl<T: Serialize, Y> WriteKey<Vec<T>> for Appended<Y> {
    fn write<M: SerializeMap>(&self, name: Name, value: &Vec<T>, map: &mut M) -> Result<(), M::Error> {
        if value.is_empty() { Ok(()) } else { map.serialize_entry(name, value) }
    }
}

/// A key with a value to take when it is absent.
pub(crate) struct Defaulted<Y, T>(pub Y, pub T);

impl<T: Clone, Y: Type<T>> Key<T> for Defaulted<Y, T> {
    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<T> {
        Ok(table.optional(name, |field| self.0.read(field, scope))?.unwrap_or_else(|| self.1.clone()))
    }

    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema) {
        schema.add(name, about, self.0.schema());
    }
}

/// A key whose value is checked, but neither kept nor written.
pub(crate) struct Dropped<Y>(pub Y);

impl<Y: Type<()>> Key<()> for Dropped<Y> {
    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<()> {
        table.optional(name, |field| self.0.read(field, scope)).map(drop)
    }

    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema) {
        schema.add(name, about, self.0.schema());
    }
}

impl<Y> WriteKey<()> for Dropped<Y> {
    fn write<M: SerializeMap>(&self, _: Name, _: &(), _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

/// A key that is written in another shape than it is kept in. The function gives `None` to leave it out.
pub(crate) struct WrittenAs<K, T>(pub K, pub fn(&T) -> Option<Value>);

impl<T, K: Key<T>> Key<T> for WrittenAs<K, T> {
    fn read(&self, name: Name, table: &mut Table, scope: &mut Scope) -> Result<T> {
        self.0.read(name, table, scope)
    }

    fn describe(&self, name: Name, about: &str, schema: &mut TableSchema) {
        self.0.describe(name, about, schema);
    }
}

impl<T, K> WriteKey<T> for WrittenAs<K, T> {
    fn write<M: SerializeMap>(&self, name: Name, value: &T, map: &mut M) -> Result<(), M::Error> {
        self.1(value).map_or(Ok(()), |value| map.serialize_entry(name, &value))
    }
}

/// The keys of another struct, which stand in this same table.
pub(crate) struct Inline;

impl<K: Keys> Key<K> for Inline {
    fn names(&self, _: Name) -> Vec<Name> {
        K::names().to_vec()
    }

    fn read(&self, _: Name, table: &mut Table, scope: &mut Scope) -> Result<K> {
        K::read(table, scope)
    }

    fn describe(&self, _: Name, _: &str, schema: &mut TableSchema) {
        K::describe(schema);
    }
}

impl<K: WriteKeys> WriteKey<K> for Inline {
    fn write<M: SerializeMap>(&self, _: Name, value: &K, map: &mut M) -> Result<(), M::Error> {
        value.write(map)
    }
}

/// Exactly one variant of a `choice!`.
pub(crate) struct OneOf;

impl<C: Choice> Key<C> for OneOf {
    fn names(&self, _: Name) -> Vec<Name> {
        C::names().to_vec()
    }

    fn is_choice(&self) -> bool {
        true
    }

    fn read(&self, _: Name, table: &mut Table, scope: &mut Scope) -> Result<C> {
        C::read(table, scope)
    }

    fn describe(&self, _: Name, _: &str, schema: &mut TableSchema) {
        C::describe(schema);
    }
}

impl<C: WriteKeys> WriteKey<C> for OneOf {
    fn write<M: SerializeMap>(&self, _: Name, value: &C, map: &mut M) -> Result<(), M::Error> {
        value.write(map)
    }
}

/// One variant of a `choice!`, or none.
pub(crate) struct AtMostOneOf;

impl<C: Choice> Key<Option<C>> for AtMostOneOf {
    fn names(&self, _: Name) -> Vec<Name> {
        C::names().to_vec()
    }

    fn is_choice(&self) -> bool {
        true
    }

    fn read(&self, _: Name, table: &mut Table, scope: &mut Scope) -> Result<Option<C>> {
        table.first_set(C::names()).map(|_| C::read(table, scope)).transpose()
    }

    fn describe(&self, _: Name, _: &str, schema: &mut TableSchema) {
        C::describe(schema);
    }
}

impl<C: WriteKeys> WriteKey<Option<C>> for AtMostOneOf {
    fn write<M: SerializeMap>(&self, _: Name, value: &Option<C>, map: &mut M) -> Result<(), M::Error> {
        value.as_ref().map_or(Ok(()), |value| value.write(map))
    }
}
