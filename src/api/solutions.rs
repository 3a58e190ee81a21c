//! Listing the solutions.

use std::fmt;

use coverset_engine::search::{self, Listing};
use coverset_engine::{Digit, DigitSet, Interrupted};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Answer, Control, Error, Prose, Session, Status, Values};
use crate::render::notes;

/// A puzzle's solutions, each found when it is asked for.
///
/// ```
/// let session = coverset::api::Session::parse("size = 4")?;
/// assert_eq!(session.solutions().count(), 288);
/// # Ok::<(), coverset::Error>(())
/// ```
#[derive(Clone)]
pub struct Solutions {
    session: Session,
    listing: Listing,
}

/// One of the [`Solutions`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Solution {
    /// In one-line form.
    pub grid: String,
    /// What goes with that grid.
    #[serde(flatten)]
    pub values: Values,
    #[serde(skip)]
    values_in_words: Vec<String>,
}

impl Session {
    /// Every solution once, in an order that is the same on any machine.
    pub fn solutions(&self) -> Solutions {
        Solutions { session: self.clone(), listing: Listing::new(self.puzzle.setup.position()) }
    }

    /// All the solutions, as a digit for each variable. There must be few.
    pub(super) fn all_solutions(&self, control: &Control) -> Result<Vec<Vec<Digit>>, Interrupted> {
        search::all_solutions(&self.puzzle.setup.position(), control.counter().simd, control.interrupt())
    }
}

impl Solutions {
    /// The next one, unless `control` stops the search. Asked again, it goes on.
    pub fn next_with(&mut self, control: &Control) -> Result<Option<Answer<Solution>>, Error> {
        let (counter, board) = (control.counter(), self.session.puzzle.setup.layout.board());
        let digits = self.listing.next(counter.simd, counter.interrupt);
        Ok(digits.map_err(|Interrupted| Error::new("stopped", control.reason()))?.map(|digits| {
            let solution = Solution {
                grid: board.line(digits.iter().copied().map(Some)),
                values: Values::new(board, |variable| Some(digits[variable.index()])),
                values_in_words: notes::values(board, |variable| DigitSet::of(digits[variable.index()])),
            };
            self.session.answer(Status::Ok, solution)
        }))
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        Some(self.next_with(&Control::new()).ok()??.body)
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Solutions").field(&self.session).finish()
    }
}

impl Prose for Answer<Solution> {
    fn styled(&self) -> String {
        match &self.body.values_in_words[..] {
            [] => format!("{}\n", self.body.grid),
            values => format!("{} with {}\n", self.body.grid, values.join("; ")),
        }
    }
}
