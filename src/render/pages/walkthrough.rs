//! A solve, one step at a time. Without its script it shows them all, and in print each move with one picture.

use coverset_engine::reasons::Stated;
use coverset_engine::solve::Path;
use coverset_engine::{Interrupt, Position, Step};
use coverset_variants::Puzzle;
use itertools::Itertools;

use crate::render::picture::{Painter, Scene, escaped};
use crate::render::wording::{technique, told};

/// What is said of a path as a whole. Steps are counted from 0.
pub struct Overview<'a> {
    /// A line on each stage, with its hardest step.
    pub summary: Vec<(&'a str, usize)>,
    /// The steps of each move.
    pub moves: Vec<&'a [usize]>,
    /// How the solve ended.
    pub closing: &'a str,
}

struct Slide {
    heading: String,
    /// As HTML.
    words: String,
    picture: String,
    is_single: bool,
}

/// Its notation if it has one, its sentences, and what its technique is.
fn words(step: &Step, position: &Position, stated: &mut Stated) -> String {
    let mut html = String::new();
    if step.is_single() || step.has_notation(position) {
        html += &format!("<pre>{}</pre>", escaped(&step.render(position)));
    }
    if !step.is_single() {
        let lines = told(step, position, stated, true).into_iter().map(|(depth, text)| {
            let indent = if depth > 0 { format!(" style=\"--depth: {depth}\"") } else { String::new() };
            format!("<li{indent}>{}</li>", escaped(&text.render(position)))
        });
        html += &format!("<ul class=\"sentences\">{}</ul>", lines.format(""));
    }
    html + &format!("<p class=\"quiet\">{}</p>", escaped(step.rule.info().summary))
}

/// Once it is interrupted, the further steps go without their pictures.
pub fn walkthrough(puzzle: &Puzzle, path: &Path, overview: &Overview, interrupt: Interrupt) -> String {
    let (painter, mut stated) = (Painter::new(puzzle), Stated::default());
    let still = |heading: &str, words: String, scene: Scene| Slide {
        heading: heading.to_owned(),
        words,
        picture: painter.svg_on_shared_grid(&scene),
        is_single: false,
    };
    let steps = path.replay(|step, position| Slide {
        heading: technique(step),
        words: words(step, position, &mut stated),
        picture: interrupt
            .check()
            .map(|()| painter.svg_on_shared_grid(&Scene::of_step(step, position)))
            .unwrap_or_default(),
        is_single: step.is_single(),
    });
    let steps = (1..).zip(steps).map(|(number, slide): (usize, _)| Slide {
        heading: format!("{number}. {}", slide.heading),
        ..slide
    });
    let stages = overview.summary.iter().map(|&(text, key)| {
        format!(
            "<li>{} <a href=\"#step-{number}\">See step {number}</a></li>",
            escaped(text),
            number = key + 1
        )
    });
    let summary = format!("<ul class=\"stages\">{}</ul>", stages.format(""));
    let closing = overview.closing.trim().lines().map(|line| format!("<p>{}</p>", escaped(line))).join("");
    let first = still("The puzzle", summary, Scene::of(&path.start, path.prelude.is_some()));
    let last = still("The result", closing, Scene::of(&path.end, !path.end.is_filled()));
    let slides = [first].into_iter().chain(steps).chain([last]).collect_vec();

    let section = |number: usize, is_key: bool| {
        let Slide { heading, words, picture, is_single } = &slides[number];
        let class = if is_key {
            "key"
        } else if *is_single {
            "single"
        } else {
            "aside"
        };
        format!(
            "<section id=\"step-{number}\" class=\"{class}\"><div class=\"picture\">{picture}</div><div class=\"words\"><h2>{}</h2>{words}</div></section>\n",
            escaped(heading)
        )
    };
    // A move's picture is that of its longest step.
    let printed = |(place, steps): (usize, &&[usize])| {
        let key = steps
            .iter()
            .rev()
            .max_by_key(|&step| (!slides[step + 1].is_single, slides[step + 1].words.len()));
        let sections = steps.iter().map(|step| section(step + 1, Some(step) == key));
        format!("<div class=\"move\"><h3>Move {}</h3>\n{}</div>\n", place + 1, sections.format(""))
    };
    let alone = |number| format!("<div class=\"move\">{}</div>\n", section(number, true));
    let entry = |number: usize| {
        let class = if slides[number].is_single { " class=\"quiet\"" } else { "" };
        format!("<li><a href=\"#step-{number}\"{class}>{}</a></li>", escaped(&slides[number].heading))
    };
    let moves = overview.moves.iter().enumerate().map(|(place, steps)| {
        format!(
            "<li><b>Move {}</b><ol>{}</ol></li>",
            place + 1,
            steps.iter().map(|step| entry(step + 1)).format("")
        )
    });
    let title = puzzle.name.as_deref().unwrap_or("A solve, step by step");
    let body = format!(
        r#"<header><h1>{}</h1><div class="controls" hidden><button id="back" aria-label="Previous step">←</button><button id="next" aria-label="Next step">→</button><label><input type="checkbox" id="skip"> Skip singles</label></div></header>
{}
<main>
{}<nav aria-label="Steps"><ol>{}</ol></nav>
</main>
<script type="module">
{}</script>"#,
        escaped(title),
        painter.shared_grid(),
        [alone(0)]
            .into_iter()
            .chain(overview.moves.iter().enumerate().map(printed))
            .chain([alone(slides.len() - 1)])
            .format(""),
        [entry(0)].into_iter().chain(moves).chain([entry(slides.len() - 1)]).format(""),
        include_str!("walkthrough.js")
    );
    super::page(title, include_str!("walkthrough.css"), &body)
}
