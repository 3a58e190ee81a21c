//! The open candidates of a position and its open truths, by number.

use fixedbitset::FixedBitSet;

use super::NodeId;
use crate::{Candidate, Fact, Position, Set, by_width};

/// A truth that no filled cell satisfies yet.
#[derive(Clone, Debug)]
pub struct Truth {
    /// What it is.
    pub set: Set,
    /// Its open candidates.
    pub members: Vec<NodeId>,
}

/// The open candidates of a position, numbered in reading order.
#[derive(Clone, Debug)]
pub struct Numbering {
    candidates: Vec<Candidate>,
    /// Per candidate of the board, its number or [`CLOSED`].
    numbers: Vec<u16>,
    size: usize,
}

/// There are at most half as many candidates.
const CLOSED: u16 = u16::MAX;

impl Numbering {
    /// Numbers the open candidates of `position`.
    pub fn new(position: &Position) -> Self {
        let board = position.board();
        let (mut candidates, mut numbers) =
            (Vec::with_capacity(board.candidate_count()), vec![CLOSED; board.candidate_count()]);
        for candidate in position.open_candidates() {
            numbers[board.index_of(candidate)] = candidates.len() as u16;
            candidates.push(candidate);
        }
        Self { candidates, numbers, size: board.width() }
    }

    /// Every open candidate, in the order of their numbers.
    #[inline]
    pub fn all(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The number of `candidate`, if it is open.
    #[inline]
    pub fn number(&self, candidate: Candidate) -> Option<NodeId> {
        let number = self.numbers[candidate.cell.index() * self.size + candidate.digit.index()];
        (number != CLOSED).then_some(number.into())
    }

    /// Per open candidate, the open candidates that it directly excludes.
    pub fn exclusions(&self, position: &Position) -> Vec<FixedBitSet> {
        by_width!(position.layout(), exclusions(self, position))
    }

    /// The open cells, the digits missing from full houses, and the derived truths still open.
    pub fn truths(&self, position: &Position) -> Vec<Truth> {
        let (layout, mut truths) = (position.layout(), Vec::with_capacity(self.candidates.len()));
        for cell in position.open_cells() {
            let members = position.marks(cell).iter().filter_map(|digit| self.number(cell.with(digit)));
            truths.push(Truth { set: Set::Cell(cell), members: self.gathered(members) });
        }
        for (id, house) in layout.full_houses() {
            let filled = house.cells.iter().filter(|&&cell| !position.is_open(cell));
            for digit in filled
                .fold(layout.board().digits(), |missing, &cell| missing - position.candidates(cell))
                .iter()
            {
                let members = house.cells.iter().filter_map(|cell| self.number(cell.with(digit)));
                truths.push(Truth { set: Set::House(id, digit), members: self.gathered(members) });
            }
        }
        let derived = position.facts().iter().filter_map(|fact| match fact {
            Fact::Truth(set) => Some(set.clone()),
            _ => None,
        });
        let open = |set: Set| {
            let members =
                position.live(&set).map(|candidate| self.number(candidate)).collect::<Option<_>>()?;
            Some(Truth { set, members })
        };
        truths.extend(derived.filter_map(open));
        truths
    }

    /// A list that never has to grow.
    fn gathered(&self, members: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let mut list = Vec::with_capacity(self.size);
        members.for_each(|member| list.push(member));
        list
    }
}

fn exclusions<const W: usize>(numbering: &Numbering, position: &Position) -> Vec<FixedBitSet> {
    let (layout, places) = (position.layout(), position.places::<W>());
    let row = |&candidate: &Candidate| {
        let Candidate { cell, digit } = candidate;
        let mut row = FixedBitSet::with_capacity(numbering.candidates.len());
        let mut exclude =
            |other: Candidate| numbering.number(other).into_iter().for_each(|other| row.insert(other));
        position.marks(cell).without(digit).iter().for_each(|other| exclude(cell.with(other)));
        (layout.peer_set(cell) & places[digit.index()]).iter().for_each(|peer| exclude(peer.with(digit)));
        for (other, digits) in layout.pair_exclusions(candidate) {
            digits.iter().for_each(|digit| exclude(other.with(digit)));
        }
        row
    };
    numbering.candidates.iter().map(row).collect()
}
