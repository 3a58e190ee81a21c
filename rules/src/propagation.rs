//! The bookkeeping of unit propagation, which forcing nets, general logic and the scale's chains share:
//! which candidates are left under a supposition, and how many each truth still has.
//!
//! Each of the three keeps its own queue. The order in which singles are drawn decides which
//! contradiction is met first, and so which step is shown and how it is rated. The checker shares none
//! of this, so that a fault here cannot vouch for itself.

use fixedbitset::FixedBitSet;

/// Sets of numbered candidates, indexed in both directions. The lists lie end to end, since these tables
/// are built for every position and a vector for each list would cost an allocation.
#[derive(Default)]
pub(crate) struct Incidence {
    members: Vec<usize>,
    member_starts: Vec<usize>,
    sets: Vec<usize>,
    set_starts: Vec<usize>,
}

impl Incidence {
    /// Indexes `lists`, whose members are below `candidate_count`.
    pub fn new(candidate_count: usize, lists: impl Iterator<Item = impl IntoIterator<Item = usize>>) -> Self {
        let (mut members, mut member_starts) = (Vec::with_capacity(4 * candidate_count), vec![0]);
        for list in lists {
            list.into_iter().for_each(|member| members.push(member));
            member_starts.push(members.len());
        }
        // A counting sort: find where each candidate's list ends, then fill it from the back.
        let mut set_starts = vec![0; candidate_count + 1];
        members.iter().for_each(|&member| set_starts[member] += 1);
        (0..candidate_count).for_each(|candidate| set_starts[candidate + 1] += set_starts[candidate]);
        let mut sets = vec![0; members.len()];
        for (set, bounds) in member_starts.windows(2).enumerate().rev() {
            for &member in &members[bounds[0]..bounds[1]] {
                set_starts[member] -= 1;
                sets[set_starts[member]] = set;
            }
        }
        Self { members, member_starts, sets, set_starts }
    }

    /// The candidates of a set, in the order given.
    #[inline]
    pub fn members(&self, set: usize) -> &[usize] {
        &self.members[self.member_starts[set]..self.member_starts[set + 1]]
    }

    /// The sets that hold a candidate, in order.
    #[inline]
    pub fn sets_of(&self, candidate: usize) -> &[usize] {
        &self.sets[self.set_starts[candidate]..self.set_starts[candidate + 1]]
    }
}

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
        let mut alive = FixedBitSet::with_capacity(truths.set_starts.len().saturating_sub(1));
        alive.insert_range(..);
        let counts = truths.member_starts.windows(2).map(|bounds| (bounds[1] - bounds[0]) as u16);
        Self { alive, counts: counts.collect() }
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

    /// Undoes the striking of a candidate.
    #[inline]
    pub fn restore(&mut self, truths: &Incidence, candidate: usize) {
        self.alive.insert(candidate);
        truths.sets_of(candidate).iter().for_each(|&truth| self.counts[truth] += 1);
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
