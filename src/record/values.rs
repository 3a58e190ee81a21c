//! The values that a puzzle has beside the digits of its grid.

use std::collections::BTreeMap;

use coverset_engine::model::Unknown;
use coverset_engine::{Board, Cell, Digit};
use schemars::JsonSchema;
use serde::Serialize;

/// Unknowns and layers. One that is still open is null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Values {
    /// Each unknown's value, if the puzzle has unknowns.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unknowns: BTreeMap<String, Option<i64>>,
    /// Each layer's values in reading order, if the puzzle has layers. Words count from 0.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<String, Vec<Option<i64>>>,
}

impl Values {
    pub(crate) fn new(board: &Board, digit: impl Fn(Cell) -> Option<Digit>) -> Self {
        let value = |variable| digit(variable).map(|digit| board.values_of(variable).value(digit));
        let whole =
            |unknown: &Unknown| unknown.figures.iter().map(|&(cell, place)| Some(value(cell)? * place)).sum();
        let layers = board
            .layers()
            .iter()
            .map(|layer| (layer.name.clone(), board.cells().map(|cell| value(layer.at(cell))).collect()));
        Self {
            unknowns: board.unknowns().iter().map(|unknown| (unknown.name.clone(), whole(unknown))).collect(),
            layers: layers.collect(),
        }
    }
}
