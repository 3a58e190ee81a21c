//! `coverset convert`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;

use clap::{Args, ValueEnum};
use coverset_engine::notation::counted;
use coverset_engine::solve::Ending;
use coverset_engine::{Interrupt, Position, search};
use coverset_variants::{Diagnostic, Puzzle, Site};

use super::answer::{Answer, Exit};
use super::files::{self, Overwrite, number_sign};
use super::options::{Job, PuzzleOptions, RuleOptions};
use super::{batch, path, pictures};
use crate::json::{Record, Status};
use crate::pages::{self, Leaf};
use crate::picture::{Painter, Scene, Words};
use crate::{plain, terminal};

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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    /// The givens on one line
    Line,
    /// The candidates on one line, a place for each digit of each cell
    Candidates,
    /// The givens in a frame
    Grid,
    /// The pencil marks in a frame
    Marks,
    /// The line and the pencil marks, in a block of code
    Forum,
    /// A document
    Toml,
    /// A document on one line
    Json,
    /// A link to the f-puzzles editor
    Fpuzzles,
    /// A link to the SudokuPad player
    Sudokupad,
    /// A picture
    Svg,
    /// A picture in pixels
    Png,
    /// A booklet to print: all the puzzles, then their solutions
    Html,
}

impl Convert {
    pub fn run(&self) -> anyhow::Result<Exit> {
        if let Err(diagnostic) = self.check_options() {
            return self.puzzles.batch.refuse(&diagnostic);
        }
        let (leaves, texts) = (Mutex::new(BTreeMap::new()), Mutex::new(BTreeMap::new()));
        let one_file = self.out.as_ref().filter(|path| !path.contains("{n}"));
        let is_one_booklet =
            self.to == Target::Html && (one_file.is_some() || self.out.is_none() && !self.puzzles.batch.json);
        let exit = self.puzzles.for_each(self.step.map(|_| &self.rules), |job| {
            let mut record = Record::about(job.puzzle, Status::Ok);
            let left_out = self.check_rules(job.puzzle)?;
            if let Some(path) = one_file {
                files::probe(&files::file_for(path, if self.is_alone() { job.number } else { 0 }, "--out")?)?;
            }
            let mut text = match self.to {
                Target::Html if is_one_booklet => {
                    let leaf = self.leaf(&job, &mut record);
                    batch::lock(&leaves).insert(job.number, leaf);
                    None
                }
                Target::Html => Some(pages::booklet(&[self.leaf(&job, &mut record)])),
                _ => self.text(&job, &mut record)?,
            };
            batch::lock(&texts).extend(
                text.take_if(|_| one_file.is_some() && self.to != Target::Png).map(|text| (job.number, text)),
            );
            let text = text
                .map(|text| self.deliver(text, job.number, job.solver.surveyor.interrupt))
                .transpose()?
                .flatten();
            record.warnings.extend(left_out.iter().map(Into::into));
            let exit = record.status.into();
            if self.puzzles.batch.json {
                return Ok(Answer::json(&Record { text, ..record }, exit));
            }
            let err = match record.status {
                Status::Ok => left_out.iter().map(terminal::warning).collect(),
                _ => terminal::verdict(&record) + "\n",
            };
            Ok(Answer { err, ..Answer::text(text.unwrap_or_default(), exit) })
        })?;
        let leaves: Vec<Leaf> = std::mem::take(&mut *batch::lock(&leaves)).into_values().collect();
        let texts = std::mem::take(&mut *batch::lock(&texts));
        let whole = if leaves.is_empty() { texts.into_values().collect() } else { pages::booklet(&leaves) };
        if whole.is_empty() {
            return Ok(exit);
        }
        // What is left of a batch after bad input does not replace a file.
        if let Some(path) =
            one_file.filter(|path| exit == Exit::BadInput && std::path::Path::new(path).is_file())
        {
            return batch::single(Answer::message(format!("{path} is left as it was.\n"), exit));
        }
        match self.deliver(whole, 0, Interrupt::NEVER) {
            Ok(text) => batch::single(Answer::text(text.unwrap_or_default(), exit)),
            Err(diagnostic) => self.puzzles.batch.refuse(&diagnostic),
        }
    }

    /// Whether a file of the format holds only one puzzle.
    fn is_alone(&self) -> bool {
        [Target::Toml, Target::Svg, Target::Png].contains(&self.to)
    }

    fn check_options(&self) -> Result<(), Diagnostic> {
        let is_named = |ending| self.out.as_ref().is_some_and(|path| files::has_ending(path, ending));
        let is_picture = [Target::Svg, Target::Png].contains(&self.to);
        let needs_file = self.puzzles.batch.json || io::stdout().is_terminal();
        let flaws = [
            (
                self.to == Target::Svg && is_named("png") || self.to == Target::Png && is_named("svg"),
                "--to and the ending of --out name different formats",
            ),
            (self.step.is_some() && !is_picture, "--step needs --to svg or --to png"),
            (
                self.marks && !is_picture && self.to != Target::Html,
                "--marks needs --to svg, png or html; for text, use --to marks",
            ),
            (self.rules.is_chosen() && self.step.is_none(), "the choice of rules matters only with --step"),
            (
                self.to == Target::Png && self.out.is_none() && needs_file,
                "a PNG is not text: name a file with --out",
            ),
        ];
        flaws
            .iter()
            .find(|(is_there, _)| *is_there)
            .map_or(Ok(()), |(_, flaw)| Err(Diagnostic::new("bad-value", *flaw)))
    }

    /// The position to write, or its solution. If there is none, `record` says why.
    fn position(
        &self,
        Job { puzzle, start, solver, .. }: &Job,
        is_solved: bool,
        record: &mut Record,
    ) -> Option<Position> {
        if !is_solved && start.after.is_none() {
            return Some(puzzle.setup.position());
        }
        let mut path = solver.ask(*start, |_| Ok(Vec::new()));
        if is_solved && path.ending == Ending::Stuck {
            let count = search::count(&path.end, 2, solver.surveyor.simd, solver.surveyor.interrupt);
            match count.as_ref().map(|count| &count.samples[..]) {
                Ok([solution]) => path
                    .end
                    .board()
                    .cells()
                    .zip(solution)
                    .for_each(|(cell, &digit)| path.end.place(cell.with(digit))),
                Ok(_) => {
                    record.end(Status::Multiple, "there are several solutions".to_owned());
                    return None;
                }
                Err(_) => path.ending = Ending::Interrupted,
            }
        }
        if path.ending != Ending::Stuck {
            *record = path::summary(puzzle, &path, Status::Ok, &self.puzzles.batch);
        }
        (path.ending == Ending::Stuck).then_some(path.end)
    }

    fn scene<'a>(&self, job: &Job, position: &'a Position) -> Scene<'a> {
        let has_own = job.start.after.is_some() || !job.puzzle.setup.eliminated.is_empty();
        Scene::of(position, !position.is_filled() && (self.marks || has_own))
    }

    /// A puzzle without one solution stays in the booklet, with the reason in its solution's place.
    fn leaf(&self, job: &Job, record: &mut Record) -> Leaf {
        let position = self.position(job, false, record).unwrap_or_else(|| job.puzzle.setup.position());
        let solution =
            self.position(job, true, record).ok_or_else(|| record.reason.clone().unwrap_or_default());
        Leaf::new(job.puzzle, job.number, &self.scene(job, &position), solution)
    }

    fn step_picture(
        &self,
        job: &Job,
        number: usize,
        record: &mut Record,
    ) -> Result<Option<String>, Diagnostic> {
        let path = job.solver.first_steps(job.start, number);
        if let Some(svg) = pictures::of_step(job.puzzle, &path, number - 1) {
            return Ok(Some(svg));
        }
        if path.ending == Ending::Done {
            let message =
                format!("there is no step {number}: the solve has {}", counted(path.steps.len(), "step"));
            return Err(Diagnostic::new("bad-value", message));
        }
        *record = path::summary(job.puzzle, &path, Status::Ok, &self.puzzles.batch);
        Ok(None)
    }

    /// A text form holds only digits. Rules that `--variant` can bring back get a warning, and the
    /// puzzle's own a refusal.
    fn check_rules(&self, puzzle: &Puzzle) -> Result<Option<Diagnostic>, Diagnostic> {
        let holds_rules = ![Target::Line, Target::Candidates, Target::Grid, Target::Marks, Target::Forum]
            .contains(&self.to);
        if holds_rules || self.solution || self.digits_only {
            return Ok(None);
        }
        let (keys, variants) = puzzle.rules_beyond_classic();
        if !keys.is_empty() {
            let message = format!(
                "this form cannot hold the puzzle's `{}`: write toml, or add --digits-only",
                keys.join("`, `")
            );
            return Err(Diagnostic::new("unsupported-rule", message));
        }
        let message =
            format!("this form does not name the variant: read it with --variant {}", variants.join(","));
        Ok((!variants.is_empty()).then(|| Diagnostic::new("left-out", message)))
    }

    /// The puzzle in the format, or the SVG for a PNG. If there is none, `record` says why.
    fn text(&self, job: &Job, record: &mut Record) -> Result<Option<String>, Diagnostic> {
        if let Some(number) = self.step {
            return self.step_picture(job, number.get(), record);
        }
        let Some(position) = &self.position(job, self.solution, record) else { return Ok(None) };
        let puzzle = job.puzzle;
        let givens = puzzle.setup.givens_position();
        let shown = if self.solution { position } else { &givens };
        Ok(Some(match self.to {
            Target::Line => plain::line(shown) + "\n",
            Target::Candidates => plain::candidates(position) + "\n",
            Target::Grid => plain::grid(shown) + "\n",
            Target::Marks => plain::marks(position) + "\n",
            Target::Forum => terminal::forum_post(&plain::line(&givens), &plain::marks(position)),
            Target::Toml | Target::Json => {
                let file = std::path::Path::new(self.out.as_deref().unwrap_or_default());
                self.puzzles.document(puzzle, position, file, self.to == Target::Json)
            }
            Target::Fpuzzles => puzzle.link_at(position, Site::FPuzzles)? + "\n",
            Target::Sudokupad => puzzle.link_at(position, Site::SudokuPad)? + "\n",
            Target::Svg | Target::Png | Target::Html => {
                Painter::new(puzzle).svg(&self.scene(job, position), Words::All) + "\n"
            }
        }))
    }

    /// Writes to the puzzle's file, or else returns the text for standard output.
    fn deliver(
        &self,
        text: String,
        number: usize,
        interrupt: Interrupt,
    ) -> Result<Option<String>, Diagnostic> {
        if self.out.is_none() && (self.puzzles.batch.json || !self.is_alone()) {
            return Ok(Some(text));
        }
        let file = files::file_for(self.out.as_deref().unwrap_or_default(), number, "--out")?;
        match (&self.out, self.to) {
            (Some(_), Target::Png) => {
                self.overwrite.write(&file, pictures::png(text, interrupt)?, &self.puzzles)?
            }
            (Some(_), _) => self.overwrite.write(&file, text, &self.puzzles)?,
            (None, Target::Png) => {
                let written = io::stdout()
                    .write_all(&pictures::png(text, interrupt)?)
                    .and_then(|()| io::stdout().flush());
                written.map_err(|error| {
                    Diagnostic::new("unwritable-file", format!("cannot write the output: {error}"))
                })?;
            }
            (None, _) => return Ok(Some(text)),
        }
        Ok(None)
    }
}
