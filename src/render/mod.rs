//! Positions and steps for people: words, the terminal, text forms, SVG, DOT and pages.

pub mod dot;
pub mod notes;
pub mod pages;
pub mod picture;
pub mod plain;
pub mod terminal;
pub mod wording;
