//! What a variant leaves for a generator to invent, and the puzzle that those inventions make of it.

use std::sync::Arc;

use coverset_engine::model::{CageClue, Operator};
use coverset_engine::{Board, Cell, Digit, Interrupt, Setup};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::compile::{Absences, Form, Regions, compile, region_map, worths};
use crate::document::{
    Amount, Argument, Body, CageEntry, ClueEntry, Ends, FogEntry, Invented, KindEntry, PAIR_VARIABLES,
    PairEntry, Placement, Total, folded,
};
use crate::expression::Expression;
use crate::fault::At;
use crate::stack::Stack;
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
    /// The kinds of clue, if the puzzle places no clue itself.
    pub kinds: Vec<OpenKind>,
}

/// What a generator needs to know of a kind of clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenKind {
    /// Its name.
    pub name: String,
    /// How it is drawn.
    pub style: String,
    /// The parameters that have no default.
    pub parameters: Vec<String>,
    /// Those that have one.
    pub optional: Vec<String>,
    /// Whether each cell of a clue could be a clue of its own.
    pub is_per_cell: bool,
    /// Whether its rule depends on where a clue lies.
    pub reads_places: bool,
    /// Whether its rule depends on where a clue is parted: at a `|`, or else from one box to the next.
    pub reads_segments: bool,
    /// Whether every such clue must be there.
    pub is_all_shown: bool,
}

/// A clue that a generator made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NewClue {
    /// The name of its kind.
    pub kind: String,
    /// Its cells in order.
    pub cells: Vec<Cell>,
    /// A value for each parameter without a default, or for one of them a list.
    pub arguments: Vec<(String, Vec<i64>)>,
    /// Whether a `|` stands in the middle of its cells.
    pub is_halved: bool,
}

impl OpenKind {
    /// A clue of this kind that has no values yet.
    pub fn on(&self, cells: &[Cell]) -> NewClue {
        NewClue { kind: self.name.clone(), cells: cells.to_vec(), arguments: Vec::new(), is_halved: false }
    }

    /// Such a clue with a value for each parameter.
    pub fn filling(&self, blank: &NewClue, values: &[i64]) -> NewClue {
        let arguments = self.parameters.iter().zip(values).map(|(name, &value)| (name.clone(), vec![value]));
        NewClue { arguments: arguments.collect(), ..blank.clone() }
    }

    /// Whether it compares shaded parts.
    pub fn has_parts(&self) -> bool {
        self.style == "shade" && self.reads_segments
    }
}

impl NewClue {
    /// The same clue with each two cells in a row exchanged.
    pub fn reorderings(&self) -> impl Iterator<Item = Self> {
        (1..self.cells.len()).map(|place| {
            let mut turned = self.clone();
            turned.cells.swap(place - 1, place);
            turned
        })
    }

    /// Its entry under `clues`.
    pub fn written(&self, board: &Board) -> Value {
        serde_json::json!(self.entry(board))
    }

    fn entry(&self, board: &Board) -> ClueEntry {
        let argument = |(name, values): &(String, Vec<i64>)| match values[..] {
            [value] => (name.clone(), Argument::One(value)),
            _ => (name.clone(), Argument::Each(values.clone())),
        };
        let parts = self.cells.chunks(self.cells.len() / if self.is_halved { 2 } else { 1 });
        ClueEntry::new(Body::Placed(Placement {
            kind: self.kind.clone(),
            cells: parts.map(|part| names(board, part)).join(" | "),
            toward: None,
            layer: None,
            arguments: self.arguments.iter().map(argument).collect(),
        }))
    }
}

fn names(board: &Board, cells: &[Cell]) -> String {
    cells.iter().map(|&cell| board.spot(cell)).join(" ")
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
    /// Clues of the open kinds.
    pub clues: Vec<NewClue>,
    /// If there is to be fog, the cells that it leaves lit.
    pub lit: Option<Vec<Cell>>,
    /// Whether more clues are to come, so that the lack of one says nothing yet.
    pub is_partial: bool,
}

impl Puzzle {
    /// What is left open. Regions are only if [`Loader::for_generating`](crate::Loader::for_generating) loaded it.
    pub fn openings(&self) -> Openings {
        let blank = Document::default();
        let stack = self.variant.under(self.own.as_deref().unwrap_or(&blank));
        let invented =
            stack.all("invent", |document| &document.rules.invent).map(|(_, &what)| what).collect_vec();
        let has_cages = self.setup.layout.cages().iter().any(|cage| cage.corner().is_some());
        let has_clues = stack.all("clues", |document| &document.rules.clues).next().is_some();
        let mut pairs = stack.all("pairs", |document| &document.rules.pairs);
        let operator = |what: &Invented| match what {
            Invented::Sums => Some(Operator::Sum),
            Invented::Products => Some(Operator::Product),
            Invented::Differences => Some(Operator::Difference),
            Invented::Quotients => Some(Operator::Quotient),
            Invented::Regions | Invented::Signs => None,
        };
        Openings {
            regions: self.provisional_regions.as_deref().cloned(),
            operators: invented.iter().filter(|_| !has_cages).filter_map(operator).unique().collect(),
            distinct_cages: stack.has_distinct_cages(),
            signs: invented.contains(&Invented::Signs)
                && !pairs.any(|(_, pair)| matches!(pair.ends, Ends::Cells(_))),
            kinds: if has_clues { Vec::new() } else { invented_kinds(stack) },
        }
    }

    /// The kinds of clue that a setter can draw.
    pub fn drawable_kinds(&self) -> Vec<OpenKind> {
        self.in_stack(open_kinds)
    }

    /// What each drawn cell counts for in sums, given a digit for every variable.
    pub fn worths(&self, grid: &[Digit]) -> Vec<i64> {
        let board = self.setup.layout.board();
        let grid = board.variables().zip(grid).map(|(cell, &digit)| cell.with(digit)).collect_vec();
        self.in_stack(|stack| worths(stack, board, &grid))
    }

    /// This puzzle under further rules.
    pub fn with(&self, inventions: &Inventions) -> Result<Self, Diagnostic> {
        if *inventions == Inventions::default() {
            return Ok(self.clone());
        }
        let (board, mut own) = (self.setup.layout.board(), self.own.clone().unwrap_or_default());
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
            CageEntry {
                name: None,
                cells: names(board, cells),
                from: None,
                find: None,
                total: Some(total),
                distinct: None,
                about: None,
            }
        }));
        if !inventions.signs.is_empty() {
            let rule = Expression::over("a < b".to_owned(), PAIR_VARIABLES, At::default())
                .expect("it is well formed");
            let ends = Ends::Cells(inventions.signs.iter().map(|cells| names(board, cells)).collect());
            own.rules.pairs.push(PairEntry { rule, ends, wrap: None, layer: None, about: None });
        }
        own.rules.clues.extend(inventions.clues.iter().map(|clue| clue.entry(board)));
        if let Some(lit) = &inventions.lit {
            let old = self.variant.under(&own).last("fog", |document| &document.rules.fog);
            let reveals = old.map(|(_, fog)| fog.reveals.clone()).unwrap_or_default();
            own.rules.fog = Some(FogEntry { lit: names(board, lit), reveals });
        }
        let absences = if inventions.is_partial { Absences::Ignored } else { Absences::Count };
        let compiled = compile(
            self.variant.under(&own),
            board.size(),
            &self.variant.precompiled,
            absences,
            Form::AsWritten,
            Interrupt::NEVER,
        )
        .map_err(|fault| fault.unplaced())?;
        Ok(Self {
            name: self.name.clone(),
            setup: Setup { layout: compiled.layout, ..self.setup.clone() },
            warnings: Vec::new(),
            variant: Arc::clone(&self.variant),
            own: Some(own),
            provisional_regions: None,
            missing: self.missing.clone(),
        })
    }
}

/// The open kinds, but only the first of the lines that one document draws alike.
fn invented_kinds(stack: Stack) -> Vec<OpenKind> {
    let all = stack.all("kinds", |document| &document.rules.kinds);
    let lines = all
        .filter(|(_, entry)| entry.kind.look.style == "line" && entry.kind.look.colour.is_some())
        .collect_vec();
    let is_second = |name: &String| {
        lines
            .iter()
            .tuple_combinations()
            .any(|(a, b)| b.1.name == *name && a.0.layer == b.0.layer && a.1.kind.look == b.1.kind.look)
    };
    open_kinds(stack).into_iter().filter(|kind| !is_second(&kind.name)).collect()
}

/// The last kind of each name, but for those that `every` places.
fn open_kinds(stack: Stack) -> Vec<OpenKind> {
    let everywhere = stack.all("every", |document| &document.rules.every);
    let everywhere = everywhere.map(|(_, entry)| &entry.placement.kind).collect_vec();
    let kinds = stack.all("kinds", |document| &document.rules.kinds).map(|(_, entry)| entry).collect_vec();
    let latest = kinds.iter().rev().unique_by(|entry| &entry.name).collect_vec();
    let open = latest.into_iter().rev().filter(|entry| !everywhere.contains(&&entry.name));
    open.map(|entry| open_kind(stack, entry)).collect()
}

pub(super) fn open_kind(stack: Stack, entry: &KindEntry) -> OpenKind {
    let named = |have_default: bool| {
        let all = entry.kind.parameters.iter().filter(|(_, default)| default.is_some() == have_default);
        all.map(|(name, _)| name.clone()).collect()
    };
    let mut shown = stack.all("all_shown", |document| &document.rules.all_shown);
    OpenKind {
        name: entry.name.clone(),
        style: entry.kind.look.style.clone(),
        parameters: named(false),
        optional: named(true),
        is_per_cell: entry.kind.is_per_cell(),
        reads_places: entry.names_any(&["row", "col", "down", "right", "around", "within"])
            || entry.kind.finds_its_cells()
            || !entry.mentions.is_empty()
            || stack.all("layers", |document| &document.rules.layers).next().is_some(),
        reads_segments: entry.names_any(&["segment", "segments"]),
        is_all_shown: shown.any(|(_, name)| folded(name) == entry.name),
    }
}

impl Document {
    /// The same document with one more entry in `meta`, or without that entry if there is no value.
    #[must_use]
    pub fn noting(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        if let Value::Object(meta) = self.meta.get_or_insert_with(|| Map::new().into()) {
            match value {
                Some(value) => meta.insert(key.to_owned(), value.into()),
                None => meta.shift_remove(key),
            };
        }
        self
    }
}
