//! Clues, each in the style that its kind asks for.

use std::collections::HashMap;

use coverset_engine::layout::{Clue, Spot};
use coverset_engine::{Board, Cell, Layout};
use itertools::Itertools;

use super::canvas::{Canvas, Shape};
use super::ink::{Ink, Type, colour};
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::{CELL, Sheet};
use crate::render::notes;

/// The room that a clue beside the grid takes.
const OUTSIDE: f64 = 46.0;

/// One drawn clue. Clues of one kind on the same cells are drawn as one.
struct Mark<'a> {
    kind: &'a str,
    style: &'a str,
    cells: &'a [Cell],
    numbers: Vec<String>,
    /// What tells it from the other kinds in its style, or nothing if there are none.
    tag: String,
    tint: &'static str,
    /// How many earlier clues of its style start in the same way.
    depth: usize,
}

fn placed(layout: &Layout) -> impl Iterator<Item = &Clue> {
    layout.clues().iter().filter(|clue| !clue.is_absence && clue.style != "none")
}

/// The room that the clues need around the grid.
pub(super) fn margin(layout: &Layout) -> f64 {
    let outside = marks(layout).into_iter().filter(|mark| mark.style == "outside");
    outside.map(|mark| mark.depth + 1).max().unwrap_or(0) as f64 * OUTSIDE
}

/// Whether a picture leaves no doubt about the clue's cells.
pub(super) fn is_clear(board: &Board, clue: &Clue) -> bool {
    let is_path = clue.cells.windows(2).all(|pair| notes::touch(board, pair[0], pair[1]));
    let span = |line: fn(Spot) -> usize| {
        clue.cells
            .iter()
            .map(|&cell| line(board.spot(cell)))
            .minmax()
            .into_option()
            .map(|(low, high)| high - low)
    };
    match &*clue.style {
        "none" => false,
        "white-dot" | "black-dot" | "letter" => is_path,
        "cage" => notes::is_connected(board, &clue.cells),
        "corner" => span(|spot| spot.row) == Some(1) && span(|spot| spot.column) == Some(1),
        "outside" => clue.cells.len() > 1 && board.adjacent(clue.cells[0]).count() < 4,
        _ => true,
    }
}

/// The shortest start of a kind's name that no other of `kinds` has.
fn tag(kind: &str, kinds: &[&str]) -> String {
    let starts = kind.char_indices().map(|(index, c)| &kind[..index + c.len_utf8()]);
    let is_own = |start: &&str| kinds.iter().all(|other| *other == kind || !other.starts_with(start));
    starts.take(3).find(is_own).map_or_else(
        || format!("#{}", kinds.iter().take_while(|other| **other != kind).count() + 1),
        str::to_uppercase,
    )
}

fn marks(layout: &Layout) -> Vec<Mark<'_>> {
    let kinds = placed(layout).map(|clue| (&*clue.kind, &*clue.style)).unique().collect_vec();
    let alike = placed(layout).chunk_by(|clue| (&*clue.kind, &*clue.style, &clue.cells[..]));
    let (mut marks, mut starts) = (Vec::new(), HashMap::<_, usize>::new());
    for ((kind, style, cells), clues) in &alike {
        let rivals = kinds.iter().filter(|(_, other)| *other == style).map(|&(kind, _)| kind).collect_vec();
        let place = rivals.iter().take_while(|&&other| other != kind).count();
        let is_tagged = rivals.len() > 1 || style == "letter";
        let depth =
            *starts.entry((style, &cells[..cells.len().min(2)])).and_modify(|depth| *depth += 1).or_default();
        marks.push(Mark {
            depth,
            kind,
            style,
            cells,
            numbers: clues.flat_map(|clue| clue.numbers.iter().cloned()).collect(),
            tag: if is_tagged { tag(kind, &rivals) } else { String::new() },
            tint: colour::nth(place + 2),
        });
    }
    marks
}

/// Draws the clues that lie in cells, and returns those that lie on the lines of the grid.
pub(super) fn draw(layout: &Layout, sheet: Sheet, canvas: &mut Canvas, legend: &mut Legend) -> Canvas {
    let (marks, mut above) = (marks(layout), Canvas::default());
    for (place, mark) in marks.iter().enumerate() {
        let centres = sheet.centres(mark.cells);
        mark.draw(canvas, &mut above, &centres, |inset| sheet.outline(mark.cells, inset));
        // Shades of one kind look alike, so each gets a number wherever it has a cell.
        let is_alike = |other: &&Mark| other.kind == mark.kind;
        if mark.style == "shade" && mark.cells.len() > 1 && marks.iter().filter(is_alike).count() > 1 {
            let number = marks[..=place].iter().filter(is_alike).count().to_string();
            centres.iter().for_each(|&centre| above.text(centre + point(22.0, 23.0), &number, small()));
        }
        let name = mark.kind.replace('-', " ");
        if mark.style == "letter" && name.eq_ignore_ascii_case(&mark.tag) {
            continue;
        }
        let is_plain = mark.tag.is_empty() || mark.style == "letter";
        legend.add(if is_plain { name } else { format!("{name} ({})", mark.tag) }, |sample| {
            mark.sample(sample)
        });
    }
    above
}

fn small() -> Type {
    Type::new(10.0, colour::INK).bold().haloed()
}

impl Mark<'_> {
    fn draw(
        &self,
        below: &mut Canvas,
        above: &mut Canvas,
        centres: &[Point],
        outline: impl Fn(f64) -> String,
    ) {
        let (first, last, middle) = (centres[0], centres[centres.len() - 1], Point::mean(centres));
        let (grey, numbers) = (Ink::solid(colour::CLUE), self.numbers.iter().join(" "));
        let ring = Ink::line(colour::RULE, 2.5).filled(colour::PAPER);
        let edges = centres.windows(2).map(Point::mean).pad_using(1, |_| first);
        // What the style does not show by itself is written in the first cell.
        let mut label = [&*self.tag, &numbers].join(" ");
        match self.style {
            "thermometer" => {
                below.line(centres, Ink::line(colour::CLUE, 15.0));
                below.shape(Shape::Circle, first, 22.0, grey);
            }
            "arrow" => {
                let pill = self
                    .numbers
                    .first()
                    .and_then(|cells| cells.parse().ok())
                    .unwrap_or(1)
                    .clamp(1, centres.len());
                let before_last = centres[centres.len().saturating_sub(2)];
                below.line(&centres[pill - 1..], Ink::line(colour::RULE, 3.0));
                below.chevron(last, last - before_last, 11.0, Ink::line(colour::RULE, 3.0));
                below.line(&centres[..pill], Ink::line(colour::RULE, 51.0));
                below.line(&centres[..pill], Ink::line(colour::PAPER, 46.0));
                label.clone_from(&self.tag);
            }
            "between" => {
                below.line(centres, Ink::line(colour::RULE, 4.0));
                [first, last].iter().for_each(|&end| below.shape(Shape::Circle, end, 24.0, ring));
            }
            "white-dot" | "black-dot" => {
                let (fill, ink) = if self.style == "white-dot" {
                    (colour::PAPER, colour::INK)
                } else {
                    (colour::INK, colour::PAPER)
                };
                for edge in edges {
                    above.shape(Shape::Circle, edge, 6.5, Ink::line(colour::INK, 1.4).filled(fill));
                    above.text(edge, &numbers, Type::new(9.0, ink).bold());
                }
                label.clone_from(&self.tag);
            }
            "letter" => {
                for edge in edges {
                    above.shape(Shape::Circle, edge, 8.0, Ink::solid(colour::PAPER));
                    above.text(
                        edge,
                        &(self.tag.clone() + &numbers),
                        Type::new(16.0, colour::INK).bold().haloed(),
                    );
                }
                label.clear();
            }
            "circle" => centres.iter().for_each(|&centre| below.shape(Shape::Circle, centre, 23.0, grey)),
            "square" => centres.iter().for_each(|&centre| below.shape(Shape::Square, centre, 24.0, grey)),
            "shade" => below.path(&outline(0.0), Ink::solid(self.tint).faint(0.22)),
            "cage" => above.path(&outline(4.5), Ink::line(colour::INK, 1.1).dashed("1.5 2.5")),
            "corner" => {
                above.shape(Shape::Circle, middle, 14.0, Ink::line(colour::INK, 1.4).filled(colour::PAPER));
                let lines = self.numbers.chunks(self.numbers.len().div_ceil(2).max(2)).collect_vec();
                for (row, line) in lines.iter().enumerate() {
                    let down = (row as f64 - (lines.len() - 1) as f64 / 2.0) * 10.5;
                    above.text(
                        middle + point(0.0, down),
                        &line.iter().join(" "),
                        Type::new(10.5, colour::INK).bold(),
                    );
                }
                label.clone_from(&self.tag);
            }
            "outside" => {
                let inward = centres.get(1).map_or(point(0.0, CELL), |&second| second - first);
                let is_slanted = inward.x != 0.0 && inward.y != 0.0;
                let at = first
                    - inward * (if is_slanted { 0.92 } else { 0.82 } + self.depth as f64 * OUTSIDE / CELL);
                let font = Type::new(19.0, colour::INK).bold();
                above.text(at, if numbers.is_empty() { "•" } else { &numbers }, font);
                above.text(
                    at + point(font.width(&numbers) / 2.0, 7.0),
                    &self.tag,
                    Type::new(9.0, colour::INK).flush(),
                );
                if is_slanted {
                    let (tip, ink) = (first - inward * 0.55, Ink::line(colour::INK, 1.5));
                    above.line(&[tip - inward * 0.15, tip], ink);
                    above.chevron(tip, inward, 4.0, ink);
                }
                label.clear();
            }
            _ => below.line(centres, Ink::line(self.tint, 11.0).faint(0.38)),
        }
        if !label.trim().is_empty() {
            above.text(first + point(-26.0, 23.0), label.trim(), small().flush());
        }
    }

    /// The same clue in small, on two cells or one.
    fn sample(&self, sample: &mut Canvas) {
        let (mut below, mut above) = (Canvas::default(), Canvas::default());
        let (centres, scale) = match self.style {
            "circle" | "square" | "shade" | "cage" => (&[point(0.0, 0.0)][..], 0.33),
            "white-dot" | "black-dot" | "letter" | "corner" => (&[point(0.0, 0.0)][..], 0.75),
            "outside" => return sample.text(Point::default(), "12", Type::new(14.0, colour::INK).bold()),
            _ => (&[point(-28.0, 0.0), point(28.0, 0.0)][..], 0.3),
        };
        let tag = if self.style == "letter" { self.tag.clone() } else { String::new() };
        let square = |inset: f64| format!("M{0} {0}H{1}V{1}H{0}Z", inset - CELL / 2.0, CELL / 2.0 - inset);
        Self { numbers: Vec::new(), tag, ..*self }.draw(&mut below, &mut above, centres, square);
        below.0 += &above.0;
        sample.insert(&below, Point::default(), scale);
    }
}
