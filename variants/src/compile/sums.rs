//! The sums that `sums` lists.

use coverset_engine::model::{Cage, Condition, Constraint, Spot};
use coverset_engine::{Board, Cell};
use itertools::Itertools;

use super::Compiler;
use super::clues::Built;
use crate::expression::LinearRelation;
use crate::fault::{At, Result, excerpt};
use crate::limits::MAX_GROUPS;
use crate::text::cell_list;

impl Compiler<'_> {
    pub(super) fn add_sums(&mut self) -> Result<()> {
        for (count, (at, entry)) in (1..).zip(self.stack.all("sums", |document| &document.rules.sums)) {
            self.interrupt.check()?;
            at.limit(count, MAX_GROUPS, "sums")?;
            let (at, text) = (at.key("rule"), &entry.rule);
            let LinearRelation { cells, sum } =
                relation(self.builder.board(), self.builder.cages(), text, at)?;
            if cells.is_empty() {
                return Err(at.fault("bad-expression", "this sum depends on no cell"));
            }
            let words = self.sum_words(entry, &cells);
            match self.constraint_builder(text, at).weigh(self.glossary(), cells.clone(), sum)? {
                Some((cells, condition @ Condition::Sum(_))) => {
                    let constraint = Constraint { name: self.names.automatic("s"), cells, condition };
                    let id = self.builder.constraint(constraint).map_err(|error| at.refusal(error))?;
                    self.builder.caption(id, words);
                }
                constraint => self.add_clue(Built::rule("sum", text, words, cells, constraint, at))?,
            }
        }
        Ok(())
    }
}

/// Reads the rule of an entry of `sums`.
pub(crate) fn relation(board: &Board, cages: &[Cage], text: &str, at: At) -> Result<LinearRelation> {
    LinearRelation::parse(text, at, |name| summands(board, cages, name, at))
}

/// The weighted variables whose total a name in a sum stands for.
fn summands(board: &Board, cages: &[Cage], name: &str, at: At) -> Result<Vec<(Cell, i64)>> {
    let (lower, once) = (name.to_lowercase(), |cells: &[Cell]| cells.iter().map(|&cell| (cell, 1)).collect());
    if let Some(unknown) = board.unknown(name) {
        return Ok(unknown.figures.clone());
    }
    if Spot::parse(name.split('.').next().unwrap_or(name), false).is_ok() || board.unplaced(name).is_some() {
        return Ok(once(&cell_list(board, name, at)?));
    }
    let same = |known: &str| known.chars().flat_map(char::to_lowercase).eq(lower.chars());
    cages.iter().find(|cage| same(&cage.name)).map(|cage| once(&cage.cells)).ok_or_else(|| {
        let mut known = match cages {
            [] => "there are no cages".to_owned(),
            [first, ..] => {
                format!("the cages run from {} to {}", first.name, cages[cages.len() - 1].name)
            }
        };
        if !board.unknowns().is_empty() {
            known += &format!(
                ", and the unknowns are {}",
                board.unknowns().iter().map(|one| &one.name).join(", ")
            );
        }
        at.fault("unknown-name", format!("`{}` is neither a cell nor a cage: {known}", excerpt(name)))
    })
}
