//! Puzzle documents and built-in variants: from text to a layout with its givens.
//!
//! [`Entries`] cuts a stream into puzzles, and a [`Loader`] turns each into a [`Puzzle`]:
//!
//! ```text
//! entries -> (formats) -> document -> variant (what it extends) -> compile (the layout) -> text (givens, marks)
//! ```
//!
//! `docs/documents.md` describes the format. This crate is internal: only the exports of `coverset`
//! are stable.

mod builtin;
mod cache;
mod colour;
mod comments;
mod compile;
mod diagnostic;
mod document;
mod entries;
mod expression;
mod fault;
mod formats;
mod invention;
mod limits;
mod link;
mod loader;
mod omissions;
mod overwrite;
mod prose;
mod puzzle;
mod source;
mod stack;
mod stroke;
mod text;
mod variant;
mod version;
mod words;

pub use builtin::{Builtin, builtin, builtins};
pub use colour::{channels, colour_word};
pub use compile::Regions;
pub use diagnostic::{Diagnostic, Place};
pub use document::{Document, schema};
pub use entries::{Entries, Entry, Form, decoded};
pub use formats::{is_foreign, sudokupad_link};
pub use invention::{Inventions, NewClue, OpenKind, Openings};
pub use limits::MAX_DOCUMENT_BYTES;
pub use loader::Loader;
pub use omissions::Omission;
pub use prose::{RulesInWords, cell_in_words, sentence, shown_number};
pub use puzzle::Puzzle;
pub use source::Origin;
pub use stroke::{Piece, Stroke};
pub use version::check_format;

/// The JSON Schema of documents, as [`schema`] makes it.
pub const SCHEMA: &str = include_str!("../document.schema.json");
