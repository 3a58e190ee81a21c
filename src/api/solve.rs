//! A whole explanation.

use coverset_engine::check::{Rejection, check};
use coverset_engine::notation::counted;
use coverset_engine::solve::{Ending, Path};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Control, Error, Prose, Question, Rules, Session, Status, Steps, Trail};
use crate::render::terminal::{self, style};
use crate::render::{pages, wording};

/// Explains the puzzle step by step. With several solutions, the steps hold in all of them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// By default, the `default` profile.
    pub rules: Rules,
    /// Verifies the proof of each step with the independent checker.
    pub check: bool,
    /// Drops the steps that nothing later needs.
    pub prune: bool,
}

/// An explanation, as far as it went.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Solved {
    /// `solve`, `hint`, `logic why` and `logic find`: the deductions. `rate --step`: the hardest.
    pub steps: Steps,
    /// Where they ended, and what they start from.
    #[serde(flatten)]
    pub trail: Trail,
    #[serde(skip)]
    is_checked: bool,
    /// The place of the step whose rule weighs most.
    #[serde(skip)]
    hardest: Option<usize>,
}

impl Question for Solve {
    type Body = Solved;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Solved>, Error> {
        let profile = self.rules.profile(Usual::Default);
        let mut path = control.solving(&profile, |solver| solver.solve(session.start()));
        if self.prune && path.ending == Ending::Done && path.prune(control.interrupt()).is_err() {
            path.ending = Ending::Interrupted;
        }
        let mut answer = session.answer(Status::Solved, ());
        answer.follow(&path, control);
        if self.check {
            path.prelude
                .as_deref()
                .into_iter()
                .chain([&path])
                .for_each(|part| check_proofs(part, &mut answer, control));
        }
        let hardest = profile.hardest(&path.steps).map(|(index, _)| index);
        let steps = Steps::new(&session.puzzle, path);
        Ok(answer.with(Solved { trail: steps.trail(), steps, is_checked: self.check, hardest }))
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
        let steps = &self.body.steps;
        pages::walkthrough(
            steps.puzzle(),
            steps.path(),
            &style::stripped(&self.closing()),
            control.interrupt(),
        )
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
    /// The title, the puzzle, the steps, the grid where they ended, and the verdict.
    fn styled(&self) -> String {
        let path = self.body.steps.path();
        let start = if path.prelude.is_some() { terminal::grid_with_marks } else { terminal::grid };
        let mut parts =
            vec![self.title() + &start(&path.start) + &terminal::legend(self.body.steps.puzzle())];
        if !path.steps.is_empty() {
            parts.push(terminal::steps(path));
        }
        if self.status == Status::Stuck || (self.status != Status::Solved && !path.steps.is_empty()) {
            parts.push(terminal::grid_with_marks(&path.end));
        } else if !path.steps.is_empty() {
            parts.push(terminal::grid(&path.end));
        }
        parts.join("\n") + "\n" + &self.closing()
    }
}
