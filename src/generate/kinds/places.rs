//! Where the clues of each style lie, and which leave each other room to be read.

use coverset_engine::{Board, Cell, ConstraintId, Layout};
use coverset_variants::OpenKind;
use itertools::Itertools;

/// Rows down and columns to the right.
pub type Steps = [isize; 2];

pub const STRAIGHT: [Steps; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
pub const SLANTED: [Steps; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// Where the clues of a style lie.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Line,
    Edge,
    Corner,
    Outside,
    Cage,
    /// Connected cells with no outline, or two such shapes.
    Patch,
    Cell,
    /// Cells anywhere, which all look alike and so must be one clue.
    Scattered,
}

impl Place {
    pub fn of(kind: &OpenKind) -> Self {
        Self::of_style(&kind.style, kind.is_per_cell)
    }

    fn of_style(style: &str, is_per_cell: bool) -> Self {
        match style {
            "white-dot" | "black-dot" | "letter" => Self::Edge,
            "corner" => Self::Corner,
            "outside" => Self::Outside,
            "cage" => Self::Cage,
            "circle" | "square" | "shade" | "pointer" if is_per_cell => Self::Cell,
            "circle" | "square" => Self::Scattered,
            "shade" => Self::Patch,
            _ => Self::Line,
        }
    }

    /// Whether a clue here and one at `other` cannot share a cell.
    pub fn needs_cells_from(self, other: Self) -> bool {
        let is_inside = |place| [Self::Line, Self::Patch, Self::Cell, Self::Scattered].contains(&place);
        is_inside(self) && is_inside(other) || self == Self::Cage && other == Self::Cage
    }

    /// The cells of every clue that could lie here, if they have a fixed shape.
    pub fn slots(self, board: &Board) -> Vec<Vec<Cell>> {
        let shapes: &[&[Steps]] = match self {
            Self::Cell => &[&[[0, 0]]],
            Self::Edge => &[&[[0, 0], [0, 1]], &[[0, 0], [1, 0]]],
            Self::Corner => &[&[[0, 0], [0, 1], [1, 0], [1, 1]]],
            _ => &[],
        };
        let at =
            |(first, shape): (Cell, &&[Steps])| shape.iter().map(|&steps| board.step(first, steps)).collect();
        board.cells().cartesian_product(shapes).filter_map(at).collect()
    }
}

/// What a clue takes up in the picture.
pub struct Mark {
    pub place: Place,
    pub cells: Vec<Cell>,
}

impl Mark {
    /// Those of a puzzle's own clues, cages and signs.
    pub fn all_of(layout: &Layout) -> Vec<Self> {
        let board = layout.board();
        let mark = |place, cells: &[Cell]| Self {
            place,
            cells: cells.iter().filter_map(|&cell| board.ground(cell)).collect(),
        };
        let drawn = layout.clues().iter().filter(|clue| clue.is_placed && clue.style != "none");
        let clues = drawn.map(|clue| match clue.is_drawn_on_first {
            true => mark(Place::Cell, &clue.cells[..1]),
            false => mark(Place::of_style(&clue.style, false), &clue.cells),
        });
        let own =
            (0..).map(ConstraintId).zip(layout.constraints()).filter(|(id, _)| layout.clue_of(*id).is_none());
        let signs = own
            .filter(|(_, pair)| pair.lesser_cell(board).is_some())
            .map(|(_, pair)| mark(Place::Edge, &pair.cells));
        clues.chain(layout.cages().iter().map(|cage| mark(Place::Cage, &cage.cells))).chain(signs).collect()
    }
}

/// Whether two clues would be in each other's way.
pub fn crowds(board: &Board, (place, cells): (Place, &[Cell]), (other, others): (Place, &[Cell])) -> bool {
    let is_shared = |cell: &Cell| cells.contains(cell);
    match place {
        _ if place.needs_cells_from(other) && others.iter().any(is_shared) => true,
        _ if place != other => false,
        Place::Line => others.windows(2).any(|step| crosses(board, cells, [step[0], step[1]])),
        Place::Scattered => true,
        Place::Edge | Place::Corner => others.iter().all(is_shared),
        Place::Outside => outside_spot(board, cells) == outside_spot(board, others),
        _ => false,
    }
}

/// Whether a diagonal step passes between two cells that follow each other on a line.
fn crosses(board: &Board, line: &[Cell], step: [Cell; 2]) -> bool {
    let [from, to] = step.map(|cell| board.spot(cell));
    let corners = [board.cell_at(from.row, to.column), board.cell_at(to.row, from.column)];
    let [Some(a), Some(b)] = corners else { return true };
    !step.contains(&a) && line.windows(2).any(|own| own == [a, b] || own == [b, a])
}

/// Where the number of a ray stands.
fn outside_spot(board: &Board, ray: &[Cell]) -> Option<[usize; 2]> {
    let [first, second] = [*ray.first()?, *ray.get(1)?].map(|cell| board.spot(cell));
    Some([(2 * first.row).wrapping_sub(second.row), (2 * first.column).wrapping_sub(second.column)])
}

/// The cells from one edge of the grid to another, in each of these directions.
pub fn rays(board: &Board, directions: [Steps; 4]) -> Vec<Vec<Cell>> {
    let starts = directions.into_iter().cartesian_product(board.cells());
    let starts = starts.filter(|&([down, right], cell)| board.step(cell, [-down, -right]).is_none());
    let rays = starts.map(|(steps, cell)| {
        std::iter::successors(Some(cell), |&cell| board.step(cell, steps)).collect_vec()
    });
    rays.filter(|ray| ray.len() > 1).collect()
}

/// The cells that a line can go on to, each with its step. It turns by at most a right angle, and does not cross itself.
pub fn ways_on(board: &Board, line: &[Cell]) -> impl Iterator<Item = (Steps, Cell)> {
    let last = line[line.len() - 1];
    let [from, to] = [line[line.len().saturating_sub(2)], last].map(|cell| board.spot(cell));
    let heading = [to.row as isize - from.row as isize, to.column as isize - from.column as isize];
    let onward = STRAIGHT
        .into_iter()
        .chain(SLANTED)
        .filter(move |[down, right]| down * heading[0] + right * heading[1] >= 0);
    let cells = onward.filter_map(move |steps| Some((steps, board.step(last, steps)?)));
    cells.filter(move |&(_, cell)| !line.contains(&cell) && !crosses(board, line, [last, cell]))
}

/// A shape followed by its copy that starts at `start`, unless that leaves the grid or touches the shape.
pub fn twins(board: &Board, shape: &[Cell], start: Cell) -> Option<Vec<Cell>> {
    let [from, to] = [shape[0], start].map(|cell| board.spot(cell));
    let copy = shape.iter().map(|&cell| {
        let own = board.spot(cell);
        let moved = board.cell_at(
            (own.row + to.row).checked_sub(from.row)?,
            (own.column + to.column).checked_sub(from.column)?,
        );
        moved.filter(|&moved| board.adjacent(moved).chain([moved]).all(|near| !shape.contains(&near)))
    });
    shape.iter().copied().map(Some).chain(copy).collect()
}

/// Whether the second half of the cells is such a copy of the first.
pub fn are_twins(board: &Board, cells: &[Cell]) -> bool {
    let (shape, copy) = cells.split_at(cells.len() / 2);
    !shape.is_empty() && twins(board, shape, copy[0]).is_some_and(|both| both == cells)
}
