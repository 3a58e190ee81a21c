//! The readers, in the order in which they are asked whether the text is their own.

use super::cutter::{Cut, Cutter};
use super::{asides, documents, grid, line, list, sheet};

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

struct Reader {
    form: Form,
    /// Whether the text from the current line on is its own. It may look ahead, but consumes nothing.
    claims: fn(&mut Cutter) -> bool,
    /// Consumes at least the current line, and pushes what it finds.
    read: fn(&mut Cutter),
}

const READERS: [Reader; 8] = [
    Reader { form: Form::List, claims: list::claims, read: list::read },
    Reader { form: Form::Json, claims: documents::claims_json, read: documents::read_json },
    Reader { form: Form::Xml, claims: documents::claims_xml, read: documents::read_xml },
    Reader { form: Form::Link, claims: documents::claims_link, read: documents::read_link },
    Reader { form: Form::Toml, claims: documents::claims_toml, read: documents::read_toml },
    Reader { form: Form::Sheet, claims: sheet::claims, read: sheet::read },
    Reader { form: Form::Line, claims: line::claims, read: line::read },
    Reader { form: Form::Grid, claims: grid::claims, read: grid::read },
];

/// The next puzzle as it stands in the text. What no reader claims is words.
pub(super) fn cut(cutter: &mut Cutter) -> Option<Cut> {
    while cutter.found.is_empty() {
        if cutter.lines.peek(0)?.is_lost() {
            let line = cutter.take();
            cutter.refuse_damaged(&line);
        } else if line::continues_batch(cutter) {
            line::read_bare(cutter);
        } else if !asides::skip(cutter) {
            let named = cutter.form;
            let is_its_own = |reader: &&Reader| match named {
                Some(form) => reader.form == form,
                None => (reader.claims)(cutter),
            };
            READERS.iter().find(is_its_own).map_or(asides::read_words as _, |reader| reader.read)(cutter);
        }
    }
    cutter.found.pop_front()
}
