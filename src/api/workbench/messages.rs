//! What the page asks, and what it is told. `src/web/assets/api.js` has the same types.

use coverset_engine::{Board, Candidate, Cell, Digit, Outcome, Position, Setup};
use serde::{Deserialize, Serialize};

use crate::api::Evaluation;
use crate::render::picture::{CELL, Sheet};

/// The places of a cell and a digit, each from 0.
pub type Place = [usize; 2];

#[derive(Deserialize)]
pub struct Request {
    /// The puzzle in any format.
    pub text: String,
    /// Built-ins to add to it.
    #[serde(default)]
    pub variants: Vec<String>,
    /// In place of the puzzle's own.
    pub work: Option<Work>,
    #[serde(flatten)]
    pub question: Ask,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Ask {
    /// The position.
    Show {
        marks: bool,
    },
    /// The next step, with the facts that it needs.
    Hint {
        rules: String,
    },
    /// All the steps here.
    Steps {
        rules: String,
    },
    /// The work after every step of some rules.
    Advance {
        rules: String,
    },
    Evaluate {
        truths: String,
        links: String,
    },
    Why {
        candidate: Place,
        truths: String,
    },
    /// The solutions, and the candidates that occur in them.
    Count,
    /// The position as a document.
    Save,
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
        let place = |one: &Candidate| [one.cell.index(), one.digit.index()];
        Self {
            placed: placed.into_iter().map(place).collect(),
            eliminated: eliminated.into_iter().map(place).collect(),
        }
    }

    pub fn of_outcomes<'a>(outcomes: impl Iterator<Item = &'a Outcome> + Clone) -> Self {
        Self::new(
            outcomes.clone().flat_map(|outcome| &outcome.place),
            outcomes.flat_map(|outcome| &outcome.eliminate),
        )
    }

    /// Writes it on a setup, unless it is off the board or enters a second digit in a cell.
    pub fn write_on(&self, setup: &mut Setup) -> Option<()> {
        let board = setup.layout.board();
        let read = |places: &[Place]| {
            places.iter().map(|&place| candidate_at(board, place)).collect::<Option<Vec<_>>>()
        };
        (setup.placed, setup.eliminated) = (read(&self.placed)?, read(&self.eliminated)?);
        let mut is_filled = vec![false; board.variable_count()];
        setup.givens.iter().for_each(|given| is_filled[given.cell.index()] = true);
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<[String; 3]>,
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
    /// With an error: where in its line, in UTF-16 units.
    pub columns: Option<[usize; 2]>,
    /// SVG, in which every text is escaped.
    pub picture: Option<String>,
    pub board: Option<BoardMap>,
    /// With `show` all of it, and else what the steps add.
    pub work: Option<Work>,
    pub found: Vec<Found>,
    /// How many further steps there are.
    pub more: usize,
}

/// A step.
#[derive(Serialize)]
pub struct Found {
    pub name: String,
    pub text: String,
    pub picture: String,
    pub work: Work,
    pub truths: Vec<String>,
    pub links: Vec<String>,
}

/// Where to click, in the picture's units.
#[derive(Serialize)]
pub struct BoardMap {
    side: f64,
    radius: f64,
    digits: Vec<DigitMap>,
    cells: Vec<CellMap>,
}

#[derive(Serialize)]
struct DigitMap {
    symbol: char,
    value: i64,
    /// From a cell's corner to the pencil mark.
    offset: [f64; 2],
}

#[derive(Serialize)]
struct CellMap {
    name: String,
    corner: [f64; 2],
    given: bool,
    digit: Option<usize>,
    marks: Vec<usize>,
    /// The kind and the name of each house through it, as a list of sets spells it.
    houses: Vec<[String; 2]>,
}

impl BoardMap {
    pub fn new(position: &Position) -> Self {
        let (layout, board) = (position.declared_layout(), position.board());
        let sheet = Sheet::new(layout);
        let digit = |digit| DigitMap {
            symbol: board.symbol(digit),
            value: board.value(digit),
            offset: sheet.offset(digit).into(),
        };
        let house =
            |&id| [layout.house(id).kind.clone(), layout.house(id).name.replace(char::is_whitespace, "_")];
        let cell = |cell| CellMap {
            name: board.cell_name(cell),
            corner: sheet.corner(cell).into(),
            given: position.is_given(cell),
            digit: position.digit(cell).map(Digit::index),
            marks: position.marks(cell).iter().map(Digit::index).collect(),
            houses: layout.houses_of(cell).iter().map(house).collect(),
        };
        Self {
            side: CELL,
            radius: sheet.radius(),
            digits: board.digits().iter().map(digit).collect(),
            cells: board.cells().map(cell).collect(),
        }
    }
}
