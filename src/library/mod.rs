//! The library's first face: plain types and short calls, as a thin layer on [`api`](crate::api).

pub mod answers;
pub mod generator;
pub mod logic;
pub mod puzzle;
pub mod solver;
