//! Explains, counts, rates and generates Sudoku variants.
//!
//! ```
//! use coverset::{Puzzle, Status};
//!
//! let puzzle = Puzzle::parse(
//!     r#"
//!     extends = "diagonal"
//!     givens = "12.. .... .... .3.."
//!     "#,
//! )?;
//! assert_eq!(puzzle.count(10).solutions, 1);
//!
//! let solve = puzzle.solve();
//! assert_eq!(solve.status, Status::Solved);
//! for step in &solve.steps {
//!     println!("{}: {}", step.name, step.text);
//! }
//! # Ok::<(), coverset::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | read a puzzle, or many of one variant | [`Puzzle::parse`], [`Variant`] |
//! | solve, hint, count, rate or draw | the methods of [`Puzzle`] |
//! | choose the rules, or cancel | [`Solver`] |
//! | add a technique | [`Rule`] |
//! | experiment with base and cover sets | [`Logic`] |
//! | make puzzles | [`Generator`] |
//!
//! With `default-features = false` it has no command line, server or image crate, and builds for
//! WebAssembly. It never prints, opens a file or reads a clock.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the command uses the rest of these modules")
)]

mod face;
mod generate;
mod notes;
mod picture;
mod profile;
mod wording;

// Only these print, open files and sockets, or read the clock or the environment.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod pages;
#[cfg(feature = "cli")]
mod plain;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use face::answers::{Candidate, Cell, Count, Hint, Rating, Solve, Status, Step};
pub use face::error::{Error, ErrorKind};
pub use face::generator::{Generated, Generator};
pub use face::logic::{Evaluation, Logic, Query};
pub use face::puzzle::{Puzzle, Variant};
pub use face::rule::{Deduction, House, Position, Rule};
pub use face::solver::Solver;
pub use generate::{Band, Symmetry};
