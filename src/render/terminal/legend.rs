//! Notes under a grid: what its marks mean, its rules, and the clues that it cannot show.

use coverset_engine::model::Clue;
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
    let marks = houses(layout)
        .into_iter()
        .chain(dashes(layout))
        .chain(layout.fog().map(|_| "░ is fog".to_owned()))
        .join("; ");
    let lines = [marks]
        .into_iter()
        .chain(puzzle.rules_in_words().further)
        .chain(notes::clues(layout, |_| true))
        .chain(ornaments(layout))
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

/// The walls of paths, and the totals of cages to find.
fn ornaments(layout: &Layout) -> impl Iterator<Item = String> {
    [("wall", "walls"), ("total", "cages to find")].into_iter().filter_map(|(style, title)| {
        let spelled = |one: &Clue| {
            let cells = one.cells.iter().map(|&cell| layout.board().cell_name(cell)).join("|");
            one.numbers.first().map_or(cells.clone(), |total| format!("{total} in {cells}"))
        };
        let listed = layout.ornaments().iter().filter(|one| one.style == style).map(spelled).join(", ");
        (!listed.is_empty()).then(|| format!("{title}: {listed}"))
    })
}

fn dashes(layout: &Layout) -> Option<String> {
    let crosses = |(&a, &b): (&Cell, &Cell)| {
        touch(layout.board(), a, b) && Border::between(layout, Some(a), Some(b)) == Border::Crossed
    };
    let is_dashed = layout.cages().iter().any(|cage| cage.cells.iter().tuple_combinations().any(crosses));
    is_dashed.then(|| "a cage runs across a dashed line".to_owned())
}
