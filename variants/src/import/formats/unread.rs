//! Rules that a puzzle states in words. They are not read, and may change what its cages mean.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::Value;

use super::draft::Drawing;
use super::{Draft, items};
use crate::fault::excerpt;

/// The words of a text that says no more than "Normal 9x9 sudoku rules apply", or that there is nothing to say.
#[rustfmt::skip]
const USUAL_WORDS: [&str; 14] = [
    "normal", "standard", "classic", "regular", "4x4", "6x6", "9x9", "sudoku", "rules", "apply", "none", "null",
    "nan", "0",
];

impl Draft {
    /// Keeps the rules that a link gives in words.
    pub fn rules_in_words(&mut self, text: &str) {
        let earlier = self.keys.get("about").and_then(Value::as_str);
        let whole = earlier.into_iter().chain([text]).join("\n");
        self.set("about", whole);
        self.note_unread("the rules in words", text);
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

    /// A total that no digits reach shows that an unread rule is about the cages. They are then only drawings.
    pub fn doubt_cages(&mut self) {
        let (size, cages) = (self.size as i64, self.keys.get("cages").map_or(&[][..], items));
        let cells = |cage: &Value| {
            let names = cage["cells"].as_str().unwrap_or_default().split(' ');
            names.flat_map(|name| Spot::parse(name, false)).flatten().collect_vec()
        };
        let is_possible = |cage: &Value| {
            let count = cells(cage).len() as i64;
            let spread = if cage["distinct"] == false { 0 } else { count * (count - 1) / 2 };
            let totals = count + spread..=count * size - spread;
            cage["sum"].as_i64().map_or(!totals.is_empty(), |total| totals.contains(&total))
        };
        if self.unread.is_empty() || self.keys.contains_key("values") || cages.iter().all(is_possible) {
            return;
        }
        self.drawings.extend(cages.iter().map(|cage| Drawing {
            name: "cage".to_owned(),
            cells: cells(cage),
            numbers: Vec::from_iter(cage["sum"].as_i64()),
            ..Drawing::default()
        }));
        self.keys.remove("cages");
    }
}
