//! Chains of almost locked sets. A digit is a *restricted common* of two sets when all its places in
//! one see all its places in the other, so that only one of them holds it. If the first set of a chain
//! lacks z it holds its restricted common, the next set lacks that and holds its own, and so on until
//! the last holds z. So z leaves every cell that sees all its places in both ends.
//!
//! Sets may overlap. A shared cell does not see itself, so it never carries a restricted common.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cover::candidates;
use super::index::{GroupId, Index};
use super::passage::{self, Passage, size_of_sets};
use super::{FAMILY, double_link, size, sweep};
use crate::technique::*;

/// Longer chains are beyond a reader.
const MOST_SETS: usize = 12;

pub(crate) static XZ: Technique = Technique {
    info: FAMILY.rule(
        "als-xz",
        "ALS-XZ",
        6.2,
        "Two almost locked sets cannot both hold one digit, so one of them holds another.",
    ),
    find: |view, findings| {
        by_width!(view.position.layout(), double_link::find(view, findings))?;
        by_width!(view.position.layout(), find(view, findings, 2))
    },
    describe,
};

pub(crate) static XY_WING: Technique = Technique {
    info: FAMILY.rule(
        "als-xy-wing",
        "ALS-XY-Wing",
        7.2,
        "An almost locked set links two others, one of which must hold a digit that they share.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, 3)),
    describe,
};

pub(crate) static CHAIN: Technique = Technique {
    info: FAMILY.rule(
        "als-chain",
        "ALS Chain",
        7.4,
        "Almost locked sets are linked in a row, and one of the two ends holds a digit that they share.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings, MOST_SETS)),
    describe,
};

fn find<const W: usize>(view: &View, findings: &mut Findings, most_sets: usize) -> Search {
    let index = Index::<W>::of(view)?;
    let mut ways = Vec::new();
    for (sets, victim) in sweep::victims(view, index, most_sets)? {
        if size(sets, sets) > findings.size_limit() {
            break;
        }
        view.interrupt.check()?;
        if !findings.is_taken(victim)
            && let Some(chain) = smallest_chain(view, index, victim, findings.size_limit(), &mut ways)
        {
            offer(view, index, findings, &chain);
        }
    }
    Ok(())
}

/// The passage that a true group is the exit of, and the exit before that.
type Way = Option<(Passage, Option<GroupId>)>;

/// The chain of least size that removes `victim`, if that is at most `limit`.
fn smallest_chain<const W: usize>(
    view: &View,
    index: &Index<W>,
    victim: Candidate,
    limit: usize,
    ways: &mut Vec<Way>,
) -> Option<Vec<Passage>> {
    let sets = view.almost_locked_sets();
    let mut is_false = vec![false; index.groups.len()];
    // Per true group, the size so far. Only the ways to the groups that have one are read.
    let mut sizes = vec![limit.saturating_add(1); index.groups.len()];
    ways.resize(index.groups.len(), None);
    let mut queue = BinaryHeap::new();
    let (mut so_far, mut previous) = (0, None);
    let mut entries = &index.struck_by(victim).collect_vec()[..];
    loop {
        for &entry in entries.iter().filter(|&&entry| !std::mem::replace(&mut is_false[entry], true)) {
            for &(exit, set) in index.partners(entry) {
                let total = so_far + size(1, sets[set].cells.len());
                if total < sizes[exit] {
                    (sizes[exit], ways[exit]) = (total, Some((Passage { set, entry, exit }, previous)));
                    queue.push(Reverse((total, exit)));
                }
            }
        }
        let Reverse((total, exit)) = queue.pop()?;
        let group = &index.groups[exit];
        (so_far, previous, entries) = (total, Some(exit), index.rivals(exit));
        if group.digit == victim.digit && group.targets.contains(victim.cell) {
            break;
        }
    }
    let backwards = std::iter::successors(ways[previous?], |&(_, before)| ways[before?]);
    let mut chain = backwards.map(|(passage, _)| passage).collect_vec();
    chain.reverse();
    Some(chain)
}

fn offer<const W: usize>(view: &View, index: &Index<W>, findings: &mut Findings, chain: &[Passage]) {
    let (start, end) = (&index.groups[chain[0].entry], &index.groups[chain[chain.len() - 1].exit]);
    let outcome = Outcome::eliminating(candidates(start.digit, start.targets & end.targets));
    findings.offer(size_of_sets(view, chain), outcome, |_| {
        // A victim strikes both ends, which leaves the cells one clique short.
        let mut cover = index.cover(view, chain);
        chain.iter().tuple_windows().for_each(|(from, to)| index.join(&mut cover, from, to));
        index.with_roles(view, Reasoning::new(cover.proof(view.position)), chain)
    });
}

fn describe(step: &Step, position: &Position) -> Text {
    let closing = if step.name() == double_link::NAME { " - loop" } else { "" };
    passage::texts(step, position).joined(" - ") + closing
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn two_sets_with_a_restricted_common() {
        let puzzle = Case::new("classic").marks("r6c4:68 r1c9:67 r6c9:789 r9c9:79");
        assert_eq!(puzzle.texts("als-xz"), ["(6=8)r6c4 - (8=796)r169c9 => -6 r1c4"]);
    }

    #[test]
    fn a_restricted_common_a_knight_move_apart() {
        let marks = "r3c3:12 r4c5:13 r4c9:23";
        assert_eq!(Case::new("anti-knight").marks(marks).concludes("als-xz"), "-2 r3c79,r4c13");
        Case::new("classic").marks(marks).finds_nothing("als-xz");
    }

    #[test]
    fn a_common_digit_is_not_restricted_if_one_place_is_out_of_sight() {
        Case::new("classic").marks("r6c4:68 r1c9:67 r6c9:789 r9c9:789").finds_nothing("als-xz");
    }

    #[test]
    fn a_wing_needs_three_sets() {
        let puzzle = Case::new("classic").marks("r1c1:12 r1c5:134 r2c5:34 r5c1:256 r5c2:56");
        puzzle.finds_nothing("als-xy-wing");
        let puzzle = Case::new("classic").marks("r1c1:12 r1c5:134 r2c5:34 r5c1:236 r5c2:36");
        puzzle.finds_nothing("als-xz");
        assert_eq!(puzzle.texts("als-xy-wing"), ["(3=62)r5c12 - (2=1)r1c1 - (1=43)r12c5 => -3 r5c5"]);
    }

    #[test]
    fn a_wing_through_a_diagonal() {
        let marks = "r1c1:12 r5c5:134 r5c6:34 r1c9:236 r2c9:36";
        assert_eq!(Case::new("diagonal").marks(marks).concludes("als-xy-wing"), "-3 r5c9");
        Case::new("classic").marks(marks).finds_nothing("als-xy-wing");
    }

    #[test]
    fn a_chain_of_seven_sets_round_a_large_grid() {
        let stairs = "r1c1:12 r1c4:23 r4c4:34 r4c7:45 r7c7:56 r7c2:67 r9c2:78 r9c5:89 r11c5:9A r11c8:AB r2c8:BC r2c11:CD r12c11:1D";
        let puzzle = Case::new("latin").with("size = 13").marks(stairs);
        puzzle.finds_nothing("als-xy-wing");
        assert_eq!(
            puzzle.texts("als-chain"),
            ["(1=D)r12c11 - (D=CB)r2c8,r2c11 - (B=A9)r11c5,r11c8 - (9=87)r9c2,r9c5 - (7=65)r7c2,r7c7 - \
                 (5=43)r4c4,r4c7 - (3=21)r1c1,r1c4 => -1 r1c11,r12c1"]
        );
    }
}
