//! Base and cover sets: what some give, why a candidate is false, which give something, and Exocets.
//!
//! Sets are written `r3c4 5r1 {1r4c2,1r6c8}`, or in Xsudo's `12R47 3N4`.

use std::ops::RangeInclusive;

use coverset_engine::solve::{Contradiction, Ending, Path, SolutionCounter, View};
use coverset_engine::{self as engine, Interrupt, Interrupted, Position, notation, text};
use coverset_rules::workbench::{self, Stop};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Candidate, Control, Error, Prose, Question, Session, Status, Steps, Trail};
use crate::record::proof::set_names;
use crate::record::step::candidates;
use crate::render::picture::{Painter, Scene, Words};
use crate::render::terminal::{self, Marking, style};
use crate::render::wording;

/// Gives the rank of some truths and links, and what they eliminate.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Evaluate {
    /// Sets with at least one true candidate, or a step's text such as `(8) r19\c37`.
    pub truths: String,
    /// Sets with at most one. Without them, some are found.
    pub links: Option<String>,
    /// Clues that the enumeration obeys too, named as steps name them: `12(2) at r3c3`.
    pub clues: Vec<String>,
}

/// Finds the fewest truths that it can which prove a conclusion.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Why {
    /// Such as `r4c5<>2` or `r4c5=2`.
    pub conclusion: String,
    /// Uses only these truths, and as few of them as will do.
    pub truths: Option<String>,
}

/// Tests an Exocet: its lock and eliminations, or the digit that breaks it. The first step is the lock's own.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Exocet {
    /// Cells that see each other, such as `r1c12`.
    pub base: String,
    /// The cells where the base digits must recur, with both cells of an object pair. Without any, they are found.
    pub targets: String,
}

/// Searches for base and cover sets that eliminate something, simplest first.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Find {
    /// The number of truths. The default is up to 16.
    pub size: RangeInclusive<usize>,
    /// The rank. The default is up to 2.
    pub rank: RangeInclusive<usize>,
    /// Uses only the digits with these values, unless there are none.
    pub digits: Vec<i64>,
    /// Uses only these kinds of set, unless there are none: `cell`, or a kind of house such as `row`.
    pub kinds: Vec<String>,
    /// Unless there are none, each count must need one of these houses: names such as `d1`, or kinds such as `cage`.
    pub through: Vec<String>,
    /// Leaves out a count whose truths include those of a smaller one.
    pub minimal: bool,
    /// Gives at most this many steps. The default is 20.
    pub limit: usize,
}

impl Default for Find {
    fn default() -> Self {
        let (digits, kinds, through, minimal) = Default::default();
        Self { size: 0..=16, rank: 0..=2, digits, kinds, through, minimal, limit: 20 }
    }
}

/// Steps that all start from one position. Without any, the status is `stuck` and the reason says why.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Found {
    /// The deductions.
    pub steps: Steps,
    /// What they start from.
    #[serde(flatten)]
    pub trail: Trail,
}

/// The answer to [`Evaluate`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Evaluated {
    /// The digits of the position, in one-line form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// What follows from the sets, unless there is no solution or the work was stopped.
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
    /// In that case, the steps that show it.
    #[serde(flatten)]
    pub instead: Option<Found>,
    #[serde(skip)]
    pub(super) position: Steps,
}

/// What follows from some truths and links.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Evaluation {
    /// The truths, each as often as it counts.
    pub truths: Vec<String>,
    /// The links, as given or as found.
    pub links: Vec<String>,
    /// Links less truths.
    pub rank: i64,
    /// True when no candidate lies in more truths than links.
    pub covered: bool,
    /// The candidates that do.
    pub uncovered: Vec<Candidate>,
    /// The eliminations by the counting rule.
    pub counted: Vec<Candidate>,
    /// The eliminations by enumeration of the truths. With `undecided` there may be more.
    pub exact: Vec<Candidate>,
    /// The placements that the enumeration forces.
    pub place: Vec<Candidate>,
    #[serde(skip)]
    pub(super) found: workbench::Evaluation,
}

/// Puts a question to the session's position.
pub(super) fn ask(
    session: &Session,
    control: &Control,
    question: impl FnOnce(&View, SolutionCounter) -> Result<Vec<engine::Step>, Stop>,
) -> Result<Answer<Found>, Error> {
    let mut refused = None;
    let path = control.solving(&Usual::Basic.profile(), |solver| {
        solver.ask(session.start(), |view| {
            question(view, solver.counter).map_err(|stop| {
                if let Stop::Refused(refusal) = stop {
                    refused = Some(refusal);
                }
                Interrupted
            })
        })
    });
    if let Some(refusal) = refused {
        return Err(refusal.into());
    }
    Ok(Found::answer(session, path, control))
}

/// The same for a claim, whose objection becomes the reason.
pub(super) fn claim(
    session: &Session,
    control: &Control,
    test: impl FnOnce(&View, SolutionCounter) -> Result<workbench::Why, Stop>,
) -> Result<Answer<Found>, Error> {
    let mut objection = None;
    let mut answer = ask(session, control, |view, counter| match test(view, counter)? {
        workbench::Why::Proved(steps) => Ok(steps),
        workbench::Why::Unproved(reason, cells) => {
            objection = Some(Contradiction { reason, cells });
            Ok(Vec::new())
        }
    })?;
    if let Some(objection) = objection {
        answer.blame(&session.position(), &objection);
    }
    Ok(answer)
}

/// Explains a conclusion, unless the search finds a solution that contradicts it.
pub(super) fn why(
    view: &View,
    counter: SolutionCounter,
    conclusion: &str,
    truths: Option<&str>,
) -> Result<workbench::Why, Stop> {
    let board = view.position.board();
    workbench::why(view, conclusion, truths, |goal, is_true| {
        Ok(counter.counterexample(view.position, goal, is_true)?.map(|solution| {
            let found = notation::placement(board, goal.cell.with(solution[goal.cell.index()]));
            let line = board.line(solution.into_iter().map(Some));
            let which = if view.position.has_one_solution() { "the" } else { "a" };
            text!("that cannot be proved, since {} solution has {}: {}", which, found, line)
        }))
    })
}

impl Question for Why {
    type Body = Found;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Found>, Error> {
        claim(session, control, |view, counter| why(view, counter, &self.conclusion, self.truths.as_deref()))
    }
}

impl Question for Exocet {
    type Body = Found;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Found>, Error> {
        claim(session, control, |view, _| workbench::exocet(view, &self.base, &self.targets))
    }
}

impl Question for Find {
    type Body = Found;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Found>, Error> {
        self.answer_in_parts(session, control, &mut |_| {})
    }
}

impl Find {
    /// The same answer, whose steps are also passed to `watcher` as they are found. Those stay if the work is stopped.
    pub fn answer_in_parts(
        &self,
        session: &Session,
        control: &Control,
        watcher: &mut dyn FnMut(&Steps),
    ) -> Result<Answer<Found>, Error> {
        let mut path = Path { side_by_side: true, ..session.advanced(control) };
        let start = path.start.clone();
        if path.ending == Ending::Stuck {
            let query = workbench::Query {
                truths: self.size.clone(),
                rank: self.rank.clone(),
                digits: workbench::digits_of(start.board(), &self.digits)?,
                kinds: workbench::kinds_of(start.layout(), &self.kinds)?,
                through: workbench::houses_of(start.layout(), &self.through)?,
                is_minimal: self.minimal,
                limit: self.limit,
            };
            let blank = path.clone();
            let ending = workbench::find(&View::new(&start, control.interrupt()), &query, &mut |steps| {
                let steps: Vec<_> =
                    steps.into_iter().flat_map(|step| step.unfolded(&start, Interrupt::NEVER)).collect();
                path.steps.extend_from_slice(&steps);
                watcher(&Steps::new(&session.puzzle, Path { steps, ..blank.clone() }));
            });
            path.ending = match ending {
                Err(Interrupted) => Ending::Interrupted,
                Ok(()) if path.steps.is_empty() => Ending::Stuck,
                Ok(()) => Ending::Done,
            };
        }
        let mut answer = Found::answer(session, path, control);
        if answer.status == Status::Stuck {
            answer.reason = Some("no base and cover sets were found within these bounds".to_owned());
        }
        Ok(answer)
    }
}

impl Found {
    fn answer(session: &Session, path: Path, control: &Control) -> Answer<Self> {
        let mut answer = session.answer(Status::Ok, ());
        answer.follow(&path, control);
        let steps = Steps::new(&session.puzzle, path);
        answer.with(Self { trail: steps.trail(), steps })
    }
}

impl Question for Evaluate {
    type Body = Evaluated;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Evaluated>, Error> {
        let mut found = None;
        let mut answer = ask(session, control, |view, _| {
            found = Some(workbench::evaluate(view, &self.truths, self.links.as_deref(), &self.clues)?);
            Ok(Vec::new())
        })?;
        let position = answer.body.steps.clone();
        let Some(found) = found.filter(|_| position.path().ending != Ending::Interrupted) else {
            return Ok(answer.map(|instead| Evaluated {
                grid: None,
                evaluation: None,
                instead: Some(instead),
                position,
            }));
        };
        (answer.status, answer.reason) = (Status::Ok, None);
        if !found.is_decided {
            answer.end(
                Status::Undecided,
                "the enumeration reached its cap, so it may have missed eliminations".to_owned(),
            );
        }
        let evaluation = Some(Evaluation::new(found, &position.path().start));
        Ok(answer.map(|found| Evaluated {
            grid: Some(found.trail.grid),
            evaluation,
            instead: None,
            position,
        }))
    }
}

impl Evaluation {
    fn new(found: workbench::Evaluation, position: &Position) -> Self {
        let (board, tally) = (position.board(), &found.tally);
        let uncovered: Vec<_> = tally.fins().collect();
        Self {
            truths: set_names(&tally.truths, position),
            links: set_names(&tally.links, position),
            rank: tally.rank(),
            covered: uncovered.is_empty(),
            uncovered: candidates(board, &uncovered),
            counted: candidates(board, &found.counted),
            exact: candidates(board, &found.exact.eliminate),
            place: candidates(board, &found.exact.place),
            found,
        }
    }
}

impl Evaluated {
    /// The sets and what follows from them, as SVG.
    pub fn picture(&self) -> Option<String> {
        let scene = Scene::of_evaluation(&self.evaluation.as_ref()?.found, &self.position.path().start);
        Some(Painter::new(self.position.puzzle()).svg(&scene, Words::All))
    }
}

impl<T> Answer<T> {
    /// A marked grid and the text about it, between the title and the verdict.
    fn framed(&self, steps: &Steps, shown: Option<(&Position, Marking, &str, String)>) -> String {
        let body = shown.map(|(position, marking, note, text)| {
            let key = style::faint(&format!("{}{note}", marking.key()));
            format!(
                "{}{}{key}\n\n{text}",
                terminal::marked_grid(position, &marking),
                terminal::legend(steps.puzzle())
            )
        });
        let verdict = (!self.is_success()).then(|| self.verdict() + "\n");
        self.title() + &body.unwrap_or_default() + &verdict.unwrap_or_default()
    }
}

impl Prose for Answer<Found> {
    /// The grid marked for the first step, then all the steps.
    fn styled(&self) -> String {
        let path = self.body.steps.path();
        let which = if path.steps.len() > 1 { ", for the first step" } else { "" };
        let first = path.steps.first().filter(|_| self.is_success());
        self.framed(
            &self.body.steps,
            first.map(|first| {
                (&path.start, Marking::of_step(&path.start, first), which, terminal::steps(path, &[], false))
            }),
        )
    }
}

impl Steps {
    /// A line for each of a search's steps, numbered on from the `earlier` ones. The first comes with its marked grid.
    pub(crate) fn styled_after(&self, earlier: usize) -> String {
        let Path { start, steps, .. } = self.path();
        let line = |(number, step): (usize, &engine::Step)| {
            let (number, name) = (style::faint(&format!("{number:>2}")), style::accent(&step.name()));
            format!("{number}  {name}  {}\n", terminal::printable(&step.render(start)))
        };
        let lines = (earlier + 1..).zip(steps).map(line).collect();
        let Some(first) = steps.first().filter(|_| earlier == 0) else { return lines };
        let head = Answer::<()> { name: self.puzzle().name.clone(), status: Status::Ok, ..Answer::default() };
        head.framed(self, Some((start, Marking::of_step(start, first), ", for the first step", lines)))
    }
}

impl Prose for Answer<Evaluated> {
    fn styled(&self) -> String {
        let position = &self.body.position.path().start;
        self.framed(
            &self.body.position,
            self.body.evaluation.as_ref().map(|Evaluation { found, .. }| {
                let marking = Marking::new(
                    position,
                    found.tally.truths.iter(),
                    found.tally.fins().collect(),
                    found.exact.clone(),
                );
                let lines = wording::evaluation(found, position)
                    .map(|line| terminal::printable(&line.render(position)) + "\n");
                (position, marking, "", lines.concat())
            }),
        )
    }
}

impl Session {
    /// A text about this puzzle as a forum post: a block of code with the givens on a line, in plain ASCII.
    pub fn forum_post(&self, about: &impl Prose) -> String {
        terminal::forum_post(&self.puzzle.setup.givens_position().line(), &about.styled())
    }
}
