//! Counting, and the setter's questions that come down to it.

use std::cell::LazyCell;

use coverset_engine::search;
use coverset_engine::text::Phrase;
use coverset_engine::{Cell, DigitSet, Interrupted, Position, Setup};
use coverset_variants::Omission;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Usual;
use super::{Answer, Control, Error, Prose, Question, Session, Status};
use crate::record::values::Values;
use crate::render::{notes, terminal};

/// Counts the solutions by exhaustive search.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Count {
    /// Stops after this many solutions, or after 1 if that is more. The default is 10,000.
    pub limit: u64,
    /// Also finds the candidates that occur in some solution.
    pub candidates: bool,
    /// Also says how many solutions each candidate leaves, if the limit lets all be counted.
    pub tally: bool,
    /// With one solution, also lists each given or clue that could go on its own.
    pub redundant: bool,
    /// With no solution, also lists each given or clue without which there would be one.
    pub typos: bool,
}

impl Default for Count {
    fn default() -> Self {
        Self { limit: 10_000, candidates: false, tally: false, redundant: false, typos: false }
    }
}

/// What the search found. Nothing is set if it was stopped.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Counted {
    /// `count`: the number of solutions, up to the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    /// `count`: false when the limit stopped the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// The first solution, in one-line form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    /// What goes with that grid.
    #[serde(flatten)]
    pub values: Values,
    /// `count`: a second solution, if it found one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_grid: Option<String>,
    /// `count`: the unknowns and layers of that solution, if the puzzle has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_values: Option<Values>,
    /// Both solutions' unknowns and layers in words.
    #[serde(skip)]
    values_in_words: String,
    /// `count --candidates`: a character per digit of each cell, `.` where no solution has it.
    /// `rate --step`: the candidates in which the step was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<String>,
    /// `count --tally`: the candidates of the cells in which solutions differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tally: Option<Vec<CandidateCount>>,
    /// `count --redundant`, with one solution: the clues of which any one could go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<Vec<String>>,
    /// `count --typos`, with no solution: the clues without any one of which there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typos: Option<Vec<String>>,
    /// Those two lists, with the cells of each clue.
    #[serde(skip)]
    pub(super) listed: Vec<Phrase>,
    #[serde(skip)]
    asked: Count,
    /// The position that has only the `candidates`.
    #[serde(skip)]
    pub(super) possible: Option<Box<Position>>,
}

/// A candidate, and how many solutions would be left if it were given.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CandidateCount {
    /// Its cell, as `r1c1`.
    pub cell: String,
    /// The value of its digit.
    pub digit: i64,
    /// The solutions that have it.
    pub solutions: usize,
}

impl Question for Count {
    type Body = Counted;

    fn answer(&self, session: &Session, control: &Control) -> Result<Answer<Counted>, Error> {
        let stopped = |Interrupted| {
            session.answer(Status::Ok, Counted::default()).ended(Status::Stopped, control.reason())
        };
        Ok(self.count(session, control, true).unwrap_or_else(stopped))
    }
}

impl Count {
    /// Whether it asks for no more than the count.
    pub(crate) fn is_plain(&self) -> bool {
        !(self.candidates || self.tally || self.redundant || self.typos)
    }

    /// `explains` says whether to look for the reason when there is no solution.
    pub(crate) fn count(
        &self,
        session: &Session,
        control: &Control,
        explains: bool,
    ) -> Result<Answer<Counted>, Interrupted> {
        let (puzzle, counter) = (&*session.puzzle, control.counter());
        let count =
            |position: &Position, limit| search::count(position, limit, counter.simd, counter.interrupt);
        let (position, board) = (LazyCell::new(|| puzzle.setup.position()), puzzle.setup.layout.board());
        let found = match &session.only_solution {
            Some(digits) => {
                search::Count { solutions: 1, complete: self.limit > 1, samples: vec![digits.clone()] }
            }
            None => count(&position, self.limit.max(1))?,
        };
        let mut samples = found.samples.iter().map(|digits| board.line(digits.iter().copied().map(Some)));
        let with_values = found.samples.iter().filter(|_| !board.is_all_drawn());
        let mut values =
            with_values.clone().map(|digits| Values::new(board, |variable| Some(digits[variable.index()])));
        let in_words = with_values
            .map(|digits| notes::values(board, |variable| DigitSet::of(digits[variable.index()])).join("; "));
        let counted = Counted {
            values: values.next().unwrap_or_default(),
            other_values: values.next(),
            values_in_words: in_words
                .zip(["with", "and the other with"])
                .filter(|(words, _)| !words.is_empty())
                .map(|(words, lead)| format!("{lead} {words}\n"))
                .collect(),
            solutions: Some(found.solutions),
            complete: Some(found.complete),
            grid: samples.next(),
            other_grid: samples.next(),
            asked: *self,
            ..Counted::default()
        };
        let mut answer = session.answer(Status::Ok, counted);
        // The count stands even if there is no time left to find the reason.
        if found.solutions == 0
            && explains
            && let Ok(Some(contradiction)) =
                control.solving(&Usual::Basic.profile(), |solver| solver.diagnose(&puzzle.setup))
        {
            answer.blame(&position, &contradiction);
        }
        if self.redundant && found.solutions == 1 && count(&position, 2)?.solutions == 1 {
            // A clue is not redundant just because the solver's entries make up for it.
            let spare = puzzle.omissions().filter(|one| !one.is_entered).map(|one| {
                let clues = Setup { placed: Vec::new(), ..one.rest.clone() };
                Ok((count(&clues.position(), 2)?.samples == found.samples)
                    .then(|| omitted(&puzzle.setup, one)))
            });
            answer.body.listed = spare.flatten_ok().collect::<Result<_, Interrupted>>()?;
            answer.body.redundant = Some(answer.body.listed.iter().map(|clue| clue.words.clone()).collect());
        }
        if self.typos && found.solutions == 0 {
            let suspects = puzzle.omissions().map(|one| {
                Ok((count(&one.rest.position(), 1)?.solutions > 0).then(|| omitted(&puzzle.setup, one)))
            });
            answer.body.listed = suspects.flatten_ok().collect::<Result<_, Interrupted>>()?;
            answer.body.typos = Some(answer.body.listed.iter().map(|clue| clue.words.clone()).collect());
        }
        if self.tally && found.complete {
            let all = session.all_solutions(control)?;
            let of_cell = |cell: Cell| {
                let counts =
                    all.iter().map(|digits| digits[cell.index()]).sorted_unstable().dedup_with_count();
                counts.filter(|&(solutions, _)| solutions < all.len()).map(move |(solutions, digit)| {
                    CandidateCount { cell: board.cell_name(cell), digit: board.value(digit), solutions }
                })
            };
            answer.body.tally = Some(board.cells().flat_map(of_cell).collect());
        }
        if self.candidates {
            let possible = counter.possible(position.clone(), &found)?;
            (answer.body.candidates, answer.body.possible) =
                (Some(possible.candidates_line()), Some(possible.into()));
        }
        Ok(answer)
    }
}

/// Clues under their title, or why there are none.
fn listed(clues: Option<&[String]>, [title, if_none, if_unfit]: [&str; 3]) -> String {
    match clues {
        None => format!("{if_unfit}\n"),
        Some([]) => format!("{if_none}\n"),
        Some(clues) => format!(
            "{title}\n{}",
            clues.iter().map(|clue| format!("  {}\n", terminal::printable(clue))).format("")
        ),
    }
}

/// A clue that was left out, with the drawn cells of whatever went with it.
fn omitted(whole: &Setup, Omission { clue, rest, .. }: Omission) -> Phrase {
    let parts = |Setup { layout, givens, placed, .. }: &Setup| {
        let drawn = |cells: &[_]| cells.iter().filter_map(|&cell| layout.board().ground(cell)).collect_vec();
        let constraints = layout.constraints().iter().map(|constraint| drawn(&constraint.cells));
        let clues = layout.clues().iter().map(|clue| drawn(&clue.cells));
        constraints.chain(clues).chain(givens.iter().chain(placed).map(|digit| drawn(&[digit.cell]))).counts()
    };
    let left = parts(&rest);
    let gone = parts(whole).into_iter().filter(|(cells, count)| left.get(cells) < Some(count));
    Phrase { words: clue, cells: gone.flat_map(|(cells, _)| cells).sorted_unstable().dedup().collect() }
}

impl Prose for Answer<Counted> {
    /// One line, `1 solution: 4857...`, and below it whatever else was asked.
    fn styled(&self) -> String {
        let counted = &self.body;
        let mut text = self.label();
        text.reserve(128);
        match (counted.solutions, counted.complete) {
            (None, _) => text += "timeout",
            (Some(0), _) => text += "no solution",
            (Some(1), Some(true)) => text += "1 solution",
            (Some(count), Some(true)) => text += &format!("{count} solutions, the first"),
            (Some(count), _) => text += &format!("{count} or more solutions, the first"),
        }
        if let Some(grid) = &counted.grid {
            text.extend([": ", grid]);
        } else if let Some(reason) = &self.reason {
            text.extend([": ", &terminal::printable(reason)]);
        }
        if let Some(other) = &counted.other_grid {
            text.extend([", and another: ", other]);
        }
        text.push('\n');
        text += &counted.values_in_words;
        if counted.asked.redundant {
            let words = [
                "Any one of these could go:",
                "Every clue is needed.",
                "Only a puzzle with one solution has redundant clues.",
            ];
            text += &listed(counted.redundant.as_deref(), words);
        }
        if counted.asked.typos {
            let words = [
                "Without any one of these there is a solution:",
                "No single clue is to blame.",
                "There is a solution, so no clue is suspect.",
            ];
            text += &listed(counted.typos.as_deref(), words);
        }
        text.extend(counted.possible.as_deref().map(terminal::grid_with_marks));
        if counted.asked.tally && counted.solutions > Some(0) {
            let of_cell = |all: &[CandidateCount]| {
                all.iter()
                    .map(|one| format!("{}={} leaves {}", one.cell, one.digit, one.solutions))
                    .join(", ")
            };
            let lines = counted
                .tally
                .as_ref()
                .map(|all| all.chunk_by(|a, b| a.cell == b.cell).map(of_cell).collect_vec());
            let words = [
                "The solutions that each candidate leaves:",
                "No cell differs between solutions.",
                "A tally needs all the solutions: raise --limit.",
            ];
            text += &listed(lines.as_deref(), words);
        }
        text
    }
}
