//! Intersections: a truth whose candidates all exclude the same victim.

pub(crate) mod common_peers;
pub(crate) mod locked;
pub(crate) mod mandatory_inclusion;

use coverset_engine::model::House;
use coverset_engine::{Digit, HouseId, Layout};

use crate::technique::*;

const FAMILY: Family = Family { id: "intersections", tier: Tier::Pattern };

/// A house that has two or more cells of a full one, the base.
struct Overlap {
    cover: HouseId,
    shared: Vec<Cell>,
    /// The other cells of the base.
    rest: Vec<Cell>,
}

/// Each full house with its overlaps.
struct Overlaps(Vec<(HouseId, Vec<Overlap>)>);

impl Overlaps {
    fn new(layout: &Layout) -> Self {
        let of_base = |(base, house): (HouseId, &House)| {
            let mut overlaps = Vec::new();
            let met = house.cells.iter().flat_map(|&cell| layout.houses_of(cell)).copied().sorted_unstable();
            for (_, cover) in met.dedup_with_count().filter(|&(count, cover)| count > 1 && cover != base) {
                let (shared, rest) =
                    house.cells.iter().partition(|&&cell| layout.houses_of(cell).contains(&cover));
                overlaps.push(Overlap { cover, shared, rest });
            }
            (base, overlaps)
        };
        Self(layout.full_houses().map(of_base).collect())
    }
}

/// A digit of a full house whose places all lie in another house too.
pub(crate) struct Confinement<'a> {
    pub base: HouseId,
    pub cover: HouseId,
    pub digit: Digit,
    places: &'a [Cell],
}

impl Confinement<'_> {
    /// Visits every confinement to two places or more, in the houses that `is_base`.
    pub fn each(position: &Position, is_base: impl Fn(HouseId) -> bool, mut visit: impl FnMut(&Confinement)) {
        let layout = position.layout();
        let (Overlaps(overlaps), candidates) = (layout.derived(Overlaps::new), position.all_candidates());
        let digits_in =
            |cells: &[Cell]| cells.iter().fold(DigitSet::EMPTY, |all, cell| all | candidates[cell.index()]);
        let mut places = Vec::new();
        for (base, overlaps) in overlaps.iter().filter(|(base, _)| is_base(*base)) {
            for Overlap { cover, shared, rest } in overlaps {
                let (mut once, mut twice, mut ruled_out) =
                    (DigitSet::EMPTY, DigitSet::EMPTY, digits_in(rest));
                for &cell in shared {
                    twice |= once & position.marks(cell);
                    once |= position.marks(cell);
                    ruled_out |= position.candidates(cell) - position.marks(cell);
                }
                for digit in (twice - ruled_out).iter() {
                    places.clear();
                    places.extend(shared.iter().filter(|cell| candidates[cell.index()].contains(digit)));
                    visit(&Confinement { base: *base, cover: *cover, digit, places: &places });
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
pub(crate) fn describe_confinement(step: &Step, position: &Position) -> (Text, HouseId) {
    let base = the(step.sets("base"));
    let places = Text::cells(position.live(base).map(|candidate| candidate.cell));
    (
        text!("{} is confined to {}", notation::set_title(position.layout(), base), places),
        *the(step.houses("cover")),
    )
}
