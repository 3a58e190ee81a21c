//! `coverset count`, and the setter's questions that come down to counting.

use clap::Args;

use super::options::PuzzleOptions;
use super::printout::{Exit, Printout};
use crate::api::{self, Prose};

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    /// Stop after this many solutions
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Also show the candidates that occur in some solution
    #[arg(long)]
    candidates: bool,
    /// With one solution, also list each given or clue that could go on its own
    #[arg(long)]
    redundant: bool,
    /// With no solution, also list each given or clue without which there would be one
    #[arg(long)]
    typos: bool,
}

impl Count {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let Self { limit, candidates, redundant, typos, .. } = *self;
        let question = api::Count { limit, candidates, redundant, typos };
        self.puzzles
            .for_each(|job| Ok(Printout::new(&job.ask(&question)?, self.puzzles.batch.json, Prose::styled)))
    }
}
