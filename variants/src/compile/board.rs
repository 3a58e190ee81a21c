//! Which cells and digits exist.

use coverset_engine::Board;
use coverset_engine::model::{MAX_CELLS, MAX_SIDE, Spot};
use itertools::Itertools;

use crate::fault::{At, Result, counted, excerpt};
use crate::limits::MAX_GRIDS;
use crate::stack::Stack;
use crate::text::{Map, cell_list, is_list, is_reserved, labels};

/// Equal rectangles that may overlap.
#[derive(Clone, Debug)]
pub(super) struct Grids {
    /// Rows and columns of each.
    pub shape: [usize; 2],
    /// Their top-left cells.
    pub corners: Vec<Spot>,
    /// Where to report that they hold too many cells.
    at: At,
}

impl Grids {
    pub fn read(stack: Stack<'_>, size: usize) -> Result<Self> {
        let stated = stack.last("shape", |document| &document.rules.shape);
        let (at, shape) = stated.map_or((stack.top(), [size; 2]), |(at, &shape)| (at, shape));
        at.limit(shape[0] * shape[1], MAX_CELLS, "cells")?;
        let Some((at, names)) = stack.last("grids", |document| &document.rules.grids) else {
            return Ok(Self { shape, corners: vec![Spot { row: 1, column: 1 }], at });
        };
        at.limit(names.len(), MAX_GRIDS, "grids")?;
        if names.is_empty() {
            return Err(at.fault("bad-value", "`grids` needs at least one top-left cell, such as r1c1"));
        }
        let mut corners = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let at = at.index(index);
            let corner = Spot::parse(name.trim(), false).map_err(|error| at.bad_cell(error))?[0];
            if corner.row.min(corner.column) == 0 {
                return Err(at.fault("bad-cell", "rows and columns count from 1").naming([corner]));
            }
            let far = corner.row.saturating_add(shape[0] - 1).max(corner.column.saturating_add(shape[1] - 1));
            at.limit(far, MAX_SIDE, "rows or columns")?;
            if corners.contains(&corner) {
                return Err(at
                    .fault("repeated-cell", format!("two grids start at {corner}"))
                    .naming([corner]));
            }
            corners.push(corner);
        }
        Ok(Self { shape, corners, at })
    }

    /// The spots of the grid at `corner` in reading order, holes included.
    pub fn spots(&self, corner: Spot) -> impl Iterator<Item = Spot> + use<> {
        let rows = corner.row..corner.row + self.shape[0];
        rows.cartesian_product(corner.column..corner.column + self.shape[1])
            .map(|(row, column)| Spot { row, column })
    }

    /// Whether the grid at `corner` has a spot.
    pub fn holds(&self, corner: Spot, spot: Spot) -> bool {
        (corner.row..corner.row + self.shape[0]).contains(&spot.row)
            && (corner.column..corner.column + self.shape[1]).contains(&spot.column)
    }

    pub fn board(&self, stack: Stack<'_>, size: usize) -> Result<Board> {
        let values = values(stack, size)?;
        let symbols = symbols(stack, &values)?;
        let spots = self
            .corners
            .iter()
            .flat_map(|&corner| self.spots(corner))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        self.at.limit(spots.len(), MAX_CELLS, "cells")?;
        let whole =
            Board::new(values.clone(), symbols.clone(), spots).map_err(|error| self.at.refusal(error))?;
        let Some((at, text)) = stack.last("holes", |document| &document.rules.holes) else {
            return Ok(whole);
        };
        let holes = if is_list(text) {
            cell_list(&whole, text, at)?
        } else {
            Map::read(&whole, text, at)?.groups().concat()
        };
        let spots =
            whole.cells().filter(|cell| !holes.contains(cell)).map(|cell| whole.spot(cell)).collect_vec();
        if spots.is_empty() {
            return Err(
                at.fault("bad-value", "the holes leave no cell: in a map, write `.` for a cell that exists")
            );
        }
        Board::new(values, symbols, spots).map_err(|error| at.refusal(error))
    }
}

fn values(stack: Stack<'_>, size: usize) -> Result<Vec<i32>> {
    let Some((at, values)) = stack.last("values", |document| &document.rules.values) else {
        return Ok((1..).take(size).collect());
    };
    check_one_per_digit(values, size, at)?;
    Ok(values.clone())
}

fn symbols(stack: Stack<'_>, values: &[i32]) -> Result<Vec<char>> {
    let Some((at, text)) = stack.last("symbols", |document| &document.rules.symbols) else {
        let by_value: Option<Vec<char>> = values.iter().map(|&value| Board::default_symbol(value)).collect();
        return Ok(
            by_value.unwrap_or_else(|| (1..).map_while(Board::default_symbol).take(values.len()).collect())
        );
    };
    if let Some(symbol) = labels(text).find(|symbol| symbol.starts_with(is_reserved)) {
        let message =
            format!("`{}` cannot be a symbol, since grids use it for something else", excerpt(symbol));
        return Err(at.fault("bad-value", message).on(text, symbol));
    }
    let symbols = labels(text).flat_map(str::chars).collect_vec();
    check_one_per_digit(&symbols, values.len(), at)?;
    Ok(symbols)
}

fn check_one_per_digit<T: Eq + std::hash::Hash + std::fmt::Display>(
    items: &[T],
    size: usize,
    at: At,
) -> Result<()> {
    let message = if items.len() != size {
        format!("{} has {}, but the size is {size}", at.subject(), counted(items.len(), "digit"))
    } else if let Some(repeated) = items.iter().duplicates().next() {
        format!("{} has {repeated} twice", at.subject())
    } else {
        return Ok(());
    };
    Err(at.fault("bad-value", message))
}
