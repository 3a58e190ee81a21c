//! An Exocet as a proof and as roles.
//!
//! For each bound digit of each base cell, a lemma says that the cell holds another digit or a target
//! holds this one. Those truths, the base cells and the slots' locked digits are the lock. Each
//! elimination is then a small enumeration of the lock and the few truths that its rule names.

use coverset_engine::{Digit, Premises};

use super::arrangements::needed_truths;
use super::eliminations::{Deduction, Removal};
use super::grid::Grid;
use super::pattern::Pattern;
use crate::technique::*;

/// One or two locks, ready to be cited.
pub(super) struct Lock {
    truths: Vec<Set>,
    lemmas: Vec<(Set, Proof)>,
    roles: Vec<(&'static str, Item)>,
}

impl Lock {
    pub fn new<const W: usize>(grid: &Grid<W>, patterns: &[&Pattern<W>]) -> Self {
        let mut lock = Self { truths: Vec::new(), lemmas: Vec::new(), roles: Vec::new() };
        for pattern in patterns {
            lock.truths.extend(pattern.base.iter().map(Set::Cell));
            lock.roles.push(("base", Item::Cells(pattern.base.iter().collect())));
            for slot in &pattern.slots {
                lock.roles.push(("target", Item::Cells(slot.cells.iter().collect())));
                lock.roles.extend(slot.truth(grid).map(|truth| ("locked", Item::Set(truth))));
                lock.truths.extend(slot.truth(grid));
            }
            for digit in pattern.digits.iter() {
                let in_base = (pattern.base & grid.places(digit)).iter().map(|cell| cell.with(digit));
                let is_bound = pattern.bound.contains(digit);
                lock.roles
                    .push((if is_bound { "bound" } else { "wildcard" }, Item::Candidates(in_base.collect())));
                if is_bound {
                    lock.bind(grid, pattern, digit);
                }
            }
        }
        lock
    }

    fn bind<const W: usize>(&mut self, grid: &Grid<W>, pattern: &Pattern<W>, digit: Digit) {
        let count = pattern.counts(grid).of(digit);
        let lines = count.map_or(Vec::new(), |count| count.truths());
        let covers = count
            .iter()
            .flat_map(|count| &count.covers[0])
            .map(|&cover| Set::House(cover, digit))
            .collect_vec();
        let (places, mut houses) = (grid.places(digit), Vec::new());
        for cell in (pattern.base & places).iter() {
            let refutation = if count.is_some() {
                Proof::Count { truths: lines.clone(), links: covers.clone() }
            } else {
                let needed = needed_truths(grid, pattern, digit, places - pattern.targets, cell);
                houses.extend(&needed);
                Proof::by_truths(grid.maps[digit.index()].sets(needed))
            };
            let others = grid.position.marks(cell).without(digit).iter().map(|other| cell.with(other));
            let truth =
                Set::listed(others.chain((pattern.targets & places).iter().map(|target| target.with(digit))));
            self.truths.push(truth.clone());
            self.lemmas.push((truth, split(cell, [(digit, refutation)])));
        }
        let houses = grid.maps[digit.index()].sets(houses.into_iter().unique());
        for (role, sets) in [("cross-line", lines), ("cover", covers), ("house", houses)] {
            self.roles.extend(sets.into_iter().map(|set| (role, Item::Set(set))));
        }
    }

    /// The lock and `truths` cannot all hold.
    pub fn with(&self, truths: impl IntoIterator<Item = Set>) -> Proof {
        Proof::by_truths(self.truths.iter().cloned().chain(truths).unique())
    }

    /// Refutes the candidates in turn, and then goes on to `rest`.
    pub fn reasoning(self, refutations: Vec<(Candidate, Proof)>, rest: Proof) -> Reasoning {
        let proof = rest.after(refutations);
        let proof =
            self.lemmas.into_iter().rfold(proof, |then, (truth, by)| then.given(Fact::Truth(truth), by));
        Reasoning::new(proof).with_roles(self.roles)
    }
}

/// Refutes each digit of a cell.
pub(super) fn split(cell: Cell, cases: impl IntoIterator<Item = (Digit, Proof)>) -> Proof {
    let cases = cases.into_iter().map(|(digit, proof)| (cell.with(digit), proof)).collect();
    Proof::Split { first: Premises::default(), truth: Set::Cell(cell), cases }
}

impl<const W: usize> Deduction<'_, W> {
    pub(super) fn reasoning(&self) -> Reasoning {
        let (grid, pattern) = (self.grid, self.pattern);
        let lock = Lock::new(grid, &[pattern]);
        let mut refutations = Vec::new();
        for Removal { digit, cells, grounds, .. } in &self.removals {
            for cell in cells.iter() {
                let arranged =
                    grounds.cases.iter().flat_map(|cases| cases.truths_against(grid, pattern, cell));
                refutations
                    .push((cell.with(*digit), lock.with(grounds.truths.iter().cloned().chain(arranged))));
            }
        }
        let rest = if self.placements.is_empty() { Proof::Evident } else { lock.with([]) };
        let mut reasoning = lock.reasoning(refutations, rest);
        let mut rest = self.removals.iter().collect_vec();
        while let Some(&first) = rest.first() {
            let is_alike = |other: &mut &Removal<W>| {
                (other.reason, other.grounds.mirror) == (first.reason, first.grounds.mirror)
            };
            let alike = rest
                .extract_if(.., is_alike)
                .flat_map(|one| one.cells.iter().map(|cell| cell.with(one.digit)));
            reasoning = reasoning.role(first.reason, Item::Candidates(alike.collect()));
            if let Some(mirror) = first.grounds.mirror {
                reasoning = reasoning
                    .role("mirrored", Item::Cells(vec![mirror.target]))
                    .role("mirror-house", Item::House(mirror.house))
                    .roles(
                        "mirror",
                        (!mirror.cells.is_empty()).then(|| Item::Cells(mirror.cells.iter().collect())),
                    );
            }
        }
        reasoning
    }
}
