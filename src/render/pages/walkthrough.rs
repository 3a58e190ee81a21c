//! A solve, one step at a time. Without its script, and in print, it shows them all.

use coverset_engine::Interrupt;
use coverset_engine::solve::Path;
use coverset_variants::Puzzle;
use itertools::Itertools;

use crate::render::picture::{Painter, Scene, escaped};
use crate::render::wording::technique;

struct Slide {
    heading: String,
    text: String,
    /// What the technique is, for a reader who does not know it.
    summary: &'static str,
    picture: String,
    is_single: bool,
}

/// `closing` says how the solve ended. Once it is interrupted, the further steps go without their pictures.
pub fn walkthrough(puzzle: &Puzzle, path: &Path, closing: &str, interrupt: Interrupt) -> String {
    let painter = Painter::new(puzzle);
    let still = |heading: &str, text: &str, scene: Scene| Slide {
        heading: heading.to_owned(),
        text: text.trim().to_owned(),
        summary: "",
        picture: painter.svg_on_shared_grid(&scene),
        is_single: false,
    };
    let steps = path.replay(|step, position| Slide {
        heading: technique(step),
        text: step.render(position),
        summary: step.rule.info().summary,
        picture: interrupt
            .check()
            .map(|()| painter.svg_on_shared_grid(&Scene::of_step(step, position)))
            .unwrap_or_default(),
        is_single: step.rule.info().family == "singles",
    });
    let steps = (1..).zip(steps).map(|(number, slide): (usize, _)| Slide {
        heading: format!("{number}. {}", slide.heading),
        ..slide
    });
    let first = still("The puzzle", "", Scene::of(&path.start, path.prelude.is_some()));
    let last = still("The result", closing, Scene::of(&path.end, !path.end.is_filled()));
    let slides = [first].into_iter().chain(steps).chain([last]).collect_vec();

    let section = |(number, slide): (usize, &Slide)| {
        let [heading, text, summary] = [&slide.heading, &slide.text, slide.summary].map(escaped);
        format!(
            "<section id=\"step-{number}\"><div class=\"picture\">{}</div><div class=\"words\"><h2>{heading}</h2><pre>{text}</pre><p class=\"quiet\">{summary}</p></div></section>\n",
            slide.picture
        )
    };
    let entry = |(number, slide): (usize, &Slide)| {
        let class = if slide.is_single { " class=\"quiet\"" } else { "" };
        format!("<li><a href=\"#step-{number}\"{class}>{}</a></li>", escaped(&slide.heading))
    };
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
        slides.iter().enumerate().map(section).format(""),
        slides.iter().enumerate().map(entry).format(""),
        include_str!("walkthrough.js")
    );
    super::page(title, include_str!("walkthrough.css"), &body)
}
