//! The solving techniques of coverset, one family a folder, and the profiles that order them.
//!
//! This crate is internal: only the exports of `coverset` are stable.

mod als;
mod cages;
mod catalogue;
mod chains;
mod clues;
mod counting;
mod exocet;
mod fish;
mod forcing;
mod intersections;
mod leftovers;
mod logic;
mod narrowing;
pub mod profiles;
mod relations;
mod scale;
mod simplex;
mod single_digit;
mod singles;
mod subsets;
mod sums;
mod technique;
#[cfg(test)]
mod testing;
mod uniqueness;
mod wings;
pub mod workbench;

pub use catalogue::catalogue;
pub use counting::Tally;
