//! A player's requests: the position, a hint, and the path from here.

use coverset_engine::solve::{Contradiction, Ending, Path};
use coverset_engine::{Item, Position, Proof, Step, notation};
use itertools::Itertools;

use super::Desk;
use super::map::BoardMap;
use super::messages::{Found, Reply, Work};
use super::phrases::phrases;
use crate::api::rules::Usual;
use crate::api::{Answer, Error, Hint, Hinted, Rules, Solve, Status};
use crate::render::picture::Scene;
use crate::render::wording;

/// Of a longer list of steps, only the first are drawn: as many as show this many cells between them.
const MOST_CELLS_DRAWN: usize = 81 * 1000;
/// Of steps side by side, only the simplest are.
const MOST_ALTERNATIVES: usize = 200;

impl Desk<'_> {
    /// Runs no search, so it is quick on any puzzle, and tells only of clashes that can be seen.
    pub(super) fn show(&self, has_marks: bool) -> Answer<Reply> {
        let (setup, position) = (&self.session.puzzle.setup, self.session.position());
        let reply = Reply {
            overlay: Some(self.painter.transparency(&Scene::of(&position, has_marks))),
            board: Some(BoardMap::new(&position)),
            work: Some(Work::new(&setup.placed, &setup.eliminated)),
            ..Reply::default()
        };
        let mut answer =
            self.session.answer(if position.is_filled() { Status::Solved } else { Status::Ok }, reply);
        if let Some(contradiction) = Contradiction::visible_in(&position) {
            answer.status = Status::Contradiction;
            answer.blame(&position, &contradiction);
        }
        answer
    }

    /// The step that a solve would take here. Where there is none, several solutions are the reason.
    pub(super) fn next_step(&self, rules: &str) -> Result<Answer<Hinted>, Error> {
        let answer =
            self.session.ask_with(&Hint { rules: Rules::named(rules)?, ..Hint::default() }, self.control)?;
        Ok(if answer.status == Status::Stuck && has_several(answer.body.steps.path()) {
            answer.ended(
                Status::Multiple,
                "there are several solutions, and no step tells them apart".to_owned(),
            )
        } else {
            answer
        })
    }

    pub(super) fn hint(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        Ok(self
            .next_step(rules)?
            .map(|hinted| Reply { hints: hinted.texts.try_into().ok(), ..self.steps(hinted.steps.path()) }))
    }

    pub(super) fn path(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        let solve = Solve { rules: Rules::named(rules)?, ..Solve::default() };
        Ok(self.session.ask_with(&solve, self.control)?.map(|solved| self.steps(solved.steps.path())))
    }

    pub(super) fn advance(&self, rules: &str) -> Result<Answer<Reply>, Error> {
        let solve = Solve { rules: Rules::named(rules)?, ..Solve::default() };
        let mut answer = self.session.ask_with(&solve, self.control)?;
        answer.status = if answer.is_success() { Status::Ok } else { answer.status };
        let outcomes = answer.body.steps.path().steps.iter().map(|step| &step.outcome);
        let work = (answer.status != Status::Contradiction).then(|| Work::of_outcomes(outcomes));
        Ok(answer.map(|solved| Reply { grid: Some(solved.trail.grid), work, ..Reply::default() }))
    }

    pub(super) fn steps(&self, path: &Path) -> Reply {
        let basic = Usual::Basic.profile();
        let found = |step: &Step, position: &Position| {
            let names =
                |role| step.sets(role).map(|set| notation::set_name(position.layout(), set)).collect_vec();
            let premises = step.reasoning.proof.premises();
            let cited = step.reasoning.roles.iter().filter_map(|(_, item)| match item {
                Item::Constraint(id) => Some(id),
                _ => None,
            });
            let clues =
                cited.chain(premises.constraints.iter().filter(|&&id| id < position.next_constraint_id()));
            let is_lemma = |part: &Proof| matches!(part, Proof::Lemma { .. });
            let proving = premises.truths.iter().filter(|_| !step.reasoning.proof.parts().any(is_lemma));
            let proving = proving.map(|set| notation::set_name(position.layout(), set));
            let text = step.text(position);
            Found {
                name: wording::technique(step),
                summary: step.rule.info().summary,
                hard: !basic.entries().iter().any(|(rule, _)| rule.info().id == step.rule.info().id),
                focus: phrases(&wording::focus(step, position), position),
                told: phrases(&text, position),
                text: text.render(position),
                overlay: self.painter.transparency(&Scene::of_step(step, position)),
                work: Work::new(&step.outcome.place, &step.outcome.eliminate),
                truths: Some(names("base"))
                    .filter(|base| !base.is_empty())
                    .unwrap_or_else(|| proving.collect()),
                links: names("cover"),
                clues: clues.map(|&id| notation::constraint_name(position, id)).unique().collect(),
            }
        };
        let count = if matches!(path.ending, Ending::Contradiction(_)) { 0 } else { path.steps.len() };
        let most = if path.side_by_side { MOST_ALTERNATIVES } else { usize::MAX };
        let most = most.min(MOST_CELLS_DRAWN / path.start.board().cell_count());
        Reply {
            grid: Some(path.end.line()),
            found: path.replay(found).take(count.min(most)).collect(),
            more: count.saturating_sub(most),
            several: has_several(path),
            uncounted: path.is_uniqueness_open(),
            ..Reply::default()
        }
    }
}

fn has_several(path: &Path) -> bool {
    !matches!(path.ending, Ending::Contradiction(_) | Ending::Interrupted)
        && !path.start.has_one_solution()
        && !path.is_uncounted
}
