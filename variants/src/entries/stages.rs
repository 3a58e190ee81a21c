//! One puzzle that is shown more than once: as a line and a grid, with its regions, at a later stage, or solved.

use std::collections::VecDeque;

use itertools::Itertools;

use super::asides::{is_filler, is_markup};
use super::cutter::{Cut, Cutter};
use super::{Entry, grid, readers};
use crate::formats::Draft;
use crate::source::{Foreign, Format};
use crate::text::{RowReader, is_blank, side_of_square};

/// A solution may stand this many grids after its puzzle.
const MOST_REMEMBERED: usize = 1000;

/// How a puzzle is shown.
#[derive(Clone, Copy, PartialEq)]
enum Dress {
    Line,
    Grid,
    Marks,
}

/// The digits that a showing has written in, with `.` for an open cell.
struct Showing {
    dress: Dress,
    cells: Vec<String>,
}

impl Showing {
    fn of(entry: &Entry) -> Option<Self> {
        let dress = match entry.source.format {
            Format::Line(_) => Dress::Line,
            Format::Grid => Dress::Grid,
            Format::Foreign(Foreign::SpacedGrid) => Dress::Grid,
            Format::Foreign(Foreign::PencilMarks) => Dress::Marks,
            _ => return None,
        };
        let draft = draft_of(entry)?;
        let mut reader = RowReader::default();
        let cells = draft.keys.get("givens")?.as_str()?.lines().flat_map(|line| reader.cells(line));
        let cells =
            cells.map(|cell| if cell.chars().all(is_blank) || cell == "-1" { "." } else { cell }.to_owned());
        let dress = if draft.keys.contains_key("candidates") { Dress::Marks } else { dress };
        Some(Self { dress, cells: cells.collect() })
    }

    fn is_full(&self) -> bool {
        self.cells.iter().all(|cell| cell != ".")
    }

    /// Whether `later` has all the digits that this has.
    fn leads_to(&self, later: &Self) -> bool {
        self.cells.len() == later.cells.len()
            && self.cells.iter().any(|cell| cell != ".")
            && self.cells.iter().zip(&later.cells).all(|(own, other)| own == "." || own == other)
    }
}

/// The puzzle of an entry that is digits or pencil marks.
fn draft_of(entry: &Entry) -> Option<Draft> {
    let text = &entry.source.text;
    match (&entry.draft, entry.source.format) {
        (Some(draft), _) => Some(*draft.clone()),
        (_, Format::Line(length)) => Some(Draft::of_givens(text[..length].to_owned())),
        (_, Format::Grid) => Some(Draft::of_givens(text.clone())),
        (_, Format::Foreign(format)) => format.read(text).ok(),
        _ => None,
    }
}

/// Whether text has a label for each cell of a square, in as many patches of equal size as it has rows.
pub(super) fn is_region_map(text: &str) -> bool {
    let labels = text.as_bytes();
    let Some(side) = side_of_square(labels.len()).filter(|&side| side >= 4) else { return false };
    let alike = |step: usize| labels.iter().zip(&labels[step..]).filter(|(a, b)| a == b).count();
    alike(1) + alike(side) >= labels.len() - side
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && labels.iter().counts().into_values().all(|count| count == side)
}

pub(super) fn with_regions(mut draft: Draft, map: &str) -> Draft {
    draft.extend("jigsaw");
    draft.set("regions", map);
    draft
}

/// The showings so far that a later one may repeat or solve.
#[derive(Default)]
pub(super) struct Shown {
    unsolved: VecDeque<Showing>,
    is_after_line: bool,
}

impl Shown {
    /// The next puzzle, with what its further showings add.
    pub fn next_puzzle(&mut self, cutter: &mut Cutter) -> Option<Cut> {
        loop {
            let mut entry = match readers::cut(cutter)? {
                Ok(entry) => entry,
                refused => return Some(refused),
            };
            let is_line = matches!(entry.source.format, Format::Line(_));
            if std::mem::replace(&mut self.is_after_line, is_line) && is_line && !cutter.is_paste {
                return Some(Ok(entry));
            }
            let Some(mut showing) = Showing::of(&entry) else { return Some(Ok(entry)) };
            if self.is_known(&showing) {
                cutter.set_aside(if showing.is_full() { &entry.source.text } else { "" });
                continue;
            }
            let may_go_on = |cutter: &mut Cutter, showing: &Showing| match showing.dress {
                Dress::Marks => false,
                Dress::Line => grid_follows(cutter),
                Dress::Grid => !cutter.is_after_line(),
            };
            while may_go_on(cutter, &showing) {
                let Some(next) = readers::cut(cutter) else { break };
                match next.as_ref().ok().and_then(|next| merged(&entry, &showing, next, cutter.in_stages)) {
                    Some(both) => (entry, showing) = both,
                    None => {
                        cutter.found.push_front(next);
                        break;
                    }
                }
            }
            self.unsolved.truncate(MOST_REMEMBERED);
            self.unsolved.push_front(showing);
            return Some(Ok(entry));
        }
    }

    /// Whether a showing solves an earlier puzzle, or is the last one again in another dress.
    fn is_known(&self, showing: &Showing) -> bool {
        let differ = |earlier: &Showing| [earlier.dress, showing.dress] != [Dress::Line; 2];
        let is_solved =
            |earlier: &Showing| differ(earlier) && !earlier.is_full() && earlier.leads_to(showing);
        let is_repeat = |last: &Showing| {
            [last.dress, showing.dress].contains(&Dress::Line)
                && showing.dress != Dress::Marks
                && differ(last)
                && last.cells == showing.cells
        };
        showing.is_full() && self.unsolved.iter().any(is_solved)
            || self.unsolved.front().is_some_and(is_repeat)
    }
}

/// Whether the next puzzle is a grid. Outside a paste, a live input is not waited for.
fn grid_follows(cutter: &mut Cutter) -> bool {
    let is_paste = cutter.is_paste;
    let lines = (0..16).map_while(|offset| {
        if is_paste { cutter.lines.peek(offset) } else { cutter.lines.arrived(offset) }
            .map(|line| line.text.clone())
    });
    let next = lines.into_iter().find(|line| {
        !is_filler(line)
            && !is_markup(line)
            && (super::line::holds_puzzle(line) || !super::asides::is_prose(line))
    });
    next.is_some_and(|line| grid::may_start(&line) && !super::line::is_cells(line.trim()))
}

/// The puzzle with `later` as its regions, or as a stage of its solving.
fn merged(entry: &Entry, showing: &Showing, later: &Entry, in_stages: bool) -> Option<(Entry, Showing)> {
    let (shown, earlier) = (Showing::of(later)?, draft_of(entry)?);
    let mut draft = draft_of(later)?;
    let map: String =
        draft.keys["givens"].as_str()?.lines().flat_map(|line| RowReader::default().cells(line)).collect();
    if map.len() == showing.cells.len() && is_region_map(&map) {
        let draft = Some(with_regions(earlier, &map).into());
        return Some((
            Entry { draft, ..entry.clone() },
            Showing { cells: showing.cells.clone(), ..*showing },
        ));
    }
    let is_stage = match shown.dress {
        Dress::Marks => true,
        Dress::Grid if showing.dress == Dress::Line => !shown.is_full() && shown.cells != showing.cells,
        Dress::Grid => !shown.is_full() && in_stages,
        Dress::Line => false,
    };
    if !is_stage || !showing.leads_to(&shown) {
        return None;
    }
    let digits = draft.keys["givens"].clone();
    draft.keys.extend(earlier.keys);
    draft.set("placed", digits);
    Some((Entry { draft: Some(draft.into()), ..later.clone() }, shown))
}
