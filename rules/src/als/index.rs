//! The almost locked sets of one position, indexed by how they act on each other.
//!
//! Many sets have a digit in the very same cells, so inferences are kept between those *groups*,
//! which are far fewer than the pairs of sets.

use coverset_engine::Digit;
use coverset_engine::graph::AlmostLockedSet;
use rustc_hash::FxHashMap;

use super::cover::seeing;
use crate::technique::*;
use coverset_engine::propagate::Incidence;

/// A set by its place in [`View::almost_locked_sets`].
pub(super) type SetId = usize;
/// A group by its place in [`Index::groups`].
pub(super) type GroupId = usize;

/// The places of one digit in a set. It is true if the digit is in one of them.
pub(super) struct Group<const W: usize> {
    pub digit: Digit,
    pub places: CellSet<W>,
    /// The cells that lose the digit if the group is true. There is at least one.
    pub targets: CellSet<W>,
}

pub(super) struct Index<const W: usize> {
    /// Per digit, the open cells that may hold it.
    pub places: Vec<CellSet<W>>,
    pub groups: Vec<Group<W>>,
    /// Per digit, its groups.
    of_digit: Vec<Vec<GroupId>>,
    /// The groups of each set, and the sets of each group.
    membership: Incidence,
    /// The lists of [`Self::partners`] and [`Self::rivals`] end to end, and where each group's start.
    partners: Vec<(GroupId, SetId)>,
    rivals: Vec<GroupId>,
    starts: Vec<[usize; 2]>,
}

impl<const W: usize> Index<W> {
    /// The index of the view's position, built on first use.
    pub fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        view.derived(|| {
            let mut index = Self::of_groups(view.position, view.almost_locked_sets());
            index.connect(view)?;
            Ok(index)
        })
    }

    /// The groups of a set. A digit that no cell outside depends on has none.
    pub fn groups_in(&self, set: SetId) -> &[GroupId] {
        self.membership.members(set)
    }

    /// The sets that have a group, smallest first.
    pub fn sets_with(&self, group: GroupId) -> &[SetId] {
        self.membership.sets_of(group)
    }

    /// The groups that are true if `group` is false, each with the smallest set that says so.
    pub fn partners(&self, group: GroupId) -> &[(GroupId, SetId)] {
        &self.partners[self.starts[group][0]..self.starts[group + 1][0]]
    }

    /// The groups that are false if `group` is true: their digit is a restricted common of the two sets.
    pub fn rivals(&self, group: GroupId) -> &[GroupId] {
        &self.rivals[self.starts[group][1]..self.starts[group + 1][1]]
    }

    /// The groups that are false if `candidate` is true.
    pub fn struck_by(&self, candidate: Candidate) -> impl Iterator<Item = GroupId> {
        let groups = self.of_digit[candidate.digit.index()].iter().copied();
        groups.filter(move |&group| self.groups[group].targets.contains(candidate.cell))
    }

    fn of_groups(position: &Position, sets: &[AlmostLockedSet]) -> Self {
        let places = position.places::<W>();
        let mut of_digit = vec![Vec::new(); places.len()];
        let (mut groups, mut members, mut starts) =
            (Vec::with_capacity(2 * sets.len()), Vec::with_capacity(4 * sets.len()), vec![0]);
        let mut known = FxHashMap::with_capacity_and_hasher(2 * sets.len(), Default::default());
        for set in sets {
            let cells: CellSet<W> = set.cells.iter().copied().collect();
            for digit in set.digits.iter() {
                let own = cells & places[digit.index()];
                let targets = seeing(position, own, places[digit.index()]);
                if !targets.is_empty() {
                    members.push(*known.entry((digit, own)).or_insert_with(|| {
                        of_digit[digit.index()].push(groups.len());
                        groups.push(Group { digit, places: own, targets });
                        groups.len() - 1
                    }));
                }
            }
            starts.push(members.len());
        }
        let lists = starts.windows(2).map(|bounds| members[bounds[0]..bounds[1]].iter().copied());
        let membership = Incidence::new(groups.len(), lists);
        Self {
            places,
            groups,
            of_digit,
            membership,
            partners: Vec::new(),
            rivals: Vec::new(),
            starts: vec![[0; 2]],
        }
    }

    fn connect(&mut self, view: &View) -> Search {
        // The groups that start at each candidate. A rival starts at a target.
        let digit_count = self.places.len();
        let slot = |cell: Cell, digit: Digit| cell.index() * digit_count + digit.index();
        let firsts =
            self.groups.iter().map(|group| group.places.iter().take(1).map(|cell| slot(cell, group.digit)));
        let starting_at = Incidence::new(view.position.board().variable_count() * digit_count, firsts);
        let mut last_partner_of = vec![GroupId::MAX; self.groups.len()];
        let (mut partners, mut rivals) =
            (Vec::with_capacity(8 * self.groups.len()), Vec::with_capacity(8 * self.groups.len()));
        // Each entry is added and perhaps taken back: a branch on whether it counts could not be foreseen.
        for id in 0..self.groups.len() {
            if id % 64 == 0 {
                view.interrupt.check()?;
            }
            let group = &self.groups[id];
            last_partner_of[id] = id;
            for &set in self.sets_with(id) {
                for &other in self.groups_in(set) {
                    let is_known = std::mem::replace(&mut last_partner_of[other], id) == id;
                    partners.push((other, set));
                    partners.truncate(partners.len() - usize::from(is_known));
                }
            }
            for cell in group.targets.iter() {
                for &other in starting_at.sets_of(slot(cell, group.digit)).iter().rev() {
                    rivals.push(other);
                    rivals.truncate(
                        rivals.len() - usize::from(!self.groups[other].places.is_subset(group.targets)),
                    );
                }
            }
            self.starts.push([partners.len(), rivals.len()]);
        }
        (self.partners, self.rivals) = (partners, rivals);
        Ok(())
    }
}
