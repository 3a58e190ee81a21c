//! An analyst's requests: all the steps in one position, and base and cover sets.

use coverset_engine::solve::{Ending, Keep, Path, View};
use coverset_engine::{Interrupted, JoinText, Position, Set, notation};
use coverset_rules::workbench::{Stop, Why, read_sets};

use super::Desk;
use super::messages::{NamedSet, Place, Reply, Work, place_of};
use super::phrases::phrases;
use crate::api::rules::Usual;
use crate::api::{Answer, Error, Evaluate, Rules, Status, logic};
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

    pub(super) fn sets(&self, truths: &str, links: &str) -> Result<Answer<Reply>, Error> {
        let position = self.session.position();
        let read = |text: &str, noun| match text.trim() {
            "" => Ok(Vec::new()),
            _ => read_sets(position.layout(), text, noun).map(|sets| members(&sets, &position)),
        };
        let sets = Some([read(truths, "truth")?, read(links, "link")?]);
        Ok(self.session.answer(Status::Ok, Reply { sets, ..Reply::default() }))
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
                sets: found.map(|found| {
                    [&found.tally.truths, &found.tally.links].map(|sets| members(sets, &path.start))
                }),
                evaluation: evaluated.evaluation,
                ..Reply::default()
            }
        }))
    }

    /// Why a candidate is false, or true if it cannot be false: from the user's own truths if they show it.
    pub(super) fn why(&self, place: Place, truths: &str) -> Result<Answer<logic::Found>, Error> {
        let board = self.session.puzzle.setup.layout.board();
        let candidate = self.candidate(place)?;
        logic::claim(self.session, self.control, |view, counter| {
            let sign =
                if counter.counterexample(view.position, candidate, true)?.is_none() { "=" } else { "<>" };
            let claim = format!("{}{sign}{}", board.cell_name(candidate.cell), board.name_of(candidate));
            match logic::why(view, counter, &claim, Some(truths)) {
                Ok(Why::Unproved(..)) | Err(Stop::Refused(_)) => logic::why(view, counter, &claim, None),
                own => own,
            }
        })
    }
}

fn members(sets: &[Set], position: &Position) -> Vec<NamedSet> {
    let named = |set| {
        (notation::set_name(position.layout(), set), position.live(set).map(|one| place_of(&one)).collect())
    };
    sets.iter().map(named).collect()
}
