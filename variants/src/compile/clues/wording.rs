//! The name and the rule of one clue of a kind.

use coverset_engine::model::{Clue, Words};
use coverset_engine::{Cell, notation};
use itertools::Itertools;

use super::instance::Instance;
use crate::compile::words::{self, ONE, TWO, Vocabulary};
use crate::document::{Figure, KIND_VARIABLES, PairRule, PairTest, Spread, SumRule};
use crate::expression::{Expression, Meaning};
use crate::fault::At;
use crate::phrases::{MOST_LETTERS, authored, clause, sentence, shown_number, spaced};

/// A clue whose words are wanted.
pub(super) struct Wording<'a> {
    /// Its first part.
    instance: &'a Instance<'a>,
    clue: &'a Clue,
    /// The entry of `every` that placed it, if one did.
    spread: Option<&'a Spread>,
    /// The numbers that tell it from others of its kind.
    numbers: Vec<String>,
}

impl<'a> Wording<'a> {
    pub fn new(parts: &'a [Instance<'a>], clue: &'a Clue, spread: Option<&'a Spread>) -> Self {
        let numbers = parts.iter().flat_map(Instance::telling_numbers).filter(|one| shown_number(one) != "?");
        Self { instance: &parts[0], clue, spread, numbers: numbers.collect() }
    }

    pub fn words(&self) -> Words {
        let name = [Some(self.full_label()), self.place()].into_iter().flatten().join(" ");
        Words { name, rule: self.rule() }
    }

    /// `sandwich 12`, or `yin-yang rule`.
    fn label(&self, numbers: &[String]) -> String {
        let entry = self.instance.declared.1;
        let (noun, ending) = match self.spread {
            Some(_) => (entry.name.trim_end_matches("-rule").replace('_', " "), Some("rule")),
            None => (words::noun(entry), None),
        };
        [&noun].into_iter().chain(numbers).map(String::as_str).chain(ending).join(" ")
    }

    /// The label with its own numbers.
    pub fn full_label(&self) -> String {
        self.label(&self.numbers)
    }

    fn place(&self) -> Option<String> {
        let (board, cells) = (self.instance.board(), &self.clue.cells);
        if let Some(Spread { figure: Some(Figure::Houses(_)), .. }) = self.spread {
            let ground = cells.iter().filter_map(|&cell| board.ground(cell)).collect_vec();
            let house = self.instance.compiler.builder.houses().find(|house| house.cells == ground);
            return house.map(|house| format!("in {}", words::house(board, house)));
        }
        Some(match cells[..] {
            [a, b] if self.instance.kind().lies_on_edge() => notation::between(board, [a, b]),
            _ => notation::place(board, cells),
        })
    }

    pub fn rule(&self) -> Option<String> {
        let (stack, (at, entry)) = (self.instance.compiler.stack, self.instance.declared);
        let says = entry.kind.says.as_ref().filter(|says| !says.trim().is_empty());
        let Some(text) =
            says.or(words::about_of(stack, at, &entry.kind).filter(|about| !about.trim().is_empty()))
        else {
            let has_parameters = !entry.kind.parameters.is_empty();
            return Some(sentence(&format!("{}, {}", self.opening(has_parameters), self.rule_from_keys()?)));
        };
        let show = |argument: &str| self.argument(argument);
        let mut rule = words::filled(text, self.instance.board(), &entry.kind, self.clue, show);
        let is_filled_in = |name: &str| text.contains(&format!("{{{name}}}"));
        let stands_alone = match says {
            Some(says) => words::is_whole(says),
            None => self.spread.is_some() || text.to_lowercase().contains(&spaced(&entry.name)),
        };
        if !stands_alone {
            let has_numbers = entry.kind.parameters.iter().any(|parameter| is_filled_in(&parameter.0));
            let pause = if says.is_some() { ',' } else { ':' };
            rule = format!("{}{pause} {}", self.opening(has_numbers), clause(rule.trim()));
        }
        // The name cannot show such a number, so the rule must.
        for ((name, _), argument) in entry.kind.parameters.iter().zip(&self.clue.arguments) {
            if shown_number(argument) == "?" && !is_filled_in(name) {
                let name = if self.clue.arguments.len() == 1 { "number".to_owned() } else { spaced(name) };
                rule = format!("{}, and its {name} is {}", rule.trim().trim_end_matches('.'), show(argument));
            }
        }
        authored(Some(&rule))
    }

    /// `on a whisper`, or `in every row`. A rule that has the clue's numbers holds only for clues with those.
    fn opening(&self, has_numbers: bool) -> String {
        let label = self.label(if has_numbers { &self.numbers } else { &[] });
        match self.spread {
            Some(spread) => {
                words::spread_place(self.instance.board(), spread).unwrap_or(format!("under the {label}"))
            }
            None => words::opening(self.instance.kind(), &label),
        }
    }

    /// One of the clue's arguments in words.
    fn argument(&self, text: &str) -> String {
        let formula = text
            .contains(char::is_alphabetic)
            .then(|| Expression::typed(text.to_owned(), &[], At::default()));
        match formula {
            None => text.to_owned(),
            Some(Ok(formula)) => Vocabulary::naming(self.instance.compiler.glossary(), &[]).noun(&formula),
            Some(Err(_)) => "an unknown number".to_owned(),
        }
    }

    /// The whole rule of a kind whose author gave no words, if each of its keys can be said.
    fn rule_from_keys(&self) -> Option<String> {
        let (kind, board, cells) = (self.instance.kind(), self.instance.board(), &self.instance.span.cells);
        let is_mixed = !cells.iter().map(|&cell| board.takes_numbers(cell)).all_equal();
        if kind.reads_in_turn() || !kind.scans.is_empty() || is_mixed {
            return None;
        }
        let around = |rule| {
            Some(format!("for each cell and each unmarked one beside it, {}", self.statement(rule, TWO)?))
        };
        let clauses = (kind.distinct.then(|| Some("no digit repeats".to_owned())).into_iter())
            .chain(kind.each.iter().map(|rule| self.each(rule)))
            .chain(kind.neighbours.iter().map(|rule| Some(self.of_two(self.statement(rule, TWO)?, true))))
            .chain(kind.around.iter().map(around))
            .chain(kind.pairs.iter().map(|rule| self.pair(rule)))
            .chain(kind.sums.iter().map(|rule| self.sum(rule)));
        let clauses: Vec<String> = clauses.collect::<Option<_>>()?;
        Some(clauses.join(", and ")).filter(|words| clauses.len() == 1 || words.len() <= MOST_LETTERS)
    }

    fn each(&self, rule: &Expression) -> Option<String> {
        let words = self.statement(rule, ONE)?;
        Some(match predicate(&words, "the digit ") {
            _ if self.spread.is_some_and(|spread| spread.figure.is_none()) => words,
            Some(predicate) => format!("each digit {predicate}"),
            None => format!("for each cell, {words}"),
        })
    }

    /// A statement about two digits, as one about any two, or any two neighbours.
    fn of_two(&self, words: String, are_neighbours: bool) -> String {
        match predicate(&words, "the two digits ") {
            _ if self.instance.kind().lies_on_edge() && self.clue.cells.len() == 2 => words,
            Some(predicate) if are_neighbours => format!("neighbours {predicate}"),
            Some(predicate) => format!("any two digits {predicate}"),
            None => format!("for any two {}, {words}", if are_neighbours { "neighbours" } else { "cells" }),
        }
    }

    fn pair(&self, PairRule { filter, test }: &PairRule) -> Option<String> {
        let filter = filter.as_ref().map(|filter| filter.text().replace(' ', ""));
        filter.as_deref().is_none_or(|filter| ["j==i+1", "j-i==1"].contains(&filter)).then_some(())?;
        let words = match test {
            PairTest::Rule(rule) => self.statement(rule, TWO)?,
            PairTest::Table(table) => {
                let board = self.instance.board();
                let cell = words::typical(board, &self.clue.cells);
                let (values, domain) = (board.values_of(cell), board.domain(cell));
                let rows = table
                    .rows
                    .iter()
                    .map(|row| Some([row.first()?, row.get(1)?].map(|one| one.among(values, domain))));
                words::pair_table(
                    values,
                    domain,
                    &rows.collect::<Option<Vec<_>>>().filter(|_| board.takes_numbers(cell))?,
                )?
            }
        };
        Some(self.of_two(words, filter.is_some()))
    }

    fn sum(&self, SumRule { repeat, weight, total, at_most, .. }: &SumRule) -> Option<String> {
        let is_plain = repeat.is_none() && weight.as_ref().is_none_or(|weight| weight.text().trim() == "1");
        let vocabulary = self.vocabulary(&[], &[]);
        let number = total.as_ref().or(at_most.as_ref()).filter(|_| is_plain)?;
        let number = number.as_noun(&self.variables(vocabulary), |name| vocabulary.free(name))?;
        Some(format!("the digits add up to {}{number}", if at_most.is_some() { "at most " } else { "" }))
    }

    /// A condition on as many cells of the clue as there are `determiners`.
    fn statement(&self, rule: &Expression, determiners: &[&str]) -> Option<String> {
        let subjects = vec![self.instance.span.cells[0]; determiners.len()];
        let vocabulary = self.vocabulary(&subjects, determiners);
        Some(
            rule.as_statement(true, &self.variables(vocabulary), |name| vocabulary.free(name))?.with_either(),
        )
    }

    fn vocabulary<'b>(&'b self, subjects: &'b [Cell], determiners: &'b [&'b str]) -> Vocabulary<'b> {
        Vocabulary { glossary: self.instance.compiler.glossary(), subjects, determiners }
    }

    /// The meanings of the [`KIND_VARIABLES`] and the parameters.
    fn variables(&self, vocabulary: Vocabulary) -> Vec<Option<Meaning>> {
        let of_cell = |noun: &str, side: usize| {
            Some(Meaning::Number(format!("the {noun} of {} cell", vocabulary.determiners.get(side)?)))
        };
        let variable = |(&name, &value): (&&str, &i64)| match name {
            "size" | "low" | "high" => Some(Meaning::Known(value)),
            "length" => Some(Meaning::Number("the number of its cells".to_owned())),
            "a" | "b" => vocabulary.subject(usize::from(name == "b")),
            "a.worth" | "b.worth" => vocabulary.worth(usize::from(name == "b.worth")),
            "i" | "j" => of_cell("place", usize::from(name == "j")),
            "row" | "segment" => of_cell(name, 0),
            "col" => of_cell("column", 0),
            _ => None,
        };
        let kind = self.instance.kind();
        let parameter = |index: usize| match &self.clue.arguments[index] {
            formula if formula.contains(char::is_alphabetic) => {
                let words = self.argument(formula);
                Some(Meaning::Number(if words.contains(' ') { format!("({words})") } else { words }))
            }
            // A list stands for several clues.
            list if list.contains(',')
                && !kind.parameters[index].1.as_ref().is_some_and(Expression::is_set) =>
            {
                None
            }
            _ => Some(Meaning::Known(self.instance.parameter_values()[index])),
        };
        let variables = KIND_VARIABLES.iter().zip(self.instance.values()).map(variable);
        variables.chain((0..kind.parameters.len()).map(parameter)).collect()
    }
}

/// What a statement says of `subject`, if it starts with that and speaks of its cells nowhere else.
fn predicate<'a>(words: &'a str, subject: &str) -> Option<&'a str> {
    words.strip_prefix(subject).filter(|rest| !rest.contains(" digit") && !rest.contains(" cell"))
}
