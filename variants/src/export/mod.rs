//! From a puzzle to what others read: links for other programs, and its rules in words.

mod fpuzzles;
mod prose;
mod sudokupad;

pub use prose::{RulesInWords, cell_in_words, sentence, shown_number};
pub use sudokupad::sudokupad_link;
