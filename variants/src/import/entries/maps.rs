//! Maps of regions and of cages, as people type them beside a puzzle: a label for each cell.
//!
//! A map is told from a grid of digits by its patches, since neighbours in a puzzle never hold the same digit.
//! A map with a slip in it is still a map, so that the loader can say what is wrong.

use coverset_engine::Board;
use coverset_engine::model::MAX_DIGITS;
use itertools::Itertools;

use super::asides::is_filler;
use super::splitter::{Previous, Splitter};
use crate::fault::{At, Result, counted};
use crate::import::formats::Draft;
use crate::text::{is_blank, is_border, side_of_square};
use crate::words::words;

/// The side of the smallest grid.
const SMALLEST: usize = 4;
/// By how many labels a row, and by how many rows a map, may be too short or too long.
const SLIPS: usize = 2;

/// The code of a fault in the totals of a map. No other text is refused with it before it is loaded.
pub(super) const FAULT: &str = "total-count";

pub(super) struct Map {
    rows: Vec<Vec<String>>,
}

impl Map {
    /// The map that these rows make, if they make one.
    pub fn of_rows(rows: Vec<Vec<String>>) -> Option<Self> {
        let is_label = |label: &&String| !label.chars().all(is_blank);
        let across = rows.iter().flat_map(|row| row.iter().tuple_windows());
        let down = rows.iter().tuple_windows().flat_map(|(upper, lower)| upper.iter().zip(lower));
        let [across, down] = [across.collect_vec(), down.collect_vec()].map(|pairs| {
            pairs.into_iter().filter(|(a, b)| a == b).map(|(a, _)| a).filter(is_label).collect_vec()
        });
        // Equal rows or columns are rather a puzzle that clashes, and one repeated sign is an open cell.
        let has_patches = !across.is_empty()
            && !down.is_empty()
            && 4 * (across.len() + down.len()) >= rows.len() * rows.len()
            && across.iter().chain(&down).unique().count() > SLIPS;
        has_patches.then_some(Self { rows })
    }

    /// The same for a character a cell, all on one line.
    pub fn of_line(text: &str) -> Option<Self> {
        let side =
            side_of_square(text.len()).filter(|&side| side >= SMALLEST && text.bytes().all(is_label_byte))?;
        // Nearly every line is a puzzle, which is quick to tell as it has no digit twice in a row.
        text.as_bytes()
            .chunks(side)
            .flat_map(|row| row.windows(2))
            .find(|two| two[0] == two[1] && two[0] != b'.')?;
        Self::of_rows(
            text.as_bytes()
                .chunks(side)
                .map(|row| row.iter().map(|&byte| char::from(byte).into()).collect())
                .collect(),
        )
    }

    fn labels(&self) -> impl Iterator<Item = &String> + Clone {
        self.rows.iter().flatten()
    }

    /// The label of each patch, in the reading order of their first cells. A ragged map has none.
    fn patches(&self) -> Vec<&String> {
        let (side, labels) = (self.rows.len(), self.labels().collect_vec());
        let Some(board) = Board::rectangle(side, side, side).ok().filter(|_| labels.len() == side * side)
        else {
            return Vec::new();
        };
        let groups = board
            .cells()
            .filter(|cell| labels[cell.index()] != ".")
            .into_group_map_by(|cell| labels[cell.index()]);
        let patches = groups.values().flat_map(|cells| board.components(cells));
        patches.sorted_unstable().map(|cells| labels[cells[0].index()]).collect()
    }

    /// Whether it has far more patches than a jigsaw has regions.
    fn has_many_patches(&self) -> bool {
        self.patches().len() > self.rows.len() + SLIPS && self.labels().unique().count() != self.rows.len()
    }

    /// Its rows with a character for each label.
    fn spelled(&self) -> Vec<String> {
        let is_terse = self.labels().all(|label| label.len() == 1);
        let order = self.labels().unique().collect_vec();
        let sign = |label: &String| match order.iter().position(|known| *known == label) {
            Some(place) if !is_terse && label != "." => label_for(place).to_string(),
            _ => label.clone(),
        };
        self.rows.iter().map(|row| row.iter().map(sign).join(" ")).collect()
    }

    /// Adds the map to a puzzle: as its cages if there are `totals`, and else as its regions.
    pub fn add_to(&self, draft: &mut Draft, totals: &[&str]) -> Result<()> {
        if !totals.is_empty() {
            draft.set("cage_map", self.spelled());
            draft.set("totals", self.in_reading_order(totals)?.join(" "));
        } else if self.has_many_patches() {
            let message = format!(
                "this is a map of {}, but their totals do not follow it",
                counted(self.patches().len(), "cage")
            );
            return Err(At::default().fault(FAULT, message));
        } else {
            draft.extend("jigsaw");
            draft.set("regions", self.spelled());
        }
        Ok(())
    }

    /// Totals are listed by the first cells of their cages, or each with its label: `a=15`.
    fn in_reading_order<'a>(&self, totals: &[&'a str]) -> Result<Vec<&'a str>> {
        let (at, patches) = (At::default(), self.patches());
        let Some(labelled) = totals.iter().map(|word| word.split_once('=')).collect::<Option<Vec<_>>>()
        else {
            let class = |label: &&&String| {
                label.bytes().next().map(|byte| (byte.is_ascii_lowercase(), byte.is_ascii_digit()))
            };
            let classes = patches.iter().into_group_map_by(class);
            let is_in_order =
                classes.values().all(|labels| labels.is_sorted_by_key(|label| (label.len(), **label)));
            if is_in_order || !patches.iter().all_unique() {
                return Ok(totals.to_vec());
            }
            let message = "these totals could follow the cages' labels or their places in the grid: \
                           give each its label, as in a=15";
            return Err(at.fault(FAULT, message));
        };
        let total = |label: &String| {
            let own = labelled.iter().filter(|(known, _)| known == label).exactly_one().ok();
            let own = own.filter(|_| patches.iter().filter(|other| **other == label).count() == 1);
            own.map(|(_, total)| *total)
                .ok_or_else(|| at.fault(FAULT, format!("the label {label} needs one cage and one total")))
        };
        let labels = patches
            .iter()
            .map(|&label| label.clone())
            .chain(labelled.iter().map(|(label, _)| (*label).to_owned()));
        labels.unique().map(|label| total(&label)).collect()
    }
}

/// The label of a map that comes at this place, from 0.
pub(crate) fn label_for(place: usize) -> char {
    ('a'..='z').chain('A'..='Z').chain('\u{4e00}'..).nth(place).unwrap_or('?')
}

fn is_label_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.'
}

/// The labels of a line that may be a row of a map: characters, or numbers between spaces.
fn row(line: &str) -> Option<Vec<String>> {
    let tokens = line.split('#').next()?.split(is_border).filter(|token| !token.is_empty()).collect_vec();
    let is_spaced = tokens.len() >= SMALLEST
        && tokens.iter().all(|token| token.len() == 1 || token.len() == 2 && token.parse::<u8>().is_ok());
    let labels = match is_spaced {
        true => tokens.iter().map(|&token| token.to_owned()).collect_vec(),
        false => tokens.concat().chars().map(String::from).collect(),
    };
    (tokens.concat().bytes().all(is_label_byte) && (SMALLEST - 1..=MAX_DIGITS).contains(&labels.len()))
        .then_some(labels)
}

/// The map that starts at the current line, and how many lines it takes.
fn ahead(splitter: &mut Splitter) -> Option<(Map, usize)> {
    let line = splitter.current().trim();
    // In digits, a map on one line is first read as a puzzle.
    if let Some(map) = Map::of_line(line).filter(|_| line.contains(char::is_alphabetic)) {
        return Some((map, 1));
    }
    let (mut rows, mut taken) = (vec![row(line)?], 1);
    let side =
        |rows: &[Vec<String>]| rows.iter().map(Vec::len).sorted_unstable().nth(rows.len() / 2).unwrap_or(0);
    // An app that sends a puzzle on each line waits for each answer, even that to a bad line.
    let is_awaited = splitter.is_after_line() && !splitter.is_paste;
    for offset in 1..3 * MAX_DIGITS {
        let goes_on = rows.len() < side(&rows) && (!is_awaited || splitter.lines.arrived(offset).is_some());
        let Some(line) = goes_on.then(|| splitter.lines.text(offset)).flatten() else { break };
        match row(line).filter(|row| row.len().abs_diff(side(&rows)) <= SLIPS) {
            _ if is_filler(line) => {}
            Some(row) => (rows, taken) = ([rows, vec![row]].concat(), offset + 1),
            None => break,
        }
    }
    let is_square =
        rows.len() + SLIPS >= side(&rows) && side(&rows) >= SMALLEST && rows[0].len() == side(&rows)
            || rows.len() == side(&rows);
    Some((Map::of_rows(rows).filter(|_| is_square)?, taken))
}

pub(super) fn claims(splitter: &mut Splitter) -> bool {
    ahead(splitter).is_some()
}

/// Whether a line may be, or start, a map.
pub(super) fn may_start(line: &str) -> bool {
    row(line).is_some() || Map::of_line(line.trim()).is_some()
}

/// Reads a map, and any totals below it, as a puzzle without givens.
pub(super) fn read(splitter: &mut Splitter) {
    let Some((map, height)) = ahead(splitter) else { return };
    let lines = (0..height).map(|_| splitter.take()).collect_vec();
    splitter.previous = Previous::Nothing;
    let text = lines.iter().map(|line| &line.text).join("\n");
    let draft = with_totals(splitter, &map);
    splitter.push_draft(lines[0].number, text, draft);
}

/// The puzzle of a map that has just been read, with the totals that follow it.
pub(super) fn with_totals(splitter: &mut Splitter, map: &Map) -> Result<Draft> {
    let (count, mut text, mut taken) = (map.patches().len(), String::new(), 0);
    for offset in (0..count + MAX_DIGITS).take_while(|_| count != map.rows.len()) {
        let Some(line) =
            (count == 0 || words(&text).count() < count).then(|| splitter.lines.text(offset)).flatten()
        else {
            break;
        };
        match totals_in(line) {
            Some(totals) => (text, taken) = (format!("{text} {totals}"), offset + 1),
            None if is_filler(line) || text.is_empty() && line.trim_end().ends_with(':') => {}
            None => break,
        }
    }
    // Below a jigsaw's map with a slip, such numbers are rather the rows of its givens.
    let totals = words(&text).collect_vec();
    let are_totals = totals.len() == count
        || map.has_many_patches()
        || map.labels().unique().count() > map.rows.len() + SLIPS;
    let mut draft = Draft::default();
    (0..taken).filter(|_| are_totals).for_each(|_| _ = splitter.take());
    map.add_to(&mut draft, if are_totals { &totals } else { &[] }).map(|()| draft)
}

/// The totals of a line or a field such as `3 15 22`, `Sums: 3, 15` or `a = 3, b: 15`, without any heading.
pub(super) fn totals_in(line: &str) -> Option<String> {
    let line = line.split('#').next()?.trim().trim_matches(['[', ']']);
    let line = line
        .split_once(':')
        .filter(|(heading, _)| heading.len() > 3 && !heading.contains(char::is_numeric))
        .map_or(line, |(_, rest)| rest);
    let text = line.split([':', '=']).map(str::trim).join("=");
    let is_total = |word: &str| {
        let total = word.rsplit('=').next().unwrap_or(word);
        total == "?" || total.trim_end_matches(['+', '*', 'x', '×', '-', '/', '÷']).parse::<u32>().is_ok()
    };
    (words(&text).next().is_some() && words(&text).all(is_total)).then_some(text)
}
