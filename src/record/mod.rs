//! Saved solves: steps and proofs as JSON, reading them back, and checking them again.

pub mod proof;
mod saved;
pub mod step;
mod stream;
pub mod values;
mod verify;

pub use saved::SavedSolve;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use stream::records;
pub use verify::{Flaw, replay};

/// The way in which this release counts the `cases` of a step. A better count needs a new number.
pub const CASES_METHOD: u32 = 2;

/// How the work on a puzzle ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// `solve` or `rate` filled the grid.
    Solved,
    /// Any other command gave what was asked.
    #[default]
    Ok,
    /// No rule applies.
    Stuck,
    /// An enumeration reached its cap.
    Undecided,
    /// There are several solutions.
    Multiple,
    /// There is no solution.
    Contradiction,
    /// The caller stopped the work, as `--timeout` does.
    #[serde(rename = "timeout")]
    Stopped,
    /// The input was bad, or a proof failed its check.
    Error,
}
