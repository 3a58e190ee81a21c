//! Errors and warnings, with the line at fault.

use coverset_variants::{Diagnostic, Place};

use super::{printable, style};

/// Of a long line, this many characters are shown on each side of the fault.
const CONTEXT: usize = 40;
/// And this many of the fault itself.
const LONGEST_FAULT: usize = 100;

pub fn error(diagnostic: &Diagnostic) -> String {
    render(&style::bad("error:"), diagnostic)
}

pub fn warning(diagnostic: &Diagnostic) -> String {
    match diagnostic.code {
        "understood" => format!("{} {}\n", style::notable("note:"), printable(&diagnostic.message)),
        _ => render(&style::notable("warning:"), diagnostic),
    }
}

fn render(label: &str, diagnostic: &Diagnostic) -> String {
    let place = diagnostic.place.as_ref().map(|place| snippet(place)).unwrap_or_default();
    format!("{label} {}\n{place}", printable(&diagnostic.message))
}

fn snippet(place: &Place) -> String {
    let Place { source, line, text, columns } = place;
    let heading = format!("  {} {}:{line}\n", style::faint("-->"), printable(source));
    let parts = (text.get(..columns.start), text.get(columns.clone()), text.get(columns.end..));
    let ((Some(before), Some(fault), Some(after)), false) = (parts, text.is_empty()) else { return heading };
    let cut = |text: &str, most: usize| match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    let before: String = cut(&before.chars().rev().collect::<String>(), CONTEXT).chars().rev().collect();
    let (fault, after) = (cut(fault, LONGEST_FAULT), cut(after, CONTEXT));
    let gutter =
        |number: &str| style::faint(&format!("{number:>width$} |", width = line.to_string().len() + 2));
    let carets = " ".repeat(before.chars().count()) + &style::bad(&"^".repeat(fault.chars().count().max(1)));
    format!(
        "{heading}{} {}\n{} {carets}\n",
        gutter(&line.to_string()),
        printable(&(before + &fault + &after)),
        gutter("")
    )
}
