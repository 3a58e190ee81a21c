//! Intersections: a truth whose candidates all exclude the same victim.

pub(crate) mod common_peers;
pub(crate) mod locked;
pub(crate) mod mandatory_inclusion;

use coverset_engine::{Digit, HouseId};

use crate::technique::*;

const FAMILY: Family = Family { id: "intersections", tier: Tier::Pattern };

/// A digit of a full house whose places all lie in another house too.
pub(crate) struct Confinement<'a> {
    pub base: HouseId,
    pub cover: HouseId,
    pub digit: Digit,
    places: &'a [Cell],
}

impl Confinement<'_> {
    /// Visits every confinement to two places or more.
    pub fn each(position: &Position, mut visit: impl FnMut(&Confinement)) {
        let layout = position.layout();
        let mut places = Vec::new();
        for (base, house) in layout.full_houses() {
            let missing =
                house.cells.iter().fold(DigitSet::EMPTY, |missing, &cell| missing | position.marks(cell));
            for digit in missing.iter() {
                places.clear();
                places.extend(house.cells.iter().filter(|&&cell| position.has(cell.with(digit))));
                if places.len() >= 2 && places.iter().all(|&cell| position.is_open(cell)) {
                    let covers = layout.houses_containing(&places).filter(|&cover| cover != base);
                    covers.for_each(|cover| visit(&Confinement { base, cover, digit, places: &places }));
                }
            }
        }
    }

    /// The digit's candidates in the rest of the cover.
    pub fn victims<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Candidate> + 'a {
        let rest =
            position.layout().house(self.cover).cells.iter().filter(|cell| !self.places.contains(cell));
        rest.filter(|&&cell| position.marks(cell).contains(self.digit)).map(|cell| cell.with(self.digit))
    }

    pub fn reasoning(&self, proof: Proof) -> Reasoning {
        Reasoning::new(proof)
            .role("base", Item::Set(Set::House(self.base, self.digit)))
            .role("cover", Item::House(self.cover))
    }
}

/// `5 in b1 is confined to r1c123`, and the cover.
pub(crate) fn describe_confinement(step: &Step, position: &Position) -> (String, HouseId) {
    let base = the(step.sets("base"));
    let places = position.board().cells_name(position.live(base).map(|candidate| candidate.cell));
    (
        format!("{} is confined to {places}", notation::set_title(position.layout(), base)),
        *the(step.houses("cover")),
    )
}
