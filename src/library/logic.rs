//! Questions about base and cover sets.

use std::ops::RangeInclusive;

use super::puzzle::Puzzle;
use super::solver::{Solver, unless_failed};
use crate::api::{self, Answer, Error, Evaluation, Question, Rules, Step, Steps};

/// Questions about truths and links in one position of a puzzle.
///
/// Sets are written as on the command line: `r3c4 5r1 {1r4c2,1r6c8}`, or in Xsudo's `12R47 3N4`.
///
/// ```
/// use coverset::{Puzzle, Query};
///
/// let puzzle = Puzzle::parse("eliminated = 'r15c2346789<>1'")?;
/// let logic = puzzle.logic();
///
/// let x_wing = logic.evaluate("1r15", None)?;
/// assert_eq!((x_wing.rank, x_wing.counted.len()), (0, 14));
/// assert_eq!(x_wing.links, ["1c1", "1c5"]);
///
/// let why = logic.why("r9c1<>1", None)?;
/// assert!(why.text.starts_with("2 truths {1r1 1r5}"));
///
/// let found = logic.find(&Query::default().size(2..=2).digits([1]))?;
/// assert_eq!(found[0].eliminate, x_wing.counted);
/// # Ok::<(), coverset::Error>(())
/// ```
#[derive(Clone)]
pub struct Logic<'a> {
    puzzle: &'a Puzzle,
    solver: Solver,
    after: Option<Rules>,
}

/// The bounds of [`Logic::find`]. The default is up to 16 truths and rank 2, with any digits and sets.
#[derive(Clone, Debug)]
pub struct Query(api::Find);

impl Default for Query {
    fn default() -> Self {
        Self(api::Find { limit: usize::MAX, ..api::Find::default() })
    }
}

impl Query {
    /// Bounds the number of truths.
    #[must_use]
    pub fn size(self, size: RangeInclusive<usize>) -> Self {
        Self(api::Find { size, ..self.0 })
    }

    /// Bounds the rank.
    #[must_use]
    pub fn rank(self, rank: RangeInclusive<usize>) -> Self {
        Self(api::Find { rank, ..self.0 })
    }

    /// Uses only the digits with these values.
    #[must_use]
    pub fn digits(self, digits: impl IntoIterator<Item = i64>) -> Self {
        Self(api::Find { digits: digits.into_iter().collect(), ..self.0 })
    }

    /// Uses only these kinds of set: `cell`, or a kind of house such as `row` or `diagonal`.
    #[must_use]
    pub fn kinds(self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(api::Find { kinds: kinds.into_iter().map(Into::into).collect(), ..self.0 })
    }

    /// Keeps only the sets that need one of these houses: names such as `d1`, or kinds such as `cage`.
    #[must_use]
    pub fn through(self, houses: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(api::Find { through: houses.into_iter().map(Into::into).collect(), ..self.0 })
    }

    /// Leaves out the sets whose truths include those of a smaller one.
    #[must_use]
    pub fn minimal(self) -> Self {
        Self(api::Find { minimal: true, ..self.0 })
    }
}

impl<'a> Logic<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: Solver) -> Self {
        Self { puzzle, solver, after: None }
    }

    /// Asks about the position that a built-in profile, or a comma-separated list of rules, leads to.
    pub fn after(self, rules: &str) -> Result<Self, Error> {
        Ok(Self { after: Some(Rules::named(rules)?), ..self })
    }

    /// The rank and the eliminations of some truths. Without `links`, it finds some. The status is
    /// `Undecided` if the enumeration reached its cap.
    pub fn evaluate(&self, truths: &str, links: Option<&str>) -> Result<Answer<Evaluation>, Error> {
        let answer = self.ask(&api::Evaluate {
            truths: truths.to_owned(),
            links: links.map(str::to_owned),
            clues: Vec::new(),
        })?;
        Ok(answer.map(|body| body.evaluation.expect("only a failure has none")))
    }

    /// A step with the fewest truths found that proves `conclusion`, such as `r4c5<>2` or `r4c5=2`.
    /// Given `truths`, it uses only those. An error with the code `unproved` says why there is none.
    pub fn why(&self, conclusion: &str, truths: Option<&str>) -> Result<Step, Error> {
        self.proved(&api::Why { conclusion: conclusion.to_owned(), truths: truths.map(str::to_owned) })
    }

    /// Tests an Exocet, given by its cells: `r1c12`, `r2c4 r3c7`. The step has what follows from the lock
    /// itself, which may be nothing. [`api::Exocet`] also gives its pairs, and finds targets.
    /// An error with the code `unproved` says what breaks it.
    ///
    /// ```
    /// // Fata Morgana, by tarek.
    /// let puzzle = coverset::Puzzle::parse(
    ///     "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........",
    /// )?;
    /// assert_eq!(puzzle.logic().exocet("r5c46", "r4c2 r6c8")?.name, "Junior Exocet");
    /// assert_eq!(puzzle.logic().exocet("r5c46", "r4c2 r6c7").unwrap_err().code(), "unproved");
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn exocet(&self, base: &str, targets: &str) -> Result<Step, Error> {
        self.proved(&api::Exocet { base: base.to_owned(), targets: targets.to_owned() })
    }

    /// Base and cover sets that eliminate something, simplest first.
    pub fn find(&self, query: &Query) -> Result<Steps, Error> {
        Ok(self.ask(&query.0)?.body.steps)
    }

    fn proved(&self, claim: &impl Question<Body = api::Found>) -> Result<Step, Error> {
        let answer = self.ask(claim)?;
        let step = answer.steps.iter().next();
        step.ok_or_else(|| Error::new("unproved", answer.reason.unwrap_or_default()))
    }

    /// A puzzle without a solution is an error with the code `contradiction`.
    fn ask<Q: Question>(&self, question: &Q) -> Result<Answer<Q::Body>, Error> {
        let session = self.after.iter().fold(self.puzzle.session(), api::Session::after);
        unless_failed(self.solver.ask(&session, question)?)
    }
}
