//! The first stage of loading: from an entry in any format to a document.

use coverset_engine::Interrupt;
use serde_json::Value;

use crate::document::Marks;
use crate::fault::{At, excerpt};
use crate::formats::drawings::{Meaning, Unexplained};
use crate::formats::{Draft, solution};
use crate::source::{Format, Source};
use crate::{Diagnostic, Document, Entry, Puzzle};

/// A puzzle's own document, and what the later stages need to know of the text it came from.
#[derive(Default)]
pub(super) struct Reading<'a> {
    pub document: Document,
    /// Whether the text was a grid alone, which cannot say what its symbols are.
    pub is_bare_grid: bool,
    /// The text in which faults can be found by their key path.
    pub source: Option<&'a Source>,
    pub translation: Option<Translation<'a>>,
}

/// What is left of another format once it has become a document.
pub(super) struct Translation<'a> {
    source: &'a Source,
    left_out: Vec<String>,
    solution: Vec<usize>,
    unexplained: Unexplained,
    edit: Option<String>,
}

impl<'a> Reading<'a> {
    pub fn of_entry(entry: &'a Entry, meanings: &[Meaning]) -> Result<Self, Diagnostic> {
        let source = &entry.source;
        match (&entry.draft, source.format) {
            (Some(draft), _) => Self::of_draft(Draft::clone(draft), source, meanings),
            (_, Format::Foreign(format)) => Self::of_draft(
                format.read(&source.text).map_err(|fault| source.diagnose(*fault))?,
                source,
                meanings,
            ),
            (_, Format::Toml | Format::Json) => {
                Ok(Self { document: Document::parse(source)?, source: Some(source), ..Self::default() })
            }
            (_, Format::Grid) => Ok(Self::of_grid(&source.text, Some(source))),
            (_, Format::Line(length)) => Ok(Self::of_grid(&source.text[..length], Some(source))),
        }
    }

    pub fn of_tree(tree: &Value) -> Result<Self, Diagnostic> {
        let document = Document::from_json(tree).map_err(|fault| fault.unplaced())?;
        Ok(Self { document, ..Self::default() })
    }

    pub fn of_draft(mut draft: Draft, source: &'a Source, meanings: &[Meaning]) -> Result<Self, Diagnostic> {
        let unexplained = draft.read_drawings(meanings).map_err(|fault| source.diagnose(*fault))?;
        let reading = match draft.bare_givens() {
            Some(givens) => Ok(Self::of_grid(givens, None)),
            None => Self::of_tree(&draft.keys.into()),
        };
        let translation = Translation {
            source,
            left_out: draft.warnings,
            solution: draft.solution,
            unexplained,
            edit: draft.edit,
        };
        let reading = reading.map_err(|fault| translation.place(fault))?;
        Ok(Self { translation: Some(translation), ..reading })
    }

    fn of_grid(givens: &str, source: Option<&'a Source>) -> Self {
        let marks = Marks { givens: Some(givens.to_owned()), ..Marks::default() };
        let document = Document { marks, ..Document::default() };
        Self { document, is_bare_grid: true, source, translation: None }
    }
}

impl Translation<'_> {
    /// Points at the text as a whole, since the document's keys stand nowhere in it.
    fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        let whole = self.source.diagnose(*At::default().fault(diagnostic.code, "")).place;
        Diagnostic { place: diagnostic.place.clone().or(whole), ..diagnostic }
    }

    /// Places the fault, or warns of what the translation lost.
    pub fn annotate(
        self,
        loaded: Result<Puzzle, Diagnostic>,
        interrupt: Interrupt,
    ) -> Result<Puzzle, Diagnostic> {
        let mut puzzle = loaded.map_err(|fault| self.place(fault))?;
        let doubt = solution::doubt(&puzzle.setup, &self.solution, interrupt);
        let is_whole =
            self.solution.len() == puzzle.setup.layout.board().cell_count() && !self.solution.contains(&0);
        let unread = self.judge_drawings(is_whole, doubt.as_ref()).map_err(|fault| self.place(fault))?;
        let left_out =
            unread.iter().chain(&self.left_out).map(|message| Diagnostic::new("left-out", message));
        let edit = self.edit.iter().map(|message| Diagnostic::new("edited-link", message));
        let warnings = edit.chain(doubt).chain(left_out).chain(puzzle.warnings);
        puzzle.warnings = warnings.map(|warning| self.place(warning)).collect();
        Ok(puzzle)
    }

    /// What to say of the drawings that were left out. Those that may be rules need the solution's word.
    fn judge_drawings(
        &self,
        has_solution: bool,
        doubt: Option<&Diagnostic>,
    ) -> Result<Option<String>, Diagnostic> {
        let Unexplained { guessed, unread, crucial } = &self.unexplained;
        let Some(name) = crucial.as_ref().filter(|_| !has_solution || doubt.is_some()) else {
            let list = Some(unread.join(", ")).filter(|list| !list.is_empty());
            return Ok(
                list.map(|list| format!("these are not read, unless --drawn says what they mean: {list}"))
            );
        };
        let cause = doubt.map_or("the link has no solution to confirm a reading", |doubt| &doubt.message);
        let message = format!(
            "this puzzle has {}, with no rule that coverset can read, and {cause}. Name a kind for each, or none, as in --drawn '{}=none'",
            [&unread[..], guessed].concat().join(", "),
            excerpt(name),
        );
        Err(Diagnostic::new("unsupported-rule", message))
    }
}
