//! Fireworks. Two full houses cross in one cell, which lies in a third house, the *hub*. The hub holds a
//! digit once, so it serves both houses only from the crossing. The digit is therefore in the crossing
//! or in one of its places in the two houses outside the hub: these cells are its *spots*.
//!
//! When n digits have n spots between them they fill those cells, which lose all other candidates. No
//! digit has a second spot to take, so each is also in the hub within the two houses, and leaves the
//! rest of the hub. The digits may come from one crossing, or two each from two crossings.

use coverset_engine::{Digit, HouseId};

use super::cover::candidates;
use super::{FAMILY, size};
use crate::technique::*;

/// The most digits in a firework, and so the most spots.
const MOST_DIGITS: usize = 4;

pub(crate) static RULE: Technique = Technique {
    info: FAMILY.rule(
        "firework",
        "Firework",
        6.4,
        "Digits of two crossing houses must fill the crossing and their few places outside a third house.",
    ),
    find: |view, findings| by_width!(view.position.layout(), find(view, findings)),
    describe,
};

/// Some digits at one crossing.
#[derive(Clone, Copy)]
struct Firework<const W: usize> {
    crossing: Cell,
    arms: [HouseId; 2],
    hub: HouseId,
    digits: DigitSet,
    spots: CellSet<W>,
}

struct Finder<'a, const W: usize> {
    position: &'a Position,
    findings: &'a mut Findings,
    places: Vec<CellSet<W>>,
    /// Per house, its cells.
    houses: Vec<CellSet<W>>,
    /// The fireworks of two digits that have spots to spare.
    doubles: Vec<Firework<W>>,
}

fn find<const W: usize>(view: &View, findings: &mut Findings) -> Search {
    let (position, layout) = (view.position, view.position.layout());
    let houses = layout.houses().map(|(_, house)| house.cells.iter().copied().collect()).collect();
    let mut finder =
        Finder::<W> { position, findings, places: position.places(), houses, doubles: Vec::new() };
    let mut singles = Vec::new();
    for crossing in position.open_cells() {
        view.interrupt.check()?;
        let through = layout.houses_of(crossing);
        let full = through.iter().copied().filter(|&house| layout.is_full(house));
        for (arms, &hub) in full.tuple_combinations().map(|(a, b)| [a, b]).cartesian_product(through) {
            let empty = Firework { crossing, arms, hub, digits: DigitSet::EMPTY, spots: CellSet::EMPTY };
            finder.list_singles(&empty, &mut singles);
            finder.extend(empty, &singles);
        }
    }
    // Two doubles have four spots together if they differ only in their crossings.
    let wings = |double: &Firework<W>| double.spots.without(double.crossing);
    let mut doubles = std::mem::take(&mut finder.doubles);
    doubles.sort_by_key(wings);
    for alike in doubles.chunk_by(|a, b| wings(a) == wings(b)) {
        view.interrupt.check()?;
        for (&first, &second) in alike.iter().tuple_combinations() {
            if first.crossing != second.crossing && (first.digits & second.digits).is_empty() {
                finder.offer(&[first, second]);
            }
        }
    }
    Ok(())
}

impl<const W: usize> Finder<'_, W> {
    /// Lists the digits of a crossing that have few enough spots, if its houses lie as they must.
    fn list_singles(&self, at: &Firework<W>, singles: &mut Vec<(Digit, CellSet<W>)>) {
        singles.clear();
        let ([first, second], hub) =
            (at.arms.map(|arm| self.houses[arm.index()]), self.houses[at.hub.index()]);
        if (first & second).len() != 1 || (first & hub).len() < 2 || (second & hub).len() < 2 {
            return;
        }
        let region = ((first | second) - hub).with(at.crossing);
        let spots = |digit: Digit| (digit, self.places[digit.index()] & region);
        singles.extend(
            self.position
                .marks(at.crossing)
                .iter()
                .map(spots)
                .filter(|(_, spots)| spots.len() <= MOST_DIGITS),
        );
    }

    /// Adds digits from `singles` to a firework.
    fn extend(&mut self, firework: Firework<W>, singles: &[(Digit, CellSet<W>)]) {
        match (firework.digits.len(), firework.spots.len()) {
            (2, 3) => self.doubles.push(firework),
            (digits, spots) if digits == spots && digits >= 3 => return self.offer(&[firework]),
            (MOST_DIGITS, _) => return,
            _ => {}
        }
        for (index, &(digit, spots)) in singles.iter().enumerate() {
            let (digits, spots) = (firework.digits | DigitSet::of(digit), firework.spots | spots);
            if spots.len() <= MOST_DIGITS {
                self.extend(Firework { digits, spots, ..firework }, &singles[index + 1..]);
            }
        }
    }

    /// Offers fireworks of different digits, which are as many as their spots.
    fn offer(&mut self, fireworks: &[Firework<W>]) {
        let spots = fireworks.iter().fold(CellSet::EMPTY, |spots, firework| spots | firework.spots);
        let mut victims = Vec::new();
        for cell in spots.iter() {
            let there = fireworks.iter().filter(|firework| firework.spots.contains(cell));
            let others = there.fold(self.position.marks(cell), |others, firework| others - firework.digits);
            victims.extend(others.iter().map(|digit| cell.with(digit)));
        }
        for Firework { arms: [first, second], hub, digits, .. } in fireworks {
            let rest = self.houses[hub.index()] - self.houses[first.index()] - self.houses[second.index()];
            victims
                .extend(digits.iter().flat_map(|digit| candidates(digit, rest & self.places[digit.index()])));
        }
        self.findings.offer(size(fireworks.len(), spots.len()), Outcome::eliminating(victims), |_| {
            let (mut truths, mut links) = (Vec::new(), spots.iter().map(Set::Cell).collect_vec());
            for firework in fireworks {
                for digit in firework.digits.iter() {
                    truths.extend(firework.arms.map(|arm| Set::House(arm, digit)));
                    links.push(Set::House(firework.hub, digit));
                }
            }
            let reasoning = Reasoning::new(Proof::Count { truths, links })
                .named(if spots.len() == 3 { "Triple Firework" } else { "Quadruple Firework" })
                .role("spots", Item::Cells(spots.iter().collect()));
            fireworks.iter().fold(reasoning, |reasoning, firework| {
                let crossing = firework.digits.iter().map(|digit| firework.crossing.with(digit)).collect();
                reasoning
                    .role("crossing", Item::Candidates(crossing))
                    .roles("arm", firework.arms.map(Item::House))
                    .role("hub", Item::House(firework.hub))
            })
        });
    }
}

fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();

    let fireworks = step.candidates("crossing").zip(step.houses("arm").tuples().zip(step.houses("hub"))).map(
        |(crossing, ((first, second), hub))| {
            let digits = board.digits_name(crossing.iter().map(|candidate| candidate.digit).collect());
            text!("{{{}}} of {} and {} through {}", digits, first, second, hub)
        },
    );
    text!("{} fill {}", fireworks.joined(", and "), Text::cells(the(step.cells("spots")).iter().copied()))
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    /// Confines each of `digits` in each house to the cells beside it.
    fn confined(puzzle: Case, digits: &str, arms: [(&str, &str); 2]) -> Case {
        let confine = |puzzle: Case, digit| {
            arms.iter().fold(puzzle, |puzzle, (house, cells)| puzzle.only(&format!("{digit}{house}"), cells))
        };
        digits.chars().fold(puzzle, confine)
    }

    const CORNER: [(&str, &str); 2] = [("r1", "r1c1239"), ("c1", "r1239c1")];

    #[test]
    fn a_triple_in_a_row_and_a_column() {
        assert_eq!(
            confined(Case::new("classic"), "123", CORNER).texts("firework"),
            ["{123} of r1 and c1 through b1 fill r1c19,r9c1 => -123 r23c23, -456789 r1c19,r9c1"]
        );
    }

    #[test]
    fn two_doubles_at_opposite_corners() {
        let puzzle = confined(Case::new("classic"), "12", CORNER);
        puzzle.finds_nothing("firework");
        let puzzle = confined(puzzle, "34", [("r9", "r9c1789"), ("c9", "r1789c9")]);
        assert_eq!(
            puzzle.texts("firework"),
            ["{12} of r1 and c1 through b1, and {34} of r9 and c9 through b9 fill r19c19 => -12 \
                 r23c23,r9c9, -34 r1c1,r78c78, -56789 r19c19"]
        );
    }

    #[test]
    fn a_window_as_the_hub() {
        let arms = [("r2", "r2c2349"), ("c2", "r2349c2")];
        assert_eq!(
            confined(Case::new("windoku"), "123", arms).concludes("firework"),
            "-123 r34c34, -456789 r2c29,r9c2"
        );
        confined(Case::new("classic"), "123", arms).finds_nothing("firework");
    }
}
