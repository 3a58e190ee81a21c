//! From the trail back to the inferences that a clash rests on.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::trail::{Cause, Entry};
use super::{Premise, Propagation, fewest};
use crate::model::Sight;
use crate::{Candidate, Cell, ConstraintId, DigitSet, Inference, Proof};

/// The entries of the trail that something relies on.
pub type Needs = FixedBitSet;

/// What an inference from a constraint is said to rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reasons {
    /// All that its cells have lost, which is quick to find.
    All,
    /// Only the earlier inferences that it cannot do without.
    Fewest,
}

impl Propagation<'_> {
    /// All the entries that struck a candidate of `premise`.
    pub fn needs_of(&self, premise: Premise) -> Needs {
        let mut needs = Needs::with_capacity(self.length());
        self.add_grounds(premise, self.length(), &mut needs);
        needs
    }

    /// Follows `needs` back through the trail, and lists the premises that they rest on in the order of their use.
    pub fn premises_behind(&self, needs: &mut Needs) -> Vec<Premise> {
        let mut used = Vec::new();
        for time in (0..self.length()).rev() {
            let (premise, basis) = match self.trail[time].cause {
                _ if !needs.contains(time) => continue,
                Cause::Supposed => continue,
                Cause::ExcludedBy(source) => {
                    needs.insert(source as usize);
                    continue;
                }
                Cause::LastOf(truth) => (Premise::Truth(truth), time),
                Cause::Narrowed { constraint, basis } => (Premise::Constraint(constraint), basis as usize),
            };
            self.add_grounds(premise, basis, needs);
            used.push(premise);
        }
        used.reverse();
        used
    }

    /// The leaf for a premise that has broken, and the entries that it needs.
    pub fn clash(&mut self, premise: Premise, reasons: Reasons) -> (Proof, Needs) {
        match premise {
            Premise::Truth(truth) => {
                (Proof::by_truths([self.premises.truths[truth as usize].clone()]), self.needs_of(premise))
            }
            Premise::Constraint(index) => {
                let mut needs = Needs::with_capacity(self.length());
                let pairs = self.explain(index, self.length(), &[], reasons, &mut needs);
                (Proof::by_constraint(self.premises.constraints[index as usize]).through(pairs), needs)
            }
        }
    }

    /// The inferences from the entry `start` on that `needs` rests on. What they need is added to it.
    pub fn inferences(&mut self, needs: &mut Needs, start: usize, reasons: Reasons) -> Vec<Inference> {
        let (mut inferences, mut end) = (Vec::new(), self.length());
        needs.grow(end);
        while let Some(time) = (start..end).rfind(|&time| needs.contains(time)) {
            let Entry { candidate, cause, .. } = self.trail[time];
            end = time;
            match cause {
                Cause::Supposed => {}
                Cause::LastOf(truth) => {
                    self.add_grounds(Premise::Truth(truth), time, needs);
                    inferences.push(Inference::Single {
                        truth: self.premises.truths[truth as usize].clone(),
                        candidate,
                    });
                }
                Cause::ExcludedBy(source) => {
                    needs.insert(source as usize);
                    let by_pair = |constraint| Inference::Narrowing {
                        constraint,
                        pairs: Vec::new(),
                        removed: vec![candidate],
                    };
                    inferences.extend(self.pair_behind(time).map(by_pair));
                }
                Cause::Narrowed { constraint: index, basis } => {
                    // One inference has all that the constraint removed at once from the cells that matter.
                    let is_alike =
                        |&time: &usize| self.trail.get(time).is_some_and(|entry| entry.cause == cause);
                    end = (start..=time).rev().take_while(is_alike).last().unwrap_or(time);
                    let run = (end..).take_while(is_alike);
                    let cells = run.clone().filter(|&time| needs.contains(time));
                    let cells = cells.map(|time| self.decided_at(time).cell).collect_vec();
                    let removed = run
                        .map(|time| self.decided_at(time))
                        .filter(|one| cells.contains(&one.cell))
                        .collect_vec();
                    let pairs = self.explain(index, basis as usize, &removed, reasons, needs);
                    let constraint = self.premises.constraints[index as usize];
                    inferences.push(Inference::Narrowing { constraint, pairs, removed });
                }
            }
        }
        inferences.reverse();
        inferences
    }

    /// Adds the entries before `basis` that struck a candidate of `premise`.
    fn add_grounds(&self, premise: Premise, basis: usize, needs: &mut Needs) {
        match premise {
            Premise::Truth(truth) => {
                needs.extend(
                    self.members(truth as usize)
                        .filter_map(|one| self.struck_at(one))
                        .filter(|&time| time < basis),
                );
            }
            Premise::Constraint(index) => needs.extend(self.losses_of(index, basis).map(|(_, time)| time)),
        }
    }

    /// The entries before `basis` that struck in a constraint's cells, each with the place of its cell.
    fn losses_of(&self, index: u32, basis: usize) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.narrowers[index as usize].0.cells.iter().enumerate();
        let losses = cells.flat_map(move |(place, &cell)| {
            let lost = (self.position.candidates(cell) - self.digits(cell)).iter();
            lost.filter_map(move |digit| Some((place, self.struck_at(cell.with(digit))?)))
        });
        losses.filter(move |&(_, time)| time < basis)
    }

    /// The pair through which an entry was excluded, unless a cell or a house does that.
    fn pair_behind(&self, time: usize) -> Option<ConstraintId> {
        let Entry { candidate: victim, cause: Cause::ExcludedBy(source), .. } = self.trail[time] else {
            return None;
        };
        let (layout, source) = (self.position.layout(), self.decided_at(source as usize));
        let excludes = |pairs: &[ConstraintId]| {
            Sight::through(layout, pairs).excluded_in(source, victim.cell).contains(victim.digit)
        };
        if layout.constraints().is_empty() || excludes(&[]) {
            return None;
        }
        layout.pairs_at(source.cell).iter().copied().find(|&pair| excludes(&[pair]))
    }

    /// Adds the entries that a constraint needs to remove `removed`, or to break if that is empty. Returns the
    /// pairs among its cells that it needs.
    fn explain(
        &mut self,
        index: u32,
        basis: usize,
        removed: &[Candidate],
        reasons: Reasons,
        needs: &mut Needs,
    ) -> Vec<ConstraintId> {
        let (position, strength, constraint) =
            (self.position, self.strength, self.narrowers[index as usize].0);
        let mut losses =
            self.losses_of(index, basis).map(|(place, time)| (place, time, self.owner(time))).collect_vec();
        let pairs =
            if constraint.is_pair() { Vec::new() } else { position.layout().pairs_among(&constraint.cells) };
        if reasons == Reasons::All {
            needs.extend(losses.into_iter().map(|loss| loss.1));
            return pairs;
        }
        let trail = &self.trail;
        let digits_after = |losses: &mut dyn Iterator<Item = &(usize, usize, Option<Owner>)>| {
            let mut digits = constraint.cells.iter().map(|&cell| position.candidates(cell)).collect_vec();
            losses.for_each(|&(place, time, _)| digits[place] -= DigitSet::of(trail[time].candidate.digit));
            digits
        };
        let shows_it = |kept: &[DigitSet]| is_shown(&constraint.cells, kept, removed);
        // What the first supposition strikes, or an inference that is needed anyway, costs nothing more.
        let costs = |&&(_, time, owner): &&(usize, usize, Option<Owner>)| {
            !needs.contains(time) && owner.is_some_and(|(first, _)| !needs.contains(first))
        };
        let optional =
            losses.iter().filter(costs).filter_map(|loss| loss.2).sorted_unstable().dedup().collect_vec();
        let is_kept = |owner: Option<Owner>, kept: &[Owner]| {
            owner.is_none_or(|one| kept.contains(&one) || !optional.contains(&one))
        };
        let narrower = &mut self.narrowers[index as usize].1;
        let kept = fewest(optional.clone(), |kept| {
            let mut digits = digits_after(&mut losses.iter().filter(|loss| is_kept(loss.2, kept)));
            narrower.narrow(position, constraint, &mut digits);
            shows_it(&digits)
        });
        losses.retain(|loss| is_kept(loss.2, &kept));
        needs.extend(losses.iter().map(|loss| loss.1));
        fewest(pairs, |pairs| {
            let mut digits = digits_after(&mut losses.iter());
            strength.narrow(Sight::through(position.layout(), pairs), constraint, &mut digits);
            shows_it(&digits)
        })
    }

    /// The inference or case to which an entry that strikes belongs, unless it is the first supposition.
    fn owner(&self, time: usize) -> Option<Owner> {
        let Entry { candidate, cause, .. } = self.trail[time];
        match cause {
            Cause::ExcludedBy(source) if self.pair_behind(time).is_none() => {
                (source > 0 || self.trail[0].cause != Cause::Supposed).then_some((source as usize, None))
            }
            Cause::Supposed | Cause::LastOf(_) => None,
            _ => {
                let is_alike = |&time: &usize| {
                    self.trail[time].cause == cause && self.decided_at(time).cell == candidate.cell
                };
                Some(((0..=time).rev().take_while(is_alike).last()?, Some(candidate.cell)))
            }
        }
    }
}

/// An inference, by its first entry and the cell that it narrows, if it places no digit.
type Owner = (usize, Option<Cell>);

/// Whether `kept`, which has a set for each of `cells`, lacks all of `removed`. With none it must show a clash.
pub(super) fn is_shown(cells: &[Cell], kept: &[DigitSet], removed: &[Candidate]) -> bool {
    let is_gone = |one: &Candidate| {
        cells.iter().zip(kept).any(|(&cell, kept)| cell == one.cell && !kept.contains(one.digit))
    };
    kept.contains(&DigitSet::EMPTY) || !removed.is_empty() && removed.iter().all(is_gone)
}
