//! Questions about base and cover sets.

use std::ops::RangeInclusive;

use coverset_engine::solve::{Ending, Path, Profile, Start, Surveyor, View};
use coverset_engine::{self as engine, Position, notation};
use coverset_rules::profiles;
use coverset_rules::workbench::{self, Stop, Why};

use super::answers::{Candidate, Step};
use super::error::Error;
use super::puzzle::Puzzle;
use super::solver::Solver;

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
    after: Option<Profile>,
}

/// What follows from some truths and links.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The links by name, as given or as found.
    pub links: Vec<String>,
    /// Links less truths.
    pub rank: i64,
    /// The candidates that lie in more truths than links.
    pub uncovered: Vec<Candidate>,
    /// The eliminations by the counting rule.
    pub counted: Vec<Candidate>,
    /// The eliminations by enumeration of the truths, which include the counted ones.
    pub exact: Vec<Candidate>,
    /// The placements that the enumeration forces.
    pub place: Vec<Candidate>,
    /// False if the enumeration reached its cap, so that `exact` and `place` may lack something.
    pub decided: bool,
}

/// The bounds of [`Logic::find`]. The default is up to 16 truths and rank 2, with any digits and sets.
#[derive(Clone, Debug)]
pub struct Query {
    size: RangeInclusive<usize>,
    rank: RangeInclusive<usize>,
    digits: Vec<i64>,
    kinds: Vec<String>,
}

impl Default for Query {
    fn default() -> Self {
        Self { size: 0..=16, rank: 0..=2, digits: Vec::new(), kinds: Vec::new() }
    }
}

impl Query {
    /// Bounds the number of truths.
    #[must_use]
    pub fn size(self, size: RangeInclusive<usize>) -> Self {
        Self { size, ..self }
    }

    /// Bounds the rank.
    #[must_use]
    pub fn rank(self, rank: RangeInclusive<usize>) -> Self {
        Self { rank, ..self }
    }

    /// Uses only the digits with these values.
    #[must_use]
    pub fn digits(self, digits: impl IntoIterator<Item = i64>) -> Self {
        Self { digits: digits.into_iter().collect(), ..self }
    }

    /// Uses only these kinds of set: `cell`, or a kind of house such as `row` or `diagonal`.
    #[must_use]
    pub fn kinds(self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { kinds: kinds.into_iter().map(Into::into).collect(), ..self }
    }
}

impl<'a> Logic<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: Solver) -> Self {
        Self { puzzle, solver, after: None }
    }

    /// Asks about the position that a built-in profile, or a comma-separated list of rules, leads to.
    pub fn after(self, rules: &str) -> Result<Self, Error> {
        let after =
            profiles::of_name_or_rules(rules).map_err(|error| Error::new("unknown-rule", error.message))?;
        Ok(Self { after: Some(after), ..self })
    }

    /// The rank and the eliminations of some truths. Without `links`, it finds some.
    pub fn evaluate(&self, truths: &str, links: Option<&str>) -> Result<Evaluation, Error> {
        let mut found = None;
        let path = self.ask(|view, _| {
            found = Some(workbench::evaluate(view, truths, links)?);
            Ok(Vec::new())
        })?;
        Ok(Evaluation::new(&found.expect("the question was asked"), &path.start))
    }

    /// A step with the fewest truths found that proves `conclusion`, such as `r4c5<>2` or `r4c5=2`.
    /// Given `truths`, it uses only those. An error with the code `unproved` says why there is none.
    pub fn why(&self, conclusion: &str, truths: Option<&str>) -> Result<Step, Error> {
        self.proved(|view, surveyor| workbench::why(view, surveyor, conclusion, truths))
    }

    /// Tests an Exocet, given by its cells: `r1c12`, `r2c4 r3c7`. The step has all that follows from
    /// the lock, which may be nothing. An error with the code `unproved` says what breaks it.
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
        self.proved(|view, _| workbench::exocet(view, base, targets))
    }

    /// Base and cover sets that eliminate something, simplest first.
    pub fn find(&self, query: &Query) -> Result<Vec<Step>, Error> {
        let Query { size, rank, digits, kinds } = query;
        let path = self.ask(|view, _| workbench::find(view, size.clone(), rank.clone(), digits, kinds))?;
        Ok(path.replay(Step::new).collect())
    }

    fn proved(&self, claim: impl FnOnce(&View, Surveyor) -> Result<Why, Stop>) -> Result<Step, Error> {
        let path = self.ask(|view, surveyor| match claim(view, surveyor)? {
            Why::Proved(step) => Ok(vec![*step]),
            Why::Unproved(message) => Err(workbench::Refusal { code: "unproved", message }.into()),
        })?;
        Ok(Step::new(&path.steps[0], &path.start))
    }

    /// A puzzle without a solution is an error with the code `contradiction`.
    fn ask(
        &self,
        question: impl FnOnce(&View, Surveyor) -> Result<Vec<engine::Step>, Stop>,
    ) -> Result<Path, Error> {
        let start = Start { setup: &self.puzzle.0.setup, after: self.after.as_ref() };
        let path = self
            .solver
            .run(profiles::default, |solver| {
                workbench::ask(solver, start, |view| question(view, solver.surveyor))
            })
            .map_err(|refusal| Error::new(refusal.code, refusal.message))?;
        match path.ending {
            Ending::Contradiction(contradiction) => Err(Error::new("contradiction", contradiction.reason)),
            Ending::Interrupted => Err(Error::stopped()),
            _ => Ok(path),
        }
    }
}

impl Evaluation {
    fn new(found: &workbench::Evaluation, position: &Position) -> Self {
        let listed = |candidates: &[engine::Candidate]| Candidate::list(position, candidates);
        Self {
            links: found.tally.links.iter().map(|link| notation::set_name(position.layout(), link)).collect(),
            rank: found.tally.rank(),
            uncovered: listed(&found.tally.fins().collect::<Vec<_>>()),
            counted: listed(&found.counted),
            exact: listed(&found.exact.eliminate),
            place: listed(&found.exact.place),
            decided: found.is_decided,
        }
    }
}
