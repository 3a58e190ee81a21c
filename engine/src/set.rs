//! Sets of candidates, which proofs cite as truths (at least one is true) or links (at most one is).

use crate::{Candidate, Cell, Digit, HouseId, Layout};

/// A set of candidates. Which of them are still possible depends on the position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Set {
    /// Every digit in a cell.
    Cell(Cell),
    /// One digit in every cell of a house.
    House(HouseId, Digit),
    /// These candidates, in order and without repeats.
    Listed(Vec<Candidate>),
}

impl Set {
    /// The set of these candidates.
    pub fn listed(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut candidates: Vec<Candidate> = candidates.into_iter().collect();
        candidates.sort_unstable();
        candidates.dedup();
        Self::Listed(candidates)
    }

    /// Every member, possible or not.
    pub fn members<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = Candidate> + 'a {
        let count = match self {
            Self::Cell(_) => layout.board().width(),
            Self::House(house, _) => layout.house(*house).cells.len(),
            Self::Listed(candidates) => candidates.len(),
        };
        (0..count).map(move |index| match self {
            Self::Cell(cell) => cell.with(Digit(index as u8)),
            Self::House(house, digit) => layout.house(*house).cells[index].with(*digit),
            Self::Listed(candidates) => candidates[index],
        })
    }
}
