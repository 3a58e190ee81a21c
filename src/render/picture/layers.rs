//! Layers: a word as a shade on its cell, and a number at the top of the cell.

use coverset_engine::Position;
use itertools::Itertools;

use super::canvas::Shape;
use super::drawing::{Drawing, dotted};
use super::ink::{Colour, Ink, Type, colour};
use super::labels::Room;
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::{CELL, Sheet};

/// The values that are known, and their signs in words. A layer's first word is a dot, so that it differs from
/// an open cell.
pub(super) fn draw(
    position: &Position,
    sheet: Sheet,
    room: &mut Room,
    legend: &mut Legend,
) -> (Drawing, Vec<String>) {
    let (board, mut shades, mut drawing, mut key) = (position.board(), 0, Drawing::default(), Vec::new());
    for (place, layer) in board.shown_layers().enumerate() {
        let is_cages =
            layer.name == "cage" && position.layout().ornaments().iter().any(|one| one.style == "total");
        let is_whole_path =
            board.edges(&layer.name).is_some_and(|steps| steps.route(|edge| position.digit(edge)).is_some());
        let corner = point(CELL - 6.0, CELL - 6.0 - 7.0 * place as f64);
        let values = board.values_of_layer(layer);
        for (rank, digit) in layer.digits.iter().enumerate() {
            let cells =
                board.cells().filter(|&cell| position.digit(layer.at(cell)) == Some(digit)).collect_vec();
            let (name, is_word) = (values.name(digit), !values.is_number(digit));
            shades += usize::from(is_word && rank > 0);
            if cells.is_empty() || is_whole_path || is_cages && rank == 0 && position.is_filled() {
                continue;
            }
            if is_cages && rank > 0 {
                drawing.cage(&cells, "");
                legend.add("cells of one cage", |sample| sample.swatch(dotted()));
            } else if !is_word {
                let font = Type::new(11.0, colour::nth(place)).bold().haloed();
                cells.iter().for_each(|&cell| drawing.label(room, sheet.corner(cell), name, font));
                key.push(format!("A small {} number is its cell's {}.", hue(colour::nth(place)), layer.name));
                legend.add(format!("value in {}", layer.name), |sample| {
                    sample.text(Point::default(), "n", font)
                });
            } else if rank == 0 {
                let ink = Ink::line(colour::PENCIL, 1.0).filled(colour::WHITE);
                cells
                    .iter()
                    .for_each(|&cell| drawing.shape(Shape::Circle, sheet.corner(cell) + corner, 2.5, ink));
                key.push(format!("A cell with a small ring in its corner is {name}."));
                legend.add(name, |sample| sample.shape(Shape::Circle, Point::default(), 2.5, ink));
            } else {
                let path = board.all_edges().iter().position(|steps| steps.name == layer.name);
                let tint =
                    path.map_or(if shades == 1 { colour::BLACK } else { colour::nth(shades) }, colour::nth);
                let ink = Ink::solid(tint).faint(if path.is_some() { 0.12 } else { 0.22 });
                key.push(format!(
                    "A cell with a {} shade is {name}.",
                    if tint == colour::BLACK { "grey" } else { hue(tint) }
                ));
                drawing.shade(&cells, ink);
                legend.add(name, |sample| sample.shape(Shape::Square, Point::default(), 9.0, ink));
            }
        }
    }
    (drawing, key)
}

fn hue(tint: Colour) -> &'static str {
    coverset_variants::colour_word(&tint).unwrap_or("coloured")
}
