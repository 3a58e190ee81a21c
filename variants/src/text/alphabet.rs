//! What each character of a grid stands for.

use coverset_engine::model::MAX_DIGITS;
use coverset_engine::{Board, Candidate, Cell, Digit};

use super::rows::{is_blank, is_border};

/// Reads digits in the cells and symbols of one board.
#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    pub board: &'a Board,
    pub alphabet: &'a Alphabet,
}

/// Whether grids and lists need a character for themselves, so that it cannot be a symbol.
pub(crate) fn is_reserved(character: char) -> bool {
    (is_blank(character) && !character.is_alphanumeric())
        || is_border(character)
        || character.is_control()
        || "#,;:=<>+'`{}[]\"".contains(character)
}

/// The meaning of one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Digit(Digit),
    Blank,
    /// A blank, unless the author's digits start at 0.
    Zero,
    Unknown,
}

/// A board's symbols, indexed for reading.
#[derive(Debug)]
pub(crate) struct Alphabet {
    symbols: Vec<char>,
    /// Per byte, its digit, or one of the codes below.
    codes: [u8; 256],
}

const BLANK: u8 = MAX_DIGITS as u8;
const ZERO: u8 = BLANK + 1;
const UNKNOWN: u8 = BLANK + 2;

impl Alphabet {
    pub fn new(board: &Board) -> Self {
        let symbols = board.digits().iter().map(|digit| board.symbol(digit)).collect();
        let mut alphabet = Self { symbols, codes: [UNKNOWN; 256] };
        (0..128)
            .filter(|&byte| is_blank(byte.into()))
            .for_each(|byte: u8| alphabet.codes[usize::from(byte)] = BLANK);
        alphabet.codes[usize::from(b'0')] = ZERO;
        // The other letter case serves too, unless it is a symbol of its own.
        for spell in [char::to_ascii_lowercase, char::to_ascii_uppercase, char::clone] {
            for (digit, symbol) in (0..).zip(&alphabet.symbols).filter(|(_, symbol)| symbol.is_ascii()) {
                alphabet.codes[spell(symbol) as usize] = digit;
            }
        }
        alphabet
    }

    pub(super) fn sign(&self, character: char) -> Sign {
        let code = if character.is_ascii() {
            self.codes[character as usize]
        } else {
            let digit = self.symbols.iter().position(|&symbol| symbol == character);
            digit.map_or(if is_blank(character) { BLANK } else { UNKNOWN }, |digit| digit as u8)
        };
        match code {
            BLANK => Sign::Blank,
            ZERO => Sign::Zero,
            UNKNOWN => Sign::Unknown,
            digit => Sign::Digit(Digit(digit)),
        }
    }

    /// The givens of a line with one byte per cell, or `None` if it needs a closer look.
    pub fn read_plain_line(&self, line: &str) -> Option<Vec<Candidate>> {
        let mut givens = vec![Cell(0).with(Digit(0)); line.len()];
        let (mut count, mut seen) = (0, 0u64);
        // Always write and sometimes advance: a branch on blanks would be mispredicted all the time.
        for (index, byte) in line.bytes().enumerate() {
            let code = self.codes[usize::from(byte)];
            givens[count] = Cell::new(index).with(Digit(code));
            count += usize::from(code < BLANK);
            seen |= 1 << code;
        }
        givens.truncate(count);
        let has = |code: usize| seen >> code & 1 != 0;
        // Every doubt about an alphabet starts with its last symbol missing.
        let size = self.symbols.len();
        let may_mislead = size > 9 || (has(ZERO.into()) && has(BLANK.into()));
        (!has(UNKNOWN.into()) && (has(size - 1) || !may_mislead)).then_some(givens)
    }
}
