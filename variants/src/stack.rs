//! A puzzle's document on top of those it extends. They are merged by looking through them, so that
//! every value keeps the file that it came from.

use crate::Diagnostic;
use crate::document::source::Source;
use crate::document::{Document, Marks, Merge};
use crate::fault::{At, Fault};

/// A built-in or a file that a puzzle extends.
#[derive(Debug)]
pub(crate) struct Layer {
    pub source: Source,
    pub document: Document,
    pub is_builtin: bool,
}

/// Ancestors before descendants, each once, and the puzzle's own document last.
#[derive(Clone, Copy)]
pub(crate) struct Stack<'a> {
    pub parents: &'a [Layer],
    pub own: &'a Document,
}

impl<'a> Stack<'a> {
    pub fn documents(self) -> impl DoubleEndedIterator<Item = (usize, &'a Document)> + Clone {
        let parents = self.parents.iter().map(|layer| &layer.document).enumerate();
        parents.chain([(self.parents.len(), self.own)])
    }

    /// The puzzle's own document.
    pub fn top(self) -> At {
        At::layer(self.parents.len())
    }

    pub fn is_builtin(self, layer: usize) -> bool {
        self.parents.get(layer).is_some_and(|layer| layer.is_builtin)
    }

    /// The document that a place lies in.
    pub fn document(self, at: At) -> &'a Document {
        self.parents.get(at.layer).map_or(self.own, |layer| &layer.document)
    }

    /// Whether a cage forbids repeats, unless it says.
    pub fn has_distinct_cages(self) -> bool {
        self.last("distinct_cages", |document| &document.rules.distinct_cages)
            .is_none_or(|(_, &distinct)| distinct)
    }

    /// A key that replaces: its last value.
    pub fn last<T>(
        self,
        key: &'static str,
        get: impl Fn(&'a Document) -> &'a Option<T>,
    ) -> Option<(At, &'a T)> {
        let (layer, value) =
            self.documents().rev().find_map(|(layer, own)| Some((layer, get(own).as_ref()?)))?;
        Some((At::layer(layer).key(key), value))
    }

    /// A list that appends: all its entries. Those of built-ins come first, so that folding the files
    /// into one document keeps the order.
    pub fn all<T: 'a>(
        self,
        key: &'static str,
        get: impl Fn(&'a Document) -> &'a Vec<T>,
    ) -> impl Iterator<Item = (At, &'a T)> {
        let part =
            move |builtin| self.documents().filter(move |&(layer, _)| self.is_builtin(layer) == builtin);
        part(true).chain(part(false)).flat_map(move |(layer, document)| {
            let entries = get(document).iter().enumerate();
            entries.map(move |(index, entry)| (At::layer(layer).key(key).index(index), entry))
        })
    }

    /// What the files add to the built-ins, as one document without `extends`, size or marks.
    pub fn folded(self) -> Document {
        let mut merged = Document::default();
        self.documents().for_each(|(layer, document)| merged.merge(document, self.is_builtin(layer)));
        Document { format: None, extends: None, size: None, marks: Marks::default(), ..merged }
    }

    /// The last value, unless a built-in gives it.
    pub fn kept<T: Clone + 'a>(self, get: impl Fn(&'a Document) -> &'a Option<T>) -> Option<T> {
        self.last("", get).filter(|(at, _)| !self.is_builtin(at.layer)).map(|(_, value)| value.clone())
    }

    /// Places a fault in the file that has it. Nobody can edit a built-in, so a fault in one is shown
    /// where the puzzle extends it.
    pub fn diagnose(self, mut fault: Fault, own: Option<&Source>) -> Diagnostic {
        match self.parents.get(fault.at.layer) {
            Some(layer) if !layer.is_builtin => return layer.source.diagnose(fault),
            Some(layer) => {
                let message = format!("{}: {}", layer.source.origin.name, fault.message);
                fault = *self.top().key("extends").fault(fault.code, message).naming(fault.cells);
            }
            None => {}
        }
        match own {
            Some(source) => source.diagnose(fault),
            None => fault.unplaced(),
        }
    }
}
