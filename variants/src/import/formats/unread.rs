//! Rules that a puzzle states in words.

use itertools::Itertools;
use serde_json::Value;

use super::{Draft, items};
use crate::fault::excerpt;

/// The words of a text that says no more than "Normal 9x9 sudoku rules apply", or that there is nothing to say.
#[rustfmt::skip]
const USUAL_WORDS: [&str; 14] = [
    "normal", "standard", "classic", "regular", "4x4", "6x6", "9x9", "sudoku", "rules", "apply", "none", "null",
    "nan", "0",
];

impl Draft {
    /// Keeps the rules that a link gives in words, for [`super::wording`] to read.
    pub fn rules_in_words(&mut self, text: &str) {
        let all = [&*self.wording, text].into_iter().filter(|part| !part.is_empty()).join("\n");
        self.wording = all;
        self.set("about", self.wording.clone());
    }

    /// Notes that the `text` of some `part` is not read, unless each of its sentences only says that the usual
    /// rules hold, or names a variant that has been read.
    pub fn note_unread(&mut self, part: &str, text: &str) {
        let variants = self.keys.get("extends").map_or(&[][..], items).iter().filter_map(Value::as_str);
        let known = variants.map(|name| name.replace('-', "")).chain([String::new()]).collect_vec();
        let is_read = |sentence: &str| {
            let words = sentence.split(|gap: char| !gap.is_alphanumeric()).map(str::to_lowercase);
            known.contains(&words.filter(|word| !USUAL_WORDS.contains(&word.as_str())).collect())
        };
        if let Some(sentence) = text.split(['.', '\n']).find(|sentence| !is_read(sentence)) {
            self.unread.push(format!("{part} (from \"{}\")", excerpt(sentence.trim())));
        }
    }
}
