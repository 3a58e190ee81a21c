//! The clauses of each kind of constraint.

use batsat::Lit;
use itertools::Itertools;

use super::diagram;
use super::formula::{Formula, Literals};
use super::propagators::Propagators;
use crate::model::{Any, Condition, Constraint, PairTable};
use crate::propagate::constraints::{propagate, under_option};
use crate::{Cell, DigitSet, Layout};

pub(super) struct Encoder<'a, 'b> {
    pub layout: &'a Layout,
    pub literals: &'b Literals<'a>,
    pub formula: &'b mut Formula<'a>,
    pub propagators: &'b mut Propagators<'a>,
}

impl Encoder<'_, '_> {
    /// No digit comes twice. With only as many digits as cells, each comes once.
    pub fn house(&mut self, cells: &[Cell]) {
        let literals = self.literals;
        let digits = cells.iter().fold(DigitSet::EMPTY, |all, cell| all | literals.digits[cell.index()]);
        for digit in digits.iter() {
            let places =
                cells.iter().flat_map(|&cell| literals.among(cell, DigitSet::of(digit))).collect_vec();
            self.formula.at_most_one(&places);
            if digits.len() <= cells.len() {
                self.formula.add(places);
            }
        }
    }

    /// The constraint always holds.
    pub fn constraint(&mut self, constraint: &Constraint) {
        self.guarded(self.literals.truth, constraint, &self.literals.digits_of(&constraint.cells));
    }

    /// The constraint holds if `guard` is true, in which case its cells keep to `digits`.
    fn guarded(&mut self, guard: Lit, constraint: &Constraint, digits: &[DigitSet]) {
        let (cells, condition) = (&constraint.cells[..], &constraint.condition);
        if let Condition::Pair(table) = condition {
            self.pair(guard, cells, table);
        } else if let Condition::Regions(own) = condition {
            super::regions::encode(self.formula, self.literals, cells, own);
        } else if let Some(any) = condition.options() {
            self.choice(guard, cells, any, digits);
        } else if condition.is_machine()
            && let Some(scan) = diagram::of(self.layout, constraint, digits)
        {
            diagram::encode(self.formula, self.literals, guard, cells, &scan);
        } else {
            self.propagators.add(guard, constraint);
        }
    }

    /// Each digit has a partner.
    fn pair(&mut self, guard: Lit, cells: &[Cell], table: &PairTable) {
        let literals = self.literals;
        for (side, cell, other) in [(0, cells[0], cells[1]), (1, cells[1], cells[0])] {
            for digit in literals.digits[cell.index()].iter() {
                let (premises, partners) =
                    ([!guard, !literals.of(cell.with(digit))], table.partners(side, digit));
                match literals.digits[other.index()] - partners {
                    DigitSet::EMPTY => {}
                    excluded if excluded.len() == 1 => {
                        self.formula.add(literals.among(other, excluded).map(|one| !one).chain(premises))
                    }
                    _ => self.formula.add(literals.among(other, partners).chain(premises)),
                }
            }
        }
    }

    /// Each option has a Boolean that guards its constraints, and a candidate needs an option that allows it.
    fn choice(&mut self, guard: Lit, cells: &[Cell], any: &Any, digits: &[DigitSet]) {
        let narrow = |part: &Constraint, digits: &mut [DigitSet]| propagate(self.layout.into(), part, digits);
        let possible = any
            .options()
            .iter()
            .filter_map(|option| Some((option, under_option(option, digits, &narrow)?)))
            .collect_vec();
        let chosen = possible.iter().map(|_| self.formula.fresh()).collect_vec();
        self.formula.imply(guard, chosen.iter().copied());
        for ((option, left), &is_chosen) in possible.iter().zip(&chosen) {
            self.formula.imply(is_chosen, [guard]);
            option
                .iter()
                .for_each(|member| self.guarded(is_chosen, &member.constraint, &member.share_of(left)));
        }
        for (place, (&cell, digits)) in cells.iter().zip(digits).enumerate() {
            for digit in digits.iter() {
                let allowing =
                    possible.iter().positions(|(_, left)| left[place].contains(digit)).collect_vec();
                if allowing.len() < possible.len() {
                    let options = allowing.into_iter().map(|option| chosen[option]).chain([!guard]);
                    self.formula.imply(self.literals.of(cell.with(digit)), options);
                }
            }
        }
    }
}
