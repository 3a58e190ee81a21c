//! Writing over a file that was read: editing a document in place, and what other text would lose.

use coverset_engine::{Interrupt, Position};
use indexmap::IndexMap;
use itertools::{EitherOrBoth, Itertools};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use toml_edit::{Array, DocumentMut, Item};

use crate::comments::keeping_comments;
use crate::text::write_marks;
use crate::{Entries, Form, Loader, Origin, Puzzle};

impl Puzzle {
    /// The text of this puzzle's own document with the digits and marks of `position`, and with `added` in
    /// its `extends`. All else stays as it was written. There is none if the text is not one document.
    pub fn edit(&self, text: &str, position: &Position, added: &[String]) -> Option<String> {
        let (own, mut setup) =
            (self.own.as_deref().filter(|_| self.missing.is_none())?, self.setup_at(position));
        setup.eliminated =
            setup.eliminated.iter().chain(&self.setup.eliminated).copied().sorted().dedup().collect();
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
        Some(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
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

/// Replaces a value, and keeps the comments around it.
pub(crate) fn set(item: &mut Item, mut value: toml_edit::Value) {
    item.as_value().inspect(|old| *value.decor_mut() = old.decor().clone());
    *item = Item::Value(value);
}

impl Loader {
    /// What the `old` content of a file holds that the `new` does not, if anything. Both are read back.
    pub fn loss(&self, old: &[u8], new: &[u8], origin: &Origin, form: Option<Form>) -> Option<String> {
        let mut before = Entries::new(old, origin.clone()).in_form(form).keeping_asides();
        let load = |entry: Result<_, _>| self.load(&entry.ok()?, Interrupt::NEVER).ok();
        for pair in before.by_ref().zip_longest(Entries::new(new, origin.clone())) {
            let (old, new) = match pair {
                EitherOrBoth::Both(old, new) => (old, new),
                EitherOrBoth::Left(_) => return Some("its further puzzles".to_owned()),
                EitherOrBoth::Right(_) => break,
            };
            let lost = match (load(old), load(new)) {
                (None, _) => Some("text that could not be read".to_owned()),
                (_, None) => Some("its puzzle".to_owned()),
                (Some(old), Some(new)) => old.lost_in(&new),
            };
            if lost.is_some() {
                return lost;
            }
        }
        let new = String::from_utf8_lossy(new);
        let aside = before.asides().iter().find(|aside| !new.contains(*aside))?;
        Some(format!("the text `{}`", crate::fault::excerpt(aside)))
    }
}

impl Puzzle {
    fn lost_in(&self, other: &Self) -> Option<String> {
        let (own, theirs) = (self.setup.position(), other.setup.position());
        let [old, new] = [self, other].map(|puzzle| serde_json::json!(puzzle.document()));
        let mut keys = old
            .as_object()?
            .keys()
            .filter(|key| !["placed", "candidates", "eliminated"].contains(&key.as_str()));
        if let Some(key) = keys.find(|&key| old[key] != new[key]) {
            return Some(format!("its `{key}`"));
        } else if own.board() != theirs.board() {
            return Some("its puzzle".to_owned());
        }
        let mut cells = own.board().cells();
        let is_lost = |&cell: &_| {
            own.digit(cell).is_some_and(|digit| theirs.digit(cell) != Some(digit))
                || !(theirs.candidates(cell) - own.candidates(cell)).is_empty()
        };
        cells.find(is_lost).map(|cell| format!("what is entered in {}", own.board().spot(cell)))
    }
}
