//! Puzzles to print, with their solutions at the back.

use coverset_engine::Position;
use coverset_variants::Puzzle;
use itertools::Itertools;

use crate::render::picture::{Painter, Scene, Words, escaped};

/// A puzzle with more columns takes the width of the page.
const MOST_COLUMNS_BESIDE_ANOTHER: usize = 12;

/// One puzzle of a booklet, as HTML.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// What follows its number in a caption.
    name: String,
    is_wide: bool,
    puzzle: String,
    solution: String,
}

impl Leaf {
    /// Without a solution, there is the reason.
    pub fn new(puzzle: &Puzzle, scene: &Scene, solution: Result<Position, String>) -> Self {
        let painter = Painter::new(puzzle);
        Self {
            name: puzzle.name.as_deref().map(|name| format!(". {}", escaped(name))).unwrap_or_default(),
            is_wide: puzzle.setup.layout.board().extent().column > MOST_COLUMNS_BESIDE_ANOTHER,
            puzzle: painter.svg(scene, Words::Legends),
            solution: match solution {
                Ok(position) => painter.svg(&Scene::of(&position, false), Words::None),
                Err(reason) => format!("<p>No solution is given: {}.</p>", escaped(&reason)),
            },
        }
    }

    fn figure(&self, number: usize, content: &str) -> String {
        let class = if self.is_wide { r#" class="wide""# } else { "" };
        format!("<figure{class}><figcaption>{number}{}</figcaption>{content}</figure>\n", self.name)
    }
}

/// The leaves, each with its number.
pub fn booklet(leaves: &[(usize, &Leaf)]) -> String {
    let (title, alone) = if leaves.len() == 1 { ("Puzzle", " alone") } else { ("Puzzles", "") };
    let body = format!(
        "<section class=\"puzzles{alone}\">\n{}</section>\n<section class=\"solutions\">\n<h2>Solutions</h2>\n{}</section>",
        leaves.iter().map(|(number, leaf)| leaf.figure(*number, &leaf.puzzle)).format(""),
        leaves.iter().map(|(number, leaf)| leaf.figure(*number, &leaf.solution)).format("")
    );
    super::page(title, include_str!("booklet.css"), &body)
}
