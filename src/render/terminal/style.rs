//! The few styles in use. Output strips them where colour is not wanted.

use anstyle::{AnsiColor, Style};

fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// Titles and givens.
pub fn strong(text: &str) -> String {
    paint(Style::new().bold(), text)
}

/// Step numbers, pencil marks and legends.
pub fn faint(text: &str) -> String {
    paint(Style::new().dimmed(), text)
}

/// Technique names and digits found.
pub fn accent(text: &str) -> String {
    paint(AnsiColor::Cyan.on_default(), text)
}

/// Success.
pub fn good(text: &str) -> String {
    paint(AnsiColor::Green.on_default().bold(), text)
}

/// Warnings, assumptions and cage clues.
pub fn notable(text: &str) -> String {
    paint(AnsiColor::Yellow.on_default(), text)
}

/// Errors and failure.
pub fn bad(text: &str) -> String {
    paint(AnsiColor::Red.on_default().bold(), text)
}

/// Text without these styles. No other escape can be in it, since users' text is made printable.
pub fn stripped(text: &str) -> String {
    let mut parts = text.split('\x1b');
    parts
        .next()
        .into_iter()
        .chain(parts.map(|part| part.split_once('m').map_or("", |(_, rest)| rest)))
        .collect()
}
