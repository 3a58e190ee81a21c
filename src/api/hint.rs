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
    /// `hint`: the technique, where to look, and the whole step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<[String; 3]>,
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
        let mut path = control
            .solving(&self.rules.profile(Usual::Default), |solver| solver.hint(session.start(), extent));
        let has_digit = self.extent == Extent::Placement && path.ending == solve::Ending::Done;
        if has_digit && path.prune(control.interrupt()).is_err() {
            path.ending = solve::Ending::Interrupted;
        }
        let mut answer = session.answer(Status::Ok, ());
        answer.follow(&path, control);
        let hints = answer.is_success().then(|| wording::hints(&path));
        let steps = Steps::new(&session.puzzle, path);
        Ok(answer.with(Hinted { hints, trail: steps.trail(), steps }))
    }
}

impl Answer<Hinted> {
    /// The text for one level, from 1 for a nudge to 3 for the whole step.
    pub(crate) fn styled_at(&self, level: usize) -> String {
        let path = self.body.steps.path();
        let steps = if level == 3 { terminal::steps(path) } else { String::new() };
        self.title()
            + &match &self.body.hints {
                Some(_) if !steps.is_empty() => steps,
                Some(hints) => format!("{}\n", hints[level - 1]),
                None => format!("{steps}{}\n", self.verdict()),
            }
    }
}

impl Prose for Answer<Hinted> {
    fn styled(&self) -> String {
        self.styled_at(3)
    }
}
