//! The fields of a line that a spreadsheet or a database wrote.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// The separators, with the one that is least likely to be part of a field first.
pub(super) const SEPARATORS: [u8; 4] = *b"\t;,|";

/// Whether a line has separators and nothing between them.
pub(super) fn is_empty_record(line: &str) -> bool {
    line.bytes().all(|byte| SEPARATORS.contains(&byte) || b" \"".contains(&byte))
        && (line.contains([',', ';', '\t']) || line.contains("||") || line.trim() == "\"\"")
}

/// The first separator that occurs at least `times` times.
pub(super) fn separator_of(line: &str, times: usize) -> Option<u8> {
    SEPARATORS
        .into_iter()
        .find(|&separator| memchr::memchr_iter(separator, line.as_bytes()).nth(times - 1).is_some())
}

/// Splits CSV records. It keeps its parsers, which are slow to build.
#[derive(Default)]
pub(super) struct FieldParser {
    parsers: Vec<(u8, Box<Reader>)>,
}

impl FieldParser {
    /// The trimmed fields of a record, or `None` if it ends inside quotes.
    pub fn split(&mut self, record: &str, separator: u8) -> Option<Vec<String>> {
        let known = self.parsers.iter().position(|(known, _)| *known == separator).unwrap_or_else(|| {
            let parser = ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(0)).build();
            self.parsers.push((separator, parser.into()));
            self.parsers.len() - 1
        });
        let parser = &mut self.parsers[known].1;
        parser.reset();
        let record = [record.as_bytes(), &[0]].concat();
        let (mut rest, mut field, mut fields) = (&record[..], vec![0; record.len()], Vec::new());
        while !rest.is_empty() {
            let (ReadFieldResult::Field { .. }, read, written) = parser.read_field(rest, &mut field) else {
                return None;
            };
            fields.push(String::from_utf8_lossy(&field[..written]).trim().to_owned());
            rest = &rest[read..];
        }
        Some(fields)
    }
}
