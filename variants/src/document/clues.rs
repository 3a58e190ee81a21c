//! The clues that puzzles place. Any key may name a parameter, so they have a reader of their own.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::declare::{Field, Scope, Type, caseless, cells, custom, integer, list, word};
use super::scope::CLUE_KEYS;
use crate::fault::{Result, excerpt, suggestion};

/// The directions of `toward`, as steps down and right.
#[rustfmt::skip]
pub(crate) const DIRECTIONS: [(&str, [isize; 2]); 8] = [
    ("up", [-1, 0]), ("down", [1, 0]), ("left", [0, -1]), ("right", [0, 1]),
    ("up-left", [-1, -1]), ("up-right", [-1, 1]), ("down-left", [1, -1]), ("down-right", [1, 1]),
];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct ClueEntry {
    pub kind: String,
    pub cells: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<String>,
    #[serde(flatten)]
    pub arguments: BTreeMap<String, Argument>,
}

/// A parameter's value, or several that each make a clue of their own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Argument {
    One(i64),
    Each(Vec<i64>),
}

pub(super) fn clue() -> impl Type<ClueEntry> {
    custom(read, schema)
}

fn schema() -> Value {
    json!({
        "type": "object",
        "properties": {
            "kind": caseless().schema(),
            "cells": cells().schema(),
            "toward": word(&DIRECTIONS).schema(),
        },
        "required": ["kind", "cells"],
        "additionalProperties": {"anyOf": [integer().schema(), list(integer()).schema()]},
    })
}

fn read(field: Field, scope: &mut Scope) -> Result<ClueEntry> {
    let at = field.at;
    let mut entry =
        ClueEntry { kind: String::new(), cells: String::new(), toward: None, arguments: BTreeMap::new() };
    for (key, field) in field.members()?.into_iter().filter(|(_, field)| !field.value.is_null()) {
        let named = |key| Field { at: at.key(key), value: field.value.clone() };
        match &*key {
            "kind" => entry.kind = caseless().read(named("kind"), scope)?,
            "cells" => entry.cells = cells().read(named("cells"), scope)?,
            "toward" => entry.toward = Some(word(&DIRECTIONS).read(named("toward"), scope)?.0.to_owned()),
            _ if field.value.is_array() => {
                _ = entry.arguments.insert(key, Argument::Each(field.list(Field::integer)?))
            }
            _ if field.value.is_number() => _ = entry.arguments.insert(key, Argument::One(field.integer()?)),
            _ => {
                let (key, hint) = (excerpt(&key), suggestion(&key, &CLUE_KEYS));
                return Err(field.at.fault(
                    "wrong-type",
                    format!("if `{key}` is a parameter it must be a whole number; otherwise {hint}"),
                ));
            }
        }
    }
    for (key, text) in [("kind", &entry.kind), ("cells", &entry.cells)] {
        if text.trim().is_empty() {
            return Err(at.fault("missing-key", format!("a clue needs `{key}`")));
        }
    }
    Ok(entry)
}
