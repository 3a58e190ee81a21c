//! One puzzle that is shown more than once: as a line and a grid, with its regions or cages, at a later stage, or solved.

use std::collections::VecDeque;

use itertools::Itertools;

use super::asides::{is_filler, is_markup};
use super::maps::{self, Map};
use super::splitter::{Found, Splitter};
use super::{Entry, grid, readers};
use crate::Diagnostic;
use crate::document::source::{Foreign, Format};
use crate::fault::At;
use crate::import::formats::Draft;
use crate::text::{RowReader, is_blank};

/// A solution may stand this many grids after its puzzle.
const MOST_REMEMBERED: usize = 1000;

/// How a puzzle is shown.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Line,
    Grid,
    Marks,
}

/// The digits that a showing has written in, with `.` for an open cell.
struct Showing {
    style: Style,
    cells: Vec<String>,
}

impl Showing {
    fn of(entry: &Entry) -> Option<Self> {
        let style = match entry.source.format {
            Format::Line(_) => Style::Line,
            Format::Grid => Style::Grid,
            Format::Foreign(Foreign::SpacedGrid) => Style::Grid,
            Format::Foreign(Foreign::PencilMarks) => Style::Marks,
            _ => return None,
        };
        let draft = draft_of(entry)?;
        let mut reader = RowReader::default();
        let cells = draft.keys.get("givens")?.as_str()?.lines().flat_map(|line| reader.cells(line));
        let cells =
            cells.map(|cell| if cell.chars().all(is_blank) || cell == "-1" { "." } else { cell }.to_owned());
        let style = if draft.keys.contains_key("candidates") { Style::Marks } else { style };
        Some(Self { style, cells: cells.collect() })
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

/// The regions or cages that an entry consists of. Lines and spreadsheets read a map as if it were givens.
fn map_in(splitter: &mut Splitter, entry: &Entry) -> Option<Result<Draft, Diagnostic>> {
    let draft = matches!(entry.source.format, Format::Line(_) | Format::Grid).then(|| draft_of(entry))??;
    let Some(givens) = draft.bare_givens() else {
        return (!draft.keys.contains_key("givens") && !draft.keys.contains_key("candidates"))
            .then_some(Ok(draft));
    };
    let row = |line| RowReader::default().cells(line).into_iter().map(str::to_owned).collect_vec();
    let map = match entry.source.format {
        Format::Line(_) => Map::of_line(givens),
        _ => Map::of_rows(givens.lines().map(row).filter(|row| !row.is_empty()).collect()),
    };
    Some(maps::with_totals(splitter, &map?).map_err(|fault| entry.source.diagnose(*fault)))
}

/// The puzzle of `entry` with the keys of a `map`, unless it has those already.
fn with_map(entry: &Entry, map: &Draft) -> Option<Entry> {
    let mut draft =
        draft_of(entry).filter(|draft| map.keys.keys().all(|key| !draft.keys.contains_key(key)))?;
    draft.keys.extend(map.keys.clone());
    Some(Entry { draft: Some(draft.into()), ..entry.clone() })
}

/// A map that comes first, with the givens after it. Cages need none, and their solution is no puzzle.
fn after_map(splitter: &mut Splitter, entry: Entry, map: Draft) -> Found {
    let next = readers::next_entry(splitter);
    if let Some(Ok(next)) = &next
        && let Some(showing) =
            Showing::of(next).filter(|showing| Map::of_line(&showing.cells.concat()).is_none())
    {
        if !showing.is_full() {
            return with_map(next, &map).map_or_else(|| Ok(next.clone()), Ok);
        } else if map.keys.contains_key("totals") {
            splitter.set_aside(&next.source.text);
            return Ok(Entry { draft: Some(map.into()), ..entry });
        }
    }
    next.into_iter().for_each(|next| splitter.found.push_front(next));
    if map.keys.contains_key("totals") {
        return Ok(Entry { draft: Some(map.into()), ..entry });
    }
    let message = "this is a map of regions, but no puzzle stands above or below it: add its givens, even if all are open";
    Err(entry.source.diagnose(*At::default().fault("no-puzzle", message)))
}

/// The showings so far that a later one may repeat or solve.
#[derive(Default)]
pub(super) struct Shown {
    unsolved: VecDeque<Showing>,
    is_after_line: bool,
}

impl Shown {
    /// The next puzzle, with what its further showings add.
    pub fn next_puzzle(&mut self, splitter: &mut Splitter) -> Option<Found> {
        loop {
            let mut entry = match readers::next_entry(splitter)? {
                Ok(entry) => entry,
                refused => return Some(refused),
            };
            let is_line = matches!(entry.source.format, Format::Line(_));
            if std::mem::replace(&mut self.is_after_line, is_line) && is_line && !splitter.is_paste {
                return Some(Ok(entry));
            }
            // Alone on its line, a map in digits is rather a puzzle that clashes.
            if let Some(map) = (!is_line).then(|| map_in(splitter, &entry)).flatten() {
                return Some(map.and_then(|map| after_map(splitter, entry, map)));
            }
            let Some(mut showing) = Showing::of(&entry) else { return Some(Ok(entry)) };
            if self.is_known(&showing) {
                splitter.set_aside(if showing.is_full() { &entry.source.text } else { "" });
                continue;
            }
            let may_go_on = |splitter: &mut Splitter, showing: &Showing| match showing.style {
                Style::Marks => follows(splitter, maps::may_start),
                Style::Line => follows(splitter, |line| {
                    let is_row = maps::may_start(line) || grid::may_start(line);
                    is_row && !super::puzzle_field::is_cells(line.trim())
                        || Map::of_line(line.trim()).is_some()
                }),
                Style::Grid => !splitter.is_after_line(),
            };
            while may_go_on(splitter, &showing) {
                let Some(next) = readers::next_entry(splitter) else { break };
                let map = next.as_ref().ok().and_then(|next| map_in(splitter, next));
                let both = match (&next, map) {
                    // A puzzle whose map is at fault must not be answered without it.
                    (_, Some(Err(fault))) => return Some(Err(fault)),
                    (Err(fault), _) if fault.code == maps::FAULT => return Some(next),
                    (Ok(next), Some(Ok(map))) => {
                        self.is_after_line = false;
                        let Some(mapped) = with_map(&entry, &map) else {
                            splitter.found.push_front(Ok(Entry { draft: Some(map.into()), ..next.clone() }));
                            break;
                        };
                        Some((mapped, Showing { cells: showing.cells.clone(), ..showing }))
                    }
                    (Ok(next), None) if showing.style != Style::Marks => {
                        merged(&entry, &showing, next, splitter.in_stages)
                    }
                    _ => None,
                };
                match both {
                    Some(both) => (entry, showing) = both,
                    None => {
                        splitter.found.push_front(next);
                        break;
                    }
                }
            }
            self.unsolved.truncate(MOST_REMEMBERED);
            self.unsolved.push_front(showing);
            return Some(Ok(entry));
        }
    }

    /// Whether a showing solves an earlier puzzle, or is the last one again in another style.
    fn is_known(&self, showing: &Showing) -> bool {
        let differ = |earlier: &Showing| [earlier.style, showing.style] != [Style::Line; 2];
        let is_solved =
            |earlier: &Showing| differ(earlier) && !earlier.is_full() && earlier.leads_to(showing);
        let is_repeat = |last: &Showing| {
            [last.style, showing.style].contains(&Style::Line)
                && showing.style != Style::Marks
                && differ(last)
                && last.cells == showing.cells
        };
        showing.is_full() && self.unsolved.iter().any(is_solved)
            || self.unsolved.front().is_some_and(is_repeat)
    }
}

/// Whether the next line that is no title passes the test. Outside a paste, a live input is not waited for.
fn follows(splitter: &mut Splitter, test: impl Fn(&str) -> bool) -> bool {
    let is_paste = splitter.is_paste;
    let lines = (0..16).map_while(|offset| {
        if is_paste { splitter.lines.peek(offset) } else { splitter.lines.arrived(offset) }
            .map(|line| line.text.clone())
    });
    let next = lines.into_iter().find(|line| {
        !is_filler(line)
            && !is_markup(line)
            && (super::puzzle_field::holds_puzzle(line)
                || maps::may_start(line)
                || !super::asides::is_prose(line))
    });
    next.is_some_and(|line| test(&line))
}

/// The puzzle with `later` as a stage of its solving.
fn merged(entry: &Entry, showing: &Showing, later: &Entry, in_stages: bool) -> Option<(Entry, Showing)> {
    let (shown, earlier) = (Showing::of(later)?, draft_of(entry)?);
    let mut draft = draft_of(later)?;
    let is_stage = match shown.style {
        Style::Marks => true,
        Style::Grid if showing.style == Style::Line => !shown.is_full() && shown.cells != showing.cells,
        Style::Grid => !shown.is_full() && in_stages,
        Style::Line => false,
    };
    if !is_stage || !showing.leads_to(&shown) {
        return None;
    }
    let digits = draft.keys["givens"].clone();
    draft.keys.extend(earlier.keys);
    draft.set("placed", digits);
    Some((Entry { draft: Some(draft.into()), ..later.clone() }, shown))
}
