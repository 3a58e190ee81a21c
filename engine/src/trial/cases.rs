//! How many alternatives a reader must go through to confirm a step's hardest conclusion.

use itertools::Itertools;

use super::{Sheet, Tally, Trial};
use crate::layout::Condition;
use crate::{Fact, Outcome, Position, Premises, Proof, Set, fillings};

/// Counting stops here: this many cases means at least this many.
pub const MOST_COUNTED_CASES: usize = 1000;

/// The cases of a proof that the checker accepts. A count, a chain or a bound is one.
pub fn cases(position: &Position, outcome: &Outcome, proof: &Proof) -> usize {
    if proof.parts().all(is_straight) {
        return 1;
    }
    let (sheet, layout) = (Sheet::new(position), position.layout());
    let denials = |position: &Position, sheet: &Sheet| {
        let placed = outcome.place.iter().map(|&one| sheet.clone().without([one]));
        let removed = outcome.eliminate.iter().filter(|&&one| sheet.has(one));
        let removed = removed.map(|&one| sheet.clone().supposing(layout, one));
        placed
            .chain(removed)
            .chain(outcome.learn.iter().flat_map(|fact| deny(position, sheet, fact)))
            .collect()
    };
    hardest(position, sheet, proof, &denials).clamp(1, MOST_COUNTED_CASES)
}

/// Whether a part, taken alone, has no cases.
fn is_straight(part: &Proof) -> bool {
    match part {
        Proof::Enumeration(premises) => premises.constraints.is_empty() && premises.truths.len() < 2,
        Proof::Split { .. } | Proof::Swap { .. } => false,
        _ => true,
    }
}

/// The ways in which a fact could fail. Sums and houses are added up, and have none.
fn deny(position: &Position, sheet: &Sheet, fact: &Fact) -> Vec<Sheet> {
    let layout = position.layout();
    match fact {
        _ if position.facts().contains(fact) => Vec::new(),
        Fact::Truth(set) => vec![sheet.clone().without(set.members(layout))],
        Fact::Link(set) => (position.live(set).filter(|&one| sheet.has(one)).collect_vec().into_iter())
            .tuple_combinations()
            .filter(|&(a, b)| !layout.excludes(a, b))
            .map(|(a, b)| sheet.clone().supposing(layout, a).supposing(layout, b))
            .collect(),
        Fact::Sum(_) | Fact::House(_) => Vec::new(),
    }
}

type Denials<'a> = &'a dyn Fn(&Position, &Sheet) -> Vec<Sheet>;

/// The most cases that `proof` takes to refute one of the `denials`.
fn hardest(position: &Position, sheet: Sheet, proof: &Proof, denials: Denials) -> usize {
    let layout = position.layout();
    let most = |count: &dyn Fn(Sheet) -> usize| {
        let mut most = 1;
        for denial in denials(position, &sheet) {
            if most < MOST_COUNTED_CASES {
                most = most.max(count(denial));
            }
        }
        most
    };
    match proof {
        Proof::Lemma { fact, by, then } => {
            let lemma = hardest(position, sheet.clone(), by, &|position, sheet| deny(position, sheet, fact));
            lemma.max(hardest(&position.knowing(fact), sheet, then, denials))
        }
        Proof::Assume { candidate, refutation, then } => {
            let supposed = |_: &Position, sheet: &Sheet| {
                Vec::from_iter(sheet.has(*candidate).then(|| sheet.clone().supposing(layout, *candidate)))
            };
            let refuted = hardest(position, sheet.clone(), refutation, &supposed);
            refuted.max(hardest(position, sheet.without([*candidate]), then, denials))
        }
        Proof::Split { first, cases, .. } => {
            let trial = Trial::new(position, first);
            most(&|mut sheet| {
                if trial.settle(&mut sheet, usize::MAX).is_some() {
                    return 1;
                }
                let case = |(option, proof): &(_, Proof)| {
                    let branch = sheet.clone().supposing(layout, *option);
                    hardest(position, branch, proof, &|_, sheet| vec![sheet.clone()])
                };
                cases.iter().filter(|(option, _)| sheet.has(*option)).map(case).sum()
            })
        }
        Proof::Enumeration(premises) if !is_straight(proof) => {
            let (trial, limit) = (Trial::new(position, premises), combinations(position, premises));
            if limit == 1 { 1 } else { most(&|sheet| trial.count(sheet, limit)) }
        }
        Proof::Swap { premises, cells } => {
            let mut premises = premises.clone();
            premises.truths.extend(cells.iter().map(|&(cell, _)| Set::Cell(cell)));
            let trial = Trial::new(position, &premises);
            most(&|sheet| trial.count(sheet, MOST_COUNTED_CASES))
        }
        _ => 1,
    }
}

/// The reader of a lone cage need go through no more than its combinations.
fn combinations(position: &Position, premises: &Premises) -> usize {
    let listed = match (&premises.constraints[..], &premises.truths[..]) {
        (&[id], []) => Some(position.constraint(id)),
        _ => None,
    };
    let cage = listed.filter(|one| matches!(&one.condition, Condition::Sum(sum) if sum.is_plain()));
    let all_differ =
        |cells: &[_]| cells.iter().tuple_combinations().all(|(&a, &b)| position.layout().sees(a, b));
    let list = |cage| fillings::combinations(position.layout(), cage, &fillings::digits_of(position, cage));
    let listed = cage.filter(|cage| all_differ(&cage.cells)).and_then(list);
    listed.map_or(MOST_COUNTED_CASES, |all| all.len().max(1))
}

impl Trial<'_> {
    /// The number of cases that settle `sheet` either way, up to `limit`.
    fn count(&self, sheet: Sheet, limit: usize) -> usize {
        let mut tally = Tally { cases_left: limit, counts_survivors: true };
        self.explore(sheet.without_history(), 0, &mut tally).map_or(limit, |_| limit - tally.cases_left)
    }
}
