//! A profile's text, with its faults placed as a document's are.

use coverset_engine::solve::Profile;
use coverset_rules::profiles;
use coverset_variants::{Diagnostic, Place, check_format};

/// `source` names the text in a fault.
pub fn parse(text: &str, source: &str) -> Result<Profile, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}');
    let placed = |diagnostic: Diagnostic, span: std::ops::Range<usize>| {
        let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let columns = (span.start - start).min(line.len())..(span.end - start).min(line.len());
        let place = Place {
            source: source.to_owned(),
            line: text[..start].lines().count() + 1,
            text: line.to_owned(),
            columns,
        };
        Diagnostic { place: Some(place.into()), ..diagnostic }
    };
    if let Some((format, span)) = profiles::format_of(text) {
        check_format(format).map_err(|diagnostic| placed(diagnostic, span))?;
    }
    profiles::parse(text).map_err(|error| placed(Diagnostic::new("bad-profile", error.message), error.span))
}
