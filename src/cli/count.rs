//! `coverset count`, and the setter's questions that come down to counting.

use std::num::NonZeroUsize;

use clap::Args;

use super::options::{Job, PuzzleOptions};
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
    /// Also show how many solutions each candidate leaves
    #[arg(long)]
    tally: bool,
    /// Find clues of these kinds, such as white-dot, kropki or cage, that leave one solution or the fewest
    #[arg(long, value_name = "KINDS", value_delimiter = ',', conflicts_with_all = ["candidates", "tally", "redundant", "typos", "list"])]
    suggest: Vec<String>,
    /// How many suggestions to give [default: 6]
    #[arg(long, value_name = "N", requires = "suggest")]
    most: Option<NonZeroUsize>,
    /// With one solution, also list each given or clue that could go on its own
    #[arg(long)]
    redundant: bool,
    /// With no solution, also list each given or clue without which there would be one
    #[arg(long)]
    typos: bool,
    /// Write each solution on a line as it is found. With --json, the count's record follows them
    #[arg(long, conflicts_with_all = ["candidates", "tally", "redundant", "typos"])]
    list: bool,
}

impl Count {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let Self { limit, candidates, tally, redundant, typos, .. } = *self;
        let question = api::Count { limit, candidates, tally, redundant, typos };
        let answer =
            |job: &Job| Ok(Printout::new(&job.ask(&question)?, self.puzzles.batch.json, Prose::styled));
        if !self.suggest.is_empty() {
            let usual = api::Suggest::default();
            let question = api::Suggest {
                kinds: self.suggest.clone(),
                limit,
                most: self.most.map_or(usual.most, usize::from),
            };
            self.puzzles.for_each(|job| {
                Ok(Printout::new(&job.ask(&question)?, self.puzzles.batch.json, |answer| {
                    job.gap() + &answer.styled()
                }))
            })
        } else if self.list {
            self.puzzles.for_each(|job| self.list(job, &question))
        } else if question.is_plain() {
            self.puzzles.count_each(answer)
        } else {
            self.puzzles.for_each(answer)
        }
    }

    /// Without `--json`, standard output has nothing but solutions, and an empty line between puzzles.
    fn list(&self, job: &Job, count: &api::Count) -> Result<Printout, api::Error> {
        let (json, mut solutions) = (self.puzzles.batch.json, job.session.solutions());
        if !json {
            (job.stream)(job.gap());
        }
        let mut listed = 0;
        while listed < self.limit
            && let Some(solution) = solutions.next_with(job.control)?
        {
            (job.stream)(if json { solution.to_json() + "\n" } else { solution.styled() });
            listed += 1;
        }
        let remark = match listed {
            _ if json => return Ok(Printout::new(&job.ask(count)?, json, Prose::styled)),
            0 => job.ask(count)?.styled(),
            _ if listed == self.limit => format!("Stopped at {listed}. A higher --limit lists any others.\n"),
            _ => String::new(),
        };
        Ok(Printout::message(remark, Exit::Success))
    }
}
