//! From strokes and shapes to the drawings that a player sees in them. Points are a row and a column, in cells
//! from the top left corner.

use coverset_engine::model::Spot;
use itertools::Itertools;

use crate::import::formats::Draft;
use crate::import::formats::draft::Drawing;

pub(crate) type Point = [f64; 2];

/// How far from a cell's centre a point of a line may lie. An arrow starts at the rim of its bulb.
const REACH: f64 = 0.46;
/// Larger shapes fill a cell, and smaller ones mark a border or a corner.
const BULB: f64 = 0.5;

pub(crate) struct Stroke {
    pub points: Vec<Point>,
    pub colour: &'static str,
    pub is_arrow: bool,
}

pub(crate) struct Blot {
    pub centre: Point,
    /// Its height and width.
    pub size: Point,
    pub is_round: bool,
    pub fill: Option<&'static str>,
    pub text: String,
}

/// The row and column from 1, which may lie one step outside the grid.
fn spot_at(point: Point, reach: f64) -> Option<Spot> {
    let is_near = |place: &f64| (place.rem_euclid(1.0) - 0.5).abs() <= reach && (-1.0..1e4).contains(place);
    let [row, column] = point.map(|place| (place.floor() + 1.0) as usize);
    point.iter().all(is_near).then_some(Spot { row, column })
}

impl Stroke {
    /// The cells that it runs through. A straight run may skip points.
    fn cells(&self, draft: &Draft) -> Option<Vec<Spot>> {
        let mut cells: Vec<Spot> = Vec::new();
        for &point in &self.points {
            let next = spot_at(point, REACH).filter(|&spot| draft.has(spot))?;
            let Some(&last) = cells.last() else {
                cells.push(next);
                continue;
            };
            let way = [(next.row, last.row), (next.column, last.column)]
                .map(|(to, from)| to as isize - from as isize);
            let length = way[0].unsigned_abs().max(way[1].unsigned_abs());
            if length > 0 {
                let run = draft.ray(last, way.map(isize::signum));
                cells.extend(run.get(1..=length).filter(|run| run.last() == Some(&next))?);
            }
        }
        (cells.len() > 1).then_some(cells)
    }
}

impl Blot {
    /// The cells whose centres it covers, in reading order.
    fn covered(&self, draft: &Draft) -> Vec<Spot> {
        let is_covered = |spot: &Spot| {
            let centre = [spot.row, spot.column].map(|place| place as f64 - 0.5);
            (0..2).all(|axis| {
                self.size[axis] >= BULB && (centre[axis] - self.centre[axis]).abs() < self.size[axis] / 2.0
            })
        };
        (0..draft.shape[0] * draft.shape[1]).map(|index| draft.spot(index)).filter(is_covered).collect()
    }

    /// The cells that meet at its centre: one, two across a border, or four round a corner.
    fn touched(&self, draft: &Draft) -> Vec<Spot> {
        let [rows, columns] = self.centre.map(|place| [place - 0.1, place + 0.1]);
        let spots =
            rows.into_iter().cartesian_product(columns).filter_map(|point| spot_at(point.into(), 0.5));
        spots.unique().filter(|&spot| draft.has(spot)).collect()
    }

    /// Whether it only blanks out the grid's line behind a letter.
    fn is_backing_of(&self, letter: &Self) -> bool {
        let is_blank =
            self.text.is_empty() && !self.is_filled() && self.size.iter().all(|&side| side <= BULB);
        is_blank && self.centre == letter.centre && letter.text.starts_with(char::is_alphabetic)
    }

    fn is_filled(&self) -> bool {
        self.fill.is_some_and(|fill| fill != "white")
    }
}

struct Finder<'a> {
    draft: &'a Draft,
    /// Each blot with the cells that it covers, and whether it is part of a line.
    blots: Vec<(&'a Blot, Vec<Spot>, bool)>,
    found: Vec<Drawing>,
}

pub(crate) fn recognise(draft: &Draft, strokes: &[Stroke], blots: &[Blot]) -> Vec<Drawing> {
    let shown = blots.iter().filter(|blot| !blots.iter().any(|letter| blot.is_backing_of(letter)));
    let blots = shown.map(|blot| (blot, blot.covered(draft), false)).collect();
    let (mut finder, mut stray) = (Finder { draft, blots, found: Vec::new() }, Vec::new());
    for stroke in strokes {
        match stroke.cells(draft) {
            Some(cells) => finder.line(stroke, cells),
            None => stray.push(stroke),
        }
    }
    let marks = finder.blots.iter().filter(|(.., is_used)| !is_used);
    let marks = marks.map(|(blot, ..)| finder.mark(blot, &mut stray)).collect_vec();
    let stray = stray.iter().map(|stroke| named(format!("{} stroke", stroke.colour), Vec::new()));
    finder.found.into_iter().chain(marks).chain(stray).collect()
}

fn named(name: String, cells: Vec<Spot>) -> Drawing {
    Drawing { name, cells, ..Drawing::default() }
}

impl Finder<'_> {
    /// The cells of a round shape over `cell` that passes the test.
    fn bulb(&self, cell: Spot, test: impl Fn(&Blot) -> bool) -> Option<usize> {
        self.blots.iter().position(|(blot, cells, _)| blot.is_round && cells.contains(&cell) && test(blot))
    }

    /// An earlier drawing of this name, as far as the cell where a branch leaves it.
    fn stem(&self, name: &str, cell: Spot) -> Option<Drawing> {
        self.found.iter().filter(|drawing| drawing.name == name).find_map(|drawing| {
            let end = drawing.cells.iter().position(|&known| known == cell)?;
            Some(Drawing { cells: drawing.cells[..=end].to_vec(), ..drawing.clone() })
        })
    }

    fn line(&mut self, stroke: &Stroke, mut cells: Vec<Spot>) {
        let usual = if stroke.is_arrow { "arrow" } else { "thermometer" };
        let is_bulb = |blot: &Blot| stroke.is_arrow || blot.is_filled() && blot.fill == Some(stroke.colour);
        if !stroke.is_arrow
            && self.bulb(cells[0], is_bulb).is_none()
            && self.bulb(cells[cells.len() - 1], is_bulb).is_some()
        {
            cells.reverse();
        }
        let name = format!("{} {usual}", stroke.colour);
        let start = self.bulb(cells[0], is_bulb).map(|index| {
            let (_, bulb, is_used) = &mut self.blots[index];
            *is_used = true;
            let numbers = Vec::from_iter((bulb.len() > 1).then_some(bulb.len() as i64));
            Drawing { numbers, usual: Some(usual), ..named(name.clone(), bulb.clone()) }
        });
        let drawing = match start.or_else(|| self.stem(&name, cells[0])) {
            Some(mut drawing) => {
                drawing.cells.extend(&cells[1..]);
                drawing
            }
            None => {
                let ends =
                    [cells[0], cells[cells.len() - 1]].map(|end| self.bulb(end, |blot| !blot.is_filled()));
                let noun = match ends {
                    [Some(first), Some(last)] => {
                        (self.blots[first].2, self.blots[last].2) = (true, true);
                        "line between circles"
                    }
                    _ if stroke.is_arrow => "pointer",
                    _ => "line",
                };
                named(format!("{} {noun}", stroke.colour), cells)
            }
        };
        self.found.push(drawing);
    }

    /// A blot that is no part of a line. A number outside the grid takes its pointer from the `stray` strokes.
    fn mark(&self, blot: &Blot, stray: &mut Vec<&Stroke>) -> Drawing {
        let (cells, text, colour) =
            (blot.touched(self.draft), blot.text.trim(), blot.fill.unwrap_or("white"));
        let (numbers, side) = (Vec::from_iter(text.parse().ok()), blot.size[0].max(blot.size[1]));
        let is_plain = text.is_empty() || !numbers.is_empty();
        let (name, usual) = match (cells.len(), &*text.to_lowercase()) {
            (0, _) if !numbers.is_empty() => {
                let line = self.line_from_outside(blot.centre, stray);
                return Drawing { numbers, ..named("outside number".to_owned(), line) };
            }
            (4, _) if side < 1.0 => {
                let numbers = text.chars().filter_map(|figure| figure.to_digit(10)).map(i64::from).collect();
                return Drawing { numbers, ..named(format!("{colour} corner mark"), cells) };
            }
            (2, "x") => ("letter x".to_owned(), Some("x")),
            (2, "v") => ("letter v".to_owned(), Some("v")),
            (2, _) if is_plain && side <= BULB && blot.is_round => {
                let usual = ["white-dot", "black-dot"].into_iter().find(|kind| kind.starts_with(colour));
                (format!("{colour} dot"), usual)
            }
            (1, _) if is_plain && (BULB..=1.05).contains(&side) => {
                let (noun, kind) = if blot.is_round { ("circle", "odd") } else { ("square", "even") };
                (
                    format!("{colour} {noun}"),
                    (colour == "grey" && side < 0.95 && text.is_empty()).then_some(kind),
                )
            }
            (.., "") => return named(format!("{colour} shape"), Vec::new()),
            _ => return named("text".to_owned(), Vec::new()),
        };
        Drawing { numbers, usual, ..named(name, cells) }
    }

    fn line_from_outside(&self, centre: Point, stray: &mut Vec<&Stroke>) -> Vec<Spot> {
        let Some(place) = spot_at(centre, 0.5) else { return Vec::new() };
        let is_own =
            |stroke: &&Stroke| stroke.points.len() > 1 && spot_at(stroke.points[0], 0.5) == Some(place);
        let slant = stray.iter().position(is_own).map(|index| {
            let points = &stray.remove(index).points;
            [0, 1].map(|axis| ((points[1][axis] - points[0][axis]) * 100.0).round().clamp(-1.0, 1.0) as isize)
        });
        self.draft.inward(place, &slant.map_or(Draft::STRAIGHT.to_vec(), |slant| vec![slant]))
    }
}
