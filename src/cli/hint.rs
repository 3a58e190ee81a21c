//! `coverset hint`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::files;
use super::options::{Job, PuzzleOptions, RuleOptions};
use super::pictures::PictureOption;
use super::printout::{Exit, Printout, ProofOption};
use crate::api::{self, Error, Extent, Steps, Target};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// How much to tell: 1 says where to look and asks a question, 2 gives the claim, 3 the whole step
    #[arg(long, value_name = "1..3", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: u8,
    /// Tell every step in sentences, also those that have a notation
    #[arg(long)]
    words: bool,
    /// Go on until this happens
    #[arg(long, value_name = "EVENT")]
    until: Option<Until>,
    /// Write the position after the hint as a document, ready for the next hint: JSON if FILE ends in .json, else TOML
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Give every conclusion that the rules reach in this position, each by its simplest step
    #[arg(long, conflicts_with_all = ["until", "save"])]
    all: bool,
    /// Give only the steps that a conclusion needs, such as r5c5=7 or 'r5c5<>7'
    #[arg(long, value_name = "CONCLUSION", conflicts_with_all = ["until", "all"])]
    toward: Option<String>,
    #[command(flatten)]
    proofs: ProofOption,
    #[command(flatten)]
    picture: PictureOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum Until {
    /// A digit is placed
    Placement,
}

impl Hint {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let extent = match (self.all, self.until) {
            (true, _) => Extent::All,
            (_, Some(Until::Placement)) => Extent::Placement,
            _ => Extent::Step,
        };
        self.puzzles.for_each_with(
            &self.rules,
            |rules| Ok(api::Hint { rules, extent, toward: self.toward.clone() }),
            |question, job| {
                let answer = job.ask(question)?;
                let steps = &answer.body.steps;
                if answer.is_success() {
                    self.save.as_ref().map_or(Ok(()), |file| self.save(job, steps, file))?;
                    self.picture.write(job, &self.puzzles, || steps.main_picture())?;
                }
                let printout = self.proofs.printout(&answer, self.puzzles.batch.json, |answer| {
                    answer.styled_at(self.level.into(), self.words)
                });
                Ok(Printout { has_steps: !steps.is_empty(), ..printout })
            },
        )
    }

    fn save(&self, job: &Job, steps: &Steps, file: &Path) -> Result<(), Error> {
        if job.number > 0 {
            let message = format!(
                "cannot save to {}: --save keeps one puzzle, and this is not the first",
                file.display()
            );
            return Err(Error::new("unwritable-file", message));
        }
        let is_json = ["json", "jsonl"].iter().any(|ending| files::has_ending(file, ending));
        let mut session = job.session.clone();
        session.take(steps)?;
        let saved =
            session.ask(&self.puzzles.saving(file, if is_json { Target::Json } else { Target::Toml }))?;
        self.picture.overwrite.write(file, saved.body.text.unwrap_or_default(), &self.puzzles)
    }
}
