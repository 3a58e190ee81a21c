//! Short calls for the usual questions. Each asks [`api`](crate::api), and returns its answer.

pub mod answers;
pub mod generator;
pub mod logic;
pub mod puzzle;
pub mod solver;
