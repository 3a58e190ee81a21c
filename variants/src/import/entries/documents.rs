//! Text that says what it is by how it starts: TOML, JSON, XML, links and other programs' strings.

use serde_json::value::RawValue;

use super::asides::{is_filler, is_markup, is_prose};
use super::lines::Line;
use super::splitter::{Previous, Splitter};
use crate::document::is_key;
use crate::document::source::{Foreign, Format};
use crate::fault::{At, span_of};
use crate::import::formats::{gnome, payload, xml};
use crate::limits::{MAX_COLLECTION_BYTES, MAX_DOCUMENT_BYTES};

/// What to do with a further line of a document.
#[derive(PartialEq)]
pub(super) enum Next {
    Take,
    TakeLast,
    /// It starts the next puzzle.
    Leave,
}

/// Consumes the current line and those that `judge` takes, and returns the first one's number with the
/// text. After a fault the rest cannot be cut reliably, so the input ends.
pub(super) fn gather(
    splitter: &mut Splitter,
    limit: usize,
    mut judge: impl FnMut(&str) -> Next,
) -> Option<(usize, String)> {
    let (first_line, mut text) = (splitter.lines.peek(0)?.number, String::new());
    while let Some(line) = splitter.lines.peek(0) {
        let next = judge(line.written());
        if next == Next::Leave && line.number > first_line {
            break;
        }
        let line = splitter.take();
        text.extend([if line.number > first_line { "\n" } else { "" }, line.written()]);
        if line.damage.is_some() || text.len() > limit {
            match line.damage {
                Some(_) => splitter.refuse_damaged(&line),
                None => splitter.refuse(
                    &Line::blank(line.number),
                    At::default().past_limit(limit, "bytes in a document"),
                ),
            }
            splitter.lines.stop();
            return None;
        } else if next == Next::TakeLast {
            break;
        }
    }
    splitter.previous = Previous::Nothing;
    Some((first_line, text))
}

/// A document goes on to the end of the input, or of the block of code that it is in.
fn gather_all(splitter: &mut Splitter, limit: usize) -> Option<(usize, String)> {
    let is_paste = splitter.is_paste;
    gather(splitter, limit, |line| {
        if is_paste && is_markup(line) && !line.contains('=') { Next::Leave } else { Next::Take }
    })
}

fn key_and_rest(line: &str) -> (&str, &str) {
    let in_key = |character: char| character.is_alphanumeric() || "_-.\"'".contains(character);
    let (key, rest) = line.split_at(line.find(|character| !in_key(character)).unwrap_or(line.len()));
    (key, rest.trim_start())
}

/// A key with its value, a table's heading, or a key whose `=` is missing. A first line that is mistyped
/// in any other way must not pass for a title, so words above a known key count too.
pub(super) fn claims_toml(splitter: &mut Splitter) -> bool {
    if splitter.has_found {
        return false;
    }
    let line = splitter.current().trim().to_owned();
    let (key, rest) = key_and_rest(&line);
    if line.starts_with('[') {
        return line.trim_start_matches(['[', ' ']).starts_with(char::is_alphabetic);
    } else if !key.is_empty() && rest.starts_with('=') && !rest.contains("==")
        || is_key(key) && rest.starts_with([':', '"', '\'', '['])
    {
        return true;
    }
    let next = is_prose(&line)
        .then(|| (1..64).find(|&offset| splitter.lines.text(offset).is_none_or(|line| !is_filler(line))));
    match next.flatten().and_then(|offset| splitter.lines.text(offset)).map(|line| key_and_rest(line.trim()))
    {
        Some((key, rest)) => is_key(key) && rest.starts_with('='),
        None => is_key(key) && !rest.starts_with([',', ';']),
    }
}

pub(super) fn read_toml(splitter: &mut Splitter) {
    let Some((first_line, text)) = gather_all(splitter, MAX_DOCUMENT_BYTES) else { return };
    for line in text.lines() {
        let start = line.find('#').or(line.starts_with("[example").then_some(0));
        start.inspect(|&start| splitter.set_aside(&line[start..]));
    }
    splitter.push_text(first_line, text, Format::Toml);
}

/// An object, or a list that is no grid.
pub(super) fn claims_json(splitter: &mut Splitter) -> bool {
    let line = splitter.current().trim_start();
    line.starts_with('{')
        || line
            .strip_prefix('[')
            .is_some_and(|rest| rest.trim_start().chars().next().is_none_or(|next| "{\"]".contains(next)))
}

/// A record on one line, or a value that goes on until its brackets close.
pub(super) fn read_json(splitter: &mut Splitter) {
    let is_after_line = splitter.is_after_line();
    let line = splitter.current().trim();
    let is_list = line.starts_with('[');
    if !is_list && (is_after_line && line != "{" || !Brackets::default().continues_after(line)) {
        let line = splitter.take();
        splitter.previous = Previous::Line(0);
        return match line.damage {
            Some(_) => splitter.refuse_damaged(&line),
            None => push_object(splitter, line.number, line.written()),
        };
    }
    let mut brackets = Brackets::default();
    let limit = if is_list { MAX_COLLECTION_BYTES } else { MAX_DOCUMENT_BYTES };
    let gathered = gather(splitter, limit, |line| {
        if line.starts_with('{') && !is_list && brackets.depth > 0 && !brackets.admits_object() {
            Next::Leave
        } else if brackets.continues_after(line) {
            Next::Take
        } else {
            Next::TakeLast
        }
    });
    let Some((mut line, text)) = gathered else { return };
    let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(&text) else {
        return push_object(splitter, line, &text);
    };
    let mut passed = 0;
    for item in items.into_iter().map(RawValue::get) {
        let start = span_of(&text, item).start;
        line += text[std::mem::replace(&mut passed, start)..start].matches('\n').count();
        match serde_json::from_str::<String>(item) {
            Ok(puzzle) => super::line::push(splitter, line, puzzle),
            Err(_) => push_object(splitter, line, item),
        }
    }
}

fn push_object(splitter: &mut Splitter, line: usize, text: &str) {
    match gnome::read(text) {
        Some(game) => {
            splitter.set_aside(text);
            splitter.push_draft(line, text.to_owned(), game);
        }
        None => {
            if splitter.asides.is_some() && payload(text).is_some() {
                splitter.set_aside(text);
            }
            splitter.push_text(line, text.to_owned(), Format::Json);
        }
    }
}

pub(super) fn claims_xml(splitter: &mut Splitter) -> bool {
    let name = splitter.current().trim_start().strip_prefix('<');
    name.is_some_and(|name| {
        ["?xml", "!", "opensudoku", "ksudoku"].iter().any(|start| name.starts_with(start))
    })
}

pub(super) fn read_xml(splitter: &mut Splitter) {
    let Some((first_line, text)) = gather_all(splitter, MAX_COLLECTION_BYTES) else { return };
    splitter.set_aside(&text);
    for (line, game) in xml::games(text.trim_start()) {
        splitter.push_draft(first_line + line, String::new(), game);
    }
}

pub(super) fn claims_link(splitter: &mut Splitter) -> bool {
    let line = splitter.lines.text(0).unwrap_or_default();
    Foreign::of_line(line.trim()).is_some()
        && !splitter.table.as_ref().is_some_and(|table| table.names_rules() && table.fits(line))
}

pub(super) fn read_link(splitter: &mut Splitter) {
    let format = Foreign::of_line(splitter.current().trim()).unwrap_or(Foreign::Link);
    let gathered = if format == Foreign::Iss {
        gather_all(splitter, MAX_DOCUMENT_BYTES)
    } else {
        let line = splitter.take();
        splitter.previous = Previous::Line(0);
        Some((line.number, line.text))
    };
    if let Some((line, text)) = gathered {
        splitter.set_aside(if format == Foreign::Sukaku { "" } else { &text });
        splitter.push_text(line, text, Format::Foreign(format));
    }
}

/// The open brackets of JSON text, line by line.
#[derive(Default)]
pub(super) struct Brackets {
    depth: usize,
    /// The last byte outside strings and white space.
    last: u8,
}

impl Brackets {
    /// Reads a line, and tells whether the value goes on. A string that does not close ends it.
    pub fn continues_after(&mut self, line: &str) -> bool {
        let (mut in_string, mut escaped) = (false, false);
        for byte in line.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' | b'[' if !in_string => self.depth += 1,
                b'}' | b']' if !in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.last = byte;
        }
        self.depth > 0 && !in_string
    }

    /// Whether an object may come next, as a list's item or a key's value.
    fn admits_object(&self) -> bool {
        matches!(self.last, b'[' | b':') || (self.last == b',' && self.depth > 1)
    }
}
