//! `coverset rules`, `schema` and `completions`.

use clap::Args;
use coverset_engine::solve::Rule;
use coverset_variants::Diagnostic;
use itertools::Itertools;
use serde_json::json;

use super::answer::{Answer, Exit};
use super::batch;
use super::options::RuleOptions;
use crate::json::Record;
use crate::terminal::style;

#[derive(Args)]
pub struct Rules {
    #[command(flatten)]
    rules: RuleOptions,
    /// Write one JSON object per rule
    #[arg(long)]
    json: bool,
}

pub fn print(text: Result<String, Diagnostic>, json: bool) -> anyhow::Result<Exit> {
    batch::single(text.map_or_else(
        |diagnostic| Answer::refusal(&diagnostic, json),
        |text| Answer::text(text, Exit::Success),
    ))
}

impl Rules {
    /// The catalogue by family, or a profile in its order.
    pub fn run(&self) -> anyhow::Result<Exit> {
        let entries = if self.rules.is_chosen() {
            self.rules.profile().map(|profile| profile.entries().to_vec())
        } else {
            Ok(coverset_rules::catalogue().iter().map(|&rule| (rule, rule.info().weight)).collect())
        };
        print(
            entries.map(|entries| if self.json { rules_json(&entries) } else { rules_table(&entries) }),
            self.json,
        )
    }
}

fn rules_json(entries: &[(&dyn Rule, f64)]) -> String {
    let line = |&(rule, weight): &(&dyn Rule, f64)| {
        let info = rule.info();
        let (id, family, name, tier, summary) =
            (info.id, info.family, info.name, info.tier.id(), info.summary);
        format!(
            "{}\n",
            json!({"id": id, "family": family, "name": name, "tier": tier, "weight": weight, "summary": summary})
        )
    };
    entries.iter().map(line).collect()
}

fn rules_table(entries: &[(&dyn Rule, f64)]) -> String {
    let header =
        style::strong(&format!("{:20} {:14} {:11} {:>6}  finds", "rule", "family", "tier", "weight"));
    let rows = entries.iter().map(|(rule, weight)| {
        let info = rule.info();
        format!("{:20} {:14} {:11} {weight:6.2}  {}\n", info.id, info.family, info.tier.id(), info.summary)
    });
    format!("{header}\n{}", rows.format(""))
}

pub fn schema() -> anyhow::Result<Exit> {
    let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    let schema = settings.into_generator().into_root_schema_for::<Record>();
    print(Ok(serde_json::to_string_pretty(&schema)? + "\n"), false)
}

pub fn completions(shell: clap_complete::Shell, mut command: clap::Command) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "coverset", &mut script);
    print(Ok(String::from_utf8(script)?), false)
}
