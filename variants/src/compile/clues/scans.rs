//! The rules of a kind that read its digits in order: scans, tables, patterns and machines.

use std::sync::Arc;

use coverset_engine::model::{Condition, Scan};
use coverset_engine::{Board, Cell, Digit, DigitSet};
use itertools::Itertools;

use super::Part;
use super::instance::Instance;
use super::memo::Recipe;
use super::stepper::Stepper;
use crate::compile::Form;
use crate::compile::builder::Unnamed;
use crate::document::{Machine, Pattern, ScanRule, States, ValueTable, Values};
use crate::fault::{At, Result, counted};

/// The most entries of a list whose scans are joined.
const MOST_JOINED: usize = 6;

impl Instance<'_> {
    pub fn scans(&self) -> Result<Vec<Unnamed>> {
        let (kind, at, mut constraints) = (self.kind(), self.declared.0, Vec::new());
        for (index, rule) in kind.scans.iter().enumerate() {
            let at = at.key("scans").index(index);
            for round in self.frame().rounds(rule.repeat.as_ref(), "scan", at)? {
                let Some(constraint) = self.scan(rule, round, at)? else { continue };
                // Solves that were saved before format 3 cite a count once for each kind of house.
                let by_houses = match &constraint {
                    (cells, Condition::Scan(scan))
                        if rule.repeat.is_some() && self.compiler.form == Form::Flattened =>
                    {
                        scan.counted_by_houses(self.board(), self.compiler.builder.houses(), cells)
                    }
                    _ => Vec::new(),
                };
                constraints.extend(by_houses.is_empty().then_some(constraint));
                constraints.extend(
                    by_houses.into_iter().map(|(cells, scan)| (cells, Condition::Scan(Arc::new(scan)))),
                );
            }
        }
        if let Some(table) = &kind.table {
            constraints.extend(self.table(&self.span.cells, table, at.key("table"))?);
        }
        if let Some(pattern) = &kind.pattern {
            constraints.extend(self.shared(pattern, &self.span.cells, || self.pattern(pattern))?);
        }
        if let Some(machine) = &kind.machine {
            let build = || self.machine(machine, at.key("machine").key("moves"));
            constraints.extend(self.shared(machine, &self.span.cells, build)?);
        }
        Ok(constraints)
    }

    fn scan(&self, rule: &ScanRule, round: i64, at: At) -> Result<Option<Unnamed>> {
        let (cells, scan) = Stepper::new(self, rule, round, at)?.scan()?;
        // Within one line, a cell that comes again is a slip, which the layout refuses.
        if cells != self.span.cells || !self.span.breaks.is_empty() {
            return self.constraint_builder().simplest(&cells, scan);
        }
        Ok((!scan.is_free()).then(|| (cells, Condition::Scan(scan))))
    }

    /// The constraint of a `rule` that reads only the digits of `cells`. Its scan is built once for all like them.
    fn shared<R>(
        &self,
        rule: &R,
        cells: &[Cell],
        build: impl FnOnce() -> Result<Scan>,
    ) -> Result<Option<Unnamed>> {
        let breaks = self.span.breaks.iter().map(|&place| place as i64).collect();
        let (recipe, scans) = (Recipe::new(rule, breaks, self.board(), cells), &self.compiler.ledger.scans);
        let scan = scans.get(&recipe).map_or_else(|| build().map(Arc::new), Ok)?;
        scans.keep(Some(recipe), &scan);
        self.constraint_builder().simplest(cells, scan)
    }

    /// The constraint that `cells` match some row.
    pub fn table(&self, cells: &[Cell], table: &ValueTable, at: At) -> Result<Option<Unnamed>> {
        self.shared(table, cells, || self.rows(cells, table, at))
    }

    fn rows(&self, cells: &[Cell], table: &ValueTable, at: At) -> Result<Scan> {
        let width = table.rows[0].len();
        if width != cells.len() {
            let message = format!("its table is for {}, not {}", counted(width, "cell"), cells.len());
            return Err(self.at.fault("cell-count", message));
        }
        let digits = |(index, row): (usize, &Vec<Values>)| {
            row.iter()
                .zip(cells)
                .map(|(values, &cell)| self.compiler.digits_among(values, cell, at.index(index)))
                .collect()
        };
        let rows: Vec<Vec<DigitSet>> = table.rows.iter().enumerate().map(digits).collect::<Result<_>>()?;
        // The state is the rows that match so far.
        let step = |index: usize, matching: &Vec<u16>, digit| {
            self.spend(4 * matching.len())?;
            let left = matching
                .iter()
                .copied()
                .filter(|&row| rows[usize::from(row)][index].contains(digit))
                .collect_vec();
            Ok((!left.is_empty()).then_some(left))
        };
        self.constraint_builder().scan(cells, (0..rows.len() as u16).collect(), step, |_| Ok(true))
    }

    fn pattern(&self, pattern: &Pattern) -> Result<Scan> {
        let (board, cells) = (self.board(), &self.span.cells);
        let symbol = |cell: Cell, digit: Digit| {
            let values = board.values_of(cell);
            match values.name(digit) {
                name if name.contains(' ') || values.is_number(digit) && !values.is_symbol(digit) => {
                    Board::default_symbol(values.value(digit) as i32)
                }
                name => name.chars().next(),
            }
        };
        let step = |index: usize, &state: &_, digit| {
            Ok(pattern.next(state, symbol(cells[index], digit).unwrap_or('?')))
        };
        self.constraint_builder().scan(cells, pattern.start, step, |&state| Ok(pattern.accepts(state)))
    }

    fn machine(&self, machine: &Machine, at: At) -> Result<Scan> {
        let (board, cells) = (self.board(), &self.span.cells);
        let move_count = machine.moves.iter().map(Vec::len).sum();
        self.spend(move_count)?;
        // Per table of values, the digits that each move takes.
        let mut takes = vec![vec![DigitSet::EMPTY; move_count]; board.tables().count()];
        let tables = board.tables().map(|table| (table, table.digits())).collect_vec();
        for one in machine.moves.iter().flatten() {
            let Some(values) = &one.values else { continue };
            self.compiler.check_values(values, &tables, at.index(one.index))?;
            for (takes, &(table, digits)) in takes.iter_mut().zip(&tables) {
                takes[one.index] = values.among(table, digits);
            }
        }
        let past_breaks = |states: States, place: usize| {
            let breaks = self.span.breaks.iter().filter(|&&start| start == place);
            breaks.fold(states, |states, _| machine.after(&states, |one| one.values.is_none()))
        };
        let step = |index: usize, states: &States, digit| {
            self.spend(8 * states.len())?;
            let takes = &takes[board.table_of(cells[index])];
            let next = past_breaks(machine.after(states, |one| takes[one.index].contains(digit)), index + 1);
            Ok((!next.is_empty()).then_some(next))
        };
        let accepts = |states: &States| Ok(states.iter().any(|&state| machine.is_accepting[state]));
        self.constraint_builder().scan(
            cells,
            past_breaks(States::from_slice(&machine.start), 0),
            step,
            accepts,
        )
    }
}

/// The scans of a list's entries as one, which sees that they compete for the cells. It only adds
/// inference, so there is none unless each entry is a single scan and together they stay small.
pub(super) fn joint_scan(board: &Board, entries: &[Part]) -> Option<Unnamed> {
    let scans = entries.iter().map(|part| match &part.constraints[..] {
        [(cells, Condition::Scan(scan))] => Some((cells, scan)),
        _ => None,
    });
    let scans: Vec<_> = scans.collect::<Option<_>>()?;
    let cells = *scans.iter().map(|(cells, _)| cells).all_equal_value().ok()?;
    if !(2..=MOST_JOINED).contains(&scans.len()) {
        return None;
    }
    let step = |index, states: &Vec<usize>, digit| {
        scans.iter().zip(states).map(|((_, scan), &state)| scan.next(index, state, digit)).collect()
    };
    let joint = Scan::over(board, &board.domains(cells), vec![0; scans.len()], step, |_| true).ok()?;
    let alternatives =
        scans.iter().try_fold(1, |all: usize, (_, scan)| all.checked_mul(scan.alternatives()?));
    Some((cells.clone(), Condition::Scan(Arc::new(joint.minimised().with_alternatives(alternatives)))))
}
