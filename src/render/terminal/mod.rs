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

/// Whether a character can drive a terminal, or turn round the text that follows it.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with its control characters replaced.
pub fn printable(text: &str) -> String {
    let shown = |character: char| if character.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|character| if is_control(character) { shown(character) } else { character }).collect()
}

/// JSON or TOML with `\u` escapes for the control characters beyond ASCII, which their writers let through.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character > '~' && is_control(character) {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}
