//! The keys of loops and paths.

use itertools::Itertools;
use serde_json::Value;

use super::declare::*;
use super::scope::PAIR_VARIABLES;
use super::variables::{Named, as_table};
use crate::expression::Expression;

keys! {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(crate) struct PathEntry: Write, Merge {
        /// All its rules, in the words that players read.
        about: Option<String> = Optional(text()),
        /// The cell at one end.
        from: Option<String> = Optional(text()),
        /// The cell at the other end.
        to: Option<String> = Optional(text()),
        /// Whether it is closed, and so has no ends.
        is_loop as "loop": Option<bool> = Optional(truth()),
        /// Where it may touch itself: "never", only at "corners", or anywhere, which is "allowed".
        touch: Option<String> = Optional(plain_word(&["never", "corners", "allowed"])),
        /// Whether it may also step diagonally. It never crosses itself.
        diagonal: Option<bool> = Optional(truth()),
        /// Two adjacent cells for each step that it cannot take.
        walls: Vec<String> = Appended(texts()),
        /// A condition on any two digits, a and b, that follow each other on it.
        neighbours: Option<Expression> = Optional(open_condition(PAIR_VARIABLES)),
        /// Its neighbours' rule as a clause: "neighbours differ by at least 5".
        says: Option<String> = Optional(text()),
    }
}

/// A later entry of the same name adds its keys to an earlier one.
pub(super) fn paths_as_table(all: &[Named<PathEntry>]) -> Option<Value> {
    let merged = |first: &Named<PathEntry>| {
        let mut entry = PathEntry::default();
        all.iter()
            .filter(|one| one.name.eq_ignore_ascii_case(&first.name))
            .for_each(|one| entry.merge(&one.entry, false));
        Named { entry, ..first.clone() }
    };
    as_table(&all.iter().unique_by(|one| one.name.to_lowercase()).map(merged).collect_vec())
}
