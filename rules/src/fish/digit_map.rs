//! The truths and links of each digit as cell sets, shared by every fish and template rule.

use coverset_engine::model::House;
use coverset_engine::{Digit, HouseId, Layout};

use crate::technique::*;

/// What a set counts as in a fish's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Row,
    Column,
    Box,
    Other,
}

impl Kind {
    pub fn of(layout: &Layout, set: &Set) -> Self {
        match set {
            Set::House(house, _) => Self::of_house(layout.house(*house)),
            _ => Self::Other,
        }
    }

    fn of_house(house: &House) -> Self {
        match house.kind.as_str() {
            House::ROW => Self::Row,
            House::COLUMN => Self::Column,
            House::BOX => Self::Box,
            _ => Self::Other,
        }
    }
}

/// The places of a digit in a house, or in a derived truth.
pub(crate) struct Sector<const W: usize> {
    pub set: Set,
    pub kind: Kind,
    pub cells: CellSet<W>,
}

/// Where one digit may still go.
pub(crate) struct DigitMap<const W: usize> {
    pub digit: Digit,
    pub places: CellSet<W>,
    /// The cells in which it has been entered.
    pub filled: CellSet<W>,
    /// The houses, each at the index of its id, and then the derived truths that are no houses.
    pub sectors: Vec<Sector<W>>,
    /// The sectors that must hold the digit and do not yet.
    pub truths: Vec<usize>,
}

/// The kind and the cells of each house.
pub(crate) struct Houses<const W: usize>(pub Vec<(Kind, CellSet<W>)>);

impl<const W: usize> Houses<W> {
    pub fn of(layout: &Layout) -> &Self {
        layout.derived(|layout| {
            let outline =
                |(_, house): (_, &House)| (Kind::of_house(house), house.cells.iter().copied().collect());
            Self(layout.houses().map(outline).collect())
        })
    }
}

impl<const W: usize> DigitMap<W> {
    /// The map of each digit, in order.
    pub fn all<'a>(view: &'a View) -> Result<&'a [Self], Interrupted> {
        let position = view.position;
        let maps = view.derived::<Vec<Self>>(|| {
            let mut filled = vec![CellSet::EMPTY; position.board().width()];
            for (cell, digit) in
                position.board().variables().filter_map(|cell| Some((cell, position.digit(cell)?)))
            {
                filled[digit.index()] = filled[digit.index()].with(cell);
            }
            let digits = itertools::izip!(position.board().digits().iter(), position.places(), filled);
            Ok(digits.map(|(digit, places, filled)| Self::new(position, digit, places, filled)).collect())
        })?;
        Ok(maps)
    }

    fn new(position: &Position, digit: Digit, places: CellSet<W>, filled: CellSet<W>) -> Self {
        let layout = position.layout();
        let Houses(houses) = Houses::<W>::of(layout);
        let mut map = Self {
            digit,
            places,
            filled,
            sectors: Vec::with_capacity(houses.len()),
            truths: Vec::with_capacity(houses.len()),
        };
        for (id, &(kind, cells)) in (0..).map(HouseId).zip(houses) {
            if !cells.meets(filled) && layout.is_full(id) {
                map.truths.push(id.index());
            }
            map.sectors.push(Sector { set: Set::House(id, digit), kind, cells: cells & places });
        }
        for fact in position.facts() {
            if let Fact::Truth(set) = fact
                && position.live(set).all(|member| member.digit == digit && places.contains(member.cell))
            {
                map.add_truth(set, position.live(set).map(|member| member.cell).collect());
            }
        }
        // An empty truth would refute everything, and is for the solving loop to report.
        map.truths.retain(|&truth| !map.sectors[truth].cells.is_empty());
        map
    }

    fn add_truth(&mut self, set: &Set, cells: CellSet<W>) {
        let index = self.sectors.iter().position(|sector| sector.set == *set).unwrap_or_else(|| {
            self.sectors.push(Sector { set: set.clone(), kind: Kind::Other, cells });
            self.sectors.len() - 1
        });
        if !self.truths.contains(&index) {
            self.truths.push(index);
        }
    }

    /// The sets of these sectors, in the layout's order.
    pub fn sets(&self, sectors: impl IntoIterator<Item = usize>) -> Vec<Set> {
        sectors.into_iter().sorted_unstable().map(|sector| self.sectors[sector].set.clone()).collect()
    }
}
