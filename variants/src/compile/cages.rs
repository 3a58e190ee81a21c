//! Cages from `cage_map` with `totals`, and from `cages`.

use coverset_engine::model::{CageClue, Condition, LayoutError, Operator, Relation, Sum, Words};
use coverset_engine::{Board, Candidate, Cell};
use itertools::Itertools;

use super::assignments::assignments;
use super::builder::{Unnamed, is_impossible};
use super::glossary::{Glossary, Source};
use super::{Compiler, Form, totals, words};
use crate::document::{Amount, Total};
use crate::expression::Expression;
use crate::fault::{At, Fault, Result, counted, excerpt};
use crate::limits::{MAX_GROUPS, MAX_TOTAL_SCAN_STATES};
use crate::text::{Map, cell_list, check_drawn};

const STEM: &str = "k";
/// A product of more cells is a choice between the values of its formula.
const MOST_FACTORS: usize = 5;

/// A cage before it is checked.
struct Draft {
    name: String,
    cells: Vec<Cell>,
    clue: Option<(Operator, Amount)>,
    distinct: bool,
}

/// Which part of a cage a fault is about.
enum Part {
    Cells,
    Clue,
}

impl Total {
    fn key_and_clue(&self) -> (&'static str, (Operator, Amount)) {
        let (key, operator) = match self {
            Self::Sum(_) => ("sum", Operator::Sum),
            Self::Product(_) => ("product", Operator::Product),
            Self::Difference(_) => ("difference", Operator::Difference),
            Self::Quotient(_) => ("quotient", Operator::Quotient),
        };
        (key, (operator, self.amount().clone()))
    }
}

/// Reads `15`, `24*`, the name of an unknown sum, or `?`, which is a cage without a clue.
fn parse_total(board: &Board, word: &str, at: At) -> Result<Option<(Operator, Amount)>> {
    if board.unknown(word).is_some()
        || matches!(Glossary::plain(board).source(word, &[]), Some(Source::Spelled(..)))
    {
        return Ok(Some((Operator::Sum, Amount::Formula(Expression::open(word.to_owned(), &[], at)?))));
    }
    if word == "?" {
        return Ok(None);
    }
    let signs = [
        (&['*', 'x', 'X', '×'][..], Operator::Product),
        (&['-', '−'], Operator::Difference),
        (&['/', '÷'], Operator::Quotient),
        (&['+'], Operator::Sum),
    ];
    let signed = signs.into_iter().find_map(|(signs, operator)| Some((word.strip_suffix(signs)?, operator)));
    let (number, operator) = signed.unwrap_or((word, Operator::Sum));
    let total = number.parse().map_err(|_| {
        let message =
            format!("`{}` is not a total: write a number, with + * - or / after it, or `?`", excerpt(word));
        at.fault("bad-total", message)
    })?;
    Ok(Some((operator, Amount::Known(total))))
}

impl Compiler<'_> {
    pub(super) fn add_cages(&mut self) -> Result<()> {
        let distinct = self.stack.has_distinct_cages();
        let mut states = 0;
        let mut list = self.add_mapped_cages(distinct, &mut states)?;
        for (at, entry) in
            self.stack.all("cages", |document| &document.rules.cages).filter(|one| one.1.from.is_none())
        {
            self.interrupt.check()?;
            at.limit(self.builder.cages().len() + 1, MAX_GROUPS, "cages")?;
            list = list.or(Some(At::layer(at.layer).key("cages")));
            let name = match &entry.name {
                Some(name) => {
                    // A named cage keeps its number, so that naming one does not rename the others.
                    self.names.count(STEM);
                    self.names.chosen("", name.trim(), at.key("name"))?
                }
                None => self.names.automatic(STEM),
            };
            let cells = cell_list(self.builder.board(), &entry.cells, at.key("cells"))?;
            check_drawn(self.builder.board(), &cells, "cage", at.key("cells"))?;
            let (key, clue) = entry.total.as_ref().map(Total::key_and_clue).unzip();
            let draft = Draft { name, cells, clue, distinct: entry.distinct.unwrap_or(distinct) };
            self.add_cage(draft, &mut states, |part, mut fault| {
                fault.at = at.key(if let (Part::Clue, Some(key)) = (part, key) { key } else { "cells" });
                fault
            })?;
        }
        list.map_or(Ok(()), |at| totals::check_grand_total(&self.builder, at))
    }

    /// Returns where the totals are, if there is a map.
    fn add_mapped_cages(&mut self, distinct: bool, states: &mut usize) -> Result<Option<At>> {
        let map = self.stack.last("cage_map", |document| &document.rules.cage_map);
        let ((map_at, map), (at, text)) =
            match (map, self.stack.last("totals", |document| &document.rules.totals)) {
                (Some(map), Some(totals)) => (map, totals),
                (Some((at, _)), None) => {
                    return Err(at.fault("missing-key", "`cage_map` needs `totals`, one for each cage"));
                }
                (None, Some((at, _))) => return Err(at.fault("missing-key", "`totals` needs a `cage_map`")),
                (None, None) => return Ok(None),
            };
        let board = self.builder.board();
        let map = Map::read(board, map, map_at)?;
        let cages =
            map.groups().iter().flat_map(|cells| board.components(cells)).sorted_unstable().collect_vec();
        let totals = crate::text::words(text).collect_vec();
        if totals.len() != cages.len() {
            let (found, needed) = (counted(totals.len(), "total"), counted(cages.len(), "cage"));
            let message =
                format!("{found} for {needed}: each group of touching cells with one label is a cage");
            return Err(at.fault("total-count", message));
        }
        for (cells, word) in cages.into_iter().zip(totals) {
            self.interrupt.check()?;
            let clue = parse_total(self.builder.board(), word, at).map_err(|fault| fault.on(text, word))?;
            let first = cells[0];
            let draft = Draft { name: self.names.automatic(STEM), cells, clue, distinct };
            self.add_cage(draft, states, |part, mut fault| match part {
                Part::Cells => map.point_at(first, fault),
                Part::Clue => {
                    fault.at = at;
                    fault.on(text, word)
                }
            })?;
        }
        Ok(Some(at))
    }

    /// `states` counts the scan states so far, and `locate` points a fault at the cage's text.
    fn add_cage(
        &mut self,
        draft: Draft,
        states: &mut usize,
        locate: impl Fn(Part, Box<Fault>) -> Box<Fault>,
    ) -> Result<()> {
        let Draft { name, cells, clue, distinct } = draft;
        let (clue, dependent) = match clue {
            Some((operator, Amount::Known(total))) if operator != Operator::Sum || self.worth.is_none() => {
                (Some(CageClue { operator, total }), None)
            }
            dependent => (None, dependent),
        };
        let added = self.builder.cage(&name, cells.clone(), clue, distinct);
        let labelled =
            dependent.filter(|_| added.is_ok()).map(|clue| self.label_cage(&cells, clue, distinct));
        let board = self.builder.board();
        let blame = |part, fault: Box<Fault>| {
            let mut fault = locate(part, fault.in_cells(board, &cells));
            let place =
                cells.iter().min().map_or(String::new(), |&first| format!(" at {}", board.spot(first)));
            fault.message = format!("cage {name}{place}: {}", fault.message);
            fault
        };
        let unplaced = At::default();
        match added {
            Err(error @ LayoutError::HouseTooLarge { .. }) => {
                let message = format!("{error}; if digits may repeat, say `distinct = false`");
                return Err(blame(Part::Cells, unplaced.fault("house-size", message)));
            }
            Err(LayoutError::NotTwoCells(count)) => {
                let message = format!("a difference or quotient takes two cells, not {count}");
                return Err(blame(Part::Clue, unplaced.fault("cell-count", message)));
            }
            Err(error @ LayoutError::NoCells) => return Err(blame(Part::Cells, unplaced.refusal(error))),
            Err(error) => return Err(blame(Part::Clue, unplaced.refusal(error))),
            Ok(()) => {}
        }
        *states += labelled.transpose().map_err(|fault| blame(Part::Clue, fault))?.unwrap_or_default();
        if let Some(clue) = clue {
            let condition = clue.condition(board, cells.len()).map_err(|error| unplaced.refusal(error))?;
            *states += totals::check_clue(board, clue, &condition, cells.len(), distinct)
                .map_err(|fault| blame(Part::Clue, fault))?;
        }
        let within_limit = unplaced.limit(*states, MAX_TOTAL_SCAN_STATES, "scan states in all cages");
        within_limit.map_err(|fault| blame(Part::Clue, fault))
    }

    /// Gives the latest cage a clue that depends on unknowns or layers. Returns its number of scan states.
    fn label_cage(
        &mut self,
        cells: &[Cell],
        (operator, amount): (Operator, Amount),
        distinct: bool,
    ) -> Result<usize> {
        let (at, glossary, board) = (At::default(), self.glossary(), self.builder.board());
        let formula = match amount {
            Amount::Known(total) => Expression::over(total.to_string(), &[], at)?,
            Amount::Formula(formula) => formula,
        };
        glossary.check(&formula, &[], &[], at)?;
        let (label, cells) = (
            formula.text().replace(' ', "") + operator.sign(),
            cells.iter().copied().sorted_unstable().collect_vec(),
        );
        let (builder, variables) = (self.constraint_builder(&label, at), glossary.reads(&formula, &[]));
        let words = words::cage(glossary, cells[0], &label, operator, &formula);
        let is_hidden = variables.iter().any(|&variable| board.is_helper(variable));
        let shown = if is_hidden { format!("?{}", operator.sign()) } else { label.clone() };
        let is_table = operator == Operator::Product && self.form == Form::AsWritten && !variables.is_empty();
        let as_tables = || {
            let value = |term, known: &[Candidate]| match term {
                0 => Ok(known
                    .iter()
                    .filter(|one| cells.contains(&one.cell))
                    .fold(1, |all: i64, one| all.saturating_mul(board.value(one.digit)))),
                _ => Ok(glossary
                    .evaluate(&formula, &[], known, at)
                    .or_else(|fault| glossary.excuse(known, fault))?
                    .saturating_neg()),
            };
            builder.add_up(&[cells.clone(), variables.clone()], value, Relation::Equal, 0)
        };
        // A product of a few cells is one table, and the formula another.
        if let Some(Ok(Some(constraint))) = (is_table && cells.len() <= MOST_FACTORS).then(as_tables)
            && !is_impossible(&constraint)
        {
            return self.label(shown, words, constraint);
        }
        let (mut outcomes, mut is_possible) = (Vec::new(), false);
        for assignment in assignments(board, &variables, at)? {
            let clue = CageClue { operator, total: glossary.evaluate(&formula, &[], &assignment, at)? };
            let constraint = match clue.condition(board, cells.len()).map_err(|error| at.refusal(error))? {
                Condition::Sum(sum) => builder.weigh(glossary, cells.clone(), sum)?,
                condition => Some((cells.clone(), condition)),
            };
            // Under `worth`, a total that cannot be made has come down to a scan that accepts nothing.
            let can_hold = |(_, condition): &(_, Condition)| match condition {
                Condition::Pair(_) | Condition::Sum(_)
                    if operator == Operator::Sum && self.worth.is_some() =>
                {
                    true
                }
                _ => totals::check_clue(board, clue, condition, cells.len(), distinct).is_ok(),
            };
            is_possible |= constraint.as_ref().is_none_or(can_hold);
            outcomes.push((assignment, Vec::from_iter(constraint)));
        }
        if !is_possible {
            return Err(
                at.fault("impossible-total", format!("its cells cannot come to {}", excerpt(formula.text())))
            );
        }
        let outcomes =
            outcomes.iter().map(|(assignment, constraints)| (assignment, &constraints[..])).collect_vec();
        // Where every worth is 0, a total of 0 demands nothing, and still has its label.
        let always = Sum { weights: vec![1], relation: Relation::AtMost, total: i32::MAX.into() };
        let constraint = builder
            .conjunction(&format!("the {} holds", words.name), builder.merge(&variables, &outcomes)?)?;
        self.label(shown, words, constraint.unwrap_or_else(|| (cells[..1].to_vec(), Condition::Sum(always))))
    }

    fn label(&mut self, label: String, words: Words, (variables, condition): Unnamed) -> Result<usize> {
        let (states, id) = (condition.scan_states(), self.builder.next_constraint_id());
        self.builder.label_cage(label, variables, condition).map_err(|error| At::default().refusal(error))?;
        self.builder.caption(id, words);
        Ok(states)
    }
}
