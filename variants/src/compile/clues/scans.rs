//! The rules of a kind that read its digits in order: scans, tables, patterns and machines.

use std::sync::Arc;

use coverset_engine::layout::{Condition, House, Scan};
use coverset_engine::{Board, Cell, Digit, DigitSet};
use itertools::Itertools;

use super::Part;
use super::instance::Instance;
use super::stepper::Stepper;
use crate::compile::diagram::Demand;
use crate::document::{Machine, Pattern, ScanRule, ValueTable, Values};
use crate::fault::{At, Result, counted};

/// The most entries of a list whose scans are joined.
const MOST_JOINED: usize = 6;

impl Instance<'_> {
    pub fn scans(&self) -> Result<Vec<Demand>> {
        let (kind, at, mut demands) = (self.kind(), self.declared.0, Vec::new());
        for (index, rule) in kind.scans.iter().enumerate() {
            let at = at.key("scans").index(index);
            for round in self.frame().rounds(rule.repeat.as_ref(), "scan", at)? {
                let Some(demand) = self.scan(rule, round, at)? else { continue };
                let by_houses =
                    if rule.repeat.is_some() { self.counts_by_houses(&demand)? } else { Vec::new() };
                demands.extend(if by_houses.is_empty() { vec![demand] } else { by_houses });
            }
        }
        if let Some(table) = &kind.table {
            demands.extend(self.table(&self.span.cells, table, at.key("table"))?);
        }
        if let Some(pattern) = &kind.pattern {
            demands.extend(self.pattern(pattern)?);
        }
        if let Some(machine) = &kind.machine {
            demands.extend(self.machine(machine, at.key("machine").key("moves"))?);
        }
        Ok(demands)
    }

    fn scan(&self, rule: &ScanRule, round: i64, at: At) -> Result<Option<Demand>> {
        let (cells, scan) = Stepper::new(self, rule, round, at)?.scan()?;
        // Within one line, a cell that comes again is a slip, which the layout refuses.
        if cells != self.span.cells || !self.span.breaks.is_empty() {
            return self.workshop().simplest(&cells, &scan);
        }
        Ok((!scan.is_free()).then(|| (cells, Condition::Scan(scan))))
    }

    /// A scan that counts one digit in any order, read row by row, column by column and box by box. Each
    /// reading knows that a house has the digit at most once, and a full one exactly once.
    fn counts_by_houses(&self, (cells, condition): &Demand) -> Result<Vec<Demand>> {
        let board = self.board();
        let is_wide = cells.len() > board.size()
            && cells.iter().all_unique()
            && cells.iter().all(|&cell| board.is_drawn(cell));
        let Condition::Scan(scan) = condition else { return Ok(Vec::new()) };
        let Some(counted) = scan.counted_digit(board).filter(|_| is_wide) else { return Ok(Vec::new()) };
        let mut demands = Vec::new();
        for kind in [House::ROW, House::COLUMN, House::BOX] {
            let meets =
                |house: &&House| house.kind == kind && house.cells.iter().any(|cell| cells.contains(cell));
            let houses = self.compiler.builder.houses().iter().filter(meets).collect_vec();
            let places = houses
                .iter()
                .flat_map(|&house| house.cells.iter().map(move |&cell| (cell, house)))
                .collect_vec();
            let order = places.iter().map(|&(cell, _)| cell).collect_vec();
            if !order.iter().all_unique() || !cells.iter().all(|cell| order.contains(cell)) {
                continue;
            }
            // The state is how many of the clue's cells are read, the scan's own, and whether the house has the digit.
            let step = |index: usize, &(read, state, had_it): &(usize, usize, bool), digit| {
                let ((cell, house), has_it) = (places[index], had_it || digit == counted);
                let is_last = house.cells.last() == Some(&cell);
                if had_it && digit == counted || is_last && !has_it && house.cells.len() == board.size() {
                    return Ok(None);
                }
                let next = if cells.contains(&cell) {
                    scan.next(read, state, digit).map(|next| (read + 1, next))
                } else {
                    Some((read, state))
                };
                Ok(next.map(|(read, state)| (read, state, has_it && !is_last)))
            };
            let scan = self.workshop().scan(&order, (0, 0, false), step, |_| Ok(true))?;
            demands.push((order, Condition::Scan(Arc::new(scan))));
        }
        Ok(demands)
    }

    /// The demand that `cells` match some row.
    pub fn table(&self, cells: &[Cell], table: &ValueTable, at: At) -> Result<Option<Demand>> {
        let (board, width) = (self.board(), table.rows[0].len());
        if width != cells.len() {
            let message = format!("its table is for {}, not {}", counted(width, "cell"), cells.len());
            return Err(self.at.fault("cell-count", message));
        }
        let digits = |(index, row): (usize, &Vec<Values>)| {
            row.iter()
                .zip(cells)
                .map(|(values, &cell)| {
                    self.compiler.digits_among(values, board.domain(cell), at.index(index))
                })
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
        let scan = self.workshop().scan(cells, (0..rows.len() as u16).collect(), step, |_| Ok(true))?;
        self.workshop().simplest(cells, &scan)
    }

    fn pattern(&self, pattern: &Pattern) -> Result<Option<Demand>> {
        let (board, cells) = (self.board(), &self.span.cells);
        let symbol = |digit: Digit| match board.digit_name(digit) {
            name if name.contains(' ')
                || board.numbers().contains(digit) && !board.digits().contains(digit) =>
            {
                Board::default_symbol(board.value(digit) as i32)
            }
            name => name.chars().next(),
        };
        let step = |_, &state: &_, digit| Ok(pattern.next(state, symbol(digit).unwrap_or('?')));
        let scan = self.workshop().scan(cells, pattern.start, step, |&state| Ok(pattern.accepts(state)))?;
        self.workshop().simplest(cells, &scan)
    }

    fn machine(&self, machine: &Machine, at: At) -> Result<Option<Demand>> {
        let (board, cells) = (self.board(), &self.span.cells);
        let mut takes = vec![DigitSet::EMPTY; machine.moves.iter().map(Vec::len).sum()];
        self.spend(takes.len())?;
        for one in machine.moves.iter().flatten() {
            let digits = one
                .values
                .as_ref()
                .map(|values| self.compiler.digits_among(values, board.all_digits(), at.index(one.index)));
            takes[one.index] = digits.transpose()?.unwrap_or(DigitSet::EMPTY);
        }
        let past_breaks = |states: Vec<usize>, place: usize| {
            let breaks = self.span.breaks.iter().filter(|&&start| start == place);
            breaks.fold(states, |states, _| machine.after(&states, |one| one.values.is_none()))
        };
        let step = |index: usize, states: &Vec<usize>, digit| {
            self.spend(8 * states.len())?;
            let next = past_breaks(machine.after(states, |one| takes[one.index].contains(digit)), index + 1);
            Ok((!next.is_empty()).then_some(next))
        };
        let accepts = |states: &Vec<usize>| Ok(states.iter().any(|&state| machine.is_accepting[state]));
        let scan = self.workshop().scan(cells, past_breaks(machine.start.clone(), 0), step, accepts)?;
        self.workshop().simplest(cells, &scan)
    }
}

/// The scans of a list's entries as one, which sees that they compete for the cells. It only adds
/// inference, so there is none unless each entry is a single scan and together they stay small.
pub(super) fn joint_scan(board: &Board, entries: &[Part]) -> Option<Demand> {
    let scans = entries.iter().map(|part| match &part.demands[..] {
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
    Some((cells.clone(), Condition::Scan(Arc::new(joint.minimised()))))
}
