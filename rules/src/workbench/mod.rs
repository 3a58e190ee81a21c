//! The analyst's questions about a position: what do these sets give, why is this candidate false,
//! which sets give something, and is this an Exocet. They take text as users type it, for the command
//! and the library alike.

mod eval;
mod exocet;
mod sets;
mod why;

use std::ops::{Range, RangeInclusive};

use coverset_engine::Board;
pub use eval::{Evaluation, evaluate};
pub use exocet::exocet;
pub use sets::read as read_sets;
pub use why::{Why, why};

use crate::logic::{self, Query};
pub use crate::logic::{sets_as_typed, sets_text};
use crate::technique::*;

/// What is wrong with a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// A stable word for the kind of fault.
    pub code: &'static str,
    /// The cause in plain words.
    pub message: String,
}

/// Why a question got no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It was a bad question.
    Refused(Refusal),
    /// The caller stopped the work.
    Interrupted,
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Interrupted> for Stop {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

/// The digits with these values. None at all means every digit.
pub fn digits_of(board: &Board, values: &[i64]) -> Result<DigitSet, Refusal> {
    let digit = |&value: &i64| {
        board.digit_of_value(value).ok_or_else(|| {
            let values = board.digits().iter().map(|digit| board.value(digit)).join(" ");
            Refusal {
                code: "unknown-digit",
                message: format!("there is no digit {value}; the digits are {values}"),
            }
        })
    };
    if values.is_empty() { Ok(board.digits()) } else { values.iter().map(digit).collect() }
}

/// Base and cover sets within the bounds that remove something from the `cells` at these places, simplest first. No digits or no kinds mean all.
pub fn find(
    view: &View,
    truths: RangeInclusive<usize>,
    rank: RangeInclusive<usize>,
    digits: &[i64],
    kinds: &[String],
    cells: Range<usize>,
) -> Result<Vec<Step>, Stop> {
    let houses = view.position.layout().houses().map(|(_, house)| house.kind.as_str());
    let known = ["cell"].into_iter().chain(houses).unique().collect_vec();
    let kind = |word: &String| {
        let is_it = |known: &&&str| {
            ["", "s", "es"].iter().any(|ending| format!("{known}{ending}").eq_ignore_ascii_case(word.trim()))
        };
        known.iter().find(is_it).map(|&known| known.to_owned()).ok_or_else(|| Refusal {
            code: "unknown-kind",
            message: format!(
                "this puzzle has no set of the kind `{word}`; its kinds are {}",
                known.join(", ")
            ),
        })
    };
    let kinds = (!kinds.is_empty()).then(|| kinds.iter().map(kind).try_collect()).transpose()?;
    Ok(logic::find(
        view,
        &Query { truths, rank, digits: digits_of(view.position.board(), digits)?, kinds, cells },
    )?)
}
