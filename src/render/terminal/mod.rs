//! Text for people at a terminal.

mod borders;
mod diagnostics;
mod grid;
mod legend;
mod marking;
mod steps;
pub mod style;

pub use diagnostics::{error, warning};
pub use grid::{grid, grid_with_marks, marked_grid};
pub use legend::legend;
pub use marking::{Marking, forum_post};
pub use steps::{steps, summary};

/// A user's text with its control characters replaced, so that it cannot drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { if c.is_whitespace() { ' ' } else { '\u{fffd}' } } else { c })
        .collect()
}
