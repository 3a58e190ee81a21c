//! How many alternatives a reader must go through to confirm a step's hardest conclusion. It is read off the proof.
//!
//! The ends of a split add up. So do nested suppositions and lemmas, unless one side has no inferences of its own
//! and so reads as one more inference. An inference or clash from a constraint adds what the reader has to list for it.

use itertools::Itertools;

use super::explain::is_shown;
use super::{Marks, constraints};
use crate::fillings::{self, Combination, Listed, Listing, ends};
use crate::model::{Condition, Constraint, Sight};
use crate::{
    Bound, Candidate, Cell, Claim, Digit, DigitSet, Group, Inference, Outcome, Position, Proof, Set,
};

/// Counting stops here: this many cases means at least this many.
pub const MOST_COUNTED_CASES: usize = 1000;

/// The cases of a proof that the checker accepts. A count, a chain or a bound is one.
pub fn cases(position: &Position, outcome: &Outcome, proof: &Proof) -> usize {
    cases_from(position, Marks::new, outcome, proof)
}

/// The same for a proof that does not cite its pairs yet.
pub(crate) fn cases_through_all_pairs(position: &Position, outcome: &Outcome, proof: &Proof) -> usize {
    cases_from(position, Marks::through_all_pairs, outcome, proof)
}

fn cases_from(position: &Position, marks: fn(&Position) -> Marks, outcome: &Outcome, proof: &Proof) -> usize {
    let is_straight = |part: &Proof| match part {
        Proof::Enumeration(premises) => premises.constraints.is_empty() && !part.is_sketch(),
        Proof::Split { .. } | Proof::Infer { .. } | Proof::Listing { .. } => false,
        Proof::Bound(bound) => bound.clues.is_empty(),
        _ => !part.is_sketch(),
    };
    if proof.parts().all(is_straight) {
        return 1;
    }
    count(position, marks(position), proof, &outcome.claims())
}

/// The cases that `proof` takes for the hardest of `claims`.
pub(super) fn count(position: &Position, mut marks: Marks, proof: &Proof, claims: &[Claim]) -> usize {
    let layout = position.layout();
    // A part that proves one of the conclusions stands beside the others. Any other is nested in them.
    let joined = |claim: Claim, parts: [&Proof; 2], own: usize, rest: usize| match claims.contains(&claim) {
        true => own.max(rest),
        false => own + rest - usize::from(parts.iter().any(|part| part.inferences().next().is_none())),
    };
    let total = match proof {
        _ if proof.is_sketch() => MOST_COUNTED_CASES,
        Proof::Lemma { fact, by, then } => {
            let own = count(position, marks.clone(), by, &[Claim::Fact(fact)]);
            joined(Claim::Fact(fact), [by, then], own, count(&position.knowing(fact), marks, then, claims))
        }
        Proof::Assume { candidate, refutation, then } => {
            let supposed = marks.supposing(layout, *candidate);
            let own = supposed.map_or(1, |marks| count(position, marks, refutation, &[Claim::Absurd]));
            marks.strike(*candidate);
            joined(Claim::False(*candidate), [refutation, then], own, count(position, marks, then, claims))
        }
        Proof::Remove { candidates, by, then } => {
            let removals = candidates.iter().copied().map(Claim::False).collect_vec();
            let own = count(position, marks.clone(), by, &removals);
            candidates.iter().for_each(|&candidate| marks.strike(candidate));
            let rest = count(position, marks, then, claims);
            removals.first().map_or(rest, |&first| joined(first, [by, then], own, rest))
        }
        Proof::Through { pairs, then } => {
            marks.cite(pairs);
            count(position, marks, then, claims)
        }
        Proof::Infer { inferences, then } => {
            let mut further = 0;
            for inference in inferences {
                if let Inference::Narrowing { constraint, pairs, removed } = inference
                    && further < MOST_COUNTED_CASES
                {
                    let (sight, constraint) =
                        (Sight::through(layout, pairs), position.constraint(*constraint));
                    further +=
                        glanced(sight, constraint, &marks, removed).or_listed(position, constraint) - 1;
                }
                marks.draw(layout, inference);
            }
            further + count(position, marks, then, claims)
        }
        Proof::Each(cases) => {
            let case = |(hypothesis, proof): &_| {
                Some(count(position, marks.under(layout, hypothesis)?, proof, &[Claim::Absurd]))
            };
            cases.iter().filter_map(case).max().unwrap_or(1)
        }
        Proof::Split { cases, .. } => {
            let in_all = |marks: Marks| {
                cases.iter().fold(0, |total, (option, proof)| match marks.supposing(layout, *option) {
                    Some(marks) if total < MOST_COUNTED_CASES => {
                        total + count(position, marks, proof, &[Claim::Absurd])
                    }
                    _ => total,
                })
            };
            denials(position, &marks, claims).map(in_all).max().unwrap_or(1)
        }
        Proof::Enumeration(premises) => premises.constraints.first().map_or(1, |&id| {
            let constraint = position.constraint(id);
            let glances = denials(position, &marks, claims)
                .map(|marks| glanced(marks.sight(layout), constraint, &marks, &[]));
            glances
                .take_while_inclusive(|glance| glance.0 < MOST_COUNTED_CASES)
                .max()
                .map_or(1, |most| most.or_listed(position, constraint))
        }),
        Proof::Listing { groups, truths } => {
            in_listing(position, &marks, groups, truths, claims).unwrap_or(MOST_COUNTED_CASES)
        }
        Proof::Bound(bound) => {
            let each = bound
                .clues
                .iter()
                .map(|(group, multiples)| in_bounded_clue(position, &marks, bound, group, multiples));
            each.map(|cases| cases.unwrap_or(MOST_COUNTED_CASES)).max().unwrap_or(1)
        }
        _ => 1,
    };
    total.clamp(1, MOST_COUNTED_CASES)
}

/// The first group is listed, by its combinations if those are enough and else by its fillings. With further groups
/// or truths, the ends count if they are more.
fn in_listing(
    position: &Position,
    marks: &Marks,
    groups: &[Group],
    truths: &[Set],
    claims: &[Claim],
) -> Option<usize> {
    let fillings: Vec<_> =
        groups.iter().map(|group| marks.fillings(position, group)).collect::<Option<_>>()?;
    let listed = groups
        .iter()
        .zip(&fillings)
        .map(|(group, fillings)| Listed { own: &group.cells, fillings })
        .collect_vec();
    let combinations = listed.first()?.combinations(marks.all());
    if let ([only], []) = (&listed[..], truths) {
        let are_enough = combinations_suffice(position, marks, only.own, &combinations, claims);
        return Some(if are_enough { combinations.len() } else { only.fillings.iter().len() });
    }
    denials(position, marks, claims).try_fold(combinations.len(), |most, denied| {
        Some(most.max(ends(
            denied.sight(position.layout()),
            &listed,
            truths,
            denied.all(),
            MOST_COUNTED_CASES,
        )?))
    })
}

/// Whether the claims follow without the order of the digits: if one were wrong, each combination would have a digit
/// with no cell, or a cell with no digit.
pub(crate) fn combinations_suffice(
    position: &Position,
    marks: &Marks,
    cells: &[Cell],
    combinations: &[Combination],
    claims: &[Claim],
) -> bool {
    let fails = |digits: &[DigitSet], one: &Combination| {
        digits.iter().any(|&own| (own & one.digits).is_empty())
            || !digits.iter().fold(one.digits, |rest, &own| rest - own).is_empty()
    };
    denials(position, marks, claims)
        .all(|denied| combinations.iter().all(|one| fails(&denied.digits_of(cells), one)))
}

/// A reader who bounds a clue lists its fillings, and tells them apart only by what their cells count for.
fn in_bounded_clue(
    position: &Position,
    marks: &Marks,
    bound: &Bound,
    group: &Group,
    multiples: &[i64],
) -> Option<usize> {
    if group.cells.iter().filter(|&&cell| marks.digits(cell).len() > 1).count()
        <= constraints::MOST_AT_A_GLANCE
    {
        return Some(1);
    }
    let fillings = marks.fillings(position, group)?;
    let places = fillings.places(&group.cells);
    let pattern = |filling: &[Digit]| {
        let scores = places.iter().map(|&place| bound.score(position.board(), filling[place]));
        multiples.iter().zip(scores).sorted_unstable().collect_vec()
    };
    Some(fillings.iter().map(pattern).unique().count())
}

/// The marks under each way in which one of `claims` could be wrong.
fn denials(position: &Position, marks: &Marks, claims: &[Claim]) -> impl Iterator<Item = Marks> {
    let hypotheses = claims.iter().flat_map(|claim| claim.denials(position));
    hypotheses.filter_map(|hypothesis| marks.under(position.layout(), &hypothesis))
}

/// The cases in which a constraint's propagator shows something, or the most if it does not.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Glanced(usize);

/// For the removal of `removed`, or for a clash if that is empty.
fn glanced(sight: Sight, constraint: &Constraint, marks: &Marks, removed: &[Candidate]) -> Glanced {
    let digits = marks.digits_of(&constraint.cells);
    if constraints::is_small(constraint, &digits) {
        return Glanced(1);
    }
    let mut kept = digits.clone();
    constraints::glance(sight, constraint, &mut kept);
    let is_seen = is_shown(&constraint.cells, &kept, removed);
    Glanced(if is_seen { constraints::cases(sight, constraint, &digits) } else { MOST_COUNTED_CASES })
}

impl Glanced {
    /// The reader may list the constraint's fillings instead.
    fn or_listed(self, position: &Position, constraint: &Constraint) -> usize {
        if self.0 == 1 { 1 } else { self.0.min(listed(position, constraint)).max(1) }
    }
}

/// The fillings that a constraint has in the position, or its sets of digits if their order does not matter.
fn listed(position: &Position, constraint: &Constraint) -> usize {
    if let Some(any) = constraint.condition.options() {
        return any.members().map(|member| listed(position, &member.constraint)).sum();
    }
    let open = constraint.cells.iter().filter(|&&cell| position.candidates(cell).len() > 1).count();
    let count = match &constraint.condition {
        _ if open > 2 * position.board().size() => None,
        Condition::Scan(_) if open > position.board().size() => None,
        Condition::Scan(scan) if !scan.is_order_free() => {
            Listing::new(position, constraint).map(|all| all.iter().count())
        }
        _ => {
            fillings::combinations(position.layout(), constraint, &fillings::digits_of(position, constraint))
                .map(|all| all.len())
        }
    };
    count.unwrap_or(MOST_COUNTED_CASES)
}
