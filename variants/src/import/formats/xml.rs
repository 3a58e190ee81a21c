//! The XML files of Sudoku apps, told apart by their root.

use roxmltree::{Document, ParsingOptions};

use super::{Draft, ksudoku, opensudoku};
use crate::fault::{At, Result, excerpt};

/// Each game, or the fault that stands in its place, with its line within `text` from 0.
pub(crate) fn games(text: &str) -> Vec<(usize, Result<Draft>)> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let file = match Document::parse_with_options(text, options) {
        Ok(file) => file,
        Err(error) => {
            let fault = At::default().fault("syntax", format!("this is not valid XML: {error}"));
            return vec![(error.pos().row as usize - 1, Err(fault))];
        }
    };
    let read = match file.root_element().tag_name().name() {
        "opensudoku" => opensudoku::read,
        "ksudoku" => ksudoku::read,
        other => {
            let message = format!(
                "of XML, the files of OpenSudoku and KSudoku are read, and this is `{}`",
                excerpt(other)
            );
            return vec![(0, Err(At::default().fault("unreadable-text", message)))];
        }
    };
    let (mut line, mut passed) = (0, 0);
    let games = file.descendants().filter(|node| node.has_tag_name("game")).map(|game| {
        let start = game.range().start.max(passed);
        line += text[std::mem::replace(&mut passed, start)..start].matches('\n').count();
        (line, read(game))
    });
    games.collect()
}
