//! Running a house formula over one grid.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::cache::Cache;
use crate::document::{CELL_VARIABLES, Formula, GRID_VARIABLES};
use crate::expression::Expression;
use crate::fault::{At, Result};

// Places in `CELL_VARIABLES`.
const BOX_HEIGHT: usize = 3;
const BOX_WIDTH: usize = 4;
const BOX: usize = 7;

/// Per house, its spots by their place in the grid's reading order.
pub(super) type Groups = Arc<Vec<Vec<usize>>>;
/// The houses of formulas that do not depend on regions.
pub(crate) type FormulaCache = Cache<(Formula, Measures), Groups>;

/// What all the grids of a puzzle have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measures {
    pub size: usize,
    pub shape: [usize; 2],
    pub box_shape: Option<[usize; 2]>,
}

impl Measures {
    /// The values of [`GRID_VARIABLES`].
    pub(super) fn values(self) -> [i64; 5] {
        let [height, width] = self.box_shape.unwrap_or_default();
        [self.size, self.shape[0], self.shape[1], height, width].map(|measure| measure as i64)
    }
}

pub(super) fn mentions_box_shape(expression: &Expression) -> bool {
    expression.mentions(BOX_HEIGHT) || expression.mentions(BOX_WIDTH)
}

impl Formula {
    pub(super) fn mentions_box(&self) -> bool {
        self.by.iter().chain(&self.filter).any(|expression| expression.mentions(BOX))
    }

    pub(super) fn mentions_box_shape(&self) -> bool {
        self.by.iter().chain(&self.filter).any(mentions_box_shape)
    }

    /// The houses in rising order of `by`. With `regions`, a spot in none belongs to no house.
    pub(super) fn groups(
        &self,
        measures: Measures,
        regions: Option<&[Option<usize>]>,
        at: At,
    ) -> Result<Groups> {
        let [rows, columns] = measures.shape;
        let [height, width] = measures.box_shape.unwrap_or(measures.shape);
        let mut values = measures.values().to_vec();
        let mut groups: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (index, (row, column)) in (0..rows).cartesian_product(0..columns).enumerate() {
            let rectangle = || Some(row / height * (columns / width) + column / width + 1);
            let Some(number) = regions.map_or_else(rectangle, |regions| regions[index]) else { continue };
            values.truncate(GRID_VARIABLES.len());
            values.extend([row + 1, column + 1, number].map(|value| value as i64));
            let evaluate = |expression: &Option<Expression>, key| {
                let Some(expression) = expression else { return Ok(1) };
                let value = expression.settled_by(&values, &[]);
                value.map_or_else(|| expression.evaluate(CELL_VARIABLES, &values, at.key(key)), Ok)
            };
            if evaluate(&self.filter, "where")? != 0 {
                groups
                    .entry(evaluate(&self.by, "by")?)
                    .or_insert_with(|| Vec::with_capacity(measures.size))
                    .push(index);
            }
        }
        Ok(Arc::new(groups.into_values().collect()))
    }
}
