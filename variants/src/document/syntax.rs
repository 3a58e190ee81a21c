//! TOML and JSON text as one kind of tree.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::source::{Format, Source};
use crate::Diagnostic;
use crate::fault::{At, Fault, Result, excerpt, span_of};
use crate::limits::{MAX_DOCUMENT_BYTES, MAX_NESTING};

const NESTED: &str = "lists and tables inside each other";

/// Parses a TOML or JSON source.
pub(super) fn tree(source: &Source) -> Result<Value, Diagnostic> {
    let text = &source.text;
    let parsed = if text.len() > MAX_DOCUMENT_BYTES {
        Err((At::default().past_limit(MAX_DOCUMENT_BYTES, "bytes in a document"), 0..0))
    } else if source.format == Format::Json {
        serde_json::from_str(text)
            .map(|Strict(value)| with_exact_meta(value, text))
            .map_err(|error| json_fault(text, &error))
    } else {
        toml::from_str(text)
            .map(from_toml)
            .map_err(|error| (syntax_fault("TOML", error.message()), error.span().unwrap_or(0..0)))
    };
    parsed.map_err(|(fault, span)| source.diagnose_at(*fault, span).naming_lookalikes())
}

/// A JSON document in whose `meta` each integer beyond 64 bits is text, where it had been rounded.
fn with_exact_meta(mut document: Value, text: &str) -> Value {
    fn has_float(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(has_float),
            Value::Object(table) => table.values().any(has_float),
            scalar => scalar.is_f64(),
        }
    }
    fn restore(value: &mut Value, text: &str) {
        match value {
            Value::Array(items) => {
                let raw: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
                items.iter_mut().zip(raw).for_each(|(item, raw)| restore(item, raw.get()));
            }
            Value::Object(table) => {
                let raw: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
                table
                    .iter_mut()
                    .for_each(|(key, item)| restore(item, raw.get(key).map_or("", |raw| raw.get())));
            }
            _ if value.is_f64() && !text.contains(['.', 'e', 'E']) => *value = text.into(),
            _ => {}
        }
    }
    if let Some(meta) = document.get_mut("meta").filter(|meta| has_float(meta))
        && let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text)
    {
        restore(meta, members["meta"].get());
    }
    document
}

fn syntax_fault(language: &str, message: &str) -> Box<Fault> {
    // The parsers' own limits are higher than ours, so passing theirs passes ours.
    if message.contains("recurs") {
        return At::default().past_limit(MAX_NESTING, NESTED);
    }
    At::default().fault("syntax", format!("this is not valid {language}: {}", message.replace('\n', "; ")))
}

fn json_fault(text: &str, error: &serde_json::Error) -> (Box<Fault>, Range<usize>) {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let line = text.lines().nth(error.line().saturating_sub(1));
    let end = line.map_or(text.trim_end().len(), |line| span_of(text, line).start + error.column().max(1));
    (syntax_fault("JSON", cause), end.saturating_sub(1)..end)
}

/// Refuses a tree that is nested too deeply.
pub(super) fn check_nesting(value: &Value) -> Result<()> {
    fn fits(value: &Value, room: usize) -> bool {
        match value {
            Value::Array(items) => room > 0 && items.iter().all(|item| fits(item, room - 1)),
            Value::Object(table) => room > 0 && table.values().all(|item| fits(item, room - 1)),
            _ => true,
        }
    }
    if fits(value, MAX_NESTING) { Ok(()) } else { Err(At::default().past_limit(MAX_NESTING, NESTED)) }
}

fn from_toml(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) if number.is_finite() => number.into(),
        toml::Value::Float(number) => number.to_string().into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(from_toml).collect(),
        toml::Value::Table(table) => table.into_iter().map(|(key, item)| (key, from_toml(item))).collect(),
    }
}

/// The value without nulls, and with integers beyond TOML's range as text.
pub(super) fn fit_for_toml(value: &Value) -> Option<Value> {
    Some(match value {
        Value::Null => return None,
        Value::Number(number) if number.is_u64() && !number.is_i64() => number.to_string().into(),
        Value::Array(items) => items.iter().filter_map(fit_for_toml).collect(),
        Value::Object(table) => {
            table.iter().filter_map(|(key, item)| Some((key.clone(), fit_for_toml(item)?))).collect()
        }
        other => other.clone(),
    })
}

/// JSON in which no key occurs twice. A plain [`Value`] would drop the first without a word.
struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| item.map(|Strict(v)| v)).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut table = Map::new();
        while let Some(key) = members.next_key::<String>()? {
            if table.contains_key(&key) {
                return Err(de::Error::custom(format!("the key `{}` occurs twice", excerpt(&key))));
            }
            table.insert(key, members.next_value::<Strict>()?.0);
        }
        Ok(Value::Object(table))
    }
}
