//! Where cells and candidates lie in a picture. The top left corner of r1c1 is the origin.

use std::collections::BTreeSet;

use coverset_engine::{Board, Candidate, Cell, Digit, Layout};
use itertools::Itertools;

use super::clues::ON_EDGES;
use super::point::{Point, point};
use crate::render::notes;

/// The side of a cell.
pub(crate) const CELL: f64 = 60.0;

/// Steps down and right to the neighbour beyond each side, clockwise from the top.
const SIDES: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// Whether the cells, in reading order, run along a diagonal.
pub(super) fn is_diagonal(board: &Board, cells: &[Cell]) -> bool {
    let runs = |right| cells.windows(2).all(|pair| board.step(pair[0], [1, right]) == Some(pair[1]));
    cells.len() > 1 && (runs(1) || runs(-1))
}

#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub(super) board: &'a Board,
    /// Pencil marks per line.
    across: usize,
    /// From a cell's corner to its first pencil mark, and from one to the next.
    first: Point,
    pitch: Point,
    /// From a cell's corner to the right end of the line on which its labels stand.
    pub(super) labels: Point,
}

impl<'a> Sheet<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let board = layout.board();
        let across = (board.size() - 1).isqrt() + 1;
        let clues = layout.placed_clues();
        let has = |style| clues.iter().any(|clue| clue.style == style);
        let is_plain = layout.constraints().is_empty()
            && clues.is_empty()
            && board.layers().is_empty()
            && notes::extra_houses(layout).all(|house| is_diagonal(board, &house.cells));
        // Labels take the top of the cell, and cages and marks on its edges a margin too. A plain grid has few
        // labels, which stand on its lines.
        let inside = point(CELL - 1.5, 7.5);
        let (corner, area, labels) = if has("corner") {
            (point(10.0, 13.5), point(40.0, 38.0), inside)
        } else if ON_EDGES.into_iter().any(has) || has("cage") || !layout.cages().is_empty() {
            (point(6.0, 13.5), point(48.0, 42.0), inside)
        } else if is_plain {
            (point(3.0, 3.0), point(54.0, 54.0), point(CELL + 5.0, 0.0))
        } else {
            (point(4.5, 12.5), point(51.0, 44.0), inside)
        };
        let pitch = point(area.x / across as f64, area.y / board.size().div_ceil(across) as f64);
        Self { board, across, first: corner + pitch * 0.5, pitch, labels }
    }

    pub(super) fn extent(&self) -> Point {
        point(self.board.extent().column as f64, self.board.extent().row as f64) * CELL
    }

    /// How much larger than usual a picture must be for its pencil marks to be read.
    pub(super) fn zoom(&self) -> f64 {
        (self.across as f64 / 3.0).max(1.0)
    }

    pub fn corner(&self, cell: Cell) -> Point {
        let spot = self.board.spot(cell);
        point(spot.column as f64 - 1.0, spot.row as f64 - 1.0) * CELL
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.corner(cell) + point(0.5, 0.5) * CELL
    }

    pub(super) fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// From a cell's corner to the middle of a digit's pencil mark.
    pub fn offset(&self, digit: Digit) -> Point {
        let (column, row) = (digit.index() % self.across, digit.index() / self.across);
        self.first + point(self.pitch.x * column as f64, self.pitch.y * row as f64)
    }

    pub(super) fn mark(&self, candidate: Candidate) -> Point {
        self.corner(candidate.cell) + self.offset(candidate.digit)
    }

    /// Of a circle around a pencil mark.
    pub fn radius(&self) -> f64 {
        (self.pitch.x.min(self.pitch.y) * 0.48).min(9.5)
    }

    /// The closed path around some cells, this far inside their edges. A layer's cell counts as its drawn one.
    pub(super) fn outline(&self, cells: &[Cell], inset: f64) -> String {
        let members: BTreeSet<Cell> = cells.iter().filter_map(|&cell| self.board.ground(cell)).collect();
        let beyond =
            |cell, side: usize| self.board.step(cell, SIDES[side % 4]).filter(|next| members.contains(next));
        let outward = |side: usize| point(SIDES[side % 4][1] as f64, SIDES[side % 4][0] as f64);
        let sides = members.iter().copied().cartesian_product(0..4);
        let mut edges: BTreeSet<(Cell, usize)> =
            sides.filter(|&(cell, side)| beyond(cell, side).is_none()).collect();
        let mut path = String::new();
        while let Some(&(mut cell, mut side)) = edges.first() {
            let mut corners = Vec::new();
            // Clockwise along the edge: around an outer corner, around an inner one, or straight on.
            while edges.remove(&(cell, side)) {
                let end = self.centre(cell) + outward(side) * (CELL / 2.0 - inset);
                let ahead = |reach: f64| end + outward(side + 1) * (CELL / 2.0 + reach);
                match beyond(cell, side + 1).map(|next| (next, beyond(next, side))) {
                    None => {
                        corners.push(ahead(-inset));
                        side = (side + 1) % 4;
                    }
                    Some((_, Some(around))) => {
                        corners.push(ahead(inset));
                        (cell, side) = (around, (side + 3) % 4);
                    }
                    Some((next, None)) => cell = next,
                }
            }
            path += &format!("M{}Z", corners.iter().format("L"));
        }
        path
    }
}
