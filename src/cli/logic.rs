//! `coverset logic`: evaluate, explain and search base and cover sets, and test an Exocet.

use std::ops::RangeInclusive;

use clap::{Args, Subcommand};
use serde::Serialize;

use super::options::PuzzleOptions;
use super::pictures::PictureOption;
use super::printout::{Exit, Printout, ProofOption};
use crate::api::{self, Answer, Found, Prose, Question};

#[derive(Subcommand)]
pub enum Logic {
    /// The rank of some truths and links, and what they eliminate
    #[command(after_help = "Example: coverset logic eval example:classic --truths '4r1 5b1'")]
    Eval {
        #[command(flatten)]
        bench: Bench,
        /// Sets with at least one true candidate, such as 'r3c4 5r1 12R47', a step's text, or lines pasted from Xsudo
        #[arg(long, value_name = "SETS", allow_hyphen_values = true)]
        truths: String,
        /// Sets with at most one [default: found]
        #[arg(long, value_name = "SETS", allow_hyphen_values = true)]
        links: Option<String>,
    },
    /// The fewest truths found that prove an elimination or a placement
    #[command(after_help = "Example: coverset logic why example:classic 'r1c2<>2'")]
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
        /// The cells where the base digits must recur, with both cells of an object pair [default: found]
        #[arg(long, value_name = "CELLS")]
        targets: Option<String>,
    },
    /// Base and cover sets that eliminate something, simplest first
    #[command(after_help = "Example: coverset logic find example:classic --size ..3 --rank 0 --digit 8")]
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
        /// Show only sets that need one of these houses: names such as d1, or kinds such as diagonal, window or cage
        #[arg(long, value_name = "HOUSES", value_delimiter = ',')]
        through: Vec<String>,
        /// Leave out sets whose truths include those of a smaller one
        #[arg(long)]
        minimal: bool,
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
    proofs: ProofOption,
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
    pub fn run(self) -> anyhow::Result<Exit> {
        let first_step = |found: &Found| found.steps.main_picture();
        match self {
            Self::Eval { bench, truths, links } => {
                bench.run(&api::Evaluate { truths, links, clues: Vec::new() }, api::Evaluated::picture)
            }
            Self::Why { bench, conclusion, truths } => {
                bench.run(&api::Why { conclusion, truths }, first_step)
            }
            Self::Exocet { bench, base, targets } => {
                bench.run(&api::Exocet { base, targets: targets.unwrap_or_default() }, first_step)
            }
            Self::Find { bench, size, rank, digit, houses, through, minimal, limit } => {
                let find = api::Find {
                    size,
                    rank,
                    digits: digit,
                    kinds: houses,
                    through,
                    minimal,
                    limit: limit as usize,
                };
                if bench.forum || bench.puzzles.batch.json {
                    bench.run(&find, first_step)
                } else {
                    bench.list(&find)
                }
            }
        }
    }
}

impl Bench {
    /// Prints each result of a search as soon as it is found.
    fn list(&self, find: &api::Find) -> anyhow::Result<Exit> {
        self.puzzles.for_each(|job| {
            let mut listed = 0;
            (job.stream)(job.gap());
            let answer = find.answer_in_parts(job.session, job.control, &mut |steps| {
                (job.stream)(steps.styled_after(listed));
                listed += steps.len();
            })?;
            self.picture.write(job, &self.puzzles, || answer.body.steps.main_picture())?;
            let printout = Printout::new(&answer, false, |answer| match listed {
                0 => answer.styled(),
                _ if !answer.is_success() => answer.verdict() + "\n",
                _ if listed == find.limit => {
                    format!("Stopped at {listed}. A higher --limit lists any others.\n")
                }
                _ => String::new(),
            });
            Ok(Printout { has_steps: listed > 0, ..printout })
        })
    }

    fn run<Body: Serialize>(
        &self,
        question: &(impl Question<Body = Body> + Sync),
        picture: fn(&Body) -> Option<String>,
    ) -> anyhow::Result<Exit>
    where
        Answer<Body>: Prose,
    {
        self.puzzles.for_each(|job| {
            let answer = job.ask(question)?;
            self.picture.write(job, &self.puzzles, || picture(&answer.body))?;
            let text = |answer: &Answer<Body>| {
                job.gap() + &if self.forum { job.session.forum_post(answer) } else { answer.styled() }
            };
            Ok(self.proofs.printout(&answer, self.puzzles.batch.json, text))
        })
    }
}
