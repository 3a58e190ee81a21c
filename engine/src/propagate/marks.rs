//! Pencil marks at one point of a proof, for code that reads proofs. The checker keeps its own.

use crate::fillings::GroupFillings;
use crate::model::Sight;
use crate::{Candidate, Cell, ConstraintId, DigitSet, Group, Hypothesis, Inference, Layout, Position};

/// The candidates that are left after some suppositions and inferences.
#[derive(Clone)]
pub struct Marks {
    digits: Vec<DigitSet>,
    /// Per cell, whether its digit is written in.
    is_chosen: Vec<bool>,
    /// The pairs that exclude directly, unless all do.
    pairs: Option<Vec<ConstraintId>>,
}

impl Marks {
    /// The marks at the top of a proof, where no pair is cited yet.
    pub fn new(position: &Position) -> Self {
        let is_chosen = position.board().variables().map(|cell| !position.is_open(cell)).collect();
        Self { digits: position.all_candidates().to_vec(), is_chosen, pairs: Some(Vec::new()) }
    }

    /// The same where every pair excludes directly.
    pub fn through_all_pairs(position: &Position) -> Self {
        Self { pairs: None, ..Self::new(position) }
    }

    /// Lets more pairs exclude directly.
    pub fn cite(&mut self, more: &[ConstraintId]) {
        self.pairs.iter_mut().for_each(|pairs| pairs.extend(more));
    }

    /// The direct exclusions that hold here.
    pub fn sight<'a>(&'a self, layout: &'a Layout) -> Sight<'a> {
        self.pairs.as_deref().map_or(layout.into(), |pairs| Sight::through(layout, pairs))
    }

    /// The digits left in a cell.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// The same for every variable.
    pub fn all(&self) -> &[DigitSet] {
        &self.digits
    }

    /// The pairs that have been cited.
    pub fn pairs(&self) -> &[ConstraintId] {
        self.pairs.as_deref().unwrap_or_default()
    }

    /// The digits left in each of `cells`.
    pub fn digits_of(&self, cells: &[Cell]) -> Vec<DigitSet> {
        cells.iter().map(|&cell| self.digits(cell)).collect()
    }

    /// Whether a candidate is left.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits(candidate.cell).contains(candidate.digit)
    }

    /// Whether the cell's digit is written in.
    pub fn is_chosen(&self, cell: Cell) -> bool {
        self.is_chosen[cell.index()]
    }

    /// The fillings of a group that a proof lists, unless they are too many.
    pub fn fillings(&self, position: &Position, group: &Group) -> Option<GroupFillings> {
        GroupFillings::new(
            self.sight(position.layout()),
            position,
            group,
            &self.digits,
            GroupFillings::MOST_EFFORT,
        )
    }

    /// Writes a digit in, and strikes what it directly excludes.
    pub fn choose(&mut self, layout: &Layout, candidate: Candidate) {
        self.is_chosen[candidate.cell.index()] = true;
        let sight = self.pairs.as_deref().map_or(layout.into(), |pairs| Sight::through(layout, pairs));
        sight.strike(candidate, &mut self.digits);
    }

    /// Strikes a candidate.
    pub fn strike(&mut self, candidate: Candidate) {
        self.digits[candidate.cell.index()] -= DigitSet::of(candidate.digit);
    }

    /// The marks if `hypothesis` holds, unless it is already known not to.
    pub fn under(&self, layout: &Layout, hypothesis: &Hypothesis) -> Option<Self> {
        let mut marks = self.clone();
        hypothesis.fails.iter().for_each(|&candidate| marks.strike(candidate));
        for &candidate in &hypothesis.holds {
            marks.has(candidate).then(|| marks.choose(layout, candidate))?;
        }
        Some(marks)
    }

    /// The marks if `candidate` is true, unless it is already struck.
    pub fn supposing(&self, layout: &Layout, candidate: Candidate) -> Option<Self> {
        self.has(candidate).then(|| {
            let mut marks = self.clone();
            marks.choose(layout, candidate);
            marks
        })
    }

    /// Writes an inference in.
    pub fn draw(&mut self, layout: &Layout, inference: &Inference) {
        match inference {
            Inference::Single { candidate, .. } => self.choose(layout, *candidate),
            Inference::Narrowing { removed, .. } => {
                removed.iter().for_each(|&candidate| self.strike(candidate));
                for &Candidate { cell, .. } in removed {
                    let last = self.digits(cell).single().filter(|_| !self.is_chosen(cell));
                    last.into_iter().for_each(|digit| self.choose(layout, cell.with(digit)));
                }
            }
        }
    }
}
