//! `coverset generate`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{Args, ValueEnum};
use coverset_engine::Interrupt;
use coverset_engine::notation::counted;
use coverset_variants::{Diagnostic, Entries, Form, Loader, Puzzle};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::answer::{Answer, Exit};
use super::options::{RuleOptions, form_parser, jobs_or_cores, parse_seconds};
use super::output::Output;
use super::{batch, input};
use crate::generate::{Band, Failure, Made, Plan, Seen, Symmetry, Target};
use crate::json::{Record, Status};
use crate::terminal;

/// A target may be out of reach, so it is not sought forever.
const TIMEOUT_WITH_TARGET: Duration = Duration::from_secs(300);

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
    #[arg(long, value_name = "LO..HI|BAND", value_parser = parse_rating)]
    rating: Option<RangeInclusive<f64>>,
    /// A rule or family that solving must use, because the simpler ones get stuck
    #[arg(long, value_name = "RULE")]
    needs: Option<String>,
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
    /// End the run when one puzzle takes this long [default: 300 with --rating or --needs]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

fn parse_rating(text: &str) -> Result<RangeInclusive<f64>, String> {
    if let Ok(band) = Band::from_str(text.trim(), true) {
        return Ok(band.range());
    }
    let bound = |word: &str, open: f64| match word.trim() {
        "" => Some(open),
        word => word.parse().ok().filter(|bound: &f64| bound.is_finite()),
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = bound(low, 0.0).zip(bound(high.trim_start_matches('='), f64::INFINITY));
    range.filter(|_| !text.trim().is_empty()).map(|(low, high)| low..=high).ok_or_else(|| {
        let bands = Band::value_variants().iter().filter_map(Band::to_possible_value);
        format!(
            "expected a range such as 4.5..6.2, or one of {}",
            bands.map(|band| band.get_name().to_owned()).join(", ")
        )
    })
}

/// A place in the seed's sequence, and its puzzle with that puzzle's line of output.
type Delivery = (u64, Result<(Made, String), Failure>);

impl Generate {
    pub fn run(&self) -> anyhow::Result<Exit> {
        let (plan, timeout) = match self.plan() {
            Ok(planned) => planned,
            Err(diagnostic) => return batch::single(Answer::refusal(&diagnostic, self.json)),
        };
        let (next_place, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
        let jobs = jobs_or_cores(self.jobs).min(self.count.get());
        let (sender, deliveries) = mpsc::sync_channel::<Delivery>(jobs);
        thread::scope(|scope| {
            for _ in 0..jobs {
                let (sender, plan, next_place, is_over) = (sender.clone(), &plan, &next_place, &is_over);
                let work = move || {
                    loop {
                        let place = next_place.fetch_add(1, Ordering::Relaxed);
                        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
                        let stop = || {
                            is_over.load(Ordering::Relaxed)
                                || deadline.is_some_and(|deadline| Instant::now() >= deadline)
                        };
                        let made = plan.make(place, Interrupt(&stop)).map(|made| {
                            let line = serde_json::to_string(&plan.document(&made))
                                .expect("documents have only string keys");
                            (made, line + "\n")
                        });
                        let has_failed = made.is_err();
                        if sender.send((place, made)).is_err() || has_failed {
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
            let exit = self.collect(deliveries, &plan, timeout);
            is_over.store(true, Ordering::Relaxed);
            Ok(exit)
        })
    }

    fn plan(&self) -> Result<(Plan, Option<Duration>), Diagnostic> {
        let mut target = Target::default();
        if let Some(range) = &self.rating {
            target = target.rated(range.clone(), self.rules.or_profile("explainer").profile()?)?;
        }
        if let Some(rule) = &self.needs {
            target =
                target.needing(rule, self.rules.is_chosen().then(|| self.rules.profile()).transpose()?)?;
        }
        let is_free = self.rating.is_none() && self.needs.is_none();
        if is_free && self.rules.is_chosen() {
            return Err(Diagnostic::new(
                "bad-value",
                "the choice of rules matters only with --rating or --needs",
            ));
        }
        // Below 2^32, a seed is short, and exact in any reader of JSON.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let timeout = self.timeout.or((!is_free).then_some(TIMEOUT_WITH_TARGET));
        Ok((Plan::new(self.load()?, self.symmetry, target, seed)?, timeout))
    }

    fn load(&self) -> Result<Puzzle, Diagnostic> {
        let loader =
            Loader::new().with_files(input::read_document).with_variants(&self.variant)?.for_generating();
        let Some(argument) = &self.document else {
            return loader.load_json(
                &self.size.map_or(serde_json::json!({}), |size| serde_json::json!({ "size": size })),
            );
        };
        let source = input::puzzles(argument)?;
        loader.load_only(Entries::new(source.reader, source.origin).in_form(self.from), Interrupt::NEVER)
    }

    /// Writes the new puzzles in the order of their places, until there are enough or one fails.
    fn collect(&self, deliveries: Receiver<Delivery>, plan: &Plan, timeout: Option<Duration>) -> Exit {
        let (mut output, mut seen, mut waiting) = (Output::default(), Seen::default(), BTreeMap::new());
        let (mut place, mut written, start) = (0, 0, Instant::now());
        let mut last_tick = start;
        let shortfall = loop {
            if written == self.count.get() {
                break None;
            } else if seen.is_exhausted() {
                let reason = format!("this variant seems to have only {}", counted(written, "such puzzle"));
                break Some(Record { reason: Some(reason), ..Record::new(Status::Stuck) });
            }
            match waiting.remove(&place) {
                Some(Ok((made, line))) => {
                    place += 1;
                    if seen.admit(&made) {
                        written += 1;
                        output.push(Answer::text(line, Exit::Success));
                    }
                }
                Some(Err(failure)) => break Some(self.shortfall(&failure, plan, written, timeout)),
                None => match deliveries.recv_timeout(batch::TICK) {
                    Ok((place, made)) => _ = waiting.insert(place, made),
                    Err(RecvTimeoutError::Timeout) => {}
                    // A worker has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => break None,
                },
            }
            if last_tick.elapsed() >= batch::TICK {
                last_tick = Instant::now();
                self.show_progress(&mut output, written, start);
            }
        };
        output.bar.take().inspect(|bar| bar.finish_and_clear());
        output.push(shortfall.map_or_else(Answer::default, |record| self.report(&record)));
        output.flush();
        output.exit
    }

    fn show_progress(&self, output: &mut Output, written: usize, start: Instant) {
        output.flush();
        if start.elapsed() > batch::BAR_DELAY && io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} {bar:40} {pos} of {len} in {elapsed}")
                .expect("the template is valid");
            let bar =
                output.bar.get_or_insert_with(|| ProgressBar::new(self.count.get() as u64).with_style(style));
            bar.set_position(written as u64);
            bar.tick();
        }
    }

    fn shortfall(&self, failure: &Failure, plan: &Plan, written: usize, timeout: Option<Duration>) -> Record {
        let Failure::Stopped(nearest) = failure else {
            return Record {
                reason: Some(failure.to_string()),
                ..Record::new(if matches!(failure, Failure::NoGrid) {
                    Status::Contradiction
                } else {
                    Status::Stuck
                })
            };
        };
        let seconds = timeout.unwrap_or_default().as_secs_f64();
        let reason = format!(
            "{written} of {} made, and the next not within {seconds} s{}",
            self.count,
            failure.nearest_miss()
        );
        let rating = nearest.as_ref().and_then(|made| made.rating());
        Record {
            reason: Some(reason),
            rating: rating.map(|(rating, _)| rating),
            technique: rating.map(|(_, technique)| technique),
            puzzle: nearest.as_ref().map(|made| plan.document(made)),
            ..Record::new(Status::Timeout)
        }
    }

    /// Without `--json`, standard output holds nothing but the puzzles asked for.
    fn report(&self, record: &Record) -> Answer {
        if self.json {
            return Answer::json(record, Exit::Shortfall);
        }
        let nearest =
            record.puzzle.iter().map(|document| format!("{}\n", serde_json::json!(document))).join("");
        Answer::message(format!("{}\n{nearest}", terminal::verdict(record)), Exit::Shortfall)
    }
}
