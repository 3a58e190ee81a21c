//! Bytes as numbered lines, with look-ahead. Only [`Lines::arrived`] can tell how the bytes were delivered.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::limits::MAX_LINE_BYTES;

const CHUNK_BYTES: usize = 1 << 16;

/// Text as UTF-8, whichever byte order mark it starts with. Bytes that are not UTF-8 pass unchanged.
pub fn decoded<'a>(reader: impl Read + Send + 'a) -> impl Read + Send + 'a {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// What is wrong with the bytes of a line.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Damage {
    /// The text has U+FFFD for each stray byte. That is harmless in a title, a label or a comment.
    Encoding,
    TooLong,
    /// It holds a zero byte, as no text does. The input ends here.
    Binary,
    /// The input ends here.
    Unreadable(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    /// Without its ending or backticks round it, and with full-width characters as their ASCII forms.
    pub text: String,
    /// The text as it was written, where that differs.
    original: Option<String>,
    pub damage: Option<Damage>,
}

impl Line {
    fn new(number: usize, bytes: Vec<u8>) -> Self {
        let damaged = |damage| Self { number, damage: Some(damage), ..Self::default() };
        if memchr::memchr(0, &bytes).is_some() {
            return damaged(Damage::Binary);
        } else if bytes.len() > MAX_LINE_BYTES {
            return damaged(Damage::TooLong);
        }
        let (text, damage) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), Some(Damage::Encoding)),
        };
        if let Some(code) = inline_code(&text) {
            return Self { number, text: code.to_owned(), original: Some(text), damage };
        } else if text.is_ascii() {
            return Self { number, text, original: None, damage };
        }
        // Files of records that were joined keep their byte order marks.
        let original =
            text.strip_prefix('\u{feff}').filter(|rest| rest.starts_with('{')).unwrap_or(&text).to_owned();
        Self {
            number,
            text: original.chars().filter_map(narrowed).collect(),
            original: Some(original),
            damage,
        }
    }

    /// A line of which only the place is shown.
    pub fn blank(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    /// The text for a document, in which every character counts.
    pub fn written(&self) -> &str {
        self.original.as_ref().unwrap_or(&self.text)
    }

    /// Whether the damage leaves no text to read.
    pub fn is_lost(&self) -> bool {
        self.damage.as_ref().is_some_and(|damage| *damage != Damage::Encoding)
    }
}

/// What a line holds between backticks, as chats and forums mark code.
fn inline_code(line: &str) -> Option<&str> {
    let code = line.trim().strip_prefix('`')?.strip_suffix('`')?.trim_matches('`');
    code.contains(char::is_alphanumeric).then_some(code)
}

fn narrowed(character: char) -> Option<char> {
    match character {
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32),
        '\u{3000}' | '\u{a0}' => Some(' '),
        '。' | '・' => Some('.'),
        '\u{200b}' | '\u{feff}' => None,
        _ => Some(character),
    }
}

/// Lines end with LF, CRLF or CR.
pub(super) struct Lines<'a> {
    reader: Box<dyn Read + Send + 'a>,
    /// Whether the writer may be waiting for an answer before it sends more.
    pub is_live: bool,
    chunk: Vec<u8>,
    /// The start of a line whose end has not come, cut just past the limit.
    partial: Vec<u8>,
    is_after_return: bool,
    ahead: VecDeque<Line>,
    count: usize,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        Self {
            reader: Box::new(decoded(reader)),
            is_live: false,
            chunk: Vec::new(),
            partial: Vec::new(),
            is_after_return: false,
            ahead: VecDeque::new(),
            count: 0,
            has_ended: false,
        }
    }

    pub fn next(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead.pop_front()
    }

    /// The line that comes after `offset` others, waited for if need be.
    pub fn peek(&mut self, offset: usize) -> Option<&mut Line> {
        while self.ahead.len() <= offset && !self.has_ended {
            self.read_chunk();
        }
        self.ahead.get_mut(offset)
    }

    /// The same, but a live input is not waited for.
    pub fn arrived(&mut self, offset: usize) -> Option<&mut Line> {
        if self.is_live { self.ahead.get_mut(offset) } else { self.peek(offset) }
    }

    /// The text of a coming line, unless the input ends or is damaged there.
    pub fn text(&mut self, offset: usize) -> Option<&str> {
        self.peek(offset).filter(|line| !line.is_lost()).map(|line| &*line.text)
    }

    /// Ignores the rest of the input.
    pub fn stop(&mut self) {
        self.has_ended = true;
        self.ahead.clear();
    }

    fn read_chunk(&mut self) {
        let mut chunk = std::mem::take(&mut self.chunk);
        // Most inputs are short, so the buffer starts small.
        chunk.resize((chunk.len() * 4).clamp(CHUNK_BYTES / 16, CHUNK_BYTES), 0);
        match self.reader.read(&mut chunk) {
            Ok(0) => {
                if !self.partial.is_empty() {
                    self.end_line();
                }
                self.has_ended = true;
            }
            Ok(length) => self.split(&chunk[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                let damage = Some(Damage::Unreadable(error.to_string()));
                self.ahead.push_back(Line { number: self.count + 1, damage, ..Line::default() });
                self.has_ended = true;
            }
        }
        self.chunk = chunk;
    }

    fn split(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && !self.has_ended {
            if std::mem::take(&mut self.is_after_return) && bytes[0] == b'\n' {
                bytes = &bytes[1..];
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, bytes);
            let room = MAX_LINE_BYTES + 1 - self.partial.len();
            self.partial.extend_from_slice(&bytes[..end.unwrap_or(bytes.len()).min(room)]);
            let Some(end) = end else { return };
            if bytes[end] == 0 {
                self.partial.push(0);
                self.has_ended = true;
            }
            self.is_after_return = bytes[end] == b'\r';
            self.end_line();
            bytes = &bytes[end + 1..];
        }
    }

    fn end_line(&mut self) {
        self.count += 1;
        self.ahead.push_back(Line::new(self.count, std::mem::take(&mut self.partial)));
    }
}
