//! The names that the expressions of a document may mention.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::field::Field;
use crate::expression::{Expression, Variable};
use crate::fault::{At, Result, excerpt};
use crate::limits::MAX_KIND_NAMES;

/// What a formula may mention: the grid's measures, then the cell's place.
pub(crate) const CELL_VARIABLES: &[&str] =
    &["size", "rows", "columns", "box_height", "box_width", "row", "col", "box"];
/// What a requirement may mention.
pub(crate) const GRID_VARIABLES: &[&str] = CELL_VARIABLES.split_at(5).0;

/// What a pair rule may mention: the values in its first and second cell.
pub(crate) const PAIR_VARIABLES: &[&str] = &["a", "b"];
/// What a formula for offsets may mention: the grid's measures, then the steps.
pub(crate) const REACH_VARIABLES: &[&str] =
    &["size", "rows", "columns", "box_height", "box_width", "down", "right"];

/// What a kind's expressions may mention, before its own parameters and states. Each use of an
/// expression admits only some.
#[rustfmt::skip]
pub(crate) const KIND_VARIABLES: [&str; 19] = [
    "size", "low", "high", "length", "times", "origin", "segments", "worth.low", "worth.high",
    "k", "i", "j", "a", "b", "row", "col", "segment", WORTHS[0], WORTHS[1],
];

/// What the digits `a` and `b` count for in sums.
pub(crate) const WORTHS: [&str; 2] = ["a.worth", "b.worth"];

/// The variables that are the same all over one clue.
const CONSTANTS: usize = 9;

/// The keys that every clue has. Its other keys are parameters, so no parameter may take these names.
pub(super) const CLUE_KEYS: [&str; 3] = ["kind", "cells", "toward"];

/// Names are compared in this form.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// An expression of a kind that needs format 2.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub expression: Expression,
    /// Where it is in its document, whose place in the stack is not yet known.
    pub at: At,
    /// The names that it could have meant, beside those that the whole document declares.
    pub admitted: Vec<String>,
}

/// What reading a value needs to know of the document around it.
#[derive(Clone)]
pub(crate) struct Scope {
    /// The keys at the top of a document, so that a fault can say when one has strayed into an entry.
    pub document_keys: &'static [&'static str],
    /// In a kind: [`KIND_VARIABLES`], the parameters, then any states. Each with whether it is a set.
    names: Vec<(String, bool)>,
    /// In a scan: the states that its `start` declared, likewise.
    pub states: Vec<(String, bool)>,
    /// In a kind: those met so far, in its scans too.
    pub mentions: Rc<RefCell<Vec<Mention>>>,
    /// How many clues the one at hand lies within.
    pub depth: usize,
}

impl Scope {
    /// The scope outside any kind.
    pub fn new(document_keys: &'static [&'static str]) -> Self {
        Self { document_keys, names: Vec::new(), states: Vec::new(), mentions: Rc::default(), depth: 0 }
    }

    /// The scope at the start of a kind.
    pub fn of_kind(&self) -> Self {
        Self {
            names: KIND_VARIABLES.map(|name| (name.to_owned(), false)).to_vec(),
            ..Self::new(self.document_keys)
        }
    }

    /// Declares a parameter or a state.
    pub fn add(&mut self, name: &str, is_set: bool, at: At) -> Result<String> {
        let name = folded(name);
        at.limit(
            self.names.len() + 1 - KIND_VARIABLES.len(),
            MAX_KIND_NAMES,
            "parameters and states of a kind",
        )?;
        check_name(&name, self.names.iter().any(|known| known.0 == name) || CLUE_KEYS.contains(&&*name), at)?;
        self.names.push((name.clone(), is_set));
        Ok(name)
    }

    /// A number or a set over the constants, the kind's own names, and the `further` variables.
    pub fn parse(&self, text: String, further: &[&str], at: At) -> Result<Expression> {
        let variables = self.names.iter().enumerate().map(|(index, (name, is_set))| {
            let is_admitted = !(CONSTANTS..KIND_VARIABLES.len()).contains(&index)
                || further.contains(&name.trim_end_matches(".worth"));
            // Where `a` has no value, as in a weight, `a.worth` is left a free name like `a.shade`.
            let name = if is_admitted || !WORTHS.contains(&name.as_str()) { name } else { "" };
            Variable { name, is_set: *is_set, is_admitted }
        });
        let variables = variables.collect_vec();
        let expression = Expression::typed(text, &variables, at)?;
        if expression.needs_format_2() {
            let admitted =
                variables.iter().filter(|one| one.is_admitted).map(|one| one.name.to_owned()).collect();
            self.mentions.borrow_mut().push(Mention { expression: expression.clone(), at, admitted });
        }
        Ok(expression)
    }

    /// A number or a set, which may be written as an integer.
    pub fn value(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.parse(if field.value.is_i64() { field.value.to_string() } else { field.text()? }, further, at)
    }

    pub fn number(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.value(field, further)?.into_type(false, at)
    }

    pub fn condition(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.parse(field.text()?, further, at)?.into_type(false, at)?.into_condition(at)
    }
}

/// Refuses a name that expressions could not mention.
pub(crate) fn check_name(name: &str, is_taken: bool, at: At) -> Result<()> {
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_word && !is_taken {
        return Ok(());
    }
    let flaw = if is_word {
        "is already in use in formulas: choose another"
    } else {
        "must be a word of letters, figures and `_`"
    };
    Err(at.fault("bad-name", format!("the name `{}` {flaw}", excerpt(name))))
}
