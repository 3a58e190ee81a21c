//! `coverset hint`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use coverset_engine::Position;
use coverset_engine::solve::{Extent, Path};
use coverset_variants::{Diagnostic, Puzzle};

use super::answer::{Answer, Exit};
use super::options::{Job, PuzzleOptions, RuleOptions};
use super::pictures::PictureOption;
use super::{files, path};
use crate::json::{Record, Status};
use crate::terminal;
use crate::wording::hints;

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// How much to tell: 1 names the technique, 2 says where to look, 3 gives the whole step
    #[arg(long, value_name = "1..3", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=3))]
    level: u8,
    /// Go on until this happens
    #[arg(long, value_name = "EVENT")]
    until: Option<Until>,
    /// Write the position after the hint as a document, ready for the next hint: JSON if FILE ends in .json, else TOML
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Give every conclusion that the rules reach in this position, each by its simplest step
    #[arg(long, conflicts_with_all = ["until", "save"])]
    all: bool,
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
        let batch = &self.puzzles.batch;
        let extent = match (self.all, self.until) {
            (true, _) => Extent::Everything,
            (_, Some(Until::Placement)) => Extent::NextPlacement,
            _ => Extent::NextStep,
        };
        self.puzzles.for_each(Some(&self.rules), |job| {
            let Job { puzzle, number, start, solver } = job;
            let path = solver.hint(start, extent);
            let mut record = path::summary(puzzle, &path, Status::Ok, batch);
            if record.status == Status::Ok {
                self.save(puzzle, &path.end, number)?;
                self.picture.write_step(&job, &path, &self.puzzles)?;
            }
            let exit = record.status.into();
            let answer = if batch.json {
                record.hints = (record.status == Status::Ok).then(|| hints(&path));
                Answer::json(&path::with_steps(record, puzzle, &path), exit)
            } else {
                Answer::text(terminal::title(puzzle) + &self.text(&path, &record), exit)
            };
            Ok(Answer { has_steps: !path.steps.is_empty(), ..answer })
        })
    }

    fn text(&self, path: &Path, record: &Record) -> String {
        match record.status {
            Status::Ok if self.level == 3 && !path.steps.is_empty() => terminal::steps(path),
            Status::Ok => format!("{}\n", hints(path)[usize::from(self.level) - 1]),
            _ if self.level == 3 => format!("{}{}\n", terminal::steps(path), terminal::verdict(record)),
            _ => format!("{}\n", terminal::verdict(record)),
        }
    }

    fn save(&self, puzzle: &Puzzle, position: &Position, number: usize) -> Result<(), Diagnostic> {
        let Some(file) = &self.save else { return Ok(()) };
        if number > 0 {
            let message = format!(
                "cannot save to {}: --save keeps one puzzle, and this is not the first",
                file.display()
            );
            return Err(Diagnostic::new("unwritable-file", message));
        }
        let is_json = ["json", "jsonl"].iter().any(|ending| files::has_ending(file, ending));
        self.picture.overwrite.write(
            file,
            self.puzzles.document(puzzle, position, file, is_json),
            &self.puzzles,
        )
    }
}
