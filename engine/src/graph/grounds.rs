//! What a proof must cite for the links that no cell, house or pair gives directly.

use itertools::Itertools;

use super::crossings::Crossing;
use super::exclusions::forbids;
use crate::{Candidate, ConstraintId, Fact, Item, Position, Premises, Proof, Set};

/// The constraints and leftovers behind some links.
#[derive(Clone, Debug, Default)]
pub struct Grounds {
    /// The sums and scans.
    pub constraints: Vec<ConstraintId>,
    crossings: Vec<Crossing>,
    /// The candidates that exclude each other through leftovers.
    crossed: Vec<([Candidate; 2], Crossing)>,
}

impl Grounds {
    /// For the weak links between `these` and `those`.
    pub fn between(position: &Position, these: &[Candidate], those: &[Candidate]) -> Self {
        let mut grounds = Self::default();
        let pairs = these.iter().copied().cartesian_product(those.iter().copied());
        for (a, b) in pairs.filter(|&(a, b)| !position.layout().excludes(a, b)) {
            let crosses = |one: &Crossing| one.excludes(position, a, b) || one.excludes(position, b, a);
            if let Some((id, _)) = position.constraints().find(|(_, one)| forbids(position, one, a, b)) {
                grounds.constraints.push(id);
            } else if let Some(crossing) = Crossing::all(position).find(crosses) {
                grounds.crossings.push(crossing);
                grounds.crossed.push(([a, b], crossing));
            }
        }
        grounds.constraints.sort_unstable();
        grounds.constraints.dedup();
        grounds
    }

    pub(super) fn of_constraint(id: ConstraintId) -> Self {
        Self { constraints: vec![id], ..Self::default() }
    }

    pub(super) fn of_crossing(crossing: Crossing) -> Self {
        Self { crossings: vec![crossing], ..Self::default() }
    }

    /// Whether there is nothing to cite.
    pub fn is_empty(&self) -> bool {
        self.constraints.is_empty() && self.crossings.is_empty()
    }

    /// Whether some link goes through leftovers, so that citing constraints is not enough.
    pub fn has_leftovers(&self) -> bool {
        !self.crossings.is_empty()
    }

    /// Adds more.
    pub fn extend(&mut self, more: &Self) {
        self.constraints.extend(&more.constraints);
        self.crossings.extend(&more.crossings);
        self.crossed.extend(&more.crossed);
    }

    /// Proves the truth that these are the grounds of.
    pub fn truth(&self, position: &Position) -> Proof {
        let truths = self.crossings.iter().flat_map(|crossing| crossing.truths(position)).collect();
        Proof::Enumeration(Premises { truths, constraints: self.constraints.clone() })
    }

    /// Refutes supposing both ends of one of the weak links.
    pub fn clash(&self, position: &Position) -> Proof {
        self.beneath_lemmas(position, Proof::Enumeration)
    }

    /// Refutes supposing a candidate that is weakly linked with all of `truth`.
    pub fn against(&self, position: &Position, truth: Set) -> Proof {
        self.beneath_lemmas(position, |premises| {
            if premises.truths.is_empty() {
                return Proof::Enumeration(Premises { truths: vec![truth], ..premises });
            }
            let cases =
                position.live(&truth).map(|member| (member, Proof::Enumeration(premises.clone()))).collect();
            Proof::Split { first: Premises::default(), truth, cases }
        })
    }

    /// For two candidates that cross, a lemma says that one of their cells holds another digit.
    fn beneath_lemmas(&self, position: &Position, proof: impl FnOnce(Premises) -> Proof) -> Proof {
        let others = |one: Candidate| {
            position.marks(one.cell).without(one.digit).iter().map(move |digit| one.cell.with(digit))
        };
        let truths = self
            .crossed
            .iter()
            .map(|(pair, _)| Set::listed(pair.iter().copied().flat_map(others)))
            .collect_vec();
        let proof = proof(Premises { truths: truths.clone(), constraints: self.constraints.clone() });
        truths.into_iter().zip(&self.crossed).fold(proof, |proof, (truth, (pair, crossing))| {
            let cells = pair.iter().map(|one| Set::Cell(one.cell));
            proof.given(Fact::Truth(truth), Proof::by_truths(cells.chain(crossing.truths(position))))
        })
    }

    /// Each constraint as a `cage`, and the two halves of each crossing as `leftover`s.
    pub fn roles(&self, position: &Position) -> Vec<(&'static str, Item)> {
        let cages = self.constraints.iter().unique().map(|&id| ("cage", Item::Constraint(id)));
        let halves = self.crossings.iter().flat_map(|crossing| crossing.halves(position));
        cages.chain(halves.map(|half| ("leftover", half))).collect()
    }
}
