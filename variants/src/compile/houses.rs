//! Houses from cell lists, maps and formulas.

use coverset_engine::Cell;
use coverset_engine::model::House;
use itertools::Itertools;

use super::names::numbered;
use super::{Boxes, Compiler, FormulaCache, found_regions};
use crate::document::{Formula, HouseEntry, Members};
use crate::expression::Expression;
use crate::fault::{At, Result, excerpt};
use crate::limits::{MAX_FORMULAS, MAX_GROUPS};
use crate::text::{Map, cell_list, check_drawn};

/// The kinds that have a letter of their own in automatic names.
const STEMS: [(&str, &str); 5] =
    [("row", "r"), ("column", "c"), (House::BOX, "b"), ("diagonal", "d"), ("window", "w")];
const OTHER_STEM: &str = "h";
const DEFAULT_KIND: &str = "house";

/// How much of `houses` has been compiled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HouseCount {
    entries: usize,
    formulas: usize,
    houses: usize,
}

/// One house that an entry yields.
struct Yield {
    /// From 0, for a formula.
    grid: usize,
    /// Its place among several from one entry, from 1.
    number: Option<usize>,
    cells: Vec<Cell>,
}

/// The kind of the houses that an entry yields.
pub(crate) fn house_kind(entry: &HouseEntry) -> String {
    entry.kind.as_deref().map_or(DEFAULT_KIND.to_owned(), |kind| kind.trim().to_lowercase())
}

impl Compiler<'_> {
    /// Adds the houses of the next entries, up to the first that is not `is_due`.
    pub(super) fn add_houses(
        &mut self,
        boxes: &Boxes,
        cache: &FormulaCache,
        is_due: impl Fn(&HouseEntry) -> bool,
    ) -> Result<()> {
        let entries =
            self.stack.all("houses", |document| &document.rules.houses).skip(self.house_count.entries);
        for (at, entry) in entries.take_while(|(_, entry)| is_due(entry)) {
            self.interrupt.check()?;
            self.house_count.entries += 1;
            let board = self.builder.board();
            let houses = match &entry.members {
                Members::Cells(text) => {
                    vec![Yield { grid: 0, number: None, cells: cell_list(board, text, at.key("cells"))? }]
                }
                Members::Map(text) => {
                    let groups = Map::read(board, text, at.key("map"))?.groups();
                    (1..)
                        .zip(groups)
                        .map(|(number, cells)| Yield { grid: 0, number: Some(number), cells })
                        .collect()
                }
                // Regions to find take the place of the boxes.
                Members::Formula(formula)
                    if formula.mentions_box()
                        && house_kind(entry) == House::BOX
                        && found_regions(self.stack).is_some() =>
                {
                    continue;
                }
                Members::Formula(formula) => {
                    self.house_count.formulas += 1;
                    at.limit(self.house_count.formulas, MAX_FORMULAS, "house formulas")?;
                    self.run_formula(formula, boxes, cache, at)?
                }
            };
            self.house_count.houses += houses.len();
            at.limit(self.house_count.houses, MAX_GROUPS, "houses")?;
            if houses.is_empty() {
                self.warnings.push(*at.fault("no-effect", "this entry selects no cell"));
            }
            self.add_entry(entry, houses, at)?;
        }
        Ok(())
    }

    /// The cells of any grid that pass a formula's `where`.
    pub(super) fn cells_where(
        &self,
        filter: &Expression,
        boxes: &Boxes,
        cache: &FormulaCache,
        at: At,
    ) -> Result<Vec<Cell>> {
        let groups =
            self.run_formula(&Formula { by: None, filter: Some(filter.clone()) }, boxes, cache, at)?;
        Ok(groups.into_iter().flat_map(|group| group.cells).collect())
    }

    fn run_formula(
        &self,
        formula: &Formula,
        boxes: &Boxes,
        cache: &FormulaCache,
        at: At,
    ) -> Result<Vec<Yield>> {
        let (board, measures) = (self.builder.board(), self.measures(boxes));
        if formula.mentions_box() && found_regions(self.stack).is_some() {
            return Err(at.fault("no-boxes", "this needs boxes, but the regions are left to the solver"));
        }
        let by_region = formula.mentions_box() && boxes.has_regions();
        if measures.box_shape.is_none()
            && (formula.mentions_box_shape() || (formula.mentions_box() && !by_region))
        {
            return Err(self.no_box_shape());
        }
        let mut houses = Vec::new();
        for (grid, &corner) in self.grids.corners.iter().enumerate() {
            let groups = if by_region {
                formula.groups(
                    measures,
                    boxes.region_numbers(board, self.grids.spots(corner)).as_deref(),
                    at,
                )?
            } else {
                cache.get_or_make(
                    |known| known.0 == *formula && known.1 == measures,
                    || formula.groups(measures, None, at).map(|groups| ((formula.clone(), measures), groups)),
                )?
            };
            let cells =
                self.grids.spots(corner).map(|spot| board.cell_at(spot.row, spot.column)).collect_vec();
            for (number, group) in (1..).zip(groups.iter()) {
                let existing = group.iter().filter_map(|&index| cells[index]);
                let mut cells = Vec::with_capacity(group.len());
                cells.extend(existing);
                if !cells.is_empty() {
                    houses.push(Yield { grid, number: formula.by.is_some().then_some(number), cells });
                }
            }
        }
        Ok(houses)
    }

    fn add_entry(&mut self, entry: &HouseEntry, houses: Vec<Yield>, at: At) -> Result<()> {
        let kind = house_kind(entry);
        if kind.is_empty()
            || kind.contains(char::is_control)
            || [House::CAGE, House::HIDDEN].contains(&&*kind)
        {
            return Err(at
                .key("kind")
                .fault("bad-value", format!("`{}` cannot be a kind of house", excerpt(&kind))));
        }
        let stem = STEMS.iter().find(|(known, _)| *known == kind).map_or(OTHER_STEM, |(_, stem)| stem);
        let must_be_drawn = [House::ROW, House::COLUMN, House::BOX].contains(&&*kind);
        for Yield { grid, number, cells } in houses {
            if must_be_drawn {
                check_drawn(self.builder.board(), &cells, &kind, at.key("cells"))?;
            }
            let prefix = if grid == 0 { String::new() } else { format!("g{}.", grid + 1) };
            let name = match (entry.name.as_deref().map(str::trim), number) {
                (Some(name), Some(number)) => {
                    self.names.chosen(&prefix, &numbered(name, number), at.key("name"))?
                }
                (Some(name), None) => self.names.chosen(&prefix, name, at.key("name"))?,
                (None, _) => self.names.automatic(&(prefix + stem)),
            };
            if let Err(error) = self.builder.house(&name, &kind, cells.clone()) {
                let mut fault = at.key("cells").refusal(error).in_cells(self.builder.board(), &cells);
                fault.message = format!("{kind} {name}: {}", fault.message);
                return Err(fault);
            }
        }
        Ok(())
    }
}
