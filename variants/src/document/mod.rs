//! A document as it was written: typed, but not yet merged or checked against a board.

mod field;
mod kinds;
mod read;
mod syntax;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::expression::Expression;
use crate::text::words;

pub(crate) use kinds::{
    Argument, ClueEntry, DIRECTIONS, Kind, KindEntry, ScanRule, SumRule, VARIABLES as KIND_VARIABLES, folded,
};
pub(crate) use read::KEYS;

/// A puzzle or variant in the document format. It serializes to what the loader reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Document {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) extends: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) size: Option<usize>,
    #[serde(flatten)]
    pub(crate) rules: Rules,
    #[serde(flatten)]
    pub(crate) marks: Marks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) meta: Option<Value>,
}

/// The keys that, with the size, decide the layout.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Rules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<[usize; 2]>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub box_shape: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grids: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<Requirement>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invent: Vec<Invented>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub houses: Vec<HouseEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_cages: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cage_map: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "totals_as_list")]
    pub totals: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cages: Vec<CageEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sums: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<PairEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub all_shown: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "kinds::kinds_as_table")]
    pub kinds: Vec<KindEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<ClueEntry>,
}

/// The keys that write on the layout.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Marks {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub givens: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub eliminated: Vec<String>,
}

/// Something that a variant leaves to a generator.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Invented {
    Regions,
    Signs,
    Sums,
    Products,
    Differences,
    Quotients,
}

/// Something that a variant needs of its puzzles.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Requirement {
    #[serde(flatten)]
    pub need: Need,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Need {
    /// This key is set.
    Key(String),
    /// The grid's measures pass this test.
    Rule(Expression),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct HouseEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(flatten)]
    pub members: Members,
}

/// How an entry of `houses` picks its cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Members {
    Cells(String),
    Map(String),
    #[serde(untagged)]
    Formula(Formula),
}

/// Of the cells that pass `filter`, those with equal values of `by` form a house.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Formula {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Expression>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub filter: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CageEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub cells: String,
    #[serde(flatten)]
    pub total: Option<Total>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<bool>,
}

/// A cage's clue under the key that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Total {
    Sum(i64),
    Product(i64),
    Difference(i64),
    Quotient(i64),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PairEntry {
    pub rule: Expression,
    #[serde(flatten)]
    pub ends: Ends,
}

/// How an entry of `pairs` picks its cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ends {
    Cells(Vec<String>),
    Offsets(Vec<[i64; 2]>),
}

impl Document {
    /// A key that says something about the puzzle, but stands in `meta`, where it is ignored. In TOML that
    /// happens to any key that is written below the heading `[meta]`.
    pub(crate) fn key_lost_in_meta(&self) -> Option<&'static str> {
        let meta = self.meta.as_ref()?;
        let is_lost = |key: &&str| {
            meta.get(key).is_some_and(|value| !value.is_number())
                && !["name", "about", "meta", "example", "format"].contains(key)
                && serde_json::json!(self).get(key).is_none()
        };
        KEYS.iter().copied().find(is_lost)
    }

    /// The document as a TOML file. TOML has no null, so any in `meta` are left out.
    pub fn to_toml(&self) -> String {
        let document = Self { meta: self.meta.as_ref().and_then(syntax::fit_for_toml), ..self.clone() };
        toml::to_string(&document).expect("a document holds only what TOML can spell")
    }
}

fn totals_as_list<S: Serializer>(totals: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let item = |word: &str| word.parse::<i64>().map_or_else(|_| Value::from(word), Value::from);
    serializer.collect_seq(totals.iter().flat_map(|text| words(text)).map(item))
}
