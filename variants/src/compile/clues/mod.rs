//! Clues: from a kind and its place to houses, pairs, sums and scans.

mod absences;
mod instance;
mod primitives;

use std::sync::Arc;

use coverset_engine::layout::{Clue, Condition, Constraint, PairTable};
use coverset_engine::{Board, Cell};
use instance::{Instance, Work};
use itertools::Itertools;
use primitives::Demand;

use super::Compiler;
use crate::document::{Argument, ClueEntry, DIRECTIONS, KindEntry};
use crate::fault::{At, Focus, Result, excerpt, suggestion};
use crate::limits::{MAX_CLUE_CELLS, MAX_GROUPS, MAX_PAIRS, MAX_TOTAL_SCAN_STATES};
use crate::text::cell_path;
use crate::{Document, builtins};

/// What all the clues of a layout have used so far.
struct Ledger<'a> {
    work: Work<'a>,
    states: usize,
    /// Equal tables are shared.
    tables: Vec<Arc<PairTable>>,
}

/// A kind, and where it is declared.
type Declared<'a> = (At, &'a KindEntry);

/// A clue whose kind is found and whose cells are read.
struct Placed<'a> {
    at: At,
    entry: &'a ClueEntry,
    declared: Declared<'a>,
    cells: Vec<Cell>,
}

impl<'a> Compiler<'a> {
    pub(super) fn add_clues(&mut self) -> Result<()> {
        let mut placed = Vec::new();
        for (at, entry) in self.stack.all("clues", |document| &document.rules.clues) {
            let declared = self.kind(&entry.kind, at.key("kind"))?;
            placed.push(Placed { at, entry, declared, cells: clue_cells(self.builder.board(), entry, at)? });
            at.limit(placed.len(), MAX_GROUPS, "clues")?;
        }
        let mut ledger = Ledger { work: Work::new(self.interrupt), states: 0, tables: Vec::new() };
        for clue in &placed {
            let alike = placed
                .iter()
                .filter(|other| clue.declared.1.kind.around.is_some() && other.entry.kind == clue.entry.kind);
            let marked = alike.flat_map(|other| other.cells.iter().copied()).collect_vec();
            let lists = arguments(clue)?;
            for (cells, origin) in self.spans(clue)? {
                let mut parts = Vec::new();
                for (arguments, times) in &lists {
                    let (builder, work) = (&self.builder, &ledger.work);
                    let instance = Instance::new(
                        builder,
                        clue.declared,
                        clue.at,
                        cells.clone(),
                        origin,
                        *times,
                        arguments,
                        work,
                    )?;
                    let conditions = instance.conditions(builder, &marked, work)?;
                    if conditions.is_empty() && !(instance.kind().distinct && instance.cells.len() > 1) {
                        let message = "any digits meet it; check its cells, its `toward` and its kind";
                        self.warnings.push(*instance.blame(clue.at.fault("no-effect", message)));
                    }
                    parts.push((instance, conditions));
                }
                let joint =
                    primitives::joint_scan(self.builder.board(), parts.iter().map(|part| &part.1[..]));
                parts.last_mut().into_iter().for_each(|(_, conditions)| conditions.extend(joint.clone()));
                self.add_clue(parts, false, &mut ledger)?;
            }
        }
        self.add_absences(&placed, &mut ledger)?;
        self.tell_clues_apart();
        Ok(())
    }

    /// Clues of one kind that start in one cell are called by their ends, and if need be their way.
    fn tell_clues_apart(&mut self) {
        let board = self.builder.board().clone();
        for shows_way in [false, true] {
            let clues = self.builder.clues_mut();
            let rivals =
                clues.iter().map(|clue| (clue.title.clone(), &clue.cells)).unique().counts_by(|one| one.0);
            for clue in clues.iter_mut().filter(|clue| rivals[&clue.title] > 1 && !clue.is_absence) {
                match (shows_way, &clue.cells[..]) {
                    (false, &[first, .., last]) => {
                        clue.title =
                            format!("{} from {} to {}", clue.label, board.spot(first), board.spot(last));
                    }
                    (true, &[_, second, _, ..]) => clue.title += &format!(" through {}", board.spot(second)),
                    _ => {}
                }
            }
        }
    }

    /// The last kind of this name.
    fn kind(&self, name: &str, at: At) -> Result<Declared<'a>> {
        let kinds = || {
            self.stack
                .all("kinds", |document| &document.rules.kinds)
                .map(|(at, entry)| (at.as_member(), entry))
        };
        kinds().filter(|(_, entry)| entry.name == name).last().ok_or_else(|| {
            let declares = |document: Document| document.rules.kinds.iter().any(|entry| entry.name == name);
            let known = kinds().map(|(_, entry)| &*entry.name).collect_vec();
            let hint = match builtins().find(|builtin| Document::parse(&builtin.file()).is_ok_and(declares)) {
                Some(builtin) => format!("add `{}` to `extends`", builtin.name()),
                None if known.is_empty() => {
                    "declare it under `kinds`, or extend a variant that does".to_owned()
                }
                None => suggestion(name, &known),
            };
            at.fault("unknown-kind", format!("there is no kind `{}`: {hint}", excerpt(name)))
        })
    }

    /// The cells that a clue's rules run over, with the place among them that names it. Under `within`,
    /// each listed cell is a clue of its own over its house.
    fn spans(&self, clue: &Placed) -> Result<Vec<(Vec<Cell>, usize)>> {
        let Some(kind) = &clue.declared.1.kind.within else { return Ok(vec![(clue.cells.clone(), 0)]) };
        let span = |cell: &Cell| {
            let mut houses = self.builder.houses().iter().filter(|house| house.kind == *kind);
            houses
                .find_map(|house| Some((house.cells.clone(), house.cells.binary_search(cell).ok()?)))
                .ok_or_else(|| {
                    let message =
                        format!("{} lies in no {}", self.builder.board().spot(*cell), excerpt(kind));
                    clue.at.key("cells").fault("bad-clue", message).in_cells(self.builder.board(), &[*cell])
                })
        };
        clue.cells.iter().map(span).collect()
    }

    /// Adds a clue. It has a part for each different number in its list, or else one.
    fn add_clue(
        &mut self,
        mut parts: Vec<(Instance, Vec<Demand>)>,
        is_absence: bool,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let first = self.builder.next_constraint_id();
        for (instance, conditions) in &mut parts {
            self.add_part(instance, std::mem::take(conditions), is_absence, ledger)?;
        }
        let (board, instance) = (self.builder.board(), &parts[0].0);
        let KindEntry { name, kind, .. } = instance.declared.1;
        let given = parts.iter().flat_map(|(part, _)| part.given.repeat(part.times)).collect_vec();
        let label = instance::label(instance.declared.1, given.iter().filter(|_| !is_absence));
        self.builder.clue(Clue {
            kind: name.clone(),
            title: match is_absence {
                true => format!("no {label} at {}", board.cells_name(instance.cells.iter().copied())),
                false => format!("{label} at {}", board.spot(instance.cells[instance.origin])),
            },
            label,
            says: kind.says.clone().filter(|_| !is_absence),
            style: kind.style.clone(),
            cells: match kind.within {
                Some(_) => vec![instance.cells[instance.origin]],
                None => [&instance.cells[..], &instance.cells[..usize::from(instance.is_loop)]].concat(),
            },
            numbers: parts.iter().flat_map(|(part, _)| part.numbers()).collect(),
            is_absence,
            constraints: first..self.builder.next_constraint_id(),
        });
        instance.at.limit(self.builder.clues().len(), MAX_PAIRS, "clues, once absences are spelled out")
    }

    fn add_part(
        &mut self,
        instance: &Instance,
        conditions: Vec<Demand>,
        is_absence: bool,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let (at, KindEntry { name: kind_name, kind, .. }) = (instance.at, instance.declared.1);
        let name = self.names.automatic(&if is_absence {
            format!("no-{kind_name}.")
        } else {
            format!("{kind_name}.")
        });
        if kind.distinct && !is_absence && instance.cells.len() > 1 {
            let cells = instance.cells.iter().copied().unique().collect();
            self.builder
                .house(&name, kind_name, cells)
                .map_err(|error| instance.blame(at.key("cells").refusal(error)))?;
        }
        for (number, (cells, mut condition)) in (1..).zip(conditions) {
            match &mut condition {
                Condition::Pair(table) => {
                    match ledger.tables.iter().rev().take(64).find(|known| *known == table) {
                        Some(known) => *table = Arc::clone(known),
                        None => ledger.tables.push(Arc::clone(table)),
                    }
                }
                Condition::Scan(scan) => {
                    ledger.states += (0..scan.length()).map(|index| scan.state_count(index)).sum::<usize>()
                }
                Condition::Sum(_) | Condition::Connected(_) => {}
            }
            let id =
                self.builder.constraint(Constraint { name: format!("{name}.{number}"), cells, condition });
            let id = id.map_err(|error| instance.blame(at.refusal(error)))?;
            at.limit(id.index() + 1, MAX_PAIRS, "pairs, sums and scans")?;
            at.limit(ledger.states, MAX_TOTAL_SCAN_STATES, "scan states in all clues")?;
        }
        Ok(())
    }
}

/// A clue's cells in order. `toward` goes on from the last to the edge of the grid.
pub(crate) fn clue_cells(board: &Board, entry: &ClueEntry, at: At) -> Result<Vec<Cell>> {
    let mut cells = cell_path(board, &entry.cells, at.key("cells"))?;
    let last =
        *cells.last().ok_or_else(|| at.key("cells").fault("cell-count", "a clue needs at least one cell"))?;
    if let Some((_, steps)) = DIRECTIONS.iter().find(|(name, _)| Some(*name) == entry.toward.as_deref()) {
        cells.extend(std::iter::successors(Some(last), |&cell| board.step(cell, *steps)).skip(1));
    }
    at.key("cells").limit(cells.len(), MAX_CLUE_CELLS, "cells in a clue")?;
    Ok(cells)
}

/// The values that a clue gives its kind's parameters. A list gives a set of values for each distinct
/// entry, along with how many times it has that entry.
fn arguments(clue: &Placed) -> Result<Vec<(Vec<Option<i64>>, usize)>> {
    let names = clue.declared.1.kind.parameters.iter().map(|(name, _)| &**name).collect_vec();
    let (mut values, mut list) = (vec![None; names.len()], None);
    for (key, argument) in &clue.entry.arguments {
        let refuse = |code, message: String| {
            let mut fault = clue.at.fault(code, message);
            fault.focus = Focus::Key(key.clone());
            fault
        };
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(key.trim())).ok_or_else(|| {
            let hint = if names.is_empty() { "it has none".to_owned() } else { suggestion(key, &names) };
            refuse(
                "unknown-key",
                format!("`{}` is no parameter of {}: {hint}", excerpt(key), clue.entry.kind),
            )
        })?;
        match argument {
            Argument::One(value) if values[index].is_none() => values[index] = Some(*value),
            Argument::Each(entries) if list.is_none() && !entries.is_empty() => list = Some((index, entries)),
            _ => {
                return Err(refuse(
                    "bad-clue",
                    "a clue takes each parameter once, and at most one list, which is not empty".into(),
                ));
            }
        }
    }
    let Some((index, entries)) = list else { return Ok(vec![(values, 1)]) };
    clue.at.limit(entries.len(), MAX_CLUE_CELLS, "values in a list")?;
    let with = |(times, &value)| {
        values[index] = Some(value);
        (values.clone(), times)
    };
    Ok(entries.iter().sorted().dedup_with_count().map(with).collect())
}
