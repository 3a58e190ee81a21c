//! Where clues lie: on the cells that they list, or wherever an entry of `every` puts them.

use coverset_engine::model::{Layer, Spot};
use coverset_engine::{Board, Cell};
use itertools::Itertools;

use super::{Boxes, Compiler, Declared, FormulaCache};
use crate::document::{
    Body, ClueEntry, EveryEntry, Figure, Placement, REACH_VARIABLES, Spread, steps_toward,
};
use crate::expression::Expression;
use crate::fault::{At, Fault, Result, excerpt, span_of, suggestion};
use crate::limits::{MAX_CLUE_CELLS, MAX_GROUPS, MAX_REACH};
use crate::text::{cell_list, cell_path, check_drawn};

/// In `houses`, all the cells as one.
const GRID: &str = "grid";

/// An entry whose kinds are found and whose cells are read.
pub(super) struct Entry<'a> {
    pub at: At,
    pub when: Option<&'a Expression>,
    pub about: Option<&'a String>,
    pub lies: bool,
    pub label: Option<&'a String>,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Placed(Box<Placed<'a>>),
    Rule(&'a Expression),
    Any(Vec<Entry<'a>>),
    All(Vec<Entry<'a>>),
    Exactly(usize, Vec<Entry<'a>>),
}

pub(super) struct Placed<'a> {
    pub at: At,
    pub entry: &'a Placement,
    pub declared: Declared<'a>,
    pub span: Span,
    /// The entry of `every` that places it, if one does.
    pub spread: Option<&'a Spread>,
}

/// The cells that a clue's rules run over.
#[derive(Clone, Default)]
pub(super) struct Span {
    pub cells: Vec<Cell>,
    /// The place of the cell that names it.
    pub origin: usize,
    /// For each `|`, how many cells come before it.
    pub breaks: Vec<usize>,
    /// Whether its kind has found its cells.
    pub is_implied: bool,
}

impl Span {
    /// Goes on from `start` to the edge of the grid. Of several rays, each is a segment.
    fn add_rays(&mut self, board: &Board, start: Cell, directions: &str) {
        for steps in steps_toward(directions).filter(|&steps| board.step(start, steps).is_some()) {
            self.breaks.extend(directions.contains(' ').then_some(self.cells.len()));
            self.cells.extend(std::iter::successors(Some(start), |&cell| board.step(cell, steps)).skip(1));
        }
    }
}

impl Placed<'_> {
    /// A warning if its drawing joins two cells that do not touch, which is mostly a typing slip.
    pub fn gap(&self, board: &Board) -> Option<Fault> {
        let (kind, Span { cells, breaks, .. }) = (&self.declared.1.kind, &self.span);
        // An arrow's shaft may leave a long bulb from any cell.
        let is_line = ["line", "thermometer", "between"].contains(&kind.look.style.as_str())
            || kind.look.style == "arrow" && self.entry.arguments.is_empty();
        let is_drawn = self.spread.is_none() && !kind.finds_its_cells() && (is_line || kind.lies_on_edge());
        let is_gap = |&next: &usize| {
            let pair = [cells[next - 1], cells[next]];
            !breaks.contains(&next) && pair.iter().all(|&cell| board.is_drawn(cell)) && {
                let [a, b] = pair.map(|cell| board.spot(cell));
                a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) > 1
            }
        };
        let next = (1..cells.len()).filter(|_| is_drawn).find(is_gap)?;
        let [a, b] = [cells[next - 1], cells[next]].map(|cell| board.cell_name(cell));
        let message = format!("{a} and {b} do not touch, so this clue is drawn over the cells between them");
        Some(*self.at.key("cells").fault("gap-in-clue", message).naming([a, b]))
    }
}

impl Entry<'_> {
    /// Its clues that hold whatever the solution.
    pub fn certain(&self) -> Vec<&Placed<'_>> {
        match &self.content {
            _ if self.lies => Vec::new(),
            Content::Placed(placed) if self.when.is_none() => vec![placed],
            Content::All(entries) if self.when.is_none() => entries.iter().flat_map(Self::certain).collect(),
            _ => Vec::new(),
        }
    }
}

impl<'a> Compiler<'a> {
    /// The entries of `clues`, then one for each place of each entry of `every`.
    pub(super) fn place_all(&self, boxes: &Boxes, formulas: &FormulaCache) -> Result<Vec<Entry<'a>>> {
        let (mut entries, mut count) = (Vec::new(), 0);
        for (at, entry) in self.stack.all("clues", |document| &document.rules.clues) {
            entries.push(self.place(entry, at, &mut count)?);
        }
        for (at, every) in self.stack.all("every", |document| &document.rules.every) {
            let (entry, when) = (&every.placement, every.spread.when.as_ref());
            let (board, declared) = (self.builder.board(), self.kind(&entry.kind, at.key("kind"))?);
            let places = self.places(every, boxes, formulas, at)?;
            if places.is_empty() {
                return Err(at.fault("bad-clue", "this fits nowhere in the grid"));
            }
            for cells in places {
                count += 1;
                at.limit(count, MAX_GROUPS, "clues")?;
                let span = on_layer(board, Span { cells, ..Span::default() }, entry, at)?;
                let content =
                    Content::Placed(Placed { at, entry, declared, span, spread: Some(&every.spread) }.into());
                entries.push(Entry {
                    at,
                    when,
                    about: every.spread.about.as_ref(),
                    lies: false,
                    label: None,
                    content,
                });
            }
        }
        Ok(entries)
    }

    /// `count` is the number of entries so far.
    fn place(&self, entry: &'a ClueEntry, at: At, count: &mut usize) -> Result<Entry<'a>> {
        *count += 1;
        at.limit(*count, MAX_GROUPS, "clues")?;
        let mut place_each = |entries: &'a [ClueEntry], key| -> Result<Vec<Entry<'a>>> {
            entries
                .iter()
                .enumerate()
                .map(|(index, one)| self.place(one, at.key(key).index(index), count))
                .collect()
        };
        let content = match &entry.body {
            Body::Any(entries) => Content::Any(place_each(entries, "any")?),
            Body::All(entries) => Content::All(place_each(entries, "all")?),
            Body::Exactly { exactly, of } => Content::Exactly(*exactly, place_each(of, "of")?),
            Body::Rule(rule) => Content::Rule(rule),
            Body::Placed(entry) => {
                let declared = self.kind(&entry.kind, at.key("kind"))?;
                let span = listed_span(self.builder.board(), entry, at)?;
                Content::Placed(Placed { at, entry, declared, span, spread: None }.into())
            }
        };
        Ok(Entry {
            at,
            when: entry.when.as_ref(),
            about: entry.about.as_ref(),
            lies: entry.lies,
            label: entry.label.as_ref(),
            content,
        })
    }

    /// The cells of each clue that an entry of `every` places.
    fn places(
        &self,
        every: &EveryEntry,
        boxes: &Boxes,
        formulas: &FormulaCache,
        at: At,
    ) -> Result<Vec<Vec<Cell>>> {
        let (board, wraps) = (self.builder.board(), every.spread.wrap == Some(true));
        let around = |offsets: &[[i64; 2]]| {
            at.limit(offsets.len(), MAX_GROUPS, "offsets")?;
            let with_neighbours = |cell: Cell| {
                let neighbours = offsets.iter().filter_map(|&steps| shifted(board, cell, steps, wraps));
                [cell].into_iter().chain(neighbours).unique().collect_vec()
            };
            Result::<_>::Ok(board.cells().map(with_neighbours).collect_vec())
        };
        let mut places = match &every.spread.figure {
            None => around(&[])?,
            Some(Figure::Offsets(offsets)) => around(offsets)?,
            Some(Figure::Reach(reach)) => around(&self.offsets_within(reach, boxes, at.key("reach"))?)?,
            Some(Figure::Shape(text)) => shifted_shapes(board, text, wraps, at.key("shape"))?,
            Some(Figure::Houses(kinds)) => {
                let houses = kinds.iter().enumerate().map(|(index, kind)| -> Result<Vec<_>> {
                    if kind.trim().eq_ignore_ascii_case(GRID) {
                        return Ok(vec![board.cells().collect()]);
                    }
                    let houses = self.houses_of_kind(kind, &[GRID], at.key("houses").index(index))?;
                    Ok(houses.into_iter().map(|house| house.cells).collect())
                });
                houses.flatten_ok().try_collect()?
            }
        };
        if let Some(filter) = &every.spread.filter {
            let firsts = self.cells_where(filter, boxes, formulas, at)?;
            places.retain(|cells| firsts.contains(&cells[0]));
        }
        Ok(places)
    }

    /// The steps down and right, other than none, that meet `reach`.
    pub(in crate::compile) fn offsets_within(
        &self,
        reach: &Expression,
        boxes: &Boxes,
        at: At,
    ) -> Result<Vec<[i64; 2]>> {
        let (Spot { row, column }, measures) = (self.builder.board().extent(), self.measures(boxes).values());
        let [downs, rights] =
            [row, column].map(|side| (side - 1).min(MAX_REACH) as i64).map(|far| -far..=far);
        let mut offsets = Vec::new();
        for steps in downs.cartesian_product(rights).map(<[i64; 2]>::from).filter(|&steps| steps != [0, 0]) {
            if reach.evaluate(REACH_VARIABLES, &[&measures[..], &steps].concat(), at)? != 0 {
                offsets.push(steps);
            }
        }
        Ok(offsets)
    }

    /// The spans of a clue. If its kind finds their cells, each listed cell is a clue of its own.
    pub(super) fn spans(&self, clue: &Placed) -> Result<Vec<Span>> {
        let (board, declared, mut houses) = (self.builder.board(), &clue.declared.1.kind, Vec::new());
        let has_rays = clue.entry.toward.iter().chain(&declared.toward).any(|all| all.contains(' '));
        if has_rays && declared.neighbours.is_some() {
            let message = "a rule between neighbours runs along one line: give a clue for each direction";
            return Err(clue.at.fault("bad-clue", message));
        }
        let Some(kind) = &declared.within else {
            if !declared.finds_its_cells() || clue.entry.toward.is_some() || !clue.span.breaks.is_empty() {
                return Ok(vec![clue.span.clone()]);
            }
            check_drawn(board, &clue.span.cells, "clue of this kind", clue.at.key("cells"))?;
            let around = |&cell: &Cell| {
                let neighbours =
                    declared.offsets.iter().filter_map(|&steps| shifted(board, cell, steps, false));
                let mut span = Span {
                    is_implied: true,
                    cells: [cell].into_iter().chain(neighbours).unique().collect(),
                    ..Span::default()
                };
                declared.toward.iter().for_each(|directions| span.add_rays(board, cell, directions));
                span
            };
            return Ok(clue.span.cells.iter().map(around).collect());
        };
        for cell in &clue.span.cells {
            let mut alike = self.builder.houses().filter(|house| house.kind == *kind);
            let found =
                alike.find_map(|house| Some((house.cells.clone(), house.cells.binary_search(cell).ok()?)));
            let (cells, origin) = found.ok_or_else(|| {
                let message = format!("{} lies in no {}", board.cell_name(*cell), excerpt(kind));
                clue.at.key("cells").fault("bad-clue", message).in_cells(board, &[*cell])
            })?;
            houses.push(Span { cells, origin, breaks: Vec::new(), is_implied: true });
        }
        Ok(houses)
    }
}

/// The cell that lies these steps from `cell`, if there is one.
pub(in crate::compile) fn shifted(
    board: &Board,
    cell: Cell,
    [down, right]: [i64; 2],
    wraps: bool,
) -> Option<Cell> {
    if !wraps {
        return board.step(cell, [down as isize, right as isize]);
    }
    let (spot, extent) = (board.spot(cell), board.extent());
    let round = |place: usize, steps: i64, side: usize| {
        (place as i64 - 1 + steps).rem_euclid(side as i64) as usize + 1
    };
    board.cell_at(round(spot.row, down, extent.row), round(spot.column, right, extent.column))
}

/// The cells of `text`, with their first moved to each cell from which all of them exist.
fn shifted_shapes(board: &Board, text: &str, wraps: bool, at: At) -> Result<Vec<Vec<Cell>>> {
    let cells = cell_list(board, text, at)?;
    check_drawn(board, &cells, "shape", at)?;
    let first =
        board.spot(*cells.first().ok_or_else(|| at.fault("cell-count", "a shape needs at least one cell"))?);
    let steps = |spot: Spot| [spot.row as i64 - first.row as i64, spot.column as i64 - first.column as i64];
    let moved =
        |start| cells.iter().map(|&cell| shifted(board, start, steps(board.spot(cell)), wraps)).collect();
    Ok(board.cells().filter_map(moved).collect())
}

/// The layer that the key `layer` of the table at `at` names.
pub(in crate::compile) fn layer_named<'a>(
    board: &'a Board,
    name: Option<&str>,
    at: At,
) -> Result<Option<&'a Layer>> {
    let Some(name) = name else { return Ok(None) };
    board.layer(name.trim()).map(Some).ok_or_else(|| {
        let known = board.layers().iter().map(|layer| layer.name.as_str()).collect_vec();
        let hint =
            if known.is_empty() { "declare it under `layers`".to_owned() } else { suggestion(name, &known) };
        at.key("layer").fault("unknown-name", format!("there is no layer `{}`: {hint}", excerpt(name)))
    })
}

fn on_layer(board: &Board, mut span: Span, entry: &Placement, at: At) -> Result<Span> {
    at.key("cells").limit(span.cells.len(), MAX_CLUE_CELLS, "cells in a clue")?;
    if let Some(layer) = layer_named(board, entry.layer.as_deref(), at)? {
        span.cells.iter_mut().filter(|cell| board.is_drawn(**cell)).for_each(|cell| *cell = layer.at(*cell));
    }
    Ok(span)
}

/// A clue's cells in order. `toward` goes on from the last to the edge of the grid.
fn listed_span(board: &Board, entry: &Placement, at: At) -> Result<Span> {
    let mut span = Span::default();
    for (index, text) in entry.cells.split('|').enumerate() {
        span.breaks.extend((index > 0).then_some(span.cells.len()));
        let start = span_of(&entry.cells, text).start;
        span.cells.extend(cell_path(board, text, at.key("cells")).map_err(|fault| fault.shifted(start))?);
    }
    let last = *span
        .cells
        .last()
        .ok_or_else(|| at.key("cells").fault("cell-count", "a clue needs at least one cell"))?;
    if let Some(directions) = &entry.toward {
        check_drawn(board, &[last], "line with `toward`", at.key("cells"))?;
        span.add_rays(board, last, directions);
    }
    on_layer(board, span, entry, at)
}

/// The same without its breaks.
pub(crate) fn clue_cells(board: &Board, entry: &Placement, at: At) -> Result<Vec<Cell>> {
    Ok(listed_span(board, entry, at)?.cells)
}
