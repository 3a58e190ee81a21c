//! The lines, shapes, texts and colours of an f-puzzles payload, which have no rule of their own.

use itertools::Itertools;
use serde_json::Value;

use super::MAPPINGS;
use crate::import::formats::draft::Drawing;
use crate::import::formats::drawings::shapes::{self, Blot, Paint, Point, Stroke};
use crate::import::formats::{Draft, is_set, items, text_of};

/// The centre of a cell such as `R1C2`, whose numbers may have fractions or lie outside the grid.
fn centre(name: &Value) -> Option<Point> {
    let (row, column) = name.as_str()?.strip_prefix('R')?.split_once('C')?;
    Some([row.parse::<f64>().ok()? - 0.5, column.parse::<f64>().ok()? - 0.5])
}

fn cells(entry: &Value) -> impl Iterator<Item = &Value> {
    items(&entry["lines"]).iter().flat_map(items).chain(items(&entry["cells"])).chain(entry.get("cell"))
}

/// Extensions repeat their clues as drawings, for players that do not know them.
pub(super) fn repeats_a_clue(puzzle: &Value, drawing: &Value) -> bool {
    let keys = MAPPINGS.iter().map(|mapping| mapping.key).chain(["killercage"]);
    let mut clues = keys.flat_map(|key| items(&puzzle[key]));
    ["fromConstraint", "isNewConstraint"].iter().any(|flag| is_set(&drawing[flag]))
        && clues.any(|clue| cells(drawing).all(|cell| cells(clue).contains(cell)))
}

/// All but the cages. The format has keys for the usual clues, so no drawing is one of those by convention.
pub(super) fn drawings(draft: &Draft, puzzle: &Value) -> Vec<Drawing> {
    let own = |key: &str| items(&puzzle[key]).iter().filter(|entry| !repeats_a_clue(puzzle, entry));
    let colour = |value: &Value| value.as_str().and_then(Paint::of);
    let strokes = own("line").flat_map(|entry| {
        items(&entry["lines"]).iter().map(|line| Stroke {
            points: items(line).iter().filter_map(centre).collect(),
            paint: colour(&entry["outlineC"]).unwrap_or(Paint::GREY),
            is_arrow: false,
        })
    });
    let shapes = ["circle", "rectangle", "text"].into_iter().flat_map(|key| {
        own(key).map(move |entry| {
            let points = cells(entry).filter_map(centre).collect_vec();
            Blot {
                centre: [0, 1].map(|axis| {
                    points.iter().map(|point| point[axis]).sum::<f64>() / points.len().max(1) as f64
                }),
                size: ["height", "width"].map(|side| entry[side].as_f64().unwrap_or(0.25)),
                is_round: key == "circle",
                angle: entry["angle"].as_f64().unwrap_or_default(),
                fill: colour(&entry["baseC"]),
                text: text_of(&entry["value"]),
            }
        })
    });
    let found = shapes::recognise(draft, &strokes.collect_vec(), &shapes.collect_vec());
    let shades = items(&puzzle["grid"]).iter().flat_map(items).enumerate().filter_map(|(index, cell)| {
        let shade = cell.get("c").or(cell["cArray"].get(0)).filter(|shade| is_set(shade) && **shade != 0)?;
        let paint = Some(colour(shade).unwrap_or(Paint { word: "coloured", ..Paint::GREY }));
        Some(paint.filter(|paint| paint.word != "white")?.drawing("cell", vec![draft.spot(index)]))
    });
    found.into_iter().chain(shades).collect()
}
