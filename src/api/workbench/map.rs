//! The puzzle as the page needs it, to paint and to take clicks without asking again.

use coverset_engine::{Cell, Digit, Position, Setup, notation};
use coverset_variants::{Piece, Puzzle};
use serde::Serialize;

use super::markings::{Marking, markings};
use super::messages::{Place, place_of};
use crate::render::picture::{CELL, Painter, Sheet, Transparency};

/// Where to click, in the picture's units.
#[derive(Serialize)]
pub struct BoardMap {
    side: f64,
    radius: f64,
    digits: Vec<DigitMap>,
    cells: Vec<CellMap>,
}

#[derive(Serialize)]
struct DigitMap {
    symbol: char,
    value: i64,
    /// From a cell's corner to the pencil mark.
    offset: [f64; 2],
}

#[derive(Serialize)]
struct CellMap {
    name: String,
    corner: [f64; 2],
    given: bool,
    digit: Option<usize>,
    marks: Vec<usize>,
    /// The kind and the name of each house through it, as a list of sets spells it.
    houses: Vec<[String; 2]>,
    /// The cells that cannot hold the same digit.
    peers: Vec<usize>,
}

impl BoardMap {
    pub fn new(position: &Position) -> Self {
        let (layout, board) = (position.declared_layout(), position.board());
        let sheet = Sheet::new(layout);
        let digit = |digit| DigitMap {
            symbol: board.symbol(digit),
            value: board.value(digit),
            offset: sheet.offset(digit).into(),
        };
        let house =
            |&id| [layout.house(id).kind.clone(), layout.house(id).name.replace(char::is_whitespace, "_")];
        let cell = |cell| CellMap {
            name: board.cell_name(cell),
            corner: sheet.corner(cell).into(),
            given: position.is_given(cell),
            digit: position.digit(cell).map(Digit::index),
            marks: position.marks(cell).iter().map(Digit::index).collect(),
            houses: layout.houses_of(cell).iter().map(house).collect(),
            peers: layout.peers(cell).filter(|&peer| board.is_drawn(peer)).map(Cell::index).collect(),
        };
        Self {
            side: CELL,
            radius: sheet.radius(),
            digits: board.digits().iter().map(digit).collect(),
            cells: board.cells().map(cell).collect(),
        }
    }
}

/// All that stays the same while a puzzle is played.
#[derive(Serialize)]
pub struct Opened {
    /// The puzzle as TOML, with the user's own comments.
    document: String,
    author: Option<String>,
    rules: Vec<String>,
    /// For the setter: a warning for each rule of which those tell only the name.
    wordless: Vec<String>,
    /// With the givens alone.
    board: BoardMap,
    ground: Transparency,
    margins: [f64; 2],
    extends: Vec<String>,
    kinds: Vec<Kind>,
    pieces: Vec<Piece>,
    markings: Vec<Marking>,
    /// The givens that are no digits of the grid.
    marked: Vec<Place>,
    /// The name of each path, and whether it is a loop.
    paths: Vec<(String, bool)>,
    /// The cages and clues that are drawn, as Analyse names them, each with the places of its cells.
    clues: Vec<(String, Vec<usize>)>,
    fog: Option<Fog>,
}

/// What a player sees at the start.
#[derive(Serialize)]
struct Fog {
    /// The places of the cells that the document lists as lit.
    lit: Vec<usize>,
    fogged: Vec<usize>,
    overlay: Transparency,
    board: BoardMap,
}

impl Fog {
    fn new(setup: &Setup, painter: &Painter) -> Option<Self> {
        let lit = setup.layout.fog()?.lit.iter().map(|cell| cell.index()).collect();
        let seen = Setup { placed: Vec::new(), eliminated: Vec::new(), ..setup.clone() }.seen_position();
        let fogged = seen.fogged_cells().map(Cell::index).collect();
        Some(Self { lit, fogged, overlay: painter.veil(&seen), board: BoardMap::new(&seen) })
    }
}

fn drawn_clues(position: &Position) -> Vec<(String, Vec<usize>)> {
    let layout = position.layout();
    let cages = layout.cages().iter().filter_map(|cage| Some((cage.constraint?, &cage.cells[..])));
    let clues =
        layout.clues().iter().filter(|clue| clue.is_placed && clue.constraints.start < clue.constraints.end);
    let named = |(id, cells): (_, &[Cell])| {
        (
            notation::constraint_name(position, id),
            cells.iter().filter_map(|&cell| layout.board().ground(cell)).map(Cell::index).collect(),
        )
    };
    cages.chain(clues.map(|clue| (clue.constraints.start, clue.drawn_cells()))).map(named).collect()
}

/// A kind of clue that can be drawn.
#[derive(Serialize)]
struct Kind {
    name: String,
    style: String,
    required: Vec<String>,
    optional: Vec<String>,
    /// Whether all its marks are usually one clue, as counting circles are.
    gathers: bool,
}

impl Opened {
    pub fn new(puzzle: &Puzzle, painter: &Painter, document: String) -> Self {
        let kinds = puzzle.drawable_kinds().into_iter().map(|kind| Kind {
            gathers: !kind.is_per_cell
                && kind.parameters.is_empty()
                && ["circle", "square"].contains(&&*kind.style),
            name: kind.name,
            style: kind.style,
            required: kind.parameters,
            optional: kind.optional,
        });
        let (setup, givens) = (&puzzle.setup, puzzle.setup.givens_position());
        Self {
            document,
            author: puzzle.author().map(|author| author.to_string()),
            rules: painter.rules(),
            wordless: puzzle.rules_in_words().warnings.into_iter().map(|warning| warning.message).collect(),
            board: BoardMap::new(&givens),
            ground: painter.ground(),
            margins: painter.margins(),
            extends: puzzle.parents(),
            kinds: kinds.collect(),
            pieces: puzzle.pieces(),
            markings: markings(givens.board(), painter),
            marked: setup
                .givens
                .iter()
                .filter(|given| !givens.board().is_drawn(given.cell))
                .map(place_of)
                .collect(),
            paths: puzzle.path_names(),
            clues: drawn_clues(&givens),
            fog: Fog::new(setup, painter),
        }
    }
}
