//! What the free names of expressions stand for: unknowns, cells, layers and their words.

use std::cell::RefCell;

use coverset_engine::model::{Edges, Unknown};
use coverset_engine::{Board, Candidate, Cell, Digit};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::document::CAGE_KIND;
use crate::expression::{Expression, PARTNER, unknown_name};
use crate::fault::{At, Fault, Result};

/// What may follow a cell and a dot, beside the name of a layer.
pub(super) const ASPECTS: [&str; 2] = ["digit", "worth"];
/// The steps from a pair's first cell to its second.
pub(super) const STEPS: [&str; 2] = ["down", "right"];

/// Where the value of a free name comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Number(i64),
    Variable(Cell),
    /// What this drawn cell counts for in sums.
    Worth(Cell),
    /// The wide unknown at this place among the board's.
    Wide(usize),
    /// A number in the letters of a cipher: its hundreds if it has any, its tens and its units.
    Spelled(Option<Cell>, [Cell; 2]),
}

/// Variables that no key declares, but that rules need.
#[derive(Default)]
pub(crate) struct Further {
    /// The cells that are not adjacent, and whose regions are compared.
    pub pairs: Vec<[Cell; 2]>,
    /// The names of the helpers that say whether one line is lower than another.
    pub switches: Vec<String>,
}

impl Further {
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty() && self.switches.is_empty()
    }

    /// Adds some `more`. False if there are none.
    pub fn absorb(&mut self, more: Self) -> bool {
        let has_more = !more.is_empty();
        self.pairs.extend(more.pairs.into_iter().unique());
        self.switches.extend(more.switches.into_iter().unique());
        has_more
    }
}

/// What a cell counts for in sums, by its values in some layers and then its digit.
#[derive(Default)]
pub(crate) struct Worth {
    pub layers: Vec<usize>,
    pub table: FxHashMap<Vec<Digit>, i64>,
    /// The least and the most in the table.
    pub bounds: (i64, i64),
    /// The layers' `applies`, in small letters.
    pub applies: Vec<String>,
}

/// In `applies`, every kind of clue.
pub(super) const ALL_KINDS: &str = "all";

impl Worth {
    /// Whether the sums of a kind, of `cages` or of `sums` add it.
    pub fn applies_to(&self, name: &str) -> bool {
        self.applies.is_empty() || self.stands_for_digits_in(name)
    }

    /// Whether all the rules of a kind see it in place of the digit.
    pub fn stands_for_digits_in(&self, name: &str) -> bool {
        self.applies
            .iter()
            .any(|listed| listed == name || listed == ALL_KINDS || listed == "cages" && name == CAGE_KIND)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Glossary<'a> {
    pub board: &'a Board,
    pub worth: Option<&'a Worth>,
    /// Where to note a variable that the board lacks.
    pub lacking: Option<&'a RefCell<Further>>,
}

impl<'a> Glossary<'a> {
    /// One in which every cell is worth its digit.
    pub fn plain(board: &'a Board) -> Self {
        Self { board, worth: None, lacking: None }
    }

    /// The helper of this name, which is 1 if a line's rival is the lower. It is missing until the next compilation.
    pub fn switch(self, name: String) -> Option<Cell> {
        let known = self.board.unplaced(&name);
        self.lacking.filter(|_| known.is_none()).inspect(|lacking| lacking.borrow_mut().switches.push(name));
        known
    }

    /// 1 if two cells lie in one of the regions to find, and else 0.
    fn same_region(self, edges: &Edges, a: Cell, b: Cell) -> Source {
        edges.between(a, b).map(Source::Variable).unwrap_or_else(|| {
            let is_near = a != b && self.board.distance(a, b) < self.board.size();
            self.lacking
                .filter(|_| is_near)
                .inspect(|lacking| lacking.borrow_mut().pairs.push([a.min(b), a.max(b)]));
            Source::Number((a == b).into())
        })
    }

    /// The meaning of `name` in a rule whose `a` and `b` are the `subjects`, of which it may have fewer.
    pub fn source(self, name: &str, subjects: &[Cell]) -> Option<Source> {
        let board = self.board;
        let (name, partner) =
            name.split_once(PARTNER).map_or((name, None), |(name, partner)| (name, Some(partner)));
        let Some((owner, aspect)) = name.split_once('.') else { return self.plain_source(name, subjects) };
        let named = |owner: &str| match ["a", "b"].iter().position(|side| side.eq_ignore_ascii_case(owner)) {
            Some(side) => subjects.get(side).copied(),
            None => board.parse_drawn_cells(owner).ok()?.into_iter().exactly_one().ok(),
        };
        let cell = named(owner)?;
        // The first of two compared regions counts as 1, and so does the second if it is the same.
        match partner.zip(board.edges(Edges::REGION)) {
            Some(("", _)) => return Some(Source::Number(1)),
            Some((partner, edges)) => {
                return Some(self.same_region(edges, board.ground(named(partner)?)?, board.ground(cell)?));
            }
            None => {}
        }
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
            Source::Spelled(..) => {
                let figures =
                    self.variables(source).into_iter().map(|figure| self.bounds(Source::Variable(figure)));
                figures.fold((0, 0), |(least, most), (low, high)| (10 * least + low, 10 * most + high))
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
        if let Ok(cells) = board.parse_cells(name) {
            return cells.into_iter().exactly_one().ok().map(Source::Variable);
        }
        let side = ["off", "on"].iter().position(|side| side.eq_ignore_ascii_case(name));
        if let Some(side) =
            side.filter(|_| board.all_edges().iter().any(|edges| board.layer(&edges.name).is_some()))
        {
            return Some(Source::Number(side as i64));
        }
        let figure = |letter: char| {
            board
                .unplaced(&letter.to_string())
                .filter(|&one| letter.is_uppercase() && board.takes_only(one, board.digits()))
        };
        match name.chars().map(figure).collect::<Option<Vec<_>>>()?[..] {
            [tens, units] => Some(Source::Spelled(None, [tens, units])),
            [hundreds, tens, units] => Some(Source::Spelled(Some(hundreds), [tens, units])),
            _ => None,
        }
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
            Source::Spelled(hundreds, rest) => hundreds.into_iter().chain(rest).collect(),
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
            Source::Spelled(..) => self
                .variables(source)
                .into_iter()
                .try_fold(0, |number, figure| Some(10 * number + self.board.value(digit(figure)?))),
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
        if board.edges(Edges::REGION).is_some() && name.to_lowercase().ends_with(".region") {
            let message = "regions to find have no numbers: compare two, as in `a.region == b.region`, or number them \
                           in a layer with `labels = true`";
            return Err(at.fault("bad-expression", message).within(span));
        }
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
