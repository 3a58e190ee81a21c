//! Puzzle documents and built-in variants: from text to a layout with its givens, and back.
//!
//! [`Entries`] splits a stream into puzzles, and a [`Loader`] turns each into a [`Puzzle`]. The modules are
//! declared from the bottom up: each group imports only from those before it.
//!
//! `docs/documents.md` describes the format. This crate is internal: only the exports of `coverset`
//! are stable.

// What all share.
mod cache;
mod colour;
mod diagnostic;
mod fault;
mod limits;
mod phrases;
mod version;
mod words;

// Documents: their formulas, their keys, those that they extend, and the grids and cell lists in them.
mod document;
mod expression;
mod stack;
mod text;

// From documents to a layout.
mod compile;

// From text in any form to a document.
mod import;

// Takes an entry through all of the above, to a puzzle.
mod loader;

// From a puzzle to links and words, and to a changed document.
mod edit;
mod export;

pub use colour::{channels, colour_word};
pub use compile::Regions;
pub use coverset_engine::notation::cell_in_words;
pub use diagnostic::{Diagnostic, Place};
pub use document::source::normalised;
pub use document::{Builtin, Document, Origin, builtin, builtins, schema};
pub use edit::{Edit, Inventions, NewClue, Omission, OpenKind, Openings, Piece};
pub use export::{RulesInWords, sudokupad_link, trigger_effects};
pub use import::{Entries, Entry, Form, decoded, is_foreign};
pub use limits::MAX_DOCUMENT_BYTES;
pub use loader::{Loader, Puzzle};
pub use phrases::{sentence, shown_number};
pub use version::{FORMAT, check_format};

/// The JSON Schema of documents, as [`schema`] makes it.
pub const SCHEMA: &str = include_str!("../document.schema.json");
