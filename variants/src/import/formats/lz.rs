//! LZ-String in its base64 form. The `lz-str` crate compresses, but its decompressor has no bound on
//! what a short payload may expand to, so that half is written here.

use super::{damaged, unescaped};
use crate::fault::{At, Result};
use crate::limits::MAX_DECOMPRESSED;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The codes that are not phrases: a new character of 8 bits, one of 16, and the end.
const RESERVED_CODES: usize = 3;

/// A payload that is safe in a link.
pub(crate) fn compress(text: &str) -> String {
    lz_str::compress_to_base64(text).trim_end_matches('=').replace('+', "%2B").replace('/', "%2F")
}

pub(super) fn decompress(payload: &str, format: &str) -> Result<String> {
    let payload = unescaped(payload).replace(' ', "+");
    let sextet = |byte| ALPHABET.iter().position(|&known| known == byte);
    let sextets: Option<Vec<usize>> = payload.trim_end_matches('=').bytes().map(sextet).collect();
    let sextets =
        sextets.ok_or_else(|| damaged(format, "the link holds a character that cannot be in it"))?;
    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let cut_short = || damaged(format, "the link is cut short or altered");
    let mut number = |width: u32| {
        (0..width).try_fold(0, |number, place| Some(number | bits.next()? << place)).ok_or_else(cut_short)
    };
    // Every phrase is a stretch of the output: an earlier phrase, and the character after it.
    let (mut text, mut phrases, mut previous) = (Vec::<u16>::new(), Vec::new(), None::<(usize, usize)>);
    loop {
        let (start, codes) = (text.len(), RESERVED_CODES + phrases.len() + usize::from(previous.is_some()));
        let grown = previous.map(|(start, end)| (start, end + 1));
        match number(usize::BITS - (codes - 1).leading_zeros())? {
            2 => return String::from_utf16(&text).map_err(|_| cut_short()),
            code @ (0 | 1) => {
                text.push(number(8 << code)? as u16);
                phrases.push((start, start + 1));
                phrases.extend(grown);
            }
            code => {
                phrases.extend(grown);
                let &(from, to) = phrases.get(code - RESERVED_CODES).ok_or_else(cut_short)?;
                At::default().limit(
                    start + to - from,
                    MAX_DECOMPRESSED,
                    "characters in a decompressed link",
                )?;
                (from..to).for_each(|index| text.push(text[index]));
            }
        }
        previous = Some((start, text.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_undoes_the_crates_compression() {
        let texts = [
            "",
            "a",
            "aaaaaaaaaa",
            "abababab",
            "Grüße 数独 🧩",
            &(0..2000).map(|n| (n * n).to_string()).collect::<String>(),
        ];
        for text in texts {
            assert_eq!(decompress(&compress(text), "test").unwrap(), text);
        }
    }

    #[test]
    fn a_short_payload_cannot_expand_without_bound() {
        let bomb = compress(&"a".repeat(MAX_DECOMPRESSED + 1));
        assert!(bomb.len() < 10_000);
        assert_eq!(decompress(&bomb, "test").unwrap_err().code, "limit");
        assert_eq!(decompress(&bomb[..100], "test").unwrap_err().code, "bad-link");
    }
}
