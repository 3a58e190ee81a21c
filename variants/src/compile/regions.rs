//! Regions to find, and cages to find.

use std::sync::Arc;

use coverset_engine::model::{Condition, Constraint, Domain, Edges, Layer, Regions, Relation, Words};
use coverset_engine::{Board, Candidate, Cell, DigitSet};
use itertools::Itertools;

use super::Compiler;
use super::clues::Built;
use super::layers::everywhere;
use crate::document::{Amount, CageEntry, Total};
use crate::fault::{At, Result};
use crate::stack::Stack;
use crate::text::one_cell;

/// The layer that says which cage to find a cell is in.
const CAGE_LAYER: &str = "cage";
const IN_NO_CAGE: &str = "in no cage";

/// Where `regions = "find"` is said, if it holds.
pub(crate) fn found_regions(stack: Stack) -> Option<At> {
    let (at, _) = stack.last("regions", |document| &document.rules.regions)?;
    stack.document(at).rules.finds_regions().then_some(at)
}

pub(crate) fn regions_rule(board: &Board) -> String {
    format!(
        "Divide the grid into regions of {} cells, each joined by its edges and holding every digit once.",
        board.size()
    )
}

/// Gives every two adjacent cells a variable, and also the `further` pairs that rules ask about.
pub(super) fn add_region_edges(stack: Stack, board: &mut Board, further: &[[Cell; 2]]) -> Result<()> {
    let Some(at) = found_regions(stack) else { return Ok(()) };
    if board.layer(Edges::REGION).is_some() {
        return Err(at.fault(
            "duplicate-name",
            "`region` is the name of the regions to find, so no layer can have it",
        ));
    }
    let pairs = board.adjacent_pairs().chain(further.iter().copied()).collect();
    let words = ["in different regions", "in one region"].map(str::to_owned);
    board.add_edges(Edges::REGION, words, pairs).map_err(|error| at.refusal(error))?;
    let edges = &board.all_edges()[board.all_edges().len() - 1];
    board.hide(further.iter().filter_map(|&[a, b]| edges.between(a, b)).collect_vec());
    Ok(())
}

/// The cages that give only their first cell.
fn cages_to_find(stack: Stack<'_>) -> impl Iterator<Item = (At, &CageEntry, &String)> {
    let cages = stack.all("cages", |document| &document.rules.cages);
    cages.filter_map(|(at, cage)| Some((at, cage, cage.from.as_ref()?)))
}

fn cage_name(board: &Board, cage: &CageEntry, first: Cell) -> String {
    let total =
        if let Some(Total::Sum(Amount::Known(sum))) = cage.total { Some(sum.to_string()) } else { None };
    coverset_engine::notation::cage_name(board, total.as_deref(), first)
}

/// Each cage is known by its first cell, so a layer can say which one a cell is in.
pub(super) fn add_cage_layer(stack: Stack, board: &mut Board) -> Result<()> {
    let (mut words, mut last) = (vec![IN_NO_CAGE.to_owned()], None);
    for (at, cage, from) in cages_to_find(stack) {
        words.push(format!("in the {}", cage_name(board, cage, one_cell(board, from, at.key("from"))?)));
        last = Some(at);
    }
    let Some(at) = last else { return Ok(()) };
    if board.layer(CAGE_LAYER).is_some() || !words.iter().all_unique() {
        return Err(at.fault(
            "duplicate-name",
            "cages to find need first cells of their own, and no layer called `cage`",
        ));
    }
    let domain = Domain::Words(words.into_iter().zip(0..).collect());
    board.add_layer(CAGE_LAYER, &domain, None).map_err(|error| at.refusal(error))
}

impl Compiler<'_> {
    pub(super) fn add_found_regions(&mut self) -> Result<()> {
        let board = self.builder.board();
        let Some((at, edges)) = found_regions(self.stack).zip(board.edges(Edges::REGION)) else {
            return Ok(());
        };
        let (cells, regions) = Regions::new(board, edges).map_err(|error| at.refusal(error))?;
        let words = Words { name: "regions".to_owned(), rule: Some(regions_rule(board)) };
        let constraint = Constraint {
            name: "regions".to_owned(),
            cells,
            condition: Condition::Regions(Arc::new(regions)),
        };
        let id = self.builder.constraint(constraint).map_err(|error| at.refusal(error))?;
        self.builder.caption(id, words);
        Ok(())
    }

    /// Makes a layer number the regions to find, in the order of their first cells.
    pub(super) fn add_labels(&mut self, layer: &Layer, at: At) -> Result<()> {
        let (board, builder) = (self.builder.board().clone(), self.constraint_builder(&layer.name, at));
        let count = board.cell_count() / board.size();
        let edges = board.edges(Edges::REGION).filter(|_| layer.digits.len() >= count).ok_or_else(|| {
            at.fault(
                "bad-value",
                format!("`labels` needs `regions = \"find\"`, and a value for each of its {count} regions"),
            )
        })?;
        let (cells, mut constraints) = (board.cells().map(|cell| layer.at(cell)).collect_vec(), Vec::new());
        for (edge, [a, b]) in edges.variables() {
            let agrees =
                |read: &[Candidate]| Ok((read[0].digit == edges.joined) == (read[1].digit == read[2].digit));
            constraints.extend(builder.tabulate(&[edge, layer.at(a), layer.at(b)], agrees)?);
        }
        let labels = layer
            .digits
            .iter()
            .sorted_by_key(|&label| board.value_of(cells[0].with(label)))
            .take(count)
            .collect_vec();
        // The state is the number of labels so far.
        let step = |_, &used: &usize, label| {
            Ok(labels
                .iter()
                .position(|&one| one == label)
                .filter(|&place| place <= used)
                .map(|place| used.max(place + 1)))
        };
        constraints.extend(builder.simplest(&cells, builder.scan(&cells, 0, step, |_| Ok(true))?)?);
        let terms = cells.iter().map(|&cell| vec![cell]).collect_vec();
        for &label in &labels {
            let counts = |_, read: &[Candidate]| Ok(i64::from(read[0].digit == label));
            constraints.extend(builder.add_up(&terms, counts, Relation::Equal, board.size() as i64)?);
        }
        let rule = format!(
            "A cell's {} is the number of its region, in the order of their first cells.",
            layer.name
        );
        let words = Words { name: "numbering of the regions".to_owned(), rule: Some(rule) };
        self.add_clue(Built::new(
            everywhere("numbering", words.name.clone(), words, Vec::new()),
            constraints,
            at,
        ))
    }

    pub(super) fn add_cages_to_find(&mut self) -> Result<()> {
        let board = self.builder.board().clone();
        let Some(layer) = board.layer(CAGE_LAYER) else { return Ok(()) };
        for ((at, cage, from), own) in cages_to_find(self.stack).zip(layer.digits.iter().skip(1)) {
            let first = one_cell(&board, from, at.key("from"))?;
            let total = match (&cage.total, cage.distinct) {
                (None, None | Some(true)) => None,
                (&Some(Total::Sum(Amount::Known(sum))), None | Some(true)) => Some(sum),
                _ => {
                    return Err(at.fault(
                        "bad-value",
                        "a cage to find has digits that differ, and a number as its `sum` or none",
                    ));
                }
            };
            let name = cage_name(&board, cage, first);
            let (builder, member) = (self.constraint_builder(&name, at), DigitSet::of(own));
            let (near, far): (Vec<_>, Vec<_>) =
                board.cells().partition(|&cell| cell >= first && board.distance(first, cell) < board.size());
            let limits = far.iter().map(|&cell| (cell, layer.digits - member)).chain([(first, member)]);
            let extent: Vec<_> = limits
                .map(|(cell, digits)| builder.only(layer.at(cell), digits))
                .flatten_ok()
                .try_collect()?;
            let glossary = self.glossary();
            let variables = |&cell: &Cell| {
                [layer.at(cell)].into_iter().chain(glossary.variables(glossary.worth_of(cell))).collect()
            };
            let worth = |place: usize, read: &[Candidate]| {
                let worth = glossary.value(glossary.worth_of(near[place]), read).unwrap_or_default();
                Ok(if read.contains(&layer.at(near[place]).with(own)) { worth } else { 0 })
            };
            let terms = near.iter().map(variables).collect_vec();
            let mut digits = Vec::from_iter(
                total
                    .map(|total| builder.add_up(&terms, worth, Relation::Equal, total))
                    .transpose()?
                    .flatten(),
            );
            let cells = near.iter().flat_map(|&cell| [layer.at(cell), cell]).collect_vec();
            for digit in board.digits().iter() {
                // The state is whether the cage has had the digit, and whether the cell at hand is in it.
                let step = |place: usize, &(had_it, is_member): &(bool, bool), read| {
                    let has_it = place % 2 == 1 && is_member && read == digit;
                    Ok((!(had_it && has_it))
                        .then_some((had_it || has_it, place.is_multiple_of(2) && read == own)))
                };
                digits.extend(
                    builder.simplest(&cells, builder.scan(&cells, (false, false), step, |_| Ok(true))?)?,
                );
            }
            let connection = self.connection(near.iter().map(|&cell| layer.at(cell)).collect(), member);
            let start =
                "A cage to find is joined by its edges, and its first cell in reading order shows its total.";
            let aspects = [
                ("start of the ", start, extent),
                ("", start, vec![connection]),
                ("total of the ", CAGE_DIGITS, digits),
            ];
            for (aspect, rule, constraints) in aspects {
                let words = Words { name: format!("{aspect}{name}"), rule: Some(rule.to_owned()) };
                self.add_clue(Built::new(
                    everywhere("cage", name.clone(), words, vec![first]),
                    constraints,
                    at,
                ))?;
            }
            self.add_ornament(
                "total",
                vec![first],
                Some(total.map_or("?".to_owned(), |total| total.to_string())),
            );
        }
        Ok(())
    }
}

const CAGE_DIGITS: &str = "The digits in a cage add up to its total, and do not repeat.";
