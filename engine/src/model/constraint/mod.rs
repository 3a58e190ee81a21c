//! The constraints beside houses. Each kind is one file of data here, with a propagator in
//! `propagate/constraints` and a routine of the checker in `check/support`.

mod any;
mod connection;
mod counting;
mod flatten;
mod linear;
mod pair;
mod regions;
mod runs;
mod scan;
mod sum;

use std::borrow::Cow;
use std::sync::Arc;

pub use any::{Any, Member, When};
pub use connection::Connection;
pub use flatten::{Unflattened, flatten};
pub use linear::{Linear, Term};
pub use pair::PairTable;
pub use regions::Regions;
pub use runs::Runs;
pub use scan::Scan;
pub use sum::{Relation, Sum};

use crate::{Board, Cell, Digit, DigitSet};

/// A constraint on more cells than this sprawls, unless it is no longer than a house.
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
    /// The same over terms that are tables, such as a digit and its doubler.
    Linear(Arc<Linear>),
    /// A state machine accepts the cells' digits.
    Scan(Arc<Scan>),
    /// The cells that hold certain digits hang together.
    Connected(Arc<Connection>),
    /// The edges cut the grid into regions that each hold every digit.
    Regions(Arc<Regions>),
    /// A constraint holds if a guard does.
    When(Arc<When>),
    /// All the constraints of at least one option hold.
    Any(Arc<Any>),
}

impl Condition {
    /// Whether it is a pair whose cells could change places.
    pub fn is_symmetric_pair(&self) -> bool {
        matches!(self, Self::Pair(table) if table.is_symmetric())
    }

    /// The options of which one must hold, if it is made of other constraints.
    pub fn options(&self) -> Option<&Any> {
        match self {
            Self::When(when) => Some(when.as_options()),
            Self::Any(any) => Some(any),
            _ => None,
        }
    }

    /// Whether it can be read as a machine that starts in state 0 and takes one digit per cell.
    pub fn is_machine(&self) -> bool {
        matches!(self, Self::Pair(_) | Self::Sum(_) | Self::Linear(_) | Self::Scan(_))
    }

    /// The machine's state after the cell at `index` takes `digit`, or `None` if the condition already fails.
    #[inline(always)]
    pub fn advance(&self, board: &Board, index: usize, state: i64, digit: Digit) -> Option<i64> {
        match self {
            Self::Pair(_) if index == 0 => Some(i64::from(digit.0)),
            Self::Pair(table) => table.partners(0, Digit(state as u8)).contains(digit).then_some(0),
            Self::Sum(sum) => Some(state + sum.weights[index] * board.value(digit)),
            Self::Linear(linear) => Some(linear.advance(index, state, digit)),
            Self::Scan(scan) => scan.next(index, state as usize, digit).map(|next| next as i64),
            _ => unreachable!("it is no machine"),
        }
    }

    /// Whether the condition holds when the last cell leaves its machine in `state`.
    #[inline]
    pub fn accepts(&self, state: i64) -> bool {
        match self {
            Self::Sum(sum) => sum.relation.holds(state, sum.total),
            Self::Linear(linear) => linear.relation.holds(Linear::sum_in(state), linear.total),
            _ => true,
        }
    }

    /// The number of cells that it reads.
    pub fn length(&self) -> usize {
        match self {
            Self::Pair(_) => 2,
            Self::Sum(sum) => sum.weights.len(),
            Self::Linear(linear) => linear.length(),
            Self::Scan(scan) => scan.length(),
            Self::Connected(connection) => connection.length(),
            Self::Regions(regions) => regions.length(),
            Self::When(when) => when.as_options().length(),
            Self::Any(any) => any.length(),
        }
    }

    /// Whether it holds when its cells have these `digits`.
    pub fn holds(&self, board: &Board, digits: &[Digit]) -> bool {
        if let Some(any) = self.options() {
            return any.holds(board, digits);
        }
        match self {
            Self::Connected(connection) => return connection.holds(digits),
            Self::Regions(regions) => return regions.holds(digits),
            _ => {}
        }
        (digits.iter().enumerate())
            .try_fold(0, |state, (index, &digit)| self.advance(board, index, state, digit))
            .is_some_and(|state| self.accepts(state))
    }

    /// The number of states in its scans, which is what takes memory.
    pub fn scan_states(&self) -> usize {
        match (self, self.options()) {
            (Self::Scan(scan), _) => scan.total_states(),
            (Self::Linear(linear), _) => linear.terms().map(|(_, term)| term.values().len() / 8).sum(),
            (_, Some(any)) => any.members().map(|member| member.constraint.condition.scan_states()).sum(),
            _ => 0,
        }
    }
}

impl Constraint {
    /// One that has no name.
    pub fn unnamed(cells: Vec<Cell>, condition: Condition) -> Self {
        Self { name: String::new(), cells, condition }
    }

    /// For a pair that says only that one cell is less than the other, that cell.
    pub fn lesser_cell(&self, board: &Board) -> Option<Cell> {
        let Condition::Pair(table) = &self.condition else { return None };
        table.lesser_side(board, &self.cells).map(|side| self.cells[side])
    }

    /// Whether it is a pair, whose exclusions are direct.
    pub fn is_pair(&self) -> bool {
        matches!(self.condition, Condition::Pair(_))
    }

    /// Whether its fillings cannot be listed one by one, as it is no machine or has too many cells.
    pub fn is_sprawling(&self, board: &Board) -> bool {
        match self.condition {
            Condition::Pair(_) | Condition::Sum(_) => false,
            _ => !self.condition.is_machine() || self.cells.len() > MOST_COMPACT_CELLS.max(board.size()),
        }
    }

    /// Whether the condition holds when each cell holds the digit that `digit_at` gives.
    pub fn holds(&self, board: &Board, digit_at: impl Fn(Cell) -> Digit) -> bool {
        let digits: smallvec::SmallVec<[Digit; 16]> = self.cells.iter().map(|&cell| digit_at(cell)).collect();
        self.condition.holds(board, &digits)
    }

    /// The sum that it comes to, and its cells, when every variable has only its `candidates`.
    pub fn as_sum(&self, board: &Board, candidates: &[DigitSet]) -> Option<(Cow<'_, [Cell]>, Cow<'_, Sum>)> {
        match &self.condition {
            Condition::Sum(sum) => Some((Cow::Borrowed(&self.cells), Cow::Borrowed(sum))),
            Condition::Linear(linear) => (linear.as_sum(board, &self.cells, candidates))
                .map(|(cells, sum)| (Cow::Owned(cells), Cow::Owned(sum))),
            _ => None,
        }
    }
}
