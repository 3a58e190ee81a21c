//! The innies and outies that a case analysis may use although no step has stated them.

use coverset_engine::model::Constraint;
use coverset_engine::{ConstraintId, Inference};

use crate::sums::balance::{Equation, MOST_CELLS, equations};
use crate::technique::*;

/// More sums than this cost a net more than they save.
const MOST_SUMS: usize = 64;

pub(super) struct Lemmas<'a> {
    start: &'a Position,
    equations: Vec<&'a Equation>,
    /// The position that knows them all.
    pub position: Position,
}

impl<'a> Lemmas<'a> {
    pub fn new(view: &'a View) -> Result<Self, Interrupted> {
        let start = view.position;
        let is_known = |cells: &Vec<Cell>| {
            start
                .constraints()
                .any(|(_, known)| known.cells.iter().filter(|&&cell| start.is_open(cell)).eq(cells))
        };
        let all =
            equations::<{ MOST_CELLS + 1 }>(view)?.iter().take_while(|one| one.sum.cells.len() <= MOST_CELLS);
        let equations = all.filter(|one| !is_known(&one.sum.cells)).take(MOST_SUMS).collect_vec();
        let mut position = start.clone();
        equations.iter().for_each(|equation| position.learn(Fact::Sum(equation.sum.clone())));
        Ok(Self { start, equations, position })
    }

    /// Turns reasoning about [`Self::position`] into one that first derives the sums that it cites.
    pub fn discharge(&self, mut reasoning: Reasoning) -> Reasoning {
        let (first, mut used) = (self.start.next_constraint_id(), Vec::new());
        reasoning.roles.retain(|(_, item)| !matches!(item, Item::Constraint(id) if *id >= first));
        renumber(&mut reasoning.proof, first, &mut used);
        let mut position = self.start.clone();
        let mut lemmas = Vec::new();
        for equation in used.iter().map(|id| self.equations[id.index() - first.index()]) {
            let fact =
                Fact::Sum(Constraint { name: notation::fresh_name(&position, "s"), ..equation.sum.clone() });
            position.learn(fact.clone());
            lemmas.push((fact, equation.proof()));
        }
        reasoning.proof =
            lemmas.into_iter().rfold(reasoning.proof, |proof, (fact, by)| proof.given(fact, by));
        reasoning
    }
}

/// Numbers the constraints from `first` on in the order of their first use, and lists their old ids.
fn renumber(proof: &mut Proof, first: ConstraintId, used: &mut Vec<ConstraintId>) {
    let mut renew = |id: &mut ConstraintId| {
        if *id >= first {
            if !used.contains(id) {
                used.push(*id);
            }
            *id = ConstraintId(first.0 + used.iter().take_while(|&old| old != id).count() as u32);
        }
    };
    match proof {
        Proof::Enumeration(premises) => premises.constraints.iter_mut().for_each(renew),
        Proof::Infer { inferences, then } => {
            for inference in inferences {
                if let Inference::Narrowing { constraint, .. } = inference {
                    renew(constraint);
                }
            }
            renumber(then, first, used);
        }
        Proof::Assume { refutation: then, .. } | Proof::Through { then, .. } => renumber(then, first, used),
        Proof::Split { cases, .. } => cases.iter_mut().for_each(|(_, case)| renumber(case, first, used)),
        _ => {}
    }
}
