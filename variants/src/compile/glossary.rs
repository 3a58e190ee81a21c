//! What the free names of expressions stand for: unknowns, cells, layers and their words.

use coverset_engine::model::Unknown;
use coverset_engine::{Board, Candidate, Cell, Digit};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::expression::{Expression, unknown_name};
use crate::fault::{At, Fault, Result};

/// What may follow a cell and a dot, beside the name of a layer.
pub(super) const ASPECTS: [&str; 2] = ["digit", "worth"];
/// The steps from a pair's first cell to its second.
pub(super) const STEPS: [&str; 2] = ["down", "right"];

/// Where the value of a free name comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Number(i64),
    Variable(Cell),
    /// What this drawn cell counts for in sums.
    Worth(Cell),
    /// The wide unknown at this place among the board's.
    Wide(usize),
}

/// What a cell counts for in sums, by its values in some layers and then its digit.
#[derive(Default)]
pub(super) struct Worth {
    pub layers: Vec<usize>,
    pub table: FxHashMap<Vec<Digit>, i64>,
    /// The least and the most in the table.
    pub bounds: (i64, i64),
}

#[derive(Clone, Copy)]
pub(super) struct Glossary<'a> {
    pub board: &'a Board,
    pub worth: Option<&'a Worth>,
}

impl Glossary<'_> {
    /// The meaning of `name` in a rule whose `a` and `b` are the `subjects`, of which it may have fewer.
    pub fn source(self, name: &str, subjects: &[Cell]) -> Option<Source> {
        let board = self.board;
        let Some((owner, aspect)) = name.split_once('.') else { return self.plain_source(name, subjects) };
        let cell = match ["a", "b"].iter().position(|side| side.eq_ignore_ascii_case(owner)) {
            Some(side) => *subjects.get(side)?,
            None => board.parse_drawn_cells(owner).ok()?.into_iter().exactly_one().ok()?,
        };
        match ASPECTS.iter().position(|known| known.eq_ignore_ascii_case(aspect)) {
            Some(0) => Some(Source::Variable(board.ground(cell)?)),
            Some(_) => Some(self.worth_at(cell)),
            None => Some(Source::Variable(board.layer(aspect)?.at(board.ground(cell)?))),
        }
    }

    /// The meaning of `a.worth`, where `a` is `subject`. A layer's word is no number, so its cell's digit counts.
    pub fn worth_at(self, subject: Cell) -> Source {
        let is_word = !self.board.takes_numbers(subject);
        self.worth_of(self.board.ground(subject).filter(|_| is_word).unwrap_or(subject))
    }

    /// The least and the most that a source can be.
    pub fn bounds(self, source: Source) -> (i64, i64) {
        match source {
            Source::Number(number) => (number, number),
            Source::Variable(variable) => {
                let values =
                    self.board.domain(variable).iter().map(|digit| self.board.value_of(variable.with(digit)));
                values.minmax().into_option().unwrap_or_default()
            }
            Source::Wide(place) => {
                self.board.unknowns()[place].values.iter().copied().minmax().into_option().unwrap_or_default()
            }
            Source::Worth(_) => self.worth.map(|worth| worth.bounds).unwrap_or_default(),
        }
    }

    fn plain_source(self, name: &str, subjects: &[Cell]) -> Option<Source> {
        let board = self.board;
        if let Some((_, value)) = board.words().find(|(word, _)| word.eq_ignore_ascii_case(name)) {
            return Some(Source::Number(value));
        }
        if let Some(layer) = board.layer(name) {
            return Some(Source::Variable(layer.at(board.ground(*subjects.first()?)?)));
        }
        if let (Some(axis), &[a, b]) =
            (STEPS.iter().position(|step| step.eq_ignore_ascii_case(name)), subjects)
        {
            let [a, b] = [a, b].map(|cell| [board.spot(cell).row, board.spot(cell).column][axis] as i64);
            return Some(Source::Number(b - a));
        }
        if let Some(place) =
            board.unknowns().iter().position(|one| one.is_wide() && one.name.eq_ignore_ascii_case(name))
        {
            return Some(Source::Wide(place));
        }
        board.parse_cells(name).ok()?.into_iter().exactly_one().ok().map(Source::Variable)
    }

    /// What `variable` counts for in sums.
    pub fn worth_of(self, variable: Cell) -> Source {
        if self.worth.is_some() && self.board.is_drawn(variable) {
            Source::Worth(variable)
        } else {
            Source::Variable(variable)
        }
    }

    /// The variables that a source reads.
    pub fn variables(self, source: Source) -> Vec<Cell> {
        match source {
            Source::Number(_) => Vec::new(),
            Source::Variable(variable) => vec![variable],
            Source::Wide(place) => self.board.unknowns()[place].cells(),
            Source::Worth(cell) => {
                let layers = self.worth.iter().flat_map(|worth| &worth.layers);
                layers.map(|&layer| self.board.layers()[layer].at(cell)).chain([cell]).collect()
            }
        }
    }

    /// Its value, if the variables that it reads are `known`.
    pub fn value(self, source: Source, known: &[Candidate]) -> Option<i64> {
        let digit = |cell| known.iter().find(|one| one.cell == cell).map(|one| one.digit);
        match source {
            Source::Number(number) => Some(number),
            Source::Variable(variable) => Some(self.board.values_of(variable).value(digit(variable)?)),
            Source::Wide(place) => {
                let figures = self.board.unknowns()[place].figures.iter();
                figures
                    .map(|&(cell, place)| Some(self.board.values_of(cell).value(digit(cell)?) * place))
                    .sum()
            }
            Source::Worth(_) => {
                let digits: Vec<Digit> =
                    self.variables(source).into_iter().map(digit).collect::<Option<_>>()?;
                self.worth?.table.get(&digits).copied()
            }
        }
    }

    /// Passes over a fault, with the value 0, if the `known` figures of a wide unknown spell none of its values.
    pub fn excuse(self, known: &[Candidate], fault: Box<Fault>) -> Result<i64> {
        let is_misspelt = |(place, wide): (usize, &Unknown)| {
            self.value(Source::Wide(place), known).is_some_and(|value| !wide.values.contains(&value))
        };
        if self.board.unknowns().iter().enumerate().any(is_misspelt) { Ok(0) } else { Err(fault) }
    }

    /// The variables that the free names of an expression read, each once. Names without a meaning are skipped.
    pub fn reads(self, expression: &Expression, subjects: &[Cell]) -> Vec<Cell> {
        let sources = expression.free_names().filter_map(|(name, _)| self.source(name, subjects));
        sources.flat_map(|source| self.variables(source)).unique().collect()
    }

    /// Refuses a free name without a meaning. The `admitted` names of the expression itself help to suggest one.
    pub fn check(self, expression: &Expression, subjects: &[Cell], admitted: &[&str], at: At) -> Result<()> {
        let Some((name, span)) =
            expression.free_names().find(|(name, _)| self.source(name, subjects).is_none())
        else {
            return Ok(());
        };
        let board = self.board;
        let layers = || board.layers().iter().map(|layer| layer.name.as_str());
        let words = board.words().map(|(word, _)| word);
        let declared = (board.unknowns().iter().map(|one| one.name.as_str()))
            .chain(layers().filter(|_| !subjects.is_empty()))
            .chain(words.filter(|word| !word.contains(' ')));
        let owners = ["a", "b"].into_iter().take(subjects.len()).chain(subjects.is_empty().then_some("r1c1"));
        let dotted = owners
            .cartesian_product(layers().collect_vec())
            .map(|(owner, layer)| format!("{owner}.{layer}"))
            .collect_vec();
        let mut known =
            admitted.iter().copied().chain(declared).chain(dotted.iter().map(String::as_str)).collect_vec();
        if known.is_empty() {
            known.extend(["a cell such as r1c1", "a name from `unknowns`"]);
        }
        Err(unknown_name(name, &known, at).within(span))
    }

    /// The value of each free name.
    pub fn values(
        self,
        expression: &Expression,
        subjects: &[Cell],
        known: &[Candidate],
        at: At,
    ) -> Result<Vec<i64>> {
        let value = |(name, span)| {
            let value = self.source(name, subjects).and_then(|source| self.value(source, known));
            value.ok_or_else(|| at.fault("unknown-name", format!("`{name}` has no value here")).within(span))
        };
        expression.free_names().map(value).collect()
    }

    /// The value of an expression that has only free names.
    pub fn evaluate(
        self,
        expression: &Expression,
        subjects: &[Cell],
        known: &[Candidate],
        at: At,
    ) -> Result<i64> {
        expression.evaluate_with(&[], &[], &self.values(expression, subjects, known, at)?, at)
    }
}
