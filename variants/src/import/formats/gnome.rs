//! GNOME Sudoku's saved and exported games, `.skp`.

use serde::Deserialize;

use super::draft::default_boxes;
use super::{Draft, damaged};
use crate::fault::Result;

const FORMAT: &str = "GNOME Sudoku";
const SIDE: usize = 9;

#[derive(Deserialize)]
struct Game {
    cells: Vec<Cell>,
}

/// Its `earmarks` are a player's notes, which need not list every candidate, so they are not read.
#[derive(Deserialize)]
struct Cell {
    position: [usize; 2],
    value: usize,
    fixed: bool,
}

/// The game, if the JSON is one. No document has the key `cells` at its top.
pub(crate) fn read(text: &str) -> Option<Result<Draft>> {
    let game: Game = serde_json::from_str(text.contains("\"position\"").then_some(text)?).ok()?;
    Some(draft(&game))
}

fn draft(game: &Game) -> Result<Draft> {
    let (mut givens, mut placed) = ([0; SIDE * SIDE], [0; SIDE * SIDE]);
    for &Cell { position: [row, column], value, fixed } in &game.cells {
        if row >= SIDE || column >= SIDE {
            return Err(damaged(FORMAT, format!("the position [{row}, {column}] is outside the grid")));
        }
        (if fixed { &mut givens } else { &mut placed })[row * SIDE + column] = value;
    }
    let mut draft = Draft::square(SIDE)?;
    draft.regions(&default_boxes(SIDE));
    draft.digits("givens", &givens)?;
    draft.digits("placed", &placed)?;
    Ok(draft)
}
