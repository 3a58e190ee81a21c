//! `coverset canonical`.

use clap::Args;

use super::options::PuzzleOptions;
use super::printout::{Exit, Printout};
use crate::api::{self, Prose};

#[derive(Args)]
pub struct Canonical {
    #[command(flatten)]
    puzzles: PuzzleOptions,
}

impl Canonical {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let json = self.puzzles.batch.json;
        self.puzzles.for_each(|job| Ok(Printout::new(&job.ask(&api::Canonical {})?, json, Prose::styled)))
    }
}
