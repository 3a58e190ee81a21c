//! The open candidates of a position and its open truths, by number.

use smallvec::SmallVec;

use super::NodeId;
use crate::model::MAX_DIGITS;
use crate::{BitRows, Candidate, Fact, Position, Set, by_width};

/// Nodes, of which there are seldom more than a few.
pub type Nodes = SmallVec<[NodeId; 6]>;

/// A truth that no filled cell satisfies yet.
#[derive(Clone, Debug)]
pub struct Truth {
    /// What it is.
    pub set: Set,
    /// Its open candidates.
    pub members: Nodes,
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
        Some(self.open_number(candidate)).filter(|&number| number != CLOSED.into())
    }

    /// Per open candidate, the open candidates that it directly excludes.
    pub fn exclusions(&self, position: &Position) -> BitRows {
        by_width!(position.layout(), exclusions(self, position))
    }

    /// The open cells, the digits missing from full houses, and the derived truths still open.
    pub fn truths(&self, position: &Position) -> Vec<Truth> {
        let (layout, mut truths) = (position.layout(), Vec::with_capacity(self.candidates.len()));
        let mut first = 0;
        for cell in position.open_cells() {
            let members = first..first + position.marks(cell).len();
            first = members.end;
            truths.push(Truth { set: Set::Cell(cell), members: members.collect() });
        }
        for (id, house) in layout.full_houses() {
            let filled = house.cells.iter().filter(|&&cell| !position.is_open(cell));
            let missing =
                filled.fold(layout.board().digits(), |missing, &cell| missing - position.candidates(cell));
            let mut places = [0; MAX_DIGITS];
            for digit in missing.iter() {
                places[digit.index()] = truths.len();
                truths.push(Truth { set: Set::House(id, digit), members: Nodes::new() });
            }
            for &cell in &house.cells {
                for digit in (position.marks(cell) & missing).iter() {
                    truths[places[digit.index()]].members.push(self.open_number(cell.with(digit)));
                }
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

    /// The number of a candidate that is known to be open.
    #[inline]
    fn open_number(&self, candidate: Candidate) -> NodeId {
        self.numbers[candidate.cell.index() * self.size + candidate.digit.index()].into()
    }
}

fn exclusions<const W: usize>(numbering: &Numbering, position: &Position) -> BitRows {
    let (layout, places) = (position.layout(), position.places::<W>());
    let mut rows = BitRows::new(numbering.candidates.len(), numbering.candidates.len());
    for (node, &candidate) in numbering.candidates.iter().enumerate() {
        let Candidate { cell, digit } = candidate;
        let mut exclude = |other: Candidate| rows.insert(node, numbering.open_number(other));
        position.marks(cell).without(digit).iter().for_each(|other| exclude(cell.with(other)));
        (layout.peer_set(cell) & places[digit.index()]).iter().for_each(|peer| exclude(peer.with(digit)));
        for (other, digits) in layout.pair_exclusions(candidate) {
            (digits & position.marks(other)).iter().for_each(|digit| exclude(other.with(digit)));
        }
    }
    rows
}
