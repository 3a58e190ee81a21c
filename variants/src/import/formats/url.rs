//! Recognising a link, and taking it apart.

/// Whether text is a link, with or without its scheme.
pub(super) fn is_link(text: &str) -> bool {
    #[rustfmt::skip]
    let starts = [
        "http://", "https://", "www.", "sudokupad.app/", "f-puzzles.com/", "app.crackingthecryptic.com/",
        "sudokumaker.app/", "sudoku.coach/", "sudokuexchange.com/", "sudokuwiki.org/", "swaroopg92.github.io/",
    ];
    starts.iter().any(|start| {
        text.as_bytes().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    })
}

/// The parts of a link.
pub(super) struct Link<'a> {
    /// What follows the host, up to the query.
    pub path: &'a str,
    pub query: &'a str,
}

impl Link<'_> {
    pub fn parameter(&self, name: &str) -> Option<String> {
        let mut pairs = self.query.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| unescaped(value))
    }
}

pub(super) fn unescaped(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
