//! The next step, or all that there are.

use coverset_engine::solve::{self, Path};
use coverset_engine::{Candidate, notation, text};
use coverset_rules::workbench::parse_conclusion;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Control, Error, Prose, Question, Rules, Session, Status, Steps, Trail};
use crate::render::{terminal, wording};

/// Gives the next step. It also works where there are several solutions.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Hint {
    /// By default, the `default` profile.
    pub rules: Rules,
    /// How far to go.
    pub extent: Extent,
    /// In place of that, gives only the steps that a conclusion such as `r5c5=7` or `r5c5<>7` needs.
    pub toward: Option<String>,
}

/// How much a hint gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Extent {
    /// The first step that changes the grid, after any that only prove facts for it.
    #[default]
    Step,
    /// The steps that lead to the next digit.
    Placement,
    /// Every conclusion that the rules reach in this very position, each by its simplest step.
    All,
}

/// The next steps. A full grid needs none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hinted {
    /// `hint`: where to look with a question, the claim, and the whole step.
    #[serde(rename = "hints", skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Option<[String; 3]>")]
    pub texts: Vec<String>,
    /// The deductions.
    pub steps: Steps,
    /// Where they ended, and what they start from.
    #[serde(flatten)]
    pub trail: Trail,
}

impl Question for Hint {
    type Body = Hinted;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Hinted>, Error> {
        let board = session.puzzle.setup.layout.board();
        let goal = self.toward.as_deref().map(|text| parse_conclusion(board, text)).transpose()?;
        Ok(self.toward(session, goal.map(|(goal, is_true)| (goal, Some(is_true))), control))
    }
}

impl Hint {
    /// The answer, or with a `goal` the route to that candidate, which may be claimed to be true or false.
    pub(super) fn toward(
        &self,
        session: &Session,
        goal: Option<(Candidate, Option<bool>)>,
        control: &Control,
    ) -> Answer<Hinted> {
        let extent = match self.extent {
            Extent::Step => solve::Extent::NextStep,
            Extent::Placement => solve::Extent::NextPlacement,
            Extent::All => solve::Extent::Everything,
        };
        let path = control.solving(&self.rules.profile(Usual::Default), |solver| match goal {
            Some((goal, _)) => solver.route(session.start(), goal),
            None => solver.hint(session.start(), extent),
        });
        let mut answer = session.answer(Status::Ok, ());
        answer.follow(&path, control);
        if let Some((goal, is_true)) = goal {
            answer.judge_route(&path, goal, is_true);
        }
        let texts = if answer.is_success() { wording::hints(&path).into() } else { Vec::new() };
        let steps = Steps::new(&session.puzzle, path);
        answer.with(Hinted { texts, trail: steps.trail(), steps })
    }
}

impl Answer<()> {
    /// A route decides its goal either way, and is a success only if it leads to what was claimed.
    fn judge_route(&mut self, path: &Path, goal: Candidate, is_true: Option<bool>) {
        let (end, name) = (&path.end, path.end.board().name_of(goal));
        let state = match end.digit(goal.cell) {
            Some(digit) => notation::placement(end.board(), goal.cell.with(digit)),
            None => text!("{} is not {}", goal.cell, name),
        };
        let reason = match self.status {
            Status::Stuck => text!("the rules get stuck before they show whether {} is {}", goal.cell, name),
            Status::Ok if path.steps.is_empty() => text!("it takes no step to see that {}", state),
            Status::Ok if is_true == Some(!end.has(goal)) => {
                text!("that is false, since the steps show that {}", state)
            }
            _ => return,
        };
        self.status = Status::Stuck;
        self.explain(&reason, end);
    }
}

impl Answer<Hinted> {
    /// The text for one level, from 1 for a nudge to 3 for the whole step.
    pub(crate) fn styled_at(&self, level: usize, words: bool) -> String {
        let path = self.body.steps.path();
        let steps = if level == 3 { terminal::steps(path, &[], words) } else { String::new() };
        self.title()
            + &match self.body.texts.get(level - 1) {
                Some(_) if !steps.is_empty() => steps,
                Some(text) => text.lines().map(|line| terminal::printable(line) + "\n").collect(),
                None => format!("{steps}{}\n", self.verdict()),
            }
    }
}

impl Prose for Answer<Hinted> {
    fn styled(&self) -> String {
        self.styled_at(3, false)
    }
}
