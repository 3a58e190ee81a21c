//! The fast path for batches of one-line puzzles: after the first of each length, only the digits are read.

use std::sync::{Arc, OnceLock};

use coverset_engine::model::MAX_CELLS;
use coverset_engine::{Interrupt, Layout, Setup};

use super::variant::Variant;
use crate::compile::Compiled;
use crate::document::Marks;
use crate::{Diagnostic, Document, Puzzle};

/// Per number of cells, the variant and layout of an earlier bare grid.
pub(super) struct KnownLines(Vec<OnceLock<(Arc<Variant>, Arc<Compiled>)>>);

impl KnownLines {
    pub fn new() -> Self {
        Self(vec![OnceLock::new(); MAX_CELLS + 1])
    }

    pub fn load(&self, line: &str) -> Option<Puzzle> {
        let (variant, compiled) = self.0.get(line.len())?.get()?;
        let givens = compiled.alphabet.read_plain_line(line)?;
        let setup = Setup { givens, ..Setup::new(Arc::clone(&compiled.layout)) };
        Some(Puzzle {
            name: None,
            setup,
            warnings: Vec::new(),
            variant: Arc::clone(variant),
            own: None,
            provisional_regions: None,
            missing: None,
        })
    }

    pub fn layout(&self, length: usize) -> Option<&Layout> {
        Some(&self.0.get(length)?.get()?.1.layout)
    }

    /// Keeps the layout of a bare grid, unless its variant adds something that [`Self::load`] would miss.
    pub fn remember(&self, puzzle: &Puzzle, interrupt: Interrupt) -> Result<(), Diagnostic> {
        let (variant, board, blank) = (&puzzle.variant, puzzle.setup.layout.board(), Document::default());
        let has_no_marks =
            variant.under(&blank).documents().all(|(_, document)| document.marks == Marks::default());
        if has_no_marks && puzzle.name.is_none() && puzzle.warnings.is_empty() {
            let compiled =
                variant.layout(&blank, board.size(), interrupt).map_err(|fault| fault.unplaced())?;
            self.0[board.cell_count()].get_or_init(|| (Arc::clone(variant), compiled));
        }
        Ok(())
    }
}
