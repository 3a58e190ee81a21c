//! What the names in a formula are called in a sentence.

use coverset_engine::model::Role;
use coverset_engine::{Board, Candidate, Cell, notation};
use itertools::Itertools;

use super::some_cells;
use crate::compile::glossary::{Glossary, STEPS, Source};
use crate::expression::{Expression, Meaning};
use crate::phrases::{Clause, being, spaced};

/// The determiners for a rule about any one cell, and any two.
pub(in crate::compile) const ONE: &[&str] = &["the"];
pub(in crate::compile) const TWO: &[&str] = &["the first", "the second"];

#[derive(Clone, Copy)]
pub(in crate::compile) struct Vocabulary<'a> {
    pub glossary: Glossary<'a>,
    /// The cells that `a` and `b` stand for.
    pub subjects: &'a [Cell],
    /// What comes before "cell" or "digit" for each subject, if they stand for any such cells. Otherwise it is
    /// empty, and they are called by name.
    pub determiners: &'a [&'a str],
}

impl<'a> Vocabulary<'a> {
    /// For a rule about just these `subjects`.
    pub fn naming(glossary: Glossary<'a>, subjects: &'a [Cell]) -> Self {
        Self { glossary, subjects, determiners: &[] }
    }

    /// The statement that a condition comes out as `wanted`. Its variables, if it has any, are `a` and `b`.
    pub fn exact(self, condition: &Expression, wanted: bool) -> Option<Clause> {
        let subjects = (0..self.subjects.len()).map(|side| self.subject(side)).collect_vec();
        condition.as_statement(wanted, &subjects, |name| self.free(name))
    }

    /// The same, or else `the condition on r1c1 and T holds`.
    pub fn statement(self, condition: &Expression, wanted: bool) -> Clause {
        self.exact(condition, wanted).unwrap_or_else(|| {
            let verb = if wanted { "holds" } else { "fails" };
            let cells = some_cells(self.glossary.board, &self.glossary.reads(condition, self.subjects));
            let place = if self.determiners.is_empty() { format!(" on {cells}") } else { String::new() };
            format!("the condition{place} {verb}").into()
        })
    }

    /// A formula with only free names as a noun phrase.
    pub fn noun(self, formula: &Expression) -> String {
        formula.as_noun(&[], |name| self.free(name)).unwrap_or_else(|| "an unknown number".to_owned())
    }

    /// `a` for the side 0, and `b` for 1.
    pub fn subject(self, side: usize) -> Option<Meaning> {
        Some(self.meaning(Source::Variable(*self.subjects.get(side)?), Some(side)))
    }

    /// `a.worth` or `b.worth`.
    pub fn worth(self, side: usize) -> Option<Meaning> {
        Some(self.meaning(self.glossary.worth_at(*self.subjects.get(side)?), Some(side)))
    }

    pub fn free(self, name: &str) -> Option<Meaning> {
        let (board, source) = (self.glossary.board, self.glossary.source(name, self.subjects)?);
        let is = |known: &&str| known.eq_ignore_ascii_case(name);
        if let Some((word, value)) = board.words().find(|(word, _)| is(word)) {
            return Some(Meaning::Word(spaced(word), value));
        }
        if let Some(way) = STEPS.into_iter().find(is).filter(|_| !self.determiners.is_empty()) {
            return Some(Meaning::Number(format!("the number of steps {way}")));
        }
        let side = match name.split_once('.') {
            Some((owner, _)) => ["a", "b"].iter().position(|side| side.eq_ignore_ascii_case(owner)),
            None => board.layer(name).map(|_| 0),
        };
        Some(self.meaning(source, side))
    }

    /// `side` tells the subject that the source belongs to, if any.
    pub fn meaning(self, source: Source, side: Option<usize>) -> Meaning {
        let (board, determiner) = (self.glossary.board, side.and_then(|side| self.determiners.get(side)));
        let called = |cell, noun: &str| match determiner {
            Some(determiner) => format!("{determiner} {noun}"),
            None => notation::owner_name(board, cell),
        };
        let cell = match source {
            Source::Number(number) => return Meaning::Known(number),
            Source::Wide(place) => return Meaning::Number(board.unknowns()[place].name.clone()),
            Source::Spelled(..) => {
                return Meaning::Number(
                    self.glossary
                        .variables(source)
                        .into_iter()
                        .map(|letter| board.cell_name(letter))
                        .collect(),
                );
            }
            Source::Worth(cell) => return Meaning::Number(format!("the worth of {}", called(cell, "cell"))),
            Source::Variable(cell) => cell,
        };
        match board.role(cell) {
            Role::Layered(layer, _) if board.takes_numbers(cell) => {
                Meaning::Number(format!("the {} of {}", spaced(&layer.name), called(cell, "cell")))
            }
            Role::Layered(layer, _) => {
                let word =
                    |digit| (board.name_of(cell.with(digit)).to_owned(), board.value_of(cell.with(digit)));
                let words = layer.digits.iter().map(word).collect();
                Meaning::Layered { owner: called(cell, "cell"), layer: spaced(&layer.name), words }
            }
            Role::Edge(edges, _) => {
                let owner = if determiner.is_some() {
                    "the pair".to_owned()
                } else {
                    notation::cell_in_words(board, cell)
                };
                let word =
                    |digit| (board.name_of(cell.with(digit)).to_owned(), board.value_of(cell.with(digit)));
                Meaning::Layered {
                    owner,
                    layer: spaced(&edges.name),
                    words: edges.digits().iter().map(word).collect(),
                }
            }
            _ if determiner.is_some() => Meaning::Number(called(cell, "digit")),
            _ => Meaning::Number(notation::cell_in_words(board, cell)),
        }
    }
}

/// `T is 12 and r1c1 is black`. The figures of a wide unknown make one number.
pub(in crate::compile) fn assignment(board: &Board, known: &[Candidate]) -> String {
    let glossary = Glossary::plain(board);
    let statement = |&one: &Candidate| {
        let wide =
            board.unknowns().iter().position(|wide| wide.is_wide() && wide.cells().contains(&one.cell));
        let (owner, name) = (notation::owner_name(board, one.cell), board.name_of(one));
        match wide.and_then(|place| glossary.value(Source::Wide(place), known)) {
            Some(value) => format!("{owner} is {value}"),
            None if board.takes_numbers(one.cell) => {
                format!("{} is {name}", notation::cell_in_words(board, one.cell))
            }
            None => being(&owner, name, true),
        }
    };
    known.iter().map(statement).unique().join(" and ")
}
