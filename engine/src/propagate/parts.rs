//! The equation of a [`Bound`], as the parts that are bounded. The checker works it out for itself.

use itertools::Itertools;

use super::{Marks, Spread};
use crate::fillings::GroupFillings;
use crate::model::MAX_DIGITS;
use crate::{Bound, Cell, ConstraintId, Digit, DigitSet, Position};

/// Parts over the undecided cells that come to `total`.
pub struct Parts<'a> {
    position: &'a Position,
    bound: &'a Bound,
    spread: Spread,
    /// Clues, then groups, then single cells.
    pub parts: Vec<Part>,
    /// What they come to.
    pub total: i64,
}

/// Cells that are bounded as one.
pub struct Part {
    /// Each with its multiple.
    pub terms: Vec<(Cell, i64)>,
    /// If it is a clue, its constraints and their fillings. Otherwise its cells all differ and have one multiple.
    pub clue: Option<(Vec<ConstraintId>, GroupFillings)>,
}

impl<'a> Parts<'a> {
    /// The parts under `marks`, unless a clue has too many fillings or a cited constraint is no sum.
    pub fn new(position: &'a Position, marks: &Marks, bound: &'a Bound) -> Option<Self> {
        let (layout, board) = (position.layout(), position.board());
        let (mut weights, mut total) = (vec![0; board.variable_count()], 0);
        for &(id, times) in &bound.houses {
            layout.house(id).cells.iter().for_each(|cell| weights[cell.index()] += times);
            total += times * board.digits().iter().map(|digit| bound.score(board, digit)).sum::<i64>();
        }
        for &(id, times) in &bound.sums {
            let (cells, sum) = position.constraint(id).as_sum(board, marks.all())?;
            cells.iter().zip(&sum.weights).for_each(|(cell, weight)| weights[cell.index()] += times * weight);
            total += times * sum.total;
        }
        let mut parts = Vec::new();
        for (group, multiples) in &bound.clues {
            let terms = group.cells.iter().copied().zip(multiples.iter().copied()).collect();
            parts.push(Part {
                terms,
                clue: Some((group.constraints.clone(), marks.fillings(position, group)?)),
            });
        }
        let plain = |cells: &[Cell], times| Part {
            terms: cells.iter().map(|&cell| (cell, times)).collect(),
            clue: None,
        };
        parts.extend(bound.groups.iter().map(|(cells, times)| plain(cells, *times)));
        parts.iter().flat_map(|part| &part.terms).for_each(|&(cell, times)| weights[cell.index()] -= times);
        for (cell, times) in board.variables().zip(weights).filter(|&(_, times)| times != 0) {
            match marks.digits(cell).single().filter(|_| marks.is_chosen(cell)) {
                Some(digit) => total -= times * bound.score(board, digit),
                None => parts.push(plain(&[cell], times)),
            }
        }
        Some(Self { position, bound, spread: Spread::scored(board, &bound.scores), parts, total })
    }

    /// The least of `sign` times a part when each variable has these `digits`, unless it cannot be filled.
    pub fn least(&self, part: &Part, sign: i64, digits: &[DigitSet]) -> Option<i64> {
        let cells = part.terms.iter().map(|term| term.0).collect_vec();
        let Some((_, fillings)) = &part.clue else {
            let sets = cells.iter().map(|cell| digits[cell.index()]).collect_vec();
            return self.spread.least(&sets, sign * part.terms.first()?.1);
        };
        let (board, places) = (self.position.board(), fillings.places(&cells));
        let mut scores = [0; MAX_DIGITS];
        board
            .grid_values()
            .digits()
            .iter()
            .for_each(|digit| scores[digit.index()] = sign * self.bound.score(board, digit));
        let total = |filling: &[Digit]| -> i64 {
            places.iter().zip(&part.terms).map(|(&place, term)| term.1 * scores[filling[place].index()]).sum()
        };
        fillings.within(digits).map(total).min()
    }

    /// By how much `sign` times the total exceeds the least of the parts, unless one cannot be filled.
    pub fn spare(&self, sign: i64, digits: &[DigitSet]) -> Option<i64> {
        Some(
            sign * self.total
                - self.parts.iter().map(|part| self.least(part, sign, digits)).sum::<Option<i64>>()?,
        )
    }
}
