//! Lazy clause generation, for the constraints that would take too many clauses: connected cells, and very
//! large diagrams. Their own propagators run beside the solver. When it asks for the reason of an inference,
//! candidates are put back one cell at a time, for as long as the inference still follows.

use batsat::{Lit, Theory, TheoryArg, lbool};
use rustc_hash::FxHashMap;

use super::formula::Literals;
use crate::model::Constraint;
use crate::propagate::constraints::{propagate, work};
use crate::{Cell, Digit, DigitSet, Layout};

struct Guarded {
    guard: Lit,
    constraint: Constraint,
    /// Candidates in which its propagator last found nothing to do.
    settled: Vec<DigitSet>,
}

/// A candidate that a propagator removed: which one did, and from which candidates.
struct Removal {
    by: usize,
    place: usize,
    digit: Digit,
    before: Vec<DigitSet>,
}

pub(super) struct Propagators<'a> {
    layout: &'a Layout,
    constraints: Vec<Guarded>,
    removals: FxHashMap<Lit, Removal>,
    reason: Vec<Lit>,
    levels: usize,
    pub work: usize,
}

impl<'a> Propagators<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let (constraints, removals, reason) = Default::default();
        Self { layout, constraints, removals, reason, levels: 0, work: 0 }
    }

    pub fn add(&mut self, guard: Lit, constraint: &Constraint) {
        self.constraints.push(Guarded { guard, constraint: constraint.clone(), settled: Vec::new() });
    }

    fn narrowed(&mut self, index: usize, digits: &[DigitSet]) -> Vec<DigitSet> {
        let (constraint, mut kept) = (&self.constraints[index].constraint, digits.to_vec());
        self.work += work(&constraint.condition);
        propagate(self.layout.into(), constraint, &mut kept);
        kept
    }

    /// Sets `reason` to true literals under which a constraint fails, as it does with these `digits`. The
    /// cell at the place `supposed` is left as it is.
    fn explain(
        &mut self,
        literals: &Literals,
        index: usize,
        mut digits: Vec<DigitSet>,
        supposed: Option<usize>,
    ) {
        let at_start = literals.digits_of(&self.constraints[index].constraint.cells);
        self.reason = vec![self.constraints[index].guard];
        for place in (0..digits.len()).filter(|&place| Some(place) != supposed) {
            let own = std::mem::replace(&mut digits[place], at_start[place]);
            if own == at_start[place] || self.narrowed(index, &digits).contains(&DigitSet::EMPTY) {
                continue;
            }
            digits[place] = own;
            let cell = self.constraints[index].constraint.cells[place];
            self.reason.extend(literals.among(cell, at_start[place] - own).map(|gone| !gone));
        }
    }
}

/// The propagators as the solver calls them.
pub(super) struct Beside<'a, 'b>(pub &'b mut Propagators<'a>, pub &'b Literals<'a>);

impl Theory for Beside<'_, '_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let Self(propagators, literals) = self;
        for index in 0..propagators.constraints.len() {
            let value = |literal: Lit| solver.value(literal.var()) ^ !literal.sign();
            let Guarded { guard, constraint, settled } = &propagators.constraints[index];
            if value(*guard) != lbool::TRUE {
                continue;
            }
            let left = |&cell: &Cell| {
                let digits = literals.digits[cell.index()].iter();
                digits.filter(|&digit| value(literals.of(cell.with(digit))) != lbool::FALSE).collect()
            };
            let digits: Vec<DigitSet> = constraint.cells.iter().map(left).collect();
            propagators.work += digits.len() / 4;
            if digits == *settled {
                continue;
            }
            let kept = propagators.narrowed(index, &digits);
            if kept.contains(&DigitSet::EMPTY) {
                propagators.explain(literals, index, digits, None);
                let clause: Vec<Lit> = propagators.reason.iter().map(|&premise| !premise).collect();
                return solver.raise_conflict(&clause, true);
            } else if kept == digits {
                propagators.constraints[index].settled = digits;
                continue;
            }
            for (place, &cell) in propagators.constraints[index].constraint.cells.iter().enumerate() {
                for digit in (digits[place] - kept[place]).iter() {
                    let gone = !literals.of(cell.with(digit));
                    propagators
                        .removals
                        .insert(gone, Removal { by: index, place, digit, before: digits.clone() });
                    solver.propagate(gone);
                }
            }
            // The clauses propagate first, so that the next propagator sees a digit in every cell.
            return;
        }
    }

    /// The solver has just called `partial_check` on the same assignment.
    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn explain_propagation(&mut self, literal: Lit) -> &[Lit] {
        let Self(propagators, literals) = self;
        let Removal { by, place, digit, ref before } = propagators.removals[&literal];
        let mut digits = before.clone();
        digits[place] = DigitSet::of(digit);
        propagators.explain(literals, by, digits, Some(place));
        &propagators.reason
    }

    fn create_level(&mut self) {
        self.0.levels += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.0.levels -= count;
    }

    fn n_levels(&self) -> usize {
        self.0.levels
    }
}
