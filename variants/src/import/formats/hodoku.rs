//! HoDoKu's library lines, `:0000:x:PUZZLE:REMOVED::`, and their short form `PUZZLE:REMOVED`. A `+` marks
//! a digit entered while solving, and `741` is 7 removed from r4c1.

use itertools::Itertools;

use super::{Draft, damaged};
use crate::fault::{Result, excerpt};

const FORMAT: &str = "HoDoKu";
const CELLS: usize = 9 * 9;

pub(super) fn recognises(line: &str) -> bool {
    let bytes = line.as_bytes();
    if let [b':', first, ..] = bytes {
        return first.is_ascii_digit();
    }
    let Some(sign) = memchr::memchr2(b'+', b':', bytes) else { return false };
    let is_cells = |bytes: &[u8]| bytes.iter().all(|byte| byte.is_ascii_digit() || b".+".contains(byte));
    let is_removal = |word: &str| word.len() == 3 && word.bytes().all(|byte| (b'1'..=b'9').contains(&byte));
    match bytes[sign] {
        b'+' => sign < CELLS && bytes.get(..CELLS).is_some_and(is_cells),
        _ => {
            sign == CELLS
                && is_cells(&bytes[..sign])
                && line[sign + 1..].split(' ').all(is_removal)
                && line[sign..].contains(' ')
        }
    }
}

pub(super) fn read(line: &str) -> Result<Draft> {
    let mut fields = line.split(':').skip(if line.starts_with(':') { 3 } else { 0 });
    let (mut givens, mut placed, mut is_placed) = (String::new(), String::new(), false);
    for character in fields.next().unwrap_or_default().trim().chars() {
        if character != '+' {
            givens.push(if is_placed { '.' } else { character });
            placed.push(if is_placed { character } else { '.' });
        }
        is_placed = character == '+';
    }
    if givens.chars().count() != CELLS {
        return Err(damaged(FORMAT, format!("it has {} cells, not {CELLS}", givens.chars().count())));
    }
    let mut draft = Draft::of_givens(givens);
    draft.set("placed", placed);
    for word in fields.next().unwrap_or_default().split_whitespace() {
        let (digit, row, column) = word.chars().collect_tuple().ok_or_else(|| {
            damaged(FORMAT, format!("`{}` is not a digit, a row and a column", excerpt(word)))
        })?;
        draft.push("eliminated", format!("r{row}c{column}<>{digit}"));
    }
    Ok(draft)
}
