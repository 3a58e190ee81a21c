//! The clues and houses that a step uses, each outlined once.

use coverset_engine::reasons::words;
use coverset_engine::{Cell, ConstraintId, HouseId, Position};
use itertools::Itertools;

use super::ink::{Ink, colour};
use super::point::point;
use super::roles::Overlay;
use crate::render::notes;

/// More places at which rules of the whole grid apply would hide the rest, so then none is shown.
const MOST_PLACES: usize = 6;

/// The drawn cells of the whole clue that a constraint is part of. There are none if it would cover the grid.
pub(super) fn cells_of(position: &Position, id: ConstraintId) -> Vec<Cell> {
    let (board, constraint) = (position.board(), position.constraint(id));
    let clue = position.layout().clue_of(id).filter(|clue| !clue.cells.is_empty());
    let cells = match clue {
        Some(clue) if clue.is_placed => &clue.cells[..],
        _ if constraint.is_sprawling(board) => &[],
        Some(clue) if !clue.is_everywhere => &clue.cells,
        _ => &constraint.cells,
    };
    notes::grounds(board, cells)
}

/// Whether a constraint comes from a rule of the whole grid. Such pairs have no clue, and share one caption.
pub(super) fn is_everywhere(position: &Position, id: ConstraintId) -> bool {
    let layout = position.layout();
    let shares_words = |other: u32| {
        let both = layout.words_of(id).zip(layout.words_of(ConstraintId(other)));
        both.is_some_and(|(own, other)| std::ptr::eq(own, other))
    };
    match layout.clue_of(id) {
        Some(clue) => clue.is_everywhere,
        None => id.0.checked_sub(1).into_iter().chain([id.0 + 1]).any(shares_words),
    }
}

/// Houses are faint, keep to the lines of the grid, and named in the legend.
pub(super) fn houses(overlay: &mut Overlay, ids: &[HouseId]) {
    let position = overlay.position;
    let rim = Ink::line(colour::SKY, 3.0);
    let ink = if overlay.is_tinted { rim } else { rim.filled(colour::SKY).faint(0.1) };
    for &id in ids.iter().unique() {
        overlay.areas.path(&overlay.sheet.outline(&position.layout().house(id).cells, 0.0), ink);
    }
    if !ids.is_empty() {
        overlay.legend.add_area(words::houses(position, ids.iter().copied()).render(position), ink);
    }
}

/// Clues are outlined. A rule of the whole grid is a dotted line between two cells, or around more.
pub(super) fn clues(overlay: &mut Overlay, ids: &[ConstraintId]) {
    let position = overlay.position;
    let (rules, clues): (Vec<_>, Vec<_>) = ids.iter().partition(|&&id| is_everywhere(position, id));
    let rim = Ink::line(colour::GREEN, 2.0);
    let ink = if overlay.is_tinted { rim } else { rim.filled(colour::GREEN).faint(0.1) };
    for id in clues {
        if overlay.outline(&cells_of(position, id), ink) {
            let is_derived = id.index() >= position.layout().constraints().len();
            overlay.legend.add_area(if is_derived { "sum from an earlier step" } else { "clue used" }, ink);
        }
    }
    let places = rules.into_iter().map(|id| cells_of(position, id)).unique().collect_vec();
    let dots = Ink::line(colour::GREEN, 2.2).dashed("2.2 3");
    for cells in places.iter().filter(|_| places.len() <= MOST_PLACES) {
        if let [from, to] = overlay.sheet.centres(cells)[..] {
            let gap = (to - from).unit() * 20.0;
            overlay.lines.line(&[from + gap, to - gap], dots);
        } else if !overlay.outline(cells, dots) {
            continue;
        }
        overlay
            .legend
            .add("a rule applies here", |sample| sample.line(&[point(-13.0, 0.0), point(13.0, 0.0)], dots));
    }
}
