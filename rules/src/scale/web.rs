//! A position as the scale's chains see it: open candidates, the truths that they lie in and the
//! candidates that they exclude, all in [canonical](super::canonical) order.
//!
//! The truths and weak links are those of the link graph's plain tier. The graph's edges are not built,
//! since a dynamic chain gains strong links as it goes.

use coverset_engine::graph::{Grounds, Numbering, weak_links};
use coverset_engine::model::{Condition, Constraint, House};
use coverset_engine::{ConstraintId, Interrupt};
use fixedbitset::FixedBitSet;

use super::canonical::{self, Group};
use crate::technique::*;
use coverset_engine::propagate::Incidence;

/// Memory grows with the square of the candidates. A hard 25x25 has about a third of these.
const MOST_NODES: usize = 4096;

/// An open candidate by its number.
pub(super) type Node = usize;

/// What a truth is, in the order in which inferences are drawn from them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Cell,
    Box,
    /// Any other truth of one digit.
    Digit,
    Mixed,
}

pub(super) struct Truth {
    pub set: Set,
    pub kind: Kind,
    pub members: Vec<Node>,
}

/// A constraint that says more than that cells differ, with its open candidates.
pub(super) struct Clue {
    pub id: ConstraintId,
    pub members: Vec<Node>,
}

#[derive(Default)]
pub(super) struct Web {
    pub candidates: Vec<Candidate>,
    pub truths: Vec<Truth>,
    pub clues: Vec<Clue>,
    pub truth_index: Incidence,
    pub clue_index: Incidence,
    /// Per node, those that it excludes: in its cell, then in its box, then elsewhere.
    pub excluded: Vec<Vec<Node>>,
    /// The same as sets.
    pub victims: Vec<FixedBitSet>,
}

impl Web {
    /// The web of a view's position. It is empty if there are too many candidates.
    pub fn of<'a>(view: &'a View) -> Result<&'a Self, Interrupted> {
        view.derived(|| {
            let numbering = Numbering::new(view.position);
            if numbering.all().len() > MOST_NODES {
                return Ok(Self::default());
            }
            Self::in_reading_order(view.position, &numbering, view.interrupt)?.canonical(view.interrupt)
        })
    }

    /// The nodes, truths, clues and exclusions, without the tables that index them.
    fn in_reading_order(
        position: &Position,
        numbering: &Numbering,
        interrupt: Interrupt,
    ) -> Result<Self, Interrupted> {
        let (layout, candidates) = (position.layout(), numbering.all());
        let rows = weak_links(position, numbering, interrupt)?;
        let excluded = (0..candidates.len()).map(|node| rows.row(node).ones().collect_vec()).collect_vec();
        let kind_of = |set: &Set, members: &[Node]| match set {
            Set::Cell(_) => Kind::Cell,
            Set::House(house, _) if layout.house(*house).kind == House::BOX => Kind::Box,
            _ if members.iter().map(|&member| candidates[member].digit).all_equal() => Kind::Digit,
            _ => Kind::Mixed,
        };
        let truths = numbering.truths(position).into_iter().filter(|truth| !truth.members.is_empty());
        let truths = truths.map(|truth| Truth {
            kind: kind_of(&truth.set, &truth.members),
            set: truth.set,
            members: truth.members.into_vec(),
        });
        let says_more = |(_, constraint): &(_, &Constraint)| !matches!(&constraint.condition, Condition::Pair(table) if table.only_forbids_repeats());
        let clues = position.constraints().filter(says_more).map(|(id, constraint)| {
            let open = constraint
                .cells
                .iter()
                .flat_map(|&cell| position.marks(cell).iter().map(move |digit| cell.with(digit)));
            Clue { id, members: open.filter_map(|one| numbering.number(one)).collect() }
        });
        let clues = clues.filter(|clue| !clue.members.is_empty()).collect();
        Ok(Self {
            candidates: candidates.to_vec(),
            truths: truths.collect(),
            clues,
            excluded,
            ..Self::default()
        })
    }

    fn canonical(mut self, interrupt: Interrupt) -> Result<Self, Interrupted> {
        let truths =
            self.truths.iter().map(|truth| Group { kind: 1 + truth.kind as u64, members: &truth.members });
        let clues = self.clues.iter().map(|clue| Group { kind: 0, members: &clue.members });
        let order = canonical::order(&self.excluded, &truths.chain(clues).collect_vec(), interrupt)?;
        let mut renamed = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| renamed[old] = new);
        let rename = |nodes: &mut Vec<Node>| {
            nodes.iter_mut().for_each(|node| *node = renamed[*node]);
            nodes.sort_unstable();
        };
        self.truths.iter_mut().for_each(|truth| rename(&mut truth.members));
        self.truths.sort_unstable_by(|a, b| (a.kind, &a.members).cmp(&(b.kind, &b.members)));
        self.clues.iter_mut().for_each(|clue| rename(&mut clue.members));
        self.clues.sort_by(|a, b| (a.members.len(), &a.members).cmp(&(b.members.len(), &b.members)));
        self.candidates = order.iter().map(|&old| self.candidates[old]).collect();
        self.truth_index =
            Incidence::new(order.len(), self.truths.iter().map(|truth| truth.members.iter().copied()));
        self.clue_index =
            Incidence::new(order.len(), self.clues.iter().map(|clue| clue.members.iter().copied()));
        let mut unordered = std::mem::take(&mut self.excluded);
        let mut rest = FixedBitSet::with_capacity(order.len());
        for (node, &old) in order.iter().enumerate() {
            let mut list = std::mem::take(&mut unordered[old]);
            list.drain(..).for_each(|other| rest.insert(renamed[other]));
            self.victims.push(rest.clone());
            for &member in
                self.truth_index.sets_of(node).iter().flat_map(|&truth| &self.truths[truth].members)
            {
                if rest.contains(member) {
                    rest.remove(member);
                    list.push(member);
                }
            }
            list.extend(rest.ones());
            rest.clear();
            self.excluded.push(list);
        }
        Ok(self)
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.candidates.len()
    }

    /// An empty set of nodes.
    pub fn no_nodes(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.candidates.len())
    }

    pub fn have_one_digit(&self, a: Node, b: Node) -> bool {
        self.candidates[a].digit == self.candidates[b].digit
    }

    /// What a proof must cite for those of `pairs` that exclude each other.
    pub fn grounds(&self, position: &Position, pairs: impl IntoIterator<Item = (Node, Node)>) -> Grounds {
        let mut grounds = Grounds::default();
        for (a, b) in pairs.into_iter().filter(|&(a, b)| self.victims[a].contains(b)) {
            grounds.extend(&Grounds::between(position, &[self.candidates[a]], &[self.candidates[b]]));
        }
        grounds.constraints = grounds.constraints.into_iter().unique().collect();
        grounds
    }
}
