//! `coverset rate`.

use clap::Args;

use super::options::{PuzzleOptions, RuleOptions};
use super::printout::{Exit, ProofOption};
use crate::api::{self, Prose};

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// Also show the hardest step
    #[arg(long)]
    step: bool,
    #[command(flatten)]
    proofs: ProofOption,
}

impl Rate {
    pub fn run(&self) -> anyhow::Result<Exit> {
        self.puzzles.for_each_with(
            &self.rules,
            |rules| Ok(api::Rate { rules, step: self.step }),
            |question, job| {
                Ok(self.proofs.printout(&job.ask(question)?, self.puzzles.batch.json, Prose::styled))
            },
        )
    }
}
