//! The faults that the readers of all formats report.

use crate::fault::{At, Fault, excerpt};

/// A fault in the text of `format`.
pub(super) fn damaged(format: &str, cause: impl std::fmt::Display) -> Box<Fault> {
    At::default().fault("bad-link", format!("this is not a whole {format} puzzle: {cause}"))
}

/// A rule that would be lost.
pub(super) fn unsupported(format: &str, rule: &str) -> Box<Fault> {
    let message = format!("this {format} puzzle has `{}`, which coverset cannot read", excerpt(rule));
    At::default().fault("unsupported-rule", message)
}

pub(super) fn needs_server(site: &str) -> Box<Fault> {
    let message = format!(
        "this is a short {site} link, whose puzzle is kept on the server: open it, and export the full link"
    );
    At::default().fault("needs-server", message)
}
