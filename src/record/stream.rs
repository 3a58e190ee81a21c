//! Cutting a stream into saved solves.

use std::io::{BufRead, Read};

use coverset_variants::Diagnostic;

/// The longest saved solve. The case analysis of a very hard puzzle takes tens of megabytes.
const MAX_RECORD_BYTES: usize = 1 << 29;

/// Each record with its line. A record is one line, or runs from a line `{` to a line `}` as a
/// pretty-printer leaves it.
pub fn records(mut reader: impl BufRead) -> impl Iterator<Item = (usize, Result<Vec<u8>, Diagnostic>)> {
    let (mut line, mut has_any, mut is_over) = (0, false, false);
    std::iter::from_fn(move || {
        let (mut text, mut first) = (Vec::new(), line + 1);
        while !is_over {
            let start = text.len();
            let read =
                reader.by_ref().take((MAX_RECORD_BYTES + 1 - start) as u64).read_until(b'\n', &mut text);
            line += 1;
            is_over = !matches!(read, Ok(1..)) || text.len() > MAX_RECORD_BYTES;
            if let Err(error) = read {
                return Some((line, Err(Diagnostic::new("unreadable-file", error.to_string()))));
            } else if text.len() > MAX_RECORD_BYTES {
                return Some((
                    first,
                    Err(Diagnostic::new(
                        "too-large",
                        format!("a saved solve is limited to {MAX_RECORD_BYTES} bytes"),
                    )),
                ));
            }
            let last = text[start..].trim_ascii_end();
            if start == 0 && last.is_empty() {
                (text, first) = (Vec::new(), line + 1);
            } else if is_over || (start == 0 && last != b"{") || last == b"}" {
                has_any = true;
                return Some((first, Ok(text)));
            }
        }
        (!std::mem::replace(&mut has_any, true))
            .then(|| (1, Err(Diagnostic::new("bad-solve", "there is no saved solve to verify"))))
    })
}
