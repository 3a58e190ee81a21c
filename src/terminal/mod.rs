//! Text for people at a terminal.

mod borders;
mod diagnostics;
mod grid;
mod legend;
mod marking;
mod steps;
pub mod style;

use coverset_variants::Puzzle;
pub use diagnostics::{complain, error, warning};
pub use grid::{grid, grid_with_marks, marked_grid};
pub use legend::legend;
pub use marking::{Marking, forum_post};
pub use steps::steps;

use crate::json::{Record, Status};

/// A user's text with its control characters replaced, so that it cannot drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { if c.is_whitespace() { ' ' } else { '\u{fffd}' } } else { c })
        .collect()
}

/// The puzzle's name on a line of its own, if it has one.
pub fn title(puzzle: &Puzzle) -> String {
    puzzle.name.as_ref().map(|name| style::strong(&printable(name)) + "\n").unwrap_or_default()
}

/// The status and the reason of a puzzle that did not get what was asked.
pub fn verdict(record: &Record) -> String {
    let status = match record.status {
        Status::Stuck => "Stuck:",
        Status::Undecided => "Undecided:",
        Status::Multiple => "Not unique:",
        Status::Contradiction => "No solution:",
        Status::Timeout => "Timeout:",
        Status::Error | Status::Solved | Status::Ok => "Failed:",
    };
    format!("{} {}.", style::bad(status), printable(record.reason.as_deref().unwrap_or_default()))
}
