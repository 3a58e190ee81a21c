//! Explains and counts Sudoku variants.
//!
//! ```
//! use coverset::{Puzzle, Status};
//!
//! let puzzle = Puzzle::parse(
//!     r#"
//!     extends = "diagonal"
//!     givens = "12.. .... .... .3.."
//!     "#,
//! )?;
//! assert_eq!(puzzle.count(10).solutions, 1);
//!
//! let solve = puzzle.solve();
//! assert_eq!(solve.status, Status::Solved);
//! for step in &solve.steps {
//!     println!("{}: {}", step.name, step.text);
//! }
//! # Ok::<(), coverset::Error>(())
//! ```

mod generate;
mod generator;
mod logic;
mod notes;
mod picture;
mod wording;

// Only these print, open files and sockets, or read the clock or the environment.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod pages;
#[cfg(feature = "cli")]
mod plain;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod web;

use std::fmt;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
use coverset_engine::search::{self, Simd};
use coverset_engine::solve::{Ending, Solver, Surveyor};
use coverset_engine::{self as engine, Interrupt, Position};
use coverset_rules::profiles;
use coverset_variants::{Diagnostic, Loader};
pub use generate::{Band, Symmetry};
pub use generator::{Generated, Generator};
pub use logic::{Evaluation, Logic, Query};

const SURVEYOR: Surveyor = Surveyor { simd: Simd::Auto, interrupt: Interrupt::NEVER };

/// A variant with its givens and clues.
#[derive(Clone, Debug)]
pub struct Puzzle(coverset_engine::Setup);

/// Why a text is not a puzzle, or a question has no answer. Its `Display` names the place and the cause.
#[derive(Clone, Debug)]
pub struct Error(Diagnostic);

/// The result of an exhaustive search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions, up to the limit.
    pub solutions: u64,
    /// False when the limit stopped the search.
    pub complete: bool,
    /// The first solution, one symbol per cell in reading order.
    pub grid: Option<String>,
}

/// An explanation, as far as it went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solve {
    /// How it ended.
    pub status: Status,
    /// The deductions in order. Each holds in every solution.
    pub steps: Vec<Step>,
    /// The grid where it ended, one symbol per cell in reading order and `.` for an open cell.
    pub grid: String,
}

/// How an explanation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The grid is full.
    Solved,
    /// There is one solution, but no rule applies.
    Stuck,
    /// There are several solutions.
    Multiple,
    /// There is no solution.
    Contradiction,
}

/// How hard a puzzle is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Only a puzzle that is [`Status::Solved`] has a rating.
    pub status: Status,
    /// The hardest step on the easiest path, on the scale of Sudoku Explainer. A full grid rates 0.
    pub value: Option<f64>,
    /// That step.
    pub hardest: Option<Step>,
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The id of its rule, such as `naked-pair`.
    pub rule: String,
    /// The technique's name for people.
    pub name: String,
    /// The reason and the conclusions in the community's notation.
    pub text: String,
    /// The candidates that it shows to be true.
    pub place: Vec<Candidate>,
    /// The candidates that it shows to be false.
    pub eliminate: Vec<Candidate>,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell's row, from 1.
    pub row: usize,
    /// The cell's column, from 1.
    pub column: usize,
    /// The digit's value.
    pub digit: i64,
}

impl Puzzle {
    /// Reads one puzzle: a TOML or JSON document, one line, or a plain grid. It opens no file, so a
    /// document may extend only built-in variants.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Loader::new().load_text(text).map(|puzzle| Self(puzzle.setup)).map_err(Error)
    }

    /// Counts the solutions, and stops at `limit` (or at 1, if that is more).
    pub fn count(&self, limit: u64) -> Count {
        let count = search::count(&self.0.position(), limit.max(1), Simd::Auto, Interrupt::NEVER);
        let count = count.expect("nothing interrupts it");
        let grid =
            count.samples.first().map(|digits| self.0.layout.board().line(digits.iter().copied().map(Some)));
        Count { solutions: count.solutions, complete: count.complete, grid }
    }

    /// Explains the puzzle step by step with the default profile.
    pub fn solve(&self) -> Solve {
        let path = Solver { profile: &profiles::default(), surveyor: SURVEYOR }.solve(&self.0);
        let steps = path.replay(Step::new).collect();
        Solve { status: Status::of(&path.ending), steps, grid: path.end.line() }
    }

    /// Rates the puzzle on the scale of Sudoku Explainer.
    pub fn rate(&self) -> Rating {
        let rating = Solver { profile: &profiles::explainer(), surveyor: SURVEYOR }.rate(&self.0);
        let status = Status::of(&rating.path.ending);
        let rating = Some(rating).filter(|_| status == Status::Solved);
        let hardest = rating.as_ref().and_then(|rating| rating.hardest.as_ref());
        Rating {
            status,
            hardest: hardest.map(|(step, position)| Step::new(step, position)),
            value: rating.map(|rating| rating.value),
        }
    }

    /// The workbench for base and cover sets.
    pub fn logic(&self) -> Logic<'_> {
        Logic::new(self)
    }
}

impl Status {
    fn of(ending: &Ending) -> Self {
        match ending {
            Ending::Done => Self::Solved,
            Ending::Stuck | Ending::Interrupted => Self::Stuck,
            Ending::Multiple(_) => Self::Multiple,
            Ending::Contradiction(_) => Self::Contradiction,
        }
    }
}

impl Step {
    fn new(step: &engine::Step, position: &Position) -> Self {
        Self {
            rule: step.rule.info().id.to_owned(),
            name: step.name().to_owned(),
            text: step.text(position),
            place: Candidate::list(position, &step.outcome.place),
            eliminate: Candidate::list(position, &step.outcome.eliminate),
        }
    }
}

impl Candidate {
    fn list(position: &Position, candidates: &[engine::Candidate]) -> Vec<Self> {
        let board = position.board();
        let public = |one: &engine::Candidate| Self {
            row: board.spot(one.cell).row,
            column: board.spot(one.cell).column,
            digit: board.value(one.digit),
        };
        candidates.iter().map(public).collect()
    }
}

impl Error {
    fn new(code: &'static str, message: String) -> Self {
        Self(Diagnostic::new(code, message))
    }

    /// A stable word for the kind of fault, such as `unknown-key`.
    pub fn code(&self) -> &str {
        self.0.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}
