//! The model behind coverset: layouts, positions, steps with proofs, and the exhaustive search.
//!
//! Nothing here knows a variant's name or size. This crate is internal: only the exports of
//! `coverset` are stable.

mod bits;
mod cache;
pub mod canonical;
mod cell;
mod cell_set;
pub mod check;
mod digits;
pub mod fillings;
pub mod graph;
mod halves;
mod interrupt;
mod memory;
pub mod model;
pub mod notation;
mod position;
mod proof;
pub mod propagate;
mod reasoning;
pub mod reasons;
pub mod search;
mod set;
mod setup;
pub mod solve;
mod step;
pub mod text;
mod view;

pub use bits::{BitRows, Bits};
pub use cell::{Candidate, Cell};
pub use cell_set::CellSet;
pub use digits::{Digit, DigitSet};
pub use interrupt::{Interrupt, Interrupted};
pub use model::{Board, ConstraintId, HouseId, Layout};
pub use position::{Fact, Position};
pub use proof::{Bound, Claim, Group, Hypothesis, Inference, Line, Outcome, Premises, Proof};
pub use reasoning::{Item, Reasoning};
pub use set::Set;
pub use setup::Setup;
pub use step::Step;
pub use text::{JoinText, Text};
