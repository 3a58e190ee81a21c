//! The arguments that several commands share.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use coverset_engine::notation::counted;
use coverset_engine::search::Simd;
use coverset_engine::solve::{Profile, Solver, Start, Surveyor, Tier};
use coverset_engine::{Interrupt, Position};
use coverset_rules::profiles::{self, ProfileError};
use coverset_variants::{Diagnostic, Entries, Form, Loader, Puzzle};
use itertools::Itertools;

use super::answer::{Answer, Exit};
use super::{batch, ctrl_c, input};
use crate::json::{Record, Status};
use crate::terminal;

const MOST_JOBS: usize = 1024;

/// How a stream of inputs is worked through.
#[derive(Args)]
pub struct BatchOptions {
    /// Write one JSON object per puzzle per line, in input order
    #[arg(long)]
    pub json: bool,
    /// Work on this many puzzles at once [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    #[arg(skip = simd_of_environment())]
    simd: Simd,
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn jobs_or_cores(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MOST_JOBS)
}

pub fn simd_of_environment() -> Simd {
    let is_off = std::env::var("COVERSET_SIMD").is_ok_and(|value| value.eq_ignore_ascii_case("off"));
    if is_off { Simd::Off } else { Simd::Auto }
}

impl BatchOptions {
    pub fn jobs(&self) -> usize {
        jobs_or_cores(self.jobs)
    }

    /// Runs `work` on one puzzle's clock.
    pub fn timed<T>(&self, work: impl FnOnce(Surveyor) -> T) -> T {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_late = || ctrl_c::is_pressed() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        work(Surveyor { simd: self.simd, interrupt: Interrupt(&is_late) })
    }

    /// The reason that goes with the status `timeout`.
    pub fn timeout_reason(&self) -> String {
        if ctrl_c::is_pressed() {
            return "stopped by Ctrl-C".to_owned();
        }
        format!("not finished within {} s", self.timeout.unwrap_or_default().as_secs_f64())
    }

    /// The answer for a puzzle that was refused, or whose time ran out while it was loaded or drawn.
    pub fn failure(&self, diagnostic: &Diagnostic) -> Answer {
        let record = Record { reason: Some(self.timeout_reason()), ..Record::new(Status::Timeout) };
        match (diagnostic.code, self.json) {
            ("stopped", true) => Answer::json(&record, Exit::Shortfall),
            ("stopped", false) => Answer::message(terminal::verdict(&record) + "\n", Exit::Shortfall),
            _ => Answer::refusal(diagnostic, self.json),
        }
    }

    /// Ends a command whose input or options were refused before any puzzle was read.
    pub fn refuse(&self, diagnostic: &Diagnostic) -> anyhow::Result<Exit> {
        batch::single(Answer::refusal(diagnostic, self.json))
    }
}

pub fn form_parser() -> impl TypedValueParser<Value = Form> {
    PossibleValuesParser::new(Form::NAMES.map(|(name, _)| name)).try_map(|name| {
        Form::NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name))
            .map(|&(_, form)| form)
            .ok_or("no such form")
    })
}

/// Where puzzles come from.
#[derive(Args)]
pub struct PuzzleOptions {
    /// A file of one or many puzzles, `-` for standard input, the puzzle's own text, or `example:VARIANT`
    puzzle: String,
    /// Read the text in this form, where it could be read in several [default: told from the text]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = form_parser())]
    pub from: Option<Form>,
    /// Variants to add: built-in names or paths
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variant: Vec<String>,
    /// Digits entered so far: a grid, or a list like 'r1c1=5 r2c2=3'
    #[arg(long, value_name = "DIGITS", allow_hyphen_values = true)]
    placed: Option<String>,
    /// First take every step of a profile or a list of rules, such as `basic` or `singles,subsets`
    #[arg(long, value_name = "PROFILE|IDS")]
    after: Option<String>,
    #[command(flatten)]
    pub batch: BatchOptions,
}

/// One puzzle of a batch, and what to work on it with.
pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    /// Its place in the input, from 0.
    pub number: usize,
    pub start: Start<'a>,
    pub solver: Solver<'a>,
}

impl PuzzleOptions {
    /// Loads each puzzle and writes what `answer` says of it. A command without `rules` of its own
    /// gets the basic ones, to explain a contradiction with.
    pub fn for_each(
        &self,
        rules: Option<&RuleOptions>,
        answer: impl Fn(Job) -> Result<Answer, Diagnostic> + Sync,
    ) -> anyhow::Result<Exit> {
        let open = || {
            let profile = rules.map_or_else(|| named_profile("basic"), RuleOptions::profile)?;
            let after = self.after.as_deref().map(profile_or_rules).transpose()?;
            let after = after.map(|after| rules.map_or(after.clone(), |rules| rules.restrict(after)));
            Ok((profile, after, self.loader()?, input::puzzles(&self.puzzle)?))
        };
        let (profile, after, loader, source) = match open() {
            Ok(opened) => opened,
            Err(diagnostic) => return self.batch.refuse(&diagnostic),
        };
        let (origin, is_live) = (source.origin.clone(), source.is_live);
        let entries = |reader| Entries::new(reader, origin).live(is_live).in_form(self.from);
        batch::run(source, self.batch.jobs(), entries, |turn, entry| {
            let line = entry.as_ref().map_or(0, |entry| entry.line());
            let watcher = |path: &coverset_engine::solve::Path| {
                turn.report(|| {
                    let steps = (!path.steps.is_empty()).then(|| counted(path.steps.len(), "step") + ", ");
                    format!(
                        "{}{} open",
                        steps.unwrap_or_default(),
                        counted(path.end.open_cells().count(), "cell")
                    )
                })
            };
            let answer = self.batch.timed(|surveyor| {
                let puzzle = entry.and_then(|entry| loader.load(&entry, surveyor.interrupt))?;
                let start = Start { setup: &puzzle.setup, after: after.as_ref() };
                let solver = Solver { profile: &profile, surveyor, watcher: &watcher };
                let job = Job { puzzle: &puzzle, number: turn.number, start, solver };
                let mut answer = answer(job).unwrap_or_else(|fault| self.batch.failure(&fault));
                if !self.batch.json {
                    answer.err.insert_str(0, &puzzle.warnings.iter().map(terminal::warning).join(""));
                }
                Ok(answer)
            });
            (line, answer.unwrap_or_else(|fault| self.batch.failure(&fault)))
        })
    }

    /// A position as a document for `file`. If that is the puzzle's own document in the same language, it
    /// is edited in place.
    pub fn document(&self, puzzle: &Puzzle, position: &Position, file: &Path, is_json: bool) -> String {
        let is_own = input::role_of(file) == Some(input::Role::Puzzles);
        let text = is_own.then(|| input::read_text(file).ok()).flatten();
        let text = text.filter(|text| text.trim_start().starts_with('{') == is_json);
        // A path in a document starts from the document's folder.
        let is_here = file.parent().is_none_or(|folder| folder.as_os_str().is_empty());
        let name = |name: &String| match Path::new(name).canonicalize() {
            Ok(path) if !is_here && name.contains(['.', '/', '\\']) => path.display().to_string(),
            _ => name.clone(),
        };
        let edited =
            text.and_then(|text| puzzle.edit(&text, position, &self.variant.iter().map(name).collect_vec()));
        edited.unwrap_or_else(|| {
            let document = puzzle.document_at(position);
            if is_json {
                serde_json::to_string(&document).expect("documents have only string keys") + "\n"
            } else {
                document.to_toml()
            }
        })
    }

    pub fn loader(&self) -> Result<Loader, Diagnostic> {
        let loader = Loader::new().with_files(input::read_document).with_variants(&self.variant)?;
        Ok(match &self.placed {
            Some(placed) => loader.with_placed(placed),
            None => loader,
        })
    }
}

/// Which rules run.
#[derive(Args, Clone)]
pub struct RuleOptions {
    /// The rules and their order: default, patterns, basic, explainer, or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Run only these rules and families (see `coverset rules`)
    #[arg(long, value_name = "IDS", conflicts_with = "profile")]
    rules: Option<String>,
    /// Leave out the rules that rely on there being one solution
    #[arg(long)]
    no_uniqueness: bool,
}

impl RuleOptions {
    /// Whether the user chose the rules.
    pub fn is_chosen(&self) -> bool {
        self.profile.is_some() || self.rules.is_some() || self.no_uniqueness
    }

    /// The same, with another profile for a user who chose none.
    pub fn or_profile(&self, name: &str) -> Self {
        Self { profile: self.profile.clone().or(Some(name.to_owned())), ..self.clone() }
    }

    pub fn profile(&self) -> Result<Profile, Diagnostic> {
        let profile = match (&self.rules, &self.profile) {
            (Some(list), _) => profiles::of_rules(list).map_err(unknown_rule)?,
            (_, name) => named_profile(name.as_deref().unwrap_or("default"))?,
        };
        Ok(self.restrict(profile))
    }

    fn restrict(&self, profile: Profile) -> Profile {
        if self.no_uniqueness { profile.without(Tier::Uniqueness) } else { profile }
    }
}

fn unknown_rule(error: ProfileError) -> Diagnostic {
    Diagnostic::new("unknown-rule", error.message)
}

fn named_profile(name: &str) -> Result<Profile, Diagnostic> {
    profiles::builtin(name).map_or_else(|| read_profile(name), Ok)
}

/// No rule's id has a dot or a slash.
fn profile_or_rules(text: &str) -> Result<Profile, Diagnostic> {
    if text.contains(['.', '/']) {
        read_profile(text)
    } else {
        profiles::of_name_or_rules(text).map_err(unknown_rule)
    }
}

fn read_profile(path: &str) -> Result<Profile, Diagnostic> {
    let (_, text) = input::read_document(Path::new(path)).map_err(|error| {
        let names = profiles::BUILTIN.iter().map(|(name, _)| name).join(", ");
        Diagnostic::new(
            "unknown-profile",
            format!("`{path}` is not a built-in profile ({names}), and as a file: {error}"),
        )
    })?;
    crate::profile::parse(&text, path)
}
