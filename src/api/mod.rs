//! Everything that coverset does, as typed questions and answers. The command, the workbench and the rest of
//! this library are thin layers on it. It opens no file, reads no clock and prints nothing.
//!
//! A [`Reader`] turns text into a [`Session`], which answers a [`Question`] with an [`Answer`]. Each answer
//! serializes to the JSON that the command writes, and most have its text too ([`Prose`]).
//!
//! ```
//! use coverset::api::{self, Control, Part, Session, Solve, Status};
//!
//! let session = Session::parse("extends = 'diagonal'\ngivens = '12.. .... .... .3..'")?;
//! let answer = session.ask(&Solve::default())?;
//! assert_eq!(answer.status, Status::Solved);
//!
//! let first = answer.body.steps.iter().next().unwrap();
//! assert!(matches!(first.proof.tree, Part::Enumeration(_)));
//! assert_eq!(first.proof.truths.len(), 1);
//! assert!(first.roles["base"][0].cells.contains(&first.place[0].cell));
//!
//! let saved = answer.to_json();
//! let verdict = api::verify(saved.as_bytes(), &Control::new())?;
//! assert_eq!(verdict.body.verified, Some(answer.body.steps.len()));
//! # Ok::<(), coverset::Error>(())
//! ```
//!
//! A request starts from its `default()`, and has its fields set one by one, since more may come.

mod answer;
mod book;
mod canonical;
mod catalogue;
mod control;
mod convert;
mod count;
pub(crate) mod error;
mod generate;
mod graph;
mod hint;
mod logic;
pub(crate) mod own_rule;
pub(crate) mod plain;
mod question;
mod rate;
mod reader;
mod rules;
mod session;
mod solutions;
mod solve;
mod steps;
mod suggest;
mod variant;
mod verify;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod workbench;

pub use answer::{Answer, Note, Nothing, Prose};
pub use book::{Book, BookPuzzle, Booked};
pub use canonical::{Canonical, Canonised};
pub use catalogue::{Builtin, RuleEntry, builtin, builtins, document_schema, rule_table};
pub use control::{Control, Progress};
pub use convert::{Convert, Converted, Target, booklet};
pub use count::{CandidateCount, Count, Counted};
#[cfg(feature = "cli")]
pub(crate) use coverset_engine::search::Simd;
pub use coverset_variants::Form;
pub use generate::{Collection, Generate, Generated, Series};
pub use graph::{Graph, Graphed, Tier};
pub use hint::{Extent, Hint, Hinted};
pub use logic::{Evaluate, Evaluated, Evaluation, Exocet, Find, Found, Why};
pub use question::{JsonQuestion, Question, question_schema, record_schema};
pub use rate::{Rate, Rated};
pub use reader::{Entry, Reader, Source, document_text, is_link};
pub use rules::Rules;
pub use session::Session;
pub use solutions::{Solution, Solutions};
pub use solve::{Move, Solve, Solved, Stage};
pub use steps::{Document, Steps, Trail};
pub use suggest::{Suggest, Suggested, Suggestion};
pub use variant::{CheckVariant, Checked, HouseReport, VariantReport};
pub use verify::{Verified, saved_solves, verify};

#[cfg(feature = "cli")]
pub(crate) use crate::generate::difficulty::parse_ratings;
pub use crate::generate::{Band, Symmetry};
pub use crate::record::Status;
pub use crate::record::proof::{Case, Denial, Fact, Group, Inference, Part, Premises, Proof, SwapCell};
pub use crate::record::step::{Candidate, Highlight, Reason, Step};
pub use crate::record::values::Values;
#[cfg(feature = "cli")]
pub(crate) use crate::render::terminal::escaped;
#[cfg(feature = "cli")]
pub use convert::png;
pub use error::Error;

/// A thread with this much stack can read, check and write the deepest proof. Only what it uses takes memory.
pub const STACK_BYTES: usize = 16 << 20;
