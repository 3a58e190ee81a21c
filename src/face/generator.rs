//! Making puzzles.

use std::ops::RangeInclusive;

use coverset_engine::Interrupt;
use coverset_rules::profiles;
use coverset_variants::Loader;

use super::error::Error;
use super::puzzle::Puzzle;
use crate::generate::{Failure, Plan, Seen, Symmetry, Target};

/// Makes puzzles of a variant. The same settings give the same puzzles on any machine.
///
/// ```
/// use coverset::{Band, Generator};
///
/// let generator = Generator::parse("extends = 'jigsaw'\nsize = 6")?.seed(7).rating(Band::Easy.range())?;
/// for made in generator.puzzles()?.take(2) {
///     assert_eq!(made?.puzzle.count(2).solutions, 1);
/// }
/// # Ok::<(), coverset::Error>(())
/// ```
pub struct Generator {
    variant: coverset_variants::Puzzle,
    symmetry: Symmetry,
    target: Target,
    seed: u64,
    stop: Box<dyn Fn() -> bool + Send + Sync>,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its TOML document, with the seed, the solution and any rating in `meta`.
    pub document: String,
    /// One symbol per cell in reading order.
    pub solution: String,
    /// Its rating, if one was asked for.
    pub rating: Option<f64>,
    /// False if a clue had to stay that one solution may not need.
    pub is_minimal: bool,
}

impl Generator {
    /// Reads a variant as [`Puzzle::parse`] does, but it may lack what it leaves open, such as regions.
    /// Its own givens and clues stay in every puzzle.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let variant = Loader::new().for_generating().load_text(text).map_err(Error)?;
        Ok(Self {
            variant,
            symmetry: Symmetry::None,
            target: Target::default(),
            seed: 0,
            stop: Box::new(|| false),
        })
    }

    /// Chooses the sequence of puzzles. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Arranges the clues.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Asks for a rating on the scale of Sudoku Explainer.
    pub fn rating(self, range: RangeInclusive<f64>) -> Result<Self, Error> {
        Ok(Self { target: self.target.rated(range, profiles::explainer()).map_err(Error)?, ..self })
    }

    /// Asks that solving takes a rule or a family, such as `x-wing`, where simpler ones are stuck.
    pub fn needs(self, rule: &str) -> Result<Self, Error> {
        Ok(Self { target: self.target.needing(rule, None).map_err(Error)?, ..self })
    }

    /// Gives up as soon as `stop` returns true. Without it, a target that cannot be met is sought forever.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Box::new(stop), ..self }
    }

    /// The puzzles, all different, each made when it is asked for. They end after an error, or when the
    /// variant seems to have no further one.
    pub fn puzzles(self) -> Result<impl Iterator<Item = Result<Generated, Error>>, Error> {
        let plan = Plan::new(self.variant, self.symmetry, self.target, self.seed).map_err(Error)?;
        let (mut seen, mut places, mut has_failed) = (Seen::default(), 0.., false);
        Ok(std::iter::from_fn(move || {
            while !has_failed && !seen.is_exhausted() {
                match plan.make(places.next()?, Interrupt(&self.stop)) {
                    Ok(made) if seen.admit(&made) => {
                        return Some(Ok(Generated {
                            document: plan.document(&made).to_toml(),
                            solution: made.solution_line(),
                            rating: made.rating().map(|(rating, _)| rating),
                            is_minimal: made.is_minimal(),
                            puzzle: Puzzle(made.puzzle),
                        }));
                    }
                    Ok(_) => {}
                    Err(failure) => {
                        has_failed = true;
                        let code = if matches!(failure, Failure::Stopped(_)) { "stopped" } else { "no-grid" };
                        return Some(Err(Error::new(code, failure.to_string())));
                    }
                }
            }
            None
        }))
    }
}
