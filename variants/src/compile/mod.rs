//! From merged documents to a layout.

mod board;
mod boxes;
mod cages;
mod clues;
mod formula;
mod houses;
mod names;
mod pairs;
mod provisional;
mod size;
mod totals;

use std::sync::Arc;

use coverset_engine::layout::{Condition, Constraint, LayoutBuilder, Spot};
use coverset_engine::{Interrupt, Layout};

use crate::document::{GRID_VARIABLES, Need, Rules};
use crate::expression::LinearRelation;
use crate::fault::{At, Fault, Result, excerpt, suggestion};
use crate::limits::MAX_GROUPS;
use crate::stack::Stack;
use crate::text::{Alphabet, cell_list};
use board::Grids;
use boxes::Boxes;
pub(crate) use boxes::default_shape;
use names::Names;

pub(crate) use clues::clue_cells;
pub(crate) use formula::FormulaCache;
pub use provisional::Regions;
pub(crate) use provisional::{provisional_regions, region_map};
pub(crate) use size::size_of;

/// A layout with what it takes to load puzzles on it.
#[derive(Debug)]
pub(crate) struct Compiled {
    pub layout: Arc<Layout>,
    pub alphabet: Alphabet,
    pub warnings: Vec<Fault>,
}

/// A layout under construction. Each kind of constraint adds its methods in a file of its own.
struct Compiler<'a> {
    stack: Stack<'a>,
    grids: Grids,
    builder: LayoutBuilder,
    names: Names,
    warnings: Vec<Fault>,
    interrupt: Interrupt<'a>,
}

pub(crate) fn compile(
    stack: Stack<'_>,
    size: usize,
    formulas: &FormulaCache,
    interrupt: Interrupt,
) -> Result<Compiled> {
    let grids = Grids::read(stack, size)?;
    let builder = LayoutBuilder::new(grids.board(stack, size)?);
    let mut compiler =
        Compiler { stack, grids, builder, names: Names::new(stack), warnings: Vec::new(), interrupt };
    compiler.require_keys()?;
    let boxes = compiler.boxes()?;
    compiler.require_measures(&boxes)?;
    compiler.add_houses(&boxes, formulas)?;
    compiler.add_cages()?;
    compiler.add_sums()?;
    compiler.add_pairs()?;
    compiler.add_clues()?;
    let layout = Arc::new(compiler.builder.build());
    Ok(Compiled { alphabet: Alphabet::new(layout.board()), layout, warnings: compiler.warnings })
}

type IsSet = fn(&Rules) -> bool;

/// The keys that a variant may require.
const REQUIRABLE: [(&str, IsSet); 7] = [
    ("regions", |rules| rules.regions.is_some()),
    ("holes", |rules| rules.holes.is_some()),
    ("values", |rules| rules.values.is_some()),
    ("cages", |rules| !rules.cages.is_empty() || rules.cage_map.is_some()),
    ("sums", |rules| !rules.sums.is_empty()),
    ("pairs", |rules| !rules.pairs.is_empty()),
    ("clues", |rules| !rules.clues.is_empty()),
];

impl Compiler<'_> {
    fn require_keys(&self) -> Result<()> {
        for (at, requirement) in self.stack.all("requires", |document| &document.rules.requires) {
            let Need::Key(key) = &requirement.need else { continue };
            let Some((_, is_set)) = REQUIRABLE.iter().find(|(known, _)| known == key) else {
                let hint = suggestion(key, &REQUIRABLE.map(|(known, _)| known));
                return Err(at
                    .key("key")
                    .fault("bad-value", format!("`{}` cannot be required: {hint}", excerpt(key))));
            };
            if !self.stack.documents().any(|(_, document)| is_set(&document.rules)) {
                return Err(self.stack.top().key("extends").fault("missing-key", &requirement.message));
            }
        }
        Ok(())
    }

    fn require_measures(&self, boxes: &Boxes) -> Result<()> {
        for (at, requirement) in self.stack.all("requires", |document| &document.rules.requires) {
            let Need::Rule(rule) = &requirement.need else { continue };
            let measures = self.measures(boxes);
            let lacks_box = measures.box_shape.is_none() && formula::mentions_box_shape(rule);
            if lacks_box || rule.evaluate(GRID_VARIABLES, &measures.values(), at.key("rule"))? == 0 {
                return Err(self.blame_size().fault("unsuitable-grid", &requirement.message));
            }
        }
        Ok(())
    }

    /// Where to report that the grid's measures do not suit its variant.
    fn blame_size(&self) -> At {
        let shape = self.stack.last("shape", |document| &document.rules.shape).map(|(at, _)| at);
        let size = self.stack.last("size", |document| &document.size).map(|(at, _)| at);
        shape.or(size).unwrap_or(self.stack.top().key("givens"))
    }

    fn add_sums(&mut self) -> Result<()> {
        for (count, (at, text)) in (1..).zip(self.stack.all("sums", |document| &document.rules.sums)) {
            self.interrupt.check()?;
            at.limit(count, MAX_GROUPS, "sums")?;
            let LinearRelation { cells, sum } = LinearRelation::parse(text, at, |name| {
                if Spot::parse(name, false).is_ok() {
                    return cell_list(self.builder.board(), name, at);
                }
                let (cages, lower) = (self.builder.cages(), name.to_lowercase());
                let same = |known: &str| known.chars().flat_map(char::to_lowercase).eq(lower.chars());
                cages.iter().find(|cage| same(&cage.name)).map(|cage| cage.cells.clone()).ok_or_else(|| {
                    let known = match cages {
                        [] => "there are no cages".to_owned(),
                        [first, ..] => {
                            format!("the cages run from {} to {}", first.name, cages[cages.len() - 1].name)
                        }
                    };
                    at.fault(
                        "unknown-name",
                        format!("`{}` is neither a cell nor a cage: {known}", excerpt(name)),
                    )
                })
            })?;
            if cells.is_empty() {
                return Err(at.fault("bad-expression", "this sum depends on no cell"));
            }
            let constraint =
                Constraint { name: self.names.automatic("s"), cells, condition: Condition::Sum(sum) };
            self.builder.constraint(constraint).map_err(|error| at.refusal(error))?;
        }
        Ok(())
    }
}
