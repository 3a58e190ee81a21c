//! A loaded puzzle, and the way back to a document.

use std::sync::Arc;

use coverset_engine::{Position, Setup};
use itertools::Itertools;

use super::variant::Variant;
use crate::compile::Regions;
use crate::stack::Stack;
use crate::text::{absent, write_marks};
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
    /// If it came in another program's format: what its document lacks, a line each.
    pub(crate) missing: Option<Vec<String>>,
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

    /// That document as TOML, under comments that list whatever was not read of a link.
    pub fn toml_at(&self, position: &Position) -> String {
        self.toml_of(&self.setup_at(position))
    }

    pub(crate) fn toml_of(&self, setup: &Setup) -> String {
        let comments = self.missing.iter().flatten().map(|line| format!("# {line}\n"));
        comments.chain([self.document_of(setup).to_toml()]).collect()
    }

    /// The first format version that can say its document, and name its variables.
    pub fn format(&self) -> i64 {
        let of_board = if self.setup.layout.board().is_all_drawn() { 1 } else { 2 };
        self.in_stack(|stack| {
            let files = stack.documents().filter(|&(layer, _)| !stack.is_builtin(layer));
            files.map(|(_, document)| document.rules.format()).fold(of_board, i64::max)
        })
    }

    /// The kinds of clue that it may place.
    pub fn kinds(&self) -> Vec<String> {
        self.in_stack(|stack| {
            let kinds = stack.all("kinds", |document| &document.rules.kinds);
            kinds.map(|(_, kind)| kind.name.clone()).unique().collect()
        })
    }

    /// Its givens, with the digits and pencil marks of one of its positions.
    pub fn setup_at(&self, position: &Position) -> Setup {
        let board = position.board();
        let entered = board.variables().filter(|&cell| !position.is_given(cell));
        let placed = entered.filter_map(|cell| Some(cell.with(position.digit(cell)?))).collect();
        let mut setup = Setup { placed, eliminated: Vec::new(), ..self.setup.clone() };
        let marked = setup.seen_position();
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
            .filter(|key| !["author", "symbols", "invent", "recognised"].contains(&key.as_str()));
        (keys.cloned().collect(), self.variant.names())
    }

    /// Looks through its own document and those that it extends.
    pub(crate) fn in_stack<T>(&self, look: impl FnOnce(Stack) -> T) -> T {
        look(self.variant.under(self.own.as_deref().unwrap_or(&Document::default())))
    }

    pub(crate) fn document_of(&self, setup: &Setup) -> Document {
        Document {
            name: self.name.clone(),
            extends: Some(self.variant.builtins.iter().map(|&name| name.to_owned()).collect()),
            size: Some(setup.layout.board().size()),
            marks: write_marks(setup),
            ..self.in_stack(|stack| stack.folded())
        }
    }
}
