//! From strokes and shapes to the drawings that a player sees in them. Points are a row and a column, in cells
//! from the top left corner.

use coverset_engine::model::Spot;

use super::{lines, marks};
use crate::colour::{channels, colour_word};
use crate::import::formats::Draft;
use crate::import::formats::draft::Drawing;

pub(crate) type Point = [f64; 2];

/// How far from a cell's centre a point of a line may lie. An arrow starts at the rim of its bulb.
const REACH: f64 = 0.47;
/// Larger shapes fill a cell, and smaller ones mark a border or a corner.
pub(super) const BULB: f64 = 0.5;
/// No more strokes than this are looked at, and no more shapes.
const MOST_FIGURES: usize = 2000;

/// A colour as people call it, and exactly.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub word: &'static str,
    pub tone: [u8; 3],
}

pub(crate) struct Stroke {
    pub points: Vec<Point>,
    pub paint: Paint,
    pub is_arrow: bool,
}

#[derive(Default)]
pub(crate) struct Blot {
    pub centre: Point,
    /// Its height and width.
    pub size: Point,
    pub is_round: bool,
    /// In degrees, clockwise.
    pub angle: f64,
    pub fill: Option<Paint>,
    pub text: String,
}

impl Paint {
    pub const GREY: Self = Self { word: "grey", tone: [0; 3] };

    /// None if the text is no colour, or nothing shows. Black that lets the page through looks grey.
    pub fn of(colour: &str) -> Option<Self> {
        let ([red, green, blue, opacity], word) = (channels(colour)?, colour_word(colour)?);
        Some(Self {
            word: if word == "black" && opacity < 180 { "grey" } else { word },
            tone: [red, green, blue],
        })
    }

    /// A drawing in this colour.
    pub fn drawing(self, shape: &str, cells: Vec<Spot>) -> Drawing {
        Drawing { name: format!("{} {shape}", self.word), tone: self.tone, cells, ..Drawing::default() }
    }
}

/// The row and column from 1, which may lie one step outside the grid.
pub(super) fn spot_at(point: Point, reach: f64) -> Option<Spot> {
    let is_near = |place: &f64| (place.rem_euclid(1.0) - 0.5).abs() <= reach && (-1.0..1e4).contains(place);
    let [row, column] = point.map(|place| (place.floor() + 1.0) as usize);
    point.iter().all(is_near).then_some(Spot { row, column })
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Stroke {
    /// The cells that it runs through. A straight run may skip points.
    pub(super) fn cells(&self, draft: &Draft) -> Option<Vec<Spot>> {
        let mut cells: Vec<Spot> = Vec::new();
        for (place, &point) in self.points.iter().enumerate() {
            // A line that bends round another may have a point on a border.
            let is_inner = place > 0 && place + 1 < self.points.len();
            let Some(next) = spot_at(point, REACH).map(Some).or(is_inner.then_some(None))? else { continue };
            let (true, Some(&last)) = (draft.has(next), cells.last()) else {
                cells.push(draft.has(next).then_some(next)?);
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
    pub(super) fn side(&self) -> f64 {
        self.size[0].max(self.size[1])
    }

    pub(super) fn is_filled(&self) -> bool {
        self.fill.is_some_and(|fill| fill.word != "white")
    }
}

pub(crate) fn recognise(draft: &Draft, strokes: &[Stroke], blots: &[Blot]) -> Vec<Drawing> {
    if strokes.len().max(blots.len()) > MOST_FIGURES {
        return vec![Drawing { name: "picture".to_owned(), ..Drawing::default() }];
    }
    let (mut found, mut stray, left) = lines::find(draft, strokes, blots);
    found.extend(marks::find(draft, &left, &mut stray));
    found.extend(stray.iter().map(|stroke| stroke.paint.drawing("stroke", Vec::new())));
    found
}
