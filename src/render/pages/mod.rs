//! HTML pages that need no other file: a solve to walk through, and a booklet or a book to print.

pub mod book;
mod booklet;
mod walkthrough;

pub use booklet::{Leaf, booklet};
use coverset_variants::Puzzle;
use itertools::Itertools;
pub use walkthrough::{Overview, walkthrough};

use crate::render::picture::escaped;

/// The look that the pages and the workbench share.
pub const BASE_STYLE: &str = include_str!("base.css");

/// `Diagonal, killer`, from the names of the variants that a puzzle extends.
pub fn variant_in_words(puzzle: &Puzzle) -> String {
    let spelled =
        |name: &String| match name.rsplit(['/', '\\']).next().and_then(|file| file.strip_suffix(".toml")) {
            Some(stem) => stem.replace('_', " "),
            None => name.clone(),
        };
    let names = puzzle.rules_beyond_classic().1.iter().map(spelled).join(", ");
    let mut letters = if names.is_empty() { "classic" } else { &names }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The policy keeps a page off the network, whatever it holds.
fn page(title: &str, style: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{BASE_STYLE}{style}</style>
</head>
<body>
{body}
</body>
</html>
"#,
        escaped(title)
    )
}
