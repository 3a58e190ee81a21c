//! The answers to the page's questions.

use coverset_engine::solve::{
    Contradiction, Ending, Extent, Keep, Path, Profile, Solver, Start, Surveyor, View,
};
use coverset_engine::{Interrupt, Interrupted, Position, Step, notation, search};
use coverset_rules::profiles;
use coverset_rules::workbench::{self, Refusal, Stop, Why};
use coverset_variants::{Diagnostic, Entries, Loader, Origin, Puzzle};
use serde_json::json;

use super::Settings;
use super::messages::{BoardMap, Found, Place, Question, Reply, Request, Work, candidate_at};
use crate::json::{Record, Status};
use crate::picture::{Painter, Scene, Words};
use crate::wording;

/// Of a longer list, only the simplest steps are drawn.
const MOST_STEPS: usize = 200;
const MOST_SOLUTIONS: u64 = 1000;

/// The built-in variants, each with its example.
pub fn variants() -> String {
    let entry =
        |variant: coverset_variants::Builtin| json!({"name": variant.name(), "example": variant.example()});
    serde_json::Value::from_iter(coverset_variants::builtins().map(entry)).to_string()
}

pub fn answer(request: Request, settings: Settings, interrupt: Interrupt) -> Reply {
    let surveyor = Surveyor { simd: settings.simd, interrupt };
    let reply = load(&request, interrupt).and_then(|puzzle| {
        Desk { puzzle: &puzzle, painter: Painter::new(&puzzle), surveyor, settings }.answer(&request.question)
    });
    reply.unwrap_or_else(|diagnostic| {
        let units = |place: &coverset_variants::Place, end: usize| {
            place.text.get(..end).map_or(0, |before| before.encode_utf16().count())
        };
        let columns = diagnostic
            .place
            .as_ref()
            .map(|place| [place.columns.start, place.columns.end].map(|end| units(place, end)));
        Reply { record: Record::refusing(&diagnostic), columns, ..Reply::default() }
    })
}

fn refusal(Refusal { code, message }: Refusal) -> Diagnostic {
    Diagnostic::new(code, message)
}

/// The loader is given no way to read files, so a document can extend only built-ins.
fn load(request: &Request, interrupt: Interrupt) -> Result<Puzzle, Diagnostic> {
    let mut puzzle = Loader::new()
        .with_variants(&request.variants)?
        .load_only(Entries::new(request.text.as_bytes(), Origin::named("<text>")), interrupt)?;
    let written = request.work.as_ref().map_or(Some(()), |work| work.write_on(&mut puzzle.setup));
    written.ok_or_else(|| Diagnostic::new("bad-value", "the digits entered do not fit this puzzle"))?;
    Ok(puzzle)
}

struct Desk<'a> {
    puzzle: &'a Puzzle,
    painter: Painter<'a>,
    surveyor: Surveyor<'a>,
    settings: Settings,
}

impl Desk<'_> {
    fn answer(&self, question: &Question) -> Result<Reply, Diagnostic> {
        let setup = &self.puzzle.setup;
        let profile = match question {
            Question::Hint { rules } | Question::Steps { rules } | Question::Advance { rules } => rules,
            _ => "basic",
        };
        let profile = profiles::of_name_or_rules(profile)
            .map_err(|error| Diagnostic::new("unknown-rule", error.message))?;
        let solver = Solver::new(&profile, self.surveyor);
        Ok(match question {
            Question::Show { marks } => self.show(*marks),
            Question::Hint { .. } => {
                let path = solver.hint(setup, Extent::NextStep);
                let mut reply = self.steps(&path);
                reply.record.hints = (path.ending == Ending::Done).then(|| wording::hints(&path));
                reply
            }
            Question::Steps { .. } => self.steps(&all_steps(solver, setup.into(), &profile)),
            Question::Advance { .. } => {
                let path = solver.solve(setup);
                let is_sound = !matches!(path.ending, Ending::Contradiction(_));
                let work = is_sound.then(|| Work::of_outcomes(path.steps.iter().map(|step| &step.outcome)));
                Reply { record: self.record(&path), work, ..Reply::default() }
            }
            Question::Evaluate { truths, links } => self.evaluate(solver, truths, links)?,
            Question::Why { candidate, truths } => self.why(solver, *candidate, truths)?,
            Question::Count => self.count(solver),
            Question::Save => {
                let text = Some(self.puzzle.document().to_toml());
                Reply {
                    record: Record { text, ..Record::about(self.puzzle, Status::Ok) },
                    ..Reply::default()
                }
            }
        })
    }

    fn timeout_reason(&self) -> String {
        format!("not finished within {} s", self.settings.timeout.as_secs_f64())
    }

    fn record(&self, path: &Path) -> Record {
        Record::of_path(self.puzzle, path, Status::Ok, || self.timeout_reason())
    }

    fn picture(&self, scene: &Scene) -> String {
        self.painter.svg(scene, Words::Legends)
    }

    /// Runs no search, so it is quick on any puzzle, and tells only of clashes that can be seen.
    fn show(&self, has_marks: bool) -> Reply {
        let (setup, position) = (&self.puzzle.setup, self.puzzle.setup.position());
        let mut record =
            Record::about(self.puzzle, if position.is_filled() { Status::Solved } else { Status::Ok });
        if let Some(contradiction) = Contradiction::visible_in(&position) {
            record.status = Status::Contradiction;
            record.blame(position.board(), &contradiction);
        }
        Reply {
            record,
            picture: Some(self.picture(&Scene::of(&position, has_marks))),
            board: Some(BoardMap::new(&position)),
            work: Some(Work::new(&setup.placed, &setup.eliminated)),
            ..Reply::default()
        }
    }

    fn steps(&self, path: &Path) -> Reply {
        if matches!(path.ending, Ending::Contradiction(_)) {
            return Reply { record: self.record(path), ..Reply::default() };
        }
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
        let (found, more) =
            (path.replay(found).take(MOST_STEPS).collect(), path.steps.len().saturating_sub(MOST_STEPS));
        Reply { record: self.record(path), found, more, ..Reply::default() }
    }

    fn evaluate(&self, solver: Solver, truths: &str, links: &str) -> Result<Reply, Diagnostic> {
        let mut found = None;
        let question = |view: &View| {
            found = Some(workbench::evaluate(
                view,
                truths,
                Some(links).filter(|links| !links.trim().is_empty()),
            )?);
            Ok(Vec::new())
        };
        let path = workbench::ask(solver, (&self.puzzle.setup).into(), question).map_err(refusal)?;
        let mut record = self.record(&path);
        let Some(evaluation) = found else { return Ok(Reply { record, ..Reply::default() }) };
        record.evaluate(&evaluation, &path.start);
        record.text = Some(wording::evaluation(&evaluation, &path.start).join("\n"));
        Ok(Reply {
            record,
            picture: Some(self.picture(&Scene::of_evaluation(&evaluation, &path.start))),
            work: Some(Work::new(&evaluation.exact.place, &evaluation.exact.eliminate)),
            ..Reply::default()
        })
    }

    /// Why a candidate is false, or true if it cannot be false: from the user's own truths if they show it.
    fn why(&self, solver: Solver, place: Place, truths: &str) -> Result<Reply, Diagnostic> {
        let board = self.puzzle.setup.layout.board();
        let candidate = candidate_at(board, place)
            .ok_or_else(|| Diagnostic::new("bad-value", "there is no such candidate"))?;
        let mut objection = None;
        let question = |view: &View| {
            let is_true = self.surveyor.counterexample(view.position, candidate, true)?.is_none();
            let claim = format!(
                "{}{}{}",
                board.cell_name(candidate.cell),
                if is_true { "=" } else { "<>" },
                board.symbol(candidate.digit)
            );
            let why = match workbench::why(view, self.surveyor, &claim, Some(truths)) {
                Ok(Why::Unproved(_)) | Err(Stop::Refused(_)) => {
                    workbench::why(view, self.surveyor, &claim, None)?
                }
                own => own?,
            };
            Ok(match why {
                Why::Proved(step) => vec![*step],
                Why::Unproved(reason) => {
                    objection = Some(reason);
                    Vec::new()
                }
            })
        };
        let mut reply =
            self.steps(&workbench::ask(solver, (&self.puzzle.setup).into(), question).map_err(refusal)?);
        reply.record.reason = objection.or(reply.record.reason);
        Ok(reply)
    }

    /// The count stands even if there is no time left for the candidates.
    fn count(&self, solver: Solver) -> Reply {
        let (position, Surveyor { simd, interrupt }) = (self.puzzle.setup.position(), self.surveyor);
        let mut reply = Reply { record: Record::about(self.puzzle, Status::Ok), ..Reply::default() };
        let mut work = || {
            for limit in [2, MOST_SOLUTIONS] {
                let count = search::count(&position, limit, simd, interrupt)?;
                (reply.record.solutions, reply.record.complete) =
                    (Some(count.solutions), Some(count.complete));
                if count.solutions == 0 {
                    solver
                        .diagnose(&self.puzzle.setup)?
                        .inspect(|found| reply.record.blame(position.board(), found));
                } else if reply.picture.is_none() {
                    reply.picture = Some(self.picture(&Scene::of(
                        &self.surveyor.possible(position.clone(), &count.samples)?,
                        true,
                    )));
                }
                if count.complete {
                    break;
                }
            }
            Ok(())
        };
        if let Err(Interrupted) = work() {
            reply.record.end(Status::Timeout, self.timeout_reason());
        }
        reply
    }
}

/// Every step that changes the grid. The page keeps no derived sums or houses, so those that the next
/// hint would derive are derived first.
fn all_steps(solver: Solver, start: Start, profile: &Profile) -> Path {
    let mut path = solver.hint(start, Extent::NextStep);
    if path.ending != Ending::Done {
        return Path { steps: Vec::new(), ..path };
    }
    let facts = path.steps.iter().filter(|step| !step.outcome.changes_grid());
    facts.for_each(|step| step.outcome.apply(&mut path.start));
    match profile.find(&View::new(&path.start, solver.surveyor.interrupt), Keep::All) {
        Ok(steps) => path.steps = steps,
        Err(Interrupted) => path.ending = Ending::Interrupted,
    }
    path.steps.retain(|step| step.outcome.changes_grid());
    Path { side_by_side: true, ..path }
}
