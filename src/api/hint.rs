//! The next step, or all that there are.

use coverset_engine::solve;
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
        let extent = match self.extent {
            Extent::Step => solve::Extent::NextStep,
            Extent::Placement => solve::Extent::NextPlacement,
            Extent::All => solve::Extent::Everything,
        };
        let path = control
            .solving(&self.rules.profile(Usual::Default), |solver| solver.hint(session.start(), extent));
        let mut answer = session.answer(Status::Ok, ());
        answer.follow(&path, control);
        let texts = if answer.is_success() { wording::hints(&path).into() } else { Vec::new() };
        let steps = Steps::new(&session.puzzle, path);
        Ok(answer.with(Hinted { texts, trail: steps.trail(), steps }))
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
