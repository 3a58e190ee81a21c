//! `coverset solve`.

use clap::Args;
use coverset_engine::notation::counted;
use coverset_engine::solve::{Path, Profile};
use coverset_variants::Puzzle;

use super::answer::{Answer, Exit};
use super::files::{self, Overwrite, number_sign};
use super::options::{Job, PuzzleOptions, RuleOptions};
use super::path;
use crate::json::{Record, Status};
use crate::terminal::{self, style};
use crate::{pages, wording};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// Verify the proof of each step with the independent checker
    #[arg(long)]
    check: bool,
    #[arg(long, value_name = "FILE", help = concat!(
        "Also write a page that walks through the steps. With many puzzles, ", number_sign!(), " stands for each one's number"
    ))]
    html: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Solve {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let batch = &self.puzzles.batch;
        self.puzzles.for_each(Some(&self.rules), |Job { puzzle, number, start, solver }| {
            let path = solver.solve(start);
            let mut record = path::summary(puzzle, &path, Status::Solved, batch);
            if self.check {
                path::check_proofs(&path, &mut record, solver.surveyor.interrupt, batch);
            }
            if let Some(file) = &self.html {
                let file = files::file_for(file, number, "--html")?;
                let closing =
                    anstream::adapter::strip_str(&self.closing(&path, &record, solver.profile)).to_string();
                self.overwrite.write(
                    &file,
                    pages::walkthrough(puzzle, &path, &closing, solver.surveyor.interrupt),
                    &self.puzzles,
                )?;
            }
            let exit = record.status.into();
            let answer = if batch.json {
                Answer::json(&path::with_steps(record, puzzle, &path), exit)
            } else {
                let (gap, closing) =
                    (if number == 0 { "" } else { "\n" }, self.closing(&path, &record, solver.profile));
                Answer::text(format!("{gap}{}{closing}", body(puzzle, &path, &record)), exit)
            };
            Ok(Answer { has_steps: !path.steps.is_empty(), ..answer })
        })
    }

    /// The verdict, and the hardest technique.
    fn closing(&self, path: &Path, record: &Record, profile: &Profile) -> String {
        let steps = counted(path.steps.len(), "step");
        let mut line = match record.status {
            Status::Solved if path.steps.is_empty() => style::good("The grid is already full, and correct."),
            Status::Solved if self.check => style::good(&format!("Solved in {steps}, every proof checked.")),
            Status::Solved => style::good(&format!("Solved in {steps}.")),
            _ => terminal::verdict(record),
        };
        if record.status == Status::Multiple && !path.steps.is_empty() {
            line += " The steps above hold in every solution.";
        }
        if let Some((index, hardest)) = profile.hardest(&path.steps) {
            line += &format!(" Hardest technique: {} (step {}).", wording::technique(hardest), index + 1);
        }
        line + "\n"
    }
}

/// The title, the puzzle, the steps, and the grid where they ended.
fn body(puzzle: &Puzzle, path: &Path, record: &Record) -> String {
    let start = if path.prelude.is_some() {
        terminal::grid_with_marks(&path.start)
    } else {
        terminal::grid(&path.start)
    };
    let mut parts = vec![terminal::title(puzzle) + &start + &terminal::legend(&path.start)];
    if !path.steps.is_empty() {
        parts.push(terminal::steps(path));
    }
    if record.status == Status::Stuck || (record.status != Status::Solved && !path.steps.is_empty()) {
        parts.push(terminal::grid_with_marks(&path.end));
    } else if !path.steps.is_empty() {
        parts.push(terminal::grid(&path.end));
    }
    parts.join("\n") + "\n"
}
