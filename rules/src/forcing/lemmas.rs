//! The innies and outies that a case analysis may use although no step has stated them.

use coverset_engine::ConstraintId;
use coverset_engine::model::Constraint;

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
        let (first, mut used) = (self.start.next_constraint_id(), Vec::<ConstraintId>::new());
        reasoning.roles.retain(|(_, item)| !matches!(item, Item::Constraint(id) if *id >= first));
        // They are numbered in the order of their first use.
        reasoning.proof.renumber(&mut |id| {
            if *id >= first {
                used.extend(Some(*id).filter(|id| !used.contains(id)));
                *id = ConstraintId(first.0 + used.iter().take_while(|&old| old != id).count() as u32);
            }
        });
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
