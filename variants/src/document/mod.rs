//! A document as it was written: typed, but not yet merged or checked against a board.
//!
//! Its keys are declared in [`top`], [`constraints`], [`kinds`] and [`variables`], by the means of [`declare`].
//! [`source`] keeps its text, and [`builtin`](mod@builtin) the documents that ship with coverset.

mod builtin;
mod clues;
mod constraints;
mod declare;
mod display;
mod field;
mod kinds;
mod look;
mod machines;
mod paths;
mod readings;
mod recognition;
mod scope;
pub(crate) mod source;
mod syntax;
mod top;
mod variables;

use serde_json::Value;

use crate::Diagnostic;
use crate::fault::{At, Result};
use declare::{Field, Keys, Scope, TableSchema, Type};
use source::Source;

pub(crate) use builtin::BLANK;
pub use builtin::{Builtin, builtin, builtins};
pub(crate) use clues::{
    Argument, Body, CAGE_KIND, ClueEntry, EveryEntry, Figure, Placement, Spread, steps_toward,
};
pub(crate) use constraints::{
    Amount, CageEntry, Ends, Formula, HouseEntry, Members, Need, PairEntry, SumEntry, Total,
};
pub(crate) use declare::Merge;
pub(crate) use display::{FogEntry, RevealEntry};
pub(crate) use kinds::{Kind, KindEntry, PairRule, PairTest, ScanRule, SumRule};
pub(crate) use machines::{Machine, Pattern, States, ValueTable, Values};
pub(crate) use paths::PathEntry;
pub(crate) use readings::{CountRule, RUN_VARIABLES, RankRule, RunRule};
pub(crate) use recognition::{Effect, Recognition};
pub(crate) use scope::{
    CELL_VARIABLES, GRID_VARIABLES, KIND_VARIABLES, PAIR_VARIABLES, REACH_VARIABLES, WORTHS, check_name,
    folded,
};
pub use source::Origin;
pub use top::Document;
pub(crate) use top::{Invented, Marks, Rules};
pub(crate) use variables::{LayerEntry, Named, UnknownEntry};

/// The JSON Schema of documents, made from the declarations of their keys. [`SCHEMA`](crate::SCHEMA) is
/// the same text, ready made.
pub fn schema() -> String {
    let mut schema = TableSchema::of::<Document>();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A coverset puzzle or variant".into();
    schema["definitions"] = declare::definitions();
    schema["definitions"]["clue"] = clues::clue_schema();
    // The text must not depend on whether another crate turns on serde_json's `preserve_order`.
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

/// Whether a word is a key at the top of a document.
pub(crate) fn is_key(word: &str) -> bool {
    Document::names().contains(&word)
}

impl Document {
    /// Reads TOML or JSON text.
    pub(crate) fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let tree = syntax::tree(source)?;
        syntax::check_nesting(&tree)
            .and_then(|()| Self::of_tree(tree))
            .map_err(|fault| source.diagnose(*fault))
    }

    pub(crate) fn from_json(tree: &Value) -> Result<Self> {
        syntax::check_nesting(tree)?;
        Self::of_tree(tree.clone())
    }

    fn of_tree(value: Value) -> Result<Self> {
        let scope = &mut Scope::new(Self::names());
        // The version comes before unknown keys are refused, since a newer document may well have some.
        if let Some(format) = value.get("format").filter(|format| !format.is_null()) {
            top::version().read(Field { value: format.clone(), at: At::default().key("format") }, scope)?;
        }
        declare::table::<Self>().read(Field { value, at: At::default() }, scope)
    }

    /// A key that says something about the puzzle, but stands in `meta`, where it is ignored. In TOML that
    /// happens to any key that is written below the heading `[meta]`.
    pub(crate) fn key_lost_in_meta(&self) -> Option<&'static str> {
        let meta = self.meta.as_ref()?;
        let is_lost = |key: &&str| {
            meta.get(key).is_some_and(|value| !value.is_number())
                && !["name", "about", "meta", "example", "format"].contains(key)
                // Notes of format 1 may bear these names.
                && !["author", "unknowns", "layers", "connected", "every"].contains(key)
                // A list was meant to add to the one above.
                && (meta[key].is_array() || serde_json::json!(self).get(key).is_none())
        };
        Self::names().iter().copied().find(is_lost)
    }

    /// The document as a TOML file. TOML has no null, so any in `meta` are left out.
    pub fn to_toml(&self) -> String {
        let document = Self { meta: self.meta.as_ref().and_then(syntax::fit_for_toml), ..self.clone() };
        toml::to_string(&document).expect("a document holds only what TOML can spell")
    }
}
