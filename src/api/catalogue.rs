//! What ships with coverset: the rules and the built-in variants.

use itertools::Itertools;
use serde::Serialize;

use super::rules::Usual;
use super::{Error, Prose, Rules};
use crate::render::terminal::style;

/// A solving rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleEntry {
    /// The id of its family.
    pub family: &'static str,
    /// Its id.
    pub id: String,
    /// Its name for people.
    pub name: &'static str,
    /// One sentence on what it finds.
    pub summary: &'static str,
    /// `pattern`, `uniqueness` or `assumption`.
    pub tier: &'static str,
    /// How hard it is beside the others.
    pub weight: f64,
}

/// The chosen rules in their order, or by default every rule, family by family.
pub fn rule_table(rules: &Rules) -> Vec<RuleEntry> {
    let entries = if rules.is_chosen() {
        rules.profile(Usual::Default).entries().to_vec()
    } else {
        coverset_rules::catalogue().iter().map(|&rule| (rule.into(), rule.info().weight)).collect()
    };
    let entry = |(rule, weight): (coverset_engine::solve::RuleRef, f64)| {
        let info = rule.info();
        RuleEntry {
            id: info.id.to_owned(),
            family: info.family,
            name: info.name,
            tier: info.tier.id(),
            weight,
            summary: info.summary,
        }
    };
    entries.into_iter().map(entry).collect()
}

impl Prose for Vec<RuleEntry> {
    fn styled(&self) -> String {
        let header =
            style::strong(&format!("{:20} {:14} {:11} {:>6}  finds", "rule", "family", "tier", "weight"));
        let rows = self.iter().map(|RuleEntry { id, family, tier, weight, summary, .. }| {
            format!("{id:20} {family:14} {tier:11} {weight:6.2}  {summary}\n")
        });
        format!("{header}\n{}", rows.format(""))
    }
}

/// A variant that ships with coverset. Its JSON has the name and the rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Builtin {
    /// Its rules in a sentence.
    pub about: String,
    /// The name that `extends` takes.
    pub name: &'static str,
    /// The TOML that defines it.
    #[serde(skip)]
    pub source: &'static str,
    /// A TOML puzzle that extends it.
    #[serde(skip)]
    pub example: String,
}

impl Builtin {
    fn new(variant: coverset_variants::Builtin) -> Self {
        Self {
            name: variant.name(),
            about: variant.about(),
            source: variant.source(),
            example: variant.example(),
        }
    }
}

/// Every built-in variant, in alphabetical order.
pub fn builtins() -> Vec<Builtin> {
    coverset_variants::builtins().map(Builtin::new).collect()
}

/// The built-in variant of this name, in any letter case.
pub fn builtin(name: &str) -> Result<Builtin, Error> {
    Ok(Builtin::new(coverset_variants::builtin(name)?))
}

impl Prose for Vec<Builtin> {
    fn styled(&self) -> String {
        self.iter()
            .map(|Builtin { name, about, .. }| format!("{} {about}\n", style::strong(&format!("{name:16}"))))
            .collect()
    }
}

/// The JSON Schema of documents.
pub fn document_schema() -> &'static str {
    coverset_variants::SCHEMA
}
