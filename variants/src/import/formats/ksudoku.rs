//! A `<game>` that KSudoku saved. Its cells are numbered column by column, and `b` is the digit 1.

use coverset_engine::model::Spot;
use itertools::Itertools;
use roxmltree::Node;
use serde_json::json;

use super::draft::{default_boxes, names};
use super::{Draft, damaged, unsupported};
use crate::fault::Result;

const FORMAT: &str = "KSudoku";

fn number(node: Node, attribute: &str) -> Result<usize> {
    let found = node.attribute(attribute).and_then(|text| text.trim().parse::<u32>().ok());
    found
        .map(|number| number as usize)
        .ok_or_else(|| damaged(FORMAT, format!("a `{}` lacks its `{attribute}`", node.tag_name().name())))
}

pub(super) fn read(game: Node) -> Result<Draft> {
    let find = |name| {
        game.descendants()
            .find(|node| node.has_tag_name(name))
            .ok_or_else(|| damaged(FORMAT, format!("it has no `{name}`")))
    };
    let (graph, values) = (find("graph")?, find("values")?.text().unwrap_or_default().trim().as_bytes());
    let mut draft = Draft::square(number(graph, "order")?)?;
    let [height, width] = match graph.attribute("type").unwrap_or_default() {
        "sudoku" => [draft.size; 2],
        "custom" if number(graph, "sizeZ").unwrap_or(1) == 1 => {
            [number(graph, "sizeY")?, number(graph, "sizeX")?]
        }
        _ => return Err(unsupported(FORMAT, "a grid in three dimensions")),
    };
    if Some(values.len()) != height.checked_mul(width) || values.is_empty() {
        return Err(damaged(FORMAT, format!("it has {} values for {height}x{width} cells", values.len())));
    }
    let spot = |index: usize| {
        let spot =
            (index < values.len()).then_some(Spot { row: index % height + 1, column: index / height + 1 });
        spot.ok_or_else(|| damaged(FORMAT, format!("there is no cell {index}")))
    };
    if graph.attribute("type") == Some("sudoku") {
        draft.regions(&default_boxes(draft.size));
    } else {
        structure(&mut draft, graph, &spot)?;
    }
    let mut entered = vec![0; values.len()];
    for event in game.descendants().filter(|node| node.has_tag_name("simple-event")) {
        let index = number(event, "index")?;
        spot(index)?;
        entered[index] = number(event, "value").unwrap_or(0);
    }
    let existing = (0..height).cartesian_product(0..width).map(|(row, column)| column * height + row);
    let existing = existing.filter(|&index| values[index] != b'.').collect_vec();
    let given = |&index: &usize| {
        if values[index] == b'_' { 0 } else { usize::from(values[index].wrapping_sub(b'a')) }
    };
    draft.digits("givens", &existing.iter().map(given).collect_vec())?;
    draft.digits(
        "placed",
        &existing.iter().map(|index| if given(index) == 0 { entered[*index] } else { 0 }).collect_vec(),
    )?;
    Ok(draft)
}

/// The grids, further houses and cages of a custom shape.
fn structure(draft: &mut Draft, graph: Node, spot: &dyn Fn(usize) -> Result<Spot>) -> Result<()> {
    let cells = |node: Node| -> Result<Vec<Spot>> {
        let indices = node.text().unwrap_or_default().split_whitespace();
        indices.map(|index| spot(index.parse().unwrap_or(usize::MAX))).collect()
    };
    let grids = graph.children().filter(|node| node.has_tag_name("sudokugroups")).collect_vec();
    match grids.iter().map(|grid| grid.attribute("withblocks") != Some("0")).all_equal_value() {
        Ok(true) => draft.regions(&default_boxes(draft.size)),
        Ok(false) => {}
        Err(_) => return Err(unsupported(FORMAT, "a shape that is not made of like grids")),
    }
    for grid in &grids {
        draft.push("grids", spot(number(*grid, "at").unwrap_or(0))?.to_string());
    }
    let allows_repeats =
        graph.attribute("specific-type").is_some_and(|kind| kind.eq_ignore_ascii_case("mathdoku"));
    for part in graph.children().filter(Node::is_element) {
        match part.tag_name().name() {
            "sudokugroups" => {}
            "clique" => draft.house("region", &cells(part)?),
            "cage" => {
                let keys = ["sum", "quotient", "difference", "product", "sum"];
                let key = *keys
                    .get(number(part, "operator")?)
                    .ok_or_else(|| unsupported(FORMAT, "an unknown operator"))?;
                draft.push("cages", json!({"cells": names(&cells(part)?), key: number(part, "value")?, "distinct": !allows_repeats}));
            }
            other => return Err(unsupported(FORMAT, other)),
        }
    }
    Ok(())
}
