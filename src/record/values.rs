//! The values that a puzzle has beside the digits of its grid.

use std::collections::BTreeMap;

use coverset_engine::model::{Edges, Unknown};
use coverset_engine::{Board, Cell, Digit};
use schemars::JsonSchema;
use serde::Serialize;

/// Unknowns, layers, regions and paths. One that is still open is null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Values {
    /// Each unknown's value, if the puzzle has unknowns.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unknowns: BTreeMap<String, Option<i64>>,
    /// Each layer's values in reading order, if the puzzle has layers. Words count from 0.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<String, Vec<Option<i64>>>,
    /// If regions are to be found: for each cell in reading order, the number of its region once that is whole.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Option<usize>>,
    /// The cells of each path in order, if the puzzle has paths. A loop ends on its first cell.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub paths: BTreeMap<String, Option<Vec<String>>>,
}

impl Values {
    pub(crate) fn new(board: &Board, digit: impl Fn(Cell) -> Option<Digit>) -> Self {
        let value = |variable| digit(variable).map(|digit| board.values_of(variable).value(digit));
        let whole =
            |unknown: &Unknown| unknown.figures.iter().map(|&(cell, place)| Some(value(cell)? * place)).sum();
        let layers = board
            .shown_layers()
            .map(|layer| (layer.name.clone(), board.cells().map(|cell| value(layer.at(cell))).collect()));
        let names = |cells: Vec<Cell>| cells.into_iter().map(|cell| board.cell_name(cell)).collect();
        Self {
            unknowns: board.shown_unknowns().map(|unknown| (unknown.name.clone(), whole(unknown))).collect(),
            layers: layers.collect(),
            regions: board
                .edges(Edges::REGION)
                .map(|edges| edges.region_numbers(board, &digit))
                .unwrap_or_default(),
            paths: board.paths().map(|path| (path.name.clone(), path.route(&digit).map(names))).collect(),
        }
    }
}
