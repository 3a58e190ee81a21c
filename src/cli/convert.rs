//! `coverset convert`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;

use clap::Args;

use super::files::{self, Overwrite, number_sign};
use super::options::{Job, PuzzleOptions, RuleOptions};
use super::printout::{Exit, Printout};
use super::{batch, pictures};
use crate::api::{self, Control, Converted, Error, Rules, Target};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    puzzles: PuzzleOptions,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write the solution, as digits entered
    #[arg(long)]
    solution: bool,
    /// Write a text form even of a puzzle whose cages, regions or clues it cannot hold
    #[arg(long)]
    digits_only: bool,
    #[arg(long, value_name = "PATH", help = concat!(
        "Write to this file. With ", number_sign!(), " in it for the puzzle's number, each gets its own"
    ))]
    out: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// In a picture, show the pencil marks [default: with --after, or if the puzzle has some]
    #[arg(long)]
    marks: bool,
    /// In a picture, show the step of `solve` that has this number
    #[arg(long, value_name = "N", conflicts_with = "solution")]
    step: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Convert {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        // A document is where the missing rules can be added, and its comments list them.
        if self.to == Target::Toml && !self.solution {
            self.puzzles.allow_partial_reading();
        }
        let held = Mutex::new(BTreeMap::new());
        let exit = self.puzzles.for_each_with(
            &self.rules,
            |rules| self.question(rules),
            |question, job| self.convert(question, job, &held),
        )?;
        let held = std::mem::take(&mut *batch::lock(&held));
        let whole: String = match self.to {
            Target::Html if !held.is_empty() => {
                api::booklet(held.iter().map(|(number, puzzle)| (number + 1, puzzle)))
            }
            _ => held.into_values().filter_map(|puzzle| puzzle.text).collect(),
        };
        if whole.is_empty() {
            return Ok(exit);
        }
        // What is left of a batch after bad input does not replace a file.
        if let Some(path) = self.one_file().filter(|path| exit == Exit::BadInput && Path::new(path).is_file())
        {
            return batch::single(Printout::message(format!("{path} is left as it was.\n"), exit));
        }
        match self.deliver(whole, 0, &Control::new()) {
            Ok(text) => batch::single(Printout::text(text.unwrap_or_default(), exit)),
            Err(error) => self.puzzles.batch.refuse(&error),
        }
    }

    fn question(&self, rules: Rules) -> Result<api::Convert, Error> {
        let Self { to, solution, digits_only, marks, step, .. } = *self;
        let is_named = |ending| self.out.as_ref().is_some_and(|path| files::has_ending(path, ending));
        if to == Target::Svg && is_named("png") || to == Target::Png && is_named("svg") {
            return Err(Error::new("bad-value", "--to and the ending of --out name different formats"));
        }
        let question =
            api::Convert { to, solution, digits_only, marks, step, rules, ..api::Convert::default() };
        question.check()?;
        if to == Target::Png && self.out.is_none() && (self.puzzles.batch.json || io::stdout().is_terminal())
        {
            return Err(Error::new("bad-value", "a PNG is not text: name a file with --out"));
        }
        Ok(question)
    }

    /// Converts one puzzle. What goes into one file or booklet with the others is `held` until the end.
    fn convert(
        &self,
        question: &api::Convert,
        job: &Job,
        held: &Mutex<BTreeMap<usize, Converted>>,
    ) -> Result<Printout, Error> {
        let (json, one_file) = (self.puzzles.batch.json, self.one_file());
        let saving = one_file
            .filter(|_| [Target::Toml, Target::Json].contains(&self.to) && job.number == 0)
            .map(|path| {
                let api::Convert { original, added_variants, .. } =
                    self.puzzles.saving(Path::new(path), self.to);
                api::Convert { original, added_variants, ..question.clone() }
            });
        if let Some(path) = one_file {
            files::probe(&files::file_for(path, if self.is_alone() { job.number } else { 0 }, "--out")?)?;
        }
        let mut answer = job.ask(saving.as_ref().unwrap_or(question))?;
        let is_one_booklet = self.to == Target::Html && self.out.is_none() && !json;
        if is_one_booklet || one_file.is_some() && self.to != Target::Png {
            batch::lock(held).insert(job.number, answer.body.clone());
            answer.body.text = None;
        } else if self.to == Target::Html {
            answer.body.text = Some(api::booklet([(job.number + 1, &answer.body)]));
        }
        answer.body.text =
            answer.body.text.map(|text| self.deliver(text, job.number, job.control)).transpose()?.flatten();
        Ok(Printout::of_product(&answer, json, answer.body.text.as_deref()))
    }

    /// The file, unless each puzzle gets its own.
    fn one_file(&self) -> Option<&str> {
        self.out.as_deref().filter(|path| !path.contains("{n}"))
    }

    /// Whether a file of the format holds only one puzzle.
    fn is_alone(&self) -> bool {
        [Target::Toml, Target::Svg, Target::Png].contains(&self.to)
    }

    /// Writes to the puzzle's file, or else returns the text for standard output.
    fn deliver(&self, text: String, number: usize, control: &Control) -> Result<Option<String>, Error> {
        if self.out.is_none() && (self.puzzles.batch.json || !self.is_alone()) {
            return Ok(Some(text));
        }
        let file = files::file_for(self.out.as_deref().unwrap_or_default(), number, "--out")?;
        match (&self.out, self.to) {
            (Some(_), Target::Png) => {
                self.overwrite.write(&file, pictures::png(text, control)?, &self.puzzles)?
            }
            (Some(_), _) => self.overwrite.write(&file, text, &self.puzzles)?,
            (None, Target::Png) => {
                let written = io::stdout()
                    .write_all(&pictures::png(text, control)?)
                    .and_then(|()| io::stdout().flush());
                written.map_err(|error| {
                    Error::new("unwritable-file", format!("cannot write the output: {error}"))
                })?;
            }
            (None, _) => return Ok(Some(text)),
        }
        Ok(None)
    }
}
