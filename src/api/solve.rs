//! A whole explanation.

use coverset_engine::check::{Rejection, check};
use coverset_engine::notation::{self, counted};
use coverset_engine::solve::{self, Outline, Path};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Control, Error, Prose, Question, Rules, Session, Status, Steps, Trail};
use crate::render::terminal::{self, style};
use crate::render::{pages, wording};

/// Explains the puzzle step by step. With several solutions, the steps hold in all of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// By default, the `default` profile.
    pub rules: Rules,
    /// Verifies the proof of each step with the independent checker.
    pub check: bool,
    /// Keeps only the steps that some digit needs, and takes each when it is needed. It does by default.
    pub prune: bool,
    /// Givens and clues to leave out, each named by its kind, its numbers or its cells: `r1c1=5`, `thermometer r2c3`, `k4`.
    pub without: Vec<String>,
}

impl Default for Solve {
    fn default() -> Self {
        Self { rules: Rules::default(), check: false, prune: true, without: Vec::new() }
    }
}

/// Steps that belong together: one idea, the marks that lead up to it, and the marks and singles that follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Move {
    /// The places of its steps, from 0.
    pub steps: Vec<usize>,
}

/// Steps up to the point where digits have come and more than a basic pattern is needed again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stage {
    /// One line on its key step: where, why, and what it yields.
    pub text: String,
    /// The place of its first step, from 0.
    pub first: usize,
    /// That of its key step: the hardest, or in an easy stage the first idea.
    pub key: usize,
}

/// An explanation, as far as it went.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Solved {
    /// `solve`: the break-in, and then each further stage.
    pub summary: Vec<Stage>,
    /// `solve`: the steps in groups.
    pub moves: Vec<Move>,
    /// `solve`, `hint`, `logic why` and `logic find`: the deductions. `rate --step`: the hardest.
    pub steps: Steps,
    /// Where they ended, and what they start from.
    #[serde(flatten)]
    pub trail: Trail,
    #[serde(skip)]
    is_checked: bool,
    /// `solve --without`: the givens and clues that were left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// The place of the step that is hardest to read.
    #[serde(skip)]
    hardest: Option<usize>,
}

impl Question for Solve {
    type Body = Solved;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Solved>, Error> {
        let (profile, (without, session)) =
            (self.rules.profile(Usual::Default), session.without(&self.without)?);
        let path = control.solving(&profile, |solver| match self.prune {
            true => solver.solve_briefly(session.start()),
            false => solver.solve(session.start()),
        });
        let mut answer = session.answer(Status::Solved, ());
        answer.follow(&path, control);
        if self.check {
            path.prelude
                .as_deref()
                .into_iter()
                .chain([&path])
                .for_each(|part| check_proofs(part, &mut answer, control));
        }
        let outline = Outline::new(&path, &profile);
        let stage =
            |(text, stage): (String, &solve::Stage)| Stage { text, first: stage.steps.start, key: stage.key };
        let summary =
            wording::summary(&path, &outline.stages).into_iter().zip(&outline.stages).map(stage).collect();
        let moves = outline.moves.iter().map(|steps| Move { steps: steps.clone().collect() }).collect();
        let (steps, hardest) = (Steps::new(&session.puzzle, path), outline.hardest());
        Ok(answer.with(Solved {
            summary,
            moves,
            trail: steps.trail(),
            steps,
            is_checked: self.check,
            without,
            hardest,
        }))
    }
}

/// Runs the checker over a path, and changes the answer if a proof fails or the work is stopped.
fn check_proofs(path: &Path, answer: &mut Answer<()>, control: &Control) {
    let verdicts = path
        .replay(|step, position| check(position, &step.outcome, &step.reasoning.proof, control.interrupt()));
    match verdicts.enumerate().find_map(|(index, verdict)| Some((index, verdict.err()?))) {
        None => {}
        Some((_, Rejection::Interrupted(_))) => answer.end(Status::Stopped, control.reason()),
        Some((index, rejection)) => {
            answer.reject(format!(
                "step {} ({}) fails the check: {rejection}",
                index + 1,
                path.steps[index].rule.info().id
            ));
        }
    }
}

impl Answer<Solved> {
    /// An HTML page that walks through the steps. Once `control` stops it, the rest have no pictures.
    pub fn page(&self, control: &Control) -> String {
        let Solved { summary, moves, steps, .. } = &self.body;
        let overview = pages::Overview {
            summary: summary.iter().map(|stage| (&*stage.text, stage.key)).collect(),
            moves: moves.iter().map(|one| &one.steps[..]).collect(),
            closing: &style::stripped(&self.closing()),
        };
        pages::walkthrough(steps.puzzle(), steps.path(), &overview, control.interrupt())
    }

    /// The verdict, and the hardest technique.
    fn closing(&self) -> String {
        let path = self.body.steps.path();
        let steps = counted(path.steps.len(), "step");
        let mut line = match self.status {
            Status::Solved if path.steps.is_empty() => style::good("The grid is already full, and correct."),
            Status::Solved if self.body.is_checked => {
                style::good(&format!("Solved in {steps}, every proof checked."))
            }
            Status::Solved => style::good(&format!("Solved in {steps}.")),
            _ => self.verdict(),
        };
        if self.status == Status::Multiple && !path.steps.is_empty() {
            line += " The steps above hold in every solution.";
        }
        if !self.body.without.is_empty() {
            let [before, after] = [&path.start, &path.end]
                .map(|position| position.board().cells().filter(|&cell| position.is_open(cell)).count());
            let gone = terminal::printable(&notation::list(self.body.without.iter().cloned(), "and"));
            line += &format!(
                " Without {gone}, the steps fill {} of the {}.",
                before - after,
                counted(before, "open cell")
            );
        }
        if let Some(index) = self.body.hardest {
            line += &format!(
                " Hardest technique: {} (step {}).",
                wording::technique(&path.steps[index]),
                index + 1
            );
        }
        line + "\n"
    }
}

impl Prose for Answer<Solved> {
    fn styled(&self) -> String {
        self.styled_in(false)
    }
}

impl Answer<Solved> {
    /// The title, the puzzle, the summary, the steps, the grid where they ended, and the verdict. With `words`, even
    /// the steps that have a notation are in sentences.
    pub(crate) fn styled_in(&self, words: bool) -> String {
        let path = self.body.steps.path();
        let start = if path.prelude.is_some() { terminal::grid_with_marks } else { terminal::grid };
        let mut parts =
            vec![self.title() + &start(&path.start) + &terminal::legend(self.body.steps.puzzle())];
        if !path.steps.is_empty() {
            let starts = self.body.moves.iter().map(|one| one.steps[0]).collect_vec();
            if path.steps.iter().any(|step| !step.is_single()) {
                parts.push(terminal::summary(self.body.summary.iter().map(|stage| &*stage.text)));
            }
            parts.push(terminal::steps(path, &starts, words));
        }
        if self.status == Status::Stuck || (self.status != Status::Solved && !path.steps.is_empty()) {
            parts.push(terminal::grid_with_marks(&path.end));
        } else if !path.steps.is_empty() {
            parts.push(terminal::grid(&path.end));
        }
        parts.join("\n") + "\n" + &self.closing()
    }
}
