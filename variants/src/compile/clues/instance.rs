//! One clue with all its values known, in which its kind's expressions can be evaluated.

use std::cell::Cell as Counter;

use coverset_engine::layout::{House, LayoutBuilder};
use coverset_engine::{Cell, Interrupt};
use itertools::Itertools;

use super::Declared;
use crate::document::{KIND_VARIABLES, Kind, KindEntry};
use crate::expression::Expression;
use crate::fault::{At, Fault, Result, counted};
use crate::limits::MAX_CLUE_WORK;

/// The bytes of expression that have been evaluated for the clues of a layout.
pub(super) struct Work<'a> {
    bytes: Counter<usize>,
    interrupt: Interrupt<'a>,
}

impl<'a> Work<'a> {
    pub fn new(interrupt: Interrupt<'a>) -> Self {
        Self { bytes: Counter::new(0), interrupt }
    }

    fn spend(&self, bytes: usize, at: At) -> Result<()> {
        let before = self.bytes.replace(self.bytes.get() + bytes);
        if before >> 16 != self.bytes.get() >> 16 {
            self.interrupt.check()?;
        }
        at.limit(self.bytes.get(), MAX_CLUE_WORK, "bytes of expression evaluated for clues")
    }
}

pub(super) struct Instance<'a> {
    pub declared: Declared<'a>,
    /// Where the clue is placed.
    pub at: At,
    pub cells: Vec<Cell>,
    /// Whether it ended on its first cell again, which `cells` then has once.
    pub is_loop: bool,
    /// The place of the cell that names it.
    pub origin: usize,
    title: String,
    /// The values that the clue gives, and how often its list has them.
    pub given: Vec<i64>,
    pub times: usize,
    /// Per cell, its row, its column, and the number of its run of cells in one box.
    places: Vec<[i64; 3]>,
    names: Vec<&'a str>,
    values: Vec<i64>,
}

/// The variables of one evaluation after another.
pub(super) struct Frame<'a> {
    instance: &'a Instance<'a>,
    names: Vec<&'a str>,
    values: Vec<i64>,
    work: &'a Work<'a>,
}

impl<'a> Instance<'a> {
    #[expect(clippy::too_many_arguments, reason = "they are the parts of a clue")]
    pub fn new(
        builder: &LayoutBuilder,
        declared: Declared<'a>,
        at: At,
        mut cells: Vec<Cell>,
        origin: usize,
        times: usize,
        arguments: &[Option<i64>],
        work: &Work,
    ) -> Result<Self> {
        let (board, kind) = (builder.board(), &declared.1.kind);
        let box_of = |&cell: &Cell| {
            builder.houses().iter().position(|house| house.kind == House::BOX && house.contains(cell))
        };
        let is_loop = cells.len() > 3 && cells.first() == cells.last();
        cells.truncate(cells.len() - usize::from(is_loop));
        let runs = cells.iter().chunk_by(|cell| box_of(cell));
        let places = (1..).zip(&runs).flat_map(|(segment, (_, run))| {
            run.map(move |&cell| [board.spot(cell).row as i64, board.spot(cell).column as i64, segment])
        });
        let mut places = places.collect_vec();
        let mut segments = places[cells.len() - 1][2];
        if is_loop && segments > 1 && box_of(&cells[0]) == box_of(&cells[cells.len() - 1]) {
            places.iter_mut().filter(|place| place[2] == segments).for_each(|place| place[2] = 1);
            segments -= 1;
        }
        let (low, high) =
            board.digits().iter().map(|digit| board.value(digit)).minmax().into_option().unwrap_or_default();
        let [size, length, times, place] =
            [board.size(), cells.len(), times, origin + 1].map(|count| count as i64);
        let mut values = vec![size, low, high, length, times, place, segments];
        values.resize(KIND_VARIABLES.len(), 0);
        let title =
            format!("{} at {}", label(declared.1, arguments.iter().flatten()), board.spot(cells[origin]));
        let mut this = Self {
            declared,
            at,
            cells,
            is_loop,
            origin,
            title,
            given: arguments.iter().flatten().copied().collect(),
            times: times as usize,
            places,
            names: KIND_VARIABLES.to_vec(),
            values,
        };
        for (index, ((name, default), argument)) in kind.parameters.iter().zip(arguments).enumerate() {
            let value = match (argument, default) {
                (Some(value), _) => *value,
                (None, Some(default)) => {
                    this.frame(work).value(default, declared.0.key("parameters").index(index))?
                }
                (None, None) => return Err(this.blame(at.fault("missing-key", format!("it needs `{name}`")))),
            };
            this.names.push(name);
            this.values.push(value);
        }
        if let Some(rule) = &kind.requires
            && !this.frame(work).holds(rule, declared.0.key("requires"))?
        {
            let message =
                format!("it has {}, and must meet `{}`", counted(this.cells.len(), "cell"), rule.text());
            return Err(this.blame(at.fault("bad-clue", message)));
        }
        Ok(this)
    }

    pub fn kind(&self) -> &'a Kind {
        &self.declared.1.kind
    }

    /// The values of its parameters.
    pub fn arguments(&self) -> &[i64] {
        &self.values[KIND_VARIABLES.len()..]
    }

    /// The numbers to draw. A style that shows nothing else shows the defaults too.
    pub fn numbers(&self) -> Vec<i64> {
        let is_all_numbers = ["outside", "corner"].contains(&self.kind().style.as_str());
        if is_all_numbers { self.arguments() } else { &self.given }.repeat(self.times)
    }

    /// Says which clue a fault is about.
    pub fn blame(&self, mut fault: Box<Fault>) -> Box<Fault> {
        fault.message = format!("{}: {}", self.title, fault.message);
        fault
    }

    pub fn frame<'b>(&'b self, work: &'b Work<'b>) -> Frame<'b> {
        Frame { instance: self, names: self.names.clone(), values: self.values.clone(), work }
    }
}

/// A kind in words, with a clue's numbers.
pub(super) fn label<'a>(kind: &KindEntry, numbers: impl Iterator<Item = &'a i64>) -> String {
    [kind.name.replace('-', " ")].into_iter().chain(numbers.map(i64::to_string)).join(" ")
}

impl<'a> Frame<'a> {
    /// Sets one of the [`KIND_VARIABLES`].
    pub fn set(&mut self, name: &str, value: i64) {
        let index =
            KIND_VARIABLES.iter().position(|known| *known == name).expect("it is a variable of kinds");
        self.values[index] = value;
    }

    /// Sets what is known of the cell at `index`.
    pub fn go_to(&mut self, index: usize) {
        self.set("i", index as i64 + 1);
        ["row", "col", "segment"]
            .into_iter()
            .zip(self.instance.places[index])
            .for_each(|(name, value)| self.set(name, value));
    }

    pub fn add_state(&mut self, name: &'a str) {
        self.names.push(name);
        self.values.push(0);
    }

    pub fn set_states(&mut self, states: &[i64]) {
        self.values[self.instance.values.len()..].copy_from_slice(states);
    }

    pub fn value(&self, expression: &Expression, at: At) -> Result<i64> {
        self.work
            .spend(expression.text().len() + 8, self.instance.at)
            .and_then(|()| expression.evaluate(&self.names, &self.values, at))
            .map_err(|fault| self.instance.blame(fault))
    }

    pub fn holds(&self, condition: &Expression, at: At) -> Result<bool> {
        Ok(self.value(condition, at)? != 0)
    }

    /// The value, or `default` where the kind gives no expression.
    pub fn value_or(&self, expression: Option<&Expression>, default: i64, at: At) -> Result<i64> {
        expression.map_or(Ok(default), |expression| self.value(expression, at))
    }
}
