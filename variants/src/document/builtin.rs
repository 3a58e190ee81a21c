//! The variants in `builtin/`, embedded as text and parsed when used.

use itertools::Itertools;

use super::KindEntry;
use super::source::Source;
use crate::fault::{At, Result, excerpt, suggestion};
use crate::{Diagnostic, Document, Origin};

const BUILTINS: &[Builtin] = include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// The built-in that has no rule, and keeps the default away.
pub(crate) const BLANK: &str = "blank";

/// A variant that ships with coverset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin {
    name: &'static str,
    source: &'static str,
}

/// Every built-in, in alphabetical order.
pub fn builtins() -> impl Iterator<Item = Builtin> {
    BUILTINS.iter().copied()
}

/// The built-in of this name, in any letter case.
pub fn builtin(name: &str) -> Result<Builtin, Diagnostic> {
    Builtin::find(name, At::default()).map_err(|fault| fault.unplaced())
}

impl Builtin {
    pub(crate) fn find(name: &str, at: At) -> Result<Self> {
        builtins().find(|builtin| builtin.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let hint = suggestion(name, &builtins().map(|builtin| builtin.name).collect_vec());
            at.fault("unknown-variant", format!("there is no built-in variant `{}`: {hint}", excerpt(name)))
        })
    }

    /// Each built-in that declares kinds of clue, with those.
    pub(crate) fn with_kinds() -> impl Iterator<Item = (&'static str, Vec<KindEntry>)> {
        let kinds = |builtin: Self| Some((builtin.name, Document::parse(&builtin.file()).ok()?.rules.kinds));
        builtins().filter_map(kinds).filter(|(_, kinds)| !kinds.is_empty())
    }

    pub(crate) fn file(&self) -> Source {
        Source::file(Origin::named(self.name), self.source)
    }

    /// The name that `extends` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its rules in a sentence.
    pub fn about(&self) -> String {
        Document::parse(&self.file()).ok().and_then(|document| document.about).unwrap_or_default()
    }

    /// Its TOML file.
    pub fn source(&self) -> &'static str {
        self.source
    }

    /// A TOML puzzle that extends it. This is the file's last table, `[example]`, in its own layout.
    pub fn example(&self) -> String {
        let body = self.source.lines().skip_while(|&line| line != "[example]").skip(1).join("\n");
        format!("name = \"{0} example\"\nextends = \"{0}\"\n{body}\n", self.name)
    }
}
