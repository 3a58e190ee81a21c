//! Puzzles to print, with their solutions at the back.

use coverset_engine::Position;
use coverset_variants::Puzzle;
use itertools::Itertools;

use crate::picture::{Painter, Scene, Words, escaped};

/// A puzzle with more columns takes the width of the page.
const MOST_COLUMNS_BESIDE_ANOTHER: usize = 12;

/// One puzzle of a booklet, as HTML.
pub struct Leaf {
    puzzle: String,
    solution: String,
}

impl Leaf {
    /// `number` counts from 0. Without a solution, there is the reason.
    pub fn new(puzzle: &Puzzle, number: usize, scene: &Scene, solution: Result<Position, String>) -> Self {
        let painter = Painter::new(puzzle);
        let name = puzzle.name.as_deref().map(|name| format!(". {}", escaped(name))).unwrap_or_default();
        let is_wide = puzzle.setup.layout.board().extent().column > MOST_COLUMNS_BESIDE_ANOTHER;
        let class = if is_wide { r#" class="wide""# } else { "" };
        let figure = |content: String| {
            format!("<figure{class}><figcaption>{}{name}</figcaption>{content}</figure>\n", number + 1)
        };
        let solution = match solution {
            Ok(position) => painter.svg(&Scene::of(&position, false), Words::None),
            Err(reason) => format!("<p>No solution is given: {}.</p>", escaped(&reason)),
        };
        Self { puzzle: figure(painter.svg(scene, Words::Legends)), solution: figure(solution) }
    }
}

pub fn booklet(leaves: &[Leaf]) -> String {
    let (title, alone) = if leaves.len() == 1 { ("Puzzle", " alone") } else { ("Puzzles", "") };
    let body = format!(
        "<section class=\"puzzles{alone}\">\n{}</section>\n<section class=\"solutions\">\n<h2>Solutions</h2>\n{}</section>",
        leaves.iter().map(|leaf| &leaf.puzzle).format(""),
        leaves.iter().map(|leaf| &leaf.solution).format("")
    );
    super::page(title, include_str!("booklet.css"), &body)
}
