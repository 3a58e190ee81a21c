//! What the page asks, and what it is told. `src/web/assets/api.js` has the same types.

use coverset_engine::{Board, Candidate, Cell, Digit, Outcome, Setup};
use coverset_variants::Edit;
use serde::{Deserialize, Serialize};

use super::map::{BoardMap, Opened};
use super::phrases::Phrase;
use super::steps::Found;
use crate::api::{Evaluation, Exocet, Find, Move, Stage, Suggest, Target};
use crate::render::picture::Transparency;

/// The places of a cell and a digit, each from 0.
pub type Place = [usize; 2];

/// A set's name and its candidates.
pub type NamedSet = (String, Vec<Place>);

/// A puzzle, the work on it, and a question.
#[derive(Deserialize)]
pub struct Request {
    /// The puzzle in any format.
    pub(super) text: String,
    /// Built-ins to add to it.
    #[serde(default)]
    pub(super) variants: Vec<String>,
    /// What the drawings of a link mean.
    #[serde(default)]
    pub(super) drawn: Vec<String>,
    /// Takes a link as far as it can be read.
    #[serde(default, rename = "asRead")]
    pub(super) as_read: bool,
    /// In place of the puzzle's own.
    pub(super) work: Option<Work>,
    #[serde(flatten)]
    pub(super) question: Ask,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Ask {
    /// The puzzle, after an edit if there is one.
    Open {
        stroke: Option<Edit>,
    },
    /// The position.
    Show {
        /// As an earlier reply gave it.
        solution: Option<Vec<usize>>,
    },
    /// The next step, with the facts that it needs.
    Hint {
        rules: String,
    },
    /// All the steps here.
    Steps {
        rules: String,
    },
    /// The steps from here to the end.
    Path {
        rules: String,
    },
    /// The work after every step of some rules.
    Advance {
        rules: String,
    },
    Evaluate {
        truths: String,
        links: String,
        #[serde(default)]
        clues: Vec<String>,
        /// The rules that derive any of those clues which the puzzle does not state.
        rules: Option<String>,
    },
    Why {
        candidate: Place,
        truths: String,
    },
    /// The steps that it takes to place a candidate or to remove it.
    Route {
        candidate: Place,
        rules: String,
    },
    Exocet(Exocet),
    Find(Find),
    /// The sets that two lists name.
    Sets {
        truths: String,
        links: String,
    },
    /// The solutions, and the candidates that occur in them.
    Count {
        /// Leaves the candidates out.
        #[serde(default)]
        quick: bool,
    },
    /// The clues that could go, or with no solution those that are in the way.
    Spare,
    Suggest(Suggest),
    Difficulty,
    /// A book, which has nothing to do with the puzzle.
    Book {
        plan: String,
    },
    Convert {
        to: Target,
    },
    /// The position as a document.
    Save,
    /// The JSON Schema of documents.
    Schema,
}

/// Digits entered and candidates removed.
#[derive(Default, Serialize, Deserialize)]
pub struct Work {
    placed: Vec<Place>,
    eliminated: Vec<Place>,
}

pub fn candidate_at(board: &Board, [cell, digit]: Place) -> Option<Candidate> {
    let candidate = (cell < board.variable_count() && digit < board.width())
        .then(|| Cell::new(cell).with(Digit(digit as u8)));
    candidate.filter(|one| board.domain(one.cell).contains(one.digit))
}

impl Work {
    pub fn new<'a>(
        placed: impl IntoIterator<Item = &'a Candidate>,
        eliminated: impl IntoIterator<Item = &'a Candidate>,
    ) -> Self {
        Self {
            placed: placed.into_iter().map(place_of).collect(),
            eliminated: eliminated.into_iter().map(place_of).collect(),
        }
    }

    pub fn of_outcomes<'a>(outcomes: impl Iterator<Item = &'a Outcome> + Clone) -> Self {
        Self::new(
            outcomes.clone().flat_map(|outcome| &outcome.place),
            outcomes.flat_map(|outcome| &outcome.eliminate),
        )
    }

    /// Writes it on a setup, unless it is off the board or enters a second digit in a cell. A given in fog may get one.
    pub fn write_on(&self, setup: &mut Setup) -> Option<()> {
        let board = setup.layout.board();
        let read = |places: &[Place]| {
            places.iter().map(|&place| candidate_at(board, place)).collect::<Option<Vec<_>>>()
        };
        (setup.placed, setup.eliminated) = (read(&self.placed)?, read(&self.eliminated)?);
        let mut is_filled = vec![false; board.variable_count()];
        setup.givens.iter().for_each(|given| is_filled[given.cell.index()] = setup.layout.fog().is_none());
        setup
            .placed
            .iter()
            .all(|placed| !std::mem::replace(&mut is_filled[placed.cell.index()], true))
            .then_some(())
    }
}

/// The fields of the command's records that the page reads, and what only the page needs.
#[derive(Default, Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
    /// With an error: where in its line, in UTF-16 units.
    pub columns: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlay: Option<Transparency>,
    pub board: Option<BoardMap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opened: Option<Opened>,
    /// With `open` and `show` all of it, and else what the steps add.
    pub work: Option<Work>,
    /// The `text`, or else the `reason`.
    pub told: Vec<Phrase>,
    /// With `spare`: each clue.
    pub listed: Vec<Vec<Phrase>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<Offer>,
    /// With steps: whether the position has more solutions than one.
    pub several: bool,
    /// Whether the steps did not wait for a count of the solutions.
    pub uncounted: bool,
    pub found: Vec<Found>,
    /// How many further steps there are.
    pub more: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub summary: Vec<Stage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    /// The truths and the links.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sets: Option<[Vec<NamedSet>; 2]>,
    /// The places of the cells under fog.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fogged: Vec<usize>,
    /// With fog: the digits that lift it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<usize>>,
}

/// Clues to add: their entries, their names, and what comes of them.
#[derive(Serialize)]
pub struct Offer {
    pub clues: Vec<serde_json::Value>,
    pub named: Vec<Phrase>,
    pub result: String,
}

pub fn place_of(candidate: &Candidate) -> Place {
    [candidate.cell.index(), candidate.digit.index()]
}
