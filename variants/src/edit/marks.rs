//! Writing entered digits and pencil marks into the text of a puzzle's document.

use coverset_engine::Position;
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use toml_edit::{Array, DocumentMut, Item};

use super::comments::{keeping_comments, set};
use crate::text::write_marks;
use crate::{Puzzle, normalised};

impl Puzzle {
    /// The text of this puzzle's own document with the digits and marks of `position`, and with `added` in
    /// its `extends`. All else stays as it was written. There is none if the text is not one document.
    pub fn edit(&self, text: &str, position: &Position, added: &[String]) -> Option<String> {
        let (own, mut setup) =
            (self.own.as_deref().filter(|_| self.missing.is_none())?, self.setup_at(position));
        setup.eliminated = setup
            .eliminated
            .iter()
            .chain(&self.setup.eliminated)
            .copied()
            .sorted_unstable()
            .dedup()
            .collect();
        let marks = write_marks(&setup);
        let mut values = vec![("placed", marks.placed), ("candidates", marks.candidates)];
        values.retain(|(_, value)| value.is_some());
        let is_new = |item: &String| {
            !own.marks.eliminated.contains(item) && !own.extends.iter().flatten().contains(item)
        };
        let lists = [("eliminated", &marks.eliminated[..]), ("extends", added)];
        let lists =
            lists.map(|(key, items)| (key, items.iter().filter(|item| is_new(item)).cloned().collect_vec()));
        let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
        // Values stay as they were written, since reading a number may round it.
        let edited = if let Ok(mut keys) = serde_json::from_str::<IndexMap<String, Box<RawValue>>>(text) {
            for (key, value) in values {
                keys.insert(key.to_owned(), to_raw_value(&value).ok()?);
            }
            for (key, items) in lists {
                let old: Value =
                    keys.get(key).and_then(|old| serde_json::from_str(old.get()).ok()).unwrap_or_default();
                let old =
                    old.as_array().cloned().unwrap_or(vec![old]).into_iter().filter(|item| !item.is_null());
                let list = old.chain(items.into_iter().map(Value::from)).collect_vec();
                keys.insert(key.to_owned(), to_raw_value(&list).ok()?);
            }
            let is_pretty = text.trim().contains('\n');
            if is_pretty { serde_json::to_string_pretty(&keys) } else { serde_json::to_string(&keys) }.ok()?
                + "\n"
        } else {
            let text = &normalised(text);
            let mut document: DocumentMut = text.parse().ok()?;
            for (key, value) in values {
                set(&mut document[key], value?.into());
            }
            for (key, items) in lists {
                let old = document.get(key);
                let mut list = old
                    .and_then(Item::as_array)
                    .cloned()
                    .unwrap_or_else(|| Array::from_iter(old.and_then(Item::as_str)));
                items.into_iter().for_each(|item| list.push(item));
                set(&mut document[key], list.into());
            }
            keeping_comments(text, document.to_string())
        };
        let ending = ["\r\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n");
        Some(normalised(&edited).replace('\n', ending))
    }

    /// The same for TOML, with exactly the digits and marks that the puzzle now has.
    pub fn with_own_marks(&self, text: &str) -> Option<String> {
        let (mut document, marks): (DocumentMut, _) = (text.parse().ok()?, write_marks(&self.setup));
        let eliminated =
            Some(marks.eliminated).filter(|list| !list.is_empty()).map(toml_edit::Value::from_iter);
        let [placed, candidates] =
            [marks.placed, marks.candidates].map(|text| text.map(toml_edit::Value::from));
        for (key, value) in [("placed", placed), ("candidates", candidates), ("eliminated", eliminated)] {
            match value {
                Some(value) => set(&mut document[key], value),
                None => _ = document.remove(key),
            }
        }
        Some(keeping_comments(text, document.to_string()))
    }
}
