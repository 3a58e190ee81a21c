//! A layout's houses, as the lists that a round goes through.

use itertools::Itertools;

use crate::model::Condition;
use crate::search::singles::only_forbids_repeats;
use crate::{Cell, Layout};

/// With more digits, the general path's stronger propagation wins.
const MOST_DIGITS: usize = 10;
/// Cells are numbered below this.
pub const MOST_CELLS: usize = 128;
/// The houses of a cell that count toward branching on it.
pub const SCORED_HOUSES: usize = 3;
/// Full houses are numbered below this. The last number stands for no house.
pub const MOST_HOUSES: usize = 64;

/// Three full houses that cross three others in threes, as the rows and boxes of a band do. Each of the nine
/// crossings is a *triad*, with the three of one house together.
pub type Chute = [[[u8; 3]; 3]; 3];

pub struct Tables {
    pub all_digits: u16,
    pub full_houses: Vec<Vec<u8>>,
    pub chutes: Vec<Chute>,
    /// The full houses that lie in no chute.
    pub loose_houses: Vec<Vec<u8>>,
    /// For each two full houses that share several cells and no chute, their cells outside the overlap, side
    /// by side.
    pub leftovers: Vec<Vec<[u8; 2]>>,
    /// Smaller groups of cells that differ.
    pub partial_houses: Vec<Vec<u8>>,
    /// Per cell, its first full houses.
    pub houses_of: Vec<[u8; SCORED_HOUSES]>,
}

pub fn numbers(cells: &[Cell]) -> Vec<u8> {
    cells.iter().map(|cell| cell.index() as u8).collect()
}

fn bits(cells: &[u8]) -> u128 {
    cells.iter().fold(0, |bits, cell| bits | 1 << cell)
}

fn members(mut bits: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        cell
    })
}

/// For each chute, its two triples of houses, such as three rows and three boxes.
fn chute_sides(houses: &[u128]) -> Vec<[[usize; 3]; 2]> {
    let crossing = |house: usize| {
        let others = (0..houses.len()).filter(|&other| (houses[house] & houses[other]).count_ones() == 3);
        others.collect_vec()
    };
    let tiles = |side: &[usize; 3]| side.iter().fold(0, |all, &house| all | houses[house]);
    let mut found: Vec<[[usize; 3]; 2]> = Vec::new();
    for house in 0..houses.len() {
        let Ok(across) = <[usize; 3]>::try_from(crossing(house)) else { continue };
        let along = crossing(across[0]).into_iter().filter(|&other| houses[other] & !tiles(&across) == 0);
        let Some(along) = along.collect_array::<3>().filter(|along| along[0] == house && house < across[0])
        else {
            continue;
        };
        let is_even =
            along.iter().cartesian_product(&across).all(|(&a, &b)| (houses[a] & houses[b]).count_ones() == 3);
        if is_even && tiles(&along).count_ones() == 27 && tiles(&along) == tiles(&across) {
            found.push([along, across]);
        }
    }
    // Alternating bands and stacks reaches the fixpoint in fewer rounds.
    let (first, second) = found.split_at(found.len() / 2);
    first.iter().interleave(second).copied().collect()
}

impl Tables {
    /// For a layout that only forbids repeats.
    pub fn new(layout: &Layout) -> Option<Self> {
        only_forbids_repeats(layout).then(|| Self::of_houses(layout, &[]))?
    }

    /// The layout's houses with some `further` ones, and its pairs that only forbid repeats.
    pub fn of_houses(layout: &Layout, further: &[&[Cell]]) -> Option<Self> {
        let (size, cell_count) = (layout.board().size(), layout.board().variable_count());
        let has_room = size <= MOST_DIGITS
            && layout.board().width() <= u16::BITS as usize
            && cell_count <= MOST_CELLS
            && layout.full_houses().count() + further.len() < MOST_HOUSES;
        if !has_room {
            return None;
        }
        let pairs = layout.constraints().iter().filter(|pair| {
            matches!(&pair.condition, Condition::Pair(table) if table.only_forbids_repeats())
                && layout.houses_containing(&pair.cells).next().is_none()
        });
        let groups =
            layout.houses().map(|(_, house)| &house.cells[..]).chain(further.iter().copied()).map(numbers);
        let (full_houses, mut partial_houses): (Vec<_>, Vec<_>) =
            groups.partition(|cells| cells.len() == size);
        partial_houses.extend(pairs.map(|pair| numbers(&pair.cells)));
        let houses = full_houses.iter().map(|cells| bits(cells)).collect_vec();
        let sides = if size == 9 { chute_sides(&houses) } else { Vec::new() };
        let triad = |a: usize, b: usize| {
            members(houses[a] & houses[b]).collect_array().expect("they cross in threes")
        };
        let chutes: Vec<Chute> =
            sides.iter().map(|[along, across]| along.map(|a| across.map(|b| triad(a, b)))).collect();
        let has = |sides: &[[usize; 3]; 2], house: usize| sides.as_flattened().contains(&house);
        let pairs =
            (0..houses.len()).tuple_combinations().filter(|&(a, b)| (houses[a] & houses[b]).count_ones() > 1);
        let rests = |(a, b): (usize, usize)| {
            members(houses[a] & !houses[b]).zip(members(houses[b] & !houses[a])).map(Into::into).collect()
        };
        let loose = (0..houses.len()).filter(|&house| !sides.iter().any(|sides| has(sides, house)));
        let houses_of = |cell| {
            let mut own =
                (0..houses.len() as u8).filter(|&house| houses[usize::from(house)] >> cell & 1 != 0);
            std::array::from_fn(|_| own.next().unwrap_or(MOST_HOUSES as u8 - 1))
        };
        Some(Self {
            all_digits: (1 << size) - 1,
            chutes,
            loose_houses: loose.map(|house| full_houses[house].clone()).collect(),
            leftovers: pairs
                .filter(|&(a, b)| !sides.iter().any(|sides| has(sides, a) && has(sides, b)))
                .map(rests)
                .collect(),
            partial_houses,
            houses_of: (0..cell_count).map(houses_of).collect(),
            full_houses,
        })
    }
}
