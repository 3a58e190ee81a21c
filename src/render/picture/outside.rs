//! The numbers of a clue beside the grid. Several stand one after another, and the first is furthest out.

use coverset_engine::{Board, Cell};
use coverset_variants::channels;
use itertools::Itertools;

use super::drawing::{Drawing, Figure};
use super::ink::{Colour, Ink, Type, colour};
use super::point::{Point, point};
use super::sheet::CELL;

/// The room that a single number takes.
const ROOM: f64 = 46.0;

pub(super) struct Numbers<'a> {
    /// Each with its font, and how much further out it stands than the last.
    entries: Vec<(&'a str, Type, f64)>,
    ink: Colour,
}

impl<'a> Numbers<'a> {
    /// A list of colours, after as many numbers, is shown by the colours of those.
    pub fn new(board: &Board, cells: &[Cell], numbers: &'a [String], ink: Option<Colour>) -> Self {
        let (ink, (first, second)) = (ink.unwrap_or(colour::INK), numbers.split_at(numbers.len() / 2));
        let tint = |word: &String| {
            let [red, green, blue, _] =
                channels(word).filter(|_| word.len() > 2 && word.chars().all(char::is_alphabetic))?;
            Some(Colour::new(&format!("#{red:02x}{green:02x}{blue:02x}")))
        };
        let tints =
            second.iter().map(tint).collect::<Option<Vec<_>>>().filter(|tints| tints.len() == first.len());
        let tints = tints.unwrap_or_else(|| vec![ink; numbers.len()]);
        let mut entries = numbers
            .iter()
            .zip(tints)
            .map(|(number, tint)| (&**number, Type::new(20.0, tint).bold(), 0.0))
            .collect_vec();
        let is_in_row = cells.get(1).is_some_and(|&next| board.spot(next).row == board.spot(cells[0]).row);
        let size =
            |(number, font, _): (&str, Type, f64)| if is_in_row { font.width(number) + 11.0 } else { 23.0 };
        for inner in (1..entries.len()).rev() {
            entries[inner - 1].2 =
                entries[inner].2 + f64::midpoint(size(entries[inner - 1]), size(entries[inner]));
        }
        Self { entries, ink }
    }

    /// The room that they take.
    pub fn room(&self) -> f64 {
        ROOM + self.entries.first().map_or(0.0, |entry| entry.2)
    }

    /// Draws them before the line with these `centres`, beyond the room that earlier clues have `taken`.
    pub fn draw(&self, above: &mut Drawing, centres: &[Point], taken: f64, tag: &str) {
        let (first, ink) = (centres[0], self.ink);
        let inward = centres.get(1).map_or(point(0.0, CELL), |&second| second - first);
        let is_slanted = inward.x != 0.0 && inward.y != 0.0;
        let at =
            |place: f64| first - inward * (if is_slanted { 0.97 } else { 0.82 } + (taken + place) / CELL);
        self.entries.iter().for_each(|&(number, font, place)| above.text(at(place), number, font));
        if self.entries.is_empty() {
            above.text(at(0.0), "•", Type::new(20.0, ink).bold());
        }
        let width = self.entries.last().map_or(0.0, |(number, font, _)| font.width(number));
        above.text(at(0.0) + point(width / 2.0, 7.0), tag, Type::new(11.0, ink).flush());
        if is_slanted {
            above
                .0
                .push(Figure::Arrow(vec![first - inward * 0.74, first - inward * 0.55], Ink::line(ink, 1.5)));
        }
    }
}
