//! Hidden subsets. A full house holds every digit. If n digits have only n places in it between them,
//! they fill those cells, which lose their other candidates.

use coverset_engine::model::MAX_DIGITS;
use coverset_engine::{Digit, HouseId};

use super::FAMILY;
use crate::technique::*;

pub(crate) static PAIR: Technique = Technique {
    info: FAMILY.rule(
        "hidden-pair",
        "Hidden Pair",
        3.4,
        "Two digits have two places between them in a full house.",
    ),
    find: |view, findings| find(view, findings, 2),
    describe,
};

pub(crate) static TRIPLE: Technique = Technique {
    info: FAMILY.rule(
        "hidden-triple",
        "Hidden Triple",
        4.0,
        "Three digits have three places between them in a full house.",
    ),
    find: |view, findings| find(view, findings, 3),
    describe,
};

pub(crate) static QUAD: Technique = Technique {
    info: FAMILY.rule(
        "hidden-quad",
        "Hidden Quad",
        5.4,
        "Four digits have four places between them in a full house.",
    ),
    find: |view, findings| find(view, findings, 4),
    describe,
};

fn find(view: &View, findings: &mut Findings, size: usize) -> Search {
    Hidden::each(view, size, &mut |subset| {
        let marks = |cell: Cell| {
            (view.position.marks(cell) - subset.digits).iter().map(move |digit| cell.with(digit))
        };
        findings.offer(0, Outcome::eliminating(subset.cells().flat_map(marks)), |_| subset.reasoning());
    })
}

/// Digits of a full house, with their places as bits over its cells.
#[derive(Clone, Copy)]
pub(crate) struct Hidden<'a> {
    position: &'a Position,
    pub house: HouseId,
    pub digits: DigitSet,
    places: u32,
    /// The places of each digit that the house lacks.
    by_digit: &'a [(Digit, u32)],
}

impl Hidden<'_> {
    /// Visits every hidden subset of a size, in the houses that are new to the rule at work.
    pub fn each(view: &View, size: usize, visit: &mut dyn FnMut(Hidden)) -> Search {
        let position = view.position;
        let mut by_digit = Vec::new();
        let changes = view.changes();
        for (id, house) in position.layout().full_houses().filter(|&(id, _)| changes.in_house(id)) {
            view.interrupt.check()?;
            let (mut filled, mut places) = (DigitSet::EMPTY, [0; MAX_DIGITS]);
            for (bit, &cell) in house.cells.iter().enumerate() {
                filled |= position.digit(cell).map_or(DigitSet::EMPTY, DigitSet::of);
                position.marks(cell).iter().for_each(|digit| places[digit.index()] |= 1 << bit);
            }
            by_digit.clear();
            by_digit.extend(
                (position.board().digits() - filled).iter().map(|digit| (digit, places[digit.index()])),
            );
            Hidden { position, house: id, digits: DigitSet::EMPTY, places: 0, by_digit: &by_digit }
                .extend(size, 0, visit);
        }
        Ok(())
    }

    fn extend(self, size: usize, from: usize, visit: &mut dyn FnMut(Hidden)) {
        if self.digits.len() == size {
            return visit(self);
        }
        for (index, &(digit, more)) in self.by_digit.iter().enumerate().skip(from) {
            let (digits, places) = (self.digits | DigitSet::of(digit), self.places | more);
            if DigitSet(places).len() <= size {
                Self { digits, places, ..self }.extend(size, index + 1, visit);
            }
        }
    }

    fn cells_at(&self, places: u32) -> impl Iterator<Item = Cell> {
        let cells = (0..).zip(&self.position.layout().house(self.house).cells);
        cells.filter(move |(bit, _)| places >> bit & 1 != 0).map(|(_, &cell)| cell)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_at(self.places)
    }

    /// The other digits' candidates that are alone in the house once the subset has its cells.
    pub fn singles(&self) -> impl Iterator<Item = Candidate> {
        let freed = self
            .by_digit
            .iter()
            .filter(|(_, places)| places & self.places != 0 && (places & !self.places).is_power_of_two());
        freed.flat_map(|&(digit, places)| {
            self.cells_at(places & !self.places).map(move |cell| cell.with(digit))
        })
    }

    pub fn reasoning(&self) -> Reasoning {
        let truths = self.digits.iter().map(|digit| Set::House(self.house, digit)).collect();
        Reasoning::counting(truths, self.cells().map(Set::Cell).collect())
            .role("house", Item::House(self.house))
    }
}

pub(crate) fn describe(step: &Step, position: &Position) -> Text {
    let board = position.board();
    let candidates = step.sets("base").flat_map(|set| position.live(set)).collect_vec();
    let digits = board.digits_name(candidates.iter().map(|candidate| candidate.digit).collect());
    let cells = Text::cells(candidates.iter().map(|candidate| candidate.cell));
    text!("{{{}}} in {} are confined to {}", digits, the(step.houses("house")), cells)
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    fn confined(variant: &str, digits: &str, house: &str, cells: &str) -> Case {
        digits.chars().fold(Case::new(variant), |case, digit| case.only(&format!("{digit}{house}"), cells))
    }

    #[test]
    fn subsets_of_a_row() {
        let pair = confined("classic", "47", "r1", "r1c19");
        assert_eq!(pair.texts("hidden-pair"), ["{47} in r1 are confined to r1c19 => -1235689 r1c19"]);
        assert_eq!(confined("classic", "123", "r1", "r1c159").concludes("hidden-triple"), "-456789 r1c159");
        assert_eq!(confined("classic", "1234", "r1", "r1c1259").concludes("hidden-quad"), "-56789 r1c1259");
    }

    #[test]
    fn subsets_of_a_window() {
        assert_eq!(
            confined("windoku", "47", "w1", "r2c2 r4c4").concludes("hidden-pair"),
            "-1235689 r2c2,r4c4"
        );
        assert_eq!(
            confined("windoku", "123", "w1", "r2c24 r4c4").concludes("hidden-triple"),
            "-456789 r2c24,r4c4"
        );
        assert_eq!(confined("windoku", "1234", "w1", "r24c24").concludes("hidden-quad"), "-56789 r24c24");
    }

    #[test]
    fn one_place_too_many() {
        confined("classic", "47", "r1", "r1c159").finds_nothing("hidden-pair");
        confined("classic", "123", "r1", "r1c1259").finds_nothing("hidden-triple");
        confined("classic", "1234", "r1", "r1c12589").finds_nothing("hidden-quad");
    }

    #[test]
    fn a_partial_house_may_lack_the_digits() {
        let puzzle = Case::new("classic").with("houses = [{ cells = 'r1c1 r4c4 r7c7' }]");
        puzzle.only("1h1", "r1c1 r4c4").only("2h1", "r1c1 r4c4").finds_nothing("hidden-pair");
    }
}
