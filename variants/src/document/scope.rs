//! The names that the expressions of a document may mention.

use itertools::Itertools;

use super::field::Field;
use crate::expression::Expression;
use crate::fault::{At, Result, excerpt};
use crate::limits::MAX_KIND_NAMES;

/// What a formula may mention: the grid's measures, then the cell's place.
pub(crate) const CELL_VARIABLES: &[&str] =
    &["size", "rows", "columns", "box_height", "box_width", "row", "col", "box"];
/// What a requirement may mention.
pub(crate) const GRID_VARIABLES: &[&str] = CELL_VARIABLES.split_at(5).0;

/// What a pair rule may mention: the values in its first and second cell.
pub(crate) const PAIR_VARIABLES: &[&str] = &["a", "b"];

/// What a kind's expressions may mention, before its own parameters and states. Each use of an
/// expression admits only some.
#[rustfmt::skip]
pub(crate) const KIND_VARIABLES: [&str; 15] = [
    "size", "low", "high", "length", "times", "origin", "segments",
    "k", "i", "j", "a", "b", "row", "col", "segment",
];

/// The variables that are the same all over one clue.
const CONSTANTS: usize = 7;

/// The keys that every clue has. Its other keys are parameters, so no parameter may take these names.
pub(super) const CLUE_KEYS: [&str; 3] = ["kind", "cells", "toward"];

/// Names are compared in this form.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// What reading a value needs to know of the document around it.
#[derive(Clone)]
pub(crate) struct Scope {
    /// The keys at the top of a document, so that a fault can say when one has strayed into an entry.
    pub document_keys: &'static [&'static str],
    /// In a kind: [`KIND_VARIABLES`], the parameters, then any states.
    names: Vec<String>,
    /// In a scan: the states that its `start` declared.
    pub states: Vec<String>,
}

impl Scope {
    /// The scope outside any kind.
    pub fn new(document_keys: &'static [&'static str]) -> Self {
        Self { document_keys, names: Vec::new(), states: Vec::new() }
    }

    /// The scope at the start of a kind.
    pub fn of_kind(&self) -> Self {
        Self { names: KIND_VARIABLES.map(str::to_owned).to_vec(), ..Self::new(self.document_keys) }
    }

    /// Declares a parameter or a state.
    pub fn add(&mut self, name: &str, at: At) -> Result<String> {
        let name = folded(name);
        at.limit(
            self.names.len() + 1 - KIND_VARIABLES.len(),
            MAX_KIND_NAMES,
            "parameters and states of a kind",
        )?;
        let is_word =
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word || self.names.contains(&name) || CLUE_KEYS.contains(&&*name) {
            let flaw =
                if is_word { "is already in use" } else { "must be a word of letters, figures and `_`" };
            return Err(at.fault("bad-name", format!("the name `{}` {flaw}", excerpt(&name))));
        }
        self.names.push(name.clone());
        Ok(name)
    }

    /// An expression over the constants, the kind's own names, and the `further` variables.
    pub fn parse(&self, text: String, further: &[&str], at: At) -> Result<Expression> {
        let is_admitted = |index, name: &str| {
            !(CONSTANTS..KIND_VARIABLES.len()).contains(&index) || further.contains(&name)
        };
        let names = self
            .names
            .iter()
            .enumerate()
            .map(|(index, name)| if is_admitted(index, name) { name } else { "" });
        Expression::over(text, &names.collect_vec(), at)
    }

    pub fn number(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.parse(if field.value.is_i64() { field.value.to_string() } else { field.text()? }, further, at)
    }

    pub fn condition(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.parse(field.text()?, further, at)?.into_condition(at)
    }
}
