//! Digits of which one half of some leftovers must hold one, and which the other half has few places for.

use coverset_engine::ConstraintId;

use super::transfer::Transfer;
use crate::cages::Listings;
use crate::technique::*;

/// The source half holds one of `digits` more than the filled cells of the other half do.
pub(super) struct Promise {
    pub digits: DigitSet,
    /// The truth within the half that says so, unless a filled cell does.
    pub truth: Option<Set>,
    /// The cage that gives this truth, unless it is known.
    pub cage: Option<ConstraintId>,
}

/// The promises that confine the other half to one digit or to one cell.
pub(super) fn of(view: &View, transfer: Transfer) -> Result<Vec<Promise>, Interrupted> {
    let Transfer { position, leftovers, from, to } = transfer;
    let (layout, source) = (position.layout(), &leftovers.halves[from]);
    let marks = |cells: &mut dyn Iterator<Item = &Cell>| {
        cells.fold(DigitSet::EMPTY, |all, &cell| all | position.marks(cell))
    };
    let sought = marks(&mut leftovers.halves[to].iter());
    let owed = sought.iter().filter(|&digit| transfer.surplus(digit) > 0);
    let mut promises =
        owed.map(|digit| Promise { digits: DigitSet::of(digit), truth: None, cage: None }).collect_vec();
    let even: DigitSet =
        marks(&mut source.iter()).iter().filter(|&digit| transfer.surplus(digit) == 0).collect();
    for digit in (sought & even).iter() {
        let through = transfer.places(from, digit).into_iter().flat_map(|cell| layout.houses_of(cell));
        let mut truths =
            through.filter(|&&house| layout.is_full(house)).map(|&house| Set::House(house, digit));
        let inside = truths.find(|truth| position.live(truth).all(|member| source.contains(&member.cell)));
        promises.extend(inside.map(|truth| Promise {
            digits: DigitSet::of(digit),
            truth: Some(truth),
            cage: None,
        }));
    }
    // The digits that the other half has nowhere but in one cell, or has just one of.
    let only_in = |cell: &Cell| even - marks(&mut leftovers.halves[to].iter().filter(|&other| other != cell));
    let in_one_cell = leftovers.halves[to].iter().filter(|&&cell| position.is_open(cell)).map(only_in);
    let narrow =
        in_one_cell.chain(sought.iter().map(|digit| even - sought.without(digit))).unique().collect_vec();
    for &cell in source.iter().filter(|&&cell| position.is_open(cell)) {
        let digits = position.marks(cell);
        if narrow.iter().any(|&within| (digits - within).is_empty()) {
            promises.push(Promise { digits, truth: Some(Set::Cell(cell)), cage: None });
        }
    }
    for (id, listing) in Listings::of(view)?.meeting(position, source) {
        let combinations = listing.combinations(|cell| source.contains(&cell));
        let is_met = |digits: DigitSet| combinations.iter().all(|&used| !(used & digits).is_empty());
        for &within in narrow.iter().filter(|&&within| is_met(within)) {
            let spare = |digits: DigitSet, digit| {
                if is_met(digits.without(digit)) { digits.without(digit) } else { digits }
            };
            let digits = within.iter().fold(within, spare);
            let cells = listing.cells.iter().copied().filter(|cell| source.contains(cell));
            promises.push(Promise {
                digits,
                truth: Some(candidates_in(position, cells, digits)),
                cage: Some(id),
            });
        }
    }
    Ok(promises)
}
