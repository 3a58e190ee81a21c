//! Difficulty.

use std::sync::Arc;

use coverset_engine::solve::{Ending, Outline, Path, Rating};
use coverset_engine::{self as engine, Interrupt, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Control, Error, Prose, Question, Rules, Session, Status, Steps, Trail};
use crate::render::terminal::{self, style};

/// Rates the puzzle by the hardest step on its easiest path.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rate {
    /// By default the `explainer` profile, which has the scale of Sudoku Explainer.
    pub rules: Rules,
    /// Also gives the hardest step, with all that is needed to verify it.
    pub step: bool,
}

/// How hard a puzzle is. Only one that is `solved` has a rating.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rated {
    /// `rate`: the weight of the hardest step, with its bonus. A full grid rates 0.
    #[serde(rename = "rating", skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// `rate`: the cost of the whole solve, from what its steps ask of a solver. It may be there although the rating
    /// ran out of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<f64>,
    /// `rate`: the id of that step's rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// `rate`: its name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
    /// The candidates in which that step was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<String>,
    /// That step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// Its position as a puzzle, and the steps that prove the facts which it may cite.
    #[serde(flatten)]
    pub trail: Option<Trail>,
    #[serde(skip)]
    hardest: Option<(engine::Step, Position)>,
}

impl Question for Rate {
    type Body = Rated;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Rated>, Error> {
        // It comes first, since the rating's rules may use up the time.
        let reading = self.reading_effort(session, control);
        control.solving(&self.rules.profile(Usual::Explainer), |solver| {
            let Rating { value, effort, hardest, path, .. } = solver.rate(session.start());
            let mut answer = session.answer(Status::Solved, ());
            answer.follow(&path, control);
            let unfolded = |(step, position): (engine::Step, _)| {
                Some((step.unfolded(&position, Interrupt::NEVER).ok()?, position))
            };
            let hardest = hardest.filter(|_| answer.is_success());
            let mut rated = Rated {
                value: answer.is_success().then_some(value),
                effort: reading
                    .or(answer.is_success().then_some(effort))
                    .map(|effort| (effort * 100.0).round() / 100.0),
                rule: hardest.as_ref().map(|(step, _)| step.rule.info().id.to_owned()),
                technique: hardest.as_ref().map(|(step, _)| step.name().into_owned()),
                ..Rated::default()
            };
            if self.step {
                let mut at = (*session.puzzle).clone();
                at.setup = at.setup_at(hardest.as_ref().map_or(&path.start, |(_, position)| position));
                let restated = match &hardest {
                    Some((step, position)) => solver.restate(&at.setup, step, position),
                    None => Path { prelude: None, end: path.start.clone(), steps: Vec::new(), ..path },
                };
                if restated.ending == Ending::Interrupted {
                    answer.end(Status::Stopped, control.reason());
                }
                let steps = Steps::new(&Arc::new(at), restated);
                rated.candidates = hardest.as_ref().map(|(_, position)| position.candidates_line());
                (rated.trail, rated.steps) = (Some(steps.trail()), Some(steps));
            }
            Ok(answer.with(Rated { hardest: hardest.filter(|_| self.step).and_then(unfolded), ..rated }))
        })
    }
}

impl Rate {
    /// For a puzzle with more than houses, the effort of the path that `solve` takes.
    fn reading_effort(&self, session: &Session, control: &Control) -> Option<f64> {
        if session.puzzle.setup.layout.constraints().is_empty() {
            return None;
        }
        let profile = self.rules.profile(Usual::Default);
        let path = control.solving(&profile, |solver| solver.solve_briefly(session.start()));
        let is_done = path.ending == Ending::Done;
        is_done.then(|| Outline::new(&path, &profile).effort())
    }
}

impl Prose for Answer<Rated> {
    /// One line, `7.2 Forcing Chain`, and below it the step if that was asked for.
    fn styled(&self) -> String {
        let (label, rated) = (self.label(), &self.body);
        let Some(rating) = rated.value else { return format!("{label}{}\n", self.verdict()) };
        let step = rated.hardest.as_ref().map(|(step, position)| {
            let lines: String =
                step.render(position).lines().map(|line| terminal::printable(line) + "\n").collect();
            format!("{}\n{lines}", terminal::grid_with_marks(position))
        });
        // `{:?}` keeps the tenth of a whole number, and the hundredths of a profile that has them.
        let rating = style::strong(&format!("{rating:?}"));
        format!(
            "{label}{rating} {}\n{}",
            rated.technique.as_deref().unwrap_or("(the grid is full)"),
            step.unwrap_or_default()
        )
    }
}
