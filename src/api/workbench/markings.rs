//! What a player marks besides digits: layers, paths and regions.

use coverset_engine::model::{Edges, Layer};
use coverset_engine::{Board, Digit};
use serde::Serialize;

use crate::render::picture::Painter;

/// A layer, the edges of regions, or a path with both its cells and its steps.
#[derive(Serialize)]
pub struct Marking {
    name: String,
    /// The places of its variables, each with that of its cell or of its two cells.
    variables: Vec<(usize, Vec<usize>)>,
    values: Vec<Choice>,
}

/// A value for a cell or an edge.
#[derive(Serialize)]
struct Choice {
    digit: usize,
    word: String,
    /// For an edge, whether it joins its cells.
    joins: Option<bool>,
    /// SVG round the origin.
    sign: String,
}

pub fn markings(board: &Board, painter: &Painter) -> Vec<Marking> {
    let of_layer = |layer: &Layer| {
        let choice = |digit: Digit| Choice {
            digit: digit.index(),
            word: board.values_of_layer(layer).name(digit).to_owned(),
            joins: None,
            sign: painter.layer_sign(layer, digit),
        };
        let variables = board.cells().map(|cell| (layer.at(cell).index(), vec![cell.index()])).collect();
        Marking { name: layer.name.clone(), variables, values: layer.digits.iter().map(choice).collect() }
    };
    let mut all: Vec<_> = board.shown_layers().map(of_layer).collect();
    for (number, edges) in board.all_edges().iter().enumerate() {
        let is_region = edges.name == Edges::REGION;
        let choices = if is_region {
            [(false, "border"), (true, "no border")]
        } else {
            [(true, "step"), (false, "no step")]
        };
        let values = choices.map(|(is_joined, word)| Choice {
            digit: if is_joined { edges.joined } else { edges.parted }.index(),
            word: word.to_owned(),
            joins: Some(is_joined),
            sign: painter.edge_sign(edges, number, is_joined),
        });
        let drawn = edges.variables().filter(|&(_, [a, b])| !is_region || board.distance(a, b) == 1);
        let variables = drawn.map(|(edge, [a, b])| (edge.index(), vec![a.index(), b.index()]));
        match all.iter_mut().find(|layer| layer.name == edges.name) {
            Some(layer) => {
                layer.variables.extend(variables);
                layer.values.extend(values);
            }
            None => all.push(Marking {
                name: edges.name.clone(),
                variables: variables.collect(),
                values: values.into(),
            }),
        }
    }
    all
}
