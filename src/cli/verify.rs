//! `coverset verify`: replays a saved solve through the checker. No rule runs.

use clap::Args;

use super::options::BatchOptions;
use super::printout::{Exit, Printout};
use super::{batch, input};
use crate::api::{self, Prose};

#[derive(Args)]
pub struct Verify {
    /// The output of `solve --json` or `hint --json`, or `-` for standard input
    file: String,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Verify {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let source = match input::stream(&self.file) {
            Ok(source) => source,
            Err(error) => return self.batch.refuse(&error),
        };
        let (name, json) = (source.origin.name.clone(), self.batch.json);
        let cut = |text| api::saved_solves(text).map(|saved| vec![saved]);
        batch::run(
            source,
            self.batch.jobs(),
            cut,
            |_| (),
            |_, (line, saved)| {
                let printout =
                    match saved.and_then(|saved| self.batch.timed(|control| api::verify(&saved, &control))) {
                        Ok(answer) => {
                            let err = answer.warnings.iter().filter(|_| !json).map(Prose::styled).collect();
                            Printout { err, ..Printout::new(&answer, json, Prose::styled) }
                        }
                        Err(error) => Printout::refusal(&error.at(&name, line), json),
                    };
                (line, printout)
            },
        )
    }
}
