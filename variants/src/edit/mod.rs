//! Changing a puzzle's document.
//!
//! A setter's [`Edit`] and a solver's [`marks`] are written into its text, whose comments and layout stay.
//! [`invention`] adds a generator's clues, and [`omissions`] leaves out one clue at a time.

mod comments;
mod editor;
mod invention;
mod loss;
mod marks;
mod offering;
mod omissions;
mod pieces;

pub use editor::Edit;
pub use invention::{Inventions, NewClue, OpenKind, Openings};
pub use omissions::Omission;
pub use pieces::Piece;
