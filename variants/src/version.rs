//! The version of what users store: documents, profiles and saved solves.

use crate::Diagnostic;

/// The latest that this release reads. A text without a `format` key has version 1.
pub const FORMAT: i64 = 3;

/// Refuses a version that this release cannot read. That comes before any other fault, since a newer
/// text may have keys and values that are unknown here.
pub fn check_format(format: i64) -> Result<(), Diagnostic> {
    match format {
        1..=FORMAT => Ok(()),
        ..1 => Err(Diagnostic::new("bad-value", format!("there is no format {format}: they count from 1"))),
        _ => Err(Diagnostic::new(
            "newer-format",
            format!(
                "this is in format {format}, and this release reads up to format {FORMAT}: update coverset"
            ),
        )),
    }
}
