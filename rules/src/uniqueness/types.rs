//! The numbered ways to use a pattern's guardians, one of which is true.
//!
//! 1. They are in one cell, which therefore holds neither of its two digits.
//! 2. They are one digit in cells of one house. A cell that sees them all loses that digit.
//! 3. Their cells share a house, and count as one cell of a naked subset there.
//! 4. They are in two cells, to which a house confines one of the pattern's digits. The other digit in
//!    either cell would leave both without a guardian.
//! 5. As type 2, in cells that share no house.
//! 6. They are in two cells that share no house. One digit in either would be forced into the other too,
//!    as houses confine it to the pattern.

use smallvec::SmallVec;

use super::pattern::{Pattern, Support};
use crate::narrowing::{places_in, seeing_all};
use crate::technique::*;

/// The names of types 1 to 6.
pub(super) type Names = [&'static str; 6];

/// The [`Names`] of a technique.
macro_rules! type_names {
    ($name:literal) => {
        $crate::uniqueness::types::type_names!($name: 1 2 3 4 5 6)
    };
    ($name:literal: $($number:literal)*) => {
        [$(concat!($name, " Type ", $number)),*]
    };
}
pub(super) use type_names;

/// The most cells that join the guardians in a subset.
const LARGEST_SUBSET: usize = 5;

/// Offers all that the six types conclude from a pattern.
pub(super) fn offer(pattern: &Pattern, names: &Names, findings: &mut Findings) {
    offer_first_five(pattern, names, findings);
    if let [(a, _), (b, _)] = pattern.guardians[..]
        && pattern.position.layout().houses_containing(&[a, b]).next().is_none()
    {
        offer_confined_apart(pattern, names[5], findings, [a, b]);
    }
}

/// Offers all that types 1 to 5 conclude from a pattern.
pub(super) fn offer_first_five(pattern: &Pattern, names: &Names, findings: &mut Findings) {
    let (position, layout) = (pattern.position, pattern.position.layout());
    if let [(cell, _)] = pattern.guardians[..] {
        let outcome = Outcome::eliminating(marked(position, cell, pattern.pair(cell)));
        return pattern.offer(findings, names[0], outcome, Support::default());
    }
    let guarded = pattern.guardians.iter().map(|&(cell, _)| cell).collect_vec();
    let digits = pattern.guardians.iter().fold(DigitSet::EMPTY, |all, &(_, digits)| all | digits);
    let share_a_house = layout.houses_containing(&guarded).next().is_some();
    if let Some(digit) = digits.single() {
        let outcome = Outcome::eliminating(seeing_all(position, &guarded, digit));
        pattern.offer(findings, names[if share_a_house { 1 } else { 4 }], outcome, Support::default());
    } else {
        for house in layout.houses_containing(&guarded) {
            let is_free = |cell: &Cell| position.is_open(*cell) && !guarded.contains(cell);
            let options = layout.house(house).cells.iter().copied().filter(is_free).collect_vec();
            grow_subset(pattern, names[2], findings, &mut Vec::new(), digits, &options);
        }
    }
    if let ([a, b], true) = (&guarded[..], share_a_house) {
        offer_confined_together(pattern, names[3], findings, [*a, *b]);
    }
}

/// The candidates of an open cell among `digits`.
fn marked(position: &Position, cell: Cell, digits: DigitSet) -> impl Iterator<Item = Candidate> {
    (position.marks(cell) & digits).iter().map(move |digit| cell.with(digit))
}

/// Type 3. `digits` are those of the guardians and of `subset`, which grows from `options`.
fn grow_subset(
    pattern: &Pattern,
    name: &'static str,
    findings: &mut Findings,
    subset: &mut Vec<Cell>,
    digits: DigitSet,
    options: &[Cell],
) {
    let position = pattern.position;
    if digits.len() == subset.len() + 1 {
        let victims = digits.iter().flat_map(|digit| {
            let guarded = pattern.guardians.iter().filter(|(_, further)| further.contains(digit));
            let mut places = places_in(position, subset, digit);
            places.extend(guarded.map(|&(cell, _)| cell));
            seeing_all(position, &places, digit)
        });
        let outcome = Outcome::eliminating(victims);
        return pattern.offer(
            findings,
            name,
            outcome,
            Support { subset: subset.clone(), confined: Vec::new() },
        );
    }
    for (index, &cell) in options.iter().enumerate() {
        let digits = digits | position.candidates(cell);
        if digits.len() <= LARGEST_SUBSET + 1 && digits.len() <= subset.len() + options.len() - index + 1 {
            subset.push(cell);
            grow_subset(pattern, name, findings, subset, digits, &options[index + 1..]);
            subset.pop();
        }
    }
}

/// Type 4.
fn offer_confined_together(
    pattern: &Pattern,
    name: &'static str,
    findings: &mut Findings,
    guarded: [Cell; 2],
) {
    for digit in (pattern.pair(guarded[0]) & pattern.pair(guarded[1])).iter() {
        let Some(truth) = pattern.confining(digit, guarded) else { continue };
        let victims = guarded
            .into_iter()
            .flat_map(|cell| marked(pattern.position, cell, pattern.pair(cell).without(digit)));
        let support = Support { confined: vec![truth], subset: Vec::new() };
        pattern.offer(findings, name, Outcome::eliminating(victims), support);
    }
}

/// Type 6.
fn offer_confined_apart(pattern: &Pattern, name: &'static str, findings: &mut Findings, guarded: [Cell; 2]) {
    for digit in (pattern.pair(guarded[0]) & pattern.pair(guarded[1])).iter() {
        let forced = guarded.map(|cell| completion(pattern, cell.with(digit), DigitSet::of(digit)));
        let [Some(there), Some(back)] = forced else { continue };
        let victims =
            guarded.into_iter().flat_map(|cell| marked(pattern.position, cell, DigitSet::of(digit)));
        let support = Support {
            confined: there.into_iter().chain(back).sorted_unstable().dedup().collect(),
            subset: Vec::new(),
        };
        pattern.offer(findings, name, Outcome::eliminating(victims), support);
    }
}

/// The truths by which `start` would fill the whole pattern with its own digits, if there are any.
/// A cell that loses one of its two digits takes the other if it has no guardian, or if the other is
/// among `confinable` and a house has no further place for it.
pub(super) fn completion(pattern: &Pattern, start: Candidate, confinable: DigitSet) -> Option<Vec<Set>> {
    let layout = pattern.position.layout();
    let (mut forced, mut truths) = (SmallVec::<[Candidate; 8]>::from_elem(start, 1), Vec::new());
    let mut next = 0;
    while let Some(&known) = forced.get(next) {
        next += 1;
        for &(cell, pair) in pattern.cells {
            let other = pair.without(known.digit).single();
            let is_new = || forced.iter().all(|done| done.cell != cell);
            let Some(digit) = other.filter(|_| layout.sees(known.cell, cell) && is_new()) else { continue };
            if pattern.is_guarded(cell) {
                let truth = confinable.contains(digit).then(|| pattern.confining(digit, [known.cell, cell]));
                let Some(truth) = truth.flatten() else { continue };
                truths.push(truth);
            }
            forced.push(cell.with(digit));
        }
    }
    (forced.len() == pattern.cells.len()).then_some(truths)
}
