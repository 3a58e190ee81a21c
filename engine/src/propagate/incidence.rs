//! Which candidates each set has, and which sets each candidate is in.

/// Sets of numbered candidates, indexed in both directions. The lists lie end to end, since these tables
/// are built for every position and a vector for each list would cost an allocation.
#[derive(Default)]
pub struct Incidence {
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

    /// The number of candidates that it was made for.
    pub fn candidate_count(&self) -> usize {
        self.set_starts.len().saturating_sub(1)
    }

    /// Per set, its number of members.
    pub fn sizes(&self) -> Vec<u16> {
        self.member_starts.windows(2).map(|bounds| (bounds[1] - bounds[0]) as u16).collect()
    }
}
