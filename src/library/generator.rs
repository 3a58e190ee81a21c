//! Making puzzles.

use std::ops::RangeInclusive;

use super::answers::Generated;
use super::puzzle::Puzzle;
use crate::api::{Collection, Control, Error, Generate, Reader, Session, Status, Symmetry};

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
    variant: Session,
    request: Generate,
    stop: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Generator {
    /// Reads a variant as [`Puzzle::parse`] does, but it may lack what it leaves open, such as regions.
    /// Its own givens and clues stay in every puzzle.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Ok(Self {
            variant: Reader::new().for_generating().parse(text)?,
            request: Generate::default(),
            stop: Box::new(|| false),
        })
    }

    /// Chooses the sequence of puzzles. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { request: Generate { seed: seed.into(), ..self.request }, ..self }
    }

    /// Arranges the clues.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { request: Generate { symmetry, ..self.request }, ..self }
    }

    /// Asks for a rating on the scale of Sudoku Explainer.
    pub fn rating(self, range: RangeInclusive<f64>) -> Result<Self, Error> {
        let request = Generate { rating: Some(range), ..self.request };
        request.check().map(|()| Self { request, ..self })
    }

    /// Asks that solving takes a rule or a family, such as `x-wing`, where simpler ones are stuck.
    pub fn needs(self, rule: &str) -> Result<Self, Error> {
        let request = Generate { needs: Some(rule.to_owned()), ..self.request };
        request.check().map(|()| Self { request, ..self })
    }

    /// Asks for a number of givens in this range.
    #[must_use]
    pub fn givens(self, range: RangeInclusive<usize>) -> Self {
        Self { request: Generate { givens: Some(range), ..self.request }, ..self }
    }

    /// Gives up as soon as `stop` returns true. Without it, a target that cannot be met is sought forever.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Box::new(stop), ..self }
    }

    /// The puzzles, all different, each made when it is asked for. They end after an error, or when the
    /// variant seems to have no further one.
    pub fn puzzles(self) -> Result<impl Iterator<Item = Result<Generated, Error>>, Error> {
        let series = self.request.series(&self.variant)?;
        let (mut collection, mut places, mut has_ended) = (Collection::new(usize::MAX), 0.., false);
        Ok(std::iter::from_fn(move || {
            let control = Control::new()
                .stop_when(&self.stop)
                .stopped_because(&|| "stopped before a puzzle was made".to_owned());
            let answer = places
                .by_ref()
                .take_while(|_| !has_ended)
                .find_map(|place| collection.admit(series.make(place, &control)))?;
            has_ended = !answer.is_success();
            match answer.status {
                _ if collection.is_exhausted() => None,
                Status::Ok => Some(Ok(Generated { puzzle: Puzzle(answer.session()?), answer })),
                status => Some(Err(Error::new(
                    if status == Status::Stopped { "stopped" } else { "no-grid" },
                    answer.reason?,
                ))),
            }
        }))
    }
}
