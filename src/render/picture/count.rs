//! The two sides of a count, in two colours.

use std::collections::BTreeMap;

use coverset_engine::model::{Condition, Constraint};
use coverset_engine::propagate::{Marks, Parts};
use coverset_engine::{Cell, Fact, Position, Proof, Step};
use itertools::Itertools;

use super::badge::Badge;
use super::ink::{Ink, colour};
use super::roles::Overlay;

/// The roles of a count, which its sides stand for.
pub(super) const ROLES: [&str; 3] = ["one-side", "other-side", "derived"];

/// Cells with their multiples, which are negative on the second side.
struct Sides {
    terms: Vec<(Cell, i64)>,
    titles: [&'static str; 2],
}

impl Sides {
    /// `alone` is the title of a side that has none against it.
    fn new(terms: impl Iterator<Item = (Cell, i64)>, alone: &'static str) -> Self {
        let terms = terms.into_grouping_map().sum().into_iter().filter(|term| term.1 != 0).collect_vec();
        if terms.iter().map(|term| term.1 > 0).all_equal() {
            Self { terms: terms.iter().map(|&(cell, by)| (cell, by.abs())).collect(), titles: [alone; 2] }
        } else {
            Self { terms, titles: ["one side of the count", "the other side"] }
        }
    }

    fn of(position: &Position, part: &Proof) -> Option<Self> {
        match part {
            Proof::Lemma {
                fact: Fact::Sum(Constraint { cells, condition: Condition::Sum(sum), .. }),
                ..
            } => Some(Self::new(cells.iter().copied().zip(sum.weights.iter().copied()), "cells left over")),
            Proof::Bound(bound) => {
                let marks = Marks::through_all_pairs(position);
                let parts = Parts::new(position, &marks, bound)?;
                let terms = || parts.parts.iter().flat_map(|part| &part.terms).copied();
                if bound.scores.is_empty() || terms().any(|term| term.1 < 0) {
                    return Some(Self::new(terms(), "cells counted"));
                }
                // With nothing against them, the cells that need the digits stand against the rest.
                let needy = parts.parts.iter().filter(|part| parts.least(part, 1, marks.all()) > Some(0));
                let needy = needy.flat_map(|part| &part.terms).map(|term| term.0).collect_vec();
                let signed = |(cell, by): (Cell, i64)| (cell, if needy.contains(&cell) { by } else { -by });
                Some(Self {
                    terms: terms().into_grouping_map().sum().into_iter().map(signed).collect(),
                    titles: ["cells that need the counted digits", "the other cells"],
                })
            }
            _ => None,
        }
    }
}

/// Where joined counts share a cell, the first one colours it.
pub(super) fn draw(overlay: &mut Overlay, step: &Step) {
    if !step.reasoning.roles.iter().any(|(role, _)| ROLES.contains(role)) {
        return;
    }
    let (position, mut cells) = (overlay.position, BTreeMap::new());
    let inks = [Ink::solid(colour::BLUE).faint(0.26), Ink::solid(colour::ORANGE).faint(0.34)];
    for Sides { terms, titles } in step.reasoning.proof.parts().filter_map(|part| Sides::of(position, part)) {
        for (cell, times) in terms.into_iter().sorted_unstable() {
            let Some(cell) = position.board().ground(cell) else { continue };
            cells.entry(cell).or_insert((times, titles[usize::from(times < 0)]));
        }
    }
    for (is_second, ink) in [false, true].into_iter().zip(inks) {
        let side = cells.iter().filter(|(_, (times, _))| (*times < 0) == is_second).collect_vec();
        let Some((_, (_, title))) = side.first() else { continue };
        let members = side.iter().map(|one| *one.0).collect_vec();
        overlay.tint(&members, ink);
        // Hatching tells the second side from the first where colour does not.
        let hatching = Ink::line(colour::ORANGE, 1.0).faint(0.55);
        if is_second {
            members.iter().for_each(|&cell| overlay.areas.hatch(overlay.sheet.centre(cell), 30.0, hatching));
        }
        overlay.legend.add(*title, |sample| {
            sample.swatch(ink);
            if is_second {
                sample.hatch(Default::default(), 8.0, hatching);
            }
        });
    }
    for (&cell, &(times, _)) in cells.iter().filter(|(_, (times, _))| times.abs() > 1) {
        let badge = Badge::hollow(format!("×{}", times.abs()), colour::PENCIL);
        overlay.badge(&[cell], &badge, format!("counts {} times", times.abs()));
    }
}
