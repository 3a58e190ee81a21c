//! What a puzzle's documents say for people: its author, and its rules in words.

use itertools::Itertools;
use serde_json::Value;

use crate::Puzzle;
use crate::document::KindEntry;
use crate::stack::Stack;
use crate::variant::BLANK;

/// The built-ins whose rule the grid itself shows.
const GROUNDS: [&str; 3] = [BLANK, "latin", "classic"];

impl Puzzle {
    /// Who set it. Links that were read leave that in `meta`.
    pub fn author(&self) -> Option<String> {
        let stated = self.in_stack(|stack| stack.kept(|document| &document.rules.author));
        stated.or_else(|| Some(self.noted("author")?.as_str()?.to_owned()))
    }

    /// An entry of its `meta`.
    pub fn noted(&self, key: &str) -> Option<&Value> {
        self.own.as_ref()?.meta.as_ref()?.get(key)
    }

    /// Whether it extends this built-in.
    pub fn extends(&self, builtin: &str) -> bool {
        self.variant.builtins.contains(&builtin)
    }

    /// Its rules beyond rows, columns and boxes, in sentences. A kind with no clue is left out.
    pub fn abouts(&self) -> Vec<String> {
        let is_placed =
            |entry: &KindEntry| self.setup.layout.clues().iter().any(|clue| clue.kind == entry.name);
        let grounds =
            GROUNDS.map(|name| crate::builtin(name).map(|ground| ground.about()).unwrap_or_default());
        self.in_stack(|stack| {
            let mut sentences = Vec::new();
            for (layer, document) in stack.documents() {
                let mut kinds = document.rules.kinds.iter().filter(|entry| is_placed(entry)).peekable();
                let is_builtin = stack.is_builtin(layer);
                if !is_builtin || document.rules.kinds.is_empty() || kinds.peek().is_some() {
                    sentences.extend(document.about.clone().filter(|about| !grounds.contains(about)));
                }
                // A built-in's own sentence covers its kinds, whose `about` is for setters.
                sentences.extend(kinds.filter(|_| !is_builtin).map(sentence));
            }
            sentences.into_iter().chain(worths(stack)).unique().collect()
        })
    }
}

fn sentence(entry: &KindEntry) -> String {
    let name = entry.name.replace(['-', '_'], " ");
    match (&entry.kind.about, &entry.kind.says) {
        (Some(about), _) if about.to_lowercase().contains(&name) => about.clone(),
        (Some(about), _) => format!("On each {name}: {about}"),
        (None, Some(says)) => format!("On each {name} {says}."),
        (None, None) => format!("Each {name} meets this rule: {}.", entry.rule_text()),
    }
}

/// What the layers of files make of digits in sums.
fn worths(stack: Stack) -> impl Iterator<Item = String> {
    let layers = stack.all("layers", |document| &document.rules.layers);
    let own = layers.filter(move |(at, _)| !stack.is_builtin(at.layer));
    own.filter_map(|(_, layer)| layer.entry.worth.as_ref())
        .map(|worth| format!("In sums, a cell with the digit a counts as {}.", worth.text()))
}
