//! Ending a refutation at the first cell that has no digit left.
//!
//! The checker writes a digit in once a constraint leaves it alone in its cell. If the cell is empty instead, nothing is
//! written, and later lines that rely on that digit no longer follow. They are not needed either.

use super::Marks;
use crate::{Cell, DigitSet, Position, Proof, Set};

/// The leaf that says that a cell has no digit left, if one has none.
pub(super) fn empty_cell(marks: &Marks) -> Option<Proof> {
    let index = marks.all().iter().position(|&digits| digits == DigitSet::EMPTY)?;
    Some(Proof::by_truths([Set::Cell(Cell::new(index))]))
}

/// The proof without all that comes after such a cell. It `refutes` if it is to reach a contradiction from `marks`.
pub(super) fn cut_short(position: &Position, mut marks: Marks, proof: Proof, refutes: bool) -> Proof {
    let (layout, end) = (position.layout(), |marks: &Marks| empty_cell(marks).filter(|_| refutes));
    if let Some(end) = end(&marks) {
        return end;
    }
    let case = |marks: Option<Marks>, proof| {
        marks.map_or(Proof::Evident, |marks| cut_short(position, marks, proof, true))
    };
    match proof {
        Proof::Through { pairs, then } => {
            marks.cite(&pairs);
            Proof::Through { pairs, then: cut_short(position, marks, *then, refutes).into() }
        }
        Proof::Infer { mut inferences, then } => {
            inferences
                .retain(|inference| end(&marks).is_none().then(|| marks.draw(layout, inference)).is_some());
            cut_short(position, marks, *then, refutes).following(inferences)
        }
        Proof::Each(cases) => Proof::Each(
            cases
                .into_iter()
                .map(|(denial, proof)| (denial.clone(), case(marks.under(layout, &denial), proof)))
                .collect(),
        ),
        Proof::Split { first, truth, cases } if refutes && first.is_empty() => {
            let cases = cases
                .into_iter()
                .map(|(option, proof)| (option, case(marks.supposing(layout, option), proof)));
            Proof::Split { first, truth, cases: cases.collect() }
        }
        Proof::Assume { candidate, refutation, then } => {
            let refutation = case(marks.supposing(layout, candidate), *refutation);
            marks.strike(candidate);
            cut_short(position, marks, *then, refutes).after(vec![(candidate, refutation)])
        }
        Proof::Lemma { fact, by, then } => {
            let by = cut_short(position, marks.clone(), *by, false);
            cut_short(&position.knowing(&fact), marks, *then, refutes).given(fact, by)
        }
        proof => proof,
    }
}
