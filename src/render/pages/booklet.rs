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
    /// Its author and its difficulty.
    byline: String,
    /// How much of a page it needs.
    class: &'static str,
    puzzle: String,
    solution: String,
}

impl Leaf {
    /// Without a solution, there is the reason.
    pub fn new(
        puzzle: &Puzzle,
        scene: &Scene,
        difficulty: Option<String>,
        solution: Result<Position, String>,
    ) -> Self {
        let (painter, layout) = (Painter::for_scene(puzzle, scene), &puzzle.setup.layout);
        let rules = painter.rules();
        let class = match layout.board().extent().column {
            columns if columns > MOST_COLUMNS_BESIDE_ANOTHER => "wide",
            _ if !layout.cages().is_empty() || !layout.clues().is_empty() => "clued",
            _ => "plain",
        };
        let rules = rules.iter().map(|rule| format!("<p>{}</p>", escaped(rule))).join("");
        let byline =
            puzzle.author().map(|author| format!("by {author}")).into_iter().chain(difficulty).join(" · ");
        let (own_rules, variants) = puzzle.rules_beyond_classic();
        let is_named_by_variant = own_rules.is_empty() || !variants.is_empty();
        let name =
            puzzle.name.clone().or_else(|| is_named_by_variant.then(|| super::variant_in_words(puzzle)));
        Self {
            name: name.map(|name| format!(". {}", escaped(&name))).unwrap_or_default(),
            byline: format!(" <small>{}</small>", escaped(&byline)),
            class,
            puzzle: format!(r#"{}<div class="rules">{rules}</div>"#, painter.svg(scene, Words::Key)),
            solution: match solution {
                Ok(position) => painter.svg(&Scene::of(&position, false), Words::None),
                Err(reason) => format!("<p>No solution is given: {}.</p>", escaped(&reason)),
            },
        }
    }

    fn figure(&self, number: usize, byline: &str, content: &str) -> String {
        let Self { class, name, .. } = self;
        format!(
            "<figure class=\"{class}\"><figcaption>{number}{name}{byline}</figcaption>{content}</figure>\n"
        )
    }
}

/// The leaves, each with its number.
pub fn booklet(leaves: &[(usize, &Leaf)]) -> String {
    let (title, alone) = if leaves.len() == 1 { ("Puzzle", " alone") } else { ("Puzzles", "") };
    let body = format!(
        "<section class=\"puzzles{alone}\">\n{}</section>\n<section class=\"solutions\">\n<h2>Solutions</h2>\n{}</section>",
        leaves.iter().map(|(number, leaf)| leaf.figure(*number, &leaf.byline, &leaf.puzzle)).format(""),
        leaves.iter().map(|(number, leaf)| leaf.figure(*number, "", &leaf.solution)).format("")
    );
    super::page(title, include_str!("booklet.css"), &body)
}
