//! From text in any form to documents: [`entries`] splits a stream into puzzles, and [`formats`] reads those
//! that other programs wrote.

pub(crate) mod entries;
pub(crate) mod formats;

pub use entries::{Entries, Entry, Form, decoded};
pub use formats::is_foreign;
