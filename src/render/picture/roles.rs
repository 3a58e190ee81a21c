//! What a piece of logic looks like: its roles, and its conclusions.
//!
//! Truths, links, fins and chains always look the same. Any other role takes the next free colour,
//! with a shape or a letter of its own, so a new technique is drawn without a change here.

use coverset_engine::reasons::words;
use coverset_engine::{Candidate, Cell, DigitSet, Item, JoinText, Outcome, Position, Set, notation};
use itertools::Itertools;

use super::badge::Badge;
use super::canvas::{Canvas, Shape};
use super::drawing::{Drawing, totals_font};
use super::edges;
use super::ink::{Colour, Ink, colour};
use super::labels::Room;
use super::legend::Legend;
use super::point::{Point, point};
use super::sheet::Sheet;
use crate::render::notes;

/// The roles whose own word would not tell a reader what they are.
const TITLES: &[(&str, &str)] = &[
    ("added", "house added"),
    ("assumption", "supposed true"),
    ("bound", "base digit bound to a target"),
    ("cells", "cell used"),
    ("color", "colour"),
    ("denial", "supposed false"),
    ("equal", "equal digits"),
    ("forced", "then true"),
    ("locked", "places of a needed digit"),
    ("members", "part that must join the rest"),
    ("mirrored", "mirrored target"),
    ("part", "cells of one region"),
    ("ruled-out", "then false"),
    ("split", "one of these is true"),
    ("subtracted", "house subtracted"),
    ("wall", "wall around it"),
    ("wildcard", "unbound base digit"),
];
/// These are drawn as arrows, by `chains`.
const OF_CHAINS: [&str; 4] = ["chain", "loop", "entry", "exit"];
/// Each item in these roles is told from the others.
const NUMBERED: [&str; 4] = ["color", "set", "half", "wing"];
const LINK_TINTS: [Colour; 6] = [
    colour::ORANGE,
    colour::PURPLE,
    colour::OLIVE,
    colour::VIOLET,
    Colour::new("#8c4a1c"),
    Colour::new("#00838f"),
];
const LINK_DASHES: [&str; 4] = ["5 3", "2 2", "10 3", "8 2 2 2"];
const SHAPES: [Shape; 5] = [Shape::Circle, Shape::Square, Shape::Hexagon, Shape::Diamond, Shape::Triangle];

/// The layers below and above the pencil marks.
pub(super) struct Overlay<'a> {
    pub sheet: Sheet<'a>,
    pub position: &'a Position,
    pub areas: Canvas,
    pub lines: Canvas,
    pub shapes: Canvas,
    pub top: Canvas,
    pub legend: &'a mut Legend,
    /// The titles that have a colour so far, in order.
    titles: Vec<String>,
    shapes_used: usize,
    badges: Vec<(Cell, Badge)>,
    /// The groups of cells that have an outline.
    outlined: Vec<Vec<Cell>>,
    /// Their outlines, the earliest on top.
    outlines: Canvas,
    /// Whether some cells have a colour that no other fill may blur.
    pub is_tinted: bool,
}

impl<'a> Overlay<'a> {
    pub fn new(position: &'a Position, sheet: Sheet<'a>, legend: &'a mut Legend) -> Self {
        let [areas, lines, shapes, top] = Default::default();
        Self {
            sheet,
            position,
            areas,
            lines,
            shapes,
            top,
            legend,
            titles: Vec::new(),
            shapes_used: 0,
            badges: Vec::new(),
            outlined: Vec::new(),
            outlines: Canvas::default(),
            is_tinted: false,
        }
    }

    fn drawn(&self, cells: &[Cell]) -> Vec<Cell> {
        notes::grounds(self.sheet.board, cells)
    }

    /// Fills cells with a colour that is to stand out.
    pub fn tint(&mut self, cells: &[Cell], ink: Ink) {
        self.areas.path(&self.sheet.outline(cells, 0.0), ink);
        self.is_tinted = true;
    }

    /// Outlines cells, beside any outline that they cross. Returns false if they have one, or none is drawn.
    pub fn outline(&mut self, cells: &[Cell], ink: Ink) -> bool {
        let cells = self.drawn(cells);
        if cells.is_empty() || self.outlined.contains(&cells) {
            return false;
        }
        let crossed = self.outlined.iter().filter(|other| other.iter().any(|cell| cells.contains(cell)));
        let mut own = Canvas::default();
        own.path(&self.sheet.outline(&cells, [2.8, 0.6][crossed.count() % 2]), ink);
        self.outlines.0.insert_str(0, &own.0);
        self.outlined.push(cells);
        true
    }

    /// Puts a badge on each cell, and its meaning in the legend.
    pub fn badge(&mut self, cells: &[Cell], badge: &Badge, meaning: impl Into<String>) {
        self.pin(cells, badge);
        self.legend.add(meaning, |sample| {
            let mut small = Canvas::default();
            badge.draw(&mut small, Point::default());
            sample.insert(&small, Point::default(), 1.35);
        });
    }

    fn pin(&mut self, cells: &[Cell], badge: &Badge) {
        self.badges.extend(self.drawn(cells).into_iter().map(|cell| (cell, badge.clone())));
    }

    /// What lies below the pencil marks, and what lies above. A cell's badges read from left to right.
    pub fn finish(mut self, mut room: Room) -> [Canvas; 2] {
        for (cell, badge) in self.badges.iter().rev() {
            badge.draw(&mut self.top, room.place(self.sheet.corner(*cell), badge.width()));
        }
        [Canvas([self.areas.0, self.outlines.0, self.lines.0, self.shapes.0].concat()), self.top]
    }

    pub fn draw(&mut self, roles: &[(&'static str, Item)], outcome: &Outcome) {
        let has = |wanted: &str| roles.iter().any(|(role, _)| *role == wanted);
        let is_exocet = has("target");
        // These repeat what the arrows or the crosses show.
        let is_shown = |(role, item): &&(&str, Item)| match item {
            Item::Set(_) if *role == "split" => !has("assumption"),
            Item::Set(_) => !(*role == "base" && has("chain") && !has("cover")),
            Item::Candidates(members) => {
                !OF_CHAINS.contains(role)
                    && (*role == "assumption" || !members.iter().all(|one| outcome.eliminate.contains(one)))
            }
            _ => true,
        };
        let shown = roles.iter().filter(is_shown).collect_vec();
        for role in shown.iter().map(|(role, _)| *role).unique() {
            let items =
                shown.iter().filter(|(other, _)| *other == role).map(|(_, item)| item).dedup().collect_vec();
            let title = TITLES
                .iter()
                .find(|(known, _)| *known == role)
                .map_or(role.replace('-', " "), |(_, title)| (*title).to_owned());
            let (sets, others): (Vec<&Item>, Vec<&Item>) =
                items.iter().partition(|item| matches!(item, Item::Set(_)));
            let sets = sets
                .iter()
                .filter_map(|item| if let Item::Set(set) = item { Some(set) } else { None })
                .collect_vec();
            match role {
                _ if sets.is_empty() => {}
                "cross-line" | "cover" | "house" if is_exocet => self.houses_of(&sets, role),
                "cover" => self.sets(&sets, false),
                "base" => self.sets(&sets, true),
                _ => self
                    .candidates(&sets.iter().flat_map(|set| self.position.live(set)).collect_vec(), &title),
            }
            let title = if role == "base" && has("chain") { "almost locked set".to_owned() } else { title };
            if NUMBERED.contains(&role) && others.len() > 1 {
                ('A'..='Z')
                    .cycle()
                    .zip(&others)
                    .for_each(|(letter, item)| self.items(&[item], &format!("{title} {letter}"), letter));
            } else {
                self.items(&others, &title, title.chars().next().unwrap_or('?').to_ascii_uppercase());
            }
        }
    }

    pub fn is_marked(&self, candidate: Candidate) -> bool {
        self.sheet.board.is_drawn(candidate.cell)
            && self.position.marks(candidate.cell).contains(candidate.digit)
    }

    fn colour_of(&mut self, title: &str) -> Colour {
        let place = self.titles.iter().position(|known| known == title).unwrap_or_else(|| {
            self.titles.push(title.to_owned());
            self.titles.len() - 1
        });
        [colour::GREEN, colour::PURPLE, colour::OLIVE, colour::SKY, colour::ORANGE, colour::BLUE][place % 6]
    }

    /// Truths are broad and round. Links are thin, dashed and square, and each has a look of its own.
    fn sets(&mut self, sets: &[&Set], are_truths: bool) {
        let (sheet, layout) = (self.sheet, self.position.layout());
        if are_truths {
            let houses = sets
                .iter()
                .filter_map(|set| if let Set::House(house, _) = set { Some(*house) } else { None });
            for house in houses.unique() {
                self.areas.path(
                    &sheet.outline(&layout.house(house).cells, 0.0),
                    Ink::solid(colour::BLUE).faint(0.08),
                );
            }
            return self.alike(sets, colour::BLUE, None, 0.0, "truth: at least one is true");
        }
        let looks = LINK_DASHES.into_iter().cartesian_product(LINK_TINTS).cycle();
        let house_of = |set: &Set| if let Set::House(house, _) = set { Some(*house) } else { None };
        for (index, (set, (dashes, tint))) in sets.iter().unique().zip(looks).enumerate() {
            let mates = sets
                .iter()
                .unique()
                .filter(|other| house_of(other).is_some() && house_of(other) == house_of(set))
                .collect_vec();
            let lane = mates
                .iter()
                .position(|other| *other == set)
                .map_or(0.0, |place| (place as f64 + 0.5) / mates.len() as f64 - 0.5);
            let name = notation::set_title(layout, set).render(self.position);
            let title =
                if index == 0 { format!("link {name}: at most one is true") } else { format!("link {name}") };
            self.alike(&[set], tint, Some(dashes), lane * 1.7 * sheet.radius(), &title);
        }
    }

    /// Sets with one look. Those with `dashes` are links. Their lines run this far `aside` from the marks' middles,
    /// so that the links of one house lie side by side.
    fn alike(&mut self, sets: &[&Set], tint: Colour, dashes: Option<&'static str>, aside: f64, title: &str) {
        let (sheet, radius, are_truths) = (self.sheet, self.sheet.radius(), dashes.is_none());
        let shape = if are_truths { Shape::Circle } else { Shape::Square };
        let thin = Ink::line(tint, 2.0).dashed(dashes);
        let band = if are_truths { Ink::line(tint, radius * 0.9).faint(0.35) } else { thin };
        let node = if are_truths {
            Ink::line(tint, 1.3).filled(Colour::new("#cfe6f5"))
        } else {
            Ink::line(tint, 1.5)
        };
        for set in sets.iter().unique() {
            if let Set::Cell(cell) = set {
                let ink = if are_truths { thin.filled(tint).faint(0.16) } else { thin };
                self.areas.path(&sheet.outline(&[*cell], if are_truths { 2.5 } else { 3.5 }), ink);
                continue;
            }
            let marks = self
                .position
                .live(set)
                .filter(|&one| self.is_marked(one))
                .map(|one| sheet.mark(one))
                .collect_vec();
            // A link stops short of its marks, so that it does not strike them out.
            for pair in nearest_first(marks.clone()).windows(2) {
                let gap = (pair[1] - pair[0]).unit() * radius;
                let shift = gap.unit().turned() * aside;
                self.lines.line(&[pair[0] + gap + shift, pair[1] - gap + shift], band);
            }
            marks.iter().for_each(|&mark| self.shapes.shape(shape, mark, radius, node));
        }
        self.legend.add(title, |sample| {
            sample.line(&[point(-15.0, 0.0), point(15.0, 0.0)], band);
            sample.shape(
                shape,
                Point::default(),
                7.0,
                if are_truths { node } else { node.filled(colour::PAPER) },
            );
        });
    }

    /// An Exocet counts several digits in the same houses, so only the houses are shown.
    fn houses_of(&mut self, sets: &[&Set], role: &str) {
        let (title, inset, ink) = match role {
            "cover" => ("cover house", 3.5, Ink::line(colour::ORANGE, 2.0).dashed("5 3")),
            "cross-line" => {
                ("cross-line", 2.0, Ink::line(colour::BLUE, 1.5).filled(colour::BLUE).faint(0.12))
            }
            _ => ("house that binds a digit", 0.0, Ink::solid(colour::BLUE).faint(0.07)),
        };
        for cells in sets.iter().map(|&set| Item::Set(set.clone()).cells(self.position)).unique() {
            self.areas.path(&self.sheet.outline(&cells, inset), ink);
        }
        self.legend.add(title, |sample| sample.shape(Shape::Square, Point::default(), 9.0, ink));
    }

    fn items(&mut self, items: &[&Item], title: &str, letter: char) {
        let members = items
            .iter()
            .flat_map(|item| if let Item::Candidates(members) = item { &members[..] } else { &[] });
        self.candidates(&members.copied().collect_vec(), title);
        for item in items.iter().filter(|item| !matches!(item, Item::Candidates(_))) {
            self.area(&item.cells(self.position), title, matches!(item, Item::Cells(_)), letter);
        }
    }

    fn candidates(&mut self, candidates: &[Candidate], title: &str) {
        let marks = candidates
            .iter()
            .unique()
            .filter(|&&one| self.is_marked(one))
            .map(|&one| self.sheet.mark(one))
            .collect_vec();
        if marks.is_empty() {
            return;
        }
        let (shape, tint) = match title {
            "fin" | "uncovered" => (Shape::Diamond, colour::PURPLE),
            "supposed true" | "supposed false" => (Shape::Triangle, colour::PURPLE),
            _ => {
                self.shapes_used += 1;
                (SHAPES[(self.shapes_used - 1) % SHAPES.len()], self.colour_of(title))
            }
        };
        let ink = Ink::line(tint, 1.6).filled(tint).faint(0.3);
        marks.iter().for_each(|&mark| self.shapes.shape(shape, mark, self.sheet.radius(), ink));
        self.legend.add(title, |sample| sample.shape(shape, Point::default(), 7.0, ink));
    }

    /// Cells are lettered one by one, and a house once.
    fn area(&mut self, cells: &[Cell], title: &str, is_each_lettered: bool, letter: char) {
        let cells = &self.drawn(cells);
        if cells.is_empty() {
            return;
        }
        let tint = self.colour_of(title);
        let inset = 2.0 + (self.titles.len() % 3) as f64 * 0.8;
        let ink = Ink::line(tint, 2.0).filled(tint).faint(if is_each_lettered { 0.2 } else { 0.1 });
        let badge = Badge::hollow(letter, tint);
        self.areas.path(&self.sheet.outline(cells, inset), ink);
        self.pin(if is_each_lettered { cells } else { &cells[..1] }, &badge);
        self.legend.add(title, |sample| {
            sample.swatch(ink);
            badge.draw(sample, Point::default());
        });
    }

    /// Layers have no pencil marks, so their cells get a badge, and edges a red stroke. The legend says what they become.
    fn layered(&mut self, outcome: &Outcome) {
        let (position, board) = (self.position, self.sheet.board);
        let cells = outcome.eliminate.iter().chain(&outcome.place).map(|one| one.cell);
        let cells = cells.filter(|&cell| !board.is_drawn(cell) && board.ground(cell).is_some()).unique();
        let change = |cell| {
            let here = |list: &[Candidate]| -> DigitSet {
                list.iter().filter(|one| one.cell == cell).map(|one| one.digit).collect()
            };
            let (before, placed) = (position.candidates(cell), here(&outcome.place));
            (cell, before, if placed.is_empty() { before - here(&outcome.eliminate) } else { placed })
        };
        let (cells, changes): (Vec<_>, Vec<_>) =
            cells.map(|cell| (cell, change(cell))).filter(|(_, change)| !change.2.is_empty()).unzip();
        if !cells.is_empty() {
            let said = words::changes(board, &changes).listed("and").render(position);
            let (mut strokes, mut badged) = (Drawing::default(), Vec::new());
            for (cell, (_, _, left)) in cells.into_iter().zip(changes) {
                if !left.single().is_some_and(|digit| {
                    edges::draw_one(&mut strokes, self.sheet, cell.with(digit), colour::RED)
                }) {
                    badged.extend(board.ends(cell).map_or(vec![cell], Vec::from));
                }
            }
            strokes.paint(self.sheet, totals_font(true), &mut self.lines);
            match badged.is_empty() {
                true => self.legend.add(format!("so {said}"), |sample| {
                    sample.line(&[point(-9.0, 0.0), point(9.0, 0.0)], Ink::line(colour::RED, 3.0))
                }),
                false => self.badge(&badged, &Badge::hollow("=", colour::RED), format!("so {said}")),
            }
        }
    }

    pub fn conclusions(&mut self, outcome: &Outcome) {
        let radius = self.sheet.radius();
        let strike = |canvas: &mut Canvas, at: Point, radius: f64| {
            let reach = point(radius, -radius) * 0.72;
            canvas.shape(Shape::Circle, at, radius, Ink::line(colour::RED, 1.7));
            canvas.line(&[at - reach, at + reach], Ink::line(colour::RED, 1.7));
        };
        let rings = |canvas: &mut Canvas, at: Point, radius: f64| {
            canvas.shape(Shape::Circle, at, radius + 3.2, Ink::line(colour::GREEN, 1.6));
            canvas.shape(Shape::Circle, at, radius, Ink::line(colour::GREEN, 2.2));
        };
        let board = self.sheet.board;
        let is_drawn = |one: &&Candidate| board.is_drawn(one.cell);
        self.layered(outcome);
        for &candidate in outcome.eliminate.iter().filter(is_drawn) {
            self.shapes.shape(
                Shape::Circle,
                self.sheet.mark(candidate),
                radius,
                Ink::solid(Colour::new("#ffe1d8")),
            );
            strike(&mut self.top, self.sheet.mark(candidate), radius);
            self.legend.add("removed", |sample| strike(sample, Point::default(), 7.0));
        }
        for &candidate in outcome.place.iter().filter(is_drawn) {
            self.shapes.shape(
                Shape::Circle,
                self.sheet.mark(candidate),
                radius,
                Ink::solid(Colour::new("#c9f0e2")),
            );
            rings(&mut self.top, self.sheet.mark(candidate), radius);
            self.legend.add("placed", |sample| rings(sample, Point::default(), 6.0));
        }
    }
}

/// The points from the first on, each followed by the nearest that is left.
pub(super) fn nearest_first(mut points: Vec<Point>) -> Vec<Point> {
    for done in 1..points.len() {
        let last = points[done - 1];
        let nearest = points[done..]
            .iter()
            .position_min_by(|a, b| (**a - last).length().total_cmp(&(**b - last).length()));
        points.swap(done, done + nearest.unwrap_or(0));
    }
    points
}
