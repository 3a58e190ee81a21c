//! An analyst's requests: all the steps in one position, and base and cover sets.

use coverset_engine::Interrupted;
use coverset_engine::JoinText;
use coverset_engine::solve::{Ending, Keep, Path, View};
use coverset_rules::workbench::{Stop, Why};

use super::Desk;
use super::messages::{Place, Reply, Work, candidate_at};
use super::phrases::phrases;
use crate::api::rules::Usual;
use crate::api::{Answer, Error, Evaluate, Rules, logic};
use crate::render::picture::Scene;
use crate::render::wording;

impl Desk<'_> {
    pub(super) fn listing(&self, answer: Answer<logic::Found>) -> Answer<Reply> {
        answer.map(|found| self.steps(found.steps.path()))
    }

    pub(super) fn steps_here(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        let mut answer = self.next_step(rules)?;
        let path = self.all_steps(answer.body.steps.path().clone(), &Rules::named(rules)?);
        if answer.is_success() {
            answer.follow(&path, self.control);
        }
        Ok(answer.with(self.steps(&path)))
    }

    /// Every step that changes the grid. The page keeps no derived sums or houses, so those that the `hint`
    /// derives are derived first.
    fn all_steps(&self, mut hint: Path, rules: &Rules) -> Path {
        if hint.ending != Ending::Done {
            return Path { steps: Vec::new(), ..hint };
        }
        let facts = hint.steps.iter().filter(|step| !step.outcome.changes_grid());
        facts.for_each(|step| step.outcome.apply(&mut hint.start));
        match rules.profile(Usual::Default).find(&View::new(&hint.start, self.control.interrupt()), Keep::All)
        {
            Ok(steps) => hint.steps = steps,
            Err(Interrupted) => hint.ending = Ending::Interrupted,
        }
        hint.steps.retain(|step| step.outcome.changes_grid());
        Path { side_by_side: true, ..hint }
    }

    /// A clue may be a sum that `rules` derive here, as they did for the step that cited it.
    pub(super) fn evaluate(
        &self,
        truths: &str,
        links: &str,
        clues: &[String],
        rules: Option<&str>,
    ) -> Result<Answer<Reply>, Error> {
        let question = Evaluate {
            truths: truths.to_owned(),
            links: Some(links.to_owned()).filter(|links| !links.trim().is_empty()),
            clues: clues.to_vec(),
        };
        let answer = self.session.ask_with(&question, self.control).or_else(|refusal| {
            let Some(rules) = rules else { return Err(refusal) };
            let hint = self.next_step(rules)?;
            let facts = hint.body.steps.path().steps.iter().filter(|step| !step.outcome.changes_grid());
            self.session.knowing(facts.cloned()).ask_with(&question, self.control)
        })?;
        Ok(answer.map(|evaluated| {
            let path = evaluated.position.path();
            let found = evaluated.evaluation.as_ref().map(|evaluation| &evaluation.found);
            let lines = found.map(|found| wording::evaluation(found, &path.start));
            Reply {
                grid: Some(path.end.line()),
                // The lists of sets are in the notation in which they are typed.
                told: lines
                    .iter()
                    .flat_map(|lines| phrases(&lines[2..].iter().joined("\n"), &path.start))
                    .collect(),
                text: lines.map(|lines| lines.joined("\n").render(&path.start)),
                overlay: found
                    .map(|found| self.painter.transparency(&Scene::of_evaluation(found, &path.start))),
                work: found.map(|found| Work::new(&found.exact.place, &found.exact.eliminate)),
                evaluation: evaluated.evaluation,
                ..Reply::default()
            }
        }))
    }

    /// Why a candidate is false, or true if it cannot be false: from the user's own truths if they show it.
    pub(super) fn why(&self, place: Place, truths: &str) -> Result<Answer<logic::Found>, Error> {
        let board = self.session.puzzle.setup.layout.board();
        let candidate = candidate_at(board, place)
            .ok_or_else(|| Error::new("bad-value", "there is no such candidate"))?;
        logic::claim(self.session, self.control, |view, counter| {
            let sign =
                if counter.counterexample(view.position, candidate, true)?.is_none() { "=" } else { "<>" };
            let claim = format!("{}{sign}{}", board.cell_name(candidate.cell), board.name_of(candidate));
            match logic::why(view, counter, &claim, Some(truths)) {
                Ok(Why::Unproved(_)) | Err(Stop::Refused(_)) => logic::why(view, counter, &claim, None),
                own => own,
            }
        })
    }
}
