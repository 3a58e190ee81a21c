//! The board and the fixed houses of a variant, compiled once. Each jigsaw or killer then adds only its own
//! regions, cages and clues.

use std::sync::OnceLock;

use coverset_engine::model::{LayoutBuilder, MAX_DIGITS};

use super::board::Grids;
use super::houses::HouseCount;
use super::names::Names;
use super::{FormulaCache, Further, variables};
use crate::document::Rules;
use crate::fault::Result;
use crate::stack::Stack;

/// A layout that has its board, and perhaps its first houses.
#[derive(Clone, Debug)]
pub(super) struct Foundation {
    pub grids: Grids,
    pub builder: LayoutBuilder,
    pub names: Names,
    pub house_count: HouseCount,
}

/// What compiling one puzzle of a variant keeps for the next.
#[derive(Debug, Default)]
pub(crate) struct Precompiled {
    pub(super) formulas: FormulaCache,
    /// Per size, without regions and with them.
    foundations: [[OnceLock<Box<Foundation>>; 2]; MAX_DIGITS],
}

impl Foundation {
    /// The board alone.
    pub fn new(stack: Stack, size: usize, further: &Further) -> Result<Self> {
        let grids = Grids::read(stack, size)?;
        let mut board = grids.board(stack, size)?;
        variables::add_variables(stack, &mut board, further)?;
        Ok(Self {
            grids,
            builder: LayoutBuilder::new(board),
            names: Names::new(stack),
            house_count: HouseCount::default(),
        })
    }
}

impl Precompiled {
    /// Where a puzzle's foundation is kept, unless its own document changes that.
    pub(super) fn foundation(&self, stack: Stack, size: usize) -> Option<&OnceLock<Box<Foundation>>> {
        let Rules {
            values,
            symbols,
            shape,
            box_shape,
            grids,
            holes,
            layers,
            paths,
            cipher,
            houses,
            cages,
            ..
        } = &stack.own.rules;
        let keeps_board = (values, symbols, shape, grids, holes) == (&None, &None, &None, &None, &None)
            && layers.is_empty()
            && paths.is_empty()
            && cipher.is_none();
        // Houses take the names that cages leave.
        let keeps_houses = box_shape.is_none()
            && houses.is_empty()
            && cages.iter().all(|cage| cage.name.is_none() && cage.from.is_none());
        // Cages narrow the range of an unknown total.
        let has_unknowns = stack.documents().any(|(_, document)| !document.rules.unknowns.is_empty());
        let has_regions = stack.documents().any(|(_, document)| document.rules.regions.is_some());
        let finds_regions = stack.documents().any(|(_, document)| document.rules.finds_regions());
        (keeps_board && keeps_houses && !has_unknowns && !finds_regions)
            .then(|| &self.foundations[size - 1][usize::from(has_regions)])
    }
}
