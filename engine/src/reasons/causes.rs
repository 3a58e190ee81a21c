//! The marks that some inferences from constraints rest on. Each cell is given back its digits for as long as the
//! inferences still follow.

use itertools::Itertools;

use super::scope::Scope;
use super::words::{self, Change};
use crate::model::{Condition, Constraint, Sight};
use crate::propagate::{constraints, fewest};
use crate::{Candidate, Cell, ConstraintId, DigitSet, Text, fillings, text};

/// With more cells than this among the causes, their digits are not sifted.
const MOST_SIFTED: usize = 10;
/// More statements than this are no help.
const MOST_STATEMENTS: usize = 5;
/// A digit's places are named if there are no more than this, and as many cells have to lack it.
const FEW_PLACES: usize = 3;

/// Constraints that are looked at in turn.
pub(super) struct Inquiry<'a> {
    scope: &'a Scope<'a>,
    constraints: Vec<&'a Constraint>,
    cells: Vec<Cell>,
    /// Whether a glance is too little, so that fillings have to be tried.
    is_exact: bool,
}

impl<'a> Inquiry<'a> {
    /// `None` if they do not remove `removed` even with the marks as they are. With none they must fail.
    pub fn new(scope: &'a Scope, ids: &[ConstraintId], removed: &[Candidate]) -> Option<Self> {
        let constraints = ids.iter().map(|&id| scope.position.constraint(id)).collect_vec();
        let cells = constraints.iter().flat_map(|one| &one.cells).copied().unique().collect();
        let mut inquiry = Self { scope, constraints, cells, is_exact: false };
        inquiry.is_exact = !inquiry.shows(scope.marks.all(), removed);
        (!inquiry.is_exact || inquiry.shows(scope.marks.all(), removed)).then_some(inquiry)
    }

    /// What they leave of `digits`, which has a set for every variable, unless they fail.
    pub fn left(&self, digits: &[DigitSet]) -> Option<Vec<DigitSet>> {
        let (sight, mut digits): (Sight, _) = (self.scope.position.layout().into(), digits.to_vec());
        for constraint in &self.constraints {
            let mut own = constraint.cells.iter().map(|cell| digits[cell.index()]).collect_vec();
            match self.is_exact {
                true => own = fillings::support(sight, constraint, &own),
                false => constraints::glance(sight, constraint, &mut own),
            }
            for (&cell, kept) in constraint.cells.iter().zip(own) {
                let is_new = std::mem::replace(&mut digits[cell.index()], kept) != kept;
                let last = kept.single().filter(|_| is_new && self.constraints.len() > 1);
                last.into_iter().for_each(|digit| self.scope.sight().strike(cell.with(digit), &mut digits));
                kept.first()?;
            }
        }
        Some(digits)
    }

    fn adds_up(&self) -> bool {
        self.constraints.iter().all(|one| matches!(one.condition, Condition::Sum(_)))
    }

    fn shows(&self, digits: &[DigitSet], removed: &[Candidate]) -> bool {
        self.left(digits).is_none_or(|left| {
            !removed.is_empty() && removed.iter().all(|one| !left[one.cell.index()].contains(one.digit))
        })
    }

    /// The marks with all its cells but `kept` given back every digit.
    pub fn loosened(&self, kept: &[Cell]) -> Vec<DigitSet> {
        let mut digits = self.scope.marks.all().to_vec();
        for &cell in self.cells.iter().filter(|cell| !kept.contains(cell)) {
            digits[cell.index()] = self.scope.board().domain(cell);
        }
        digits
    }

    /// The cells whose marks it takes to remove `removed`. Those with few digits are preferred.
    pub fn cells_needed(&self, removed: &[Candidate]) -> Vec<Cell> {
        let (board, marks) = (self.scope.board(), &self.scope.marks);
        let narrowed = self.cells.iter().copied().filter(|&cell| marks.digits(cell) != board.domain(cell));
        let narrowed = narrowed
            .sorted_by_key(|&cell| (removed.iter().any(|one| one.cell == cell), marks.digits(cell).len()));
        let needed = fewest(narrowed.collect(), |kept| self.shows(&self.loosened(kept), removed));
        self.cells.iter().copied().filter(|cell| needed.contains(cell)).collect()
    }

    /// What has to be known of those cells. `None` if that is too much to say.
    pub fn causes(&self, removed: &[Candidate]) -> Option<Vec<Text>> {
        let (board, marks, needed) = (self.scope.board(), &self.scope.marks, self.cells_needed(removed));
        let mut digits = self.loosened(&needed);
        for &cell in needed.iter().filter(|_| needed.len() <= MOST_SIFTED) {
            for digit in (board.domain(cell) - marks.digits(cell)).iter() {
                digits[cell.index()] |= DigitSet::of(digit);
                if !self.shows(&digits, removed) {
                    digits[cell.index()] -= DigitSet::of(digit);
                }
            }
        }
        let mut statements = Vec::new();
        for digit in board.digits().iter().filter(|_| !self.adds_up()) {
            let drawn = |cell: &&Cell| board.is_drawn(**cell);
            let lacking = needed.iter().filter(drawn).filter(|cell| !digits[cell.index()].contains(digit));
            let lacking = lacking.copied().collect_vec();
            let places = self
                .cells
                .iter()
                .filter(drawn)
                .copied()
                .filter(|&cell| marks.has(cell.with(digit)))
                .collect_vec();
            let is_open = |&&cell: &&Cell| marks.digits(cell).len() > 1;
            if lacking.iter().filter(is_open).count() >= FEW_PLACES
                && (1..=FEW_PLACES).contains(&places.len())
            {
                lacking.iter().for_each(|cell| digits[cell.index()] |= DigitSet::of(digit));
                statements.push(text!(
                    "{} can only be in {}",
                    words::a_digit(board, digit),
                    words::cells(board, places, "or")
                ));
            }
        }
        let change = |&cell: &Cell| -> Change {
            let is_few = marks.digits(cell).len() <= if self.adds_up() { 4 } else { 2 }
                && (board.domain(cell) - digits[cell.index()]).len() > 1;
            let is_known = is_few || marks.digits(cell).len() == 1;
            (cell, board.domain(cell), if is_known { marks.digits(cell) } else { digits[cell.index()] })
        };
        let telling = needed.iter().filter(|&&cell| digits[cell.index()] != board.domain(cell));
        statements.extend(words::changes(board, &telling.map(change).collect_vec()));
        (statements.len() <= MOST_STATEMENTS).then_some(statements)
    }
}
