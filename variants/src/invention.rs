//! What a variant leaves for a generator to invent, and the puzzle that those inventions make of it.

use std::sync::Arc;

use coverset_engine::layout::{CageClue, Operator};
use coverset_engine::{Cell, Interrupt, Setup};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::compile::{Regions, compile, region_map};
use crate::document::{Amount, CageEntry, Ends, Invented, PAIR_VARIABLES, PairEntry, Total};
use crate::expression::Expression;
use crate::fault::At;
use crate::{Diagnostic, Document, Puzzle};

/// What a puzzle's `invent` lists, unless it has such things already.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Openings {
    /// Irregular regions.
    pub regions: Option<Regions>,
    /// Cages over the whole grid, with any of these.
    pub operators: Vec<Operator>,
    /// Whether those cages forbid repeats.
    pub distinct_cages: bool,
    /// Inequality signs between neighbours.
    pub signs: bool,
}

/// What a generator adds to the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventions {
    /// Per cell, a number for its region, or nothing.
    pub regions: Vec<usize>,
    /// Cages with their clues.
    pub cages: Vec<(Vec<Cell>, CageClue)>,
    /// The smaller cell of each sign, then the larger.
    pub signs: Vec<[Cell; 2]>,
}

impl Puzzle {
    /// What is left open. Regions are only if [`Loader::for_generating`](crate::Loader::for_generating) loaded it.
    pub fn openings(&self) -> Openings {
        let blank = Document::default();
        let stack = self.variant.under(self.own.as_deref().unwrap_or(&blank));
        let invented =
            stack.all("invent", |document| &document.rules.invent).map(|(_, &what)| what).collect_vec();
        let has_cages = self.setup.layout.cages().iter().any(|cage| cage.corner().is_some());
        let mut pairs = stack.all("pairs", |document| &document.rules.pairs);
        let operator = |what: &Invented| match what {
            Invented::Sums => Some(Operator::Sum),
            Invented::Products => Some(Operator::Product),
            Invented::Differences => Some(Operator::Difference),
            Invented::Quotients => Some(Operator::Quotient),
            Invented::Regions | Invented::Signs => None,
        };
        let distinct = stack.last("distinct_cages", |document| &document.rules.distinct_cages);
        Openings {
            regions: self.provisional_regions.as_deref().cloned(),
            operators: invented.iter().filter(|_| !has_cages).filter_map(operator).unique().collect(),
            distinct_cages: distinct.is_none_or(|(_, &distinct)| distinct),
            signs: invented.contains(&Invented::Signs)
                && !pairs.any(|(_, pair)| matches!(pair.ends, Ends::Cells(_))),
        }
    }

    /// This puzzle under further rules.
    pub fn with(&self, inventions: &Inventions) -> Result<Self, Diagnostic> {
        if *inventions == Inventions::default() {
            return Ok(self.clone());
        }
        let (board, mut own) = (self.setup.layout.board(), self.own.clone().unwrap_or_default());
        let names = |cells: &[Cell]| cells.iter().map(|&cell| board.spot(cell)).join(" ");
        if !inventions.regions.is_empty() {
            own.rules.regions = Some(region_map(board, &inventions.regions));
        }
        own.rules.cages.extend(inventions.cages.iter().map(|(cells, CageClue { operator, total })| {
            let total = match operator {
                Operator::Sum => Total::Sum(Amount::Known(*total)),
                Operator::Product => Total::Product(Amount::Known(*total)),
                Operator::Difference => Total::Difference(Amount::Known(*total)),
                Operator::Quotient => Total::Quotient(Amount::Known(*total)),
            };
            CageEntry { name: None, cells: names(cells), total: Some(total), distinct: None }
        }));
        if !inventions.signs.is_empty() {
            let rule = Expression::over("a < b".to_owned(), PAIR_VARIABLES, At::default())
                .expect("it is well formed");
            let ends = Ends::Cells(inventions.signs.iter().map(|cells| names(cells)).collect());
            own.rules.pairs.push(PairEntry { rule, ends, wrap: None, layer: None });
        }
        let compiled =
            compile(self.variant.under(&own), board.size(), &self.variant.formulas, Interrupt::NEVER)
                .map_err(|fault| fault.unplaced())?;
        Ok(Self {
            name: self.name.clone(),
            setup: Setup { layout: compiled.layout, ..self.setup.clone() },
            warnings: Vec::new(),
            variant: Arc::clone(&self.variant),
            own: Some(own),
            provisional_regions: None,
        })
    }
}

impl Document {
    /// The same document with one more entry in `meta`, or without that entry if there is no value.
    #[must_use]
    pub fn noting(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        if let Value::Object(meta) = self.meta.get_or_insert_with(|| Map::new().into()) {
            match value {
                Some(value) => meta.insert(key.to_owned(), value.into()),
                None => meta.remove(key),
            };
        }
        self
    }
}
