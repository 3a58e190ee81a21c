//! The grid within a SudokuPad payload, which may have spare cells round it for outside clues.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::import::formats::{items, text_of};

/// The keys whose values are a place or lists of places, each as a row and a column.
const PLACES: [&str; 5] = ["regions", "foglight", "cells", "center", "wayPoints"];

/// The payload with only the rectangle that its regions and its `solution` take, and that solution. A given outside
/// becomes text.
pub(super) fn cropped(puzzle: &Value, solution: &str) -> Option<(Value, String)> {
    let rows = items(&puzzle["cells"]);
    let (all, signs) = (
        (0..rows.len()).cartesian_product(0..items(rows.first()?).len()).collect_vec(),
        solution.chars().collect_vec(),
    );
    let is_whole = signs.len() == all.len();
    let solved =
        all.iter().zip(&signs).filter(|(_, sign)| is_whole && **sign != '.').map(|(&place, _)| place);
    let regions = items(&puzzle["regions"])
        .iter()
        .map(items)
        .filter(|region| region.len() <= rows.len().max(all.len() / rows.len()));
    let boxed = regions
        .flatten()
        .filter_map(|place| Some((place[0].as_u64()? as usize, place[1].as_u64()? as usize)));
    let inside = solved.chain(boxed).filter(|place| all.contains(place)).collect_vec();
    let (top, bottom) = inside.iter().map(|place| place.0).minmax().into_option()?;
    let (left, right) = inside.iter().map(|place| place.1).minmax().into_option()?;
    let is_inside =
        |&(row, column): &(usize, usize)| (top..=bottom).contains(&row) && (left..=right).contains(&column);
    // Without a solution to say so, regions that leave gaps are no sign of spare cells.
    let is_filled =
        is_whole || all.iter().filter(|place| is_inside(place)).all(|place| inside.contains(place));
    if !is_filled || all.iter().all(is_inside) {
        return None;
    }
    let mut cropped = puzzle.clone();
    let texts = all.iter().filter(|place| !is_inside(place)).map(|&(row, column)| {
        json!({"center": [row as f64 + 0.5, column as f64 + 0.5], "text": text_of(&rows[row][column]["value"])})
    });
    cropped["overlays"] =
        items(&puzzle["overlays"]).iter().cloned().chain(texts.filter(|text| text["text"] != "")).collect();
    cropped["cells"] = Value::Null;
    shift(&mut cropped, [top, left], false);
    let has = |place: &Value| {
        [bottom - top, right - left]
            .iter()
            .zip(items(place))
            .all(|(&most, at)| at.as_u64().is_some_and(|at| at <= most as u64))
    };
    cropped["regions"] =
        items(&cropped["regions"]).iter().filter(|region| items(region).iter().all(has)).cloned().collect();
    cropped["foglight"].as_array_mut().into_iter().for_each(|lit| lit.retain(has));
    cropped["triggereffect"] = shifted_triggers(&puzzle["triggereffect"], [top, left]);
    let mut cages = items(&cropped["cages"]).to_vec();
    cages.retain(|cage| items(&cage["cells"]).iter().all(has) || cage["hidden"] != true);
    cropped["cages"] = cages.into();
    cropped["cells"] = (top..=bottom)
        .map(|row| (left..=right).map(|column| rows[row][column].clone()).collect::<Value>())
        .collect();
    let kept = all.iter().zip(signs).filter(|(place, _)| is_inside(place)).map(|(_, sign)| sign);
    Some((cropped, if is_whole { kept.collect() } else { solution.to_owned() }))
}

/// Moves every place up and to the left.
fn shift(value: &mut Value, by: [usize; 2], is_place: bool) {
    match value {
        Value::Object(table) => {
            table.iter_mut().for_each(|(key, value)| shift(value, by, PLACES.contains(&key.as_str())))
        }
        Value::Array(pair) if is_place && pair.len() == 2 && pair.iter().all(Value::is_number) => {
            for (at, by) in pair.iter_mut().zip(by) {
                *at = at.as_i64().map_or(json!(at.as_f64().unwrap_or_default() - by as f64), |at| {
                    json!(at.saturating_sub(by as i64))
                });
            }
        }
        Value::Array(list) => list.iter_mut().for_each(|item| shift(item, by, is_place)),
        _ => {}
    }
}

/// The same for the cells of fog's triggers, which are run together as `r5c4r5c5`.
fn shifted_triggers(triggers: &Value, by: [usize; 2]) -> Value {
    let moved = |names: &Value| {
        let text = text_of(names).to_lowercase();
        let numbers = text.split(['r', 'c']).filter_map(|number| number.parse::<usize>().ok()).tuples();
        numbers
            .map(|(row, column): (usize, usize)| {
                format!("r{}c{}", row.saturating_sub(by[0]), column.saturating_sub(by[1]))
            })
            .join("")
    };
    let trigger = |entry: &Value| json!({"trigger": {"cell": moved(&entry["trigger"]["cell"])}, "effect": {"type": entry["effect"]["type"], "cells": moved(&entry["effect"]["cells"])}});
    items(triggers).iter().map(trigger).collect()
}
