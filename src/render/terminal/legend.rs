//! Notes under a grid: what its marks mean, its rules, and the clues that it cannot show.

use coverset_engine::{Cell, Layout, notation};
use coverset_variants::Puzzle;
use itertools::Itertools;

use super::borders::Border;
use super::grid::marks_extras;
use super::{printable, style};
use crate::render::notes::{self, extra_houses, touch};

/// A longer list is cut short.
const MOST_LISTED: usize = 8;

/// A few lines, or none where the picture says it all.
pub fn legend(puzzle: &Puzzle) -> String {
    let layout = &*puzzle.setup.layout;
    let marks = houses(layout).into_iter().chain(dashes(layout)).join("; ");
    let lines = [marks]
        .into_iter()
        .chain(puzzle.rules_in_words().further)
        .chain(notes::clues(layout, |_| true))
        .chain(notes::unshown(layout, MOST_LISTED));
    lines.filter(|line| !line.is_empty()).map(|line| style::faint(&printable(&line)) + "\n").collect()
}

fn houses(layout: &Layout) -> Option<String> {
    let kinds = extra_houses(layout).into_group_map_by(|house| &house.kind);
    let kinds = kinds.into_iter().sorted_by_key(|(kind, _)| *kind);
    let kinds = kinds.map(|(kind, houses)| {
        if layout.clues().iter().any(|clue| clue.kind == *kind) {
            notation::with_article(&kind.replace('-', " "))
        } else {
            format!("{kind} {}", houses.iter().map(|house| &house.name).join(" "))
        }
    });
    match kinds.len() {
        0 => None,
        _ if marks_extras(layout) => Some(format!("( ) is in {}", notation::list(kinds, "or"))),
        _ => Some(format!("every cell is also in {}", notation::list(kinds, "or"))),
    }
}

fn dashes(layout: &Layout) -> Option<String> {
    let crosses = |(&a, &b): (&Cell, &Cell)| {
        touch(layout.board(), a, b) && Border::between(layout, Some(a), Some(b)) == Border::Crossed
    };
    let is_dashed = layout.cages().iter().any(|cage| cage.cells.iter().tuple_combinations().any(crosses));
    is_dashed.then(|| "a cage runs across a dashed line".to_owned())
}
