//! Splitting the lines of a drawn grid into cells, without knowing the board.

use coverset_engine::model::MAX_DIGITS;

/// Each character with its slice of the text.
pub(super) fn characters(text: &str) -> impl Iterator<Item = (char, &str)> {
    text.char_indices().map(|(start, character)| (character, &text[start..start + character.len_utf8()]))
}

/// Whether a character marks an open cell, where it is not a symbol.
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '0' | '-' | '*' | '_' | '?' | 'x' | 'X' | '·' | '•' | '…')
}

/// Whether a character only separates cells.
pub(crate) fn is_border(character: char) -> bool {
    character.is_whitespace() || matches!(character, '|' | '¦' | '\u{feff}' | '\u{2500}'..='\u{257f}')
}

/// The line without its comment.
fn content(line: &str) -> &str {
    line.split_once('#').map_or(line, |(content, _)| content)
}

/// Whether a line is a horizontal rule, such as `+---+---+` or `.----.----.`.
pub(crate) fn is_rule(line: &str) -> bool {
    line.chars().all(|character| is_border(character) || "-=+*.:'`".contains(character))
        && ["--", "==", "+", "─", "━", "═"].iter().any(|stroke| line.contains(stroke))
}

/// The groups of characters between spaces and borders.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let line = Some(content(line)).filter(|line| !is_rule(line));
    line.into_iter().flat_map(|line| line.split(is_border)).filter(|token| !token.is_empty())
}

/// Reads the lines of one grid in order.
#[derive(Default)]
pub(crate) struct RowReader {
    /// The width of a row that had dashes for blanks. As many dashes alone are then a row, not a rule.
    dashed_width: Option<usize>,
}

impl RowReader {
    /// The cells of a line: none for a rule, a comment or an empty line.
    pub fn cells<'a>(&mut self, line: &'a str) -> Vec<&'a str> {
        let line = content(line);
        let mut cells = Vec::with_capacity(line.len());
        for (character, cell) in characters(line).filter(|&(character, _)| !is_border(character)) {
            cells.push(cell);
            if character == '…' {
                cells.extend([cell; 2]);
            }
        }
        if is_rule(line) {
            let is_row = self.dashed_width == Some(cells.len()) && cells.iter().all(|&cell| cell == "-");
            return if is_row { cells } else { Vec::new() };
        }
        if line.contains('-') {
            self.dashed_width = Some(cells.len());
        }
        if cells.len() < line.len() && has_spaced_numbers(line) { tokens(line).collect() } else { cells }
    }
}

/// Whether a row spells its cells as numbers: `9 6 . 11` in a large grid, or `-1` for an open cell.
fn has_spaced_numbers(line: &str) -> bool {
    let is_cell =
        |token: &str| token.len() <= 2 && (token.parse::<i8>().is_ok() || token.chars().all(is_blank));
    let is_small_cell = |token: &str| token.len() == 1 || token == "-1";
    tokens(line).all(is_cell)
        && match tokens(line).count() {
            4..10 => tokens(line).all(is_small_cell),
            count => (10..=MAX_DIGITS).contains(&count),
        }
}

/// The rows of a whole grid, each a list of cells.
pub(super) fn rows(text: &str) -> Vec<Vec<&str>> {
    let mut reader = RowReader::default();
    text.lines().map(|line| reader.cells(line)).filter(|cells| !cells.is_empty()).collect()
}
