//! HTML pages that need no other file: a solve to walk through, and a booklet to print.

mod booklet;
mod walkthrough;

pub use booklet::{Leaf, booklet};
pub use walkthrough::{Overview, walkthrough};

use crate::render::picture::escaped;

/// The look that the pages and the workbench share.
pub const BASE_STYLE: &str = include_str!("base.css");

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
