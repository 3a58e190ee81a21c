//! Kinds of clue as variants declare them, and the clues that puzzles place.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::field::{Field, Table};
use crate::expression::Expression;
use crate::fault::{At, Result, excerpt, suggestion};
use crate::limits::{MAX_KIND_NAMES, MAX_KIND_RULES};

/// What a kind's expressions may mention, before its own parameters and states. Each use of an
/// expression admits only some.
#[rustfmt::skip]
pub(crate) const VARIABLES: [&str; 15] = [
    "size", "low", "high", "length", "times", "origin", "segments",
    "k", "i", "j", "a", "b", "row", "col", "segment",
];

/// The variables that are the same all over one clue.
const CONSTANTS: usize = 7;

/// The ways to draw a clue.
#[rustfmt::skip]
pub(crate) const STYLES: &[&str] = &[
    "line", "thermometer", "arrow", "between", "white-dot", "black-dot", "letter", "circle", "square",
    "shade", "corner", "outside", "cage", "none",
];

/// The directions of `toward`, as steps down and right.
#[rustfmt::skip]
pub(crate) const DIRECTIONS: [(&str, [isize; 2]); 8] = [
    ("up", [-1, 0]), ("down", [1, 0]), ("left", [0, -1]), ("right", [0, 1]),
    ("up-left", [-1, -1]), ("up-right", [-1, 1]), ("down-left", [1, -1]), ("down-right", [1, 1]),
];

#[rustfmt::skip]
pub(crate) const KIND_KEYS: &[&str] = &[
    "about", "draw", "family", "parameters", "requires", "within", "distinct", "each", "neighbours", "around",
    "pairs", "sums", "scans",
];

const CLUE_KEYS: [&str; 3] = ["kind", "cells", "toward"];

/// A kind of clue under its name.
#[derive(Clone, Debug)]
pub(crate) struct KindEntry {
    pub name: String,
    /// Its table as written, which is what is saved and compared.
    written: Value,
    pub kind: Arc<Kind>,
}

#[derive(Debug)]
pub(crate) struct Kind {
    pub style: String,
    pub family: Option<String>,
    /// Each with its default, if it has one.
    pub parameters: Vec<(String, Option<Expression>)>,
    pub requires: Option<Expression>,
    /// The kind of house that each listed cell brings in.
    pub within: Option<String>,
    pub distinct: bool,
    pub each: Option<Expression>,
    pub neighbours: Option<Expression>,
    pub around: Option<Expression>,
    pub pairs: Vec<PairRule>,
    pub sums: Vec<SumRule>,
    pub scans: Vec<ScanRule>,
}

#[derive(Debug)]
pub(crate) struct PairRule {
    pub filter: Option<Expression>,
    pub rule: Expression,
}

#[derive(Debug)]
pub(crate) struct SumRule {
    pub repeat: Option<Expression>,
    pub weight: Option<Expression>,
    pub total: Option<Expression>,
    pub is_at_most: bool,
}

#[derive(Debug)]
pub(crate) struct ScanRule {
    /// Each state's name, first value and next value.
    pub states: Vec<(String, Expression, Expression)>,
    pub keep: Option<Expression>,
    pub accept: Option<Expression>,
}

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

impl PartialEq for KindEntry {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.written) == (&other.name, &other.written)
    }
}

/// A later kind of the same name replaces an earlier one.
pub(super) fn kinds_as_table<S: Serializer>(kinds: &[KindEntry], serializer: S) -> Result<S::Ok, S::Error> {
    kinds.iter().map(|entry| (&entry.name, &entry.written)).collect::<BTreeMap<_, _>>().serialize(serializer)
}

/// Names are compared in this form.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The names that the expressions of one kind know.
struct Scope {
    /// [`VARIABLES`], the parameters, then any states.
    names: Vec<String>,
}

impl Scope {
    fn add(&mut self, name: &str, at: At) -> Result<String> {
        let name = folded(name);
        at.limit(self.names.len() + 1 - VARIABLES.len(), MAX_KIND_NAMES, "parameters and states of a kind")?;
        let is_word =
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word || self.names.contains(&name) || CLUE_KEYS.contains(&&*name) {
            let flaw =
                if is_word { "is already in use" } else { "must be a word of letters, figures and `_`" };
            return Err(at.fault("bad-name", format!("the name `{}` {flaw}", excerpt(&name))));
        }
        self.names.push(name.clone());
        Ok(name)
    }

    /// An expression over the constants, the kind's own names, and the `further` variables.
    fn parse(&self, text: String, further: &[&str], at: At) -> Result<Expression> {
        let is_admitted =
            |index, name: &str| !(CONSTANTS..VARIABLES.len()).contains(&index) || further.contains(&name);
        let names = self
            .names
            .iter()
            .enumerate()
            .map(|(index, name)| if is_admitted(index, name) { name } else { "" });
        Expression::over(text, &names.collect_vec(), at)
    }

    fn number(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.parse(if field.value.is_i64() { field.value.to_string() } else { field.text()? }, further, at)
    }

    fn condition(&self, field: Field, further: &[&str]) -> Result<Expression> {
        let at = field.at;
        self.parse(field.text()?, further, at)?.into_condition(at)
    }
}

/// What is known of one cell of a clue.
const OF_CELL: &[&str] = &["i", "a", "row", "col", "segment"];

pub(super) fn kinds(field: Field) -> Result<Vec<KindEntry>> {
    let entry = |(name, field): (String, Field)| {
        let name = folded(&name);
        if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            let message =
                format!("the kind `{}` must be a word of letters, figures, `-` and `_`", excerpt(&name));
            return Err(field.at.fault("bad-name", message));
        }
        Ok(KindEntry { name, written: field.value.clone(), kind: Arc::new(kind(field)?) })
    };
    let at = field.at;
    let kinds: Vec<KindEntry> = field.members()?.into_iter().map(entry).try_collect()?;
    match kinds.iter().map(|entry| &entry.name).duplicates().next() {
        Some(name) => Err(at.fault("duplicate-name", format!("the kind `{name}` is declared twice"))),
        None => Ok(kinds),
    }
}

fn kind(field: Field) -> Result<Kind> {
    let (at, mut table) = (field.at, field.table(KIND_KEYS)?);
    let mut scope = Scope { names: VARIABLES.map(str::to_owned).to_vec() };
    table.optional("about", Field::text)?;
    let mut parameters = Vec::new();
    for (index, text) in table.optional("parameters", Field::texts)?.unwrap_or_default().iter().enumerate() {
        let at = at.key("parameters").index(index);
        let (name, default) = text.split_once('=').map_or((&**text, None), |(name, rest)| (name, Some(rest)));
        // The padding keeps the places of faults.
        let default =
            default.map(|rest| scope.parse(" ".repeat(name.len() + 1) + rest, &[], at)).transpose()?;
        parameters.push((scope.add(name, at)?, default));
    }
    let kind = Kind {
        style: table.optional("draw", |field| word_of(field, STYLES))?.unwrap_or("line".to_owned()),
        family: table.optional("family", Field::text)?.map(|name| folded(&name)),
        parameters,
        requires: table.optional("requires", |field| scope.condition(field, &[]))?,
        within: table.optional("within", Field::text)?.map(|name| folded(&name)),
        distinct: table.optional("distinct", Field::truth)?.unwrap_or(false),
        each: table.optional("each", |field| scope.condition(field, OF_CELL))?,
        neighbours: table.optional("neighbours", |field| scope.condition(field, &["i", "j", "a", "b"]))?,
        around: table.optional("around", |field| scope.condition(field, &["a", "b"]))?,
        pairs: table.entries("pairs", |field| pair_rule(field, &scope))?,
        sums: table.entries("sums", |field| sum_rule(field, &scope))?,
        scans: table.entries("scans", |field| scan_rule(field, &scope))?,
    };
    let lists = kind.pairs.len() + kind.sums.len() + kind.scans.len();
    at.limit(lists, MAX_KIND_RULES, "rules in a kind")?;
    if lists == 0
        && !kind.distinct
        && [&kind.each, &kind.neighbours, &kind.around].iter().all(|rule| rule.is_none())
    {
        return Err(table.missing(&KIND_KEYS[6..]));
    }
    Ok(kind)
}

pub(super) fn word_of(field: Field, known: &[&str]) -> Result<String> {
    let (at, word) = (field.at, folded(&field.text()?));
    if known.contains(&&*word) {
        return Ok(word);
    }
    Err(at.fault(
        "bad-value",
        format!("{} cannot be `{}`: {}", at.subject(), excerpt(&word), suggestion(&word, known)),
    ))
}

fn pair_rule(field: Field, scope: &Scope) -> Result<PairRule> {
    let mut table = field.table(&["where", "rule"])?;
    Ok(PairRule {
        filter: table.optional("where", |field| scope.condition(field, &["i", "j"]))?,
        rule: table.required("rule", |field| scope.condition(field, &["i", "j", "a", "b"]))?,
    })
}

fn sum_rule(field: Field, scope: &Scope) -> Result<SumRule> {
    let mut table = field.table(&["repeat", "weight", "total", "at_most"])?;
    let side = table.choice(&["total", "at_most"])?.unwrap_or("total");
    Ok(SumRule {
        repeat: table.optional("repeat", |field| scope.number(field, &[]))?,
        weight: table
            .optional("weight", |field| scope.number(field, &["k", "i", "row", "col", "segment"]))?,
        total: table.optional(side, |field| scope.number(field, &["k"]))?,
        is_at_most: side == "at_most",
    })
}

fn scan_rule(field: Field, outer: &Scope) -> Result<ScanRule> {
    let (at, mut table): (At, Table) = (field.at, field.table(&["start", "step", "keep", "accept"])?);
    let mut scope = Scope { names: outer.names.clone() };
    let start = |(name, field): (String, Field)| Ok((scope.add(&name, field.at)?, outer.number(field, &[])?));
    let starts =
        table.required("start", Field::members)?.into_iter().map(start).collect::<Result<Vec<_>>>()?;
    let steps = table.required("step", Field::members)?;
    if !steps.iter().map(|(name, _)| name.trim()).eq(starts.iter().map(|(name, _)| name)) {
        let names = starts.iter().map(|(name, _)| name).join(", ");
        return Err(at.key("step").fault(
            "bad-value",
            format!("`step` must give exactly the states of `start`, in small letters: {names}"),
        ));
    }
    let state = |((name, start), (_, step))| Ok((name, start, scope.number(step, OF_CELL)?));
    Ok(ScanRule {
        states: starts.into_iter().zip(steps).map(state).collect::<Result<_>>()?,
        keep: table.optional("keep", |field| scope.condition(field, OF_CELL))?,
        accept: table.optional("accept", |field| scope.condition(field, &[]))?,
    })
}

pub(super) fn clue(field: Field) -> Result<ClueEntry> {
    let at = field.at;
    let mut entry =
        ClueEntry { kind: String::new(), cells: String::new(), toward: None, arguments: BTreeMap::new() };
    for (key, field) in field.members()?.into_iter().filter(|(_, field)| !field.value.is_null()) {
        let named = |key| Field { at: at.key(key), value: field.value.clone() };
        match &*key {
            "kind" => entry.kind = folded(&named("kind").text()?),
            "cells" => entry.cells = named("cells").words()?,
            "toward" => entry.toward = Some(word_of(named("toward"), &DIRECTIONS.map(|(name, _)| name))?),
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
