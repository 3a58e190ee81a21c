//! Cages from `cage_map` with `totals`, and from `cages`.

use coverset_engine::Cell;
use coverset_engine::layout::{CageClue, LayoutError, Operator};
use itertools::Itertools;

use super::{Compiler, totals};
use crate::document::Total;
use crate::fault::{At, Fault, Result, counted, excerpt};
use crate::limits::{MAX_GROUPS, MAX_TOTAL_SCAN_STATES};
use crate::text::{Map, cell_list, words};

const STEM: &str = "k";

/// A cage before it is checked.
struct Draft {
    name: String,
    cells: Vec<Cell>,
    clue: Option<CageClue>,
    distinct: bool,
}

/// Which part of a cage a fault is about.
enum Part {
    Cells,
    Clue,
}

impl Total {
    fn key_and_clue(self) -> (&'static str, CageClue) {
        let (key, operator, total) = match self {
            Self::Sum(total) => ("sum", Operator::Sum, total),
            Self::Product(total) => ("product", Operator::Product, total),
            Self::Difference(total) => ("difference", Operator::Difference, total),
            Self::Quotient(total) => ("quotient", Operator::Quotient, total),
        };
        (key, CageClue { operator, total })
    }
}

/// Reads `15`, `24*` or `?`, which is a cage without a clue.
fn parse_total(word: &str, at: At) -> Result<Option<CageClue>> {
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
    Ok(Some(CageClue { operator, total }))
}

impl Compiler<'_> {
    pub(super) fn add_cages(&mut self) -> Result<()> {
        let distinct = self.stack.last("distinct_cages", |document| &document.rules.distinct_cages);
        let distinct = distinct.is_none_or(|(_, &distinct)| distinct);
        let mut states = 0;
        let mut list = self.add_mapped_cages(distinct, &mut states)?;
        for (at, entry) in self.stack.all("cages", |document| &document.rules.cages) {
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
            let (key, clue) = entry.total.map(Total::key_and_clue).unzip();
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
        let cages = map.groups().iter().flat_map(|cells| board.components(cells)).sorted().collect_vec();
        let totals = words(text).collect_vec();
        if totals.len() != cages.len() {
            let (found, needed) = (counted(totals.len(), "total"), counted(cages.len(), "cage"));
            let message =
                format!("{found} for {needed}: each group of touching cells with one label is a cage");
            return Err(at.fault("total-count", message));
        }
        for (cells, word) in cages.into_iter().zip(totals) {
            self.interrupt.check()?;
            let clue = parse_total(word, at).map_err(|fault| fault.on(text, word))?;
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
        let added = self.builder.cage(&name, cells.clone(), clue, distinct);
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
        if let Some(clue) = clue {
            let condition = clue.condition(board, cells.len()).map_err(|error| unplaced.refusal(error))?;
            *states += totals::check_clue(board, clue, &condition, cells.len(), distinct)
                .map_err(|fault| blame(Part::Clue, fault))?;
            let within_limit = unplaced.limit(*states, MAX_TOTAL_SCAN_STATES, "scan states in all cages");
            within_limit.map_err(|fault| blame(Part::Clue, fault))?;
        }
        Ok(())
    }
}
