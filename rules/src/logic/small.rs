//! Every count of a few truths, by exhaustive search.
//!
//! Suppose that a victim is true. The candidates that share a link with it, the *fins*, are then false. If k - 1
//! links cover the rest of k truths, the victim is refuted. Those links and the ones through the victim make the count.
//!
//! Only irreducible counts are wanted, in which no truth can be spared. There each of the k - 1 links meets two
//! truths or more, since otherwise it could go along with its truth. So the search starts from a truth with a fin, and
//! adds only truths that meet a link which it has chosen already.

use coverset_engine::graph::NodeId;
use coverset_engine::propagate::Incidence;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::pool::Numbered;
use crate::technique::*;

/// Each further truth multiplies the work by about ten.
pub(super) const MOST_TRUTHS: usize = 4;

/// Truths or links, by their places in a [`Scope`].
pub(super) type Numbers = SmallVec<[u32; 8]>;

/// Some of the victims that are being tried, a bit for each.
type Victims = u64;

/// The sets that counts may be made of.
pub(super) struct Scope<'a> {
    pub truths: Vec<&'a Numbered>,
    pub links: Vec<&'a Numbered>,
    truths_of: Incidence,
    links_of: Incidence,
    /// Per link, the truths that it meets but does not equal.
    meeting: Vec<Vec<u32>>,
}

/// Truths, and one link fewer that cover all but the victim's fins.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Refutation {
    pub truths: Numbers,
    pub links: Numbers,
    pub victim: NodeId,
}

impl<'a> Scope<'a> {
    pub fn new(candidate_count: usize, truths: Vec<&'a Numbered>, links: Vec<&'a Numbered>) -> Self {
        let [truths_of, links_of] = [&truths, &links]
            .map(|sets| Incidence::new(candidate_count, sets.iter().map(|set| set.members.iter().copied())));
        let meeting = |link: &&Numbered| {
            let met = link.members.iter().flat_map(|&member| truths_of.sets_of(member));
            met.filter(|&&truth| truths[truth].members != link.members)
                .map(|&truth| truth as u32)
                .unique()
                .collect()
        };
        Self { meeting: links.iter().map(meeting).collect(), truths, links, truths_of, links_of }
    }

    /// The other candidates that share a link with this one.
    fn excluded_by(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let links = self.links_of.sets_of(node).iter();
        links.flat_map(|&link| self.links_of.members(link)).copied().filter(move |&other| other != node)
    }

    /// Refutations by `size` truths of the victims that `are_tried`. Among them are all the irreducible ones.
    pub fn refutations(
        &self,
        size: usize,
        are_tried: &[bool],
        view: &View,
    ) -> Result<FxHashSet<Refutation>, Interrupted> {
        let count = self.links_of.candidate_count();
        let mut search = Growth {
            scope: self,
            size,
            victims: Vec::new(),
            fin_of: vec![0; count],
            nets: vec![0; count],
            truths: Numbers::new(),
            links: Numbers::new(),
            found: FxHashSet::default(),
        };
        for first_fin in 0..count {
            for victims in self
                .excluded_by(first_fin)
                .filter(|&one| are_tried[one])
                .unique()
                .collect_vec()
                .chunks(Victims::BITS as usize)
            {
                search.aim_at(victims, first_fin);
                for &truth in self.truths_of.sets_of(first_fin) {
                    view.interrupt.check()?;
                    let others: SmallVec<[NodeId; 16]> = self
                        .truths_of
                        .members(truth)
                        .iter()
                        .copied()
                        .filter(|&one| one != first_fin)
                        .collect();
                    search.add(truth as u32, &others, search.fin_of[first_fin]);
                }
            }
        }
        Ok(search.found)
    }

    /// Each way to cover the fins by the fewest links through the victim, if `most` are enough.
    pub fn closings(&self, Refutation { truths, links, victim }: &Refutation, most: usize) -> Vec<Numbers> {
        let without = |fins: &[NodeId], link: usize| {
            let mut left = fins.to_vec();
            for member in self.links_of.members(link) {
                left.iter().position(|fin| fin == member).map(|place| left.swap_remove(place));
            }
            left
        };
        let members = truths.iter().flat_map(|&truth| self.truths_of.members(truth as usize)).copied();
        let fins = links.iter().fold(members.collect_vec(), |fins, &link| without(&fins, link as usize));
        let mut ways = vec![(Numbers::new(), fins)];
        for _ in 0..most {
            let longer = ways.iter().filter(|(_, fins)| !fins.is_empty()).flat_map(|(chosen, fins)| {
                let shared = self.links_of.sets_of(fins[0]).iter();
                let shared = shared.filter(|link| self.links_of.sets_of(*victim).contains(link));
                shared
                    .map(|&link| (chosen.iter().copied().chain([link as u32]).collect(), without(fins, link)))
            });
            ways = longer.collect();
            if ways.is_empty() || ways.iter().any(|(_, fins)| fins.is_empty()) {
                break;
            }
        }
        ways.into_iter().filter(|(_, fins)| fins.is_empty()).map(|(chosen, _)| chosen).collect()
    }
}

/// A count as it grows.
struct Growth<'a> {
    scope: &'a Scope<'a>,
    size: usize,
    victims: Vec<NodeId>,
    /// Per candidate, the victims for which it may be a fin.
    fin_of: Vec<Victims>,
    /// Per candidate, the chosen links that hold it less the chosen truths that do.
    nets: Vec<i8>,
    truths: Numbers,
    links: Numbers,
    found: FxHashSet<Refutation>,
}

impl Growth<'_> {
    /// No fin may come before the first, so that a count is not found again from each of its fins.
    fn aim_at(&mut self, victims: &[NodeId], first_fin: NodeId) {
        self.victims = victims.to_vec();
        self.fin_of.fill(0);
        for (bit, &victim) in victims.iter().enumerate() {
            for fin in self.scope.excluded_by(victim).filter(|&fin| fin >= first_fin) {
                self.fin_of[fin] |= 1 << bit;
            }
        }
    }

    fn shift(&mut self, members: &[NodeId], by: i8) {
        members.iter().for_each(|&member| self.nets[member] += by);
    }

    /// Adds a truth, of which the `open` members are still to be accounted for.
    fn add(&mut self, truth: u32, open: &[NodeId], victims: Victims) {
        let members = self.scope.truths_of.members(truth as usize);
        self.truths.push(truth);
        self.shift(members, -1);
        self.cover(open, victims);
        self.shift(members, 1);
        self.truths.pop();
    }

    /// Takes the first uncovered member for a fin, or else covers it by each of its links in turn.
    fn cover(&mut self, open: &[NodeId], victims: Victims) {
        let Some(place) = open.iter().position(|&member| self.nets[member] < 0) else {
            return self.grow(victims);
        };
        let (scope, member, rest) = (self.scope, open[place], &open[place + 1..]);
        if victims & self.fin_of[member] != 0 {
            self.cover(rest, victims & self.fin_of[member]);
        }
        if self.links.len() + 1 == self.size {
            return;
        }
        for &link in scope.links_of.sets_of(member) {
            let meeting = &scope.meeting[link];
            if meeting.len() > 1 && self.truths.last().is_some_and(|truth| meeting.contains(truth)) {
                self.links.push(link as u32);
                self.shift(scope.links_of.members(link), 1);
                self.cover(rest, victims);
                self.shift(scope.links_of.members(link), -1);
                self.links.pop();
            }
        }
    }

    /// Goes on from truths that are all accounted for.
    fn grow(&mut self, victims: Victims) {
        if self.links.len() < self.truths.len() {
            return self.record(victims);
        }
        let (scope, links) = (self.scope, self.links.clone());
        let meeting = |link: &u32| &scope.meeting[*link as usize];
        let meets_one =
            |link: &u32| self.truths.iter().filter(|truth| meeting(link).contains(truth)).count() < 2;
        let sources = links.iter().rposition(meets_one).map_or(&links[..], |place| &links[place..=place]);
        let has_all_links = links.len() + 1 == self.size;
        for (place, link) in sources.iter().enumerate() {
            for &truth in meeting(link) {
                let members = scope.truths_of.members(truth as usize);
                let uncovered = members.iter().filter(|&&member| self.nets[member] <= 0);
                let is_hopeless =
                    has_all_links && uncovered.fold(victims, |left, &member| left & self.fin_of[member]) == 0;
                if !is_hopeless
                    && !self.truths.contains(&truth)
                    && !sources[..place].iter().any(|earlier| meeting(earlier).contains(&truth))
                {
                    self.add(truth, members, victims);
                }
            }
        }
    }

    fn record(&mut self, victims: Victims) {
        if self.truths.len() < self.size || self.links.len() + 1 < self.size {
            return;
        }
        let (mut truths, mut links) = (self.truths.clone(), self.links.clone());
        truths.sort_unstable();
        links.sort_unstable();
        for (_, &victim) in self.victims.iter().enumerate().filter(|(bit, _)| victims >> bit & 1 == 1) {
            if self.scope.truths_of.sets_of(victim).iter().all(|&truth| !truths.contains(&(truth as u32))) {
                self.found.insert(Refutation { truths: truths.clone(), links: links.clone(), victim });
            }
        }
    }
}
