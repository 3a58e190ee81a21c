//! Adding to, changing and removing from the lists of a TOML document, in the form that they are written in.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use crate::edit::comments::set;

/// Adds an entry to a list of tables, in the form that the list has.
pub(super) fn append(keys: &mut DocumentMut, key: &str, entry: InlineTable) {
    let list = keys.entry(key).or_insert_with(|| Array::new().into());
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.push(entry.into_table());
    } else if let Some(list) = list.as_array_mut() {
        // What follows the last entry, such as its comment, stays beside it.
        let mut after = if list.trailing_comma() { String::new() } else { suffix_of_last(list) };
        after += list.trailing().as_str().unwrap_or_default();
        list.push_formatted(Value::from(entry).decorated(format!("{}\n    ", after.trim_end()), ""));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}

/// Gives an entry these `values`, and takes away those of the `replaced` keys that get none. Its other keys stay.
pub(super) fn update(entry: &mut Item, replaced: &[&str], values: Vec<(&str, Value)>) -> Option<()> {
    let table = entry.as_table_like_mut()?;
    for key in replaced.iter().filter(|key| values.iter().all(|(kept, _)| kept != *key)) {
        table.remove(key);
    }
    for (key, value) in values {
        match table.get_mut(key) {
            Some(old) => set(old, value),
            None => _ = table.insert(key, value.into()),
        }
    }
    entry.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    Some(())
}

/// Takes what follows a list's last value.
fn suffix_of_last(list: &mut Array) -> String {
    let Some(last) = list.iter_mut().last() else { return String::new() };
    let suffix = last.decor().suffix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    last.decor_mut().set_suffix("");
    suffix
}

/// Removes an entry from a list. Comments before it stay, since they may be about others.
pub(super) fn remove(list: &mut Item, index: usize) -> Option<()> {
    let prefix =
        |decor: &toml_edit::Decor| decor.prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    if let Some(tables) = list.as_array_of_tables_mut() {
        let before = prefix(tables.get(index)?.decor());
        tables.remove(index);
        if let Some(next) = tables.get_mut(index).filter(|_| before.contains('#')) {
            let joined = before + prefix(next.decor()).trim_start();
            next.decor_mut().set_prefix(joined);
        }
        return Some(());
    }
    let list = list.as_array_mut().filter(|list| index < list.len())?;
    let before = prefix(list.remove(index).decor());
    let joined = |after: &str| match (before.contains('#'), after.contains('#')) {
        (true, true) => format!("{before}{}", after.trim_start()),
        (true, false) => format!("{}\n{}", before.trim_end(), after.trim_start_matches(['\r', '\n'])),
        (false, false) if before.contains('\n') && !after.contains('\n') => before.clone(),
        (false, _) => after.to_owned(),
    };
    if let Some(next) = list.get_mut(index) {
        let joined = joined(&prefix(next.decor()));
        next.decor_mut().set_prefix(joined);
    } else {
        list.set_trailing(joined(list.trailing().as_str().unwrap_or_default()));
    }
    Some(())
}
