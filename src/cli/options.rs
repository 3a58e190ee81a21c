//! The arguments that several commands share.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use super::printout::{Exit, Printout};
use super::{batch, ctrl_c, input};
use crate::api::{
    Answer, Control, Convert, Error, Form, Note, Progress, Prose, Question, Reader, Rules, Session, Simd,
    Target,
};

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
    #[arg(skip = simd())]
    simd: Simd,
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn jobs_or_cores(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MOST_JOBS)
}

/// The vectors that the environment lets the search use.
pub fn simd() -> Simd {
    match std::env::var("COVERSET_SIMD").map(|value| value.to_ascii_lowercase()).as_deref() {
        Ok("off") => Simd::Off,
        Ok("avx2") => Simd::Narrow,
        _ => Simd::Auto,
    }
}

impl BatchOptions {
    pub fn jobs(&self) -> usize {
        jobs_or_cores(self.jobs)
    }

    /// Runs `work` on one puzzle's clock.
    pub fn timed<T>(&self, work: impl FnOnce(Control) -> T) -> T {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_over = || ctrl_c::is_pressed() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let reason = || match self.timeout {
            Some(timeout) if !ctrl_c::is_pressed() => {
                format!("not finished within {} s", timeout.as_secs_f64())
            }
            _ => "stopped by Ctrl-C".to_owned(),
        };
        work(Control::new().stop_when(&is_over).stopped_because(&reason).with_simd(self.simd))
    }

    /// Ends a command whose input or options were refused before any puzzle was read.
    pub fn refuse(&self, error: &Error) -> anyhow::Result<Exit> {
        batch::single(Printout::refusal(error, self.json))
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
    from: Option<Form>,
    /// Variants to add: built-in names or paths
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variant: Vec<String>,
    /// What a link's drawings mean, such as 'green line=whisper,text=none'
    #[arg(long, value_name = "DRAWING=KIND", value_delimiter = ',')]
    drawn: Vec<String>,
    /// Take a link as far as it was read, although some of its rules may be missing
    #[arg(long)]
    as_read: bool,
    /// Digits entered so far: a grid, or a list like 'r1c1=5 r2c2=3'
    #[arg(long, value_name = "DIGITS", allow_hyphen_values = true)]
    placed: Option<String>,
    /// First take every step of a profile or a list of rules, such as `basic` or `singles,subsets`
    #[arg(long, value_name = "PROFILE|IDS")]
    after: Option<String>,
    #[command(flatten)]
    pub batch: BatchOptions,
}

/// One puzzle of a batch.
pub struct Job<'a> {
    pub session: &'a Session,
    /// Its place in the input, from 0.
    pub number: usize,
    pub control: &'a Control<'a>,
    /// Writes part of the answer ahead of the rest.
    pub stream: &'a dyn Fn(String),
    /// The puzzle's warnings, and those that its answers have added.
    warnings: RefCell<Vec<Note>>,
}

impl Job<'_> {
    pub fn ask<Q: Question>(&self, question: &Q) -> Result<Answer<Q::Body>, Error> {
        let (answer, mut warnings) =
            (self.session.ask_with(question, self.control)?, self.warnings.borrow_mut());
        let is_new = |one: &&Note| {
            !warnings.iter().any(|known| (&known.reason, known.line) == (&one.reason, one.line))
        };
        let added: Vec<Note> = answer.warnings.iter().filter(is_new).cloned().collect();
        warnings.extend(added);
        Ok(answer)
    }

    /// What parts a long text from that of the puzzle before.
    pub fn gap(&self) -> String {
        if self.number == 0 { "" } else { "\n" }.to_owned()
    }
}

impl PuzzleOptions {
    /// Lets a link be only partly read, unless steps are to be taken on it.
    pub fn allow_partial_reading(&mut self) {
        self.as_read |= self.after.is_none();
    }

    /// Loads each puzzle, and prints what `answer` makes of it.
    pub fn for_each(&self, answer: impl Fn(&Job) -> Result<Printout, Error> + Sync) -> anyhow::Result<Exit> {
        self.for_each_with(&RuleOptions::default(), Ok, |_, job| answer(job))
    }

    /// The same for a plain count, which is quicker on many puzzles at once.
    pub fn count_each(
        &self,
        answer: impl Fn(&Job) -> Result<Printout, Error> + Sync,
    ) -> anyhow::Result<Exit> {
        self.work_through(true, &RuleOptions::default(), Ok, |_, job| answer(job))
    }

    /// The same for a `question` that takes the user's choice of rules, which is read once.
    pub fn for_each_with<Q: Sync>(
        &self,
        rules: &RuleOptions,
        question: impl FnOnce(Rules) -> Result<Q, Error>,
        answer: impl Fn(&Q, &Job) -> Result<Printout, Error> + Sync,
    ) -> anyhow::Result<Exit> {
        self.work_through(false, rules, question, answer)
    }

    fn work_through<Q: Sync>(
        &self,
        counts_ahead: bool,
        rules: &RuleOptions,
        question: impl FnOnce(Rules) -> Result<Q, Error>,
        answer: impl Fn(&Q, &Job) -> Result<Printout, Error> + Sync,
    ) -> anyhow::Result<Exit> {
        let open = || {
            let question = question(rules.rules()?)?;
            let after = self.after.as_deref().map(profile_or_rules).transpose()?;
            let after = after.map(|after| after.without_uniqueness(rules.no_uniqueness));
            Ok((question, after, self.reader()?, input::puzzles(&self.puzzle)?))
        };
        let (question, after, reader, source) = match open() {
            Ok(opened) => opened,
            Err(error) => return self.batch.refuse(&error),
        };
        let (origin, json) = (source.origin.clone(), self.batch.json);
        batch::run(
            source,
            self.batch.jobs(),
            |text| reader.groups(text, &origin, counts_ahead),
            |group| self.batch.timed(|control| reader.count_ahead(group, &control)),
            |turn, entry| {
                let watcher = |progress: Progress| turn.report(|| progress.to_string());
                let printout = self.batch.timed(|control| {
                    let control = &if turn.is_watched() { control.watched_by(&watcher) } else { control };
                    let session = &after.iter().fold(reader.load(&entry, control)?, Session::after);
                    let stream = &|text| turn.stream(text);
                    let job = Job {
                        session,
                        number: turn.number,
                        control,
                        stream,
                        warnings: session.warnings().into(),
                    };
                    let mut printout =
                        answer(&question, &job).unwrap_or_else(|error| Printout::refusal(&error, json));
                    if !json {
                        printout.err.insert_str(
                            0,
                            &job.warnings.take().iter().map(Prose::styled).collect::<String>(),
                        );
                    }
                    Ok(printout)
                });
                (entry.line(), printout.unwrap_or_else(|error| Printout::refusal(&error, json)))
            },
        )
    }

    /// The request to write a position into `file`. If that is the puzzle's own document, it is edited in place.
    pub fn saving(&self, file: &Path, to: Target) -> Convert {
        let is_own = input::role_of(file) == Some(input::Role::Puzzles);
        // A path in a document starts from the document's folder.
        let is_here = file.parent().is_none_or(|folder| folder.as_os_str().is_empty());
        let name = |name: &String| match Path::new(name).canonicalize() {
            Ok(path) if !is_here && name.contains(['.', '/', '\\']) => path.display().to_string(),
            _ => name.clone(),
        };
        let original = is_own.then(|| input::read_text(file).ok()).flatten();
        Convert {
            to,
            original,
            added_variants: self.variant.iter().map(name).collect(),
            ..Convert::default()
        }
    }

    pub fn reader(&self) -> Result<Reader, Error> {
        let reader = Reader::new()
            .files(input::read_document)
            .variants(&self.variant)?
            .drawn(&self.drawn)?
            .partly_read(self.as_read)
            .form(self.from);
        Ok(self.placed.as_deref().into_iter().fold(reader, Reader::placed))
    }
}

/// Which rules run.
#[derive(Args, Default)]
pub struct RuleOptions {
    /// The rules and their order: default, human (only what a person can follow), patterns, basic, explainer, or a TOML file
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
    pub fn rules(&self) -> Result<Rules, Error> {
        let rules = match (&self.rules, &self.profile) {
            (Some(list), _) => Rules::listed(list)?,
            (_, Some(name)) => Rules::builtin(name).map_or_else(|| read_profile(name), Ok)?,
            _ => Rules::default(),
        };
        Ok(rules.without_uniqueness(self.no_uniqueness))
    }
}

/// No rule's id has a dot or a slash.
fn profile_or_rules(text: &str) -> Result<Rules, Error> {
    if text.contains(['.', '/']) { read_profile(text) } else { Rules::named(text) }
}

fn read_profile(path: &str) -> Result<Rules, Error> {
    let (_, text) = input::read_document(Path::new(path)).map_err(|error| {
        let names = Rules::builtin_names().join(", ");
        Error::new(
            "unknown-profile",
            format!("`{path}` is not a built-in profile ({names}), and as a file: {error}"),
        )
    })?;
    Rules::parse(&text, path)
}
