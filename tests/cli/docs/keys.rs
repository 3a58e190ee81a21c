//! The reference's documents are sound, and between them use every key.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{blocks, file_name, pages, read};
use crate::run;

/// A key, with the top-level key that it stands under or else an empty text.
type Key = (String, String);

fn examples() -> Vec<String> {
    let pages: String = pages().iter().map(|page| read(page)).collect();
    let unnamed = blocks(&pages).filter(|&(language, text)| language == "toml" && file_name(text).is_none());
    unnamed.map(|(_, text)| text.to_owned()).collect()
}

/// Adds the keys within a value. `own` gives those of one table, if it has any.
fn gather(value: &Value, top: &str, own: fn(&Value) -> &Value, keys: &mut BTreeSet<Key>) {
    for (key, inner) in own(value).as_object().into_iter().flatten() {
        keys.insert((top.to_owned(), key.clone()));
        gather(inner, if top.is_empty() { key } else { top }, own, keys);
    }
    let items = value.as_array().into_iter().flatten();
    let parts = ["items", "anyOf", "oneOf", "additionalProperties"].map(|part| value.get(part));
    items.chain(parts.into_iter().flatten()).for_each(|inner| gather(inner, top, own, keys));
}

#[test]
fn each_example_has_a_solution_and_no_warning() {
    for example in examples() {
        let count = run(&["count", "-", "--limit", "1", "--json"], &example).record();
        assert!(count["solutions"] == 1 && count["warnings"].is_null(), "{example}\n{count}");
    }
}

#[test]
fn every_key_has_an_example() {
    let (mut declared, mut used) = (BTreeSet::new(), BTreeSet::new());
    let schema: Value = serde_json::from_str(coverset::api::document_schema()).unwrap();
    gather(&schema, "", |table| &table["properties"], &mut declared);
    gather(&schema["definitions"]["clue"], "clues", |table| &table["properties"], &mut declared);
    for example in examples() {
        gather(&toml::from_str(&example).unwrap(), "", |table| table, &mut used);
    }
    // `color` is only another spelling.
    let missing: Vec<_> = declared.difference(&used).filter(|(_, key)| key != "color").collect();
    assert!(declared.len() > 150 && missing.is_empty(), "of {}: {missing:?}", declared.len());
}
