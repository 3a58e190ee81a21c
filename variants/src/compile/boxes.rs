//! What `box` means in formulas: rectangles, or the regions that replace them.

use coverset_engine::model::Spot;
use coverset_engine::{Board, Cell};

use super::Compiler;
use super::formula::Measures;
use super::found_regions;
use crate::document::{Formula, HouseEntry, Members};
use crate::fault::{At, Fault, Result, counted};
use crate::text::Map;

pub(super) struct Boxes {
    /// Height and width of the rectangles, if the grid has any.
    shape: Option<[usize; 2]>,
    /// Per cell, its region's place in reading order.
    regions: Option<Vec<Option<usize>>>,
}

impl Boxes {
    pub fn has_regions(&self) -> bool {
        self.regions.is_some()
    }

    /// Whether the regions decide where an entry's houses lie.
    pub fn moves(&self, entry: &HouseEntry) -> bool {
        self.has_regions() && matches!(&entry.members, Members::Formula(formula) if formula.mentions_box())
    }

    /// For each of one grid's `spots`, its region, numbered from 1 in the grid's own reading order.
    pub fn region_numbers(
        &self,
        board: &Board,
        spots: impl Iterator<Item = Spot>,
    ) -> Option<Vec<Option<usize>>> {
        let regions = self.regions.as_ref()?;
        let (mut numbers, mut count) = (vec![None; regions.len()], 0);
        let number = |spot: Spot| {
            let region = regions[board.cell_at(spot.row, spot.column)?.index()]?;
            count += usize::from(numbers[region].is_none());
            Some(*numbers[region].get_or_insert(count))
        };
        Some(spots.map(number).collect())
    }
}

/// As square as possible and wider than high. A prime has only strips, which would repeat the rows.
pub(crate) fn default_shape(area: usize) -> Option<[usize; 2]> {
    let height = (1..=area.isqrt()).rfind(|&height| area.is_multiple_of(height))?;
    (height > 1 || area == 1).then_some([height, area / height])
}

impl Compiler<'_> {
    pub(super) fn boxes(&mut self) -> Result<Boxes> {
        let regions = self.stack.last("regions", |document| &document.rules.regions);
        let regions = regions.filter(|_| found_regions(self.stack).is_none());
        let regions = regions.map(|(at, text)| self.regions(text, at)).transpose()?;
        Ok(Boxes { shape: self.box_shape()?, regions })
    }

    pub(super) fn measures(&self, boxes: &Boxes) -> Measures {
        Measures { size: self.builder.board().size(), shape: self.grids.shape, box_shape: boxes.shape }
    }

    /// The fault for a formula that needs rectangles on a grid that has none.
    pub(super) fn no_box_shape(&self) -> Box<Fault> {
        let [rows, columns] = self.grids.shape;
        let message = format!(
            "a {rows}x{columns} grid has no default boxes: give `regions` or `box`, or extend a variant without boxes"
        );
        self.blame_size().fault("no-boxes", message)
    }

    fn any_formula(&self, test: impl Fn(&Formula) -> bool) -> bool {
        let mut houses = self.stack.all("houses", |document| &document.rules.houses);
        houses.any(|(_, house)| matches!(&house.members, Members::Formula(formula) if test(formula)))
    }

    fn box_shape(&mut self) -> Result<Option<[usize; 2]>> {
        let ([rows, columns], size) = (self.grids.shape, self.builder.board().size());
        let tiles = |&[height, width]: &[usize; 2]| rows % height == 0 && columns % width == 0;
        let Some((at, &shape)) = self.stack.last("box", |document| &document.rules.box_shape) else {
            return Ok(default_shape(if rows == columns { rows } else { size }).filter(tiles));
        };
        let [height, width] = shape;
        if !tiles(&shape) {
            let message = format!("boxes of {height}x{width} do not tile a {rows}x{columns} grid");
            return Err(at.fault("bad-box", message));
        }
        let misfit =
            format!("a box of {height}x{width} has {} for {size} digits", counted(height * width, "cell"));
        if !self.any_formula(|formula| formula.mentions_box() || formula.mentions_box_shape()) {
            self.warnings.push(*at.fault("unused-key", "`box` has no effect, since no house uses boxes"));
        } else if height * width > size {
            return Err(at.fault("bad-box", misfit));
        } else if height * width < size && self.grids.shape == [size; 2] {
            self.warnings.push(*at.fault("partial-box", misfit));
        }
        Ok(Some(shape))
    }

    fn regions(&mut self, text: &str, at: At) -> Result<Vec<Option<usize>>> {
        if !self.any_formula(Formula::mentions_box) {
            let message = "`regions` redefines the boxes, but no house here uses boxes: \
                           extend a variant that has them, or list the map under `houses`";
            return Err(at.fault("unused-regions", message));
        }
        let board = self.builder.board();
        let map = Map::read(board, text, at)?;
        let groups = map.groups();
        if groups.is_empty() {
            return Err(at.fault("region-size", "`regions` labels no cell"));
        }
        self.check_region_sizes(&map, &groups, at)?;
        let mut regions = vec![None; board.cell_count()];
        for (number, cells) in groups.iter().enumerate() {
            let label = map.label(cells[0]);
            if !self
                .grids
                .corners
                .iter()
                .any(|&corner| cells.iter().all(|&cell| self.grids.holds(corner, board.spot(cell))))
            {
                let fault = at.fault("region-size", format!("region {label} does not lie within one grid"));
                return Err(map.point_at(cells[0], fault.in_cells(board, cells)));
            }
            let parts = board.components(cells);
            if let Some(stray) = parts.iter().min_by_key(|part| part.len()).filter(|_| parts.len() > 1) {
                let apart = board.cells_name(stray.iter().copied());
                let message =
                    format!("region {label} is in {} pieces, with {apart} apart from the rest", parts.len());
                let fault = at.fault("disconnected-region", message).in_cells(board, stray);
                self.warnings.push(*map.point_at(stray[0], fault));
            }
            cells.iter().for_each(|cell| regions[cell.index()] = Some(number));
        }
        Ok(regions)
    }

    /// Regions must be full houses wherever rectangular boxes would be.
    fn check_region_sizes(&self, map: &Map<'_>, groups: &[Vec<Cell>], at: At) -> Result<()> {
        let (board, size) = (self.builder.board(), self.builder.board().size());
        let has_holes = self.stack.last("holes", |document| &document.rules.holes).is_some();
        let must_be_full = self.grids.shape == [size; 2] && !has_holes;
        let mut wrong =
            groups.iter().filter(|cells| cells.len() > size || (must_be_full && cells.len() < size));
        let Some(first) = wrong.next() else { return Ok(()) };
        let describe =
            |cells: &[Cell]| format!("region {} has {}", map.label(cells[0]), counted(cells.len(), "cell"));
        // One mistyped label spoils two regions, and naming both shows where to look.
        let second = wrong.next().map_or(String::new(), |cells| format!(" and {}", describe(cells)));
        let bound = if must_be_full { "needs" } else { "may have at most" };
        let fault =
            at.fault("region-size", format!("{}{second}, but a region {bound} {size}", describe(first)));
        Err(map.point_at(first[0], fault.in_cells(board, first)))
    }
}
