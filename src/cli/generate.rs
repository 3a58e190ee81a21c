//! `coverset generate`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::options::{RuleOptions, form_parser, jobs_or_cores, parse_seconds};
use super::output::Output;
use super::printout::{Exit, Printout};
use super::{batch, input};
use crate::api::{
    self, Answer, Collection, Control, Error, Form, Generated, Reader, Series, Symmetry, parse_ratings,
};

/// A target may be out of reach, so it is not sought forever.
const TIMEOUT_WITH_TARGET: Duration = Duration::from_secs(300);

/// Where there is no progress bar, a nearer miss is told after this long without news.
const SILENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Generate {
    /// A document to make puzzles for. Its own givens and clues stay [default: the empty grid]
    document: Option<String>,
    /// Read the document in this form [default: told from the text]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = form_parser(), requires = "document")]
    from: Option<Form>,
    /// Variants to add: built-in names or paths
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variant: Vec<String>,
    /// The number of digits
    #[arg(long, value_name = "N", conflicts_with = "document")]
    size: Option<usize>,
    /// How many puzzles, all different
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed gives the same puzzles [default: a random one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// A range such as 4.5..6.2, or a band: easy, medium, hard, expert, extreme
    #[arg(long, value_name = "LO..HI|BAND", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<f64>>,
    /// A rule or family that solving must use, because the simpler ones get stuck
    #[arg(long, value_name = "RULE")]
    needs: Option<String>,
    /// How many digits the grid shows: a number, or a range such as 0..8
    #[arg(long, value_name = "N|LO..HI", value_parser = parse_givens)]
    givens: Option<RangeInclusive<usize>>,
    /// The cells that show them: a list, a grid with . for each other cell, or a file with either
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    mask: Option<String>,
    /// Finish the document with more clues of these kinds, such as white-dot, kropki or cage, and no more givens
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    add: Vec<String>,
    /// Cover the grid with as much fog as leaves no guess
    #[arg(long)]
    fog: bool,
    /// How the clues are arranged
    #[arg(long, value_enum, ignore_case = true, default_value_t, num_args = 0..=1, default_missing_value = "rotational")]
    symmetry: Symmetry,
    #[command(flatten)]
    rules: RuleOptions,
    /// Also write a shortfall or an error as JSON. Puzzles always are
    #[arg(long)]
    json: bool,
    /// Work on this many puzzles at once [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// End the run when one puzzle takes this long [default: 300 with a target]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

fn parse_givens(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let bound = |word: &str, open| if word.trim().is_empty() { Some(open) } else { word.trim().parse().ok() };
    let (low, high) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    let range = bound(low, 0).zip(bound(high.trim_start_matches('='), usize::MAX));
    let is_clear = !text.trim().is_empty() && !text.trim().starts_with('-');
    range
        .filter(|_| is_clear)
        .map(|(low, high)| low..=high)
        .ok_or("expected a number, or a range such as 0..8")
}

/// A place in the seed's sequence, its puzzle, and that puzzle's line of output.
type Delivery = (u64, Answer<Generated>, String);

/// The text of the file that an argument names, or else the argument.
fn mask_text(argument: &str) -> Result<String, Error> {
    let unreadable = |error| Error::new("unreadable-file", format!("cannot read {argument}: {error}"));
    let path = Path::new(argument);
    if path.is_file() { input::read_text(path).map_err(unreadable) } else { Ok(argument.to_owned()) }
}

impl Generate {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let start = Instant::now();
        let is_late = || self.timeout.is_some_and(|timeout| start.elapsed() >= timeout);
        let series = match self
            .series(&Control::new().stop_when(&is_late).stopped_because(&|| "not loaded in time".to_owned()))
        {
            Ok(series) => series,
            Err(error) => return batch::single(Printout::refusal(&error, self.json)),
        };
        let has_target = self.rating.is_some()
            || self.needs.is_some()
            || self.givens.is_some()
            || self.mask.is_some()
            || !self.add.is_empty();
        let misses = &Mutex::new(BTreeMap::new());
        let timeout = self.timeout.or(has_target.then_some(TIMEOUT_WITH_TARGET));
        let (next_place, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
        let jobs = jobs_or_cores(self.jobs).min(self.count.get());
        let (sender, deliveries) = mpsc::sync_channel::<Delivery>(jobs);
        thread::scope(|scope| {
            for _ in 0..jobs {
                let (sender, series, next_place, is_over) = (sender.clone(), &series, &next_place, &is_over);
                let work = move || {
                    loop {
                        let place = next_place.fetch_add(1, Ordering::Relaxed);
                        // The first puzzle's time includes the loading.
                        let begun = if place == 0 { start } else { Instant::now() };
                        let deadline = timeout.and_then(|timeout| begun.checked_add(timeout));
                        let stop = || {
                            is_over.load(Ordering::Relaxed)
                                || deadline.is_some_and(|deadline| Instant::now() >= deadline)
                        };
                        let reason = || format!("not within {} s", timeout.unwrap_or_default().as_secs_f64());
                        let note = |miss: &str| _ = batch::lock(misses).insert(place, miss.to_owned());
                        let control =
                            Control::new().stop_when(&stop).stopped_because(&reason).told_of_misses(&note);
                        let answer = series.make(place, &control);
                        let line =
                            answer.body.puzzle.iter().map(|document| document.to_json() + "\n").collect();
                        let has_failed = !answer.is_success();
                        if sender.send((place, answer, line)).is_err() || has_failed {
                            return;
                        }
                    }
                };
                batch::worker()
                    .spawn_scoped(scope, work)
                    .inspect_err(|_| is_over.store(true, Ordering::Relaxed))
                    .context("cannot start a thread")?;
            }
            drop(sender);
            let exit = self.collect(deliveries, misses);
            is_over.store(true, Ordering::Relaxed);
            Ok(exit)
        })
    }

    fn series(&self, control: &Control) -> Result<Series, Error> {
        // Below 2^32, a seed is short, and exact in any reader of JSON.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let (rating, needs, rules) = (self.rating.clone(), self.needs.clone(), self.rules.rules()?);
        let (givens, mask) = (self.givens.clone(), self.mask.as_deref().map(mask_text).transpose()?);
        let (symmetry, add, fog) = (self.symmetry, self.add.clone(), self.fog);
        let request = api::Generate { seed, symmetry, rating, needs, givens, mask, add, fog, rules };
        request.check()?;
        let reader = Reader::new()
            .files(input::read_document)
            .variants(&self.variant)?
            .form(self.from)
            .for_generating();
        let session = match self.document.as_deref().map(input::puzzles).transpose()? {
            Some(source) => reader.load_only(source.reader, &source.origin, control)?,
            None => reader.empty(&[], self.size)?,
        };
        request.series(&session)
    }

    /// Writes the new puzzles in the order of their places, until there are enough or one fails.
    fn collect(&self, deliveries: Receiver<Delivery>, misses: &Mutex<BTreeMap<u64, String>>) -> Exit {
        let (mut output, mut collection, mut waiting) =
            (Output::default(), Collection::new(self.count.get()), BTreeMap::new());
        let (mut place, start) = (0, Instant::now());
        let (mut last_tick, mut last_news) = (start, start);
        let shortfall = loop {
            if collection.count() == self.count.get() {
                break None;
            }
            match waiting.remove(&place) {
                Some((answer, line)) => {
                    batch::lock(misses).remove(&place);
                    (place, last_news) = (place + 1, Instant::now());
                    match collection.admit(answer) {
                        Some(answer) if answer.is_success() => {
                            output.push(Printout::text(line, Exit::Success))
                        }
                        Some(answer) => break Some(answer),
                        None => {}
                    }
                }
                None => match deliveries.recv_timeout(batch::TICK) {
                    Ok((place, answer, line)) => _ = waiting.insert(place, (answer, line)),
                    Err(RecvTimeoutError::Timeout) => {}
                    // A worker has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => break None,
                },
            }
            if last_tick.elapsed() >= batch::TICK {
                last_tick = Instant::now();
                self.show_progress(&mut output, collection.count(), start);
                if let Some(bar) = &output.bar {
                    bar.set_message(batch::lock(misses).get(&place).cloned().unwrap_or_default());
                } else if last_news.elapsed() >= SILENCE
                    && let Some(miss) = batch::lock(misses).remove(&place)
                {
                    last_news = Instant::now();
                    output.push(Printout::message(format!("still looking: {miss}\n"), Exit::Success));
                }
            }
        };
        output.bar.take().inspect(|bar| bar.finish_and_clear());
        if let Some(answer) = shortfall {
            let mut printout = Printout::of_product(&answer, self.json, None);
            printout
                .err
                .extend(answer.body.puzzle.filter(|_| !self.json).map(|nearest| nearest.to_json() + "\n"));
            output.push(printout);
        }
        output.flush();
        output.exit
    }

    fn show_progress(&self, output: &mut Output, written: usize, start: Instant) {
        output.flush();
        if start.elapsed() > batch::BAR_DELAY && io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} {bar:40} {pos} of {len} in {elapsed} {msg}")
                .expect("the template is valid");
            let bar =
                output.bar.get_or_insert_with(|| ProgressBar::new(self.count.get() as u64).with_style(style));
            bar.set_position(written as u64);
            bar.tick();
        }
    }
}
