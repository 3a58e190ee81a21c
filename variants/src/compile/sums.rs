//! Sums: those that `sums` lists, and any whose terms are more than a number times a digit.

use coverset_engine::layout::{Cage, Condition, Constraint, Relation, Spot, Sum};
use coverset_engine::{Board, Candidate, Cell};
use itertools::Itertools;

use super::Compiler;
use super::clues::Built;
use super::diagram::{Demand, Workshop};
use super::glossary::{Glossary, Source};
use crate::expression::LinearRelation;
use crate::fault::{At, Result, excerpt};
use crate::limits::MAX_GROUPS;
use crate::text::cell_list;

impl Workshop<'_> {
    /// The demand that some terms come to `total`. Each reads some variables, and `value` gives it by its place.
    pub fn add_up(
        self,
        terms: &[Vec<Cell>],
        mut value: impl FnMut(usize, &[Candidate]) -> Result<i64>,
        relation: Relation,
        total: i64,
    ) -> Result<Option<Demand>> {
        let cells = terms.concat();
        let owners =
            terms.iter().enumerate().flat_map(|(term, cells)| cells.iter().map(move |_| term)).collect_vec();
        let step = |index: usize, (sum, pending): &(i64, Vec<Candidate>), digit| {
            let (term, read) = (owners[index], [&pending[..], &[cells[index].with(digit)]].concat());
            let is_whole = read.len() == terms[term].len();
            Ok(Some(if is_whole {
                (sum.saturating_add(value(term, &read)?), Vec::new())
            } else {
                (*sum, read)
            }))
        };
        let goal = Condition::Sum(Sum { weights: Vec::new(), relation, total });
        self.simplest(&cells, &self.scan(&cells, (0, Vec::new()), step, |state| Ok(goal.accepts(state.0)))?)
    }

    /// The demand that `sum` hold of what `cells` are worth.
    pub fn weigh(self, glossary: Glossary, cells: Vec<Cell>, sum: Sum) -> Result<Option<Demand>> {
        let sources = cells.iter().map(|&cell| glossary.worth_of(cell)).collect_vec();
        let is_number = |source: &Source| matches!(*source, Source::Variable(cell) if self.board.takes_only(cell, self.board.numbers()));
        if sources.iter().all(is_number) {
            return Ok(Some((cells, Condition::Sum(sum))));
        }
        let terms = sources.iter().map(|&source| glossary.variables(source)).collect_vec();
        let value = |term: usize, read: &[Candidate]| {
            Ok(sum.weights[term].saturating_mul(glossary.value(sources[term], read).unwrap_or_default()))
        };
        self.add_up(&terms, value, sum.relation, sum.total)
    }
}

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
            match self.workshop(text, at).weigh(self.glossary(), cells.clone(), sum)? {
                Some((cells, condition @ Condition::Sum(_))) => {
                    let constraint = Constraint { name: self.names.automatic("s"), cells, condition };
                    self.builder.constraint(constraint).map_err(|error| at.refusal(error))?;
                }
                demand => self.add_clue(Built::rule("sum", text, cells, demand, at))?,
            }
        }
        Ok(())
    }
}

/// Reads the rule of an entry of `sums`.
pub(crate) fn relation(board: &Board, cages: &[Cage], text: &str, at: At) -> Result<LinearRelation> {
    LinearRelation::parse(text, at, |name| summands(board, cages, name, at))
}

/// The variables whose total a name in a sum stands for.
fn summands(board: &Board, cages: &[Cage], name: &str, at: At) -> Result<Vec<Cell>> {
    let lower = name.to_lowercase();
    if Spot::parse(name.split('.').next().unwrap_or(name), false).is_ok() || board.unknown(name).is_some() {
        return cell_list(board, name, at);
    }
    let same = |known: &str| known.chars().flat_map(char::to_lowercase).eq(lower.chars());
    cages.iter().find(|cage| same(&cage.name)).map(|cage| cage.cells.clone()).ok_or_else(|| {
        let mut known = match cages {
            [] => "there are no cages".to_owned(),
            [first, ..] => {
                format!("the cages run from {} to {}", first.name, cages[cages.len() - 1].name)
            }
        };
        if board.unknowns().next().is_some() {
            known += &format!(", and the unknowns are {}", board.unknowns().map(|(_, name)| name).join(", "));
        }
        at.fault("unknown-name", format!("`{}` is neither a cell nor a cage: {known}", excerpt(name)))
    })
}
