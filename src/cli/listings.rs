//! `coverset rules`, `schema` and `completions`.

use clap::Args;
use serde::Serialize;

use super::batch;
use super::options::RuleOptions;
use super::printout::{Exit, Printout};
use crate::api::{self, Error, Prose};

#[derive(Args)]
pub struct Rules {
    #[command(flatten)]
    rules: RuleOptions,
    /// Write one JSON object per rule
    #[arg(long)]
    json: bool,
}

pub fn print(text: Result<String, Error>, json: bool) -> anyhow::Result<Exit> {
    batch::single(
        text.map_or_else(|error| Printout::refusal(&error, json), |text| Printout::text(text, Exit::Success)),
    )
}

/// A table, or a line of JSON for each of its rows.
pub fn listing<T: Serialize>(rows: Vec<T>, json: bool) -> String
where
    Vec<T>: Prose,
{
    if json {
        rows.iter().map(|row| format!("{}\n", serde_json::json!(row))).collect()
    } else {
        rows.styled()
    }
}

impl Rules {
    pub fn run(&self) -> anyhow::Result<Exit> {
        print(self.rules.rules().map(|rules| listing(api::rule_table(&rules), self.json)), self.json)
    }
}

pub fn schema(of_questions: bool) -> anyhow::Result<Exit> {
    print(Ok(if of_questions { api::question_schema() } else { api::record_schema() }), false)
}

pub fn completions(shell: clap_complete::Shell, mut command: clap::Command) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "coverset", &mut script);
    print(Ok(String::from_utf8(script)?), false)
}
