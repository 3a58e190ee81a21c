//! Text for a player: cut into phrases, so that the page can mark on the grid whatever it names.

use std::cmp::Reverse;

use coverset_engine::{Cell, Position, notation};
use itertools::Itertools;
use serde::Serialize;

/// A run of text, and the places of the cells that it names, if any.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Phrase(String, Vec<usize>);

/// A name as the text has it, as the player should read it, and its cells.
struct Name<'a> {
    written: String,
    read: Option<String>,
    cells: &'a [Cell],
}

/// The names of houses, cages and clues that occur in a text, longest first.
fn names_in<'a>(text: &str, position: &'a Position) -> Vec<Name<'a>> {
    let (layout, board) = (position.layout(), position.board());
    let plain = |written, cells| Name { written, read: None, cells };
    let cages = layout.cages().iter().flat_map(|cage| {
        let total = cage.corner().map_or(String::new(), |total| total + " ");
        let read = format!("the {total}cage at {}", board.cell_name(cage.cells[0]));
        let spellings = ["the cage ", "cage ", ""].map(|before| format!("{before}{}", cage.name));
        spellings.map(|written| Name { written, read: Some(read.clone()), cells: &cage.cells })
    });
    let totals = layout.cages().iter().filter_map(|cage| {
        Some(plain(notation::constraint_name(position, cage.constraint?), &cage.cells[..]))
    });
    let clues = layout.clues().iter().map(|clue| plain(clue.title.clone(), &clue.cells[..]));
    let houses = layout.houses().map(|(_, house)| plain(house.name.clone(), &house.cells[..]));
    let names = cages.chain(totals).chain(clues).chain(houses);
    let present = names.filter(|name| !name.written.is_empty() && text.contains(&name.written));
    present.sorted_by_key(|name| Reverse(name.written.len())).collect()
}

/// The text, with each cage called by its total and its place.
pub fn phrases(text: &str, position: &Position) -> Vec<Phrase> {
    let (board, names) = (position.board(), names_in(text, position));
    let places = |cells: &[Cell]| {
        cells.iter().filter_map(|&cell| board.ground(cell)).map(Cell::index).unique().collect_vec()
    };
    let named = |rest: &str| {
        let ends_there = |name: &&Name| {
            rest.strip_prefix(&name.written).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        let name = names.iter().find(ends_there)?;
        Some((name.written.len(), name.read.clone(), places(name.cells)))
    };
    let cells = |rest: &str| {
        let is_part = |c: char| c.is_ascii_digit() || "rc,".contains(c);
        let word = rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())].split(",r").next()?;
        let word = word.trim_end_matches(|c: char| !c.is_ascii_digit());
        let cells = word.starts_with('r').then(|| board.parse_drawn_cells(word).ok())??;
        Some((word.len(), None, places(&cells)))
    };
    let (mut phrases, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(next) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let found =
            if before.ends_with(char::is_alphabetic) { None } else { named(rest).or_else(|| cells(rest)) };
        let Some((length, read, cells)) = found else {
            at += next.len_utf8();
            continue;
        };
        let is_glued = read.is_some() && before.ends_with(|c: char| c.is_ascii_digit() || c == ')');
        phrases.push(Phrase(before[start..].to_owned() + if is_glued { " in " } else { "" }, Vec::new()));
        phrases.push(Phrase(read.unwrap_or_else(|| rest[..length].to_owned()), cells));
        at += length;
        start = at;
    }
    phrases.push(Phrase(text[start..].to_owned(), Vec::new()));
    phrases.retain(|phrase| !phrase.0.is_empty());
    phrases
}
