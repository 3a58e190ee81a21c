//! From a puzzle to what others read: links for other programs, and its rules in words.

mod fpuzzles;
mod prose;
mod sudokupad;

pub use fpuzzles::trigger_effects;
pub use prose::RulesInWords;
pub use sudokupad::sudokupad_link;
