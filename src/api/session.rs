//! A puzzle that is being worked on.

use std::fmt;
use std::sync::Arc;

use coverset_engine::solve::{Path, Profile, Start};
use coverset_engine::{self as engine, Position, notation};
use coverset_variants::Puzzle;

use super::answer::{Answer, Note};
use super::control::Control;
use super::error::Error;
use super::plain::Candidate;
use super::rules::{Rules, Usual};
use super::steps::{Document, Steps};
use crate::record::Status;
use crate::record::step::{self, Step};

/// A loaded puzzle, and its position with the facts proved so far. It is cheap to clone.
///
/// ```
/// use coverset::api::{Hint, Session};
///
/// let mut session = Session::parse(&coverset::api::builtin("windoku")?.example)?;
/// while let hint = session.ask(&Hint::default())?
///     && !hint.body.steps.is_empty()
/// {
///     session.take(&hint.body.steps)?;
/// }
/// assert!(!session.grid().contains('.'));
/// # Ok::<(), coverset::Error>(())
/// ```
#[derive(Clone)]
pub struct Session {
    pub(super) puzzle: Arc<Puzzle>,
    /// The steps that lead from the puzzle as it was loaded to the position.
    taken: Option<Arc<[engine::Step]>>,
    /// The rules to exhaust before each question.
    after: Option<Arc<Profile>>,
    /// The solution, if a search has already shown that there is no other.
    pub(super) only_solution: Option<Vec<engine::Digit>>,
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Session").field("name", &self.puzzle.name).field("grid", &self.grid()).finish()
    }
}

impl Session {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self { puzzle: Arc::new(puzzle), taken: None, after: None, only_solution: None }
    }

    /// Has each question start where these rules have taken every step that they can.
    #[must_use]
    pub fn after(self, rules: &Rules) -> Self {
        Self { after: Some(rules.profile(Usual::Default)), ..self }
    }

    /// Moves to the position after the steps of an answer about this puzzle, and keeps the facts they prove.
    pub fn take(&mut self, steps: &Steps) -> Result<(), Error> {
        let path = steps.path();
        if !Arc::ptr_eq(steps.puzzle(), &self.puzzle) || path.side_by_side {
            return Err(Error::new(
                "bad-value",
                "only steps that follow one another in this very puzzle can be taken",
            ));
        }
        let earlier = path.prelude.iter().flat_map(|prelude| &prelude.steps);
        (self.taken, self.after) = (Some(earlier.chain(&path.steps).cloned().collect()), None);
        Ok(())
    }

    /// Enters a digit, in place of any that was entered in its cell. It may be wrong, so the steps taken
    /// become entered digits and pencil marks, and their facts are forgotten.
    pub fn enter(&mut self, digit: Candidate) -> Result<(), Error> {
        self.place(self.find_all(&[digit])?[0])
    }

    fn place(&mut self, entered: engine::Candidate) -> Result<(), Error> {
        if self.puzzle.setup.givens.iter().any(|given| given.cell == entered.cell) {
            return Err(Error::new(
                "placed-on-given",
                format!("{} holds a given", self.puzzle.setup.layout.board().cell_name(entered.cell)),
            ));
        }
        let placed = &mut self.setup_mut().placed;
        placed.retain(|placed| placed.cell != entered.cell);
        placed.push(entered);
        Ok(())
    }

    /// Removes pencil marks, in the same way.
    pub fn eliminate(&mut self, candidates: &[Candidate]) -> Result<(), Error> {
        let removed = self.find_all(candidates)?;
        self.setup_mut().eliminated.extend(removed);
        Ok(())
    }

    /// Enters what a step places and removes what it eliminates, in layers and unknowns too.
    pub(crate) fn apply(&mut self, step: &Step) -> Result<(), Error> {
        let board = self.puzzle.setup.layout.board();
        let find = |step::Candidate { cell, digit }: &step::Candidate| {
            let found = notation::parse_cell(board, cell).ok();
            found
                .and_then(|cell| Some(cell.with(board.digit_in(cell, *digit)?)))
                .ok_or_else(|| Error::new("bad-value", format!("this puzzle has no {digit} in {cell}")))
        };
        let [placed, removed] =
            [&step.place, &step.eliminate].map(|list| list.iter().map(find).collect::<Result<Vec<_>, _>>());
        placed?.into_iter().try_for_each(|digit| self.place(digit))?;
        self.setup_mut().eliminated.extend(removed?);
        Ok(())
    }

    /// The digits so far, one symbol per cell in reading order and `.` for an open cell.
    pub fn grid(&self) -> String {
        self.position().line()
    }

    /// The position as a document that needs no other file.
    pub fn document(&self) -> Document {
        let mut session = self.clone();
        if self.taken.is_some() {
            session.setup_mut();
        }
        Document::of(session.puzzle)
    }

    /// Doubts about the puzzle's text that did not stop it from loading.
    pub fn warnings(&self) -> Vec<Note> {
        self.puzzle.warnings.iter().map(Note::new).collect()
    }

    /// These clues in words, and the puzzle as it was loaded but for them.
    pub(super) fn without(&self, clues: &[String]) -> Result<(Vec<String>, Self), Error> {
        clues.iter().try_fold((Vec::new(), self.clone()), |(mut gone, session), clue| {
            let (words, rest) = session.puzzle.without(clue)?;
            gone.push(words);
            Ok((gone, Self { after: session.after, ..Self::new(rest) }))
        })
    }

    /// The same position, with the facts that these steps prove there.
    #[cfg(feature = "workbench")]
    pub(super) fn knowing(&self, facts: impl Iterator<Item = engine::Step>) -> Self {
        Self { taken: Some(facts.collect()), ..self.clone() }
    }

    pub(super) fn setup_mut(&mut self) -> &mut engine::Setup {
        self.only_solution = None;
        let advanced = self.taken.is_some().then(|| self.puzzle.setup_at(&self.position()));
        let setup = &mut Arc::make_mut(&mut self.puzzle).setup;
        if let Some(advanced) = advanced {
            (*setup, self.taken) = (advanced, None);
        }
        setup
    }

    fn find_all(&self, candidates: &[Candidate]) -> Result<Vec<engine::Candidate>, Error> {
        Candidate::find_all(candidates, self.puzzle.setup.layout.board())
            .map_err(|message| Error::new("bad-value", message))
    }

    /// The position that a player sees, without the steps of [`Self::after`], which take a search.
    pub(super) fn position(&self) -> Position {
        let mut position = self.puzzle.setup.seen_position();
        self.start().taken.iter().for_each(|step| step.outcome.apply(&mut position));
        position
    }

    pub(super) fn start(&self) -> Start<'_> {
        Start {
            setup: &self.puzzle.setup,
            taken: self.taken.as_deref().unwrap_or_default(),
            after: self.after.as_deref(),
        }
    }

    /// The path that asks nothing. It is stuck at the start of the questions, unless there is no solution.
    pub(super) fn advanced(&self, control: &Control) -> Path {
        control.solving(&Usual::Basic.profile(), |solver| solver.ask(self.start(), |_| Ok(Vec::new())))
    }

    /// An answer with the puzzle's name and warnings.
    pub(super) fn answer<T>(&self, status: Status, body: T) -> Answer<T> {
        let head = Answer::<()> {
            name: self.puzzle.name.clone(),
            status,
            warnings: self.warnings(),
            ..Answer::default()
        };
        head.with(body)
    }
}
