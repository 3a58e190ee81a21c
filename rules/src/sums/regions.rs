//! The sets of full houses that are worth adding up.

use coverset_engine::{Cell, ConstraintId, HouseId, Layout};
use rustc_hash::FxHashSet;

use crate::technique::*;

/// Enough for every connected union of a dozen houses, give or take; larger grids get the smaller unions.
const MOST_UNIONS_PER_KIND: usize = 600;

/// Houses to add (1) and subtract (-1), fewest first: unions, and the two sides of leftovers.
pub(super) fn signed(layout: &Layout, cages: &[(ConstraintId, Vec<Cell>)]) -> Vec<Vec<(HouseId, i64)>> {
    let with_sign = |houses: &[HouseId], sign| houses.iter().map(|&house| (house, sign)).collect_vec();
    let opposed = layout
        .leftovers()
        .iter()
        .map(|one| [with_sign(&one.houses[0], 1), with_sign(&one.houses[1], -1)].concat());
    unions(layout, cages)
        .iter()
        .map(|houses| with_sign(houses, 1))
        .chain(opposed)
        .sorted_by_key(Vec::len)
        .collect()
}

/// Houses of one kind that cages tie together, and any two houses that a cage ties together. Other
/// unions only add up sums that hold apart. A cell in two of the houses counts twice.
fn unions(layout: &Layout, cages: &[(ConstraintId, Vec<Cell>)]) -> Vec<Vec<HouseId>> {
    let mut neighbours = vec![Vec::new(); layout.house_count()];
    for (_, cage) in cages {
        let houses = cage.iter().flat_map(|&cell| layout.houses_of(cell)).copied();
        let houses = houses.filter(|&house| layout.is_full(house)).sorted_unstable().dedup().collect_vec();
        houses.iter().for_each(|house| neighbours[house.index()].extend(&houses));
    }
    neighbours.iter_mut().for_each(|houses: &mut Vec<HouseId>| {
        *houses = houses.iter().copied().sorted_unstable().dedup().collect()
    });
    let kind = |house: HouseId| &layout.house(house).kind;
    let full = layout.full_houses().map(|(id, _)| id);
    let of_its_kind = |(id, _): (HouseId, _)| {
        neighbours[id.index()].iter().copied().filter(|&other| kind(other) == kind(id)).collect_vec()
    };
    let alike = layout.houses().map(of_its_kind).collect_vec();
    let mut regions = Vec::new();
    for wanted in full.clone().map(kind).unique() {
        let mut level =
            full.clone().filter(|&house| kind(house) == wanted).map(|house| vec![house]).collect_vec();
        let limit = regions.len() + MOST_UNIONS_PER_KIND.max(level.len());
        while !level.is_empty() && regions.len() + level.len() <= limit {
            let grown = level.iter().flat_map(|union| {
                let next = union.iter().flat_map(|house| &alike[house.index()]);
                next.filter_map(|&house| {
                    let (before, after) = union.split_at(union.binary_search(&house).err()?);
                    Some([before, &[house], after].concat())
                })
            });
            let grown = grown.collect::<FxHashSet<_>>().into_iter().sorted_unstable().collect();
            regions.append(&mut level);
            level = grown;
        }
    }
    for first in full {
        let others =
            neighbours[first.index()].iter().filter(|&&other| other > first && kind(other) != kind(first));
        regions.extend(others.map(|&other| vec![first, other]));
    }
    regions
}
