//! Doubly linked sets. Two almost locked sets have two digits to spare between them. If they share two
//! restricted commons, each of which only one of them can hold, nothing is left to spare: each of
//! those two digits is in one of the sets, and every other digit is in its own.

use super::cover::Cover;
use super::index::Index;
use super::passage::{Passage, size_of_sets};
use crate::technique::*;

pub(super) const NAME: &str = "Doubly Linked ALS-XZ";

pub(super) fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let index = Index::<W>::of(view)?;
    let count = view.almost_locked_sets().len();
    // Per set, the last set found to be linked to it, and the two groups of that link.
    let mut links = vec![(usize::MAX, 0, 0); count];
    for first in 0..count {
        view.interrupt.check()?;
        for &exit in index.groups_in(first) {
            for &entry in index.rivals(exit) {
                for &second in index.sets_with(entry).iter().rev().take_while(|&&second| second > first) {
                    let (linked, own, other) = std::mem::replace(&mut links[second], (first, exit, entry));
                    if linked == first {
                        let there = Passage { set: first, entry: own, exit };
                        offer(view, index, findings, [there, Passage { set: second, entry, exit: other }]);
                    }
                }
            }
        }
    }
    Ok(())
}

fn offer<const W: usize>(view: &View, index: &Index<W>, findings: &mut Findings, passages: [Passage; 2]) {
    let [there, back] = &passages;
    let size = size_of_sets(view, &passages);
    if size > findings.size_limit() || !(has_victims(index, there, back) || has_victims(index, back, there)) {
        return;
    }
    let mut cover: Cover<W> = index.cover(view, &passages);
    index.join(&mut cover, there, back);
    index.join(&mut cover, back, there);
    findings.offer(size, cover.locked_outcome(view.position, &index.places), |_| {
        index.with_roles(view, Reasoning::new(cover.proof(view.position)).named(NAME), &passages)
    });
}

/// Whether the other digits of `from`, or its link to `to`, remove anything. Most loops do not.
fn has_victims<const W: usize>(index: &Index<W>, from: &Passage, to: &Passage) -> bool {
    let shared = index.groups[from.exit].targets & index.groups[to.entry].targets;
    !shared.is_empty() || index.groups_in(from.set).len() > 2
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn both_links_and_all_other_digits_are_locked() {
        let puzzle = Case::new("classic").marks("r1c1:13 r2c1:23 r1c5:14 r2c5:24");
        assert_eq!(
            puzzle.solve("als-xz")[0],
            "(3=14)r1c15 - (4=23)r2c15 - loop => -1 r1c2346789, -2 r2c2346789, -3 r123c23,r3456789c1, \
                 -4 r123c46,r3456789c5"
        );
    }

    #[test]
    fn one_link_runs_along_a_diagonal() {
        let marks = "r1c1:13 r1c2:23 r5c5:14 r5c2:24";
        let first = &Case::new("diagonal").marks(marks).solve("als-xz")[0];
        assert!(first.starts_with("(1=32)r1c12 - (2=41)r5c25 - loop => -1 r1c59,r2c2,r3c3,r4c4,"), "{first}");
    }

    #[test]
    fn with_one_link_the_other_digits_stay() {
        let puzzle = Case::new("classic").marks("r1c1:13 r2c1:23 r1c5:14 r4c5:24");
        assert_eq!(puzzle.concludes("als-xz"), "-2 r2c5,r4c1");
    }
}
