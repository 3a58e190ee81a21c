//! One clue with all its values known, in which its kind's expressions can be evaluated.

use std::ops::RangeInclusive;

use coverset_engine::model::{Clue, Edges, House};
use coverset_engine::{Board, Candidate, Cell, DigitSet};
use itertools::Itertools;

use super::arguments::{Arguments, list_entry, shown};
use super::placing::Span;
use super::{Compiler, Declared, blame};
use crate::compile::builder::ConstraintBuilder;
use crate::compile::glossary::Glossary;
use crate::compile::words::typical;
use crate::document::{KIND_VARIABLES, Kind, KindEntry, WORTHS};
use crate::expression::Expression;
use crate::fault::{At, Fault, Result, counted};
use crate::limits::{MAX_CLUE_CELLS, MAX_CLUE_WORK};

/// The variables that the digit of a scan's cell decides, unless a layer gives it a worth.
pub(super) const OF_DIGIT: [&str; 2] = ["a", WORTHS[0]];
/// Where [`WORTHS`] stand among the [`KIND_VARIABLES`].
const WORTH_PLACES: [usize; 2] = [KIND_VARIABLES.len() - 2, KIND_VARIABLES.len() - 1];

pub(super) struct Instance<'a> {
    pub compiler: &'a Compiler<'a>,
    pub declared: Declared<'a>,
    /// Where the clue is placed.
    pub at: At,
    pub span: Span,
    /// Whether it ended on its first cell again, which the span then has once.
    pub is_loop: bool,
    pub title: String,
    /// Whether `a` and `b` are what cells are worth, and not their digits.
    sees_worth: bool,
    arguments: &'a Arguments,
    /// The digits of the unknowns and named cells that it depends on.
    assignment: &'a [Candidate],
    /// Per cell, its row, its column, and the number of its segment.
    places: Vec<[i64; 3]>,
    names: Vec<&'a str>,
    values: Vec<i64>,
}

/// The variables of one evaluation after another.
pub(super) struct Frame<'a> {
    instance: &'a Instance<'a>,
    names: Vec<&'a str>,
    values: Vec<i64>,
    /// The cells whose digits are `a` and `b`.
    pub subjects: Vec<Cell>,
    /// The digits that the rule at hand has read, then the instance's assignment. So a table that clues share does
    /// not depend on the assignment of one of its own cells.
    known: Vec<Candidate>,
}

/// Per cell, the number of its segment: the part between breaks, or else its run of cells in one box.
fn segments<'a>(houses: impl Iterator<Item = &'a House> + Clone, span: &Span, is_loop: bool) -> Vec<i64> {
    if !span.breaks.is_empty() {
        let number =
            |index| span.breaks.iter().dedup().filter(|&&start| (1..=index).contains(&start)).count();
        return (0..span.cells.len()).map(|index| 1 + number(index) as i64).collect();
    }
    let box_of =
        |&cell: &Cell| houses.clone().position(|house| house.kind == House::BOX && house.contains(cell));
    let runs = span.cells.iter().chunk_by(|cell| box_of(cell));
    let mut segments =
        (1..).zip(&runs).flat_map(|(segment, (_, run))| run.map(move |_| segment)).collect_vec();
    let last = span.cells.len() - 1;
    if is_loop && box_of(&span.cells[0]) == box_of(&span.cells[last]) {
        let count = segments[last];
        segments.iter_mut().filter(|segment| **segment == count).for_each(|segment| *segment = 1);
    }
    segments
}

impl Compiler<'_> {
    /// The glossary for a kind, which has the layers' worth only if that applies to it.
    fn glossary_of(&self, kind: &KindEntry) -> Glossary<'_> {
        let glossary = self.glossary();
        Glossary { worth: glossary.worth.filter(|worth| worth.applies_to(&kind.name)), ..glossary }
    }
}

impl<'a> Instance<'a> {
    pub fn new(
        compiler: &'a Compiler<'a>,
        declared: Declared<'a>,
        at: At,
        mut span: Span,
        arguments: &'a Arguments,
        assignment: &'a [Candidate],
    ) -> Result<Self> {
        let (board, kind) = (compiler.builder.board(), &declared.1.kind);
        let is_closed = span.cells.len() > 3 && span.cells.first() == span.cells.last();
        let is_loop = is_closed && span.breaks.is_empty() && !kind.reads_in_turn();
        span.cells.truncate(span.cells.len() - usize::from(is_loop));
        let segments = segments(compiler.builder.houses(), &span, is_loop);
        let spots = span.cells.iter().map(|&cell| board.spot(cell));
        let places = spots
            .zip(&segments)
            .map(|(spot, &segment)| [spot.row as i64, spot.column as i64, segment])
            .collect();
        let typical = typical(board, &span.cells);
        let digits: DigitSet = board.domain(typical);
        let (low, high) = digits
            .iter()
            .map(|digit| board.value_of(typical.with(digit)))
            .minmax()
            .into_option()
            .unwrap_or_default();
        let [size, length, times, place] =
            [digits.len(), span.cells.len(), arguments.times, span.origin + 1].map(|count| count as i64);
        let glossary = compiler.glossary_of(declared.1);
        let worths = span.cells.iter().map(|&cell| glossary.bounds(glossary.worth_at(cell)));
        let (least, most) = worths.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let segments = segments.into_iter().max().unwrap_or(1);
        let sees_worth = glossary.worth.is_some_and(|worth| worth.stands_for_digits_in(&declared.1.name));
        let (low, high) = if sees_worth { (least, most) } else { (low, high) };
        let mut values = vec![size, low, high, length, times, place, segments, least, most];
        values.resize(KIND_VARIABLES.len(), 0);
        let title = format!(
            "{} at {}",
            label(declared.1, arguments.shown()),
            board.holder_name(span.cells[span.origin])
        );
        let names = KIND_VARIABLES.to_vec();
        let mut this = Self {
            compiler,
            declared,
            at,
            span,
            is_loop,
            title,
            sees_worth,
            arguments,
            assignment,
            places,
            names,
            values,
        };
        for (index, ((name, default), argument)) in kind.parameters.iter().zip(&arguments.given).enumerate() {
            let value = match (argument, default) {
                (Some((value, _)), _) => *value,
                (None, Some(default)) => {
                    this.frame().value(default, declared.0.key("parameters").index(index))?
                }
                (None, None) => return Err(this.blame(at.fault("missing-key", format!("it needs `{name}`")))),
            };
            this.names.push(name);
            this.values.push(value);
        }
        if board.edges(Edges::REGION).is_some()
            && this.span.breaks.is_empty()
            && declared.1.names_any(&["segment", "segments"])
        {
            let message = "there are no boxes to cut it into segments: use a kind with `runs`, such as chaos-sum-line from chaos-lines";
            return Err(this.blame(at.fault("no-boxes", message)));
        }
        if let Some(rule) = &kind.requires
            && !this.frame().holds(rule, declared.0.key("requires"))?
        {
            let message =
                format!("it has {}, and must meet `{}`", counted(this.span.cells.len(), "cell"), rule.text());
            return Err(this.blame(at.fault("bad-clue", message)));
        }
        Ok(this)
    }

    pub fn kind(&self) -> &'a Kind {
        &self.declared.1.kind
    }

    pub fn board(&self) -> &'a Board {
        self.compiler.builder.board()
    }

    pub fn glossary(&self) -> Glossary<'a> {
        self.compiler.glossary_of(self.declared.1)
    }

    /// The parameters that take lists in order, each by its place and with its entries.
    pub fn lists(&self) -> Vec<(usize, Vec<i64>)> {
        let is_list =
            |(_, default): &(_, Option<Expression>)| default.as_ref().is_some_and(Expression::is_list);
        let entries = |index| {
            self.argument(index).iter().filter_map(|word| list_entry(self.glossary(), word)).collect()
        };
        self.kind().parameters.iter().positions(is_list).map(|index| (index, entries(index))).collect()
    }

    pub fn constraint_builder(&self) -> ConstraintBuilder<'a> {
        self.compiler.constraint_builder(&self.declared.1.name, self.at)
    }

    /// The values of the [`KIND_VARIABLES`], then of its parameters.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// Whether what a cell is worth may depend on its assignment.
    pub fn has_assigned_worths(&self) -> bool {
        self.compiler.worth.is_some() && !self.assignment.is_empty()
    }

    /// The values of its parameters.
    pub fn parameter_values(&self) -> &[i64] {
        &self.values[KIND_VARIABLES.len()..]
    }

    /// The words for the value of the parameter at `index`.
    fn argument(&self, index: usize) -> Vec<String> {
        let is_set = self.kind().parameters[index].1.as_ref().is_some_and(Expression::is_set);
        let given = self.arguments.given[index].as_ref().map(|(_, words)| words.clone());
        let is_list = self.kind().parameters[index].1.as_ref().is_some_and(Expression::is_list);
        given.or(is_list.then(Vec::new)).unwrap_or_else(|| shown(self.parameter_values()[index], is_set))
    }

    /// The numbers to draw.
    fn numbers(&self) -> Vec<String> {
        self.numbers_where(|_| true)
    }

    /// The same without those that only repeat a default.
    pub fn telling_numbers(&self) -> Vec<String> {
        self.numbers_where(|index| {
            let default = self.kind().parameters[index].1.as_ref();
            let value = default
                .and_then(|default| Some(shown(default.settled_by(&self.values, &[])?, default.is_set())));
            value != Some(self.argument(index))
        })
    }

    /// The numbers given to the parameters that pass `test`. A style that shows nothing else shows all.
    fn numbers_where(&self, test: impl Fn(usize) -> bool) -> Vec<String> {
        let shows_all = ["outside", "corner"].contains(&self.kind().look.style.as_str());
        let given = &self.arguments.given;
        let drawn = (0..given.len()).filter(|&index| shows_all || given[index].is_some() && test(index));
        vec![drawn.flat_map(|index| self.argument(index)).collect_vec(); self.arguments.times].concat()
    }

    /// The clue that has these parts, of which there is at least one.
    pub fn clue(parts: &[Self]) -> Clue {
        let (first, Span { cells, origin, breaks, is_implied }) = (&parts[0], &parts[0].span);
        let (board, kind) = (first.board(), first.kind());
        let given =
            parts.iter().flat_map(|part| (0..part.arguments.times).flat_map(|_| part.arguments.shown()));
        let label = label(first.declared.1, given);
        let look = kind.look.as_clue();
        let is_drawn = cells.iter().all(|&cell| board.is_drawn(cell));
        let argument = |index| parts.iter().flat_map(|part| part.argument(index)).unique().join(", ");
        Clue {
            kind: first.declared.1.name.clone(),
            title: format!("{label} at {}", board.holder_name(cells[*origin])),
            arguments: (0..kind.parameters.len()).map(argument).collect(),
            breaks: breaks.clone(),
            is_placed: true,
            label,
            style: if is_drawn && (breaks.is_empty() || look.style != "line") {
                look.style.clone()
            } else {
                "none".to_owned()
            },
            cells: match kind.within {
                Some(_) => vec![cells[*origin]],
                None => [&cells[..], &cells[..usize::from(first.is_loop)]].concat(),
            },
            is_drawn_on_first: look.is_drawn_on_first || kind.finds_its_cells(),
            is_implied: *is_implied,
            holds_in_part: first.declared.1.holds_in_part(),
            numbers: parts.iter().flat_map(Self::numbers).collect(),
            ..look
        }
    }

    /// Says which clue a fault is about.
    pub fn blame(&self, fault: Box<Fault>) -> Box<Fault> {
        if fault.message.starts_with(&self.title) { fault } else { blame(&self.title, fault) }
    }

    /// Counts work against the limit for all the clues of a layout.
    #[inline]
    pub fn spend(&self, bytes: usize) -> Result<()> {
        let work = &self.compiler.ledger.work;
        if work.replace(work.get() + bytes) >> 16 != work.get() >> 16 {
            self.compiler.interrupt.check()?;
            self.at.limit(work.get(), MAX_CLUE_WORK, "bytes of expression evaluated for clues")?;
        }
        Ok(())
    }

    pub fn frame(&self) -> Frame<'_> {
        let (names, values) = (self.names.clone(), self.values.clone());
        Frame { instance: self, names, values, subjects: Vec::new(), known: self.assignment.to_vec() }
    }
}

/// A kind in words, with a clue's numbers.
pub(super) fn label<'a>(kind: &KindEntry, numbers: impl Iterator<Item = &'a String>) -> String {
    [kind.name.replace('-', " ")].into_iter().chain(numbers.cloned()).join(" ")
}

impl<'a> Frame<'a> {
    /// Sets one of the [`KIND_VARIABLES`].
    #[inline]
    pub fn set(&mut self, name: &str, value: i64) {
        let index =
            KIND_VARIABLES.iter().position(|known| *known == name).expect("it is a variable of kinds");
        self.values[index] = value;
    }

    /// Sets what is known of the cell at `index`, and makes it the subject.
    pub fn go_to(&mut self, index: usize) {
        self.set("i", index as i64 + 1);
        ["row", "col", "segment"]
            .into_iter()
            .zip(self.instance.places[index])
            .for_each(|(name, value)| self.set(name, value));
        self.subjects.clear();
        self.subjects.push(self.instance.span.cells[index]);
    }

    /// The variables that `rules` read beside the subjects and the assignment, and then the subjects.
    pub fn reads<'e>(&self, rules: impl IntoIterator<Item = &'e Expression>) -> Vec<Cell> {
        let glossary = self.instance.glossary();
        let is_other = |cell: &Cell| {
            !self.subjects.contains(cell) && self.instance.assignment.iter().all(|one| one.cell != *cell)
        };
        let mut others = Vec::new();
        for rule in rules {
            others.extend(glossary.reads(rule, &self.subjects));
            let added = self
                .subjects
                .iter()
                .zip(WORTH_PLACES)
                .filter(|&(_, place)| rule.mentions(place) || self.instance.sees_worth);
            others.extend(added.flat_map(|(&subject, _)| glossary.variables(glossary.worth_at(subject))));
        }
        others.into_iter().filter(is_other).chain(self.subjects.iter().copied()).unique().collect()
    }

    /// Makes the cells at two places the subjects.
    pub fn go_between(&mut self, places: [usize; 2]) {
        self.go_to(places[0]);
        self.set("j", places[1] as i64 + 1);
        self.subjects.push(self.instance.span.cells[places[1]]);
    }

    /// The variables that `rule` reads. Unlike [`Frame::reads`], it has a subject only if the rule needs its digit.
    pub fn needs(&self, rule: &Expression) -> Vec<Cell> {
        let glossary = self.instance.glossary();
        let mut variables = glossary.reads(rule, &self.subjects);
        variables.retain(|&cell| self.instance.assignment.iter().all(|one| one.cell != cell));
        for ((&subject, name), place) in self.subjects.iter().zip(["a", "b"]).zip(WORTH_PLACES) {
            let is_read =
                KIND_VARIABLES.iter().position(|known| *known == name).is_some_and(|own| rule.mentions(own));
            if rule.mentions(place) || is_read && self.instance.sees_worth {
                variables.extend(glossary.variables(glossary.worth_at(subject)));
            }
            variables.extend(is_read.then_some(subject));
        }
        variables
    }

    /// Sets the parameter at `index`.
    pub fn set_parameter(&mut self, index: usize, value: i64) {
        self.values[KIND_VARIABLES.len() + index] = value;
    }

    /// Takes the digits of the variables that [`Frame::reads`] gave.
    pub fn read(&mut self, digits: &[Candidate]) {
        self.known.clear();
        self.known.extend(digits.iter().chain(self.instance.assignment));
        let glossary = self.instance.glossary();
        for (side, name) in ["a", "b"].into_iter().enumerate().take(self.subjects.len()) {
            let own = digits.iter().find(|one| one.cell == self.subjects[side]);
            let worth = glossary.value(glossary.worth_at(self.subjects[side]), &self.known);
            let is_worth = self.instance.sees_worth && glossary.board.is_drawn(self.subjects[side]);
            self.set(
                name,
                if is_worth { worth } else { own.map(|&one| glossary.board.value_of(one)) }
                    .unwrap_or_default(),
            );
            self.values[WORTH_PLACES[side]] = worth.unwrap_or_default();
        }
    }

    /// The places of the clue's own variables that `rules` mention, other than those that the digit decides.
    pub fn mentioned<'e>(&self, rules: impl Iterator<Item = &'e Expression> + Clone) -> Vec<usize> {
        let is_mentioned = |&place: &usize| rules.clone().any(|rule| rule.mentions(place));
        (0..self.instance.values.len())
            .filter(|&place| !OF_DIGIT.contains(&self.names[place]))
            .filter(is_mentioned)
            .collect()
    }

    /// The values at those `places`.
    pub fn values_at(&self, places: &[usize]) -> Vec<i64> {
        places.iter().map(|&place| self.values[place]).collect()
    }

    pub fn add_state(&mut self, name: &'a str) {
        self.names.push(name);
        self.values.push(0);
    }

    pub fn set_states(&mut self, states: &[i64]) {
        self.values.truncate(self.instance.values.len());
        states.iter().for_each(|&state| self.values.push(state));
    }

    pub fn value(&self, expression: &Expression, at: At) -> Result<i64> {
        let evaluate = || {
            self.instance.spend(expression.text().len() + 8)?;
            let free = self.instance.glossary().values(expression, &self.subjects, &self.known, at)?;
            expression.evaluate_with(&self.names, &self.values, &free, at)
        };
        evaluate().map_err(|fault| self.instance.blame(fault))
    }

    /// The same for an inner loop, which makes the place only for free names or a fault.
    #[inline]
    pub fn value_at(&self, expression: &Expression, at: impl FnOnce() -> At) -> Result<i64> {
        match expression.settled_by(&self.values, &[]) {
            Some(value) => {
                self.instance
                    .spend(expression.text().len() + 8)
                    .map_err(|fault| self.instance.blame(fault))?;
                Ok(value)
            }
            None => self.value(expression, at()),
        }
    }

    pub fn holds(&self, condition: &Expression, at: At) -> Result<bool> {
        Ok(self.value(condition, at)? != 0)
    }

    /// The value, or `default` where the kind gives no expression.
    pub fn value_or(&self, expression: Option<&Expression>, default: i64, at: At) -> Result<i64> {
        expression.map_or(Ok(default), |expression| self.value(expression, at))
    }

    /// The values of `k` for a rule with this `repeat`.
    pub fn rounds(&self, repeat: Option<&Expression>, noun: &str, at: At) -> Result<RangeInclusive<i64>> {
        let count = self.value_or(repeat, 1, at.key("repeat"))?;
        at.key("repeat").limit(count.max(0) as usize, MAX_CLUE_CELLS, &format!("repeats of a {noun}"))?;
        Ok(1..=count)
    }
}
