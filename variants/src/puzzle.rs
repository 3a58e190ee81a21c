//! A loaded puzzle, and the way back to a document.

use std::sync::Arc;

use coverset_engine::{Position, Setup};
use itertools::Itertools;

use crate::compile::Regions;
use crate::text::{absent, write_marks};
use crate::variant::{BLANK, Variant};
use crate::{Diagnostic, Document};

/// A puzzle that is ready to solve.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// What its document calls it.
    pub name: Option<String>,
    /// Its layout, givens and marks.
    pub setup: Setup,
    /// What is allowed, but may be a slip.
    pub warnings: Vec<Diagnostic>,
    pub(crate) variant: Arc<Variant>,
    /// Its own document, which a one-line puzzle does without.
    pub(crate) own: Option<Box<Document>>,
    /// The regions that it was loaded with for want of its own.
    pub(crate) provisional_regions: Option<Arc<Regions>>,
}

impl Puzzle {
    /// A document that needs no file or option, and loads back to the same layout, names and setup.
    pub fn document(&self) -> Document {
        self.document_of(&self.setup)
    }

    /// The same, with the placed digits and pencil marks of a position of this puzzle.
    pub fn document_at(&self, position: &Position) -> Document {
        self.document_of(&self.setup_at(position))
    }

    /// The kinds of clue that it may place.
    pub fn kinds(&self) -> Vec<String> {
        let blank = Document::default();
        let kinds = self
            .variant
            .under(self.own.as_deref().unwrap_or(&blank))
            .all("kinds", |document| &document.rules.kinds);
        kinds.map(|(_, kind)| kind.name.clone()).unique().collect()
    }

    /// What the documents that it is made of say about themselves, where that adds to the classic rules.
    pub fn abouts(&self) -> Vec<String> {
        let blank = Document::default();
        let plain = [BLANK, "latin", "classic"]
            .map(|name| crate::builtin(name).map(|plain| plain.about()).unwrap_or_default());
        let documents = self.variant.under(self.own.as_deref().unwrap_or(&blank)).documents();
        documents
            .filter_map(|(_, document)| document.about.clone())
            .filter(|about| !plain.contains(about))
            .collect()
    }

    /// Its givens, with the digits and pencil marks of one of its positions.
    pub fn setup_at(&self, position: &Position) -> Setup {
        let board = position.board();
        let entered = board.variables().filter(|&cell| !position.is_given(cell));
        let placed = entered.filter_map(|cell| Some(cell.with(position.digit(cell)?))).collect();
        let mut setup = Setup { placed, eliminated: Vec::new(), ..self.setup.clone() };
        let marked = setup.position();
        setup.eliminated = absent(board, position.all_candidates());
        setup.eliminated.retain(|&removed| marked.has(removed));
        setup
    }

    /// What a bare grid would lose: the keys of the puzzle's own rules, and the variants that it extends.
    pub fn rules_beyond_classic(&self) -> (Vec<String>, Vec<String>) {
        let blank = Document::default();
        let rules = serde_json::json!(self.own.as_deref().unwrap_or(&blank).rules);
        let keys = rules
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys())
            .filter(|key| !["symbols", "invent"].contains(&key.as_str()));
        (keys.cloned().collect(), self.variant.names())
    }

    pub(crate) fn document_of(&self, setup: &Setup) -> Document {
        Document {
            name: self.name.clone(),
            extends: Some(self.variant.builtins.iter().map(|&name| name.to_owned()).collect()),
            size: Some(setup.layout.board().size()),
            marks: write_marks(setup),
            ..self.variant.under(self.own.as_deref().unwrap_or(&Document::default())).folded()
        }
    }
}
