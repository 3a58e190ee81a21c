//! Pointing through pairs: a candidate is false if every place of some digit in a full house excludes it.
//!
//! For example, if neighbours may not be consecutive and a row's 5 is in one of two neighbouring cells,
//! neither of them holds 4 or 6.

use super::Group;
use super::grid::{Grid, Halt};
use super::model::Model;
use crate::{Cell, Digit, DigitSet};

/// More places than this hardly ever exclude a candidate in common.
const MOST_PLACES: usize = 3;

pub(super) fn point<const W: usize>(
    model: &Model<W>,
    grid: &mut Grid<W>,
    house: &Group<W>,
    digit: Digit,
) -> Result<(), Halt> {
    let mut places = [Cell(0); MOST_PLACES];
    let mut count = 0;
    for cell in grid.places(house, digit).iter() {
        let Some(place) = places.get_mut(count) else { return Ok(()) };
        *place = cell;
        count += 1;
    }
    let [first, ref others @ ..] = places[..count] else { return Err(Halt::Conflict) };
    if others.is_empty() {
        return Ok(());
    }
    // What `target` may hold if the digit is in `place`, as far as pairs tell.
    let allowed = |place: Cell, target: Cell| {
        let pairs = model.watchers[place.index()].pairs.iter().filter(|pair| pair.cells[1] == target);
        let most = if place == target { DigitSet::of(digit) } else { model.digits };
        pairs.fold(most, |allowed, pair| allowed & pair.table.partners(pair.side, digit))
    };
    let neighbours = model.watchers[first.index()].pairs.iter();
    let targets = neighbours.map(|pair| (pair.cells[1], pair.table.partners(pair.side, digit)));
    for (target, mut kept) in targets.chain([(first, DigitSet::of(digit))]) {
        for &place in others {
            if (grid.at(target) - kept).is_empty() {
                break;
            }
            kept |= allowed(place, target);
        }
        grid.keep(target, kept)?;
    }
    Ok(())
}
