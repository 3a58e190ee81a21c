//! The primitives beside houses: pairs, sums, scans and connections.

use std::sync::Arc;

use super::limits::MAX_WEIGHT;
use super::{Board, Cell, Connection, Scan};
use crate::{Digit, DigitSet};

/// A longer scan sprawls, unless it is no longer than a house.
const MOST_COMPACT_CELLS: usize = 20;

/// A constraint by its place in the layout. A position numbers its derived sums after the layout's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub u32);

impl ConstraintId {
    /// The constraint as an array index.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A condition on the digits of some distinct cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// Its name in proofs, such as `k3`. An unnamed pair is called by its cells: `r1c1~r1c2`.
    pub name: String,
    /// The cells, in the order in which the condition reads them.
    pub cells: Vec<Cell>,
    /// What must hold.
    pub condition: Condition,
}

/// What a constraint demands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The two cells hold a pair of digits from a table.
    Pair(Arc<PairTable>),
    /// A linear equation or inequality over the cells' values.
    Sum(Sum),
    /// A state machine accepts the cells' digits.
    Scan(Arc<Scan>),
    /// The cells that hold certain digits hang together.
    Connected(Arc<Connection>),
}

/// The digit pairs that two cells may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairTable {
    /// The rule as its author wrote it, in terms of `a` and `b`.
    pub rule: String,
    domains: [DigitSet; 2],
    partners: [Vec<DigitSet>; 2],
}

impl PairTable {
    /// Tabulates `allows` over every pair of the grid's digits.
    pub fn new(rule: impl Into<String>, board: &Board, allows: impl Fn(Digit, Digit) -> bool) -> Self {
        Self::between(rule, board, [board.digits(); 2], allows)
    }

    /// The same for two variables with these `domains`.
    pub fn between(
        rule: impl Into<String>,
        board: &Board,
        domains: [DigitSet; 2],
        allows: impl Fn(Digit, Digit) -> bool,
    ) -> Self {
        let mut partners = [0, 1].map(|_| vec![DigitSet::EMPTY; board.width()]);
        for a in domains[0].iter() {
            for b in domains[1].iter().filter(|&b| allows(a, b)) {
                partners[0][a.index()] |= DigitSet::of(b);
                partners[1][b.index()] |= DigitSet::of(a);
            }
        }
        Self { rule: rule.into(), domains, partners }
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

    /// Whether the two cells must differ.
    pub fn forbids_repeats(&self) -> bool {
        let shared = self.domains[0] & self.domains[1];
        !shared.is_empty() && shared.iter().all(|digit| !self.partners(0, digit).contains(digit))
    }

    /// Whether the table demands that the cells differ, and nothing else.
    pub fn only_forbids_repeats(&self) -> bool {
        self.domains[0].iter().all(|digit| self.partners(0, digit) == self.domains[1].without(digit))
    }
}

/// How a weighted sum compares with its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It equals the total.
    Equal,
    /// It does not exceed the total.
    AtMost,
    /// It differs from the total.
    Unequal,
}

/// The cells' values, each times its weight, compared with a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// One non-zero weight per cell. With 32-bit values and these bounded by [`Sum::MAX_WEIGHT`],
    /// no running total overflows.
    pub weights: Vec<i64>,
    /// The comparison.
    pub relation: Relation,
    /// The right-hand side.
    pub total: i64,
}

impl Sum {
    /// The largest magnitude of a weight.
    pub const MAX_WEIGHT: i64 = MAX_WEIGHT;
    /// The largest magnitude of a total.
    pub const MAX_TOTAL: i64 = 1 << 60;

    /// `cell_count` values that add up to `total`.
    pub fn plain(cell_count: usize, total: i64) -> Self {
        Self { weights: vec![1; cell_count], relation: Relation::Equal, total }
    }

    /// Whether this is an equation with every weight 1, as in a killer cage.
    pub fn is_plain(&self) -> bool {
        self.relation == Relation::Equal && self.weights.iter().all(|&weight| weight == 1)
    }

    /// Whether the weights and the total are within their limits.
    pub fn is_within_limits(&self) -> bool {
        (-Self::MAX_TOTAL..=Self::MAX_TOTAL).contains(&self.total)
            && self.weights.iter().all(|weight| (-Self::MAX_WEIGHT..=Self::MAX_WEIGHT).contains(weight))
    }
}

/// A condition can be read as a machine that starts in state 0 and takes one digit per cell. A
/// connection cannot: as a machine it accepts everything.
impl Condition {
    /// Whether it is a pair whose cells could change places.
    pub fn is_symmetric_pair(&self) -> bool {
        matches!(self, Self::Pair(table) if table.partners[0] == table.partners[1])
    }

    /// The state after the cell at `index` takes `digit`, or `None` if the condition already fails.
    #[inline(always)]
    pub fn advance(&self, board: &Board, index: usize, state: i64, digit: Digit) -> Option<i64> {
        match self {
            Self::Pair(_) if index == 0 => Some(i64::from(digit.0)),
            Self::Pair(table) => table.partners(0, Digit(state as u8)).contains(digit).then_some(0),
            Self::Sum(sum) => Some(state + sum.weights[index] * board.value(digit)),
            Self::Scan(scan) => scan.next(index, state as usize, digit).map(|next| next as i64),
            Self::Connected(_) => Some(0),
        }
    }

    /// Whether the condition holds when the last cell leaves it in `state`.
    #[inline]
    pub fn accepts(&self, state: i64) -> bool {
        match self {
            Self::Pair(_) | Self::Scan(_) | Self::Connected(_) => true,
            Self::Sum(sum) => match sum.relation {
                Relation::Equal => state == sum.total,
                Relation::AtMost => state <= sum.total,
                Relation::Unequal => state != sum.total,
            },
        }
    }
}

impl Constraint {
    /// For a pair that says only that one cell is less than the other, that cell.
    pub fn lesser_cell(&self, board: &Board) -> Option<Cell> {
        let Condition::Pair(table) = &self.condition else { return None };
        let is_lesser = |&side: &usize| {
            let others = table.domains[1 - side].iter();
            let greater =
                |digit| others.clone().filter(|&other| board.value(other) > board.value(digit)).collect();
            table.domains[side].iter().all(|digit| table.partners(side, digit) == greater(digit))
        };
        (0..2).find(is_lesser).map(|side| self.cells[side])
    }

    /// Whether it is a pair, whose exclusions are direct.
    pub fn is_pair(&self) -> bool {
        matches!(self.condition, Condition::Pair(_))
    }

    /// Whether it has too many cells to list fillings of, or to mind what they exclude of each other.
    pub fn is_sprawling(&self, board: &Board) -> bool {
        match self.condition {
            Condition::Connected(_) => true,
            Condition::Scan(_) => self.cells.len() > MOST_COMPACT_CELLS.max(board.size()),
            Condition::Pair(_) | Condition::Sum(_) => false,
        }
    }

    /// Whether the condition holds when each cell holds the digit that `digit_at` gives.
    pub fn holds(&self, board: &Board, digit_at: impl Fn(Cell) -> Digit) -> bool {
        if let Condition::Connected(connection) = &self.condition {
            let digits: Vec<_> = self.cells.iter().map(|&cell| DigitSet::of(digit_at(cell))).collect();
            return connection.support(&digits) == digits;
        }
        let mut cells = self.cells.iter().enumerate();
        cells
            .try_fold(0, |state, (index, &cell)| self.condition.advance(board, index, state, digit_at(cell)))
            .is_some_and(|state| self.condition.accepts(state))
    }
}
