//! Puzzles, and the variants that they are read under.

use std::io;
use std::path::Path;

use super::answers::{Count, Solve};
use super::logic::Logic;
use super::solver::Solver;
use crate::api::plain::Candidate;
use crate::api::{Answer, Convert, Error, Hinted, Rated, Reader, Session, Step, Target};

/// A variant with its givens and clues, and any digits and pencil marks entered on it.
///
/// Its methods use the default rules and run to their end. A [`Solver`] offers the choice.
#[derive(Clone, Debug)]
pub struct Puzzle(pub(super) Session);

/// Rules to read puzzles under. Puzzles of one variant share its tables, so many load quickly.
///
/// ```
/// use coverset::Variant;
///
/// let corners = Variant::parse("extends = 'classic'\nhouses = [{ cells = 'r14c14' }]")?;
/// assert_eq!(corners.puzzle("12.. .... .... ....")?.count(100).solutions, 14);
/// assert_eq!(Variant::builtin("diagonal")?.puzzle("12.. .... .... ....")?.count(100).solutions, 4);
/// # Ok::<(), coverset::Error>(())
/// ```
pub struct Variant(Reader);

impl Variant {
    /// One built-in, or several with commas between them: `jigsaw,diagonal`.
    pub fn builtin(names: &str) -> Result<Self, Error> {
        Reader::new().variants(&names.split(',').map(str::trim).collect::<Vec<_>>()).map(Self)
    }

    /// Reads a variant's document, which may extend only built-ins.
    pub fn parse(text: &str) -> Result<Self, Error> {
        const NAME: &str = "variant.toml";
        let text = text.to_owned();
        let read = move |path: &Path| match path.ends_with(NAME) {
            true => Ok((NAME.into(), text.clone())),
            false => Err(io::Error::other("the library opens no file")),
        };
        Reader::new().files(read).variants(&[NAME]).map(Self)
    }

    /// Reads a puzzle as [`Puzzle::parse`] does, and adds these rules to it.
    pub fn puzzle(&self, text: &str) -> Result<Puzzle, Error> {
        self.0.parse(text).map(Puzzle)
    }
}

impl Puzzle {
    /// Reads one puzzle: a TOML or JSON document, a line, a pasted grid or a link. It opens no file, so a
    /// document may extend only built-in variants.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Session::parse(text).map(Self)
    }

    /// Counts the solutions, and stops at `limit` (or at 1, if that is more).
    pub fn count(&self, limit: u64) -> Count {
        Solver::new().count(self, limit).expect("nothing stops it")
    }

    /// Explains the puzzle step by step.
    pub fn solve(&self) -> Solve {
        Solver::new().solve(self)
    }

    /// The next step, unless the grid is full or no rule applies.
    ///
    /// ```
    /// let mut puzzle = coverset::Puzzle::parse("12.4 ...2 .... 43.1")?;
    /// while let Some(hint) = puzzle.hint()? {
    ///     println!("{}", hint.texts[0]);
    ///     puzzle = puzzle.after(&hint.steps)?;
    /// }
    /// assert!(puzzle.solve().steps.is_empty());
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn hint(&self) -> Result<Option<Answer<Hinted>>, Error> {
        Solver::new().hint(self)
    }

    /// Rates the puzzle on the scale of Sudoku Explainer.
    ///
    /// ```
    /// assert_eq!(coverset::Puzzle::parse("12.4 ...2 .... 43.1")?.rate().value, Some(1.2));
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn rate(&self) -> Answer<Rated> {
        Solver::new().rate(self)
    }

    /// The workbench for base and cover sets.
    pub fn logic(&self) -> Logic<'_> {
        Solver::new().logic(self)
    }

    /// The puzzle with the digits that these steps place, and without the candidates that they remove.
    pub fn after<'a>(&self, steps: impl IntoIterator<Item = &'a Step>) -> Result<Self, Error> {
        let mut session = self.0.clone();
        steps.into_iter().try_for_each(|step| session.apply(step))?;
        Ok(Self(session))
    }

    /// The puzzle with a digit entered, in place of any that was entered in its cell. It may be wrong.
    ///
    /// ```
    /// use coverset::{Cell, ErrorKind, Puzzle};
    ///
    /// let slip = Puzzle::parse("12.4 ...2 .... 43.1")?.with_digit(Cell::new(3, 1).with(3))?;
    /// let error = slip.hint().unwrap_err();
    /// assert!(error.kind() == ErrorKind::Contradiction && error.cells().contains(&"r3c1".to_owned()));
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn with_digit(&self, digit: Candidate) -> Result<Self, Error> {
        let mut session = self.0.clone();
        session.enter(digit).map(|()| Self(session))
    }

    /// A TOML document that needs no other file, and that [`Puzzle::parse`] reads back.
    pub fn to_toml(&self) -> String {
        self.0.document().to_toml()
    }

    /// A picture, with pencil marks if some have been removed.
    pub fn to_svg(&self) -> String {
        let picture = self
            .0
            .ask(&Convert { to: Target::Svg, ..Convert::default() })
            .ok()
            .and_then(|answer| answer.body.text);
        picture.expect("any position can be drawn").trim_end().to_owned()
    }

    /// The puzzle for [`api`](crate::api), which has every other question and option.
    pub fn session(&self) -> Session {
        self.0.clone()
    }
}
