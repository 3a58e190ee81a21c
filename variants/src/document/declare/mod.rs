//! Declaring the keys of a table once, for the struct, the reader, the writer, the merge and the schema.
//!
//! A line of `keys!` is `field: RustType = Presence(value_type)`, or `field as "key": ...` where the names
//! differ. Its doc comment is the key's description in the schema. Keys are read and written in the order
//! of their lines. [`presence`] has the presences, and [`types`] the value types.
//!
//! The macros name this module's items without a path, so a file that uses them imports `declare::*`.

mod merge;
mod presence;
mod table;
mod types;

pub(crate) use merge::Merge;
pub(super) use presence::*;
pub(super) use table::*;
pub(super) use types::*;

pub(super) use super::field::{Field, Table};
pub(super) use super::scope::Scope;

/// A struct with a field for each key. `: Write` after its name adds `Serialize`, and `, Merge` adds [`Merge`].
macro_rules! keys {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(: $($extra:ident),+)? {
            $($(#[doc = $about:literal])+ $field:ident $(as $key:literal)?: $type:ty = $how:expr,)+
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[doc = $about])+ pub(crate) $field: $type,)+
        }

        impl Keys for $name {
            fn names() -> &'static [Name] {
                static NAMES: std::sync::LazyLock<Vec<Name>> = std::sync::LazyLock::new(|| {
                    [$(Key::<$type>::names(&$how, keys!(@name $field $($key)?))),+].concat()
                });
                &NAMES
            }

            fn read(table: &mut Table, scope: &mut Scope) -> $crate::fault::Result<Self> {
                // A struct holds these, since locals would shadow value types such as `cells()`.
                struct Choices {
                    $($field: Option<$type>,)+
                }
                let choices = Choices {
                    $($field: Key::<$type>::is_choice(&$how)
                        .then(|| Key::<$type>::read(&$how, keys!(@name $field $($key)?), table, scope))
                        .transpose()?,)+
                };
                Ok(Self {
                    $($field: match choices.$field {
                        Some(chosen) => chosen,
                        None => Key::<$type>::read(&$how, keys!(@name $field $($key)?), table, scope)?,
                    },)+
                })
            }

            fn describe(schema: &mut TableSchema) {
                $(Key::<$type>::describe(&$how, keys!(@name $field $($key)?), concat!($($about),+), schema);)+
            }
        }

        keys!(@extras [$($($extra)+)?] $name { $($field, keys!(@name $field $($key)?), $how;)+ });
    };
    (@name $field:ident) => { stringify!($field) };
    (@name $field:ident $key:literal) => { $key };
    (@extras [$($extra:ident)*] $name:ident $fields:tt) => { $(keys!(@$extra $name $fields);)* };
    (@Write $name:ident { $($field:ident, $key:expr, $how:expr;)+ }) => {
        impl WriteKeys for $name {
            fn write<M: serde::ser::SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                $(WriteKey::write(&$how, $key, &self.$field, map)?;)+
                Ok(())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(None)?;
                WriteKeys::write(self, &mut map)?;
                serde::ser::SerializeMap::end(map)
            }
        }
    };
    (@Merge $name:ident { $($field:ident, $key:expr, $how:expr;)+ }) => {
        impl Merge for $name {
            fn merge(&mut self, later: &Self, is_builtin: bool) {
                $(self.$field.merge(&later.$field, is_builtin);)+
            }
        }
    };
}

/// An enum with a variant for each of some keys that exclude each other. A struct takes it with [`OneOf`]
/// or [`AtMostOneOf`].
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[doc = $about:literal])+ $variant:ident($type:ty) $(as $key:literal)? = $how:expr,)+
        }
    ) => {
        $(#[$attribute])*
        $visibility enum $name {
            $($(#[doc = $about])+ $variant($type),)+
        }

        impl Choice for $name {}

        impl Keys for $name {
            fn names() -> &'static [Name] {
                static NAMES: std::sync::LazyLock<Vec<Name>> = std::sync::LazyLock::new(|| {
                    [$(Key::<$type>::names(&$how, concat!($($key)?))),+].concat()
                });
                &NAMES
            }

            fn read(table: &mut Table, scope: &mut Scope) -> $crate::fault::Result<Self> {
                let set = [$(table.first_set(&Key::<$type>::names(&$how, concat!($($key)?)))),+];
                table.exclude(set.into_iter().flatten())?;
                let mut set = set.into_iter();
                $(if let Some(name) = set.next().flatten() {
                    return Key::<$type>::read(&$how, name, table, scope).map(Self::$variant);
                })+
                Err(table.missing(Self::names()))
            }

            fn describe(schema: &mut TableSchema) {
                // No one of the alternatives is required of every entry.
                let required = schema.required.len();
                $(Key::<$type>::describe(&$how, concat!($($key)?), concat!($($about),+), schema);)+
                schema.required.truncate(required);
            }
        }

        impl WriteKeys for $name {
            fn write<M: serde::ser::SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                match self {
                    $(Self::$variant(value) => WriteKey::write(&$how, concat!($($key)?), value, map),)+
                }
            }
        }
    };
}

pub(super) use {choice, keys};
