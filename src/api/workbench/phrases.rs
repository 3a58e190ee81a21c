//! Text for a player: cut into phrases, so that the page can mark on the grid whatever it names.

use coverset_engine::{Board, Cell, Position, Text, text};
use itertools::Itertools;
use serde::Serialize;

/// A run of text, and the places of the cells that it names, if any.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Phrase(String, Vec<usize>);

impl Phrase {
    pub fn new(phrase: text::Phrase, board: &Board) -> Self {
        let places = phrase.cells.into_iter().filter_map(|cell| board.ground(cell)).map(Cell::index);
        Self(phrase.words, places.unique().collect())
    }
}

/// The text, with each cage called by its total and its place.
pub fn phrases(text: &Text, position: &Position) -> Vec<Phrase> {
    text.phrases(position).into_iter().map(|phrase| Phrase::new(phrase, position.board())).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::api::{Control, workbench};

    fn ask(request: Value) -> Value {
        let answer = workbench::answer(&serde_json::from_value(request).unwrap(), &Control::new());
        serde_json::from_str(&answer).unwrap()
    }

    #[test]
    fn a_contradiction_marks_what_it_names() {
        let text = "size = 4\ngivens = '.1..1...........'";
        assert_eq!(
            ask(json!({"ask": "show", "text": text}))["told"],
            json!([
                ["box ", []],
                ["b1", [0, 1, 4, 5]],
                [" has 1 twice, in ", []],
                ["r1c2", [1]],
                [" and ", []],
                ["r2c1", [4]]
            ])
        );
    }

    #[test]
    fn a_clue_in_the_way_marks_its_cells() {
        let text = "size = 4\ngivens = '4...............'\ncages = [{ cells = 'r1c12', sum = 3 }]";
        assert_eq!(
            ask(json!({"ask": "spare", "text": text}))["listed"],
            json!([[["r1c1=4", [0]]], [["3(2) at r1c1", [0, 1]]]])
        );
    }
}
