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
//! | set every option, verify, export, or work through a batch | [`api`] |
//!
//! All of these answer in the types of [`api`], so each [`Step`] has its proof, and each [`api::Answer`] its JSON.
//!
//! With `default-features = false` it has no command line, server or image crate, and builds for
//! WebAssembly. It never prints, opens a file or reads a clock.

#![warn(unnameable_types)]
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the workbench and the command use the rest"))]

// The core, and what it stands on.
pub mod api;
mod generate;
mod record;
mod render;

// The fronts. Only the last two print, open files and sockets, or read the clock or the environment.
mod library;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod web;

pub use api::error::{Error, ErrorKind};
pub use api::own_rule::{Deduction, House, Position, Rule};
pub use api::plain::{Candidate, Cell};
pub use api::{Band, Status, Step, Symmetry};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use library::answers::{Count, Generated, Solve};
pub use library::generator::Generator;
pub use library::logic::{Logic, Query};
pub use library::puzzle::{Puzzle, Variant};
pub use library::solver::Solver;

/// The manual's Rust examples are doc tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/guides/programmer.md"), include_str!("../docs/logic.md"))]
struct Manual;
