//! A supposition: a frame on what is supposed, a number on each inference, and a sign on what runs out.

use coverset_engine::{Candidate, Cell};
use itertools::Itertools;

use super::badge::Badge;
use super::canvas::Shape;
use super::ink::{Colour, Ink, colour};
use super::point::Point;
use super::roles::Overlay;
use super::trace::Trace;

/// The roles that it stands for.
pub(super) const ROLES: [&str; 3] = ["assumption", "base", "locked"];

pub(super) fn draw(overlay: &mut Overlay, Trace { supposed, others, clauses, ending, .. }: &Trace) {
    let (sheet, radius) = (overlay.sheet, overlay.sheet.radius());
    let start = supposed.0.iter().map(|one| one.cell).collect_vec();
    let changed = clauses.iter().flat_map(|clause| &clause.0).map(|change| change.0);
    overlay.tint(&changed.chain(start.iter().copied()).collect_vec(), Ink::solid(colour::VIOLET).faint(0.13));

    frames(overlay, &supposed.0, Ink::line(colour::VIOLET, 2.2));
    overlay.badge(&start, &Badge::solid("if", colour::VIOLET), format!("suppose {}", supposed.1));
    let held = Ink::line(colour::VIOLET, 1.4).filled(Colour::new("#ddd0fa"));
    for (number, (changes, said)) in (1..).zip(clauses) {
        let cells = changes.iter().map(|change| change.0).collect_vec();
        overlay.badge(&cells, &Badge::solid(format!("{number}"), colour::VIOLET), format!("then {said}"));
        let digits = changes.iter().filter_map(|&(cell, _, kept)| Some(cell.with(kept.single()?)));
        for one in digits.filter(|&one| overlay.is_marked(one)).collect_vec() {
            overlay.shapes.shape(Shape::Circle, sheet.mark(one), radius, held);
        }
    }
    if let Some((cells, said)) = ending {
        dead_end(overlay, cells, said);
    }
    let dashes = Ink::line(colour::VIOLET, 1.4).dashed("3 2");
    if frames(overlay, others, dashes) {
        overlay
            .legend
            .add("supposed in turn", |sample| sample.shape(Shape::Square, Point::default(), 8.0, dashes));
    }
}

/// A frame is large enough to show around a removed candidate. Returns whether there is one.
fn frames(overlay: &mut Overlay, candidates: &[Candidate], ink: Ink) -> bool {
    let (sheet, marked) =
        (overlay.sheet, candidates.iter().filter(|&&one| overlay.is_marked(one)).collect_vec());
    marked
        .iter()
        .for_each(|&&one| overlay.top.shape(Shape::Square, sheet.mark(one), sheet.radius() * 1.25, ink));
    !marked.is_empty()
}

fn dead_end(overlay: &mut Overlay, cells: &[Cell], said: &str) {
    let board = overlay.sheet.board;
    let cells = cells.iter().filter_map(|&cell| board.ground(cell)).sorted_unstable().dedup().collect_vec();
    overlay.outline(&cells, Ink::line(colour::RED, 2.6));
    overlay.badge(&cells[..cells.len().min(1)], &Badge::solid("!", colour::RED), said);
}
