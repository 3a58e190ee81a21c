//! The first stage of loading: from an entry in any format to a document.

use coverset_engine::Interrupt;
use coverset_engine::search::Budget;
use serde_json::Value;

use super::Loader;
use super::translation::Translation;
use crate::document::Marks;
use crate::document::source::{Format, Source};
use crate::import::formats::wording::{self, Demand};
use crate::import::formats::{self, Draft, solution};
use crate::{Diagnostic, Document, Entry};

/// The work that holding all proposals against a link's solution may take: about half a second.
const TRIAL_BUDGET: Budget = Budget(1 << 23);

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

impl<'a> Reading<'a> {
    pub fn of_entry(entry: &'a Entry, loader: &Loader, interrupt: Interrupt) -> Result<Self, Diagnostic> {
        let source = &entry.source;
        match (&entry.draft, source.format) {
            (Some(draft), _) => Self::of_draft(Draft::clone(draft), source, loader, interrupt),
            (_, Format::Foreign(format)) => Self::of_draft(
                format.read(&source.text).map_err(|fault| source.diagnose(*fault))?,
                source,
                loader,
                interrupt,
            ),
            (_, Format::Toml | Format::Json) => match Document::parse(source) {
                Ok(document) => Ok(Self { document, source: Some(source), ..Self::default() }),
                Err(fault) => {
                    let draft = formats::payload(&source.text).ok_or(fault)?;
                    Self::of_draft(draft.map_err(|fault| source.diagnose(*fault))?, source, loader, interrupt)
                }
            },
            (_, Format::Grid) => Ok(Self::of_grid(&source.text, Some(source))),
            (_, Format::Line(length)) => Ok(Self::of_grid(&source.text[..length], Some(source))),
        }
    }

    pub fn of_tree(tree: &Value) -> Result<Self, Diagnostic> {
        let document = Document::from_json(tree).map_err(|fault| fault.unplaced())?;
        Ok(Self { document, ..Self::default() })
    }

    pub fn of_draft(
        mut draft: Draft,
        source: &'a Source,
        loader: &Loader,
        interrupt: Interrupt,
    ) -> Result<Self, Diagnostic> {
        draft.read_drawings(&loader.meanings);
        let budget = std::cell::RefCell::new(TRIAL_BUDGET);
        let test = |proposed: &Draft, demand| {
            let puzzle = interrupt
                .check()
                .ok()
                .and_then(|()| loader.load_tree(&proposed.keys.clone().into(), interrupt).ok());
            let obeys = |puzzle: crate::Puzzle| {
                proposed.solution.as_ref().is_none_or(|own| {
                    solution::holds(
                        &puzzle.setup,
                        own,
                        demand == Demand::Obeyed,
                        &mut budget.borrow_mut(),
                        interrupt,
                    )
                })
            };
            puzzle.is_some_and(obeys)
        };
        let account = wording::read(&mut draft, &loader.recognised, &test);
        let reading = match draft.bare_givens() {
            Some(givens) => Ok(Self::of_grid(givens, None)),
            None => Self::of_tree(&std::mem::take(&mut draft.keys).into()),
        };
        let translation = Translation { source, draft, account };
        let reading = reading.map_err(|fault| translation.place(fault))?;
        Ok(Self { translation: Some(translation), ..reading })
    }

    fn of_grid(givens: &str, source: Option<&'a Source>) -> Self {
        let marks = Marks { givens: Some(givens.to_owned()), ..Marks::default() };
        let document = Document { marks, ..Document::default() };
        Self { document, is_bare_grid: true, source, translation: None }
    }
}
