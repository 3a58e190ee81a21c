//! The Interactive Sudoku Solver's strings: items such as `.Cage~15~R1C3~R1C4`.
//!
//! [`grid`] reads the items that decide the cells and houses, [`clues`], [`chaos`] and [`encoded`] turn each other
//! item into rules, and [`rule`] writes those as keys.

mod chaos;
mod clues;
mod encoded;
mod grid;
mod rule;

use grid::Grid;
use itertools::Itertools;

use super::{Draft, damaged};
use crate::fault::{At, Result, excerpt};
use crate::limits::{MAX_GROUPS, MAX_NESTING};

const FORMAT: &str = "Interactive Sudoku Solver";

/// The items that hold others, up to an `End`.
const COMPOSITES: [&str; 3] = ["Or", "And", "Replicate"];

struct Item<'a> {
    name: &'a str,
    fields: Vec<&'a str>,
    children: Vec<Item<'a>>,
}

struct Reader {
    draft: Draft,
    grid: Grid,
    /// Per `Replicate` that is open: the group of cells that it moves, and its steps down and right.
    shifts: Vec<(usize, [isize; 2])>,
    /// The items read so far, each copy of a replicated one included.
    item_count: usize,
    /// Whether a line with a rank may be the same number as another.
    ranks_may_tie: bool,
}

pub(super) fn recognises(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("..").or(line.strip_prefix('.')) else { return false };
    let name = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_word = rest.starts_with(char::is_uppercase)
        && rest.bytes().take(name).filter(u8::is_ascii_lowercase).count() >= 4;
    is_word || rest[name..].starts_with('~') || ["Or", "And", "End"].contains(&&rest[..name])
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let content_lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let content: String =
        content_lines.clone().flat_map(str::chars).filter(|character| !character.is_whitespace()).collect();
    let items = nested(&mut content.split('.').filter(|item| !item.is_empty()), 0)?;
    let (grid, mut draft) = Grid::read(&items)?;
    if content_lines.filter(|line| line.contains(".~")).count() > 1
        && !items.iter().any(|item| item.name == "Replicate")
    {
        draft.warnings.push(
            "all these lines are read as one puzzle; for a batch, give each as a link with `?q=`".into(),
        );
    }
    let ranks_may_tie = items.iter().any(|item| item.name == "FullRankTies" && item.fields == ["any"]);
    let mut reader = Reader { draft, grid, shifts: Vec::new(), item_count: 0, ranks_may_tie };
    let is_replaced = |index: usize| {
        let place = items[index].place();
        place.is_some() && items[index + 1..].iter().any(|later| later.place() == place)
    };
    let mut rules = Vec::new();
    for (_, item) in items.iter().enumerate().filter(|&(index, _)| !is_replaced(index)) {
        if !reader.whole_grid_item(item)? {
            rules.extend(reader.rules(item)?);
        }
    }
    reader.write(rules);
    reader.number_regions();
    Ok(reader.draft)
}

/// The items up to the next `End`, or the end.
fn nested<'a>(texts: &mut impl Iterator<Item = &'a str>, depth: usize) -> Result<Vec<Item<'a>>> {
    At::default().limit(depth, MAX_NESTING, "items inside each other")?;
    let mut items = Vec::new();
    while let Some(text) = texts.next() {
        let mut fields = text.split('~');
        let name = fields.next().unwrap_or_default();
        if name == "End" {
            return if depth > 0 { Ok(items) } else { Err(damaged(FORMAT, "an `End` closes nothing")) };
        }
        let children = if COMPOSITES.contains(&name) { nested(texts, depth + 1)? } else { Vec::new() };
        items.push(Item { name, fields: fields.collect_vec(), children });
        At::default().limit(items.len(), MAX_GROUPS, "items")?;
    }
    Ok(items)
}

impl Item<'_> {
    /// Its corner or line, if it replaces an earlier item of its name there.
    fn place(&self) -> Option<(&str, String)> {
        match (self.name, &self.fields[..]) {
            ("Quad", [place, ..]) | ("Sandwich" | "LittleKiller", [_, place]) => {
                Some((self.name, place.to_uppercase()))
            }
            _ => None,
        }
    }
}

fn number(text: &str) -> Result<i64> {
    text.parse().map_err(|_| damaged(FORMAT, format!("`{}` is not a number", excerpt(text))))
}

/// Numbers that are joined by `_`.
fn numbers(text: &str) -> Result<Vec<i64>> {
    text.split('_').map(number).collect()
}
