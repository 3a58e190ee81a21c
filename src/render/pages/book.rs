//! A book: a cover with the contents, each section's rules and puzzles, the hints, and the solutions.
//!
//! It is cut into pages here and not by the browser, so that the contents can give their numbers.

use coverset_engine::Digit;
use coverset_variants::Puzzle;
use itertools::Itertools;

use crate::render::picture::{Painter, Scene, Words, escaped};

/// A size of paper, in millimetres.
#[derive(Clone, Copy)]
pub struct Paper {
    pub name: &'static str,
    width: f64,
    height: f64,
}

pub const PAPERS: [Paper; 4] = [
    Paper { name: "A4", width: 210.0, height: 297.0 },
    Paper { name: "A5", width: 148.0, height: 210.0 },
    Paper { name: "letter", width: 215.9, height: 279.4 },
    Paper { name: "6x9", width: 152.4, height: 228.6 },
];

/// The numbers of puzzles that fill a page.
pub const PER_PAGE: [usize; 4] = [1, 2, 4, 6];
/// Type grows with the paper, so any page holds about this much text.
const LINES_PER_PAGE: usize = 43;
const CHARACTERS_PER_LINE: usize = 86;
const SOLUTIONS_PER_PAGE: usize = 12;
/// Solutions with more columns than this get twice the room.
const MOST_SMALL_COLUMNS: usize = 12;
/// The cover lists this many sections, and more get pages of their own.
const MOST_ON_COVER: usize = 16;

const NOTATION: &str = "r3c1 is the cell in row 3 and column 1, and r3c12 is two cells of row 3. b1 is the first box. \
                        A conclusion follows =&gt;, where -6 means that 6 is ruled out.";

pub struct Design {
    pub title: String,
    pub author: Option<String>,
    pub paper: Paper,
    pub per_page: usize,
}

/// One section.
pub struct Chapter<'a> {
    pub title: &'a str,
    pub items: Vec<Item>,
}

/// One puzzle. Its pictures are SVG, and the rest plain text.
pub struct Item {
    picture: String,
    solution: String,
    rules: Vec<String>,
    difficulty: String,
    hint: Option<String>,
    is_large: bool,
}

impl Item {
    pub fn new(puzzle: &Puzzle, solution: &[Digit], difficulty: String, hint: Option<String>) -> Self {
        let (start, board) = (puzzle.setup.position(), puzzle.setup.layout.board());
        let mut end = start.clone();
        board.variables().zip(solution).for_each(|(cell, &digit)| end.place(cell.with(digit)));
        let painter = Painter::for_scene(puzzle, &Scene::of(&start, false));
        let [picture, solution] =
            [&start, &end].map(|position| painter.svg(&Scene::of(position, false), Words::None));
        Self {
            picture,
            solution,
            rules: painter.rules(),
            difficulty,
            hint,
            is_large: board.extent().column > MOST_SMALL_COLUMNS,
        }
    }
}

/// A part of the book: its title, and what stands on each of its pages.
type Part<'a> = (&'a str, Vec<String>);

pub fn pages(design: &Design, chapters: &[Chapter]) -> String {
    let (mut parts, mut first) = (Vec::new(), 1);
    for chapter in chapters {
        parts.push((chapter.title, puzzle_pages(chapter, first, design.per_page)));
        first += chapter.items.len();
    }
    let items = (1..).zip(chapters.iter().flat_map(|chapter| &chapter.items)).collect_vec();
    parts.extend([("Hints", hint_pages(&items)), ("Solutions", solution_pages(&items))]);
    parts.retain(|(_, pages)| !pages.is_empty());
    let front = front_pages(design, &parts).into_iter().map(|page| ("", page));
    let rest = parts.iter().flat_map(|(title, pages)| {
        let heading =
            [format!("<h2>{}</h2>", escaped(title))].into_iter().chain(std::iter::repeat(String::new()));
        heading.zip(pages).map(|(heading, page)| (*title, heading + page))
    });
    let numbered = (1..).zip(front.chain(rest)).map(|(number, (title, content)): (usize, _)| {
        let footer = if number == 1 {
            String::new()
        } else {
            format!("<footer><span>{}</span>{number}</footer>", escaped(title))
        };
        format!("<article id=\"page-{number}\">{content}{footer}</article>")
    });
    let Paper { width, height, .. } = design.paper;
    let size = format!(
        "@page {{ size: {width}mm {height}mm; margin: 0; }}\n:root {{ --width: {width}mm; --height: {height}mm; }}\n"
    );
    super::page(&design.title, &(size + include_str!("book.css")), &{ numbered }.join("\n"))
}

/// The cover, and any pages that the contents need besides.
fn front_pages(design: &Design, parts: &[Part]) -> Vec<String> {
    let own_pages = if parts.len() > MOST_ON_COVER { parts.len().div_ceil(LINES_PER_PAGE / 2) } else { 0 };
    let lines = parts.iter().scan(2 + own_pages, |next, (title, pages)| {
        let number = std::mem::replace(next, *next + pages.len());
        Some(format!("<li><a href=\"#page-{number}\"><span>{}</span>{number}</a></li>", escaped(title)))
    });
    let mut lists = lines
        .collect_vec()
        .chunks(LINES_PER_PAGE / 2)
        .map(|lines| format!("<ol class=\"contents\">{}</ol>", lines.concat()))
        .collect_vec();
    let author = design.author.iter().map(|author| format!("<p>{}</p>", escaped(author))).join("");
    let contents = if own_pages == 0 { lists.pop().unwrap_or_default() } else { String::new() };
    lists.insert(
        0,
        format!("<div class=\"cover\"><h1>{}</h1>{author}</div>{contents}", escaped(&design.title)),
    );
    lists
}

fn paragraphs<'a>(rules: impl Iterator<Item = &'a String>) -> String {
    format!("<div class=\"rules\">{}</div>", rules.map(|rule| format!("<p>{}</p>", escaped(rule))).format(""))
}

/// The rules that all the puzzles share stand once, above the first. Puzzles are spread evenly over the pages.
fn puzzle_pages(chapter: &Chapter, first: usize, per_page: usize) -> Vec<String> {
    let is_shared = |rule: &&String| chapter.items.iter().all(|item| item.rules.contains(rule));
    let mut figures = (first..).zip(&chapter.items).map(|(number, item)| {
        let own = paragraphs(item.rules.iter().filter(|rule| !is_shared(rule)));
        format!("<figure><figcaption>{number} <small>{}</small></figcaption><div class=\"picture\">{}</div>{own}</figure>", escaped(&item.difficulty), item.picture)
    });
    let mut shared =
        Some(paragraphs(chapter.items.iter().take(1).flat_map(|item| &item.rules).filter(is_shared)));
    let (count, pages) = (chapter.items.len(), chapter.items.len().div_ceil(per_page));
    // The first page has the rules too, so it gets the fewest.
    let page = |place: usize| {
        let figures = figures.by_ref().take((count + place) / pages).collect_vec();
        shared.take().unwrap_or_default() + &grid(&figures, if figures.len() > 2 { 2 } else { 1 }, 0)
    };
    (0..pages).map(page).collect()
}

/// Figures that share what is left of a page, in at least this many `rows`.
fn grid(figures: &[String], columns: usize, rows: usize) -> String {
    let rows = figures.len().div_ceil(columns).max(rows);
    format!(
        "<div class=\"figures\" style=\"--columns: {columns}; --rows: {rows}\">{}</div>",
        figures.concat()
    )
}

fn hint_pages(items: &[(usize, &Item)]) -> Vec<String> {
    let (mut pages, mut room) = (Vec::new(), 0);
    for (number, hint) in items.iter().filter_map(|(number, item)| Some((number, item.hint.as_ref()?))) {
        let lines =
            hint.lines().map(|line| line.chars().count().div_ceil(CHARACTERS_PER_LINE)).sum::<usize>();
        // The gap after a hint is half a line.
        let halves = 2 * lines + 1;
        if halves > room {
            pages.push(format!("<p class=\"quiet\">{NOTATION}</p>"));
            room = 2 * (LINES_PER_PAGE - NOTATION.len().div_ceil(CHARACTERS_PER_LINE));
        }
        room = room.saturating_sub(halves);
        *pages.last_mut().expect("one was begun") +=
            &format!("<p class=\"hint\"><b>{number}</b><span>{}</span></p>", escaped(hint));
    }
    pages
}

fn solution_pages(items: &[(usize, &Item)]) -> Vec<String> {
    let (per_page, columns) = if items.iter().any(|(_, item)| item.is_large) {
        (SOLUTIONS_PER_PAGE / 2, 2)
    } else {
        (SOLUTIONS_PER_PAGE, 3)
    };
    let figure = |(number, item): &(usize, &Item)| {
        format!(
            "<figure><figcaption>{number}</figcaption><div class=\"picture\">{}</div></figure>",
            item.solution
        )
    };
    items
        .iter()
        .map(figure)
        .collect_vec()
        .chunks(per_page)
        .map(|figures| grid(figures, columns, per_page / columns))
        .collect()
}
