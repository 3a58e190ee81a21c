//! `coverset solve`.

use clap::{ArgAction, Args};

use super::files::{self, Overwrite, number_sign};
use super::options::{PuzzleOptions, RuleOptions};
use super::printout::{Exit, Printout, ProofOption};
use crate::api;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// Verify the proof of each step with the independent checker
    #[arg(long)]
    check: bool,
    /// Tell every step in sentences, also those that have a notation
    #[arg(long)]
    words: bool,
    /// Keep only the steps that some digit needs; --prune=false keeps all, in the order found
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_value_t = true, default_missing_value = "true", action = ArgAction::Set)]
    prune: bool,
    /// Leave out a given or a clue, named by its kind, numbers or cells: 'r1c1=5', 'thermometer r2c3', 'k4'. May be repeated
    #[arg(long, value_name = "CLUE")]
    without: Vec<String>,
    #[command(flatten)]
    proofs: ProofOption,
    #[arg(long, value_name = "FILE", help = concat!(
        "Also write a page that walks through the steps. With many puzzles, ", number_sign!(), " stands for each one's number"
    ))]
    html: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Solve {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let question = |rules| {
            Ok(api::Solve { rules, check: self.check, prune: self.prune, without: self.without.clone() })
        };
        self.puzzles.for_each_with(&self.rules, question, |question, job| {
            let answer = job.ask(question)?;
            if let Some(file) = &self.html {
                self.overwrite.write(
                    &files::file_for(file, job.number, "--html")?,
                    answer.page(job.control),
                    &self.puzzles,
                )?;
            }
            let printout = self.proofs.printout(&answer, self.puzzles.batch.json, |answer| {
                job.gap() + &answer.styled_in(self.words)
            });
            Ok(Printout { has_steps: !answer.body.steps.is_empty(), ..printout })
        })
    }
}
