//! What stands around puzzles: empty lines, comments, rules, markup and words.

use itertools::Itertools;

use super::splitter::{Splitter, unreadable};
use crate::text::{is_blank, is_border, is_rule};

/// Whether a line opens or closes a block of code, or is a file's own preamble.
pub(super) fn is_markup(line: &str) -> bool {
    let starts = ["```", "[code", "[/code", "code:", "[quote", "[/quote", "[puzzle]", "[state]", "sep="];
    let line = line.trim_start().trim_start_matches('"').as_bytes();
    matches!(line.first(), Some(b'`' | b'[' | b'c' | b'C' | b's' | b'S'))
        && starts.iter().any(|start| {
            line.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
        })
}

/// Whether a line is empty, a comment or a rule.
pub(super) fn is_filler(line: &str) -> bool {
    let line = line.trim_start_matches(is_border);
    // In pencil marks, `#23` is a cell that someone points at.
    let is_comment = line.starts_with('#') && crate::import::formats::pencil_marks::row_width(line).is_none();
    line.is_empty() || is_comment || is_rule(line)
}

/// Words are a title or a remark, except right after a puzzle on one line, where each line gets an answer.
pub(super) fn read_words(splitter: &mut Splitter) {
    let line = splitter.take();
    if splitter.is_after_line() && !splitter.is_paste {
        return splitter.refuse(&line, unreadable(&line));
    }
    splitter.set_aside(line.written());
    splitter.title.get_or_insert(line);
}

/// Whether a line is words, whatever stands around it.
pub(super) fn is_prose(line: &str) -> bool {
    let content = line.split('#').next().unwrap_or(line).trim();
    // Letters up to g may be the digits of a 16x16.
    let is_word = |run: &str| run.len() >= 3 && run.contains(|letter| letter > 'g' && !is_blank(letter));
    let has_few_blanks = content.matches(['.', '0', '*', '_']).count() * 8 < content.len();
    let has_words = content.split(|character: char| !character.is_lowercase()).any(is_word)
        && (content.starts_with(char::is_uppercase) || has_few_blanks);
    let names_cell = |run: &[u8]| matches!(run, [b'r', row, b'c', column] if row.is_ascii_digit() && column.is_ascii_digit());
    let repeats_letters = is_mostly_letters(content) && !content.matches(char::is_alphabetic).all_unique();
    has_words
        || repeats_letters && has_few_blanks
        || content.starts_with("No. ")
        || content.as_bytes().windows(4).any(names_cell)
        || is_date(content)
}

pub(super) fn is_mostly_letters(line: &str) -> bool {
    let letters = line.matches(|sign: char| sign.is_alphabetic() && !is_blank(sign)).count();
    letters * 2 > line.matches(|sign: char| !is_border(sign) && !",;\"".contains(sign)).count()
}

/// `2024-03-17` or `17/3/2024`.
pub(super) fn is_date(text: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20") && part.parse::<u16>().is_ok();
    let is_day = |part: &str| part.len() <= 2 && part.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
    let parts = text.trim_matches([',', ';', '\t', '"', ' ']).split(['-', '/', '.']).collect_tuple();
    parts.is_some_and(|(first, middle, last)| {
        is_day(middle) && (is_year(first) && is_day(last) || is_day(first) && is_year(last))
    })
}
