//! `coverset logic`: evaluate, explain and search base and cover sets, and test an Exocet.

use std::ops::RangeInclusive;

use clap::{Args, Subcommand};
use coverset_engine::solve::{Ending, Path, View};
use coverset_engine::{Position, Step};
use coverset_rules::workbench::{self, Evaluation, Stop, Why};
use coverset_variants::Diagnostic;

use super::answer::{Answer, Exit, refusal};
use super::options::{Job, PuzzleOptions};
use super::path;
use super::pictures::PictureOption;
use crate::json::{Record, Status};
use crate::picture::Scene;
use crate::terminal::{self, Marking, style};
use crate::wording;

#[derive(Subcommand)]
pub enum Logic {
    /// The rank of some truths and links, and what they eliminate
    #[command(
        after_help = "Example: coverset logic eval puzzle.txt --after basic --truths '8r1 8r6' --links '8c2 8c5'"
    )]
    Eval {
        #[command(flatten)]
        bench: Bench,
        /// Sets with at least one true candidate, such as 'r3c4 5r1 12R47', or lines pasted from Xsudo
        #[arg(long, value_name = "SETS", allow_hyphen_values = true)]
        truths: String,
        /// Sets with at most one [default: found]
        #[arg(long, value_name = "SETS", allow_hyphen_values = true)]
        links: Option<String>,
    },
    /// The fewest truths found that prove an elimination or a placement
    #[command(after_help = "Example: coverset logic why puzzle.txt 'r4c5<>2' --after basic")]
    Why {
        #[command(flatten)]
        bench: Bench,
        /// Such as 'r4c5<>2' or 'r4c5=2'
        conclusion: String,
        /// Use only these truths, and as few of them as will do
        #[arg(long, value_name = "SETS", allow_hyphen_values = true)]
        truths: Option<String>,
    },
    /// Test an Exocet: its lock and eliminations, or the digit that breaks it
    #[command(after_help = "Example: coverset logic exocet puzzle.txt --base r1c12 --targets 'r2c4 r3c7'")]
    Exocet {
        #[command(flatten)]
        bench: Bench,
        /// Cells that see each other, such as r1c12
        #[arg(long, value_name = "CELLS")]
        base: String,
        /// The cells where the base digits must recur, with both cells of an object pair
        #[arg(long, value_name = "CELLS")]
        targets: String,
    },
    /// Base and cover sets that eliminate something, simplest first
    #[command(
        after_help = "Example: coverset logic find puzzle.txt --after basic --size ..4 --rank 0 --digit 8"
    )]
    Find {
        #[command(flatten)]
        bench: Bench,
        /// The number of truths: N, or a range such as 2..4 or ..6
        #[arg(long, value_name = "RANGE", default_value = "..16", value_parser = parse_range)]
        size: RangeInclusive<usize>,
        /// The rank, in the same way
        #[arg(long, value_name = "RANGE", default_value = "..2", value_parser = parse_range)]
        rank: RangeInclusive<usize>,
        /// Use only these digits, by value
        #[arg(
            long,
            visible_alias = "digits",
            value_name = "D,E",
            value_delimiter = ',',
            allow_negative_numbers = true
        )]
        digit: Vec<i64>,
        /// Use only these kinds of set: cell, row, column, box, diagonal, cage and so on
        #[arg(long, value_name = "KINDS", value_delimiter = ',')]
        houses: Vec<String>,
        /// Show at most this many
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
        limit: u32,
    },
}

/// What the commands share.
#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    /// Write a forum post: the puzzle's line, the marked grid, the sets and the eliminations
    #[arg(long, conflicts_with = "json")]
    forum: bool,
    #[command(flatten)]
    picture: PictureOption,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range =
        bound(low, 0).zip(bound(high.trim_start_matches('='), usize::MAX)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("expected a number, or a range such as 2..4 or ..6")
}

impl Logic {
    pub fn run(&self) -> anyhow::Result<Exit> {
        match self {
            Self::Eval { bench, truths, links } => {
                bench.puzzles.for_each(None, |job| bench.eval(&job, truths, links.as_deref()))
            }
            Self::Why { bench, conclusion, truths } => bench.puzzles.for_each(None, |job| {
                bench.claim(&job, |view| {
                    workbench::why(view, job.solver.surveyor, conclusion, truths.as_deref())
                })
            }),
            Self::Exocet { bench, base, targets } => bench
                .puzzles
                .for_each(None, |job| bench.claim(&job, |view| workbench::exocet(view, base, targets))),
            Self::Find { bench, size, rank, digit, houses, limit } => bench.puzzles.for_each(None, |job| {
                let (path, mut record) = bench.ask(&job, |view| {
                    let mut steps = workbench::find(view, size.clone(), rank.clone(), digit, houses)?;
                    steps.truncate(*limit as usize);
                    Ok(steps)
                })?;
                if record.status == Status::Stuck {
                    record.reason = Some("no base and cover sets were found within these bounds".to_owned());
                }
                bench.show_steps(&job, &path, record)
            }),
        }
    }
}

impl Bench {
    fn ask(
        &self,
        job: &Job,
        question: impl FnOnce(&View) -> Result<Vec<Step>, Stop>,
    ) -> Result<(Path, Record), Diagnostic> {
        let path = workbench::ask(job.solver, job.start, question).map_err(refusal)?;
        let record = path::summary(job.puzzle, &path, Status::Ok, &self.puzzles.batch);
        Ok((path, record))
    }

    fn eval(&self, job: &Job, truths: &str, links: Option<&str>) -> Result<Answer, Diagnostic> {
        let mut found = None;
        let (path, mut record) = self.ask(job, |view| {
            found = Some(workbench::evaluate(view, truths, links)?);
            Ok(Vec::new())
        })?;
        let Some(evaluation) = found.filter(|_| path.ending != Ending::Interrupted) else {
            return self.show_steps(job, &path, record);
        };
        record.evaluate(&evaluation, &path.start);
        self.picture.write(job, &Scene::of_evaluation(&evaluation, &path.start), &self.puzzles)?;
        Ok(self.finish(job, record, |_| evaluation_text(&evaluation, &path.start)))
    }

    fn claim(&self, job: &Job, test: impl FnOnce(&View) -> Result<Why, Stop>) -> Result<Answer, Diagnostic> {
        let mut objection = None;
        let (path, mut record) = self.ask(job, |view| match test(view)? {
            Why::Proved(step) => Ok(vec![*step]),
            Why::Unproved(reason) => {
                objection = Some(reason);
                Ok(Vec::new())
            }
        })?;
        record.reason = objection.or(record.reason);
        self.show_steps(job, &path, record)
    }

    /// The grid marked for the first step, then all the steps.
    fn show_steps(&self, job: &Job, path: &Path, record: Record) -> Result<Answer, Diagnostic> {
        self.picture.write_step(job, path, &self.puzzles)?;
        let record =
            if self.puzzles.batch.json { path::with_steps(record, job.puzzle, path) } else { record };
        Ok(self.finish(job, record, |record| match path.steps.first() {
            Some(first) if record.status == Status::Ok => {
                let marking = Marking::of_step(&path.start, first);
                let which = if path.steps.len() > 1 { ", for the first step" } else { "" };
                format!("{}{}", picture(&path.start, &marking, which), terminal::steps(path))
            }
            _ => String::new(),
        }))
    }

    fn finish(&self, job: &Job, record: Record, text: impl FnOnce(&Record) -> String) -> Answer {
        let exit = record.status.into();
        if self.puzzles.batch.json {
            return Answer::json(&record, exit);
        }
        let verdict =
            if record.status == Status::Ok { String::new() } else { terminal::verdict(&record) + "\n" };
        let text = terminal::title(job.puzzle) + &text(&record) + &verdict;
        let text = if self.forum {
            terminal::forum_post(&job.puzzle.setup.givens_position().line(), &text)
        } else {
            text
        };
        Answer::text(if job.number == 0 { text } else { format!("\n{text}") }, exit)
    }
}

fn picture(position: &Position, marking: &Marking, note: &str) -> String {
    let key = style::faint(&format!("{}{note}", marking.key()));
    format!("{}{}{key}\n\n", terminal::marked_grid(position, marking), terminal::legend(position))
}

fn evaluation_text(evaluation: &Evaluation, position: &Position) -> String {
    let Evaluation { tally, exact, .. } = evaluation;
    let marking = Marking::new(position, tally.truths.iter(), tally.fins().collect(), exact.clone());
    let lines = wording::evaluation(evaluation, position).map(|line| terminal::printable(&line) + "\n");
    picture(position, &marking, "") + &lines.concat()
}
