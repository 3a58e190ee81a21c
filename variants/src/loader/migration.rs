//! The puzzle of a solve that was saved before format 3. Its proofs are about the puzzle as it was then read.
//!
//! So its constraints are flattened, as they then were. Some documents with layers were also misread, and are
//! rewritten to say that:
//!
//! - layers gave their `worth` in the order of their names;
//! - built-in kinds saw `worth` in their `sums`, and nowhere else;
//! - the ordinary value of `one_per` was the first in the board's table of digits.

use std::sync::LazyLock;

use coverset_engine::Interrupt;
use serde_json::{Value, json};

use super::Loader;
use crate::compile::{Form, layers};
use crate::{Diagnostic, Document, Puzzle};

/// What built-in kinds say now, and what they said then.
#[rustfmt::skip]
const REWORDINGS: [(&str, &str); 5] = [
    ("a.worth", "a"), ("b.worth", "b"), ("worth.low", "low"), ("worth.high", "high"),
    (r#""digits":true"#, r#""digits":false"#),
];

impl Loader {
    /// Loads a parsed JSON document as format 2 meant it, with a warning if it now means something else.
    pub fn load_as_format_2_did(tree: &Value, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        static LOADER: LazyLock<Loader> = LazyLock::new(|| Loader { form: Form::Flattened, ..Loader::new() });
        LOADER.load_misread(tree, interrupt)
    }

    fn load_misread(&self, tree: &Value, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
        let document = Document::from_json(tree).map_err(|fault| fault.unplaced())?;
        let variant = self.variant(document.extends.as_ref(), None)?;
        let stack = variant.under(&document);
        let (declared, mut old) = (layers(stack).map_err(|fault| fault.unplaced())?, tree.clone());
        if declared.is_empty() {
            return self.load_tree(tree, interrupt);
        }
        old["layers"] = declared.iter().map(|(_, layer)| (layer.name.clone(), json!(layer.entry))).collect();
        for (_, entry) in stack.all("kinds", |document| &document.rules.kinds) {
            let text = entry.written.to_string();
            let then = REWORDINGS.iter().fold(text.clone(), |text, (now, then)| text.replace(now, then));
            if then != text && document.rules.kinds.iter().all(|own| own.name != entry.name) {
                old["kinds"][&entry.name] = serde_json::from_str(&then).unwrap_or_default();
            }
        }
        let layout = self.load_tree(&old, interrupt)?.setup.layout;
        for layer in layout.board().layers() {
            let first =
                layer.digits.iter().next().map(|digit| layout.board().values_of_layer(layer).value(digit));
            let values = old["layers"][&layer.name]["values"].as_array_mut();
            let is_number = |value: &Value| value.as_str().is_none_or(|text| text.contains(".."));
            if let Some(values) = values.filter(|values| values.iter().all(is_number)) {
                values.insert(0, first.into());
            }
        }
        let mut puzzle = self.load_tree(&old, interrupt)?;
        let is_same = |now: Puzzle| now.setup.layout.constraints() == puzzle.setup.layout.constraints();
        if !self.load_tree(tree, interrupt).is_ok_and(is_same) {
            let message = "an earlier release misread this puzzle's layers, and the steps are checked against \
                           that reading: solve it again";
            puzzle.warnings.push(Diagnostic::new("changed-meaning", message));
        }
        Ok(puzzle)
    }
}
