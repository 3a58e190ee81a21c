//! What lies on edges: the borders of regions to find, and the steps of paths.

use coverset_engine::model::{Edges, Role};
use coverset_engine::{Candidate, Cell, Position};
use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::{Drawing, totals_font};
use super::grid::THICK;
use super::ink::{Colour, Ink, colour};
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::{CELL, Sheet};
use crate::render::notes;

/// The line between two cells with these centres. Those that share only a corner get a short one.
pub(super) fn border([a, b]: [Point; 2]) -> [Point; 2] {
    let half = (b - a).unit().turned() * if (b - a).length() > CELL { 6.0 } else { CELL / 2.0 };
    [Point::mean(&[a, b]) - half, Point::mean(&[a, b]) + half]
}

/// Regions get a border or a short tie across the edge. A path gets a line, or a cross on the edge.
fn mark(drawing: &mut Drawing, edges: &Edges, is_joined: bool, centres: [Point; 2], tint: Colour) {
    let (middle, along) = (Point::mean(&centres), (centres[1] - centres[0]).unit());
    match (edges.name == Edges::REGION, is_joined) {
        (true, false) => drawing.line(&border(centres), Ink::line(tint, THICK)),
        (true, true) => drawing.line(&[middle - along * 4.5, middle + along * 4.5], Ink::line(tint, 2.2)),
        (false, true) => drawing.line(&centres, Ink::line(tint, 7.0).faint(0.35)),
        (false, false) => {
            for reach in [point(3.0, 3.0), point(3.0, -3.0)] {
                drawing.line(&[middle - reach, middle + reach], Ink::line(tint, 1.3));
            }
        }
    }
}

/// `number` is the place of the family among all.
pub(super) fn tint(edges: &Edges, number: usize, is_joined: bool) -> Colour {
    match (edges.name == Edges::REGION, is_joined) {
        (true, false) => colour::INK,
        (false, true) => colour::nth(number),
        _ => colour::PENCIL,
    }
}

/// The mark of an upright edge whose middle is the origin.
pub(super) fn sign(sheet: Sheet, edges: &Edges, is_joined: bool, tint: Colour) -> Canvas {
    let (mut drawing, mut canvas) = (Drawing::default(), Canvas::default());
    mark(&mut drawing, edges, is_joined, [point(-CELL / 2.0, 0.0), point(CELL / 2.0, 0.0)], tint);
    drawing.paint(sheet, totals_font(true), &mut canvas);
    canvas
}

/// The family and the cells of an edge that has a place in a picture.
fn place<'a>(sheet: Sheet<'a>, variable: Cell) -> Option<(&'a Edges, [Cell; 2])> {
    let Role::Edge(edges, [a, b]) = sheet.board.role(variable) else { return None };
    (edges.name != Edges::REGION || notes::touch(sheet.board, a, b)).then_some((edges, [a, b]))
}

/// Draws what a candidate of an edge says. False if it has no place.
pub(super) fn draw_one(drawing: &mut Drawing, sheet: Sheet, candidate: Candidate, tint: Colour) -> bool {
    let Some((edges, cells)) = place(sheet, candidate.cell) else { return false };
    mark(drawing, edges, candidate.digit == edges.joined, cells.map(|cell| sheet.centre(cell)), tint);
    true
}

/// A short tie, or a cross, is left out where the rest of the picture says the same.
pub(super) fn draw_known(position: &Position, sheet: Sheet, legend: &mut Legend) -> Drawing {
    let (board, mut drawing) = (sheet.board, Drawing::default());
    for (number, edges) in board.all_edges().iter().enumerate() {
        let is_region = edges.name == Edges::REGION;
        let regions = is_region.then(|| edges.region_numbers(board, |edge| position.digit(edge)));
        let is_done = edges.variables().all(|(edge, _)| !position.is_open(edge));
        let is_off = |cell| {
            let variable = board.layer(&edges.name).map(|layer| layer.at(cell));
            variable.is_some_and(|one| {
                position.digit(one).is_some_and(|digit| board.value_of(one.with(digit)) == 0)
            })
        };
        let is_told = |is_joined, [a, b]: [Cell; 2]| match &regions {
            Some(numbers) => is_joined && numbers[a.index()].is_some(),
            None => !is_joined && (is_done || is_off(a) || is_off(b) || !notes::touch(board, a, b)),
        };
        let known =
            edges.variables().filter_map(|(edge, pair)| Some((edge.with(position.digit(edge)?), pair)));
        for (candidate, _) in
            known.filter(|(one, pair)| !is_told(one.digit == edges.joined, *pair)).collect_vec()
        {
            let is_joined = candidate.digit == edges.joined;
            let tint = tint(edges, number, is_joined);
            if draw_one(&mut drawing, sheet, candidate, tint) {
                let meaning = board.values_of(candidate.cell).name(candidate.digit);
                legend.add(meaning, |canvas| sample(canvas, sheet, edges, is_joined, tint));
            }
        }
    }
    drawing
}

fn sample(canvas: &mut Canvas, sheet: Sheet, edges: &Edges, is_joined: bool, tint: Colour) {
    let is_long = (edges.name == Edges::REGION) != is_joined;
    canvas.insert(&sign(sheet, edges, is_joined, tint), Point::default(), if is_long { 0.35 } else { 1.0 });
}
