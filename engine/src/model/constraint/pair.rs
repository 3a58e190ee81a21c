//! Pairs: a table of the digits that two cells may hold together.

use crate::{Board, Cell, Digit, DigitSet};

/// The digit pairs that two cells may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairTable {
    /// The rule as its author wrote it, in terms of `a` and `b`.
    pub rule: String,
    domains: [DigitSet; 2],
    /// Whether a digit is the same value in both cells.
    is_one_table: bool,
    partners: [Vec<DigitSet>; 2],
}

impl PairTable {
    /// Tabulates `allows` over every pair of the grid's digits.
    pub fn new(rule: impl Into<String>, board: &Board, allows: impl Fn(Digit, Digit) -> bool) -> Self {
        Self::between(rule, board, [Cell(0); 2], allows)
    }

    /// The same for two variables, or any with the same values.
    pub fn between(
        rule: impl Into<String>,
        board: &Board,
        cells: [Cell; 2],
        allows: impl Fn(Digit, Digit) -> bool,
    ) -> Self {
        let domains = cells.map(|cell| board.domain(cell));
        let is_one_table = board.table_of(cells[0]) == board.table_of(cells[1]);
        let mut partners = [0, 1].map(|_| vec![DigitSet::EMPTY; board.width()]);
        for a in domains[0].iter() {
            for b in domains[1].iter().filter(|&b| allows(a, b)) {
                partners[0][a.index()] |= DigitSet::of(b);
                partners[1][b.index()] |= DigitSet::of(a);
            }
        }
        Self { rule: rule.into(), domains, is_one_table, partners }
    }

    /// What the other cell may not hold when the cell at `side` holds `digit`.
    #[inline]
    pub fn excluded(&self, side: usize, digit: Digit) -> DigitSet {
        self.domains[1 - side] - self.partners(side, digit)
    }

    /// Whether it allows every pair.
    pub fn is_free(&self) -> bool {
        self.domains[0].iter().all(|digit| self.excluded(0, digit).is_empty())
    }

    /// What the other cell may hold when the cell at `side` (0 or 1) holds `digit`.
    #[inline]
    pub fn partners(&self, side: usize, digit: Digit) -> DigitSet {
        self.partners[side][digit.index()]
    }

    /// Whether the two cells must differ, and have one table of values.
    pub fn forbids_repeats(&self) -> bool {
        let shared = self.domains[0] & self.domains[1];
        self.is_one_table
            && !shared.is_empty()
            && shared.iter().all(|digit| !self.partners(0, digit).contains(digit))
    }

    /// Whether the table demands that the cells differ, and nothing else.
    pub fn only_forbids_repeats(&self) -> bool {
        self.is_one_table
            && self.domains[0].iter().all(|digit| self.partners(0, digit) == self.domains[1].without(digit))
    }

    /// Whether the two cells could change places.
    pub fn is_symmetric(&self) -> bool {
        self.is_one_table && self.partners[0] == self.partners[1]
    }

    /// The side whose cell is the lesser, if the table says only that one is less than the other.
    pub fn lesser_side(&self, board: &Board, cells: &[Cell]) -> Option<usize> {
        (0..2).find(|&side| {
            let others = self.domains[1 - side].iter();
            let value = |side: usize, digit| board.value_of(cells[side].with(digit));
            let greater =
                |digit| others.clone().filter(|&other| value(1 - side, other) > value(side, digit)).collect();
            self.domains[side].iter().all(|digit| self.partners(side, digit) == greater(digit))
        })
    }
}
