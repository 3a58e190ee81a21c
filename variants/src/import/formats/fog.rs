//! Fog, which SudokuPad and f-puzzles write alike.

use coverset_engine::model::Spot;
use itertools::Itertools;
use serde_json::{Value, json};

use super::draft::names;
use super::{Draft, items, text_of};

impl Draft {
    /// Covers the grid with fog, if it has none yet, and lights the cells that lie within `reach` of these.
    pub(super) fn light(&mut self, cells: &[Spot], reach: usize) {
        let is_near = |spot: &Spot| {
            cells
                .iter()
                .any(|cell| cell.row.abs_diff(spot.row).max(cell.column.abs_diff(spot.column)) <= reach)
        };
        let spots =
            (0..self.shape[0] * self.shape[1]).map(|index| self.spot(index)).filter(is_near).collect_vec();
        let lit = &mut self.keys.entry("fog").or_insert(json!({}))["lit"];
        *lit =
            text_of(lit).split_whitespace().chain(names(&spots).split_whitespace()).unique().join(" ").into();
    }

    /// Reads `triggereffect`. Editors write an empty `foglight` without fog too, so that counts only if the rules speak of fog.
    pub(super) fn reveals(&mut self, puzzle: &Value) {
        let cells = |text: &Value| {
            let text = text_of(text).to_lowercase().replace('r', " r");
            let spots = text.split_whitespace().filter_map(|name| Spot::parse(name, false).ok()?.pop());
            Some(names(&spots.filter(|&spot| self.has(spot)).unique().collect_vec()))
                .filter(|names| !names.is_empty())
        };
        let reveal = |entry: &Value| {
            Some(
                json!({"when": cells(&entry["trigger"]["cell"])?, "lights": cells(&entry["effect"]["cells"])?}),
            )
        };
        let effects =
            items(&puzzle["triggereffect"]).iter().filter(|entry| entry["effect"]["type"] == "foglight");
        let reveals = effects.filter_map(reveal).collect_vec();
        let speaks_of_fog =
            self.keys.get("about").is_some_and(|rules| text_of(rules).to_lowercase().contains("fog"));
        if !reveals.is_empty() || puzzle["foglight"].is_array() && speaks_of_fog {
            self.light(&[], 0);
        }
        if !reveals.is_empty() {
            self.keys["fog"]["reveals"] = reveals.into();
        }
    }
}
