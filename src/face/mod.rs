//! The library's face: plain types that stay stable while the inner crates change.

pub mod answers;
pub mod error;
pub mod generator;
pub mod logic;
pub mod puzzle;
pub mod rule;
pub mod solver;
