//! `coverset rate`.

use clap::Args;
use coverset_engine::solve::{Ending, Path, Rating};

use super::answer::{Answer, Exit};
use super::options::{Job, PuzzleOptions, RuleOptions};
use super::path;
use crate::json::{Record, Status};
use crate::terminal::{self, style};

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// Also show the hardest step
    #[arg(long)]
    step: bool,
}

impl Rate {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let batch = &self.puzzles.batch;
        self.puzzles.for_each(
            Some(&self.rules.or_profile("explainer")),
            |Job { puzzle, start, solver, .. }| {
                let Rating { value, hardest, path, .. } = solver.rate(start);
                let mut record = Record { grid: None, ..path::summary(puzzle, &path, Status::Solved, batch) };
                let exit = record.status.into();
                let hardest = hardest.filter(|_| record.status == Status::Solved);
                let shown = hardest.as_ref().filter(|_| self.step);
                record.rating = Some(value).filter(|_| record.status == Status::Solved);
                record.rule = hardest.as_ref().map(|(step, _)| step.rule.info().id);
                record.technique = hardest.as_ref().map(|(step, _)| step.name());
                if batch.json {
                    record.candidates = shown.map(|(_, position)| position.candidates_line());
                    if self.step {
                        let mut at = puzzle.clone();
                        at.setup = puzzle.setup_at(shown.map_or(&path.start, |(_, position)| position));
                        let restated = match shown {
                            Some((step, position)) => solver.restate(&at.setup, step, position),
                            None => Path {
                                prelude: None,
                                end: path.start.clone(),
                                steps: Vec::new(),
                                ..path.clone()
                            },
                        };
                        if restated.ending == Ending::Interrupted {
                            record.end(Status::Timeout, batch.timeout_reason());
                        }
                        record = path::with_steps(
                            Record { grid: Some(restated.end.line()), ..record },
                            &at,
                            &restated,
                        );
                    }
                    return Ok(Answer::json(&record, record.status.into()));
                }
                let step = shown.map(|(step, position)| {
                    let lines = step
                        .text(position)
                        .lines()
                        .map(|line| terminal::printable(line) + "\n")
                        .collect::<String>();
                    format!("{}\n{lines}", terminal::grid_with_marks(position))
                });
                Ok(Answer::text(line(&record) + &step.unwrap_or_default(), exit))
            },
        )
    }
}

/// One line per puzzle: `7.2 Forcing Chain`.
fn line(record: &Record) -> String {
    let name = record.name.as_deref().map(|name| terminal::printable(name) + ": ").unwrap_or_default();
    let Some(rating) = record.rating else { return format!("{name}{}\n", terminal::verdict(record)) };
    // `{:?}` keeps the tenth of a whole number, and the hundredths of a profile that has them.
    format!(
        "{name}{} {}\n",
        style::strong(&format!("{rating:?}")),
        record.technique.unwrap_or("(the grid is full)")
    )
}
