//! Which candidates are left under a supposition, and how many each truth still has.
//!
//! The scale does not use the engine's propagation, since the order in which it draws singles is Sudoku
//! Explainer's, and decides how a step is rated.

use coverset_engine::propagate::Incidence;
use fixedbitset::FixedBitSet;

/// The candidates that are left under some suppositions. Every call must be given the same truths.
#[derive(Clone)]
pub(crate) struct State {
    pub alive: FixedBitSet,
    /// Per truth, how many of its members are alive.
    pub counts: Vec<u16>,
}

impl State {
    /// Nothing is struck yet.
    pub fn whole(truths: &Incidence) -> Self {
        let mut alive = FixedBitSet::with_capacity(truths.candidate_count());
        alive.insert_range(..);
        Self { alive, counts: truths.sizes() }
    }

    /// Makes a living candidate false.
    #[inline]
    pub fn strike(&mut self, truths: &Incidence, candidate: usize) {
        self.strike_and_report(truths, candidate, |_, _| {});
    }

    /// The same, and tells `report` each truth of the candidate with the number of members left to it.
    #[inline]
    pub fn strike_and_report(
        &mut self,
        truths: &Incidence,
        candidate: usize,
        mut report: impl FnMut(usize, u16),
    ) {
        self.alive.remove(candidate);
        for &truth in truths.sets_of(candidate) {
            self.counts[truth] -= 1;
            report(truth, self.counts[truth]);
        }
    }

    /// The living members of a truth.
    #[inline]
    pub fn members<'a>(
        &'a self,
        truths: &'a Incidence,
        truth: usize,
    ) -> impl Iterator<Item = usize> + Clone + 'a {
        truths.members(truth).iter().copied().filter(|&member| self.alive.contains(member))
    }

    /// The strong links of a candidate: the truths with just it and one other living member, and that member.
    #[inline]
    pub fn partners<'a>(
        &'a self,
        truths: &'a Incidence,
        candidate: usize,
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        let strong = truths.sets_of(candidate).iter().filter(|&&truth| self.counts[truth] == 2);
        strong.filter_map(move |&truth| {
            Some((truth, self.members(truths, truth).find(|&other| other != candidate)?))
        })
    }
}
