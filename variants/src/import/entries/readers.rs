//! The readers, in the order in which they are asked whether the text is their own.

use super::asides::{is_filler, is_markup, read_words};
use super::fields::is_empty_record;
use super::splitter::{Found, Previous, Splitter};
use super::{Form, documents, grid, line, list, sheet};
use crate::import::formats::spaced_grid;
use crate::text::is_rule;

struct Reader {
    form: Form,
    /// Whether the text from the current line on is its own. It may look ahead, but consumes nothing.
    claims: fn(&mut Splitter) -> bool,
    /// Consumes at least the current line, and pushes what it finds.
    read: fn(&mut Splitter),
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
pub(super) fn next_entry(splitter: &mut Splitter) -> Option<Found> {
    while splitter.found.is_empty() {
        if splitter.lines.peek(0)?.is_lost() {
            let line = splitter.take();
            splitter.refuse_damaged(&line);
        } else if line::continues_batch(splitter) {
            line::read_bare(splitter);
        } else if !skip_aside(splitter) {
            let named = splitter.form;
            let is_its_own = |reader: &&Reader| match named {
                Some(form) => reader.form == form,
                None => (reader.claims)(splitter),
            };
            READERS.iter().find(is_its_own).map_or(read_words as _, |reader| reader.read)(splitter);
        }
    }
    splitter.found.pop_front()
}

/// Consumes the current line if it is part of no puzzle in any form.
fn skip_aside(splitter: &mut Splitter) -> bool {
    let line = splitter.current();
    if line.starts_with(|first: char| first.is_ascii_digit()) {
        return false;
    }
    let (is_markup, is_empty_record) = (is_markup(line), is_empty_record(line));
    // An empty row may be one of a grid's.
    let is_empty_row = is_empty_record || spaced_grid::row_width(line).is_some();
    if !(is_markup || is_empty_record || is_filler(line))
        || is_empty_row
            && (!is_empty_record
                || splitter.form.is_none_or(|form| form == Form::Sheet) && sheet::claims(splitter))
    {
        return false;
    }
    let line = splitter.take();
    let text = line.text.trim();
    if is_markup {
        splitter.is_paste |= !text.contains('=');
        splitter.in_stages |= text.eq_ignore_ascii_case("[state]");
    } else if is_rule(text) {
        // Simple Sudoku frames the stages of one puzzle with stars.
        splitter.in_stages = text.starts_with(['*', '|']);
    } else {
        splitter.set_aside(line.written());
    }
    if splitter.is_after_line() && !is_empty_record {
        splitter.previous = Previous::Nothing;
    }
    true
}
