//! Clues, each in the style that its kind asks for.

use std::collections::HashMap;

use coverset_engine::model::{Clue, Condition, Constraint, Spot};

use coverset_engine::{Board, Cell, Layout};
use coverset_variants::{channels, colour_word, shown_number};
use itertools::Itertools;

use super::canvas::{Canvas, Shape};
use super::drawing::{Artwork, Drawing, Figure, dotted, label_offset};
use super::edges;
use super::ink::{Colour, Ink, Type, colour};
use super::legend::Legend;
use super::outside::Numbers;
use super::point::{Point, point};
use super::sheet::Sheet;
use crate::render::notes;

/// The styles that are drawn on the edge between two cells.
pub(super) const ON_EDGES: [&str; 3] = ["white-dot", "black-dot", "letter"];

/// One drawn clue. Clues of one kind on the same cells are drawn as one.
struct Mark<'a> {
    kind: &'a str,
    style: &'a str,
    cells: &'a [Cell],
    /// The cells at which it points.
    aims: Vec<Cell>,
    numbers: Vec<String>,
    /// What tells it from the other kinds in its style, or nothing if there are none.
    tag: String,
    /// The colour that its kind chooses, and one that tells it from its rivals otherwise.
    colour: Option<Colour>,
    tint: Colour,
    start: &'a str,
    /// The room beside the grid that earlier clues of its line take.
    depth: f64,
    /// How far it moves along its edge, to keep clear of other marks there.
    shift: f64,
}

/// The clues that are drawn, and the ornaments, which have no kind.
fn placed(layout: &Layout) -> impl Iterator<Item = &Clue> {
    layout.placed_clues().into_iter().chain(layout.ornaments()).filter(|clue| clue.style != "none")
}

/// The room that the clues need around the grid.
pub(super) fn margin(layout: &Layout) -> f64 {
    let outside = marks(layout).into_iter().filter(|mark| mark.style == "outside");
    outside.map(|mark| mark.depth + mark.beside(layout.board()).room()).fold(0.0, f64::max)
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
        "pointer" => aims(clue).iter().all(|&aim| is_beside(board, clue.cells[0], aim)),
        _ if clue.is_drawn_on_first => clue.is_implied || clue.breaks.is_empty(),
        style if ON_EDGES.contains(&style) => is_path,
        "cage" => notes::is_connected(board, &clue.cells),
        "corner" => span(|spot| spot.row) == Some(1) && span(|spot| spot.column) == Some(1),
        "outside" => clue.cells.len() > 1 && board.adjacent(clue.cells[0]).count() < 4,
        _ => true,
    }
}

fn is_beside(board: &Board, a: Cell, b: Cell) -> bool {
    let [a, b] = [a, b].map(|cell| board.spot(cell));
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

/// The first cell of each ray that leaves a clue's first cell.
fn aims(clue: &Clue) -> Vec<Cell> {
    [1].iter().chain(&clue.breaks).unique().filter_map(|&place| clue.cells.get(place)).copied().collect()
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

/// What a kind chooses, or else a dot on a line that would mean something else if it were read backwards.
fn start_mark<'a>(layout: &Layout, clue: &'a Clue) -> &'a str {
    let constraints = &layout.constraints()[clue.constraints.start.index()..clue.constraints.end.index()];
    let mirror = |cell: &Cell| {
        clue.cells.iter().position(|own| own == cell).map(|at| clue.cells[clue.cells.len() - 1 - at])
    };
    let has_mirror = |one: &Constraint| {
        let is_image = |other: &Constraint| {
            one.cells.iter().all(|cell| mirror(cell).is_some_and(|image| other.cells.contains(&image)))
        };
        let has_no_order = one.condition.is_symmetric_pair()
            || matches!(&one.condition, Condition::Sum(sum) if sum.is_plain());
        has_no_order && constraints.iter().any(|other| other.condition == one.condition && is_image(other))
    };
    match (&clue.start, &*clue.style) {
        (Some(start), _) => start,
        (None, "between") => "circle",
        (None, "line") if !clue.is_placed => "none",
        (None, "line") if constraints.is_empty() || !constraints.iter().all(has_mirror) => "dot",
        _ => "none",
    }
}

fn marks(layout: &Layout) -> Vec<Mark<'_>> {
    let kinds = placed(layout)
        .filter(|clue| clue.is_placed)
        .map(|clue| (&*clue.kind, &*clue.style))
        .unique()
        .collect_vec();
    let alike = placed(layout).chunk_by(|clue| (&*clue.kind, &*clue.style, &clue.cells[..]));
    let (mut marks, mut starts) = (Vec::new(), HashMap::<_, f64>::new());
    for ((kind, style, cells), clues) in &alike {
        let clues = clues.collect_vec();
        let rivals = kinds.iter().filter(|(_, other)| *other == style).map(|&(kind, _)| kind).collect_vec();
        let place = rivals.iter().take_while(|&&other| other != kind).count();
        let is_tagged = clues[0].is_placed && (rivals.len() > 1 || style == "letter");
        let depth = starts.entry((style, &cells[..cells.len().min(2)])).or_default();
        let chosen = clues[0].colour.as_deref().map(Colour::new);
        let mark = Mark {
            depth: *depth,
            shift: 0.0,
            kind,
            style,
            cells: clues[0].drawn_cells(),
            aims: aims(clues[0]),
            colour: chosen,
            start: start_mark(layout, clues[0]),
            numbers: clues
                .iter()
                .flat_map(|clue| &clue.numbers)
                .map(|number| shown_number(number).to_owned())
                .collect(),
            tag: if is_tagged { tag(kind, &rivals) } else { String::new() },
            tint: chosen.unwrap_or(colour::nth(place + 2)),
        };
        if style == "outside" {
            *depth += mark.beside(layout.board()).room();
        }
        marks.push(mark);
    }
    let on_edges = marks.iter_mut().filter(|mark| ON_EDGES.contains(&mark.style));
    for rivals in on_edges
        .into_group_map_by(|mark| mark.cells.iter().copied().sorted_unstable().collect_vec())
        .into_values()
    {
        let middle = (rivals.len() - 1) as f64 / 2.0;
        rivals.into_iter().enumerate().for_each(|(place, mark)| mark.shift = (place as f64 - middle) * 18.0);
    }
    marks
}

pub(super) fn draw(layout: &Layout, sheet: Sheet, artwork: &mut Artwork, legend: &mut Legend) {
    let marks = marks(layout);
    for (place, mark) in marks.iter().enumerate() {
        mark.draw(artwork, sheet, &sheet.centres(mark.cells));
        if mark.kind.is_empty() {
            continue;
        }
        // Shades of one kind look alike, so each gets a number wherever it has a cell.
        let is_alike = |other: &&Mark| other.kind == mark.kind;
        if mark.style == "shade" && mark.cells.len() > 1 && marks.iter().filter(is_alike).count() > 1 {
            let number = marks[..=place].iter().filter(is_alike).count().to_string();
            artwork.labels.extend(mark.cells.iter().map(|&cell| (cell, number.clone(), small())));
        }
        let name = mark.kind.replace(['-', '_'], " ");
        if mark.style == "letter" && name.eq_ignore_ascii_case(&mark.tag) {
            continue;
        }
        artwork.key.extend(mark.in_words(&name));
        let is_plain = mark.tag.is_empty() || mark.style == "letter";
        legend.add(if is_plain { name } else { format!("{name} ({})", mark.tag) }, |sample| {
            mark.sample(sheet, sample)
        });
    }
}

fn small() -> Type {
    Type::new(12.0, colour::INK).bold().haloed()
}

impl Mark<'_> {
    /// `Whisper: a green line.` A kind that is called after its shape needs no such sentence.
    fn in_words(&self, name: &str) -> Option<String> {
        let tint = colour_word(&self.tint).unwrap_or("coloured");
        let shape = match self.style {
            "line" if self.start == "none" => format!("{tint} lines"),
            "line" => format!("{tint} lines, which start at the {}", self.start),
            "between" => format!("lines between two {}s", self.start),
            "shade" => format!("{tint} cells"),
            "outside" => "numbers outside the grid".to_owned(),
            "pointer" => "small arrows".to_owned(),
            "corner" => "circles on corners".to_owned(),
            "letter" => "letters between cells".to_owned(),
            style => format!("{}s", style.replace('-', " ")),
        };
        let tag = if self.tag.is_empty() { String::new() } else { format!(", marked {}", self.tag) };
        let capital = name.chars().next()?;
        let name = format!("{}{}", capital.to_uppercase(), &name[capital.len_utf8()..]);
        (self.kind != self.style || !tag.is_empty()).then(|| format!("{name}: {shape}{tag}."))
    }

    fn draw(&self, Artwork { below, above, labels, .. }: &mut Artwork, sheet: Sheet, centres: &[Point]) {
        let (first, numbers) = (centres[0], self.numbers.iter().join(" "));
        let body = self.colour.map_or(colour::CLUE, paled);
        let along = |ends: &[Point]| {
            if ends[0].x == ends[1].x { point(self.shift, 0.0) } else { point(0.0, self.shift) }
        };
        let edges = centres.windows(2).map(|ends| Point::mean(ends) + along(ends)).pad_using(1, |_| first);
        // What the style does not show by itself is written in the first cell.
        let mut label = [&*self.tag, &numbers].join(" ");
        match self.style {
            "thermometer" => {
                below.line(centres, Ink::line(body, 17.0));
                below.shape(Shape::Circle, first, 23.0, Ink::solid(body));
            }
            "arrow" => {
                self.draw_arrow(below, centres);
                label.clone_from(&self.tag);
            }
            "between" => {
                below.line(centres, Ink::line(self.colour.unwrap_or(colour::RULE), 4.0));
                [first, centres[centres.len() - 1]].into_iter().for_each(|end| self.draw_start(below, end));
            }
            "white-dot" | "black-dot" => {
                let dark = self.colour.unwrap_or(colour::BLACK);
                let (fill, ink) =
                    if self.style == "white-dot" { (colour::WHITE, dark) } else { (dark, colour::WHITE) };
                for edge in edges {
                    above.shape(Shape::Circle, edge, 7.5, Ink::line(dark, 1.4).filled(fill));
                    above.text(edge, &numbers, Type::new(11.0, ink).bold());
                }
                label.clone_from(&self.tag);
            }
            "letter" => {
                let font = Type::new(17.0, self.colour.unwrap_or(colour::INK)).bold().haloed();
                for edge in edges {
                    above.shape(Shape::Circle, edge, 8.0, Ink::solid(colour::PAPER));
                    above.text(edge, &(self.tag.clone() + &numbers), font);
                }
                label.clear();
            }
            "circle" => {
                centres.iter().for_each(|&centre| below.shape(Shape::Circle, centre, 23.0, Ink::solid(body)))
            }
            "square" => {
                centres.iter().for_each(|&centre| below.shape(Shape::Square, centre, 24.0, Ink::solid(body)))
            }
            "shade" => below.shade(self.cells, self.shading()),
            "cage" => above.cage(self.cells, std::mem::take(&mut label).trim()),
            "corner" => {
                self.draw_corner(above, Point::mean(centres));
                label.clone_from(&self.tag);
            }
            "outside" => {
                self.beside(sheet.board).draw(above, centres, self.depth, &self.tag);
                label.clear();
            }
            "pointer" => {
                for heading in self.aims.iter().map(|&aim| sheet.centre(aim) - sheet.centre(self.cells[0])) {
                    let at = |reach: f64| {
                        first + heading * (reach / heading.x.abs().max(heading.y.abs()).max(1.0))
                    };
                    below.0.push(Figure::Arrow(vec![at(16.5), at(26.0)], self.pointer()));
                }
            }
            "wall" => above.line(&edges::border([first, centres[1]]), Ink::line(colour::RED, 5.0)),
            "end" => below.shape(Shape::Diamond, first, 21.0, Ink::line(colour::BLUE, 2.0)),
            "total" => {
                let corner = sheet.corner(self.cells[0]);
                above.text(
                    corner + label_offset(small()),
                    &std::mem::take(&mut label).replace(' ', ""),
                    small().flush(),
                );
            }
            "text" if centres.len() > 1 => {
                above.text(
                    Point::mean(centres),
                    std::mem::take(&mut label).trim(),
                    Type::new(17.0, colour::INK).bold().haloed(),
                );
            }
            "text" => {}
            _ => {
                below.line(centres, Ink::line(paled(self.tint), 11.0));
                self.draw_start(below, first);
            }
        }
        labels.extend((!label.trim().is_empty()).then(|| (self.cells[0], label.trim().to_owned(), small())));
    }

    fn pointer(&self) -> Ink {
        Ink::line(self.colour.unwrap_or(colour::PENCIL), 1.8)
    }

    fn shading(&self) -> Ink {
        Ink::solid(self.tint).faint(0.25)
    }

    fn draw_start(&self, below: &mut Drawing, at: Point) {
        let rim = if self.style == "line" { paled(self.tint) } else { self.colour.unwrap_or(colour::RULE) };
        let ring = Ink::line(rim, if self.style == "line" { 4.0 } else { 2.5 }).filled(colour::PAPER);
        match self.start {
            "circle" => below.shape(Shape::Circle, at, 24.0, ring),
            "square" => below.shape(Shape::Square, at, 24.0, ring),
            "diamond" => below.shape(Shape::Diamond, at, 21.0, ring),
            "dot" => below.shape(Shape::Circle, at, 13.0, Ink::solid(rim)),
            _ => {}
        }
    }

    /// The shaft starts at the rim of the bulb, which is a pill if it has several cells.
    fn draw_arrow(&self, below: &mut Drawing, centres: &[Point]) {
        let pill =
            self.numbers.first().and_then(|cells| cells.parse().ok()).unwrap_or(1).clamp(1, centres.len());
        let (tint, mut shaft) = (self.colour.unwrap_or(colour::RULE), centres[pill - 1..].to_vec());
        if let [start, next, ..] = &mut shaft[..] {
            *start = *start + (*next - *start).unit() * 24.0;
            below.0.push(Figure::Arrow(shaft, Ink::line(tint, 3.5)));
        }
        if pill == 1 {
            below.shape(Shape::Circle, centres[0], 24.0, Ink::line(tint, 3.0).filled(colour::PAPER));
        } else {
            below.line(&centres[..pill], Ink::line(tint, 51.0));
            below.line(&centres[..pill], Ink::line(colour::PAPER, 45.0));
        }
    }

    fn draw_corner(&self, above: &mut Drawing, middle: Point) {
        let ink = self.colour.unwrap_or(colour::INK);
        above.shape(Shape::Circle, middle, 17.0, Ink::line(ink, 1.4).filled(colour::PAPER));
        let lines = self.numbers.chunks(self.numbers.len().div_ceil(2).max(2)).collect_vec();
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f64 - (lines.len() - 1) as f64 / 2.0) * 12.5;
            above.text(middle + point(0.0, down), &line.iter().join(" "), Type::new(13.0, ink).bold());
        }
    }

    fn beside(&self, board: &Board) -> Numbers<'_> {
        Numbers::new(board, self.cells, &self.numbers, self.colour)
    }

    /// The same clue in small, on two cells or one.
    fn sample(&self, sheet: Sheet, sample: &mut Canvas) {
        let (centres, scale) = match self.style {
            "shade" => return sample.shape(Shape::Square, Point::default(), 9.0, self.shading()),
            "cage" => return sample.shape(Shape::Square, Point::default(), 9.0, dotted()),
            "outside" => return sample.text(Point::default(), "12", Type::new(14.0, colour::INK).bold()),
            "pointer" => {
                sample.line(&[point(-6.0, 0.0), point(6.0, 0.0)], self.pointer());
                return sample.chevron(point(6.0, 0.0), point(1.0, 0.0), 5.0, self.pointer());
            }
            "circle" | "square" => (&[point(0.0, 0.0)][..], 0.33),
            "white-dot" | "black-dot" | "letter" | "corner" => (&[point(0.0, 0.0)][..], 0.62),
            _ => (&[point(-28.0, 0.0), point(28.0, 0.0)][..], 0.3),
        };
        let (mut artwork, mut canvas) = (Artwork::default(), Canvas::default());
        let tag = if self.style == "letter" { self.tag.clone() } else { String::new() };
        Self { numbers: Vec::new(), aims: Vec::new(), tag, ..*self }.draw(&mut artwork, sheet, centres);
        [artwork.below, artwork.above].iter().for_each(|drawing| drawing.paint(sheet, small(), &mut canvas));
        sample.insert(&canvas, Point::default(), scale);
    }
}

/// A colour half way to white, on which digits can be read.
fn paled(colour: Colour) -> Colour {
    let [red, green, blue, _] = channels(&colour).unwrap_or_default().map(|channel| channel / 2 + 128);
    Colour::new(&format!("#{red:02x}{green:02x}{blue:02x}"))
}
