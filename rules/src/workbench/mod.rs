//! The analyst's questions about a position: what do these sets give, why is this candidate false,
//! which sets give something, and is this an Exocet. They take text as users type it, for the command
//! and the library alike.

mod eval;
mod exocet;
mod sets;
mod why;

use coverset_engine::{Board, HouseId, Layout};
pub use eval::{Evaluation, evaluate};
pub use exocet::exocet;
pub use sets::read as read_sets;
pub use why::{Why, parse_conclusion, why};

pub use crate::logic::{Query, find, sets_as_typed, sets_text};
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

/// Whether a word names a kind of set, in the singular or the plural.
fn names_kind(word: &str, kind: &str) -> bool {
    ["", "s", "es"].iter().any(|ending| format!("{kind}{ending}").eq_ignore_ascii_case(word.trim()))
}

fn house_kinds(layout: &Layout) -> impl Iterator<Item = &str> {
    layout.houses().map(|(_, house)| house.kind.as_str()).unique()
}

/// The kinds of set that these words name. None at all means every kind.
pub fn kinds_of(layout: &Layout, words: &[String]) -> Result<Option<Vec<String>>, Refusal> {
    let known = ["cell"].into_iter().chain(house_kinds(layout)).collect_vec();
    let kind = |word: &String| {
        known.iter().find(|kind| names_kind(word, kind)).map(|&kind| kind.to_owned()).ok_or_else(|| Refusal {
            code: "unknown-kind",
            message: format!(
                "this puzzle has no set of the kind `{word}`; its kinds are {}",
                known.join(", ")
            ),
        })
    };
    (!words.is_empty()).then(|| words.iter().map(kind).try_collect()).transpose()
}

/// The houses that these words name, each by its own name or by its kind.
pub fn houses_of(layout: &Layout, words: &[String]) -> Result<Vec<HouseId>, Refusal> {
    let named = |word: &String| {
        let of_kind = layout.houses().filter(|(_, house)| names_kind(word, &house.kind)).map(|(id, _)| id);
        let all =
            of_kind.chain(notation::parse_houses(layout, word.trim()).into_iter().flatten()).collect_vec();
        Some(all).filter(|all| !all.is_empty()).ok_or_else(|| Refusal {
            code: "unknown-set",
            message: format!(
                "there is no house `{word}`; the houses are {}, of the kinds {}",
                sets::house_list(layout),
                house_kinds(layout).join(", ")
            ),
        })
    };
    words.iter().map(named).flatten_ok().collect()
}
