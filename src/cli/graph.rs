//! `coverset graph`: the link graph as Graphviz DOT.

use clap::Args;

use super::options::PuzzleOptions;
use super::printout::{Exit, Printout};
use crate::api::{self, Tier};

#[derive(Args)]
pub struct Graph {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    /// Keep only the nodes of these digits, by value
    #[arg(long, value_name = "D,E", value_delimiter = ',', allow_negative_numbers = true)]
    digit: Vec<i64>,
    /// Which nodes to include; each tier has those before it
    #[arg(long, default_value = "plain")]
    tier: Tier,
}

impl Graph {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let question = api::Graph { digits: self.digit.clone(), tier: self.tier };
        self.puzzles.for_each(|job| {
            let answer = job.ask(&question)?;
            Ok(Printout::of_product(&answer, self.puzzles.batch.json, answer.body.dot.as_deref()))
        })
    }
}
