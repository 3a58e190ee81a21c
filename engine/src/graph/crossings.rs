//! What leftovers give the graph: inferences that cross from one half to the other.

use itertools::Itertools;

use crate::model::Leftovers;
use crate::{Candidate, Digit, DigitSet, Item, Layout, Position, Set};

/// Links through larger halves, or more houses a side, are more than a person follows within a chain.
const LARGEST_HALF: usize = 4;
const MOST_HOUSES: usize = 5;

fn usable(layout: &Layout) -> impl Iterator<Item = (usize, &Leftovers)> {
    let small = layout.leftovers().iter().take_while(|one| one.halves[0].len() <= LARGEST_HALF);
    small.enumerate().filter(|(_, one)| one.houses[0].len() <= MOST_HOUSES)
}

/// Whether any leftovers of the layout give the graph inferences.
pub fn has_crossings(layout: &Layout) -> bool {
    usable(layout).next().is_some()
}

/// One digit in one half of some leftovers, which the other half must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Crossing {
    number: usize,
    side: usize,
    pub digit: Digit,
}

impl Crossing {
    /// Those in which the filled cells of this half have the digit at least as often as the other's.
    pub fn all(position: &Position) -> impl Iterator<Item = Self> {
        usable(position.layout()).flat_map(move |(number, leftovers)| {
            let open = leftovers.halves.iter().flatten().flat_map(|&cell| position.marks(cell).iter());
            let crossings = open.collect::<DigitSet>().iter().cartesian_product(0..2);
            crossings
                .filter(|&(digit, side)| leftovers.surplus(position, side, digit) >= 0)
                .map(move |(digit, side)| Self { number, side, digit })
        })
    }

    fn leftovers(self, position: &Position) -> &Leftovers {
        &position.layout().leftovers()[self.number]
    }

    /// The digit's candidates in this half.
    pub fn here(self, position: &Position) -> impl Iterator<Item = Candidate> + Clone {
        self.leftovers(position)
            .places(position, self.side, self.digit)
            .map(move |cell| cell.with(self.digit))
    }

    /// Its candidates in the other half. One of them is true if one of those [`Self::here`] is.
    pub fn there(self, position: &Position) -> impl Iterator<Item = Candidate> + Clone {
        Self { side: 1 - self.side, ..self }.here(position)
    }

    /// Whether one of those [`Self::there`] is true in any case.
    pub fn is_certain(self, position: &Position) -> bool {
        self.leftovers(position).surplus(position, self.side, self.digit) > 0
    }

    /// Whether at most one of those [`Self::here`] is true, because that holds there.
    pub fn cannot_repeat(self, position: &Position) -> bool {
        self.leftovers(position).cannot_repeat(position, 1 - self.side, self.digit)
    }

    /// Whether it makes `a`, in this half, exclude `b`.
    pub fn excludes(self, position: &Position, a: Candidate, b: Candidate) -> bool {
        self.here(position).contains(&a)
            && (self.there(position).all(|other| position.layout().excludes(other, b))
                || self.here(position).contains(&b) && self.cannot_repeat(position))
    }

    /// The truths that could not all be met if the other half fell short.
    pub fn truths(self, position: &Position) -> impl Iterator<Item = Set> {
        self.leftovers(position).houses[1 - self.side].iter().map(move |&house| Set::House(house, self.digit))
    }

    /// The two halves.
    pub fn halves(self, position: &Position) -> [Item; 2] {
        self.leftovers(position).halves.clone().map(Item::Cells)
    }
}
