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
pub mod layout;
mod memory;
pub mod notation;
mod position;
mod proof;
mod reasoning;
pub mod search;
mod set;
mod setup;
pub mod solve;
mod step;
pub mod text;
pub mod trial;
mod view;

pub use bits::{BitRows, Bits};
pub use cell::{Candidate, Cell};
pub use cell_set::CellSet;
pub use digits::{Digit, DigitSet};
pub use interrupt::{Interrupt, Interrupted};
pub use layout::{Board, ConstraintId, HouseId, Layout};
pub use position::{Fact, Position};
pub use proof::{Bound, Outcome, Premises, Proof};
pub use reasoning::{Item, Reasoning};
pub use set::Set;
pub use setup::Setup;
pub use step::Step;
pub use text::{JoinText, Text};
