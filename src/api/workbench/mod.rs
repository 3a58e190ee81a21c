//! The workbench page's requests. Each is one of the questions, with pictures and places to click added.

mod messages;

use coverset_engine::solve::{Contradiction, Ending, Keep, Path, View};
use coverset_engine::{Interrupted, Position, Step, notation};
use coverset_rules::workbench::{self, Stop, Why};
pub use messages::Request;
use messages::{Ask, BoardMap, Found, Place, Reply, Work, candidate_at};
use serde_json::json;

use super::answer::Nothing;
use super::rules::Usual;
use super::{
    Answer, Control, Count, Error, Evaluate, Hint, Reader, Rules, Session, Solve, Source, Status, logic,
};
pub use crate::render::pages::BASE_STYLE;
use crate::render::picture::{Painter, Scene, Words};
use crate::render::wording;

/// Of a longer list, only the simplest steps are drawn.
const MOST_STEPS: usize = 200;
const MOST_SOLUTIONS: u64 = 1000;

/// The built-in variants, each with its example, as JSON.
pub fn variants() -> String {
    let entry =
        |variant: coverset_variants::Builtin| json!({"name": variant.name(), "example": variant.example()});
    serde_json::Value::from_iter(coverset_variants::builtins().map(entry)).to_string()
}

/// The reply as JSON. No file is read, so a document can extend only built-ins.
pub fn answer(request: &Request, control: &Control) -> String {
    let reply = load(request, control).and_then(|session| {
        Desk { session: &session, painter: Painter::new(&session.puzzle), control }.answer(&request.question)
    });
    let refusal = |error: Error| {
        let columns = error.0.place.as_ref().map(|place| {
            [place.columns.start, place.columns.end]
                .map(|end| place.text.get(..end).map_or(0, |before| before.encode_utf16().count()))
        });
        Answer::<Nothing>::from(&error).with(Reply { columns, ..Reply::default() })
    };
    reply.unwrap_or_else(refusal).to_json()
}

fn load(request: &Request, control: &Control) -> Result<Session, Error> {
    let reader = Reader::new().variants(&request.variants)?;
    let mut session = reader.load_only(request.text.as_bytes(), &Source::named("<text>"), control)?;
    let written = request.work.as_ref().map_or(Some(()), |work| work.write_on(session.setup_mut()));
    written
        .map(|()| session)
        .ok_or_else(|| Error::new("bad-value", "the digits entered do not fit this puzzle"))
}

struct Desk<'a> {
    session: &'a Session,
    painter: Painter<'a>,
    control: &'a Control<'a>,
}

impl Desk<'_> {
    fn answer(&self, question: &Ask) -> Result<Answer<Reply>, Error> {
        let Self { session, control, .. } = *self;
        let hint =
            |rules: &str| session.ask_with(&Hint { rules: Rules::named(rules)?, ..Hint::default() }, control);
        Ok(match question {
            Ask::Show { marks } => self.show(*marks),
            Ask::Hint { rules } => {
                // Unless other rules are chosen, a step that a person can follow comes before any other.
                let easy = (rules == "default").then(|| hint("human")).transpose()?;
                let hinted =
                    easy.filter(|easy| easy.status != Status::Stuck).map_or_else(|| hint(rules), Ok)?;
                hinted.map(|hinted| Reply { hints: hinted.hints, ..self.steps(hinted.steps.path()) })
            }
            Ask::Steps { rules } => {
                let mut answer = hint(rules)?;
                let path = self.all_steps(answer.body.steps.path().clone(), &Rules::named(rules)?);
                answer.follow(&path, control);
                answer.with(self.steps(&path))
            }
            Ask::Advance { rules } => {
                let mut answer =
                    session.ask_with(&Solve { rules: Rules::named(rules)?, ..Solve::default() }, control)?;
                answer.status = if answer.is_success() { Status::Ok } else { answer.status };
                let outcomes = answer.body.steps.path().steps.iter().map(|step| &step.outcome);
                let work = (answer.status != Status::Contradiction).then(|| Work::of_outcomes(outcomes));
                answer.map(|solved| Reply { grid: Some(solved.trail.grid), work, ..Reply::default() })
            }
            Ask::Evaluate { truths, links } => self.evaluate(truths, links)?,
            Ask::Why { candidate, truths } => {
                self.why(*candidate, truths)?.map(|found| self.steps(found.steps.path()))
            }
            Ask::Count => self.count(),
            Ask::Save => session
                .answer(Status::Ok, Reply { text: Some(session.document().to_toml()), ..Reply::default() }),
        })
    }

    fn picture(&self, scene: &Scene) -> String {
        self.painter.svg(scene, Words::Legends)
    }

    /// Runs no search, so it is quick on any puzzle, and tells only of clashes that can be seen.
    fn show(&self, has_marks: bool) -> Answer<Reply> {
        let (setup, position) = (&self.session.puzzle.setup, self.session.position());
        let reply = Reply {
            picture: Some(self.picture(&Scene::of(&position, has_marks))),
            board: Some(BoardMap::new(&position)),
            work: Some(Work::new(&setup.placed, &setup.eliminated)),
            ..Reply::default()
        };
        let mut answer =
            self.session.answer(if position.is_filled() { Status::Solved } else { Status::Ok }, reply);
        if let Some(contradiction) = Contradiction::visible_in(&position) {
            answer.status = Status::Contradiction;
            answer.blame(position.board(), &contradiction);
        }
        answer
    }

    fn steps(&self, path: &Path) -> Reply {
        let found = |step: &Step, position: &Position| {
            let names =
                |role| step.sets(role).map(|set| notation::set_name(position.layout(), set)).collect();
            Found {
                name: wording::technique(step),
                text: step.text(position),
                picture: self.picture(&Scene::of_step(step, position)),
                work: Work::new(&step.outcome.place, &step.outcome.eliminate),
                truths: names("base"),
                links: names("cover"),
            }
        };
        let count = if matches!(path.ending, Ending::Contradiction(_)) { 0 } else { path.steps.len() };
        let found = path.replay(found).take(count.min(MOST_STEPS)).collect();
        Reply {
            grid: Some(path.end.line()),
            found,
            more: count.saturating_sub(MOST_STEPS),
            ..Reply::default()
        }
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

    fn evaluate(&self, truths: &str, links: &str) -> Result<Answer<Reply>, Error> {
        let question = Evaluate {
            truths: truths.to_owned(),
            links: Some(links.to_owned()).filter(|links| !links.trim().is_empty()),
        };
        Ok(self.session.ask_with(&question, self.control)?.map(|evaluated| {
            let path = evaluated.position.path();
            let found = evaluated.evaluation.as_ref().map(|evaluation| &evaluation.found);
            Reply {
                grid: Some(path.end.line()),
                text: found.map(|found| wording::evaluation(found, &path.start).join("\n")),
                picture: found.map(|found| self.picture(&Scene::of_evaluation(found, &path.start))),
                work: found.map(|found| Work::new(&found.exact.place, &found.exact.eliminate)),
                evaluation: evaluated.evaluation,
                ..Reply::default()
            }
        }))
    }

    /// Why a candidate is false, or true if it cannot be false: from the user's own truths if they show it.
    fn why(&self, place: Place, truths: &str) -> Result<Answer<logic::Found>, Error> {
        let board = self.session.puzzle.setup.layout.board();
        let candidate = candidate_at(board, place)
            .ok_or_else(|| Error::new("bad-value", "there is no such candidate"))?;
        logic::claim(self.session, self.control, |view, surveyor| {
            let sign =
                if surveyor.counterexample(view.position, candidate, true)?.is_none() { "=" } else { "<>" };
            let claim =
                format!("{}{sign}{}", board.cell_name(candidate.cell), board.digit_name(candidate.digit));
            match workbench::why(view, surveyor, &claim, Some(truths)) {
                Ok(Why::Unproved(_)) | Err(Stop::Refused(_)) => workbench::why(view, surveyor, &claim, None),
                own => own,
            }
        })
    }

    /// Asks for more and more, so that each result stands even if there is no time left for the next.
    fn count(&self) -> Answer<Reply> {
        let mut answer = self.session.answer(Status::Ok, Reply::default());
        for (limit, candidates) in [(2, false), (2, true), (MOST_SOLUTIONS, false)] {
            let Ok(counted) =
                (Count { limit, candidates, ..Count::default() }).count(self.session, self.control, true)
            else {
                return answer.ended(Status::Timeout, self.control.reason());
            };
            let picture =
                counted.body.possible.as_deref().map(|possible| self.picture(&Scene::of(possible, true)));
            let (solutions, complete) = (counted.body.solutions, counted.body.complete);
            answer = counted.with(Reply {
                solutions,
                complete,
                picture: picture.or(answer.body.picture),
                ..Reply::default()
            });
            if solutions == Some(0) || candidates && complete == Some(true) {
                break;
            }
        }
        answer
    }
}
