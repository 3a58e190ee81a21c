//! Weak links between candidates: the direct exclusions, what sums and scans forbid together, and what
//! crosses leftovers.

use std::sync::Arc;

use itertools::Itertools;

use super::crossings::Crossing;
use super::{NodeId, Nodes, Numbering};
use crate::fillings::{self, Listing};
use crate::model::Constraint;
use crate::{BitRows, Candidate, DigitSet, Interrupt, Interrupted, Position};

/// A constraint with more open cells than this forbids few pairs, and none that a person would see.
const MOST_OPEN_CELLS: usize = 4;

/// Whether the constraint has enough open cells to give links, and few enough.
pub(super) fn gives_links(position: &Position, constraint: &Constraint) -> bool {
    let open = constraint.cells.iter().filter(|&&cell| position.is_open(cell)).count();
    !constraint.is_pair() && (2..=MOST_OPEN_CELLS).contains(&open)
}

/// Whether `constraint` has no filling with both candidates.
pub(super) fn forbids(position: &Position, constraint: &Constraint, a: Candidate, b: Candidate) -> bool {
    let own = |&cell| {
        [a, b]
            .iter()
            .find(|one| one.cell == cell)
            .map_or(position.candidates(cell), |one| DigitSet::of(one.digit))
    };
    [a, b].iter().all(|one| constraint.cells.contains(&one.cell))
        && gives_links(position, constraint)
        && !fillings::may_fill(position.layout(), constraint, &constraint.cells.iter().map(own).collect_vec())
}

/// Per open candidate, the open candidates that cannot be true with it. [`Grounds`](super::Grounds) proves
/// the links that are not direct.
pub fn weak_links(
    position: &Position,
    numbering: &Numbering,
    interrupt: Interrupt,
) -> Result<BitRows, Interrupted> {
    with_indirect(position, numbering, numbering.exclusions(position).into(), interrupt)
        .map(Arc::unwrap_or_clone)
}

/// The same, given the `direct` ones.
pub(super) fn with_indirect(
    position: &Position,
    numbering: &Numbering,
    mut direct: Arc<BitRows>,
    interrupt: Interrupt,
) -> Result<Arc<BitRows>, Interrupted> {
    let mut pairs = across_leftovers(position, numbering, &direct);
    pairs.extend(constraint_links(position, numbering, interrupt)?);
    if !pairs.is_empty() {
        let rows = Arc::make_mut(&mut direct);
        for (a, b) in pairs.into_iter().filter(|(a, b)| a != b) {
            rows.insert(a, b);
            rows.insert(b, a);
        }
    }
    Ok(direct)
}

/// The weak links that sums and scans give.
fn constraint_links(
    position: &Position,
    numbering: &Numbering,
    interrupt: Interrupt,
) -> Result<Vec<(NodeId, NodeId)>, Interrupted> {
    let mut links = Vec::new();
    for (_, constraint) in position.constraints().filter(|(_, one)| gives_links(position, one)) {
        interrupt.check()?;
        let forbidden = forbidden_pairs(position, constraint).into_iter();
        links.extend(forbidden.filter_map(|(a, b)| numbering.number(a).zip(numbering.number(b))));
    }
    Ok(links)
}

fn forbidden_pairs(position: &Position, constraint: &Constraint) -> Vec<(Candidate, Candidate)> {
    let Some(listing) = Listing::new(position, constraint) else { return Vec::new() };
    let mut forbidden = Vec::new();
    for ((i, &first), (j, &second)) in listing.cells.iter().enumerate().tuple_combinations() {
        let mut partners = vec![DigitSet::EMPTY; position.board().width()];
        listing.iter().for_each(|filling| partners[filling[i].index()] |= DigitSet::of(filling[j]));
        for digit in position.marks(first).iter() {
            let lost = position.marks(second) - partners[digit.index()];
            forbidden.extend(lost.iter().map(|other| (first.with(digit), second.with(other))));
        }
    }
    forbidden
}

/// The weak links that leftovers give. A digit in one half must be in the other too, so it excludes
/// whatever all its places there exclude. If it cannot repeat there, it cannot repeat in its own half.
fn across_leftovers(position: &Position, numbering: &Numbering, direct: &BitRows) -> Vec<(NodeId, NodeId)> {
    let mut pairs = Vec::new();
    for crossing in Crossing::all(position) {
        let here = crossing.here(position).filter_map(|one| numbering.number(one));
        let there: Nodes = crossing.there(position).filter_map(|one| numbering.number(one)).collect();
        if there.is_empty() {
            continue;
        }
        for node in here.clone() {
            let victims = direct.common(&there).filter(|&victim| !direct.row(node).contains(victim));
            pairs.extend(victims.map(|victim| (node, victim)));
        }
        if crossing.cannot_repeat(position) {
            pairs.extend(here.tuple_combinations::<(_, _)>());
        }
    }
    pairs
}
