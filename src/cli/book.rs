//! `coverset book`.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use indicatif::ProgressBar;

use super::files::{self, Overwrite};
use super::options::{jobs_or_cores, parse_seconds};
use super::printout::{Exit, Printout};
use super::{batch, input};
use crate::api::{self, Answer, Booked, Control, Error, Reader};

#[derive(Args)]
pub struct Book {
    /// A TOML file with the title, the paper and the sections
    plan: PathBuf,
    /// The HTML file to write [default: the plan's name with .html, or with --json none]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Write a record with each puzzle's document
    #[arg(long)]
    json: bool,
    /// Work on this many puzzles at once [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// End the run when one puzzle takes this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "300")]
    timeout: Duration,
}

impl Book {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let out = self.out.clone().or_else(|| (!self.json).then(|| self.plan.with_extension("html")));
        let book =
            match self.read().and_then(|book| out.as_deref().map_or(Ok(()), files::probe).map(|()| book)) {
                Ok(book) => book,
                Err(error) => return batch::single(Printout::refusal(&error, self.json)),
            };
        let printout = self.deliver(self.make(&book)?, out.as_deref());
        batch::single(printout.unwrap_or_else(|error| Printout::refusal(&error, self.json)))
    }

    fn read(&self) -> Result<api::Book, Error> {
        let unreadable =
            |error| Error::new("unreadable-file", format!("cannot read {}: {error}", self.plan.display()));
        let (_, text) = input::read_document(&self.plan).map_err(unreadable)?;
        api::Book::parse(&text, &input::origin_of(&self.plan), Reader::new().files(input::read_document))
    }

    fn timed<T>(&self, work: impl FnOnce(&Control) -> T) -> T {
        let (start, reason) =
            (Instant::now(), || format!("not made within {} s", self.timeout.as_secs_f64()));
        work(&Control::new().stop_when(&|| start.elapsed() >= self.timeout).stopped_because(&reason))
    }

    /// After a puzzle that fails, no further one is begun.
    fn make(&self, book: &api::Book) -> anyhow::Result<Answer<Booked>> {
        let bar = if io::stderr().is_terminal() {
            ProgressBar::new(book.count() as u64)
        } else {
            ProgressBar::hidden()
        };
        let (next, made) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < book.count()
            {
                let puzzle = self.timed(|control| book.puzzle(index, control));
                if !puzzle.is_made() {
                    next.store(book.count(), Ordering::Relaxed);
                }
                batch::lock(&made).push((index, puzzle));
                bar.inc(1);
            }
        };
        thread::scope(|scope| {
            (0..jobs_or_cores(self.jobs).min(book.count()))
                .try_for_each(|_| batch::worker().spawn_scoped(scope, work).map(drop))
        })
        .context("cannot start a thread")?;
        bar.finish_and_clear();
        let mut made = std::mem::take(&mut *batch::lock(&made));
        made.sort_by_key(|(index, _)| *index);
        Ok(self.timed(|control| book.bind(made.into_iter().map(|(_, puzzle)| puzzle), control)))
    }

    fn deliver(&self, mut answer: Answer<Booked>, out: Option<&Path>) -> Result<Printout, Error> {
        let mut news = String::new();
        if let Some(file) = out
            && let Some(text) = answer.body.text.take()
        {
            self.overwrite.write(file, text, None)?;
            news = format!("Wrote {}. Open it in a browser, and print it from there.\n", file.display());
        }
        let printout = Printout::of_product(&answer, self.json, None);
        Ok(if self.json { printout } else { Printout { err: news + &printout.err, ..printout } })
    }
}
