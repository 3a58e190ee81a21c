//! The clues that puzzles place. Any key may name a parameter, so they have a reader of their own.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::constraints::offsets;
use super::declare::*;
use super::scope::{CELL_VARIABLES, CLUE_KEYS, REACH_VARIABLES};
use crate::expression::Expression;
use crate::fault::{Result, excerpt, suggestion};
use crate::limits::MAX_CHOICE_DEPTH;

/// The directions of `toward`, as steps down and right.
#[rustfmt::skip]
pub(crate) const DIRECTIONS: [(&str, [isize; 2]); 8] = [
    ("up", [-1, 0]), ("down", [1, 0]), ("left", [0, -1]), ("right", [0, 1]),
    ("up-left", [-1, -1]), ("up-right", [-1, 1]), ("down-left", [1, -1]), ("down-right", [1, 1]),
];

/// The kind of a clue that is written as a cage.
pub(crate) const CAGE_KIND: &str = "cage";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct ClueEntry {
    #[serde(flatten)]
    pub body: Body,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Expression>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// Whether it demands the opposite.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lies: bool,
    /// What is drawn in place of its numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// What an entry of `clues` demands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Body {
    Any(Vec<ClueEntry>),
    All(Vec<ClueEntry>),
    /// A condition on cells and unknowns by name.
    Rule(Expression),
    /// Just so many of these hold, and the others lie.
    #[serde(untagged)]
    Exactly {
        exactly: usize,
        of: Vec<ClueEntry>,
    },
    #[serde(untagged)]
    Placed(Placement),
}

/// A kind on some cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Placement {
    pub kind: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub cells: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    #[serde(flatten)]
    pub arguments: BTreeMap<String, Argument>,
}

/// A parameter's value, several that each make a clue of their own, or a formula over the unknowns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Argument {
    One(i64),
    Each(Vec<i64>),
    /// A list with words among its numbers.
    Listed(Vec<Value>),
    Formula(Expression),
}

impl Argument {
    /// Its numbers and words, as they are written.
    pub fn entries(&self) -> Vec<String> {
        match self {
            Self::One(number) => vec![number.to_string()],
            Self::Each(numbers) => numbers.iter().map(i64::to_string).collect(),
            Self::Listed(entries) => entries
                .iter()
                .map(|one| one.as_str().map_or_else(|| one.to_string(), |word| word.trim().to_owned()))
                .collect(),
            Self::Formula(formula) => vec![formula.text().to_owned()],
        }
    }
}

/// A kind that is placed all over the grid. Its placement has no cells of its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct EveryEntry {
    #[serde(flatten)]
    pub placement: Placement,
    #[serde(flatten)]
    pub spread: Spread,
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Spread: Write {
        /// Which cells each clue has. Without it, each cell is a clue.
        figure: Option<Figure> = AtMostOneOf,
        /// A condition on the place of each clue's first cell.
        filter as "where": Option<Expression> = Optional(condition(CELL_VARIABLES)),
        /// Whether shapes and offsets go round the edges.
        wrap: Option<bool> = Optional(truth()),
        /// A condition on values, without which a clue demands nothing.
        when: Option<Expression> = Optional(open_condition(&[])),
        /// Its rule, in the words that players read.
        about: Option<String> = Optional(text()),
    }
}

choice! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Figure {
        /// Cells that are shifted to every place where they fit.
        Shape(String) as "shape" = Required(cells()),
        /// Steps down and right. A clue is a cell, then those of these neighbours that exist.
        Offsets(Vec<[i64; 2]>) as "offsets" = Required(offsets()),
        /// The same, for the steps down and right that meet this condition.
        Reach(Expression) as "reach" = Required(condition(REACH_VARIABLES)),
        /// Kinds of house. Each such house is a clue, and "grid" makes all the cells one.
        Houses(Vec<String>) as "houses" = Required(texts()),
    }
}

impl ClueEntry {
    pub fn new(body: Body) -> Self {
        Self { body, when: None, about: None, lies: false, label: None }
    }

    /// Its kind and cells, if it is a plain clue that always holds.
    pub fn plain(&self) -> Option<&Placement> {
        if let (Body::Placed(placement), None, false) = (&self.body, &self.when, self.lies) {
            Some(placement)
        } else {
            None
        }
    }

    /// The entries of its `any`, `all` or `of`.
    pub fn parts(&self) -> &[Self] {
        if let Body::Any(entries) | Body::All(entries) | Body::Exactly { of: entries, .. } = &self.body {
            entries
        } else {
            &[]
        }
    }

    pub fn needs_format_3(&self) -> bool {
        let is_later = match &self.body {
            Body::Placed(placed) => {
                placed.kind == CAGE_KIND || placed.toward.iter().any(|all| all.contains(' '))
            }
            body => matches!(body, Body::Exactly { .. }),
        };
        is_later
            || self.lies
            || self.about.is_some()
            || self.label.is_some()
            || self.parts().iter().any(Self::needs_format_3)
    }

    pub fn needs_format_2(&self) -> bool {
        self.plain().is_none_or(|Placement { cells, layer, arguments, .. }| {
            let has_formula = arguments.values().any(|argument| matches!(argument, Argument::Formula(_)));
            has_formula || layer.is_some() || cells.contains('|')
        })
    }
}

pub(super) fn clue() -> impl Type<ClueEntry> {
    custom(read_clue, || json!({"$ref": "#/definitions/clue"}))
}

pub(super) fn every() -> impl Type<EveryEntry> {
    let schema = || {
        let mut schema = TableSchema::of::<Spread>();
        schema["properties"]["kind"] = caseless().schema();
        schema["properties"]["layer"] = text().schema();
        schema["required"] = json!(["kind"]);
        schema["additionalProperties"] = argument_schema();
        schema
    };
    custom(read_every, schema)
}

fn argument_schema() -> Value {
    json!({"anyOf": [integer().schema(), {"type": "array", "items": {"type": ["integer", "string"]}}, text().schema()]})
}

/// One direction or several, which are kept with spaces between them.
pub(super) fn directions() -> impl Type<String> {
    let read = |field: Field, scope: &mut Scope| {
        let (at, text) = (field.at, field.words()?);
        let direction =
            |name: &str| Result::<_>::Ok(word(&DIRECTIONS).read(Field { value: name.into(), at }, scope)?.0);
        let names =
            Some(&*text).filter(|text| text.trim().is_empty()).into_iter().chain(crate::words::words(&text));
        names.map(direction).process_results(|names| names.unique().join(" "))
    };
    custom(read, || words().schema())
}

/// The steps of each of those.
pub(crate) fn steps_toward(names: &str) -> impl Iterator<Item = [isize; 2]> {
    names.split(' ').filter_map(|name| Some(DIRECTIONS.iter().find(|known| known.0 == name)?.1))
}

/// The schema that [`clue`] refers to.
pub(super) fn clue_schema() -> Value {
    let mut when = text().schema();
    when["description"] = "A condition on values, without which the clue demands nothing.".into();
    let alone = |key: &str, schema| json!({"properties": {key: schema, "when": when, "about": text().schema(), "lies": truth().schema()}, "required": [key], "additionalProperties": false});
    let placed = json!({
        "properties": {"kind": caseless().schema(), "cells": cells().schema(), "toward": directions().schema(), "lies": truth().schema()},
        "required": ["cells"],
        "additionalProperties": argument_schema(),
    });
    let (any, all) = (alone("any", list(clue()).schema()), alone("all", list(clue()).schema()));
    let mut exactly = alone("of", list(clue()).schema());
    exactly["properties"]["exactly"] = integer().schema();
    json!({"type": "object", "anyOf": [placed, any, all, exactly, alone("rule", text().schema())]})
}

keys! {
    struct Compound {
        /// What is demanded.
        body: Junction = OneOf,
        /// How many of the clues under `of` hold.
        exactly: Option<i64> = Optional(integer()),
        /// Whether it demands the opposite.
        lies: bool = Defaulted(truth(), false),
        /// A condition on values, without which it demands nothing.
        when: Option<Expression> = Optional(open_condition(&[])),
        /// Its rule, in the words that players read.
        about: Option<String> = Optional(text()),
    }
}

choice! {
    enum Junction {
        /// Clues of which at least one holds.
        Any(Vec<ClueEntry>) as "any" = Required(list(clue())),
        /// Clues that all hold.
        All(Vec<ClueEntry>) as "all" = Required(list(clue())),
        /// Clues of which `exactly` so many hold, while the others lie.
        Of(Vec<ClueEntry>) as "of" = Required(list(clue())),
        /// A condition on cells and unknowns by name.
        Rule(Expression) as "rule" = Required(open_condition(&[])),
    }
}

fn read_clue(field: Field, scope: &mut Scope) -> Result<ClueEntry> {
    let at = field.at;
    let has = |key: &&str| !field.value[key].is_null();
    if has(&"kind") || !Junction::names().iter().any(has) {
        let when = field.value.get("when").filter(|value| value.is_string()).cloned();
        let when = when.map(|value| open_condition(&[]).read(Field { value, at: at.key("when") }, scope));
        let [about, label] = ["about", "label"].map(|key| field.value[key].as_str().map(str::to_owned));
        let lies = field.value["lies"] == true;
        let is_read = |key: &str, value: &Value| {
            ["when", "about", "label"].contains(&key) && value.is_string()
                || key == "lies" && value.is_boolean()
        };
        let mut field = field;
        if field.value["kind"].is_null() && !field.value["sum"].is_null() {
            field.value["kind"] = CAGE_KIND.into();
        }
        let placement = read_placement(field, scope, is_read)?;
        if placement.cells.trim().is_empty() {
            return Err(at.fault("missing-key", "a clue needs `cells`"));
        }
        return Ok(ClueEntry { body: Body::Placed(placement), when: when.transpose()?, about, lies, label });
    }
    at.limit(scope.depth + usize::from(!has(&"rule")), MAX_CHOICE_DEPTH, "clues inside each other")?;
    let mut inner = scope.clone();
    inner.depth += 1;
    let Compound { body, exactly, lies, when, about } = table().read(field, &mut inner)?;
    let body = match body {
        Junction::Of(of) => match exactly.and_then(|count| usize::try_from(count).ok()) {
            Some(exactly) if exactly <= of.len() && !of.is_empty() => Body::Exactly { exactly, of },
            _ => {
                return Err(
                    at.fault("bad-clue", "`of` needs some clues, and `exactly`: how many of them hold")
                );
            }
        },
        _ if exactly.is_some() => return Err(at.fault("conflicting-keys", "`exactly` goes with `of`")),
        Junction::Any(entries) | Junction::All(entries) if entries.is_empty() => {
            return Err(at.fault("bad-clue", "`any` and `all` need at least one clue"));
        }
        Junction::Any(entries) => Body::Any(entries),
        Junction::All(entries) => Body::All(entries),
        Junction::Rule(rule) => Body::Rule(rule),
    };
    Ok(ClueEntry { body, when, about, lies, label: None })
}

fn read_every(field: Field, scope: &mut Scope) -> Result<EveryEntry> {
    let (at, members) = (field.at, field.value.as_object().into_iter().flatten());
    let own: Map<_, _> = members
        .filter(|one| Spread::names().contains(&&**one.0))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    let placement = read_placement(field, scope, |key, _| own.contains_key(key))?;
    if !placement.cells.is_empty() || placement.toward.is_some() {
        return Err(at.fault(
            "conflicting-keys",
            "`every` finds its own cells: give a `shape`, or list it under `clues`",
        ));
    }
    Ok(EveryEntry { placement, spread: table().read(Field { value: own.into(), at }, scope)? })
}

/// Reads all the keys but those that are `read_elsewhere`.
fn read_placement(
    field: Field,
    scope: &mut Scope,
    read_elsewhere: impl Fn(&str, &Value) -> bool,
) -> Result<Placement> {
    let (at, arguments) = (field.at, BTreeMap::new());
    let mut entry =
        Placement { kind: String::new(), cells: String::new(), toward: None, layer: None, arguments };
    for (key, field) in field.members()? {
        let named = |key| Field { at: at.key(key), value: field.value.clone() };
        match &*key {
            _ if field.value.is_null() || read_elsewhere(&key, &field.value) => {}
            "kind" => entry.kind = caseless().read(named("kind"), scope)?,
            "cells" => entry.cells = cells().read(named("cells"), scope)?,
            "toward" => entry.toward = Some(directions().read(named("toward"), scope)?),
            "layer" if field.value.is_string() => entry.layer = Some(named("layer").text()?),
            _ => _ = entry.arguments.insert(key.clone(), read_argument(&key, field)?),
        }
    }
    if entry.kind.trim().is_empty() {
        return Err(at.fault("missing-key", "a clue needs `kind`"));
    }
    Ok(entry)
}

fn read_argument(key: &str, field: Field) -> Result<Argument> {
    let at = field.at;
    let is_misspelt =
        CLUE_KEYS.iter().any(|known| strsim::damerau_levenshtein(known, &key.to_lowercase()) <= 1);
    match &field.value {
        Value::Array(entries) if entries.iter().any(Value::is_string) => {
            let entry = |field: Field| {
                if field.value.is_string() { Ok(field.value) } else { field.integer().map(Value::from) }
            };
            field.list(entry).map(Argument::Listed)
        }
        Value::Array(_) => field.list(Field::integer).map(Argument::Each),
        Value::Number(_) => field.integer().map(Argument::One),
        Value::String(text) if !is_misspelt => {
            Expression::typed(text.clone(), &[], at).map(Argument::Formula)
        }
        _ => {
            let (key, hint) = (excerpt(key), suggestion(key, &CLUE_KEYS));
            Err(at.fault(
                "wrong-type",
                format!("if `{key}` is a parameter it must be a whole number; otherwise {hint}"),
            ))
        }
    }
}
