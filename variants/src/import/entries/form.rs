//! The forms of text that a user can ask for by name.

/// A way to write puzzles, for text that could be read in more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Rows in brackets, as programs print them.
    List,
    /// JSON documents, or a game saved by GNOME Sudoku.
    Json,
    /// A file of OpenSudoku or KSudoku.
    Xml,
    /// A link, or another program's string.
    Link,
    /// A TOML document.
    Toml,
    /// A spreadsheet with a cell in each field, whose grid starts at its first row and column.
    Sheet,
    /// A puzzle on each line, alone or among other fields.
    Line,
    /// A row on each line: digits, pencil marks or inequality signs.
    Grid,
}

impl Form {
    /// Every form with its name.
    pub const NAMES: [(&str, Self); 8] = [
        ("toml", Self::Toml),
        ("json", Self::Json),
        ("line", Self::Line),
        ("grid", Self::Grid),
        ("sheet", Self::Sheet),
        ("list", Self::List),
        ("link", Self::Link),
        ("xml", Self::Xml),
    ];
}
